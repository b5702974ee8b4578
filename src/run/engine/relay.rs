//! Runs a subject and an interactor in fresh processes, and passes on what each says.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use super::error_tail::ErrorTail;
use super::protocol::REPORT_FD;
use super::raw::{Allowance, MOST_OUTPUT_BYTES, RawRun, Termination, read_whole};
use super::spawn::{Spawned, exit_of};
use super::transcript::Transcript;
use super::watchdog::{self, Watchdog};
use super::workspace::Workspace;
use crate::run::build::Launch;
use crate::run::error::HarnessAction::RunUserProgram;
use crate::run::error::{During, Error, stop_if_interrupted};
use crate::run::outcome::{End, Speaker};
use crate::run::sys::{self, ProcessGroup, Reaped};

/// A subject that has been rejected may go on for so long, in case it crashes by itself.
const TIME_AFTER_REJECTION: Duration = Duration::from_millis(300);
/// A pipe closes a moment before its process can be collected.
const EXIT_WAIT: Duration = Duration::from_micros(100);

/// One of the two programs, ready to start.
pub struct Party<'a> {
    pub workspace: &'a Workspace,
    pub launch: &'a Launch,
    pub allowance: Allowance,
}

/// What came of a dialogue.
pub struct Relayed {
    pub subject: Spawned,
    pub interactor: RawRun,
    pub lines: Vec<(Speaker, String)>,
    /// How many bytes the subject said, and the interactor.
    pub said: [u64; 2],
    /// Each waited for the other.
    pub has_stalled: bool,
}

struct Running<'a> {
    party: Party<'a>,
    group: Option<ProcessGroup>,
    ended: Option<(Reaped, Termination)>,
    stdin: Option<PipeWriter>,
    /// With this end kept open, writing to a process that has gone is no error.
    _stdin_reader: PipeReader,
    unheard: VecDeque<u8>,
    stdout: Option<PipeReader>,
    said: u64,
    errors: ErrorTail,
    report: File,
    watchdog: Watchdog,
}

impl<'a> Running<'a> {
    fn start(party: Party<'a>) -> Result<Running<'a>, Error> {
        let pipe = || io::pipe().during(RunUserProgram);
        let ((stdin_reader, stdin), (stdout, stdout_writer), (errors, errors_writer)) =
            (pipe()?, pipe()?, pipe()?);
        let report = sys::memory_file().during(RunUserProgram)?;
        [stdin.as_fd(), stdout.as_fd()]
            .into_iter()
            .try_for_each(sys::never_block)
            .during(RunUserProgram)?;
        let mut command = party.workspace.command(party.launch, false);
        command
            .stdin(stdin_reader.try_clone().during(RunUserProgram)?)
            .stdout(stdout_writer)
            .stderr(errors_writer);
        let group = (party.workspace)
            .start(&mut command, &[(report.as_fd(), REPORT_FD)], party.launch, party.allowance)
            .map_err(|cause| Error::unstartable(&party.launch.program, cause))?;
        Ok(Running {
            watchdog: Watchdog::of_new_process(party.allowance),
            party,
            group: Some(group),
            ended: None,
            stdin: Some(stdin),
            _stdin_reader: stdin_reader,
            unheard: VecDeque::new(),
            stdout: Some(stdout),
            said: 0,
            errors: ErrorTail { pipe: Some(errors), bytes: Vec::new() },
            report,
        })
    }

    /// Passes on what it has said. Returns whether there was anything.
    fn tell(&mut self, other: &mut Running, speaker: Speaker, transcript: &mut Transcript) -> bool {
        let mut chunk = [0; 64 << 10];
        let length = match self.stdout.as_mut().map(|pipe| pipe.read(&mut chunk)) {
            Some(Ok(0)) => self.stdout.take().map_or(0, |_| 0),
            Some(Ok(length)) => length,
            _ => 0,
        };
        transcript.add(speaker, &chunk[..length]);
        self.said += length as u64;
        other.unheard.extend(&chunk[..length]);
        let written =
            other.stdin.as_mut().and_then(|pipe| pipe.write(other.unheard.as_slices().0).ok());
        other.unheard.drain(..written.unwrap_or(0));
        self.errors.take_some(Duration::ZERO);
        length + written.unwrap_or(0) > 0
    }

    /// Collects it if it has ended, and stops it if it has passed a limit.
    fn watch(&mut self) -> Result<(), Error> {
        let Some(group) = &self.group else { return Ok(()) };
        self.watchdog.forgive_waiting();
        let flooded = (self.said >= MOST_OUTPUT_BYTES).then_some(End::OutputLimit);
        match flooded.or_else(|| self.watchdog.look(group, self.party.workspace)) {
            Some(limit) => self.end(Some(Termination::Stopped(limit))),
            None if group.has_ended() => self.end(None),
            None => Ok(()),
        }
    }

    /// `given` is how it counts as having ended, if not as it did.
    fn end(&mut self, given: Option<Termination>) -> Result<(), Error> {
        if let Some(group) = self.group.take() {
            let reaped = group.finish().during(RunUserProgram)?;
            self.ended =
                Some((reaped, given.unwrap_or_else(|| exit_of(reaped, self.party.allowance))));
        }
        Ok(())
    }

    fn exit(&self) -> Option<&Termination> {
        self.ended.as_ref().map(|(_, exit)| exit)
    }

    fn waits_for_input(&self) -> bool {
        self.group.as_ref().is_some_and(ProcessGroup::waits_for_input)
    }

    fn is_busy(&self) -> bool {
        self.group.as_ref().is_some_and(|group| group.usage().runnable == Some(true))
    }

    fn into_run(mut self) -> Result<Spawned, Error> {
        while self.errors.take_some(Duration::ZERO) {}
        let (reaped, exit) = self.ended.expect("a dialogue ends with both");
        let report = read_whole(&self.report).during(RunUserProgram)?;
        let mut run = RawRun::new(exit, Vec::new(), self.errors.bytes, report);
        self.party.workspace.take_answer(run.files.get_or_insert_default(), b"said")?;
        Ok(Spawned { run, cpu: reaped.cpu, page_faults: reaped.page_faults, ignored_input: false })
    }
}

/// `accepts` is the interactor's exit code for a right answer. The two may be silent for `patience`.
pub fn relay(
    subject: Party,
    interactor: Party,
    accepts: i32,
    patience: Duration,
) -> Result<Relayed, Error> {
    stop_if_interrupted()?;
    let (mut subject, mut interactor) = (Running::start(subject)?, Running::start(interactor)?);
    let (mut transcript, mut silence) = (Transcript::default(), Silence::new());
    let (mut has_stalled, mut rejected_at) = (false, None);
    loop {
        wait([&subject, &interactor]);
        stop_if_interrupted()?;
        subject.watch()?;
        interactor.watch()?;
        let has_moved = subject.tell(&mut interactor, Speaker::Subject, &mut transcript)
            | interactor.tell(&mut subject, Speaker::Interactor, &mut transcript);
        let is_rejected =
            interactor.exit().is_some_and(|exit| *exit != Termination::Exited(accepts));
        if subject.stdout.is_none() && interactor.unheard.is_empty() {
            interactor.stdin = None;
        }
        // What a subject does with no answer to its question is no fault of its own.
        if interactor.exit().is_some()
            && !is_rejected
            && interactor.stdout.is_none()
            && subject.unheard.is_empty()
        {
            subject.stdin = None;
        }
        let is_quiet = silence.is_due(has_moved);
        if is_rejected {
            let is_late =
                rejected_at.get_or_insert_with(Instant::now).elapsed() > TIME_AFTER_REJECTION;
            if is_late || is_quiet && subject.waits_for_input() {
                subject.end(Some(Termination::Exited(0)))?;
            }
        } else if is_quiet && (subject.is_busy() || interactor.is_busy()) {
            silence = Silence::new();
        } else if is_quiet
            && silence
                .is_lasting(subject.waits_for_input() && interactor.waits_for_input(), patience)
        {
            has_stalled = subject.exit().is_none() && interactor.exit().is_none();
            subject.end(Some(if has_stalled {
                Termination::Exited(0)
            } else {
                Termination::Stopped(End::TimeLimit)
            }))?;
            interactor.end(Some(Termination::Stopped(End::TimeLimit)))?;
        }
        if subject.exit().is_some() && interactor.exit().is_some() && !has_moved {
            let (said, lines) = ([subject.said, interactor.said], transcript.into_lines());
            let (subject, interactor) = (subject.into_run()?, interactor.into_run()?.run);
            return Ok(Relayed { subject, interactor, lines, said, has_stalled });
        }
    }
}

fn wait(both: [&Running; 2]) {
    if both.iter().any(|own| own.stdout.is_none() && own.group.is_some())
        || both.iter().all(|own| own.group.is_none())
    {
        return std::thread::sleep(EXIT_WAIT);
    }
    let readable =
        both.into_iter().flat_map(|own| own.stdout.iter().chain(&own.errors.pipe)).map(AsFd::as_fd);
    let writable = both
        .into_iter()
        .filter(|own| !own.unheard.is_empty())
        .flat_map(|own| &own.stdin)
        .map(AsFd::as_fd);
    sys::wait_for_any(readable, writable, watchdog::INTERVAL);
}

/// How long nothing has been said, and neither has worked.
struct Silence {
    since: Instant,
    last_look: Instant,
    /// At the last look, both were blocked reading.
    were_blocked: bool,
}

impl Silence {
    fn new() -> Silence {
        Silence { since: Instant::now(), last_look: Instant::now(), were_blocked: false }
    }

    /// Whether it is time to look at the two processes, which is slow.
    fn is_due(&mut self, has_moved: bool) -> bool {
        if has_moved {
            *self = Silence::new();
        }
        let is_due = self.last_look.elapsed() >= watchdog::INTERVAL;
        self.last_look = if is_due { Instant::now() } else { self.last_look };
        is_due
    }

    /// Two looks are needed, as one may come just after something was said.
    fn is_lasting(&mut self, are_blocked: bool, patience: Duration) -> bool {
        std::mem::replace(&mut self.were_blocked, are_blocked) && are_blocked
            || self.since.elapsed() > patience
    }
}
