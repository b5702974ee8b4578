//! Chooses a judge's tests: a few that defeat every modelled fault and every wrong subject given.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::Opponent;
use crate::task::Task;

/// A real program's fault may differ from the model, so spare room goes to defeating each again.
const DEFEATS_WANTED: usize = 4;
/// Of the varied cases that an opponent seems to fail, so many are run as a judge would.
const MOST_CONFIRMED: usize = 24;
/// What it is worth to defeat a fault or an opponent. All the cases that defeat a mutant share that.
const WORTH: usize = 1 << 20;

/// A task for which tests can be written.
pub trait TestSource: Task {
    /// What to choose `count` tests from. `counterexamples` are in the order of the opponents.
    fn candidates(
        &self,
        counterexamples: &[Self::Case],
        count: usize,
        seed: u64,
    ) -> Result<Candidates<'_, Self::Case>>;

    /// The case as opponents are to be judged on it, and its answer, unless that costs too much.
    /// `has_left_out` says that an essential one already has.
    fn answered(
        &self,
        pick: &Pick<Self::Case>,
        has_left_out: bool,
    ) -> Result<Option<(Self::Case, String)>>;

    /// The order in which tests are numbered.
    fn numbering(first: &Pick<Self::Case>, second: &Pick<Self::Case>) -> Ordering;

    fn test_size(case: &Self::Case) -> Size;
}

/// What a task offers. The lists are read only while there is room, since an input may be costly.
pub struct Candidates<'a, C> {
    /// Taken first, in this order.
    pub essential: Box<dyn Iterator<Item = Pick<C>> + 'a>,
    /// Taken only for what they defeat, unless a list has them too.
    pub pool: BTreeMap<C, Candidate>,
    /// Likewise. They are prepared and quick to run, and have no answer for a file yet.
    pub varied: Vec<C>,
    /// Taken in this order, once everything has been defeated.
    pub spare: Box<dyn Iterator<Item = Result<Pick<C>>> + 'a>,
    /// `None` where the task models no faults.
    pub targets: Option<Targets>,
}

/// Copies of the reference with one edit each, which stand for slips that nobody has made yet.
pub trait Mutants<C> {
    /// For each case, the numbers of the mutants that fail on it. Those that most cases defeat
    /// are left out, and so are those that one of `tests` defeats.
    fn hard_defeats(&mut self, cases: &[C], tests: &[C]) -> Result<Vec<Vec<usize>>>;
    fn count_defeated(&mut self, tests: &[C]) -> Result<MutantCount>;
}

/// How many mutants were seen to fail on a set.
#[derive(Clone, Copy)]
pub struct MutantCount {
    pub defeated: usize,
    pub all: usize,
    /// Every survivor met every test.
    pub is_complete: bool,
}

/// The modelled faults that a set should defeat.
pub struct Targets {
    /// The name of each one's cause. Those of one cause are neighbours.
    pub causes: Vec<&'static str>,
    /// Whether every legal input was tried for those that the pool does not show.
    pub enumerated: bool,
}

/// A case, and why a set should hold it.
pub struct Pick<C> {
    pub purpose: Purpose,
    pub case: C,
}

impl<C> Pick<C> {
    pub fn each<I: IntoIterator<Item = C>>(
        purpose: Purpose,
        cases: I,
    ) -> impl Iterator<Item = Pick<C>> {
        cases.into_iter().map(move |case| Pick { purpose, case })
    }
}

/// Why a test is in the set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "say")]
pub enum Purpose {
    #[serde(rename = "test-is-sample")]
    Sample,
    #[serde(rename = "test-is-smallest")]
    Smallest,
    #[serde(rename = "test-is-counterexample")]
    Counterexample,
    #[serde(rename = "test-is-against-mutants")]
    AgainstMutants,
    #[serde(rename = "test-is-extreme")]
    Extreme,
    #[serde(rename = "test-is-random")]
    Random,
    #[serde(rename = "test-is-largest")]
    Largest,
}

/// A case's answer, and what is known to fail on it.
pub struct Candidate {
    answer: Option<String>,
    victims: BTreeSet<Victim>,
}

impl Candidate {
    /// `faults` are the positions of the targets that it defeats.
    pub fn new(answer: String, faults: impl IntoIterator<Item = usize>) -> Candidate {
        Candidate { answer: Some(answer), victims: faults.into_iter().map(Victim::Fault).collect() }
    }

    pub fn defeats_fault(&self, at: usize) -> bool {
        self.victims.contains(&Victim::Fault(at))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Victim {
    Fault(usize),
    Opponent(usize),
    Mutant(usize),
}

impl Victim {
    fn is_mutant(&self) -> bool {
        matches!(self, Victim::Mutant(_))
    }
}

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

/// Up to `count` different tests.
pub fn choose<T: TestSource>(
    task: &T,
    opponents: &mut [Opponent<T>],
    mut mutants: Option<&mut dyn Mutants<T::Case>>,
    count: usize,
    seed: u64,
) -> Result<TestSet> {
    let counterexamples =
        opponents.iter().flat_map(|opponent| opponent.counterexamples.clone()).collect_vec();
    let Candidates { mut essential, pool, varied, mut spare, targets } =
        task.candidates(&counterexamples, count, seed)?;
    let mut chooser = Chooser { task, opponents, count, pool, chosen: Vec::new(), left_out: 0 };

    while chooser.has_room()
        && let Some(pick) = essential.next()
    {
        chooser.take_essential(pick)?;
    }
    chooser.find_defeats(&counterexamples)?;
    chooser.add_varied(&varied, mutants.as_deref_mut())?;
    // Without a model of the faults, a defeat is a better sign of a good test than a spare one has.
    let times_first = if targets.is_some() { 1 } else { DEFEATS_WANTED };
    (1..=times_first).try_for_each(|times| chooser.cover(times))?;
    while chooser.has_room()
        && let Some(pick) = spare.next()
    {
        chooser.take(pick?)?;
    }
    (2..=DEFEATS_WANTED).try_for_each(|times| chooser.cover(times))?;
    chooser.run_on_chosen()?;
    let mutants =
        mutants.map(|mutants| mutants.count_defeated(&chooser.ascending())).transpose()?;
    Ok(TestSet { mutants, ..chooser.into_set(targets) })
}

struct Chooser<'a, 'task, T: TestSource> {
    task: &'a T,
    opponents: &'a mut [Opponent<'task, T>],
    count: usize,
    /// It holds every chosen case too.
    pool: BTreeMap<T::Case, Candidate>,
    chosen: Vec<Pick<T::Case>>,
    left_out: usize,
}

impl<T: TestSource> Chooser<'_, '_, T> {
    fn has_room(&self) -> bool {
        self.chosen.len() < self.count
    }

    fn is_chosen(&self, case: &T::Case) -> bool {
        self.chosen.iter().any(|pick| pick.case == *case)
    }

    fn ascending(&self) -> Vec<T::Case> {
        self.chosen.iter().map(|pick| pick.case.clone()).sorted().collect()
    }

    fn chosen_candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.chosen.iter().map(|pick| &self.pool[&pick.case])
    }

    /// Returns whether the set now holds it, as it does unless it has no answer.
    fn take(&mut self, mut pick: Pick<T::Case>) -> Result<bool> {
        if self.pool.get(&pick.case).is_none_or(|known| known.answer.is_none()) {
            let victims =
                self.pool.remove(&pick.case).map(|known| known.victims).unwrap_or_default();
            let Some((case, answer)) = self.task.answered(&pick, self.left_out > 0)? else {
                return Ok(false);
            };
            pick.case = case.clone();
            self.pool.insert(case, Candidate { answer: Some(answer), victims });
        }
        if !self.is_chosen(&pick.case) {
            self.chosen.push(pick);
        }
        Ok(true)
    }

    /// A counterexample is essential only if it defeats something that the tests before it do not.
    fn take_essential(&mut self, pick: Pick<T::Case>) -> Result<()> {
        let is_on_trial = pick.purpose == Purpose::Counterexample && !self.is_chosen(&pick.case);
        let defeated = victims(self.chosen_candidates());
        if !self.take(pick)? {
            self.left_out += 1;
        } else if is_on_trial {
            self.run_on_chosen()?;
            if victims(self.chosen_candidates()) == defeated
                && let Some(needless) = self.chosen.pop()
            {
                self.pool.remove(&needless.case);
            }
        }
        Ok(())
    }

    /// Runs each opponent on the cases likeliest to defeat it, and on the rest if none does.
    fn find_defeats(&mut self, counterexamples: &[T::Case]) -> Result<()> {
        self.run_on_chosen()?;
        for at in 0..self.opponents.len() {
            self.run(at, |case| counterexamples.contains(case))?;
            // Undefined behaviour may show on another input than the smallest.
            if !victims(self.pool.values()).contains(&Victim::Opponent(at)) {
                self.run(at, |_| true)?;
            }
        }
        Ok(())
    }

    /// Puts them in the pool, with the opponents and the mutants that fail on each.
    fn add_varied<'m>(
        &mut self,
        varied: &[T::Case],
        mutants: Option<&mut (dyn Mutants<T::Case> + 'm)>,
    ) -> Result<()> {
        for case in varied {
            self.pool
                .entry(case.clone())
                .or_insert(Candidate { answer: None, victims: BTreeSet::new() });
        }
        for at in 0..self.opponents.len() {
            let failing = self.opponents[at].likely_failures(varied)?;
            let largest = BTreeSet::from_iter(failing.into_iter().k_largest(MOST_CONFIRMED));
            self.run(at, |case| largest.contains(case))?;
        }
        let Some(mutants) = mutants else { return Ok(()) };
        for (case, defeated) in varied.iter().zip(mutants.hard_defeats(varied, &self.ascending())?)
        {
            let victims = defeated.into_iter().map(Victim::Mutant);
            self.pool
                .get_mut(case)
                .into_iter()
                .for_each(|known| known.victims.extend(victims.clone()));
        }
        Ok(())
    }

    fn run_on_chosen(&mut self) -> Result<()> {
        let chosen = BTreeSet::from_iter(self.chosen.iter().map(|pick| pick.case.clone()));
        (0..self.opponents.len()).try_for_each(|at| self.run(at, |case| chosen.contains(case)))
    }

    fn run(&mut self, at: usize, is_wanted: impl Fn(&T::Case) -> bool) -> Result<()> {
        for (case, candidate) in self.pool.iter_mut().filter(|(case, _)| is_wanted(case)) {
            if self.opponents[at].fails_on(case)? {
                candidate.victims.insert(Victim::Opponent(at));
            }
        }
        Ok(())
    }

    /// Adds the case that helps most, until each victim is defeated `times` times or none helps.
    fn cover(&mut self, times: usize) -> Result<()> {
        let mut wanted = victims(self.pool.values());
        // A mutant that many cases defeat is likely to fail on a later test anyway.
        let defeats =
            self.pool.values().flat_map(|candidate| candidate.victims.iter().copied()).counts();
        let worth = |victim: &Victim| {
            if victim.is_mutant() { WORTH / (1 + defeats[victim]) } else { WORTH }
        };
        while self.has_room() {
            wanted.retain(|victim| {
                self.chosen_candidates().filter(|test| test.victims.contains(victim)).count()
                    < times
            });
            let gains = (self.pool.iter().filter(|(case, _)| !self.is_chosen(case))).map(
                |(case, candidate)| {
                    (candidate.victims.intersection(&wanted).map(worth).sum::<usize>(), case)
                },
            );
            // Of equals, the smallest is the easiest to read, and the largest the likeliest to catch more.
            let is_for_reading = times == 1 && wanted.iter().all(|victim| !victim.is_mutant());
            let best = if is_for_reading {
                gains.min_by_key(|&(gain, _)| Reverse(gain))
            } else {
                gains.max()
            };
            let Some((1.., case)) = best else { break };
            let purpose = match self.pool[case].victims.iter().all(Victim::is_mutant) {
                true => Purpose::AgainstMutants,
                false => Purpose::Counterexample,
            };
            self.take(Pick { purpose, case: case.clone() })?;
        }
        Ok(())
    }

    fn into_set(mut self, targets: Option<Targets>) -> TestSet {
        self.chosen.sort_by(T::numbering);
        let causes = targets.as_ref().map_or(&[][..], |targets| &targets.causes);
        let shown = victims(self.pool.values());
        let defeated = victims(self.chosen_candidates());
        let survivors = (self.opponents.iter().enumerate())
            .filter(|&(at, _)| !defeated.contains(&Victim::Opponent(at)))
            .map(|(_, opponent)| (opponent.name.clone(), self.survival(opponent)));
        let (shown_causes, _) = self.names(causes, &shown);
        let unshown = causes.iter().copied().dedup().filter(|cause| !shown_causes.contains(cause));
        TestSet {
            tests: self.chosen.iter().map(|pick| self.describe(pick, causes, &shown)).collect(),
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
        Pick { purpose, case }: &Pick<T::Case>,
        causes: &[&'static str],
        shown: &BTreeSet<Victim>,
    ) -> ChosenTest {
        let Candidate { answer, victims } = &self.pool[case];
        let (defeated, subjects) = self.names(causes, victims);
        let (spared, _) = self.names(causes, &(shown - victims));
        ChosenTest {
            input: self.task.input(case),
            answer: answer.clone().unwrap_or_default(),
            purpose: *purpose,
            size: T::test_size(case),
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
                Victim::Mutant(_) => {}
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

fn victims<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> BTreeSet<Victim> {
    candidates.flat_map(|candidate| &candidate.victims).copied().collect()
}
