//! Runs one input through each build in fresh processes, and weighs what they show.

use std::time::Duration;

use super::{differ, generous_budget, is_disturbed, screening_budget, uninitialised};
use crate::run::Prepared;
use crate::run::build::Launch;
use crate::run::engine::{self, Budget, Outcome, Room};
use crate::run::error::Error;
use crate::run::evidence;
use crate::run::outcome::{Run, Violation};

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
    ) -> Result<Option<Violation>, Error> {
        let budget = generous_budget(self.program, time);
        let patterned = self.run(checked, input, budget)?;
        // The sanitized build zeroes its locals, so while it agrees there is no need for a third.
        let mut agrees_with_zeros = false;
        if let Some(launch) = &self.program.build.sanitized {
            let sanitized = self.run(launch, input, budget)?;
            if sanitized.is_undefined() && !patterned.is_undefined() {
                return Ok(sanitized.fault);
            }
            agrees_with_zeros = !sanitized.end.is_limit() && !differ(&patterned, &sanitized);
        }
        if !agrees_with_zeros
            && let Some(zeroed) = self.program.zeroed()?
            && self.always_differs((checked, &patterned), &zeroed, input, budget)?
        {
            return Ok(Some(uninitialised()));
        }
        if let Some([on_marks, on_zeros]) = &self.program.build.on_filled_stacks
            && !patterned.is_undefined()
        {
            let marked = self.run(on_marks, input, budget)?;
            if is_disturbed(&marked, &patterned)
                && self.always_differs((on_marks, &marked), on_zeros, input, budget)?
            {
                return Ok(Some(uninitialised()));
            }
        }
        Ok(patterned.fault)
    }

    /// Whether `other` differs from a run already made, and each repeats itself. They take turns,
    /// so that a program that follows the clock cannot pass for this.
    fn always_differs(
        &self,
        made: (&Launch, &Run),
        other: &Launch,
        input: &[u8],
        budget: Budget,
    ) -> Result<bool, Error> {
        let other_run = self.run(other, input, budget)?;
        if !differ(made.1, &other_run) {
            return Ok(false);
        }
        for (launch, first) in [made, (other, &other_run)].repeat(REPEATS) {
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
