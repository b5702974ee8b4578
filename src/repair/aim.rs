//! Which findings an edit must mend. One of presentation must not stand in the way of the others.

use crate::search::{Finding, SubjectResult};
use crate::task::{Cause, Task, Verdict};

/// The faults of presentation that a fix may leave.
#[derive(Clone, Copy)]
pub enum Aim {
    /// Presentation is all that is wrong, as where a sort goes the wrong way.
    MendAll,
    SpareAllButOrder,
    SparePresentation,
}

impl Aim {
    pub fn of<T: Task>(original: &SubjectResult<T>) -> Aim {
        let is_misordered = original.findings.iter().any(|found| found.cause == Some(Cause::Order));
        match original.serious_findings().next() {
            None => Aim::MendAll,
            // Nothing shows that the order is free, so an edit that leaves it wrong may have broken it.
            Some(_) if !is_misordered => Aim::SpareAllButOrder,
            Some(_) => Aim::SparePresentation,
        }
    }

    fn spares(self, cause: Cause) -> bool {
        match self {
            Aim::MendAll => false,
            Aim::SpareAllButOrder => cause.is_presentation() && cause != Cause::Order,
            Aim::SparePresentation => cause.is_presentation(),
        }
    }

    pub fn must_mend<T: Task>(self, result: &SubjectResult<T>) -> Vec<Finding<T>> {
        let is_spared =
            |finding: &Finding<T>| finding.cause.is_some_and(|cause| self.spares(cause));
        result.findings.iter().filter(|finding| !is_spared(finding)).cloned().collect()
    }

    /// A failure that may be left counts as a pass.
    pub fn weigh(self, verdict: Verdict) -> Verdict {
        let is_spared = verdict.presentation().is_some_and(|cause| self.spares(cause));
        verdict.forgiven().filter(|_| is_spared).unwrap_or(verdict)
    }
}
