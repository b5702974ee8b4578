//! Several references, and what a finding rests on.

use crate::common::{Desk, has_tool};

const ARRAY: &str = "--reads 'n; a[n]' --where '1 <= n <= 2000, -1e9 <= a <= 1e9'";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";

/// A folder of programs that print an array's largest element. `slow.py` finishes only small inputs.
fn desk() -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("fast.py", format!("{READ}print(max(a))\n"));
    desk.write("slow.py", format!("{READ}while n > 30:\n    pass\nprint(sorted(a)[-1])\n"));
    desk.write("wrong.py", format!("{READ}print(max(a + [0]))\n"));
    Some(desk)
}

#[test]
fn a_fast_reference_answers_what_a_slow_one_cannot() {
    let Some(desk) = desk() else { return };
    desk.write("short.py", format!("{READ}print(max(a) + (n > 100))\n"));
    let flags = format!("--ref slow.py --ref fast.py {ARRAY}");
    let ran = desk.run(&format!("check short.py {flags} --cases 800 --time 10m --json")).exits(1);
    assert!(ran.findings()[0]["input"].as_str().unwrap().starts_with("101\n"));
    let input = format!("40\n{}7\n", "1 ".repeat(39));
    assert_eq!(desk.feed(&format!("solve {flags}"), &input).exits(0).stdout, "7\n");
}

#[test]
fn references_that_disagree_are_an_error_with_the_smallest_input() {
    let Some(desk) = desk() else { return };
    let flags = format!("--ref wrong.py --ref slow.py {ARRAY}");
    for ran in [
        desk.run(&format!("check fast.py {flags} --cases 200")),
        desk.feed(&format!("solve {flags}"), "4\n-70 -5 -900 -8\n"),
    ] {
        let ran = ran.exits(2).says("wrong.py prints `0`, and slow.py prints `-1`");
        assert!(ran.stderr.ends_with(":\n1\n-1\n") && !ran.stdout.contains("Wrong answer"));
    }
}

#[test]
fn references_are_held_together_as_the_judge_would() {
    let Some(desk) = desk() else { return };
    desk.write("up.py", "print(0, input())\n");
    desk.write("down.py", "print(input(), 0)\n");
    desk.write("short.py", "print(0)\n");
    desk.write(
        "sum.py",
        "import sys
output, answer = (sum(map(int, open(path).read().split())) for path in sys.argv[2:])
sys.exit(3 if output > answer else output < answer)
",
    );
    let file = "format = 2\nreads = 'n'\nwhere = '1 <= n <= 5'\nreference = ['up.py', 'down.py']\n";
    desk.write("p.toml", file);
    desk.run("check up.py -p p.toml").exits(2).says("--compare any-order");
    desk.run("check up.py -p p.toml --compare any-order").exits(0);
    desk.run("check up.py -p p.toml --checker sum.py").exits(0);
    let check = "check up.py -p p.toml --checker sum.py --ref short.py --ref up.py";
    desk.run(check).exits(2).says("the references disagree");
}

#[test]
fn a_finding_names_what_it_rests_on() {
    let Some(desk) = desk() else { return };
    let premises = "the reference wrong.py and your description of the input";
    desk.run(&format!("check fast.py --ref wrong.py {ARRAY} --cases 40 --out o"))
        .exits(1)
        .says(premises);
    desk.run("report o").exits(0);
    let report = desk.read("o/report.md");
    assert!(report.contains(premises) && !report.contains("statement allows"), "{report}");

    desk.write("crash.py", format!("{READ}print(max(a) + 0 // a[0])\n"));
    let ran = desk.run(&format!("check crash.py --ref fast.py {ARRAY} --cases 40")).exits(1);
    ran.says("Rests on your description");
}

#[test]
fn saved_inputs_get_the_answers_of_a_mended_reference() {
    let Some(desk) = desk() else { return };
    desk.run(&format!("check fast.py --ref wrong.py {ARRAY} --cases 40 --out o")).exits(1);
    desk.run("run fast.py --on o").exits(1);
    desk.run("run fast.py --on o --ref slow.py").exits(0).says("passes 1 of 1");
    desk.run("run wrong.py --on o --ref slow.py").exits(1).says("the reference slow.py");
    desk.run("run fast.py --on o --ref gone.py").exits(2).says("gone.py");

    desk.write("wrong.py", desk.read("slow.py"));
    desk.run("run fast.py --on o").exits(0);
    std::fs::remove_file(desk.path("wrong.py")).unwrap();
    desk.run("run fast.py --on o").exits(1);
}
