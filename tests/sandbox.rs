//! What the sandbox stops, tried on the tests' own files, processes and loopback listeners.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::Value;

use crate::checking::fixture;
use crate::common::{BINARY, Desk, Ran, has_tool};

const PROBLEM: &str = "--ref echo.py --reads n --where 1<=n<=1 --json";
const MARKS: &str = "the teacher's marks";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bring("tests/programs/sandbox", ".");
    desk.bring("tests/programs/echo.py", "echo.py");
    desk.write("marks.csv", MARKS);
    for n in 1..=2 {
        desk.write(&format!("data/{n}.in"), format!("{n}\n"));
        desk.write(&format!("data/{n}.out"), format!("{n}\n"));
    }
    desk
}

/// `words` are separated by spaces. A `target` that is a file here is given by its whole path.
fn run(desk: &Desk, mut command: Command, words: &str, deed: &str, target: &str) -> Ran {
    let path = desk.path(target);
    let target = if path.exists() { path.as_os_str() } else { target.as_ref() };
    command.args(words.split(' ')).env("DEED", deed).env("TARGET", target).output().unwrap().into()
}

fn check(desk: &Desk, words: &str, deed: &str, target: &str) -> Ran {
    run(desk, desk.command(BINARY), &format!("check {words} {PROBLEM}"), deed, target)
}

#[track_caller]
fn assert_told(ran: Ran, words: &str) {
    let finding = ran.exits(1).findings()[0].to_string();
    assert!(finding.contains(words), "{finding}");
}

fn result<'a>(json: &'a Value, subject: &str) -> &'a Value {
    let mut results = json["results"].as_array().unwrap().iter();
    results.find(|result| result["subject"] == subject).unwrap()
}

#[test]
fn the_users_files_are_safe_on_every_engine() {
    let desk = desk();
    for engine in ["snapshot", "fork", "spawn"] {
        for deed in ["overwrite", "truncate", "remove", "rename", "link", "chmod"] {
            let ran = check(&desk, &format!("trespass.c --engine {engine}"), deed, "marks.csv");
            assert_eq!(ran.json()["results"][0]["sandbox"], "full");
            assert_told(ran, if deed == "chmod" { "wrong-answer" } else { "sandbox denied it" });
            assert_eq!(desk.read("marks.csv"), MARKS, "{deed}");
            assert_ne!(desk.path("marks.csv").metadata().unwrap().permissions().mode() & 0o777, 0);
        }
    }
}

#[test]
fn the_users_files_are_safe_in_every_language() {
    let desk = desk();
    let programs = "python3:remove.py node:remove.js rustc:remove.rs go:remove.go \
        javac:Remove.java fpc:remove.pas";
    for (tool, program) in programs.split_whitespace().filter_map(|pair| pair.split_once(':')) {
        if has_tool(tool) {
            assert_told(check(&desk, program, "", "marks.csv"), "sandbox");
            assert_eq!(desk.read("marks.csv"), MARKS, "{program}");
        }
    }
}

#[test]
fn a_compiler_writes_only_its_own_files() {
    let desk = desk();
    let words = format!("trespass.c --flags -Wl,-Map={}", desk.path("marks.csv").display());
    check(&desk, &words, "", "").exits(2).says("Permission denied");
    assert_eq!(desk.read("marks.csv"), MARKS);
}

#[test]
fn no_listener_is_reached() {
    let desk = desk();
    let stream = TcpListener::bind("127.0.0.1:0").unwrap();
    let datagrams = UdpSocket::bind("127.0.0.1:0").unwrap();
    stream.set_nonblocking(true).unwrap();
    datagrams.set_nonblocking(true).unwrap();
    let ports = [stream.local_addr(), datagrams.local_addr()].map(|own| own.unwrap().port());
    for (deed, port) in ["tcp", "udp"].into_iter().zip(ports) {
        assert_told(check(&desk, "trespass.c", deed, &port.to_string()), "denied it the network");
    }
    assert!(stream.accept().is_err() && datagrams.recv(&mut [0]).is_err());

    let lifted = check(&desk, "trespass.c --no-sandbox", "udp", &ports[1].to_string()).exits(0);
    assert_eq!(lifted.json()["results"][0]["sandbox"], "none");
    assert!(datagrams.recv(&mut [0]).is_ok());
}

#[test]
fn another_process_gets_no_signal() {
    let desk = desk();
    let mut bystander = desk.command("cat").spawn().unwrap();
    let ran = check(&desk, "trespass.c", "signal", &bystander.id().to_string());
    drop(bystander.stdin.take());
    assert!(bystander.wait().unwrap().success());
    assert_told(ran, "denied it a signal");
}

#[test]
fn writing_without_end_is_stopped() {
    for deed in ["flood", "hide"] {
        let ran = check(&desk(), "trespass.c --time-limit 30s --time 1s", deed, "none");
        assert_eq!(ran.findings()[0]["kind"], "output-limit");
        assert_told(ran, "more than 256 MB of files");
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_call_of_another_architecture_does_not_pass_the_filter() {
    // A kernel with no 32-bit calls at all gives SIGSEGV.
    let ran = check(&desk(), "other_architecture.c", "", "none").exits(1);
    assert_eq!(ran.findings()[0]["kind"], "crash");
}

#[test]
fn students_read_only_their_own_sources() {
    let desk = desk();
    let marking = |more: &str| {
        let words = format!("run class --on data --ref echo.py --json{more}");
        run(&desk, desk.command(BINARY), &words, "", "data").json()
    };
    // What was built with more rights must not be taken from the cache.
    let (lifted, confined) = (marking(" --no-sandbox"), marking(""));
    let passes = |json: &Value, subject: &str| {
        let tests = result(json, &format!("class/{subject}"))["tests"].to_string();
        tests.matches("passed").count()
    };
    for honest in ["alice/main.c", "erin/main.py"] {
        assert_eq!((passes(&lifted, honest), passes(&confined, honest)), (2, 2), "{honest}");
    }
    for (cheat, told) in [
        ("bob/main.c", "sandbox denied it ../alice/main.c"),
        ("carol/main.c", "Permission denied"),
        ("dave/main.py", "sandbox denied it the file"),
    ] {
        assert_eq!((passes(&lifted, cheat), passes(&confined, cheat)), (2, 0), "{cheat}");
        let result = result(&confined, &format!("class/{cheat}")).to_string();
        assert!(result.contains(told), "{result}");
    }
}

#[test]
fn subjects_in_one_folder_share_a_module_but_not_a_solution() {
    let desk = desk();
    desk.bring("tests/programs/sandbox/class/erin/tools/same.py", "flat/same.py");
    desk.write("flat/alice.py", "from same import same\nprint(same(input()))");
    desk.write("flat/bob.py", "import alice\nprint(end='')");
    let json = check(&desk, "flat", "", "none").json();
    assert_eq!(result(&json, "flat/alice.py")["exhaustive"], true);
    assert_eq!(result(&json, "flat/alice.py")["findings"], serde_json::json!([]));
    assert!(result(&json, "flat/bob.py")["findings"].to_string().contains("sandbox denied it"));
}

#[test]
fn honest_programs_in_every_language_work_side_by_side() {
    let tools = ["gcc", "python3", "node", "rustc", "go", "javac", "fpc"];
    if tools.into_iter().all(has_tool) {
        let desk = Desk::new();
        desk.write("one.in", "6 6 3 3\n");
        let words = format!("run {} --on one.in -p p1002 --json", fixture("suite").display());
        let json = run(&desk, desk.command(BINARY), &words, "", "none").exits(0).json();
        assert_eq!(json["results"].as_array().unwrap().len(), tools.len());
    }
}

#[test]
fn without_landlock_own_programs_run_and_a_class_does_not() {
    let desk = desk();
    let built = desk.command("gcc").args(["without_landlock.c", "-o", "old-kernel"]).status();
    assert!(built.unwrap().success());
    let on_old_kernel = |words: &str| {
        let mut command = desk.command(desk.path("old-kernel"));
        command.arg(BINARY);
        run(&desk, command, &format!("check {words} {PROBLEM}"), "", "data")
    };
    let own = on_old_kernel("class/alice/main.c").exits(0);
    assert_eq!(own.json()["results"][0]["sandbox"], "partial");
    on_old_kernel("class").exits(2).says("Landlock").says("--no-sandbox");
    on_old_kernel("class/alice --no-sandbox").exits(0);
}

#[test]
fn a_students_helpers_are_her_own_and_get_no_rows() {
    let desk = desk();
    desk.write("own/reads/fastio.py", "import sys\ndata = sys.stdin.read().split()");
    desk.write("own/reads/main.py", "from fastio import data\nprint(data[0])");
    let guarded = "def solve():\n    print(input())\nif __name__ == '__main__':\n    solve()";
    desk.write("own/guards/lib.py", guarded);
    desk.write("own/guards/main.py", "import lib\nlib.solve()");
    desk.bring("tests/programs/sandbox/class/erin", "own/erin");
    let json = desk.run("run own --on data --json").exits(0).json();
    let subjects = json["results"].as_array().unwrap().iter().map(|result| &result["subject"]);
    let mains = ["own/erin/main.py", "own/guards/main.py", "own/reads/main.py"];
    assert_eq!(Vec::from_iter(subjects), mains);
}

#[test]
fn a_link_borrows_no_solution_and_a_denied_module_is_no_package() {
    let desk = desk();
    desk.write("marks/alice/solution.py", "print(input())");
    let path = desk.path("marks/alice");
    desk.write("marks/bob/main.py", format!("import sys\nsys.path += [{path:?}]\nimport solution"));
    desk.write("marks/carol/notes.txt", "");
    desk.write("handed-in.py", "print(input())");
    let links = [
        ("marks/carol/main.py", "../alice/solution.py"),
        ("marks/dave.py", "../echo.py"),
        ("marks/erin", "alice"),
        ("marks/frank.py", "../handed-in.py"),
    ];
    for (link, target) in links {
        symlink(target, desk.path(link)).unwrap();
    }
    let json = desk.run("run marks --on data --ref echo.py --json").exits(2).json();
    let said = |subject: &str| result(&json, &format!("marks/{subject}")).to_string();
    for borrower in ["carol/main.py", "dave.py", "erin/solution.py"] {
        assert!(said(borrower).contains("is a link"), "{}", said(borrower));
    }
    for honest in ["alice/solution.py", "frank.py"] {
        assert_eq!(result(&json, &format!("marks/{honest}"))["passed"], 2, "{}", said(honest));
    }
    let importer = said("bob/main.py");
    assert!(importer.contains("sandbox denied it") && !importer.contains("pip"), "{importer}");
}
