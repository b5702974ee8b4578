//! A condition that speaks of positions or of counts, after parsing.
//!
//! Its formulas are over *slots*: positions, the cells that they address, and aggregates. Each way
//! to give the positions values at which all the cells exist is an *instance*, and must pass the test.

use super::error::Quotation;
use super::formula::Formula;

/// A condition that no single row decides.
#[derive(Clone, Debug)]
pub struct Rule {
    pub test: Formula,
    pub slots: Vec<Slot>,
    /// The slots outside its aggregates, each after those that it depends on.
    pub order: Vec<usize>,
    /// Those that it reads, and those that choose their forms.
    pub variables: Vec<usize>,
    pub written: Quotation,
    /// It follows from the other conditions, and is there only to steer generation.
    pub is_implied: bool,
}

/// What a variable of a rule's formulas stands for.
#[derive(Clone, Debug)]
pub enum Slot {
    /// It takes each value for which the last step of this path has a row.
    Position(Vec<Step>),
    /// It takes each value from the first to the second.
    Counter([Formula; 2]),
    Cell(Cell),
    Aggregate(Aggregate),
}

/// One value of a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub variable: usize,
    /// From the whole input inwards.
    pub path: Vec<Step>,
    /// The value after that one, if the same row of this dimension holds it.
    pub next_within: Option<usize>,
}

/// From a row to one of the rows that `dimension` has under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub dimension: usize,
    /// It counts from 0.
    pub offset: Formula,
}

/// What an aggregate makes of its body's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    Count,
    Least,
    Greatest,
}

/// A `count`, `min` or `max` over positions of its own.
#[derive(Clone, Debug)]
pub struct Aggregate {
    pub total: Total,
    pub body: Formula,
    /// Its own slots, as in [`Rule::order`].
    pub order: Vec<usize>,
    pub tally: Tally,
}

/// A count's condition, taken apart so that one pass over an array answers all its instances.
#[derive(Clone, Debug)]
pub struct Tally {
    /// The outer slots that one pass holds for.
    pub context: Vec<usize>,
    pub filter: Formula,
    /// An inner formula, and the outer one that it must equal.
    pub key: [Formula; 2],
    /// An inner formula, and the outer one that it may not exceed.
    pub limit: Option<[Formula; 2]>,
}

/// That each value of an array is at least `gap` beyond the one before it.
#[derive(Clone, Copy, Debug)]
pub struct Trend {
    pub variable: usize,
    /// It starts afresh in each row of this dimension.
    pub group: usize,
    pub is_rising: bool,
    pub gap: i128,
}

impl Rule {
    pub fn cells(&self, order: &[usize]) -> impl Iterator<Item = (usize, &Cell)> {
        order.iter().filter_map(|&at| match &self.slots[at] {
            Slot::Cell(cell) => Some((at, cell)),
            _ => None,
        })
    }

    /// Those that are outside any other.
    pub fn aggregates(&self) -> impl Iterator<Item = (usize, &Aggregate)> {
        self.order.iter().filter_map(|&at| match &self.slots[at] {
            Slot::Aggregate(aggregate) => Some((at, aggregate)),
            _ => None,
        })
    }

    pub fn loops(&self, order: &[usize]) -> impl Iterator<Item = usize> {
        let is_loop = |at: &usize| matches!(self.slots[*at], Slot::Position(_) | Slot::Counter(_));
        order.iter().copied().filter(is_loop)
    }

    /// It has at most one instance for each value of the input, and each reads only a few.
    pub fn is_local(&self) -> bool {
        let deepest = self.cells(&self.order).map(|(_, cell)| cell.path.len()).max();
        self.aggregates().next().is_none()
            && self.loops(&self.order).count() <= deepest.unwrap_or(0)
            && !self.slots.iter().any(|slot| matches!(slot, Slot::Counter(_)))
    }
}
