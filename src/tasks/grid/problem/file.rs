//! The TOML format of a problem, as docs/problems.md describes it.

use serde::Deserialize;

use super::{Layout, Promise};
use crate::support::text::excerpt;

const FORMAT: u32 = 1;
const MOST_TESTS: u32 = 10_000;
const MOST_OBSTACLES: u32 = 1_000_000;
/// The sum of two remainders must fit a signed word.
pub const LARGEST_MODULUS: u64 = 1 << 62;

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
    pub min_size: u32,
    pub max_size: u32,
    /// The input starts with the number of tests.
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
    #[serde(default = "one_second")]
    pub time_limit_ms: u64,
    #[serde(default = "usual_memory")]
    pub memory_limit_mb: u64,
    #[serde(default)]
    pub samples: Vec<Sample>,
}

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
    pub fn parse(text: &str) -> Result<ProblemFile, String> {
        // The version comes first: a newer file may have keys that this one would call unknown.
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let describe = |error: toml::de::Error| {
            let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            let place = error.span().filter(|span| span.end > 0);
            let place = place.map(|span| format!("line {}: ", line(span.start)));
            let is_float = error.message().contains("float");
            let hint = if is_float { ". Write a whole number out, such as 1000000007" } else { "" };
            format!("{}{}{hint}", place.unwrap_or_default(), excerpt(error.message().trim(), 400))
        };
        let Version { format } = toml::from_str(text).map_err(describe)?;
        if format != FORMAT {
            return Err(format!("it has format {format}, and this gridfuzz reads format {FORMAT}"));
        }
        let file: ProblemFile = toml::from_str(text).map_err(describe)?;
        match file.broken_rule() {
            Some((key, rule)) => Err(format!("{}`{key}` {rule}", place_of(key, text))),
            None => Ok(file),
        }
    }

    fn broken_rule(&self) -> Option<(&'static str, String)> {
        self.misplaced_key().or_else(|| self.number_out_of_range()).or_else(|| self.bad_text())
    }

    fn misplaced_key(&self) -> Option<(&'static str, String)> {
        use Layout::{Cell, Grid, Horse, List};
        let keys: [(_, _, &[Layout]); 6] = [
            ("origin", self.origin.is_some(), &[Cell, List]),
            ("max_horse", self.max_horse.is_some(), &[Horse]),
            ("min_obstacles", self.min_obstacles.is_some(), &[List]),
            ("max_obstacles", self.max_obstacles.is_some(), &[List]),
            ("free", self.free.is_some(), &[Grid]),
            ("blocked", self.blocked.is_some(), &[Grid]),
        ];
        let misplaced = keys.iter().find(|(_, given, on)| *given && !on.contains(&self.layout));
        if let Some((key, ..)) = misplaced {
            return Some((key, "does not apply to this layout".into()));
        }
        if self.layout == List && self.max_obstacles.is_none() {
            return Some(("max_obstacles", "is needed for the `list` layout".into()));
        }
        let stray = self.promises.iter().find(|promise| !promise.applies_to(self.layout))?;
        Some(("promises", format!("holds one that does not apply to this layout: {stray}")))
    }

    fn number_out_of_range(&self) -> Option<(&'static str, String)> {
        let wide = |number: u32| Some(u64::from(number));
        let largest = self.layout.largest_size();
        let ranges = [
            ("min_size", wide(self.min_size), u32::from(self.layout != Layout::Horse), largest),
            ("max_size", wide(self.max_size), self.min_size, largest),
            ("max_tests", self.max_tests.and_then(wide), 1, MOST_TESTS),
            ("origin", self.origin.and_then(wide), 0, 1),
            ("max_horse", self.max_horse.and_then(wide), 0, largest),
            ("min_obstacles", self.min_obstacles.and_then(wide), 0, MOST_OBSTACLES),
            (
                "max_obstacles",
                self.max_obstacles.and_then(wide),
                self.min_obstacles.unwrap_or(0),
                MOST_OBSTACLES,
            ),
            ("time_limit_ms", Some(self.time_limit_ms), 1, 600_000),
            ("memory_limit_mb", Some(self.memory_limit_mb), 1, 65_536),
        ];
        ranges
            .into_iter()
            .map(|(key, value, least, most)| (key, value, least.into(), most.into()))
            .chain([("modulus", self.modulus, 2, LARGEST_MODULUS)])
            .find_map(|(key, value, least, most)| {
                let value = value.filter(|value| !(least..=most).contains(value))?;
                Some((key, format!("is {value}, and must be from {least} to {most}")))
            })
    }

    fn bad_text(&self) -> Option<(&'static str, String)> {
        let is_word = |text: &str| {
            let visible = |letter: char| !letter.is_whitespace() && !letter.is_control();
            (1..=64).contains(&text.chars().count()) && text.chars().all(visible)
        };
        let one_word = "must be one word of at most 64 characters";
        let one_symbol = "must be a visible ASCII character";
        let (free, blocked) = self.symbols();
        let rules = [
            ("name", is_word(&self.name), one_word),
            ("unreachable", self.unreachable.as_deref().is_none_or(is_word), one_word),
            ("free", free.is_ascii_graphic(), one_symbol),
            ("blocked", blocked.is_ascii_graphic(), one_symbol),
            ("blocked", blocked != free, "must differ from `free`"),
        ];
        rules.into_iter().find(|(_, holds, _)| !holds).map(|(key, _, rule)| (key, rule.into()))
    }

    /// The characters of a free and a blocked cell in a text grid.
    pub fn symbols(&self) -> (char, char) {
        (self.free.unwrap_or('.'), self.blocked.unwrap_or('#'))
    }
}

fn place_of(key: &str, text: &str) -> String {
    let sets_key = |line: &str| line.split('=').next().is_some_and(|name| name.trim() == key);
    text.lines().position(sets_key).map_or(String::new(), |at| format!("line {}: ", at + 1))
}
