//! Builds C and C++: as a judge does, and again with checks for undefined behaviour.

mod compile;
mod marks;
mod reading;
mod variant;

use std::path::{Path, PathBuf};

use compile::Compilation;
use marks::likely_marks;
use reading::{end_pointer_lines, has_void_main, included_files, uses_packed_bits};
use variant::Variant;

use super::{Job, Language};
use crate::run::build::{Build, Deferred, Launch};
use crate::run::cache::{self, Entry};
use crate::run::error::Error;
use crate::run::evidence::Lines;

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    commands: &["gcc", "clang", "cc"],
    version_flag: "--version",
    install: "gcc (on Debian and Ubuntu: apt install gcc)",
    references: included_files,
    build: |job| build(job, &C_DIALECT),
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    commands: &["g++", "clang++", "c++"],
    version_flag: "--version",
    install: "g++ (on Debian and Ubuntu: apt install g++)",
    references: included_files,
    build: |job| build(job, &CPP_DIALECT),
};

struct Dialect {
    main_name: &'static str,
    /// In the order in which they are tried.
    standards: &'static [&'static str],
}

const C_DIALECT: Dialect =
    Dialect { main_name: "gridfuzz_main.c", standards: &["gnu17", "gnu99", "gnu89", "gnu2x"] };

const CPP_DIALECT: Dialect = Dialect {
    main_name: "gridfuzz_main.cpp",
    standards: &["gnu++17", "gnu++14", "gnu++11", "gnu++98", "gnu++20", "gnu++2b"],
};

/// Records the standard under which the file built.
const STANDARD_FILE: &str = "standard";
/// Present where the compiler can fill locals with a pattern or zeros.
const FILLS_LOCALS_FILE: &str = "fills-locals";

fn build(job: &Job, dialect: &'static Dialect) -> Result<Build, Error> {
    let mut compilation = Compilation::new(job, dialect);
    let entry = job.cache.entry(&compilation.key(), |folder| fill(job, &compilation, folder))?;
    let standard = entry.text(STANDARD_FILE).unwrap_or_default();
    let end_pointers = end_pointer_lines(&job.source.text);
    let launch = |variant: Variant| Some(checking(entry.file(variant.name())?, &end_pointers));
    let mut build = Build {
        ordinary: Launch::of(entry.folder().join(Variant::Ordinary.name())),
        checked: launch(Variant::Checked),
        sanitized: launch(Variant::Sanitized).map(|launch| Launch { sanitized: true, ..launch }),
        preloads_files: true,
        lines: Lines::in_file(dialect.main_name),
        ignores_exit_code: standard == "gnu89" || has_void_main(&job.source.text),
        ..Build::default()
    };
    if standard != dialect.standards[0] {
        let first = dialect.standards[0];
        build.notes.push(format!("Built with -std={standard}: it does not compile as {first}."));
    }
    if build.checked.is_some() && entry.file(FILLS_LOCALS_FILE).is_some() {
        compilation.standard = standard;
        build.zeroed = Some(defer_zeroed(compilation, &entry, end_pointers));
        let fills = [likely_marks(&job.source.texts()), vec![0]];
        build.on_filled_stacks = Some(fills.map(|fill| on_stack(&build, &fill)));
    }
    if uses_packed_bits(&job.source.text) {
        build.notes.push("Indexes of `vector<bool>` and `bitset` may go unchecked.".into());
    }
    note_gaps(&mut build);
    build.entries.push(entry);
    Ok(build)
}

/// Builds under the usual standard at once, and looks for another only if that fails.
fn fill(job: &Job, compilation: &Compilation, folder: &Path) -> Result<(), Error> {
    let mut compilation = compilation.clone();
    let main = compilation.stage(job.source, folder)?;
    if compilation.can_fill_locals()? {
        cache::write(&folder.join(FILLS_LOCALS_FILE), "")?;
    } else {
        compilation.fills_locals = false;
    }
    if let Err(words) = compilation.build_all(job.cache, &main)? {
        let rejected = || job.source.rejected(&main, &words);
        compilation.standard = compilation.other_standard(&main)?.ok_or_else(rejected)?.into();
        compilation.build_all(job.cache, &main)?.map_err(|_| rejected())?;
    }
    cache::write(&folder.join(STANDARD_FILE), &compilation.standard)
}

fn defer_zeroed(compilation: Compilation, entry: &Entry, end_pointers: String) -> Deferred {
    let main = compilation.main_in(entry.folder());
    Box::new(move |cache| {
        let name = Variant::Zeroed.name();
        let entry = cache.entry(&compilation.key().with(name), |folder| {
            let headers = compilation.precompiled_headers(cache, Variant::Checked)?;
            compilation
                .build(cache, Variant::Zeroed, headers.as_ref(), &main, folder)?
                .or_compile_error(name)
        })?;
        Ok((checking(entry.folder().join(name), &end_pointers), entry))
    })
}

fn checking(executable: PathBuf, end_pointers: &str) -> Launch {
    Launch::of(executable).with_env("GRIDFUZZ_END_POINTER_LINES", end_pointers)
}

/// Lazy binding would leave its own values on the stack.
fn on_stack(build: &Build, fill: &[i64]) -> Launch {
    let fill = fill.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    build.ordinary.clone().with_env("GRIDFUZZ_STACK_FILL", &fill).with_env("LD_BIND_NOW", "1")
}

fn note_gaps(build: &mut Build) {
    if build.ignores_exit_code {
        build.notes.push("The exit code is ignored: `main` need not return one here.".into());
    }
    if build.checked.is_none() {
        build.sanitized = None;
        build.notes.push("Undefined behaviour went unchecked: no checking build compiled.".into());
        return;
    }
    if build.sanitized.is_none() {
        let note = "Heap overruns went unchecked: the compiler has no AddressSanitizer runtime.";
        build.notes.push(note.into());
    }
    if build.zeroed.is_none() {
        build.notes.push("Uninitialised locals went unchecked: that needs gcc 12 or clang.".into());
    }
}
