//! Reads the tests that `run --on` names.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::CliError;
use super::args::read_bytes;
use super::subjects::{name_of, natural_order};
use crate::search::GivenTest;
use crate::store::holds_results;
use crate::support::files::ANSWER_EXTENSIONS;
use crate::support::text;
use crate::tasks::Statement;
use crate::tasks::results::SubjectResult;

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
        let mut answers = ANSWER_EXTENSIONS.iter().map(|extension| path.with_extension(extension));
        // A broken link is an error, and no reason to fall back on another answer.
        let is_there = |file: &PathBuf| file.is_file() || file.is_symlink();
        let answer = answers.find(|file| !is_stream && file != path && is_there(file));
        let answer = answer.map(|file| read_bytes(Some(&file))).transpose()?;
        let answer = answer.map(|(_, bytes)| text::read(&bytes));
        let name = name_of(Path::new(path.file_stem().unwrap_or_default()));
        Ok(TestText { name, place, input, answer })
    }

    pub fn parse<T: Statement>(self, problem: &T) -> Result<GivenTest<T>> {
        let case = problem.read_input(&self.input).context(self.place)?;
        Ok(GivenTest { name: self.name, case, answer: self.answer })
    }
}

/// The tests in a folder and below it, with names such as `subtask1/1`.
pub fn tests_in(folder: &Path) -> Result<Vec<TestText>> {
    let read = |input: PathBuf| {
        let name = name_of(&input.strip_prefix(folder)?.with_extension(""));
        Ok(TestText { name, ..TestText::read(&input)? })
    };
    inputs_in(folder)?.into_iter().map(read).collect()
}

/// The `NAME.in` files in a folder and below it.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_input = |path: &Path| has_input_name(path) && !path.is_dir();
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || may_hold_tests(entry.path(), folder);
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) => inputs.extend(Some(entry.into_path()).filter(|path| is_input(path))),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // To pass over what cannot be read would be to pass a program on too few tests.
                let may_be_tests = is_input(&path) || path.is_dir();
                if may_be_tests && (path == folder || may_hold_tests(&path, folder)) {
                    let unreadable = CliError::JudgeInputUnreadable { name: name_of(&path) };
                    let reason = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    return Err(reason).context(unreadable);
                }
            }
        }
    }
    inputs.sort_by_cached_key(|path| natural_order(&name_of(path)));
    Ok(inputs)
}

pub fn has_input_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
}

fn may_hold_tests(path: &Path, top: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    // Editors and archivers leave copies in hidden places.
    let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
    let holds_findings = name == "inputs" && path.parent().is_some_and(holds_results);
    // A link to a folder above would bring in the tests of other problems.
    let leads_up = || Some(top.canonicalize().ok()?.starts_with(path.canonicalize().ok()?));
    !(is_hidden || holds_findings || path.is_symlink() && leads_up() == Some(true))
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
