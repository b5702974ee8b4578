//! Talks to one long-lived process that runs many cases: a snapshot or fork server, or a language's host.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::process::Command;
use std::time::{Duration, Instant};

use super::protocol::{self, Channel};
use super::raw::{Allowance, RawRun, Termination, read_whole};
use super::watchdog::{self, Watchdog};
use super::workspace::Workspace;
use crate::run::build::{Build, Hosting, Launch};
use crate::run::error::HarnessAction::TalkToServer;
use crate::run::error::{During, Error, stop_if_interrupted};
use crate::run::file_use::FileUse;
use crate::run::message::EngineReason;
use crate::run::options::Engine;
use crate::run::outcome::End;
use crate::run::sys::{self, ProcessGroup, Usage};

/// The server's word that it is ready for a batch. Anything else means that it must be replaced.
const READY: u8 = b'R';
const MOST_REASON_BYTES: u64 = 200;
/// Lets a server's own timer end a case first, which saves starting it again.
const BACKSTOP_MARGIN: Duration = Duration::from_millis(30);

/// A process that is ready for a batch.
pub struct Server {
    pub(super) group: ProcessGroup,
    channel: Channel,
    wake: PipeWriter,
    done: PipeReader,
    errors: File,
    /// A language's own host leaves here what the shims report, which no record then holds.
    host_report: Option<File>,
    /// What the program used before it read any input. A fresh process would pay it every time.
    prelude: Usage,
    /// CPU time that the runtime needs to start, which is not held against the program.
    startup: Duration,
    has_run_a_case: bool,
    pub started: Instant,
    /// Declared last, so that the folder is removed after the processes are gone.
    pub workspace: Workspace,
}

/// What a server made of a batch.
pub struct Served {
    pub runs: Vec<RawRun>,
    /// The input after those needs a slower engine.
    pub declined_next: bool,
    /// Otherwise the server must be replaced.
    pub can_go_on: bool,
}

/// Cases that a server has been given.
pub(super) struct Batch {
    pub sent: usize,
    backstop: Allowance,
    woke: bool,
}

#[derive(PartialEq)]
enum Response {
    Ready,
    Gone,
    Passed(End),
}

impl Server {
    /// Starts a server within `allowance`, or gives the reason why this program cannot have one.
    pub fn start(
        engine: Engine,
        workspace: Workspace,
        build: &Build,
        launch: &Launch,
        allowance: Allowance,
    ) -> Result<Result<Server, EngineReason>, Error> {
        let mut command = command(engine, &workspace, launch, &build.hosting);
        let file = || sys::memory_file().during(TalkToServer);
        let errors = file()?;
        command.stdin(file()?).stdout(file()?).stderr(errors.try_clone().during(TalkToServer)?);
        let (report, channel) = (file()?, Channel::new().during(TalkToServer)?);
        let (woken, wake) = io::pipe().during(TalkToServer)?;
        let (done, finishing) = io::pipe().during(TalkToServer)?;
        let inherited = [
            (report.as_fd(), protocol::REPORT_FD),
            (channel.request.as_fd(), protocol::REQUEST_FD),
            (channel.reply.as_fd(), protocol::REPLY_FD),
            (woken.as_fd(), protocol::WAKE_FD),
            (finishing.as_fd(), protocol::DONE_FD),
        ];
        let group = workspace.start(&mut command, &inherited, launch, allowance);
        drop((woken, finishing));
        let mut server = Server {
            group: group.during(TalkToServer)?,
            channel,
            wake,
            done,
            errors,
            host_report: build.has_own_host().then_some(report),
            prelude: Usage::default(),
            startup: build.startup,
            has_run_a_case: false,
            started: Instant::now(),
            workspace,
        };
        let response = server.listen(allowance)?;
        server.prelude = server.group.usage();
        let Usage { cpu, peak_bytes, .. } = server.prelude;
        let is_cheap = cpu < allowance.cpu / 2 && peak_bytes < allowance.memory_bytes;
        Ok(match response {
            Response::Ready if is_cheap => Ok(server),
            Response::Gone => Err(server.reason_for_ending()),
            _ => Err(EngineReason::CostlyPrelude),
        })
    }

    /// Runs a prefix of `inputs`, which is empty only if the first is declined.
    pub fn run(&mut self, inputs: &[&[u8]], allowance: Allowance) -> Result<Served, Error> {
        let batch = self.begin(inputs, allowance)?;
        self.finish(batch)
    }

    pub(super) fn begin(&mut self, inputs: &[&[u8]], allowance: Allowance) -> Result<Batch, Error> {
        let cpu = self.time_for_a_case(allowance);
        let memory_bytes = allowance.memory_bytes.saturating_sub(self.prelude.peak_bytes);
        let sent = self.channel.send(inputs, cpu, memory_bytes).during(TalkToServer)?;
        // A snapshot holds a second copy of the pages that a case writes.
        let backstop = Allowance {
            cpu: cpu.saturating_add(BACKSTOP_MARGIN),
            memory_bytes: allowance.memory_bytes.saturating_mul(2),
            ..allowance
        };
        Ok(Batch { sent, backstop, woke: self.wake.write_all(&[READY]).is_ok() })
    }

    pub(super) fn finish(
        &mut self,
        Batch { sent, backstop, woke }: Batch,
    ) -> Result<Served, Error> {
        let response = if woke { self.listen(backstop)? } else { Response::Gone };
        self.has_run_a_case = true;
        let Some(mut records) = self.channel.receive(sent).during(TalkToServer)? else {
            return Ok(Served { runs: Vec::new(), declined_next: true, can_go_on: false });
        };
        let can_go_on = response == Response::Ready && !records.is_empty();
        if response == Response::Passed(End::TimeLimit) && records.len() < sent {
            let exit = Termination::Stopped(End::TimeLimit);
            records.push(Some(RawRun::new(exit, Vec::new(), Vec::new(), Vec::new())));
        }
        let offered = records.len().max(1);
        let mut runs = Vec::from_iter(records.into_iter().map_while(|record| record));
        if let Some(file) = &self.host_report
            && let mut report = read_whole(file).during(TalkToServer)?
            && !report.is_empty()
        {
            let files = Box::new(FileUse::take_from(&mut report));
            runs.iter_mut().for_each(|run| run.files = Some(files.clone()));
        }
        Ok(Served { declined_next: runs.len() < offered, runs, can_go_on })
    }

    /// The standard error of a fork server's last case. A record has it only after a failure.
    pub fn last_errors(&self) -> Result<Vec<u8>, Error> {
        read_whole(&self.errors).during(TalkToServer)
    }

    fn time_for_a_case(&self, allowance: Allowance) -> Duration {
        if allowance.is_cutoff {
            allowance.cpu
        } else {
            allowance.cpu.saturating_add(self.startup).saturating_sub(self.prelude.cpu)
        }
    }

    /// Waits for the server's next word, and holds each case meanwhile to `allowance`.
    fn listen(&mut self, allowance: Allowance) -> Result<Response, Error> {
        // A runtime's first case still loads most of the library that it needs.
        let warm_up = if self.has_run_a_case { Duration::ZERO } else { self.startup / 2 };
        let cpu = allowance.cpu.saturating_add(warm_up);
        let mut watchdog = Watchdog::of_running_process(Allowance { cpu, ..allowance });
        let mut watched_case = 0;
        while !sys::wait_readable(self.done.as_fd(), watchdog::INTERVAL) {
            stop_if_interrupted()?;
            let [case, _] = self.channel.progress().during(TalkToServer)?;
            if case != watched_case {
                (watched_case, watchdog) = (case, Watchdog::of_running_process(allowance));
            } else if self.group.has_ended() {
                // It may have spoken between the wait and its end.
                if !sys::wait_readable(self.done.as_fd(), Duration::ZERO) {
                    return Ok(Response::Gone);
                }
            } else if let Some(limit) = watchdog.look(&self.group, &self.workspace) {
                return Ok(Response::Passed(limit));
            }
        }
        stop_if_interrupted()?;
        let mut word = [0];
        let is_ready = self.done.read_exact(&mut word).is_ok() && word == [READY];
        Ok(if is_ready { Response::Ready } else { Response::Gone })
    }

    /// A server that gives up sends the key of a reason, after its first byte.
    fn reason_for_ending(self) -> EngineReason {
        drop(self.group);
        let key = io::read_to_string(self.done.take(MOST_REASON_BYTES)).unwrap_or_default();
        serde_json::from_value(serde_json::json!({ "say": key }))
            .unwrap_or(EngineReason::EndedUnserved)
    }
}

fn command(engine: Engine, workspace: &Workspace, launch: &Launch, hosting: &Hosting) -> Command {
    if let Hosting::Own(host, _) = hosting {
        return workspace.command(host, false);
    }
    let mut command = workspace.command(launch, true);
    let variable = match hosting {
        Hosting::Interpreted => "GRIDFUZZ_ENGINE_ON_CALL",
        _ => "GRIDFUZZ_ENGINE",
    };
    // Lazy binding would be paid again in every case.
    command.env(variable, engine.name()).env("LD_BIND_NOW", "1");
    if engine == Engine::Snapshot {
        // The kernel writes to a thread's rseq area, and kills the thread if that is protected.
        let tunables = launch.env.iter().filter(|(name, _)| *name == "GLIBC_TUNABLES");
        let tunables = tunables.map(|(_, value)| value.as_str()).chain(["glibc.pthread.rseq=0"]);
        command.env("GLIBC_TUNABLES", Vec::from_iter(tunables).join(":"));
    }
    command
}
