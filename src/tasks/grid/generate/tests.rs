//! Enumeration is complete and in order, and generated cases are allowed and stay the same.

use num_bigint::BigInt;

use super::*;
use crate::search::{DEFAULT_SEED, test_set};
use crate::task::{Enumeration, Inputs, Pretests};
use crate::tasks::Statement;
use crate::tasks::grid::problem::builtin_names;
use crate::tasks::grid::solver::has_path;
use crate::tasks::grid::{
    Board, Case, Cell, Definition, Fault, Model, Problem, Scope, Test, Width, testset,
};

fn scoped(name: &str, max_size: Option<u32>, no_promises: bool) -> Problem {
    Problem::load(name, Scope { max_size, no_promises }).unwrap()
}

#[test]
fn a_domain_holds_each_allowed_input_once_and_in_order() {
    let sizes = [
        (scoped("zzuli1894", None, false), 9455),
        (scoped("noip2002", None, false), 175_600),
        (scoped("p1002", None, false), 175_200),
        (scoped("p1002", None, true), 176_400),
        (scoped("grid", Some(4), false), 74_954),
        (scoped("atcoder-dp-h", Some(3), false), 4 + 16 + 16 + 128),
        // Ordered lists of distinct cells: 4 from 2 cells, 64 from 4, and 13,699 from 7.
        (scoped("atcoder-dp-y", Some(3), false), 4 + 64 + 64 + 13_699),
    ];
    for (problem, size) in sizes {
        let domain = Domain::whole(problem.rules()).unwrap();
        let cases: Vec<Case> = (0..domain.len()).map(|index| domain.case(index)).collect();
        assert_eq!(cases.len(), size, "{}", problem.name());
        assert!(cases.is_sorted_by(|a, b| a < b) && cases.iter().all(|case| problem.allows(case)));
        assert_eq!(domain.rank(&cases[size / 3]), size as u64 / 3);
    }
}

#[test]
fn a_large_domain_has_only_a_beginning() {
    for name in ["grid", "cses1638", "atcoder-dp-h", "atcoder-dp-y", "cf559c", "p1176"] {
        assert!(Domain::whole(Problem::named(name).rules()).is_none(), "{name}");
    }
    let problem = Problem::named("p1176");
    let domain = Domain::smallest(problem.rules(), 500);
    let inputs = [0, 1, 4, 5].map(|index| problem.input(&domain.case(index)));
    assert_eq!(inputs, ["2 0\n", "2 1\n1 2\n", "2 2\n1 2\n1 2\n", "2 2\n1 2\n2 1\n"]);
    assert!((1..500).all(|index| domain.case(index - 1) < domain.case(index)));
}

#[test]
fn every_generated_case_is_allowed() {
    for name in builtin_names() {
        for problem in
            [scoped(name, Some(2), false), scoped(name, Some(150), true), scoped(name, None, false)]
        {
            let pretests = EdgeCases::new(&problem, &[], true);
            let cases = ((0..pretests.len()).map(|index| pretests.make(index)))
                .chain((0..300).map(|index| random_case(problem.rules(), 1, index)))
                .chain(
                    (0..60)
                        .map(|len| test_from_bytes(problem.rules(), &vec![len; len.into()]).into()),
                );
            for case in cases {
                assert!(problem.allows(&case), "{name}: {}", problem.input(&case));
            }
        }
    }
}

#[test]
fn the_largest_and_fullest_boards_come_straight_after_the_tiny_ones() {
    for problem in problems_with_obstacles() {
        let (pretests, rules) = (EdgeCases::new(&problem, &[], true), problem.rules());
        let end = if *rules.marks.end() == 1 { 60 } else { 340 };
        let early: Vec<Case> = (0..end).map(|index| pretests.make(index)).collect();
        let is_largest =
            |case: &&Case| case.tests[0].cells() == u64::from(*rules.sides.end()).pow(2);
        let fullest = early.iter().filter(is_largest).map(|case| case.tests[0].marks.len()).max();
        let wanted = (*rules.marks.end()).min(rules.sides.end().saturating_pow(2) / 2);
        assert!(fullest >= Some(wanted as usize), "{}: {fullest:?}", problem.name());
    }
}

fn problems_with_obstacles() -> impl Iterator<Item = Problem> {
    builtin_names().map(Problem::named).filter(|problem| *problem.rules().marks.end() > 0)
}

fn first_cases(problem: &Problem, count: u64) -> Vec<Case> {
    let pretests = EdgeCases::new(problem, &[], true);
    (0..count).map(|index| pretests.make(index)).collect()
}

#[test]
fn the_first_fifteen_are_the_samples_and_show_overflow_and_a_missing_remainder() {
    for problem in builtin_names().map(Problem::named) {
        let (name, first) = (problem.name(), first_cases(&problem, 15));
        assert!(first.iter().all(|case| case.cells() <= CHEAP_CELLS), "{name}");
        assert!(
            problem.samples().all(|it| first.contains(it) || it.cells() > CHEAP_CELLS),
            "{name}"
        );
        // A count that wraps leaves a bounded answer as it was.
        if problem.rules().max_answer.is_some() {
            continue;
        }
        let mut widths = vec![Width::I32, Width::U32];
        if *problem.rules().sides.end() >= 35 {
            widths.extend([Width::I64, Width::U64]);
        }
        let unreduced = problem.modulus().map(|_| Fault::MissingModulo { width: None });
        for fault in widths.into_iter().map(|width| Fault::Overflow { width }).chain(unreduced) {
            let model = Model::of([fault]);
            let shows = |test: &Test| {
                model.predict(&problem, test) != Model::default().predict(&problem, test)
            };
            assert!(first.iter().filter_map(Case::single).any(shows), "{name}: {model:?}");
        }
    }
}

#[test]
fn hundreds_of_tiny_boards_come_before_any_huge_one() {
    for problem in builtin_names().map(Problem::named) {
        let first = first_cases(&problem, 300);
        assert!(first.iter().flat_map(|case| &case.tests).all(|test| test.cells() <= CHEAP_CELLS));
    }
    let problem = Problem::named("cses1638");
    let inputs = Vec::from_iter(first_cases(&problem, 300).iter().map(|it| problem.input(it)));
    assert!(inputs.contains(&"3\n...\n...\n*..\n".to_owned()));
}

#[test]
fn the_slow_checks_get_small_mid_sized_and_the_largest_boards() {
    let problem = Problem::named("atcoder-dp-h");
    let pretests = EdgeCases::new(&problem, &[], true);
    for most in [6, 24] {
        let cells = Vec::from_iter(
            pretests.most_telling(most).into_iter().map(|at| pretests.make(at).cells()),
        );
        assert_eq!(cells.len(), most);
        for sizes in [1..=20, 400..=5000, 1_000_000..=1_000_000] {
            assert!(cells.iter().any(|it| sizes.contains(it)), "{cells:?}");
        }
    }
}

#[test]
fn the_longest_output_is_checked_slowly_and_written_as_a_test() {
    let problem = Problem::named("zzuli1894");
    let bytes = |case: &Case| crate::task::token::join(&problem.expected(case).unwrap()).len() + 1;
    let domain = Domain::whole(problem.rules()).unwrap();
    let longest = 20 * (0..domain.len()).map(|at| bytes(&domain.case(at))).max().unwrap();
    assert!(longest > 198);
    for several in [true, false] {
        let pretests = EdgeCases::new(&problem, &[], several);
        assert!(
            pretests.most_telling(6).into_iter().any(|at| bytes(&pretests.make(at)) == longest)
        );
    }
    let (cases, undefeated) = chosen_tests(&problem);
    assert!(cases.iter().any(|case| bytes(case) == longest) && undefeated.is_empty());
}

/// The cases of the problem's test set, and the causes that it leaves undefeated.
fn chosen_tests(problem: &Problem) -> (Vec<Case>, Vec<&'static str>) {
    let set = test_set::choose(problem, &mut [], None, testset::MOST_TESTS, DEFAULT_SEED).unwrap();
    let cases = set.tests.iter().map(|test| problem.read_input(test.input.as_bytes()).unwrap());
    (cases.collect(), set.faults.unwrap().undefeated)
}

fn own_problem(keys: &str) -> Problem {
    let toml = format!(
        "format = 1\nname = \"own\"\ntitle = \"Own\"\ntime_limit_ms = 1000\nmemory_limit_mb = 256\n{}",
        keys.replace("; ", "\n")
    );
    Problem::define(Definition { argument: "own.toml".into(), toml, scope: Scope::default() })
        .unwrap()
}

/// The paths from the start to each cell, in reading order.
fn exact_table(board: &Board) -> Vec<BigInt> {
    let mut table = vec![BigInt::ZERO; board.cells() as usize];
    for at in (0..table.len()).filter(|at| !board.is_blocked(at / board.cols(), at % board.cols()))
    {
        let left = (at % board.cols() > 0).then(|| &table[at - 1]);
        let above = at.checked_sub(board.cols()).map(|above| &table[above]);
        table[at] = left.into_iter().chain(above).sum::<BigInt>() + u8::from(at == 0);
    }
    table
}

#[test]
fn some_boards_count_exactly_the_modulus_one_less_and_one_more() {
    let own = [
        "layout = 'grid'; min_size = 1; max_size = 22; modulus = 998244353",
        "layout = 'grid'; min_size = 50; max_size = 60; square = true; modulus = 1000000009",
        "layout = 'grid'; min_size = 1; max_size = 50; modulus = 2305843009213693951",
        "layout = 'grid'; min_size = 1; max_size = 9; modulus = 2",
        "layout = 'list'; min_size = 1; max_size = 99; max_obstacles = 14; modulus = 1000000007",
        "layout = 'list'; min_size = 1; max_size = 99; min_obstacles = 30; max_obstacles = 99; modulus = 10007",
    ];
    let builtin = ["cses1638", "atcoder-dp-h", "atcoder-dp-y", "cf559c", "p1176"];
    for problem in builtin.map(Problem::named).into_iter().chain(own.map(own_problem)) {
        let (pretests, toml) = (EdgeCases::new(&problem, &[], false), &problem.definition().toml);
        let (mut at_goal, mut forward, mut backward) = (Vec::new(), Vec::new(), Vec::new());
        for index in pretests.near_modulus() {
            let case = pretests.make(index);
            assert!(pretests.is_cheap(index) && problem.allows(&case));
            let (test, goal) = (&case.tests[0], case.tests[0].goal());
            let turn = |it: &Cell| Cell::new(goal.row - it.row, goal.col - it.col);
            let turned = Board::new(test.rows, test.cols, test.marks.iter().map(turn));
            for (board, inner) in [(problem.board(test), &mut forward), (turned, &mut backward)] {
                let mut table = exact_table(&board);
                at_goal.extend(table.pop());
                inner.extend(table);
            }
        }
        let modulus = BigInt::from(problem.modulus().unwrap());
        assert!(at_goal.contains(&(2 * &modulus)), "{toml}");
        for count in [&modulus - 1, &modulus + 1, modulus] {
            assert!(
                [&at_goal, &forward, &backward].iter().all(|it| it.contains(&count)),
                "{count}: {toml}"
            );
        }
    }
    let cramped = scoped("cses1638", Some(16), false);
    assert!(EdgeCases::new(&cramped, &[], false).near_modulus().is_empty());
}

#[test]
fn a_test_set_holds_the_boards_next_to_the_modulus() {
    let problem = scoped("atcoder-dp-h", Some(24), false);
    let (cases, undefeated) = chosen_tests(&problem);
    let counts = Vec::from_iter(
        cases.iter().filter_map(|case| exact_table(&problem.board(&case.tests[0])).pop()),
    );
    for count in [1_000_000_006u64, 1_000_000_007, 1_000_000_008, 2_000_000_014] {
        assert!(counts.contains(&count.into()), "{count}");
    }
    assert!(undefeated.is_empty(), "{undefeated:?}");
}

#[test]
fn most_random_boards_have_a_path() {
    for problem in problems_with_obstacles() {
        let board = |index| problem.board(&random_case(problem.rules(), 9, index).tests[0]);
        let open = (0..600).filter(|&index| has_path(&board(index))).count();
        assert!((400..590).contains(&open), "{}: {open} of 600", problem.name());
    }
}

/// A stored campaign resumes from an index, so the stream must be the same in every release.
#[test]
fn the_random_stream_is_pinned() {
    let digest = |name| {
        let problem = Problem::named(name);
        let inputs =
            (0..500).map(|index| problem.input(&random_case(problem.rules(), 1002, index)));
        inputs
            .flat_map(String::into_bytes)
            .fold(0u32, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()))
    };
    assert_eq!(
        ["zzuli1894", "p1002", "grid", "cf559c", "p1176"].map(digest),
        [617_573_392, 4_188_798_515, 3_838_138_947, 2_180_622_079, 604_498_408]
    );
}

#[test]
fn a_bound_on_the_answer_leaves_boards_at_it_and_huge_counts_in_dead_cells() {
    use crate::tasks::grid::paths::Paths;
    let problem = Problem::named("leetcode63");
    let pretests = EdgeCases::new(&problem, &[], false);
    let tests =
        Vec::from_iter((0..pretests.len()).map(|index| pretests.make(index).tests.remove(0)));
    let answer =
        |test: &Test| problem.expected(&test.clone().into()).unwrap()[0].to_string().parse::<u64>();
    assert_eq!(tests.iter().map(|test| answer(test).unwrap()).max(), Some(2_000_000_000));
    // The paths to the last free cell of some row, on a board that has an answer.
    let has_huge_dead_cell = |test: &Test| {
        let upper = |rows| {
            let marks =
                Vec::from_iter(test.marks.iter().copied().filter(|it| it.row.max(it.col) < rows));
            Paths::on(rows, rows, &marks).total()
        };
        answer(test) != Ok(0)
            && (1..=test.rows.min(test.cols)).step_by(12).any(|rows| upper(rows) > u64::MAX.into())
    };
    assert!(tests.iter().any(has_huge_dead_cell));

    let problem = Problem::named("leetcode62");
    let is_legal = |(rows, cols): (u32, u32)| Paths::on(rows, cols, &[]).total() <= 2_000_000_000;
    let legal = itertools::iproduct!(1..=100, 1..=100).filter(|&it| is_legal(it)).count();
    assert_eq!(Domain::whole(problem.rules()).unwrap().len(), legal as u64);
    assert!(problem.read(b"18\n18").unwrap_err().to_string().contains("at most 2,000,000,000"));
}

#[test]
fn rows_and_columns_may_have_bounds_of_their_own() {
    let toml = "format = 1\nname = 'strip'\nlayout = 'grid'\nmin_size = 1\nmax_rows = 2\nmin_cols = 3\nmax_cols = 4";
    let problem = Problem::define(Definition {
        argument: String::new(),
        toml: toml.into(),
        scope: Scope::default(),
    })
    .unwrap();
    assert_eq!(Domain::whole(problem.rules()).unwrap().len(), 8 + 16 + 64 + 256);
    let pretests = EdgeCases::new(&problem, &[], true);
    let cases = (0..pretests.len())
        .map(|at| pretests.make(at))
        .chain((0..200).map(|at| problem.random(1, at).unwrap()));
    let sizes =
        std::collections::BTreeSet::from_iter(cases.map(|it| (it.tests[0].rows, it.tests[0].cols)));
    assert_eq!(Vec::from_iter(sizes), [(1, 3), (1, 4), (2, 3), (2, 4)]);
    assert!(problem.read(b"3 3").unwrap_err().to_string().contains("from 1 to 2"));
}
