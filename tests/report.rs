//! `gridfuzz report` on the folders that the other commands make, through the real binary.

use std::collections::BTreeSet;
use std::path::Path;

use crate::common::{BINARY, Desk, contents, finish};
use serde_json::{Value, json};

const AWKWARD: &str = "a`b|\\|<script>'$(x)*[y](z)\u{1b}[2J\n名.cpp";

/// A desk whose folder `out` holds the two findings of the second post's program.
fn checked() -> Desk {
    let desk = Desk::new();
    desk.run("check builtin:blog-horse-bfs -p noip2002 --max-size 3 --out out").exits(1);
    desk
}

fn report(desk: &Desk, format: &str, lang: &str) -> String {
    desk.run(&format!("report out --format {format} --lang {lang}")).exits(0);
    desk.read(&format!("out/report.{format}"))
}

fn markdown(desk: &Desk) -> String {
    desk.run("report out --figures svg").exits(0);
    desk.read("out/report.md")
}

fn edit(desk: &Desk, change: impl FnOnce(&mut Value)) {
    let mut results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    change(&mut results);
    desk.write("out/results.json", results.to_string());
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
}

fn between<'a>(text: &'a str, before: &str, after: &'a str) -> Vec<&'a str> {
    text.split(before).skip(1).map(|rest| rest.split_once(after).unwrap().0).collect()
}

fn commands(markdown: &str) -> Vec<&str> {
    between(markdown, "```sh\n", "\n```")
}

/// Runs a command as a reader would, with the binary on PATH.
fn paste(desk: &Desk, command: &str) -> crate::common::Ran {
    let folder = Path::new(BINARY).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    finish(desk.command("sh").env("PATH", path).args(["-c", command]).spawn().unwrap())
}

#[track_caller]
fn assert_figures_match(desk: &Desk, count: usize) {
    let text = desk.read("out/report.md");
    let linked: BTreeSet<&str> = between(&text, "](report-figures/", ")").into_iter().collect();
    let files = contents(&desk.path("out/report-figures"));
    let present =
        files.keys().map(String::as_str).filter(|&name| name != "1-my-board.png").collect();
    assert_eq!((linked.len(), &linked), (count, &present));
}

#[test]
fn a_finding_has_all_its_facts_in_both_languages_and_formats() {
    let desk = Desk::new();
    desk.run("check builtin:blog-horse-bfs -p noip2002 --out out").exits(1);
    let english = [
        "2 findings in all 175,600 legal inputs",
        "A fault found here is in the post",
        "1 1 1 2",
        "start-ignored",
        "matches on all 756 failing and 171,960 passing boards",
        "Where the start is blocked",
        "756 inputs, of 175,600 in all",
        "yes: the statement allows this input",
        "proven: every smaller input was run",
        "first go wrong at (0, 0): 1 instead of 0",
        "Every input was run",
    ];
    let chinese =
        ["全部 175,600 个", "起点不能走", "756 个出错的棋盘", "已证明最小", "过河卒", "马的控制点"];
    for format in ["md", "html"] {
        assert_says(&report(&desk, format, "en"), &english);
        let text = report(&desk, format, "zh");
        assert_says(&text, &chinese);
        let body = text.rsplit("</style>").next().unwrap();
        assert!(!body.contains(" the "), "English is left in:\n{body}");
    }
    let text = markdown(&desk);
    assert_says(&text, &["**Expected**\n\n```text\n0\n```", "**Printed**\n\n```text\n-1\n```"]);
    // The start is controlled from two squares, and the map marks just those.
    let map = desk.read("out/report-figures/2-start-ignored-map.svg");
    assert_eq!(between(&map, r#"class="heat" d=""#, "\"")[1].matches('M').count(), 2);
}

#[test]
fn the_page_needs_nothing_else() {
    let page = report(&checked(), "html", "en");
    assert_eq!(page.matches("<figure>").count(), 4);
    for outside in ["<script", "<link", "<img", "src=", "href=", "url(", "http:", "https:"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn each_command_reproduces_its_finding() {
    let desk = checked();
    let text = markdown(&desk);
    let [marker, start] = commands(&text)[..] else { panic!("{text}") };
    paste(&desk, marker).exits(1).says("marker-printed");
    paste(&desk, start).exits(1).says("start-ignored");
}

#[test]
fn a_failure_past_the_statement_is_not_called_legal() {
    let desk = Desk::new();
    desk.feed("shrink builtin:blog-cell-formula -p zzuli1894 --max-size 33 --out out", "1 33 5 5")
        .exits(1);
    let text = markdown(&desk);
    assert_says(&text, &["only `--max-size 33` does", "No search was made", "31 1 2"]);
    assert!(!text.contains("Fails on") && !text.contains("-map."));
    paste(&desk, commands(&text)[0]).exits(1).says("index-out-of-bounds");
}

#[test]
fn a_long_input_is_reproduced_from_its_saved_file() {
    let desk = Desk::new();
    desk.run("check builtin:dp -p grid --cases 20 --out out").exits(0);
    let input = "30 30\n".to_owned() + &(".".repeat(30) + "\n").repeat(30);
    edit(&desk, |results| {
        results["results"][0]["findings"] = json!([{
            "kind": "crash", "legal": true, "count": 2, "input": input, "line": 7,
            "expected": "30067266499541040", "smallest": "local", "file": "../../elsewhere.in",
        }]);
    });
    let text = markdown(&desk);
    assert_eq!(
        commands(&text),
        ["gridfuzz shrink builtin:dp -p grid --pass-ok out/inputs/dp-grid-crash.in"]
    );
    assert_says(
        &text,
        &["and 19 more lines", "line 7", "not proven", "at least 2 generated cases"],
    );
}

#[test]
fn a_sweep_cut_short_claims_no_more_than_it_ran() {
    let desk = Desk::new();
    desk.run("check builtin:blog-cell-bfs builtin:dfs builtin:formula-no-start-guard no.cpp -p zzuli1894 --out out").exits(2);
    edit(&desk, |results| {
        results["interrupted"] = json!(true);
        results["results"][0]["seconds_to_finish"] = json!(40);
        results["results"][0]["notes"] = json!(["Something went unchecked."]);
    });
    let phrases = [
        "The run was interrupted",
        "of the 9,455 legal single tests",
        "at least 9 inputs",
        "a blank may be untested",
        "`--time 40s` would finish",
        "Something went unchecked.",
        "| `dfs` | no failure found |  |  |\n",
        "Skipped as too costly: 9,261",
        "Not in any post",
        "| `no.cpp` | not tested | cannot read no.cpp",
    ];
    assert_says(&markdown(&desk), &phrases);
}

#[test]
fn a_merged_campaign_names_its_missing_shards() {
    let desk = Desk::new();
    desk.run("fuzz builtin:formula-early-mod -p zzuli1894 --cases 900 --shard 2/3 --out part")
        .exits(1);
    desk.run("merge part --out out");
    let text = markdown(&desk);
    assert_says(&text, &["300 random cases", "Missing shards: 1/3, 3/3", "that may repeat"]);
    assert!(!text.contains("Every input"));
    paste(&desk, commands(&text)[0]).exits(1).says("negative-modulo");
}

#[test]
fn a_table_is_blamed_only_if_it_gives_the_printed_answer() {
    let desk = checked();
    edit(&desk, |results| results["results"][0]["findings"][1]["actual"] = json!("7"));
    let text = markdown(&desk);
    assert!(!text.contains("first go wrong") && !text.contains("paths through"), "{text}");
    assert_says(&desk.read("out/report-figures/2-start-ignored-board.svg"), &["[7]"]);
}

#[test]
fn names_and_output_stay_text() {
    let desk = checked();
    edit(&desk, |results| {
        let result = &mut results["results"][0];
        result["subject"] = json!(AWKWARD);
        result["program_flags"] = json!(["--flags=-DA='b c'"]);
        result["notes"] = json!(["<b>*bold*</b>\n# heading"]);
        result["findings"][0]["actual"] = json!("```\n</pre><script>\u{7}");
        let twin = result.clone();
        results["results"].as_array_mut().unwrap().push(twin);
    });
    let (text, page) = (markdown(&desk), report(&desk, "html", "en"));
    let escaped = [
        r"| a\`b\|\\\|&lt;script&gt;'\$(x)\*\[y\](z)\\u{1b}\[2J\\n名.cpp |",
        r"## ``a`b|\|<script>'$(x)*[y](z)\u{1b}[2J\n名.cpp`` on",
        r"&lt;b&gt;\*bold\*&lt;/b&gt;\\n\# heading",
        "````text\n```\n</pre><script>\\u{7}\n````",
    ];
    assert_says(&text, &escaped);
    assert!(!page.contains("<script") && !page.contains("<b>") && page.contains("名.cpp"));
    assert!(!(text.clone() + &page).contains(|letter: char| letter.is_control() && letter != '\n'));
    let shown =
        paste(&desk, &format!("gridfuzz() {{ printf '<%s>' \"$@\"; }}; {}", commands(&text)[0]));
    let words =
        format!("<shrink><{AWKWARD}><-p><noip2002><--max-size><3><--flags=-DA='b c'><--pass-ok>");
    assert_eq!(shown.exits(0).stdout, words);
}

#[test]
fn writing_again_leaves_just_the_figures_that_are_linked() {
    let desk = checked();
    desk.write("out/report-figures/1-my-board.png", "not gridfuzz's");
    report(&desk, "md", "en");
    assert_figures_match(&desk, 4);
    report(&desk, "md", "zh");
    report(&desk, "html", "en");
    assert_figures_match(&desk, 4);
    markdown(&desk);
    assert_figures_match(&desk, 4);
    desk.run("check builtin:dp -p p1002 --out out").exits(0);
    assert_says(&markdown(&desk), &["Right on all 175,200 legal inputs."]);
    assert_figures_match(&desk, 0);
    assert_eq!(desk.read("out/report-figures/1-my-board.png"), "not gridfuzz's");
}

#[test]
fn results_that_cannot_be_trusted_are_refused() {
    let desk = checked();
    let original = desk.read("out/results.json");
    let damages = [
        ("/format", json!(2), "A newer gridfuzz"),
        ("/results", json!([]), "no subject"),
        ("/results/0/compared", json!(5), "claims every input"),
        ("/results/0/problem", json!("p1002"), "another problem"),
        ("/results/0/definition", Value::Null, "holds no problem"),
        ("/results/0/definition/toml", json!("x"), "problem file"),
        ("/results/0/findings/0/input", json!("1 1 0"), "finding 1: its input cannot be read"),
        ("/results/0/findings/1/expected", json!("5"), "finding 2: its expected answer"),
        ("/results/0/findings/0/legal", json!(false), "legality"),
        ("/results/0/findings/0/kind", json!("odd"), "does not know the name `odd`"),
    ];
    for (place, value, complaint) in damages {
        desk.write("out/results.json", &original);
        edit(&desk, |results| *results.pointer_mut(place).unwrap() = value);
        desk.run("report out").exits(2).says(complaint);
    }
    desk.write("out/results.json", &original[..original.len() / 2]);
    desk.run("report out").exits(2).says("damaged");
    desk.run("report nowhere").exits(2).says("not a folder");
    desk.run("report out/inputs").exits(2).says("results.json");
    assert!(!desk.path("out/report.md").exists());
}

#[test]
fn senseless_details_are_not_drawn() {
    let desk = checked();
    edit(&desk, |results| {
        let finding = &mut results["results"][0]["findings"][1];
        finding["map"] = json!({"by_size": [[0, u32::MAX, u64::MAX]], "by_mark": []});
        finding["diagnosis"]["faults"] = json!([{"fault": "wrong-modulus", "modulus": 0}]);
    });
    markdown(&desk);
    assert_figures_match(&desk, 3);
}

#[test]
fn folders_of_earlier_versions_are_still_written_up() {
    for stored in ["results-1", "campaign-1"] {
        let desk = Desk::new();
        desk.bring(&format!("tests/stored/{stored}"), "out");
        assert_says(&markdown(&desk), &["**Input**", "gridfuzz shrink"]);
    }
}

#[test]
fn a_report_goes_where_it_is_sent_with_figures_of_its_own() {
    let desk = checked();
    desk.run("report out -o blog/post.html").exits(0).says("blog/post.html");
    assert_says(
        &desk.read("blog/post.html"),
        &["horse&#39;s row", "failures", "The seed was 1002"],
    );
    desk.run("report out -o 'blog/my post.md' --figures svg").exits(0);
    assert_says(&desk.read("blog/my post.md"), &["](my%20post-figures/1-marker-printed-map.svg)"]);
    assert!(desk.path("blog/my post-figures/1-marker-printed-map.svg").exists());
    desk.run("report out -o out/results.json").exits(2).says("holds results");
    assert!(!desk.path("out/report.md").exists() && !markdown(&desk).contains("gridfuzz check"));
}
