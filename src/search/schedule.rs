//! Shares a check's time among classes of input, so that the costly ones cannot starve the cheap.

use std::time::Duration;

use super::climb::{Climb, ClimbGoal};
use super::indices::Indices;
use crate::task::{CostClassSource, Share, Task};

/// How long one class runs before another may.
pub const TURN: Duration = Duration::from_millis(150);
/// Its cases are what the others leave.
const CHEAP: Share = Share { time: 45, cases: 0 };
/// Its runs compare nothing, and so come on top of the cases.
const CLIMB: Share = Share { time: 15, cases: 6 };

/// What runs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The plan's own source.
    Cheap,
    Costly(usize),
    Climb,
}

/// One class, and how far it has got.
pub struct CostlyClass<'a, C> {
    pub source: CostClassSource<'a, C>,
    pub pending: Indices,
    pub end: u64,
}

/// All that a search runs beside its plan's source. It is empty for a task with no recipes.
pub struct Schedule<'a, T: Task> {
    pub costly: Vec<CostlyClass<'a, T::Case>>,
    pub climb: Option<Climb<'a, T>>,
    spent: Vec<(Turn, Duration)>,
}

impl<'a, T: Task> Schedule<'a, T> {
    pub fn new(task: &'a T, goal: Option<ClimbGoal>) -> Self {
        let (recipes, goal) = task.recipes().zip(goal).unzip();
        let sources = recipes.zip(goal).filter(|(_, goal)| !goal.is_whole_search);
        let class = |source: CostClassSource<'a, T::Case>| CostlyClass {
            pending: Indices::below(source.length),
            end: u64::MAX,
            source,
        };
        let costly =
            sources.into_iter().flat_map(|(recipes, goal)| recipes.costly_sources(goal.seed));
        let costly = Vec::from_iter(costly.map(class));
        let climb = recipes.zip(goal).map(|(recipes, goal)| Climb::new(recipes, goal));
        let turns = [Turn::Cheap]
            .into_iter()
            .chain((0..costly.len()).map(Turn::Costly))
            .chain([Turn::Climb]);
        Schedule { spent: turns.map(|turn| (turn, Duration::ZERO)).collect(), costly, climb }
    }

    pub fn is_empty(&self) -> bool {
        self.climb.is_none()
    }

    /// Gives each class its part of so many cases, and returns what is left for the cheap.
    pub fn allot(&mut self, cases: u64) -> u64 {
        let part = |share: Share| cases / 100 * share.cases + cases % 100 * share.cases / 100;
        for class in &mut self.costly {
            class.end = part(class.source.share).min(class.source.length);
        }
        match &mut self.climb {
            Some(climb) if climb.goal.is_whole_search => {
                climb.most_probes = cases;
                return 0;
            }
            Some(climb) => climb.most_probes = part(CLIMB),
            None => {}
        }
        cases - self.costly.iter().map(|class| class.end).sum::<u64>()
    }

    /// Whichever is furthest behind its share. `None` once all have finished.
    pub fn next(&self, has_cheap_cases: bool) -> Option<Turn> {
        let share = |turn| match turn {
            Turn::Cheap => has_cheap_cases.then_some(CHEAP),
            Turn::Costly(at) => {
                let CostlyClass { source, pending, end } = &self.costly[at];
                (pending.first() < *end).then_some(source.share)
            }
            Turn::Climb => self.climb.as_ref().filter(|climb| !climb.is_finished()).map(|_| CLIMB),
        };
        let open =
            self.spent.iter().filter_map(|&(turn, spent)| Some((turn, spent / share(turn)?.time)));
        open.min_by_key(|&(_, spent)| spent).map(|(turn, _)| turn)
    }

    /// Returns the time that counts against the goal. One slow case costs only its own class.
    pub fn charge(&mut self, turn: Turn, took: Duration) -> Duration {
        let own = self.spent.iter_mut().filter(|(other, _)| *other == turn);
        own.for_each(|(_, spent)| *spent += took);
        let is_beside_cheap = self.climb.as_ref().is_some_and(|climb| !climb.goal.is_whole_search);
        if turn != Turn::Cheap && is_beside_cheap { took.min(4 * TURN) } else { took }
    }
}
