//! A finding says why it fails, in a few lines, and says nothing that was not tested.

use crate::common::{Desk, has_tool};
use serde_json::{Value, json};

const ARRAY: &str = "--reads 'n; a[n]' --where '1 <= n <= 50, -1e9 <= a <= 1e9'";
const FEW: &str = "--reads 'n; a[n]' --where '1 <= n <= 3, -3 <= a <= 3'";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";
const PAIR: &str = "--reads 'n k' --where '1 <= k <= n <= 1e9'";
const READ_PAIR: &str = "n, k = map(int, input().split())\n";
/// Few cases, and so ample time to explain on a slow machine.
const BRIEFLY: &str = "--ref right.py --cases 60";

fn desk(read: &str, right: &str, wrong: &str) -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("right.py", format!("{read}{right}\n"));
    desk.write("wrong.py", format!("{read}{wrong}\n"));
    Some(desk)
}

fn first_finding(desk: &Desk, problem: &str) -> Value {
    desk.run(&format!("check wrong.py {problem} {BRIEFLY} --json")).exits(1).findings().remove(0)
}

#[test]
fn a_condition_is_in_the_words_of_the_limits_and_holds_when_it_is_added_to_them() {
    let Some(desk) = desk(READ, "print(max(a))", "print(max(a + [0]))") else { return };
    let found = first_finding(&desk, ARRAY);
    let condition = &found["condition"];
    assert_eq!(json!([condition["where"], condition["exact"]]), json!(["a < 0", true]));
    assert!(condition["failing"].as_u64() > Some(30) && condition["passing"].as_u64() > Some(30));
    assert_eq!(
        json!([found["input"], found["nearest_pass"]]),
        json!(["1\n-1\n", {"input": "1\n0\n"}])
    );
    let narrowed = ARRAY.replace("1e9'", "1e9, a < 0'");
    let ran = desk.run(&format!("check wrong.py {narrowed} {BRIEFLY} --seed 5 --json")).exits(1);
    assert_eq!(ran.findings()[0]["count"], ran.json()["results"][0]["compared"]);
    assert_eq!(ran.findings()[0]["condition"], Value::Null);
}

#[test]
fn a_finding_is_a_dozen_lines_and_the_rest_is_for_v_and_the_write_up() {
    let Some(desk) = desk(READ, "print(n, max(a))", "print(n, max(a + [0]))") else { return };
    let command = format!("check wrong.py {ARRAY} {BRIEFLY} --out o");
    let ran = desk.run(&command).exits(1).says("   Printed   1 0\n               ^\n");
    let ran = ran.says("It fails whenever `a < 0` for every a, and nowhere else that was tried.");
    let ran = ran.says("Passes    1 / 0").says("gridfuzz fix wrong.py");
    assert!(!["Unexplained", "seed", "Evidence"].iter().any(|word| ran.stdout.contains(word)));
    desk.run(&format!("{command} -v")).says("seed 1002").says("inside it failed");
    desk.run(&format!("fix wrong.py {FEW} --ref right.py --time 10m --out o")).exits(0);
    desk.run("report o --figures svg").exits(0);
    let report = desk.read("o/report.md");
    for part in
        ["# `wrong.py`: Wrong answer", "> 3 | print(", "whenever `a < 0`", "```diff", ".svg)"]
    {
        assert!(report.contains(part), "no {part} in:\n{report}");
    }
}

#[test]
fn conditions_join_names_and_none_is_given_where_none_holds() {
    for (wrong, condition) in [
        ("print(n - k if k < n else 1)", json!("n == k")),
        ("print(n - k + (n % k == 0))", json!("n % k == 0")),
        ("print(n - k + (hash((n, k)) % 3 == 0))", Value::Null),
    ] {
        let Some(desk) = desk(READ_PAIR, "print(n - k)", wrong) else { return };
        assert_eq!(first_finding(&desk, PAIR)["condition"]["where"], condition, "{wrong}");
    }
}

#[test]
fn a_function_gets_a_condition_and_a_nearest_pass() {
    let head = "class Solution:\n    def best(self, nums: List[int]) -> int:\n        return ";
    let Some(desk) = desk(head, "max(nums)", "max(nums + [0])") else { return };
    let found = first_finding(&desk, "--where '1 <= nums.length <= 50, -99 <= nums[i] <= 99'");
    assert_eq!(found["condition"]["where"], "nums < 0");
    assert_eq!(found["nearest_pass"]["input"], "[0]\n");
}

#[test]
fn the_outputs_or_the_last_words_name_a_cause_on_any_problem() {
    for (wrong, cause) in [
        ("print(n * k)", "missing-modulo"),
        ("print('n is', n)\nprint(n * k % (10**9 + 7))", "extra-output"),
        ("pass", "no-output"),
        ("print(n * k % (10**9 + 7) + 0 // (n - k))", "division-by-zero"),
    ] {
        let Some(desk) = desk(READ_PAIR, "print(n * k % (10**9 + 7))", wrong) else { return };
        assert_eq!(first_finding(&desk, PAIR)["cause"], cause, "{wrong}");
    }
}

#[test]
fn a_failed_assertion_has_its_line() {
    let Some(desk) = desk(READ_PAIR, "print(n)", "").filter(|_| has_tool("gcc")) else { return };
    let body = "int n, k;\nscanf(\"%d %d\", &n, &k);\nassert(k<n);\nprintf(\"%d\\n\", n);";
    desk.write(
        "a.c",
        format!("#include <assert.h>\n#include <stdio.h>\nint main() {{\n{body}\n}}\n"),
    );
    let found =
        desk.run(&format!("check a.c {PAIR} {BRIEFLY} --json")).exits(1).findings().remove(0);
    assert_eq!(json!([found["cause"], found["line"]]), json!(["failed-assertion", 6]));
}

#[test]
fn no_input_that_the_validator_rejects_is_shown_or_counted() {
    let Some(desk) = desk(READ, "print(max(a))", "print(max(a + [0]))") else { return };
    desk.write("legal.py", format!("{READ}exit(0 in a)\n"));
    let found = first_finding(&desk, &format!("{ARRAY} --validator legal.py"));
    assert_eq!(found["nearest_pass"]["input"], "1\n1\n");
}
