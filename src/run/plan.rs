//! How strictly a program is screened, and the order in which that gets stricter.

use super::build::Build;
use super::engine::Engine;
use super::outcome::{Run, ViolationKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub engine: Engine,
    /// Every case also runs with zeroed locals, and on filled stacks.
    pub compares_zeroed: bool,
    /// Every case also runs under AddressSanitizer.
    pub sanitizes: bool,
    /// Every case is examined in full.
    pub examines: bool,
}

impl Plan {
    pub fn new(engine: Engine) -> Plan {
        Plan { engine, compares_zeroed: false, sanitizes: false, examines: false }
    }

    pub fn sampled_checks(self, build: &Build) -> Option<&'static str> {
        let heap = build.sanitized.is_some() && !self.sanitizes && !self.examines;
        let locals = build.zeroed.is_some() && !self.compares_zeroed && !self.examines;
        match (heap, locals) {
            (true, true) => Some("heap overruns and uninitialised locals"),
            (true, false) => Some("heap overruns"),
            (false, true) => Some("uninitialised locals"),
            (false, false) => None,
        }
    }

    /// Takes the cheapest step that could explain the disagreement, and returns a note on it.
    pub fn tighten(
        &mut self,
        build: &Build,
        slower: Engine,
        screened: &Run,
        examined: &Run,
    ) -> Option<String> {
        let missed = examined.is_undefined() && examined.fault_kind() != screened.fault_kind();
        let is_uninitialised = examined.fault_kind() == Some(ViolationKind::Uninitialised);
        if self.examines {
            None
        } else if missed && is_uninitialised && !self.compares_zeroed && build.zeroed.is_some() {
            self.compares_zeroed = true;
            Some("A sample showed an uninitialised local, so every case is checked for one.".into())
        } else if missed && !is_uninitialised && !self.sanitizes && build.sanitized.is_some() {
            self.sanitizes = true;
            Some(
                "A sample showed a memory error, so every case runs under AddressSanitizer.".into(),
            )
        } else if self.engine != Engine::Spawn {
            let (from, to) = (self.engine.name(), slower.name());
            self.engine = slower;
            Some(format!("The {from} engine and a fresh process disagreed, so {to} is used."))
        } else if build.checked.is_some() {
            self.examines = true;
            Some("The ordinary and checking builds disagreed, so every case runs in each.".into())
        } else {
            None
        }
    }
}
