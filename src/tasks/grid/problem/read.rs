//! Reads judge input, and names the place and the rule where it is not allowed.

use std::ops::RangeInclusive;

use super::{Case, Layout, Marks, Problem, Test};
use crate::support::text::{self, excerpt};
use crate::tasks::grid::board::Cell;

pub const MOST_INPUT_BYTES: u64 = 64 * crate::support::files::MIB;

#[derive(Debug, thiserror::Error)]
#[error("line {line}, column {column}: {rule}")]
pub struct InputError {
    line: usize,
    column: usize,
    rule: String,
}

impl Problem {
    pub fn read(&self, bytes: &[u8]) -> Result<Case, InputError> {
        let text = text::plain_spaces_and_digits(text::read(bytes));
        let mut reader = Reader { problem: self, text: &text, word_start: 0, word_end: 0 };
        let count = match self.file.max_tests {
            Some(most) => reader.number("the number of tests", 1..=most, "")?,
            None => 1,
        };
        let tests = (0..count).map(|_| reader.test()).collect::<Result<_, _>>()?;
        match reader.next_word() {
            None => Ok(Case { tests }),
            Some(word) => {
                Err(reader.error(format!("`{}` follows the end of the input", excerpt(word, 20))))
            }
        }
    }
}

struct Reader<'a> {
    problem: &'a Problem,
    text: &'a str,
    word_start: usize,
    word_end: usize,
}

const SIZE_HINT: &str = " (--max-size goes past the statement)";

impl<'a> Reader<'a> {
    fn test(&mut self) -> Result<Test, InputError> {
        let (rows, cols) = self.size()?;
        let mut test = Test { rows, cols, marks: Marks::new() };
        let rules = self.problem.rules();
        let places = match rules.layout {
            Layout::Grid => self.grid(&mut test)?,
            Layout::Cell | Layout::Horse => self.marks(&mut test, 1)?,
            Layout::List => {
                let count = self.number("the number of obstacles", rules.marks.clone(), "")?;
                self.marks(&mut test, count)?
            }
        };
        let Some((promise, culprit)) = rules.broken_promise(&test) else { return Ok(test) };
        let mark = test.marks[culprit];
        let (place, columns_on) = match rules.layout {
            Layout::Grid => (places[mark.row as usize], mark.col as usize),
            _ => (places[culprit], 0),
        };
        let name = self.problem.name();
        let rule = format!("{name} promises that {promise} (--no-promises drops that)");
        Err(self.error_at(place, columns_on, rule))
    }

    fn size(&mut self) -> Result<(u32, u32), InputError> {
        let file = &self.problem.file;
        let surplus = super::side_surplus(file.layout);
        let sides = &self.problem.rules().sides;
        let numbers = sides.start() - surplus..=sides.end() - surplus;
        let mut side = |what| Ok(self.number(what, numbers.clone(), SIZE_HINT)? + surplus);
        match (file.square, file.layout) {
            (true, _) => side("the size").map(|side| (side, side)),
            (_, Layout::Horse) => Ok((side("the goal's row")?, side("the goal's column")?)),
            _ => Ok((side("the number of rows")?, side("the number of columns")?)),
        }
    }

    /// Returns where each mark starts in the text.
    fn marks(&mut self, test: &mut Test, count: u32) -> Result<Vec<usize>, InputError> {
        let (rows, cols) = self.problem.rules().mark_area(test.rows, test.cols);
        let origin = self.problem.origin();
        let (row_name, col_name, hint) = match self.problem.layout() {
            Layout::Horse => ("the horse's row", "the horse's column", SIZE_HINT),
            _ => ("an obstacle's row", "an obstacle's column", ""),
        };
        let mut places = Vec::new();
        for _ in 0..count {
            let row = self.number(row_name, origin..=rows - 1 + origin, hint)?;
            places.push(self.word_start);
            let col = self.number(col_name, origin..=cols - 1 + origin, hint)?;
            test.marks.push(Cell::new(row - origin, col - origin));
        }
        Ok(places)
    }

    /// Returns where each row starts in the text.
    fn grid(&mut self, test: &mut Test) -> Result<Vec<usize>, InputError> {
        let (free, blocked) = self.problem.file.symbols();
        let mut places = Vec::new();
        for row in 0..test.rows {
            let word = self.word(&format!("row {} of {}", row + 1, test.rows))?;
            places.push(self.word_start);
            for (col, symbol) in word.chars().map(text::half_width).enumerate() {
                if symbol == blocked && col < test.cols as usize {
                    test.marks.push(Cell::new(row, col as u32));
                } else if symbol != free && symbol != blocked {
                    let symbol = excerpt(&symbol.to_string(), 1);
                    let rule = format!("a cell is `{free}` or `{blocked}`, not `{symbol}`");
                    return Err(self.error_at(self.word_start, col, rule));
                }
            }
            let (found, needed) = (word.chars().count(), test.cols);
            if found != needed as usize {
                let found = text::counted(found as u64, "cell");
                return Err(self.error(format!("row {} has {found}, not {needed}", row + 1)));
            }
        }
        Ok(places)
    }

    /// `hint` is added to the message for a number above the range.
    fn number(
        &mut self,
        what: &str,
        range: RangeInclusive<u32>,
        hint: &str,
    ) -> Result<u32, InputError> {
        let word = self.word(what)?;
        if let Some(number) = word.parse().ok().filter(|number| range.contains(number)) {
            return Ok(number);
        }
        let (shown, (least, most)) = (excerpt(word, 20), range.into_inner());
        let too_large = word.parse().is_ok_and(|number: u64| number > most.into());
        let hint = if too_large { hint } else { "" };
        Err(self.error(format!(
            "{what} is `{shown}`, and must be a whole number from {least} to {most}{hint}"
        )))
    }

    fn word(&mut self, what: &str) -> Result<&'a str, InputError> {
        self.next_word().ok_or_else(|| {
            self.error_at(self.word_end, 0, format!("the input ends where {what} should follow"))
        })
    }

    fn next_word(&mut self) -> Option<&'a str> {
        let rest = self.text[self.word_end..].trim_start();
        let word = rest.split_whitespace().next()?;
        self.word_start = self.text.len() - rest.len();
        self.word_end = self.word_start + word.len();
        Some(word)
    }

    fn error(&self, rule: String) -> InputError {
        self.error_at(self.word_start, 0, rule)
    }

    fn error_at(&self, offset: usize, columns_on: usize, rule: String) -> InputError {
        let before = &self.text[..offset];
        let in_line = before.rsplit('\n').next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        InputError { line, column: in_line.chars().count() + columns_on + 1, rule }
    }
}
