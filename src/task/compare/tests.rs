//! What each mode lets pass, and which mode is named for the rest.

use super::*;
use crate::wording::english;

fn modes(names: &str) -> Compare {
    serde_json::from_value(names.into()).unwrap()
}

fn outcome(likeness: Likeness) -> String {
    match likeness {
        Likeness::Same => "same".to_owned(),
        Likeness::Presentation { cause, needed, .. } => format!("{}: {needed}", cause.name()),
        Likeness::Different(_) => "different".to_owned(),
    }
}

#[test]
fn a_text_is_given_the_least_mode_that_passes_it() {
    for (mode, answer, output, expected) in [
        ("lines", "1 2\n3", "1 2 \t\r\n3\n\n \n", "same"),
        ("lines", "1 2\n3", "1 2 3", "layout: tokens"),
        ("lines", " *\n***", "*\n***", "layout: tokens"),
        ("lines", "1\n\n2", "1\n2", "layout: tokens"),
        ("lines", "1", "\n1", "layout: tokens"),
        ("lines", "1 2", "12", "different"),
        ("lines", "", "0", "different"),
        ("lines", "No", "NO", "letter-case: any-case"),
        ("lines", "Yes\n1", "YES 1", "letter-case: tokens,any-case"),
        ("lines", "1 2", "2 1", "order: any-order"),
        ("lines", "1 2\n3 4", "3 4\n1 2", "order: any-order"),
        ("lines", "1\n2", "2 1", "order: tokens,any-order"),
        ("lines", "1 2\n3 4", "4 3\n1 2", "order: any-order-nested"),
        ("lines", "1 2\n3 4", "1 3\n2 4", "different"),
        ("lines", "1 1 2", "1 2 2", "different"),
        ("tokens", "1 2\n3", " 1\n2  3", "same"),
        ("any-case", "Yes\n1", "yes 1", "layout: tokens,any-case"),
        ("any-case,any-order", "a\nB", "b\nA", "same"),
        ("any-order", "\n1\n1 2", "1 2\n1\n\n", "same"),
        ("any-order", "1 2", "2\n1", "layout: tokens,any-order"),
        ("any-order", "1 2\n3 4", "2 1\n3 4", "order: any-order-nested"),
        ("tokens,any-order", "1 2\n3 4", "1 2 3 4", "same"),
    ] {
        let likeness = modes(mode).texts(answer, output, None);
        assert_eq!(outcome(likeness), expected, "{mode}: {output:?} for {answer:?}");
    }
}

#[test]
fn a_result_is_given_the_least_mode_that_passes_it() {
    for (mode, answer, output, expected) in [
        ("lines", "[1, 2]", "[1,2]\n", "same"),
        ("lines", r#""No""#, r#""NO""#, "letter-case: any-case"),
        ("lines", "[[1,2],[3]]", "[[3],[1,2]]", "order: any-order"),
        ("any-order", "[[1,2],[3]]", "[[3],[2,1]]", "order: any-order-nested"),
        ("any-order-nested", "[[1,2],[3]]", "[[3,2],[1]]", "different"),
        ("any-order", "[[],[1]]", "[[1]]", "different"),
        ("any-order", r#""ab""#, r#""ba""#, "different"),
        ("tokens", r#""a b""#, r#""a  b""#, "different"),
        ("tokens", r#"["1"]"#, "[1]", "different"),
        ("tokens", "[1]", "[1", "different"),
    ] {
        let likeness = modes(mode).results(answer, output, None);
        assert_eq!(outcome(likeness), expected, "{mode}: {output} for {answer}");
    }
}

#[test]
fn a_tolerance_frees_the_layout_and_holds_in_any_order() {
    let close = |mode, answer, output| outcome(modes(mode).texts(answer, output, Some(1e-3)));
    assert_eq!(close("lines", "1.0\n2.0", "1.0001 2"), "same");
    assert_eq!(close("lines", "10.0 2", "2 9.9999"), "order: tokens,any-order");
    assert_eq!(close("any-order", "1.0001 5\n1 7", "1 5\n1.0001 7"), "same");
    assert_eq!(close("any-order", "1 5\n1 7", "1 5\n1 5"), "different");
}

#[test]
fn a_difference_in_layout_has_its_place_and_its_mode() {
    let message = Compare::default().texts("1\n2 3", "1\n2  3", None).message().unwrap();
    let message = english(&message);
    assert!(message.contains("line 2, column 3") && message.ends_with("--compare tokens"));
}
