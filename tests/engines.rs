//! The engines give the same findings, give way when they must, and leave nothing behind.
//!
//! The traps that each engine must avoid are tested closer to it, in `src/run/tests`.

use std::process::{Command, Stdio};

use crate::checking::{Check, HAS_EVERY_ENGINE, eventually, fixture};
use crate::common::has_tool;

const ENGINES: [&str; 3] = ["snapshot", "fork", "spawn"];
const TINY: &str = "-p tests/programs/tiny.toml";

fn findings_are_alike(tool: &str, name: &str, args: &str) {
    if !has_tool(tool) || !HAS_EVERY_ENGINE {
        return;
    }
    let findings = ENGINES.map(|engine| {
        let check = Check::new(&fixture(name), format!("{TINY} --engine {engine} {args}").trim());
        let checked = check.env("BEHAVIOUR", "index").run();
        assert_eq!(checked.0["engine"], engine);
        assert_eq!(checked.0["exhaustive"], true);
        checked.findings().to_vec()
    });
    assert!(!findings[0].is_empty());
    assert!(findings.iter().all(|other| *other == findings[0]), "{findings:#?}");
}

#[test]
fn c_findings_are_the_same_under_every_engine() {
    for slip in ["NEGATIVE_INDEX", "MARKER_PRINTED", "OFF_BOARD_CRASH"] {
        findings_are_alike("gcc", "faults/slips.c", &format!("--flags -DSLIP={slip}"));
    }
}

#[test]
fn python_findings_are_the_same_under_every_engine() {
    findings_are_alike("python3", "suite/solution.py", "");
}

#[test]
fn rust_findings_are_the_same_under_every_engine() {
    findings_are_alike("rustc", "suite/solution.rs", "");
}

#[test]
fn pascal_findings_are_the_same_under_every_engine() {
    findings_are_alike("fpc", "suite/solution.pas", "");
}

#[test]
fn one_wrong_input_in_the_whole_problem_is_caught() {
    if has_tool("gcc") && HAS_EVERY_ENGINE {
        let args = "-p p1002 --flags -DSLIP=ONE_INPUT";
        let checked = Check::new(&fixture("faults/slips.c"), args).run();
        assert_eq!(checked.summary(), ["wrong-answer at 13 7 11 17"]);
        assert_eq!(checked.findings()[0]["count"], 1);
        assert_eq!(checked.0["compared"], 175_200);
        assert_eq!(checked.0["engine"], "snapshot");
    }
}

#[test]
fn a_pass_that_a_fresh_process_denies_drops_the_engine() {
    if has_tool("gcc") && HAS_EVERY_ENGINE {
        let checked = Check::new(&fixture("engines/tells_engines_apart.c"), TINY).run();
        assert_eq!(checked.0["engine"], "spawn");
        let counts = checked.findings().iter().map(|found| found["count"].as_u64().unwrap());
        assert_eq!(counts.sum::<u64>(), checked.0["domain"]);
        assert!(checked.has_note("disagreed"));
    }
}

#[test]
fn an_older_kernel_gets_the_fork_engine_and_a_note() {
    if !has_tool("gcc") || !HAS_EVERY_ENGINE {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let wrapper = folder.path().join("without_dispatch");
    let mut compile = Command::new("gcc");
    compile.arg(fixture("engines/without_dispatch.c")).arg("-o").arg(&wrapper);
    assert!(compile.status().unwrap().success());
    let mut command = Command::new(wrapper);
    command.arg(crate::common::BINARY);
    let checked = Check::by(command, &fixture("habits/textbook.c"), TINY).run();
    checked.assert_right();
    assert_eq!(checked.0["engine"], "fork");
    assert!(checked.has_note("Linux 5.11"), "{checked:?}");
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_a_note() {
    if has_tool("gcc") {
        let check = Check::new(&fixture("habits/textbook.c"), TINY);
        let checked = check.env("GRIDFUZZ_CACHE", "/dev/null/cache").run();
        checked.assert_right();
        assert!(checked.has_note("GRIDFUZZ_CACHE"));
    }
}

#[test]
fn nothing_outlives_an_interrupt_or_a_kill() {
    if !has_tool("gcc") || !HAS_EVERY_ENGINE {
        return;
    }
    for engine in ENGINES {
        for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
            let args = format!("{TINY} --time-limit 10m --engine {engine}");
            let mut check =
                Check::new(&fixture("suite/solution.c"), &args).env("BEHAVIOUR", "loop");
            let child = check.command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            assert!(eventually(|| check
                .processes()
                .iter()
                .any(|line| line.ends_with("checked\0"))));
            crate::common::signal(&child, signal);
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.code(), code, "{engine} {signal}");
            assert!(!String::from_utf8_lossy(&output.stdout).contains("\"kind\""));
            check.assert_nothing_is_left();
        }
    }
}

#[test]
fn a_seed_is_noticed_in_a_header_and_in_an_executable() {
    if !has_tool("gcc") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (source, executable) = (folder.path().join("main.c"), folder.path().join("main"));
    std::fs::copy(fixture("faults/calendar.c"), folder.path().join("calendar.h")).unwrap();
    std::fs::write(&source, "#include \"calendar.h\"\n").unwrap();
    assert!(
        Command::new("gcc").arg(&source).arg("-o").arg(&executable).status().unwrap().success()
    );
    for subject in [source, executable] {
        let checked = Check::new(&subject, "-p p1002 --cases 20").run();
        let kinds: Vec<_> = checked.findings().iter().map(|finding| &finding["kind"]).collect();
        assert_eq!(kinds, ["unstable"], "{subject:?}");
        assert_ne!(checked.0["engine"], "snapshot", "{subject:?}");
    }
}

#[test]
fn a_seed_taken_before_the_first_read_is_not_shared_by_the_cases() {
    for (tool, name) in [("python3", "faults/coin.py"), ("gcc", "faults/calendar.c")] {
        if has_tool(tool) {
            let checked = Check::new(&fixture(name), "-p p1002 --cases 200").run();
            let kinds: Vec<_> = checked.findings().iter().map(|finding| &finding["kind"]).collect();
            assert_eq!(kinds, ["unstable"], "{name}");
        }
    }
}
