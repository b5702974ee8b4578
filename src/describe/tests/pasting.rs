//! Bullets and flattened powers, which copying adds to a statement's limits.

use super::*;
use crate::describe::error::DescriptionMistake::{BulletOrMinus, PowerOrNumber};
use crate::describe::fuzz::function_of;
use crate::wording::Lang;

const E9: i128 = 1_000_000_000;

/// The bounds of the last name.
fn bounds(description: &Description) -> (i128, i128) {
    let range = description.schema.ranges.last().unwrap();
    (range.low, range.high)
}

#[test]
fn a_bullet_is_dropped_and_a_minus_sign_is_kept() {
    for (reads, limits, expected) in [
        ("a[3]", r"- $1 \leq A_i \leq 9$", (1, 9)),
        ("n; a[n]", "n <= 5\n  - $1 \\leq A_i \\leq 9$", (1, 9)),
        ("n; a[n]", "- $1 \\le N \\le 5$\r\n\r\n- $-3 \\le A_i \\le 9$", (-3, 9)),
        ("n; a[n]", "- $1 <= N <= 5$, - $2 <= A_i <= 9$", (2, 9)),
        ("n; a[n]", "- $1 <= n <= 5$\n- 2 <= a <= 9", (2, 9)),
        ("n; a[n]", "- 1 <= n <= 5\n- 2 <= a <= 9\n- distinct(a)", (2, 9)),
        ("n; a[n]", "- $1 <= n <= 5$\n-2 <= a <= 9", (-2, 9)),
        ("n; a[n]", "* 1 <= n <= 5\n* -2 <= a <= 9", (-2, 9)),
        ("x", "- `1 <= x <= 9`", (1, 9)),
        ("x", r"– \(1 \le x \le 9\)", (1, 9)),
        ("x", r"- $2 \le x \le 2 \times 10^5$", (2, 200_000)),
        ("x", "* $1 <= x <= 9$", (1, 9)),
        ("x", "+ 1 <= x <= 9", (1, 9)),
        ("x", "•1 <= x <= 9", (1, 9)),
        ("x", "- -5 <= x <= 9", (-5, 9)),
        ("x", "- 0 <= x <= 9", (0, 9)),
        ("x", "-1 <= x <= 9", (-1, 9)),
        ("x", "− 1 <= x <= 9", (-1, 9)),
        ("x", "$- 1 <= x <= 9$", (-1, 9)),
        ("x", "- $- 1 <= x <= 9$", (-1, 9)),
        ("x", "-10^9 <= x <= 9", (-E9, 9)),
        ("x", "- 10^9 <= x <= 10^9", (-E9, E9)),
        ("x y", "- 10^9 <= x, y <= 10^9.", (-E9, E9)),
        ("n; a[n]", "n <= 5\n- 7 <= a_i <= 7 (1 <= i <= n)", (-7, 7)),
        ("x", "- 2^31 <= x <= 2^31 - 1", (-1 << 31, (1 << 31) - 1)),
        ("x", "min(1, - 2) <= x <= 9 - 1", (-2, 8)),
    ] {
        // A command that repeats the limits has them on one line.
        for limits in [limits.to_owned(), limits.replace("\r\n", "\n").replace('\n', "; ")] {
            let description = parse(reads, &limits);
            assert_eq!(description.ambiguity(), None, "{limits}");
            assert_eq!(bounds(&description), expected, "{limits}");
        }
    }
}

#[test]
fn a_function_takes_a_list_of_limits() {
    let signature = function_of("int[] nums").unwrap();
    let limits = "- `n == nums.length`\n- `1 <= n <= 5`\n- `2 <= nums[i] <= 9`";
    let description = Description::of_function(&signature, limits).unwrap();
    assert_eq!(description.ambiguity(), None);
    assert_eq!(bounds(&description), (2, 9));
}

#[test]
fn a_dash_that_may_be_either_is_ambiguous_and_read_as_a_minus_sign() {
    for (reads, limits, condition, expected) in [
        ("x", "- 1 <= x <= 9", "1 <= x <= 9", (-1, 9)),
        ("x", "- 2 <= x <= 2 * 5", "2 <= x <= 2 * 5", (-2, 10)),
        ("x", "-$1 <= x <= 9$", "1 <= x <= 9", (-1, 9)),
        ("x", "- $5 <= x <= 5$", "5 <= x <= 5", (-5, 5)),
        ("x", "- $5$ <= x <= 9", "5$ <= x <= 9", (-5, 9)),
        ("y x", "- 1 <= x <= 9, 0 <= y <= 1", "1 <= x <= 9", (-1, 9)),
        ("y x", "- 1 <= y <= 9\n- 2 <= x <= 9", "1 <= y <= 9", (-2, 9)),
        ("y x", "- $1 <= y <= 9$\n- 5 <= x <= 5", "5 <= x <= 5", (-5, 5)),
        ("y x", "- $1 <= y <= 9$ and - 2 <= x <= 9", "2 <= x <= 9", (-2, 9)),
        ("y x", "- $1 <= y <= 9$\nx <= 9\n- 2 <= x", "2 <= x", (-2, 9)),
    ] {
        let description = parse(reads, limits);
        let mistake = description.ambiguity().map(|error| &error.mistake);
        assert_eq!(mistake, Some(&BulletOrMinus { condition: condition.to_owned() }), "{limits}");
        assert_eq!(bounds(&description), expected, "{limits}");
        for spelling in [condition.to_owned(), format!("-{condition}")] {
            let limits = format!("{spelling}, 0 <= y <= 9, x <= 9, -9 <= x");
            assert_eq!(parse("y x", &limits).ambiguity(), None, "{limits}");
        }
    }
}

#[test]
fn a_flattened_power_is_ambiguous_and_read_as_typed() {
    for (limits, number, power, expected) in [
        ("1 <= x <= 104", "104", "10^4", (1, 104)),
        ("1 <= x <= 2 * 105", "105", "10^5", (1, 210)),
        ("-109 <= x <= 0", "109", "10^9", (-109, 0)),
        ("0 <= x < 109 + 7", "109", "10^9", (0, 115)),
        ("1 ≤ x ≤ 1018", "1018", "10^18", (1, 1018)),
        ("1 <= x <= 1014", "1014", "10^14", (1, 1014)),
        ("1 <= x <= 231 - 1", "231", "2^31", (1, 230)),
        ("-231 <= x <= 0", "231", "2^31", (-231, 0)),
        ("0 <= x < 230", "230", "2^30", (0, 229)),
        ("0 <= x <= 253-1", "253", "2^53", (0, 252)),
    ] {
        let description = parse("x", limits);
        let mistake = PowerOrNumber { number: number.to_owned(), power: power.to_owned() };
        assert_eq!(description.ambiguity().map(|error| &error.mistake), Some(&mistake), "{limits}");
        assert_eq!(bounds(&description), expected, "{limits}");
        let literal = parse("x", &limits.replace(number, &format!("{number}e0")));
        assert_eq!((literal.ambiguity(), bounds(&literal)), (None, expected), "{limits}");
        assert_eq!(parse("x", &limits.replace(number, power)).ambiguity(), None, "{limits}");
    }
    for most in ["100", "101", "110", "250", "255", "1000", "1024", "10⁵", "105^2", "1.05e2"] {
        assert_eq!(parse("x", &format!("1 <= x <= {most}")).ambiguity(), None, "{most}");
    }
    assert_eq!(parse("s", "s in \"105\", len(s) <= 9").ambiguity(), None);
}

#[test]
fn an_ambiguity_gives_both_spellings_in_either_language() {
    for (limits, spellings, marked) in [
        ("1 <= x <= 104", ["`10^4`", "`104e0`"], "|           ^^^"),
        ("- 1 <= x <= 9", ["`1 <= x <= 9`", "`-1 <= x <= 9`"], "| ^"),
    ] {
        let description = parse("x", limits);
        for said in [Lang::En, Lang::Zh].map(|lang| lang.word(description.ambiguity().unwrap())) {
            assert!(spellings.iter().all(|spelling| said.contains(spelling)), "{said}");
            assert!(said.ends_with(marked), "{said}");
        }
    }
}

#[test]
fn an_ambiguity_is_named_before_the_mistake_that_it_causes() {
    let mistake = |limits| Description::parse("n; a[n]", limits).unwrap_err().mistake;
    assert!(matches!(mistake("200 <= n <= 104, 0 <= a <= 1"), PowerOrNumber { .. }));
    assert!(matches!(mistake("- n <= 5, 0 <= a <= 1"), BulletOrMinus { .. }));
}

#[test]
fn no_run_of_marks_breaks_a_rule() {
    let pieces = ["-", "- ", "* ", "$", "\n", ",", "(", ")", ".", "<=", "x", "1", "104", "^", "•"];
    for seed in 0..3000 {
        let mut below = sequence(seed);
        let limits: String = (0..below(9)).map(|_| pieces[below(pieces.len())]).collect();
        let text = format!("x @{limits}");
        assert_eq!(crate::describe::check_description(text.as_bytes()), Ok(()), "{text}");
    }
}
