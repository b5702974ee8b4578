//! The `--out` folder: `results.json`, and each finding's input and answer under `inputs/`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{FORMAT, Finding, Results, SubjectResult};
use crate::support::files::{self, MIB};

pub const RESULTS_FILE: &str = "results.json";
pub const CAMPAIGN_FILE: &str = "campaign.json";
const INPUTS: &str = "inputs";
const MOST_BYTES: u64 = 512 * MIB;

/// Checks before a long run that its results can be saved in `folder`, and would destroy nothing
/// but the results of an earlier such run.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    if folder.join(CAMPAIGN_FILE).exists() {
        bail!("{} holds a campaign. Give --out another folder", folder.display());
    }
    if folder.join(RESULTS_FILE).exists() {
        Results::load(folder)
            .context("--out would replace a file that this gridfuzz did not write")?;
    }
    files::create_writable_folder(folder)
}

impl Results {
    pub fn load(folder: &Path) -> Result<Results> {
        let path = folder.join(RESULTS_FILE);
        let bytes = files::read(&path, MOST_BYTES)
            .with_context(|| format!("cannot read {}", path.display()))?;
        Results::parse(&bytes).with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn parse(bytes: &[u8]) -> Result<Results> {
        files::parse_versioned_json(bytes, FORMAT)
    }

    /// Writes the inputs before the file that names them, and only then removes outdated ones.
    pub fn save(&mut self, folder: &Path) -> Result<()> {
        let outdated = Results::load(folder).map(|old| old.saved_inputs()).unwrap_or_default();
        self.name_inputs();
        for finding in self.results.iter().flat_map(|result| &result.findings) {
            save_input(folder, finding)?;
        }
        files::write(&folder.join(RESULTS_FILE), &serde_json::to_vec(self)?)?;
        for file in outdated.difference(&self.saved_inputs()) {
            // One that is already gone, or cannot go, does no harm.
            let _ = fs::remove_file(folder.join(file));
            let _ = fs::remove_file(folder.join(file).with_extension("out"));
        }
        Ok(())
    }

    pub fn name_inputs(&mut self) {
        let mut taken = BTreeSet::new();
        for result in &mut self.results {
            let subject = file_stem(result);
            for finding in &mut result.findings {
                let name = unused_name(&format!("{subject}-{}", label(finding)), &mut taken);
                finding.file = Some(format!("{INPUTS}/{name}.in"));
            }
        }
    }

    /// Only names that `save` could have made: the file may have been edited.
    fn saved_inputs(&self) -> BTreeSet<String> {
        let is_ours = |file: &String| {
            let name = file
                .strip_prefix(INPUTS)
                .and_then(|rest| rest.strip_prefix('/')?.strip_suffix(".in"));
            name.is_some_and(|name| name.chars().all(is_name_letter))
        };
        let findings = self.results.iter().flat_map(|result| &result.findings);
        findings.filter_map(|finding| finding.file.clone()).filter(is_ours).collect()
    }
}

fn save_input(folder: &Path, finding: &Finding) -> Result<()> {
    let (Some(file), inputs) = (&finding.file, folder.join(INPUTS)) else { return Ok(()) };
    fs::create_dir_all(&inputs).with_context(|| format!("cannot create {}", inputs.display()))?;
    for (extension, text) in
        [("in", finding.input.clone()), ("out", format!("{}\n", finding.expected))]
    {
        let path = folder.join(file).with_extension(extension);
        if !fs::read(&path).is_ok_and(|present| present == text.as_bytes()) {
            files::write(&path, text.as_bytes())?;
        }
    }
    Ok(())
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '-' | '_')
}

fn file_stem(result: &SubjectResult) -> String {
    let subject = result.subject.rsplit(['/', ':']).next().unwrap_or_default();
    let safe = |text: &str| -> String {
        text.chars()
            .take(24)
            .map(|letter| if is_name_letter(letter) { letter } else { '_' })
            .collect()
    };
    format!("{}-{}", safe(subject), safe(&result.problem))
}

fn label(finding: &Finding) -> String {
    let what = finding.cause.map_or(finding.kind.name(), |cause| cause.name());
    format!("{what}{}", if finding.legal { "" } else { "-not-legal" })
}

fn unused_name(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    // Some file systems ignore case.
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}
