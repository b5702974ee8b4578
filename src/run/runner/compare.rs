//! Compares two builds' runs of one input, which shows a local that was never set.

use crate::run::message::Diagnostic;
use crate::run::outcome::{Run, Violation, ViolationKind};

pub const UNINITIALISED: Violation =
    Violation { kind: ViolationKind::Uninitialised, line: None, message: Diagnostic::UnsetLocal };

/// Whether two checking builds did visibly different things. A run cut short shows nothing.
pub fn differ(one: &Run, other: &Run) -> bool {
    let place = |run: &Run| run.fault.as_ref().map(|fault| (fault.kind, fault.line));
    if one.end.is_limit() || other.end.is_limit() {
        false
    } else if one.is_undefined() || other.is_undefined() {
        place(one) != place(other)
    } else {
        (&one.output, &one.end, &one.fault) != (&other.output, &other.end, &other.fault)
    }
}

/// Whether marks on the stack changed what the checked build did, so that a blank one is worth a run.
pub fn is_disturbed(marked: &Run, checked: &Run) -> bool {
    !checked.is_undefined() && (&marked.output, &marked.end) != (&checked.output, &checked.end)
}
