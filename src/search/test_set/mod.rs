//! Chooses a judge's tests: a few that defeat every modelled fault and every wrong subject given.

mod candidate;
mod chooser;
mod summary;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::Opponent;
use crate::task::Task;
pub use candidate::Candidate;
use chooser::Chooser;
pub use summary::{ChosenTest, FaultsLeft, MutantCount, Size, Survival, TestSet};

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

    /// Its answer, if that is known and is one number.
    fn numeric_answer(_: &Self::Case) -> Option<f64> {
        None
    }

    /// Whether [`TestSource::grown`] is worth asking.
    fn may_grow(_: &Self::Case) -> bool {
        false
    }

    /// A case of the same kind, at the limits.
    fn grown(&self, _: &Self::Case) -> Option<Self::Case> {
        None
    }

    /// What the user's reference took.
    fn time_to_answer(_: &Self::Case) -> Duration {
        Duration::ZERO
    }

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
    /// Taken in this order, once everything has been defeated once.
    pub spare: Box<dyn Iterator<Item = Result<Pick<C>>> + 'a>,
    /// `None` where the task models no faults.
    pub targets: Option<Targets>,
}

/// Copies of the reference with one edit each, which stand for slips that nobody has made yet.
pub trait Mutants<C> {
    /// For each case, the numbers of the mutants that are known to fail on it, and on none of `tests`.
    /// The set must keep those tests.
    fn new_defeats(&mut self, cases: &[C], tests: &[C]) -> Result<Vec<Vec<usize>>>;
    fn count_defeated(&mut self, tests: &[C]) -> Result<MutantCount>;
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
    #[serde(rename = "test-is-packed")]
    Packed,
    #[serde(rename = "test-is-largest")]
    Largest,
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
    let mut chooser = Chooser::new(task, opponents, count, pool);

    while chooser.has_room()
        && let Some(pick) = essential.next()
    {
        chooser.take_essential(pick)?;
    }
    chooser.find_defeats(&counterexamples)?;
    chooser.add_varied(&varied, mutants.as_deref_mut())?;
    chooser.mark_extreme_answers();
    // A small set keeps its room for the opponents.
    if count - chooser.chosen.len() > chooser.opponents.len() + 1 {
        chooser.cover_at_full_size()?;
    }
    while chooser.cover(1)? {}
    // With a model of the faults, a spare test is the better guard against what the model lacks.
    let takes_turns = targets.is_none();
    while chooser.has_room() {
        if takes_turns {
            chooser.cover_again()?;
            chooser.cover_at_full_size()?;
        }
        let Some(pick) = chooser.has_room().then(|| spare.next()).flatten() else { break };
        chooser.take(pick?)?;
    }
    while chooser.cover_again()? {}
    chooser.run_on_chosen()?;
    let count = mutants.map(|mutants| mutants.count_defeated(&chooser.ascending())).transpose()?;
    Ok(TestSet { mutants: count.filter(|count| count.all > 0), ..chooser.into_set(targets) })
}
