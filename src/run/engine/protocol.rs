//! The two shared files through which a server gets its inputs and returns its results.
//!
//! `shim/server/protocol.h` describes the layout, which a language's own host follows too.

use std::fs::File;
use std::io;
use std::os::fd::RawFd;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::raw::{RawRun, Termination};
use crate::run::outcome::End;
use crate::run::sys;

pub const REPORT_FD: RawFd = 60;
pub const REQUEST_FD: RawFd = 61;
pub const REPLY_FD: RawFd = 62;
pub const WAKE_FD: RawFd = 63;
pub const DONE_FD: RawFd = 64;
pub const TALK_FD: RawFd = 65;

/// A server declines a case that prints this much.
pub const MOST_SERVED_OUTPUT_BYTES: usize = 1 << 20;

/// A longer input goes to a fresh process, whose start costs little beside reading it.
const REQUEST_BYTES: usize = 16 << 20;
const REQUEST_HEADER_BYTES: usize = 12;
const REPLY_BYTES: usize = 4 << 20;
const REPLY_HEADER_BYTES: usize = 8;
/// A server may stop after one case, and the rest is then sent again, so batches stay small.
const BATCH_BYTES: usize = 256 << 10;

const EXITED: u32 = 0;
const SIGNALLED: u32 = 1;
const OUT_OF_TIME: u32 = 2;

const CHECKSUM_PRIME: u32 = 16_777_619;

/// Our end of the two files.
pub struct Channel {
    pub request: File,
    pub reply: File,
    buffer: Vec<u8>,
}

/// Whether an input fits in a request at all.
pub fn can_carry(input: &[u8]) -> bool {
    input.len() + REQUEST_HEADER_BYTES + 8 <= REQUEST_BYTES
}

impl Channel {
    pub fn new() -> io::Result<Channel> {
        let (request, reply) = (sys::memory_file()?, sys::memory_file()?);
        request.set_len(REQUEST_BYTES as u64)?;
        reply.set_len(REPLY_BYTES as u64)?;
        Ok(Channel { request, reply, buffer: Vec::new() })
    }

    /// Writes a non-empty prefix of `inputs`, and returns its length.
    pub fn send(&mut self, inputs: &[&[u8]], cpu: Duration, memory: u64) -> io::Result<usize> {
        self.buffer.clear();
        self.buffer.resize(REQUEST_HEADER_BYTES, 0);
        let mut count = 0;
        for input in inputs {
            if count > 0 && self.buffer.len() + input.len() > BATCH_BYTES {
                break;
            }
            self.buffer.extend((input.len() as u32).to_le_bytes());
            self.buffer.extend_from_slice(input);
            self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
            count += 1;
        }
        let header = [count as u128, cpu.as_micros().max(1), u128::from(memory >> 10)];
        for (place, value) in self.buffer.chunks_exact_mut(4).zip(header) {
            place.copy_from_slice(&u32::try_from(value).unwrap_or(u32::MAX).to_le_bytes());
        }
        self.request.write_all_at(&self.buffer, 0)?;
        self.reply.write_all_at(&[0; REPLY_HEADER_BYTES], 0)?;
        Ok(count)
    }

    /// The number of cases finished so far, and the bytes that their records take.
    pub fn progress(&self) -> io::Result<[u32; 2]> {
        let mut header = [0; REPLY_HEADER_BYTES];
        self.reply.read_exact_at(&mut header, 0)?;
        Ok(take_words(&mut &header[..]).unwrap_or_default())
    }

    /// The results of at most `sent` cases, with `None` for one declined. Nothing if any is damaged.
    pub fn receive(&mut self, sent: usize) -> io::Result<Option<Vec<Option<RawRun>>>> {
        let [count, length] = self.progress()?;
        if count as usize > sent || length as usize > REPLY_BYTES - REPLY_HEADER_BYTES {
            return Ok(None);
        }
        self.buffer.resize(length as usize, 0);
        self.reply.read_exact_at(&mut self.buffer, REPLY_HEADER_BYTES as u64)?;
        let mut rest = &self.buffer[..];
        let mut served = Vec::with_capacity(count as usize);
        served.extend((0..count).map_while(|index| take_record(&mut rest, index)));
        Ok((served.len() == count as usize).then_some(served))
    }
}

fn take_record(rest: &mut &[u8], index: u32) -> Option<Option<RawRun>> {
    let [checksum, fields @ ..] = take_words::<6>(rest)?;
    let [ending, code, lengths @ ..] = fields;
    let lengths = lengths.map(|length| length as usize);
    let length: usize = lengths.iter().sum();
    let bytes = &rest.split_off(..length.next_multiple_of(4))?[..length];
    let mix = |sum: u32, value: u32| (sum ^ value).wrapping_mul(CHECKSUM_PRIME);
    let sum = fields.into_iter().fold(!index, mix);
    if bytes.iter().copied().map(u32::from).fold(sum, mix) != checksum {
        return None;
    }
    let exit = match ending {
        EXITED => Termination::Exited(code as i32),
        SIGNALLED => Termination::Signalled(code as i32),
        OUT_OF_TIME => Termination::Stopped(End::TimeLimit),
        _ => return Some(None),
    };
    let (output, others) = bytes.split_at(lengths[0]);
    let (errors, report) = others.split_at(lengths[1]);
    Some(Some(RawRun::new(exit, output.into(), errors.into(), report.into())))
}

fn take_words<const N: usize>(rest: &mut &[u8]) -> Option<[u32; N]> {
    let (words, _) = rest.split_off(..4 * N)?.as_chunks();
    Some(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
}
