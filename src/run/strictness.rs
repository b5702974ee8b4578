//! How strictly a program is screened, and the order in which that gets stricter.

use super::build::Build;
use super::message::ProgramNote;
use super::options::Engine;
use super::outcome::{Run, ViolationKind};

/// What screening does with every case.
#[derive(Clone, Copy)]
pub struct Strictness {
    pub engine: Engine,
    /// It also runs with zeroed locals, and on filled stacks.
    pub compares_zeroed: bool,
    /// It also runs under AddressSanitizer.
    pub sanitizes: bool,
    /// It is examined in full.
    pub examines: bool,
}

impl Strictness {
    pub fn new(engine: Engine) -> Strictness {
        Strictness { engine, compares_zeroed: false, sanitizes: false, examines: false }
    }

    pub fn sampled_checks(self, build: &Build) -> Option<ProgramNote> {
        let heap = build.sanitized.is_some() && !self.sanitizes && !self.examines;
        let locals = build.zeroed.is_some() && !self.compares_zeroed && !self.examines;
        match (heap, locals) {
            (true, true) => Some(ProgramNote::SampledHeapAndLocals),
            (true, false) => Some(ProgramNote::SampledHeap),
            (false, true) => Some(ProgramNote::SampledLocals),
            (false, false) => {
                (build.checked.is_some() && !self.examines).then_some(ProgramNote::SampledOrdinary)
            }
        }
    }

    /// Takes the cheapest step that could explain the disagreement, and returns a note on it.
    pub fn tighten(
        &mut self,
        build: &Build,
        screened: &Run,
        examined: &Run,
    ) -> Option<ProgramNote> {
        let missed = examined.is_undefined() && examined.fault_kind() != screened.fault_kind();
        let is_uninitialised = examined.fault_kind() == Some(ViolationKind::Uninitialised);
        if self.examines {
            None
        } else if missed && is_uninitialised && !self.compares_zeroed && build.zeroed.is_some() {
            self.compares_zeroed = true;
            Some(ProgramNote::LocalsCheckedAlways)
        } else if missed && !is_uninitialised && !self.sanitizes && build.sanitized.is_some() {
            self.sanitizes = true;
            Some(ProgramNote::SanitizedAlways)
        } else if let from @ (Engine::Snapshot | Engine::Fork) = self.engine {
            self.engine = build.engine_after(from);
            Some(ProgramNote::EngineDisagreed { from, to: self.engine })
        } else {
            self.examines = build.checked.is_some();
            self.examines.then_some(ProgramNote::BuildsDisagreed)
        }
    }
}
