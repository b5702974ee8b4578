//! The stored forms of a grid problem's cases, faults and histograms.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::convert::{Stored, convert};
use super::error::StoreError;
use crate::task::{Counts, Overrun, Token};
use crate::tasks::grid::diagnose::{Overlooked, SideUse};
use crate::tasks::grid::{Case, Cell, FailureMap, Fault, Model, Problem, Spread, Test, Width};

/// For each test its rows, its columns and each mark's row and column from zero, with `;` between tests.
pub fn spell(case: &Case) -> String {
    let spell = |test: &Test| {
        let marks = test.marks.iter().map(|mark| format!(" {} {}", mark.row, mark.col));
        format!("{} {}{}", test.rows, test.cols, marks.collect::<String>())
    };
    case.tests.iter().map(spell).collect::<Vec<_>>().join(";")
}

pub fn parse_case(problem: &Problem, text: &str) -> Result<Case> {
    let case = text.split(';').map(parse_test).collect::<Option<_>>().map(|tests| Case { tests });
    Ok(case.filter(|case| problem.allows(case)).ok_or(StoreError::PartsDoNotFit)?)
}

fn parse_test(text: &str) -> Option<Test> {
    let numbers: Vec<u32> = text.split(' ').map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let ([[rows, cols], marks @ ..], []) = numbers.as_chunks() else { return None };
    let marks = marks.iter().map(|&[row, col]| Cell::new(row, col)).collect();
    Some(Test { rows: *rows, cols: *cols, marks })
}

/// The faults of a model.
#[derive(Serialize, Deserialize)]
pub struct StoredModel(Vec<StoredFault>);

impl StoredModel {
    pub fn model(&self) -> Model {
        Model::of(self.0.iter().map(|fault| fault.0.clone()))
    }
}

convert!([W: Clone + Into<Model> + From<Model>, T] StoredModel: W, |working| {
    let model: Model = working.clone().into();
    StoredModel(model.faults().iter().cloned().map(StoredFault).collect())
}, |stored, _| W::from(stored.model()));

#[derive(Serialize, Deserialize)]
struct StoredFault(#[serde(with = "FaultFields")] Fault);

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

convert!([W: Clone + Into<FailureMap> + From<FailureMap>, T] StoredMap: W, |working| {
    let FailureMap { by_size, by_mark } = working.clone().into();
    let list = |counts: Counts<(u32, u32)>| {
        counts.into_iter().map(|((row, col), count)| (row, col, count)).collect()
    };
    StoredMap { by_size: list(by_size), by_mark: list(by_mark) }
}, |stored, _| {
    let counts = |list: Vec<_>| list.into_iter().map(|(row, col, count)| ((row, col), count)).collect();
    W::from(FailureMap { by_size: counts(stored.by_size), by_mark: counts(stored.by_mark) })
});

/// How a campaign's boards were spread.
#[derive(Serialize, Deserialize)]
pub struct StoredSpread {
    boards: u64,
    no_path: u64,
    by_cells: [u64; 6],
    by_density: [u64; 5],
}

convert!([W: Clone + Into<Spread> + From<Spread>, T] StoredSpread: W, |working| {
    let Spread { boards, no_path, by_cells, by_density } = working.clone().into();
    StoredSpread { boards, no_path, by_cells, by_density }
}, |stored, _| {
    let StoredSpread { boards, no_path, by_cells, by_density } = stored;
    W::from(Spread { boards, no_path, by_cells, by_density })
});
