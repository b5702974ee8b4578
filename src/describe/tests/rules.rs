//! Positions, logic and counts, beyond what holds for every description.

use itertools::Itertools;

use super::*;
use crate::describe::error::DescriptionMistake::ConditionNotMet;
use crate::describe::{IllegalInput, InputPicture, Shortfall};

const FIRST_RULED: usize = problems::PLAIN_PROBLEMS.len();

#[test]
fn the_largest_inputs_fall_short_for_no_rule() {
    for index in FIRST_RULED..PROBLEMS.len() {
        let description = problem(index);
        let sizes =
            (0..12).map(|nth| description.largest(nth).unwrap().size()).sorted().collect_vec();
        assert!(sizes[5] >= 900, "{index}: {sizes:?}");
        assert_eq!(description.shortfall(), None, "{index}");
    }
}

/// Each legal input is changed in one field. The description and the validator must then agree.
#[test]
fn reading_agrees_with_the_validators_on_nearby_inputs() {
    for index in FIRST_RULED..PROBLEMS.len() {
        let (description, mut below, mut illegal) = (problem(index), sequence(index as u64), 0);
        for at in 0..400 {
            let mut text = description
                .text(&description.cheap_random(4, at, [12, 40][at as usize % 2]))
                .into_bytes();
            let places = text
                .iter()
                .positions(|byte| byte.is_ascii_alphanumeric() || b"#()".contains(byte))
                .collect_vec();
            let [to, from] = [(); 2].map(|()| places[below(places.len())]);
            text[to] = text[from];
            let text = String::from_utf8(text).unwrap();
            let is_legal = problems::accepts(PROBLEMS[index].2, &text);
            assert_eq!(description.read(&text).is_ok(), is_legal, "{index}: {text}");
            illegal += usize::from(!is_legal);
        }
        assert!(illegal > 0 || PROBLEMS[index].0 == "any times: a b", "{index}");
    }
}

#[test]
fn counts_match_the_closed_forms() {
    for (reads, conditions, count) in [
        ("n; p[2..n]", "n <= 5, 1 <= p[i] < i", 1 + 1 + 2 + 6 + 24),
        ("n; p[n]", "n <= 5, permutation(p), p_i != i", 1 + 2 + 9 + 44),
        ("g[2][3]", r#"g in ".#S", count(g == "S") == 1"#, 6 * 32),
        ("a[4]", "1 <= a <= 3, count(a == x) >= 1 for x in 1..3", 36),
        ("a[4]", "1 <= a <= 3, count(a[j] == a[i]) == 2 for i in 1..4", 3 * 6),
        ("a[2]; b[2]", "1 <= a, b <= 3, a_i < b_j", 4 + 3),
        ("a[3]; 2 times: k", "0 <= a, k <= 1, count(a[j] == k) >= 1", 2 + 6 * 4),
        ("g[3][3]", r#"g in "01", count(g[i] == "1") == 1 for i in 1..3"#, 27),
        (
            "s[8]",
            r#"s in "()", count(s[j] == ")" and j <= i) <= count(s[j] == "(" and j <= i), count(s == "(") == 4"#,
            14,
        ),
        ("a[4]", "1 <= a <= 4, distinct(a), count(a[i] > a[i+1]) == 1", 11),
        ("a[3]", "0 <= a <= 4, max(a) - min(a) == 4", 125 + 27 - 2 * 64),
        ("3 times: u v", "1 <= u, v <= 3, acyclic(u, v), distinct(u, v)", 6 * 6),
        ("2 times: u v", "1 <= u, v <= 3, reaches(u, v, 1, 3)", 17 + 2),
        ("a b", "0 <= a, b <= 3, b == 0 or a % b == 0", 4 + 4 + 2 + 2),
        ("x", "decimals(x) <= 2, 0 < x <= 1.5e-1", 15),
        ("any times: a b; 0 0", "0 <= len(a) <= 2, 0 <= a, b <= 1", 1 + 3 + 9),
        ("i; a[3]", "1 <= i <= 3, 0 <= a <= 1, a[i] == 1", 3 * 4),
        ("i; a[3]", "1 <= i <= 3, 0 <= a_i <= 1", 3 * 8),
        ("a[2][2]", "0 <= a <= 2, sorted(a)", 15),
        ("2 times: a[2]", "0 <= a_{i,1} < … < a_{i,2} <= 2", 9),
        ("a[3]", "5 > a_1 > a_2 > … > a_3 >= 0", 10),
    ] {
        let small = parse(reads, conditions).small_inputs(20_000);
        assert_eq!((small.len(), small.is_whole()), (count, true), "{conditions}");
    }
}

#[test]
fn an_acyclic_graph_is_not_always_numbered_in_order() {
    let description = parse("n m; m times: u v", "n <= 9, m <= 12, 1 <= u, v <= n, acyclic(u, v)");
    let is_mixed =
        |numbers: Vec<i128>| !numbers[2..].chunks(2).map(|edge| edge[0] < edge[1]).all_equal();
    assert!(
        (0..100)
            .filter(|&at| is_mixed(numbers(&description, &description.random(0, at, 30))))
            .count()
            > 10
    );
}

#[test]
fn a_condition_that_cannot_be_met_is_named() {
    let condition = "count(a == 1) == 2 * count(a == 2) + 1";
    let limits = format!("n <= 9, 0 <= a <= 9, a != 5, {condition}, a != 1");
    let mistake = Description::parse("n; a[n]", &limits).unwrap_err().mistake;
    assert_eq!(mistake, ConditionNotMet { condition: condition.to_owned() });
}

#[test]
fn a_costly_condition_keeps_inputs_small_and_is_named() {
    let condition = "a[i] + a[j] != 1";
    let description = parse("n; a[n]", &format!("n <= 2e5, 2 <= a <= 9, {condition}"));
    let Some(Shortfall { size, condition: Some(named) }) = description.shortfall() else {
        panic!()
    };
    assert!(named == condition && (200..600).contains(size), "{size}");
    assert!(description.largest(0).unwrap().size() <= *size);
    let large = format!("50000\n{}", "2 ".repeat(50_000));
    assert_eq!(
        description.read(&large),
        Err(IllegalInput::InputTooCostly { condition: condition.to_owned() })
    );
}

#[test]
fn a_breach_names_its_line() {
    let said = |index, text| problem(FIRST_RULED + index).read(text).unwrap_err().to_string();
    assert_eq!(said(3, "2\n0 1\n2 0"), "line 3 breaks `d[i][j] == d[j][i]`");
    assert_eq!(said(16, "1\n1.5 0.5"), "line 2 breaks `decimals(x) == 2`");
    assert_eq!(said(18, "1\n5\n"), "line 3 lacks `0`");
}

#[test]
fn parents_are_drawn_as_a_tree_and_directed_edges_as_arrows() {
    let picture = |index, text| {
        let description = problem(FIRST_RULED + index);
        let Some(InputPicture::Graph { edges, is_tree, is_directed, .. }) =
            description.picture(&description.read(text).unwrap())
        else {
            panic!()
        };
        (edges.iter().map(|edge| (edge.from, edge.to)).collect_vec(), is_tree, is_directed)
    };
    assert_eq!(picture(0, "4\n1 2 2"), (vec![(1, 2), (2, 3), (2, 4)], true, false));
    assert_eq!(picture(13, "2 1\n2 1"), (vec![(2, 1)], false, true));
    let plain = parse("n m; m times: u v", "n <= 5, m <= 5, 1 <= u, v <= n");
    assert!(plain.picture(&plain.read("3 1\n2 2").unwrap()).is_some());
    let ranges = parse("n q; q times: l r", "n <= 5, q <= 5, 1 <= l <= r <= n");
    assert_eq!(ranges.picture(&ranges.read("3 1\n2 2").unwrap()), None);
}

#[test]
fn a_large_failure_shrinks_to_the_least() {
    type Fails = fn(&[i128]) -> bool;
    let has_depth_three: Fails = |all| {
        let parent = |vertex: i128| if vertex > 1 { all[vertex as usize - 1] } else { 0 };
        (2..=all[0]).any(|vertex| parent(parent(vertex)) > 1)
    };
    let cases: [(usize, Fails, &str); 4] = [
        (0, has_depth_three, "4\n1 2 3\n"),
        (1, |all| all[0] >= 3, "3 4\n3 2 1\n"),
        (3, |all| all[1..].iter().any(|&value| value > 7), "2\n0 8\n8 0\n"),
        (6, |all| all[1] >= 3, "3 3\n1 2 3\n"),
    ];
    for (index, fails, least) in cases {
        let description = problem(FIRST_RULED + index);
        let fails = |input: &Input| fails(&numbers(&description, input));
        let start =
            (0..).map(|nth| description.largest_within(nth, 300).unwrap()).find(fails).unwrap();
        assert_eq!(
            description.text(&description.shrink(start, &mut |input| Some(fails(input)))),
            least
        );
    }
}
