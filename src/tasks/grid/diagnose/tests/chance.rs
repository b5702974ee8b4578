//! Programs that resemble a modelled fault on many boards, and do not have it.

use super::misreading::{assert_reading, horse, paths_to};
use super::*;

const NONE: &[&str] = &["unexplained"];

#[test]
fn a_horse_of_another_reach_is_unexplained() {
    for reach in [&[0, 4][..], &[0, 1, 2, 4, 5], &[0, 10]] {
        assert_reading(NONE, "p1002", move |it| {
            paths_to(it[0], it[1], |row, col| {
                reach.contains(&((row - it[2]).pow(2) + (col - it[3]).pow(2)))
            })
        });
    }
    assert_reading(NONE, "p1002", |it| horse(it[0], it[1], it[2] * 2, it[3]));
}

#[test]
fn another_recurrence_is_unexplained() {
    for name in ["p1002", "atcoder-dp-h/20"] {
        assert_causes(NONE, name, |board| {
            in_numbers(board, [0, 1], |a, b| (2 * a + 3 * b) % PRIME)
        });
        assert_causes(NONE, name, |board| right(board).pow(2) % PRIME as u64);
    }
}

#[test]
fn a_fault_on_most_boards_only_is_unexplained() {
    // Mostly 0, mostly one too many, and mostly blind.
    assert_causes(NONE, "grid/20", |board| {
        if board.cells() % 7 == 3 { right(board) } else { BigUint::ZERO }
    });
    assert_causes(NONE, "p1002", |board| right(board) + u8::from(board.cells() % 7 != 3));
    assert_causes(NONE, "cses1638/15", |board| {
        seeing(board, |row, col| (row, col) == (2, 1) && board.is_blocked(row, col))
    });
}

#[test]
fn a_table_that_starts_out_dirty_has_no_marker() {
    let model = assert_causes(NONE, "zzuli1894", |board| {
        pull(board, |row, col| board.is_blocked(row, col), [0x0101_0101, 1], |a, b| (a + b) % PRIME)
    });
    assert!(model.faults().is_empty());
}

#[test]
fn one_wrong_board_is_found_early_and_unexplained() {
    let model = assert_causes(NONE, "cses1638/25", |board| {
        let is_special = board.rows() == 3 && board.obstacles().eq([(2, 0)]);
        right(board) % PRIME as u64 + u8::from(is_special)
    });
    assert!(model.faults().is_empty());
}
