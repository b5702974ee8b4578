//! Runs or resumes one shard, and saves it every few seconds.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};

use super::folder::Folder;
use super::state::{Identity, Part, Shard, State};
use crate::run::sys;
use crate::search::{Context, Judged, Patience, Recheck, Round, Search, THOROUGH_STRIDE, Todo};
use crate::store::results::{Results, Spread};
use crate::task::judge::Verdict;
use crate::tasks::grid::generate::{Opening, random_case};
use crate::tasks::grid::problem::Problem;
use crate::tasks::grid::subject::Subject;

const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// Only a very slow program needs this long for the opening.
const TIME_TO_CALIBRATE: Duration = Duration::from_secs(60);
/// The largest boards that calibration adds to the light ones.
const AWKWARD_CASES: usize = 24;

pub struct Request<'a> {
    pub problem: &'a Problem,
    pub subjects: &'a [Subject],
    pub program_flags: &'a [String],
    pub seed: u64,
    pub shard: Shard,
    pub goal: Goal,
    pub folder: &'a Path,
}

/// The campaign ends at whichever comes first, and with neither at Ctrl-C.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Over all shards.
    pub cases: Option<u64>,
    /// Earlier runs included.
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub cases: u64,
    pub time: Duration,
    pub findings: usize,
}

pub fn run(
    context: &Context,
    request: &Request,
    on_save: &mut dyn FnMut(Progress),
) -> Result<Results> {
    let (folder, stored) = Folder::open(request.folder)?;
    let state = resumed(request, stored).with_context(|| {
        format!(
            "{} holds another campaign, which is left as it is. Give --out another folder",
            request.folder.display()
        )
    })?;
    let search = Search::new(context, request.problem, request.subjects);
    let mut campaign = Campaign { request, folder, state, search, on_save };
    campaign.restore();
    campaign.save()?;
    while !sys::interrupted() && !campaign.is_finished() {
        campaign.calibrate()?;
        campaign.run_until_disputed()?;
    }
    campaign.save()
}

fn resumed(request: &Request, stored: Option<State>) -> Result<State> {
    let identity = |subject: &Subject| Identity {
        name: subject.name(),
        fingerprint: subject.fingerprint(),
        program_flags: subject
            .program()
            .map(|_| request.program_flags.to_vec())
            .unwrap_or_default(),
    };
    let fresh = State {
        seed: request.seed,
        problem: request.problem.definition().clone(),
        subjects: request.subjects.iter().map(identity).collect(),
        shard_count: request.shard.count,
        merged: false,
        parts: vec![Part::new(request.shard, request.subjects.len())],
    };
    let Some(stored) = stored else { return Ok(fresh) };
    ensure!(!stored.merged, "it was made by `merge`; resume its shards, and merge them again");
    stored.ensure_same_campaign(&fresh)?;
    let (ours, theirs) = (stored.parts[0].number, request.shard.number);
    ensure!(ours == theirs, "it is shard {ours}, not shard {theirs}");
    Ok(State { parts: stored.parts, ..fresh })
}

struct Campaign<'a> {
    request: &'a Request<'a>,
    folder: Folder,
    state: State,
    search: Search<'a>,
    on_save: &'a mut dyn FnMut(Progress),
}

impl Campaign<'_> {
    fn part(&mut self) -> &mut Part {
        &mut self.state.parts[0]
    }

    fn restore(&mut self) {
        let part = &self.state.parts[0];
        self.search.tallies = part.trials.iter().map(|trial| trial.tally.clone()).collect();
        self.search.searched = Duration::from_millis(part.milliseconds);
    }

    fn cases_left(&self) -> u64 {
        let share = self.request.shard.share_of(self.request.goal.cases.unwrap_or(u64::MAX));
        self.state.parts[0].pending.count_below(share)
    }

    fn time_left(&self) -> Duration {
        self.request.goal.time.unwrap_or(Duration::MAX).saturating_sub(self.search.searched)
    }

    fn has_reached_goal(&self) -> bool {
        self.cases_left() == 0 || self.time_left().is_zero()
    }

    /// A run killed after its last case may still have findings to shrink.
    fn is_finished(&self) -> bool {
        self.has_reached_goal() && self.state.parts[0].finished
    }

    /// Fits the fault models, and lets each engine prove itself. Every shard does this, so its
    /// failures are kept but not counted.
    fn calibrate(&mut self) -> Result<()> {
        let has_program = self.request.subjects.iter().any(|subject| subject.program().is_some());
        if self.part().calibrated && !has_program {
            return Ok(());
        }
        let (searched, stored) = (self.search.searched, self.search.tallies.clone());
        let opening = Opening::new(self.request.problem, &self.state.parts[0].witnesses, false);
        let awkward = opening.most_awkward(AWKWARD_CASES);
        let todo = Todo::below(opening.len())
            .keeping(|index| opening.is_light(index) || awkward.contains(&index));
        let opened = loop {
            let opened = self.search.calibrate(&opening, todo.clone(), TIME_TO_CALIBRATE)?;
            if self.search.take_disputes().is_empty() {
                break opened;
            }
        };
        self.search.searched = searched;
        if self.part().calibrated || sys::interrupted() {
            self.search.tallies = stored;
            return Ok(());
        }
        for (subject, index, verdict) in opened {
            if let Verdict::Failed(failure) = verdict {
                let (problem, case) = (self.request.problem, opening.case(index));
                self.search.tallies[subject].keep_uncounted(problem, &case, *failure);
            }
        }
        self.part().calibrated = true;
        Ok(self.search.confirm_new_sorts(Recheck::Thorough)?)
    }

    fn run_until_disputed(&mut self) -> Result<()> {
        self.part().finished = false;
        while !sys::interrupted() && !self.part().finished {
            if !self.has_reached_goal() {
                self.run_round()?;
            }
            self.search.confirm_new_sorts(Recheck::Thorough)?;
            if !self.search.is_disputed() {
                // Shrinking can take a while, and a confirmed finding must not wait for it.
                self.save()?;
                self.search.minimise(Patience::Campaign, Recheck::Thorough)?;
            }
            if self.search.is_disputed() {
                self.start_again();
                return Ok(());
            }
            self.part().finished = self.has_reached_goal() && !sys::interrupted();
            self.save_if_changed()?;
        }
        Ok(())
    }

    fn run_round(&mut self) -> Result<()> {
        let Request { problem, seed, shard, .. } = *self.request;
        let round = Round {
            source: &|nth| random_case(problem.rules(), seed, shard.case_index(nth)),
            recheck: &|nth| Recheck::Thorough.one_in(THOROUGH_STRIDE, shard.case_index(nth)),
            time: self.time_left().min(SAVE_INTERVAL),
            rechecks_on_top: false,
        };
        let cases_left = self.cases_left();
        let mut todo = self.part().pending.take(cases_left);
        let observe = |seen: &mut Seen, judged: &Judged| seen.add(problem, judged);
        for seen in self.search.tally_round(&round, &mut todo, false, observe)? {
            self.part().spread.merge(&seen.spread);
        }
        self.part().pending.extend(todo);
        Ok(())
    }

    /// An engine proved unsound, so what it passed proves nothing. Confirmed findings stay.
    fn start_again(&mut self) {
        let disputes = self.search.take_disputes();
        let fresh = Part::new(self.request.shard, self.request.subjects.len());
        let witnesses = [disputes, std::mem::take(&mut self.part().witnesses)].concat();
        *self.part() = Part { witnesses, ..fresh };
        self.search.tallies.iter_mut().for_each(|tally| tally.keep_only_confirmed());
    }

    fn save_if_changed(&mut self) -> Result<()> {
        let saved = self.state.parts[0].trials.iter().map(|trial| &trial.tally);
        if !saved.eq(&self.search.tallies) {
            self.save()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<Results> {
        let finished = self.is_finished();
        let part = &mut self.state.parts[0];
        part.finished = finished;
        // Rounded up, so that a goal once reached stays reached.
        part.milliseconds = self.search.searched.as_nanos().div_ceil(1_000_000) as u64;
        for (at, (trial, subject)) in part.trials.iter_mut().zip(self.request.subjects).enumerate()
        {
            trial.tally.clone_from(&self.search.tallies[at]);
            if !finished || trial.engine.is_empty() {
                trial.engine = subject.engine_name().to_owned();
                trial.notes = self.search.notes(at);
            }
        }
        let results = self.folder.save(&self.state)?;
        (self.on_save)(Progress {
            cases: self.state.parts[0].cases_done(self.state.shard_count),
            time: self.search.searched,
            findings: results.results.iter().map(|result| result.findings.len()).sum(),
        });
        Ok(results)
    }
}

/// One thread's share of the spread.
#[derive(Default)]
struct Seen {
    spread: Spread,
    last_skipped: Option<u64>,
}

impl Seen {
    fn add(&mut self, problem: &Problem, judged: &Judged) {
        if judged.subject == 0 {
            judged.case.tests.iter().for_each(|test| self.spread.add(&problem.board(test)));
        }
        if judged.verdict == Verdict::Skipped
            && self.last_skipped.replace(judged.index) != Some(judged.index)
        {
            self.spread.skipped_by_any += 1;
        }
    }
}
