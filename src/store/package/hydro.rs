//! Hydro's data: a flat folder, and one file that lists the subtasks.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{FULL_SCORE, Package, PackageError, PackageFile, Settings, TestPlace};
use super::{archive, even_parts, programs, read_yaml, test_name};
use crate::run::Io;
use crate::support::text::excerpt;
use crate::tasks::custom::{CheckerStyle, ToolFile};
use crate::tasks::results::Scoring;

pub const CONFIG: &str = "config.yaml";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    #[serde(rename = "type")]
    kind: Option<String>,
    time: Value,
    memory: Value,
    filename: Option<String>,
    checker_type: Option<String>,
    checker: Value,
    interactor: Value,
    subtasks: Vec<Subtask>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Subtask {
    id: Option<u32>,
    score: Option<u32>,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(rename = "if")]
    needs: Vec<u32>,
    time: Value,
    memory: Value,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    input: PathBuf,
    output: Option<PathBuf>,
    score: Option<u32>,
}

fn listed_subtasks(package: &Package, tests: &[TestPlace]) -> Value {
    let subtask = |at: usize| {
        let own = tests.iter().filter(|test| test.subtask == at).map(|TestPlace { name, .. }| {
            json!({ "input": format!("{name}.in"), "output": format!("{name}.out") })
        });
        let (score, kind) = match package.definition.subtasks.get(at) {
            Some(subtask) => (subtask.score.into(), "min"),
            None => (FULL_SCORE, "sum"),
        };
        json!({ "id": at + 1, "score": score, "type": kind, "cases": own.collect_vec() })
    };
    (0..package.definition.subtasks.len().max(1)).map(subtask).collect()
}

/// For a folder that is meant for no one judge.
pub fn subtasks_alone(package: &Package, tests: &[TestPlace]) -> Result<PackageFile> {
    PackageFile::yaml(CONFIG, &json!({ "subtasks": listed_subtasks(package, tests) }))
}

pub fn files(package: &Package, tests: &[TestPlace]) -> Result<Vec<PackageFile>> {
    package.ensure_compares_lines()?;
    let definition = &package.definition;
    let mut config = json!({
        "type": if definition.interactor.is_some() { "interactive" } else { "default" },
        "time": format!("{}ms", definition.time_limit_ms),
        "memory": format!("{}m", definition.memory_limit_mb),
        "subtasks": listed_subtasks(package, tests),
    });
    if definition.io.input_file().is_some() {
        config["filename"] = definition.io.name().into();
    }
    if let Some(interactor) = definition.interactor.as_ref().filter(|_| !package.is_testlib()) {
        let (judge, path) = (package.format.to_string(), interactor.path.display().to_string());
        bail!(PackageError::FormatNeedsTestlib { judge, path });
    } else if definition.checker.is_some() {
        config["checker_type"] = if package.is_testlib() { "testlib" } else { "kattis" }.into();
    }
    let mut all = Vec::new();
    for (key, program) in [("checker", &definition.checker), ("interactor", &definition.interactor)]
    {
        let Some(ToolFile { path, .. }) = program else { continue };
        let name = format!("{key}.{}", programs::extension(path));
        all = programs::copied(path, Path::new(&name))?;
        config[key] = name.into();
        if let [_, headers @ ..] = &all[..]
            && !headers.is_empty()
        {
            config["judge_extra_files"] =
                json!(headers.iter().map(|file| &file.path).collect_vec());
        }
    }
    all.push(PackageFile::yaml(CONFIG, &config)?);
    Ok(all)
}

pub fn settings(folder: &Path) -> Result<Settings> {
    let config: Config = read_yaml(&folder.join(CONFIG))?;
    let unsupported =
        |setting: String| PackageError::SettingNotSupported { setting: excerpt(&setting, 100) };
    let kind = config.kind.as_deref().unwrap_or("default");
    ensure!(matches!(kind, "default" | "interactive"), unsupported(format!("type: {kind}")));
    let mut settings = Settings { subtasks: scorings(&config.subtasks)?, ..Settings::default() };
    for case in
        config.subtasks.iter().flat_map(|subtask| &subtask.cases).unique_by(|case| &case.input)
    {
        let answer = case.output.as_deref().filter(|&name| name != Path::new("/dev/null"));
        let answer = answer.map(archive::inside).transpose()?.map(|name| folder.join(name));
        settings.listed.push((folder.join(archive::inside(&case.input)?), answer));
    }
    let definition = &mut settings.definition;
    let most = |own: &Value, of_subtask: fn(&Subtask) -> &Value, units| {
        let given =
            config.subtasks.iter().map(of_subtask).chain([own]).filter(|value| !value.is_null());
        let amounts =
            given.map(|value| amount(value, units).ok_or_else(|| unsupported(value.to_string())));
        amounts.process_results(|all| all.max())
    };
    let time = most(&config.time, |own| &own.time, &[("ms", 1.0), ("s", 1000.0), ("", 1.0)][..])?;
    let megabytes = [("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0), ("", 1.0)];
    let memory = most(&config.memory, |own| &own.memory, &megabytes)?;
    definition.time_limit_ms = time.unwrap_or(definition.time_limit_ms);
    definition.memory_limit_mb = memory.unwrap_or(definition.memory_limit_mb);
    if let Some(name) = config.filename.filter(|name| !name.is_empty()) {
        definition.io = Io::try_from(name)?;
    }
    let program = |value: &Value| {
        let name = value.as_str().or(value["file"].as_str()).unwrap_or_default();
        let path = folder.join(archive::inside(Path::new(name))?);
        let unknown = PackageError::PackageJudgeUnknown { name: excerpt(name, 100) };
        if path.is_file() { Ok(Some(path.into())) } else { Err(unknown) }
    };
    let found = match config.checker_type.as_deref().unwrap_or("default") {
        _ if kind == "interactive" => {
            program(&config.interactor).map(|own| definition.interactor = own)
        }
        "default" | "strict" => Ok(()),
        style @ ("testlib" | "kattis") => {
            definition.checker_style =
                if style == "kattis" { CheckerStyle::Icpc } else { CheckerStyle::Testlib };
            program(&config.checker).map(|own| definition.checker = own)
        }
        other => Err(PackageError::PackageJudgeUnknown { name: excerpt(other, 100) }),
    };
    Ok(Settings { obstacle: found.err(), ..settings })
}

/// Such as `1.5s` or `256MB`.
fn amount(value: &Value, units: &[(&str, f64)]) -> Option<u64> {
    let text = value.as_str().map_or(value.to_string(), str::to_lowercase);
    units.iter().find_map(|(unit, factor)| {
        let number: f64 = text.trim_end_matches('b').strip_suffix(unit)?.trim().parse().ok()?;
        Some((number * factor).ceil() as u64)
    })
}

fn scorings(subtasks: &[Subtask]) -> Result<Vec<Scoring>, PackageError> {
    let name = |case: &Case| Ok(test_name(&archive::inside(&case.input)?));
    let id = |at: usize| subtasks[at].id.unwrap_or(at as u32 + 1);
    let scores = filled(FULL_SCORE, subtasks.iter().map(|subtask| subtask.score));
    let mut all = Vec::<Scoring>::new();
    for ((at, subtask), score) in subtasks.iter().enumerate().zip(scores) {
        let tests: Vec<String> =
            subtask.cases.iter().map(name).collect::<Result<_, PackageError>>()?;
        let earlier = (0..at)
            .filter(|&before| subtask.needs.contains(&id(before)))
            .map(|before| &all[before]);
        let needed = earlier
            .flat_map(|own| own.needed.iter().chain(own.shares.iter().map(|share| &share.0)));
        let mut scoring =
            Scoring::whole(id(at).to_string(), score, needed.unique().cloned().collect());
        match subtask.kind.as_deref().unwrap_or("min") {
            "min" => scoring.needed.extend(tests),
            "sum" => {
                let weights = filled(score, subtask.cases.iter().map(|case| case.score));
                scoring.shares = tests.into_iter().zip(weights).collect();
            }
            other => {
                return Err(PackageError::SettingNotSupported {
                    setting: format!("type: {}", excerpt(other, 100)),
                });
            }
        }
        all.push(scoring);
    }
    // Where no case is listed, Hydro finds the tests by their names.
    all.retain(|_| subtasks.iter().any(|subtask| !subtask.cases.is_empty()));
    Ok(all)
}

/// Those with no score share what the others leave of the whole.
fn filled(whole: u64, scores: impl Iterator<Item = Option<u32>> + Clone) -> Vec<u64> {
    let left = whole.saturating_sub(scores.clone().flatten().map(u64::from).sum());
    let mut parts = even_parts(left, scores.clone().filter(Option::is_none).count());
    scores.filter_map(|score| score.map(u64::from).or_else(|| parts.next())).collect()
}
