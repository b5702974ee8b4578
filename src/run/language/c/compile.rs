//! Drives gcc or clang over a staged source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::caller::CALL_HEADER;
use super::errors::{lacks_uthash, missing_atcoder_header};
use super::flags::{BuildKind, Vendor, lenient_c_flags};
use super::headers::{self, ALL_HEADERS, ShortHeader};
use super::syntax::{included_files, is_only_tested};
use crate::run::cache::{self, Cache, CacheEntry, CacheKey};
use crate::run::error::Error;
use crate::run::language::definition::{BuildJob, Compiler};
use crate::run::message::Diagnostic;
use crate::run::sandbox::Reach;
use crate::run::tool::{self, ToolOutput};
use crate::run::{dependencies, shim};

/// Judges run on x86, where `char` is signed. On Arm it would not be.
const JUDGE_FLAGS: [&str; 2] = ["-O2", "-fsigned-char"];
/// What the checking builds link, and the headers that they find ahead of the library's.
const HANDLERS: [(&str, &str); 5] = [
    ("checks.c", include_str!("checks.c")),
    ("gridfuzz_containers.h", include_str!("containers.h")),
    ("bits/c++config.h", include_str!("libstdcxx.h")),
    ("__assert", include_str!("libcxx_assert.h")),
    ("__debug", include_str!("libcxx_debug.h")),
];
const HANDLERS_OBJECT: &str = "checks.o";
const ALL_HEADERS_STAND_IN: &str = include_str!("stdc++.h");
const SOURCE_FOLDER: &str = "source";
const STAND_IN_FOLDER: &str = "stand-in";
const SHORT_HEADER_FOLDER: &str = "short-header";
/// Records the standard under which the file built.
const STANDARD_FILE: &str = "standard";
/// Present where the compiler can fill locals with a pattern or zeros.
const FILLS_LOCALS_FILE: &str = "fills-locals";
/// What the compiler said of the checked build.
pub const WARNINGS_FILE: &str = "warnings";
const EAGER_KINDS: [BuildKind; 3] = [BuildKind::Ordinary, BuildKind::Checked, BuildKind::Sanitized];

/// How C and C++ differ here.
pub struct Dialect {
    pub main_name: &'static str,
    /// In the order in which they are tried.
    pub standards: &'static [&'static str],
    pub allows_void_main: bool,
    pub has_containers: bool,
}

/// All that is needed to make any build of one file.
pub struct Compilation {
    pub standard: String,
    pub fills_locals: bool,
    dialect: &'static Dialect,
    compiler: Compiler,
    vendor: Vendor,
    /// Without them the checking builds fail to link, and the user is told.
    handlers: Option<CacheEntry>,
    /// Those that define the judge's macros.
    defines: Vec<String>,
    flags: Vec<String>,
    reach: Reach,
    user_folder: PathBuf,
    /// For a source that includes `<bits/stdc++.h>`.
    short_header: Option<ShortHeader>,
    starts_with_headers: bool,
    is_function: bool,
    /// Those made at once. The first must succeed.
    kinds: &'static [BuildKind],
    key: CacheKey,
}

impl Compilation {
    /// Makes the builds that every file needs, or finds them in the cache.
    pub fn make(job: &BuildJob, dialect: &'static Dialect) -> Result<(Self, CacheEntry), Error> {
        let vendor = Vendor::of(&job.compiler.version);
        let (is_draft, is_function) = (job.options.is_draft, job.options.function.is_some());
        let kinds: &[BuildKind] = match job.options {
            _ if is_draft => &[BuildKind::Checked],
            options if options.is_only_called => &[BuildKind::Ordinary],
            _ => &EAGER_KINDS,
        };
        let own_flags = kinds.iter().flat_map(|kind| kind.compile_flags(vendor));
        let Compiler { path, key, .. } = &job.compiler;
        let flags = ["-O2", "-fno-omit-frame-pointer", "-xc", "-c", "-o", HANDLERS_OBJECT];
        let mut new = Compilation {
            standard: dialect.standards[0].into(),
            fills_locals: true,
            dialect,
            compiler: job.compiler.clone(),
            vendor,
            handlers: shim::optional(shim::compile(
                job.cache,
                path,
                key.clone(),
                &HANDLERS,
                &flags,
            ))?,
            // Judges link statically, which changes no answer but would shut the shims out.
            flags: (job.options.flags.iter().filter(|flag| *flag != "-static").cloned())
                .chain(is_draft.then(|| "-O0".to_owned()))
                .collect(),
            defines: (job.options.judge_names().iter())
                .filter(|name| job.source.all_code().all(|code| is_only_tested(code, name)))
                .map(|name| format!("-D{name}"))
                .collect(),
            reach: job.reach.clone(),
            kinds,
            user_folder: job.source.folders[0].clone(),
            short_header: (included_files(&job.source.code).contains(ALL_HEADERS)
                || (is_function && dialect.has_containers))
                .then(|| ShortHeader::new(job.source.all_code())),
            starts_with_headers: is_function || headers::comes_first(&job.source.code),
            is_function,
            key: job
                .key()
                .with(dialect.main_name)
                .with_all(HANDLERS.map(|(_, text)| text))
                .with_all(JUDGE_FLAGS)
                .with_all(own_flags)
                .with_all(is_draft.then_some("draft")),
        };
        let (key, own_folder) = (new.key.clone(), &job.source.folders[0]);
        let entry;
        (entry, new.key) =
            dependencies::entry(job.cache, key, own_folder, |folder| new.fill(job, folder))?;
        new.standard = entry.text(STANDARD_FILE).unwrap_or_default();
        new.fills_locals = entry.file(FILLS_LOCALS_FILE).is_some();
        Ok((new, entry))
    }

    /// `made` is the folder of the other builds.
    pub fn make_zeroed(&self, cache: &Cache, made: &Path) -> Result<CacheEntry, Error> {
        let (kind, main) =
            (BuildKind::Zeroed, made.join(SOURCE_FOLDER).join(self.dialect.main_name));
        cache.entry(&self.key.clone().with(kind.name()), |folder| {
            self.build_quickly(cache, kind, &main, folder)?.or_compile_error(kind.name())
        })
    }

    /// Builds under the usual standard at once, and looks for another only if that fails.
    fn fill(&mut self, job: &BuildJob, folder: &Path) -> Result<(), Error> {
        let main = job.source.stage(&folder.join(SOURCE_FOLDER), self.dialect.main_name)?;
        cache::write(
            &main.with_file_name(STAND_IN_FOLDER).join(ALL_HEADERS),
            ALL_HEADERS_STAND_IN,
        )?;
        if let Some(short) = &self.short_header {
            cache::write(&main.with_file_name(SHORT_HEADER_FOLDER).join(ALL_HEADERS), &short.text)?;
        }
        let mut probe = tool::command(&self.compiler.path);
        probe.args(BuildKind::Zeroed.fill_flags(self.vendor));
        self.fills_locals = tool::run(probe.args(["-fsyntax-only", "-xc", "/dev/null"]))?.succeeded;
        if self.fills_locals {
            cache::write(&folder.join(FILLS_LOCALS_FILE), "")?;
        }
        let first = self.build_all(job.cache, &main, folder)?;
        if !first.succeeded {
            if let Some(header) = missing_atcoder_header(&first.stderr) {
                let path = job.source.path.display().to_string();
                return Err(Error::CannotRunHere {
                    path,
                    reason: Diagnostic::MissingAtcoderHeader { header },
                });
            }
            if lacks_uthash(&first.stderr) {
                return Err(Error::NeedsUthash { path: job.source.path.display().to_string() });
            }
            let rejected = || job.source.rejected_or_mainless(&main, &first);
            self.standard = self.other_standard(&main, folder)?.ok_or_else(rejected)?.into();
            self.build_all(job.cache, &main, folder)?
                .succeeded
                .then_some(())
                .ok_or_else(rejected)?;
        }
        cache::write(&folder.join(STANDARD_FILE), &self.standard)
    }

    /// Makes the builds side by side. Only the first has to succeed, so that is returned.
    fn build_all(&self, cache: &Cache, main: &Path, folder: &Path) -> Result<ToolOutput, Error> {
        let build = |&kind| self.build_quickly(cache, kind, main, folder);
        Ok(tool::side_by_side(self.kinds, build).collect::<Result<Vec<_>, _>>()?.swap_remove(0))
    }

    /// A build that fails with the short header is made again, so errors are the real header's.
    fn build_quickly(
        &self,
        cache: &Cache,
        kind: BuildKind,
        main: &Path,
        folder: &Path,
    ) -> Result<ToolOutput, Error> {
        let Some(short) = &self.short_header else { return self.build(kind, None, main, folder) };
        let (compiler, command) = (&self.compiler.key, || self.command(kind, &self.standard));
        let is_usual = self.standard == self.dialect.standards[0] && self.vendor == Vendor::Gcc;
        if kind == self.kinds[0]
            && is_usual
            && let Some(precompiled) = headers::precompiled(cache, compiler, command())?
        {
            return self.build(kind, Some(&precompiled.folder), main, folder);
        }
        // The ordinary build decides whether the file compiles at all.
        if kind != BuildKind::Ordinary
            || (self.starts_with_headers && short.lacks_nothing(cache, compiler, command)?)
        {
            let short = main.with_file_name(SHORT_HEADER_FOLDER);
            let built = self.build(kind, Some(&short), main, folder)?;
            if built.succeeded || built.stopped.is_some() {
                return Ok(built);
            }
        }
        self.build(kind, None, main, folder)
    }

    /// The first other standard that accepts the source, unless the user has chosen one.
    fn other_standard(&self, main: &Path, folder: &Path) -> Result<Option<&'static str>, Error> {
        if self.flags.iter().any(|flag| flag.starts_with("-std=")) {
            return Ok(None);
        }
        let accepts = |&standard: &&'static str| {
            let mut command = self.command(BuildKind::Ordinary, standard);
            self.add_source(&mut command, main).arg("-fsyntax-only");
            Ok(self.run(&mut command, main, None, folder)?.succeeded.then_some(standard))
        };
        for pair in self.dialect.standards[1..].chunks(2) {
            if let Some(found) = tool::side_by_side(pair, accepts).find_map(Result::transpose) {
                return found.map(Some);
            }
        }
        Ok(None)
    }

    /// Compiles and links in two steps, so that the compiler does not add its UBSan runtime.
    fn build(
        &self,
        kind: BuildKind,
        headers: Option<&Path>,
        main: &Path,
        folder: &Path,
    ) -> Result<ToolOutput, Error> {
        let object = folder.join(kind.name()).with_extension("o");
        let mut compile = self.command(kind, &self.standard);
        if let Some(headers) = headers {
            compile.arg("-I").arg(headers);
        }
        // Warnings are asked of a build whose words are never shown, unless they would fail it.
        let is_strict = self.flags.iter().any(|flag| flag.starts_with("-Werror"));
        let warns = kind == BuildKind::Checked && !is_strict;
        if kind != BuildKind::Ordinary {
            compile.arg(if warns { "-Wformat" } else { "-w" });
        }
        self.add_source(&mut compile, main).arg("-c").arg("-o").arg(&object);
        compile.arg("-MD").arg("-MF").arg(object.with_extension(dependencies::RULE_EXTENSION));
        let compiled = self.run(&mut compile, main, headers, folder)?;
        if !compiled.succeeded {
            return Ok(compiled);
        }
        if warns {
            cache::write(&folder.join(WARNINGS_FILE), &compiled.stderr)?;
        }
        let mut link = tool::command(&self.compiler.path);
        link.arg(&object).arg("-o").arg(folder.join(kind.name())).args(kind.link_flags());
        let handlers = self.handlers.as_ref().filter(|_| kind.has_own_handlers(self.vendor));
        link.args(handlers.and_then(|entry| entry.file(HANDLERS_OBJECT)));
        link.args(&self.flags).args(["-w", "-pthread", "-lm"]);
        let linked = self.run(&mut link, main, None, folder);
        let _ = fs::remove_file(object);
        linked
    }

    /// Runs the compiler in the sandbox, where it writes to `folder`.
    fn run(
        &self,
        command: &mut Command,
        main: &Path,
        headers: Option<&Path>,
        folder: &Path,
    ) -> Result<ToolOutput, Error> {
        let handlers = self.handlers.as_ref().map(|entry| &*entry.folder);
        let ours = Vec::from_iter([main.parent(), headers, handlers].into_iter().flatten());
        tool::run_within(command, self.reach.of_compiler(folder, &ours))
    }

    /// The user's flags come last, so that they win.
    fn command(&self, kind: BuildKind, standard: &str) -> Command {
        let mut command = tool::command(&self.compiler.path);
        command.args(JUDGE_FLAGS).args(&self.defines).arg(format!("-std={standard}"));
        if self.dialect.allows_void_main {
            command.args(lenient_c_flags(&self.compiler.version));
        }
        command.args(kind.compile_flags(self.vendor));
        // Where our handlers are not linked, the library's assertions are left as they are.
        if let Some(handlers) =
            self.handlers.as_ref().filter(|_| kind.has_own_handlers(self.vendor))
        {
            command.arg("-isystem").arg(&handlers.folder);
        }
        if self.fills_locals {
            command.args(kind.fill_flags(self.vendor));
        }
        command.args(&self.flags);
        command
    }

    fn add_source<'a>(&self, command: &'a mut Command, main: &Path) -> &'a mut Command {
        command.arg("-iquote").arg(&self.user_folder);
        if self.is_function {
            command.args(
                self.dialect.has_containers.then_some(["-include", ALL_HEADERS]).iter().flatten(),
            );
            command.arg("-include").arg(main.with_file_name(CALL_HEADER));
        }
        // The staged copy has an `atcoder` folder, and no executable with a header's name.
        command.arg("-idirafter").arg(main.with_file_name(""));
        command.arg("-idirafter").arg(main.with_file_name(STAND_IN_FOLDER)).arg(main)
    }
}
