//! Scratch folders, and the helper process that cleans up even after `kill -9`.

use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex, Weak};

use libc::pid_t;
use tempfile::TempDir;

use crate::support::lock::lock;

const SCRIPT: &str = include_str!("keeper.sh");
const STOP: &[u8] = b"stop\n";
const NONE: i32 = -1;

static CURRENT: Mutex<Weak<Keeper>> = Mutex::new(Weak::new());
// Copies for the signal handler, which cannot take a lock.
static CURRENT_PID: AtomicI32 = AtomicI32::new(NONE);
static CURRENT_PIPE: AtomicI32 = AtomicI32::new(NONE);

/// A private folder that is removed on drop, or by the keeper if we never get that far.
pub struct Scratch {
    folder: TempDir,
    _keeper: Arc<Keeper>,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let keeper = Keeper::shared()?;
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(keeper.root.path())?;
        Ok(Scratch { folder, _keeper: keeper })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Runs `keeper.sh` for as long as any scratch folder or process group exists.
pub(super) struct Keeper {
    root: TempDir,
    process: Child,
    groups: Mutex<Vec<pid_t>>,
}

impl Keeper {
    pub fn shared() -> io::Result<Arc<Keeper>> {
        let mut current = lock(&CURRENT);
        if let Some(keeper) = current.upgrade() {
            return Ok(keeper);
        }
        let keeper = Arc::new(Keeper::start()?);
        *current = Arc::downgrade(&keeper);
        Ok(keeper)
    }

    fn start() -> io::Result<Keeper> {
        let parent = std::path::absolute(std::env::temp_dir())?;
        let root = tempfile::Builder::new().prefix("gridfuzz-").tempdir_in(parent)?;
        let process = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "keeper"])
            .arg(root.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        CURRENT_PID.store(process.id() as pid_t, Ordering::SeqCst);
        let pipe = process.stdin.as_ref().map_or(NONE, AsRawFd::as_raw_fd);
        CURRENT_PIPE.store(pipe, Ordering::SeqCst);
        Ok(Keeper { root, process, groups: Mutex::default() })
    }

    pub fn remember(&self, group: pid_t) {
        self.update(|groups| groups.push(group));
    }

    pub fn forget(&self, group: pid_t) {
        self.update(|groups| groups.retain(|&other| other != group));
    }

    fn update(&self, change: impl FnOnce(&mut Vec<pid_t>)) {
        let mut groups = lock(&self.groups);
        change(&mut groups);
        let words: Vec<String> = groups.iter().map(pid_t::to_string).collect();
        self.send((words.join(" ") + "\n").as_bytes());
    }

    /// A dead keeper costs only the clean-up after `kill -9`, so failure is no error.
    fn send(&self, line: &[u8]) {
        if let Some(mut pipe) = self.process.stdin.as_ref() {
            let _ = pipe.write_all(line);
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let pid = self.process.id() as pid_t;
        let _ = CURRENT_PID.compare_exchange(pid, NONE, Ordering::SeqCst, Ordering::SeqCst);
        self.send(STOP);
        let _ = self.process.wait();
    }
}

/// Has the keeper do its work now, and waits for it.
pub(super) fn clean_up_from_signal_handler() {
    let pid = CURRENT_PID.load(Ordering::SeqCst);
    if pid != NONE {
        // SAFETY: both calls are async-signal-safe, and the pipe is open while the pid is set.
        unsafe {
            libc::write(CURRENT_PIPE.load(Ordering::SeqCst), STOP.as_ptr().cast(), STOP.len());
            libc::waitpid(pid, std::ptr::null_mut(), 0);
        }
    }
}
