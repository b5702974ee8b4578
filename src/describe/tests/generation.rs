use std::collections::BTreeSet;

use super::*;
use crate::describe::{InputPicture, LabelledEdge, MOST_INPUT_SIZE};

#[test]
fn random_inputs_are_legal_varied_and_within_their_size() {
    for (index, (reads, ..)) in PROBLEMS.iter().enumerate() {
        let description = problem(index);
        let inputs: BTreeSet<Input> = (0..300).map(|at| description.random(1, at, 200)).collect();
        inputs.iter().for_each(|input| assert_legal(index, &description, input));
        let most = inputs.last().unwrap().size();
        assert!(inputs.len() > 150, "{index}: {} inputs", inputs.len());
        assert!(most <= 200 && (most > 150 || !reads.contains(';') && most < 4), "{index}: {most}");
    }
}

#[test]
fn random_inputs_change_only_with_the_generators_version() {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for description in (0..PROBLEMS.len()).map(problem) {
        for byte in
            (0..50).flat_map(|at| description.text(&description.random(7, at, 60)).into_bytes())
        {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    let version = crate::describe::GENERATOR_VERSION;
    assert_eq!((version, hash), (3, 396_561_949_691_198_360), "a new stream needs a new version");
}

#[test]
fn random_arrays_and_trees_have_the_usual_shapes() {
    let samples = |index| {
        let description = problem(index);
        let all = (0..1500).map(|at| numbers(&description, &description.random(2, at, 40)));
        all.filter(|it| it[0] > 7).map(|it| it[1..].to_vec()).collect::<Vec<_>>()
    };
    let arrays = samples(0);
    let shapes: [fn(&[i128]) -> bool; 6] = [
        |a| a.iter().all(|it| *it == a[0]),
        |a| a.is_sorted_by(|a, b| a < b),
        |a| a.is_sorted_by(|a, b| a > b),
        |a| a.iter().eq(a.iter().rev()) && a[0] != a[1],
        |a| a.windows(3).all(|it| it[0] == it[2] && it[0] != it[1]),
        |a| a.contains(&1_000_000_000) && a.contains(&-1_000_000_000),
    ];
    for (index, has_shape) in shapes.iter().enumerate() {
        assert!(arrays.iter().any(|it| has_shape(it)), "shape {index}");
    }
    let degree =
        |ends: &Vec<i128>| ends.iter().map(|end| ends.iter().filter(|it| *it == end).count()).max();
    let trees = samples(1);
    assert!(trees.iter().any(|ends| degree(ends) == Some(2)));
    assert!(trees.iter().any(|ends| degree(ends) == Some(ends.len() / 2)));
}

#[test]
fn extremes_are_legal_and_reach_both_ends() {
    for index in 0..PROBLEMS.len() {
        let description = problem(index);
        let extremes = description.extremes();
        assert!(extremes.len() > 3, "{index}");
        extremes.iter().for_each(|input| assert_legal(index, &description, input));
    }
    let texts: Vec<String> = problem(0).extremes().iter().map(|it| problem(0).text(it)).collect();
    for wanted in ["1\n-1000000000\n", "3\n1000000000 1000000000 1000000000\n"] {
        assert!(texts.iter().any(|text| text == wanted), "{wanted}");
    }
}

#[test]
fn the_largest_inputs_are_legal_and_reach_the_limits() {
    let firsts: [(usize, &[&[i128]]); 11] = [
        (0, &[&[200_000]]),
        (1, &[&[200_000]]),
        (2, &[&[1, 200_000], &[10_000, 20]]),
        (3, &[&[100_000, 100_000]]),
        (4, &[&[100_000, 200_000], &[633, 200_000]]),
        (5, &[&[100_000, 2], &[2, 100_000], &[447, 447]]),
        (12, &[&[1000]]),
        (14, &[&[60, 1770]]),
        (17, &[&[1, 44, 45], &[1, 2000, 1], &[1, 1, 2000], &[100]]),
        (26, &[&[1000]]),
        (29, &[&[500]]),
    ];
    for index in 0..PROBLEMS.len() {
        let (description, mut starts) = (problem(index), Vec::new());
        for input in (0..).map_while(|nth| description.largest(nth)) {
            if starts.is_empty() || input.size() < 50_000 {
                assert_legal(index, &description, &input);
            }
            let text = description.text(&input);
            starts.push(
                text.split_whitespace()
                    .take(3)
                    .map_while(|it| it.parse().ok())
                    .collect::<Vec<i128>>(),
            );
        }
        assert!((12..20).contains(&starts.len()) && !description.is_capped(), "{index}");
        for wanted in firsts.iter().filter(|it| it.0 == index).flat_map(|it| it.1) {
            assert!(
                starts.iter().any(|it| it.starts_with(wanted)),
                "{index}: {wanted:?} in {starts:?}"
            );
        }
    }
}

#[test]
fn limits_beyond_the_size_limit_are_capped() {
    let description = parse("n; s[n]", "n <= 1e18, s in \"ab\"");
    assert!(description.is_capped());
    assert_eq!(description.largest(1).unwrap().size(), MOST_INPUT_SIZE);
}

#[test]
fn each_test_becomes_an_input() {
    let description = problem(2);
    let tests = description.tests_of(&description.read("2\n1\n7\n2\n3 4\n").unwrap());
    let texts: Vec<String> = tests.iter().map(|it| description.text(it)).collect();
    assert_eq!(texts, ["1\n1\n7\n", "1\n2\n3 4\n"]);
    let two = parse("t; t times: x", "2 <= t <= 3, 0 <= x <= 1");
    assert!(two.tests_of(&two.read("2\n0\n1").unwrap()).is_empty());
}

#[test]
fn grids_and_graphs_have_pictures() {
    let picture = |index, text| problem(index).picture(&problem(index).read(text).unwrap());
    let cells = vec![vec![".".to_owned()], vec!["#".to_owned()]];
    assert_eq!(picture(5, "2 1\n.\n#"), Some(InputPicture::Grid(cells)));
    let edges = vec![LabelledEdge { from: 1, to: 0, label: "9".to_owned() }];
    let graph =
        InputPicture::Graph { first: 0, vertices: 2, edges, is_tree: false, is_directed: false };
    assert_eq!(picture(15, "2 1\n1 0 9"), Some(graph));
    assert_eq!(picture(2, "2\n1\n5\n1\n6"), None);
}
