//! Builds a Free Pascal file: as a judge does, and again with range and overflow checks.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::definition::{BuildJob, Language};
use crate::run::build::{Build, Launch};
use crate::run::error::Error;
use crate::run::lines::LineFinder;
use crate::run::message::{Diagnostic, ProgramNote, ToolchainHint};
use crate::run::source::Source;
use crate::run::syntax::{Grammar, Leaf, NodeRole};
use crate::run::{cache, source, tool};

pub const PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr"],
    commands: &["fpc"],
    version_flag: "-iV",
    install: ToolchainHint::ToolFromApt { tool: "Free Pascal", package: "fp-compiler" },
    grammar: Grammar {
        language: || tree_sitter_pascal::LANGUAGE.into(),
        simplify: None,
        role: |node, text| match node.kind() {
            "comment" if !text.starts_with("(*$") => NodeRole::Comment,
            "literalString" => NodeRole::Literal,
            _ => NodeRole::Code,
        },
    },
    references: used_files,
    seed_names: &["random", "randomize"],
    clock_names: &["time", "randomize"],
    flag_prefixes: &["-O", "-C", "-d", "-F", "-M", "-S", "-g"],
    uses_addresses: |source| ["PtrUInt", "PtrInt"].iter().any(|name| source.mentions(name)),
    is_program,
    function: None,
    build,
    read_errors: |_| None,
};

const MAIN_NAME: &str = "gridfuzz_main.pas";
const UNITS: [(&str, &str); 3] = [
    ("gridfuzz_clock.pas", include_str!("gridfuzz_clock.pas")),
    ("gridfuzz_files.pas", include_str!("gridfuzz_files.pas")),
    ("gridfuzz_checks.pas", include_str!("gridfuzz_checks.pas")),
];
const JUDGE_FLAGS: [&str; 4] = ["-O2", "-l-", "-v0", "-ve"];
const CHECKING_FLAGS: [&str; 9] = [
    "-Fagridfuzz_files,gridfuzz_checks",
    "-Cr",
    "-Co",
    "-gw",
    "-Xs-",
    "-k--wrap=fpc_rangeerror",
    "-k--wrap=fpc_dynarray_rangecheck",
    "-k--wrap=fpc_ansistr_rangecheck",
    "-k--wrap=FPC_OVERFLOW",
];
const NO_MAIN_BLOCK: &str = "\"BEGIN\" expected but \"end of file\" found";
const CHECKS_OFF: [&str; 4] = ["r-", "q-", "rangechecks off", "overflowchecks off"];

fn is_program(source: &Source) -> bool {
    let mut words = source.code.iter().map(|leaf| leaf.text.to_lowercase());
    let first = words.find(|word| !word.starts_with(['{', '(']));
    first.is_some_and(|word| word != "unit" && word != "library")
}

fn build(job: &BuildJob) -> Result<Build, Error> {
    if !is_program(job.source) {
        return Err(job.source.lacks_entry_point(Diagnostic::UnitOrLibrary));
    }
    let key = job.key().with_all(UNITS.map(|(_, text)| text)).with_all(CHECKING_FLAGS);
    let entry = job.cache.entry(&key, |folder| fill(job, folder))?;
    let checked = entry.file("checked").map(Launch::of);
    let mut switches = job.source.all_code().flat_map(directives).flat_map(|it| it.split(','));
    let note = if checked.is_none() {
        ProgramNote::NoRangeChecks
    } else if switches.any(|it| CHECKS_OFF.iter().any(|off| it.to_lowercase().starts_with(off))) {
        ProgramNote::RangeChecksTurnedOff
    } else {
        ProgramNote::OnlyRangeChecks
    };
    Ok(Build {
        ordinary: Launch::of(entry.folder.join("ordinary")),
        checked,
        lines: LineFinder::in_file(MAIN_NAME),
        notes: vec![note],
        reach: job.reach.clone(),
        entries: vec![entry],
        ..Build::default()
    })
}

fn fill(job: &BuildJob, folder: &Path) -> Result<(), Error> {
    let sources = folder.join("source");
    let main = job.source.stage(&sources, MAIN_NAME)?;
    UNITS.iter().try_for_each(|(name, text)| cache::write(&sources.join(name), text))?;
    let settings = std::env::home_dir().unwrap_or_default().join(".fpc.cfg");
    let compile = |name: &str, flags: &[&str]| {
        let mut command = tool::command(&job.compiler.path);
        // fpc leaves its linker script in the current folder, and mishandles spaces in paths.
        command.current_dir(&sources).args(JUDGE_FLAGS).arg("-B");
        command.args(job.options.judge_names().iter().map(|name| format!("-d{name}")));
        command.args(&job.options.flags).args(flags).arg(format!("-o{name}")).arg(MAIN_NAME);
        let output = job.compile(&mut command, folder, &[&settings])?;
        if output.succeeded {
            let _ = fs::rename(sources.join(name), folder.join(name));
        }
        Ok::<_, Error>(output)
    };
    let ordinary = compile("ordinary", &["-Fagridfuzz_files,gridfuzz_clock"])?;
    if !ordinary.succeeded && ordinary.stdout.contains(NO_MAIN_BLOCK) {
        return Err(job.source.lacks_entry_point(Diagnostic::OnlyDefinitions));
    } else if !ordinary.succeeded {
        return Err(job.source.rejected(&main, &ordinary));
    }
    compile("checked", &CHECKING_FLAGS).map(drop)
}

/// The text inside each `{$...}` and `(*$...*)`.
fn directives(code: &[Leaf]) -> impl Iterator<Item = &str> {
    let inside = |open, close| {
        code.iter().filter_map(move |it| it.text.strip_prefix(open)?.strip_suffix(close))
    };
    inside("{$", "}").chain(inside("(*$", "*)"))
}

/// Units in `uses` clauses, and the files of `{$I name}`.
fn used_files(code: &[Leaf]) -> BTreeSet<String> {
    let clauses = code.split(|it| it.text.eq_ignore_ascii_case("uses")).skip(1);
    let units = clauses.flat_map(|rest| rest.iter().take_while(|it| it.text != ";"));
    let units = Vec::from_iter(units.flat_map(|it| [it.text.to_lowercase(), it.text.clone()]));
    let mut files = source::files(units.iter().map(String::as_str), &[".pas", ".pp"]);
    let includes = directives(code).filter_map(|it| it.split_once(' '));
    let includes = includes.filter(|(word, _)| matches!(&*word.to_lowercase(), "i" | "include"));
    files.extend(includes.map(|(_, name)| name.trim().to_owned()));
    files
}
