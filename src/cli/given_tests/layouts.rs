//! Finds the inputs in a folder, and the answer to each, however a judge names them.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::super::CliError;
use super::super::subjects::{is_visible, name_of, natural_order};
use crate::store::holds_results;
use crate::store::package::may_be_test;
use crate::support::files::ANSWER_EXTENSIONS;

const INPUT_WORDS: [&str; 2] = ["in", "input"];
/// Where a test has files with several of these, the first holds its answer.
const ANSWER_WORDS: [&str; 4] = ["ans", "answer", "out", "output"];

/// An input's file, and its answer's.
pub type TestFiles = (PathBuf, Option<PathBuf>);

/// A name without the words that tell an input from an answer, and the last of those words.
fn split_name(path: &Path) -> (String, Option<String>) {
    let name = name_of(path).to_ascii_lowercase();
    let (mut rest, mut last) = (String::new(), None);
    for (_, run) in &name.chars().chunk_by(char::is_ascii_alphabetic) {
        let word = String::from_iter(run);
        match INPUT_WORDS.iter().chain(&ANSWER_WORDS).contains(&&*word) {
            true => (rest, last) = (rest + "*", Some(word)),
            false => rest += &word,
        }
    }
    (rest, last)
}

/// The first layout that has any tests counts, since other files may be left over from runs.
pub fn tests_in(folder: &Path) -> Result<Vec<TestFiles>> {
    let mut files = files_in(folder)?;
    let may_be_test = may_be_test(folder);
    files.retain(|file| may_be_test(file));
    let split = |path: &Path| split_name(path.strip_prefix(folder).unwrap_or(path));
    let by_name: HashMap<_, _> = files.iter().map(|path| (split(path), path)).collect();
    let answer_apart = |input: &Path| {
        let (rest, _) = split(input);
        let found = ANSWER_WORDS
            .iter()
            .find_map(|word| by_name.get(&(rest.clone(), Some(word.to_string()))));
        found.map(|&path| path.clone())
    };
    let with_answers = |is_input: &dyn Fn(&Path) -> bool,
                        answer: &dyn Fn(&Path) -> Option<PathBuf>| {
        files
            .iter()
            .filter(|path| is_input(path))
            .map(|input| (input.clone(), answer(input)))
            .collect_vec()
    };
    let usual = with_answers(&has_input_name, &|input| {
        answer_beside(input).or_else(|| answer_apart(input))
    });
    let is_named_input = |path: &Path| {
        split(path).1.is_some_and(|word| INPUT_WORDS.contains(&&*word))
            && path
                .extension()
                .is_none_or(|end| end.eq_ignore_ascii_case("txt") || answer_apart(path).is_some())
    };
    let is_number = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit))
    };
    let polygon_answer =
        |input: &Path| Some(input.with_extension("a")).filter(|path| path.is_file());
    let layouts = [
        usual,
        with_answers(&is_named_input, &answer_apart),
        with_answers(&is_number, &polygon_answer),
    ];
    // Polygon keeps a statement's examples under other names, beside its tests.
    let is_polygon = layouts[0].is_empty() && layouts[2].iter().any(|(_, answer)| answer.is_some());
    Ok(layouts
        .into_iter()
        .skip(if is_polygon { 2 } else { 0 })
        .find(|tests| !tests.is_empty())
        .unwrap_or_default())
}

pub fn answer_beside(input: &Path) -> Option<PathBuf> {
    let mut answers = ANSWER_EXTENSIONS.iter().map(|extension| input.with_extension(extension));
    // A broken link is an error, and no reason to fall back on another answer.
    answers.find(|file| file != input && (file.is_file() || file.is_symlink()))
}

/// The `NAME.in` files in a folder and below it.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(files_in(folder)?.into_iter().filter(|path| has_input_name(path)).collect())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || may_hold_tests(entry.path(), folder);
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| !path.is_dir())),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // To pass over what cannot be read would be to pass a program on too few tests.
                let may_be_tests = has_input_name(&path) || path.is_dir();
                if may_be_tests && (path == folder || may_hold_tests(&path, folder)) {
                    let unreadable = CliError::JudgeInputUnreadable { name: name_of(&path) };
                    let reason = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    return Err(reason).context(unreadable);
                }
            }
        }
    }
    files.sort_by_cached_key(|path| natural_order(&name_of(path)));
    Ok(files)
}

pub fn has_input_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
}

fn may_hold_tests(path: &Path, top: &Path) -> bool {
    let holds_findings = path.ends_with("inputs") && path.parent().is_some_and(holds_results);
    // A link to a folder above would bring in the tests of other problems.
    let leads_up = || Some(top.canonicalize().ok()?.starts_with(path.canonicalize().ok()?));
    is_visible(path) && !(holds_findings || path.is_symlink() && leads_up() == Some(true))
}
