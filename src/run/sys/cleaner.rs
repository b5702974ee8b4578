//! Scratch folders, and the helper process that cleans up even after `kill -9`.

use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex, Weak};

use nix::libc::{self, pid_t};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::support::lock::lock;

const SCRIPT: &str = include_str!("cleaner.sh");
const STOP: &[u8] = b"stop\n";
const NONE: i32 = -1;

static CURRENT: Mutex<Weak<Cleaner>> = Mutex::new(Weak::new());
// Copies for the signal handler, which cannot take a lock.
static CURRENT_PID: AtomicI32 = AtomicI32::new(NONE);
static CURRENT_PIPE: AtomicI32 = AtomicI32::new(NONE);

/// A private folder that is removed on drop, or by the cleaner if we never get that far.
pub struct Scratch {
    folder: TempDir,
    _cleaner: Arc<Cleaner>,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let cleaner = Cleaner::shared()?;
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(cleaner.root.path())?;
        Ok(Scratch { folder, _cleaner: cleaner })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Runs `cleaner.sh` for as long as any scratch folder or process group exists.
pub(super) struct Cleaner {
    root: TempDir,
    process: Child,
    groups: Mutex<Vec<Pid>>,
}

impl Cleaner {
    pub fn shared() -> io::Result<Arc<Cleaner>> {
        let mut current = lock(&CURRENT);
        if let Some(cleaner) = current.upgrade() {
            return Ok(cleaner);
        }
        let cleaner = Arc::new(Cleaner::start()?);
        *current = Arc::downgrade(&cleaner);
        Ok(cleaner)
    }

    fn start() -> io::Result<Cleaner> {
        let parent = std::path::absolute(std::env::temp_dir())?;
        let root = tempfile::Builder::new().prefix("gridfuzz-").tempdir_in(parent)?;
        let process = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "cleaner"])
            .arg(root.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        CURRENT_PID.store(process.id() as pid_t, Ordering::SeqCst);
        let pipe = process.stdin.as_ref().map_or(NONE, AsRawFd::as_raw_fd);
        CURRENT_PIPE.store(pipe, Ordering::SeqCst);
        Ok(Cleaner { root, process, groups: Mutex::default() })
    }

    pub fn remember(&self, group: Pid) {
        self.update(|groups| groups.push(group));
    }

    pub fn forget(&self, group: Pid) {
        self.update(|groups| groups.retain(|&other| other != group));
    }

    fn update(&self, change: impl FnOnce(&mut Vec<Pid>)) {
        let mut groups = lock(&self.groups);
        change(&mut groups);
        let words: Vec<String> = groups.iter().map(Pid::to_string).collect();
        self.send((words.join(" ") + "\n").as_bytes());
    }

    /// A dead cleaner costs only the clean-up after `kill -9`, so failure is no error.
    fn send(&self, line: &[u8]) {
        if let Some(mut pipe) = self.process.stdin.as_ref() {
            let _ = pipe.write_all(line);
        }
    }
}

impl Drop for Cleaner {
    fn drop(&mut self) {
        let pid = self.process.id() as pid_t;
        let _ = CURRENT_PID.compare_exchange(pid, NONE, Ordering::SeqCst, Ordering::SeqCst);
        self.send(STOP);
        let _ = self.process.wait();
    }
}

/// Has the cleaner do its work now, and waits for it.
pub(super) fn clean_up_from_signal_handler() {
    let pid = CURRENT_PID.load(Ordering::SeqCst);
    if pid != NONE {
        // SAFETY: the pipe is open while the pid is set. Both calls are async-signal-safe.
        unsafe {
            libc::write(CURRENT_PIPE.load(Ordering::SeqCst), STOP.as_ptr().cast(), STOP.len())
        };
        let _ = nix::sys::wait::waitpid(Pid::from_raw(pid), None);
    }
}
