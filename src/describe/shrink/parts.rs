//! Smaller inputs that are cut out of a large one, with no program to ask.

use std::collections::BTreeSet;

use super::shrink;
use crate::describe::draws::Draws;
use crate::describe::input::Input;
use crate::describe::schema::Schema;

const LARGEST_PART: usize = 5000;
const MOST_WORK: usize = 4_000_000;

/// Each round takes cuts at random, until little is left.
pub fn parts(schema: &Schema, whole: &Input) -> BTreeSet<Input> {
    let mut parts = BTreeSet::new();
    for round in 0..(MOST_WORK / whole.size().max(1)).clamp(4, 64) {
        let (mut draws, mut size) = (Draws::new(0, round as u64), whole.size());
        shrink(schema, whole.clone(), &mut |part| {
            (part.size() < size).then_some(())?;
            parts.extend((part.size() <= LARGEST_PART).then(|| part.clone()));
            let is_taken = 4 * part.size() >= size && draws.one_in(2);
            size = if is_taken { part.size() } else { size };
            Some(is_taken)
        });
    }
    parts
}
