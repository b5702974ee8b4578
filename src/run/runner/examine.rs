//! Runs one input through each build in fresh processes, and weighs what they show.

use std::time::Duration;

use super::compare::{UNINITIALISED, differ, is_disturbed};
use crate::run::build::Launch;
use crate::run::built::BuiltProgram;
use crate::run::engine::{self, Allowance, Party, RawRun, Workspace};
use crate::run::error::Error;
use crate::run::outcome::{Cost, End, Run, Violation};

/// A program that tosses a coin passes for uninitialised once in 4 to this power.
const REPEATS: usize = 8;

/// Runs a program in fresh processes.
pub struct Examiner<'a> {
    pub program: &'a BuiltProgram,
    pub workspace: &'a Workspace,
}

impl Examiner<'_> {
    pub fn ordinary(&self, input: &[u8], time: Duration) -> Result<Run, Error> {
        Ok(self.measure(input, time)?.0)
    }

    pub fn measure(&self, input: &[u8], time: Duration) -> Result<(Run, Cost), Error> {
        let build = &self.program.build;
        let (raw, cost) = self.spawn(&build.ordinary, input, self.program.allowance(time))?;
        Ok((self.interpret(raw, &build.ordinary)?, cost))
    }

    pub fn examine(&self, input: &[u8], time: Duration) -> Result<Run, Error> {
        let mut run = self.ordinary(input, time)?;
        let Some(checked) = &self.program.build.checked else { return Ok(run) };
        if run.end.is_limit() {
            // Undefined behaviour may be why it ran away.
            let stopped = self.run(checked, input, self.program.allowance(time).for_screening())?;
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
            let allowance = self.program.allowance(time).for_checking();
            run.fault = self.run(checked, input, allowance)?.fault.or(run.fault);
        }
        Ok(run)
    }

    fn find_fault(
        &self,
        checked: &Launch,
        input: &[u8],
        time: Duration,
    ) -> Result<Option<Violation>, Error> {
        let allowance = self.program.allowance(time).for_checking();
        let patterned = self.run(checked, input, allowance)?;
        let blames_a_local = || match self.program.zeroed()? {
            Some(zeroed) => self.always_differs((checked, &patterned), &zeroed, input, allowance),
            None => Ok(false),
        };
        // The sanitized build zeroes its locals, so while it agrees there is no need for a third.
        let mut agrees_with_zeros = false;
        if let Some(launch) = &self.program.build.sanitized {
            let sanitized = self.run(launch, input, allowance)?;
            if sanitized.is_undefined() && !patterned.is_undefined() {
                // An unset size is 0 in one build and absurd in the other, and both go wrong.
                let is_unset = matches!(patterned.end, End::Crashed(_)) && blames_a_local()?;
                return Ok(if is_unset { Some(UNINITIALISED) } else { sanitized.fault });
            }
            agrees_with_zeros = !sanitized.end.is_limit() && !differ(&patterned, &sanitized);
        }
        if !agrees_with_zeros && blames_a_local()? {
            return Ok(Some(UNINITIALISED));
        }
        if let Some([on_marks, on_zeros]) = &self.program.build.on_filled_stacks
            && !patterned.is_undefined()
        {
            let marked = self.run(on_marks, input, allowance)?;
            if is_disturbed(&marked, &patterned)
                && self.always_differs((on_marks, &marked), on_zeros, input, allowance)?
            {
                return Ok(Some(UNINITIALISED));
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
        allowance: Allowance,
    ) -> Result<bool, Error> {
        let other_run = self.run(other, input, allowance)?;
        if !differ(made.1, &other_run) {
            return Ok(false);
        }
        for (launch, first) in [made, (other, &other_run)].repeat(REPEATS) {
            if differ(first, &self.run(launch, input, allowance)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run(&self, launch: &Launch, input: &[u8], allowance: Allowance) -> Result<Run, Error> {
        self.interpret(self.spawn(launch, input, allowance)?.0, launch)
    }

    pub fn spawn(
        &self,
        launch: &Launch,
        input: &[u8],
        given: Allowance,
    ) -> Result<(RawRun, Cost), Error> {
        let cpu = given.cpu.saturating_add(self.program.build.startup);
        let (workspace, allowance) = (self.workspace, Allowance { cpu, ..given });
        let spawned = match &self.program.interactor {
            Some(interactor) => {
                interactor.converse(self.program, Party { workspace, launch, allowance }, input)?
            }
            None => engine::spawn(workspace, launch, input, allowance)?,
        };
        if spawned.ignored_input && *launch == self.program.build.ordinary {
            self.program.refuse_if_its_files_are_missing()?;
        }
        let time = spawned.cpu.saturating_sub(self.program.build.startup);
        Ok((spawned.run, Cost { time, whole_time: spawned.cpu, page_faults: spawned.page_faults }))
    }

    pub fn interpret(&self, raw: RawRun, launch: &Launch) -> Result<Run, Error> {
        self.program.interpret(raw, launch)
    }
}
