//! A C array of `SIDE × SIDE` that reports a bad index instead of imitating it.

use super::Stop;
use crate::task::Overrun;

/// A row and a column, which may be negative.
pub type At = (i32, i32);

/// A square array.
pub struct Table<T, const SIDE: usize>([[T; SIDE]; SIDE]);

impl<T: Copy + Default, const SIDE: usize> Table<T, SIDE> {
    pub fn zeroed() -> Self {
        Table([[T::default(); SIDE]; SIDE])
    }

    pub fn get(&self, at: At) -> Result<T, Stop> {
        Self::index(at, Overrun::ReadsPastTable).map(|(row, col)| self.0[row][col])
    }

    pub fn set(&mut self, at: At, value: T) -> Result<(), Stop> {
        Self::index(at, Overrun::WritesPastTable).map(|(row, col)| self.0[row][col] = value)
    }

    fn index((row, col): At, past_the_end: Overrun) -> Result<(usize, usize), Stop> {
        match (usize::try_from(row), usize::try_from(col)) {
            (Ok(row), Ok(col)) if row < SIDE && col < SIDE => Ok((row, col)),
            (Ok(_), Ok(_)) => Err(Stop::BadIndex(past_the_end)),
            _ => Err(Stop::BadIndex(Overrun::UsesNegativeIndex)),
        }
    }
}
