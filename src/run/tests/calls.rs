//! Generators and checkers, in servers and in fresh processes.

use std::collections::HashSet;
use std::time::Duration;

use super::{ENGINES, HAS_EVERY_ENGINE, prepare_path, prepare_text, screen_all};
use crate::run::{Call, Called, End, Engine, Options, Runner};

const TIME: Duration = Duration::from_secs(10);

/// Each compares the first words of two files. It throws on "x", and says "same" or "differs".
const CHECKERS: [(&str, &str); 6] = [
    (
        "check.js",
        "const [got, wanted] = process.argv.slice(3).map(it => BigInt(require('fs').readFileSync(it, 'utf8')));
        console.error(got == wanted ? 'same' : 'differs'); process.exit(got == wanted ? 0 : 1);",
    ),
    (
        "check.go",
        r#"package main
        import ("fmt"; "os")
        func number(name string) (n int) { f, _ := os.Open(name); if _, e := fmt.Fscan(f, &n); e != nil { panic(e) }; return }
        func main() { if number(os.Args[2]) != number(os.Args[3]) { print("differs"); os.Exit(1) }; print("same") }"#,
    ),
    (
        "check.py",
        "import sys
got, wanted = (int(open(name).read()) for name in sys.argv[2:])
sys.stderr.write('same') if got == wanted else sys.exit('differs')",
    ),
    (
        "Check.java",
        r#"public class Check { public static void main(String[] a) throws Exception {
            int got = new java.util.Scanner(new java.io.File(a[1])).nextInt();
            int wanted = new java.util.Scanner(new java.io.File(a[2])).nextInt();
            System.err.print(got == wanted ? "same" : "differs");
            try { System.exit(got == wanted ? 0 : 1); } finally { System.err.print("late"); } } }"#,
    ),
    (
        "check.c",
        r#"#include <stdio.h>
        #include <stdlib.h>
        int number(char *name) { int n; if (fscanf(fopen(name, "rb"), "%d", &n) < 1) abort(); return n; }
        int main(int n, char **a) { int d = number(a[2]) != number(a[3]);
            fputs(d ? "differs" : "same", stderr); exit(d); }"#,
    ),
    (
        "check.rs",
        r#"fn main() { let read = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap());
            let [got, wanted] = [2, 3].map(|at| read(at).unwrap().parse::<i32>().unwrap());
            eprint!("{}", if got == wanted { "same" } else { "differs" });
            std::process::exit((got != wanted).into()) }"#,
    ),
];

/// Each prints its argument, and a number that depends on the clock's seconds.
const GENERATORS: [(&str, &str); 5] = [
    (
        "gen.c",
        r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(int n, char **a) { srand(time(0)); printf("%s %d", a[1], rand()); }"#,
    ),
    (
        "gen.py",
        "import random, sys, time
random.seed(int(time.time()))
print(sys.argv[1], random.random())",
    ),
    ("unseeded.py", "import random, sys\nprint(sys.argv[1], random.random())"),
    (
        "Gen.java",
        r#"public class Gen { public static void main(String[] a) {
            System.out.println(a[0] + " " + System.currentTimeMillis() / 1000); } }"#,
    ),
    ("gen.pas", "begin randomize; writeln(paramstr(1), ' ', random(1000000000)) end."),
];

/// One that may use a server, and one that may not.
fn runners(name: &str, text: &str) -> Vec<Box<dyn Runner>> {
    let runner = |engine| Some(prepare_text(name, text, engine)?.unwrap().runner());
    [Engine::Snapshot, Engine::Spawn].into_iter().filter_map(runner).collect()
}

fn generate(runner: &mut dyn Runner, argument: &str, clock: u64) -> Called {
    runner
        .call(&[Call { args: &[argument], files: &[], clock, ..Call::default() }], TIME)
        .unwrap()
        .remove(0)
}

fn check(runner: &mut dyn Runner, output: &str) -> Called {
    let files = [("input", &b"1"[..]), ("output", output.as_bytes()), ("answer", b"7")];
    let call =
        Call { args: &["input", "output", "answer"], files: &files, clock: 0, ..Call::default() };
    runner.call(&[call], TIME).unwrap().remove(0)
}

#[test]
fn a_checker_reads_its_files_and_its_crash_is_no_verdict() {
    for (name, text) in CHECKERS {
        for mut runner in runners(name, text) {
            for (output, code, words) in [("7", 0, "same"), ("8", 1, "differs")].repeat(2) {
                let called = check(&mut *runner, output);
                assert_eq!((called.exit_code, called.errors.trim()), (Some(code), words), "{name}");
                assert_eq!(called.output, b"", "{name}");
            }
            let called = check(&mut *runner, "x");
            assert!(matches!(called.end, End::Crashed(_)), "{name}: {called:?}");
            assert_eq!(called.exit_code, None, "{name}");
        }
    }
}

#[test]
fn a_traceback_of_a_ready_script_is_no_verdict() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("check");
    let script = "#!/bin/sh\necho 'Traceback (most recent call last):' >&2\nexit 1\n";
    std::fs::write(&path, script).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let program = prepare_path(&path, Engine::Spawn, &Options::default()).unwrap().unwrap();
    assert_eq!(check(&mut *program.runner(), "7").exit_code, None);
}

#[test]
fn the_clock_of_a_call_decides_a_seed_that_is_taken_from_the_time() {
    for (name, text) in GENERATORS.into_iter().filter(|_| HAS_EVERY_ENGINE) {
        let mut outputs = HashSet::new();
        for mut runner in runners(name, text) {
            for clock in [0, 1, u64::MAX, 1] {
                let called = generate(&mut *runner, "a b", clock);
                assert!(called.output.starts_with(b"a b "), "{name}: {called:?}");
                outputs.insert(called.output);
            }
            // On a busy machine a fresh JVM may take until the next second to start.
            assert!(outputs.len() == 3 || (outputs.len() > 3 && name == "Gen.java"), "{name}");
        }
    }
}

#[test]
fn slow_starters_keep_one_process_for_many_calls() {
    let java = "public class A { public static void main(String[] a) {
        System.out.print(A.class.getClassLoader().getClass().getName()); } }";
    let python = "import os\nprint(os.getppid())";
    for (name, text) in [("A.java", java), ("a.py", python)] {
        if let ([served, fresh], true) = (&mut runners(name, text)[..], HAS_EVERY_ENGINE) {
            let first = generate(&mut **served, "", 0);
            assert_eq!(first, generate(&mut **served, "", 1), "{name}");
            assert_ne!(first, generate(&mut **fresh, "", 0), "{name}");
        }
    }
}

#[test]
fn a_generator_may_print_much_or_write_a_file() {
    let text = "import sys
size = int(sys.argv[1])
out = sys.stdout if size != 2 else open('data.in', 'w')
for _ in range(size): out.write('x' * 1000)
out.flush()";
    for mut runner in runners("much.py", text) {
        for size in [1, 60_000, 1, 2, 1] {
            let called = generate(&mut *runner, &size.to_string(), 0);
            assert_eq!((called.output.len(), called.exit_code), (size * 1000, Some(0)));
        }
    }
}

#[test]
fn every_engine_passes_long_inputs_and_outputs_on() {
    let text = "#include <unistd.h>
        char b[65536]; int main() { for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }";
    let inputs = [2_000_000, 15_000_000, 60_000_000, 1].map(|length| vec![b'7'; length]);
    for engine in ENGINES {
        let Some(program) = prepare_text("copy.c", text, engine) else { return };
        let program = program.unwrap();
        for (run, input) in screen_all(&program, &inputs, TIME).iter().zip(&inputs) {
            assert!(run.output == *input, "{} bytes: {:?}", input.len(), run.end);
        }
    }
}

#[test]
fn a_header_beside_a_generator_may_replace_rand() {
    let folder = tempfile::tempdir().unwrap();
    let header = "#include <cstdio>\n#include <cstdlib>
        int rand() throw() { std::exit(3); }\nvoid srand(unsigned) throw() { std::exit(3); }";
    let main = "#include \"testlib.h\"
        int main(int, char **a) { std::puts(a[1]); return *a[1] == 'r' ? rand() : 0; }";
    std::fs::write(folder.path().join("testlib.h"), header).unwrap();
    let path = folder.path().join("gen.cpp");
    std::fs::write(&path, main).unwrap();
    let Some(program) = prepare_path(&path, Engine::Snapshot, &Options::default()) else { return };
    let mut runner = program.unwrap().runner();
    assert_eq!(generate(&mut *runner, "5", 0).output, b"5\n");
    assert_eq!(generate(&mut *runner, "r", 0).exit_code, Some(3));
}

#[test]
fn a_native_generator_is_served_with_each_calls_argument() {
    // Its address is the same in every case of a server.
    let text = r#"#include <stdio.h>
        int main(int n, char **a) { printf("%p %s", (void *)&n, a[1]); }"#;
    if let ([served, _], true) = (&mut runners("gen.c", text)[..], HAS_EVERY_ENGINE) {
        let mut addresses = HashSet::new();
        for seed in ["1", "2147483647", "", "33", "4", "5"] {
            let output = String::from_utf8(generate(&mut **served, seed, 0).output).unwrap();
            let (address, argument) = output.split_once(' ').unwrap();
            assert_eq!(argument, seed);
            addresses.insert(address.to_owned());
        }
        assert_eq!(addresses.len(), 1);
    }
}

#[test]
fn a_generator_seeded_by_its_process_gets_fresh_ones() {
    let text = r#"#include <stdio.h>
        #include <unistd.h>
        int main(void) { printf("%d", getpid()); }"#;
    for mut runner in runners("gen.c", text) {
        let outputs = (0..12).map(|seed| generate(&mut *runner, "1", seed).output);
        assert!(outputs.collect::<HashSet<_>>().len() >= 9);
    }
}

#[test]
fn a_batch_of_calls_gives_what_each_gives_alone_and_ends_before_a_crash() {
    let text = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(int n, char **a) { if (*a[1] == 'x') abort(); printf("%s %ld", a[1], time(0)); }"#;
    if let ([served, fresh], true) = (&mut runners("gen.c", text)[..], HAS_EVERY_ENGINE) {
        let seeds = [["10"], ["2"], ["300"], ["x"], ["5"]];
        let calls = seeds.iter().zip(0..).map(|(args, clock)| Call {
            args,
            files: &[],
            clock,
            ..Call::default()
        });
        let alone = (0..3).map(|at| generate(&mut **fresh, seeds[at][0], at as u64));
        assert_eq!(served.call(&Vec::from_iter(calls), TIME).unwrap(), Vec::from_iter(alone));
    }
}
