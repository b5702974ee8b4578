//! Talks to one long-lived process that runs many cases: a snapshot, fork or JVM server.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::process::Command;
use std::time::Duration;

use super::protocol::{self, Channel, Served};
use super::room::{Room, confinement};
use super::watch::{self, Watch};
use super::{Budget, Engine, Outcome, Status};
use crate::run::build::{Build, Hosting, Launch};
use crate::run::error::{During, Error, stop_if_interrupted};
use crate::run::sys::{self, Group, Usage};

const ACTION: &str = "talk to the program's server";
/// The server's word that it is ready for a batch. Anything else means that it must be replaced.
const READY: u8 = b'R';
const MOST_REASON_BYTES: u64 = 200;
/// Lets a server's own timer end a case first, which saves starting it again.
const BACKSTOP_MARGIN: Duration = Duration::from_millis(30);

pub struct Server {
    group: Group,
    channel: Channel,
    wake: PipeWriter,
    done: PipeReader,
    /// What the program used before it read any input. A fresh process would pay it every time.
    prelude: Usage,
    /// CPU time that the runtime needs to start, which is not held against the program.
    startup: Duration,
    has_run_a_case: bool,
    /// Declared last, so that the folder is removed after the processes are gone.
    room: Room,
}

enum Heard {
    Ready,
    Gone,
    Passed(Status),
}

impl Server {
    /// Starts a server within `budget`, or gives the reason why this program cannot have one.
    pub fn start(
        engine: Engine,
        room: Room,
        build: &Build,
        launch: &Launch,
        budget: Budget,
    ) -> Result<Result<Server, String>, Error> {
        let command = command(engine, &room, launch, &build.hosting);
        let mut server = Server::launch(command, room, launch, budget).during(ACTION)?;
        server.startup = build.startup;
        let heard = server.listen(budget)?;
        server.prelude = server.group.usage();
        let has_room =
            server.prelude.cpu < budget.cpu / 2 && server.prelude.peak_bytes < budget.memory_bytes;
        Ok(match heard {
            Heard::Ready if has_room => Ok(server),
            Heard::Gone => Err(server.parting_words()),
            _ => Err("the program nears a limit before it reads its input".into()),
        })
    }

    fn launch(
        mut command: Command,
        room: Room,
        launch: &Launch,
        budget: Budget,
    ) -> io::Result<Server> {
        let channel = Channel::new()?;
        let ((woken, wake), (done, finishing)) = (io::pipe()?, io::pipe()?);
        let report = sys::memory_file()?;
        command.stdin(sys::memory_file()?).stdout(sys::memory_file()?).stderr(sys::memory_file()?);
        let inherited = [
            (report.as_fd(), protocol::REPORT_FD),
            (channel.request.as_fd(), protocol::REQUEST_FD),
            (channel.reply.as_fd(), protocol::REPLY_FD),
            (woken.as_fd(), protocol::WAKE_FD),
            (finishing.as_fd(), protocol::DONE_FD),
        ];
        let group = Group::start(command, &inherited, Some(confinement(launch, budget)))?;
        Ok(Server {
            group,
            channel,
            wake,
            done,
            prelude: Usage::default(),
            startup: Duration::ZERO,
            has_run_a_case: false,
            room,
        })
    }

    /// Runs a non-empty prefix of `inputs`, and gives the server back if it can go on.
    pub fn run(
        mut self,
        inputs: &[&[u8]],
        budget: Budget,
    ) -> Result<(Vec<Served>, Option<Server>), Error> {
        let cpu = self.time_for_a_case(budget);
        let memory_bytes = budget.memory_bytes.saturating_sub(self.prelude.peak_bytes);
        let sent = self.channel.send(inputs, cpu, memory_bytes).during(ACTION)?;
        // A snapshot holds a second copy of the pages that a case writes.
        let backstop = Budget {
            cpu: cpu.saturating_add(BACKSTOP_MARGIN),
            memory_bytes: budget.memory_bytes.saturating_mul(2),
            ..budget
        };
        let woke = self.wake.write_all(&[READY]).is_ok();
        let heard = if woke { self.listen(backstop)? } else { Heard::Gone };
        let Some(mut served) = self.channel.receive(sent).during(ACTION)? else {
            return Ok((vec![Served::Declined], None));
        };
        self.has_run_a_case = true;
        match heard {
            Heard::Ready if !served.is_empty() => return Ok((served, Some(self))),
            Heard::Passed(Status::TimeLimit) if served.len() < sent => {
                served.push(Served::Ran(Outcome::bare(Status::TimeLimit)));
            }
            _ if served.is_empty() => served.push(Served::Declined),
            _ => {}
        }
        Ok((served, None))
    }

    fn time_for_a_case(&self, budget: Budget) -> Duration {
        if budget.is_leash {
            budget.cpu
        } else {
            budget.cpu.saturating_add(self.startup).saturating_sub(self.prelude.cpu)
        }
    }

    /// Waits for the server's next word, and holds each case meanwhile to `budget`.
    fn listen(&mut self, budget: Budget) -> Result<Heard, Error> {
        // A JVM's first case still loads most of the class library that it needs.
        let warm_up = if self.has_run_a_case { Duration::ZERO } else { self.startup / 2 };
        let cpu = budget.cpu.saturating_add(warm_up);
        let mut watch = Watch::of_running_process(Budget { cpu, ..budget });
        let mut watched_case = 0;
        while !sys::wait_readable(self.done.as_fd(), watch::INTERVAL) {
            stop_if_interrupted()?;
            let [case, _] = self.channel.progress().during(ACTION)?;
            if case != watched_case {
                (watched_case, watch) = (case, Watch::of_running_process(budget));
            } else if self.group.has_ended() {
                // It may have spoken between the wait and its end.
                if !sys::wait_readable(self.done.as_fd(), Duration::ZERO) {
                    return Ok(Heard::Gone);
                }
            } else if let Some(limit) = watch.look(&self.group) {
                return Ok(Heard::Passed(limit));
            }
        }
        stop_if_interrupted()?;
        let mut word = [0];
        let is_ready = self.done.read_exact(&mut word).is_ok() && word == [READY];
        Ok(if is_ready { Heard::Ready } else { Heard::Gone })
    }

    /// A server that gives up says why, after its first byte.
    fn parting_words(self) -> String {
        let Server { group, done, room, .. } = self;
        drop((group, room));
        let mut reason = String::new();
        let _ = done.take(MOST_REASON_BYTES).read_to_string(&mut reason);
        if reason.is_empty() {
            "the program ended before it could be served".into()
        } else {
            reason
        }
    }
}

fn command(engine: Engine, room: &Room, launch: &Launch, hosting: &Hosting) -> Command {
    if let Hosting::Jvm(host) = hosting {
        return room.command(host, false);
    }
    let mut command = room.command(launch, true);
    let variable = match hosting {
        Hosting::Interpreted => "GRIDFUZZ_ENGINE_ON_CALL",
        _ => "GRIDFUZZ_ENGINE",
    };
    // Lazy binding would be paid again in every case.
    command.env(variable, engine.name()).env("LD_BIND_NOW", "1");
    if engine == Engine::Snapshot {
        // The kernel writes to a thread's rseq area, and kills the thread if that is protected.
        command.env("GLIBC_TUNABLES", "glibc.pthread.rseq=0");
    }
    command
}
