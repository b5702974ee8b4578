//! The end of what a running process writes to standard error.

use std::io::{PipeReader, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use crate::run::sys;

/// Enough for the longest stack trace.
const KEPT_ERROR_BYTES: usize = 128 << 10;

/// A pipe, and what has come through it.
pub struct ErrorTail {
    /// `None` once the program has closed its end.
    pub pipe: Option<PipeReader>,
    pub bytes: Vec<u8>,
}

impl ErrorTail {
    /// Says whether anything arrived.
    pub fn take_some(&mut self, timeout: Duration) -> bool {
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
