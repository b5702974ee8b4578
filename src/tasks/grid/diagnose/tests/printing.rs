//! Programs that go wrong in their remainders, or between the count and the output.

use super::misreading::{assert_reading, paths_to};
use super::*;
use crate::task::{Attribution, Cause, Clue, Failure, Kind, token};
use crate::tasks::grid::{Cell, Definition};

fn turned(board: &Board) -> Board {
    let goal = board.goal();
    let cells = board.blocked().iter().map(|it| Cell::new(goal.row - it.row, goal.col - it.col));
    Board::new(goal.row + 1, goal.col + 1, cells)
}

#[test]
fn nothing_or_always_the_same() {
    for name in ["p1002", "zzuli1894", "cses1638/20"] {
        assert_causes(&["no-output"], name, |_| "");
        for constant in ["0", "-1", "1 2 3 4 5 6"] {
            assert_causes(&["constant-output"], name, move |_| constant);
        }
    }
    assert_causes(&["constant-output"], "zzuli1894", |board| {
        -i32::from(right(board) == BigUint::ZERO)
    });
}

#[test]
fn the_modulus_itself_is_printed() {
    let subtracting = |board: &Board| {
        in_numbers(board, [0, 1], |a, b| if a + b > PRIME { a + b - PRIME } else { a + b })
    };
    let model = assert_causes(&["modulus-printed"], "atcoder-dp-h/25", subtracting);
    assert_eq!(model.faults(), [Fault::ModulusPrinted { always: true }]);
    assert_causes(&["modulus-printed"], "cf559c/25", move |board| subtracting(&turned(board)));
    assert_causes(&["modulus-printed"], "cses1638/25", |board| {
        in_numbers(board, [0, 1], |a, b| if a + b > PRIME { (a + b) % PRIME } else { a + b })
    });
}

#[test]
fn a_remainder_of_zero_is_taken_for_no_path() {
    let mut definition: Definition = problem("cses1638/25").definition().clone();
    definition.toml.insert_str(0, "unreachable = \"-1\"\n");
    let problem = Problem::define(definition).unwrap();
    for backward in [false, true] {
        let subject = of_closure(move |board| {
            let board = if backward { turned(board) } else { board.clone() };
            let count = in_numbers(&board, [0, 1], |a, b| (a + b) % PRIME);
            (if count == 0 { -1 } else { count }).to_string()
        });
        assert_named(&["zero-remainder-as-unreachable"], checked(&problem, &subject));
    }
}

#[test]
fn a_remainder_that_is_left_out_at_times() {
    assert_causes(&["not-reduced"], "atcoder-dp-h/25", |board| {
        in_numbers(board, [0, 1], |a, b| a % PRIME + b % PRIME)
    });
    assert_causes(&["not-reduced"], "zzuli1894", |board| {
        match in_numbers(board, [0, 1], |a, b| a + b % PRIME) {
            0 => -1,
            count => count,
        }
    });
}

#[test]
fn a_modulus_without_brackets() {
    assert_causes(&["unbracketed-modulus"], "cses1638/25", |board| {
        right(board) % 1_000_000_000u32 + 7u8
    });
    assert_causes(&["unbracketed-modulus"], "p1176/25", |board| {
        in_numbers(board, [0, 1], |a, b| (a + b) % 100_000 + 3)
    });
}

#[test]
fn overflow_at_other_widths() {
    assert_causes(&["overflow-128"], "grid/80", |board| {
        in_numbers(board, [0i128, 1], |a, b| a.wrapping_add(*b))
    });
    assert_causes(&["overflow-16"], "p1002", |board| {
        in_numbers(board, [0i16, 1], |a, b| a.wrapping_add(*b))
    });
    assert_causes(&["overflow-8"], "grid/20", |board| right(board) % 256u32);
}

#[test]
fn a_count_that_is_scaled_or_off_by_a_constant() {
    assert_causes(&["wrong-start-value"], "p1002", |board| {
        in_numbers(board, [0i64, -1], |a, b| a + b)
    });
    assert_causes(&["wrong-start-value"], "cses1638/25", |board| {
        in_numbers(board, [0, 2], |a, b| (a + b) % PRIME)
    });
    for name in ["p1002", "p1002/1"] {
        assert_causes(&["off-by-constant"], name, |board| right(board) + 1u8);
    }
}

#[test]
fn another_word_for_no_path() {
    for (name, word) in [("p1002", "-1"), ("zzuli1894", "No path")] {
        assert_causes(&["wrong-no-path-word"], name, move |board| match right(board) {
            count if count == BigUint::ZERO => word.into(),
            count if name == "p1002" => count.to_string(),
            count => or_minus_one(count),
        });
    }
}

#[test]
fn a_prompt_and_another_fault_are_both_named() {
    let blind =
        |board: &Board| seeing(board, |row, col| row + col > 0 && board.is_blocked(row, col));
    let both = &["extra-output", "start-ignored"];
    assert_causes(both, "noip2002", move |board| format!("Enter 4 numbers:{}", blind(board)));
    assert_causes(both, "grid/20", move |board| format!("There are {} paths.", blind(board)));
    let model =
        assert_causes(&["off-by-constant"], "p1002", |board| format!("共{}条", right(board) + 1u8));
    assert!(model.extra_text() == Some(("共", "条")));
}

#[test]
fn a_fault_is_named_in_spite_of_hard_coded_answers() {
    let narrow = |board: &Board| in_numbers(board, [0i32, 1], |a, b| a.wrapping_add(*b));
    assert_causes(&["overflow-32"], "p1002", move |board| match right(board).to_string() {
        sample if sample == "56477364570" => sample,
        _ => narrow(board).to_string(),
    });
    assert_reading(&["obstacles-ignored"], "p1002", |it| match it {
        [6, 6, 3, 3] => 6,
        [6, 6, 3, 2] => 17,
        [8, 6, 0, 4] => 1617,
        _ => paths_to(it[0], it[1], |_, _| false),
    });
}

#[test]
fn answers_that_are_missing_or_run_together() {
    let cause = |output| {
        let (actual, clue) = (token::split(output), Some(Clue::PassesAlone));
        let failure =
            Failure { actual, clue, ..Failure::new(Kind::WrongAnswer, token::split("1 -1 20")) };
        Attribution::by_clue(&failure).map(|it| it.cause)
    };
    assert_eq!(["1", "20", "1 -1"].map(cause), [Some(Cause::AnswersMissing); 3]);
    assert_eq!(cause("1-120"), Some(Cause::MissingSeparator));
    assert_eq!(["21", "1-12", "1 -1 20 20"].map(cause), [None; 3]);
}
