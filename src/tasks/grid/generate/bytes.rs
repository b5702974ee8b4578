//! Turns a fuzzer's bytes into an allowed test, so that a small change of bytes is a small change of board.

use crate::tasks::grid::{Cell, Rules, Test};

/// Two bytes of size, then two bytes a mark.
pub fn test_from_bytes(rules: &Rules, bytes: &[u8]) -> Test {
    let (least, most) = (*rules.sides.start(), *rules.sides.end());
    let side =
        |at: usize| least + u32::from(bytes.get(at).copied().unwrap_or(0)) % (most - least + 1);
    let (rows, cols) = rules.nearest_size(side(0), side(1));
    let (area_rows, area_cols) = rules.mark_area(rows, cols);
    let marks = (bytes.chunks_exact(2).skip(1))
        .map(|pair| Cell::new(u32::from(pair[0]) % area_rows, u32::from(pair[1]) % area_cols))
        .collect();
    rules.repair_or_largest(Test { rows, cols, marks })
}
