//! On a machine that lacks something, gridfuzz says what it is, and blames no program for it.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::checking::{Check, Checked, HAS_EVERY_ENGINE, fixture};
use crate::common::{BINARY, Desk, finish, has_tool, in_project};

const TINY: &str = "-p p1002 --max-size 1 --cases 8";
const REOPENS: &str = "systems/reopens.c";

#[track_caller]
fn assert_passed(checked: &Checked) {
    assert!(checked.findings().is_empty() && checked.0["compared"] == 8, "{checked:?}");
}

/// The shims are built by `cc`, and the program by `gcc`.
fn without_shims(desk: &Desk, flags: &str) -> Check {
    symlink(fixture("systems/broken-cc"), desk.path("cc")).unwrap();
    let path = format!("{}:{}", desk.path("").display(), std::env::var("PATH").unwrap());
    Check::new(&fixture(REOPENS), &format!("{TINY}{flags}")).env("PATH", path)
}

#[test]
fn without_shims_a_program_that_needs_named_files_is_refused() {
    if has_tool("gcc") {
        let words = without_shims(&Desk::new(), "").refusal();
        assert!(words.contains("open a file by name"), "{words}");
    }
}

#[test]
fn without_shims_a_program_that_reads_its_input_is_checked_and_the_notes_say_why() {
    if !has_tool("gcc") || !HAS_EVERY_ENGINE {
        return;
    }
    for flags in [" --flags=-DGUARDED", " --flags=-DGUARDED\t-DBY_DEVICE"] {
        let checked = without_shims(&Desk::new(), flags).run();
        assert_passed(&checked);
        assert_eq!(checked.0["engine"], "spawn");
        assert!(checked.has_note("(stdio.h:1:1: error: out of order)"), "{checked:?}");
    }
}

/// A command that runs with `noexec/` on such a mount. `None` where namespaces are not allowed.
fn with_noexec_mount(desk: &Desk, settings: &[&str]) -> Option<Command> {
    std::fs::create_dir_all(desk.path("noexec")).unwrap();
    let command = || {
        let mut command = desk.command("unshare");
        let script = r#"mount -t tmpfs -o noexec none noexec && exec env "$@""#;
        command.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]).args(settings);
        command
    };
    let works = command().arg("true").output().is_ok_and(|it| it.status.success());
    (works || has_tool("unshare with user namespaces")).then(command)
}

#[test]
fn a_cache_on_a_noexec_mount_gives_way_to_a_temporary_one() {
    let desk = Desk::new();
    let command = with_noexec_mount(&desk, &["GRIDFUZZ_CACHE=noexec"]);
    if let Some(mut command) = command.filter(|_| has_tool("gcc")) {
        command.arg(BINARY);
        let checked = Check::by(command, &fixture(REOPENS), TINY).run();
        assert_passed(&checked);
        assert!(checked.has_note("noexec/builds") && checked.has_note("GRIDFUZZ_CACHE"));
        assert!(!HAS_EVERY_ENGINE || checked.0["engine"] == "snapshot");
    }
}

#[test]
fn with_nowhere_to_run_from_c_is_refused_and_python_is_slower() {
    let desk = Desk::new();
    let check = |subject: &std::path::Path| {
        let mut command = with_noexec_mount(&desk, &["GRIDFUZZ_CACHE=noexec", "TMPDIR=noexec"])?;
        command.arg(BINARY);
        Some(Check::by(command, subject, TINY))
    };
    if let Some(check) = check(&fixture(REOPENS)).filter(|_| has_tool("gcc")) {
        let words = check.refusal();
        assert!(words.contains("noexec/builds") && words.contains("GRIDFUZZ_CACHE"), "{words}");
    }
    let python = in_project("scripts/toolchain_survey/programs/right.py");
    if let Some(check) = check(&python).filter(|_| has_tool("python3")) {
        let checked = check.run();
        assert_passed(&checked);
        assert!(checked.has_note("shim cannot be loaded from"), "{checked:?}");
    }
}

#[test]
fn the_list_says_how_to_install_each_missing_toolchain() {
    let packages = [
        ("C", "gcc"),
        ("C++", "g++"),
        ("Python", "python3"),
        ("Java", "default-jdk-headless"),
        ("Rust", "rustc"),
        ("Pascal", "fp-compiler"),
        ("Go", "golang-go"),
        ("JavaScript", "nodejs"),
    ];
    let desk = Desk::new();
    for (lang, missing) in [("en", "not found"), ("zh", "未找到")] {
        let mut list = desk.command(BINARY);
        list.args(["list", "--lang", lang]).env("PATH", desk.path(""));
        let output = finish(list.spawn().unwrap()).exits(0).stdout;
        let lines = Vec::from_iter(
            output
                .rsplit(
                    "

",
                )
                .next()
                .unwrap()
                .lines(),
        );
        let [_, rows @ .., systems] = &lines[..] else { panic!("{output}") };
        assert!(rows.len() == packages.len() && systems.contains("Ubuntu"), "{output}");
        for (row, (language, package)) in rows.iter().zip(packages) {
            assert!(row.starts_with(language) && row.contains(missing), "{row}");
            assert!(row.ends_with(&format!("sudo apt install {package}")), "{row}");
        }
    }
}
