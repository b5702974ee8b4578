//! The sound solvers agree with each other, with relations that need no oracle, and with
//! published values.

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;

use super::{Answer, Budget, Count, Solver, effort, has_path};
use crate::task::Enumeration;
use crate::tasks::grid::generate::Domain;
use crate::tasks::grid::{Board, Cell, Problem};

const PRIME: u64 = 1_000_000_007;
const FAST: [Solver; 2] = [Solver::Dp, Solver::Formula];

fn solve(solver: Solver, board: &Board, modulus: Option<u64>) -> Answer {
    solver.solve(board, modulus, Budget::ROUTINE).expect("an affordable board")
}

fn exact(solver: Solver, board: &Board) -> BigUint {
    match solve(solver, board, None) {
        Answer::NoPath => BigUint::ZERO,
        Answer::Paths(count) => count.to_string().parse().unwrap(),
    }
}

fn remapped(
    board: &Board,
    (rows, cols): (usize, usize),
    to: impl Fn(Cell) -> Option<Cell>,
) -> Board {
    Board::new(rows as u32, cols as u32, board.blocked().iter().copied().filter_map(to))
}

#[test]
fn all_four_agree_on_every_board_up_to_four_by_four() {
    let mut boards = 0;
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        for set in 0..1u32 << (rows * cols) {
            let blocked = (0..rows * cols).filter(|bit| set >> bit & 1 == 1);
            let board =
                Board::new(rows, cols, blocked.map(|bit| Cell::new(bit / cols, bit % cols)));
            for modulus in [None, Some(2)] {
                let answers = Solver::ALL.map(|solver| solve(solver, &board, modulus));
                assert!(
                    answers.iter().all(|answer| *answer == answers[0]),
                    "{board:?}: {answers:?}"
                );
                assert_eq!(has_path(&board), answers[0] != Answer::NoPath, "{board:?}");
            }
            boards += 1;
        }
    }
    assert_eq!(boards, 74_954);
}

#[test]
fn dp_and_formula_agree_on_every_case_of_the_enumerable_problems() {
    for (name, cases) in [("zzuli1894", 9455), ("noip2002", 175_600), ("p1002", 175_200)] {
        let problem = Problem::named(name);
        let domain = Domain::whole(problem.rules()).unwrap();
        let agree = |&index: &u64| {
            let board = problem.board(&domain.test(index));
            solve(Solver::Dp, &board, problem.modulus())
                == solve(Solver::Formula, &board, problem.modulus())
        };
        assert_eq!((0..domain.len()).into_par_iter().filter(agree).count(), cases, "{name}");
    }
}

#[test]
fn published_counts() {
    let below_diagonal = (0..21).flat_map(|row| (0..row).map(move |col| Cell::new(row, col)));
    let published = [
        (Board::new(21, 21, []), "137846528820"), // Project Euler 15
        (Board::new(35, 35, []), "28453041475240576740"), // OEIS A000984
        (Board::new(21, 21, below_diagonal), "6564120420"), // OEIS A000108
    ];
    for (board, count) in published {
        for solver in FAST {
            assert_eq!(exact(solver, &board).to_string(), count);
        }
    }
}

#[test]
fn counts_stay_exact_where_a_word_or_a_table_ends() {
    for (rows, cols) in [
        (34, 35),
        (35, 34),
        (35, 35),
        (1, 68),
        (68, 1),
        (2, 68),
        (67, 67),
        (256, 9),
        (257, 9),
        (257, 257),
        (300, 300),
        (9, 258),
    ] {
        let board = Board::new(rows, cols, []);
        assert_eq!(solve(Solver::Dp, &board, None), solve(Solver::Formula, &board, None));
    }
    let bits = |side| exact(Solver::Dp, &Board::new(side, side, [])).bits();
    assert!(bits(34) <= 64 && bits(35) > 64 && bits(66) <= 128 && bits(67) > 128);
    assert_eq!(solve(Solver::Dp, &Board::new(2, 99, []), None), Answer::Paths(Count::Small(99)));
}

#[test]
fn the_formula_handles_the_largest_board() {
    let centre = Board::new(100_000, 100_000, [Cell::new(49_999, 49_999)]);
    assert_eq!(solve(Solver::Formula, &centre, Some(PRIME)), Answer::Paths(123_445_622.into()));

    let crowded = Board::new(100_000, 100_000, (1..=3000).map(|at| Cell::new(33 * at, 31 * at)));
    let mirrored = remapped(&crowded, (100_000, 100_000), |cell| Some(cell.transposed()));
    let answer = solve(Solver::Formula, &crowded, Some(PRIME));
    assert_ne!(answer, Answer::NoPath);
    assert_eq!(answer, solve(Solver::Formula, &mirrored, Some(PRIME)));

    let shut_in = Board::new(100_000, 100_000, [Cell::new(0, 1), Cell::new(1, 0)]);
    assert_eq!(solve(Solver::Formula, &shut_in, Some(PRIME)), Answer::NoPath);
}

#[test]
fn a_remainder_of_zero_is_not_no_path() {
    for solver in Solver::ALL {
        assert_eq!(solve(solver, &Board::new(2, 90, []), Some(6)), Answer::Paths(0.into()));
    }
}

#[test]
fn a_solver_declines_by_its_budget() {
    let affords = |solver: Solver, board: &Board, modulus| {
        solver.solve(board, modulus, Budget::ROUTINE).is_some()
    };
    for search in [Solver::Dfs, Solver::Bfs] {
        assert!(affords(search, &Board::new(1, 10_000, []), None));
        assert!(!affords(search, &Board::new(1, 10_001, []), None));
        // No path, and still too many prefixes.
        assert!(!affords(search, &Board::new(20, 20, [Cell::new(19, 19)]), None));
        assert!(affords(search, &Board::new(2048, 2048, [Cell::START]), None));
        assert!(!affords(search, &Board::new(2048, 2049, [Cell::START]), None));
    }
    assert!(!affords(Solver::Dp, &Board::new(100_000, 100_000, []), Some(PRIME)));
    assert!(!affords(Solver::Formula, &Board::new(100_000, 100_000, []), None));
    let full = Board::new(100, 100, (0..10_000).map(|at| Cell::new(at / 100, at % 100)));
    assert!(!affords(Solver::Formula, &full, None) && affords(Solver::Dp, &full, None));
}

/// Skips are part of a campaign's stored counts, so the estimates behind them must not drift.
#[test]
fn costs_are_pinned() {
    let costs = |rows, cols, modulus| {
        let board = Board::new(rows, cols, [Cell::new(1, 1), Cell::new(1, 2), Cell::new(2, 1)]);
        FAST.map(|solver| solver.cost(&board, modulus))
    };
    assert_eq!(costs(30, 39, None), [1170, 10]);
    assert_eq!(costs(30, 40, Some(PRIME)), [1200, 120]);
    assert_eq!(costs(90, 100, None), [9000 * 19, 10 * 73]);
    assert_eq!(costs(3, 256, None), [768 * 17, 10 * 65]);
    assert_eq!(costs(20, 1000, None), [20_000 * 20, 10 * (80 + 20 * 32)]);
    assert_eq!(effort::prefixes(&Board::new(3, 3, [Cell::new(1, 1)]), 8), None);
    assert_eq!(effort::prefixes(&Board::new(3, 3, [Cell::new(1, 1)]), 9), Some(9));
}

#[test]
fn solvers_are_named_as_the_command_line_spells_them() {
    assert_eq!(Solver::ALL.map(Solver::name), ["dfs", "bfs", "formula", "dp"]);
}

fn boards() -> impl Strategy<Value = Board> {
    (1..90u32, 1..90u32).prop_flat_map(|(rows, cols)| {
        let cell = (0..rows, 0..cols).prop_map(|(row, col)| Cell::new(row, col));
        prop::collection::vec(cell, 0..40).prop_map(move |cells| Board::new(rows, cols, cells))
    })
}

fn boards_with_a_cell() -> impl Strategy<Value = (Board, Cell)> {
    (boards(), any::<u32>(), any::<u32>()).prop_map(|(board, row, col)| {
        let cell = Cell::new(row % board.rows() as u32, col % board.cols() as u32);
        (board, cell)
    })
}

fn with_blocked(board: &Board, cell: Cell) -> Board {
    Board::new(
        board.rows() as u32,
        board.cols() as u32,
        board.blocked().iter().copied().chain([cell]),
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1002), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_modulus_gives_the_exact_count_reduced(
        board in boards(),
        modulus in prop_oneof![2..200u64, Just(100_003), Just(PRIME), Just(1 << 32), (1u64 << 40)..=1 << 62],
    ) {
        let reduced = Answer::from_exact(exact(Solver::Dp, &board).into(), Some(modulus));
        prop_assert_eq!(exact(Solver::Formula, &board), exact(Solver::Dp, &board));
        prop_assert_eq!(has_path(&board), reduced != Answer::NoPath);
        for solver in FAST {
            prop_assert_eq!(&solve(solver, &board, Some(modulus)), &reduced);
        }
    }

    #[test]
    fn transposing_and_a_half_turn_keep_the_count(board in boards()) {
        let (rows, cols, goal) = (board.rows(), board.cols(), board.goal());
        let transposed = remapped(&board, (cols, rows), |cell| Some(cell.transposed()));
        let turned = remapped(&board, (rows, cols), |cell| Some(Cell::new(goal.row - cell.row, goal.col - cell.col)));
        for solver in FAST {
            prop_assert_eq!(exact(solver, &transposed), exact(solver, &board));
            prop_assert_eq!(exact(solver, &turned), exact(solver, &board));
        }
    }

    #[test]
    fn blocking_never_adds_paths((board, cell) in boards_with_a_cell()) {
        for solver in FAST {
            prop_assert!(exact(solver, &with_blocked(&board, cell)) <= exact(solver, &board));
        }
    }

    #[test]
    fn the_total_is_the_paths_through_a_cell_and_those_avoiding_it((board, cell) in boards_with_a_cell()) {
        let (row, col) = (cell.row as usize, cell.col as usize);
        let before = remapped(&board, (row + 1, col + 1), Some);
        let after = remapped(&board, (board.rows() - row, board.cols() - col), |other| other.shifted((-(row as i32), -(col as i32))));
        for solver in FAST {
            let through = exact(solver, &before) * exact(solver, &after);
            prop_assert_eq!(through + exact(solver, &with_blocked(&board, cell)), exact(solver, &board));
        }
    }
}
