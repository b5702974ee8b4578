//! A finding shows the real fault, once, and a pass says what it covered.

use std::io::{BufRead, BufReader};

use crate::checking::{Check, Checked, fixture};
use crate::common::{BINARY, Desk, finish, has_tool, signal, wait_until};
use serde_json::{Value, json};

fn check(name: &str, args: &str) -> Checked {
    Check::new(&fixture(name), args).run()
}

fn fields(finding: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| finding[name].clone()).collect()
}

#[test]
fn a_wrong_answer_is_not_hidden_behind_undefined_behaviour() {
    if !has_tool("gcc") {
        return;
    }
    let found = |marker: u8| {
        let args = format!("-p p1002 --max-size 3 --flags=-DMARKER={marker}");
        let checked = check("findings/hidden.c", &args);
        assert_eq!(checked.summary(), ["undefined-behaviour at 1 1 0 1"], "{checked:#?}");
        checked.findings()[0]["also_wrong"].clone()
    };
    assert_eq!(found(0), Value::Null);
    let attacks = |(row, col): (i32, i32), (x, y): (i32, i32)| {
        (row, col) == (x, y) || ((row - x) * (col - y)).abs() == 2
    };
    let inputs = itertools::iproduct!(1..=3, 1..=3, 0..=20, 0..=20);
    let count = inputs.filter(|&(n, m, x, y)| !attacks((0, 0), (x, y)) && attacks((n, m), (x, y)));
    let right =
        json!({"count": count.count(), "input": "1 1 0 3\n", "expected": "0", "actual": "-7"});
    assert_eq!(found(2), right);
    // A fault that is known is a finding of its own, as it would stay when the index is mended.
    let checked = check("findings/hidden.c", "-p p1002 --max-size 3 --flags=-DMARKER=1");
    let found = checked.findings().iter().map(|found| fields(found, &["cause", "also_wrong"]));
    assert_eq!(
        Value::from_iter(found),
        json!([["index-out-of-bounds", null], ["marker-printed", null]])
    );
    assert_eq!(checked.findings()[1]["count"], right["count"]);
}

#[test]
fn each_line_with_a_bad_index_has_its_own_count() {
    if has_tool("gcc") {
        let checked = check("findings/two_lines.c", "-p p1002 --max-size 3");
        let lines = checked.findings().iter().map(|it| fields(it, &["line", "count"]));
        // Three widths, and 438 places for the horse that leave the start free.
        assert_eq!(Value::from_iter(lines), json!([[11, 1314], [12, 1314]]));
    }
}

#[test]
fn an_endless_loop_is_shown_on_the_smallest_board_and_is_not_called_exponential() {
    if has_tool("gcc") {
        let checked =
            check("findings/endless.c", "-p cses1638 --max-size 14 --cases 100 --time-limit 300ms");
        let [finding] = checked.findings() else { panic!("{checked:#?}") };
        assert_eq!(fields(finding, &["kind", "cause"]), json!(["time-limit", null]));
        assert!(finding["input"].as_str().unwrap().starts_with("12\n"), "{finding:#}");
        assert!(finding["message"].as_str().unwrap().contains("nor within"), "{finding:#}");
    }
}

#[test]
fn a_format_that_does_not_fit_is_named_with_its_line() {
    if !has_tool("gcc") {
        return;
    }
    for (read, print, line, words) in [("%I64d", "%lld", 9, "%I64"), ("%lld", "%d", 15, "%d")] {
        let desk = Desk::new();
        desk.bring("tests/programs/findings/formats.c", "sol.c");
        desk.write("sol.c", desk.read("sol.c").replace("READ", read).replace("PRINT", print));
        let checked = Check::new(&desk.path("sol.c"), "-p p1002 --cases 1500").run();
        assert!(!checked.findings().is_empty());
        for finding in checked.findings() {
            assert_eq!(
                fields(finding, &["cause", "line"]),
                json!(["wrong-format", line]),
                "{checked:#?}"
            );
            assert!(finding["message"].as_str().unwrap().contains(words), "{finding:#}");
        }
    }
}

#[test]
fn one_narrow_type_is_one_finding() {
    if has_tool("gcc") {
        let checked = check("faults/slips.c", "-p p1002 --flags=-DSLIP=7");
        let [finding] = checked.findings() else { panic!("{checked:#?}") };
        assert_eq!(fields(finding, &["kind", "cause"]), json!(["wrong-answer", "overflow-32"]));
        assert!(finding["also_undefined"].as_u64().unwrap() > 0);
    }
}

#[test]
fn a_failure_outlasts_ctrl_c_in_the_pretests() {
    if !has_tool("gcc") {
        return;
    }
    let desk = Desk::new();
    desk.bring("tests/programs/findings/stalls.c", "stalls.c");
    let flags = format!("--flags=-DFLAG='{:?}'", desk.path("waiting"));
    let args = ["check", "stalls.c", "-p", "p1002", "--time-limit=1m", "--json", "-j1", &flags];
    // It says that it is waiting through a file outside its scratch folder.
    let args = [&args[..], &["--no-sandbox"]].concat();
    let child = desk.command(BINARY).args(args).spawn().unwrap();
    wait_until(|| desk.path("waiting").exists());
    signal(&child, "INT");
    let findings = finish(child).exits(130).findings();
    assert_eq!(fields(&findings[0], &["kind", "actual"]), json!(["wrong-answer", "-7"]));
}

#[test]
fn a_pass_says_how_little_it_covered() {
    let desk = Desk::new();
    let run = |budget: &str| desk.run(&format!("check builtin:dp -p cses1638 {budget}")).exits(0);
    let note = run("--cases 20 --json").json()["results"][0]["notes"][0].to_string();
    assert!(note.contains("This was cut short: only 20 of"), "{note}");
    let enough: u64 =
        note.split("--cases ").nth(1).unwrap().split('`').next().unwrap().parse().unwrap();

    let result = &run(&format!("--cases {} --json", enough + 10)).json()["results"][0];
    assert_eq!(result["notes"], json!([]));
    assert_eq!(result["sampled"], json!({"pretests": enough, "tiny": 5, "random": 5}));
    run(&format!("--cases {}", enough + 10)).says("That is little");

    let result = &run("--time 1ms --json").json()["results"][0];
    let advice = format!("`--time {}s`", result["seconds_to_finish"]);
    assert!(result["notes"][0].as_str().unwrap().contains(&advice), "{result:#}");
}

#[test]
fn the_command_of_a_report_says_when_the_program_is_mended() {
    if !has_tool("gcc") {
        return;
    }
    let desk = Desk::new();
    desk.bring("tests/programs/faults/slips.c", "sol.c");
    let source = desk.read("sol.c");
    desk.write("sol.c", format!("#define SLIP 3\n{source}"));
    desk.run("check sol.c -p p1002 --max-size 2 --out found").exits(1);
    desk.run("report found").exits(0);
    let report = desk.read("found/report.md");
    let command = report.lines().find(|line| line.contains("gridfuzz shrink")).unwrap();
    let command = command.replace("gridfuzz", &shlex::try_quote(BINARY).unwrap());
    let run = || finish(desk.command("sh").args(["-c", &command]).spawn().unwrap());
    run().exits(1);
    desk.write("sol.c", format!("#define SLIP 0\n{source}"));
    assert!(!run().exits(0).says("it passes now").stderr.contains("error"));
}

#[test]
fn fuzz_says_which_problem_it_assumed() {
    if has_tool("python3") {
        let desk = Desk::new();
        desk.write("sol.py", "input()\nprint(1)\n");
        desk.run("fuzz sol.py --cases 1 --out a").says("inputs of `grid`").says("`-p`");
        assert!(!desk.run("fuzz sol.py -p grid --cases 1 --out b").stderr.contains("`-p`"));
    }
}

#[test]
fn a_folder_name_cannot_drive_the_terminal() {
    let desk = Desk::new();
    for command in [
        "check builtin:blog-horse-bfs -p noip2002 --max-size 2 --out a\x1b[2J",
        "report a\x1b[2J",
        "fuzz builtin:blog-horse-bfs -p noip2002 --max-size 2 --cases 9 --out b\x1b[2J",
        "merge b\x1b[2J --out c\x1b[2J",
        "tests -p zzuli1894 --jobs 1 --out d\x1b[2J",
    ] {
        let ran = desk.run(command).says(r"\u{1b}[2J");
        assert!(!(ran.stdout + &ran.stderr).contains('\x1b'), "{command}");
    }
}

#[test]
fn merge_says_when_shards_ran_different_numbers_of_cases() {
    let desk = Desk::new();
    for (name, shard, cases) in [("a", 1, 101), ("b", 2, 101), ("c", 2, 300)] {
        desk.run(&format!(
            "fuzz builtin:dp -p p1002 --shard {shard}/2 --cases {cases} --out {name}"
        ))
        .exits(0);
    }
    assert_eq!(desk.run("merge a b --out even").exits(0).stderr, "");
    desk.run("merge a c --out uneven").exits(0).says("from 51 to 150 cases");
}

#[test]
fn solve_names_its_limit_on_a_huge_board() {
    let ran = Desk::new().feed("solve -p p1002 --max-size 999999", "999999 999999 5 5\n").exits(2);
    assert!(!ran.says("10,000,000,000 steps").stderr.contains("obstacles"));
}

#[test]
fn an_unset_size_is_not_put_down_to_the_index_that_it_spoils() {
    if has_tool("g++") {
        let checked = check("findings/unset_size.cpp", "-p p1002 --cases 20");
        let causes = checked.findings().iter().map(|it| it["cause"].clone());
        assert_eq!(Value::from_iter(causes), json!(["uninitialised"]), "{checked:#?}");
    }
}

#[test]
fn a_memory_error_that_only_the_sanitizer_sees_is_one_finding() {
    if has_tool("gcc") {
        let checked = check("faults/slips.c", "-p p1002 --cases 900 --flags=-DSLIP=13");
        assert_eq!(checked.summary(), ["undefined-behaviour at 1 2 0 1"], "{checked:#?}");
    }
}

#[test]
fn a_problem_of_few_inputs_runs_each_only_a_few_times() {
    let desk = Desk::new();
    let log = desk.path("log");
    desk.write("echo.sh", format!("#!/bin/sh\ntee -a '{}'\n", log.display()));
    desk.write("cat.sh", "#!/bin/sh\ncat\n");
    assert!(desk.command("chmod").args(["+x", "echo.sh", "cat.sh"]).status().unwrap().success());
    let problem = "--ref cat.sh --reads n --where '1 <= n <= 9'";
    desk.run(&format!("check echo.sh {problem} --engine spawn --no-sandbox"))
        .exits(0)
        .says("all 9");
    assert!((9..=18).contains(&desk.read("log").lines().count()), "{}", desk.read("log"));
}

#[test]
fn a_finding_is_shown_while_the_search_goes_on() {
    let desk = Desk::new();
    let mut child = desk.start("check builtin:blog-horse-bfs -p noip2002 --max-size 900 --time 1h");
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.starts_with("Found so far in builtin:blog-horse-bfs"), "{line}");
    assert!(child.try_wait().unwrap().is_none());
    signal(&child, "INT");
    finish(child).exits(130).says("Wrong answer");
}
