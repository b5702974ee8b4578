//! Each rule of judging, with the run that it is about.

use super::*;
use crate::run::Violation;
use crate::task::Token;
use crate::wording::english;

fn judged(output: &[u8], end: End, fault: Option<ViolationKind>) -> Verdict {
    let fault = fault.map(|kind| Violation { kind, line: Some(7), message: "reported".into() });
    run(token::split("6"), &Run { fault, ..Run::new(output, end) }, Compare::TOKENS)
}

fn finished(output: &str) -> Verdict {
    judged(output.as_bytes(), End::Finished, None)
}

fn crash() -> End {
    End::Crashed("SIGSEGV".into())
}

const OVERFLOW: Option<ViolationKind> = Some(ViolationKind::SignedOverflow { bits: 32 });

#[test]
fn output_is_compared_by_tokens() {
    for right in ["6", "6\n", " 6 \r\n\r\n"] {
        assert_eq!(finished(right), Verdict::Passed(token::split("6")));
    }
    for wrong in ["", "7", "06", "6 6", "6.0", "6\0", "\u{feff}6"] {
        assert_eq!(finished(wrong).claim(), Some((Kind::WrongAnswer, Some(wrong))));
    }
}

#[test]
fn presentation_is_a_failure_only_where_there_is_no_other() {
    let by_lines = |output: &str, fault: Option<ViolationKind>| {
        let fault = fault.map(|kind| Violation { kind, line: None, message: "reported".into() });
        let ran = Run { fault, ..Run::new(output, End::Finished) };
        run(token::split("1 2"), &ran, Compare::default())
    };
    let layout = by_lines(" 1 2\n", None);
    assert_eq!(layout.presentation(), Some(Cause::Layout));
    assert_eq!(layout.failure().unwrap().printed.as_deref(), Some(" 1 2"));
    assert!(layout.bears_out(None) && layout.claim().is_none());
    assert!(by_lines("2\n1", None).serious_failure().is_some());
    let undefined = by_lines("1 2", Some(ViolationKind::BadIndex));
    assert!(!undefined.serious_failure().unwrap().also_wrong);
}

#[test]
fn a_built_in_solver_is_judged_by_its_answers() {
    assert_eq!(answers(token::split("1 2"), token::split("1 2")).kind(), None);
    let wrong = answers(token::split("1 2"), token::split("1 3"));
    assert_eq!(wrong.claim(), Some((Kind::WrongAnswer, Some("1\n3"))));
    assert_eq!(wrong.failure().unwrap().actual, token::split("1 3"));
}

#[test]
fn overflow_is_a_wrong_answer_only_where_it_changes_the_answer() {
    let wrong = judged(b"-6", End::Finished, OVERFLOW);
    let Failure { kind, line, clue, .. } = *wrong.failure().unwrap();
    assert_eq!((kind, line, clue), (Kind::WrongAnswer, Some(7), Some(Clue::Overflow { bits: 32 })));
    assert_eq!(judged(b"6", End::Finished, OVERFLOW).kind(), Some(Kind::UndefinedBehaviour));
    assert_eq!(judged(b"", crash(), OVERFLOW).kind(), Some(Kind::UndefinedBehaviour));
}

#[test]
fn other_undefined_behaviour_counts_whatever_followed() {
    let faults = [
        (ViolationKind::BadIndex, Some(Clue::BadIndex)),
        (ViolationKind::Uninitialised, Some(Clue::Uninitialised)),
        (ViolationKind::OtherUndefined, None),
    ];
    for (fault, clue) in faults {
        for (output, end) in
            [(b"6", End::Finished), (b"7", End::Finished), (b"6", crash()), (b"6", End::TimeLimit)]
        {
            let verdict = judged(output, end, Some(fault));
            let failure = verdict.failure().unwrap();
            assert_eq!((failure.kind, failure.clue), (Kind::UndefinedBehaviour, clue));
            assert_eq!(
                (failure.line, failure.message.as_ref().map(english).as_deref()),
                (Some(7), Some("reported"))
            );
        }
    }
}

#[test]
fn a_right_answer_does_not_excuse_a_bad_end() {
    let ends = [
        (crash(), "crash", false),
        (End::TimeLimit, "time-limit", true),
        (End::MemoryLimit, "memory-limit", true),
        (End::OutputLimit, "output-limit", true),
    ];
    for (end, name, is_limit) in ends {
        let kind = judged(b"6", end, None).kind().unwrap();
        assert_eq!((kind.name(), kind.is_limit()), (name, is_limit));
    }
    assert_eq!(judged(b"", End::TimeLimit, OVERFLOW).failure().unwrap().line, None);
}

#[test]
fn an_exception_is_a_crash_with_its_line() {
    for (bad_index, clue) in [(true, Some(Clue::BadIndex)), (false, None)] {
        let verdict = judged(b"", crash(), Some(ViolationKind::Exception { bad_index }));
        let failure = verdict.failure().unwrap();
        assert_eq!((failure.kind, failure.line, failure.clue), (Kind::Crash, Some(7), clue));
        assert_eq!(failure.message.as_ref().map(english).as_deref(), Some("SIGSEGV"));
    }
}

#[test]
fn a_second_run_bears_out_only_the_same_story() {
    assert!(finished("6").bears_out(None));
    assert!(!finished("7").bears_out(None) && !Verdict::Skipped.bears_out(None));
    assert!(!finished("6").bears_out(finished("7").claim()));
    assert!(finished("7").bears_out(finished("7\n").claim()));
    assert!(!finished("7").bears_out(finished("8").claim()));
    assert!(judged(b"7", End::Finished, OVERFLOW).bears_out(finished("8").claim()));
    let crashed = judged(b"7", crash(), None);
    assert!(crashed.bears_out(judged(b"", crash(), None).claim()));
    assert!(!crashed.bears_out(finished("7").claim()));
}

#[test]
fn output_in_gbk_is_shown_as_chinese() {
    let verdict = judged(b"\xb4\xf0\xb0\xb8 6", End::Finished, None);
    assert_eq!(verdict.claim(), Some((Kind::WrongAnswer, Some("答案 6"))));
}

#[test]
fn of_a_flood_of_output_only_the_ends_are_kept() {
    let tokens = |bytes: usize| {
        let verdict = finished(&format!("a{} z", " 1".repeat(bytes / 2 - 2)).replace('z', "zz"));
        let failure = verdict.failure().unwrap();
        assert_eq!(failure.printed.as_ref().unwrap().chars().count(), MOST_PRINTED_CHARS);
        assert_eq!(failure.actual.last(), Some(&Token::parse("zz")));
        failure.actual.len()
    };
    assert_eq!(tokens(MOST_OUTPUT_BYTES), MOST_OUTPUT_BYTES / 2);
    assert_eq!(tokens(MOST_OUTPUT_BYTES + 2), MOST_PRINTED_CHARS + 1);
}
