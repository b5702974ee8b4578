//! `scripts/shards` over ssh, on a problem whose files must travel with it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use crate::common::{BINARY, Desk, finish, has_tool, in_project, wait_until};
use crate::ssh::SshServer;
use serde_json::Value;

const SHARDS: [&str; 2] = ["shard-1", "shard-2"];
// GNU parallel must not run or replace any part of these names.
const OUT: &str = "my {= 1 =} night {}";
const PROBLEM: &str = "pair {= 2 =} sum";

struct Machines {
    here: Desk,
    far: SshServer,
}

impl Machines {
    fn new() -> Option<Machines> {
        (has_script_tools() && has_tool("python3")).then_some(())?;
        let here = Desk::new();
        here.bring("examples/pair-sum", PROBLEM);
        // Large inputs would only make the test slow.
        let problem = &format!("{PROBLEM}/problem.toml");
        here.write(problem, here.read(problem).replace("2e5", "20"));
        Some(Machines { here, far: SshServer::start()? })
    }

    /// The problem's folder holds its file, its reference, its generator and its checker.
    fn start(&self, subject: &str, more: &[&str]) -> Child {
        // As a terminal starts it: in a group of its own, and not ignoring Ctrl-C.
        let mut script = self.here.command("env");
        script.arg("--default-signal=INT").arg(in_project("scripts/shards")).process_group(0);
        script.env("HOME", self.here.path("")).env_remove("GRIDFUZZ");
        let folder = Path::new(BINARY).parent().unwrap().display();
        script.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        script.args(["-n", "2", "-j", "2", "-o", OUT, "-S", &self.far.login(), "-f", PROBLEM]);
        script.args([
            "--",
            &format!("{PROBLEM}/{subject}"),
            "-p",
            &format!("{PROBLEM}/problem.toml"),
        ]);
        script.args(more).spawn().unwrap()
    }

    fn cases_here(&self) -> [u64; 2] {
        SHARDS.map(|shard| cases_in(&self.here.path(OUT).join(shard)))
    }

    fn cases_far(&self) -> [u64; 2] {
        let folders = || walkdir::WalkDir::new(self.far.home()).into_iter().flatten();
        SHARDS.map(|shard| {
            let copies = folders().filter(|it| it.file_name() == shard);
            copies.map(|it| cases_in(it.path())).max().unwrap_or(0)
        })
    }

    /// Starts a campaign with no end, and waits until each shard has saved new cases.
    fn start_endless(&self) -> Child {
        let (before, script) = (self.cases_far(), self.start("right.py", &[]));
        wait_until(|| has_grown(before, self.cases_far()));
        script
    }

    /// The processes of gridfuzz that work in the far machine's home.
    fn shard_processes(&self) -> Vec<String> {
        let is_shard = |process: &PathBuf| {
            fs::read_link(process.join("cwd")).is_ok_and(|it| it.starts_with(self.far.home()))
                && fs::read_link(process.join("exe")).is_ok_and(|it| it.ends_with("gridfuzz"))
        };
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let shards = processes.filter(|it| is_shard(&it.path()));
        shards.map(|it| it.file_name().into_string().unwrap()).collect()
    }
}

fn has_script_tools() -> bool {
    has_tool("parallel") && has_tool("rsync")
}

fn has_grown(before: [u64; 2], now: [u64; 2]) -> bool {
    before.iter().zip(now).all(|(before, now)| now > *before)
}

fn kill(signal: &str, processes: &[String]) {
    assert!(!processes.is_empty());
    // A child of gridfuzz may have ended since it was listed, so the exit code says nothing.
    let mut kill = Command::new("bash");
    kill.args(["-c", r#"kill -s "$0" -- "$@""#, signal]).args(processes).status().unwrap();
}

fn json_in(file: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap_or_default()).unwrap_or_default()
}

/// From the state that a shard resumes from.
fn cases_in(shard: &Path) -> u64 {
    let tally = &json_in(shard.join("campaign.json"))["state"]["parts"][0]["trials"][0]["tally"];
    ["compared", "skipped"].iter().filter_map(|count| tally[count].as_u64()).sum()
}

#[test]
fn findings_come_back_and_a_new_campaign_inherits_nothing() {
    let Some(machines) = Machines::new() else { return };
    let merged = || json_in(machines.here.path(OUT).join("merged/results.json"));
    finish(machines.start("wrong.py", &["--cases", "20"])).exits(1).says("Shards: 1/2, 2/2");
    assert_eq!(merged()["results"][0]["findings"][0]["kind"], "wrong-answer");
    assert_eq!(merged()["campaign"]["cases"], 20);
    assert_eq!(machines.cases_far(), [10, 10]);

    fs::remove_dir_all(machines.here.path(OUT)).unwrap();
    finish(machines.start("right.py", &["--cases", "4"])).exits(0);
    assert_eq!(merged()["campaign"]["cases"], 4);
}

#[test]
fn shards_resume_after_a_kill_an_interrupt_and_a_lost_connection() {
    let Some(machines) = Machines::new() else { return };
    let script = machines.start_endless();
    kill("KILL", &machines.shard_processes());
    finish(script).exits(2).says("did not run to their end");
    assert_eq!(machines.cases_here(), machines.cases_far());

    let (before, script) = (machines.cases_here(), machines.start_endless());
    kill("INT", &[format!("-{}", script.id())]);
    finish(script).exits(130).says("Shards: 1/2, 2/2");
    assert!(has_grown(before, machines.cases_here()));
    wait_until(|| machines.shard_processes().is_empty());

    let script = machines.start_endless();
    machines.far.cut();
    finish(script).exits(2).says("Resuming after").says("did not run to their end");
    wait_until(|| machines.shard_processes().is_empty());
    let stranded = machines.cases_far();
    assert_ne!(machines.cases_here(), stranded);

    finish(machines.start("right.py", &[])).exits(2).says("could not be reached");
    machines.far.reconnect();
    finish(machines.start("right.py", &["--cases", "2"])).exits(0);
    assert!(machines.cases_here().iter().zip(stranded).all(|(now, before)| *now >= before));
}

#[test]
fn places_that_cannot_travel_are_refused() {
    let desk = Desk::new();
    let refusals = [("../night", ":", "below this one"), ("night", "2/:", "as localhost")];
    for (out, logins, words) in refusals.into_iter().filter(|_| has_script_tools()) {
        let mut script = desk.command(in_project("scripts/shards"));
        finish(script.args(["-n", "2", "-o", out, "-S", logins]).spawn().unwrap())
            .exits(2)
            .says(words);
    }
}

const REPLACEMENT_STRINGS: [&str; 9] = [
    "{= $_=7 =}",
    "{=",
    "=}",
    "{}",
    "{1} {.} {/} {//} {/.} {#} {%}",
    "{..}",
    ":::",
    "::::",
    "路 'a'",
];

#[test]
fn arguments_reach_gridfuzz_as_they_were_typed() {
    if !has_script_tools() {
        return;
    }
    let desk = Desk::new();
    desk.write("echo", "#!/bin/sh\nprintf '<%s>' \"$@\"\n");
    fs::set_permissions(desk.path("echo"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut script = desk.command(in_project("scripts/shards"));
    script.env("GRIDFUZZ", "./echo").env("PARALLEL", "--plus").env("HOME", desk.path(""));
    finish(script.args(["-n", "1", "-o", OUT, "--"]).args(REPLACEMENT_STRINGS).spawn().unwrap());
    let typed = REPLACEMENT_STRINGS.join("><");
    assert_eq!(
        desk.read(&format!("{OUT}/shards.log")),
        format!("<fuzz><{typed}><--jobs><1><--shard><1/1><--out><{OUT}/shard-1>")
    );
}

#[test]
fn a_log_of_the_users_is_not_replaced() {
    if !has_script_tools() {
        return;
    }
    let desk = Desk::new();
    desk.write("night/jobs.log", "mine");
    let mut script = desk.command(in_project("scripts/shards"));
    finish(script.args(["-n", "1", "-o", "night"]).spawn().unwrap())
        .exits(2)
        .says("night/jobs.log");
    assert_eq!(desk.read("night/jobs.log"), "mine");
}
