//! The stored forms of the values that results and campaigns share.

use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::StoreError;
use crate::support::text;
use crate::task::cause::Counts;
use crate::task::message::Note;
use crate::task::token::Token;
use crate::tasks::grid::diagnose::{Fault, Model, Width};
use crate::tasks::grid::histograms::{FailureMap, Spread};
use crate::tasks::grid::problem::{Definition, Problem, Scope};
use crate::wording::Lang;

pub const FORMAT: u32 = 1;

/// Reads `format` first, because a newer file would otherwise be called damaged.
pub fn parse_versioned<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let text = text::read(bytes);
    let Version { format } = serde_json::from_str(&text).map_err(damaged)?;
    ensure!(format == FORMAT, StoreError::OtherFormat { found: format, supported: FORMAT });
    Ok(serde_json::from_str(&text).map_err(damaged)?)
}

pub fn damaged(error: serde_json::Error) -> StoreError {
    StoreError::DamagedJson { words: text::excerpt(&error.to_string(), 300) }
}

/// A kind, a cause or the like, by the name that the manual gives it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Named<E>(pub E);

impl<E: Copy + Into<&'static str>> Serialize for Named<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.into())
    }
}

impl<'de, E: FromStr> Deserialize<'de> for Named<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map(Named).map_err(|_| D::Error::unknown_variant(&name, &[]))
    }
}

/// Notes are kept as worded, so that a later release need not know each of them.
#[derive(Serialize, Deserialize)]
pub struct StoredNotes {
    notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes_zh: Vec<String>,
}

impl StoredNotes {
    pub fn of(notes: &[Note]) -> Self {
        let worded = |lang: Lang| notes.iter().map(|note| lang.word(note)).collect();
        StoredNotes { notes: worded(Lang::En), notes_zh: worded(Lang::Zh) }
    }

    pub fn load(self) -> Vec<Note> {
        let chinese = if self.notes_zh.len() == self.notes.len() { self.notes_zh } else { self.notes.clone() };
        self.notes.into_iter().zip(chinese).map(|(en, zh)| Note::StoredNote { en, zh }).collect()
    }
}

/// All that it takes to make a problem again on another machine.
#[derive(Serialize, Deserialize)]
pub struct StoredProblem {
    argument: String,
    toml: String,
    max_size: Option<u32>,
    no_promises: bool,
}

impl StoredProblem {
    pub fn of(problem: &Problem) -> Self {
        let Definition { argument, toml, scope: Scope { max_size, no_promises } } = problem.definition().clone();
        StoredProblem { argument, toml, max_size, no_promises }
    }

    pub fn load(self) -> Result<Problem> {
        let StoredProblem { argument, toml, max_size, no_promises } = self;
        Ok(Problem::define(Definition { argument, toml, scope: Scope { max_size, no_promises } })?)
    }
}

/// A fault model.
#[derive(Serialize, Deserialize)]
pub struct StoredModel(Vec<StoredFault>);

#[derive(Serialize, Deserialize)]
struct StoredFault(#[serde(with = "FaultFields")] Fault);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Fault", tag = "fault", rename_all = "kebab-case")]
enum FaultFields {
    MarkerPrinted { #[serde(serialize_with = "spell", deserialize_with = "parse")] marker: Token },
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
}

fn spell<S: Serializer>(token: &Token, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(token)
}

fn parse<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Token, D::Error> {
    String::deserialize(deserializer).map(Token::from)
}

impl StoredModel {
    pub fn of(model: &Model) -> Self {
        StoredModel(model.faults().iter().cloned().map(StoredFault).collect())
    }

    pub fn load(self) -> Model {
        Model::of(self.0.into_iter().map(|fault| fault.0))
    }
}

/// Each entry is a row, a column and a count.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredMap {
    by_size: Vec<(u32, u32, u64)>,
    by_mark: Vec<(u32, u32, u64)>,
}

impl StoredMap {
    pub fn of(map: &FailureMap) -> Self {
        let list = |counts: &Counts<(u32, u32)>| counts.iter().map(|(at, &n)| (at.0, at.1, n)).collect();
        StoredMap { by_size: list(&map.by_size), by_mark: list(&map.by_mark) }
    }

    pub fn load(self) -> FailureMap {
        let counts = |list: Vec<_>| list.into_iter().map(|(row, col, n)| ((row, col), n)).collect();
        FailureMap { by_size: counts(self.by_size), by_mark: counts(self.by_mark) }
    }

    pub fn is_empty(&self) -> bool {
        self.by_size.is_empty()
    }
}

/// How a campaign's boards were spread.
#[derive(Serialize, Deserialize)]
pub struct StoredSpread {
    boards: u64,
    no_path: u64,
    by_cells: [u64; 6],
    by_density: [u64; 5],
    pub skipped_by_any: u64,
}

impl StoredSpread {
    pub fn of(Spread { boards, no_path, by_cells, by_density }: Spread, skipped_by_any: u64) -> Self {
        StoredSpread { boards, no_path, by_cells, by_density, skipped_by_any }
    }

    pub fn load(&self) -> Spread {
        let StoredSpread { boards, no_path, by_cells, by_density, .. } = *self;
        Spread { boards, no_path, by_cells, by_density }
    }
}
