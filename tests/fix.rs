//! `fix` offers an edit only if the whole check passes with it, and changes no file unasked.

use crate::common::{Desk, Ran, has_tool};
use serde_json::{Value, json};

const LARGEST: &str = "--ref brute.py --reads 'n; a[n]' --where '1 <= n <= 20, -9 <= a <= 9'";
const SKIPS_THE_LAST: &str = "n = int(input())\r\na = list(map(int, input().split()))\r\n\
    best = a[0]  # 最大值\r\nfor i in range(n - 1):\r\n    best = max(best, a[i])\r\nprint(best)\r\n";

fn fix_of(ran: &Ran) -> Value {
    ran.json()["results"][0]["fix"].clone()
}

fn desk_with(solution: impl AsRef<[u8]>) -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("brute.py", "input()\nprint(max(map(int, input().split())))");
    desk.write("sol.py", solution);
    Some(desk)
}

#[test]
fn a_slip_is_mended_in_each_language_and_each_kind_of_problem() {
    for (tool, folder, file, problem, after) in [
        ("gcc", "tests/programs/fix", "narrow.c", "-p p1002", "%lld"),
        ("javac", "tests/programs/fix", "Solution.java", "-p leetcode62", "+="),
        ("g++", "examples/max-subarray", "wrong.cpp", "-p problem.toml --cases 900", ""),
    ] {
        if !has_tool(tool) || !has_tool("python3") {
            continue;
        }
        let desk = Desk::new();
        desk.bring(folder, ".");
        let before = desk.read(file);
        let fix = fix_of(&desk.run(&format!("fix {file} {problem} --time 10m --json")).exits(0));
        assert!(fix["edits"].to_string().contains(after), "{file}: {fix}");
        assert_eq!(desk.read(file), before);
        desk.write(file, fix["source"].as_str().unwrap());
        desk.run(&format!("check {file} {problem} --seed 77")).exits(0);
    }
}

#[test]
fn only_write_changes_the_file_and_it_keeps_the_old_one_and_the_encoding() {
    let saved = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let Some(desk) = desk_with(saved(SKIPS_THE_LAST)) else { return };
    let (flags, bytes) =
        (format!("sol.py {LARGEST} --cases 900"), |name| std::fs::read(desk.path(name)).unwrap());
    desk.run(&format!("check {flags}")).exits(1).says("gridfuzz fix sol.py");
    let ran = desk.run(&format!("fix {flags} --time 10m")).exits(0);
    ran.says("-for i in range(n - 1):").says("+for i in range(n):").says("file is unchanged");
    assert_eq!(bytes("sol.py"), saved(SKIPS_THE_LAST));
    let fix = fix_of(&desk.run(&format!("fix {flags} --time 10m --write --json")).exits(0));
    assert_eq!(fix["edits"][0]["line"], 4);
    assert_eq!(bytes("sol.py.orig"), saved(SKIPS_THE_LAST));
    assert_eq!(bytes("sol.py"), saved(&SKIPS_THE_LAST.replace("n - 1", "n")));
    let again = desk.run(&format!("fix {flags} --write --json")).exits(0);
    assert_eq!(json!([fix_of(&again), again.findings()]), json!([null, []]));
    assert_eq!(bytes("sol.py.orig"), saved(SKIPS_THE_LAST));
}

#[test]
fn a_wrong_method_gets_no_fix() {
    let Some(desk) = desk_with("input()\nprint(input().split()[0])\n") else { return };
    let ran = desk.run(&format!("fix sol.py {LARGEST} --cases 900 --write --json")).exits(1);
    assert_eq!(fix_of(&ran), Value::Null);
    assert!(!desk.path("sol.py.orig").exists());
}

#[test]
fn what_cannot_be_mended_is_refused() {
    let Some(desk) = desk_with(SKIPS_THE_LAST) else { return };
    desk.write("sol.rs", "fn main() {}");
    desk.run("fix sol.rs -p p1002").exits(2).says("C, C++, Python or Java");
    desk.run("fix absent.c -p p1002").exits(2).says("absent.c");
    desk.run("fix sol.py --reads n --where '1 <= n <= 9'").exits(2).says("--ref");
}
