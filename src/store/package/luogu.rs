//! Luogu's data: a flat folder, with settings for each test.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, json};

use super::{FULL_SCORE, Package, PackageError, PackageFile, Settings, TestPlace};
use super::{even_parts, programs, read_yaml, test_name};
use crate::tasks::results::Scoring;

pub const CONFIG: &str = "config.yml";
/// It is the interactor too.
pub const CHECKER: &str = "checker.cpp";
/// An empty one marks a problem whose programs talk through their standard streams.
const LIBRARY: &str = "interactive_lib.cpp";
pub const MOST_ZIP_MEGABYTES: u64 = 50;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Test {
    time_limit: Option<u64>,
    memory_limit: Option<u64>,
    score: Option<u32>,
    subtask_id: Option<u32>,
}

pub fn files(package: &Package, tests: &[TestPlace]) -> Result<Vec<PackageFile>> {
    package.ensure_compares_lines()?;
    let definition = &package.definition;
    let entry = |(test, share): (&TestPlace, u64)| {
        let mut entry = json!({
            "timeLimit": definition.time_limit_ms,
            "memoryLimit": definition.memory_limit_mb * 1024,
            "score": share,
        });
        // A subtask gets the least score of its tests.
        if let Some(subtask) = definition.subtasks.get(test.subtask) {
            (entry["score"], entry["subtaskId"]) =
                (subtask.score.into(), (test.subtask + 1).into());
        }
        (format!("{}.in", test.name), entry)
    };
    let config = Map::from_iter(tests.iter().zip(even_parts(FULL_SCORE, tests.len())).map(entry));
    let mut all = vec![PackageFile::yaml(CONFIG, &config.into())?];
    if let Some(program) = definition.checker.as_ref().or(definition.interactor.as_ref()) {
        let (judge, path) = (package.format.to_string(), program.path.display().to_string());
        ensure!(programs::extension(&program.path) == "cpp", PackageError::LuoguNeedsCpp { path });
        ensure!(package.is_testlib(), PackageError::FormatNeedsTestlib { judge, path });
        // Luogu has its own.
        let copied = programs::copied(&program.path, Path::new(CHECKER))?.into_iter();
        all.extend(copied.filter(|file| !file.path.ends_with(programs::TESTLIB)));
    }
    all.extend(definition.interactor.as_ref().map(|_| PackageFile::new(LIBRARY, "")));
    Ok(all)
}

pub fn settings(folder: &Path) -> Result<Settings> {
    let tests: BTreeMap<String, Option<Test>> = read_yaml(&folder.join(CONFIG))?;
    let tests = tests
        .into_iter()
        .map(|(file, test)| (test_name(Path::new(&file)), test.unwrap_or_default()));
    let tests = tests.collect_vec();
    let mut settings = Settings { subtasks: subtasks(&tests), ..Settings::default() };
    let definition = &mut settings.definition;
    let most =
        |limit: fn(&Test) -> Option<u64>| tests.iter().filter_map(|(_, test)| limit(test)).max();
    definition.time_limit_ms = most(|test| test.time_limit).unwrap_or(definition.time_limit_ms);
    definition.memory_limit_mb =
        most(|test| test.memory_limit).map_or(definition.memory_limit_mb, |kb| kb.div_ceil(1024));
    let program = Some(folder.join(CHECKER)).filter(|path| path.is_file()).map(Into::into);
    match std::fs::read(folder.join(LIBRARY)) {
        Err(_) => definition.checker = program,
        Ok(library) if library.trim_ascii().is_empty() => definition.interactor = program,
        Ok(_) => {
            settings.obstacle = Some(PackageError::PackageJudgeUnknown { name: LIBRARY.into() })
        }
    }
    Ok(settings)
}

/// The file does not say whether a subtask's scores are added up, or the least one counts.
fn subtasks(tests: &[(String, Test)]) -> Vec<Scoring> {
    let score = |test: &Test| u64::from(test.score.unwrap_or(0));
    let total: u64 = tests.iter().map(|(_, test)| score(test)).sum();
    if tests.iter().all(|(_, test)| test.subtask_id.unwrap_or(0) == 0) {
        let shares = tests.iter().map(|(name, test)| (name.clone(), score(test))).collect();
        let all = Scoring { name: "1".to_owned(), score: total, needed: Vec::new(), shares };
        return Vec::from_iter((total > 0).then_some(all));
    }
    let groups = tests.iter().into_group_map_by(|(_, test)| test.subtask_id.unwrap_or(0));
    let unscored = even_parts(FULL_SCORE, groups.len());
    let least_total: u64 =
        groups.values().filter_map(|own| own.iter().map(|(_, test)| score(test)).min()).sum();
    let groups = groups.into_iter().sorted_by_key(|(id, _)| *id).zip(unscored);
    let subtask = |id: u32, own: &[&(String, Test)], unscored: u64| {
        let scores = own.iter().map(|(_, test)| score(test));
        let are_parts =
            total == FULL_SCORE && least_total != FULL_SCORE || !scores.clone().all_equal();
        let points = match are_parts {
            _ if total == 0 => unscored,
            true => scores.sum(),
            false => scores.min().unwrap_or(0),
        };
        Scoring::whole(id.to_string(), points, own.iter().map(|(name, _)| name.clone()).collect())
    };
    groups.map(|((id, own), unscored)| subtask(id, &own, unscored)).collect()
}
