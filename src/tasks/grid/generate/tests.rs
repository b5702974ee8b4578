//! Enumeration is complete and in order, and generated cases are allowed and stay the same.

use super::*;
use crate::task::{Enumeration, Pretests, Task};
use crate::tasks::grid::problem::builtin_names;
use crate::tasks::grid::solver::has_path;
use crate::tasks::grid::{Case, Problem, Scope};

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
            let cases = ((0..pretests.len()).map(|index| pretests.case(index)))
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
fn the_largest_and_fullest_boards_come_early() {
    for problem in builtin_names().map(Problem::named) {
        let (pretests, rules) = (EdgeCases::new(&problem, &[], true), problem.rules());
        let early: Vec<Case> = (0..60).map(|index| pretests.case(index)).collect();
        let is_largest =
            |case: &&Case| case.tests[0].cells() == u64::from(*rules.sides.end()).pow(2);
        let fullest = early.iter().filter(is_largest).map(|case| case.tests[0].marks.len()).max();
        let wanted = (*rules.marks.end()).min(rules.sides.end().saturating_pow(2) / 2);
        assert!(fullest >= Some(wanted as usize), "{}: {fullest:?}", problem.name());
    }
}

#[test]
fn most_random_boards_have_a_path() {
    for problem in builtin_names().map(Problem::named) {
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
