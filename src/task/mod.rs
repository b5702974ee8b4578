//! All that the search knows of a problem, and how a run is judged.

mod answers;
mod cause;
mod compare;
mod conditions;
mod diagnoser;
mod evidence;
mod inputs;
pub mod judge;
mod message;
mod one_or_many;
mod recipes;
pub mod relations;
mod shrinker;
pub mod token;

pub use answers::Judge;
pub use cause::{Cause, OwnCause, Proof};
pub use compare::{Compare, CompareMode, CompareRule, Likeness};
pub use conditions::{CaseSource, Conditions, Term, TermKind};
pub use diagnoser::{FaultModel, Histogram};
pub use evidence::{Attribution, Basis, Counts, Evidence, add_counts};
pub use inputs::{Enumeration, Inputs, Measure, Pretests, SINGLE_STEPS, scrambled};
pub use judge::{AnswerText, Clue, Failure, Kind, Verdict};
pub use message::{Message, Note, Overrun};
pub use one_or_many::one_or_many;
pub use recipes::{CostClassSource, Recipes, Shaped, Share};
pub use shrinker::{Predicate, Reply, Shrinker};
pub use token::{Token, Tokens};

/// A problem to test programs on: its inputs, its judge, and what explains its failures.
pub trait Task: Judge {
    type Model: FaultModel<Self>;
    /// Where the failures of one finding lie.
    type Map: Histogram<Self>;
    /// How the cases of a campaign are spread.
    type Spread: Histogram<Self>;
}
