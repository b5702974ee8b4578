//! Runs one input through each build in fresh processes, and weighs what they show.

use std::time::Duration;

use super::{differ, generous_budget, screening_budget, uninitialised};
use crate::program::Prepared;
use crate::program::build::Launch;
use crate::program::engine::{self, Budget, Outcome, Room};
use crate::program::error::Error;
use crate::program::evidence;
use crate::program::run::{Fault, Run};

/// A program that tosses a coin passes for uninitialised once in 4 to this power.
const REPEATS: usize = 8;

pub struct Examiner<'a> {
    pub program: &'a Prepared,
    pub room: &'a Room,
}

impl Examiner<'_> {
    pub fn ordinary(&self, input: &[u8], time: Duration) -> Result<Run, Error> {
        self.run(&self.program.build.ordinary, input, self.program.budget(time))
    }

    pub fn examine(&self, input: &[u8], time: Duration) -> Result<Run, Error> {
        let mut run = self.ordinary(input, time)?;
        let Some(checked) = &self.program.build.checked else { return Ok(run) };
        if run.end.is_limit() {
            // Undefined behaviour may be why it ran away.
            let stopped = self.run(checked, input, screening_budget(self.program, time))?;
            run.fault = stopped.is_undefined().then_some(stopped.fault).flatten();
        } else {
            run.fault = self.find_fault(checked, input, time)?.or(run.fault);
        }
        Ok(run)
    }

    /// Decides a case on which screening passed a limit.
    pub fn settle(&self, input: &[u8], time: Duration) -> Result<Run, Error> {
        let mut run = self.ordinary(input, time)?;
        if let Some(checked) = self.program.build.checked.as_ref().filter(|_| !run.end.is_limit()) {
            let budget = generous_budget(self.program, time);
            run.fault = self.run(checked, input, budget)?.fault.or(run.fault);
        }
        Ok(run)
    }

    fn find_fault(
        &self,
        checked: &Launch,
        input: &[u8],
        time: Duration,
    ) -> Result<Option<Fault>, Error> {
        let budget = generous_budget(self.program, time);
        let patterned = self.run(checked, input, budget)?;
        // The sanitized build zeroes its locals, so while it agrees there is no need for a third.
        if let Some(launch) = &self.program.build.sanitized {
            let sanitized = self.run(launch, input, budget)?;
            if sanitized.is_undefined() && !patterned.is_undefined() {
                return Ok(sanitized.fault);
            }
            if !sanitized.end.is_limit() && !differ(&patterned, &sanitized) {
                return Ok(patterned.fault);
            }
        }
        let depends_on_locals = self.depends_on_locals(checked, &patterned, input, budget)?;
        Ok(if depends_on_locals { Some(uninitialised()) } else { patterned.fault })
    }

    /// The builds take turns, so that a program that follows the clock cannot pass for this.
    fn depends_on_locals(
        &self,
        checked: &Launch,
        patterned: &Run,
        input: &[u8],
        budget: Budget,
    ) -> Result<bool, Error> {
        let Some(launch) = self.program.zeroed()? else { return Ok(false) };
        let zeroed = self.run(&launch, input, budget)?;
        if !differ(patterned, &zeroed) {
            return Ok(false);
        }
        for (launch, first) in [(checked, patterned), (&launch, &zeroed)].repeat(REPEATS) {
            if differ(first, &self.run(launch, input, budget)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run(&self, launch: &Launch, input: &[u8], budget: Budget) -> Result<Run, Error> {
        let cpu = budget.cpu.saturating_add(self.program.build.startup);
        let outcome = engine::spawn(self.room, launch, input, Budget { cpu, ..budget })?;
        Ok(self.interpret(outcome, launch))
    }

    pub fn interpret(&self, outcome: Outcome, launch: &Launch) -> Run {
        if launch.sanitized && evidence::sanitizer_failed_to_start(&outcome.errors) {
            self.program.note("Heap overruns went unchecked: AddressSanitizer cannot start here.");
        }
        evidence::read(outcome, &self.program.build, launch)
    }
}
