//! Runs one case in a fresh process.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, UNIX_EPOCH};

use super::error_tail::ErrorTail;
use super::protocol::REPORT_FD;
use super::raw::{
    Allowance, MOST_OUTPUT_BYTES, MOST_SCRATCH_BYTES, RawRun, Termination, read_whole,
};
use super::watchdog::{self, Watchdog};
use super::workspace::Workspace;
use crate::run::build::Launch;
use crate::run::error::HarnessAction::RunUserProgram;
use crate::run::error::{During, Error, stop_if_interrupted};
use crate::run::file_use::FileUse;
use crate::run::message::Diagnostic;
use crate::run::outcome::End;
use crate::run::sys::{self, ProcessGroup, Reaped};

/// Standard error closes a moment before the process can be collected.
const FIRST_EXIT_WAIT: Duration = Duration::from_micros(20);

/// A case that ran in a fresh process.
pub struct Spawned {
    pub run: RawRun,
    pub cpu: Duration,
    pub page_faults: u64,
    /// There was input, and the program read none of it.
    pub ignored_input: bool,
}

pub fn spawn(
    workspace: &Workspace,
    launch: &Launch,
    input: &[u8],
    allowance: Allowance,
) -> Result<Spawned, Error> {
    stop_if_interrupted()?;
    // Files and not pipes, as on most judges: a program may seek in its input, or map it.
    let file = || sys::memory_file().during(RunUserProgram);
    let (stdin, stdout, report) = (file()?, file()?, file()?);
    stdin.write_all_at(input, 0).during(RunUserProgram)?;
    let _ = stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
    // Standard error is a pipe, so that debugging output cannot pass the output limit.
    let (errors, writer) = io::pipe().during(RunUserProgram)?;
    let mut command = workspace.command(launch, false);
    command.stdin(stdin.try_clone().during(RunUserProgram)?);
    command.stdout(stdout.try_clone().during(RunUserProgram)?).stderr(writer);
    let inherited = [(report.as_fd(), REPORT_FD)];
    let group = workspace
        .start(&mut command, &inherited, launch, allowance)
        .map_err(|cause| Error::unstartable(&launch.program, cause))?;

    let mut errors = ErrorTail { pipe: Some(errors), bytes: Vec::new() };
    let stopped = supervise(&group, workspace, &stdout, &mut errors, allowance)?;
    let reaped = group.finish().during(RunUserProgram)?;
    stop_if_interrupted()?;
    while errors.take_some(Duration::ZERO) {}

    let mut report = read_whole(&report).during(RunUserProgram)?;
    let mut files = FileUse::take_from(&mut report);
    if files.input.is_none() && (&stdin).stream_position().during(RunUserProgram)? == 0 {
        // A program that no shim watches reaches its input through the link, and not this descriptor.
        files.input = workspace.input_file();
    }
    let stopped = workspace.is_overfull(0).then_some(End::OutputLimit).or(stopped);
    let printed = read_whole(&stdout).during(RunUserProgram)?;
    let output = workspace.take_answer(&mut files, &printed)?.unwrap_or(printed);
    let flooded = (output.len() as u64 >= MOST_OUTPUT_BYTES).then_some(End::OutputLimit);
    let exit = flooded
        .clone()
        .or(stopped)
        .map_or_else(|| exit_of(reaped, allowance), Termination::Stopped);
    if exit == Termination::Stopped(End::OutputLimit) && flooded.is_none() {
        files.deny(Diagnostic::ScratchFull { megabytes: MOST_SCRATCH_BYTES >> 20 });
    }
    Ok(Spawned {
        run: RawRun {
            exit,
            output,
            errors: errors.bytes,
            report,
            files: Some(files.into()),
            interaction: None,
        },
        cpu: reaped.cpu,
        page_faults: reaped.page_faults,
        ignored_input: !input.is_empty() && !was_read(&stdin).during(RunUserProgram)?,
    })
}

/// Mapping the input, or opening `/dev/stdin`, moves only its time of access.
fn was_read(mut input: &File) -> io::Result<bool> {
    Ok(input.stream_position()? > 0 || input.metadata()?.accessed()? != UNIX_EPOCH)
}

/// Waits for the process to end, or returns the limit that it passed first.
fn supervise(
    group: &ProcessGroup,
    workspace: &Workspace,
    output: &File,
    errors: &mut ErrorTail,
    allowance: Allowance,
) -> Result<Option<End>, Error> {
    let mut watchdog = Watchdog::of_new_process(allowance);
    let mut exit_wait = FIRST_EXIT_WAIT;
    loop {
        if errors.pipe.is_some() {
            errors.take_some(watchdog::INTERVAL);
        } else {
            std::thread::sleep(exit_wait);
            exit_wait = watchdog::INTERVAL.min(exit_wait * 2);
        }
        stop_if_interrupted()?;
        if group.has_ended() {
            return Ok(None);
        }
        // Some runtimes ignore the kernel's signal, and may go on writing in vain.
        if output.metadata().during(RunUserProgram)?.len() >= MOST_OUTPUT_BYTES {
            return Ok(Some(End::OutputLimit));
        }
        if let Some(limit) = watchdog.look(group, workspace) {
            return Ok(Some(limit));
        }
    }
}

pub(super) fn exit_of(reaped: Reaped, allowance: Allowance) -> Termination {
    match reaped.status.signal() {
        _ if reaped.peak_bytes > allowance.memory_bytes => Termination::Stopped(End::MemoryLimit),
        _ if reaped.cpu > allowance.cpu && !allowance.is_cutoff => {
            Termination::Stopped(End::TimeLimit)
        }
        Some(nix::libc::SIGXFSZ) => Termination::Stopped(End::OutputLimit),
        Some(signal) => Termination::Signalled(signal),
        None => Termination::Exited(reaped.status.code().unwrap_or_default()),
    }
}
