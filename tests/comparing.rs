//! `--compare`, and what a checker is given and may say.

use crate::common::{BINARY, Desk, Ran, finish, has_tool};
use serde_json::{Value, json};

const NUMBER: &str = "--reads n --where '1 <= n <= 9'";
const ZZULI: &str = "-p zzuli1894 --max-size 4";
const PYRAMID: &str =
    "n = int(input())\nrows = [' ' * (n - i) + '*' * i for i in range(1, n + 1)]\n";

fn desk() -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("pyramid.py", format!("{PYRAMID}print(*rows, sep='\\n')\n"));
    desk.write("flat.py", format!("{PYRAMID}print(*rows)\n"));
    Some(desk)
}

fn causes(ran: &Ran) -> Value {
    ran.findings().iter().map(|finding| finding["cause"].clone()).collect()
}

/// A solution to `zzuli1894` that prints `no_path` for -1, and `end` after each answer.
fn cell_solution(no_path: &str, end: &str) -> String {
    format!(
        "from math import comb
for _ in range(int(input())):
    n, x, y = map(int, input().split())
    ways = comb(2 * n - 2, n - 1) - comb(x + y - 2, x - 1) * comb(2 * n - x - y, n - x)
    print(ways or {no_path}, end={end:?})
"
    )
}

#[test]
fn a_pyramid_on_one_line_is_a_finding_that_names_its_mode() {
    let Some(desk) = desk() else { return };
    let check = format!("check flat.py --ref pyramid.py {NUMBER}");
    let ran = desk.run(&format!("{check} --json")).exits(1).says("--compare tokens");
    let [finding] = &ran.findings()[..] else { panic!("{}", ran.stdout) };
    let shown = ["kind", "cause", "input", "actual"].map(|field| &finding[field]);
    assert_eq!(shown, ["wrong-answer", "layout", "2\n", " * **"]);
    assert!(!desk.run(&check).exits(1).stdout.contains("gridfuzz fix"));
    for flag in ["--compare tokens", "--tolerance 0"] {
        desk.run(&format!("{check} {flag}")).exits(0).says("right on all 9");
    }
    desk.write("padded.py", format!("{PYRAMID}print(*rows, sep=' \\r\\n', end='\\n\\n')\n"));
    desk.run(&format!("check padded.py --ref pyramid.py {NUMBER}")).exits(0);
}

#[test]
fn letter_case_comes_last_and_hides_no_wrong_answer() {
    let Some(desk) = desk() else { return };
    desk.write("odd.py", "print('Yes' if int(input()) % 2 else 'No')\n");
    desk.write("loud.py", "print('YES' if int(input()) in (1, 3, 5, 9) else 'NO')\n");
    let check = format!("check loud.py --ref odd.py {NUMBER}");
    let ran = desk.run(&format!("{check} --json")).exits(1).says("--compare any-case");
    assert_eq!(causes(&ran), json!([null, "letter-case"]));
    assert_eq!(ran.findings()[0]["input"], "7\n");
    desk.run(&check).says("2. Wrong answer [letter-case]").says("gridfuzz fix");
    let lenient = desk.run(&format!("{check} --compare any-case --json")).exits(1);
    assert_eq!(causes(&lenient), json!([null]));
}

#[test]
fn a_function_may_return_its_rows_in_any_order() {
    let Some(desk) = desk() else { return };
    let function = |rows| format!("def pairs(n: int) -> list[list[int]]:\n    return {rows}\n");
    desk.write("up.py", function("[[i, -i] for i in range(n)]"));
    desk.write("down.py", function("[[i, -i] for i in range(n)][::-1]"));
    desk.write("turned.py", function("[[-i, i] for i in range(n)]"));
    for (subject, mode) in [("down.py", "any-order"), ("turned.py", "any-order-nested")] {
        let check = format!("check {subject} --ref up.py --where '1 <= n <= 5' --json");
        let ran = desk.run(&check).exits(1).says(&format!("--compare {mode}\""));
        assert_eq!(causes(&ran), json!(["order"]));
        desk.run(&format!("{check} --compare {mode}")).exits(0);
    }
}

#[test]
fn an_order_that_varies_from_run_to_run_is_only_an_order() {
    let Some(desk) = desk() else { return };
    desk.write("up.py", "print(*range(int(input()) + 20))\n");
    desk.write(
        "any.py",
        "import os\nprint(*sorted(range(int(input()) + 20), key=lambda _: os.urandom(4)))\n",
    );
    let ran = desk.run(&format!("check any.py --ref up.py {NUMBER} --json")).exits(1);
    assert_eq!(causes(&ran), json!(["order"]));
}

#[test]
fn answers_that_two_tests_swap_are_not_put_down_to_order() {
    let Some(desk) = desk() else { return };
    let each = "for _ in range(int(input())):\n";
    desk.write("same.py", format!("{each}    print(input())\n"));
    desk.write("other.py", format!("{each}    print(1 - int(input()))\n"));
    let flags = "--ref same.py --reads 't; t times: x' --where '1 <= t <= 4, 0 <= x <= 1'";
    let ran = desk.run(&format!("check other.py {flags} --cases 60 --json")).exits(1);
    assert_eq!(causes(&ran), json!([null]));
}

#[test]
fn several_tests_that_each_allow_any_order_need_it_at_each_level() {
    let Some(desk) = desk() else { return };
    let each = "for _ in range(int(input())):\n";
    desk.write("up.py", format!("{each}    print(0, input())\n"));
    desk.write("down.py", format!("{each}    print(input(), 0)\n"));
    let flags = "--ref up.py --reads 't; t times: x' --where '1 <= t <= 4, 1 <= x <= 2'";
    let ran = desk.run(&format!("check down.py {flags} --compare any-order --cases 30 --json"));
    assert_eq!(causes(&ran.exits(1).says("--compare any-order-nested")), json!(["order"]));
}

#[test]
fn a_grid_has_its_judges_mode_and_a_cause_shows_behind_layout() {
    let Some(desk) = desk() else { return };
    desk.write("spaced.py", cell_solution("-1", " "));
    let ran = desk.run(&format!("check spaced.py {ZZULI} --json")).exits(1);
    assert_eq!(causes(&ran), json!(["layout"]));
    desk.run(&format!("check spaced.py {ZZULI} --compare tokens")).exits(0);
    desk.write("zero.py", cell_solution("0", "\n").replace("print(", "print('', "));
    let ran = desk.run(&format!("check zero.py {ZZULI} --json")).exits(1);
    assert_eq!(causes(&ran), json!(["zero-for-unreachable", "layout"]));

    let file = "format = 1\nname = 'own'\nlayout = 'cell'\nsquare = true\nmin_size = 1\nmax_size = 3\nmax_tests = 2\nunreachable = '-1'\n";
    for (key, code, words) in [
        ("", 0, "right on all"),
        ("compare = 'lines'", 1, "[layout]"),
        ("compare = ['tokens', 'any-case']", 0, "right on all"),
        ("compare = 'words'", 2, "`words` is no way of comparing"),
    ] {
        desk.write("own.toml", format!("{file}{key}"));
        desk.run("check spaced.py -p own.toml").exits(code).says(words);
    }
}

#[test]
fn the_flag_describes_no_problem_and_is_kept_with_the_results() {
    let Some(desk) = desk() else { return };
    desk.run("check flat.py --compare tokens").exits(2).says("say which problem");
    desk.run("fuzz builtin:dp --compare tokens --cases 5 --out grids").exits(0).says("of grid");
    desk.write("data/1.in", "2\n");
    desk.write("data/1.out", " *\r\n**\r\n");
    desk.run("run pyramid.py --on data").exits(0);
    desk.run("run flat.py --on data").exits(1).says("[layout]");
    desk.run("run flat.py --on data --compare tokens").exits(0);

    desk.write("p.toml", "format = 2\nreads = 'n'\nwhere = '1 <= n <= 9'\nreference = 'pyramid.py'\ncompare = 'tokens'\n");
    desk.run("check flat.py -p p.toml").exits(0);
    desk.run("check flat.py -p p.toml --compare lines --out o").exits(1);
    desk.run("run flat.py --on o").exits(1);
    desk.run("run flat.py --on o --compare tokens").exits(0);
    desk.run("report o").exits(0);
    let report = desk.read("o/report.md");
    let command = report.lines().find(|line| line.contains("gridfuzz shrink")).unwrap();
    let command = command.replace("gridfuzz", &shlex::try_quote(BINARY).unwrap());
    finish(desk.command("sh").args(["-c", &command]).spawn().unwrap()).exits(1).says("[layout]");
}

#[test]
fn a_campaign_keeps_its_mode_and_an_old_one_means_tokens() {
    let Some(desk) = desk() else { return };
    let fuzz = format!("fuzz flat.py --ref pyramid.py {NUMBER} --out night");
    desk.run(&format!("{fuzz} --compare tokens --cases 10")).exits(0);
    desk.run("fuzz --out night --cases 20").exits(0).says("Resuming");
    desk.run(&format!("{fuzz} --cases 30")).exits(2).says("--compare tokens, not lines");

    desk.bring("tests/stored/compare", ".");
    desk.run("fuzz --out before --cases 30").exits(0).says("Resuming after 10");
    desk.run("fuzz spaced.py -p before.toml --shard 1/2 --out before --cases 40")
        .exits(0)
        .says("Resuming");
    desk.run("fuzz --out before --compare lines").exits(2).says("--compare tokens, not lines");
    desk.run("fuzz spaced.py -p before.toml --shard 2/2 --out new --cases 40").exits(1);
    desk.run("merge before new --out all").exits(1).says("[layout]");
    desk.run("run spaced.py --on all").exits(1);
    desk.run("run spaced.py --on before-check").exits(0);
}

#[test]
fn layout_is_not_blamed_where_the_reference_and_a_sample_differ_in_it() {
    let Some(desk) = desk() else { return };
    let file = "format = 2\nreads = 'n'\nwhere = '1 <= n <= 9'\nreference = 'flat.py'\n[[samples]]\ninput = '2'\n";
    desk.write("p.toml", format!("{file}output = \" *\\n**\"\n"));
    desk.run("check pyramid.py -p p.toml").exits(0).says("the right layout is not known");
    desk.write("p.toml", format!("{file}output = '** *'\n"));
    desk.run("check pyramid.py -p p.toml")
        .exits(2)
        .says("fails sample 1")
        .says("--compare any-order");
}

#[test]
fn fix_mends_another_fault_and_says_that_the_layout_is_left() {
    let Some(desk) = desk() else { return };
    desk.write("lines.py", "n = int(input())\nprint(n)\nprint(n + 1)\n");
    desk.write("sol.py", "n = int(input())\nprint(n, n - 1)\n");
    let fix = format!("fix sol.py --ref lines.py {NUMBER} --time 10m");
    desk.run(&format!("{fix} --write"))
        .exits(0)
        .says("all but what only some judges reject")
        .says("[layout]");
    let ran = desk.run(&format!("check sol.py --ref lines.py {NUMBER} --json")).exits(1);
    assert_eq!(causes(&ran), json!(["layout"]));
}

#[test]
fn fix_mends_an_order_that_is_all_that_is_wrong() {
    let Some(desk) = desk() else { return };
    let ordered = |sign| format!("n = int(input())\nprint(*((n, 5) if n {sign} 5 else (5, n)))\n");
    desk.write("up.py", ordered("<"));
    desk.write("sol.py", ordered(">"));
    desk.run(&format!("fix sol.py --ref up.py {NUMBER} --time 10m"))
        .exits(0)
        .says("passes the check");
}

#[test]
fn a_checker_gets_the_bytes_that_were_printed() {
    let Some(desk) = desk() else { return };
    desk.write(
        "two_lines.py",
        r"import sys
output, answer = (open(path, 'rb').read() for path in sys.argv[2:])
sys.exit(3 if answer != b'0\n\n' else output.replace(b' ', b'') != answer)
",
    );
    desk.write("both.py", "print(0)\nprint()\n");
    desk.write("spaced.py", "print(0, '')\nprint()\n");
    desk.write("one.py", "print(0)\n");
    let flags = format!("--ref both.py --checker two_lines.py {NUMBER}");
    desk.run(&format!("check spaced.py {flags}")).exits(0).says("right on all");
    desk.run(&format!("check one.py {flags} --out o")).exits(1);
    desk.run(&format!("tests {flags} --count 2 --out data")).exits(0);
    for on in ["o", "data --checker two_lines.py"] {
        desk.run(&format!("run spaced.py --on {on}")).exits(0);
        desk.run(&format!("run one.py --on {on}")).exits(1);
    }
}

#[test]
fn less_than_full_points_is_wrong_and_is_shown() {
    let Some(desk) = desk() else { return };
    desk.write("echo.py", "print(input())\n");
    desk.write("padded.py", "print(input(), '')\n");
    desk.write("five.py", "print(5)\n");
    let check =
        |subject| desk.run(&format!("check {subject} --ref echo.py --checker judge.py {NUMBER}"));
    let judge = |right: &str, wrong: &str| {
        let source = format!(
            "import sys
given, output = (open(path).read().split() for path in sys.argv[1:3])
code, words = {right} if given == output else {wrong}
print(words, file=sys.stderr)
sys.exit(code)
"
        );
        desk.write("judge.py", source);
    };
    for (right, wrong, shown) in [
        ("(0, 'ok')", "(0, 'partially correct (0) no')", "partially correct (0)"),
        ("(0, 'ok')", "(7, 'points 0.5 half')", "points 0.5"),
        ("(100, 'partially correct (100)')", "(3, 'partially correct (3)')", "scores 100"),
        ("(7, 'points 10')", "(7, 'points 1')", "points 1; the expected answer scores 10"),
    ] {
        judge(right, wrong);
        check("padded.py").exits(0).says("right on all");
        check("five.py").exits(1).says(shown);
    }
    judge("(7, 'points 0')", "(7, 'points 0')");
    check("five.py").exits(2).says("rejects the answer of the reference");
}
