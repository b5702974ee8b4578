//! Tells a file's language, finds its toolchain, and hands it to that language's builder.

mod c_family;
mod executable;
mod java;
mod pascal;
mod python;
mod rust;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::build::Build;
use super::cache::{Cache, Key};
use super::chance::Chance;
use super::error::Error;
use super::source::{References, Source};
use super::{Limits, Options, tool};

const LANGUAGES: [&Language; 6] =
    [&c_family::C, &c_family::CPP, &python::PYTHON, &java::JAVA, &rust::RUST, &pascal::PASCAL];

pub struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    /// Compilers or interpreters to look for on `PATH`, best first.
    commands: &'static [&'static str],
    version_flag: &'static str,
    install: &'static str,
    references: References,
    build: fn(&Job) -> Result<Build, Error>,
}

/// Everything that a language's builder works from.
struct Job<'a> {
    source: &'a Source,
    compiler: Compiler,
    flags: &'a [String],
    limits: Limits,
    cache: &'a Cache,
}

#[derive(Clone)]
struct Compiler {
    path: PathBuf,
    version: String,
}

/// A user's file, read but not yet built.
pub enum Submission {
    Source(&'static Language, Source),
    Executable(executable::Executable),
}

/// One language's compiler or interpreter on this machine.
pub struct Toolchain {
    pub language: &'static str,
    /// Its version, if it was found.
    pub found: Option<String>,
    pub install: &'static str,
}

/// What is installed for each language.
pub fn toolchains() -> Vec<Toolchain> {
    let describe = |language: &&Language| Toolchain {
        language: language.name,
        found: language.find_compiler(None).ok().map(|compiler| compiler.version),
        install: language.install,
    };
    tool::side_by_side(&LANGUAGES, describe).collect()
}

impl Submission {
    pub fn read(path: &Path, options: &Options) -> Result<Submission, Error> {
        let Some(language) = language_of(path) else {
            return executable::Executable::read(path).map(Submission::Executable);
        };
        let source = Source::read(path, language.references, &include_folders(&options.flags))?;
        Ok(Submission::Source(language, source))
    }

    pub fn key(&self) -> Key {
        match self {
            Submission::Source(language, source) => source.key().with(language.name),
            Submission::Executable(executable) => executable.key(),
        }
    }

    pub fn chance(&self) -> Chance {
        match self {
            Submission::Source(_, source) => Chance::of_source(&source.texts()),
            Submission::Executable(executable) => executable.chance,
        }
    }

    pub fn build(&self, cache: &Cache, options: &Options, limits: Limits) -> Result<Build, Error> {
        match self {
            Submission::Source(language, source) => {
                let compiler = language.find_compiler(options.compiler.as_deref())?;
                (language.build)(&Job { source, compiler, flags: &options.flags, limits, cache })
            }
            Submission::Executable(executable) => Ok(executable.build()),
        }
    }
}

impl Language {
    fn find_compiler(&self, chosen: Option<&OsStr>) -> Result<Compiler, Error> {
        let defaults = || self.commands.iter().map(OsStr::new).collect();
        let candidates: Vec<&OsStr> = chosen.map_or_else(defaults, |chosen| vec![chosen]);
        for path in candidates.iter().filter_map(|name| which::which(name).ok()) {
            let path = std::path::absolute(&path).unwrap_or(path);
            let mut command = tool::command(&path);
            command.arg(self.version_flag);
            // A version manager's wrapper may be on PATH with nothing behind it.
            let said = tool::run(command)?;
            if said.succeeded || chosen.is_some() {
                let version = said.words().lines().next().unwrap_or_default().to_owned();
                return Ok(Compiler { path, version });
            }
        }
        let command = candidates[0].display().to_string();
        Err(Error::MissingToolchain { language: self.name, command, install: self.install })
    }
}

impl Compiler {
    fn key(&self) -> Key {
        Key::default().with(tool::identity(&self.path)).with(&self.version)
    }
}

impl Job<'_> {
    /// Covers the source, the compiler and the user's flags.
    fn key(&self) -> Key {
        self.compiler.key().with(self.source.key().hex()).with_all(self.flags)
    }
}

fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    // A capital C means C++ to the compilers. Otherwise case is Windows' doing.
    let extension = if extension == "C" { "cpp".into() } else { extension.to_lowercase() };
    LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension.as_str()))
}

/// Headers in these folders are the user's too, and a change to one must miss the cache.
fn include_folders(flags: &[String]) -> Vec<PathBuf> {
    let joined = flags.iter().filter_map(|flag| flag.strip_prefix("-I"));
    let separate = flags.windows(2).filter(|pair| pair[0] == "-I").map(|pair| pair[1].as_str());
    joined.chain(separate).filter(|folder| !folder.is_empty()).map(PathBuf::from).collect()
}
