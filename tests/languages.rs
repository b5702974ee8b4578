//! Every language passes one suite, real files work as they are, and public faults are caught.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::checking::{Check, HAS_EVERY_ENGINE, fixture};
use crate::common::has_tool;
use tempfile::TempDir;

const TINY: &str = "-p tests/programs/tiny.toml";
const SMALL: &str = "-p p1002 --max-size 2";

/// The kinds of finding in which languages differ.
struct Kinds {
    bad_index: &'static str,
    endless_recursion: &'static str,
}

const UNCHECKED: Kinds =
    Kinds { bad_index: "undefined-behaviour", endless_recursion: "memory-limit" };
const CHECKED: Kinds = Kinds { bad_index: "crash", endless_recursion: "crash" };

fn passes_the_suite(tool: &str, file: &Path, kinds: Kinds) {
    if !has_tool(tool) {
        return;
    }
    let check = |behaviour| {
        // Only a runaway in time needs a short limit, and the others must not meet one.
        let time = if matches!(behaviour, "loop" | "sleep") { "150ms" } else { "5s" };
        let args = format!("{TINY} --time-limit {time} --memory-limit 32MB");
        Check::new(file, &args).env("BEHAVIOUR", behaviour).run()
    };
    let right = check("right");
    right.assert_right();
    let engine = if tool == "go" { "spawn" } else { "snapshot" };
    assert!(!HAS_EVERY_ENGINE || right.0["engine"] == engine, "{right:?}");
    check("child").assert_right();
    for (behaviour, kind) in [
        ("wrong", "wrong-answer"),
        ("crash", "crash"),
        ("index", kinds.bad_index),
        ("loop", "time-limit"),
        ("sleep", "time-limit"),
        ("flood", "output-limit"),
        ("hog", "memory-limit"),
        ("recurse", kinds.endless_recursion),
    ] {
        let checked = check(behaviour);
        assert_eq!(checked.summary(), [format!("{kind} at 1 1 7 9")], "{behaviour}");
        if behaviour == "index" {
            let text = fs::read_to_string(file).unwrap();
            let line = text.lines().position(|line| line.ends_with("bad index")).unwrap() + 1;
            assert_eq!(checked.findings()[0]["line"], line);
        }
    }
}

fn saved(name: &str, contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::Builder::new().prefix("洛谷 题解").tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn text_of(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

#[test]
fn c_passes_the_suite() {
    passes_the_suite("gcc", &fixture("suite/solution.c"), UNCHECKED);
}

#[test]
fn cpp_passes_the_suite() {
    let (_folder, path) = saved("solution.cpp", text_of("suite/solution.c"));
    passes_the_suite("g++", &path, UNCHECKED);
}

#[test]
fn python_passes_the_suite() {
    passes_the_suite("python3", &fixture("suite/solution.py"), CHECKED);
}

#[test]
fn java_passes_the_suite() {
    passes_the_suite("javac", &fixture("suite/Solution.java"), CHECKED);
}

#[test]
fn rust_passes_the_suite() {
    let kinds = Kinds { bad_index: "crash", ..UNCHECKED };
    passes_the_suite("rustc", &fixture("suite/solution.rs"), kinds);
}

#[test]
fn pascal_passes_the_suite() {
    passes_the_suite("fpc", &fixture("suite/solution.pas"), UNCHECKED);
}

#[test]
fn go_passes_the_suite() {
    let kinds = Kinds { bad_index: "crash", ..UNCHECKED };
    passes_the_suite("go", &fixture("suite/solution.go"), kinds);
}

#[test]
fn javascript_passes_the_suite() {
    passes_the_suite("node", &fixture("suite/solution.js"), CHECKED);
}

#[test]
fn javascript_has_fresh_state_in_one_process_however_it_reads() {
    for name in ["whole.js", "lines.js", "prototype.js"].into_iter().filter(|_| has_tool("node")) {
        let checked = Check::new(&fixture(&format!("node/{name}")), TINY).run();
        checked.assert_right();
        assert!(!HAS_EVERY_ENGINE || checked.0["engine"] == "snapshot", "{checked:?}");
    }
}

#[test]
fn ready_executables_and_scripts_are_run_as_they_are() {
    if !has_tool("gcc") {
        return;
    }
    let (folder, script) = saved("script", "#!/bin/sh\nexec \"$(dirname \"$0\")/dynamic\"\n");
    for (name, flag) in [("dynamic", "-O2"), ("static", "-static")] {
        let mut compile = Command::new("gcc");
        compile.args([flag, "-w", "-o", name]).arg(fixture("suite/solution.c"));
        assert!(compile.current_dir(&folder).status().unwrap().success());
    }
    let executable = fs::metadata(folder.path().join("dynamic")).unwrap().permissions();
    fs::set_permissions(script, executable).unwrap();
    for (name, engine) in [("dynamic", "snapshot"), ("static", "spawn"), ("script", "spawn")] {
        let checked = Check::new(&folder.path().join(name), TINY).env("BEHAVIOUR", "wrong").run();
        assert_eq!(checked.summary(), ["wrong-answer at 1 1 7 9"]);
        assert!(!HAS_EVERY_ENGINE || checked.0["engine"] == engine, "{checked:?}");
    }
}

#[test]
fn habits_cause_no_finding() {
    if !has_tool("g++") {
        return;
    }
    for (name, note) in [
        ("one_past_the_end.cpp", ""),
        ("gets.cpp", "-std=gnu++11"),
        ("global_next.cpp", "-std=gnu++98"),
        ("textbook.c", "exit code is ignored"),
    ] {
        let checked = Check::new(&fixture(&format!("habits/{name}")), TINY).run();
        checked.assert_right();
        assert!(checked.has_note(note), "{checked:?}");
    }
}

#[test]
fn a_gbk_file_with_a_chinese_name_and_a_header_works_and_its_folder_is_untouched() {
    if !has_tool("g++") {
        return;
    }
    let text = text_of("habits/contest_template.cpp").replace('\n', "\r\n");
    let (folder, path) = saved("过河卒 (1).CPP", encoding_rs::GBK.encode(&text).0);
    let header = folder.path().join("p1002.h");
    fs::write(&header, text_of("habits/p1002.h")).unwrap();
    Check::new(&path, SMALL).run().assert_right();

    // The cache must notice a change to the header alone.
    fs::write(&header, text_of("habits/p1002.h").replace("{0, 1}", "{0, 2}")).unwrap();
    assert_eq!(Check::new(&path, SMALL).run().findings()[0]["kind"], "wrong-answer");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn other_languages_take_any_encoding_and_file_name() {
    for (tool, name) in
        [("python3", "solution.py"), ("javac", "Solution.java"), ("fpc", "solution.pas")]
    {
        let text = format!("\u{feff}{}", text_of(&format!("suite/{name}")).replace('\n', "\r\n"));
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (_folder, path) = saved(&format!("过河卒 {name}"), utf16);
        if has_tool(tool) {
            Check::new(&path, TINY).env("BEHAVIOUR", "right").run().assert_right();
        }
    }
}

#[test]
fn each_fault_of_public_solutions_is_caught_at_its_smallest_input() {
    if !has_tool("gcc") {
        return;
    }
    for (slip, problem, finding) in [
        ("START_IGNORED", "-p noip2002 --max-size 2", "wrong-answer at 1 1 1 2"),
        ("NEGATIVE_INDEX", SMALL, "undefined-behaviour at 1 1 0 1"),
        ("MARKER_PRINTED", SMALL, "wrong-answer at 1 1 0 3"),
        ("SMALL_ARRAY", SMALL, "undefined-behaviour at 1 1 0 20"),
        ("GOAL_IGNORED", SMALL, "wrong-answer at 1 1 0 3"),
        ("OFF_BOARD_CRASH", SMALL, "crash at 1 1 0 2"),
        ("EDGE_NOT_CUT", SMALL, "wrong-answer at 1 2 0 1"),
        ("UNINITIALISED", SMALL, "undefined-behaviour at 1 2 0 1"),
        ("SMALL_HEAP_BLOCK", SMALL, "undefined-behaviour at 1 2 0 1"),
        ("N_FOR_M", SMALL, "wrong-answer at 1 2 0 3"),
        ("PROMPT", SMALL, "wrong-answer at 1 1 0 1"),
    ] {
        let args = format!("{problem} --flags -DSLIP={slip}");
        let found = Check::new(&fixture("faults/slips.c"), &args).run().summary();
        assert_eq!(found, [finding], "{slip}");
    }
}

#[test]
fn an_unset_local_is_named_whatever_it_leads_to() {
    if !has_tool("gcc") || !HAS_EVERY_ENGINE {
        return;
    }
    for (name, flags) in [
        ("unset_marks.c", "-DCELL=long -DMARK=USUAL"),
        ("unset_marks.c", "-DCELL=int -DMARK=NUMBER"),
        ("unset_marks.c", "-DCELL=char -DMARK=LETTER"),
        ("unset_index.c", "-w"),
    ] {
        let mut check = Check::new(&fixture(&format!("faults/{name}")), "-p p1002 --cases 600");
        check.command.arg(format!("--flags={flags}"));
        let checked = check.run();
        let undefined = checked.findings().iter().filter(|it| it["kind"] == "undefined-behaviour");
        let causes: Vec<_> = undefined.map(|found| &found["cause"]).collect();
        assert_eq!(causes, ["uninitialised"], "{name} {flags}");
    }
}

#[test]
fn a_stream_reopened_the_wrong_way_round_fails_as_on_a_judge() {
    if !has_tool("gcc") || !HAS_EVERY_ENGINE {
        return;
    }
    for (input, output, is_right) in [
        ("rb", "w", true),
        ("r+", "a+", true),
        ("w", "w", false),
        ("w+", "w", false),
        ("r", "r", false),
        ("r", "r+", false),
    ] {
        let mut check = Check::new(&fixture("faults/reopens_backwards.c"), TINY);
        check
            .command
            .arg(format!(r#"--flags='-DINPUT_MODE="{input}"' '-DOUTPUT_MODE="{output}"'"#));
        assert_eq!(check.run().findings().is_empty(), is_right, "{input} {output}");
    }
}

#[test]
fn an_exception_in_a_side_thread_is_shown_with_the_wrong_answer() {
    for (tool, name, words) in [
        ("python3", "dying_thread.py", "IndexError"),
        ("javac", "DyingThread.java", "ArrayIndexOutOfBoundsException"),
    ] {
        if has_tool(tool) {
            let path = fixture(&format!("faults/{name}"));
            let checked = Check::new(&path, "-p p1002 --max-size 1 --cases 3").run();
            assert_eq!(checked.summary(), ["wrong-answer at 1 1 0 1"]);
            let found = &checked.findings()[0];
            assert!(found["message"].as_str().unwrap().contains(words), "{found}");
            assert_eq!(found["line"], 6);
        }
    }
}

#[test]
fn overflow_is_a_wrong_answer_with_its_line() {
    for (tool, name, flags, line) in
        [("gcc", "slips.c", " --flags -DSLIP=NARROW", 42), ("fpc", "narrow.pas", "", 11)]
    {
        if has_tool(tool) {
            let path = fixture(&format!("faults/{name}"));
            let checked = Check::new(&path, &format!("-p p1002{flags}")).run();
            let wrong = checked.findings().iter().find(|found| found["kind"] == "wrong-answer");
            assert_eq!(wrong.unwrap()["line"], line);
            assert_eq!(wrong.unwrap()["cause"], "overflow-32");
        }
    }
}

#[test]
fn a_slow_search_gets_one_time_limit_and_is_still_compared() {
    if !has_tool("gcc") {
        return;
    }
    for args in ["-p p1002", "-p noip2002 --flags -DMEMO"] {
        let args = format!("{args} --time-limit 100ms --time 3s");
        let checked = Check::new(&fixture("faults/search.c"), &args).run();
        let kinds = Vec::from_iter(checked.findings().iter().map(|found| &found["kind"]));
        assert_eq!(kinds, ["time-limit"]);
        assert!(checked.0["seconds_to_finish"].is_null());
        assert!(checked.0["compared"].as_u64().unwrap() > 0);
    }
}

#[test]
fn a_tossed_coin_is_unstable_and_not_uninitialised() {
    if has_tool("gcc") {
        let checked = Check::new(&fixture("faults/coin.c"), TINY).run();
        assert!(checked.findings().iter().all(|found| found["kind"] != "undefined-behaviour"));
        assert!(checked.findings().iter().any(|found| found["kind"] == "unstable"));
    }
}

#[test]
fn a_compile_error_shows_the_compilers_words_under_the_users_file_name() {
    for (tool, name, text, words) in [
        ("gcc", "broken.c", "int main() { return nowhere; }", "broken.c:1:"),
        ("g++", "broken.cpp", "int main() { return nowhere; }", "broken.cpp:1:"),
        ("python3", "broken.py", "print 1", "\"broken.py\", line 1"),
        ("javac", "Broken.java", "class A { int main = nowhere; }", "Broken.java:1"),
        ("rustc", "broken.rs", "fn main() { nowhere }", "broken.rs:1:"),
        ("fpc", "broken.pas", "begin nowhere end.", "broken.pas(1,"),
    ] {
        let (_folder, path) = saved(name, text);
        if has_tool(tool) {
            let message = Check::new(&path, TINY).refusal();
            assert!(message.contains("does not compile") && message.contains(words), "{message}");
        }
    }
}

#[test]
fn a_missing_toolchain_or_unknown_file_is_explained() {
    let pascal = Check::new(&fixture("suite/solution.pas"), TINY).env("PATH", "/nowhere");
    assert!(pascal.refusal().contains("apt install fp-compiler"));
    let (folder, path) = saved("notes.txt", "1 2");
    assert!(Check::new(&path, TINY).refusal().contains("cannot tell the language"));
    assert!(Check::new(folder.path(), TINY).refusal().contains("no source file"));
    assert!(Check::new(&folder.path().join("gone.c"), TINY).refusal().contains("cannot read"));
}

#[test]
fn a_missing_package_or_entry_point_is_refused_and_is_no_finding() {
    for (text, words) in [
        ("input()\nimport not_installed_anywhere", ["`not_installed_anywhere`", "--compiler"]),
        ("class Solution:\n    def paths(self, a): return 1", ["not a whole program", "LeetCode"]),
    ] {
        let (_folder, path) = saved("answer.py", text);
        if has_tool("python3") {
            let message = Check::new(&path, TINY).refusal();
            assert!(words.iter().all(|it| message.contains(it)), "{message}");
        }
    }
}

#[test]
fn a_pointer_into_a_vector_that_has_grown_is_found_on_its_one_input() {
    if has_tool("g++") && HAS_EVERY_ENGINE {
        let args = "-p p1002 --max-size 4";
        let checked = Check::new(&fixture("faults/stale_pointer.cpp"), args).run();
        assert!(checked.summary().iter().any(|it| it.ends_with(" at 3 4 12 2")), "{checked:?}");
    }
}
