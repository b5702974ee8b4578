//! The `--out` folder: `results.json`, and each finding's input and answer under `inputs/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::convert::parse_versioned;
use super::error::StoreError;
use super::results::StoredResults;
use super::storable::Storable;
use crate::search::Results;
use crate::support::files::{self, MIB};

pub const RESULTS_FILE: &str = "results.json";
pub const CAMPAIGN_FILE: &str = "campaign.json";
const INPUTS: &str = "inputs";
const MOST_BYTES: u64 = 1024 * MIB;

/// Checks before a long run that its results can be saved in `folder`, and would destroy nothing
/// but the results of an earlier such run.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let holds = |file| folder.join(file).exists();
    ensure!(!holds(CAMPAIGN_FILE), StoreError::FolderHoldsCampaign { folder: shown(folder) });
    if holds(RESULTS_FILE) {
        read_results(folder).context(StoreError::FolderHoldsForeignResults)?;
    }
    files::create_writable_folder(folder)
}

pub fn shown(path: &Path) -> String {
    path.display().to_string()
}

pub fn read<V>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<V>) -> Result<V> {
    let bytes = files::read(path, MOST_BYTES)
        .context(StoreError::StoredUnreadable { path: shown(path) })?;
    parse(&bytes).context(StoreError::StoredUnusable { path: shown(path) })
}

pub fn read_results(folder: &Path) -> Result<StoredResults> {
    read(&folder.join(RESULTS_FILE), parse_versioned)
}

/// Writes the inputs before the file that names them, and only then removes outdated ones.
pub fn save_results<T: Storable>(results: &mut Results<T>, folder: &Path) -> Result<()> {
    let earlier = read_results(folder).into_iter().flat_map(StoredResults::files);
    let mut outdated: BTreeSet<String> = earlier.filter(|file| is_input_name(file)).collect();
    name_inputs(results);
    for finding in results.results.iter().flat_map(|result| &result.findings) {
        let file = finding.file.as_deref().unwrap_or_default();
        outdated.remove(file);
        let answer = finding.expected.as_ref().map(|it| format!("{it}\n"));
        for (extension, text) in [("in", Some(finding.input.clone())), ("out", answer)] {
            let path = folder.join(file).with_extension(extension);
            let Some(text) = text else {
                // An earlier run may have left the answer to another input.
                let _ = fs::remove_file(path);
                continue;
            };
            if !fs::read(&path).is_ok_and(|present| present == text.as_bytes()) {
                files::create_writable_folder(&folder.join(INPUTS))?;
                files::write(&path, text.as_bytes())?;
            }
        }
    }
    files::write(&folder.join(RESULTS_FILE), &serde_json::to_vec(&StoredResults::of(results))?)?;
    for file in outdated {
        // One that is already gone, or cannot go, does no harm.
        let _ = fs::remove_file(folder.join(&file));
        let _ = fs::remove_file(folder.join(file).with_extension("out"));
    }
    Ok(())
}

pub fn name_inputs<T: Storable>(results: &mut Results<T>) {
    let safe = |text: &str| {
        String::from_iter(text.chars().take(24).map(|it| if is_name_letter(it) { it } else { '_' }))
    };
    let mut taken = BTreeSet::new();
    for result in &mut results.results {
        let subject = safe(result.subject.rsplit(['/', ':']).next().unwrap_or_default());
        for finding in &mut result.findings {
            let what = finding.cause.map_or(finding.kind.name(), |cause| cause.name());
            let legality = if finding.legal { "" } else { "-not-legal" };
            let wanted = format!("{subject}-{}-{what}{legality}", safe(result.task.name()));
            let mut names =
                [wanted.clone()].into_iter().chain((2..).map(|n| format!("{wanted}-{n}")));
            // Some file systems ignore case.
            let name = names.find(|name| taken.insert(name.to_lowercase()));
            finding.file = name.map(|name| format!("{INPUTS}/{name}.in"));
        }
    }
}

/// Whether `name_inputs` could have made it: the stored file may have been edited.
fn is_input_name(file: &str) -> bool {
    let name =
        file.strip_prefix(INPUTS).and_then(|rest| rest.strip_prefix('/')?.strip_suffix(".in"));
    name.is_some_and(|name| name.chars().all(is_name_letter))
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '-' | '_')
}
