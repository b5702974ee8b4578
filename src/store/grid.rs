//! The stored forms of a grid problem, its cases, its faults and its histograms.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::convert::{Stored, convert};
use super::error::StoreError;
use super::storable::{Storable, StoredCompare, StoredProblem};
use crate::run::Io;
use crate::search::Finding;
use crate::task::{Counts, Overrun, Token, token};
use crate::tasks::Statement;
use crate::tasks::grid::diagnose::{Overlooked, SideUse};
use crate::tasks::grid::{
    Case, Cell, Definition, FailureMap, Fault, Model, Problem, Scope, Spread, Test, Width,
};

impl Storable for Problem {
    fn stored(&self) -> StoredProblem {
        let Definition { argument, toml, scope } = self.definition().clone();
        let Scope { max_size, no_promises } = scope;
        let io = self.given_io.as_ref().and_then(Io::name).map(String::from);
        let compare = StoredCompare::of(self.compare_rule());
        StoredProblem { argument, toml, max_size, no_promises, custom: None, compare, io }
    }

    fn from_stored(stored: StoredProblem) -> Result<Problem> {
        let StoredProblem { argument, toml, max_size, no_promises, custom, compare, io } = stored;
        ensure!(custom.is_none(), StoreError::OtherKindOfProblem);
        let definition = Definition { argument, toml, scope: Scope { max_size, no_promises } };
        let mut problem = Problem::define(definition)?.comparing(StoredCompare::load(compare));
        problem.given_io = io.map(Io::try_from).transpose()?;
        Ok(problem)
    }

    fn is_same(&self, other: &Problem) -> bool {
        self.is_same_as(other)
    }

    /// For each test its rows, its columns and each mark's row and column from zero, with `;` between tests.
    fn spell(case: &Case) -> String {
        let spell = |test: &Test| {
            let marks = test.marks.iter().map(|mark| format!(" {} {}", mark.row, mark.col));
            format!("{} {}{}", test.rows, test.cols, marks.collect::<String>())
        };
        case.tests.iter().map(spell).collect::<Vec<_>>().join(";")
    }

    fn parse_case(&self, text: &str) -> Result<Case> {
        let case =
            text.split(';').map(parse_test).collect::<Option<_>>().map(|tests| Case { tests });
        Ok(case.filter(|case| self.allows(case)).ok_or(StoreError::PartsDoNotFit)?)
    }

    fn bears_out(&self, finding: &Finding<Problem>) -> bool {
        let Some(stored) = &finding.expected else { return false };
        self.expected(&finding.case).is_none_or(|it| it == token::split(stored))
    }

    fn stored_model(model: &Model) -> Vec<StoredFault> {
        model.faults().iter().cloned().map(StoredFault).collect()
    }

    fn model(faults: Vec<StoredFault>) -> Model {
        Model::of(faults.into_iter().map(|fault| fault.0))
    }

    fn stored_map(map: &FailureMap) -> StoredMap {
        let list = |counts: &Counts<(u32, u32)>| {
            counts.iter().map(|(at, &count)| (at.0, at.1, count)).collect()
        };
        StoredMap { by_size: list(&map.by_size), by_mark: list(&map.by_mark) }
    }

    fn map(map: StoredMap) -> FailureMap {
        let counts =
            |list: Vec<_>| list.into_iter().map(|(row, col, count)| ((row, col), count)).collect();
        FailureMap { by_size: counts(map.by_size), by_mark: counts(map.by_mark) }
    }

    fn stored_spread(&Spread { boards, no_path, by_cells, by_density }: &Spread) -> StoredSpread {
        StoredSpread { boards, no_path, by_cells, by_density }
    }

    fn spread(StoredSpread { boards, no_path, by_cells, by_density }: StoredSpread) -> Spread {
        Spread { boards, no_path, by_cells, by_density }
    }
}

fn parse_test(text: &str) -> Option<Test> {
    let numbers: Vec<u32> = text.split(' ').map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let ([[rows, cols], marks @ ..], []) = numbers.as_chunks() else { return None };
    let marks = marks.iter().map(|&[row, col]| Cell::new(row, col)).collect();
    Some(Test { rows: *rows, cols: *cols, marks })
}

/// One fault of a model.
#[derive(Serialize, Deserialize)]
pub struct StoredFault(#[serde(with = "FaultFields")] Fault);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Fault", tag = "fault", rename_all = "kebab-case")]
enum FaultFields {
    MarkerPrinted { marker: Token },
    ZeroForUnreachable { checks_start: bool, checks_goal: bool },
    StartIgnored { on_one_cell: bool },
    GoalIgnored { on_one_cell: bool },
    EdgeNotCut { row: bool, column: bool, obstacles_too: bool, checks_start: bool },
    HorseSquareFree,
    MissingJump { down: i32, right: i32 },
    Transposed,
    Overflow { width: Width },
    Float { bits: u32 },
    MissingModulo { width: Option<Width> },
    WrongModulus { modulus: u64 },
    Constant { output: Token, except_no_path: bool, except_one_cell: bool },
    Misread { order: Vec<u8> },
    OneSideForBoth { rows: bool, place: SideUse },
    Resized { top: i8, left: i8, bottom: i8, right: i8 },
    Shifted { down: i8, right: i8 },
    ObstaclesIgnored { which: Overlooked },
    ObstacleNotCleared { from_above: bool },
    LineBlocked { row: bool, column: bool, onwards: bool },
    WrongJump { meant: (i8, i8), blocked: (i8, i8) },
    Steps { steps: Vec<(u8, u8)> },
    Unsorted { by_row: bool },
    UnbracketedModulus { every_sum: bool, start_too: bool },
    ModulusPrinted { always: bool },
    ZeroRemainderAsUnreachable { always: bool },
    Scaled { factor: i64 },
    Offset { by: i64, on_no_path: bool },
    NoPathWord { word: Token },
    ExtraText { before: String, after: String },
}

/// How a port's index is bad.
#[derive(Serialize, Deserialize)]
pub struct StoredOverrun(#[serde(with = "OverrunNames")] Overrun);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Overrun")]
enum OverrunNames {
    #[serde(rename = "reads past the end of its table")]
    ReadsPastTable,
    #[serde(rename = "uses a negative index")]
    UsesNegativeIndex,
    #[serde(rename = "writes past the end of its table")]
    WritesPastTable,
}

convert!(StoredOverrun: Overrun, |it| StoredOverrun(*it), |it, _| it.0);

/// Each entry is a row, a column and a count.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredMap {
    by_size: Vec<(u32, u32, u64)>,
    by_mark: Vec<(u32, u32, u64)>,
}

impl StoredMap {
    pub fn is_empty(&self) -> bool {
        self.by_size.is_empty()
    }
}

/// How a campaign's boards were spread.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredSpread {
    boards: u64,
    no_path: u64,
    by_cells: [u64; 6],
    by_density: [u64; 5],
}
