//! Minimises one failing input that the user gave.

use std::cell::Cell;
use std::time::Duration;

use super::findings::{findings, named_faults, upheld_cause};
use super::minimise::Minimiser;
use super::tally::{Bucket, Example, Sort};
use super::{Context, Error, Patience, Recheck, Search, Tally, Todo, lock, unless_interrupted};
use crate::store::results::SubjectResult;
use crate::support::text::counted;
use crate::task::judge::Verdict;
use crate::tasks::grid::diagnose::Evidence;
use crate::tasks::grid::generate::Opening;
use crate::tasks::grid::problem::{Case, Problem};
use crate::tasks::grid::subject::Subject;

const TIME_TO_CALIBRATE: Duration = Duration::from_secs(5);

/// The result has no finding where the input passes, and nothing compared where it was skipped.
pub fn shrink_input(
    context: &Context,
    problem: &Problem,
    subject: &Subject,
    case: &Case,
) -> Result<SubjectResult, Error> {
    loop {
        let mut search = Search::new(context, problem, std::slice::from_ref(subject));
        let result = unless_interrupted(attempt(&mut search, case))?.flatten();
        if search.take_disputes().is_empty() {
            return Ok(result.unwrap_or_else(|| search.result_of(Tally::default())));
        }
    }
}

fn attempt(search: &mut Search, case: &Case) -> Result<Option<SubjectResult>, Error> {
    let verdict = {
        let (trial, worker) = (&search.trials[0], &mut lock(&search.hands[0]).workers[0]);
        let screened = worker.judge_one(trial, case, trial.pace.full())?;
        worker.recheck(trial, case, screened, Recheck::Calibrating)?
    };
    let Verdict::Failed(mut failure) = verdict else {
        let mut tally = Tally::default();
        tally.record(search.problem, case, verdict, false);
        return Ok(Some(search.result_of(tally)));
    };
    let case = failure.culprit.take().map_or_else(|| case.clone(), Case::from);
    // A failure at a limit has no cause to keep, and the opening would be slow.
    let mut tally =
        if failure.kind.is_limit() { Tally::default() } else { gather_evidence(search)? };
    let sort = Sort::of(search.problem, &tally.model, &case, &failure, &mut Evidence::default());
    let mut bucket = Bucket::new(sort, Example::new(case.clone(), (*failure).clone()));
    tally.record(search.problem, &case, Verdict::Failed(failure), false);
    if search.is_disputed() {
        return Ok(None);
    }
    let runs = minimise(search, &tally, &mut bucket)?;
    Ok(Some(conclude(search, tally, bucket, runs)))
}

/// The opening tells which causes stand, and so which smaller failures are the same failure.
fn gather_evidence(search: &mut Search) -> Result<Tally, Error> {
    let opening = Opening::new(search.problem, &[], false);
    let light = Todo::below(opening.len()).keeping(|index| opening.is_light(index));
    let opened = search.calibrate(&opening, light, TIME_TO_CALIBRATE)?;
    let mut tally = search.tallies[0].fresh_part();
    for (_, index, verdict) in opened {
        tally.record(search.problem, &opening.case(index), verdict, false);
    }
    Ok(tally)
}

/// Returns the number of runs.
fn minimise(search: &Search, tally: &Tally, bucket: &mut Bucket) -> Result<u64, Error> {
    let (bar, runs) = (&search.context.bar, Cell::new(0));
    let on_progress = |more: u64, smaller: Option<&Case>| {
        runs.set(runs.get() + more);
        bar.inc(more);
        if let Some(case) = smaller {
            let (cells, marks) =
                (counted(case.cells(), "cell"), counted(case.marks() as u64, "obstacle"));
            bar.set_message(format!("smallest so far: {cells}, {marks}"));
        }
    };
    let (start, cause) = (bucket.sort.clone(), upheld_cause(tally, &bucket.sort));
    // A legal input stays legal. One past the statement may come back inside it.
    let is_same = |sort: &Sort| {
        sort.kind == start.kind
            && upheld_cause(tally, sort) == cause
            && (sort.legal || !start.legal)
    };
    let worker = &mut lock(&search.hands[0]).workers[0];
    let mut minimiser = Minimiser {
        worker,
        trial: &search.trials[0],
        model: &tally.model,
        on_progress: &on_progress,
    };
    bucket.shown = minimiser.confirm(&bucket.smallest, Recheck::Calibrating)?;
    unless_interrupted(minimiser.minimise(
        bucket,
        Patience::Unbounded,
        Recheck::Calibrating,
        &is_same,
    ))?;
    Ok(runs.get())
}

/// One finding, for the one input given, with the evidence that the opening gave for its cause.
fn conclude(search: &mut Search, mut tally: Tally, minimised: Bucket, runs: u64) -> SubjectResult {
    let Some(shown) = minimised.shown else {
        return search.result_of(Tally { skipped: 1, ..Tally::default() });
    };
    let legal = search.problem.is_legal(&shown.example.case);
    for bucket in tally.buckets.iter_mut().filter(|bucket| bucket.sort == minimised.sort) {
        bucket.shown = Some(shown.clone());
    }
    let mut findings = findings(search.problem, &tally);
    for finding in &mut findings {
        (finding.count, finding.legal, finding.map) = (1, legal, Default::default());
    }
    let model = named_faults(&tally, &findings);
    SubjectResult { compared: runs + 1, findings, model, ..search.result_of(Tally::default()) }
}

impl Search<'_> {
    fn result_of(&mut self, tally: Tally) -> SubjectResult {
        self.tallies[0] = tally;
        self.result()
    }
}
