//! What a task offers so that the search can say on which inputs a program fails.

pub use crate::describe::TermKind;

/// Something that can be measured of an input.
#[derive(Clone, Debug)]
pub struct Term {
    /// As the task's limits would write it, such as `n` or `max(a)`.
    pub text: String,
    pub kind: TermKind,
}

/// Small inputs by their indices. Some indices may give none.
pub type CaseSource<'a, C> = Box<dyn Fn(u64) -> Option<C> + 'a>;

/// Inputs in the words of their limits.
pub trait Conditions<C>: Sync {
    fn terms(&self) -> Vec<Term>;
    /// One for each term, with `None` where it does not exist. An input of several tests has none.
    fn values(&self, case: &C) -> Option<Vec<Option<i128>>>;
    /// The same, where only the terms at those places are wanted. That is quicker on a large input.
    fn some_values(&self, case: &C, _places: &[usize]) -> Option<Vec<Option<i128>>> {
        self.values(case)
    }

    /// Inputs that meet the limits with `condition` added. `None` if the task cannot aim at it.
    fn source(&self, condition: Option<&str>, seed: u64) -> Option<CaseSource<'_, C>>;
    /// Those that differ in one value or one element, the nearest first.
    fn neighbours(&self, case: &C) -> Vec<C>;

    /// Whether `source` reads a condition. A guess that it then cannot aim at is not shown.
    fn reads_conditions(&self) -> bool {
        true
    }

    /// Every input that is made here must pass this before it is run.
    fn allows(&self, _: &C) -> bool {
        true
    }
}
