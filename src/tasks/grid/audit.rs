//! Every built-in solver against the oracle: inside each statement's limits, then past them.

use std::time::Duration;

use anyhow::Result;

use super::blog::{PORTS, Port};
use super::subject::{of_port, of_solver};
use super::{Layout, Problem, Scope, Solver};
use crate::run::sys;
use crate::search::{
    self, Bucket, CheckOptions, Checked, Focus, Goal, Pool, Signature, Subject, Tally,
};
use crate::tasks::results::SubjectResult;
use crate::wording::{Lang, say};

/// Each with how many of its inputs to run, where that is not all.
const PROBLEMS: [(&str, Option<u64>); 4] =
    [("zzuli1894", None), ("noip2002", None), ("p1002", None), ("grid", Some(3000))];

/// What each built-in solver showed.
#[derive(Default)]
pub struct Audit {
    pub sound: Vec<SubjectResult>,
    pub ports: Vec<(&'static Port, SubjectResult)>,
    pub limits: Vec<PastLimit>,
}

/// A port run past its statement's bound.
pub struct PastLimit {
    pub port: &'static Port,
    pub problem: Problem,
    pub result: SubjectResult,
    /// The failure that appears at the least size, of those that no legal input shows.
    pub new_failure: Option<(Signature, Bucket<Problem>)>,
}

/// Stops early at Ctrl-C.
pub fn audit(pool: &Pool, seed: u64) -> Result<Audit> {
    let run = |subject: Subject<Problem>, problem: &Problem, cases| {
        let (who, name) = (&subject.name, problem.name());
        pool.bar.set_message(say!(
            Lang::current(),
            "audit-progress",
            subject = who,
            problem = name
        ));
        let goal = Goal { cases, time: Some(Duration::MAX) };
        let options = CheckOptions { seed, goal, focus: Focus::EveryFinding };
        (!sys::interrupted()).then(|| search::check(pool, problem, &subject, options)).transpose()
    };
    let mut audit = Audit::default();
    for (name, cases) in PROBLEMS {
        let problem = Problem::load(name, Scope::default())?;
        for solver in Solver::ALL {
            let checked = run(of_solver(solver), &problem, cases)?;
            audit.sound.extend(checked.map(|checked| SubjectResult::of(checked.result, None)));
        }
        for port in PORTS.iter().filter(|port| port.problems.contains(&name)) {
            let checked = run(of_port(port), &problem, None)?;
            audit
                .ports
                .extend(checked.map(|checked| (port, SubjectResult::of(checked.result, None))));
        }
    }
    for port in PORTS.iter().filter(|port| port.in_post) {
        let problem = past_the_statement(port.problems[0])?;
        if let Some(Checked { result, tally, .. }) = run(of_port(port), &problem, None)? {
            let result = SubjectResult::of(result, None);
            audit.limits.push(PastLimit {
                port,
                problem,
                result,
                new_failure: first_new_failure(tally),
            });
        }
    }
    Ok(audit)
}

/// Far enough to pass the end of every table that is not simply generous.
fn past_the_statement(name: &str) -> Result<Problem> {
    let max_size = match Problem::load(name, Scope::default())?.layout() {
        Layout::Horse => 28,
        _ => 40,
    };
    Ok(Problem::load(name, Scope { max_size: Some(max_size), no_promises: false })?)
}

fn first_new_failure(tally: Tally<Problem>) -> Option<(Signature, Bucket<Problem>)> {
    let is_new = |it: &Signature| !tally.buckets.contains_key(&Signature { legal: true, ..*it });
    let new = tally.buckets.clone().into_iter().filter(|(signature, _)| is_new(signature));
    new.min_by_key(|(_, bucket)| bucket.least_size)
}

impl Audit {
    pub fn results(&self) -> Vec<SubjectResult> {
        self.sound.iter().chain(self.port_results().map(|(_, result)| result)).cloned().collect()
    }

    fn port_results(&self) -> impl Iterator<Item = (&'static Port, &SubjectResult)> {
        let inside = self.ports.iter().map(|(port, result)| (*port, result));
        inside.chain(self.limits.iter().map(|limit| (limit.port, &limit.result)))
    }

    pub fn sound_solvers_agree(&self) -> bool {
        self.sound.iter().all(|result| result.findings.is_empty() && result.compared > 0)
    }

    /// Each port has a known flaw, inside its limits or past them. These are the ones not caught.
    pub fn escaped(&self) -> Vec<&'static str> {
        let failed = || self.port_results().filter(|(_, result)| !result.findings.is_empty());
        let is_caught = |name| failed().any(|(port, _)| port.name == name);
        PORTS.iter().map(|port| port.name).filter(|&name| !is_caught(name)).collect()
    }
}
