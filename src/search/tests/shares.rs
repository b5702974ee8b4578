//! The shares of the classes of cost, and the climb, on programs whose times are known exactly.

use super::toy::{FULL_SIZE, WITH_RECIPES};
use super::*;

const MILLISECOND: Duration = Duration::from_millis(1);

fn timed(needs: impl Fn(u64) -> Duration + Send + Sync + 'static) -> Arc<Mock> {
    Mock::timed(move |call| needs(call.input), |call| prints(digit_sum(call.input)))
}

fn run(mock: &Arc<Mock>, cases: Option<u64>, focus: Focus) -> SubjectResult<DigitSum> {
    let goal = Goal { cases, time: Some(Duration::from_secs(10)) };
    let pool = Pool { clock: mock.clock.clone(), ..pool(1) };
    check(&pool, &WITH_RECIPES, &mock.subject(), CheckOptions { seed: 1, goal, focus })
        .unwrap()
        .result
}

/// At full size, the last recipe takes `worst`, and the first a hundredth of that.
fn by_recipe(worst: Duration) -> Arc<Mock> {
    timed(move |input| match (input / 1000, input % 1000) {
        (size @ ..=FULL_SIZE, recipe) => {
            MILLISECOND
                + worst.mul_f64(size as f64 / FULL_SIZE as f64 * (recipe as f64 + 10.0) / 1009.0)
        }
        _ => MILLISECOND,
    })
}

#[test]
fn cheap_inputs_keep_their_share_however_slow_the_others_are() {
    for slow in [10, 400] {
        let mock = timed(move |input| if input < 1000 { MILLISECOND } else { slow * MILLISECOND });
        run(&mock, None, Focus::EveryFinding);
        let cheap = mock.count(|call| call.input < 1000);
        assert!(cheap > 4000 && mock.count(|call| call.input > FULL_SIZE * 1001) > 5, "{cheap}");
    }
}

#[test]
fn the_classes_share_a_number_of_cases_exactly() {
    let mock = timed(|_| MILLISECOND);
    assert_eq!(run(&mock, Some(1003), Focus::EveryFinding).compared, 1003);
    assert_eq!(
        mock.count(|call| call.engine == Engine::Snapshot && call.input > FULL_SIZE * 1001),
        101
    );
}

#[test]
fn the_climb_passes_the_limit_with_a_recipe_that_it_did_not_start_from() {
    let result = run(&by_recipe(8000 * MILLISECOND), Some(20_000), Focus::RunningTime);
    assert_eq!(result.findings[0].kind, Kind::TimeLimit);
    assert!(result.findings[0].case % 1000 > 100 && result.slowest.is_none());
}

#[test]
fn a_pass_has_the_slowest_run_and_more_time_finds_a_slower_one() {
    let slowest = |focus| run(&by_recipe(900 * MILLISECOND), None, focus).slowest.unwrap();
    let (usual, all_out) = (slowest(Focus::EveryFinding), slowest(Focus::RunningTime));
    assert!(usual.input.starts_with("1000000") && usual.limit_seconds == 1.0, "{usual:?}");
    assert!(usual.seconds < all_out.seconds && all_out.seconds > 0.3, "{usual:?} {all_out:?}");
}
