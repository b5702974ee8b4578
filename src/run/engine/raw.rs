//! What every engine takes and gives.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use crate::run::file_use::FileUse;
use crate::run::outcome::{End, Interaction};

/// More than any answer or generated input needs, and little enough to hold in memory.
pub const MOST_OUTPUT_BYTES: u64 = 64 << 20;
/// For all the files in a program's scratch folder.
pub const MOST_SCRATCH_BYTES: u64 = 256 << 20;
const SANITIZER_BYTES: u64 = 256 << 20;
const SANITIZER_START: Duration = Duration::from_millis(100);

/// What one case may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub cpu: Duration,
    pub memory_bytes: u64,
    /// The time is less than the program's limit: running out skips the case and proves nothing.
    pub is_cutoff: bool,
}

impl Allowance {
    /// Screening stops short of the time limit, so that the ordinary build decides close calls.
    pub fn for_screening(self) -> Allowance {
        if self.is_cutoff { self } else { Allowance { cpu: self.cpu / 4 * 3, ..self } }
    }

    /// Checking builds are slower and larger, which must not keep them from finishing.
    pub fn for_checking(self) -> Allowance {
        let cpu = self.cpu.saturating_mul(4).saturating_add(SANITIZER_START);
        let memory_bytes = self.memory_bytes.saturating_mul(2).saturating_add(SANITIZER_BYTES);
        Allowance { cpu, memory_bytes, ..self }
    }
}

/// How a process came to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Termination {
    Exited(i32),
    Signalled(i32),
    /// It passed this limit.
    Stopped(End),
}

/// What a process did with one input, before any of it is interpreted.
#[derive(Debug)]
pub struct RawRun {
    pub exit: Termination,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    /// What our checks wrote.
    pub report: Vec<u8>,
    /// `None` if it named no file, as most programs do.
    pub files: Option<Box<FileUse>>,
    pub interaction: Option<Box<Interaction>>,
}

impl RawRun {
    pub fn new(exit: Termination, output: Vec<u8>, errors: Vec<u8>, mut report: Vec<u8>) -> RawRun {
        let files = (!report.is_empty()).then(|| FileUse::take_from(&mut report).into());
        RawRun { exit, output, errors, report, files, interaction: None }
    }
}

/// Of a longer file, only as much as a program may print.
pub fn read_whole(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; file.metadata()?.len().min(MOST_OUTPUT_BYTES) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok(bytes)
}
