//! One small input for a pass to show, so that a description that was misread is seen.

use itertools::Itertools;

use super::problem::CustomProblem;
use crate::support::text::excerpt;
use crate::task::Note;
use crate::wording::say;

const CANDIDATES: u64 = 24;
const ROOM: usize = 12;
/// It then fits on one line with its sentence.
const MOST_CHARACTERS: usize = 48;

impl CustomProblem {
    /// Of the first random inputs that are short enough, the one with most different values.
    pub(super) fn example(&self) -> Option<Note> {
        let description = self.description()?;
        let size = description.least_input().size() + ROOM;
        let inputs = (0..CANDIDATES).map(|index| description.cheap_random(0, index, size));
        let inputs = inputs.chain([description.least_input().clone()]);
        let lines = inputs.map(|input| description.text(&input).lines().join(" / "));
        let variety = |line: &String| {
            let pairs = line.chars().tuple_windows::<(_, _)>().unique().count();
            if line.len() <= MOST_CHARACTERS { (1, pairs) } else { (0, usize::MAX - line.len()) }
        };
        let input = excerpt(&lines.max_by_key(variety)?, MOST_CHARACTERS);
        Some(Note::worded(&|lang| say!(lang, "note-example-input", input)))
    }
}
