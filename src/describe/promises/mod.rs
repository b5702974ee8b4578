//! Conditions on a whole array or list of edges, such as `distinct(a)`: one file a promise.
//!
//! A new promise implements [`Property`] and is listed in [`ALL`]. [`Property::first_breach`]
//! decides what is legal. Bounds and counts must follow from it, or legal inputs are lost.
//! What builds and mends may miss, since the validator checks the result.

mod acyclic;
mod connected;
mod digraph;
mod distinct;
mod permutation;
mod reaches;
mod simple;
mod tree;

use std::fmt::Debug;
use std::ops::Range;

use super::formula::Formula;
pub use tree::{TreeEdges, TreeShape};

pub const DISTINCT: &dyn Property = &distinct::Distinct;
pub const SIMPLE: &dyn Property = &simple::Simple;
pub const ALL: [&dyn Property; 7] = [
    DISTINCT,
    &permutation::Permutation,
    &tree::Tree,
    &connected::Connected,
    SIMPLE,
    &acyclic::Acyclic,
    &reaches::Reaches,
];

/// What a promise says of its values.
pub trait Property: Debug + Sync {
    /// How `where` writes it, such as `tree(u, v)`.
    fn example(&self) -> &'static str;

    fn operands(&self) -> Operands;

    /// The row where it breaks, or the last if no one row is to blame.
    fn first_breach(&self, rows: &PromisedRows) -> Option<usize>;

    /// Whether the last row may follow those before it. A no must be certain, since enumeration
    /// then skips all that could follow. It is asked only of one or two names.
    fn admits_last(&self, _rows: &PromisedRows) -> bool {
        true
    }

    /// The least and the greatest value, given the number of rows where a formula has it.
    fn value_bounds(&self, _rows: Option<Formula>) -> [Option<Formula>; 2] {
        [None, None]
    }

    /// `choices` is the number of a graph's vertices, or else of different rows within the limits.
    fn row_count(&self, _choices: Formula) -> Option<RowCount> {
        None
    }

    fn structures(&self) -> &'static [Structure] {
        &[]
    }

    /// Makes the values of its first name keep it again, after shrinking has edited them.
    fn mend(&self, _values: &mut [i128]) {}
}

/// The names that a promise takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operands {
    /// Any number of names, which are read row by row.
    Tuples,
    /// One array.
    Numbers,
    /// The two ends of a graph's edges.
    Edges,
    /// The same, and then two vertices.
    Path,
}

/// What generation builds and shrinking keeps. Several promises on the same names are met in one
/// construction, so each asks for its part and does not build alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    /// No row comes twice.
    Distinct,
    /// The values are the ranks of their rows, so they differ and are no positions in an array.
    Ranked,
    /// The edges hold a spanning tree.
    Spanning,
    Acyclic,
    /// The vertices have an order, and each edge leads to a later one.
    Topological,
    /// The edges lead from the first of the promise's terminals to the second.
    Path,
    /// No edge is a loop, or comes twice either way round.
    Simple,
}

/// What a promise implies of the number of its rows.
pub enum RowCount {
    AtLeast(Formula),
    Exactly(Formula),
    AtMost(Formula),
}

/// The rows that one instance of a promise covers, such as one test's edges. They count from 0.
pub struct PromisedRows<'a> {
    /// The columns of the whole input.
    pub values: &'a [Vec<i128>],
    pub variables: &'a [usize],
    pub range: Range<usize>,
    /// A graph's first vertex, and how many there are. Enumeration does not give them.
    pub vertices: Option<(i128, i128)>,
    pub terminals: Option<[i128; 2]>,
}

impl dyn Property {
    pub fn name(&self) -> &'static str {
        self.example().split('(').next().unwrap_or_default()
    }

    pub fn is_of_graph(&self) -> bool {
        matches!(self.operands(), Operands::Edges | Operands::Path)
    }

    pub fn is_directed(&self) -> bool {
        self.has(Structure::Topological) || self.has(Structure::Path)
    }

    pub fn has(&self, structure: Structure) -> bool {
        self.structures().contains(&structure)
    }
}

impl Operands {
    pub fn fit(self, names: usize, has_word: bool) -> bool {
        match self {
            Operands::Tuples => true,
            Operands::Numbers => names == 1 && !has_word,
            Operands::Edges | Operands::Path => names == 2 && !has_word,
        }
    }
}

impl PromisedRows<'_> {
    fn len(&self) -> usize {
        self.range.len()
    }

    fn column(&self, name: usize) -> &[i128] {
        &self.values[self.variables[name]][self.range.clone()]
    }

    /// Each row's first and last value.
    fn pairs(&self) -> impl DoubleEndedIterator<Item = (i128, i128)> {
        let last = self.column(self.variables.len() - 1);
        self.column(0).iter().copied().zip(last.iter().copied())
    }
}
