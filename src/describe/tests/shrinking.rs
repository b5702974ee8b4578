use std::collections::HashSet;

use super::*;

#[test]
fn every_offer_is_legal_smaller_and_new() {
    for index in 0..PROBLEMS.len() {
        let description = problem(index);
        for at in 0..6 {
            let mut best = description.random(4, at, 60);
            let mut offered = HashSet::new();
            let end = description.shrink(best.clone(), &mut |input| {
                assert_legal(index, &description, input);
                assert!(*input < best && offered.insert(input.clone()));
                let fails = offered.len() % 23 == 0;
                if fails {
                    best = input.clone();
                }
                (offered.len() < 300).then_some(fails)
            });
            assert!(end == best && offered.len() <= 300);
        }
    }
}

#[test]
fn an_input_that_always_fails_ends_no_later_than_the_first_small_one() {
    for index in 0..PROBLEMS.len() {
        let description = problem(index);
        let first = description.small_inputs(200).get(0).unwrap().clone();
        for at in 0..10 {
            let end = description.shrink(description.random(5, at, 100), &mut |_| Some(true));
            assert!(end <= first, "{index}: {}", description.text(&end));
        }
    }
}

type FailsOn = fn(&[i128]) -> bool;

fn most_degree(ends: &[i128]) -> usize {
    let mut ends = ends.to_vec();
    ends.sort_unstable();
    ends.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0)
}

/// A problem, when its program fails, and the least input on which it does.
const FAILURES: &[(usize, FailsOn, &str)] = &[
    (0, |it| it[1..].iter().any(|&a| a < 0), "1/-1"),
    (0, |it| !it[1..].is_sorted(), "2/0 -1"),
    (0, |it| it[1..].iter().sum::<i128>() > i32::MAX.into(), "3/147483648 1000000000 1000000000"),
    (0, |it| it[1..].windows(3).any(|a| a[0] < a[1] && a[1] > a[2]), "3/0 1 0"),
    (0, |it| it[1..].iter().any(|&a| a > 1000 && a % 2 == 1), "1/1001"),
    (1, |it| most_degree(&it[1..]) > 2, "4/1 2/1 3/1 4"),
    (2, |it| it[0] > 1, "2/1/0/1/0"),
    (
        3,
        |it| {
            it[2 + it[0] as usize..]
                .chunks(3)
                .any(|q| q[0] == 2 && it[1 + q[1] as usize] > it[1 + q[2] as usize])
        },
        "2 1/0 -1/2 1 2",
    ),
    (4, |it| it[1] >= it[0], "3 3/1 2/1 3/2 3"),
    (6, |it| it[1..].windows(3).any(|p| p[0] > p[1] && p[1] > p[2]), "3/3 2 1"),
    (7, |it| it[1] > 2 && it[2..].iter().any(|&a| a > 9), "3 3/0 0 10"),
    (11, |it| it[1] > 100, "1 101/101"),
    (20, |it| it[0] * it[1] > 1 << 31 && it[0] == it[1], "46341 46341 1"),
    (27, |it| it[0] > 1 && it[2] > it[1 + it[0] as usize], "2/0 0/-1 0"),
];

/// The result, how many inputs were offered, and how many of those were large.
fn shrink(description: &Description, start: Input, fails: FailsOn) -> (String, usize, usize) {
    let (mut offers, mut large) = (0, 0);
    let end = description.shrink(start, &mut |input| {
        (offers, large) = (offers + 1, large + usize::from(input.size() > 1000));
        Some(fails(&numbers(description, input)))
    });
    (description.text(&end).trim_end().replace('\n', "/"), offers, large)
}

#[test]
fn natural_failures_end_at_their_minimum() {
    for &(index, fails, least) in FAILURES {
        let description = problem(index);
        let starts = (0..).map(|at| description.random(6, at, 80));
        for start in starts.filter(|it| fails(&numbers(&description, it))).take(10) {
            let text = description.text(&start);
            assert_eq!(shrink(&description, start, fails).0, least, "from {text}");
        }
    }
}

#[test]
fn the_largest_inputs_reach_the_same_minimum_in_few_runs() {
    for &(index, fails, least) in &FAILURES[..11] {
        let description = problem(index);
        let mut starts = (0..).map_while(|nth| description.largest(nth));
        let start = starts.find(|it| fails(&numbers(&description, it))).unwrap();
        let (end, offers, large) = shrink(&description, start, fails);
        assert!(
            end == least && offers < 3000 && large < 150,
            "{least}: {end:.80}, {offers}, {large}"
        );
    }
}

#[test]
fn three_elements_are_found_among_many() {
    let mut values = vec!["5"; 200_000];
    (values[777], values[99_999], values[180_001]) = ("-40", "123456", "-70000");
    let start = problem(0).read(&format!("200000\n{}", values.join(" "))).unwrap();
    let fails: FailsOn = |it| {
        it.iter().filter(|a| a.abs() > 9).map(|a| a.signum()).skip_while(|&a| a > 0).eq([-1, 1, -1])
    };
    let (end, offers, large) = shrink(&problem(0), start, fails);
    assert!(end == "3/-10 10 -10" && offers < 1000 && large < 100, "{end}, {offers}, {large}");
}
