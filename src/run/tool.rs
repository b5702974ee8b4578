//! Runs a compiler or another tool to its end, unless the user interrupts.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::panic::resume_unwind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::error::{During, Error, stop_if_interrupted};
use crate::run::sys::{self, Group, Scratch};

const POLL: Duration = Duration::from_millis(20);
const EXIT_POLL: Duration = Duration::from_micros(200);
/// A source can keep a compiler busy for ever, for example by including `/dev/zero`.
const MOST_CPU: Duration = Duration::from_secs(120);
const MOST_MEMORY_BYTES: u64 = 4 << 30;
const MOST_WALL: Duration = Duration::from_secs(600);
const MOST_WORDS_BYTES: usize = 1 << 16;

pub struct Said {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Said {
    pub fn words(&self) -> String {
        format!("{}{}", self.stdout, self.stderr).trim().to_owned()
    }

    pub fn or_compile_error(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let error = || Error::Compile { path: path.as_ref().into(), words: self.words() };
        self.succeeded.then_some(()).ok_or_else(error)
    }
}

/// Changes whenever the tool's file is replaced, and costs no process.
pub fn identity(tool: &Path) -> String {
    let stamp = tool.metadata().ok().map(|about| (about.len(), about.modified().ok()));
    format!("{:?} {stamp:?}", tool.canonicalize().ok())
}

/// A command that speaks English and accepts any file name.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("LC_ALL", "C.UTF-8");
    command
}

pub fn run(mut command: Command) -> Result<Said, Error> {
    stop_if_interrupted()?;
    let action = "run a build tool";
    let scratch = Scratch::new().during("make a scratch folder")?;
    let stdout = sys::memory_file().during(action)?;
    let (stderr, writer) = io::pipe().during(action)?;
    command.env("TMPDIR", scratch.path());
    command.stdin(Stdio::null()).stdout(stdout.try_clone().during(action)?).stderr(writer);
    let path = command.get_program().into();
    let group =
        Group::start(command, &[], None).map_err(|cause| Error::Unstartable { path, cause })?;
    let stderr = wait(&group, stderr)?;
    let succeeded = group.finish().during(action)?.status.success();
    stop_if_interrupted()?;
    Ok(Said { succeeded, stdout: read_start(stdout).during(action)?, stderr })
}

/// Does `work` on each item in a thread of its own, and returns the results in order.
pub fn side_by_side<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> std::vec::IntoIter<R> {
    let work = &work;
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(items.into_iter().map(|item| scope.spawn(move || work(item))));
        let results = threads.into_iter().map(|thread| thread.join());
        Vec::from_iter(results.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))))
    })
    .into_iter()
}

fn wait(group: &Group, mut stderr: io::PipeReader) -> Result<String, Error> {
    let started = Instant::now();
    let mut words = Vec::new();
    let mut chunk = [0; 4096];
    loop {
        stop_if_interrupted()?;
        if sys::wait_readable(stderr.as_fd(), POLL) {
            match stderr.read(&mut chunk).unwrap_or(0) {
                0 if group.has_ended() => break,
                0 => std::thread::sleep(EXIT_POLL),
                length if words.len() < MOST_WORDS_BYTES => words.extend(&chunk[..length]),
                _ => {}
            }
        } else if group.has_ended() {
            break;
        } else if let usage = group.usage()
            && (usage.cpu > MOST_CPU || usage.peak_bytes > MOST_MEMORY_BYTES)
        {
            return Ok("the compiler was stopped: it needed too much time or memory".into());
        }
        if started.elapsed() > MOST_WALL {
            return Ok("the compiler was stopped: it did not finish".into());
        }
    }
    Ok(String::from_utf8_lossy(&words).into_owned())
}

fn read_start(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_WORDS_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
