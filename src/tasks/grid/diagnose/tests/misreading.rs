//! Programs that count on another board than the input's, or by other steps.

use std::sync::Arc;

use super::*;
use crate::search::Code;
use crate::task::{judge, token};
use crate::tasks::grid::diagnose::SideUse;

/// For a program that needs the input's own numbers. It is given those of one test.
#[track_caller]
pub fn assert_reading<T: ToString>(
    wanted: &[&str],
    name: &str,
    solve: impl Fn(&[i64]) -> T + Send + Sync + 'static,
) -> Model {
    let judge = move |problem: &Problem, case: &Case| {
        let answer = |at: usize| {
            let input = problem.input(&case.tests[at].clone().into());
            let numbers = input.split_whitespace().skip(usize::from(problem.rules().max_tests > 1));
            token::split(&solve(&Vec::from_iter(numbers.map(|it| it.parse().unwrap()))).to_string())
        };
        judge::answers(
            problem.expected(case).unwrap(),
            (0..case.tests.len()).flat_map(answer).collect(),
        )
    };
    let subject = Subject { name: name.into(), code: Code::Function(Arc::new(judge)) };
    assert_named(wanted, checked(&problem(name), &subject))
}

/// Paths from (0, 0) to (n, m), modulo nothing that a horse's board reaches.
pub fn paths_to(n: i64, m: i64, blocked: impl Fn(i64, i64) -> bool) -> u128 {
    let mut line = vec![0; m as usize + 2];
    line[1] = 1;
    for row in 0..=n {
        for col in 0..=m as usize {
            line[col + 1] = if blocked(row, col as i64) { 0 } else { line[col + 1] + line[col] };
        }
    }
    line[m as usize + 1]
}

pub fn horse(n: i64, m: i64, x: i64, y: i64) -> u128 {
    paths_to(n, m, |row, col| [0, 5].contains(&((row - x).pow(2) + (col - y).pow(2))))
}

#[test]
fn obstacles_ignored() {
    assert_causes(&["obstacles-ignored"], "p1002", |board| seeing(board, |_, _| false));
    assert_causes(&["obstacles-ignored"], "cses1638/25", |board| {
        search(board, |row, col| is_goal(board, row, col).then_some(1))
    });
    // Its test of the ends is right, and must not be blamed.
    assert_causes(&["obstacles-ignored"], "zzuli1894", |board| {
        match board.is_blocked(0, 0) || goal_is_blocked(board) {
            true => "-1".into(),
            false => or_minus_one(seeing(board, |_, _| false)),
        }
    });
}

#[test]
fn some_obstacles_ignored() {
    let wanted = &["some-obstacles-ignored"];
    assert_reading(wanted, "p1002", |it| paths_to(it[0], it[1], |row, col| [row, col] == it[2..]));
    assert_causes(wanted, "grid/20", |board| {
        seeing(board, |row, col| row + 1 < board.rows() && board.is_blocked(row, col))
    });
    let only = |it: &[i64], at: usize| {
        paths_to(it[0] - 1, it[1] - 1, |row, col| [row + 1, col + 1] == it[at..at + 2])
            % PRIME as u128
    };
    assert_reading(wanted, "cf559c/20", move |it| only(it, 3));
    assert_reading(wanted, "cf559c/20", move |it| only(it, it.len() - 2));
}

#[test]
fn obstacles_shifted() {
    assert_reading(&["obstacles-shifted"], "p1002", |it| horse(it[0], it[1], it[2] - 2, it[3]));
    assert_causes(&["obstacles-shifted"], "atcoder-dp-h/20", |board| {
        seeing(board, |row, col| row + col > 0 && board.is_blocked(row, col + 1)) % PRIME as u64
    });
    assert_reading(&["obstacles-shifted"], "zzuli1894", |it| {
        or_minus_one(paths_to(it[0] - 1, it[0] - 1, |row, col| [row, col] == it[1..]).into())
    });
}

#[test]
fn numbers_in_another_order_or_one_for_another() {
    let model = assert_reading(&["read-order"], "p1002", |it| horse(it[2], it[3], it[0], it[1]));
    assert_eq!(model.faults(), [Fault::Misread { order: vec![2, 3, 0, 1] }]);
    assert_reading(&["read-order"], "noip2002", |it| horse(it[0], it[2], it[1], it[3]));
    assert_reading(&["wrong-variable"], "p1002", |it| horse(it[0], it[1], it[2], it[2]));
    assert_reading(&["wrong-variable"], "p1002", |it| horse(it[0], it[0], it[2], it[3]));
    let model = assert_causes(&["wrong-variable"], "grid/20", |board| {
        seeing(board, |row, col| col >= board.rows() || board.is_blocked(row, col))
    });
    assert_eq!(model.faults(), [Fault::OneSideForBoth { rows: true, place: SideUse::Loop }]);
}

#[test]
fn a_row_or_column_too_few_or_too_many() {
    assert_reading(&["board-too-small"], "p1002", |it| horse(it[0] - 1, it[1], it[2], it[3]));
    assert_reading(&["board-too-small"], "p1002", |it| {
        horse(it[0] - 1, it[1] - 1, it[2] - 1, it[3] - 1)
    });
    assert_causes(&["board-too-small"], "atcoder-dp-h/20", |board| {
        search(board, |row, col| match board.is_blocked(row, col) {
            true => Some(0),
            false => is_goal(board, row, col + 1).then_some(1),
        })
    });
    assert_reading(&["board-too-large"], "p1002", |it| horse(it[0], it[1] + 1, it[2], it[3]));
}

#[test]
fn one_jump_mistyped() {
    for (meant, blocked) in [((2, 1), (1, 1)), ((-1, 2), (-1, 3)), ((0, 0), (0, -1))] {
        let model = assert_reading(&["wrong-jump"], "p1002", move |it| {
            paths_to(it[0], it[1], |row, col| {
                let at = ((row - it[2]) as i8, (col - it[3]) as i8);
                at == blocked
                    || (at != meant
                        && [0, 5].contains(&(i32::from(at.0).pow(2) + i32::from(at.1).pow(2))))
            })
        });
        assert_eq!(model.faults(), [Fault::WrongJump { meant, blocked }]);
    }
}

#[test]
fn an_obstacle_that_blocks_too_little_or_too_much() {
    let rolling = |board: &Board, stops: bool| {
        let mut line = vec![0u64; board.cols()];
        line[0] = 1;
        for row in 0..board.rows() {
            for col in 0..board.cols() {
                match board.is_blocked(row, col) {
                    true if stops => line[col..].fill(0),
                    false
                        if col > 0 && !(stops && (0..col).any(|it| board.is_blocked(row, it))) =>
                    {
                        line[col] += line[col - 1]
                    }
                    _ => {}
                }
            }
        }
        line[board.cols() - 1]
    };
    for name in ["p1002", "grid/20"] {
        assert_causes(&["obstacle-not-cleared"], name, move |board| rolling(board, false));
        assert_causes(&["line-blocked"], name, move |board| rolling(board, true));
    }
}

#[test]
fn other_steps() {
    let stepping = |board: &Board, steps: &[(usize, usize)]| {
        let mut table = vec![vec![0u128; board.cols() + 2]; board.rows() + 2];
        table[0][0] = 1;
        for (row, col) in
            (0..board.cells() as usize).map(|at| (at / board.cols(), at % board.cols()))
        {
            table[row][col] *= u128::from(!board.is_blocked(row, col));
            for (down, right) in steps {
                table[row + down][col + right] += table[row][col];
            }
        }
        table[board.rows() - 1][board.cols() - 1]
    };
    assert_causes(&["missing-direction"], "grid/20", move |board| stepping(board, &[(1, 0)]));
    assert_causes(&["wrong-step"], "p1002", move |board| stepping(board, &[(1, 1), (0, 1)]));
    assert_causes(&["wrong-step"], "grid/20", move |board| {
        stepping(board, &[(1, 0), (0, 1), (1, 1)])
    });
}

#[test]
fn a_list_that_is_not_sorted() {
    for by_row in [false, true] {
        let empty = |down, right| (paths_to(down, right, |_, _| false) % PRIME as u128) as i64;
        let ways = Vec::from_iter((0..400).map(|at| empty(at / 20, at % 20)));
        let model = assert_reading(&["unsorted-list"], "atcoder-dp-y/20", move |it| {
            let mut points = Vec::from_iter(it[3..].chunks(2));
            points.sort_by_key(|point| if by_row { point[0] } else { 0 });
            points.push(&it[..2]);
            let between = |a: &[i64], b: &[i64]| match (b[0] - a[0], b[1] - a[1]) {
                (down @ 0.., right @ 0..) => ways[(20 * down + right) as usize],
                _ => 0,
            };
            let mut first = Vec::from_iter(points.iter().map(|point| between(&[1, 1], point)));
            for from in 0..points.len() {
                for to in from + 1..points.len() {
                    first[to] = (first[to] - first[from] * between(points[from], points[to]))
                        .rem_euclid(PRIME);
                }
            }
            first[points.len() - 1]
        });
        assert_eq!(model.faults(), [Fault::Unsorted { by_row }]);
    }
}
