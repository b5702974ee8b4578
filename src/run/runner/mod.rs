//! One thread's means of running a program: fast, ordinarily, or with every check.

mod examine;
mod screen;

use std::sync::Arc;
use std::time::Duration;

use examine::Examiner;
use screen::Lanes;

use super::Prepared;
use super::engine::{Budget, Room};
use super::error::Error;
use super::outcome::{Run, UNSET_LOCAL, Violation, ViolationKind};

/// Dropping it kills its processes and removes its scratch folders.
pub struct ProcessRunner {
    lanes: Lanes,
    room: Option<Room>,
    program: Arc<Prepared>,
}

impl ProcessRunner {
    pub(super) fn new(program: Arc<Prepared>) -> ProcessRunner {
        ProcessRunner { lanes: Lanes::new(&program.build), room: None, program }
    }
}

impl super::Runner for ProcessRunner {
    fn screen(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        let examiner = examiner(&self.program, &mut self.room)?;
        self.lanes.screen(&examiner, inputs, time)
    }

    fn spawn(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        examiner(&self.program, &mut self.room)?.ordinary(input, time)
    }

    fn examine(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        examiner(&self.program, &mut self.room)?.examine(input, time)
    }
}

fn examiner<'a>(program: &'a Prepared, room: &'a mut Option<Room>) -> Result<Examiner<'a>, Error> {
    let room = match room {
        Some(room) => room,
        None => room.insert(Room::new(&program.shims)?),
    };
    Ok(Examiner { program, room })
}

/// Screening stops short of the time limit, so that the ordinary build decides close calls.
fn screening_budget(program: &Prepared, time: Duration) -> Budget {
    let budget = program.budget(time);
    if budget.is_leash { budget } else { Budget { cpu: time / 4 * 3, ..budget } }
}

/// Checking builds are slower and larger, which must not keep them from finishing.
fn generous_budget(program: &Prepared, time: Duration) -> Budget {
    const FACTOR: u32 = 4;
    const SANITIZER_BYTES: u64 = 256 << 20;
    const SANITIZER_START: Duration = Duration::from_millis(100);
    let budget = program.budget(time);
    Budget {
        cpu: time.saturating_mul(FACTOR).saturating_add(SANITIZER_START),
        memory_bytes: budget.memory_bytes.saturating_mul(2).saturating_add(SANITIZER_BYTES),
        ..budget
    }
}

/// Whether two checking builds did visibly different things. A run cut short shows nothing.
fn differ(one: &Run, other: &Run) -> bool {
    let place = |run: &Run| run.fault.as_ref().map(|fault| (fault.kind, fault.line));
    if one.end.is_limit() || other.end.is_limit() {
        false
    } else if one.is_undefined() || other.is_undefined() {
        place(one) != place(other)
    } else {
        one != other
    }
}

/// Whether marks on the stack changed what the checked build did, so that a blank one is worth a run.
fn is_disturbed(marked: &Run, checked: &Run) -> bool {
    !checked.is_undefined() && (&marked.output, &marked.end) != (&checked.output, &checked.end)
}

fn uninitialised() -> Violation {
    Violation { kind: ViolationKind::Uninitialised, line: None, message: UNSET_LOCAL.into() }
}
