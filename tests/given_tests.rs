//! `gridfuzz run`, folders as subjects, and the table of a class.

use std::os::unix::fs::symlink;

use crate::common::{Desk, Ran, has_tool};
use serde_json::{Value, json};

const RIGHT: &str = "print(sum(map(int, input().split())))\n";
const WRONG: &str = "a, b = map(int, input().split())\nprint(a + abs(b))\n";
const CRASHES: &str = "a, b = map(int, input().split())\nprint(a + b * b // b)\n";
const PROBLEM: &str = "--ref class/007/sol.py --reads 'a b' --where '-2 <= a, b <= 2'";

fn class() -> Desk {
    let desk = Desk::new();
    for (student, source) in [("007", RIGHT), ("=1+1", WRONG), ("张三", CRASHES), ("bo", "(")] {
        desk.write(&format!("class/{student}/sol.py"), source);
    }
    desk.write("class/007/.backup/sol.py", WRONG);
    desk.write("class/007/notes.txt", "");
    desk.write("data/1.in", "\u{feff}1 2\r\n");
    desk.write("data/1.out", "\u{feff}3\r\n");
    desk.write("data/2.in", "5 -1");
    desk.write("data/2.ans", "4");
    desk.write("data/10.in", "7 0\n");
    desk.write("data/10.out", "7\n");
    desk
}

fn scores(ran: &Ran) -> Value {
    let results = ran.json()["results"].as_array().unwrap().clone();
    results.iter().map(|it| json!([it["passed"], it["total"]])).collect()
}

#[test]
fn tests_with_answers_need_no_problem_and_mark_a_class() {
    if !has_tool("python3") {
        return;
    }
    let desk = class();
    let ran = desk.run("run class --on data --out marks --json").exits(2);
    assert_eq!(scores(&ran), json!([[3, 3], [2, 3], [0, 3], [2, 3]]));
    let tests = json!([{"name": "1", "verdict": "passed"}, {"name": "2", "verdict": "passed"},
                       {"name": "10", "verdict": "crash"}]);
    assert_eq!(ran.json()["results"][3]["tests"], tests);

    desk.run("report marks --format csv").exits(0);
    let table = "\u{feff}Name,Verdict,Cause,Failing input,Score,Passed,Total,Line,File,Problem,'1,'2,'10\r\n\
        '007,passes all,,,100,3,3,,class/007/sol.py,tests,AC,AC,AC\r\n\
        '=1+1,Wrong answer,,'5 -1,66,2,3,,class/=1+1/sol.py,tests,AC,WA,AC\r\n\
        bo,not tested,does not compile,,0,0,3,,class/bo/sol.py,tests,'-,'-,'-\r\n\
        张三,Crash,divides by zero,'7 0,66,2,3,2,class/张三/sol.py,tests,AC,AC,RE\r\n";
    assert_eq!(desk.read("marks/report.csv"), table);
    desk.run("report marks").exits(0);
    assert!(
        desk.read("marks/report.md").contains("| `张三` | Crash | divides by zero | `7 0` | 2/3 |")
    );

    desk.run("run class/007 --on data").exits(0).says("passes 3 of 3 tests");
    desk.run("run class/=1+1 --on marks").exits(1).says("passes 1 of 2 tests");
    desk.run("run class/=1+1 --on data/2.in").exits(1).says("Expected  4");
    desk.run("run class/007 --on marks --out marks").exits(2).says("would replace");
}

#[test]
fn saved_findings_are_replayed_without_the_problems_flags() {
    if !has_tool("python3") {
        return;
    }
    let desk = class();
    let ran = desk.run(&format!("check class/007 class/=1+1 {PROBLEM} --out found")).exits(1);
    let top = ran.stdout.lines().take(3).map(crate::common::unwrapped).collect::<Vec<_>>();
    assert_eq!(top[1..], ["007 right on all", "=1+1 Wrong answer 0 -1"]);
    desk.run("run class/=1+1 --on found").exits(1).says("Input     0 -1");
    // The answers are saved, so the reference is not needed again.
    std::fs::rename(desk.path("class/007/sol.py"), desk.path("mended.py")).unwrap();
    assert_eq!(scores(&desk.run("run mended.py --on found --json").exits(0)), json!([[1, 1]]));
}

#[test]
fn a_missing_answer_comes_from_the_problem_or_is_said_to_be_missing() {
    let desk = Desk::new();
    desk.feed("run builtin:dp --on - -p p1002", "6 6 3 3").exits(0);
    desk.feed("run builtin:blog-horse-bfs --on - -p p1002", "1 1 0 3")
        .exits(1)
        .says("Printed   -1");
    desk.feed("run builtin:dfs --on - -p p1002", "20 20 4 0").exits(1).says("Not judged");
    desk.feed("run builtin:dp --on -", "6 6 3 3").exits(2).says("nothing gives the answer");
    desk.feed("run builtin:dp --on - -p p1002", "6 6").exits(2).says("standard input: line 1");
    if has_tool("python3") {
        desk.write("sol.py", RIGHT);
        let unanswered = "run sol.py --on - --reads 'a b' --where '1 <= a, b <= 9'";
        desk.feed(unanswered, "1 2").exits(0).says("no answer to compare");
    }
}

#[test]
fn a_given_answer_counts_and_is_doubted_where_the_problem_has_another() {
    let desk = Desk::new();
    desk.write("a.in", "6 6 3 3");
    desk.write("a.out", "7");
    desk.run("run builtin:dp --on a.in -p p1002 --out out").exits(1).says("may be what is wrong");
    desk.run("report out --format html").exits(0);
    assert!(desk.read("out/report.html").contains("gridfuzz run builtin:dp -p p1002 --on out/"));
}

#[test]
fn a_folder_with_nothing_to_run_is_refused() {
    let desk = Desk::new();
    desk.write("empty/notes.txt", "");
    desk.run("check empty -p p1002").exits(2).says("empty holds no source file");
    desk.run("run builtin:dp -p p1002 --on empty").exits(2).says("no NAME.in");
    desk.run("run builtin:dp -p p1002 --on nowhere").exits(2).says("cannot read nowhere");
    desk.run("check builtin:dp -p p1002 --cases 5 --out clean").exits(0);
    desk.run("run builtin:dp --on clean").exits(2).says("no failing input");
}

#[test]
fn a_student_with_no_source_keeps_a_row() {
    if has_tool("python3") {
        let desk = class();
        desk.write("class/dave/sol.py.txt", RIGHT);
        desk.run("run class --on data --out marks").exits(2);
        desk.run("report marks --format csv").exits(0);
        assert!(desk.read("marks/report.csv").contains("\ndave,not tested,holds no source file,"));
    }
}

fn test_names(ran: &Ran) -> Vec<String> {
    let tests = ran.json()["results"][0]["tests"].as_array().unwrap().clone();
    tests.iter().map(|test| test["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_judges_answer_wins_over_a_programs_output() {
    for answer in ["data/1.ans", "data/1.ANS"] {
        let desk = Desk::new();
        desk.write("data/1.in", "1 1 0 3");
        desk.write(answer, "0\n");
        desk.write("data/1.out", "-1\n");
        for on in ["data", "data/1.in"] {
            desk.run(&format!("run builtin:dp -p p1002 --on {on}")).exits(0);
            desk.run(&format!("run builtin:blog-horse-bfs -p p1002 --on {on}")).exits(1);
        }
    }
}

#[test]
fn every_test_below_a_folder_runs_and_keeps_its_folder_in_its_name() {
    let desk = Desk::new();
    for name in ["sample", "subtask10/1", "subtask2/1", "subtask2/more/a.b", "inputs/1"] {
        desk.write(&format!("data/{name}.in"), "6 6 3 3");
    }
    desk.write("data/subtask10/1.in", "1 1 0 3");
    for name in [".git/1.in", "__MACOSX/1.in", "subtask2/._1.in"] {
        desk.write(&format!("data/{name}"), "no test");
    }
    desk.write("shared/7.in", "6 6 3 3");
    desk.write("other-problem/1.in", "no test");
    for (link, target) in
        [("linked", "../shared"), ("subtask2/loop", ".."), ("up", ".."), ("self", "self")]
    {
        symlink(target, desk.path("data").join(link)).unwrap();
    }
    let run = "run builtin:blog-horse-bfs -p p1002 --json --on";
    desk.run(&format!("{run} data --out data/found")).exits(1);
    let names =
        ["inputs/1", "linked/7", "sample", "subtask2/1", "subtask2/more/a.b", "subtask10/1"];
    assert_eq!(test_names(&desk.run(&format!("{run} data/")).exits(1)), names);
    assert_eq!(scores(&desk.run(&format!("{run} data/found")).exits(1)), json!([[0, 1]]));
}

#[test]
fn a_test_that_cannot_be_read_is_not_passed_over() {
    for broken in ["data/subtask/2.in", "data/subtask/1.ans"] {
        let desk = Desk::new();
        desk.write("data/subtask/1.in", "6 6 3 3");
        desk.write("data/subtask/1.out", "6");
        symlink("gone", desk.path(broken)).unwrap();
        desk.run("run builtin:dp -p p1002 --on data")
            .exits(2)
            .says(&format!("cannot read {broken}"));
    }
}
