//! A problem as the user gives it: by flags, or in a file of format 2.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use super::generator_arguments::GeneratorArguments;
use super::message::CustomError;
use super::style::CheckerStyle;
use crate::run::{FunctionSignature, Io};
use crate::support::text::excerpt;
use crate::task::{Compare, CompareRule, one_or_many};

pub const FORMAT: u32 = 2;
const MOST_SUBTASKS: usize = 50;
/// What `gridfuzz new` writes.
pub const TEMPLATE: &str = include_str!("template.toml");
pub const TEMPLATE_ZH: &str = include_str!("template.zh.toml");

/// All that the user said of a problem.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CustomDefinition {
    pub format: u32,
    /// The words of a command line that give this problem again.
    #[serde(skip)]
    pub arguments: Vec<String>,
    pub name: String,
    pub title: String,
    pub reads: Option<String>,
    #[serde(rename = "where")]
    pub conditions: Option<String>,
    /// The function to call, where a file has several.
    pub function: Option<String>,
    /// Set where solutions are functions.
    #[serde(skip)]
    pub signature: Option<FunctionSignature>,
    #[serde(rename = "reference", deserialize_with = "tool_files")]
    pub references: Vec<ToolFile>,
    pub generator: Option<ToolFile>,
    #[serde(rename = "gen_args")]
    pub generator_arguments: Option<GeneratorArguments>,
    pub validator: Option<ToolFile>,
    pub checker: Option<ToolFile>,
    pub interactor: Option<ToolFile>,
    pub checker_style: CheckerStyle,
    pub tolerance: Option<f64>,
    pub compare: CompareRule,
    pub io: Io,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    pub samples: Vec<CustomSample>,
    pub subtasks: Vec<Subtask>,
}

/// The source of one of the programs that a problem relies on.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "PathBuf")]
pub struct ToolFile {
    pub path: PathBuf,
    /// Empty until it is built.
    pub fingerprint: String,
}

/// A published input and its answer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CustomSample {
    pub input: String,
    pub output: String,
}

/// One `[[subtasks]]` of a problem file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subtask {
    pub score: u32,
    #[serde(rename = "where")]
    pub conditions: Option<String>,
}

impl From<PathBuf> for ToolFile {
    fn from(path: PathBuf) -> ToolFile {
        ToolFile { path, fingerprint: String::new() }
    }
}

fn tool_files<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<ToolFile>, D::Error> {
    Ok(one_or_many(deserializer)?.into_iter().map(|path| PathBuf::from(path).into()).collect())
}

impl Default for CustomDefinition {
    fn default() -> Self {
        CustomDefinition {
            format: FORMAT,
            arguments: Vec::new(),
            name: "custom".to_owned(),
            title: String::new(),
            reads: None,
            conditions: None,
            function: None,
            signature: None,
            references: Vec::new(),
            generator: None,
            generator_arguments: None,
            validator: None,
            checker: None,
            interactor: None,
            checker_style: CheckerStyle::default(),
            tolerance: None,
            compare: CompareRule::default(),
            io: Io::Either,
            time_limit_ms: 2000,
            memory_limit_mb: 256,
            samples: Vec::new(),
            subtasks: Vec::new(),
        }
    }
}

impl CustomDefinition {
    /// Whether a checker, an interactor or a tolerance decides on an output.
    pub fn has_judge(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some() || self.tolerance.is_some()
    }

    /// Whether it does more than compare lines.
    pub fn has_own_judging(&self) -> bool {
        self.has_judge() || self.compare.modes() != Compare::default()
    }

    /// `None` for a file that says it has another format. Paths become relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Option<Self>, CustomError> {
        // Line by line, so that a slip further down is reported by the right reader.
        let value =
            |key| text.lines().find_map(|line| line.parse::<toml::Table>().ok()?.remove(key));
        let is_custom = ["reads", "reference", "generator", "interactor"]
            .into_iter()
            .any(|key| value(key).is_some());
        match value("format").and_then(|it| it.as_integer()) {
            Some(format) if format == i64::from(FORMAT) => {}
            None | Some(1) if is_custom => return Err(CustomError::NeedsFormatTwo),
            _ => return Ok(None),
        }
        let mut it: Self = toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            let reason = excerpt(error.message().trim(), 400);
            match text
                .lines()
                .nth(line - 1)
                .is_some_and(|it| it.contains(r"\l") || it.contains(r"\g"))
            {
                true => CustomError::BackslashInToml { line, reason },
                false => CustomError::CustomBadToml { line, reason },
            }
        })?;
        let others = [&mut it.generator, &mut it.validator, &mut it.checker, &mut it.interactor];
        for tool in it.references.iter_mut().chain(others.into_iter().flatten()) {
            tool.path = folder.join(&tool.path);
        }
        Ok(Some(it))
    }

    /// All but the references.
    pub(super) fn other_tools(&self) -> [Option<&ToolFile>; 4] {
        [&self.generator, &self.validator, &self.checker, &self.interactor].map(Option::as_ref)
    }

    pub(super) fn validate(&self) -> Result<(), CustomError> {
        let limits = [
            ("time_limit_ms", self.time_limit_ms, 1, 3_600_000),
            ("memory_limit_mb", self.memory_limit_mb, 8, 65_536),
        ];
        if let Some((key, _, least, most)) =
            limits.into_iter().find(|&(_, value, least, most)| !(least..=most).contains(&value))
        {
            return Err(CustomError::LimitOutOfRange { key, least, most });
        }
        let is_word = |name: &str| !name.contains(|it: char| it.is_whitespace() || it.is_control());
        match self.tolerance {
            Some(error) if !(0.0..=1.0).contains(&error) => Err(CustomError::BadTolerance),
            Some(_) if self.checker.is_some() => Err(CustomError::ToleranceWithChecker),
            _ if self.interactor.is_some()
                && (self.checker.is_some() || self.tolerance.is_some()) =>
            {
                Err(CustomError::InteractorDecides)
            }
            _ if self.subtasks.len() > MOST_SUBTASKS => {
                Err(CustomError::TooManySubtasks { most: MOST_SUBTASKS })
            }
            _ if self.generator_arguments.is_some() && self.generator.is_none() => {
                Err(CustomError::ArgumentsNeedGenerator)
            }
            _ if self.name.is_empty() || !is_word(&self.name) => Err(CustomError::NameNotOneWord),
            _ if self.reads.is_none() && self.signature.is_none() && self.conditions.is_some() => {
                Err(CustomError::WhereNeedsReads)
            }
            _ => Ok(()),
        }
    }
}
