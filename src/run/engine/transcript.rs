//! The lines of a dialogue, of which the first and the last are kept.

use std::collections::VecDeque;

use crate::run::outcome::Speaker;
use crate::support::text::{decode, excerpt};

const FIRST_LINES: usize = 40;
const LAST_LINES: usize = 40;
const LONGEST_LINE: usize = 200;

/// What has been said so far.
#[derive(Default)]
pub struct Transcript {
    first: Vec<(Speaker, String)>,
    last: VecDeque<(Speaker, String)>,
    has_gap: bool,
    /// The subject's unfinished line, and the interactor's.
    open: [Vec<u8>; 2],
}

impl Transcript {
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let open = &mut self.open[speaker as usize];
            open.extend(piece.iter().take((4 * LONGEST_LINE).saturating_sub(open.len())));
            if piece.ends_with(b"\n") {
                self.end_line(speaker);
            }
        }
    }

    fn end_line(&mut self, speaker: Speaker) {
        let bytes = std::mem::take(&mut self.open[speaker as usize]);
        let line = (speaker, excerpt(decode(&bytes).trim_end(), LONGEST_LINE));
        match self.first.len() < FIRST_LINES {
            true => self.first.push(line),
            false => self.last.push_back(line),
        }
        if self.last.len() > LAST_LINES {
            self.has_gap = self.last.pop_front().is_some();
        }
    }

    pub fn into_lines(mut self) -> Vec<(Speaker, String)> {
        for speaker in [Speaker::Subject, Speaker::Interactor] {
            if !self.open[speaker as usize].is_empty() {
                self.end_line(speaker);
            }
        }
        let gap = self.has_gap.then(|| (Speaker::Nobody, String::new()));
        self.first.into_iter().chain(gap).chain(self.last).collect()
    }
}
