//! What users read, word for word. After a change, look through `cargo insta review`, or run
//! `INSTA_UPDATE=always cargo test snapshots::` and read the diff.

use crate::common::{Desk, contents};

/// What depends on the clock or the machine, and the checksum that any change would change.
const FILTERS: [(&str, &str); 4] = [
    (r"\n<!-- gridfuzz sha256 \w+ -->\n", ""),
    (r"(?m)^.* cases/s.*\n|^.* inputs/s.*\n", ""),
    (r"in (under a second|\d+(ms|s|m)( \d+s)?)\b", "in [time]"),
    (r"(?m)^(C|C\+\+|Python|Java|Rust|Pascal|Go|JavaScript)( {2,}).*$", "$1$2[toolchain]"),
];

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        filters => FILTERS.to_vec(),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

/// Runs commands in one folder. `INPUT | ARGUMENTS` gives a command its standard input.
fn transcript(desk: &Desk, commands: &[&str]) -> String {
    let run = |command: &&str| {
        let (input, arguments) = command.split_once(" | ").unwrap_or(("", command));
        let ran = desk.feed(arguments, input);
        let echo = if input.is_empty() { String::new() } else { format!("echo {input} | ") };
        let stderr: String = ran.stderr.lines().map(|line| format!("[stderr] {line}\n")).collect();
        format!(
            "$ {echo}gridfuzz {arguments}\n{stderr}{}[exit {}]\n",
            ran.stdout,
            ran.code.unwrap()
        )
    };
    commands.iter().map(run).collect::<Vec<_>>().join("\n")
}

fn stored() -> Desk {
    let desk = Desk::new();
    desk.bring("tests/stored", ".");
    desk
}

macro_rules! terminal {
    ($($name:ident: $commands:expr,)*) => {$(
        #[test]
        fn $name() {
            assert_snapshot(stringify!($name), &transcript(&stored(), &$commands));
        }
    )*};
}

terminal! {
    check_passes: [
        "check builtin:dp -p zzuli1894",
        "check builtin:formula -p problems/grid.toml --cases 300 --jobs 1",
    ],
    check_findings: ["check builtin:blog-horse-dp -p noip2002 --max-size 4 --out found"],
    check_past_the_statement: ["check builtin:blog-horse-dfs -p p1002 --max-size 3 --no-promises"],
    check_several_subjects: [
        "check builtin:dp builtin:formula-early-mod builtin:formula-no-start-guard -p zzuli1894",
    ],
    check_skips: ["check builtin:dfs -p zzuli1894 --max-size 12"],
    shrink: ["20 20 2 1 | shrink builtin:blog-horse-bfs -p noip2002"],
    fuzz: [
        "fuzz --cases 200 --out sound",
        "fuzz builtin:formula-no-start-guard -p zzuli1894 --cases 100 --out night",
        "fuzz builtin:formula-no-start-guard -p zzuli1894 --cases 300 --out night",
    ],
    merge: ["merge shard-2 shard-1 --out all", "merge campaign-unset --out notes"],
    tests: ["tests builtin:formula-early-mod -p zzuli1894 --out data"],
    draw: [
        "6 6 3 3 | draw -p p1002",
        "2 3 2 2 2 1 1 | draw -p zzuli1894",
        "100 100 2 2 2 50 50 | draw -p cf559c",
    ],
    list: ["list"],
    audit: ["audit"],
    errors: [
        "check builtin:dp -p p1003",
        "check builtin:dq -p p1002",
        "check builtin:blog-cell-dp -p p1002",
        "check missing.cpp -p p1002",
        "check builtin:dp -p p1002 --out campaign-ports",
        "6 6 3 | solve -p p1002",
        "6 6 1 2 | solve -p p1002",
        "6 6 3 3 | shrink builtin:dp -p p1002",
        "merge shard-1 campaign-ports --out all",
        "report programs",
    ],
}

/// Keeps what lies outside each `<tag>…</tag>`, and the opening tag.
fn without(tag: &str, page: &str) -> String {
    let (open, close) = (format!("<{tag}"), format!("</{tag}>"));
    let shorten = |piece: &str| match piece.find(&open) {
        Some(at) => format!("{}…{close}", &piece[..=at + piece[at..].find('>').unwrap()]),
        None => piece.to_owned(),
    };
    page.split_inclusive(&close).map(shorten).collect()
}

#[test]
fn markdown_reports() {
    let desk = stored();
    for folder in ["check-c", "check-several", "check-past", "campaign-unset", "merged", "shrink"] {
        for lang in ["en", "zh"] {
            desk.run(&format!("report {folder} --lang {lang} --figures svg")).exits(0);
            let page = desk.read(&format!("{folder}/report.md"));
            assert_snapshot(&format!("markdown_{folder}_{lang}"), &page);
        }
    }
}

#[test]
fn html_reports() {
    let desk = stored();
    for folder in ["check-several", "campaign-c"] {
        for lang in ["en", "zh"] {
            desk.run(&format!("report {folder} --lang {lang} --format html")).exits(0);
            let page = desk.read(&format!("{folder}/report.html"));
            let page = without("svg", &without("style", &page));
            assert_snapshot(&format!("html_{folder}_{lang}"), &page);
        }
    }
}

/// One small board and one small map stand for the figures that the HTML snapshots leave out.
#[test]
fn figures() {
    let desk = stored();
    desk.run("report check-several --figures svg").exits(0);
    let figure = |(name, bytes)| {
        format!("{name}\n{}\n", without("style", &String::from_utf8(bytes).unwrap()))
    };
    let figures = contents(&desk.path("check-several/report-figures"));
    assert_snapshot("figures", &figures.into_iter().map(figure).collect::<String>());
}
