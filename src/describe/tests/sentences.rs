//! Limits with a statement's words around them.

use super::*;
use crate::describe::error::DescriptionMistake::SentenceNotRead;
use crate::describe::fuzz::function_of;

/// Each one's inputs are legal for the other.
fn assert_alike(typed: &Description, pasted: &Description, text: &str) {
    assert_eq!((&typed.schema.ranges, pasted.ambiguity()), (&pasted.schema.ranges, None), "{text}");
    for (one, other) in [(typed, pasted), (pasted, typed)] {
        for input in (0..40).map(|at| one.cheap_random(0, at, 20)) {
            assert!(input.unpack(&other.schema).legal_input().is_some(), "{text}");
        }
    }
}

#[test]
fn pasted_sentences_read_as_typed_conditions() {
    let (array, tests) = ("n; a[n]", "t; t times: { n; a[n] }");
    let (graph, sizes) = ("n m; m times: u v", "2 <= n <= 9, 1 <= m <= 9, 1 <= u, v <= n");
    let with = |start: &str, rest: &str| format!("{start}\n{rest}");
    let plain = "1 <= n <= 9, 1 <= a <= 20";
    for (reads, typed, pasted) in [
        (array, plain.into(), r"对于 $30\%$ 的数据，$n \le 3$；$a_i \le 5$。对于 $100\%$ 的数据，$1 \le n \le 9$。$1 \le a\_i \le 20$。".into()),
        (array, plain.into(), "- 对于20%的数据：\n  - n≤3\n- 对于全部的测试点，保证 1≤n≤9，1≤ai≤20。".into()),
        (array, plain.into(), "- $1 \\le N \\le 9$\n- $1 \\le A _ {i} \\le 20$\n- All input values are integers.".into()),
        (array, plain.into(), r"$(1 \le n \le 9)$, $1 \le a_1, a_2, \ldots, a_n \le 20$".into()),
        (array, with(plain, "distinct(a)"), with(plain, "All $a_i$ are distinct.")),
        (array, with(plain, "distinct(a)"), with(plain, "保证 $a_i$ 互不相同。")),
        (array, with(plain, "distinct(a)"), with(plain, r"If $i \neq j$, then $A_i \neq A_j$.")),
        (array, with(plain, "distinct(a)"), with(plain, r"$A_i \neq A_j$ $(1 \le i < j \le N)$")),
        (array, with(plain, "sorted(a), distinct(a)"), r"$1 \le N \le 9$, $1 \le A_1 < A_2 < \dots < A_N \le 20$".into()),
        (array, with(plain, "a[i] >= a[i+1]"), with(plain, "a is sorted in non-increasing order.")),
        (array, with(plain, "sum(a) <= 30"), with(plain, r"$\displaystyle\sum_{i=1}^N A_i \le 30$")),
        (array, with(plain, "n % 2 == 0"), with(plain, "It is guaranteed that $n$\nis an even number.")),
        (array, "n <= 9, permutation(a)".into(), r"n ≤ 9，$a$ 是 $1 \sim n$ 的一个排列".into()),
        (array, "1 <= n <= 9, 1 <= a <= 20, a[1] == 1, sorted(a)".into(), r"$1 \le N \le 9$, $1 = A_1 \le A_2 \le \dots \le A_N \le 20$".into()),
        ("n l; a[n]", "2 <= n <= 9, 1 <= l <= 20, 0 <= a <= l, a[n] == l, a[i] < a[i+1]".into(), r"$2 \le N \le 9$, $1 \le L \le 20$, $0 \le A_1 < \dots < A_N = L$".into()),
        (array, plain.into(), "第一行一个整数 n（1≤n≤9）。\n1≤a≤20".into()),
        ("a b c", "1 <= a, b, c <= 3, a != b, a != c, b != c".into(), "$1 \\le A, B, C \\le 3$\nA, B, and C are distinct.".into()),
        ("n m", "1 <= n <= 5e5, 1 <= m <= 5e5".into(), r"$n, m \le 500\,000$，$n, m$ 均为正整数".into()),
        ("q; q times: opt x", "q <= 9, 1 <= opt <= 2, 0 <= x < 5".into(), r"$q \le 9$, $\text{opt} \in \{1, 2\}$, $x \in [0, 5)$".into()),
        (
            tests,
            "1 <= t <= 9, 1 <= n <= 50, 0 <= a <= 9, sum(n) <= 60".into(),
            "The first line holds one integer $t$ ($1 \\le t \\le 9$) — the number of test cases.\n\
             Each test case has an integer $n$ ($1 \\le n \\le 50$), which is how many boxes Ann's shelf holds.\n\
             The next line contains $n$ integers $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 9$).\n\
             The sum of $n$ over all test cases does not exceed $60$.".into(),
        ),
        ("s", r#"s in "a-z", 1 <= len(s) <= 9"#.into(), "S is a string of length between 1 and 9, inclusive, consisting of lowercase English letters.".into()),
        ("s", r#"s in "A-Z0-9", len(s) <= 9"#.into(), "|s| ≤ 9，字符串仅由大写字母和数字组成".replace("字符串", "s ")),
        ("h w; s[h][w]", r##"h <= 3, w <= 3, s in ".#""##.into(), "- $1 \\le H, W \\le 3$\n- $S_{i,j}$ is `.` or `#`.".into()),
        (graph, with(sizes, "simple(u, v), connected(u, v)"), with(sizes, "The given graph is simple and connected.")),
        (graph, with(sizes, "simple(u, v), connected(u, v)"), with(sizes, "保证图连通，且无重边和自环。")),
        (graph, with(sizes, "reaches(u, v, 1, n)"), with(sizes, "There is a path from vertex $1$ to vertex $N$.")),
    ] {
        let (typed, pasted): (String, String) = (typed, pasted);
        // A command that repeats the limits has them on one line.
        for text in [pasted.clone(), pasted.replace('\n', "; ")] {
            assert_alike(&parse(reads, &typed), &parse(reads, &text), &text);
        }
    }
}

#[test]
fn a_functions_sentences_and_columns_are_read() {
    for (parameters, typed, pasted) in [
        (
            "String s, String t",
            r#"len(s) <= 5, len(t) <= 5, s in "a-zA-Z", t in "a-zA-Z""#,
            "1 <= s.length, t.length <= 5\ns and t consist of uppercase and lowercase English letters.",
        ),
        (
            "String s",
            r#"len(s) <= 5, s in "()-""#,
            "1 <= s.length <= 5\ns consists of only '(', '-', and ')'.",
        ),
        (
            "int[] nums",
            "len(nums) <= 5, 0 <= nums <= 9, distinct(nums)",
            "1 <= nums.length <= 5\n0 <= nums[i] <= 9\nAll the values of nums are unique.",
        ),
        (
            "int[] nums",
            "len(nums) <= 5, 0 <= nums <= 9, nums[0] == 0",
            "1 <= nums.length <= 5\n0 <= nums[i] <= 9\nif i == 0 then nums[i] == 0",
        ),
        (
            "int n, int[][] pairs",
            "1 <= n <= 5, len(pairs) <= 5, pairs[i] == [a, b], 0 <= a, b < n",
            "1 <= n <= 5\n1 <= pairs.length <= 5\npairs[i].length == 2\n0 <= ai, bi < n",
        ),
    ] {
        let describe = |text| {
            Description::of_function(&function_of(parameters).unwrap(), text)
                .unwrap_or_else(|error| panic!("{error}"))
        };
        assert_alike(&describe(typed), &describe(pasted), pasted);
    }
}

#[test]
fn a_sentence_that_may_hold_a_promise_is_quoted() {
    for sentence in [
        "It is guaranteed that an answer exists",
        "The numbers are not all distinct",
        "n is not an even number",
        "a is sorted in increasing order",
        "At least one of the values is odd",
        "The next line contains n integers in ascending order",
        "The next line contains n integers from 1 to 5",
        "The second line describes a convex polygon",
        "The first line contains n, which is a power of two",
        "The sum of a over all test cases does not exceed 5",
        "a is a permutation of 0 to n",
        "When n is large, a <= 5",
        "n and a are distinct",
        "The next line contains n integers — the ranks, without ties",
        "The next line contains n integers — the heights, lowest first",
        "The next line contains n integers — the elements of the set",
        "第二行 n 个整数，表示从矮到高每个人的身高",
        "保证有解",
        "a 不一定互不相同",
        "第二行 n 个整数，表示一棵树",
    ] {
        let limits = format!("1 <= n <= 9\n0 <= a <= 9\n{sentence}.");
        let mistake =
            Description::parse("n; a[n]", &limits).map(drop).map_err(|error| error.mistake);
        let sentence = sentence.replace('，', ",");
        assert_eq!(mistake, Err(SentenceNotRead { sentence }));
    }
}

#[test]
fn a_statements_fraction_is_exact_unless_brackets_round_it() {
    type Holds = fn(i32, i32) -> bool;
    let conditions: [(&str, Holds); 7] = [
        (r"\frac{n}{2} \le m", |n, m| n <= 2 * m),
        (r"m < \frac{n}{2}", |n, m| 2 * m < n),
        (r"m = \frac{n}{2}", |n, m| 2 * m == n),
        (r"m \le \min(2, n - \frac{n}{3})", |n, m| m <= 2 && 3 * m <= 2 * n),
        (r"\lfloor \frac{n}{2} \rfloor \le m", |n, m| n / 2 <= m),
        (r"m \le \lceil n/2 \rceil", |n, m| m <= (n + 1) / 2),
        (r"m \le 2\lfloor n/2 \rfloor", |n, m| m <= n / 2 * 2),
    ];
    for (condition, holds) in conditions {
        let description = parse("n m", &format!("1 <= n <= 6, 0 <= m <= 6, {condition}"));
        for (n, m) in itertools::iproduct!(1..=6, 0..=6) {
            assert_eq!(description.read(&format!("{n} {m}\n")).is_ok(), holds(n, m), "{condition}");
        }
    }
}

#[test]
fn what_could_be_read_as_fewer_inputs_is_refused() {
    use crate::describe::error::DescriptionMistake::*;
    let undeclared = DecimalsNotStated { name: "n".into() };
    for (limits, expected) in [
        ("0.5 <= n <= 9.5", undeclared.clone()),
        ("0.0 <= n <= 1.0", undeclared),
        (r"1 <= n <= 9, 1 <= 3 * \frac{n}{2}", FractionNotRounded),
        (r"1 <= n <= 9, 5 > a_1 < \dots < a_n", ExpectedWholeSequence),
        ("1≤n≤6。对于 30% 的数据，n≤3；保证 a_i 互不相同。", TierUnclear),
    ] {
        let refusal = Description::parse("n; a[n]", &format!("0 <= a <= 9\n{limits}")).map(drop);
        assert_eq!(refusal.map_err(|error| error.mistake), Err(expected), "{limits}");
    }
}

#[test]
fn the_arrays_to_merge_are_sorted_up_to_their_padding() {
    let mut signature = function_of("int[] a, int m, int[] b, int n").unwrap();
    signature.name = "merge".into();
    let limits =
        "a.length == m + n\nb.length == n\n0 <= m, n <= 4\n1 <= m + n\n-9 <= a[i], b[j] <= 9";
    for more in ["", "\na and b are sorted in non-decreasing order."] {
        let description = Description::of_function(&signature, &format!("{limits}{more}")).unwrap();
        let mut has_positive = false;
        for input in (0..60).map(|at| description.random(0, at, 20)) {
            let text = format!("[{}]", Vec::from_iter(description.text(&input).lines()).join(","));
            let (a, m, b, _): (Vec<i32>, usize, Vec<i32>, usize) =
                serde_json::from_str(&text).unwrap();
            assert!(
                a[..m].is_sorted() && b.is_sorted() && a[m..].iter().all(|&value| value == 0),
                "{text}"
            );
            has_positive |= !b.is_empty() && a.iter().any(|&value| value > 0);
        }
        assert!(has_positive);
    }
}
