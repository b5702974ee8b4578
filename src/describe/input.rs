//! A legal input in its compact form, and the order of inputs.

use super::MOST_ALLOCATED;
use super::columns::Columns;
use super::schema::{LayoutItem, Schema, VariableRole};

/// A first byte above this gives the number of bytes that follow.
const LONG: u8 = 239;

/// One legal input of a description. The lesser of two is the "smaller" input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Input {
    size: u32,
    /// The rank of each value in input order, coded so that the bytes compare as the ranks do.
    ranks: Vec<u8>,
    /// The lengths of the words whose length is not printed.
    lengths: Vec<u32>,
    /// It follows from the rest.
    vertices: u32,
}

/// A number's place in 0, 1, -1, 2, -2, …
pub fn rank(value: i128) -> u128 {
    value.unsigned_abs() * 2 - u128::from(value > 0)
}

pub fn unrank(rank: u128) -> i128 {
    if rank % 2 == 1 { (rank / 2 + 1) as i128 } else { -((rank / 2) as i128) }
}

impl Input {
    /// Numbers and characters.
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// Its size, or its number of vertices if that is greater. A program's work follows this.
    pub fn extent(&self) -> usize {
        self.size.max(self.vertices) as usize
    }

    /// Packs the columns, whether or not they are legal.
    pub(super) fn pack(columns: &Columns) -> Input {
        let size = columns.size();
        let counts = columns
            .schema
            .edge_lists
            .iter()
            .map(|list| columns.values[list.vertices].iter().sum::<i128>());
        // No program has an array for each of more vertices than that.
        let vertices =
            counts.filter(|&count| count <= MOST_ALLOCATED).max().unwrap_or(0).max(0) as u32;
        let mut input = Input {
            size: size as u32,
            ranks: Vec::with_capacity(size),
            lengths: Vec::new(),
            vertices,
        };
        input.pack_row(columns, &columns.schema.layout, 0);
        input
    }

    fn pack_row(&mut self, columns: &Columns, items: &[LayoutItem], row: usize) {
        for item in items {
            match *item {
                LayoutItem::Value(at) => match columns.schema.variables[at].role {
                    VariableRole::Length => self.lengths.push(columns.values[at][row] as u32),
                    _ => self.push(columns.values[at][row]),
                },
                LayoutItem::Word(at) => {
                    let rows = columns.under(columns.schema.variables[at].dimension, row);
                    columns.values[at][rows].iter().for_each(|&letter| self.push(letter));
                }
                LayoutItem::Repeat(dimension, ref body) => {
                    columns.under(dimension, row).for_each(|row| self.pack_row(columns, body, row));
                }
                LayoutItem::Constant(_) | LayoutItem::LineEnd => {}
            }
        }
    }

    fn push(&mut self, value: i128) {
        let rank = rank(value);
        if rank <= LONG.into() {
            return self.ranks.push(rank as u8);
        }
        let skipped = rank.leading_zeros() as usize / 8;
        self.ranks.push(LONG + (16 - skipped as u8));
        self.ranks.extend_from_slice(&rank.to_be_bytes()[skipped..]);
    }

    pub(super) fn values(&self) -> InputValues<'_> {
        InputValues { ranks: &self.ranks, lengths: self.lengths.iter() }
    }

    pub(super) fn unpack<'a>(&self, schema: &'a Schema) -> Columns<'a> {
        let mut columns = Columns::new(schema);
        self.values().unpack_row(&mut columns, &schema.layout, 0);
        columns.add_up_all();
        columns
    }
}

/// Gives an input's values in input order.
pub(super) struct InputValues<'a> {
    ranks: &'a [u8],
    lengths: std::slice::Iter<'a, u32>,
}

impl InputValues<'_> {
    pub fn next(&mut self, role: &VariableRole) -> i128 {
        if matches!(role, VariableRole::Length) {
            return (*self.lengths.next().expect("an input of this description")).into();
        }
        let (&first, rest) = self.ranks.split_first().expect("an input of this description");
        let digits;
        (digits, self.ranks) = rest.split_at(first.saturating_sub(LONG).into());
        let start = if first > LONG { 0 } else { first.into() };
        unrank(digits.iter().fold(start, |rank, &digit| rank << 8 | u128::from(digit)))
    }

    fn unpack_row(&mut self, columns: &mut Columns, items: &[LayoutItem], row: usize) {
        let variables = &columns.schema.variables;
        for item in items {
            match *item {
                LayoutItem::Value(at) => columns.values[at].push(self.next(&variables[at].role)),
                LayoutItem::Word(at) => {
                    for _ in columns.open(variables[at].dimension, row).unwrap_or_default() {
                        columns.values[at].push(self.next(&variables[at].role));
                    }
                }
                LayoutItem::Repeat(dimension, ref body) => {
                    for row in columns.open(dimension, row).unwrap_or_default() {
                        self.unpack_row(columns, body, row);
                    }
                }
                LayoutItem::Constant(_) | LayoutItem::LineEnd => {}
            }
        }
    }
}
