//! Why a source cannot be mended, or its fix written.

use serde::Serialize;

use crate::wording::{SystemReason, for_user};

/// Why `fix` refuses.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
#[allow(clippy::enum_variant_names, reason = "each name is a message's key")]
pub enum RepairError {
    RepairNeedsSource { path: String },
    RepairNeedsAnswers,
    RepairUnreadable { path: String, reason: SystemReason },
    RepairTooLong { path: String },
    RepairFileChanged { path: String },
    RepairEncodingUnknown { path: String },
}
