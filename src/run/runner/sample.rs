//! Gives a passing case every check, with a fresh process for the ordinary build alone.

use std::time::Duration;

use super::examine::Examiner;
use super::pool::ServerPool;
use crate::run::error::Error;
use crate::run::outcome::{End, Run};

/// Examines the case in full unless every build does just what the ordinary one does.
pub fn sample(
    examiner: &Examiner,
    pool: &mut ServerPool,
    input: &[u8],
    time: Duration,
) -> Result<Run, Error> {
    let (program, ordinary) = (examiner.program, examiner.ordinary(input, time)?);
    let build = &program.build;
    let Some(checked) = &build.checked else { return Ok(ordinary) };
    let with_zeros = if build.sanitized.is_some() { None } else { program.zeroed()? };
    let on_marks = build.on_filled_stacks.as_ref().map(|[on_marks, _]| on_marks);
    let launches = [Some(checked), build.sanitized.as_ref(), with_zeros.as_ref(), on_marks];
    let allowance = program.allowance(time).for_checking();
    for launch in launches.into_iter().flatten() {
        if ordinary.end != End::Finished
            || pool.run(examiner, launch, &[input], allowance)?[0] != ordinary
        {
            return examiner.examine(input, time);
        }
    }
    Ok(ordinary)
}
