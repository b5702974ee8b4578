//! Tells a file's language, and hands it to that language's builder.

mod c;
mod definition;
mod executable;
mod fit;
mod flags;
mod go;
mod java;
mod javascript;
mod pascal;
mod python;
mod rust;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use definition::BuildJob;
pub use definition::Language;

use super::build::{Build, Hosting};
use super::cache::{self, Cache};
use super::error::Error;
use super::function::{Answer, FunctionFile};
use super::hints::Hints;
use super::message::{EngineReason, ToolchainHint};
use super::options::{Limits, Options};
use super::sandbox::{Neighbours, Reach, toolchain_folders};
use super::seeding::Seeding;
use super::symptoms::{ErrorText, Symptoms};
use super::{fingerprint, function, tool};

const LANGUAGES: &[&Language] = &[
    &c::C,
    &c::CPP,
    &python::PYTHON,
    &java::JAVA,
    &rust::RUST,
    &pascal::PASCAL,
    &go::GO,
    &javascript::JAVASCRIPT,
];

/// One language's compiler or interpreter on this machine.
pub struct Toolchain {
    pub language: &'static str,
    /// Its version, if it was found.
    pub found: Option<String>,
    pub install: ToolchainHint,
}

/// What is installed for each language.
pub fn toolchains() -> Vec<Toolchain> {
    let describe = |language: &&Language| Toolchain {
        language: language.name,
        found: language.find_compiler(None).ok().map(|compiler| compiler.version),
        install: language.install.clone(),
    };
    tool::side_by_side(LANGUAGES, describe).collect()
}

pub fn build(
    path: &Path,
    cache: &Cache,
    options: &Options,
    limits: Limits,
) -> Result<Build, Error> {
    let mut reach = Reach::of(path, options.neighbours.as_ref());
    if reach.is_borrowed(path) {
        return Err(Error::LinkLeadsOut { path: path.display().to_string() });
    }
    let Some(language) = language_of(path) else {
        let build = executable::build(path)?.ok_or_else(|| unknown_language(path))?;
        if let Some(wanted) = &options.function {
            return Err(function::lacks_function(path, wanted));
        }
        reach.allow(executable::interpreter(path).iter().flat_map(|file| toolchain_folders(file)));
        return Ok(Build { read_errors: Some(read_any_errors), reach, ..build });
    };
    let options = &options.for_file(path);
    reach.allow(flags::paths(&options.flags));
    let search = flags::include_folders(&options.flags);
    let mut source = language.read(path, options.text.as_deref(), search, &reach)?;
    let compiler = language.find_compiler(options.compiler.as_deref())?;
    reach.allow(toolchain_folders(&compiler.path).iter().chain(&source.companion_files));
    let uses_addresses = (language.uses_addresses)(&source);
    tracing::info!("{} is {}, for {}", path.display(), language.name, compiler.version);
    let names = Vec::from_iter(source.all_code().flatten().map(|it| it.text.as_str()));
    let seeding = Seeding::of(&names, language.seed_names, language.clock_names);
    let names_no_file = !names.iter().any(|name| suggests_a_file(name));
    let (contents, own_lines) =
        (fingerprint::of_source(&source, language.name), source.text.lines().count());
    let hints = Hints::of(&source.code, &source.text, &language.grammar);
    if let Some(wanted) = &options.function {
        let style =
            language.function.as_ref().ok_or_else(|| function::lacks_function(path, wanted))?;
        function::wrap(&mut source, &language.grammar, style, wanted, &compiler.version)?;
    }
    let job = BuildJob { source: &source, compiler, options, limits, cache, reach };
    let mut build = (language.build)(&job)?;
    if uses_addresses {
        build.hosting = Hosting::Impossible(EngineReason::MayUseAddresses);
    }
    Ok(Build {
        contents,
        seeding,
        hints,
        names_no_file: names_no_file || build.names_no_file,
        read_errors: Some(language.read_errors),
        function_lines: options.function.as_ref().map(|_| own_lines as u32),
        answer: options.function.as_ref().map(Answer::of).unwrap_or_default(),
        ..build
    })
}

/// Keeps each of `subjects` from the others, from `private` paths, and from gridfuzz's own files.
///
/// `classes` are the folders in which they were found. Every function is a solution by itself.
pub fn neighbours(
    subjects: &[PathBuf],
    classes: &[PathBuf],
    private: &[PathBuf],
    are_functions: bool,
) -> Neighbours {
    let ours = cache::usual_folder().into_iter().chain([std::env::temp_dir()]);
    let private = Vec::from_iter(private.iter().cloned().chain(ours));
    let is_solution: fn(&Path) -> bool = match are_functions {
        true => |path| language_of(path).is_some(),
        false => is_program,
    };
    Neighbours::new(subjects, classes, &private, is_solution)
}

/// Those of one student's sources that are parts of the others, and no solutions by themselves.
pub fn helpers_among(sources: &[&PathBuf]) -> Vec<PathBuf> {
    let used_by = |path: &&PathBuf| Some(language_of(path)?.read_alone(path).ok()?.companion_files);
    let used = sources.iter().filter_map(used_by).concat();
    let is_used = |path: &Path| path.canonicalize().is_ok_and(|real| used.contains(&real));
    let mains = Vec::from_iter(sources.iter().filter(|path| !is_used(path)));
    let has_program = mains.iter().any(|path| is_program(path));
    let is_helper = |path: &&PathBuf| match function_file(path, None) {
        Some(file) if file.has_solution_class && file.is_only_functions => false,
        Some(file) if file.is_only_functions && has_program => true,
        // Where all use each other, none is known to be the main file.
        _ => is_used(path) && !mains.is_empty(),
    };
    sources.iter().copied().filter(is_helper).cloned().collect()
}

fn is_program(path: &Path) -> bool {
    language_of(path).is_some_and(|language| {
        language.read_alone(path).is_ok_and(|source| (language.is_program)(&source))
    })
}

/// `None` for a file with no function that could be a solution. `name` picks one of several.
pub fn function_file(path: &Path, name: Option<&str>) -> Option<FunctionFile> {
    let language = language_of(path)?;
    let style = language.function.as_ref()?;
    function::survey(&language.read_alone(path).ok()?, &language.grammar, style, name)
}

/// The name and the parser of a source file's language. `None` for any other file.
pub fn grammar_of(path: &Path) -> Option<(&'static str, tree_sitter::Language)> {
    language_of(path).map(|it| (it.name, (it.grammar.language)()))
}

pub fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    let owner = |extension: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&extension));
    // Unless a language claims it, upper case is Windows' doing.
    owner(extension).or_else(|| owner(&extension.to_lowercase())).copied()
}

fn suggests_a_file(leaf: &str) -> bool {
    let name = leaf.trim_end_matches(['"', '\'', '`']).to_lowercase();
    let openers =
        ["freopen", "fopen", "ifstream", "fstream", "file", "filereader", "fileinputstream"];
    openers.contains(&&*name) || [".in", ".inp", ".txt"].iter().any(|it| name.ends_with(it))
}

fn unknown_language(path: &Path) -> Error {
    let mut all = Vec::from_iter(LANGUAGES.iter().map(|it| format!(".{}", it.extensions[0])));
    let last = all.pop().unwrap_or_default();
    Error::UnknownLanguage { path: path.display().to_string(), extensions: all.join(", "), last }
}

/// A ready executable may come from any language, but has no source for a violation to point at.
fn read_any_errors(errors: &ErrorText) -> Option<Symptoms> {
    let mut all = LANGUAGES.iter().filter_map(|language| (language.read_errors)(errors));
    all.find(|it| it.violation.is_none()).or_else(|| executable::read_errors(errors))
}
