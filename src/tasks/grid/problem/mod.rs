//! A judge's problem: its input layout, limits, promises and way of giving the answer.

mod bounded;
mod case;
mod catalogue;
mod error;
mod file;
mod function;
pub mod horse;
mod read;
mod rules;
#[cfg(test)]
mod tests;
mod write;

use std::time::Duration;

use serde::Deserialize;

pub use case::{Case, Marks, Test};
pub use catalogue::{MOST_FILE_BYTES, builtin_names};
pub use error::ProblemError;
pub use file::LARGEST_MODULUS;
pub use read::MOST_INPUT_BYTES;
pub use rules::{Promise, Rules};

use crate::run::Io;
use crate::support::files::MIB;
use crate::task::{Compare, CompareRule, Token, Tokens, token};
use crate::tasks::grid::oracle::Oracle;
use crate::tasks::grid::solver::Count;
use crate::tasks::grid::{Answer, Board};
use crate::tasks::problem_arguments;
use error::DefinitionError;
use file::ProblemFile;

/// How an input spells a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// The size, then one broken cell.
    Cell,
    /// The goal's coordinates, then the horse's.
    Horse,
    /// The size, then rows of characters.
    Grid,
    /// The size, the number of obstacles, then each obstacle.
    List,
}

impl Layout {
    /// gridfuzz's own bound on a size number, whatever a problem or `--max-size` asks for.
    pub fn largest_size(self) -> u32 {
        match self {
            Layout::Grid => 4096,
            _ => 1_000_000,
        }
    }
}

/// How far to go past the statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    pub max_size: Option<u32>,
    pub no_promises: bool,
}

impl Scope {
    /// The command-line flags that ask for this scope.
    pub fn flags(self) -> Vec<String> {
        let size = self.max_size.map(|size| ["--max-size".to_owned(), size.to_string()]);
        let promises = self.no_promises.then(|| "--no-promises".to_owned());
        size.into_iter().flatten().chain(promises).collect()
    }
}

/// All that it takes to make a problem again on another machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// What `-p` was given.
    pub argument: String,
    pub toml: String,
    pub scope: Scope,
}

/// A problem file that has been checked, with the limits of this run.
#[derive(Clone, Debug)]
pub struct Problem {
    definition: Definition,
    file: ProblemFile,
    /// What the statement allows: the legal inputs.
    stated: Rules,
    /// What this run allows, after `--max-size` and `--no-promises`.
    rules: Rules,
    samples: Vec<Case>,
    no_path: Token,
    pub(super) compare: CompareRule,
    /// What `--io` gave, in place of the file's key.
    pub given_io: Option<Io>,
}

impl Problem {
    pub(super) fn own_io(&self) -> &Io {
        &self.file.io
    }

    pub fn define(definition: Definition) -> Result<Problem, ProblemError> {
        let path = definition.argument.clone();
        let bad_file = |flaw| ProblemError::BadProblemFile { path: path.clone(), flaw };
        let file = ProblemFile::parse(&definition.toml).map_err(bad_file)?;
        let scope = definition.scope;
        let [rows, cols] = file.sizes();
        let sizes = *rows.start().max(cols.start())..=file.largest_size();
        if let Some(size) = scope.max_size.filter(|size| !sizes.contains(size)) {
            let (name, (least, most)) = (file.name, sizes.into_inner());
            return Err(ProblemError::MaxSizeOutOfRange { size, least, most, name });
        }
        let stated = rules_for(&file, Scope::default());
        let mut problem = Problem {
            no_path: file.unreachable.as_deref().map_or(Token::Integer(0), Token::parse),
            given_io: None,
            compare: CompareRule::Own(file.compare.unwrap_or(Compare::TOKENS)),
            rules: stated.clone(),
            samples: Vec::new(),
            definition,
            stated,
            file,
        };
        problem.samples = problem.read_samples().map_err(bad_file)?;
        problem.rules = rules_for(&problem.file, scope);
        let largest = problem.rules.largest_test();
        largest.map(|_| problem).ok_or(ProblemError::ProblemAllowsNoInput { path })
    }

    /// A sample with another answer than ours means that the file describes another problem.
    fn read_samples(&self) -> Result<Vec<Case>, DefinitionError> {
        let read = |(sample, number): (&file::Sample, usize)| {
            let case = self
                .read(sample.input.as_bytes())
                .map_err(|reason| DefinitionError::GridSampleUnreadable { number, reason })?;
            match self.answers(&case, &self.oracle()) {
                Some(answer) if answer != token::split(&sample.output) => {
                    let answer = token::join(&answer).replace('\n', " ");
                    Err(DefinitionError::GridSampleWrong { number, answer })
                }
                _ => Ok(case),
            }
        };
        self.file.samples.iter().zip(1..).map(read).collect()
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The words of a command line that give this problem, without its scope.
    pub fn arguments(&self) -> Vec<String> {
        let problem = problem_arguments(&self.definition().argument);
        let io = self.given_io.as_ref().and_then(Io::flag);
        problem.into_iter().chain(self.compare.flag()).chain(io).collect()
    }

    pub fn io(&self) -> &Io {
        self.given_io.as_ref().unwrap_or(self.own_io())
    }

    pub fn compare_rule(&self) -> CompareRule {
        self.compare
    }

    /// The same problem, with another way of comparing.
    pub fn comparing(&self, rule: CompareRule) -> Problem {
        Problem { compare: rule, ..self.clone() }
    }

    pub fn scope(&self) -> Scope {
        self.definition.scope
    }

    pub fn layout(&self) -> Layout {
        self.file.layout
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn modulus(&self) -> Option<u64> {
        self.file.modulus
    }

    /// What is printed where there is no path: the problem's word, or 0.
    pub fn no_path(&self) -> &Token {
        &self.no_path
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_millis(self.file.time_limit_ms)
    }

    pub fn memory_limit_bytes(&self) -> u64 {
        self.file.memory_limit_mb * MIB
    }

    /// The judge's number for the first row and column.
    pub fn origin(&self) -> u32 {
        self.file.origin.unwrap_or(u32::from(self.layout() != Layout::Horse))
    }

    /// The number that the input gives for that many rows or columns.
    pub fn size_number(&self, side: u32) -> u32 {
        side - side_surplus(self.layout())
    }

    /// The least `--max-size` that allows the case.
    pub fn size_needed(&self, case: &Case) -> u32 {
        let needed = |test: &Test| {
            let horse = test.marks.first().filter(|_| self.layout() == Layout::Horse);
            let horse =
                horse.map(|mark| mark.row.max(mark.col)).filter(|&at| at > self.stated.max_horse);
            self.size_number(test.rows.max(test.cols)).max(horse.unwrap_or(0))
        };
        case.tests.iter().map(needed).max().unwrap_or(0)
    }

    /// The statement's bound on the size numbers.
    pub fn stated_max_size(&self) -> u32 {
        self.size_number(*self.stated.sides.end())
    }

    /// The published inputs that this run allows.
    pub fn samples(&self) -> impl Iterator<Item = &Case> {
        self.samples.iter().filter(|case| self.allows(case))
    }

    pub fn allows(&self, case: &Case) -> bool {
        (1..=self.rules.max_tests as usize).contains(&case.tests.len())
            && case.tests.iter().all(|test| self.rules.allows(test))
    }

    /// Whether the statement allows a case that this run allows.
    pub fn is_legal(&self, case: &Case) -> bool {
        !self.goes_past_statement() || case.tests.iter().all(|test| self.stated.allows(test))
    }

    pub fn goes_past_statement(&self) -> bool {
        self.rules.rows.end() > self.stated.rows.end()
            || self.rules.cols.end() > self.stated.cols.end()
            || self.rules.max_answer.is_some() != self.stated.max_answer.is_some()
            || self.rules.max_horse > self.stated.max_horse
            || self.rules.promises.len() < self.stated.promises.len()
    }

    /// Whether the two have the same inputs, answers and limits, whatever their names and comments.
    pub fn is_same_as(&self, other: &Problem) -> bool {
        let essence = |problem: &Problem| {
            let file = &problem.file;
            let layout = (problem.origin(), file.symbols(), file.max_tests, file.function.clone());
            let limits = (file.time_limit_ms, file.memory_limit_mb);
            (layout, limits, file.modulus, problem.no_path.clone())
        };
        (&self.rules, &self.stated) == (&other.rules, &other.stated)
            && essence(self) == essence(other)
    }

    /// Whether this run allows every legal input.
    pub fn covers_statement(&self) -> bool {
        self.rules.sides.end() >= self.stated.sides.end()
    }

    #[inline]
    pub fn board(&self, test: &Test) -> Board {
        match self.layout() {
            Layout::Horse => Board::new(test.rows, test.cols, horse::controlled(test.marks[0])),
            _ => Board::new(test.rows, test.cols, test.marks.iter().copied()),
        }
    }

    pub fn oracle(&self) -> Oracle {
        Oracle::new(self.modulus())
    }

    /// An answer as the judge expects it.
    #[inline]
    pub fn token(&self, answer: Answer) -> Token {
        match answer {
            Answer::NoPath => self.no_path.clone(),
            Answer::Paths(Count::Small(count)) => count.into(),
            Answer::Paths(count @ Count::Big(_)) => count.to_string().into(),
        }
    }

    /// The right answer, or `None` where it costs too much.
    pub fn expected(&self, case: &Case) -> Option<Tokens> {
        self.answers(case, &self.oracle())
    }

    /// One token a test, or `None` where the oracle cannot afford one of them.
    pub fn answers(&self, case: &Case, oracle: &Oracle) -> Option<Tokens> {
        case.tests.iter().map(|test| Some(self.token(oracle.answer(&self.board(test))?))).collect()
    }
}

/// A horse problem gives the goal's coordinates from zero, so its sides are one longer.
fn side_surplus(layout: Layout) -> u32 {
    u32::from(layout == Layout::Horse)
}

fn rules_for(file: &ProblemFile, scope: Scope) -> Rules {
    let surplus = side_surplus(file.layout);
    let [rows, cols] = file.sizes();
    let stated_horse = file.max_horse.unwrap_or(*rows.end().max(cols.end()));
    let [rows, cols] =
        [rows, cols].map(|it| it.start() + surplus..=scope.max_size.unwrap_or(*it.end()) + surplus);
    Rules {
        layout: file.layout,
        square: file.square,
        sides: *rows.start().min(cols.start())..=*rows.end().max(cols.end()),
        rows,
        cols,
        max_answer: file.max_answer.filter(|_| !scope.no_promises),
        marks: match file.layout {
            Layout::Cell | Layout::Horse => 1..=1,
            Layout::Grid => 0..=u32::MAX,
            Layout::List => file.min_obstacles.unwrap_or(0)..=file.max_obstacles.unwrap_or(0),
        },
        max_horse: stated_horse.max(scope.max_size.unwrap_or(0)),
        max_tests: file.max_tests.unwrap_or(1),
        promises: if scope.no_promises { Vec::new() } else { file.promises.clone() },
    }
}
