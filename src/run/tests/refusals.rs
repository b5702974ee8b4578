//! A missing package or entry point is our error, and never the program's failure.

use std::os::unix::fs::PermissionsExt;

use super::{ENGINES, LIMITS, prepare_path, prepare_text, printed, screen_all};
use crate::run::Diagnostic::{self, *};
use crate::run::{End, Engine, Error, Options};

fn reason_of<T: std::fmt::Debug>(result: Result<T, Error>) -> Diagnostic {
    match result {
        Err(Error::CannotRunHere { reason, .. }) => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_package_is_missed_wherever_it_is_imported() {
    let missing =
        MissingPackage { name: "absent_package".into(), package: "absent_package".into() };
    let function = "def f():\n    from absent_package.part import g\n";
    let thread = format!("import threading\n{function}threading.Thread(target=f).start()");
    for text in ["import absent_package\ninput()", &format!("{function}input()\nf()"), &thread] {
        for engine in ENGINES {
            let Some(program) = prepare_text("a.py", text, engine) else { return };
            let mut runner = program.unwrap().runner();
            assert_eq!(reason_of(runner.examine(b"1", LIMITS.time)), missing, "{text}");
            // A server keeps standard error only after a failure.
            if text != thread {
                assert_eq!(reason_of(runner.screen(&[b"1"], LIMITS.time)), missing, "{text}");
            }
        }
    }
}

#[test]
fn an_import_that_is_guarded_or_never_reached_is_the_programs_own_affair() {
    let text = "import traceback\ndef unused():\n    import absent_package\n\
        try:\n    import absent_package\nexcept ImportError:\n    traceback.print_exc()\n\
        print(6 // int(input()))";
    for engine in ENGINES {
        let Some(program) = prepare_text("a.py", text, engine) else { return };
        let runs = screen_all(&program.unwrap(), &["2", "0"], LIMITS.time);
        assert_eq!((printed(&runs[0]), &runs[0].end), ("3", &End::Finished));
        assert!(matches!(runs[1].end, End::Crashed(_)));
    }
}

#[test]
fn a_scripts_interpreter_may_be_missing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("script");
    std::fs::write(&path, "#!/usr/bin/env absent-interpreter\n").unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let program = prepare_path(&path, Engine::Spawn, &Options::default()).unwrap().unwrap();
    let reason = reason_of(program.runner().spawn(b"", LIMITS.time));
    assert_eq!(reason, MissingDependency { name: "absent-interpreter".into() });
}

#[test]
fn a_file_with_no_entry_point_is_told_by_its_kind() {
    let leetcode = "import sys\nsys.setrecursionlimit(9999)\nMOD = int(1e9 + 7)\n\
        class Solution(object):\n    def paths(self, a):\n        return len(a)  # input()\n";
    for (name, text, kind) in [
        ("a.py", leetcode, SolutionClass),
        ("a.py", &format!("{leetcode}print(Solution().paths([]))"), SolutionClass),
        (
            "a.py",
            "from functools import *\n@lru_cache(None)\ndef f():\n    print(input())",
            OnlyDefinitions,
        ),
        ("a.py", "# print(1)\n", HoldsNoCode),
        ("a.c", "// main\nint paths(int n) { return n; }", NoMainFunction),
        ("a.cpp", "class Solution { int paths(vector<int> &a) { return 1; } };", SolutionClass),
        ("A.java", "class Solution { int paths(int[] a) { return 1; } }", SolutionClass),
        ("A.java", "class Solution { int paths(List<Integer> a) { return 1; } }", SolutionClass),
        ("A.java", "class A { void main(int a) {} }", NoMainMethod),
        ("a.rs", "impl Solution { fn paths() -> i32 { 1 } }", SolutionClass),
        ("a.rs", "fn paths() {}", NoMainFunction),
        ("a.pas", "{$mode objfpc} Unit a; interface implementation end.", UnitOrLibrary),
        ("a.pas", "function paths: longint; begin paths := 1 end;", OnlyDefinitions),
    ] {
        match prepare_text(name, text, Engine::Spawn).map(Result::err) {
            Some(Some(Error::NoEntryPoint { contents, .. })) => {
                assert_eq!(contents, kind, "{text}")
            }
            other => assert!(other.is_none(), "{text}: {other:?}"),
        }
    }
}

#[test]
fn unusual_entry_points_are_still_programs() {
    let class = "class Solution:\n    def f(self):\n        print(input())\n";
    for (name, text) in [
        ("a.py", &*format!("{class}if __name__ == '__main__':\n    Solution().f()")),
        ("a.py", "@lambda f: f()\ndef main():\n    print(input())"),
        ("a.py", "class Main:\n    print(input())"),
        ("a.py", "def f():\n    print(input())\n[f][0]()"),
        (
            "a.c",
            "#include <stdio.h>\n#define JOIN(a, b) a##b\nint JOIN(ma, in)() { putchar(getchar()); }",
        ),
    ] {
        if let Some(program) = prepare_text(name, text, Engine::Spawn) {
            assert_eq!(printed(&screen_all(&program.unwrap(), &["5"], LIMITS.time)[0]), "5");
        }
    }
}
