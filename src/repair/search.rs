//! The search for a fix: rounds of drafts, and a whole check of each candidate that they leave.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
use tracing::info;

use super::aim::Aim;
use super::candidate::Candidate;
use super::draft::{Draft, Drafter};
use super::edits;
use super::error::RepairError;
use super::file::SourceFile;
use super::fix::Fix;
use super::job::RepairJob;
use super::order::Suspicion;
use super::queue::{Batch, CandidateQueue};
use super::screen::{Screen, Screened};
use super::syntax::ParsedSource;
use super::verify::{Verification, Verifier};
use crate::run::sys::interrupted;
use crate::run::{Program, Runner};
use crate::search::{CheckOptions, Focus, Goal, Pool, SubjectResult, Watching, check_watched};
use crate::support::clock::Deadline;
use crate::task::{Pretests, Task};
use crate::tasks::Statement;
use crate::wording::{Lang, say};

/// Candidates that were cut off get this many times as long, once all others have been tried.
const SECOND_PATIENCE: u32 = 25;
/// The check of the small pretests may take this part of the time for edits.
const BRIEF_CHECK_SHARE: u32 = 10;
const LEAST_BRIEF_CHECK: Duration = Duration::from_secs(2);

/// What came of a search for a fix.
pub struct Repair<T: Task> {
    /// The check of the file as it is, up to its first findings.
    pub original: SubjectResult<T>,
    pub fix: Option<Fix<T>>,
    /// How many candidates there were, and how many of them were run or did not compile.
    pub candidates: usize,
    pub tried: usize,
    /// Whether all of them had their turn.
    pub is_finished: bool,
    /// Candidates that failed nothing, in a check that compared too little to offer them.
    pub inconclusive: usize,
}

struct Search<'a, T: Task> {
    job: &'a RepairJob<'a, T>,
    original: Box<dyn Runner>,
    drafter: Drafter<'a, T>,
    screen: Screen<'a, T>,
    verifier: Verifier<'a, T>,
    deadline: &'a Deadline,
    too_slow: Vec<Candidate>,
}

/// Checks a source, and if it fails, looks for an edit that passes.
pub fn repair<T: Statement>(job: &RepairJob<T>) -> Result<Repair<T>> {
    let original = first_findings(job)?;
    let deadline = &job.pool.clock.deadline(job.time);
    let mut repair = Repair {
        original,
        fix: None,
        candidates: 0,
        tried: 0,
        is_finished: false,
        inconclusive: 0,
    };
    if let Some(program) = job.subject.program().filter(|_| !repair.original.findings.is_empty()) {
        match search(job, program, deadline, &mut repair) {
            Err(_) if interrupted() => {}
            searched => searched?,
        }
    }
    Ok(repair)
}

/// Most slips show on the small pretests, and the large ones would take much of the time.
fn first_findings<T: Task>(job: &RepairJob<T>) -> Result<SubjectResult<T>> {
    let check_up_to = |cases, time| {
        let options =
            CheckOptions { seed: job.seed, goal: Goal { cases, time }, focus: Focus::FirstFinding };
        let watching = Watching { explains: true, ..Watching::default() };
        anyhow::Ok(check_watched(job.pool, job.task, job.subject, options, watching)?.result)
    };
    let pretests = job.task.pretests(&[], true);
    let small =
        (0..pretests.len()).rfind(|index| pretests.is_cheap(*index)).map_or(1, |last| last + 1);
    let time = (job.time / BRIEF_CHECK_SHARE).max(LEAST_BRIEF_CHECK);
    let mut brief = check_up_to(Some(small.min(job.cases.unwrap_or(u64::MAX))), Some(time))?;
    if brief.serious_findings().next().is_none() && !interrupted() {
        return check_up_to(job.cases, None);
    }
    // These limits are not the user's, so there is no flag for them to raise.
    brief.notes.retain(|note| !note.ends_comparing());
    brief.seconds_to_finish = None;
    Ok(brief)
}

fn search<T: Statement>(
    job: &RepairJob<T>,
    program: &Arc<dyn Program>,
    deadline: &Deadline,
    repair: &mut Repair<T>,
) -> Result<()> {
    let SourceFile { path, text, parser, .. } = job.file;
    let too_long = || RepairError::RepairTooLong { path: path.display().to_string() };
    let tree = parser.tree(text).ok_or_else(too_long)?;
    let source = &ParsedSource::new(parser, text, &tree).ok_or_else(too_long)?;
    let aim = Aim::of(&repair.original);
    let findings = &aim.must_mend(&repair.original);
    let modulus = job.task.to_any().grid().and_then(|problem| problem.modulus());
    let candidates = edits::candidates(source, &Suspicion::of(findings, modulus), deadline);
    repair.candidates = candidates.len();
    info!(repair.candidates, "listed the edits");

    let mut original = program.clone().runner();
    let widest = edits::widest(source).map(|candidate| candidate.apply(text));
    let mut search = Search {
        job,
        screen: Screen::new(job.task, &job.pool.clock, aim, program, &mut *original, findings)?,
        original,
        drafter: Drafter::new(job.task, source, path, job.options, &**program),
        verifier: Verifier { job, aim, deadline, seed: job.seed, widest },
        deadline,
        too_slow: Vec::new(),
    };
    let uses_schemata = search.try_schemata()?;
    search.go_through(CandidateQueue::new(source, candidates, uses_schemata), repair)?;
    // Most of those that were cut off loop for ever, so more time for them is no advice to give.
    repair.is_finished = !search.must_stop();
    let too_slow = search.too_slow.drain(..).sorted_by(|a, b| a.cost.total_cmp(&b.cost)).collect();
    search.screen.patience = SECOND_PATIENCE;
    search.go_through(CandidateQueue::new(source, too_slow, uses_schemata), repair)?;
    Ok(())
}

impl<'a, T: Statement> Search<'a, T> {
    fn must_stop(&self) -> bool {
        must_stop(self.deadline)
    }

    /// Whether a schema with no edit behaves as the source does.
    fn try_schemata(&mut self) -> Result<bool> {
        let try_with = |drafter: &Drafter<T>| match drafter.schema(&[])? {
            Ok(mut draft) => anyhow::Ok((
                self.screen.is_faithful(&mut draft)?,
                self.screen.shows_failure(&mut draft)?,
            )),
            Err(_) => Ok((false, false)),
        };
        let (is_faithful, shows_failure) = try_with(&self.drafter)?;
        info!(is_faithful, shows_failure, "tried a schema with no edit");
        if is_faithful
            && !shows_failure
            && let Some(sanitized) = self.drafter.sanitized()
            && try_with(&sanitized)? == (true, true)
        {
            self.drafter = sanitized;
        }
        Ok(is_faithful)
    }

    fn go_through(&mut self, mut queue: CandidateQueue, repair: &mut Repair<T>) -> Result<()> {
        let Pool { threads, bar, .. } = self.job.pool;
        while repair.fix.is_none() && !self.must_stop() {
            let round = queue.next_round(self.drafter.source, threads.current_num_threads());
            if round.is_empty() {
                break;
            }
            bar.set_message(say!(Lang::current(), "repair-progress-trying"));
            bar.set_length(repair.candidates as u64);
            bar.set_position(repair.tried as u64);
            let drafter = &self.drafter;
            let screen = &self.screen;
            let deadline = self.deadline;
            let screen_all = round
                .into_par_iter()
                .with_max_len(1)
                .map(|batch| screen_batch(drafter, screen, batch, deadline, || bar.inc(1)));
            let screened: Vec<_> = threads.install(|| screen_all.collect::<Result<_>>())?;
            let mut drafts = Vec::new();
            let mut survivors = Vec::new();
            for (tried, outcomes) in screened {
                repair.tried += if screen.patience == 1 { tried } else { 0 };
                for (draft, outcomes) in outcomes {
                    let places =
                        |wanted| outcomes.iter().positions(move |outcome| *outcome == wanted);
                    self.too_slow.extend(
                        places(Screened::TooSlow).map(|place| draft.candidates[place].clone()),
                    );
                    survivors.extend(
                        places(Screened::Passes)
                            .map(|place| (draft.candidates[place].cost, drafts.len(), place)),
                    );
                    drafts.push(draft);
                }
            }
            info!(
                repair.tried,
                survivors = survivors.len(),
                too_slow = self.too_slow.len(),
                "screened a round"
            );
            survivors.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, draft, place) in survivors {
                if repair.fix.is_none() && !self.must_stop() {
                    self.examine(&mut drafts[draft], place, repair)?;
                }
            }
        }
        Ok(())
    }

    /// Takes a candidate that passed the probes as far as it goes. What rejects it becomes a probe.
    fn examine(&mut self, draft: &mut Draft, place: usize, repair: &mut Repair<T>) -> Result<()> {
        let failed_on = match self.screen.on_probes(draft, place)? {
            Screened::Fails => return Ok(()),
            Screened::TooSlow => {
                self.too_slow.push(draft.candidates[place].clone());
                return Ok(());
            }
            Screened::Passes => self.screen.small_failure(draft, place)?,
        };
        let candidate = &draft.candidates[place];
        let verification = match failed_on {
            Some(case) => Verification::Failed(vec![case]),
            None => {
                info!(?candidate, "passed the small pretests");
                self.job.pool.bar.set_message(say!(Lang::current(), "repair-progress-checking"));
                self.verifier.verify(candidate, &self.screen.probes)?
            }
        };
        match verification {
            Verification::Passed(fix) => repair.fix = Some(*fix),
            Verification::Inconclusive => repair.inconclusive += usize::from(!interrupted()),
            Verification::Failed(cases) => {
                for case in cases {
                    self.screen.add(&mut *self.original, case, None)?;
                }
            }
        }
        Ok(())
    }
}

pub(super) fn must_stop(deadline: &Deadline) -> bool {
    interrupted() || deadline.has_passed()
}

type Outcomes<'a> = Vec<(Draft<'a>, Vec<Screened>)>;

/// Builds a batch and runs it on the probes. Also says how many of its candidates had their turn.
fn screen_batch<'a, T: Statement>(
    drafter: &Drafter<'a, T>,
    screen: &Screen<T>,
    batch: Batch,
    deadline: &Deadline,
    tick: impl Fn(),
) -> Result<(usize, Outcomes<'a>)> {
    let size = match &batch {
        Batch::Schema(candidates) => candidates.len(),
        Batch::Separate(_) => 1,
    };
    let mut all = Outcomes::new();
    for mut draft in drafter.build(batch, deadline, |draft| screen.is_faithful(draft))? {
        let places = (0..draft.candidates.len()).take_while(|_| !must_stop(deadline));
        let outcomes = places.inspect(|_| tick()).map(|place| screen.on_probes(&mut draft, place));
        let outcomes = outcomes.collect::<Result<_>>()?;
        all.push((draft, outcomes));
    }
    let ran = all.iter().map(|(_, outcomes)| outcomes.len()).sum();
    Ok((if must_stop(deadline) { ran } else { size }, all))
}
