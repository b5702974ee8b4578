//! What a language must provide, and what its builder is given.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::flags;
use crate::run::build::Build;
use crate::run::cache::{Cache, CacheKey};
use crate::run::error::Error;
use crate::run::function::FunctionStyle;
use crate::run::message::ToolchainHint;
use crate::run::options::{Limits, Options};
use crate::run::sandbox::Reach;
use crate::run::source::{References, Source};
use crate::run::symptoms::{ErrorText, Symptoms};
use crate::run::syntax::Grammar;
use crate::run::tool::{self, ToolOutput};

/// They decide which file a name leads a compiler to.
const SEARCH_VARIABLES: [&str; 4] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];

/// A programming language that gridfuzz can build.
pub struct Language {
    pub name: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    /// Compilers or interpreters to look for on `PATH`, best first.
    pub commands: &'static [&'static str],
    pub version_flag: &'static str,
    /// How its compiler's flags start. Among languages, the longest match decides.
    pub flag_prefixes: &'static [&'static str],
    pub install: ToolchainHint,
    pub grammar: Grammar,
    pub references: References,
    /// Names that take a seed for random numbers, and names that read the time, in any case.
    pub seed_names: &'static [&'static str],
    pub clock_names: &'static [&'static str],
    /// Whether the code turns an address into a number, which only a fresh process varies.
    pub uses_addresses: fn(&Source) -> bool,
    /// Whether the file is a program by itself, and not a part of one.
    pub is_program: fn(&Source) -> bool,
    /// `None` for a language that LeetCode lacks.
    pub function: Option<FunctionStyle>,
    pub build: fn(&BuildJob) -> Result<Build, Error>,
    pub read_errors: fn(&ErrorText) -> Option<Symptoms>,
}

/// Everything that a language's builder works from.
pub struct BuildJob<'a> {
    pub source: &'a Source,
    pub compiler: Compiler,
    pub options: &'a Options,
    pub limits: Limits,
    pub cache: &'a Cache,
    pub reach: Reach,
}

/// A compiler or interpreter that was found.
#[derive(Clone)]
pub struct Compiler {
    pub path: PathBuf,
    pub version: String,
    pub key: CacheKey,
}

impl Language {
    /// `text` stands in for the file's own, and `search` has more folders for its companions.
    pub fn read(
        &self,
        path: &Path,
        text: Option<&str>,
        search: Vec<PathBuf>,
        reach: &Reach,
    ) -> Result<Source, Error> {
        Source::read(path, text, &self.grammar, self.references, search, |file| {
            reach.may_include(file)
        })
    }

    /// For a question about the file, which is not about to be built.
    pub fn read_alone(&self, path: &Path) -> Result<Source, Error> {
        self.read(path, None, Vec::new(), &Reach::default())
    }

    pub fn find_compiler(&self, chosen: Option<&OsStr>) -> Result<Compiler, Error> {
        let defaults = || self.commands.iter().map(OsStr::new).collect();
        let candidates: Vec<&OsStr> = chosen.map_or_else(defaults, |chosen| vec![chosen]);
        for path in candidates.iter().filter_map(|name| which::which(name).ok()) {
            let path = std::path::absolute(&path).unwrap_or(path);
            // A version manager's wrapper may be on PATH with nothing behind it.
            let output = tool::run(tool::command(&path).arg(self.version_flag))?;
            if output.succeeded || chosen.is_some() {
                let version = output.words().lines().next().unwrap_or_default().to_owned();
                let settings =
                    SEARCH_VARIABLES.map(|name| std::env::var_os(name).unwrap_or_default());
                let settings = settings.iter().map(|value| value.as_encoded_bytes());
                let key = tool::identity(&path).with(&version).with_all(settings);
                return Ok(Compiler { key, path, version });
            }
        }
        let (command, install) = (candidates[0].display().to_string(), self.install.clone());
        Err(Error::MissingToolchain { language: self.name, command, install })
    }
}

impl BuildJob<'_> {
    /// Covers the source, the compiler, what it may read, and the user's flags with their files.
    pub fn key(&self) -> CacheKey {
        let flags = &self.options.flags;
        let linked = flags::linked_files(flags).map(|file| tool::identity(&file).hex());
        let key =
            self.compiler.key.clone().with(self.source.key().hex()).with(self.reach.key().hex());
        key.with_all(flags).with_all(linked).with_all(self.options.judge_names())
    }

    /// Runs the compiler in the sandbox. It writes to `output`, and needs `ours` from the cache.
    pub fn compile(
        &self,
        command: &mut Command,
        output: &Path,
        ours: &[&Path],
    ) -> Result<ToolOutput, Error> {
        tool::run_within(command, self.reach.of_compiler(output, ours))
    }
}
