//! Inputs that must be chosen are found, named, and saved.

use serde_json::Value;

use crate::common::{Desk, Ran, has_tool};

fn desk() -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.bring("tests/programs/hacks", ".");
    Some(desk)
}

fn check(
    desk: &Desk,
    subject: &str,
    reference: &str,
    (reads, conditions): (&str, &str),
    more: &str,
) -> Ran {
    desk.write("ref.py", reference);
    desk.run(&format!(
        "check {subject} --ref ref.py --reads '{reads}' --where '{conditions}' --json {more}"
    ))
}

/// The one finding on a Python program that prints 1 where the condition holds, and should print 0.
#[track_caller]
fn finding_where(desk: &Desk, reading: &str, condition: &str, problem: (&str, &str)) -> Value {
    desk.write("sol.py", format!("{reading}\nprint(int({condition}))"));
    check(desk, "sol.py", "print(0)", problem, "--cases 4000").exits(1).findings().remove(0)
}

const NUMBERS: &str = "*v, = map(int, open(0).read().split())";

#[test]
fn values_come_from_the_source_and_from_each_other() {
    let Some(desk) = desk() else { return };
    let array = ("n; a[n]", "1 <= n <= 20, -1e9 <= a <= 1e9");
    assert_eq!(finding_where(&desk, NUMBERS, "-70771 in v", array)["input"], "1\n-70771\n");
    assert_eq!(
        finding_where(&desk, NUMBERS, "any(x and x % (10**8 + 7) == 0 for x in v)", array)["input"],
        "1\n100000007\n"
    );
    let three = ("a b c", "1 <= a, b, c <= 1e9");
    let halved = finding_where(
        &desk,
        NUMBERS,
        "v[0] == v[1] + v[1] and min(len(str(x)) for x in v) > 8",
        three,
    );
    assert_eq!(halved["actual"], "1");
    let word = ("s", "1 <= len(s) <= 20, s in \"a-z\"");
    assert_eq!(finding_where(&desk, "", "'quartz' in input()", word)["input"], "quartz\n");
}

#[test]
fn each_name_reaches_its_extreme_apart_from_the_others() {
    let Some(desk) = desk() else { return };
    let problem = ("n k; a[n]", "1 <= n <= 400, 1 <= k <= 1e6, 7 <= a <= 1e6");
    let found = finding_where(
        &desk,
        NUMBERS,
        "len(v) > 399 and len(str(v[1])) > 6 and max(v[2:]) == 7",
        problem,
    );
    assert!(found["input"].as_str().unwrap().contains(" 1000000\n7 7 7"));
}

#[test]
fn a_finding_names_its_shape_and_what_withstands_it() {
    let Some(desk) = desk().filter(|_| has_tool("g++")) else { return };
    let strong = desk.read("strong.py");
    desk.write("weak.py", strong.replace(", 11, 13, 17, 19, 23, 29, 31, 37]", "]"));
    let prime = check(&desk, "weak.py", &strong, ("n", "2 <= n <= 4e9"), "--cases 2000");
    assert_eq!(
        prime.exits(1).says("pseudoprime").says("withstands").findings()[0]["input"],
        "3215031751\n"
    );

    let words = ("n; s[n]; t[n]", "1 <= n <= 1100, s in \"a-z\", t in \"a-z\"");
    check(&desk, "same_words.c", "input()\nprint(input() == input())", words, "--cases 3000")
        .exits(1)
        .says("Thue–Morse");

    let keys = ("n; a[n]", "1 <= n <= 600, 1 <= a <= 1e9");
    let counting = "input()\nprint(len(set(input().split())))";
    check(&desk, "buckets.cpp", counting, keys, "--cases 3000")
        .exits(1)
        .says("keys that collide in C++");
    // Any large input breaks this one, whatever its shape.
    desk.write(
        "small.py",
        format!("# unordered\n{}", counting.replacen("input()", "assert int(input()) < 400", 1)),
    );
    let small = check(&desk, "small.py", counting, keys, "--cases 3000").exits(1);
    assert!(!small.stdout.contains("withstand"), "{}", small.stdout);
    // Python's keys end in a long run, and it is the run that breaks this one.
    let running = "# dict\ninput()\n*a, = map(int, input().split())\n\
                   print(int(len(set(a)) > 200 and len(set(a[-190:])) == 1))";
    desk.write("run.py", running);
    let run = check(&desk, "run.py", "print(0)", keys, "--cases 3000").exits(1);
    assert!(!run.stdout.contains("collide"), "{}", run.stdout);
}

#[test]
fn limits_that_tie_two_numbers_are_run_whole() {
    let Some(desk) = desk() else { return };
    let problem = ("n m", "1 <= n, m <= 1000, n*m <= 1000");
    let result = check(&desk, "ref.py", "print(0)", problem, "--time 10m").exits(0).json();
    assert_eq!(result["results"][0]["domain"], 7069);
    assert_eq!(result["results"][0]["exhaustive"], true);
    assert_eq!(desk.run("gen --reads n --where '1 <= n <= 16' --largest").stdout, "16\n");
}

#[test]
fn a_check_ends_at_its_first_finding_unless_it_is_given_a_goal() {
    let Some(desk) = desk() else { return };
    desk.write("sol.py", "print(1)");
    let problem = ("n; a[n]", "1 <= n <= 1e5, 0 <= a <= 9");
    let stopped = check(&desk, "sol.py", "print(0)", problem, "")
        .exits(1)
        .says("stopped at its first finding");
    assert_eq!(stopped.json()["results"][0]["sampled"]["random"], 0);
    assert!(
        !check(&desk, "sol.py", "print(0)", problem, "--cases 50").stdout.contains("stopped at")
    );
}

#[test]
fn a_pass_saves_its_slowest_input_beside_the_users_files() {
    let Some(desk) = desk() else { return };
    let problem = ("n; a[n]", "500 <= n <= 500, 0 <= a <= 9");
    let slowest = |more: &str| {
        let ran =
            check(&desk, "ref.py", "print(0)", problem, &format!("--cases 40 --out o {more}"));
        ran.exits(0).json()["results"][0]["slowest"].clone()
    };
    let (first, saved) = (slowest(""), "inputs/ref_py-custom-slowest.in");
    assert!(first["size"] == 501 && first["file"] == saved && first["seconds"].is_f64(), "{first}");
    assert_eq!(desk.read(&format!("o/{saved}")).split_whitespace().count(), 501);
    assert_eq!(slowest("--slowest")["file"], saved);
    desk.run("report o").exits(0);
    assert!(desk.read("o/report.md").contains("did not compare their answers"));
    assert!(desk.read("o/report.md").contains("of the 2 s allowed, on 501 values"));

    desk.write(&format!("o/{saved}"), "mine");
    assert_eq!(slowest("")["file"], "inputs/ref_py-custom-slowest-2.in");
    desk.run("check builtin:dp -p p1002 --max-size 1 --out o").exits(0);
    assert_eq!(desk.path("o/inputs").read_dir().unwrap().count(), 1);
    assert_eq!(desk.read(&format!("o/{saved}")), "mine");
    desk.run("check builtin:dp -p p1002 --slowest").exits(2).says("--reads");
}

#[test]
fn a_test_that_the_reference_cannot_finish_is_shrunk_by_its_parts() {
    let Some(desk) = desk() else { return };
    desk.write("ref.py", format!("{NUMBERS}\nwhile v[0] > 50:\n    pass\nprint(0)"));
    desk.write("sol.py", format!("{NUMBERS}\nprint(int(5 in v[1:]))"));
    desk.write("big.in", format!("2000\n{}", "1 2 3 4 5 6 7 8 ".repeat(250)));
    let ran = desk.run("shrink sol.py big.in --ref ref.py --reads 'n; a[n]' --where '1 <= n <= 1e4, 0 <= a <= 9' --json");
    assert_eq!(
        ran.exits(1).says("does not finish this input soon").findings()[0]["input"],
        "1\n5\n"
    );
}

#[test]
fn a_generator_that_takes_its_seed_for_a_size_is_told_so() {
    let Some(desk) = desk() else { return };
    desk.write("gen.py", "import sys\nfor _ in range(int(sys.argv[1])):\n    print(1)");
    desk.write("sol.py", "print(0)");
    desk.run("check sol.py --ref sol.py --gen gen.py --time 3s").exits(2).says("no size");
}
