//! Builds C and C++: as a judge does, and again with checks for undefined behaviour.

mod caller;
mod compile;
mod declared;
mod errors;
mod flags;
mod formats;
mod function;
mod headers;
mod syntax;

use std::path::Path;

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
    grammar: Grammar {
        language: || tree_sitter_c::LANGUAGE.into(),
        simplify: None,
        role: syntax::role,
    },
    flag_prefixes: &[
        "-std=", "-D", "-U", "-I", "-i", "-L", "-l", "-O", "-W", "-w", "-f", "-g", "-m", "-p",
        "-static",
    ],
    function: Some(function::C_STYLE),
    build: |job| build(job, &C_DIALECT),
    ..CPP
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    commands: &["g++", "clang++", "c++"],
    version_flag: "--version",
    install: ToolchainHint::ToolFromApt { tool: "g++", package: "g++" },
    grammar: Grammar {
        language: || tree_sitter_cpp::LANGUAGE.into(),
        simplify: None,
        role: syntax::role,
    },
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
    uses_addresses: |source| source.all_code().any(syntax::casts_an_address),
    is_program: |source| source.mentions("main"),
    flag_prefixes: &[
        "-std=c++",
        "-std=gnu++",
        "-stdlib",
        "-D",
        "-U",
        "-I",
        "-i",
        "-L",
        "-l",
        "-O",
        "-W",
        "-w",
        "-f",
        "-g",
        "-m",
        "-p",
        "-static",
    ],
    function: Some(function::CPP_STYLE),
    build: |job| {
        build(job, job.options.function.as_ref().map_or(&CPP_DIALECT, |_| &LEETCODE_DIALECT))
    },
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
    // The last is gcc 9's name for C++20.
    standards: &["gnu++17", "gnu++14", "gnu++11", "gnu++98", "gnu++20", "gnu++2b", "gnu++2a"],
    allows_void_main: false,
    has_containers: true,
};

const LEETCODE_DIALECT: Dialect =
    Dialect { standards: &["gnu++2b", "gnu++2a", "gnu++17"], ..CPP_DIALECT };

/// Leaks, mismatched `delete` and plain crashes are not what we ask ASan about.
const ASAN_OPTIONS: &str = "detect_leaks=0:symbolize=0:print_legend=0:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:\
    allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:\
    verify_asan_link_order=0:malloc_context_size=0:max_malloc_fill_size=0:quarantine_size_mb=16";
const ASAN_ZEROES_HEAP: &str = "max_malloc_fill_size=1073741824:malloc_fill_byte=0";

fn build(job: &BuildJob, dialect: &'static Dialect) -> Result<Build, Error> {
    let (compilation, entry) = Compilation::make(job, dialect)?;
    let standard = compilation.standard.clone();
    let end_pointers = syntax::end_pointer_lines(&job.source.code);
    let fills_heap = job.options.function.is_some();
    let launch_of = move |kind: BuildKind, folder: &Path| {
        let lines = if kind == BuildKind::Ordinary { "" } else { &end_pointers };
        let launch =
            Launch::of(folder.join(kind.name())).with_env("GRIDFUZZ_END_POINTER_LINES", lines);
        with_heap_options(launch, kind, fills_heap)
    };
    let launch = |kind: BuildKind| entry.file(kind.name()).map(|_| launch_of(kind, &entry.folder));
    let has_void_main = dialect.allows_void_main && job.source.has(&["void", "main"]);
    let (ordinary, checked) = match launch(BuildKind::Checked) {
        Some(checked) if job.options.is_draft => (checked, None),
        checked => (launch_of(BuildKind::Ordinary, &entry.folder), checked),
    };
    let mut build = Build {
        ordinary,
        checked,
        sanitized: launch(BuildKind::Sanitized).map(|launch| Launch { sanitized: true, ..launch }),
        preloads_files: true,
        reach: job.reach.clone(),
        lines: LineFinder::in_file(dialect.main_name),
        ignores_exit_code: standard == "gnu89" || has_void_main,
        ..Build::default()
    };
    let warnings = entry.text(WARNINGS_FILE).unwrap_or_default();
    build.format_mismatches = formats::mismatches(&warnings, &build.lines, &job.source.code);
    if standard != dialect.standards[0] {
        build.standard = Some(standard.clone());
        let (used, usual) = (standard, dialect.standards[0]);
        build.notes.push(ProgramNote::BuiltWithStandard { used, usual });
    }
    if build.checked.is_some() && compilation.fills_locals {
        let folder = entry.folder.clone();
        build.zeroed = Some(Box::new(move |cache| {
            let entry = compilation.make_zeroed(cache, &folder)?;
            Ok((launch_of(BuildKind::Zeroed, &entry.folder), entry))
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

/// LeetCode's sanitizer fills new heap memory with 0xbe, so a table that is never set fails there.
/// With `fills_heap` it does here too, and is 0 in the builds that zero their locals.
fn with_heap_options(launch: Launch, kind: BuildKind, fills_heap: bool) -> Launch {
    // glibc fills with the complement of this byte.
    let perturb = if kind == BuildKind::Zeroed { "255" } else { "65" };
    match fills_heap {
        true => launch
            .with_env("ASAN_OPTIONS", &format!("{ASAN_OPTIONS}:{ASAN_ZEROES_HEAP}"))
            .with_env("MALLOC_PERTURB_", perturb)
            // glibc does not fill a block that it takes from this cache.
            .with_env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"),
        false => launch.with_env("ASAN_OPTIONS", ASAN_OPTIONS),
    }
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
