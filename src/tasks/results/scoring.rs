//! The points that subtasks give.

use super::SubjectResult;

/// How one subtask is earned. Tests go by their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoring {
    pub name: String,
    pub score: u64,
    /// Nothing is earned unless all of these pass.
    pub needed: Vec<String>,
    /// Where there are any, each of these earns its part of the score, by its weight.
    pub shares: Vec<(String, u64)>,
}

/// What a subject earned of one subtask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubtaskOutcome {
    pub name: String,
    pub score: u64,
    pub earned: u64,
    /// No input of it was compared, so it is neither earned nor lost.
    pub untested: bool,
}

impl Scoring {
    pub fn tests(&self) -> impl Iterator<Item = &String> {
        self.needed.iter().chain(self.shares.iter().map(|(name, _)| name))
    }

    pub fn whole(name: String, score: u64, needed: Vec<String>) -> Scoring {
        Scoring { name, score, needed, shares: Vec::new() }
    }

    pub fn outcome(&self, passes: impl Fn(&str) -> bool) -> SubtaskOutcome {
        let weight = |wanted: &dyn Fn(&str) -> bool| {
            let shares = self.shares.iter().filter(|(test, _)| wanted(test));
            shares.map(|&(_, weight)| u128::from(weight)).sum::<u128>()
        };
        let share = (u128::from(self.score) * weight(&passes)).checked_div(weight(&|_| true));
        let untested = self.needed.is_empty() && self.shares.is_empty();
        let earned = match !untested && self.needed.iter().all(|test| passes(test)) {
            true => share.map_or(self.score, |share| share as u64),
            false => 0,
        };
        SubtaskOutcome { name: self.name.clone(), score: self.score, earned, untested }
    }
}

impl SubjectResult {
    /// The points earned, and all that there are.
    pub fn points(&self) -> Option<(u64, u64)> {
        let points = self.subtasks.iter().map(|subtask| (subtask.earned, subtask.score));
        points.reduce(|all, own| (all.0.saturating_add(own.0), all.1.saturating_add(own.1)))
    }
}
