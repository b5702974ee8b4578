//! The file from which the shims learn a call's time of day and its arguments.
//!
//! It holds the call's serial number and its time in nanoseconds, each in eight little-endian
//! bytes, and then each argument with a zero byte after it. A snapshot server gets the same record
//! as a case's input, so that one batch can hold many calls.

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use crate::run::call::Call;

/// The times lie in the past, so that a wait until one of them cannot hang.
const EARLIEST_SECOND: u64 = 500_000_000;
/// A prime, so that clocks that differ only in their high bits still differ.
const SECONDS: u64 = 1_000_000_007;
const NANOSECONDS_A_SECOND: u64 = 1_000_000_000;
/// Leaves a program half a second in which every reading gives the same second.
const FRACTIONS: u64 = NANOSECONDS_A_SECOND / 2;
/// Spreads neighbouring seconds over the fractions, since some programs use only those.
const FRACTION_STEP: u64 = 309_016_993;

/// Our end of the file, which is rewritten for each call.
pub struct CallFile {
    pub path: PathBuf,
    file: File,
    serial: Cell<u64>,
}

impl CallFile {
    pub fn create(path: PathBuf) -> io::Result<CallFile> {
        let new = CallFile { file: File::create(&path)?, path, serial: Cell::new(0) };
        // A server reads the clock as it starts, before any call.
        new.write(&Call::default())?;
        Ok(new)
    }

    pub fn write(&self, call: &Call) -> io::Result<()> {
        self.serial.set(self.serial.get() + 1);
        let bytes = call_record(call, self.serial.get());
        // Never emptied, because a server has it mapped.
        self.file.write_all_at(&bytes, 0)?;
        self.file.set_len(bytes.len() as u64)
    }
}

pub fn call_record(call: &Call, serial: u64) -> Vec<u8> {
    let second = EARLIEST_SECOND + call.clock % SECONDS;
    let time = second * NANOSECONDS_A_SECOND + second * FRACTION_STEP % FRACTIONS;
    let mut bytes = [serial, time].map(u64::to_le_bytes).concat();
    bytes.extend(call.args.iter().flat_map(|arg| arg.bytes().chain([0])));
    bytes
}
