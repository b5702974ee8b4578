//! The `--out` folder: `results.json`, and each finding's input and answer under `inputs/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::convert::parse_versioned;
use super::error::StoreError;
use super::results::StoredResults;
use crate::search::Slowest;
use crate::support::files::{self, ANSWER_EXTENSIONS, MIB, StagedFile};
use crate::support::ownership::Occupant;
use crate::tasks::results::{Finding, Results, SubjectResult};

pub const RESULTS_FILE: &str = "results.json";
pub const CAMPAIGN_FILE: &str = "campaign.json";
const INPUTS: &str = "inputs";
const MOST_BYTES: u64 = 1024 * MIB;

/// Checks before a long run that its results can be saved in `folder`, and would destroy nothing
/// but the results of an earlier such run.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let holds = |file| folder.join(file).symlink_metadata().is_ok();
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

/// What `results.json` says was written under `inputs/` for one finding.
#[derive(Deserialize)]
struct SavedTest {
    file: Option<String>,
    input: String,
    expected: Option<String>,
}

impl SavedTest {
    fn of(finding: &Finding) -> SavedTest {
        let Finding { file, input, expected, .. } = finding;
        SavedTest { file: file.clone(), input: input.clone(), expected: expected.clone() }
    }

    fn text(&self, extension: &str) -> Option<String> {
        match extension {
            "in" => Some(self.input.clone()),
            "out" => self.expected.as_ref().map(|answer| format!("{answer}\n")),
            _ => None,
        }
    }

    /// Leaves no answer to another input beside this one.
    fn write(&self, folder: &Path) -> Result<()> {
        let input = folder.join(self.file.as_deref().unwrap_or_default());
        let answer = input.with_extension("out");
        let is_saved = |path: &Path, extension| {
            fs::read(path).ok() == self.text(extension).map(String::into_bytes)
        };
        if is_saved(&input, "in") && is_saved(&answer, "out") {
            return Ok(());
        }
        files::create_writable_folder(&folder.join(INPUTS))?;
        let new_input = StagedFile::new(&input, self.input.as_bytes())?;
        let new_answer =
            self.text("out").map(|text| StagedFile::new(&answer, text.as_bytes())).transpose()?;
        remove_test(&input)?;
        Ok(new_answer.into_iter().chain([new_input]).try_for_each(StagedFile::create)?)
    }
}

/// What a folder's `results.json` vouches for, by file. One that cannot be read vouches for nothing.
#[derive(Default)]
struct Earlier {
    tests: BTreeMap<String, SavedTest>,
    /// The digest of each slowest input, which is too large to keep twice.
    slowest: BTreeMap<String, String>,
}

impl Earlier {
    fn of(folder: &Path) -> Earlier {
        #[derive(Deserialize)]
        struct Run {
            results: Vec<Subject>,
        }
        #[derive(Deserialize)]
        struct Subject {
            findings: Vec<SavedTest>,
            slowest: Option<SavedSlowest>,
        }
        #[derive(Deserialize)]
        struct SavedSlowest {
            file: Option<String>,
            sha256: String,
        }
        let run =
            read(&folder.join(RESULTS_FILE), |bytes| Ok(serde_json::from_slice::<Run>(bytes)?));
        let ours = |file: &Option<String>| file.clone().filter(|file| is_input_name(file));
        let mut earlier = Earlier::default();
        for Subject { findings, slowest } in run.into_iter().flat_map(|run| run.results) {
            earlier
                .tests
                .extend(findings.into_iter().filter_map(|test| Some((ours(&test.file)?, test))));
            earlier
                .slowest
                .extend(slowest.and_then(|slowest| Some((ours(&slowest.file)?, slowest.sha256))));
        }
        earlier
    }

    fn wrote_slowest(&self, folder: &Path, file: &str) -> bool {
        let is_ours = |bytes: &[u8]| self.slowest.get(file) == Some(&Slowest::digest(bytes));
        matches!(Occupant::at(&folder.join(file)), Occupant::File(bytes) if is_ours(&bytes))
    }
}

/// Names and writes the slowest input of each result, beside whatever is the user's.
fn save_slowest(
    results: &mut Results,
    folder: &Path,
    earlier: &Earlier,
) -> Result<BTreeSet<String>> {
    let mut written = BTreeSet::new();
    for result in &mut results.results {
        let wanted = format!("{}-slowest", stem(result));
        let Some(slowest) = &mut result.slowest else { continue };
        let is_free = |file: &String| {
            let is_absent =
                |extension| folder.join(file).with_extension(extension).symlink_metadata().is_err();
            !written.contains(file)
                && (is_absent("in") || earlier.wrote_slowest(folder, file))
                && ANSWER_EXTENSIONS.into_iter().all(is_absent)
        };
        let file = numbered(&wanted).find(is_free).expect("the numbers have no end");
        files::create_writable_folder(&folder.join(INPUTS))?;
        StagedFile::new(&folder.join(&file), slowest.input.as_bytes())?.replace()?;
        written.insert(file.clone());
        slowest.file = Some(file);
    }
    Ok(written)
}

/// Whether the input and every answer beside it are absent, or just as one of `tests` has them.
fn holds_only(input: &Path, tests: &[&SavedTest]) -> bool {
    ["in"].into_iter().chain(ANSWER_EXTENSIONS).all(|extension| {
        // Where the file system ignores case, `.OUT` is our own `.out`.
        let mut texts = tests.iter().filter_map(|test| test.text(&extension.to_lowercase()));
        match Occupant::at(&input.with_extension(extension)) {
            Occupant::Nothing => true,
            Occupant::File(bytes) => texts.any(|text| text.as_bytes() == bytes),
            Occupant::Other => false,
        }
    })
}

fn remove_test(input: &Path) -> Result<()> {
    let paths = ["in", "out"].map(|extension| input.with_extension(extension));
    Ok(paths.iter().filter(|path| path.exists()).try_for_each(|path| files::remove(path))?)
}

/// Writes the inputs before the file that names them, and only then removes outdated ones.
pub fn save_results(results: &mut Results, folder: &Path) -> Result<()> {
    let mut earlier = Earlier::of(folder);
    name_inputs_beside(results, folder, &earlier.tests);
    let slowest = save_slowest(results, folder, &earlier)?;
    let json = serde_json::to_vec(&StoredResults::of(results))?;
    let json = StagedFile::new(&folder.join(RESULTS_FILE), &json)?;
    for finding in results.results.iter().flat_map(|result| &result.findings) {
        SavedTest::of(finding).write(folder)?;
        earlier.tests.remove(finding.file.as_deref().unwrap_or_default());
    }
    json.replace()?;
    for file in earlier
        .slowest
        .keys()
        .filter(|&file| !slowest.contains(file) && earlier.wrote_slowest(folder, file))
    {
        let _ = files::remove(&folder.join(file));
    }
    for (file, outdated) in earlier.tests {
        if holds_only(&folder.join(&file), &[&outdated]) {
            // One that cannot go does no harm.
            let _ = remove_test(&folder.join(file));
        }
    }
    Ok(())
}

/// Gives each input the name that it has in `folder`, or would have once it is saved there.
pub fn name_inputs_in(results: &mut Results, folder: &Path) {
    name_inputs_beside(results, folder, &Earlier::of(folder).tests);
}

/// Steps around the user's files, since to refuse them now would cost the results of a long run.
fn name_inputs_beside(results: &mut Results, folder: &Path, earlier: &BTreeMap<String, SavedTest>) {
    name_inputs_where(results, |finding, file| {
        let new = SavedTest::of(finding);
        holds_only(&folder.join(file), &Vec::from_iter(earlier.get(file).into_iter().chain([&new])))
    });
}

/// For results that were read back. A stored name stands, unless gridfuzz cannot have made it.
pub fn name_inputs(results: &mut Results) {
    name_inputs_where(results, |_, _| true);
}

fn name_inputs_where(results: &mut Results, is_free: impl Fn(&Finding, &str) -> bool) {
    let mut taken = BTreeSet::new();
    for result in &mut results.results {
        let stem = stem(result);
        for finding in &mut result.findings {
            let what = finding.cause.map_or(finding.kind.name(), |cause| cause.name());
            let legality = if finding.legal { "" } else { "-not-legal" };
            let wanted = format!("{stem}-{what}{legality}");
            let stored = finding.file.take().filter(|file| is_input_name(file));
            let mut files = stored.into_iter().chain(numbered(&wanted));
            // Some file systems ignore case.
            finding.file =
                files.find(|file| is_free(finding, file) && taken.insert(file.to_lowercase()));
        }
    }
}

/// How the names of a result's inputs start.
fn stem(result: &SubjectResult) -> String {
    let safe = |text: &str| {
        String::from_iter(
            text.chars().take(24).map(|letter| if is_name_letter(letter) { letter } else { '_' }),
        )
    };
    let subject = result.subject.rsplit(['/', ':']).next().unwrap_or_default();
    format!("{INPUTS}/{}-{}", safe(subject), safe(result.task.name()))
}

fn numbered(wanted: &str) -> impl Iterator<Item = String> {
    [format!("{wanted}.in")]
        .into_iter()
        .chain((2..).map(move |number| format!("{wanted}-{number}.in")))
}

/// Whether gridfuzz could have made it: the stored file may have been edited.
fn is_input_name(file: &str) -> bool {
    let name =
        file.strip_prefix(INPUTS).and_then(|rest| rest.strip_prefix('/')?.strip_suffix(".in"));
    name.is_some_and(|name| !name.is_empty() && name.chars().all(is_name_letter))
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '-' | '_')
}
