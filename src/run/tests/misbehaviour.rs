//! Crashes, limits and undefined behaviour look the same under every engine, and touch no other case.

use std::sync::Arc;
use std::time::Duration;

use super::{ENGINES, HAS_EVERY_ENGINE, LIMITS, fixture, prepare, printed, screen_all};
use crate::run::ViolationKind::{self, BadIndex, OtherUndefined, SignedOverflow, Uninitialised};
use crate::run::{Diagnostic, End, Engine, Options, Program, ProgramNote, Run};

const MISBEHAVE: &str = "engines/misbehave.cpp";

const FAULTS: [(&str, ViolationKind); 9] = [
    ("index", BadIndex),
    ("vector", BadIndex),
    ("other-vector", BadIndex),
    ("overflow", SignedOverflow { bits: 32 }),
    ("header", SignedOverflow { bits: 32 }),
    ("overflow-index", BadIndex),
    ("divide", OtherUndefined),
    ("shift", OtherUndefined),
    ("no-return", OtherUndefined),
];

fn programs(options: &Options) -> impl Iterator<Item = Arc<dyn Program>> {
    ENGINES.into_iter().map_while(|engine| prepare(MISBEHAVE, engine, options))
}

/// Screens `word` between two harmless cases, which must come out clean.
fn screen_between(program: &Arc<dyn Program>, word: &str, time: Duration) -> Run {
    let mut runs = screen_all(program, &["ok", word, "ok"], time);
    let run = runs.remove(1);
    let clean = Run::new("done", End::Finished);
    assert_eq!(runs, [clean.clone(), clean], "around {word}");
    run
}

fn place(run: &Run) -> Option<(ViolationKind, Option<u32>)> {
    run.fault.as_ref().map(|fault| (fault.kind, fault.line))
}

fn line_of(word: &str) -> Option<u32> {
    let text = std::fs::read_to_string(fixture(MISBEHAVE)).unwrap();
    let marker = format!("// {word}");
    (1..).zip(text.lines()).find(|(_, line)| line.ends_with(&marker)).map(|(number, _)| number)
}

fn ends_alike(expectations: &[(&str, End)]) {
    for program in programs(&Options::default()) {
        for (word, end) in expectations {
            let run = screen_between(&program, word, LIMITS.time);
            assert_eq!((&run.end, &run.fault), (end, &None), "{word} {:?}", program.engine());
            if program.engine() == Engine::Spawn {
                assert_eq!(
                    program.clone().runner().examine(word.as_bytes(), LIMITS.time).unwrap(),
                    run
                );
            }
        }
    }
}

#[test]
fn crashes_are_named() {
    let crashed = |reason: &str| End::Crashed(reason.into());
    ends_alike(&[
        ("segv", crashed("SIGSEGV")),
        ("abort", crashed("SIGABRT")),
        ("blocked-abort", crashed("SIGABRT")),
        ("assert", crashed("Assertion `zero' failed")),
        ("throw", End::Crashed(Diagnostic::UncaughtException { name: "std::out_of_range".into() })),
        ("exit", End::Crashed(Diagnostic::ExitedWithCode { code: 3 })),
    ]);
}

#[test]
fn runaways_meet_their_limits() {
    ends_alike(&[
        ("loop", End::TimeLimit),
        ("sleep", End::TimeLimit),
        ("flood", End::OutputLimit),
        ("hog", End::MemoryLimit),
        ("huge", End::MemoryLimit),
        ("recurse", End::MemoryLimit),
        ("grumble", End::Finished),
    ]);
}

#[test]
fn a_cutoff_cuts_loops_and_sleep() {
    for program in programs(&Options::default()) {
        for word in ["loop", "sleep"] {
            let run = screen_between(&program, word, Duration::from_millis(20));
            assert_eq!(run.end, End::TimeLimit);
        }
    }
}

fn finds_faults_with(compiler: &str) {
    for program in programs(&Options { compiler: Some(compiler.into()), ..Options::default() }) {
        for (word, kind) in FAULTS {
            let run = screen_between(&program, word, LIMITS.time);
            assert_eq!(place(&run), Some((kind, line_of(word))), "{word} {:?}", program.engine());
            if let SignedOverflow { .. } = kind {
                assert_eq!(printed(&run), "done");
            }
            if program.engine() == Engine::Spawn {
                let examined =
                    program.clone().runner().examine(word.as_bytes(), LIMITS.time).unwrap();
                assert_eq!(examined.fault, run.fault, "{word}");
            }
        }
    }
}

#[test]
fn gcc_shows_undefined_behaviour_with_its_line() {
    finds_faults_with("g++");
}

#[test]
fn clang_shows_undefined_behaviour_with_its_line() {
    finds_faults_with("clang++");
}

#[test]
fn a_sampled_check_reaches_every_case_after_escalating() {
    for program in programs(&Options::default()) {
        let sampled = crate::wording::english(program.notes().last().unwrap());
        for words in ["ordinary optimised build", "pointers", "freed", "uninitialised locals"] {
            assert!(sampled.contains(words), "{sampled}");
        }
        for (word, kind) in [("heap", BadIndex), ("unset", Uninitialised)] {
            let screened = screen_between(&program, word, LIMITS.time);
            let examined = program.clone().runner().examine(word.as_bytes(), LIMITS.time).unwrap();
            assert_eq!((place(&screened), place(&examined)), (None, Some((kind, line_of(word)))));
            assert!(program.has_sampled_checks());
            assert!(program.escalate(&screened, &examined));
            assert_eq!(screen_between(&program, word, LIMITS.time).fault, examined.fault);
        }
        assert!(!program.has_sampled_checks());
        assert_eq!(program.notes().last(), Some(&ProgramNote::SampledOrdinary));
    }
}

#[test]
fn other_disagreements_step_down_through_the_engines() {
    let Some(program) = programs(&Options::default()).next() else { return };
    let run = |output: &str| Run::new(output, End::Finished);
    let mut steps = Vec::new();
    while program.escalate(&run("1"), &run("2")) {
        steps.push((program.engine(), program.has_sampled_checks()));
    }
    let expected = [(Engine::Fork, true), (Engine::Spawn, true), (Engine::Spawn, false)];
    assert!(expected.ends_with(&steps) && (!HAS_EVERY_ENGINE || steps.len() == 3), "{steps:?}");
    assert_eq!(place(&screen_between(&program, "heap", LIMITS.time)).unwrap().0, BadIndex);
}

#[test]
fn scribbling_changes_no_other_case() {
    for engine in ENGINES {
        let Some(program) = prepare("engines/scribbler.c", engine, &Options::default()) else {
            return;
        };
        let inputs = ["5", "0", "6", "1", "7"];
        let runs = screen_all(&program, &inputs, LIMITS.time);
        assert_eq!(Vec::from_iter(runs.iter().map(printed)), inputs, "{engine:?}");
    }
}

#[test]
fn the_ordinary_build_is_screened_without_checks_and_within_limits() {
    for program in programs(&Options::default()) {
        let inputs = ["overflow", "exit", "loop", "ok"].map(str::as_bytes);
        let (mut runner, mut runs) = (program.runner(), Vec::new());
        while runs.len() < inputs.len() {
            runs.extend(runner.screen_ordinary(&inputs[runs.len()..], LIMITS.time).unwrap());
        }
        let exited = End::Crashed(Diagnostic::ExitedWithCode { code: 3 });
        let ends = Vec::from_iter(runs.iter().map(|run| run.end.clone()));
        assert_eq!(ends, [End::Finished, exited, End::TimeLimit, End::Finished]);
        assert_eq!((printed(&runs[0]), &runs[0].fault), ("done", &None));
    }
}

#[test]
fn a_measured_run_may_pass_the_limit() {
    let text = "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC * 0.6); }";
    let Some(program) = super::prepare_text("a.c", text, Engine::Snapshot) else { return };
    let mut runner = program.unwrap().runner();
    let (run, crate::run::Cost { time: cpu, .. }) = runner.measure(b"", LIMITS.time * 5).unwrap();
    assert_eq!(run.end, End::Finished);
    assert!((590..800).contains(&cpu.as_millis()), "{cpu:?}");
    assert_eq!(runner.measure(b"", LIMITS.time).unwrap().0.end, End::TimeLimit);
}
