//! `audit`, `check`, `shrink`, `solve`, `list` and `tests`, on the built-in solvers.

use crate::common::{Desk, contents, finish};
use serde_json::json;

#[test]
fn audit_catches_every_flawed_solver_and_fits_two_screens() {
    let desk = Desk::new();
    let ran = desk.run("audit --out audit").exits(0).says("every flawed solver was caught");
    assert!(ran.stdout.lines().count() <= 70 && ran.stderr.is_empty());
    let lines: Vec<String> = ran
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for start in [
        "p1002 dp 175,200 0 0",
        "blog-cell-formula 30 31 1 / 31 1 2",
        "blog-cell-dp 30 35 1 / 35 1 2",
        "blog-horse-dp 20 27",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "{start}");
    }
    assert_eq!(
        desk.read("audit/inputs/blog-cell-dp-zzuli1894-overflow-64-not-legal.in"),
        "1\n35 1 2\n"
    );
}

#[test]
fn json_has_the_promised_fields() {
    let ran = Desk::new().run("check builtin:blog-horse-bfs -p noip2002 --json").exits(1);
    let promised = [
        (ran.json(), json!({"format": 1})),
        (
            ran.json()["results"][0].clone(),
            json!({"subject": "builtin:blog-horse-bfs", "problem": "noip2002", "engine": "builtin",
                   "domain": 175_600, "compared": 175_600, "skipped": 0, "exhaustive": true}),
        ),
        (
            ran.findings()[0].clone(),
            json!({"kind": "wrong-answer", "cause": "marker-printed", "legal": true, "count": 2884,
                   "input": "1 1 0 3\n", "expected": "0", "actual": "-1", "smallest": "proven", "line": null}),
        ),
    ];
    for (object, fields) in promised {
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!(object.get(name), Some(value), "{name}");
        }
    }
}

#[test]
fn check_claims_only_what_it_ran() {
    let desk = Desk::new();
    desk.run("check builtin:dp -p p1002").exits(0).says("right on all 175,200 legal inputs");
    desk.run("check builtin:dp -p p1002 --no-promises")
        .exits(0)
        .says("all 176,400 inputs that --no-promises allows");
    desk.run("check builtin:dp -p grid --max-size 2")
        .exits(0)
        .says("all 26 inputs that --max-size 2 allows");
    desk.run("check builtin:dfs -p zzuli1894")
        .exits(0)
        .says("not every input")
        .says("Skipped as too costly: 9,261");
    desk.run("check builtin:dp -p p1002 --time 1ns").exits(0).says("would finish the sweep");
    let sampled = desk.run("check builtin:dp -p grid --cases 500 --json").exits(0).json();
    assert!(
        sampled["results"][0]["domain"].is_null() && sampled["results"][0]["exhaustive"] == false
    );
}

#[test]
fn an_input_past_the_statement_is_marked_not_legal() {
    let ran = Desk::new().run("check builtin:blog-horse-dp -p p1002 --no-promises --json").exits(1);
    let start_ignored =
        ran.findings().into_iter().find(|finding| finding["cause"] == "start-ignored").unwrap();
    assert_eq!(start_ignored["legal"], false);
}

#[test]
fn one_subject_that_cannot_run_does_not_stop_the_others() {
    let ran = Desk::new()
        .run("check missing.cpp builtin:blog-cell-dp builtin:formula-early-mod -p zzuli1894");
    ran.exits(2)
        .says("missing.cpp")
        .says("not tested")
        .says("right on all")
        .says("Wrong answer [negative-modulo]");
}

#[test]
fn bad_usage_names_its_cause() {
    let desk = Desk::new();
    let refusals = [
        ("check builtin:fromula -p p1002", "Did you mean `builtin:formula`"),
        ("check dp -p p1002", "Did you mean `builtin:dp`"),
        ("check builtin:dp -p p102", "Did you mean `p1002`"),
        ("check builtin:blog-cell-dp -p p1002", "another layout"),
        ("check builtin:dp -p p1002 --max-size 0", "--max-size is 0"),
        ("check builtin:dp -p grid --max-size 99999", "from 1 to 4096"),
        ("check builtin:dp -p p1002 --time soon", "such as 30s"),
        ("check builtin:dp -p p1002 --jobs 0", "--jobs"),
        ("solve -p own.toml", "cannot read problem file own.toml"),
        ("solve -p p1002 nowhere.in", "cannot read nowhere.in"),
        ("solve -p p1002", "standard input: line 1, column 1"),
    ];
    for (arguments, words) in refusals {
        desk.run(arguments).exits(2).says(words);
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("vast.in")).unwrap().set_len(1 << 33).unwrap();
    desk.run("solve -p grid vast.in").exits(2).says("limit of 64 MiB");
}

#[test]
fn solve_prints_what_the_judge_expects() {
    let desk = Desk::new();
    assert_eq!(desk.feed("solve -p zzuli1894", "2\n2 1 2\n2 2 2\n").exits(0).stdout, "1\n-1\n");
    assert_eq!(
        desk.feed("solve -p p1002 - --max-size 34", "34 34 34 0")
            .exits(0)
            .says("not legal")
            .stdout
            .len(),
        21
    );
    desk.bring("tests/stored/problem-1.toml", "own.toml");
    assert_eq!(
        desk.feed("solve -p own.toml", "2\n2 2 0\n2 2 2\n0 1\n1 0").exits(0).stdout,
        "0\nNO\n"
    );
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut child = Desk::new().start("completions bash");
    drop(child.stdout.take());
    assert_eq!(finish(child).exits(0).stderr, "");
}

#[test]
fn list_names_problems_solvers_and_causes() {
    Desk::new()
        .run("list")
        .exits(0)
        .says("atcoder-dp-y")
        .says("175,600")
        .says("builtin:blog-horse-dfs")
        .says("stale-state");
}

#[test]
fn shrink_keeps_the_failure_that_it_was_given() {
    let desk = Desk::new();
    let shrunk = |input| {
        desk.feed("shrink builtin:blog-horse-bfs -p noip2002 --json", input).exits(1).findings()
    };
    for (start, end, cause) in [
        ("20 20 2 1", "1 1 1 2\n", "start-ignored"),
        ("20 20 19 18", "1 1 0 3\n", "marker-printed"),
    ] {
        let [finding] = &shrunk(start)[..] else { panic!("one finding") };
        assert_eq!(
            [&finding["input"], &finding["cause"], &finding["smallest"]],
            [end, cause, "proven"]
        );
    }
    let several = desk
        .feed("shrink builtin:formula-early-mod -p zzuli1894 --json", "3\n2 1 2\n30 9 1\n18 1 3");
    assert_eq!(several.exits(1).findings()[0]["input"], "1\n18 1 3\n");
    desk.feed("shrink builtin:blog-horse-bfs -p noip2002", "6 6 3 3")
        .exits(2)
        .says("does not fail");
    desk.feed("shrink builtin:dfs -p noip2002", "20 20 4 0").exits(2).says("could not be compared");
}

#[test]
fn out_replaces_its_own_results_and_nothing_else() {
    let desk = Desk::new();
    desk.write("out/inputs/mine.in", "kept");
    desk.run("check builtin:formula-early-mod -p zzuli1894 --out out").exits(1);
    assert_eq!(
        desk.read("out/inputs/formula-early-mod-zzuli1894-negative-modulo.out"),
        "767883493\n"
    );
    desk.run("check builtin:dp -p zzuli1894 --out out").exits(0);
    assert!(contents(&desk.path("out")).keys().eq(["inputs/mine.in", "results.json"]));

    desk.write("other/results.json", "[1]");
    desk.run("check builtin:dp -p zzuli1894 --out other").exits(2).says("did not write");
    assert_eq!(desk.read("other/results.json"), "[1]");
}

#[test]
fn tests_writes_a_small_legal_set_with_the_largest_board() {
    for (problem, largest) in [
        ("zzuli1894", "30×30"),
        ("noip2002", "21×21"),
        ("atcoder-dp-y", "100000×100000"),
        ("cses1638", "1000×1000"),
    ] {
        let desk = Desk::new();
        desk.run(&format!("tests -p {problem} --out set"))
            .exits(0)
            .says(largest)
            .says("Nothing is left undefeated");
        let files = contents(&desk.path("set"));
        assert!((4..=40).contains(&files.len()));
        for stem in files.keys().filter_map(|name| name.strip_suffix(".in")) {
            let answer = desk.run(&format!("solve -p {problem} set/{stem}.in")).exits(0).stdout;
            assert_eq!(answer, desk.read(&format!("set/{stem}.out")));
        }
    }
}

#[test]
fn tests_defeats_the_subjects_given_and_names_the_survivors() {
    let desk = Desk::new();
    let wrong =
        ["builtin:formula-early-mod", "builtin:formula-no-start-guard", "builtin:blog-cell-bfs"];
    let arguments =
        format!("tests {} builtin:blog-cell-dp -p zzuli1894 --out set", wrong.join(" "));
    desk.run(&arguments)
        .exits(0)
        .says("Undefeated: builtin:blog-cell-dp, as it is right on every legal input");
    let files = contents(&desk.path("set"));
    for subject in wrong {
        let fails = |name: &String| {
            desk.run(&format!("shrink {subject} -p zzuli1894 set/{name}")).code == Some(1)
        };
        assert!(files.keys().filter(|name| name.ends_with(".in")).any(fails), "{subject}");
    }
    desk.run("tests -p grid --out set").exits(2).says("--force");
    assert_eq!(contents(&desk.path("set")), files);
    desk.write("set/mine.in", "1 1\n.\n");
    desk.run("tests -p grid --out set --force").exits(0).says("settings, such as mine.in");
    std::fs::remove_file(desk.path("set/mine.in")).unwrap();
    assert_ne!(contents(&desk.path("set")), files);
}

#[test]
fn a_problem_with_no_small_boards_still_gets_tests_with_blocked_ends() {
    let desk = Desk::new();
    let rules = "layout = 'grid'\nmin_size = 120\nmax_size = 130\nmodulus = 1000000007";
    desk.write("large.toml", format!("format = 1\nname = 'large'\n{rules}\n"));
    desk.run("tests -p large.toml --out set").exits(0);
    let files = contents(&desk.path("set"));
    let inputs = || files.keys().filter(|name| name.ends_with(".in"));
    let boards: Vec<String> = inputs().map(|name| desk.read(&format!("set/{name}"))).collect();
    assert!(boards.iter().any(|board| board.lines().nth(1).unwrap().starts_with('#')));
    assert!(boards.iter().any(|board| board.ends_with("#\n")));
}

#[test]
fn tests_says_when_a_largest_board_is_too_costly() {
    let desk = Desk::new();
    let rules = "layout = 'list'\nmin_size = 1\nmax_size = 1000000\nmax_obstacles = 2";
    desk.write("huge.toml", format!("format = 1\nname = 'huge'\n{rules}\n"));
    desk.run("tests -p huge.toml --out set").exits(0).says("of the largest boards, as too costly");
}
