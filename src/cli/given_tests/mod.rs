//! Reads the tests that `run --on` names.

mod layouts;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
pub use layouts::{has_input_name, inputs_in};

use super::CliError;
use super::args::read_bytes;
use super::subjects::{is_visible, name_of};
use crate::run::sys::Scratch;
use crate::search::GivenTest;
use crate::store::holds_results;
use crate::store::package::{PackageError, Settings, archive, data_root, test_name};
use crate::support::files::MIB;
use crate::support::text;
use crate::task::CompareRule;
use crate::tasks::Statement;
use crate::tasks::custom::{CustomDefinition, CustomSample};
use crate::tasks::results::{Scoring, SubjectResult};

/// Samples are kept in every result.
const MOST_SAMPLE_MEGABYTES: u64 = 16;

/// All that one path holds.
#[derive(Default)]
pub struct TestData {
    pub tests: Vec<TestText>,
    pub settings: Settings,
    /// Where a zip's files lie for now.
    pub unpacked: Option<Scratch>,
}

/// A test before any problem has read it.
pub struct TestText {
    pub name: String,
    /// Where it came from, for an error.
    pub place: String,
    input: Vec<u8>,
    pub answer: Option<String>,
}

impl TestText {
    /// `-` is standard input.
    fn read(name: String, input: &Path, answer: Option<&Path>) -> Result<TestText> {
        let (place, input) = read_bytes(Some(input))?;
        let answer = answer.map(|file| read_bytes(Some(file))).transpose()?;
        Ok(TestText { name, place, input, answer: answer.map(|(_, bytes)| text::read(&bytes)) })
    }

    pub fn parse<T: Statement>(self, problem: &T) -> Result<GivenTest<T>> {
        let case = problem.read_input(&self.input).context(self.place)?;
        Ok(GivenTest { name: self.name, case, answer: self.answer })
    }
}

impl TestData {
    /// Of one input, a folder or a zip.
    pub fn at(path: &Path) -> Result<TestData> {
        if path.is_dir() {
            return TestData::in_folder(path, false);
        } else if !archive::is_zip(path) {
            let answer = layouts::answer_beside(path).filter(|_| path != Path::new("-"));
            let name = name_of(Path::new(path.file_stem().unwrap_or_default()));
            let tests = vec![TestText::read(name, path, answer.as_deref())?];
            return Ok(TestData { tests, ..TestData::default() });
        }
        let unpacked = Scratch::new()?;
        archive::unpack(path, unpacked.path())?;
        let mut data =
            TestData::in_folder(&only_folder(unpacked.path()), true).context(name_of(path))?;
        for test in &mut data.tests {
            test.place = format!("{}: {}", name_of(path), test.name);
        }
        Ok(TestData { unpacked: Some(unpacked), ..data })
    }

    /// The tests have names such as `subtask1/1`.
    fn in_folder(folder: &Path, is_zip: bool) -> Result<TestData> {
        let folder = &data_root(folder);
        let mut settings = Settings::of(folder, is_zip)?;
        let mut files = std::mem::take(&mut settings.listed);
        if files.is_empty() {
            files = layouts::tests_in(folder)?;
        }
        // Saved results have files of their own.
        files.retain(|(input, _)| has_input_name(input) || !holds_results(folder));
        let read = |(input, answer): (PathBuf, Option<PathBuf>)| {
            TestText::read(test_name(input.strip_prefix(folder)?), &input, answer.as_deref())
        };
        let tests: Vec<_> = files.into_iter().map(read).try_collect()?;
        for name in settings.subtasks.iter().flat_map(Scoring::tests).unique() {
            let missing = PackageError::ScoredTestMissing { name: text::excerpt(name, 200) };
            ensure!(tests.iter().any(|test| test.name == *name), missing);
        }
        Ok(TestData { tests, settings, unpacked: None })
    }
}

/// A zip is often made of the folder, and not of what is in it.
fn only_folder(top: &Path) -> PathBuf {
    let entries = top.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let only = entries.filter(|path| is_visible(path)).exactly_one().ok();
    only.filter(|path| path.is_dir() && !path.ends_with("secret")).unwrap_or(top.to_owned())
}

/// For a problem whose way of judging is settled. An interactive one's need no answers.
pub fn samples(path: &Path, problem: &CustomDefinition) -> Result<Vec<CustomSample>> {
    let TestData { mut tests, settings, .. } = TestData::at(path)?;
    // Otherwise a right program with another right answer would be blamed.
    let needs_judge = settings.definition.has_judge() || settings.obstacle.is_some();
    let is_settled = problem.has_judge() || matches!(problem.compare, CompareRule::Given(_));
    ensure!(is_settled || !needs_judge, CliError::SamplesNeedJudge { path: name_of(path) });
    let is_interactive = problem.interactor.is_some();
    ensure!(!tests.is_empty(), CliError::FolderHoldsNoTests { folder: name_of(path) });
    let is_sample = |test: &TestText| test.name.trim_start_matches("data/").starts_with("sample/");
    if tests.iter().any(is_sample) {
        tests.retain(is_sample);
    }
    let bytes =
        tests.iter().map(|test| test.input.len() + test.answer.as_ref().map_or(0, String::len));
    let (path, megabytes) = (name_of(path), MOST_SAMPLE_MEGABYTES);
    ensure!(
        bytes.sum::<usize>() as u64 <= megabytes * MIB,
        CliError::SamplesTooLarge { path, megabytes }
    );
    let sample = |TestText { place, input, answer, .. }| {
        let output = answer.or(is_interactive.then(String::new));
        let output = output.ok_or(CliError::SampleLacksAnswer { name: place })?;
        Ok(CustomSample { input: text::read(&input), output })
    };
    tests.into_iter().map(sample).collect()
}

/// Each input that saved findings show, once.
pub fn failing_inputs(results: &[SubjectResult], folder: &Path) -> Result<Vec<TestText>> {
    let mut tests = Vec::new();
    for finding in results.iter().flat_map(|result| &result.findings) {
        let file = folder.join(finding.file.as_deref().unwrap_or_default());
        let stem = file.file_stem().unwrap_or_default().display();
        let wrong = finding.also_wrong.iter().map(|it| ("-also-wrong", &it.input, &it.expected));
        let all = [("", &finding.input, &finding.expected)].into_iter().chain(wrong);
        tests.extend(all.map(|(suffix, input, answer)| TestText {
            name: format!("{stem}{suffix}"),
            place: name_of(&file),
            input: input.clone().into_bytes(),
            answer: answer.clone(),
        }));
    }
    ensure!(!tests.is_empty(), CliError::ResultsHoldNoFailure { folder: name_of(folder) });
    Ok(tests.into_iter().unique_by(|test| test.input.clone()).collect())
}
