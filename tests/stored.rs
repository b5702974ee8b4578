//! What a release wrote opens whole. tests/stored/README.md says how each folder was made.

use crate::common::{Desk, contents, has_tool};
use serde_json::{Value, json};

const PORTS: &str = "fuzz builtin:blog-horse-dp builtin:blog-horse-bfs -p noip2002";

const CAMPAIGNS: [&str; 9] = [
    "campaign-1",
    "campaign-c",
    "campaign-killed",
    "campaign-ports",
    "campaign-unset",
    "campaign-unstarted",
    "merged",
    "shard-1",
    "shard-2",
];
const CHECKS: [&str; 6] =
    ["check-c", "check-file", "check-past", "check-several", "results-1", "shrink"];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bring("tests/stored", ".");
    desk
}

fn results(desk: &Desk, folder: &str) -> Value {
    serde_json::from_str(&desk.read(&format!("{folder}/results.json"))).unwrap()
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn pick(object: &Value, fields: &str) -> Value {
    fields.split(' ').map(|field| (field, object.get(field).expect(field).clone())).collect()
}

/// A campaign's counts and findings. Sentences are left out, as a later release may reword them.
fn outcome(desk: &Desk, folder: &str) -> Value {
    let finding = |it: &Value| {
        // What an unset local prints depends on the machine.
        let printed = Some(&it["actual"]).filter(|_| it["cause"] != "uninitialised");
        let fields = "kind cause legal count input expected smallest line diagnosis file map";
        json!([pick(it, fields), printed])
    };
    let subject = |it: &Value| {
        let findings: Value = each(&it["findings"]).map(finding).collect();
        json!([pick(it, "subject compared skipped model program_flags error"), findings])
    };
    let json = results(desk, folder);
    let subjects: Value = each(&json["results"]).map(subject).collect();
    json!([subjects, pick(&json["campaign"], "cases spread missing_shards unfinished_shards")])
}

#[track_caller]
fn assert_undivided(desk: &Desk, folder: &str, campaign: &str) {
    let whole = self::desk();
    whole.run(&format!("{campaign} --jobs 1 --out whole")).exits(1);
    assert_eq!(outcome(desk, folder), outcome(&whole, "whole"), "{folder}: {campaign}");
}

/// Resumes a folder up to each number of cases in turn.
#[track_caller]
fn assert_resumes(folder: &str, campaign: &str, totals: &[u64]) {
    let desk = desk();
    let milliseconds = || {
        let json: Value =
            serde_json::from_str(&desk.read(&format!("{folder}/campaign.json"))).unwrap();
        json["state"]["parts"][0]["milliseconds"].as_u64().unwrap()
    };
    for total in totals {
        let (done, spent) = (results(&desk, folder)["campaign"]["cases"].clone(), milliseconds());
        let campaign = format!("{campaign} --cases {total}");
        let ran = desk.run(&format!("{campaign} --out {folder}")).exits(1);
        // Starting again from zero would end with the same counts.
        let said = ran.stderr.replace(',', "");
        assert!(done == 0 || said.contains(&format!("Resuming after {done} ")), "{said}");
        assert!(milliseconds() >= spent);
        assert_undivided(&desk, folder, &campaign);
    }
}

#[test]
fn a_campaign_of_ports_resumes() {
    assert_resumes("campaign-ports", PORTS, &[400, 1500]);
}

#[test]
fn a_killed_campaign_resumes() {
    let subjects = "builtin:formula-early-mod builtin:blog-cell-bfs";
    let campaign = format!("fuzz {subjects} -p zzuli1894 --max-size 6 --seed 7");
    assert_resumes("campaign-killed", &campaign, &[39_000]);
    assert_resumes("campaign-unstarted", &format!("{PORTS} --seed 7"), &[500]);
}

#[test]
fn a_campaign_of_a_c_program_resumes_only_with_that_program() {
    if !has_tool("gcc") {
        return;
    }
    let campaign = "fuzz programs/faulty.c -p p1002 --flags=-DUNUSED=1 --time-limit 2s";
    assert_resumes("campaign-c", campaign, &[400, 1000]);

    let desk = desk();
    let stored = contents(&desk.path("campaign-c"));
    desk.write("programs/sizes.h", desk.read("programs/sizes.h").replace("23", "24"));
    desk.run(&format!("{campaign} --cases 500 --out campaign-c")).exits(2);
    assert_eq!(contents(&desk.path("campaign-c")), stored);
}

#[test]
fn a_campaign_goes_on_checking_every_case_for_an_unset_local() {
    if has_tool("gcc") {
        assert_resumes("campaign-unset", "fuzz programs/unset.c -p p1002", &[350]);
    }
}

#[test]
fn stored_shards_merge_with_each_other_and_with_a_new_one() {
    let (desk, campaign) = (desk(), format!("{PORTS} --cases 900"));
    desk.run("merge shard-2 shard-1 --out two").exits(1);
    assert_eq!(outcome(&desk, "two"), outcome(&desk, "merged"));

    desk.run(&format!("{campaign} --shard 3/3 --out new")).exits(1);
    for (folders, out) in [("shard-1 new shard-2", "a"), ("new merged", "b"), ("new", "merged")] {
        desk.run(&format!("merge {folders} --out {out}")).exits(1);
        assert_undivided(&desk, out, &campaign);
    }
}

#[test]
fn a_stored_shard_is_extended_and_replaces_its_earlier_copy() {
    let (desk, campaign) = (desk(), format!("{PORTS} --cases 1500"));
    for shard in 1..=3 {
        desk.run(&format!("{campaign} --shard {shard}/3 --out shard-{shard}")).exits(1);
    }
    desk.run("merge merged shard-1 shard-2 shard-3 --out all").exits(1);
    assert_undivided(&desk, "all", &campaign);
}

/// The places at which `new` lacks or changes a value of `old`. It may have more fields.
fn losses(place: &str, old: &Value, new: Option<&Value>) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Some(Value::Object(new))) => (old.iter())
            .flat_map(|(key, old)| losses(&format!("{place}.{key}"), old, new.get(key)))
            .collect(),
        (Value::Array(old), Some(Value::Array(new))) if old.len() == new.len() => (0..old.len())
            .flat_map(|at| losses(&format!("{place}[{at}]"), &old[at], new.get(at)))
            .collect(),
        _ if new == Some(old) => Vec::new(),
        _ => vec![format!("{place}: {old} became {}", new.unwrap_or(&json!("(absent)")))],
    }
}

#[test]
fn merging_a_stored_campaign_keeps_every_field_and_input() {
    let desk = desk();
    // The results.json of a killed campaign may be one save behind its state.
    let killed = ["campaign-killed", "campaign-unstarted"];
    for folder in CAMPAIGNS.into_iter().filter(|folder| !killed.contains(folder)) {
        let out = format!("{folder}-again");
        desk.run(&format!("merge {folder} --out {out}")).exits(1);
        let mut old = results(&desk, folder);
        old["command"] = json!("merge");
        // Only a merge misses the other shards.
        match folder {
            "shard-1" => old["campaign"]["missing_shards"] = json!([2, 3]),
            "shard-2" => old["campaign"]["missing_shards"] = json!([1, 3]),
            _ => {}
        }
        let lost = losses(folder, &old, Some(&results(&desk, &out)));
        assert!(lost.is_empty(), "{}", lost.join("\n"));
        let inputs = |folder: &str| contents(&desk.path(folder).join("inputs"));
        assert_eq!(inputs(&out), inputs(folder), "{folder}");
    }
}

fn report(desk: &Desk, folder: &str, format: &str, lang: &str) -> String {
    let figures = if format == "md" { "--figures svg" } else { "" };
    desk.run(&format!("report {folder} --format {format} --lang {lang} {figures} -v")).exits(0);
    desk.read(&format!("{folder}/report.{format}"))
}

/// Letters and digits alone, which no markup or escape changes.
fn letters(text: &str) -> String {
    let escapes = ["&#39;", "&#34;", "&quot;", "<code>", "</code>"];
    let text = escapes.iter().fold(text.to_owned(), |text, escape| text.replace(escape, ""));
    text.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The JSON pointer of each sentence in stored results.
fn sentences(json: &Value) -> Vec<String> {
    let mut places = Vec::new();
    for (at, result) in each(&json["results"]).enumerate() {
        let count = |list: &str| each(&result[list]).count();
        places.push(format!("/results/{at}/error"));
        places.extend((0..count("notes")).map(|nth| format!("/results/{at}/notes/{nth}")));
        places.extend(
            (0..count("findings")).map(|nth| format!("/results/{at}/findings/{nth}/message")),
        );
    }
    places.retain(|place| json.pointer(place).unwrap().is_string());
    places
}

fn assert_reports_are_whole(format: &str) {
    let desk = desk();
    let block = |text: &Value| {
        let text = text.as_str().unwrap().trim_end();
        if format == "md" { format!("\n{text}\n```") } else { format!(">{text}</code></pre>") }
    };
    for folder in CAMPAIGNS.into_iter().chain(CHECKS) {
        let json = results(&desk, folder);
        let [english, chinese] = ["en", "zh"].map(|lang| report(&desk, folder, format, lang));
        let findings = || each(&json["results"]).flat_map(|result| each(&result["findings"]));
        for page in [&english, &chinese] {
            for finding in findings() {
                let printed = Some(&finding["actual"]).filter(|it| it.is_string() && *it != "");
                for text in [&finding["input"], &finding["expected"]].into_iter().chain(printed) {
                    assert!(page.contains(&block(text)), "{folder} lacks {text}:\n{page}");
                }
                assert!(page.contains(finding["cause"].as_str().unwrap()), "{folder}: {finding}");
                // Subjects may share an input, and each must have its own section.
                let alike = findings().filter(|it| it["input"] == finding["input"]).count();
                assert!(page.matches(&block(&finding["input"])).count() >= alike, "{folder}");
            }
        }
        for place in sentences(&json) {
            let sentence = json.pointer(&place).unwrap().as_str().unwrap();
            assert!(letters(&english).contains(&letters(sentence)), "{folder} lacks {sentence}");
            if CAMPAIGNS.contains(&folder) {
                // Its report comes from a state that a checksum guards.
                continue;
            }
            // Translated or not, a sentence that is shown changes the page when it is replaced.
            let mut other = json.clone();
            *other.pointer_mut(&place).unwrap() = json!("Something else");
            desk.write(&format!("{folder}/results.json"), other.to_string());
            let page = report(&desk, folder, format, "zh");
            assert!(page != chinese && page.contains("Something else"), "{folder}: {place}");
        }
    }
}

#[test]
fn markdown_reports_hold_every_finding_and_note() {
    assert_reports_are_whole("md");
}

#[test]
fn html_reports_hold_every_finding_and_note() {
    assert_reports_are_whole("html");
}

#[test]
fn a_check_replaces_stored_results_and_their_inputs() {
    let desk = desk();
    desk.run("check builtin:dp -p zzuli1894 --max-size 3 --out check-c").exits(0);
    assert_eq!(contents(&desk.path("check-c")).into_keys().collect::<Vec<_>>(), ["results.json"]);
}

/// Each refused input breaks one key of the file.
#[track_caller]
fn assert_problem(file: &str, (input, answers): (&str, &str), refused: &[&str]) {
    let (desk, solve) = (desk(), format!("solve -p {file}"));
    assert_eq!(desk.feed(&solve, input).exits(0).stdout, answers);
    for input in refused {
        assert_eq!(desk.feed(&solve, input).code, Some(2), "{file} took {input}");
    }
}

#[test]
fn problem_files_keep_the_meaning_of_their_keys() {
    assert_problem(
        "problems/cell.toml",
        ("3  4 0 1  2 1 1  9 8 0", "3\nnone\n3\n"),
        &["1 1 0 0", "1 10 1 1", "1 3 0 0", "1 3 3 1", "4 2 0 1 2 0 1 2 0 1 2 0 1"],
    );
    assert_problem(
        "problems/horse.toml",
        ("2  6 6 3 2  0 3 1 3", "6\n-1\n"),
        &["1 7 1 8 8", "1 1 1 9 8", "1 6 6 1 2", "1 6 6 4 5", "3 0 0 8 8 0 0 8 8 0 0 8 8"],
    );
    assert_problem(
        "problems/grid.toml",
        ("2  3 5 ooooo ooooo ooooo  2 2 oX Xo", "5\nImpossible\n"),
        &["1 1 2 oo", "1 2 2 .. ..", "1 2 2 Xo oo", "1 2 2 oo oX"],
    );
    assert_problem(
        "problem-1.toml",
        ("3  2 3 0  2 2 0  2 2 1 1 1", "1\n0\nNO\n"),
        &["1 51 1 0", "1 2 2 1 0 0", "1 2 2 2 0 1 0 1", "1 2 2 1 2 1"],
    );
}

#[test]
fn a_problem_of_format_2_is_reported_and_its_campaign_resumes() {
    let desk = Desk::new();
    desk.bring("tests/stored/custom", ".");
    for folder in ["check", "campaign"] {
        desk.run(&format!("report {folder}")).exits(0);
        assert!(desk.read(&format!("{folder}/report.md")).contains("```text\n2 2\n1 1\n```"));
    }
    if has_tool("python3") {
        let resumed = desk.run("fuzz wrong.py -p problem.toml --cases 50 --out campaign --json");
        assert_eq!(resumed.exits(1).says("Resuming after 40").json()["campaign"]["cases"], 50);
        desk.run("fuzz --out campaign").exits(1).says("50 random cases");
    }
}

#[test]
fn a_problem_of_functions_is_reported_and_its_campaign_resumes() {
    let desk = Desk::new();
    desk.bring("tests/stored/function", ".");
    for folder in ["check", "campaign", "run"] {
        desk.run(&format!("report {folder}")).exits(0);
        assert!(desk.read(&format!("{folder}/report.md")).contains("```text\n[0]\n[-1]\n```"));
    }
    desk.run("report check-bounded").exits(0);
    desk.run("check builtin:dp -p bounded.toml").exits(0).says("right on all 185 legal inputs");
    if has_tool("python3") {
        desk.run("fuzz --out campaign --cases 50").exits(1).says("Resuming after 40");
    }
}

#[test]
fn a_folder_alone_resumes_its_campaign() {
    let desk = desk();
    let cases = |command: &str| {
        let ran = desk.run(&format!("fuzz {command} --json")).exits(1).says("Resuming after");
        ran.json()["campaign"]["cases"].clone()
    };
    // These folders record no goal, so a finished one is only shown again.
    assert_eq!(cases("--out shard-2"), 300);
    assert_eq!(cases("--out shard-2 --cases 1200"), 400);
    assert_undivided(&desk, "shard-2", &format!("{PORTS} --cases 1200 --shard 2/3"));
    assert_eq!(cases("--out campaign-killed --cases 38000"), 38_000);
    desk.run("fuzz --out shard-2 --seed 5").exits(2).says("it has seed 1002, not 5");
    desk.run("fuzz --out merged").exits(2).says("made by `merge`");
    if has_tool("gcc") {
        assert_eq!(cases("--out campaign-c --cases 420"), 420);
        std::fs::remove_file(desk.path("programs/faulty.c")).unwrap();
        desk.run("fuzz --out campaign-c").exits(2).says("from where it was started");
    }
}

#[test]
fn modes_and_several_references_are_reported_and_their_campaign_resumes() {
    let desk = Desk::new();
    desk.bring("tests/stored/compare", ".");
    desk.run("report campaign").exits(0);
    let report = desk.read("campaign/report.md");
    for words in ["layout", "letter-case", "order", "lines.py, also.py", "--compare=lines"] {
        assert!(report.contains(words), "no {words} in {report}");
    }
    if has_tool("python3") {
        desk.run("fuzz --out campaign --cases 50").exits(1).says("Resuming after 40");
    }
}

#[test]
fn the_files_that_a_judge_wants_are_reported_and_their_campaign_resumes() {
    let desk = Desk::new();
    desk.bring("tests/stored/files", ".");
    for folder in ["check", "campaign"] {
        assert!(report(&desk, folder, "md", "en").contains("the judge wants stone.out"));
    }
    if has_tool("python3") {
        let resumed = desk.run("fuzz --out campaign --cases 50 --json").exits(1);
        assert_eq!(resumed.says("Resuming after 40").findings()[0]["count"], 50);
    }
}

#[test]
fn a_slowest_run_is_reported_and_a_campaign_of_the_second_generator_resumes() {
    let desk = Desk::new();
    desk.bring("tests/stored/slowest", ".");
    assert!(report(&desk, "check", "md", "en").contains("of the 2 s allowed, on 4 values"));
    if has_tool("python3") {
        let resumed = desk.run("fuzz --out campaign --cases 50 --json").exits(1);
        assert!(resumed.says("Resuming after 40").findings()[0]["count"].as_u64() >= Some(10));
    }
}

#[test]
fn a_dialogue_and_subtasks_are_reported_and_their_campaign_resumes() {
    let desk = Desk::new();
    desk.bring("tests/stored/judged", ".");
    let written = report(&desk, "check", "md", "en");
    assert!(
        written.contains("judge:   10\nprogram: 1") && written.contains("40 of 100"),
        "{written}"
    );
    if has_tool("python3") {
        let resumed = desk.run("fuzz --out campaign --cases 50 --json").exits(1);
        assert_eq!(resumed.says("Resuming after 40").findings()[0]["dialogue"], "< 10\n> 1");
    }
}
