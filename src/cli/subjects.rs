//! The subjects that a command names: finding them in folders, and testing each in turn.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::args::program_flags;
use super::{CliError, Exit, output};
use crate::run::sandbox::{self, Neighbours};
use crate::run::{self, Options, grammar_of, sys};
use crate::search::{self, Code, Pool, SourceLines, Subject};
pub use crate::support::files::name_of;
use crate::support::{files, text};
use crate::tasks::custom::CustomError;
use crate::tasks::grid::figure::Viewport;
use crate::tasks::grid::subject::BUILTIN_PREFIX;
use crate::tasks::results::SubjectResult;
use crate::tasks::{AnyProblem, Statement};
use crate::wording::{Lang, say};

const MOST_SOURCE_BYTES: u64 = 16 * files::MIB;
const LONGEST_SOURCE_LINE: usize = 400;

/// Replaces each folder with the source files under it.
pub fn expand(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let one =
        |path: &PathBuf| if path.is_dir() { sources_in(path) } else { Ok(vec![path.clone()]) };
    Ok(given.iter().map(one).collect::<Result<Vec<_>>>()?.concat())
}

/// What keeps the subjects from each other and from `private`, where they are several or a folder.
pub fn neighbours<'a>(
    problem: &AnyProblem,
    given: &[PathBuf],
    subjects: &[PathBuf],
    private: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Option<Arc<Neighbours>>> {
    let classes = Vec::from_iter(given.iter().filter(|path| path.is_dir()).cloned());
    if let Some(class) = classes.first() {
        let folder = name_of(class);
        ensure!(
            sys::confines_files() || sandbox::is_lifted(),
            CliError::ClassNeedsSandbox { folder }
        );
    } else if subjects.iter().filter(|path| path.is_file()).count() < 2 {
        return Ok(None);
    }
    let private = Vec::from_iter(private.into_iter().cloned().chain(problem.tool_files()));
    Ok(Some(run::neighbours(subjects, &classes, &private, problem.function().is_some()).into()))
}

/// Editors and archivers leave copies in hidden places.
pub fn is_visible(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    !(name.starts_with(b".") || name == b"__MACOSX")
}

fn sources_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || is_visible(entry.path());
    let (mut sources, mut students) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        let is_source = |path: &&Path| grammar_of(path).is_some();
        let path = match &entry {
            Ok(entry) => Some(entry.path()).filter(|path| path.is_file()).filter(is_source),
            Err(error) if error.loop_ancestor().is_some() => None,
            // It gets a row that says why it was not tested, and the others still run.
            Err(error) => error.path().filter(|path| is_source(path) || path.is_dir()),
        };
        sources.extend(path.map(Path::to_owned));
        let student = entry.ok().filter(|it| it.depth() == 1 && it.file_type().is_dir());
        students.extend(student.map(DirEntry::into_path));
    }
    ensure!(!sources.is_empty(), CliError::FolderHoldsNoSource { folder: name_of(folder) });
    // In a folder of folders, a student with no source must not vanish from the table.
    if sources.iter().all(|path| path.parent() != Some(folder)) {
        students.retain(|student| !sources.iter().any(|path| path.starts_with(student)));
        sources.extend(students);
    }
    let by_student = sources.iter().into_group_map_by(|path| sandbox::entry_in(folder, path));
    let several = by_student.values().filter(|own| own.len() > 1);
    let helpers = several.map(|own| run::helpers_among(own)).concat();
    sources.retain(|path| !helpers.contains(path));
    sources.sort_by_cached_key(|path| natural_order(&name_of(path)));
    Ok(sources)
}

/// A key that puts `2` before `10`.
pub fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

/// Read this before a long run, during which the user may edit the file. Empty for what is no source.
pub fn source_lines(path: &Path) -> SourceLines {
    let is_source = path.is_file() && grammar_of(path).is_some();
    let bytes = is_source.then(|| files::read(path, MOST_SOURCE_BYTES).ok()).flatten();
    let source = text::read(&bytes.unwrap_or_default());
    let lines =
        source.lines().map(|line| line.trim_end().chars().take(LONGEST_SOURCE_LINE).collect());
    (1..).zip(lines).collect()
}

/// Finds a built-in solver, or builds a file.
pub fn prepare<T: Statement>(
    pool: &Pool,
    problem: &T,
    path: &Path,
    options: &Options,
) -> Result<Subject<T>> {
    let name = name_of(path);
    let shown = text::excerpt(&name, 60);
    pool.bar.reset();
    pool.bar.unset_length();
    pool.bar.set_message(say!(Lang::current(), "progress-building", subject = shown));
    let subject = match problem.builtin(&name, path.exists())? {
        Some(subject) => subject,
        None if name.starts_with(BUILTIN_PREFIX) => bail!(CliError::OnlyForGrids { what: name }),
        None => Subject { name, code: Code::Program(problem.build(path, options)?) },
    };
    pool.bar.set_message(shown);
    Ok(subject)
}

/// Builds and tests each. The exit code is that of the worst error.
pub fn test_each<T: Statement>(
    pool: &Pool,
    problem: &T,
    paths: &[PathBuf],
    options: &Options,
    viewport: Option<Viewport>,
    test: impl Fn(&Subject<T>) -> Result<search::SubjectResult<T>>,
) -> (Vec<SubjectResult>, Exit) {
    let (mut results, mut exit) = (Vec::new(), Exit::Clean);
    for path in paths.iter().take_while(|_| !sys::interrupted()) {
        let source = source_lines(path);
        let prepared = match path.read_dir() {
            Ok(_) => Err(CliError::FolderHoldsNoSource { folder: name_of(path) }.into()),
            Err(_) => prepare(pool, problem, path, options),
        };
        match prepared.and_then(|subject| test(&subject)) {
            Ok(result) => results.push(SubjectResult {
                program_flags: program_flags(&options.for_file(path)),
                ..SubjectResult::of(result.quoting(&source), viewport).listing(&source)
            }),
            Err(error) => {
                exit = exit.max(Exit::of_error(&error));
                pool.bar.suspend(|| output::error(&error));
                results.push(SubjectResult {
                    error: Some(Lang::En.error(&error)),
                    error_zh: Some(Lang::Zh.error(&error)),
                    ..SubjectResult::untested(name_of(path), problem)
                });
                // One file that cannot be tested does not stop the others. A broken reference does.
                if error.is::<CustomError>() {
                    break;
                }
            }
        }
    }
    pool.bar.finish_and_clear();
    (results, exit)
}
