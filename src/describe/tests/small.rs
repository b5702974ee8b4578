use std::collections::BTreeSet;

use super::*;
use crate::describe::small::SmallClaim;
use crate::wording::english;

fn worded(claim: Option<&SmallClaim>) -> String {
    let bounds: Vec<String> = claim.iter().flat_map(|it| &it.bounds).map(english).collect();
    format!("{}: {}", claim.map_or(0, |it| it.count), bounds.join(", "))
}

#[test]
fn small_inputs_are_legal_and_ascend() {
    for index in 0..PROBLEMS.len() {
        let description = problem(index);
        let small = description.small_inputs(2000);
        assert!((20..=2000).contains(&small.len()), "{index}: {}", worded(small.claim(u64::MAX)));
        for at in 0..small.len() {
            let input = small.get(at).unwrap();
            assert_legal(index, &description, input);
            assert_eq!(small.rank(input), Some(at));
            assert!(at == 0 || small.get(at - 1).unwrap() < input);
        }
    }
}

#[test]
fn a_run_cut_short_claims_only_what_it_finished() {
    let small = problem(0).small_inputs(4000);
    assert_eq!(worded(small.claim(3905)), "3905: n ≤ 5, a in -2..2");
    assert_eq!(worded(small.claim(3904)), "780: n ≤ 4, a in -2..2");
    assert_eq!(small.claim(4), None);
    let small = problem(5).small_inputs(1000);
    assert_eq!(worded(small.claim(small.len())), "682: h ≤ 3, w ≤ 3");
    // The 1×3 and 3×1 grids come before the last 2×2 one.
    assert_eq!(worded(small.claim(41)), "2: h ≤ 1, w ≤ 1");
    assert_eq!(worded(small.claim(42)), "26: h ≤ 2, w ≤ 2");
}

/// Every text of up to `most` numbers from -1 to 3, whatever its line breaks, that `read` takes.
fn brute_force(description: &Description, most: usize) -> Vec<Vec<i128>> {
    let (mut texts, mut legal) = (vec![String::new()], Vec::new());
    for _ in 0..most {
        let longer = |text: &String| {
            (-1..=3)
                .flat_map(|it| [format!("{text}{it} "), format!("{text}{it}\n")])
                .collect::<Vec<_>>()
        };
        texts = texts.iter().flat_map(longer).collect();
        texts.retain(|text| match description.read(text) {
            Ok(_) if text.ends_with('\n') => {
                legal.push(
                    text.split_whitespace()
                        .map(|it| it.parse::<i128>().unwrap())
                        .collect::<Vec<_>>(),
                );
                false
            }
            Err(crate::describe::IllegalInput::InputLacksValue { line, .. }) => {
                line > text.matches('\n').count()
            }
            _ => false,
        });
    }
    legal.sort_by_key(|all| {
        (all.len(), all.iter().map(|it| (it.abs(), *it < 0)).collect::<Vec<_>>())
    });
    legal
}

#[test]
fn a_whole_domain_matches_brute_force() {
    for (reads, conditions) in [
        ("n; a[n]", "0 <= n <= 3, -1 <= a <= 3, sum(a) == 3"),
        ("n k; a[n]", "1 <= k <= n <= 3, -1 <= a <= k, sorted(a)"),
        ("n; p[n]", "n <= 3, permutation(p)"),
        ("n; n-1 times: u v", "n <= 3, 1 <= u, v <= n, tree(u, v)"),
        ("n m; m times: u v", "1 <= n <= 3, 0 <= m <= 3, 1 <= u < v <= n, simple(u, v)"),
        ("t; t times: { n; a[n] }", "t <= 3, n <= 3, sum(n) <= 3, -1 <= a <= 1, distinct(a)"),
        ("n q; q times: 2 l r | -1 p", "1 <= n, q <= 2, 1 <= l < r <= n, 0 <= p <= n"),
        ("a b c", "|a| <= 1, 0 <= b, c <= 3, a*b + 1 != c, (b + c) / 2 >= a^2"),
    ] {
        let description = parse(reads, conditions);
        let small = description.small_inputs(10_000);
        let listed: Vec<_> =
            (0..small.len()).map(|at| numbers(&description, small.get(at).unwrap())).collect();
        assert!(small.is_whole(), "{reads}");
        assert_eq!(listed, brute_force(&description, 8), "{reads}");
    }
}

#[test]
fn counts_match_the_closed_forms() {
    let count = |index, most| worded(problem(index).small_inputs(most).claim(most));
    // n^(n-2) trees, in (n-1)! orders, with 2^(n-1) directions.
    assert_eq!(count(1, 1000), format!("{}: n ≤ 4", 1 + 2 + 3 * 2 * 4 + 16 * 6 * 8));
    assert_eq!(count(6, 1000), format!("{}: n ≤ 6", 1 + 2 + 6 + 24 + 120 + 720));
    assert_eq!(count(8, 400), format!("{}: len(s) ≤ 5", 3 + 9 + 27 + 81 + 243));
}

#[test]
fn only_a_covered_input_is_proven_least() {
    let covers = |index, text| {
        problem(index).small_inputs(4000).has_all_below(&problem(index).read(text).unwrap())
    };
    assert!(covers(0, "1\n-1") && covers(0, "1\n3"));
    assert!(!covers(0, "1\n-3") && !covers(0, "2\n0 0"));
    assert!(covers(1, "4\n1 2\n2 3\n3 4") && !covers(1, "5\n1 2\n2 3\n3 4\n4 5"));
    assert!(covers(8, "cab") && covers(6, "3\n3 1 2"));
}

#[test]
fn no_random_input_below_a_proven_one_is_missing() {
    for description in (0..PROBLEMS.len()).map(problem) {
        let small = description.small_inputs(300);
        let inputs: BTreeSet<_> = (0..300).map(|at| description.random(3, at, 10)).collect();
        let mut above_a_gap =
            inputs.iter().skip_while(|it| small.rank(it).is_some()).skip(1).take(20);
        assert!(!above_a_gap.any(|input| small.has_all_below(input)));
    }
}

#[test]
fn large_lower_limits_leave_no_small_input() {
    let small = parse("n; a[n]", "1000 <= n <= 2000, 0 <= a <= 1").small_inputs(1000);
    assert!(small.get(0).is_none() && !small.is_whole() && small.claim(0).is_none());
}

#[test]
fn narrowing_by_any_condition_loses_no_input() {
    let (reads, limits) = ("n k; a[n]", "0 <= n <= 2, -3 <= k <= 3, -2 <= a <= 3");
    let plain = parse(reads, limits);
    let all = plain.small_inputs(1000);
    let texts: Vec<String> = (0..all.len()).map(|at| plain.text(all.get(at).unwrap())).collect();
    let mut compared = 0;
    for condition in (0..600).map(|seed| any_condition(seed, &["n", "k", "a"])) {
        let Ok(description) = Description::parse(reads, &format!("{limits}, {condition}")) else {
            continue;
        };
        let small = description.small_inputs(1000);
        let legal: Vec<Input> =
            texts.iter().filter_map(|text| description.read(text).ok()).collect();
        assert!(
            small.is_whole() && legal.iter().eq((0..small.len()).filter_map(|at| small.get(at))),
            "{condition}"
        );
        compared += 1;
    }
    assert!(compared > 300, "{compared}");
}
