//! `--interactor`, and ICPC's style of checker.

use serde_json::json;

use crate::common::{Desk, has_tool};

const SEARCH: &str = "import sys
low, high = 1, int(sys.stdin.readline())
while low < high:
    middle = (low + high + 1) // 2
    print('?', middle, flush=True)
    if sys.stdin.readline().strip() == '<':
        high = middle - 1
    else:
        low = middle
print('!', low)
";

const ICPC_INTERACTOR: &str = "import sys
n, x = map(int, open(sys.argv[1]).read().split())
print(n, flush=True)
for line in sys.stdin:
    kind, y = line.split()
    if kind == '!':
        open(sys.argv[3] + 'judgemessage.txt', 'w').write(f'it is {x}')
        sys.exit(42 if int(y) == x else 43)
    print('<' if x < int(y) else '>=', flush=True)
sys.exit(43)
";
const FEW: &str = "-p it/problem.toml --where '1 <= x <= n <= 6'";

fn desk() -> Option<Desk> {
    let desk = (has_tool("python3") && has_tool("g++")).then(Desk::new)?;
    desk.bring("examples/guess-number", "it");
    desk.write("right.py", SEARCH);
    desk.write("wrong.py", SEARCH.replace("middle - 1", "middle - 2"));
    Some(desk)
}

#[test]
fn a_wrong_guess_is_shown_with_its_dialogue_by_every_command() {
    let Some(desk) = desk() else { return };
    desk.run(&format!("check it/right.cpp {FEW}")).exits(0).says("right on all 21 legal inputs");
    let found = desk.run("check it/wrong.cpp -p it/problem.toml --cases 900 --json --out found");
    let finding = &found.exits(1).findings()[0];
    assert_eq!(
        json!([finding["input"], finding["dialogue"], finding["expected"], finding["smallest"]]),
        json!(["4 2\n", "< 4\n> ? 3\n< <\n> ! 1", null, "proven"])
    );
    desk.run("report found --format md").exits(0);
    assert!(desk.read("found/report.md").contains("program: ! 1"));
    desk.run("run it/wrong.cpp --on found").exits(1).says("the number is 2");
    desk.run("run right.py --on found").exits(0);
    desk.feed("shrink wrong.py -p it/problem.toml", "1000 500").says("Hidden 4 2");
    let fuzz = "fuzz it/wrong.cpp -p it/problem.toml --out night --cases";
    desk.run(&format!("{fuzz} 50")).exits(1);
    desk.run(&format!("{fuzz} 100")).exits(1).says("judge: 4");
    desk.run(&format!("tests it/wrong.cpp {FEW} --count 4 --format luogu --out data")).exits(0);
    let marked = desk.run("run it/wrong.cpp right.py --on data.zip --json").exits(1).json();
    assert_eq!(marked["results"][1]["score"], 100);
    assert_eq!(marked["results"][0]["findings"][0]["kind"], "wrong-answer");
}

#[test]
fn a_dialogue_that_stops_is_blamed_on_its_real_cause() {
    let Some(desk) = desk() else { return };
    let unflushed = desk
        .read("it/right.cpp")
        .replace("std::cout << \"? \" << middle << std::endl", "printf(\"? %d\\n\", middle)");
    desk.write(
        "unflushed.cpp",
        unflushed.replace("std::cin >> high", "std::cin.tie(0), std::cin >> high"),
    );
    desk.write("unflushed.py", SEARCH.replace(", flush=True", ""));
    desk.write("waits.py", SEARCH.replace("print('!', low)", "input()"));
    desk.write("crashes.py", SEARCH.replace("low = middle", "low = middle + [0][middle // 3]"));
    for (subject, kind, cause, input) in [
        ("unflushed.cpp", "wrong-answer", json!("missing-flush"), "2 1\n"),
        ("unflushed.py", "wrong-answer", json!("missing-flush"), "2 1\n"),
        ("waits.py", "wrong-answer", json!(null), "1 1\n"),
        ("crashes.py", "crash", json!("index-out-of-bounds"), "3 3\n"),
    ] {
        let ran = desk
            .run(&format!("check {subject} -p it/problem.toml --where '1 <= x <= n <= 3' --json"));
        let ran = ran.exits(1);
        let finding = &ran.findings()[0];
        assert_eq!(
            json!([finding["kind"], finding["cause"], finding["input"]]),
            json!([kind, cause, input]),
            "{subject}"
        );
        assert_eq!(ran.json()["results"][0]["skipped"], 0, "{subject}");
    }
}

#[test]
fn the_manuals_interactor_gives_the_message_that_the_manual_shows() {
    let Some(desk) = desk() else { return };
    let page = include_str!("../docs/interactive.md");
    let listing = page.split("```").nth(1).unwrap().trim_start_matches("python");
    desk.write("judge.py", listing.replace("\n   ", "\n"));
    let ran = desk
        .run("check it/wrong.cpp --interactor judge.py --reads 'n x' --where '1 <= x <= n <= 6'");
    ran.exits(1).says("the interactor says: the number is 2");
}

#[test]
fn a_java_writer_that_is_never_flushed_is_named() {
    let Some(desk) = desk().filter(|_| has_tool("javac")) else { return };
    desk.write(
        "Main.java",
        r#"public class Main {
            public static void main(String[] args) {
                java.util.Scanner in = new java.util.Scanner(System.in);
                java.io.PrintWriter out = new java.io.PrintWriter(System.out);
                out.println("? " + in.nextInt());
                out.println(in.next().equals("<") ? "! 1" : "! 2");
                out.close();
            }
        }"#,
    );
    let ran = desk.run("check Main.java -p it/problem.toml --where 'n == 2, x == 1' --json");
    assert_eq!(ran.exits(1).findings()[0]["cause"], "missing-flush");
}

#[test]
fn an_interactor_may_be_icpcs_and_its_own_failure_blames_no_subject() {
    let Some(desk) = desk() else { return };
    desk.write("icpc.py", ICPC_INTERACTOR);
    desk.write("broken.py", ICPC_INTERACTOR.replace("x < int(y)", "x < int(y) + 0 // (5 - n)"));
    let check = |words| desk.run(&format!("check {words} {FEW} --checker-style icpc"));
    check("right.py --interactor icpc.py").exits(0).says("right on all 21");
    check("wrong.py --interactor icpc.py").exits(1).says("the interactor says: it is 2");
    check("right.py --interactor broken.py").exits(2).says("broken.py").says("ZeroDivisionError");
    desk.write(
        "testlib.py",
        ICPC_INTERACTOR
            .replace("42 if", "0 if")
            .replace("43", "1")
            .replace("sys.argv[3] + 'judgemessage.txt'", "sys.argv[2]"),
    );
    desk.run(&format!("check it/right.cpp {FEW} --interactor testlib.py")).exits(0);
    desk.write("silent.py", ICPC_INTERACTOR.replace("'>=', flush=True", "'>='"));
    check("right.py --interactor silent.py").exits(2).says("does not flush its reply");
    desk.run(&format!("check right.py {FEW} --interactor icpc.py")).exits(2);
    // To ICPC, 0 is no verdict.
    check("right.py").exits(2).says("the interactor");
    check("right.py --checker icpc.py").exits(2).says("the interactor alone decides");
}

#[test]
fn an_icpc_output_validator_reads_the_output_from_its_standard_input() {
    let Some(desk) = desk() else { return };
    desk.write(
        "divides.py",
        "import sys\nn = int(open(sys.argv[1]).read())\nd = int(input())\n\
         open(sys.argv[3] + '/judgemessage.txt', 'w').write(f'{d} is no divisor')\n\
         sys.exit(42 if d > 0 and n % d == 0 else 43)\n",
    );
    desk.write("whole.py", "print(input())\n");
    desk.write("half.py", "print(max(1, int(input()) // 2))\n");
    let problem = "--reads n --where '1 <= n <= 9' --checker divides.py --checker-style icpc";
    desk.run(&format!("check whole.py {problem}")).exits(0).says("right on all 9");
    desk.run(&format!("check half.py {problem}")).exits(1).says("2 is no divisor").says("Input 5");
}
