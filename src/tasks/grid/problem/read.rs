//! Reads judge input, and names the place and the rule where it is not allowed.

use std::ops::RangeInclusive;

use super::error::InputPart::{self, *};
use super::error::{InputError, InputRule};
use super::{Case, Layout, Marks, Problem, Rules, Test};
use crate::support::text::{self, excerpt};
use crate::tasks::grid::Cell;

pub const MOST_INPUT_BYTES: u64 = 64 * crate::support::files::MIB;

impl Problem {
    pub fn read(&self, bytes: &[u8]) -> Result<Case, InputError> {
        let text = text::plain_spaces_and_digits(text::read(bytes));
        if let Some(signature) = self.signature() {
            return self.read_arguments(signature.parameters.len(), &text);
        }
        let mut parser = InputParser { problem: self, text: &text, word_start: 0, word_end: 0 };
        let count = match self.file.max_tests {
            Some(most) => parser.number(NumberOfTests, 1..=most)?,
            None => 1,
        };
        let tests = (0..count).map(|_| parser.test()).collect::<Result<_, _>>()?;
        match parser.next_word() {
            None => Ok(Case { tests }),
            Some(word) => Err(parser.error(InputRule::GridInputGoesOn { word: excerpt(word, 20) })),
        }
    }

    pub(super) fn answer_breach(&self, test: &Test) -> Option<InputRule> {
        let most = self.rules.max_answer.filter(|_| !self.rules.allows_answer(test))?;
        Some(InputRule::AnswerTooLarge { problem: self.name().to_owned(), most })
    }
}

pub(super) fn in_range(
    part: InputPart,
    word: &str,
    range: &RangeInclusive<u32>,
) -> Result<u32, InputRule> {
    if let Some(number) = word.parse().ok().filter(|number| range.contains(number)) {
        return Ok(number);
    }
    let (least, most) = range.clone().into_inner();
    let rule = InputRule::GridNumberOutOfRange { part, word: excerpt(word, 20), least, most };
    let is_size = !matches!(part, NumberOfTests | NumberOfObstacles | ObstacleRow | ObstacleColumn);
    let flag_helps = is_size && word.parse().is_ok_and(|number: u64| number > most.into());
    Err(if flag_helps { InputRule::NeedsMaxSize { rule: rule.into() } } else { rule })
}

struct InputParser<'a> {
    problem: &'a Problem,
    text: &'a str,
    word_start: usize,
    word_end: usize,
}

impl<'a> InputParser<'a> {
    fn test(&mut self) -> Result<Test, InputError> {
        let (rows, cols) = self.size()?;
        let mut test = Test { rows, cols, marks: Marks::new() };
        let rules = self.problem.rules();
        let places = match rules.layout {
            Layout::Grid => self.grid(&mut test)?,
            Layout::Cell | Layout::Horse => self.marks(&mut test, 1)?,
            Layout::List => {
                let count = self.number(NumberOfObstacles, rules.marks.clone())?;
                self.marks(&mut test, count)?
            }
        };
        let Some((promise, culprit)) = rules.broken_promise(&test) else {
            return self
                .problem
                .answer_breach(&test)
                .map_or(Ok(test), |rule| Err(self.error(rule)));
        };
        let mark = test.marks[culprit];
        let (place, columns_on) = match rules.layout {
            Layout::Grid => (places[mark.row as usize], mark.col as usize),
            _ => (places[culprit], 0),
        };
        let problem = self.problem.name().to_owned();
        Err(self.error_at(place, columns_on, InputRule::GridPromiseBroken { problem, promise }))
    }

    fn size(&mut self) -> Result<(u32, u32), InputError> {
        let file = &self.problem.file;
        let surplus = super::side_surplus(file.layout);
        let Rules { rows, cols, .. } = self.problem.rules();
        let mut side = |part, sides: &RangeInclusive<u32>| {
            Ok(self.number(part, sides.start() - surplus..=sides.end() - surplus)? + surplus)
        };
        match (file.square, file.layout) {
            (true, _) => side(BoardSide, rows).map(|side| (side, side)),
            (_, Layout::Horse) => Ok((side(GoalRow, rows)?, side(GoalColumn, cols)?)),
            _ => Ok((side(NumberOfRows, rows)?, side(NumberOfColumns, cols)?)),
        }
    }

    /// Returns where each mark starts in the text.
    fn marks(&mut self, test: &mut Test, count: u32) -> Result<Vec<usize>, InputError> {
        let (rows, cols) = self.problem.rules().mark_area(test.rows, test.cols);
        let origin = self.problem.origin();
        let (row_part, col_part) = match self.problem.layout() {
            Layout::Horse => (HorseRow, HorseColumn),
            _ => (ObstacleRow, ObstacleColumn),
        };
        let mut places = Vec::new();
        for _ in 0..count {
            let row = self.number(row_part, origin..=rows - 1 + origin)?;
            places.push(self.word_start);
            let col = self.number(col_part, origin..=cols - 1 + origin)?;
            test.marks.push(Cell::new(row - origin, col - origin));
        }
        Ok(places)
    }

    /// Returns where each row starts in the text.
    fn grid(&mut self, test: &mut Test) -> Result<Vec<usize>, InputError> {
        let (free, blocked) = self.problem.file.symbols();
        let mut places = Vec::new();
        for row in 0..test.rows {
            let word = self.word(GridRow { row: row + 1, rows: test.rows })?;
            places.push(self.word_start);
            for (col, symbol) in word.chars().map(text::half_width).enumerate() {
                if symbol == blocked && col < test.cols as usize {
                    test.marks.push(Cell::new(row, col as u32));
                } else if symbol != free && symbol != blocked {
                    let symbol = excerpt(&symbol.to_string(), 1);
                    let rule = InputRule::UnknownCellSymbol { free, blocked, symbol };
                    return Err(self.error_at(self.word_start, col, rule));
                }
            }
            let (found, needed) = (word.chars().count(), test.cols);
            if found != needed as usize {
                return Err(self.error(InputRule::WrongRowLength { row: row + 1, found, needed }));
            }
        }
        Ok(places)
    }

    fn number(&mut self, part: InputPart, range: RangeInclusive<u32>) -> Result<u32, InputError> {
        let word = self.word(part)?;
        in_range(part, word, &range).map_err(|rule| self.error(rule))
    }

    fn word(&mut self, part: InputPart) -> Result<&'a str, InputError> {
        self.next_word()
            .ok_or_else(|| self.error_at(self.word_end, 0, InputRule::GridInputEnds { part }))
    }

    fn next_word(&mut self) -> Option<&'a str> {
        let rest = self.text[self.word_end..].trim_start();
        let word = rest.split_whitespace().next()?;
        self.word_start = self.text.len() - rest.len();
        self.word_end = self.word_start + word.len();
        Some(word)
    }

    fn error(&self, rule: InputRule) -> InputError {
        self.error_at(self.word_start, 0, rule)
    }

    fn error_at(&self, offset: usize, columns_on: usize, rule: InputRule) -> InputError {
        let before = &self.text[..offset];
        let in_line = before.rsplit('\n').next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        InputError { line, column: in_line.chars().count() + columns_on + 1, rule }
    }
}
