//! Runs one case in a fresh process.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use super::protocol::REPORT_FD;
use super::room::{Room, confinement};
use super::watch::{self, Watch};
use super::{Budget, MOST_OUTPUT_BYTES, Outcome, Status};
use crate::run::build::Launch;
use crate::run::error::{During, Error, stop_if_interrupted};
use crate::run::sys::{self, Ended, Group};

const ACTION: &str = "run the program";
/// Enough for the longest Java stack trace.
const KEPT_ERROR_BYTES: usize = 128 << 10;
/// Standard error closes a moment before the process can be collected.
const FIRST_EXIT_WAIT: Duration = Duration::from_micros(20);

pub fn spawn(room: &Room, launch: &Launch, input: &[u8], budget: Budget) -> Result<Outcome, Error> {
    stop_if_interrupted()?;
    let streams = Streams::new(input).during(ACTION)?;
    let (group, errors) = streams.start(room, launch, budget)?;
    let mut errors = ErrorTail { pipe: Some(errors), bytes: Vec::new() };
    let stopped = supervise(&group, &streams.output, &mut errors, budget)?;
    let ended = group.finish().during(ACTION)?;
    stop_if_interrupted()?;
    while errors.take_some(Duration::ZERO) {}

    let mut output = read_whole(&streams.output).during(ACTION)?;
    if let Some(written) = room.clear()?.filter(|_| output.trim_ascii().is_empty()) {
        output = read_whole(&written).during(ACTION)?;
    }
    let status = if output.len() as u64 >= MOST_OUTPUT_BYTES {
        Status::OutputLimit
    } else {
        stopped.unwrap_or_else(|| status_of(ended, budget))
    };
    let report = read_whole(&streams.report).during(ACTION)?;
    Ok(Outcome { status, output, errors: errors.bytes, report })
}

/// Files and not pipes, as on most judges: a program may seek in its input, or map it.
struct Streams {
    input: File,
    output: File,
    report: File,
}

impl Streams {
    fn new(bytes: &[u8]) -> io::Result<Streams> {
        let input = sys::memory_file()?;
        input.write_all_at(bytes, 0)?;
        Ok(Streams { input, output: sys::memory_file()?, report: sys::memory_file()? })
    }

    fn start(
        &self,
        room: &Room,
        launch: &Launch,
        budget: Budget,
    ) -> Result<(Group, PipeReader), Error> {
        // Standard error is a pipe, so that debugging output cannot pass the output limit.
        let (errors, writer) = io::pipe().during(ACTION)?;
        let mut command = room.command(launch, false);
        command.stdin(self.input.try_clone().during(ACTION)?);
        command.stdout(self.output.try_clone().during(ACTION)?).stderr(writer);
        let inherited = [(self.report.as_fd(), REPORT_FD)];
        match Group::start(command, &inherited, Some(confinement(launch, budget))) {
            Ok(group) => Ok((group, errors)),
            Err(_) if sys::interrupted() => Err(Error::Interrupted),
            Err(cause) => Err(Error::Unstartable { path: launch.program.clone(), cause }),
        }
    }
}

struct ErrorTail {
    /// `None` once the program has closed its end.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl ErrorTail {
    /// Says whether anything arrived.
    fn take_some(&mut self, timeout: Duration) -> bool {
        let ready = self.pipe.as_mut().filter(|pipe| sys::wait_readable(pipe.as_fd(), timeout));
        let Some(pipe) = ready else { return false };
        let mut chunk = [0; 16 << 10];
        let length = pipe.read(&mut chunk).unwrap_or(0);
        if length == 0 {
            self.pipe = None;
        }
        self.bytes.extend(&chunk[..length]);
        if self.bytes.len() > 2 * KEPT_ERROR_BYTES {
            self.bytes.drain(..KEPT_ERROR_BYTES);
        }
        length > 0
    }
}

/// Waits for the process to end, or returns the limit that it passed first.
fn supervise(
    group: &Group,
    output: &File,
    errors: &mut ErrorTail,
    budget: Budget,
) -> Result<Option<Status>, Error> {
    let mut watch = Watch::of_new_process(budget);
    let mut exit_wait = FIRST_EXIT_WAIT;
    loop {
        if errors.pipe.is_some() {
            errors.take_some(watch::INTERVAL);
        } else {
            std::thread::sleep(exit_wait);
            exit_wait = watch::INTERVAL.min(exit_wait * 2);
        }
        stop_if_interrupted()?;
        if group.has_ended() {
            return Ok(None);
        }
        // Java and Python ignore the kernel's signal, and may go on writing in vain.
        if output.metadata().during(ACTION)?.len() >= MOST_OUTPUT_BYTES {
            return Ok(Some(Status::OutputLimit));
        }
        if let Some(limit) = watch.look(group) {
            return Ok(Some(limit));
        }
    }
}

fn status_of(ended: Ended, budget: Budget) -> Status {
    match ended.status.signal() {
        _ if ended.peak_bytes > budget.memory_bytes => Status::MemoryLimit,
        _ if ended.cpu > budget.cpu && !budget.is_leash => Status::TimeLimit,
        Some(libc::SIGXFSZ) => Status::OutputLimit,
        Some(signal) => Status::Signalled(signal),
        None => Status::Exited(ended.status.code().unwrap_or_default()),
    }
}

fn read_whole(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; file.metadata()?.len().min(MOST_OUTPUT_BYTES) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(bytes)
}
