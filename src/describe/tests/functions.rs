//! Arguments of functions, held against validators that read the JSON by themselves.

use serde_json::Value;

use super::{Description, Input};
use crate::describe::fuzz::{check_description, function_of};
use crate::support::json;

type Validator = fn(&[Value]) -> Option<bool>;

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn numbers(value: &Value) -> Vec<i64> {
    items(value).iter().map(|it| it.as_i64().unwrap()).collect()
}

const PROBLEMS: [(&str, &str, Validator); 6] = [
    (
        "int[] nums, int k",
        "1 <= k <= nums.length <= 10^3, -5 <= nums[i] <= 5, distinct(nums)",
        |it| {
            let (nums, k) = (numbers(&it[0]), it[1].as_i64()?);
            let is_new = |at: usize| nums[at].abs() <= 5 && !nums[..at].contains(&nums[at]);
            Some((1..=nums.len() as i64).contains(&k) && (0..nums.len()).all(is_new))
        },
    ),
    (
        "int[] gas, int[] cost",
        "n == gas.length == cost.length, 0 <= n <= 50, 0 <= gas[i] < cost[i] <= 9",
        |it| {
            let (gas, cost) = (numbers(&it[0]), numbers(&it[1]));
            Some(
                gas.len() == cost.len()
                    && gas.iter().zip(&cost).all(|(a, b)| 0 <= *a && a < b && *b <= 9),
            )
        },
    ),
    (
        "char[][] grid, bool flag",
        "m == grid.length\nn == grid[i].length\n1 <= m, n <= 30, grid[i][j] in '01'",
        |it| {
            let rows = items(&it[0]);
            let is_row = |row: &Value| {
                items(row).len() == items(&rows[0]).len()
                    && items(row).iter().all(|it| it == "0" || it == "1")
            };
            Some(it[1].is_boolean() && !items(rows.first()?).is_empty() && rows.iter().all(is_row))
        },
    ),
    (
        "str[] words, str s",
        "1 <= len(words) <= 9, 0 <= words[i].length <= |s| <= 7, words in ' \"a', s in 'a-z'",
        |it| {
            let fits =
                |word: &str, most| word.len() <= most && word.chars().all(|it| " \"a".contains(it));
            let most = it[1].as_str()?.len();
            Some(most <= 7 && items(&it[0]).iter().all(|word| fits(word.as_str().unwrap(), most)))
        },
    ),
    (
        "int[][] edges, int n",
        "2 <= n <= 99, edges.length == n - 1, edges[i].length == 2, edges[i] == [u, v], 0 <= u, v < n, tree(u, v)",
        |it| {
            let mut parts = Vec::from_iter(0..it[1].as_i64()?);
            for edge in items(&it[0]).iter().map(numbers) {
                let [from, to] = [0, 1].map(|end| parts[edge[end] as usize]);
                parts.iter_mut().filter(|part| **part == from).for_each(|part| *part = to);
            }
            Some(
                items(&it[0]).len() + 1 == parts.len()
                    && parts.iter().all(|part| *part == parts[0]),
            )
        },
    ),
    (
        "long[][] table",
        "0 <= table.length <= 4, 1 <= table[0].length <= 3, |table[i][j]| <= 10^18",
        |it| {
            let rows = Vec::from_iter(items(&it[0]).iter().map(numbers));
            Some(
                rows.len() <= 4
                    && rows.iter().all(|row| row.len() == rows[0].len() && row.len() <= 3),
            )
        },
    ),
];

fn describe(parameters: &str, conditions: &str) -> Description {
    let signature = function_of(parameters).unwrap();
    Description::of_function(&signature, conditions).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn all_that_is_generated_or_shrunk_is_legal_and_survives_a_round_trip() {
    for (parameters, conditions, validator) in PROBLEMS {
        let description = describe(parameters, conditions);
        let check = |input: &Input| {
            let text = description.text(input);
            let values = json::arguments(&text).unwrap();
            let plain = Vec::from_iter(values.iter().map(|it| it.1.clone()));
            assert_eq!(validator(&plain), Some(true), "{text}");
            assert_eq!(description.text(&description.read_arguments(&values).unwrap()), text);
        };
        let small = description.small_inputs(200);
        assert!(small.len() > 1, "{parameters}");
        (0..small.len()).for_each(|at| check(small.get(at).unwrap()));
        (0..)
            .map_while(|nth| description.largest(nth))
            .chain(description.extremes())
            .for_each(|it| check(&it));
        for (index, input) in (0..60).map(|index| (index, description.random(3, index, 60))) {
            check(&input);
            let mut offers = 0;
            description.shrink(input, &mut |smaller| {
                check(smaller);
                offers += 1;
                (offers < 30).then_some((offers + index) % 3 == 0)
            });
        }
    }
}

#[test]
fn an_illegal_argument_is_refused_with_its_line() {
    for (problem, text, words) in [
        (0, "[1,1]\n1", "line 1 breaks `distinct(nums)`"),
        (0, "[1]\n2", "line 2 breaks `1 <= k <= nums.length <= 10^3`"),
        (0, "[1.5]\n1", "line 1: expected `int[] nums`, but found `1.5`"),
        (1, "[1]\n[2,3]", "line 2: a length in `cost` is 2, and must be 1"),
        (2, "[[\"0\"],[]]\ntrue", "line 1: a length in `grid` is 0, and must be 1"),
        (2, "[[\"2\"]]\ntrue", "line 1 breaks `grid in \"01\"`"),
        (4, "[[0,1,1]]\n2", "line 1: expected `int[][] edges`, but found `[0,1,1]`"),
    ] {
        let description = describe(PROBLEMS[problem].0, PROBLEMS[problem].1);
        let error = description.read_arguments(&json::arguments(text).unwrap()).unwrap_err();
        assert_eq!(error.to_string(), words);
    }
}

#[test]
fn limits_with_a_word_of_another_problem_break_no_rule() {
    let words = |index: usize| Vec::from_iter(PROBLEMS[index].1.split(' '));
    for seed in 0..400 {
        let mut below = super::sequence(seed);
        let (index, other) = (below(PROBLEMS.len()), words(below(PROBLEMS.len())));
        let mut limits = words(index);
        let at = below(limits.len());
        limits[at] = other[below(other.len())];
        let text = format!("{} @ {}", PROBLEMS[index].0, limits.join(" "));
        assert_eq!(check_description(text.as_bytes()), Ok(()), "{text}");
    }
}
