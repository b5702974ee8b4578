//! The two ways in which judges call a checker or an interactor.

use serde::{Deserialize, Serialize};

use super::mark::Mark;
use crate::run::{Called, Convention, ICPC_MESSAGE_FILE};
use crate::support::text::excerpt;

pub const ICPC_RIGHT: i32 = 42;
pub const ICPC_WRONG: i32 = 43;

/// What `--checker-style` names.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum CheckerStyle {
    #[default]
    Testlib,
    Icpc,
}

impl CheckerStyle {
    pub fn convention(self) -> Convention {
        match self {
            CheckerStyle::Testlib => Convention {
                args: &["input", "output", "answer"],
                message_file: None,
                accepts: 0,
                rejects: &[1, 2, 7],
            },
            CheckerStyle::Icpc => Convention {
                args: &["input", "answer", "./"],
                message_file: Some(ICPC_MESSAGE_FILE),
                accepts: ICPC_RIGHT,
                rejects: &[ICPC_WRONG],
            },
        }
    }

    /// The mark, and the line that explains it. `None` where the program itself has failed.
    pub(super) fn mark(self, called: &Called) -> Option<(Mark, String)> {
        let mark = match (self, called.exit_code?) {
            (CheckerStyle::Testlib, _) => return Mark::read(called),
            (CheckerStyle::Icpc, ICPC_RIGHT) => Mark::Right,
            (CheckerStyle::Icpc, ICPC_WRONG) => Mark::Wrong,
            (CheckerStyle::Icpc, _) => return None,
        };
        Some((mark, excerpt(called.errors.trim().lines().next().unwrap_or_default(), 200)))
    }

    pub fn is_usual(&self) -> bool {
        *self == CheckerStyle::default()
    }
}
