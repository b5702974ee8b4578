//! What can be measured of an input, each with its text in the language of the limits.

use itertools::Itertools;

use crate::describe::columns::Columns;
use crate::describe::formula::Formula;
use crate::describe::schema::{Schema, VariableRole};
use crate::describe::{Description, Input};

const LARGEST_WITH_RULES: usize = 64;
const MOST_ARRAYS: usize = 4;
const MOST_NUMBERS: usize = 8;
/// Each value is counted where an array has no more than this many.
const FEW_VALUES: i128 = 4;
const MOST_LETTERS_COUNTED: usize = 64;

/// What a term may be compared with, and how the comparison is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TermKind {
    /// A single number of the input, or a length.
    Number,
    /// The least value of the array with this name. A lower bound on it is one on each value.
    Least(String),
    Greatest(String),
    /// A sum, or one element.
    Derived,
    /// A number of positions.
    Count,
    /// An index into this alphabet.
    Letter(Vec<u8>),
    /// 1 where the text holds, and otherwise 0.
    Truth,
}

/// How a value follows from an input. The numbers are variables.
#[derive(Clone, Copy)]
enum Measure {
    Single(usize),
    Least(usize),
    Greatest(usize),
    Sum(usize),
    First(usize),
    Last(usize),
    CountOf(usize, i128),
    /// The positions at which two names are equal.
    CountEqual(usize, usize),
    CountGreater(usize, usize),
    EqualNeighbours(usize),
    Sorted(usize),
    Distinct(usize),
}

/// The measures of one description.
pub struct Measures {
    description: Description,
    all: Vec<Measure>,
}

impl Description {
    pub fn measures(&self) -> Measures {
        Measures { description: self.clone(), all: measures(&self.schema) }
    }

    /// A size for an input with that much room. Past a small size, the generator would first spend
    /// seconds on finding out how large an input its rules allow.
    pub fn quick_size(&self, room: usize) -> usize {
        let size = self.least_input().size() + room;
        if self.schema.rules.is_empty() { size } else { size.min(LARGEST_WITH_RULES) }
    }

    /// One of its tests, where an input has several.
    pub fn one_test(&self, input: Input, nth: usize) -> Option<Input> {
        if self.schema.likely_tests().is_none() {
            return Some(input);
        }
        let tests = self.tests_of(&input);
        tests.get(nth % tests.len().max(1)).cloned()
    }
}

impl Measures {
    pub fn texts(&self) -> Vec<(String, TermKind)> {
        self.all.iter().map(|measure| measure.text(&self.description.schema)).collect()
    }

    /// `None` for an input of several tests.
    pub fn values(
        &self,
        input: &Input,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<Vec<Option<i128>>> {
        let schema = &self.description.schema;
        let columns = input.unpack(schema);
        let is_one_test = schema.likely_tests().is_none_or(|(tests, _)| columns.rows(tests) == 1);
        let value = |(place, measure): (usize, &Measure)| {
            is_wanted(place).then(|| measure.value(&columns))?
        };
        is_one_test.then(|| self.all.iter().enumerate().map(value).collect())
    }
}

/// The dimension that has one row in an input of one test.
fn home(schema: &Schema) -> usize {
    schema.likely_tests().map_or(0, |(tests, _)| tests)
}

fn measures(schema: &Schema) -> Vec<Measure> {
    use Measure::*;
    let home = home(schema);
    // A fraction is kept in other units than those of the limits.
    let variables =
        || schema.variables.iter().enumerate().filter(|(_, own)| own.decimals.places == 0);
    let numbers = variables().filter(|(_, variable)| {
        variable.dimension == home
            && matches!(variable.role, VariableRole::Number | VariableRole::Length)
    });
    let numbers = numbers.map(|(at, _)| at).take(MOST_NUMBERS).collect_vec();
    let arrays = variables().filter(|(_, variable)| {
        !schema.encloses(variable.dimension, home)
            && matches!(variable.role, VariableRole::Number | VariableRole::Character(_))
    });
    let arrays = arrays.take(MOST_ARRAYS).collect_vec();
    let mut all = numbers.iter().map(|&at| Single(at)).collect_vec();
    for &(at, variable) in &arrays {
        let dimension = &schema.dimensions[variable.dimension];
        let is_list = dimension.parent == home && dimension.form.is_none();
        all.extend([First(at), Last(at), EqualNeighbours(at)].into_iter().filter(|_| is_list));
        all.extend(is_list.then_some(Distinct(at)));
        if let VariableRole::Character(letters) = &variable.role {
            let plain = letters.iter().positions(|letter| !b"\"\\".contains(letter));
            all.extend(plain.take(MOST_LETTERS_COUNTED).map(|index| CountOf(at, index as i128)));
            continue;
        }
        all.extend([Least(at), Greatest(at)]);
        all.extend([Sum(at), Sorted(at)].into_iter().filter(|_| is_list));
        let range = schema.ranges[at];
        let counted =
            if range.high - range.low < FEW_VALUES { range.low..=range.high } else { 0..=1 };
        let counted = counted.filter(|value| (range.low..=range.high).contains(value));
        all.extend(counted.map(|value| CountOf(at, value)));
        all.extend(numbers.iter().map(|&number| CountEqual(at, number)));
    }
    for [&(one, first), &(other, second)] in arrays.iter().array_combinations() {
        let are_numbers = [first, second].iter().all(|array| array.role == VariableRole::Number);
        if are_numbers && first.dimension == second.dimension {
            all.extend([
                CountEqual(one, other),
                CountGreater(one, other),
                CountGreater(other, one),
            ]);
        }
    }
    all
}

impl Measure {
    fn text(self, schema: &Schema) -> (String, TermKind) {
        let name = |at: usize| &schema.variables[at].name;
        let letters = |at: usize| match &schema.variables[at].role {
            VariableRole::Character(letters) => Some(letters.clone()),
            _ => None,
        };
        let element = |at, position: String| {
            (
                format!("{}[{position}]", name(at)),
                letters(at).map_or(TermKind::Derived, TermKind::Letter),
            )
        };
        let origin = |at: usize| schema.origin(at, schema.variables[at].dimension);
        let count = |condition: String| (format!("count({condition})"), TermKind::Count);
        match self {
            Measure::Single(at) => (name(at).clone(), TermKind::Number),
            Measure::Least(at) => (format!("min({})", name(at)), TermKind::Least(name(at).clone())),
            Measure::Greatest(at) => {
                (format!("max({})", name(at)), TermKind::Greatest(name(at).clone()))
            }
            Measure::Sum(at) => (format!("sum({})", name(at)), TermKind::Derived),
            Measure::First(at) => element(at, origin(at).to_string()),
            Measure::Last(at) => {
                let length = match schema.dimensions[schema.variables[at].dimension].count {
                    Formula::Variable(length) => name(length).clone(),
                    Formula::Constant(length) => length.to_string(),
                    _ => format!("len({})", name(at)),
                };
                element(
                    at,
                    match origin(at) - 1 {
                        0 => length,
                        before @ ..0 => format!("{length} - {}", -before),
                        after => format!("{length} + {after}"),
                    },
                )
            }
            Measure::CountOf(at, value) => count(match letters(at) {
                Some(letters) => {
                    format!("{} == \"{}\"", name(at), char::from(letters[value as usize]))
                }
                None => format!("{} == {value}", name(at)),
            }),
            Measure::CountEqual(one, other) => count(format!("{} == {}", name(one), name(other))),
            Measure::CountGreater(one, other) => count(format!("{} > {}", name(one), name(other))),
            Measure::EqualNeighbours(at) => count(format!("{0}[i] == {0}[i+1]", name(at))),
            Measure::Sorted(at) => (format!("sorted({})", name(at)), TermKind::Truth),
            Measure::Distinct(at) => (format!("distinct({})", name(at)), TermKind::Truth),
        }
    }

    fn value(self, columns: &Columns) -> Option<i128> {
        let of = |at: usize| columns.values[at].iter().copied();
        let beside = |one: usize, other: usize| {
            let dimension = columns.schema.variables[one].dimension;
            of(one).zip(0..).map(move |(value, row)| (value, columns.get(other, dimension, row)))
        };
        let count = match self {
            Measure::Single(at) | Measure::First(at) => return of(at).next(),
            Measure::Last(at) => return of(at).next_back(),
            Measure::Least(at) => return of(at).min(),
            Measure::Greatest(at) => return of(at).max(),
            Measure::Sum(at) => return Some(of(at).sum()),
            Measure::CountOf(at, wanted) => of(at).filter(|&value| value == wanted).count(),
            Measure::CountEqual(one, other) => beside(one, other).filter(|(a, b)| a == b).count(),
            Measure::CountGreater(one, other) => beside(one, other).filter(|(a, b)| a > b).count(),
            Measure::EqualNeighbours(at) => of(at).tuple_windows().filter(|(a, b)| a == b).count(),
            Measure::Sorted(at) => of(at).is_sorted().into(),
            Measure::Distinct(at) => of(at).all_unique().into(),
        };
        Some(count as i128)
    }
}
