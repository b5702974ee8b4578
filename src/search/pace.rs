//! Keeps a slow program from eating the budget.
//!
//! Once a program has hit a limit, its cases run on a leash, and boards like those that it did not
//! finish are not tried. Either way the case is skipped: only a run to the full limit is a finding.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::lock;
use crate::tasks::grid::problem::{Case, Problem};
use crate::tasks::grid::solver::effort;

const SHORTEST_LEASH: Duration = Duration::from_millis(20);
/// Slow cases may take this long, and a third of the time since the start.
const FIRST_ALLOWANCE: Duration = Duration::from_secs(1);
/// Cut cases for each finished one, from which a class of boards is given up.
const HOPELESS_ODDS: u64 = 3;
/// No search visits this many path prefixes; past it the board's area tells cases apart.
const SEARCHABLE_BITS: u32 = 40;

pub struct Pace {
    limit: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// When the program first hit a limit.
    strained_since: Option<Instant>,
    timed_out: bool,
    spent_on_slow_cases: Duration,
    by_class: BTreeMap<u32, Outcomes>,
    skipped: u64,
}

#[derive(Clone, Copy, Default)]
struct Outcomes {
    cut: u64,
    finished: u64,
}

/// How the next batch is to be run.
#[derive(Clone, Copy)]
pub struct Leash {
    pub time: Duration,
    pub is_full: bool,
    pub strained: bool,
    /// The lowest class of boards not worth trying.
    pub hopeless_from: Option<u32>,
}

impl Pace {
    pub fn new(limit: Duration) -> Pace {
        Pace { limit, state: Mutex::default() }
    }

    pub fn full(&self) -> Leash {
        Leash { time: self.limit, is_full: true, strained: false, hopeless_from: None }
    }

    pub fn leash(&self) -> Leash {
        let state = lock(&self.state);
        let Some(since) = state.strained_since else { return self.full() };
        let allowance = FIRST_ALLOWANCE + since.elapsed() / 3;
        let left = allowance.saturating_sub(state.spent_on_slow_cases);
        if !state.timed_out && left >= self.limit {
            return Leash { strained: true, ..self.full() };
        }
        let time = (left / 8).max(SHORTEST_LEASH).min(self.limit / 2);
        Leash { time, is_full: false, strained: true, hopeless_from: state.hopeless_from() }
    }

    pub fn hit_limit(&self, timed_out: bool) {
        let mut state = lock(&self.state);
        state.strained_since.get_or_insert_with(Instant::now);
        state.timed_out |= timed_out;
    }

    pub fn forget_timeout(&self) {
        let mut state = lock(&self.state);
        if state.timed_out {
            *state = State::default();
        }
    }

    /// Records a batch of a strained program: each run's class, and whether it was cut.
    pub fn record(&self, runs: &[(u32, bool)], took: Duration) {
        let mut state = lock(&self.state);
        for &(class, cut) in runs {
            let outcomes = state.by_class.entry(class).or_default();
            outcomes.cut += u64::from(cut);
            outcomes.finished += u64::from(!cut);
        }
        if runs.iter().any(|&(_, cut)| cut) || took > SHORTEST_LEASH * runs.len() as u32 {
            state.spent_on_slow_cases += took;
        }
    }

    pub fn note_skip(&self) {
        lock(&self.state).skipped += 1;
    }

    pub fn has_skipped(&self) -> bool {
        lock(&self.state).skipped > 0
    }
}

impl State {
    /// The lowest class that is mostly cut, both by itself and together with all above it.
    fn hopeless_from(&self) -> Option<u32> {
        let mostly_cut =
            |outcomes: Outcomes| outcomes.cut >= HOPELESS_ODDS * outcomes.finished.max(1);
        let mut from_here = Outcomes::default();
        let mut lowest = None;
        for (&class, outcomes) in self.by_class.iter().rev() {
            from_here.cut += outcomes.cut;
            from_here.finished += outcomes.finished;
            if mostly_cut(from_here) && outcomes.cut > outcomes.finished {
                lowest = Some(class);
            }
        }
        lowest
    }
}

/// Grows with the work that a case takes, for a naive search and for a table alike.
pub fn class_of(problem: &Problem, case: &Case) -> u32 {
    let prefixes = |test| effort::prefixes(&problem.board(test), 1 << SEARCHABLE_BITS);
    match case.tests.iter().map(prefixes).sum::<Option<u64>>() {
        Some(prefixes) => prefixes.max(case.cells()).ilog2(),
        None => 2 * SEARCHABLE_BITS + case.cells().ilog2(),
    }
}
