//! Builds C and C++: as a judge does, and again with checks for undefined behaviour.

mod compile;
mod errors;
mod flags;
mod formats;
mod syntax;

use std::path::PathBuf;

use compile::{Compilation, Dialect, WARNINGS_FILE};
use flags::BuildKind;

use super::definition::{BuildJob, Language};
use crate::run::build::{Build, Launch};
use crate::run::error::Error;
use crate::run::lines::LineFinder;
use crate::run::message::{ProgramNote, ToolchainHint};
use crate::run::source::Source;
use crate::run::syntax::Grammar;

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    commands: &["gcc", "clang", "cc"],
    install: ToolchainHint::ToolFromApt { tool: "gcc", package: "gcc" },
    grammar: Grammar { language: || tree_sitter_c::LANGUAGE.into(), role: syntax::role },
    build: |job| build(job, &C_DIALECT),
    ..CPP
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    commands: &["g++", "clang++", "c++"],
    version_flag: "--version",
    install: ToolchainHint::ToolFromApt { tool: "g++", package: "g++" },
    grammar: Grammar { language: || tree_sitter_cpp::LANGUAGE.into(), role: syntax::role },
    references: syntax::included_files,
    seed_names: &[
        "srand",
        "srandom",
        "srand48",
        "random",
        "<random>",
        "random_device",
        "mt19937",
        "mt19937_64",
        "default_random_engine",
        "getpid",
    ],
    clock_names: &["time", "<time.h>", "<sys/time.h>"],
    build: |job| build(job, &CPP_DIALECT),
    read_errors: errors::read,
};

const C_DIALECT: Dialect = Dialect {
    main_name: "gridfuzz_main.c",
    standards: &["gnu17", "gnu99", "gnu89", "gnu2x"],
    allows_void_main: true,
    has_containers: false,
};

const CPP_DIALECT: Dialect = Dialect {
    main_name: "gridfuzz_main.cpp",
    standards: &["gnu++17", "gnu++14", "gnu++11", "gnu++98", "gnu++20", "gnu++2b"],
    allows_void_main: false,
    has_containers: true,
};

/// Leaks, mismatched `delete` and plain crashes are not what we ask ASan about.
const ASAN_OPTIONS: &str = "detect_leaks=0:symbolize=0:print_legend=0:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:\
    allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:\
    verify_asan_link_order=0:malloc_context_size=0:max_malloc_fill_size=0:quarantine_size_mb=16";

fn build(job: &BuildJob, dialect: &'static Dialect) -> Result<Build, Error> {
    let (compilation, entry) = Compilation::make(job, dialect)?;
    let standard = compilation.standard.clone();
    let end_pointers = syntax::end_pointer_lines(&job.source.code);
    let launch = |kind: BuildKind| Some(launch_of(entry.file(kind.name())?, &end_pointers));
    let has_void_main = dialect.allows_void_main && job.source.has(&["void", "main"]);
    let (ordinary, checked) = match launch(BuildKind::Checked) {
        Some(checked) if job.options.is_draft => (checked, None),
        checked => (launch_of(entry.folder.join(BuildKind::Ordinary.name()), ""), checked),
    };
    let mut build = Build {
        ordinary,
        checked,
        sanitized: launch(BuildKind::Sanitized).map(|launch| Launch { sanitized: true, ..launch }),
        preloads_files: true,
        lines: LineFinder::in_file(dialect.main_name),
        ignores_exit_code: standard == "gnu89" || has_void_main,
        ..Build::default()
    };
    let warnings = entry.text(WARNINGS_FILE).unwrap_or_default();
    build.format_mismatches = formats::mismatches(&warnings, &build.lines, &job.source.code);
    if standard != dialect.standards[0] {
        let (used, usual) = (standard, dialect.standards[0]);
        build.notes.push(ProgramNote::BuiltWithStandard { used, usual });
    }
    if build.checked.is_some() && compilation.fills_locals {
        let folder = entry.folder.clone();
        build.zeroed = Some(Box::new(move |cache| {
            let entry = compilation.make_zeroed(cache, &folder)?;
            Ok((launch_of(entry.folder.join(BuildKind::Zeroed.name()), &end_pointers), entry))
        }));
        let fills = [syntax::likely_marks(job.source.all_code()), vec![0]];
        build.on_filled_stacks = Some(fills.map(|fill| on_stack(&build, &fill)));
    }
    if let Some(checked) = build.checked.as_ref().filter(|_| dialect.has_containers) {
        build.notes.extend(unchecked_containers(job.source, checked));
    }
    // The library's assertions pass over these, and an overrun within a word escapes ASan too.
    if job.source.has(&["vector", "<", "bool"]) || job.source.has(&["bitset", "<"]) {
        build.notes.push(ProgramNote::PackedBitsUnchecked);
    }
    note_gaps(&mut build);
    build.entries.push(entry);
    Ok(build)
}

/// `containers.h` leaves a marker in the executable for each container that its library checks.
fn unchecked_containers(source: &Source, checked: &Launch) -> Vec<ProgramNote> {
    let bytes = std::fs::read(&checked.program).unwrap_or_default();
    let is_unchecked = |name: &&str| {
        let marker = format!("gridfuzz checks {name}");
        !bytes.windows(marker.len()).any(|window| window == marker.as_bytes())
    };
    let used = ["vector", "array", "deque"].into_iter().filter(|name| source.has(&[name, "<"]));
    let used = used.chain(source.has(&["string"]).then_some("string"));
    used.filter(is_unchecked).map(|name| ProgramNote::ContainerUnchecked { name }).collect()
}

fn launch_of(executable: PathBuf, end_pointers: &str) -> Launch {
    let launch = Launch::of(executable).with_env("ASAN_OPTIONS", ASAN_OPTIONS);
    launch.with_env("GRIDFUZZ_END_POINTER_LINES", end_pointers)
}

/// Lazy binding would leave its own values on the stack.
fn on_stack(build: &Build, fill: &[i64]) -> Launch {
    let fill = fill.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    build.ordinary.clone().with_env("GRIDFUZZ_STACK_FILL", &fill).with_env("LD_BIND_NOW", "1")
}

fn note_gaps(build: &mut Build) {
    build.notes.extend(build.ignores_exit_code.then_some(ProgramNote::ExitCodeIgnored));
    if build.checked.is_none() {
        build.sanitized = None;
        build.notes.push(ProgramNote::NoCheckingBuild);
    } else {
        build.notes.extend(build.sanitized.is_none().then_some(ProgramNote::NoSanitizerRuntime));
        build.notes.extend(build.zeroed.is_none().then_some(ProgramNote::LocalsUnchecked));
    }
}
