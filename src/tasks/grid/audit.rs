//! Every built-in solver against the oracle: inside each statement's limits, then past them.

use std::time::Duration;

use anyhow::Result;

use crate::run::sys;
use crate::search::{Bucket, Checked, Context, Plan, Tally, check};
use crate::store::results::SubjectResult;
use crate::tasks::grid::blog::{PORTS, Port};
use crate::tasks::grid::problem::{Layout, Problem, Scope};
use crate::tasks::grid::solver::Solver;
use crate::tasks::grid::subject::{InProcess, Subject};

const ENUMERATED: [&str; 3] = ["zzuli1894", "noip2002", "p1002"];
const GRID_BOARDS: u64 = 3000;

pub struct Audit {
    pub sound: Vec<SubjectResult>,
    pub ports: Vec<(&'static Port, SubjectResult)>,
    pub limits: Vec<Limit>,
}

/// A port run past its statement's bound.
pub struct Limit {
    pub port: &'static Port,
    pub problem: Problem,
    pub result: SubjectResult,
    /// The sort of failure that appears at the least size, of those that no legal input shows.
    pub new_failure: Option<Bucket>,
}

/// Stops early at Ctrl-C.
pub fn audit(context: &Context, seed: u64) -> Result<Audit> {
    let run = |solver: InProcess, problem: &Problem, cases| -> Result<Option<Checked>> {
        let subject = Subject::InProcess(solver);
        context.bar.set_message(format!("{} on {}", subject.name(), problem.name()));
        let plan = Plan { seed, time: Some(Duration::MAX), cases, fail_fast: false };
        Ok((!sys::interrupted()).then(|| check(context, problem, &subject, plan)).transpose()?)
    };
    let mut audit = Audit { sound: Vec::new(), ports: Vec::new(), limits: Vec::new() };
    for (name, cases) in
        ENUMERATED.map(|name| (name, None)).into_iter().chain([("grid", Some(GRID_BOARDS))])
    {
        let problem = Problem::load(name, Scope::default())?;
        for solver in Solver::ALL {
            audit.sound.extend(
                run(InProcess::Sound(solver), &problem, cases)?.map(|checked| checked.result),
            );
        }
        for port in PORTS.iter().filter(|port| port.problems.contains(&name)) {
            let checked = run(InProcess::Port(port), &problem, None)?;
            audit.ports.extend(checked.map(|checked| (port, checked.result)));
        }
    }
    for port in PORTS.iter().filter(|port| port.in_post) {
        let problem = past_the_statement(port.problems[0])?;
        if let Some(Checked { result, tally }) = run(InProcess::Port(port), &problem, None)? {
            audit.limits.push(Limit {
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

fn first_new_failure(tally: Tally) -> Option<Bucket> {
    let is_new = |bucket: &&Bucket| {
        let mut twin = bucket.sort.clone();
        twin.legal = true;
        !tally.has(&twin)
    };
    tally.buckets.iter().filter(is_new).min_by_key(|bucket| bucket.least_size).cloned()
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
        let is_caught = |name| {
            self.port_results()
                .any(|(port, result)| port.name == name && !result.findings.is_empty())
        };
        PORTS.iter().map(|port| port.name).filter(|&name| !is_caught(name)).collect()
    }
}
