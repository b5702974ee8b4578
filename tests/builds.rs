//! A verdict is never that of an old build, or of a full disk.

use crate::common::{BINARY, Desk, Ran};

const PROBLEM: &str = "--reads n --where 1<=n<=3";

#[test]
fn any_header_that_the_compiler_read_causes_a_new_build() {
    let desk = Desk::new();
    desk.bring("tests/programs/judges/through_macro.cpp", "a/main.cpp");
    desk.bring("tests/programs/judges/through_macro.cpp", "b/main.cpp");
    desk.bring("tests/programs/echo.py", "echo.py");
    let check = |subject: &str, reference: &str| {
        let mut command = desk.command(BINARY);
        command.args(format!("check {subject} --ref {reference} {PROBLEM}").split(' '));
        Ran::from(command.env("CPLUS_INCLUDE_PATH", desk.path("my library")).output().unwrap())
    };
    desk.write("a/first.h", "#define FIRST 0");
    desk.write("b/first.h", "#define FIRST 1");
    desk.write("my library/second", "#define SECOND 0");
    check("a/main.cpp", "echo.py").exits(0);
    check("echo.py", "a/main.cpp").exits(0);
    check("b/main.cpp", "echo.py").exits(1);
    desk.write("my library/second", "#define SECOND 1");
    check("a/main.cpp", "echo.py").exits(1);
    check("echo.py", "a/main.cpp").exits(1);
    desk.write("a/first.h", "#define FIRST -1");
    check("a/main.cpp", "echo.py").exits(0);
}

/// A small disk needs a mount namespace, which some systems do not give.
#[test]
fn a_full_disk_is_named_and_is_no_verdict() {
    let desk = Desk::new();
    desk.bring("tests/programs/judges", ".");
    desk.bring("tests/programs/echo.py", "echo.py");
    desk.write("small/keep", "");
    let on_small_disk = |words: &str| {
        let mut command = desk.command("unshare");
        let mount = r#"mount -t tmpfs -o size=4k none small && exec "$@""#;
        command.args(["--map-root-user", "--mount", "sh", "-c", mount, "sh", BINARY]);
        command.env("GRIDFUZZ_CACHE", desk.path("cache")).env("TMPDIR", desk.path("small"));
        command.args(words.split(' ')).output().map(Ran::from)
    };
    if !on_small_disk("--version").is_ok_and(|ran| ran.code == Some(0)) {
        return eprintln!("skipped: no mount namespace");
    }
    for program in ["both_judges.c", "changes_folder.py"] {
        let ran = on_small_disk(&format!("check {program} --ref echo.py {PROBLEM}")).unwrap();
        ran.exits(2).says("small is full");
    }
}

#[test]
fn a_source_past_the_size_limit_is_refused_unread() {
    let desk = Desk::new();
    desk.write("huge.py", "x = 1\n".repeat(1 << 20));
    desk.run("check huge.py -p p1002").exits(2).says("at most 4 MB");
}
