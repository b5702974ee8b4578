//! ICPC's problem package, version 2025-09. The older one is read too.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::{Package, PackageError, PackageFile, Settings, programs, read_yaml, test_name};
use crate::run::grammar_of;
use crate::task::{Compare, CompareRule};
use crate::tasks::custom::{CheckerStyle, CustomDefinition};
use crate::tasks::results::Scoring;

pub const CONFIG: &str = "problem.yaml";
/// These folders of `data` test the validators.
pub const NOT_JUDGED: [&str; 6] =
    ["invalid_input", "invalid_inputs", "invalid_answer", "invalid_output", "valid_output", "bad"];
const GROUP_CONFIG: &str = "test_group.yaml";
const OLDER_GROUP_CONFIG: &str = "testdata.yaml";
const OUTPUT_VALIDATOR: &str = "output_validator";
const SCRIPTS: [(&str, &str); 2] =
    [("build", include_str!("icpc_build.sh")), ("run", include_str!("icpc_run.sh"))];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    #[serde(rename = "type")]
    kind: Value,
    validation: String,
    validator_flags: String,
    limits: Limits,
}

#[derive(Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Group {
    max_score: Value,
    score_aggregation: Option<String>,
    require_pass: Value,
    output_validator_args: Vec<Value>,
    accept_score: Option<f64>,
    grader_flags: String,
}

pub fn folder(package: &Package, subtask: usize) -> String {
    match package.definition.subtasks.len() {
        0 => "data/secret".to_owned(),
        count => format!("data/secret/subtask{:01$}", subtask + 1, count.to_string().len()),
    }
}

pub fn files(package: &Package) -> Result<Vec<PackageFile>> {
    let definition = &package.definition;
    let mut all = vec![PackageFile::yaml(CONFIG, &config(definition))?];
    for (sample, number) in definition.samples.iter().zip(1..) {
        let [input, answer] =
            [&sample.input, &sample.output].map(|text| text.strip_suffix('\n').unwrap_or(text));
        all.push(PackageFile::new(
            format!("data/sample/{number}.ans"),
            package.answer_file(answer),
        ));
        all.push(PackageFile::new(format!("data/sample/{number}.in"), format!("{input}\n")));
    }
    let arguments = comparing(package)?;
    let mut group = |folder: &str, mut settings: Value| {
        if !arguments.is_empty() {
            settings["output_validator_args"] = json!(arguments);
        }
        let file = (settings != json!({}))
            .then(|| PackageFile::yaml(Path::new(folder).join(GROUP_CONFIG), &settings));
        file.transpose().map(|file| all.extend(file))
    };
    if !definition.samples.is_empty() {
        group("data/sample", json!({}))?;
    }
    let total: u64 = definition.subtasks.iter().map(|subtask| u64::from(subtask.score)).sum();
    group(
        "data/secret",
        if definition.subtasks.is_empty() { json!({}) } else { json!({ "max_score": total }) },
    )?;
    for (at, subtask) in definition.subtasks.iter().enumerate() {
        group(
            &folder(package, at),
            json!({ "max_score": subtask.score, "score_aggregation": "pass-fail" }),
        )?;
    }
    for (name, program) in
        [("checker", &definition.checker), ("interactor", &definition.interactor)]
    {
        if let Some(program) = program {
            all.extend(validator(&program.path, OUTPUT_VALIDATOR, name, package.is_testlib())?);
        }
    }
    if let Some(program) = &definition.validator {
        all.extend(validator(&program.path, "input_validators/validator", "validator", true)?);
    }
    if let Some(reference) = definition.references.first() {
        let name =
            Path::new("submissions/accepted").join(reference.path.file_name().unwrap_or_default());
        all.extend(programs::copied(&reference.path, &name)?.into_iter().take(1));
    }
    Ok(all)
}

fn config(definition: &CustomDefinition) -> Value {
    let name = if definition.title.is_empty() { &definition.name } else { &definition.title };
    // One problem keeps its identifier when its tests are written again.
    let digest = hex::encode(Sha256::digest(format!("{name}\n{:?}", definition.reads)));
    let [a, b, c, d, e] = [0..8, 8..12, 13..16, 17..20, 20..32].map(|part| &digest[part]);
    let scoring = if definition.subtasks.is_empty() { "pass-fail" } else { "scoring" };
    let seconds = definition.time_limit_ms as f64 / 1000.0;
    let mut limits = json!({ "time_limit": seconds, "memory": definition.memory_limit_mb });
    // The limit must be a multiple of this, which is otherwise a second.
    if seconds.fract() != 0.0 {
        limits["time_resolution"] = seconds.into();
    }
    json!({
        "problem_format_version": "2025-09",
        "type": if definition.interactor.is_some() { json!([scoring, "interactive"]) } else { json!(scoring) },
        "name": name,
        "uuid": format!("{a}-{b}-8{c}-8{d}-{e}"),
        "limits": limits,
    })
}

/// The arguments of the default output validator.
fn comparing(package: &Package) -> Result<Vec<String>> {
    let CustomDefinition { checker, interactor, tolerance, .. } = &package.definition;
    if checker.is_some() || interactor.is_some() {
        return Ok(Vec::new());
    }
    let judge = package.format.to_string();
    ensure!(
        package.compare.order == Default::default(),
        PackageError::FormatNeedsChecker { judge }
    );
    let case = (!package.compare.any_case).then(|| "case_sensitive".to_owned());
    let tolerance = tolerance.map(|error| ["float_tolerance".to_owned(), format!("{error:e}")]);
    Ok(case.into_iter().chain(tolerance.into_iter().flatten()).collect())
}

/// With `is_adapted`, two scripts give it ICPC's arguments and exit codes.
fn validator(
    source: &Path,
    folder: &str,
    name: &str,
    is_adapted: bool,
) -> Result<Vec<PackageFile>> {
    let (folder, extension) = (Path::new(folder), programs::extension(source));
    if !is_adapted {
        return programs::copied(source, &folder.join(source.file_name().unwrap_or_default()));
    }
    let path = source.display().to_string();
    ensure!(matches!(&*extension, "c" | "cpp" | "py"), PackageError::IcpcCannotAdapt { path });
    let mut all = programs::copied(source, &folder.join(format!("{name}.{extension}")))?;
    let script = |(name, text): (&str, &str)| PackageFile {
        is_executable: true,
        ..PackageFile::new(folder.join(name), text)
    };
    all.extend(SCRIPTS.map(script));
    Ok(all)
}

/// The folder may be a package, or its `data`.
pub fn data_folder(folder: &Path) -> Option<PathBuf> {
    [folder.join("data"), folder.to_owned()].into_iter().find(|data| data.join("secret").is_dir())
}

pub fn settings(folder: &Path, data: &Path) -> Result<Settings> {
    let root = &if data == folder { data.join("..") } else { folder.to_owned() };
    let config: Config = read_yaml(&root.join(CONFIG))?;
    let secret = group(&data.join("secret"))?;
    let mut settings =
        Settings { subtasks: subtasks(folder, data, &secret)?, ..Settings::default() };
    if !root.join(CONFIG).is_file() {
        return Ok(settings);
    }
    let definition = &mut settings.definition;
    let milliseconds = config.limits.time_limit.map(|seconds| (seconds * 1000.0).round() as u64);
    definition.time_limit_ms = milliseconds.unwrap_or(definition.time_limit_ms);
    definition.memory_limit_mb = config.limits.memory.unwrap_or(2048);
    let kinds = format!("{} {}", config.kind, config.validation);
    for kind in ["multi-pass", "submit-answer"] {
        ensure!(
            !kinds.contains(kind),
            PackageError::SettingNotSupported { setting: format!("type: {kind}") }
        );
    }
    let folders = [OUTPUT_VALIDATOR, "output_validators"].map(|name| root.join(name));
    let programs = folders.iter().flat_map(|folder| files_in(folder)).collect_vec();
    if programs.is_empty() || config.validation == "default" {
        let arguments = secret
            .output_validator_args
            .iter()
            .map(|value| value.as_str().map_or(value.to_string(), str::to_owned));
        let arguments = arguments
            .chain(config.validator_flags.split_whitespace().map(str::to_owned))
            .collect_vec();
        let any_case = !arguments.iter().any(|word| word == "case_sensitive");
        definition.compare = CompareRule::Own(Compare { any_case, ..Compare::TOKENS });
        let errors =
            arguments.iter().tuple_windows().filter(|(word, _)| word.starts_with("float_"));
        definition.tolerance = errors.filter_map(|(_, error)| error.parse().ok()).reduce(f64::max);
        return Ok(settings);
    }
    let script = programs.iter().find(|path| path.ends_with("run"));
    let is_adapted =
        script.is_some_and(|path| fs::read(path).is_ok_and(|text| text == SCRIPTS[1].1.as_bytes()));
    let is_source =
        |path: &&PathBuf| grammar_of(path).is_some() && !programs::extension(path).starts_with('h');
    let source = programs
        .iter()
        .filter(is_source)
        .exactly_one()
        .ok()
        .filter(|_| script.is_none() || is_adapted);
    settings.obstacle = source
        .is_none()
        .then(|| PackageError::PackageJudgeUnknown { name: OUTPUT_VALIDATOR.into() });
    definition.checker_style = if is_adapted { CheckerStyle::Testlib } else { CheckerStyle::Icpc };
    let role = if kinds.contains("interactive") {
        &mut definition.interactor
    } else {
        &mut definition.checker
    };
    *role = source.cloned().map(Into::into);
    Ok(settings)
}

fn group(folder: &Path) -> Result<Group> {
    let newer = folder.join(GROUP_CONFIG);
    read_yaml(&if newer.exists() { newer } else { folder.join(OLDER_GROUP_CONFIG) })
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible.map(|entry| entry.into_path()).filter(|path| path.is_file())
}

/// Tests are named from `folder`.
fn subtasks(folder: &Path, data: &Path, secret: &Group) -> Result<Vec<Scoring>> {
    let tests = |group: &Path| {
        let inputs = files_in(group).filter(|path| path.extension().is_some_and(|end| end == "in"));
        inputs.filter_map(|input| Some(test_name(input.strip_prefix(folder).ok()?))).collect_vec()
    };
    let entries = fs::read_dir(data.join("secret"))?.flatten().map(|entry| entry.path());
    let mut all = Vec::new();
    for path in entries.filter(|path| path.is_dir()).sorted() {
        let (own, tests_of_group) = (group(&path)?, tests(&path));
        let is_sum = match own.accept_score {
            Some(_) => !own.grader_flags.contains("min"),
            None => own.score_aggregation.as_deref() == Some("sum"),
        };
        let count = if is_sum { tests_of_group.len() } else { 1 };
        let older =
            own.accept_score.or(secret.accept_score).map(|score| (score * count as f64) as u64);
        let Some(score) = own.max_score.as_u64().or(older) else { continue };
        let needs = own
            .require_pass
            .as_array()
            .map_or(std::slice::from_ref(&own.require_pass), Vec::as_slice);
        let needs =
            needs.iter().filter_map(|name| super::archive::inside(Path::new(name.as_str()?)).ok());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut scoring =
            Scoring::whole(name, score, needs.flat_map(|name| tests(&data.join(name))).collect());
        match is_sum {
            true => scoring.shares = tests_of_group.into_iter().map(|test| (test, 1)).collect(),
            false => scoring.needed.extend(tests_of_group),
        }
        all.push(scoring);
    }
    Ok(all)
}
