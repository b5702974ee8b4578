//! Reading and writing judge input, and reading problem files.

use super::*;
use crate::task::Inputs;
use crate::tasks::grid::generate::random_case;

fn solve(problem: &Problem, input: &[u8]) -> String {
    token::join(&problem.expected(&problem.read(input).unwrap()).unwrap())
}

fn refusal(name: &str, input: &str) -> String {
    Problem::named(name).read(input.as_bytes()).unwrap_err().to_string()
}

fn define(toml: &str) -> Result<Problem, ProblemError> {
    Problem::define(Definition {
        argument: "own.toml".into(),
        toml: toml.into(),
        scope: Scope::default(),
    })
}

const OWN: &str = "format = 1\nname = \"own\"\nlayout = \"grid\"\nmin_size = 1\nmax_size = 9\n";

#[test]
fn published_answers() {
    let empty = format!("20 20{}", "/....................".repeat(20));
    let published = [
        ("zzuli1894", "2/2 1 2/2 2 2", "1\n-1"),
        ("noip2002", "6 6 3 2", "17"),
        ("noip2002", "8 6 0 4", "1617"),
        ("p1002", "6 6 3 3", "6"),
        ("p1002", "20 20 4 0", "56477364570"),
        ("cses1638", "4/..../.*../...*/*...", "3"),
        ("atcoder-dp-h", "3 4/...#/.#../....", "3"),
        ("atcoder-dp-h", "5 2/../#./../.#/..", "0"),
        ("atcoder-dp-h", &empty, "345263555"),
        ("atcoder-dp-y", "3 4 2/2 2/1 4", "3"),
        ("atcoder-dp-y", "5 5 4/3 1/3 5/1 3/5 3", "24"),
        ("atcoder-dp-y", "100000 100000 1/50000 50000", "123445622"),
        ("cf559c", "3 4 2/2 2/2 3", "2"),
        ("cf559c", "100 100 3/15 16/16 15/99 88", "545732279"),
        ("p1176", "3 1/3 1", "5"),
        ("p1176", "3 3/3 1/3 3/3 1", "0"),
    ];
    for (name, input, answer) in published {
        assert_eq!(
            solve(&Problem::named(name), input.replace('/', "\n").as_bytes()),
            answer,
            "{name} {input}"
        );
    }
}

#[test]
fn what_is_written_reads_back() {
    for name in builtin_names() {
        let problem = Problem::named(name);
        for case in (0..200).map(|index| random_case(problem.rules(), 5, index)) {
            assert_eq!(problem.read(problem.input(&case).as_bytes()).unwrap(), case, "{name}");
        }
    }
}

#[test]
fn input_as_people_save_it_reads_as_clean_input_does() {
    let problem = Problem::named("atcoder-dp-h");
    let clean = "3 4\n...#\n.#..\n....\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let pasted = "３\u{a0}４\u{200b}\n．．．＃\n\u{3000}.#..\n....";
    let saved = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{clean}\u{1a}").into_bytes(),
        format!("\n\n{}", clean.replace(' ', "\t").replace('\n', " \n\n")).into_bytes(),
        utf16(&format!("\u{feff}{}", clean.replace('\n', "\r\n")), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        pasted.as_bytes().to_vec(),
        encoding_rs::GBK.encode("３\u{3000}４\n...#\n.#..\n....").0.into_owned(),
    ];
    // A lone byte of another code page says too little to guess by, and is not misread.
    assert!(problem.read(b"3\xa04\n...#\n.#..\n....").is_err());
    for bytes in saved {
        assert_eq!(
            problem.read(&bytes).unwrap(),
            problem.read(clean.as_bytes()).unwrap(),
            "{bytes:?}"
        );
    }
}

#[test]
fn bad_input_is_refused_with_the_place_and_the_rule() {
    let refused = [
        ("p1002", "", "line 1, column 1: the input ends where the goal's row"),
        ("p1002", "6 6 3\n", "line 1, column 6: the input ends where the horse's column"),
        ("p1002", "6 6 3 3\n9", "line 2, column 1: `9` follows the end"),
        (
            "p1002",
            "6 21 3 3",
            "line 1, column 3: the goal's column is `21`, and must be a whole number from 1 to 20 (--max-size",
        ),
        ("p1002", "6 6 -1 3", "line 1, column 5: the horse's row is `-1`"),
        ("p1002", "6 6 1 2", "line 1, column 5: p1002 promises that the start is free"),
        ("noip2002", "6 6 6 6", "does not stand on the goal"),
        ("zzuli1894", "21", "the number of tests is `21`"),
        (
            "zzuli1894",
            "1\n3 4 1",
            "line 2, column 3: an obstacle's row is `4`, and must be a whole number from 1 to 3",
        ),
        ("grid", "2 2\n..\n...", "line 3, column 1: row 2 has 3 cells, not 2"),
        ("grid", "2 2\n..\n.x", "line 3, column 2: a cell is `.` or `#`, not `x`"),
        ("grid", "99999999999999999999 1", "the number of rows is `99999999999999999999`"),
        (
            "atcoder-dp-h",
            "2 2\n..\n.#",
            "line 3, column 2: atcoder-dp-h promises that the goal is free",
        ),
        (
            "cf559c",
            "3 3 2\n2 2\n2 2",
            "line 3, column 1: cf559c promises that no obstacle is listed twice",
        ),
        ("cf559c", "3 3 4000000000", "the number of obstacles is `4000000000`"),
    ];
    for (name, input, words) in refused {
        assert!(refusal(name, input).contains(words), "{input:?}: {}", refusal(name, input));
    }
}

#[test]
fn only_the_statement_decides_what_is_legal() {
    let problem = Problem::load("p1002", Scope { max_size: Some(25), no_promises: true }).unwrap();
    for (input, legal) in
        [("20 20 20 20", true), ("21 1 5 5", false), ("1 1 0 25", false), ("6 6 1 2", false)]
    {
        assert_eq!(problem.is_legal(&problem.read(input.as_bytes()).unwrap()), legal, "{input}");
    }
    let small = Problem::load("p1002", Scope { max_size: Some(3), no_promises: false }).unwrap();
    assert!(small.read(b"3 3 20 20").is_ok() && small.read(b"4 3 5 5").is_err());
}

#[test]
fn no_path_is_decided_before_the_remainder() {
    let problem = define(&format!("{OWN}modulus = 2\nunreachable = \"无解\"")).unwrap();
    assert_eq!(solve(&problem, b"2 2 .. .."), "0");
    assert_eq!(solve(&problem, b"2 2 .# #."), "无解");
}

#[test]
fn a_bad_problem_file_is_refused_with_the_place_and_the_rule() {
    let refused = [
        (format!("{OWN}modulo = 7"), "line 6: unknown field `modulo`"),
        (format!("{OWN}modulus = 1"), "line 6: `modulus` is 1, and must be from 2"),
        (format!("{OWN}modulus = 1e9+7"), "such as 1000000007"),
        (format!("{OWN}origin = 0"), "line 6: `origin` does not apply"),
        (format!("{OWN}blocked = \".\""), "line 6: `blocked` must differ"),
        (
            format!("{OWN}promises = [\"distinct\"]"),
            "line 6: `promises` holds one that does not apply",
        ),
        (
            format!("{OWN}[[samples]]\ninput = \"1 1 .\"\noutput = \"2\""),
            "sample 1: its output is not the answer",
        ),
        (OWN.replace("= 9", "= 5000"), "line 5: `max_size` is 5000, and must be from 1 to 4096"),
        (OWN.replace("format = 1", "format = 3\nnew_key = 1"), "it has format 3"),
        (OWN.replace("min_size = 1\n", ""), "`min_size` is missing"),
        (OWN.replace("\"own\"", "\"own"), "line 2: "),
        (
            OWN.replace("grid", "list")
                + "min_obstacles = 99\nmax_obstacles = 99\npromises = [\"distinct\"]",
            "allow no input",
        ),
    ];
    for (toml, words) in refused {
        let message = define(&toml).unwrap_err().to_string();
        assert!(message.contains(words), "{toml}: {message}");
    }
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    for (typed, meant) in [
        ("p1003", "p1002"),
        ("dp-h", "atcoder-dp-h"),
        ("zzuli", "zzuli1894"),
        ("gerald", "cf559c"),
        ("过河卒", "noip2002` / `p1002"),
    ] {
        let message = Problem::load(typed, Scope::default()).unwrap_err().to_string();
        assert!(message.contains(&format!("Did you mean `{meant}`")), "{message}");
    }
}

#[test]
fn a_name_from_another_judge_gets_no_suggestion() {
    for typed in ["uva825", "hdu5794", "poj1942", "p3373", "a", "-"] {
        let message = Problem::load(typed, Scope::default()).unwrap_err().to_string();
        assert!(message.contains("gridfuzz list") && !message.contains("mean"), "{message}");
    }
}
