//! Drives gcc or clang over a staged source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Dialect;
use super::variant::{Family, LIBRARY_CHECKS, Variant};
use crate::run::cache::{self, Cache, Entry, Key};
use crate::run::error::Error;
use crate::run::language::{Compiler, Job};
use crate::run::source::Source;
use crate::run::tool::{self, Said};

const JUDGE_FLAGS: [&str; 2] = ["-O2", "-DONLINE_JUDGE"];
const HANDLERS: &str = include_str!("../../shim/checks.c");
const HANDLERS_OBJECT: &str = "checks.o";
const ALL_HEADERS: &str = "bits/stdc++.h";
const ALL_HEADERS_STAND_IN: &str = include_str!("../../shim/stdc++.h");
const SOURCE_FOLDER: &str = "source";
const STAND_IN_FOLDER: &str = "stand-in";
const EAGER_VARIANTS: [Variant; 3] = [Variant::Ordinary, Variant::Checked, Variant::Sanitized];

#[derive(Clone)]
pub struct Compilation {
    pub standard: String,
    pub fills_locals: bool,
    dialect: &'static Dialect,
    compiler: Compiler,
    family: Family,
    flags: Vec<String>,
    user_folder: PathBuf,
    includes_all_headers: bool,
    key: Key,
}

impl Compilation {
    pub fn new(job: &Job, dialect: &'static Dialect) -> Compilation {
        let family = Family::of(&job.compiler.version);
        let own_flags = EAGER_VARIANTS.iter().flat_map(|variant| variant.compile_flags(family));
        Compilation {
            standard: dialect.standards[0].into(),
            fills_locals: true,
            dialect,
            compiler: job.compiler.clone(),
            family,
            // Judges link statically, which changes no answer but would shut the shims out.
            flags: job.flags.iter().filter(|flag| *flag != "-static").cloned().collect(),
            user_folder: job.source.folder.clone(),
            includes_all_headers: job.source.text.contains(ALL_HEADERS),
            key: job.key().with(dialect.main_name).with(HANDLERS).with_all(own_flags),
        }
    }

    pub fn key(&self) -> Key {
        self.key.clone()
    }

    pub fn stage(&self, source: &Source, folder: &Path) -> Result<PathBuf, Error> {
        let folder = folder.join(SOURCE_FOLDER);
        cache::write(&folder.join(STAND_IN_FOLDER).join(ALL_HEADERS), ALL_HEADERS_STAND_IN)?;
        source.stage(&folder, self.dialect.main_name)
    }

    pub fn main_in(&self, folder: &Path) -> PathBuf {
        folder.join(SOURCE_FOLDER).join(self.dialect.main_name)
    }

    pub fn can_fill_locals(&self) -> Result<bool, Error> {
        let mut command = tool::command(&self.compiler.path);
        command.args(Variant::Zeroed.fill_flags(self.family));
        command.args(["-fsyntax-only", "-xc", "/dev/null"]);
        Ok(tool::run(command)?.succeeded)
    }

    /// Makes the builds side by side. Only the ordinary one has to succeed: else, its words.
    pub fn build_all(&self, cache: &Cache, main: &Path) -> Result<Result<(), String>, Error> {
        let folder = main.ancestors().nth(2).unwrap_or(main);
        let precompile = |variant| self.precompiled_headers(cache, variant);
        let headers = tool::side_by_side([Variant::Ordinary, Variant::Checked], precompile);
        let headers = headers.collect::<Result<Vec<_>, _>>()?;
        // All checking builds can share one header.
        let headers_for = |variant| headers[usize::from(variant != Variant::Ordinary)].as_ref();
        let build = |variant| self.build(cache, variant, headers_for(variant), main, folder);
        let said: Result<Vec<Said>, Error> = tool::side_by_side(EAGER_VARIANTS, build).collect();
        let ordinary = said?.swap_remove(0);
        Ok(if ordinary.succeeded { Ok(()) } else { Err(ordinary.words()) })
    }

    /// The first other standard that accepts the source, unless the user has chosen one.
    pub fn other_standard(&self, main: &Path) -> Result<Option<&'static str>, Error> {
        if self.flags.iter().any(|flag| flag.starts_with("-std=")) {
            return Ok(None);
        }
        let accepts = |&standard: &&'static str| {
            let mut command = self.command(Variant::Ordinary, standard);
            self.add_source(&mut command, main).arg("-fsyntax-only");
            Ok(tool::run(command)?.succeeded.then_some(standard))
        };
        for pair in self.dialect.standards[1..].chunks(2) {
            if let Some(found) = tool::side_by_side(pair, accepts).find_map(Result::transpose) {
                return found.map(Some);
            }
        }
        Ok(None)
    }

    /// Compiles and links in two steps, so that the compiler does not add its UBSan runtime.
    pub fn build(
        &self,
        cache: &Cache,
        variant: Variant,
        headers: Option<&Entry>,
        main: &Path,
        folder: &Path,
    ) -> Result<Said, Error> {
        let object = folder.join(variant.name()).with_extension("o");
        let mut compile = self.command(variant, &self.standard);
        if let Some(headers) = headers {
            compile.arg("-I").arg(headers.folder());
        }
        self.add_source(&mut compile, main).arg("-c").arg("-o").arg(&object);
        let compiled = tool::run(compile)?;
        if !compiled.succeeded {
            return Ok(compiled);
        }
        let mut link = tool::command(&self.compiler.path);
        link.arg(&object).arg("-o").arg(folder.join(variant.name())).args(variant.link_flags());
        let handlers = variant.has_own_handlers(self.family).then(|| self.handlers(cache));
        let handlers = handlers.transpose()?;
        link.args(handlers.as_ref().and_then(|entry| entry.file(HANDLERS_OBJECT)));
        link.args(&self.flags).args(["-w", "-pthread", "-lm"]);
        let linked = tool::run(link);
        let _ = fs::remove_file(object);
        linked
    }

    /// The user's flags come last, so that they win.
    fn command(&self, variant: Variant, standard: &str) -> Command {
        let mut command = tool::command(&self.compiler.path);
        command.args(JUDGE_FLAGS).arg(format!("-std={standard}"));
        command.args(variant.compile_flags(self.family));
        if self.fills_locals && variant != Variant::Ordinary {
            command.args(variant.fill_flags(self.family)).arg(LIBRARY_CHECKS);
        }
        command.args(&self.flags);
        command
    }

    fn add_source<'a>(&self, command: &'a mut Command, main: &Path) -> &'a mut Command {
        command.arg("-iquote").arg(&self.user_folder);
        command.arg("-idirafter").arg(main.with_file_name(STAND_IN_FOLDER)).arg(main)
    }

    fn handlers(&self, cache: &Cache) -> Result<Entry, Error> {
        cache.entry(&self.compiler.key().with(HANDLERS), |folder| {
            cache::write(&folder.join("checks.c"), HANDLERS)?;
            let mut command = tool::command(&self.compiler.path);
            command.current_dir(folder).args(["-O2", "-fno-omit-frame-pointer"]);
            command.args(["-xc", "-c", "checks.c", "-o", HANDLERS_OBJECT]);
            // Without the object the checking builds fail to link, and the user is told.
            tool::run(command).map(drop)
        })
    }

    /// Precompiling takes three times as long as compiling, so it waits for a second use.
    pub fn precompiled_headers(
        &self,
        cache: &Cache,
        variant: Variant,
    ) -> Result<Option<Entry>, Error> {
        let is_usual = self.standard == self.dialect.standards[0];
        if !self.includes_all_headers || !is_usual || self.family != Family::Gcc {
            return Ok(None);
        }
        let mut command = self.command(variant, &self.standard);
        let key = self.compiler.key().with_all(command.get_args().map(|a| a.as_encoded_bytes()));
        let used_before = key.clone().with("used");
        if cache.is_temporary() || cache.find(&used_before).is_none() {
            return cache.entry(&used_before, |_| Ok(())).map(|_| None);
        }
        let fill = |folder: &Path| {
            let header = folder.join("bits/all.h");
            cache::write(&header, &format!("#include <{ALL_HEADERS}>\n"))?;
            let precompiled = folder.join(format!("{ALL_HEADERS}.gch"));
            command.arg("-xc++-header").arg(header).arg("-o").arg(precompiled);
            // gcc falls back on the plain header if this one is missing or does not suit.
            tool::run(command).map(drop)
        };
        cache.entry(&key, fill).map(Some)
    }
}
