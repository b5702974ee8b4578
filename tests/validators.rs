//! `--validator`, `--gen-args`, and conditions that are hard to meet.

use crate::common::{Desk, has_tool};

const READ: &str = "import sys\nn = int(input())\na = list(map(int, input().split()))\n";
const ARRAY: &str = "--reads 'n; a[n]' --where '1 <= n <= 2000, 1 <= a <= 100'";

fn desk() -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("right.py", format!("{READ}print(sum(a))\n"));
    Some(desk)
}

#[test]
fn only_legal_inputs_are_compared_counted_and_shown() {
    let Some(desk) = desk() else { return };
    desk.write("assert.py", format!("{READ}assert sum(a) % 2 == 0\n"));
    desk.write("icpc.py", format!("{READ}sys.exit(43 if sum(a) % 2 else 42)\n"));
    desk.write("even.py", format!("{READ}print(sum(a) // 2 * 2)\n"));
    desk.write("wrong.py", format!("{READ}print(sum(a) // 2 * 2 if n < 3 else 0)\n"));
    let few = "--ref right.py --reads 'n; a[n]' --where '1 <= n <= 3, 1 <= a <= 4'";
    desk.run(&format!("check even.py {few}")).exits(1);
    for validator in ["assert.py", "icpc.py"] {
        desk.run(&format!("check even.py {few} --validator {validator}"))
            .exits(0)
            .says("right on all 42 legal inputs");
    }
    let found = desk.run(&format!(
        "check wrong.py --ref right.py {ARRAY} --validator icpc.py --json --out found"
    ));
    assert_eq!(found.exits(1).findings()[0]["input"], "3\n1 1 2\n");
    desk.write("odd.in", "1\n3\n");
    desk.run("run wrong.py --on found").exits(1);
    desk.run(&format!("shrink wrong.py odd.in {few} --validator icpc.py"))
        .exits(2)
        .says("icpc.py rejects this input");
}

#[test]
fn a_validator_that_leaves_too_little_is_named() {
    let Some(desk) = desk() else { return };
    desk.write("typo.py", format!("{READ}assert lenght(a) == n\n"));
    desk.write("one.py", format!("{READ}assert a == [1]\n"));
    desk.write("short.py", format!("{READ}assert n <= 20\n"));
    let check = |validator| {
        desk.run(&format!(
            "check right.py --ref right.py {ARRAY} --validator {validator} --cases 1200"
        ))
    };
    check("typo.py").exits(2).says("rejects nearly everything").says("NameError");
    check("one.py").exits(2).says("rejects nearly everything");
    check("short.py").exits(0).says("No large input was made");
}

#[test]
fn a_generators_arguments_start_small_and_are_shrunk() {
    let Some(desk) = desk() else { return };
    let body = "random.seed(int(sys.argv[1]))\nn = int(sys.argv[2][2:])\nprint(n)\nprint(*[random.randint(1, 9) for _ in range(n)])\n";
    desk.write("gen.py", format!("import random, sys\n{body}"));
    desk.write("wrong.py", format!("{READ}print(sum(a[:300]))\n"));
    let problem = "--ref right.py --gen gen.py --gen-args '{seed} n={1..5000}'";
    let found = desk.run(&format!("check wrong.py {problem} --json")).exits(1).findings();
    assert!(found[0]["input"].as_str().unwrap().starts_with("301\n"), "{found:?}");
    desk.run(&format!("gen {problem} --largest")).exits(0).says("5000");
    desk.run("gen --gen gen.py --gen-args '{n}'").exits(2).says("{1..5000}");
}

#[test]
fn a_pass_shows_an_input_and_a_hard_condition_is_named() {
    let Some(desk) = desk() else { return };
    let one = "--reads 'n; a[n]' --where 'n == 2, 7 <= a <= 8, a[1] > a[2]'";
    desk.run(&format!("check right.py --ref right.py {one}")).exits(0).says("2 / 8 7");
    let limits =
        |condition| format!("--reads 'n; a[n]' --where 'n <= 2e5, 1 <= a <= 1e9, {condition}'");
    desk.run(&format!("gen --largest {}", limits("a[i] + a[j] != 1")))
        .exits(0)
        .says("`a[i] + a[j] != 1` is too costly");
    desk.run(&format!("gen {}", limits("max(a) < min(a)"))).exits(2).says("max(a) < min(a)");
}
