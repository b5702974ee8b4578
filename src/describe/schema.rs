//! A description after parsing.
//!
//! Arrays, words, repeats and query forms all become *dimensions*: a number of rows under each
//! row of a parent. Dimension 0 is the whole input, and has one row. Every name is a *variable*
//! with one value in each row of its dimension. Parallel arrays share a dimension.

use std::ops::Range;
use std::sync::OnceLock;

use super::decimals::Decimals;
use super::error::Quotation;
use super::formula::{Formula, Operator, Relation};
use super::interval::Interval;
use super::promises::{Property, Structure};
use super::rule::{Rule, Trend};
use super::shapes;
use super::validator::Validator;
use crate::run::{Scalar, ValueType};

/// What a variable's values stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VariableRole {
    Number,
    /// An index into this alphabet.
    Character(Vec<u8>),
    /// The length of a word or of a function's array, which the input does not print.
    Length,
    /// An index into these first words of a query's forms.
    Form(Vec<String>),
    /// A `sum(…)`, which the input does not print.
    Sum,
}

/// A name in `reads`, or a quantity that follows from the input.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub role: VariableRole,
    /// Where `reads` has it.
    pub place: Range<usize>,
    pub dimension: usize,
    /// Each row of this outer dimension holds one array of the values, for `sum` or `distinct`.
    pub group: usize,
    /// How many `[…]` follow the name, or 1 for a word with none.
    pub brackets: usize,
    /// It decides a number of rows or of vertices.
    pub is_size: bool,
    /// The first position in each of its brackets, where `reads` gives it as in `p[2..n]`.
    pub origins: [Option<i128>; 2],
    pub decimals: Decimals,
}

/// A number of rows under each row of `parent`.
#[derive(Clone, Debug)]
pub struct Dimension {
    pub parent: usize,
    pub depth: usize,
    pub count: Formula,
    /// Numbers and characters in one row, without those of inner dimensions.
    pub width: usize,
    /// For a query's form, which has one row or none: the variable that chooses, and the choice.
    pub form: Option<(usize, usize)>,
    /// For `any times`: the fields of the line that follows its rows. With none, the input ends.
    pub ending: Option<Vec<String>>,
}

/// A piece of the input's text.
#[derive(Clone, Debug)]
pub enum LayoutItem {
    Value(usize),
    Word(usize),
    Constant(String),
    LineEnd,
    Repeat(usize, Vec<LayoutItem>),
}

/// One link of a chain. It must hold in every row of `dimension`.
#[derive(Clone, Debug)]
pub struct Inequality {
    pub left: Formula,
    pub relation: Relation,
    pub right: Formula,
    pub dimension: usize,
    pub variables: Vec<usize>,
    pub written: Quotation,
    /// It follows from the other conditions, and is there only to steer generation.
    pub is_implied: bool,
}

/// A condition on all the rows of `dimension` under one row of `group`.
#[derive(Clone, Debug)]
pub(super) struct Promise {
    pub property: &'static dyn Property,
    pub variables: Vec<usize>,
    pub dimension: usize,
    pub group: usize,
    /// The first and last vertex of a graph.
    pub vertices: Option<[Formula; 2]>,
    /// The vertices that it names, such as the ends of a path.
    pub terminals: Vec<Formula>,
    pub written: Quotation,
}

/// `variable` is the sum of `term` over the rows of `dimension` under it.
#[derive(Clone, Debug)]
pub struct Summation {
    pub variable: usize,
    pub term: Formula,
    pub dimension: usize,
}

/// Something that narrows ranges: an index into the inequalities, or into the sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Inequality(usize),
    Sum(usize),
}

/// One step in building an input. Outer dimensions come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildStep {
    Rows(usize),
    Values(usize),
    Sum(usize),
}

/// Where the values of one of a function's parameters are.
#[derive(Clone, Debug)]
pub struct ParameterLayout {
    pub name: String,
    pub scalar: Scalar,
    /// One for each level of arrays, outermost first. A string is the last level.
    pub dimensions: Vec<usize>,
    pub lengths: Vec<Formula>,
    pub variables: Vec<usize>,
    /// Its rows are like `[u, v]`, with a variable for each column.
    pub has_columns: bool,
}

impl ParameterLayout {
    pub fn new(name: &str, scalar: Scalar) -> ParameterLayout {
        let (dimensions, lengths, variables) = Default::default();
        ParameterLayout {
            name: name.to_owned(),
            scalar,
            dimensions,
            lengths,
            variables,
            has_columns: false,
        }
    }

    pub fn kind(&self) -> ValueType {
        let depth = self.lengths.len() - usize::from(self.scalar == Scalar::String);
        ValueType { scalar: self.scalar, depth }
    }
}

/// Two names in one row that the same outer name bounds, as in `1 <= u, v <= n`.
#[derive(Clone, Debug)]
pub struct EdgeList {
    pub dimension: usize,
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    /// The name that gives the number of vertices.
    pub vertices: usize,
    /// Names beside that number which it bounds, such as a search's start and goal.
    pub terminals: Vec<usize>,
}

/// All that is known of a description.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub layout: Vec<LayoutItem>,
    /// For a function, whose input is written as JSON. Otherwise empty.
    pub parameters: Vec<ParameterLayout>,
    pub variables: Vec<Variable>,
    pub dimensions: Vec<Dimension>,
    pub inequalities: Vec<Inequality>,
    pub promises: Vec<Promise>,
    pub sums: Vec<Summation>,
    pub rules: Vec<Rule>,
    pub validator: Option<Validator>,
    /// The arrays that rules make rise or fall.
    pub trends: Vec<Trend>,
    /// For each variable, a range that holds its values in every legal input.
    pub ranges: Vec<Interval>,
    pub steps: Vec<BuildStep>,
    /// The constraints that say more than `ranges` does.
    pub constraints: Vec<Constraint>,
    /// For each variable, those of them that bear on it when its step comes.
    pub bearing: Vec<Vec<Constraint>>,
    /// For each variable, the variables that those constraints read.
    pub watched: Vec<Vec<usize>>,
    pub edge_lists: Vec<EdgeList>,
    /// For each variable and each shape, once they are asked for.
    pub hard_numbers: OnceLock<Vec<[OnceLock<Vec<i128>>; shapes::ALL.len()]>>,
}

impl Variable {
    /// One value in each row of `dimension`, which is no size so far.
    pub fn new(name: String, role: VariableRole, place: Range<usize>, dimension: usize) -> Self {
        let (group, brackets, is_size, origins, decimals) = Default::default();
        Variable { name, role, place, dimension, group, brackets, is_size, origins, decimals }
    }
}

impl Schema {
    /// With dimension 0 alone.
    pub fn empty() -> Schema {
        let count = Formula::Constant(1);
        let whole = Dimension { parent: 0, depth: 0, count, width: 0, form: None, ending: None };
        Schema { dimensions: vec![whole], ..Schema::default() }
    }

    /// `dimension` and those around it, innermost first, without dimension 0.
    pub fn path(&self, dimension: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(dimension), |&at| Some(self.dimensions[at].parent))
            .take_while(|&at| at != 0)
    }

    /// True also where the two are the same.
    pub fn encloses(&self, outer: usize, inner: usize) -> bool {
        outer == 0 || self.path(inner).any(|at| at == outer)
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        (parent + 1..self.dimensions.len()).filter(move |&at| self.dimensions[at].parent == parent)
    }

    pub fn depth_of(&self, variable: usize) -> usize {
        self.dimensions[self.variables[variable].dimension].depth
    }

    /// The dimension in whose rows all these variables have a value, if there is one.
    pub fn common_dimension(&self, variables: &[usize]) -> Option<usize> {
        let dimensions = variables.iter().map(|&variable| self.variables[variable].dimension);
        let deepest = dimensions.clone().max().unwrap_or(0);
        dimensions.into_iter().all(|at| self.encloses(at, deepest)).then_some(deepest)
    }

    /// The properties that are promised of exactly these names.
    pub fn properties(&self, variables: &[usize]) -> impl Iterator<Item = &'static dyn Property> {
        let promises = self.promises.iter().filter(move |promise| promise.variables == variables);
        promises.map(|promise| promise.property)
    }

    pub fn promises(&self, structure: Structure, variables: &[usize]) -> bool {
        self.properties(variables).any(|property| property.has(structure))
    }

    pub fn trend(&self, variable: usize) -> Option<&Trend> {
        self.trends.iter().filter(|trend| trend.variable == variable).max_by_key(|trend| trend.gap)
    }

    /// The position of the first row that a variable has in one of its dimensions.
    pub fn origin(&self, variable: usize, dimension: usize) -> i128 {
        let Variable { brackets, origins, .. } = self.variables[variable];
        let from_innermost = self.depth_of(variable) - self.dimensions[dimension].depth;
        let stated = brackets.checked_sub(from_innermost + 1).and_then(|at| *origins.get(at)?);
        stated.unwrap_or(self.parameters.is_empty().into())
    }

    /// The dimensions that subscripts can address, outermost first.
    pub fn counted_path(&self, variable: usize) -> Vec<usize> {
        let path = self.path(self.variables[variable].dimension);
        let mut counted = Vec::from_iter(path.filter(|&at| self.dimensions[at].form.is_none()));
        counted.reverse();
        counted
    }

    /// Whether the variable counts the rows of an `any times`.
    pub fn is_open_count(&self, variable: usize) -> bool {
        self.dimensions.iter().any(|dimension| {
            dimension.ending.is_some() && dimension.count == Formula::Variable(variable)
        })
    }

    /// The sum that a variable stands for, if it does.
    pub fn sum_of(&self, variable: usize) -> Option<&Summation> {
        self.sums.iter().find(|sum| sum.variable == variable)
    }

    /// The variables that an input chooses, in the order of the steps.
    pub fn chosen(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().filter_map(|step| match step {
            BuildStep::Values(variable) => Some(*variable),
            _ => None,
        })
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.chosen().filter(|&variable| self.variables[variable].is_size)
    }

    /// The dimension and the variable of `t; t times: …`, where that is the whole layout.
    pub fn tests(&self) -> Option<(usize, usize)> {
        use LayoutItem::{Constant, LineEnd, Repeat, Value};
        let (count, tests, body) = match &self.layout[..] {
            [Value(count), LineEnd, Repeat(tests, body)] => (count, tests, body),
            [Value(count), Repeat(tests, body), ending @ ..]
                if self.is_open_count(*count)
                    && ending.iter().all(|item| matches!(item, Constant(_) | LineEnd)) =>
            {
                (count, tests, body)
            }
            _ => return None,
        };
        let is_counted = self.dimensions[*tests].count == Formula::Variable(*count);
        let is_matrix = self.variables.iter().any(|it| it.brackets == 2 && it.group == 0);
        let is_graph = self.promises.iter().any(|it| it.vertices.is_some() && it.group == 0);
        (is_counted && !body.is_empty() && !is_matrix && !is_graph).then_some((*tests, *count))
    }

    /// The same, where the rows look like separate tests and not like one test's points or words.
    pub fn likely_tests(&self) -> Option<(usize, usize)> {
        self.tests().filter(|&(_, count)| {
            let mut items = self.layout.iter();
            let repeat = items.find(|item| matches!(item, LayoutItem::Repeat(..)));
            let Some(LayoutItem::Repeat(_, body)) = repeat else { return false };
            let first_line_end = body.iter().position(|it| matches!(it, LayoutItem::LineEnd));
            let is_block = first_line_end.is_some_and(|end| end + 1 < body.len());
            is_block || self.variables[count].name.starts_with(['t', 'T'])
        })
    }

    /// The modulus and the remainder of a condition such as `a % 10 == 7`, or else 1 and 0.
    pub fn stride(&self, variable: usize) -> (i128, i128) {
        let stride = |it: &Inequality| match (&it.left, it.relation, &it.right) {
            (
                Formula::Binary(Operator::Remainder, of, by),
                Relation::Equal,
                &Formula::Constant(rest),
            ) => {
                let Formula::Constant(modulus @ 1..) = **by else { return None };
                (**of == Formula::Variable(variable)).then_some((modulus, rest))
            }
            _ => None,
        };
        self.inequalities.iter().find_map(stride).unwrap_or((1, 0))
    }

    /// Adds the inequality, unless no row has all its variables.
    pub fn require(
        &mut self,
        (left, relation, right): (Formula, Relation, Formula),
        written: &Quotation,
        is_implied: bool,
    ) -> bool {
        let mut variables = [left.variables(), right.variables()].concat();
        variables.sort_unstable();
        variables.dedup();
        let Some(dimension) = self.common_dimension(&variables) else { return false };
        let written = written.clone();
        let new = Inequality { left, relation, right, dimension, variables, written, is_implied };
        self.inequalities.push(new);
        true
    }
}
