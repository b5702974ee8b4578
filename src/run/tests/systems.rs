//! What other kernels, processors and C libraries do, emulated.

use super::{HAS_EVERY_ENGINE, LIMITS, fixture, prepare, printed, screen_all};
use crate::run::{Engine, Options};

/// The outputs for the inputs 1, 2 and 3, which must all run on `engine`.
fn outputs(name: &str, engine: Engine, options: &Options) -> Option<Vec<String>> {
    let program = prepare(&format!("systems/{name}"), engine, options)?;
    let runs = screen_all(&program, &["1", "2", "3"], LIMITS.time);
    assert_eq!(program.engine(), engine, "{:?}", program.notes());
    Some(runs.iter().map(|run| printed(run).to_owned()).collect())
}

#[test]
fn the_call_site_that_reading_and_writing_share_is_patched() {
    for flag in ["-DFRAME_POINTER", "-UFRAME_POINTER"].into_iter().filter(|_| HAS_EVERY_ENGINE) {
        let options = Options { flags: vec![flag.into()], ..Options::default() };
        let Some(outputs) = outputs("shared_site.c", Engine::Snapshot, &options) else { return };
        assert_eq!(outputs, ["1 patched", "2 patched", "3 patched"], "{flag}");
    }
}

#[test]
fn a_call_site_far_from_the_libraries_is_patched() {
    if HAS_EVERY_ENGINE
        && let Some(outputs) = outputs("patched_site.pas", Engine::Snapshot, &Options::default())
    {
        assert_eq!(outputs, ["1 TRUE FALSE", "2 TRUE FALSE", "3 TRUE FALSE"]);
    }
}

#[test]
fn the_newer_question_about_a_terminal_keeps_the_snapshot() {
    if HAS_EVERY_ENGINE
        && let Some(outputs) = outputs("terminal.c", Engine::Snapshot, &Options::default())
    {
        assert_eq!(outputs, ["1 1 1", "2 1 1", "3 1 1"]);
    }
}

#[test]
fn the_core_limit_is_the_one_that_stops_piped_dumps() {
    if let Some(outputs) = outputs("core_limit.c", Engine::Spawn, &Options::default()) {
        assert_eq!(outputs, ["1"; 3]);
    }
}

#[test]
fn char_is_signed_whatever_the_compiler_prefers() {
    let options =
        Options { compiler: Some(fixture("systems/arm-gcc").into()), ..Options::default() };
    if which::which("gcc").is_ok()
        && let Some(outputs) = outputs("negative_char.c", Engine::Spawn, &options)
    {
        assert_eq!(outputs, ["-1"; 3]);
    }
}
