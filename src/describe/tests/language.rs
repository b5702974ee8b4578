use super::*;
use crate::describe::check_description;
use crate::wording::Lang;

#[test]
fn pasted_limits_read_as_typed_ones() {
    let array = "1 <= n <= 200000, -1000000000 <= a <= 1000000000";
    for (reads, typed, pasted) in [
        ("n; a[n]", array, "1 ≤ N ≤ 2×10^5，−10^9 ≤ A_i ≤ 10^9"),
        ("n; a[n]", array, r"$1 \le n \leq 2 \times 10^5$, $-10^{9} \le a[i] \le 10^9$."),
        ("n; a[n]", array, "n <= 2e5\n|a_i| <= 1e9"),
        ("n; a[n]", array, r"2 \cdot 10⁵ ≥ n > 0; \left|a_{i}\right| \le 1\,000\,000\,000"),
        ("n; a[n]", array, "1 <= a.length <= 0.2e6, abs(a) < 10**9 + 1"),
        ("n; a[n]", array, "1 ≤ N ≤ 200,000, |A_i| ≤ 1,000,000,000 (1 ≤ i ≤ N)"),
        ("n", "0 <= n <= 1000000007", "0 ≦ n ≦ 10^9+7"),
        ("n", "-9223372036854775808 <= n <= 250000", "-2^63 <= n <= 2.5×10^5"),
        (
            "h w; a[h][w]",
            "1 <= h <= 9, 1 <= w <= 9, 0 <= a <= 5",
            "1 <= H, W <= 9, 0 <= a_{i,j}, a[i][j] <= 5",
        ),
        (
            "s; t",
            "s in \"abc\", t in \"ab\", len(s) <= 9, len(t) <= 9",
            "S_i in “a-c”, t in 'a-b', 1 <= |S|, |T| <= 9",
        ),
        ("n m", "1 <= n <= 9, 0 <= m <= n*(n-1)/2", r"1 <= n <= 9, 0 <= m <= \frac{n(n-1)}{2}"),
        ("x1 x2", "0 <= x1 <= 9, 0 <= x2 <= 9, x1 != 2*x2", r"0 <= x_1, x_{2} <= 9, X1 \neq 2x_2"),
        ("n m", "1 <= n <= 9, 0 <= m <= 5", "1 ≤ n ≤ 9, and 0 ≤ m 且 m ≤ 5."),
        ("t; t times: n", "t <= 5, 1 <= n, sum(n) <= 9", r"t <= 5, n >= 1, \sum n \le 9"),
    ] {
        let (typed, same) = (parse(reads, typed), parse(reads, pasted));
        assert_eq!(typed.schema.ranges, same.schema.ranges, "{pasted}");
        for input in (0..50).map(|at| same.random(0, at, 20)) {
            assert_eq!(typed.read(&same.text(&input)), Ok(input), "{pasted}");
        }
    }
}

#[test]
fn an_error_marks_its_place_in_either_language() {
    let error = Description::parse("n; a[n]", "n <= 5\n1 <= b <= 9").unwrap_err();
    let snippet = "  |\n2 | 1 <= b <= 9\n  |      ^";
    assert_eq!(
        error.to_string(),
        format!("in `where`: nothing is named `b`. The nearest name is `a`\n{snippet}")
    );
    assert_eq!(
        Lang::Zh.word(&error),
        format!("`where` 有误：没有名为 `b` 的量。最接近的是 `a`\n{snippet}")
    );
}

#[test]
fn each_mistake_is_named() {
    let many = |each: &dyn Fn(usize) -> String, count| (0..count).map(each).collect::<String>();
    let (names, links) = (many(&|at| format!("x{at} "), 65), many(&|_| "0<n,".to_owned(), 300));
    let (long, deep, sum) = (" ".repeat(5000), "(".repeat(99), "n+".repeat(99));
    for (reads, conditions, key) in [
        (&*long, "", "description-too-long"),
        ("n", &*deep, "description-too-deep"),
        (&names, "", "description-too-many-names"),
        ("n", &links, "description-too-many-comparisons"),
        ("n", &sum, "formula-too-long"),
        ("n; a[n", "", "expected-sign"),
        ("", "", "expected-layout-item"),
        ("n, m", "", "expected-layout-item"),
        ("n", "1 <= n <=", "expected-operand"),
        ("n", "1 <= n <= 5, Only one answer exists.", "sentence-not-read"),
        ("n; a[n]", "sorted(1)", "expected-name"),
        ("n m", "n, 5", "expected-comparison"),
        ("n", "1 <= n <= 1,500", "expected-comparison"),
        ("n", "1 <= n <= 5 6", "expected-condition-end"),
        ("s", "s in \"z-a\"", "expected-alphabet"),
        ("n", "n / 0.5 <= 1", "fraction-not-computed"),
        ("n", "n <= 10^99", "expected-integer"),
        ("q; q times: 1 x | 1 y", "", "expected-form-tag"),
        ("n; a[n]", "sum(a[i] * i) <= 5", "expected-plain-subscript"),
        ("n; a[n]", "a_0 == 0", "position-never-exists"),
        ("n; a[0..n-1]", "a_n == 0", "position-never-exists"),
        ("n; a[n]", "a_i < a_{i+1} (0 <= i < n)", "position-never-exists"),
        ("n; a[n]", "1 <= i <= n", "position-without-array"),
        ("n; a[n]", "a[1][1] == 0", "too-many-subscripts"),
        ("n; a[n]", "a_2 < a_3 < … < a_n", "expected-whole-sequence"),
        ("n; a[n]", r"\sum_{i=2}^n a_i <= 5", "expected-whole-sequence"),
        ("n; a[n]", "if n > 1 then distinct(a)", "promise-in-logic"),
        ("n; a[n]", "not sorted(a)", "promise-in-logic"),
        ("n", "n == \"a\"", "expected-word"),
        ("s", "s in \"ab\", s[1] == \"c\"", "expected-letter"),
        ("q; q times: 1 x | 2", "count(op == 3) == 1", "expected-form-comparison"),
        ("x", "decimals(x) < 3", "expected-decimals"),
        ("any times: a; n", "", "ending-missing"),
        ("t; t times: any times: a", "", "ending-missing"),
        ("any times: s; 0", "s in \"01\"", "ending-unclear"),
        ("n", "对于 30% 的数据，n <= 5\n1 <= n <= 9", "tier-unclear"),
        ("s", "", "no-bounds"),
        ("n", "1 <= n # 5", "stray-character"),
        ("ab aB", "1 <= AB", "name-unknown"),
        ("n; n", "", "name-read-twice"),
        ("t; t times: n; a[n]", "", "name-not-a-length"),
        ("s", "s in \"01\", s <= 5", "name-is-a-word"),
        ("s", "len(s) <= 5", "name-has-no-length"),
        ("q; q times: 1 x | 2 x", "sum(x) <= 5", "name-in-several-forms"),
        ("s; t", "s in \"01\", t in \"ab\", s[1] == t[1]", "name-has-two-alphabets"),
        ("n", "sum(n) <= 5", "names-not-repeated"),
        ("n m; a[n]; b[m]", "a < b", "names-not-in-step"),
        ("n a[n][n]", "", "matrix-not-alone"),
        ("n; a[n]", "tree(a)", "promise-arguments"),
        ("n; n times: s[3]", "s in \"ab\", distinct(s)", "promise-on-repeated-words"),
        (
            "n; n times: u v",
            "n <= 3, 1 <= u, v, u + v <= 9, simple(u, v)",
            "graph-without-vertices",
        ),
        ("n", "n <= 100", "no-lower-bound"),
        ("n; a[n]", "n <= 100, 0 <= a", "no-upper-bound"),
        ("n", "0 <= n <= 1e20", "bound-out-of-range"),
        ("n", "5 <= n <= 4", "limits-contradict"),
        ("n; a[n]", "0 <= n <= 4, 5 <= a <= 4", "limits-contradict"),
        ("n; a[n]", "5 <= n <= 9, 1 <= a <= 4, distinct(a)", "limits-contradict"),
        ("a b", "1 <= a, b <= 1e18, a < b, b < a", "condition-not-met"),
        ("a[1e9]", "0 <= a <= 1", "least-input-too-large"),
    ] {
        let Err(error) = Description::parse(reads, conditions) else { panic!("{key}: no error") };
        assert_eq!(serde_json::to_value(&error.mistake).unwrap()["say"], key, "{error}");
        assert!(
            error.snippet.contains('^') && !Lang::Zh.word(&error.mistake).is_ascii(),
            "{error}"
        );
    }
}

#[test]
fn an_illegal_input_names_its_line_and_condition() {
    for (index, text, said) in [
        (0, "0\n", "line 1 breaks `1 <= n <= 2e5`"),
        (0, "2\n1 2000000000", "line 2 breaks `-1e9 <= a <= 1e9`"),
        (0, "2\n1\n2", "line 2 lacks `a`"),
        (0, "1\n1\n\n2", "line 4 has more than was described: `2`"),
        (0, "1\n1.5", "line 2: `a` must be a whole number from -2^63 to 2^64, but is `1.5`"),
        (1, "4\n1 2\n2 1\n3 4", "line 3 breaks `tree(u, v)`"),
        (3, "1 1\n5\n3 1 1", "line 3: expected `1 | 2`, but found `3`"),
        (5, "2 2\n..\n.", "line 3: `g` must have 2 characters, but has 1"),
        (8, "abd", "line 1 breaks `s in \"abc\"`"),
        (10, "2\n99999 2", "line 2 breaks `sum(a) <= 1e5`"),
    ] {
        let error = problem(index).read(text).unwrap_err();
        assert_eq!(error.to_string(), said);
        assert!(Lang::Zh.word(&error).starts_with('第'));
    }
    let wide = parse("n; a[n-1]", "0 <= n <= 1e9, 0 <= a <= 1");
    assert_eq!(wide.read("0").unwrap_err().to_string(), "line 1 makes a length negative");
    assert!(wide.read("99999999").unwrap_err().to_string().contains("5,000,000"));
    assert_eq!(problem(0).read("\u{feff} 2\r\n\r\n1  +2 \r\n"), problem(0).read("2\n1 2\n"));
}

/// One of the problems, with a few pieces replaced by pieces of the others.
fn mutated(seed: u64) -> String {
    let mut below = sequence(seed);
    let pieces = |index: usize| {
        let text = format!("{} @ {}", PROBLEMS[index].0, PROBLEMS[index].1);
        text.split(' ').map(str::to_owned).collect::<Vec<_>>()
    };
    let odd = [
        "0", "-3", "2^64", "n^n", "/ n", "% 3", "* n", "- 1", "≠", "==", ">", "\n", "中", "|",
        "3,", "+ 2,",
    ];
    let mut text = pieces(below(PROBLEMS.len()));
    for _ in 0..=below(2) {
        let (other, at) = (pieces(below(PROBLEMS.len())), below(text.len()));
        match below(5) {
            0 => text[at] = other[below(other.len())].clone(),
            1 => text[at] = odd[below(odd.len())].to_owned(),
            2 => text.insert(at, odd[below(odd.len())].to_owned()),
            3 => text[at] = text[below(text.len())].clone(),
            _ => {
                text.push(format!(",{}", other.join(" ").rsplit(", ").nth(below(2)).unwrap_or("")))
            }
        }
    }
    text.join(" ")
}

#[test]
fn mutated_descriptions_break_no_rule() {
    let with_condition = |seed: u64| {
        let (reads, conditions, _) = PROBLEMS[seed as usize % PROBLEMS.len()];
        let names: Vec<&str> =
            reads.split(|it: char| !it.is_alphabetic()).filter(|it| it.len() == 1).collect();
        format!("{reads} @ {conditions}, {}", any_condition(seed, &names))
    };
    for text in (0..600).map(mutated).chain((0..90).map(with_condition)) {
        assert_eq!(check_description(text.as_bytes()), Ok(()), "{text}");
    }
}

#[test]
fn the_examples_in_the_docs_parse() {
    let pages = [
        include_str!("../../../docs/descriptions.md"),
        include_str!("../../../docs/descriptions.zh.md"),
    ];
    for page in pages.map(|page| page.replace("\\|", "|")) {
        let rows = page
            .split("\n## ")
            .nth(1)
            .unwrap()
            .lines()
            .map(|row| row.split('`').collect::<Vec<_>>());
        let examples: Vec<_> = rows.filter(|cells| cells.len() == 5).skip(1).collect();
        assert!(examples.len() > 20);
        examples
            .iter()
            .for_each(|cells| assert!(!parse(cells[1], cells[3]).is_capped(), "{cells:?}"));
    }
}

#[test]
fn a_mistyped_promise_is_offered_its_spelling() {
    let error = Description::parse("n; a[n]", "n <= 5, permutaton(a)").unwrap_err();
    assert!(error.to_string().contains("The nearest name is `permutation`"), "{error}");
}
