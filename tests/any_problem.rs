//! Problems that the user describes, through every command.

use crate::common::{BINARY, Desk, contents, finish, has_tool};
use serde_json::{Value, json};

const ARRAY: &str = "--reads 'n; a[n]' --where '1 <= n <= 2000, -1e9 <= a <= 1e9'";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";

/// A folder with a right and a wrong way to print an array's largest element.
fn desk() -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("right.py", format!("{READ}print(max(a))\n"));
    desk.write("wrong.py", format!("{READ}print(max(a + [0]))\n"));
    Some(desk)
}

fn result(ran: &crate::common::Ran) -> Value {
    ran.json()["results"][0].clone()
}

#[test]
fn each_example_fails_on_its_smallest_input_and_its_right_program_passes() {
    if !["python3", "gcc", "g++"].into_iter().all(has_tool) {
        return;
    }
    for (name, extension, smallest) in [
        ("max-subarray", "cpp", "1\n-1\n"),
        ("diagonal-paths", "c", "1 2\n#.\n"),
        ("least-path-sum", "c", "1 2\n1 0\n"),
        ("tree-diameter", "py", "3\n1 2\n1 3\n"),
        ("pair-sum", "py", "2 2\n1 1\n"),
    ] {
        let desk = Desk::new();
        desk.bring(&format!("examples/{name}"), "it");
        let subjects = format!("it/wrong.{extension} it/right.{extension}");
        let ran = desk
            .run(&format!("check {subjects} -p it/problem.toml --cases 90 --json --out o"))
            .exits(1);
        assert_eq!(ran.findings()[0]["input"], smallest, "{name}");
        assert_eq!(ran.json()["results"][1]["findings"], json!([]), "{name}");
        desk.run("report o --format html --lang zh").exits(0);
        assert!(desk.read("o/report.html").contains("<svg"), "{name}");
    }
}

#[test]
fn a_pass_claims_the_small_inputs_that_it_ran_and_no_more() {
    let Some(desk) = desk() else { return };
    let passed = result(
        &desk
            .run(&format!("check right.py --ref right.py {ARRAY} --cases 1500 --time 10m --json"))
            .exits(0),
    );
    assert_eq!(passed["notes"][0], "It is right on all 155 inputs with n ≤ 3 and a in -2..2.");
    assert_eq!(passed["exhaustive"], false);
    let few = "--reads 'n; a[n]' --where '1 <= n <= 3, 0 <= a <= 2'";
    desk.run(&format!("check right.py --ref right.py {few}"))
        .exits(0)
        .says("right on all 39 legal inputs");
}

#[test]
fn what_the_reference_cannot_finish_is_skipped_and_still_run() {
    let Some(desk) = desk() else { return };
    desk.write("slow.py", format!("{READ}while n > 30:\n    pass\nprint(max(a))\n"));
    desk.write("short.py", format!("{READ}table = [0] * 1500\ntable[n] = 1\nprint(max(a))\n"));
    let ran = desk
        .run(&format!("check short.py --ref slow.py {ARRAY} --cases 800 --time 10m --json --out o"))
        .exits(1);
    let [finding] = &ran.findings()[..] else { panic!("{}", ran.stdout) };
    assert_eq!([&finding["kind"], &finding["expected"]], [&json!("crash"), &Value::Null]);
    assert!(finding["input"].as_str().unwrap().starts_with("1500\n"));
    assert!(result(&ran)["skipped"].as_u64() > Some(0));
    desk.run("report o").exits(0);
    desk.feed(&format!("shrink right.py {ARRAY} --pass-ok"), "1\n5\n").exits(0).says("not checked");
    desk.run(&format!("check wrong.py {ARRAY} --cases 50")).exits(0).says("no answer was checked");
}

#[test]
fn a_broken_tool_is_named_and_the_subject_is_not_blamed() {
    let Some(desk) = desk() else { return };
    desk.write("crashes.py", format!("{READ}print(max(a) + 0 // a[0])\n"));
    desk.write("exits.py", "raise SystemExit(3)\n");
    desk.write("illegal.py", "print(2)\nprint(1, 10**10)\n");
    desk.run("new p").exits(0);
    let sample = "[[samples]]\ninput = \"1\\n-4\"\noutput = \"-4\"\n";
    desk.write("p.toml", desk.read("p.toml") + sample);
    desk.write("old.toml", "reads = 'n'\n");
    desk.run("new p").exits(2).says("already exists");
    for (flags, words) in [
        (format!("{ARRAY} --ref crashes.py"), "the reference crashes.py fails at line 3"),
        (
            format!("{ARRAY} --ref right.py --checker exits.py"),
            "the checker exits.py exits with code 3",
        ),
        (
            "--ref right.py --gen exits.py".into(),
            "the generator exits.py, called with `1`, exits with code 3",
        ),
        (format!("{ARRAY} --gen illegal.py"), "not legal: line 2 breaks"),
        ("-p p.toml --ref wrong.py".into(), "the reference wrong.py fails sample 1"),
        ("-p p".into(), "Did you mean `p.toml`"),
        ("-p old.toml".into(), "must start with `format = 2`"),
        ("--ref right.py".into(), "--reads"),
        ("--reads 'n; a[n]' --where '1 <= n <= 5'".into(), "`a` has no limits"),
    ] {
        desk.run(&format!("check right.py {flags} --cases 50")).exits(2).says(words);
    }
}

#[test]
fn a_generator_alone_gives_the_shortest_input_seen() {
    let Some(desk) = desk() else { return };
    desk.write("gen.py", "import random, time\nrandom.seed(int(time.time()))\nn = random.randint(2, 3)\nprint(n)\nprint(*[-7] * n)\n");
    let ran = desk.run("check wrong.py --ref right.py --gen gen.py --cases 40 --json").exits(1);
    assert_eq!(ran.says("--reads").findings()[0]["input"], "2\n-7 -7\n");
    desk.write("same.py", "print(1)\nprint(1)\n");
    desk.run("check wrong.py --ref right.py --gen same.py --cases 40")
        .exits(0)
        .says("the same input");
}

#[test]
fn numbers_match_within_the_tolerance() {
    let Some(desk) = desk() else { return };
    desk.write("exact.py", "print(int(input()) / 3)\n");
    desk.write("rounded.py", "print(f'{int(input()) / 3:.4f}')\n");
    let check = |error| {
        desk.run(&format!("check rounded.py --ref exact.py --reads n --where '0 <= n <= 9' --tolerance {error} --json"))
    };
    assert_eq!(result(&check("1e-4").exits(0))["exhaustive"], true);
    let flags = "check rounded.py --ref exact.py --reads n --where '0 <= n <= 9'";
    desk.run(flags).exits(1).says("add --tolerance");
    desk.write("prints.py", "print('WA')\n");
    desk.run(&format!("{flags} --checker prints.py")).exits(0).says("a pass may mean nothing");
    assert_eq!(check("1e-6").exits(1).findings()[0]["input"], "1\n");
}

#[test]
fn state_left_from_the_test_before_is_named() {
    let Some(desk) = desk() else { return };
    let program = |reset| {
        format!(
            "s = 0\nfor _ in range(int(input())):\n    {reset}\n    s += int(input())\n    print(s)\n"
        )
    };
    desk.write("fresh.py", program("s = 0"));
    desk.write("stale.py", program("pass"));
    let flags = "--ref fresh.py --reads 't; t times: x' --where '1 <= t <= 50, 0 <= x <= 99'";
    let findings =
        desk.run(&format!("check stale.py {flags} --cases 150 --json")).exits(1).findings();
    let [finding] = &findings[..] else { panic!("{findings:#?}") };
    assert_eq!([&finding["cause"], &finding["input"]], ["stale-state", "2\n1\n0\n"]);
}

#[test]
fn gen_solve_and_shrink_work_together() {
    let Some(desk) = desk() else { return };
    let negative = "--ref right.py --reads 'n; a[n]' --where '1 <= n <= 2e5, -1e9 <= a <= -1'";
    let large = desk.run(&format!("gen {negative} --largest")).exits(0).stdout;
    assert!(large.starts_with("200000\n"));
    let most = large.split_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap()).max().unwrap();
    assert_eq!(
        desk.feed(&format!("solve {negative}"), &large).exits(0).stdout,
        format!("{most}\n")
    );
    let shrunk = desk.feed(&format!("shrink wrong.py {negative} --json"), &large).exits(1);
    assert_eq!(
        [&shrunk.findings()[0]["input"], &shrunk.findings()[0]["smallest"]],
        ["1\n-1\n", "proven"]
    );
    desk.feed(&format!("shrink wrong.py {negative}"), "2\n-1 5\n").exits(2).says("line 2 breaks");
    let input = desk.run("gen -p p1002 --seed 7").exits(0).stdout;
    assert_eq!(desk.feed("solve -p p1002", &input).exits(0).stderr, "");
}

#[test]
fn a_campaign_resumes_merges_and_is_reported() {
    let Some(desk) = desk() else { return };
    let fuzz =
        |rest: &str| desk.run(&format!("fuzz wrong.py --ref right.py {ARRAY} --json {rest}"));
    let whole = fuzz("--cases 200 --out whole").exits(1).findings();
    fuzz("--cases 80 --shard 1/2 --out a").exits(1);
    fuzz("--cases 200 --shard 1/2 --out a").exits(1).says("Resuming");
    fuzz("--cases 200 --shard 2/2 --out b").exits(1);
    assert_eq!(desk.run("merge a b --out all --json").exits(1).findings(), whole);
    desk.run("report all").exits(0);
    let report = desk.read("all/report.md");
    let command = report.lines().find(|line| line.contains("gridfuzz shrink")).unwrap();
    let command = command.replace("gridfuzz", &shlex::try_quote(BINARY).unwrap());
    finish(desk.command("sh").args(["-c", &command]).spawn().unwrap()).exits(1);
    desk.run("fuzz builtin:dp --cases 9 --out whole").exits(2).says("is a grid");
    desk.write("right.py", format!("{READ}print(sorted(a)[-1])\n"));
    fuzz("--cases 300 --out whole").exits(2).says("another campaign");
}

#[test]
fn tests_cover_the_limits_and_defeat_the_wrong_program() {
    let Some(desk) = desk() else { return };
    let write = |out| {
        desk.run(&format!(
            "tests wrong.py --ref right.py {ARRAY} --count 8 --seed 5 --time 1s --out {out}"
        ))
    };
    assert!(!write("a").exits(0).stdout.contains("Undefeated"));
    let files = contents(&desk.path("a"));
    assert_eq!(files.len(), 16);
    assert!(
        files.values().any(|it| it.starts_with(b"2000\n"))
            && files.values().any(|it| it == b"1\n-1\n")
    );
    for number in 1..=8 {
        let (input, answer) =
            (desk.read(&format!("a/0{number}.in")), desk.read(&format!("a/0{number}.out")));
        let most = input.split_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap()).max();
        assert_eq!(answer.trim().parse().ok(), most);
    }
    write("b").exits(0);
    assert!(files == contents(&desk.path("b")));
}

#[test]
fn pasted_limits_give_a_readable_command() {
    let Some(desk) = desk() else { return };
    desk.write("echo.py", "print(input())");
    desk.write("one.py", "print(1)");
    let limits = "--reads n --where '1 <= n <= 10^2\n\nn <= 99'";
    let ran = desk.run(&format!("check one.py --ref echo.py {limits} --cases 20")).exits(1);
    ran.says("'--where=1 <= n <= 10^2; n <= 99'");
}
