//! The driver on a toy task and a mock program. No process is started, and the clock is fake.

mod mock;
mod shares;
mod time;
mod toy;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::ProgressBar;

use super::*;
use crate::run::{End, Engine, Run, Violation, ViolationKind};
use crate::support::clock::Clock;
use crate::task::{Kind, Message, Note};
use mock::{Call, Mock, ends, prints};
use toy::{DigitSum, LIMITS, digit_sum};

const SMALL: DigitSum = DigitSum { end: 1000 };
const HUGE: DigitSum = DigitSum { end: 1 << 50 };

fn pool(jobs: usize) -> Pool {
    Pool { clock: Clock::fake(), ..Pool::new(Some(jobs), ProgressBar::hidden()).unwrap() }
}

fn checked(
    task: &DigitSum,
    mock: &Arc<Mock>,
    jobs: usize,
    cases: Option<u64>,
) -> SubjectResult<DigitSum> {
    let goal = Goal { cases, time: Some(Duration::from_secs(3600)) };
    let options = CheckOptions { seed: 1, goal, focus: Focus::EveryFinding };
    check(&Pool { clock: mock.clock.clone(), ..pool(jobs) }, task, &mock.subject(), options)
        .unwrap()
        .result
}

fn wrong_where(is_wrong: impl Fn(Call) -> bool + Send + Sync + 'static) -> Arc<Mock> {
    Mock::new(move |call| prints(digit_sum(call.input) + u64::from(is_wrong(call))))
}

fn rows(result: &SubjectResult<DigitSum>) -> Vec<(Kind, u64, u64, Smallest)> {
    result.findings.iter().map(|it| (it.kind, it.case, it.count, it.smallest)).collect()
}

#[test]
fn a_sweep_screens_each_input_once_whatever_the_threads() {
    for jobs in [1, 4] {
        let mock = wrong_where(|_| false);
        let result = checked(&SMALL, &mock, jobs, None);
        assert!(result.exhaustive && result.compared == 1000 && result.findings.is_empty());
        assert_eq!(mock.count(|call| call.engine == Engine::Snapshot), 1000);
        assert!((20..100).contains(&mock.count(|call| call.engine == Engine::Spawn)));
    }
}

#[test]
fn a_sweep_that_stops_at_its_cases_claims_no_more() {
    let result = checked(&SMALL, &wrong_where(|call| call.input == 500), 3, Some(100));
    assert_eq!((result.compared, result.exhaustive, result.findings.len()), (100, false, 0));
}

#[test]
fn each_kind_of_failure_is_counted_and_shown_by_its_smallest() {
    let mock = Mock::new(|call| match call.input {
        700.. => ends(End::Crashed("SIGSEGV".into())),
        input => prints(digit_sum(input) + u64::from(input % 100 == 42)),
    });
    let wanted =
        [(Kind::WrongAnswer, 42, 7, Smallest::Proven), (Kind::Crash, 700, 300, Smallest::Proven)];
    assert_eq!(rows(&checked(&SMALL, &mock, 2, None)), wanted);
}

#[test]
fn a_sampled_failure_is_shrunk_and_proven_only_where_all_below_it_were_run() {
    for (from, smallest) in [(12_345, Smallest::Proven), (1 << 40, Smallest::Local)] {
        let result = checked(&HUGE, &wrong_where(move |call| call.input >= from), 2, Some(200));
        assert_eq!((result.findings[0].case, result.findings[0].smallest), (from, smallest));
        assert_eq!((result.domain, result.exhaustive), (None, false));
    }
}

#[test]
fn a_failure_that_only_the_engine_shows_is_no_finding() {
    let mock = wrong_where(|call| call.input == 321 && call.engine == Engine::Snapshot);
    let result = checked(&SMALL, &mock, 2, None);
    assert!(result.exhaustive && result.findings.is_empty());
    assert_eq!(result.engine, "spawn");
}

#[test]
fn a_pass_that_only_the_engine_shows_starts_the_counts_again() {
    let mock = wrong_where(|call| call.input % 2 == 1 && call.engine == Engine::Spawn);
    let result = checked(&SMALL, &mock, 2, None);
    assert_eq!(rows(&result), [(Kind::WrongAnswer, 1, 500, Smallest::Proven)]);
    assert_eq!(result.compared, 1000);
}

#[test]
fn fresh_processes_that_disagree_make_a_finding_unstable() {
    let runs = AtomicU64::new(0);
    let mock =
        wrong_where(move |call| call.input == 321 && runs.fetch_add(1, Relaxed).is_multiple_of(2));
    assert_eq!(rows(&checked(&SMALL, &mock, 1, None)), [(Kind::Unstable, 321, 1, Smallest::Local)]);
}

#[test]
fn a_violation_is_reported_with_its_line_although_the_answer_is_right() {
    let mock = Mock::new(|call| {
        let violation =
            Violation { kind: ViolationKind::BadIndex, line: Some(7), message: "bad".into() };
        let fault = (call.with_checks && call.input >= 990).then_some(violation);
        Run { fault, ..prints(digit_sum(call.input)) }
    });
    let result = checked(&SMALL, &mock, 2, None);
    assert_eq!(rows(&result), [(Kind::UndefinedBehaviour, 990, 10, Smallest::Proven)]);
    assert_eq!(result.findings[0].line, Some(7));
}

#[test]
fn a_slow_program_meets_the_full_limit_rarely_and_its_cut_cases_are_skipped() {
    let mock = Mock::new(|call| match call.input {
        100.. => ends(End::TimeLimit),
        input => prints(digit_sum(input)),
    });
    let result = checked(&SMALL, &mock, 1, None);
    assert_eq!(rows(&result), [(Kind::TimeLimit, 100, 1, Smallest::Proven)]);
    assert_eq!((result.compared, result.skipped, result.exhaustive), (101, 899, false));
    assert_eq!(result.notes, [Note::SlowInputsCut]);
    assert!(mock.count(|call| call.input >= 100 && call.time < LIMITS.time) < 10);
}

#[test]
fn a_timeout_is_not_shrunk_to_an_input_that_passes_when_it_is_timed() {
    let mock = Mock::new(|call| match call.input {
        100..1000 if call.time <= LIMITS.time => ends(End::TimeLimit),
        1000.. => ends(End::TimeLimit),
        input => prints(digit_sum(input)),
    });
    let asleep = &checked(&HUGE, &mock, 1, Some(50)).findings[0];
    assert!(asleep.case == 100 && matches!(asleep.message, Some(Message::DidNotFinish { .. })));

    *mock.takes.lock().unwrap() = LIMITS.time.mul_f64(0.9);
    let clear = &checked(&HUGE, &mock, 1, Some(50)).findings[0];
    assert!(clear.case == 1000 && matches!(clear.message, Some(Message::RanOn { .. })));
    let near = &checked(&SMALL, &mock, 1, None).findings[0];
    assert!(near.case == 999 && matches!(near.message, Some(Message::NearTheLimit { .. })));
}

#[test]
fn a_timeout_that_a_second_process_does_not_repeat_is_not_called_one() {
    let mock = Mock::new(|call| match (call.input, call.engine) {
        (5, Engine::Snapshot) => ends(End::TimeLimit),
        (input, _) => prints(digit_sum(input)),
    });
    let kinds = Vec::from_iter(checked(&SMALL, &mock, 1, None).findings.iter().map(|it| it.kind));
    assert_eq!(kinds, [Kind::Unstable]);
}

#[test]
fn shrinking_a_given_input_keeps_its_kind_and_reports_nothing_else() {
    let mock = Mock::new(|call| match call.input {
        5000.. => ends(End::Crashed("SIGSEGV".into())),
        input => prints(digit_sum(input) + u64::from(input == 9)),
    });
    let shrunk = |case| shrink_input(&pool(1), &HUGE, &mock.subject(), &case, || {}).unwrap();
    assert_eq!(rows(&shrunk(123_456_789)), [(Kind::Crash, 5000, 1, Smallest::Proven)]);
    assert_eq!((rows(&shrunk(10)), shrunk(10).compared), (Vec::new(), 1));
}

#[test]
fn a_campaign_is_the_same_resumed_or_in_shards() {
    let subjects = [wrong_where(|call| call.input % 7 == 3).subject()];
    let run = |shard, steps: &[u64]| {
        let mut campaign = Campaign::new(&HUGE, &subjects, &[], 5, shard);
        for &cases in steps {
            let goal = Goal { cases: Some(cases), time: None };
            campaign.run(&pool(2), &subjects, goal, |_| Ok(())).unwrap();
        }
        campaign
    };
    let outcome = |campaign: Campaign<DigitSum>| {
        let results = campaign.results();
        (rows(&results.results[0]), results.results[0].compared, campaign.summary().cases)
    };
    let whole = outcome(run(Shard { number: 1, count: 1 }, &[700]));
    assert!(matches!(whole, (ref rows, 700, 700) if rows[0].1 == 3));
    assert_eq!(outcome(run(Shard { number: 1, count: 1 }, &[1, 250, 700])), whole);
    let [mut first, second] = [1, 2].map(|number| run(Shard { number, count: 2 }, &[700]));
    first.absorb(second);
    assert_eq!(outcome(first), whole);
}

#[test]
fn a_campaign_of_another_generator_keeps_its_findings_and_counts_and_goes_on() {
    let subjects = [wrong_where(|call| call.input % 7 == 3).subject()];
    let mut campaign = Campaign::new(&HUGE, &subjects, &[], 5, Shard { number: 1, count: 1 });
    let mut run_to = |cases, earlier: Option<u32>| {
        for progress in campaign.shards.values_mut() {
            progress.first_generator = earlier.unwrap_or(progress.first_generator);
        }
        let goal = Goal { cases: Some(cases), time: None };
        campaign.run(&pool(1), &subjects, goal, |_| Ok(())).unwrap();
        campaign.results().results.remove(0)
    };
    let (before, after) = (run_to(300, None), run_to(700, Some(0)));
    assert_eq!((before.compared, &before.notes[..]), (300, &[][..]));
    assert_eq!((after.compared, &after.notes[..]), (700, &[Note::OtherGenerator][..]));
    assert!(after.findings[0].count > before.findings[0].count);
}

#[test]
fn indices_are_claimed_from_the_lowest_and_below_the_end() {
    let mut indices = Indices::below(10);
    assert!(indices.remove(3) && !indices.remove(3) && indices.remove(0));
    assert_eq!((indices.first(), indices.count_below(5), indices.nth(2)), (1, 3, 4));
    let claims = [(5, 10), (2, 10), (5, 8), (5, 8)].map(|(most, end)| indices.claim(most, end));
    assert_eq!(claims, [Some(1..3), Some(4..6), Some(6..8), None]);
}
