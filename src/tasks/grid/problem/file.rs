//! The TOML format of a problem, as docs/problems.md describes it.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::error::DefinitionError::{self, *};
use super::{Layout, Promise};
use crate::run::Io;
use crate::support::text::excerpt;
use crate::task::Compare;

const FORMAT: u32 = 1;
const LARGEST_WITH_BOUNDED_ANSWER: u32 = 1000;
const MOST_TESTS: u32 = 10_000;
const MOST_OBSTACLES: u32 = 1_000_000;
/// The sum of two remainders must fit a signed word.
pub const LARGEST_MODULUS: u64 = 1 << 62;

/// A problem file as it is written.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemFile {
    #[serde(rename = "format")]
    _format: u32,
    pub name: String,
    #[serde(default)]
    pub title: String,
    pub layout: Layout,
    /// The input gives one size number, not two.
    #[serde(default)]
    pub square: bool,
    min_size: Option<u32>,
    max_size: Option<u32>,
    min_rows: Option<u32>,
    max_rows: Option<u32>,
    min_cols: Option<u32>,
    max_cols: Option<u32>,
    pub max_answer: Option<u64>,
    /// Solutions are functions of this name.
    pub function: Option<String>,
    /// The input starts with the number of tests. A function is just called that many times.
    pub max_tests: Option<u32>,
    pub origin: Option<u32>,
    pub max_horse: Option<u32>,
    pub min_obstacles: Option<u32>,
    pub max_obstacles: Option<u32>,
    pub free: Option<char>,
    pub blocked: Option<char>,
    #[serde(default)]
    pub promises: Vec<Promise>,
    pub modulus: Option<u64>,
    pub unreachable: Option<String>,
    pub compare: Option<Compare>,
    #[serde(default)]
    pub io: Io,
    #[serde(default = "one_second")]
    pub time_limit_ms: u64,
    #[serde(default = "usual_memory")]
    pub memory_limit_mb: u64,
    #[serde(default)]
    pub samples: Vec<Sample>,
}

/// A published input and its answer.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

fn one_second() -> u64 {
    1000
}

fn usual_memory() -> u64 {
    256
}

impl ProblemFile {
    pub fn parse(text: &str) -> Result<ProblemFile, DefinitionError> {
        // The version comes first: a newer file may have keys that this one would call unknown.
        #[derive(Deserialize)]
        struct ProblemHeader {
            format: u32,
        }
        let describe = |error: toml::de::Error| {
            let line_at = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count();
            let index = error.span().filter(|span| span.end > 0).map(|span| line_at(span.start));
            let reason = excerpt(error.message().trim(), 400);
            let is_float = index.and_then(|at| text.lines().nth(at)).is_some_and(sets_a_float);
            on_line(index, if is_float { FloatInToml { reason } } else { BadToml { reason } })
        };
        let ProblemHeader { format } = toml::from_str(text).map_err(describe)?;
        if format != FORMAT {
            return Err(ProblemOfOtherFormat { format, supported: crate::tasks::custom::FORMAT });
        }
        let file: ProblemFile = toml::from_str(text).map_err(describe)?;
        let broken = file.misplaced_key().or(file.number_out_of_range()).or(file.bad_text());
        let Some((key, flaw)) = broken else { return Ok(file) };
        let sets_key = |line: &str| line.split('=').next().is_some_and(|name| name.trim() == key);
        Err(on_line(text.lines().position(sets_key), flaw))
    }

    /// The least and the most for the rows and for the columns, each with the key that gives it.
    fn bounds(&self) -> [[(&'static str, Option<u32>); 2]; 2] {
        let (least, most) = (("min_size", self.min_size), ("max_size", self.max_size));
        let own =
            |key, value: Option<u32>, shared| if value.is_some() { (key, value) } else { shared };
        [
            [own("min_rows", self.min_rows, least), own("max_rows", self.max_rows, most)],
            [own("min_cols", self.min_cols, least), own("max_cols", self.max_cols, most)],
        ]
    }

    /// The ranges of the two size numbers.
    pub fn sizes(&self) -> [RangeInclusive<u32>; 2] {
        self.bounds().map(|[least, most]| least.1.unwrap_or_default()..=most.1.unwrap_or_default())
    }

    /// A bound on the answer takes a table of the whole board to check.
    pub fn largest_size(&self) -> u32 {
        if self.max_answer.is_some() {
            LARGEST_WITH_BOUNDED_ANSWER
        } else {
            self.layout.largest_size()
        }
    }

    fn misplaced_key(&self) -> Option<(&'static str, DefinitionError)> {
        use Layout::{Cell, Grid, Horse, List};
        let keys: [(_, _, &[Layout]); 8] = [
            ("max_answer", self.max_answer.is_some(), &[Grid, List]),
            ("function", self.function.is_some(), &[Grid, List]),
            ("origin", self.origin.is_some(), &[Cell, List]),
            ("max_horse", self.max_horse.is_some(), &[Horse]),
            ("min_obstacles", self.min_obstacles.is_some(), &[List]),
            ("max_obstacles", self.max_obstacles.is_some(), &[List]),
            ("free", self.free.is_some(), &[Grid]),
            ("blocked", self.blocked.is_some(), &[Grid]),
        ];
        let misplaced = keys.iter().find(|(_, given, on)| *given && !on.contains(&self.layout));
        if let Some((key, ..)) = misplaced {
            return Some((key, KeyOfOtherLayout { key }));
        }
        if self.layout == List && self.max_obstacles.is_none() {
            return Some(("max_obstacles", ListNeedsMaxObstacles));
        }
        if self.function.is_some() && self.max_obstacles > Some(0) {
            return Some(("function", FunctionTakesNoList));
        }
        if let Some((key, _)) =
            self.bounds().into_iter().flatten().find(|(_, value)| value.is_none())
        {
            return Some((key, KeyMissing { key }));
        }
        if let Some((key, _)) =
            self.bounds().into_iter().flatten().find(|it| self.square && !it.0.ends_with("size"))
        {
            return Some((key, SquareHasOneSize { key }));
        }
        let promise = *self.promises.iter().find(|promise| !promise.applies_to(self.layout))?;
        Some(("promises", PromiseOfOtherLayout { promise }))
    }

    fn number_out_of_range(&self) -> Option<(&'static str, DefinitionError)> {
        let wide = |key, value: u64, least, most| {
            let flaw = KeyOutOfRange { key, value, least, most };
            (!(least..=most).contains(&value)).then_some((key, flaw))
        };
        let check = |key, value: Option<u32>, least: u32, most: u32| {
            wide(key, value?.into(), least.into(), most.into())
        };
        let (largest, fewest) = (self.largest_size(), self.min_obstacles.unwrap_or(0));
        let check_side = |[(low_key, low), (high_key, high)]: [_; 2]| {
            check(low_key, low, u32::from(self.layout != Layout::Horse), largest)
                .or(check(high_key, high, low?, largest))
        };
        (self.bounds().into_iter().find_map(check_side))
            .or_else(|| wide("max_answer", self.max_answer?, 1, LARGEST_MODULUS))
            .or(check("max_tests", self.max_tests, 1, MOST_TESTS))
            .or(check("origin", self.origin, 0, 1))
            .or(check("max_horse", self.max_horse, 0, largest))
            .or(check("min_obstacles", self.min_obstacles, 0, MOST_OBSTACLES))
            .or(check("max_obstacles", self.max_obstacles, fewest, MOST_OBSTACLES))
            .or(wide("time_limit_ms", self.time_limit_ms, 1, 600_000))
            .or(wide("memory_limit_mb", self.memory_limit_mb, 1, 65_536))
            .or_else(|| wide("modulus", self.modulus?, 2, LARGEST_MODULUS))
    }

    fn bad_text(&self) -> Option<(&'static str, DefinitionError)> {
        let is_word = |text: &str| {
            let visible = |letter: char| !letter.is_whitespace() && !letter.is_control();
            (1..=64).contains(&text.chars().count()) && text.chars().all(visible)
        };
        let word = |key, text: &str| (!is_word(text)).then_some((key, KeyNotOneWord { key }));
        let symbol =
            |key, it: char| (!it.is_ascii_graphic()).then_some((key, KeyNotOneSymbol { key }));
        let (free, blocked) = self.symbols();
        word("name", &self.name)
            .or_else(|| word("function", self.function.as_ref()?))
            .or_else(|| word("unreachable", self.unreachable.as_ref()?))
            .or(symbol("free", free))
            .or(symbol("blocked", blocked))
            .or((blocked == free).then_some(("blocked", BlockedSameAsFree)))
    }

    /// The characters of a free and a blocked cell in a text grid.
    pub fn symbols(&self) -> (char, char) {
        (self.free.unwrap_or('.'), self.blocked.unwrap_or('#'))
    }
}

fn on_line(index: Option<usize>, flaw: DefinitionError) -> DefinitionError {
    let Some(index) = index else { return flaw };
    DefinitionLine { line: index + 1, flaw: Box::new(flaw) }
}

/// Statements write a modulus as `1e9+7`.
fn sets_a_float(line: &str) -> bool {
    let value = line.split(['=', '#']).nth(1).unwrap_or_default().trim();
    value.starts_with(|first: char| first.is_ascii_digit()) && value.contains(['e', 'E', '.'])
}
