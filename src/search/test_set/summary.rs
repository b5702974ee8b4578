//! A chosen set, with what each test defeats and what none does.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;

use super::candidate::{Victim, victims};
use super::chooser::{Chooser, Chosen};
use super::{Pick, Purpose, Targets, TestSource};
use crate::search::Opponent;

/// The chosen tests, and what they leave out.
pub struct TestSet {
    pub tests: Vec<ChosenTest>,
    /// How many essential inputs were too costly to answer.
    pub left_out: usize,
    /// The subjects that pass every test, by name.
    pub survivors: Vec<(String, Survival)>,
    /// `None` where the task models no faults.
    pub faults: Option<FaultsLeft>,
    pub mutants: Option<MutantCount>,
}

/// One test, and what it defeats.
pub struct ChosenTest {
    pub input: String,
    pub answer: String,
    pub purpose: Purpose,
    pub size: Size,
    /// What the reference took, if that is over the time limit.
    pub overtime: Option<Duration>,
    pub subjects: Vec<String>,
    /// Each cause, and whether the test defeats every form of it that the problem can show.
    pub causes: Vec<(&'static str, bool)>,
}

/// How large a test is, in its problem's terms.
#[derive(Clone, Copy)]
pub enum Size {
    Sides { rows: u32, cols: u32 },
    Tests(usize),
    Values(usize),
}

/// Why no test defeats a subject.
#[derive(Clone, Copy)]
pub enum Survival {
    RightOnAll,
    NoFailureFound,
    /// The set holds one of its counterexamples, but only a checking build sees the fault.
    Unseen,
    CounterexamplesLeftOut,
}

/// The modelled causes that a set does not defeat.
pub struct FaultsLeft {
    /// Some input shows these, in a form that no chosen test defeats.
    pub undefeated: Vec<&'static str>,
    /// No input showed these.
    pub unshown: Vec<&'static str>,
    /// Whether every legal input was tried for those.
    pub enumerated: bool,
}

/// How many mutants were seen to fail on a set.
#[derive(Clone, Copy)]
pub struct MutantCount {
    pub defeated: usize,
    pub all: usize,
    /// Further ones, which had no turn.
    pub untried: usize,
    /// Every survivor met every test.
    pub is_complete: bool,
}

impl<T: TestSource> Chooser<'_, '_, T> {
    pub fn into_set(mut self, targets: Option<Targets>) -> TestSet {
        self.chosen.sort_by(|first, second| T::numbering(&first.pick, &second.pick));
        let causes = targets.as_ref().map_or(&[][..], |targets| &targets.causes);
        let shown = victims(self.pool.values());
        let defeated = victims(self.chosen_candidates());
        let survivors = (self.opponents.iter().enumerate())
            .filter(|&(at, _)| !defeated.contains(&Victim::Opponent(at)))
            .map(|(_, opponent)| (opponent.name.clone(), self.survival(opponent)));
        let (shown_causes, _) = self.names(causes, &shown);
        let unshown = causes.iter().copied().dedup().filter(|cause| !shown_causes.contains(cause));
        TestSet {
            tests: self.chosen.iter().map(|test| self.describe(test, causes, &shown)).collect(),
            left_out: self.left_out,
            mutants: None,
            survivors: survivors.collect(),
            faults: targets.as_ref().map(|targets| FaultsLeft {
                undefeated: self.names(causes, &(&shown - &defeated)).0,
                unshown: unshown.collect(),
                enumerated: targets.enumerated,
            }),
        }
    }

    fn describe(
        &self,
        Chosen { pick: Pick { purpose, case }, answer }: &Chosen<T::Case>,
        causes: &[&'static str],
        shown: &BTreeSet<Victim>,
    ) -> ChosenTest {
        let victims = &self.pool[case].victims;
        let (defeated, subjects) = self.names(causes, victims);
        let (spared, _) = self.names(causes, &(shown - victims));
        ChosenTest {
            input: self.task.input(case),
            answer: answer.clone(),
            purpose: *purpose,
            size: T::test_size(case),
            overtime: Some(T::time_to_answer(case)).filter(|&took| took > self.task.limits().time),
            subjects,
            causes: defeated.into_iter().map(|cause| (cause, !spared.contains(&cause))).collect(),
        }
    }

    /// The causes among `victims`, each once, and the subjects.
    fn names(
        &self,
        causes: &[&'static str],
        victims: &BTreeSet<Victim>,
    ) -> (Vec<&'static str>, Vec<String>) {
        let (mut names, mut subjects) = (Vec::new(), Vec::new());
        for victim in victims {
            match *victim {
                Victim::Fault(at) => names.push(causes[at]),
                Victim::Opponent(at) => subjects.push(self.opponents[at].name.clone()),
                Victim::Mutant(_) | Victim::BoundTooLow | Victim::BoundTooHigh => {}
            }
        }
        names.dedup();
        (names, subjects)
    }

    fn survival(&self, opponent: &Opponent<T>) -> Survival {
        match &opponent.counterexamples[..] {
            [] if opponent.right_on_all => Survival::RightOnAll,
            [] => Survival::NoFailureFound,
            cases if cases.iter().any(|case| self.is_chosen(case)) => Survival::Unseen,
            _ => Survival::CounterexamplesLeftOut,
        }
    }
}
