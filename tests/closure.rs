//! The library's call, as a user's own `cargo test` makes it.

use gridfuzz::{Board, check};

fn paths(board: &Board, add: fn(u64, u64) -> u64) -> u64 {
    let mut line = vec![0; board.cols() + 1];
    line[1] = 1;
    for (row, col) in (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)))
    {
        line[col + 1] = if board.is_blocked(row, col) { 0 } else { add(line[col], line[col + 1]) };
    }
    line[board.cols()]
}

#[test]
fn a_right_closure_is_verified_on_what_was_run() {
    let whole = check("noip2002", |board| paths(board, |a, b| a + b)).unwrap();
    assert_eq!((whole.compared(), whole.is_exhaustive()), (175_600, true));
    let sampled = check("p1176", |board| paths(board, |a, b| (a + b) % 100_003)).unwrap();
    assert_eq!((sampled.compared(), sampled.is_exhaustive()), (3000, false));
}

#[test]
fn a_wrong_closure_gets_its_smallest_input_and_cause() {
    let error = check("p1002", |board| paths(board, |a, b| a + b) as i32).unwrap_err();
    assert_eq!(error.input(), Some("16 18 0 11\n"));
    assert!(format!("{error:?}").contains("overflow-32"));
}

#[test]
fn a_panic_is_a_finding() {
    let error =
        check("zzuli1894", |board| -> u64 { panic!("{} obstacle", board.obstacles().count()) })
            .unwrap_err();
    assert_eq!(error.input(), Some("1\n1 1 1\n"));
    assert!(error.to_string().contains("panicked: 1 obstacle"));
}

#[test]
fn an_unknown_problem_is_an_error_without_an_input() {
    let error = check("p102", |_| 0).unwrap_err();
    assert!(error.input().is_none() && error.to_string().contains("Did you mean `p1002`"));
}
