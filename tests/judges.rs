//! A verdict is the one that a judge would give, whatever the program's habits.

use serde_json::Value;

use crate::common::{BINARY, Desk, Ran, has_tool};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bring("tests/programs/judges", ".");
    desk.bring("tests/programs/frozen", ".");
    desk.bring("tests/programs/echo.py", "echo.py");
    desk
}

/// The answer is the input, a number up to `most`.
fn check(desk: &Desk, words: &str, most: u32, env: &[(&str, &str)]) -> Ran {
    let words =
        format!("check {words} --ref echo.py --reads n --where 1<=n<={most} --json --time 10m");
    desk.command(BINARY).args(words.split(' ')).envs(env.iter().copied()).output().unwrap().into()
}

/// Each finding's kind, cause and input.
fn summary(ran: &Ran) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap_or("-").trim().to_owned();
    let line = |found: &Value| ["kind", "cause", "input"].map(|key| text(&found[key])).join(" ");
    ran.findings().iter().map(line).collect()
}

#[test]
fn a_program_that_searches_until_its_time_is_up_has_time_in_every_case() {
    for (tool, program) in [("g++", "timer.cpp"), ("python3", "timer.py"), ("rustc", "timer.rs")] {
        if has_tool(tool) {
            let ran = check(&desk(), &format!("{program} --jobs 1"), 900, &[]);
            assert_eq!(summary(&ran), ["wrong-answer - 777"], "{program}");
        }
    }
}

#[test]
fn memory_outside_the_heap_of_node_counts() {
    if has_tool("node") {
        let ran = check(&desk(), "buffer.js --time-limit 20s", 900, &[]);
        assert_eq!(summary(&ran), ["memory-limit - 777"]);
    }
}

#[test]
fn files_are_held_against_what_the_judge_wants() {
    let desk = desk();
    for program in ["reopens.c", "opens.py"] {
        for (io, input, output, told) in [
            ("", "stone.in", "stone.out", None),
            ("", "", "C:\\me\\out.txt", Some("a path that no judge has")),
            ("", "C:\\me\\in.txt", "", Some("in.txt")),
            (" --io stone", "stone.in", "./stone.out", None),
            (" --io stone", "stnoe.in", "stone.out", Some("stnoe.in")),
            (" --io stone", "stone.in", "stone.ans", Some("the judge wants stone.out")),
            (" --io stone", "", "", Some("does not open stone.in")),
            (" --io stone", "stone.in", "", Some("does not open stone.out")),
            (" --io standard", "", "", None),
            (" --io standard", "", "stone.out", Some("the judge wants standard input and output")),
        ] {
            let env = [("INPUT", input), ("OUTPUT", output)];
            let ran = check(&desk, &format!("{program}{io}"), 9, &env);
            match told {
                Some(told) => assert_eq!(ran.exits(1).says(told).findings().len(), 1),
                None if io.is_empty() => drop(ran.exits(0).says("It uses stone.in, stone.out")),
                None => assert!(!ran.exits(0).stdout.contains("It uses")),
            }
        }
    }
    check(&desk, "both_judges.c --io stone", 9, &[]).exits(0);
    check(&desk, "both_judges.c --io standard", 9, &[]).exits(0);
    if has_tool("go") {
        check(&desk, "files.go --io stone", 9, &[]).exits(0);
    }
}

#[test]
fn what_only_some_judges_reject_hides_no_wrong_answer() {
    let env = [("INPUT", "stnoe.in"), ("OUTPUT", "stone.out"), ("SLIP", "1")];
    let misspelt = check(&desk(), "reopens.c --io stone", 9, &env);
    assert_eq!(summary(&misspelt), ["wrong-answer - 7", "wrong-answer wrong-file 1"]);
    let declares = check(&desk(), "declares.c", 9, &env).says("global arrays take 763 MB");
    assert_eq!(summary(&declares), ["wrong-answer - 7", "memory-limit declared-memory 1"]);
    check(&desk(), "declares.c --memory-limit 1GB", 9, &[]).exits(0);
}

#[test]
fn a_problem_file_says_which_files_the_judge_wants() {
    let desk = desk();
    let problem = "format = 2\nname = 'stone'\nreads = 'n'\nwhere = '1 <= n <= 9'\n\
        reference = 'echo.py'\nio = 'stone'\n";
    desk.write("stone.toml", problem);
    desk.run("check echo.py -p stone.toml --out results").exits(1).says("stone.in");
    desk.run("run echo.py --on results").exits(1).says("stone.in");
    desk.run("check echo.py -p stone.toml --io standard").exits(0);
    desk.run("check echo.py -p stone.toml --io ../stone").exits(2).says("../stone");
}

#[test]
fn a_log_is_not_the_answer() {
    let desk = desk();
    desk.write("silent.py", "input()");
    desk.run("check logs.py --ref silent.py --reads n --where 1<=n<=9").exits(0);
}

#[test]
fn a_program_that_goes_to_its_own_folder_leaves_the_files_there_whole() {
    let desk = desk();
    desk.write("output.txt", "mine");
    check(&desk, "changes_folder.py", 9, &[]).exits(0);
    assert_eq!(desk.read("output.txt"), "mine");
}

#[test]
fn the_names_that_judges_define_are_defined() {
    for program in ["debugs.cpp", "debugs.py", "names_atcoder.cpp"] {
        check(&desk(), program, 9, &[]).exits(0);
    }
}

#[test]
fn no_file_that_is_written_rests_on_an_engine() {
    let desk = desk();
    let problem = "--ref tells_engines.py --reads n --where 1<=n<=9";
    desk.run(&format!("tests {problem} --count 5 --out data")).exits(0);
    for number in 1..=5 {
        let [input, answer] = ["in", "out"].map(|end| desk.read(&format!("data/0{number}.{end}")));
        assert_eq!(input, answer);
    }
    assert_eq!(desk.feed(&format!("solve {problem}"), "3").exits(0).stdout, "3\n");
}
