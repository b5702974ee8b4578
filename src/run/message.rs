//! What can be said of a program, as values that `wording` puts into sentences.

use serde::Serialize;

/// Something unusual in how a program is built or run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum ProgramNote {
    Verbatim { text: String },
}

/// What went wrong in one run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum Diagnostic {
    /// The words of a runtime, a library or the system.
    Verbatim { text: String },
}

impl From<&str> for Diagnostic {
    fn from(text: &str) -> Diagnostic {
        Diagnostic::Verbatim { text: text.to_owned() }
    }
}
