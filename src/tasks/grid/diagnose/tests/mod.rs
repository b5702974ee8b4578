//! Each cause is named for several differently written programs, and for no program without it.
//! The programs here share no code with the models.

mod chance;
mod misreading;
mod printing;

use std::collections::HashMap;
use std::time::Duration;

use indicatif::ProgressBar;
use num_bigint::BigUint;

use super::{Fault, Model, known_faults};
use crate::search::{CheckOptions, Focus, Goal, Pool, Subject, SubjectResult, check};
use crate::task::{Inputs, Pretests};
use crate::tasks::grid::generate::{EdgeCases, random_case};
use crate::tasks::grid::problem::builtin_names;
use crate::tasks::grid::subject::of_closure;
use crate::tasks::grid::{Board, Case, Problem, Scope};

const PRIME: i64 = 1_000_000_007;

fn run<T: ToString>(
    name: &str,
    solve: impl Fn(&Board) -> T + Send + Sync + 'static,
) -> SubjectResult<Problem> {
    let subject = of_closure(move |board| solve(board).to_string());
    checked(&problem(name), &subject)
}

/// `NAME/N` stands for `NAME --max-size N`.
fn problem(name: &str) -> Problem {
    let (name, size) = match name.split_once('/') {
        Some((name, size)) => (name, size.parse().ok()),
        None => (name, (!["zzuli1894", "p1002", "noip2002"].contains(&name)).then_some(70)),
    };
    Problem::load(name, Scope { max_size: size, no_promises: false }).unwrap()
}

fn checked(problem: &Problem, subject: &Subject<Problem>) -> SubjectResult<Problem> {
    let goal = Goal { time: Some(Duration::MAX), cases: Some(2500) };
    let pool = Pool::new(Some(1), ProgressBar::hidden()).unwrap();
    check(&pool, problem, subject, CheckOptions { seed: 1, goal, focus: Focus::EveryFinding })
        .unwrap()
        .result
}

#[track_caller]
fn assert_causes<T: ToString>(
    wanted: &[&str],
    name: &str,
    solve: impl Fn(&Board) -> T + Send + Sync + 'static,
) -> Model {
    assert_named(wanted, run(name, solve))
}

#[track_caller]
fn assert_named(wanted: &[&str], result: SubjectResult<Problem>) -> Model {
    let mut named: Vec<_> = result
        .findings
        .iter()
        .map(|finding| finding.cause.map_or("unexplained", |cause| cause.name()))
        .collect();
    named.sort_unstable();
    assert_eq!(
        named,
        wanted,
        "{:#?}",
        result.findings.iter().map(|finding| (&finding.input, &finding.actual)).collect::<Vec<_>>()
    );
    result.model
}

/// A table pulled from above and from the left.
fn pull<T: Clone>(
    board: &Board,
    blocked: impl Fn(usize, usize) -> bool,
    [zero, one]: [T; 2],
    add: impl Fn(&T, &T) -> T,
) -> T {
    let mut table = vec![vec![zero; board.cols() + 1]; board.rows() + 1];
    table[0][1] = one;
    for row in 0..board.rows() {
        for col in (0..board.cols()).filter(|&col| !blocked(row, col)) {
            table[row + 1][col + 1] = add(&table[row][col + 1], &table[row + 1][col]);
        }
    }
    table[board.rows()][board.cols()].clone()
}

fn in_numbers<T: Clone>(board: &Board, zero_and_one: [T; 2], add: impl Fn(&T, &T) -> T) -> T {
    pull(board, |row, col| board.is_blocked(row, col), zero_and_one, add)
}

fn seeing(board: &Board, blocked: impl Fn(usize, usize) -> bool) -> BigUint {
    pull(board, blocked, [0u8, 1].map(BigUint::from), |a, b| a + b)
}

fn right(board: &Board) -> BigUint {
    seeing(board, |row, col| board.is_blocked(row, col))
}

fn or_minus_one(count: BigUint) -> String {
    if count == BigUint::ZERO { "-1".into() } else { (count % PRIME as u64).to_string() }
}

/// A memoised search, which `stop` may end at any cell.
fn search(board: &Board, stop: impl Fn(usize, usize) -> Option<i64>) -> i64 {
    fn from(
        at: (usize, usize),
        stop: &dyn Fn(usize, usize) -> Option<i64>,
        memo: &mut HashMap<(usize, usize), i64>,
    ) -> i64 {
        if let Some(count) = stop(at.0, at.1).or(memo.get(&at).copied()) {
            return count;
        }
        let count =
            (from((at.0 + 1, at.1), stop, memo) + from((at.0, at.1 + 1), stop, memo)) % PRIME;
        memo.insert(at, count);
        count
    }
    let bounded = |row, col| {
        if row == board.rows() || col == board.cols() { Some(0) } else { stop(row, col) }
    };
    from((0, 0), &bounded, &mut HashMap::new())
}

fn is_goal(board: &Board, row: usize, col: usize) -> bool {
    (row + 1, col + 1) == (board.rows(), board.cols())
}

fn goal_is_blocked(board: &Board) -> bool {
    board.is_blocked(board.rows() - 1, board.cols() - 1)
}

#[test]
fn start_ignored() {
    let blind =
        |board: &Board| seeing(board, |row, col| row + col > 0 && board.is_blocked(row, col));
    assert_causes(&["start-ignored"], "grid", blind);
    assert_causes(&["start-ignored"], "zzuli1894", move |board| {
        if goal_is_blocked(board) { "-1".into() } else { or_minus_one(blind(board)) }
    });
    assert_causes(&["start-ignored"], "cses1638", |board| {
        search(board, |row, col| {
            if row + col > 0 && board.is_blocked(row, col) {
                Some(0)
            } else {
                is_goal(board, row, col).then_some(1)
            }
        })
    });
}

#[test]
fn goal_ignored() {
    assert_causes(&["goal-ignored"], "p1002", |board| {
        seeing(board, |row, col| !is_goal(board, row, col) && board.is_blocked(row, col))
    });
    assert_causes(&["goal-ignored"], "cses1638", |board| {
        search(board, |row, col| {
            if is_goal(board, row, col) { Some(1) } else { board.is_blocked(row, col).then_some(0) }
        })
    });
}

#[test]
fn the_marker_is_inferred() {
    for (name, marker) in [("p1002", "-1"), ("grid", "X"), ("noip2002", "1")] {
        let model = assert_causes(&["marker-printed"], name, move |board| {
            if goal_is_blocked(board) { marker.into() } else { right(board).to_string() }
        });
        assert_eq!(model.marker().unwrap().to_string(), marker);
    }
}

#[test]
fn zero_for_unreachable() {
    assert_causes(&["zero-for-unreachable"], "zzuli1894", |board| right(board) % PRIME as u64);
    assert_causes(&["zero-for-unreachable"], "zzuli1894", |board| {
        if board.is_blocked(0, 0) { "-1".into() } else { (right(board) % PRIME as u64).to_string() }
    });
}

#[test]
fn edge_not_cut() {
    let backwards = |board: &Board, edge_cell: &dyn Fn(usize, usize) -> i64| {
        let (rows, cols) = (board.rows(), board.cols());
        search(board, |up, left| match (rows - 1 - up, cols - 1 - left) {
            (row, col) if row == 0 || col == 0 => Some(edge_cell(row, col)),
            (row, col) => board.is_blocked(row, col).then_some(0),
        })
    };
    for name in ["atcoder-dp-h", "cses1638"] {
        assert_causes(&["edge-not-cut"], name, move |board| {
            backwards(board, &|row, col| i64::from(!board.is_blocked(row, col)))
        });
    }
    assert_causes(&["edge-not-cut"], "atcoder-dp-h", move |board| backwards(board, &|_, _| 1));
}

#[test]
fn transposed() {
    let swapped = |board: &Board| seeing(board, |row, col| board.is_blocked(col, row));
    assert_causes(&["transposed"], "grid", swapped);
    assert_causes(&["transposed"], "cf559c", move |board| swapped(board) % PRIME as u64);
}

#[test]
fn overflow_at_each_width() {
    assert_causes(&["overflow-32"], "p1002", |board| {
        in_numbers(board, [0i32, 1], |a, b| a.wrapping_add(*b))
    });
    assert_causes(&["overflow-32"], "grid", |board| right(board) % (1u64 << 32));
    assert_causes(&["overflow-64"], "grid", |board| {
        in_numbers(board, [0u64, 1], |a, b| a.wrapping_add(*b))
    });
    assert_causes(&["overflow-64"], "cses1638", |board| {
        in_numbers(board, [0i64, 1], |a, b| a.wrapping_add(*b)) % PRIME
    });
}

#[test]
fn float_precision() {
    let double = |board: &Board| in_numbers(board, [0f64, 1.0], |a, b| a + b);
    assert_causes(&["float-precision"], "grid", move |board| format!("{:.0}", double(board)));
    assert_causes(&["float-precision"], "cses1638", move |board| double(board) % PRIME as f64);
    assert_causes(&["float-precision"], "p1002", move |board| format!("{:.5e}", double(board)));
    assert_causes(&["float-precision"], "p1002", |board| {
        in_numbers(board, [0f32, 1.0], |a, b| a + b) as u64
    });
}

#[test]
fn missing_modulo_is_one_finding_whether_or_not_it_overflows() {
    assert_causes(&["missing-modulo"], "atcoder-dp-h", right);
    assert_causes(&["missing-modulo"], "atcoder-dp-h", |board| {
        in_numbers(board, [0i64, 1], |a, b| a.wrapping_add(*b))
    });
    assert_causes(&["missing-modulo"], "p1176", |board| {
        in_numbers(board, [0i32, 1], |a, b| a.wrapping_add(*b))
    });
}

#[test]
fn the_wrong_modulus_is_inferred() {
    for (name, modulus) in [
        ("cses1638", 998_244_353),
        ("p1176", 10_003),
        ("p1002", 1_000_000_007),
        ("cf559c", 123_456_789_012),
    ] {
        let model = assert_causes(&["wrong-modulus"], name, move |board| right(board) % modulus);
        assert_eq!(model.faults(), [Fault::WrongModulus { modulus }]);
    }
}

#[test]
fn negative_modulo() {
    assert_causes(&["negative-modulo"], "cf559c", |board| {
        let total = pull(board, |_, _| false, [0, 1], |a, b| (a + b) % PRIME);
        total - (total - in_numbers(board, [0, 1], |a, b| (a + b) % PRIME)).rem_euclid(PRIME)
    });
    assert_causes(&["negative-modulo"], "cses1638", |board| {
        in_numbers(
            board,
            [0, 1],
            |a, b| if a + b > PRIME / 2 { a + b - PRIME } else { (a + b) % PRIME },
        )
    });
}

#[test]
fn extra_output() {
    assert_causes(&["extra-output"], "p1002", |board| format!("Enter n m x y: {}", right(board)));
    assert_causes(&["extra-output"], "p1002", |board| format!("答案：{}", right(board)));
    assert_causes(&["extra-output"], "grid", |board| {
        format!("{}\nrows={}", right(board), board.rows())
    });
}

#[test]
fn a_number_in_debugging_output_is_no_marker() {
    assert_causes(&["extra-output", "unexplained"], "p1002", |board| {
        if goal_is_blocked(board) {
            format!("1 1 {}", 100 + board.cells())
        } else {
            format!("1 1 {}", right(board))
        }
    });
}

#[test]
fn two_faults_get_two_findings() {
    let both = |board: &Board| {
        pull(
            board,
            |row, col| row + col > 0 && board.is_blocked(row, col),
            [0i32, 1],
            |a, b| a.wrapping_add(*b),
        )
    };
    assert_causes(&["overflow-32", "start-ignored"], "noip2002", both);
    assert_causes(&["goal-ignored", "wrong-modulus"], "cses1638", |board| {
        seeing(board, |row, col| !is_goal(board, row, col) && board.is_blocked(row, col))
            % 998_244_353u32
    });
    assert_causes(&["marker-printed", "unexplained"], "p1002", |board| match board.rows() {
        _ if goal_is_blocked(board) => "-1".into(),
        13 => (right(board) + 1u8).to_string(),
        _ => right(board).to_string(),
    });
}

#[test]
fn what_fits_no_model_is_unexplained() {
    assert_causes(&["unexplained"], "grid", |board| right(board) + u8::from(board.rows() > 50));
    // The start is ignored on half of the boards only, which that model would not do.
    assert_causes(&["unexplained"], "grid", |board| {
        seeing(board, |row, col| {
            (row + col > 0 || board.rows() % 2 == 0) && board.is_blocked(row, col)
        })
    });
}

/// A model is fitted on the pretests alone, so a fault that it missed could never be named.
#[test]
fn the_pretests_show_every_fault_that_random_boards_show() {
    for problem in builtin_names().map(Problem::named) {
        let pretests = EdgeCases::new(&problem, &[], false);
        let with_answer = |case: Case| (problem.expected(&case).unwrap().remove(0), case);
        let light: Vec<_> = (0..pretests.len())
            .filter(|&index| pretests.is_cheap(index))
            .map(|index| with_answer(pretests.make(index)))
            .collect();
        let random = (0..600).map(|index| random_case(problem.rules(), 4, index));
        let random: Vec<_> = random.filter(|case| case.cells() < 3000).map(with_answer).collect();
        for fault in known_faults(&problem) {
            let model = Model::of([fault.clone()]);
            let shown = |cases: &[(_, Case)]| {
                cases
                    .iter()
                    .filter(|(answer, case)| {
                        model.predict(&problem, &case.tests[0]).as_ref() != Some(answer)
                    })
                    .take(2)
                    .count()
            };
            assert!(shown(&random) == 0 || shown(&light) == 2, "{}: {fault:?}", problem.name());
        }
    }
}
