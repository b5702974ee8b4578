//! Reads the tests that `run --on` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::CliError;
use super::args::read_bytes;
use super::subjects::{name_of, natural_order};
use crate::search::{GivenTest, SubjectResult};
use crate::support::text;
use crate::tasks::Statement;

const ANSWER_EXTENSIONS: [&str; 4] = ["out", "ans", "OUT", "ANS"];

/// A test before any problem has read it.
pub struct TestText {
    pub name: String,
    /// Where it came from, for an error.
    pub place: String,
    input: Vec<u8>,
    pub answer: Option<String>,
}

impl TestText {
    /// From a file with its answer beside it, or from standard input for `-`.
    pub fn read(path: &Path) -> Result<TestText> {
        let (place, input) = read_bytes(Some(path))?;
        let is_stream = path == Path::new("-");
        let mut answers = ANSWER_EXTENSIONS.iter().map(|it| path.with_extension(it));
        let answer = answers.find(|it| !is_stream && it != path && it.is_file());
        let answer =
            answer.map(|it| read_bytes(Some(&it))).transpose()?.map(|it| text::read(&it.1));
        let name = name_of(Path::new(path.file_stem().unwrap_or_default()));
        Ok(TestText { name, place, input, answer })
    }

    pub fn parse<T: Statement>(self, problem: &T) -> Result<GivenTest<T>> {
        let case = problem.read_input(&self.input).context(self.place)?;
        Ok(GivenTest { name: self.name, case, answer: self.answer })
    }
}

/// The `NAME.in` files in a folder.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = || CliError::JudgeInputUnreadable { name: name_of(folder) };
    let entries = folder.read_dir().with_context(unreadable)?;
    let paths: Vec<PathBuf> =
        entries.map_ok(|it| it.path()).try_collect().with_context(unreadable)?;
    let is_input = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && !path.is_dir()
            && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"))
    };
    let inputs = paths.into_iter().filter(is_input);
    Ok(inputs.sorted_by_cached_key(|path| natural_order(&name_of(path))).collect())
}

/// Each input that saved findings show, once.
pub fn failing_inputs<T: Statement>(
    results: &[SubjectResult<T>],
    folder: &Path,
) -> Result<Vec<TestText>> {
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
