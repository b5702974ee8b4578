//! Arguments of functions, held against validators that read the JSON by themselves.

use serde_json::Value;

use super::{Description, Input};
use crate::describe::fuzz::{check_description, function_of};
use crate::run::BinaryTree;
use crate::support::json;

type Validator = fn(&[Value]) -> Option<bool>;

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn numbers(value: &Value) -> Vec<i64> {
    items(value).iter().map(|it| it.as_i64().unwrap()).collect()
}

const PROBLEMS: [(&str, &str, Validator); 11] = [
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
    (
        "TreeNode root",
        "The number of nodes in the tree is in the range [0, 300].\n-999 <= Node.val <= 999\nsorted(root), distinct(root)",
        |it| {
            let values = in_order(items(&it[0]))?;
            Some(values.len() <= 300 && values.is_sorted_by(|one, next| one < next))
        },
    ),
    ("TreeNode root", "1 <= len(root) <= 99, 0 <= Node.val <= 1, complete(root)", |it| {
        Some(items(&it[0]).iter().all(|value| value == 0 || value == 1))
    }),
    (
        "ListNode[] lists, double x",
        "0 <= lists.length <= 9, 0 <= lists[i].length <= 5, 0 <= Node.val <= 9, sorted(lists[i]), 0.5 <= x < 2",
        |it| {
            let is_sorted = items(&it[0]).iter().all(|list| numbers(list).is_sorted());
            Some(is_sorted && (0.5..2.0).contains(&it[1].as_f64()?))
        },
    ),
    (
        "int[][] t",
        "1 <= t.length <= 40\nt[0].length == 1\nt[i].length == t[i - 1].length + 1\n0 <= t[i][j] <= 9",
        |it| Some(items(&it[0]).iter().zip(1..).all(|(row, length)| items(row).len() == length)),
    ),
    (
        "int size } add(int key, str word) take(int key) peek()",
        "calls <= 200, 1 <= size <= 3, 0 <= key <= 9, 1 <= word.length <= 4, word in 'ab'\nbefore(take, peek): add > take",
        |it| {
            let mut held = 0;
            for (name, arguments) in items(&it[0]).iter().zip(items(&it[1])).skip(1) {
                (name == "add" || held > 0).then_some(())?;
                (name == "peek" || arguments[0].as_u64()? <= 9).then_some(())?;
                held += i32::from(name == "add") - i32::from(name == "take");
            }
            Some((1..=3).contains(&it[1][0][0].as_u64()?))
        },
    ),
];

/// The values of a tree that is given level by level, unless one has no parent.
fn in_order(level_order: &[Value]) -> Option<Vec<i64>> {
    fn walk(place: usize, all: &[Value], values: &mut Vec<i64>) {
        let Some(value) = all.get(place).and_then(Value::as_i64) else { return };
        let before = all[..place].iter().filter(|other| !other.is_null()).count();
        walk(2 * before + 1, all, values);
        values.push(value);
        walk(2 * before + 2, all, values);
    }
    let mut values = Vec::new();
    walk(0, level_order, &mut values);
    (values.len() == level_order.iter().filter(|value| !value.is_null()).count()).then_some(values)
}

#[test]
fn each_shape_of_a_small_tree_is_listed_once() {
    let small = describe("TreeNode root", "0 <= len(root) <= 6, Node.val == 7").small_inputs(1000);
    // The Catalan numbers.
    assert_eq!((small.len(), small.is_whole()), (1 + 1 + 2 + 5 + 14 + 42 + 132, true));
}

#[test]
fn leetcodes_sentences_say_what_their_conditions_do() {
    let stack = "} push(int val) pop()";
    for (parameters, sentences, conditions) in [
        (
            "ListNode a, ListNode b",
            "The number of nodes in both lists is in the range `[0, 2]`.\n0 <= Node.val <= 1\n\
             Both a and b are sorted in non-decreasing order.",
            "0 <= len(a), len(b) <= 2, 0 <= a, b <= 1, sorted(a), sorted(b)",
        ),
        (
            "ListNode head, int k",
            "链表中的节点数目为 n\n1 <= k <= n <= 3\n0 <= Node.val <= 1\n题目数据保证链表已经按升序排列",
            "1 <= k <= len(head) <= 3, 0 <= head <= 1, sorted(head)",
        ),
        (
            "TreeNode root",
            "树中节点数目在范围 [1, 9] 内\nThe depth of the tree will not exceed 2.\n0 <= Node.val <= 2\n\
             All the values in the tree are unique.",
            "1 <= len(root) <= 3, depth(root) <= 2, 0 <= root.val <= 2, distinct(root)",
        ),
        (
            stack,
            "At most 2 * 2 calls will be made to push and pop.\nval == 0",
            "calls <= 4, val == 0",
        ),
    ] {
        let [pasted, written] = [sentences, conditions].map(|limits| {
            let description = describe(parameters, limits);
            let small = description.small_inputs(500);
            assert!(small.is_whole(), "{limits}");
            Vec::from_iter((0..small.len()).map(|at| description.text(small.get(at).unwrap())))
        });
        assert_eq!(pasted, written, "{sentences}");
    }
}

#[test]
fn the_largest_trees_include_a_path_and_a_balanced_one() {
    let description = describe("TreeNode root", "len(root) == 1023, 0 <= Node.val <= 9");
    let height = |input: Input| {
        let tree = BinaryTree::read(&description.text(&input).parse().unwrap()).unwrap();
        tree.depths().into_iter().max()
    };
    let heights =
        Vec::from_iter((0..).map_while(|nth| description.largest(nth)).filter_map(height));
    assert!(heights.contains(&9) && heights.contains(&1022), "{heights:?}");
}

#[test]
fn rows_differ_in_length_only_where_the_limits_leave_each_free() {
    for (name, lengths, is_ragged) in [
        ("rows", "1 <= rows.length <= 3, 1 <= rows[i].length <= 3", true),
        ("rows", "1 <= rows.length, rows[i].length <= 3", false),
        ("rows", "1 <= rows.length <= 3, 1 <= rows[0].length <= 3", false),
        ("rows", "n == rows[i].length, 1 <= rows.length <= 3, 1 <= n <= 3", false),
        ("grid", "1 <= grid.length <= 3, 1 <= grid[i].length <= 3", false),
    ] {
        let description = describe(&format!("int[][] {name}"), &format!("{lengths}, {name} == 0"));
        let read = description.read_arguments(&json::arguments("[[0],[0,0]]").unwrap());
        assert_eq!(read.is_ok(), is_ragged, "{lengths}");
    }
}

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
