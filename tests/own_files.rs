//! gridfuzz replaces and deletes only files that it wrote.

use std::fs;
use std::os::unix::fs::symlink;

use crate::common::{BINARY, Desk, Ran, contents, finish, has_tool};

const CHECK: &str = "check builtin:blog-horse-bfs -p noip2002 --max-size 3 --out out";
const PASSING_CHECK: &str = "check builtin:dp -p noip2002 --max-size 3 --out out";
const INPUT: &str = "inputs/blog-horse-bfs-noip2002-marker-printed";
const FIGURE: &str = "out/report-figures/1-marker-printed-board";
const TESTS: &str = "tests --ref sum.py --reads 'a b' --where '1 <= a, b <= 99' --out data";

fn checked() -> Desk {
    let desk = Desk::new();
    desk.run(CHECK).exits(1);
    desk
}

/// It changes no file at all, and with `--force` it replaces `file` and says so.
#[track_caller]
fn assert_needs_force(desk: &Desk, command: &str, file: &str) {
    let before = contents(&desk.path(""));
    desk.run(command).exits(2).says(file).says("--force");
    assert!(contents(&desk.path("")) == before, "{command}");
    desk.run(&format!("{command} --force")).exits(0).says(&format!("replacing {file}"));
    assert_ne!(fs::read(desk.path(file)).unwrap(), before[file]);
    assert_eq!(desk.run(command).exits(0).stderr, "");
}

/// No file can grow past `blocks` of 512 bytes. Unless `trap` ignores it, the attempt is a kill.
fn run_with_file_limit(desk: &Desk, trap: &str, blocks: u32, arguments: &str) -> Ran {
    let script = format!("{trap}\nulimit -c 0; ulimit -S -f {blocks}; exec \"$0\" {arguments}");
    // In its POSIX mode, bash counts in the same blocks wherever it runs.
    finish(desk.command("bash").args(["--posix", "-c", &script, BINARY]).spawn().unwrap())
}

fn run_on_full_disk(desk: &Desk, blocks: u32, arguments: &str) -> Ran {
    run_with_file_limit(desk, "trap '' XFSZ", blocks, arguments)
}

#[test]
fn a_report_or_a_picture_replaces_the_users_file_only_by_force() {
    let desk = checked();
    desk.write("board.in", "6 6 3 3");
    for (command, file) in [
        ("report out", "out/report.md"),
        ("report out --format html", "out/report.html"),
        ("report out --format csv", "out/report.csv"),
        ("report out -o sol.py", "sol.py"),
        ("report out", &format!("{FIGURE}.png")),
        ("report out --figures svg", &format!("{FIGURE}.svg")),
        ("draw -p p1002 board.in -o board.svg", "board.svg"),
        ("draw -p p1002 board.in -o board.png", "board.png"),
    ] {
        desk.write(file, "# Written by me, about gridfuzz\n");
        assert_needs_force(&desk, command, file);
    }
    desk.feed("draw -p p1002 -o board.png", "8 6 0 4").exits(0);
    desk.run("report out --format csv --lang zh").exits(0);
    desk.run("report out --format csv").exits(0);
}

#[test]
fn an_edited_report_or_figure_is_the_users() {
    let desk = checked();
    let figure = format!("{FIGURE}.svg");
    let edit = |file: &str| desk.write(file, desk.read(file).replacen('1', "one", 1));
    for (command, file) in [
        ("report out --format html", "out/report.html"),
        ("report out --figures svg", "out/report.md"),
        ("report out --figures svg", &figure),
    ] {
        desk.run(command).exits(0);
        edit(file);
        assert_needs_force(&desk, command, file);
    }
    edit(&figure);
    desk.run(PASSING_CHECK).exits(0);
    desk.run("report out --force").exits(0);
    let left = contents(&desk.path("out/report-figures"));
    assert!(left.keys().eq(["1-marker-printed-board.svg"]));
}

#[test]
fn a_report_with_no_checksum_is_known_by_its_last_sentence() {
    for (format, lang) in [("md", "en"), ("md", "zh"), ("html", "en"), ("html", "zh")] {
        let desk = checked();
        let command = format!("report out --format {format} --figures svg");
        desk.run(&format!("{command} --lang {lang}")).exits(0);
        for name in contents(&desk.path("")).keys() {
            let text = desk.read(name);
            desk.write(name, text.split("\n<!-- gridfuzz sha256").next().unwrap());
        }
        let file = format!("out/report.{format}");
        let unsealed = desk.read(&file);
        desk.run(&command).exits(0);
        for edited in [format!("{unsealed}\nMy notes.\n"), format!("# My post\n\n{unsealed}")] {
            desk.write(&file, edited);
            assert_needs_force(&desk, &command, &file);
        }
    }
}

#[test]
fn a_link_is_the_users_and_nothing_replaces_a_pipe() {
    let desk = checked();
    desk.write("sol.py", "mine");
    symlink("../sol.py", desk.path("out/report.md")).unwrap();
    assert_needs_force(&desk, "report out --figures svg", "out/report.md");
    assert_eq!(desk.read("sol.py"), "mine");
    assert!(desk.command("mkfifo").arg("pipe.csv").status().unwrap().success());
    desk.run("report out -o pipe.csv --force").exits(2).says("a pipe");
    assert!(!desk.path("pipe.csv").is_file());
}

#[test]
fn saved_inputs_step_around_the_users_files() {
    let campaign = "fuzz builtin:blog-horse-bfs -p noip2002 --max-size 3 --cases 500 --out out";
    for (command, extension) in [(CHECK, "in"), (CHECK, "out"), (CHECK, "ans"), (campaign, "in")] {
        let desk = Desk::new();
        let mine = format!("out/{INPUT}.{extension}");
        desk.write(&mine, "mine");
        for _ in 0..2 {
            let findings = desk.run(&format!("{command} --json")).exits(1).findings();
            let moved = findings.iter().find(|finding| finding["file"] == format!("{INPUT}-2.in"));
            assert_eq!(moved.unwrap()["input"], desk.read(&format!("out/{INPUT}-2.in")));
            assert_eq!(desk.read(&mine), "mine");
        }
    }
}

#[test]
fn a_report_names_the_input_that_was_saved() {
    let desk = Desk::new();
    desk.write("a.in", "1 1 0 3");
    let run = "run builtin:blog-horse-bfs -p noip2002 --on a.in --json --out";
    let findings = desk.run(&format!("{run} first")).exits(1).findings();
    let file = findings[0]["file"].as_str().unwrap();
    desk.write(&format!("out/{file}"), "mine");
    desk.run(&format!("{run} out")).exits(1);
    desk.run("report out --figures svg").exits(0);
    assert!(desk.read("out/report.md").contains(&file.replace(".in", "-2.in")));
}

#[test]
fn an_outdated_input_stays_once_the_user_has_edited_it() {
    let desk = checked();
    desk.write(&format!("out/{INPUT}.in"), "mine");
    desk.run(PASSING_CHECK).exits(0);
    let left = [format!("{INPUT}.in"), format!("{INPUT}.out"), "results.json".to_owned()];
    assert!(contents(&desk.path("out")).into_keys().eq(left));
}

#[test]
fn forced_tests_name_what_they_change_and_keep_the_rest() {
    let Some(desk) = has_tool("python3").then(Desk::new) else { return };
    desk.write("sum.py", "print(sum(map(int, input().split())))");
    desk.write("data/25.in", "mine");
    desk.run(&format!("{TESTS} --count 3")).exits(0).says("such as 25.in");
    desk.write("data/01.ans", "-5");
    desk.write("data/03.ans", "mine");
    let ran = desk.run(&format!("{TESTS} --count 2 --force")).exits(0);
    ran.says("replacing data/01.in, data/01.out, data/02.in, data/02.out\n")
        .says("contradict the new tests: data/01.ans\n")
        .says("such as 03.in, 25.in\n");
    assert!(!desk.path("data/01.ans").exists());
    assert_eq!([desk.read("data/03.ans"), desk.read("data/25.in")], ["mine"; 2]);

    desk.write("data/01.ans", desk.read("data/01.out"));
    desk.run(&format!("{TESTS} --count 2 --force")).exits(0);
    assert!(desk.path("data/01.ans").exists());
}

#[test]
fn an_answer_alone_is_in_the_way_of_tests() {
    let desk = Desk::new();
    desk.write("data/01.ans", "mine");
    desk.run("tests -p p1002 --out data").exits(2).says("data/01.ans already exists");
}

#[test]
fn tests_that_run_out_of_room_or_are_killed_leave_the_old_set_alone() {
    let desk = Desk::new();
    let rules = "layout = 'grid'\nmin_size = 1\nmax_size = 40\nmodulus = 1000000007";
    desk.write("wide.toml", format!("format = 1\nname = 'wide'\n{rules}\n"));
    desk.write("data/01.in", "mine");
    desk.write("data/01.ans", "mine");
    let before = contents(&desk.path(""));
    // The small tests fit, and the largest board does not.
    let tests = "tests -p wide.toml --out data --force";
    run_on_full_disk(&desk, 1, tests).exits(2).says("cannot write data/");
    assert_eq!(contents(&desk.path("")), before);
    if cfg!(target_os = "linux") {
        assert_eq!(run_with_file_limit(&desk, "", 1, tests).code, None);
        assert_eq!(contents(&desk.path("")), before);
    }
}

#[test]
fn a_fix_on_a_full_disk_is_shown_and_changes_nothing() {
    let Some(desk) = has_tool("gcc").then(Desk::new) else { return };
    let source = "int uniquePaths(int m, int n) { return m == 1 || n == 1 ? 1 : 3; }\n";
    // Ctrl-Z is no part of the text that is built, so only the user's file is too large to write.
    desk.write("sol.c", source.to_owned() + &"\u{1a}".repeat(1_000_000));
    desk.write("sol.c.orig", "mine");
    // The other engines need large files of their own.
    let fix = "fix sol.c -p leetcode62 --max-size 2 --engine spawn --time 10m --write";
    let before = contents(&desk.path(""));
    run_on_full_disk(&desk, 1900, fix).exits(2).says("1 : 2").says("cannot write sol.c.orig.2");
    assert!(contents(&desk.path("")) == before);
    desk.run(fix).exits(0);
    assert!(desk.read("sol.c.orig.2").as_bytes() == before["sol.c"]);
    assert_eq!(desk.read("sol.c.orig"), "mine");
}
