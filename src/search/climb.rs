//! Looks for the input on which a program takes the most time or memory.
//!
//! It climbs on recipes at a size that takes milliseconds, and builds the best at full size.

use std::slice::from_ref;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use derive_where::derive_where;
use tracing::info;

use super::sweep::Sweeper;
use super::timing::ALLOWANCE;
use super::worker::Worker;
use crate::run::{Cost, End};
use crate::support::lock::lock;
use crate::task::{Recipes, Task, Verdict};

const FULL_SIZE: u64 = u64::MAX;
const PROBE_SIZES: [u64; 5] = [128, 512, 2048, 8192, 32_768];
/// A size is enough once it adds this much to the time of the smallest.
const ENOUGH_TIME: Duration = Duration::from_millis(25);
/// Times closer than this say nothing.
const NOISE: Duration = Duration::from_millis(2);
/// A probe is a gain if it costs this many times as much as those before it.
const GAIN: f64 = 1.3;
const PARENTS: usize = 4;
const MOST_PROBES_IN_VAIN: u64 = 64;

/// What is asked of the climb.
#[derive(Clone, Copy, Debug)]
pub struct ClimbGoal {
    pub seed: u64,
    /// Nothing else runs after the pretests, and it does not stop at a peak.
    pub is_whole_search: bool,
}

/// A case, and what its run cost.
#[derive(Clone)]
pub struct Costed<C> {
    pub case: C,
    pub cost: Cost,
}

/// The cases outside the climb that are worth timing.
#[derive_where(Default)]
pub struct LikelySlowest<T: Task> {
    /// The largest pretest that the program did not fail.
    heaviest: Option<T::Case>,
    /// The large case that an engine took longest over.
    longest: Mutex<Option<(Duration, T::Case)>>,
}

impl<T: Task> LikelySlowest<T> {
    pub fn add_pretest(&mut self, task: &T, case: &T::Case, verdict: &Verdict) {
        let is_heavier = |other| task.measure(case).items > task.measure(other).items;
        if matches!(verdict, Verdict::Passed(_) | Verdict::Uncompared)
            && self.heaviest.as_ref().is_none_or(is_heavier)
        {
            self.heaviest = Some(case.clone());
        }
    }

    pub fn add_large(&self, case: &T::Case, took: Duration) {
        let mut longest = lock(&self.longest);
        if longest.as_ref().is_none_or(|(most, _)| took > *most) {
            *longest = Some((took, case.clone()));
        }
    }

    /// Times them in fresh processes, and holds them against the climb's slowest run.
    pub fn slowest(
        self,
        sweeper: &Sweeper<T>,
        climbed: Option<Costed<T::Case>>,
    ) -> Result<Option<Costed<T::Case>>> {
        let longest = lock(&self.longest).take().map(|(_, case)| case);
        let likely = Vec::from_iter(self.heaviest.into_iter().chain(longest));
        let timed = sweeper.on_threads(likely.len() as u64, Duration::MAX, |worker, nth| {
            costed(worker, likely[nth as usize].clone())
        })?;
        Ok(timed.into_iter().flatten().chain(climbed).max_by_key(|run| run.cost.whole_time))
    }
}

/// What one run of a case costs, if it ends well.
fn costed<T: Task>(worker: &mut Worker<T>, case: T::Case) -> Result<Option<Costed<T::Case>>> {
    let (task, limit) = (worker.state.task, worker.state.pace.full().time);
    let Some(runner) = &mut worker.runner else { return Ok(None) };
    let (run, cost) = runner.measure(task.input(&case).as_bytes(), limit * ALLOWANCE)?;
    Ok((run.end == End::Finished).then_some(Costed { case, cost }))
}

/// What a run showed.
enum Outcome<C> {
    Finished(Costed<C>),
    Failed(C, Verdict),
    Nothing,
}

/// The state of one program's climb. It holds a few probes, however long it runs.
pub struct Climb<'a, T: Task> {
    recipes: &'a dyn Recipes<T::Case>,
    pub goal: ClimbGoal,
    pub most_probes: u64,
    /// The size of the probes, once it has been found, and whether it is the full size.
    size: Option<(u64, bool)>,
    /// Probes made at this size, and in all.
    probes: u64,
    pub all_probes: u64,
    /// How many had been made at the last gain, and what that one cost.
    last_gain: u64,
    peak: Cost,
    /// The slowest probes, slowest first, and the one that touched the most memory.
    parents: Vec<Costed<T::Case>>,
    hungriest: Option<Costed<T::Case>>,
    /// The most that a probe cost whose recipe has been built at full size.
    built: Cost,
    has_failed: bool,
    pub slowest: Option<Costed<T::Case>>,
}

impl<'a, T: Task> Climb<'a, T> {
    pub fn new(recipes: &'a dyn Recipes<T::Case>, goal: ClimbGoal) -> Self {
        Climb {
            recipes,
            goal,
            most_probes: u64::MAX,
            size: None,
            probes: 0,
            all_probes: 0,
            last_gain: 0,
            peak: Cost::default(),
            parents: Vec::new(),
            hungriest: None,
            built: Cost::default(),
            has_failed: false,
            slowest: None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.has_failed
            || self.all_probes >= self.most_probes
            || (self.is_at_a_peak() && !self.goal.is_whole_search)
    }

    /// Each further run would cost a whole limit, and show the same.
    pub fn give_up(&mut self) {
        self.has_failed = true;
    }

    fn is_at_a_peak(&self) -> bool {
        self.size.is_some()
            && self.probes > self.last_gain.max(self.recipes.start_count()) + MOST_PROBES_IN_VAIN
    }

    /// Goes on for about `time`, and returns the failures that it met.
    pub fn step(
        &mut self,
        sweeper: &Sweeper<T>,
        time: Duration,
    ) -> Result<Vec<(T::Case, Verdict)>> {
        let mut outcomes = match self.size {
            None => self.find_size(sweeper)?,
            Some((size, false)) if self.is_at_a_peak() => {
                self.start_again_at(size * 4);
                Vec::new()
            }
            Some((size, _)) => self.probe(sweeper, size, time)?,
        };
        if !outcomes.iter().any(|outcome| matches!(outcome, Outcome::Failed(..))) {
            outcomes.extend(self.build_the_gains(sweeper)?);
        }
        let mut failures = Vec::new();
        for outcome in outcomes {
            match outcome {
                Outcome::Finished(run)
                    if self
                        .slowest
                        .as_ref()
                        .is_none_or(|slowest| run.cost.whole_time > slowest.cost.whole_time) =>
                {
                    self.slowest = Some(run);
                }
                Outcome::Failed(case, verdict) => failures.push((case, verdict)),
                _ => {}
            }
        }
        self.has_failed |= !failures.is_empty();
        Ok(failures)
    }

    fn find_size(&mut self, sweeper: &Sweeper<T>) -> Result<Vec<Outcome<T::Case>>> {
        let mut outcomes = Vec::new();
        let mut least = None;
        for size in PROBE_SIZES {
            self.size = Some((size, false));
            outcomes.extend(sweeper.on_threads(1, Duration::MAX, |worker, _| {
                run(worker, self.recipes.start(0, size))
            })?);
            let Some(Outcome::Finished(Costed { cost, .. })) = outcomes.last() else { break };
            self.built = *cost;
            if cost.whole_time > *least.get_or_insert(cost.whole_time) + ENOUGH_TIME {
                break;
            }
        }
        self.start_again_at(self.size.map_or(FULL_SIZE, |(size, _)| size));
        Ok(outcomes)
    }

    fn start_again_at(&mut self, size: u64) {
        let is_full = self.recipes.start(0, size) == self.recipes.start(0, size.saturating_mul(2));
        info!(size, is_full, "climbing");
        self.size = Some((size, is_full));
        // Costs at two sizes say nothing of each other, but the parents' recipes are still the best known.
        self.parents.iter_mut().for_each(|parent| parent.cost = Cost::default());
        (self.probes, self.last_gain, self.peak, self.hungriest) = Default::default();
    }

    /// The parents are frozen for the step, so each probe is a function of its index.
    fn probe(
        &mut self,
        sweeper: &Sweeper<T>,
        size: u64,
        time: Duration,
    ) -> Result<Vec<Outcome<T::Case>>> {
        let Climb { recipes, goal, parents, hungriest, .. } = &*self;
        let starts = recipes.start_count();
        let most =
            if self.probes < starts { starts - self.probes } else { MOST_PROBES_IN_VAIN / 4 };
        let outcomes = sweeper.on_threads(
            most.min(self.most_probes - self.all_probes),
            time,
            |worker, nth| {
                let index = self.probes + nth;
                if index < starts {
                    return run(worker, recipes.start(index, size));
                }
                // The slowest has the most children.
                let parent = [0, 1, 0, 2, 0, 3, PARENTS][index as usize % 7];
                let parent = parents.get(parent).or(hungriest.as_ref());
                run(
                    worker,
                    parent.and_then(|parent| {
                        recipes.mutated(&parent.case, goal.seed, self.all_probes + nth, size)
                    }),
                )
            },
        )?;
        self.probes += outcomes.len() as u64;
        self.all_probes += outcomes.len() as u64;
        for outcome in &outcomes {
            if let Outcome::Finished(probe) = outcome {
                self.weigh(probe);
            }
        }
        Ok(outcomes)
    }

    fn weigh(&mut self, probe: &Costed<T::Case>) {
        if is_slower(probe.cost, self.peak) {
            self.peak = probe.cost;
            self.last_gain = self.probes;
        }
        let place =
            self.parents.partition_point(|other| other.cost.whole_time >= probe.cost.whole_time);
        self.parents.insert(place, probe.clone());
        self.parents.truncate(PARENTS);
        if self
            .hungriest
            .as_ref()
            .is_none_or(|other| probe.cost.page_faults > other.cost.page_faults)
        {
            self.hungriest = Some(probe.clone());
        }
    }

    fn build_the_gains(&mut self, sweeper: &Sweeper<T>) -> Result<Vec<Outcome<T::Case>>> {
        if self.size.is_none_or(|(_, is_full)| is_full) {
            return Ok(Vec::new());
        }
        let mut gains = Vec::new();
        if let Some(probe) = self.parents.first().filter(|probe| is_slower(probe.cost, self.built))
        {
            self.built.whole_time = probe.cost.whole_time;
            gains.push(&probe.case);
        }
        let is_hungrier = |probe: &&Costed<T::Case>| {
            probe.cost.page_faults as f64 > GAIN * self.built.page_faults as f64
        };
        if let Some(probe) = self.hungriest.as_ref().filter(is_hungrier) {
            self.built.page_faults = probe.cost.page_faults;
            self.last_gain = self.probes;
            gains.push(&probe.case);
        }
        gains.dedup();
        let recipes = self.recipes;
        sweeper.on_threads(gains.len() as u64, Duration::MAX, |worker, nth| {
            run(worker, recipes.resized(gains[nth as usize], FULL_SIZE))
        })
    }
}

fn is_slower(cost: Cost, than: Cost) -> bool {
    cost.whole_time > than.whole_time.mul_f64(GAIN) + NOISE
}

/// One run as a judge would make it. The reference is asked only about a failure.
fn run<T: Task>(worker: &mut Worker<T>, case: Option<T::Case>) -> Result<Outcome<T::Case>> {
    let state = worker.state.clone();
    let (Some(case), Some(runner), false) = (case, &mut worker.runner, state.pace.has_timed_out())
    else {
        return Ok(Outcome::Nothing);
    };
    let (task, full) = (state.task, state.pace.full());
    let (run, cost) = runner.measure(task.input(&case).as_bytes(), full.time)?;
    if run.end == End::Finished {
        return Ok(Outcome::Finished(Costed { case, cost }));
    }
    task.prepare(from_ref(&case))?;
    let verdict = match task.judge(&case, &run)? {
        Verdict::Failed(failure) if failure.kind.is_limit() => {
            state.pace.weigh_limit(&mut **runner, (task, &case), *failure, full)?
        }
        // A checking build may know why it crashed.
        _ => worker.judge_one(&case, full)?,
    };
    Ok(if verdict.serious_failure().is_some() {
        Outcome::Failed(case, verdict)
    } else {
        Outcome::Nothing
    })
}
