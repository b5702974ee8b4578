//! Budgets, cutoffs and growth, on programs whose times are known exactly.

use std::cell::Cell;

use super::*;
use crate::task::Cause;
use crate::wording::english;

const SECOND: Duration = Duration::from_secs(1);
const QUICK: Duration = Duration::from_millis(1);

fn digits(call: Call) -> i32 {
    call.input.to_string().len() as i32
}

fn right(call: Call) -> Run {
    prints(digit_sum(call.input))
}

/// The result of a check of 10 s, whether it showed a failure early, and how long it took.
fn checked_in_time(mock: &Arc<Mock>) -> (SubjectResult<DigitSum>, bool, Duration) {
    // A skipped case takes no time on this clock, so only their number ends a search that skips all.
    let goal = Goal { cases: Some(50_000), time: Some(10 * SECOND) };
    let options = CheckOptions { seed: 1, goal, focus: Focus::EveryFinding };
    let pool = Pool { clock: mock.clock.clone(), ..pool(1) };
    let has_shown = Cell::new(false);
    let watching =
        Watching { show_first: Some(&|_| has_shown.set(true)), samples: &[9], explains: false };
    let (checked, took) =
        mock.clock.time(|| check_watched(&pool, &HUGE, &mock.subject(), options, watching));
    (checked.unwrap().result, has_shown.get(), took)
}

#[test]
fn a_right_program_is_searched_for_its_time_and_little_longer() {
    let (result, _, took) = checked_in_time(&Mock::timed(|_| QUICK, right));
    assert!((10 * SECOND..11 * SECOND).contains(&took), "{took:?}");
    assert!((9_000..=10_000).contains(&result.compared), "{}", result.compared);
    assert_eq!(result.samples, Some(SampleCount { passed: 1, failed: 0, total: 1 }));
}

#[test]
fn a_fault_that_takes_seconds_to_reach_is_reported_within_twice_the_time() {
    let is_faulty = |call: Call| call.with_checks && call.input % 2 == 1;
    let needs = move |call| if is_faulty(call) { 4 * SECOND } else { QUICK };
    let violation =
        Violation { kind: ViolationKind::BadIndex, line: Some(7), message: "bad".into() };
    let behaviour =
        move |call| Run { fault: is_faulty(call).then(|| violation.clone()), ..right(call) };
    let (result, has_shown, took) = checked_in_time(&Mock::timed(needs, behaviour));
    assert!(has_shown && took <= 20 * SECOND, "{took:?}");
    assert_eq!(
        (result.findings[0].kind, result.findings[0].line),
        (Kind::UndefinedBehaviour, Some(7))
    );
}

#[test]
fn a_failure_that_was_shown_is_reported_even_if_the_search_never_meets_it_again() {
    let has_disputed = Arc::new(AtomicU64::new(0));
    let mock = Mock::timed(
        |_| QUICK,
        move |call| {
            let is_disputed = call.input == 4 && call.engine == Engine::Snapshot;
            let disputes = has_disputed.fetch_add(is_disputed.into(), Relaxed);
            prints(
                digit_sum(call.input)
                    + u64::from(is_disputed || (call.input == 9 && disputes == 0)),
            )
        },
    );
    let (result, has_shown, _) = checked_in_time(&mock);
    assert!(has_shown && result.engine == "spawn");
    assert_eq!(Vec::from_iter(result.findings.iter().map(|finding| finding.case)), [9]);
}

#[test]
fn slow_inputs_take_only_their_share_of_the_time() {
    let mock = Mock::timed(|call| if digits(call) > 15 { 60 * SECOND } else { QUICK }, right);
    let (result, _, _) = checked_in_time(&mock);
    assert_eq!(result.findings[0].kind, Kind::TimeLimit);
    assert!(result.compared > 4_000 && result.skipped > 500, "{}", result.skipped);
    assert!(mock.count(|call| digits(*call) > 15) < 25);
}

#[test]
fn growth_is_called_exponential_only_where_each_step_multiplies() {
    let cause = |milliseconds: fn(f64) -> f64| {
        let needs = move |call| QUICK.mul_f64(milliseconds(digits(call).into()));
        let (result, _, _) = checked_in_time(&Mock::timed(needs, right));
        assert_eq!(result.findings[0].kind, Kind::TimeLimit);
        let shown = &result.findings[0];
        (shown.cause, shown.case.to_string().len())
    };
    assert_eq!(cause(|size| 1.0 + 4f64.powf(size - 7.0)), (Some(Cause::Exponential), 13));
    assert_eq!(cause(|size| 1.0 + 1000.0 * (size / 11.0).powi(7)), (None, 12));
    assert_eq!(cause(|size| if size < 12.0 { 1.0 } else { 1e9 }), (None, 12));
}

#[test]
fn a_program_just_over_the_limit_is_told_from_an_endless_one() {
    let message = |slow: Duration| {
        let mock = Mock::timed(move |call| if call.input == 7 { slow } else { QUICK }, right);
        let finding = checked(&SMALL, &mock, 1, None).findings.remove(0);
        assert_eq!((finding.kind, finding.case, finding.cause), (Kind::TimeLimit, 7, None));
        english(&finding.message.unwrap())
    };
    assert!(message(SECOND.mul_f64(1.3)).contains("the answer is right, but it took 1.30"));
    assert!(message(99 * SECOND).contains("nor within"));
}

#[test]
fn the_sanitizer_does_not_keep_the_other_inputs_from_running() {
    let mock = Mock::timed(|_| QUICK, right);
    *mock.sanitizing.lock().unwrap() = 30 * QUICK;
    let (result, _, _) = checked_in_time(&mock);
    assert!(result.compared > 5_000, "{}", result.compared);
    assert!(result.notes.contains(&Note::SanitizerCut));
}

#[test]
fn the_slow_input_shown_is_well_over_the_limit_where_one_is() {
    let needs = |call: Call| match call.input {
        ..5 => QUICK,
        5..1_000_000_000_000_000 => SECOND.mul_f64(1.15),
        _ => 2 * SECOND,
    };
    let (result, _, _) = checked_in_time(&Mock::timed(needs, right));
    let finding = &result.findings[0];
    assert_eq!((finding.kind, finding.case), (Kind::TimeLimit, 1_000_000_000_000_000));
}
