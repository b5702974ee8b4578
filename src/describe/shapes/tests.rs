//! Each shape does its harm, as a model of the program that it is made for shows.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use itertools::Itertools;

use super::primes::is_prime;
use super::*;
use crate::describe::{Description, Input, MOST_INPUT_SIZE};

const GRAPH: &str =
    "2 <= n <= 3000, 1 <= m <= 3000, 1 <= u, v <= n, simple(u, v), connected(u, v), 1 <= w <= 1e9";

/// The words of each variant's input at the limits.
fn built(name: &str, reads: &str, conditions: &str) -> Vec<Vec<String>> {
    let description = Description::parse(reads, conditions).unwrap();
    let recipes = description.catalogue().other_shapes;
    let recipes = recipes.iter().filter(|recipe| recipe.shape().unwrap().name == name);
    let texts = recipes.filter_map(|recipe| description.build(recipe, MOST_INPUT_SIZE));
    texts
        .map(|input| description.text(&input).split_whitespace().map(String::from).collect())
        .collect()
}

fn numbers(name: &str, reads: &str, conditions: &str) -> Vec<Vec<usize>> {
    let parse = |words: Vec<String>| words.iter().map(|word| word.parse().unwrap()).collect();
    built(name, reads, conditions).into_iter().map(parse).collect()
}

fn neighbours(graph: &[usize]) -> Vec<Vec<(usize, usize)>> {
    let mut out = vec![Vec::new(); graph[0] + 1];
    for (&from, &to, &weight) in graph[2..].iter().tuples() {
        out[from].push((to, weight));
        out[to].push((from, weight));
    }
    out
}

fn hard_numbers(shape: &Shape, most: i128) -> Vec<i128> {
    let Part::Numbers(numbers) = shape.part else { panic!("{} has no numbers", shape.name) };
    numbers(most)
}

#[test]
fn hard_numbers_are_what_they_are_called() {
    assert_eq!((0..1000).filter(|&number| is_prime(number)).count(), 168);
    assert_eq!(
        hard_numbers(&primes::SHAPE, 1_000_000_000)[..3],
        [999_999_937, 31_607 * 31_607, 31_607 * 31_601]
    );
    for number in hard_numbers(&PSEUDOPRIMES, 1 << 63) {
        let big = num_bigint::BigUint::from(number as u128);
        let passes =
            |base: u8| num_bigint::BigUint::from(base).modpow(&(&big - 1u8), &big) == 1u8.into();
        assert!(!is_prime(number) && (passes(2) || passes(31)), "{number}");
    }
    let divisible = hard_numbers(&many_divisors::SHAPE, 1_000_000_000);
    assert_eq!(
        (1..=divisible[0].isqrt()).filter(|divisor| divisible[0] % divisor == 0).count() * 2,
        1344
    );
    assert_eq!(divisible[1..], [223_092_870, 1 << 29]);
    assert_eq!(numbers("fibonacci-pairs", "a b", "1 <= a, b <= 1000")[0], [987, 610]);
    let below_a_square = hard_numbers(&squares::SHAPE, 10i128.pow(18))[0];
    assert!((below_a_square as f64).sqrt() as i128 > below_a_square.isqrt());
}

#[test]
fn a_double_makes_the_logarithm_of_each_power_too_small() {
    assert_eq!(numbers("powers", "x b", "1 <= x <= 500, 2 <= b <= 1000")[0], [243, 3]);
    for most in (10..63).map(|bits| 1 << bits) {
        for (power, base) in hard_numbers(&powers::SHAPE, most).into_iter().tuples() {
            assert!((power as f64).ln() / (base as f64).ln() < power.ilog(base).into(), "{power}");
        }
    }
}

#[test]
fn keys_share_one_bucket_of_the_table_that_they_fill() {
    for (most, buckets, count) in [("1e18", 85_229, 85_229), ("1e9", 42_043, 23_785)] {
        let keys =
            &numbers("colliding-keys", "n; a[n]", &format!("1 <= n <= 1e5, 1 <= a <= {most}"))[0]
                [1..];
        assert!(keys.iter().all(|key| key % buckets == 0));
        assert_eq!(keys.iter().unique().count(), count);
    }
    let distinct =
        numbers("colliding-keys", "n; a[n]", "1 <= n <= 2e4, 1 <= a <= 1e12, distinct(a)");
    assert!(distinct[0][1..].iter().all(|key| key % 20_753 == 0));
}

#[test]
fn a_python_dict_looks_past_every_other_key() {
    let keys = &numbers("colliding-python-keys", "n; a[n]", "1 <= n <= 2e4, 1 <= a <= 1e9")[0][1..];
    let size = (keys.iter().unique().count() * 3 / 2).next_power_of_two();
    let taken = BTreeSet::from_iter(keys.iter().map(|key| key % size));
    let last = keys[keys.len() - 1];
    let next =
        |&(place, rest): &(usize, usize)| Some(((5 * place + 1 + (rest >> 5)) % size, rest >> 5));
    let places = std::iter::successors(Some((last % size, last)), next);
    assert!(places.take_while(|(place, _)| taken.contains(place)).count() > 8000);
}

#[test]
fn two_windows_of_a_thue_morse_word_have_one_hash() {
    let input = &built("thue-morse", "n k; s[n]", "1 <= k <= n <= 1e4, s in \"a-z\"")[0];
    let hash = |window: &[u8]| {
        window.iter().fold(0u64, |hash, &letter| hash.wrapping_mul(131).wrapping_add(letter.into()))
    };
    let windows = input[2].as_bytes().windows(input[1].parse().unwrap());
    assert!(windows.clone().map(hash).unique().count() < windows.unique().count());

    let word = built("thue-morse", "s", "1 <= len(s) <= 5000, s in \"a-z\"").remove(0).remove(0);
    let (start, end) = (&word.as_bytes()[..1024], &word.as_bytes()[5000 - 1024..]);
    assert!(start != end && hash(start) == hash(end));
}

#[test]
fn words_repeat_themselves() {
    let word =
        |name| built(name, "n; s[n]", "1 <= n <= 13, s in \"a-z\"").swap_remove(0).swap_remove(1);
    assert_eq!([word("long-run"), word("fibonacci-word")], ["aaaaaabaaaaaa", "abaababaabaab"]);
    let spoilt = |letters| built("alternating", "s", &format!("len(s) <= 9, s in \"{letters}\""));
    assert_eq!([&spoilt("a-z")[0][0], &spoilt("ab")[0][0]], ["ababcbaba", "ababbbaba"]);
}

#[test]
fn a_queue_relaxes_each_edge_many_times() {
    let relaxations = |graph: &Vec<usize>, puts_short_first: bool| {
        let out = neighbours(graph);
        let (mut distances, mut queue, mut count) =
            (vec![usize::MAX; out.len()], VecDeque::from([1]), 0);
        let mut is_queued = vec![false; out.len()];
        distances[1] = 0;
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            for &(to, weight) in &out[from] {
                count += 1;
                if distances[from] + weight < distances[to] {
                    distances[to] = distances[from] + weight;
                    let is_short =
                        queue.front().is_some_and(|&next| distances[to] < distances[next]);
                    match std::mem::replace(&mut is_queued[to], true) {
                        true => {}
                        false if puts_short_first && is_short => queue.push_front(to),
                        false => queue.push_back(to),
                    }
                }
            }
        }
        count
    };
    let graphs = numbers("repeated-relaxing", "n m; m times: u v w", GRAPH);
    let counts = [(0, false), (2, false), (3, true)].map(|(at, how)| relaxations(&graphs[at], how));
    assert!(counts[0] > 1_000_000 && counts[1] > 100_000 && counts[2] > 500_000, "{counts:?}");
}

#[test]
fn diamonds_double_the_shortest_paths_from_the_start_that_the_input_names() {
    let limits = format!("{}, 1 <= s, t <= n", GRAPH.replace("3000", "40"));
    let graph = &numbers("diamonds", "n m s t; m times: u v w", &limits)[0];
    let mut paths = vec![0; graph[0] + 1];
    paths[graph[2]] = 1;
    graph[4..].iter().tuples().for_each(|(&from, &to, _)| paths[to] += paths[from]);
    assert_eq!(paths[graph[3]], 1024);
}

#[test]
fn each_sweep_gains_one_vertex_until_the_path_is_turned_round() {
    let description = Description::parse("n m; m times: u v w", GRAPH).unwrap();
    let sweeps = |input: &Input| {
        let text = description.text(input);
        let graph =
            text.split_whitespace().map(|word| word.parse::<usize>().unwrap()).collect_vec();
        let mut distances = vec![usize::MAX / 2; graph[0] + 1];
        distances[1] = 0;
        let mut sweep = || {
            let before = distances.clone();
            for (&from, &to, &weight) in graph[2..].iter().tuples() {
                distances[to] = distances[to].min(distances[from] + weight);
            }
            before != distances
        };
        (0..).take_while(|_| sweep()).count()
    };
    let [shaped, control] = with_and_without(&description, &backward_path::SHAPE);
    assert!(sweeps(&shaped) > 2900 && sweeps(&control) <= 2);
}

fn with_and_without(description: &Description, shape: &Shape) -> [Input; 2] {
    let recipes = description.catalogue().other_shapes;
    let recipe = recipes.iter().find(|recipe| recipe.shape().unwrap().name == shape.name).unwrap();
    let shaped = description.build(recipe, MOST_INPUT_SIZE).unwrap();
    let control = description.without_shape(shape, &shaped, recipe).unwrap();
    [shaped, control]
}

#[test]
fn the_control_for_keys_keeps_their_order_and_their_repeats() {
    let description = Description::parse("n; a[n]", "1 <= n <= 2000, 1 <= a <= 1e9").unwrap();
    let keys = |input: Input| -> Vec<u64> {
        description
            .text(&input)
            .split_whitespace()
            .skip(1)
            .map(|key| key.parse().unwrap())
            .collect()
    };
    let [shaped, control] = with_and_without(&description, &colliding_python_keys::SHAPE).map(keys);
    let steps = |keys: &[u64]| keys.windows(2).map(|pair| pair[0].cmp(&pair[1])).collect_vec();
    assert_eq!(steps(&shaped), steps(&control));
    assert!(shaped.iter().zip(&control).all(|(old, new)| old != new));
}

#[test]
fn no_edge_to_spare_leads_straight_to_the_hub() {
    for graph in numbers("stale-entries", "n m; m times: u v w", GRAPH) {
        assert!(neighbours(&graph)[1].iter().all(|&(_, weight)| weight < 1000));
    }
}

#[test]
fn a_heap_yields_the_hub_many_times() {
    let two_way = GRAPH.replace("m <= 3000", "m <= 6000");
    let out = neighbours(&numbers("stale-entries", "n m; m times: u v w", &two_way)[0]);
    let (mut distances, mut heap, mut count) =
        (vec![usize::MAX; out.len()], BinaryHeap::from([(Reverse(0), 1)]), 0);
    distances[1] = 0;
    while let Some((_, from)) = heap.pop() {
        for &(to, weight) in &out[from] {
            count += 1;
            if distances[from] + weight < distances[to] {
                distances[to] = distances[from] + weight;
                heap.push((Reverse(distances[to]), to));
            }
        }
    }
    assert!(count > 8_000_000, "{count}");
}

#[test]
fn sets_grow_tall_and_trees_deep_and_wide() {
    let tree = "2 <= n <= 2000, 1 <= u, v <= n, tree(u, v)";
    let edges = &numbers("tall-sets", "n; n-1 times: u v", tree)[0];
    let (mut parents, mut steps) = (Vec::from_iter(0..=2000), 0);
    for (&from, &to) in edges[1..].iter().tuples() {
        let mut root = from;
        while parents[root] != root {
            (root, steps) = (parents[root], steps + 1);
        }
        parents[root] = to;
    }
    assert!(steps > 1_900_000);
    let broom = &numbers("deep-and-wide", "n; n-1 times: u v", tree)[0][1..];
    let degrees = broom.iter().counts();
    assert!(
        degrees.values().max() == Some(&1000)
            && degrees.values().filter(|&&degree| degree == 2).count() > 990
    );
}
