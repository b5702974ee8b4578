//! Where shrinking ends, held against enumeration.

use super::*;
use crate::search::{Effort, Shrunk, shrink};
use crate::task::{Inputs, Reply};
use crate::tasks::grid::generate::{Domain, random_case};
use crate::tasks::grid::{Board, Cell, Fault, Model, Problem, Scope, Test, Width};

const STEPS_ONLY: Effort = Effort { proof: 0, ..Effort::THOROUGH };

fn shrunk(
    problem: &Problem,
    start: Case,
    effort: Effort,
    fails: impl Fn(&Case) -> bool,
) -> Shrunk<Case> {
    assert!(fails(&start), "the start must fail");
    let reply = |case: &Case| {
        assert!(problem.allows(case));
        if fails(case) { Reply::Same } else { Reply::Other }
    };
    shrink(problem, start, effort, &mut |cases| cases.iter().map(reply).collect())
}

fn shows<'a>(problem: &'a Problem, fault: Fault) -> impl Fn(&Case) -> bool + 'a {
    let model = Model::of([fault]);
    move |case| {
        let right = problem.expected(case).unwrap();
        case.tests
            .iter()
            .zip(right)
            .any(|(test, right)| model.predict(problem, test) != Some(right))
    }
}

fn failing_starts(problem: &Problem, fails: impl Fn(&Case) -> bool, count: usize) -> Vec<Case> {
    (0..).map(|index| random_case(problem.rules(), 3, index)).filter(fails).take(count).collect()
}

fn board(rows: u32, cols: u32, marks: &[(u32, u32)]) -> Case {
    Test { rows, cols, marks: marks.iter().map(|&(row, col)| Cell::new(row, col)).collect() }.into()
}

#[test]
fn on_an_enumerable_problem_it_ends_at_the_proven_smallest() {
    let problem = Problem::named("p1002");
    let fails = shows(&problem, Fault::Overflow { width: Width::I32 });
    for start in failing_starts(&problem, &fails, 3) {
        let end = shrunk(&problem, start, Effort::THOROUGH, &fails);
        assert_eq!((problem.input(&end.case).as_str(), end.proven), ("16 18 0 11\n", true));
    }
}

#[test]
fn shrinking_ends_where_enumeration_does() {
    let edge =
        Fault::EdgeNotCut { row: true, column: true, obstacles_too: false, checks_start: true };
    let faults = [Fault::GoalIgnored { on_one_cell: false }, Fault::Transposed, edge];
    // Steps leave a horse at a local minimum, but its problems can be enumerated.
    let efforts = [
        ("grid", STEPS_ONLY),
        ("atcoder-dp-h", STEPS_ONLY),
        ("cf559c", STEPS_ONLY),
        ("p1002", Effort::THOROUGH),
    ];
    for (name, effort) in efforts {
        let problem = Problem::load(name, Scope { max_size: Some(20), no_promises: true }).unwrap();
        let domain = Domain::smallest_boards(problem.rules(), 5000);
        for fault in &faults {
            let fails = shows(&problem, fault.clone());
            let smallest = (0..domain.len()).map(|index| domain.case(index)).find(&fails).unwrap();
            for start in failing_starts(&problem, &fails, 20) {
                assert_eq!(
                    shrunk(&problem, start, effort, &fails).case,
                    smallest,
                    "{name} {fault:?}"
                );
            }
        }
    }
}

#[test]
fn a_missing_modulus_ends_at_the_empty_16_by_19_board_from_any_start() {
    let problem = Problem::named("atcoder-dp-h");
    let fails = shows(&problem, Fault::MissingModulo { width: Some(Width::I64) });
    let shaped = [
        board(1000, 1000, &[(5, 5)]),
        board(5, 1000, &[]),
        board(1000, 6, &[(500, 2)]),
        board(18, 18, &[]),
        board(19, 16, &[]),
    ];
    for start in shaped.into_iter().chain(failing_starts(&problem, &fails, 25)) {
        let end = shrunk(&problem, start, Effort::THOROUGH, &fails);
        assert_eq!(end, Shrunk { case: board(16, 19, &[]), proven: false });
    }
}

#[test]
fn an_obstacle_that_must_be_listed_is_moved_out_of_the_way() {
    let problem = Problem::named("atcoder-dp-y");
    let fails = shows(&problem, Fault::WrongModulus { modulus: 998_244_353 });
    for start in failing_starts(&problem, &fails, 5) {
        assert_eq!(shrunk(&problem, start, Effort::THOROUGH, &fails).case.cells(), 16 * 19);
    }
}

#[test]
fn a_short_factorial_table_ends_at_one_obstacle_on_the_least_board() {
    let problem = Problem::named("atcoder-dp-y");
    for (entries, rows, cols) in
        [(3005, 2, 3005), (100_005, 7, 100_000), (150_000, 50_002, 100_000)]
    {
        let fails = |case: &Case| case.tests[0].rows + case.tests[0].cols - 2 >= entries;
        let shaped = [
            board(100_000, 100_000, &[(49_999, 49_999)]),
            board(80_000, 75_000, &[(9, 9), (70_000, 3)]),
        ];
        for start in shaped.into_iter().chain(failing_starts(&problem, fails, 8)) {
            assert_eq!(
                shrunk(&problem, start, Effort::THOROUGH, fails).case,
                board(rows, cols, &[(0, 1)])
            );
        }
    }
}

#[test]
fn a_pattern_is_found_inside_a_large_board() {
    let problem = Problem::named("cses1638");
    let has_square = |board: Board| {
        board.obstacles().any(|(row, col)| {
            [(0, 1), (1, 0), (1, 1)]
                .iter()
                .all(|(down, right)| board.is_blocked(row + down, col + right))
        })
    };
    let fails = |case: &Case| has_square(problem.board(&case.tests[0]));
    let noise = (0..90_000).filter(|at| at % 7 == 0).map(|at| (at / 300, at % 300));
    let marks: Vec<_> = noise.chain([(200, 140), (200, 141), (201, 140), (201, 141)]).collect();
    let start = problem.rules().repair(board(300, 300, &marks).tests[0].clone()).unwrap();
    let end = shrunk(&problem, start.into(), Effort::THOROUGH, fails);
    assert_eq!((problem.input(&end.case).as_str(), end.proven), ("2\n**\n**\n", true));
}

#[test]
fn several_tests_shrink_to_the_smallest_pair() {
    let problem = Problem::named("zzuli1894");
    let fails = |case: &Case| {
        case.tests.windows(2).any(|pair| pair[0].rows > pair[1].rows && pair[1].rows > 1)
    };
    for start in failing_starts(&problem, fails, 5) {
        let end = shrunk(&problem, start, Effort::THOROUGH, fails);
        assert_eq!((problem.input(&end.case).as_str(), end.proven), ("2\n3 1 1\n2 1 1\n", true));
    }
}

#[test]
fn nothing_is_proven_past_a_skip_or_a_stop() {
    let problem = Problem::named("zzuli1894");
    let mut skipping = |cases: &[Case]| {
        let reply = |case: &Case| {
            [Reply::Unknown, Reply::Other].get(case.tests[0].rows as usize - 1).copied()
        };
        cases.iter().map(|case| reply(case).unwrap_or(Reply::Same)).collect()
    };
    let start = board(9, 9, &[(4, 4)]);
    let end = shrink(&problem, start.clone(), Effort::THOROUGH, &mut skipping);
    assert_eq!(end, Shrunk { case: board(3, 3, &[(0, 0)]), proven: false });
    let stopped = shrink(&problem, start.clone(), Effort::THOROUGH, &mut |_| Vec::new());
    assert_eq!(stopped, Shrunk { case: start, proven: false });
}
