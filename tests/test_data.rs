//! Subtasks, and test data as judges keep it.

use std::io::Write;

use serde_json::{Value, json};

use crate::common::{Desk, Ran, contents, has_tool};

const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";
const PROBLEM: &str = "format = 2
name = 'total'
reads = 'n; a[n]'
where = '1 <= n <= 50, 1 <= a <= 100'
reference = 'right.py'
";
const SUBTASKS: &str = "[[subtasks]]\nscore = 20\nwhere = 'n <= 5'
[[subtasks]]\nscore = 30\nwhere = 'a <= 1'
[[subtasks]]\nscore = 50\n";

fn desk() -> Option<Desk> {
    let desk = has_tool("python3").then(Desk::new)?;
    desk.write("right.py", format!("{READ}print(sum(a))\n"));
    desk.write("class/short.py", format!("{READ}print(sum(a[:5]))\n"));
    desk.write("class/ones.py", format!("{READ}print(n)\n"));
    desk.write("plain.toml", PROBLEM);
    desk.write("parts.toml", format!("{PROBLEM}{SUBTASKS}"));
    Some(desk)
}

fn each(ran: &Ran, field: &str) -> Value {
    ran.json()["results"].as_array().unwrap().iter().map(|result| result[field].clone()).collect()
}

fn zip(desk: &Desk, name: &str, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path(name)).unwrap());
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_check_says_which_subtasks_a_wrong_program_keeps() {
    let Some(desk) = desk() else { return };
    let subjects = "class/ones.py class/short.py right.py -p parts.toml --cases 800";
    let ran = desk.run(&format!("check {subjects} --json --out found")).exits(1);
    assert_eq!(each(&ran, "score"), json!([30, 20, 100]));
    assert_eq!(each(&desk.run("run right.py --on found --json").exits(0), "score"), json!([null]));
    desk.run("report found --format csv").exits(0);
    assert!(desk.read("found/report.csv").contains(",20\r\n"));
    desk.run("check class/short.py -p parts.toml --cases 800").exits(1).says("20 of 100 points");
    desk.write("bad.toml", format!("{PROBLEM}{}", SUBTASKS.replace("a <= 1", "m <= 1")));
    desk.run("check right.py -p bad.toml").exits(2).says("subtask 2");
}

#[test]
fn every_format_is_read_back_with_the_same_scores() {
    let Some(desk) = desk() else { return };
    for (format, first) in [
        ("plain", "01.in"),
        ("luogu", "01.in"),
        ("hydro", "01.in"),
        ("icpc", "data/secret/subtask1/01.in"),
    ] {
        let command =
            format!("tests -p parts.toml --count 9 --time 100ms --format {format} --out {format}");
        desk.run(&command).exits(0).says("Subtask 3, for 50 points");
        assert!(desk.path(format).join(first).is_file(), "{format}");
        desk.run(&command).exits(2).says("--force");
        let zip = format!("{format}.zip");
        assert_eq!(desk.path(&zip).is_file(), format != "plain");
        for on in [format, &zip].into_iter().filter(|on| desk.path(on).exists()) {
            let ran = desk.run(&format!("run class right.py --on {on} --json")).exits(1);
            assert_eq!(each(&ran, "score"), json!([30, 20, 100]), "{on}");
        }
    }
    let lengths = ["03", "06", "09"]
        .map(|test| desk.read(&format!("plain/{test}.in")).lines().next().unwrap().to_owned());
    assert_eq!(lengths, ["5", "50", "50"]);
    assert!(desk.read("luogu/config.yml").contains("memoryLimit: 262144"));
    // Without the settings, a test counts wherever it keeps the limits.
    std::fs::remove_file(desk.path("plain/config.yaml")).unwrap();
    let marked = desk.run("run class --on plain -p parts.toml").exits(1);
    marked.says("Name 01 02 03").says("short.py AC AC AC").says("20/100");
}

#[test]
fn tests_scores_a_folder_of_programs_and_counts_the_mutants_left() {
    let Some(desk) = desk() else { return };
    let ran = desk.run("tests class -p parts.toml --count 9 --time 2s --out data").exits(0);
    ran.says("ones.py 30 2").says("short.py 20 1").says("mutants of the reference");
}

#[test]
fn tests_reach_the_greatest_answer_and_a_rare_branch_with_no_wrong_program_given() {
    let Some(desk) = desk().filter(|_| has_tool("gcc")) else { return };
    let source = r#"#include <stdio.h>
        int main(void) {
            int a, b;
            scanf("%d %d", &a, &b);
            printf("%d\n", a + 3 > 2 * b && b + 1 > a ? a : a * (30 - a) * b);
        }"#;
    desk.write("right.c", source);
    desk.write("rare.c", source.replace("b + 1 > a", "b > a"));
    desk.write("capped.c", source.replace("a * (30 - a) * b", "a * (30 - a) * b % 4500"));
    let problem = "--ref right.c --reads 'a b' --where '1 <= a, b <= 20'";
    desk.run(&format!("tests {problem} --time 1m --out data")).exits(0).says("extreme values");
    let ran = desk.run("run rare.c capped.c right.c --on data --json").exits(1);
    let scores = each(&ran, "passed");
    assert_eq!(
        scores.as_array().unwrap().iter().map(|passed| passed == 20).collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn a_package_carries_its_checker_or_is_refused_before_the_search() {
    let Some(desk) = desk() else { return };
    desk.write("spaced.py", format!("{READ}print(f'{{sum(a)}}.0')\n"));
    desk.write(
        "near.py",
        "import sys\nout, ans = (float(open(name).read()) for name in sys.argv[2:])\nsys.exit(int(out != ans))\n",
    );
    let tests =
        |words: &str| desk.run(&format!("tests -p plain.toml --count 2 --time 100ms {words}"));
    for (format, judge) in [
        ("hydro", "--checker near.py"),
        ("icpc", "--checker near.py"),
        ("icpc", "--tolerance 1e-6"),
    ] {
        let out = format!("{format}{}", judge.len());
        tests(&format!("--format {format} {judge} --out {out}")).exits(0);
        desk.run(&format!("run spaced.py --on {out}.zip")).exits(0);
        desk.run(&format!("run class/ones.py --on {out}")).exits(1);
    }
    // The scripts give it ICPC's exit codes.
    let test = "icpc17/data/secret/01";
    for (output, code) in [(format!("{test}.ans"), 42), ("wrong.txt".to_owned(), 43)] {
        desk.write("wrong.txt", "-1\n");
        let call = format!("icpc17/output_validator/run {test}.in {test}.ans . < {output}");
        assert_eq!(desk.command("sh").args(["-c", &call]).status().unwrap().code(), Some(code));
    }
    tests("--format luogu --checker near.py --out no").exits(2).says("only in C++");
    tests("--format hydro --tolerance 1e-6 --out no").exits(2).says("--checker");
    assert!(!desk.path("no").exists());
}

#[test]
fn each_layout_pairs_inputs_with_their_answers() {
    let Some(desk) = desk() else { return };
    for (at, names) in [
        ["input#.txt", "output#.txt"],
        ["in/#.txt", "out/#.txt"],
        ["in/#.in", "out/#.out"],
        ["input/input0#.txt", "output/output0#.txt"],
        ["tests/0#", "tests/0#.a"],
        ["data/secret/#.in", "data/secret/#.ans"],
        ["test/sample-#.in", "test/sample-#.out"],
    ]
    .into_iter()
    .enumerate()
    {
        for (number, texts) in [("1", ["1\n1\n", "1\n"]), ("2", ["\u{feff}2\r\n3 4", "7"])] {
            for (name, text) in names.iter().zip(texts) {
                desk.write(&format!("{at}/{}", name.replace('#', number)), text);
            }
        }
        desk.write(&format!("{at}/read_input.py"), "");
        let files = contents(&desk.path(&at.to_string()));
        let files =
            Vec::from_iter(files.into_iter().map(|(name, bytes)| (format!("top/{name}"), bytes)));
        zip(
            &desk,
            &format!("{at}.zip"),
            &Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, &**bytes))),
        );
        for on in [at.to_string(), format!("{at}.zip")] {
            let ran = desk.run(&format!("run class/ones.py --on {on} --json")).exits(1);
            assert_eq!(
                [each(&ran, "passed"), each(&ran, "total")],
                [json!([1]), json!([2])],
                "{names:?}"
            );
        }
    }
    desk.write("5/data/invalid_input/1.in", "none\n");
    desk.write("5/data/public/1.in", "1\n1\n");
    assert_eq!(
        each(&desk.run("run right.py --on 5 -p plain.toml --json").exits(0), "total"),
        json!([3])
    );
    desk.run("check class/ones.py -p plain.toml --samples 6 --cases 50")
        .exits(1)
        .says("it fails 1 of 2");
    desk.run("check right.py -p plain.toml --ref class/ones.py --samples 6/test")
        .exits(2)
        .says("sample 2");
}

#[test]
fn a_zip_or_a_setting_that_leaves_its_folder_is_refused() {
    let Some(desk) = desk() else { return };
    let run = |on: &str| desk.run(&format!("run right.py --on {on}")).exits(2);
    for name in ["../1.in", "/tmp/1.in", "a/../../1.in", "..\\1.in"] {
        zip(&desk, "bad.zip", &[("2.in", b"1\n1\n"), (name, b"1\n1\n")]);
        run("bad.zip").says("leaves its folder");
    }
    zip(&desk, "huge.zip", &[("1.in", b"1\n1\n")]);
    let mut bytes = std::fs::read(desk.path("huge.zip")).unwrap();
    let directory = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    desk.write("huge.zip", bytes);
    run("huge.zip").says("more than 512 MB");
    desk.write("text.zip", "1\n1\n");
    run("text.zip").says("cannot unpack");
    desk.write(
        "hydro/config.yaml",
        "subtasks:\n- cases:\n  - {input: ../right.py, output: 1.out}\n",
    );
    run("hydro").says("leaves its folder");
    desk.write("hydro/config.yaml", "subtasks: [");
    run("hydro").says("config.yaml");
}

#[test]
fn a_hydro_export_is_judged_by_its_checker_which_gets_testlib_from_here() {
    let Some(desk) = desk().filter(|_| has_tool("gcc")) else { return };
    let config = "checker_type: testlib\nchecker: any.c\nsubtasks:\n- type: sum\n  cases:\n  - {input: a, output: b}\n";
    desk.write("P1/problem.yaml", "title: Total\n");
    desk.write("P1/additional_file/example.in", "none\n");
    desk.write("P1/testdata/config.yaml", config);
    desk.write("P1/testdata/any.c", "#include \"testlib.h\"\nint main(void) { return OK; }\n");
    desk.write("P1/testdata/a", "1\n5\n");
    desk.write("P1/testdata/b", "five\n");
    desk.run("run right.py --on P1").exits(2).says("needs testlib.h");
    desk.write("testlib.h", "#define OK 0\n");
    assert_eq!(each(&desk.run("run right.py --on P1 --json").exits(0), "score"), json!([100]));
}

#[test]
fn samples_that_need_their_packages_checker_are_not_compared_without_one() {
    let Some(desk) = desk() else { return };
    desk.write("data/config.yaml", "checker_type: kattis\nchecker: any.py\n");
    desk.write("data/any.py", "raise SystemExit(42)\n");
    desk.write("data/1.in", "1\n5\n");
    desk.write("data/1.out", "5\n");
    let check = "check right.py -p plain.toml --samples data --cases 20";
    desk.run(check).exits(2).says("--checker");
    desk.run(&format!("{check} --compare lines")).exits(0);
}

#[test]
fn a_sample_goes_to_its_first_subtask_and_a_test_in_none_is_named() {
    let Some(desk) = desk() else { return };
    let sample = "[[samples]]\ninput = \"7\\n1 1 1 1 1 1 1\"\noutput = '7'\n";
    desk.write("sampled.toml", format!("{PROBLEM}{SUBTASKS}{sample}"));
    desk.run("tests -p sampled.toml --count 9 --time 100ms --format luogu --out data")
        .exits(0)
        .says("04 8 sample");
    desk.write("data/10.in", "1\n5\n");
    desk.write("data/10.out", "6\n");
    desk.run("run right.py --on data").exits(1).says("10 fails, but is in no subtask");
}

#[test]
fn tests_names_a_slow_reference_and_judging_that_plain_files_lose() {
    let Some(desk) = desk() else { return };
    let slow = "import time\nwhile time.process_time() < 0.25: pass\nprint(input())\n";
    desk.write("slow.py", slow);
    desk.write(
        "slow.toml",
        "format = 2\nreads = 'n'\nwhere = 'n == 1'\nreference = 'slow.py'\ntime_limit_ms = 100\n",
    );
    let ran =
        desk.run("tests -p slow.toml --compare tokens --count 1 --time 100ms --out data").exits(0);
    ran.says("on test 01, which is over the time limit").says("give `run` the problem too");
}

#[test]
fn small_tests_are_packed_and_a_range_of_numbers_is_wide() {
    let Some(desk) = desk() else { return };
    desk.write("many.py", "for _ in range(int(input())):\n    l, r = map(int, input().split())\n    print(r // 7 - (l - 1) // 7)\n");
    let many =
        "--ref many.py --reads 't; t times: l r' --where '1 <= t <= 300, 1 <= l <= r <= 1e9'";
    desk.run(&format!("tests {many} --count 4 --time 100ms --out data"))
        .exits(0)
        .says("601 many small tests");
    assert_eq!(desk.read("data/01.in"), "1\n1 1\n");
    assert_eq!(desk.read("data/02.in"), "1\n1 1000000000\n");
}

#[test]
fn a_generators_tests_reach_the_end_of_its_range() {
    let Some(desk) = desk() else { return };
    desk.write("gen.py", "import sys\nn = int(sys.argv[2])\nprint(n)\nprint(*[1] * n)\n");
    let problem = "--ref right.py --gen gen.py --gen-args '{seed} {1..5000}'";
    desk.run(&format!("tests {problem} --count 3 --time 100ms --out data"))
        .exits(0)
        .says("5,001 random");
}
