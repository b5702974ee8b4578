//! Faults that few inputs show are found in real programs, early and with their cause.

use crate::common::{Desk, has_tool};
use serde_json::Value;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bring("tests/programs/causes", ".");
    desk
}

/// The one finding of a command that fails.
#[track_caller]
fn finding(desk: &Desk, command: &str) -> Value {
    let mut findings = desk.run(&format!("{command} --json")).exits(1).findings();
    assert_eq!(findings.len(), 1, "{findings:#?}");
    findings.remove(0)
}

#[test]
fn check_fuzz_and_tests_all_meet_a_count_that_equals_the_modulus() {
    if !has_tool("gcc") {
        return;
    }
    let (desk, subject) = (desk(), "above_modulus.c -p atcoder-dp-h --max-size 30");
    for command in ["check --cases 15", "fuzz --cases 50 --out night"] {
        let found = finding(&desk, &format!("{command} {subject}"));
        assert_eq!(found["cause"], "modulus-printed");
        assert_eq!([&found["expected"], &found["actual"]], ["0", "1000000007"]);
    }
    desk.run("report night");
    assert!(desk.read("night/report.md").contains("prints the modulus itself"));
    desk.run("tests -p atcoder-dp-h --out set").exits(0).says("modulus-printed");
}

#[test]
fn a_short_run_finds_a_missing_remainder_and_one_tiny_board() {
    if !has_tool("python3") {
        return;
    }
    let desk = desk();
    let found = finding(&desk, "check no_remainder.py -p atcoder-dp-h --cases 15");
    assert_eq!(found["cause"], "missing-modulo");
    let found = finding(&desk, "check one_tiny_board.py -p cses1638 --cases 300 --time 60s");
    assert_eq!(found["input"], "3\n...\n...\n*..\n");
    assert_eq!(found["cause"], Value::Null);
}

#[test]
fn the_longest_output_overruns_a_short_buffer() {
    if has_tool("gcc") {
        let found = finding(&desk(), "check short_buffer.c -p zzuli1894 --cases 60");
        assert_eq!(found["cause"], "index-out-of-bounds");
        assert!(found["input"].as_str().unwrap().starts_with("20\n"));
    }
}

#[test]
fn answers_with_nothing_between_them() {
    if has_tool("python3") {
        let found = finding(&desk(), "check run_together.py -p zzuli1894 --max-size 4");
        assert_eq!(found["cause"], "missing-separator");
    }
}
