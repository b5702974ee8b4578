//! Cases that follow each other in one interpreter, or in one set of classes, see nothing of that.

use std::fs;
use std::process::Command;
use std::time::Duration;

use super::{HAS_EVERY_ENGINE, fixture, prepare, printed, screen_all};
use crate::run::{Engine, Options};

const TIME: Duration = Duration::from_secs(10);
const WAYS: usize = 6;

/// Runs the ways in this order on the fastest engine, and each alone in a fresh process.
fn agrees_in_order(name: &str, order: &[usize]) {
    let prepare = |engine| prepare(&format!("repeats/{name}"), engine, &Options::default());
    let (Some(fast), Some(fresh)) = (prepare(Engine::Snapshot), prepare(Engine::Spawn)) else {
        return;
    };
    let input = |way: usize| format!("{way} é{}\nsecond line {way}\n", " ".repeat(way));
    let expected = screen_all(&fresh, &Vec::from_iter((0..WAYS).map(input)), TIME);
    let runs = screen_all(&fast, &Vec::from_iter(order.iter().copied().map(input)), TIME);
    for (run, &way) in runs.iter().zip(order) {
        let [seen, wanted] = [run, &expected[way]].map(|it| (printed(it), &it.end, &it.fault));
        assert_eq!(seen, wanted, "{name}, way {way}");
    }
    assert!(!HAS_EVERY_ENGINE || fast.engine() == Engine::Snapshot, "{:?}", fast.notes());
}

/// Each way follows each other one.
fn agrees(name: &str) {
    agrees_in_order(name, &Vec::from_iter((0..WAYS * WAYS).flat_map(|it| [it / WAYS, it % WAYS])));
}

/// For a program whose last way costs a new JVM.
fn agrees_at_last(name: &str) {
    agrees_in_order(name, &[vec![0; 20], vec![WAYS - 1, 1]].concat());
}

#[test]
fn python_has_fresh_globals() {
    agrees("globals.py");
}

#[test]
fn python_has_fresh_streams() {
    agrees("streams.py");
}

#[test]
fn python_has_its_own_recursion_limit_and_ending() {
    agrees("endings.py");
}

#[test]
fn python_has_a_fresh_table_however_long_that_took_to_fill() {
    agrees("table.py");
}

#[test]
fn python_is_repeated_only_if_it_can_leave_nothing() {
    let name = "repeats/classify.py";
    let Some(program) = prepare(name, Engine::Spawn, &Options::default()) else { return };
    let table = fs::read_to_string(fixture("repeats/stateless.txt")).unwrap();
    let input = format!("{}/src/run/language/python\n{table}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(printed(&screen_all(&program, &[input], TIME)[0]), table.trim());
}

#[test]
fn numpy_keeps_the_snapshot() {
    let import = Command::new("python3").args(["-c", "import numpy"]).output();
    if import.is_ok_and(|it| it.status.success()) || std::env::var_os("CI").is_some() {
        agrees_in_order("numeric.py", &[0, 5, 1, 5]);
    }
}

#[test]
fn a_repeated_case_that_goes_wrong_runs_again_from_the_snapshot() {
    if HAS_EVERY_ENGINE
        && let Some(program) = prepare("repeats/repeats.c", Engine::Snapshot, &Options::default())
    {
        let runs = screen_all(&program, &["a", "a", "f", "a", "d", "u", "a"], TIME);
        let outputs = Vec::from_iter(runs.iter().map(printed));
        assert_eq!(outputs, ["a1", "a2", "f1", "a2", "d1", "u2", "a1"]);
    }
}

#[test]
fn java_has_fresh_statics() {
    agrees("Statics.java");
}

#[test]
fn java_initialises_a_second_class_when_it_is_first_used() {
    agrees("Lazy.java");
}

#[test]
fn java_has_fresh_enum_constants() {
    agrees("Constants.java");
}

#[test]
fn java_holds_a_thread_back_until_its_class_is_initialised() {
    agrees_at_last("EarlyThread.java");
}

#[test]
fn java_may_write_a_file_through_a_print_stream() {
    agrees_at_last("ByName.java");
}

#[test]
fn java_keeps_its_classes() {
    let name = "repeats/Identity.java";
    if HAS_EVERY_ENGINE && let Some(program) = prepare(name, Engine::Snapshot, &Options::default())
    {
        let runs = screen_all(&program, &[""; 100], TIME);
        assert!(runs.windows(2).any(|two| two[0].output == two[1].output));
    }
}
