//! A container's indexes are checked under every C++ library, or a note says that they are not.

use super::{LIMITS, fixture, prepare, printed, screen_all};
use crate::run::{Engine, Options, ProgramNote, ViolationKind};

const CONTAINERS: &str = "faults/containers.cpp";

fn finds_bad_indexes(compiler: &str, flags: &[&str], may_lack: Option<&str>) {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    let options = Options { compiler: Some(compiler.into()), flags, ..Options::default() };
    let Some(program) = prepare(CONTAINERS, Engine::Snapshot, &options) else { return };
    let text = std::fs::read_to_string(fixture(CONTAINERS)).unwrap();
    for (word, name) in [("v", "vector"), ("q", "deque"), ("s", "string"), ("a", "array")] {
        if program.notes().contains(&ProgramNote::ContainerUnchecked { name }) {
            assert_eq!(Some(name), may_lack);
            continue;
        }
        let line = (1..).zip(text.lines()).find(|it| it.1.ends_with(&format!("// {word}")));
        let runs = screen_all(&program, &[word, "-"], LIMITS.time);
        let examined = program.clone().runner().examine(word.as_bytes(), LIMITS.time).unwrap();
        for run in [&runs[0], &examined] {
            let place = run.fault.as_ref().map(|it| (it.kind, it.line));
            assert_eq!(place, Some((ViolationKind::BadIndex, line.map(|it| it.0))), "{word}");
        }
        assert_eq!((printed(&runs[1]), &runs[1].fault), ("0", &None));
    }
}

#[test]
fn under_the_usual_gcc() {
    finds_bad_indexes("g++", &[], None);
}

#[test]
fn under_gcc_11() {
    finds_bad_indexes("g++-11", &[], None);
}

#[test]
fn under_libcxx() {
    let mut probe = std::process::Command::new("clang++");
    probe.args(["-stdlib=libc++", "-xc++", "-fsyntax-only", "-include", "cstddef", "/dev/null"]);
    if probe.output().is_ok_and(|it| it.status.success()) || std::env::var_os("CI").is_some() {
        finds_bad_indexes("clang++", &["-stdlib=libc++"], Some("deque"));
    }
}

#[test]
fn assertions_that_the_source_turns_off_cost_a_note() {
    let options = Options { flags: vec!["-DUNCHECKED".into()], ..Options::default() };
    if let Some(program) = prepare(CONTAINERS, Engine::Spawn, &options) {
        assert!(program.notes().contains(&ProgramNote::ContainerUnchecked { name: "vector" }));
    }
}
