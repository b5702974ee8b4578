//! Campaigns give the same results however they are divided, and lose nothing.

use std::time::Duration;

use crate::common::{
    BINARY, Desk, Ran, contents, finish, has_tool, in_project, signal, wait_until,
};
use serde_json::{Value, json};

const FLAWED: &str = "fuzz builtin:blog-horse-dp builtin:blog-horse-bfs -p noip2002";

/// Everything in the JSON that must not depend on how the work was divided.
fn outcome(ran: &Ran) -> Value {
    let json = ran.json();
    json!([json["results"], json["campaign"]["cases"], json["campaign"]["spread"]])
}

fn undivided(arguments: &str) -> Value {
    outcome(&Desk::new().run(&format!("{arguments} --jobs 1 --out whole --json")).exits(1))
}

#[test]
fn the_default_campaign_is_well_spread() {
    let ran = Desk::new().run("fuzz --cases 3000 --out night --json").exits(0);
    let (json, cases) = (ran.json(), 3000);
    let count = |name: &str| json["campaign"]["spread"][name].as_u64().unwrap();
    assert_eq!(json["results"].as_array().unwrap().len(), 4);
    assert!(count("boards") == cases && count("no_path") * 3 < cases);
    assert!((cases - count("skipped_by_any")) * 3 >= cases && count("skipped_by_any") > 0);
}

#[test]
fn threads_and_extending_change_nothing() {
    let desk = Desk::new();
    desk.run(&format!("{FLAWED} --cases 7 --out night"));
    desk.run(&format!("{FLAWED} --cases 1234 --jobs 3 --out night"))
        .exits(1)
        .says("Resuming after 7 cases");
    let extended = desk.run(&format!("{FLAWED} --cases 5000 --jobs 4 --out night --json")).exits(1);
    assert_eq!(outcome(&extended), undivided(&format!("{FLAWED} --cases 5000")));
    assert_eq!(extended.findings()[0]["input"], "1 1 0 1\n");
    assert_ne!(outcome(&extended), undivided(&format!("{FLAWED} --cases 5000 --seed 2")));
}

#[test]
fn a_failure_in_the_opening_is_reported_and_adds_to_no_count() {
    let campaign = "fuzz builtin:formula-no-start-guard -p zzuli1894 --cases 1";
    let ran = Desk::new().run(&format!("{campaign} --out night --json")).exits(1);
    let result = &ran.json()["results"][0];
    assert_eq!((&result["compared"], &result["skipped"]), (&json!(1), &json!(0)));
    assert_eq!(ran.findings()[0]["input"], "1\n2 1 1\n");
}

#[test]
fn time_counts_earlier_runs() {
    let desk = Desk::new();
    let cases = |goal: &str| {
        let json = desk.run(&format!("{FLAWED} {goal} --out night --json")).json();
        json["campaign"]["cases"].as_u64().unwrap()
    };
    let first = cases("--time 200ms");
    assert_eq!(cases("--time 200ms"), first);
    let more = 2 * first + 100_000;
    assert_eq!(cases(&format!("--time 1h --cases {more}")), more);
}

#[test]
fn kills_at_many_moments_lose_nothing() {
    let (desk, campaign) = (Desk::new(), format!("{FLAWED} --cases 600000"));
    let arguments = format!("{campaign} --out night --json");
    for (moment, name) in (0..24).zip(["KILL", "KILL", "INT", "KILL", "TERM"].iter().cycle()) {
        let child = desk.start(&arguments);
        std::thread::sleep(Duration::from_millis(moment * moment / 2 + moment));
        signal(&child, name);
        let ran = finish(child);
        assert!(matches!(ran.code, None | Some(130 | 1)), "{}", ran.stderr);
    }
    assert_eq!(outcome(&desk.run(&arguments).exits(1)), undivided(&campaign));
    assert!(contents(&desk.path("night")).keys().all(|name| !name.starts_with('.')));
}

#[test]
fn a_running_campaign_saves_findings_keeps_its_folder_and_survives_a_hangup() {
    let desk = Desk::new();
    let child = desk
        .command("nohup")
        .arg(BINARY)
        .args(FLAWED.split(' '))
        .args(["--out", "night"])
        .spawn()
        .unwrap();
    wait_until(|| desk.path("night/inputs/blog-horse-bfs-noip2002-marker-printed.in").exists());
    desk.run(&format!("{FLAWED} --out night")).exits(2).says("another gridfuzz is using night");
    signal(&child, "HUP");
    for _ in 0..2 {
        let saved = desk.read("night/campaign.json");
        wait_until(|| desk.read("night/campaign.json") != saved);
    }
    signal(&child, "TERM");
    finish(child)
        .exits(130)
        .says("marker-printed")
        .says("With no path")
        .says("resumes the campaign");
}

#[test]
fn another_campaigns_folder_is_refused_and_left_whole() {
    let desk = Desk::new();
    desk.run(&format!("{FLAWED} --cases 500 --shard 1/2 --out night")).exits(1);
    let stored = contents(&desk.path("night"));
    let strangers = [
        (format!("{FLAWED} --shard 1/2 --seed 5"), "it has seed 1002, not 5"),
        (format!("{FLAWED} --shard 1/2 --max-size 9"), "not noip2002 --max-size 9"),
        (format!("{FLAWED} --shard 2/2"), "it is shard 1, not shard 2"),
        (FLAWED.to_owned(), "split into 2 shards"),
        (FLAWED.replace("noip2002", "p1002"), "its problem is noip2002, not p1002"),
        (FLAWED.replace("-bfs", "-dfs"), "its subjects are"),
        ("check builtin:dp -p p1002".to_owned(), "holds a campaign"),
    ];
    for (arguments, words) in strangers {
        desk.run(&format!("{arguments} --cases 900 --out night")).exits(2).says(words);
        assert_eq!(contents(&desk.path("night")), stored);
    }
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_left_whole() {
    let (desk, arguments) = (Desk::new(), format!("{FLAWED} --cases 500 --out night"));
    desk.run(&arguments).exits(1);
    let good = desk.read("night/campaign.json");
    let spoiled = [
        (good[..good.len() / 2].to_owned(), "it is damaged"),
        (String::new(), "it is damaged"),
        (good.replacen("\"compared\":500", "\"compared\":900", 1), "checksum does not match"),
        (good.replacen("\"format\":1", "\"format\":2", 1), "it has format 2"),
    ];
    for (text, words) in spoiled {
        desk.write("night/campaign.json", &text);
        desk.run(&arguments).exits(2).says(words);
        desk.run("merge night --out all").exits(2).says(words);
        assert_eq!(desk.read("night/campaign.json"), text);
    }
    let reformatted =
        serde_json::to_string_pretty(&serde_json::from_str::<Value>(&good).unwrap()).unwrap();
    desk.write("night/campaign.json", format!("\u{feff}{}", reformatted.replace('\n', "\r\n")));
    desk.run(&arguments).exits(1);
}

#[test]
fn a_write_that_fails_leaves_the_campaign_whole() {
    let (desk, campaign) = (Desk::new(), format!("{FLAWED} --cases 2000"));
    desk.run(&format!("{FLAWED} --cases 500 --out night")).exits(1);
    let stored = contents(&desk.path("night"));
    // A limit on file size fails a write halfway, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {campaign} --out night");
    finish(desk.command("sh").args(["-c", &script, BINARY]).spawn().unwrap())
        .exits(2)
        .says("cannot write night/campaign.json");
    assert_eq!(contents(&desk.path("night")), stored);
    assert_eq!(outcome(&desk.run(&format!("{campaign} --out night --json"))), undivided(&campaign));
}

#[test]
fn shards_merge_in_any_order_and_count_once() {
    let (desk, campaign) = (Desk::new(), format!("{FLAWED} --cases 4001"));
    for shard in 1..=3 {
        desk.run(&format!("{campaign} --shard {shard}/3 --out s{shard}")).exits(1);
    }
    desk.run(&format!("{FLAWED} --cases 100 --shard 2/3 --out early"));
    desk.run("merge s3 s1 --out part").exits(1).says("MISSING shards: 2/3");
    for (at, folders) in
        ["s1 s2 s3", "s3 s2 s1 s2", "early part s2 s1", "s2 --out part --json #"].iter().enumerate()
    {
        let merged = desk.run(&format!("merge {folders} --out all{at} --json")).exits(1);
        assert_eq!(outcome(&merged), undivided(&campaign), "{folders}");
        assert_eq!(merged.json()["campaign"]["missing_shards"], json!([]));
    }
    desk.run(&format!("{campaign} --shard 2/3 --seed 9 --out stranger"));
    desk.run("merge s1 stranger --out none").exits(2).says("not of the same campaign");
    desk.run("merge s1 s2 --out s3").exits(2).says("holds a shard of its own");
    desk.run(&format!("{campaign} --shard 1/3 --out all0")).exits(2).says("made by `merge`");
}

#[test]
fn the_script_runs_shards_through_gnu_parallel() {
    if !has_tool("parallel") {
        return;
    }
    let (desk, campaign) = (Desk::new(), format!("{FLAWED} --cases 3000"));
    let script = |arguments: &str| {
        let mut command = desk.command(in_project("scripts/shards"));
        command
            .env("GRIDFUZZ", BINARY)
            .args(["-n", "3", "-o", "night {} $x", "--"])
            .args(arguments.split(' ').skip(1));
        finish(command.spawn().unwrap())
    };
    script(&campaign).exits(1).says("Shards: 1/3, 2/3, 3/3");
    assert_eq!(
        outcome(&desk.run("merge 'night {} $x/merged' --out again --json")),
        undivided(&campaign)
    );
    script(&format!("{campaign} --seed 4")).exits(2).says("did not run to their end");
}

#[test]
fn folders_stored_in_format_1_open_whole() {
    let desk = Desk::new();
    desk.bring("tests/stored/campaign-1", "night");
    let campaign = "fuzz builtin:formula-early-mod builtin:blog-cell-bfs -p zzuli1894";
    for cases in [300, 900] {
        let resumed = desk
            .run(&format!("{campaign} --cases {cases} --out night --json"))
            .exits(1)
            .says("Resuming after 300");
        assert_eq!(outcome(&resumed), undivided(&format!("{campaign} --cases {cases}")));
    }
    desk.bring("tests/stored/results-1", "checked");
    desk.run("report checked --format md").exits(0);
    assert!(desk.read("checked/report.md").contains("-232116514"));
}

#[test]
fn an_interrupted_campaign_goes_on_to_the_goal_that_it_was_given() {
    let desk = Desk::new();
    let child = desk.start(&format!("{FLAWED} --time 9h --cases 987654321 --seed 3 --out night"));
    wait_until(|| desk.path("night/campaign.json").exists());
    signal(&child, "INT");
    finish(child).exits(130).says("`gridfuzz fuzz --out night` resumes");
    let state = || serde_json::from_str::<Value>(&desk.read("night/campaign.json")).unwrap();
    let (goal, stored) = (state()["state"]["goal"].clone(), desk.read("night/campaign.json"));
    assert_eq!(goal, serde_json::json!({"cases": 987_654_321, "milliseconds": 32_400_000}));

    let child = desk.start("fuzz --out night");
    wait_until(|| desk.read("night/campaign.json") != stored);
    signal(&child, "INT");
    finish(child).exits(130).says("with seed 3");
    assert_eq!(state()["state"]["goal"], goal);
}
