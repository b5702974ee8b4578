//! Classes to design, whose inputs are sequences of calls.

use serde_json::json;

use super::check;
use crate::common::{Desk, has_tool};

const SHELF: &str = "--ref shelf.py --where 'calls <= 30, 0 <= len(root) <= 9, -9 <= Node.val <= 9
    0 <= lists.length <= 3, 0 <= lists[i].length <= 3, -1000 <= x <= 1000, 0 <= val <= 9'";
const MIN_STACK: &str = "-p examples/problem.toml --cases 300 --json";

#[test]
fn every_kind_reaches_an_object_in_each_language_and_a_cycle_ends() {
    for file in ["shelf.c", "shelf.cpp", "Shelf.java", "shelf.js", "shelf.go", "shelf.rs"] {
        let arguments = format!("{SHELF} --cases 120");
        let checked = has_tool("python3").then(|| check("classes", file, &arguments));
        let Some((desk, ran)) = checked.flatten() else { continue };
        assert_eq!(ran.exits(0).json()["results"][0]["compared"], 120, "{file}");
        // The solutions link their nodes into a cycle when they are given 99.
        let methods = if file.ends_with(".rs") { 1 } else { 2 };
        for method in &["twins", "twoNodes"][..methods] {
            desk.write(
                &format!("data/{method}.in"),
                format!("[\"Shelf\",\"{method}\"] [[[]],[99]]"),
            );
            desk.write(&format!("data/{method}.out"), "[null,[]]");
        }
        let ran = desk.run(&format!("run {file} --ref shelf.py --on data --json")).exits(1);
        let finding = &ran.findings()[0];
        assert_eq!(json!([finding["actual"], finding["count"]]), json!(["[null,cycle]", methods]));
    }
}

fn min_stack() -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.bring("examples/min-stack", "examples");
    Some(desk)
}

#[test]
fn a_failing_sequence_is_shrunk_and_its_first_wrong_call_is_named() {
    let Some(desk) = min_stack() else { return };
    desk.run(&format!("check examples/right.py {MIN_STACK}")).exits(0);
    let ran = desk.run(&format!("check examples/wrong.py {MIN_STACK} --out o")).exits(1);
    let findings = ran.findings();
    let finding = findings.iter().find(|finding| finding["kind"] == "wrong-answer").unwrap();
    let input = "[\"MinStack\",\"push\",\"push\",\"pop\",\"getMin\"]\n[[],[0],[0],[],[]]\n";
    assert_eq!(finding["input"], input);
    desk.run("report o").exits(0);
    assert!(desk.read("o/report.md").contains("call 5, getMin(), is the first that differs"));
}

#[test]
fn calls_that_are_illegal_or_unknown_are_refused() {
    let Some(desk) = min_stack() else { return };
    for (input, words) in [
        (r#"["MinStack","pop"] [[],[]]"#, "line 1 breaks"),
        (r#"["MinStack","peek"] [[],[]]"#, "expected `push | pop | top | getMin`"),
        (r#"["MinStack","push"] [[],[]]"#, "expected `push(long val)`"),
        (r#"["MinStack","push"] [[]]"#, "is 1, and must be 2"),
        ("[] []", r#"expected `["MinStack",…]`"#),
    ] {
        desk.feed("solve -p examples/problem.toml", input).exits(2).says(words);
    }
    desk.write("short.py", desk.read("examples/right.py").replace("def top", "def last"));
    desk.run(&format!("check short.py {MIN_STACK}")).exits(2).says("has no method `top()`");
}

#[test]
fn stored_results_of_a_class_still_open() {
    let desk = Desk::new();
    desk.bring("tests/stored/class", "o");
    desk.run("report o").exits(0);
    assert!(desk.read("o/report.md").contains(r#"["MinStack","push","push","pop","getMin"]"#));
}
