//! Runs a compiler or another tool to its end, unless the user interrupts.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::panic::resume_unwind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::cache::CacheKey;
use super::error::HarnessAction::{MakeScratchFolder, RunBuildTool};
use super::error::{During, Error, stop_if_interrupted};
use super::message::Diagnostic;
use super::sys::{self, LEAST_ROOM_BYTES, Permissions, ProcessGroup, Scratch};
use crate::support::text::decode;

const POLL: Duration = Duration::from_millis(20);
const EXIT_POLL: Duration = Duration::from_micros(200);
/// A source can keep a compiler busy for ever, for example by including `/dev/zero`.
const MOST_CPU: Duration = Duration::from_secs(120);
const MOST_MEMORY_BYTES: u64 = 4 << 30;
const MOST_WRITTEN_BYTES: u64 = 2 << 30;
const MOST_WALL: Duration = Duration::from_secs(600);
const MOST_WORDS_BYTES: usize = 1 << 16;

/// How a tool ended, and the start of what it printed.
pub struct ToolOutput {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
    /// Why we stopped it, if we did.
    pub stopped: Option<Diagnostic>,
}

impl ToolOutput {
    pub fn words(&self) -> String {
        format!("{}{}", self.stdout, self.stderr).trim().to_owned()
    }

    pub fn or_compile_error(&self, name: &str) -> Result<(), Error> {
        let words = || self.stopped.clone().unwrap_or_else(|| self.words().as_str().into());
        let error = || Error::DoesNotCompile { path: name.into(), words: words() };
        self.succeeded.then_some(()).ok_or_else(error)
    }
}

/// Changes whenever the tool's file is replaced, and costs no process.
pub fn identity(tool: &Path) -> CacheKey {
    let stamp = tool.metadata().ok().map(|about| (about.len(), about.modified().ok()));
    CacheKey::default().with(format!("{:?} {stamp:?}", tool.canonicalize().ok()))
}

/// A command that speaks English and accepts any file name.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("LC_ALL", "C.UTF-8");
    command
}

/// For a tool that is given nothing of a user's program.
pub fn run(command: &mut Command) -> Result<ToolOutput, Error> {
    run_within(command, None)
}

/// The first of the writable folders is in the cache. A scratch folder is added to them.
pub fn run_within(
    command: &mut Command,
    mut permissions: Option<Permissions>,
) -> Result<ToolOutput, Error> {
    stop_if_interrupted()?;
    tracing::info!("running {command:?}");
    let scratch = Scratch::new().during(MakeScratchFolder)?;
    if let Some(permissions) = &mut permissions {
        permissions.writable.push(scratch.path().into());
        // Its cache lies outside the sandbox.
        command.env("CCACHE_DISABLE", "1");
    }
    let stdout = sys::memory_file().during(RunBuildTool)?;
    let (stderr, writer) = io::pipe().during(RunBuildTool)?;
    command.env("TMPDIR", scratch.path());
    command.stdin(Stdio::null()).stdout(stdout.try_clone().during(RunBuildTool)?).stderr(writer);
    let group = ProcessGroup::start(command, &[], None, permissions.as_ref())
        .map_err(|cause| Error::unstartable(command.get_program().as_ref(), cause))?;
    let written = permissions.as_ref().map(|permissions| &*permissions.writable[0]);
    let mut words = Vec::new();
    let stopped =
        wait(&group, stderr, &mut words, &[scratch.path(), written.unwrap_or(scratch.path())])?;
    let succeeded = group.finish().during(RunBuildTool)?.status.success();
    stop_if_interrupted()?;
    let mut printed = vec![0; MOST_WORDS_BYTES];
    let length = stdout.read_at(&mut printed, 0).during(RunBuildTool)?;
    let [stdout, stderr] = [&printed[..length], &words].map(|bytes| decode(bytes).into_owned());
    let output = ToolOutput { succeeded, stdout, stderr, stopped };
    if !succeeded {
        refuse_if_disk_is_full(&output.words(), scratch.path(), written)?;
    }
    Ok(output)
}

/// A tool that fails removes what it wrote, so the disk may have a little room again.
fn refuse_if_disk_is_full(words: &str, scratch: &Path, output: Option<&Path>) -> Result<(), Error> {
    let says_so = words.contains("No space left on device");
    let is_full = |folder: &Path| {
        sys::has_less_room_than(if says_so { MOST_WRITTEN_BYTES } else { LEAST_ROOM_BYTES }, folder)
    };
    if is_full(scratch) || words.contains("Disk quota exceeded") {
        return Err(Error::scratch_disk_full());
    }
    output.filter(|folder| is_full(folder)).map(Error::cache_disk_full).map_or(Ok(()), Err)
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

fn wait(
    group: &ProcessGroup,
    mut stderr: io::PipeReader,
    words: &mut Vec<u8>,
    folders: &[&Path],
) -> Result<Option<Diagnostic>, Error> {
    let started = Instant::now();
    let mut chunk = [0; 4096];
    while started.elapsed() < MOST_WALL {
        stop_if_interrupted()?;
        if sys::wait_readable(stderr.as_fd(), POLL) {
            match stderr.read(&mut chunk).unwrap_or(0) {
                0 if group.has_ended() => return Ok(None),
                0 => std::thread::sleep(EXIT_POLL),
                length if words.len() < MOST_WORDS_BYTES => words.extend(&chunk[..length]),
                _ => {}
            }
        } else if group.has_ended() {
            return Ok(None);
        } else if let usage = group.usage()
            && (usage.cpu > MOST_CPU
                || usage.peak_bytes > MOST_MEMORY_BYTES
                || folders.iter().any(|folder| sys::bytes_under(folder) > MOST_WRITTEN_BYTES))
        {
            return Ok(Some(Diagnostic::CompilerTooCostly));
        }
    }
    Ok(Some(Diagnostic::CompilerUnfinished))
}
