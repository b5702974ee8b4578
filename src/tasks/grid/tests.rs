//! The posts' algorithms show exactly their measured faults, however the work is divided.

use std::time::Duration;

use indicatif::ProgressBar;

use super::subject::builtin;
use super::{Problem, Scope};
use crate::search::{
    CheckOptions, Finding, Focus, Goal, Pool, Smallest, SubjectResult, Verb, check,
};
use crate::store::brief_json;
use crate::tasks::results::{self, Results};

const WHOLE: Goal = Goal { time: Some(Duration::MAX), cases: None };

fn checked(port: &str, problem: &Problem, jobs: usize, goal: Goal) -> SubjectResult<Problem> {
    let subject = builtin(&format!("builtin:{port}"), false, problem).unwrap().unwrap();
    let pool = Pool::new(Some(jobs), ProgressBar::hidden()).unwrap();
    check(&pool, problem, &subject, CheckOptions { seed: 1, goal, focus: Focus::EveryFinding })
        .unwrap()
        .result
}

/// Each finding as `cause count: input -> printed / right`.
fn rows(port: &str, name: &str, max_size: Option<u32>) -> Vec<String> {
    let problem = Problem::load(name, Scope { max_size, no_promises: false }).unwrap();
    let row = |finding: &Finding<Problem>| {
        assert_eq!(finding.legal, max_size.is_none());
        assert_eq!(finding.smallest, Smallest::Proven);
        let (cause, input) =
            (finding.cause.unwrap().name(), finding.input.trim().replace('\n', "/"));
        let printed = finding.actual.as_deref().unwrap_or("UB");
        format!(
            "{cause} {}: {input} -> {printed} / {}",
            finding.count,
            finding.expected.as_ref().unwrap()
        )
    };
    checked(port, &problem, 2, WHOLE).findings.iter().map(row).collect()
}

#[test]
fn the_first_post_is_right_inside_its_limits() {
    for port in ["blog-cell-formula", "blog-cell-dp"] {
        let result = checked(port, &Problem::named("zzuli1894"), 2, WHOLE);
        assert!(result.findings.is_empty() && result.exhaustive && result.compared == 9455);
    }
}

#[test]
fn the_first_post_stops_working_past_its_limits() {
    assert_eq!(
        rows("blog-cell-formula", "zzuli1894", Some(31)),
        ["index-out-of-bounds 959: 1/31 1 2 -> UB / 368504682"]
    );
    assert!(rows("blog-cell-dp", "zzuli1894", Some(34)).is_empty());
    let overflow = rows("blog-cell-dp", "zzuli1894", Some(35));
    assert!(
        matches!(&overflow[..], [row] if row.starts_with("overflow-64") && row.ends_with("1/35 1 2 -> -547700104 / 34643904"))
    );
}

#[test]
fn the_first_posts_search_ignores_a_broken_start_at_each_size_it_finishes() {
    assert_eq!(rows("blog-cell-bfs", "zzuli1894", None), ["start-ignored 9: 1/2 1 1 -> 2 / -1"]);
}

#[test]
fn the_miscopied_formulas() {
    assert_eq!(
        rows("formula-no-start-guard", "zzuli1894", None),
        ["zero-for-unreachable 29: 1/2 1 1 -> 0 / -1"]
    );
    assert_eq!(
        rows("formula-early-mod", "zzuli1894", None),
        ["negative-modulo 3531: 1/18 1 3 -> -232116514 / 767883493"]
    );
}

#[test]
fn the_second_post_has_two_faults() {
    let faults = ["marker-printed 2884: 1 1 0 3 -> -1 / 0", "start-ignored 756: 1 1 1 2 -> 2 / 0"];
    assert_eq!(rows("blog-horse-bfs", "noip2002", None), faults);
    let result = checked("blog-horse-bfs", &Problem::named("noip2002"), 2, WHOLE);
    let evidence = result.findings[1].diagnosis.as_ref().unwrap();
    assert_eq!((evidence.failing, evidence.passing, evidence.misses), (756, 171_960, 0));
}

#[test]
fn the_third_post() {
    let bad_index = "index-out-of-bounds 16000: 1 1 0 1 -> UB / 1";
    assert_eq!(rows("blog-horse-dp", "p1002", None), [bad_index]);
    assert_eq!(
        rows("blog-horse-dp", "noip2002", None),
        [bad_index, "start-ignored 756: 1 1 1 2 -> 2 / 0"]
    );
    let faults =
        ["index-out-of-bounds 59600: 1 1 0 1 -> UB / 1", "goal-ignored 871: 1 1 2 3 -> 2 / 0"];
    assert_eq!(rows("blog-horse-dfs", "p1002", None), faults);
}

#[test]
fn a_search_compares_many_cases_and_reports_the_rest_as_skipped() {
    for solver in ["dfs", "bfs"] {
        let result = checked(solver, &Problem::named("p1002"), 2, WHOLE);
        assert!(result.compared >= 30_000 && !result.exhaustive && result.findings.is_empty());
        assert_eq!(result.compared + result.skipped, 175_200);
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    for (port, name, cases) in [("blog-horse-dp", "noip2002", 30_000), ("dfs", "grid", 1000)] {
        let run =
            |jobs| checked(port, &Problem::named(name), jobs, Goal { cases: Some(cases), ..WHOLE });
        let alone = run(1);
        assert_eq!((alone.compared + alone.skipped, alone.exhaustive), (cases, false));
        let json = |result| {
            let plain = results::SubjectResult::of(result, None);
            brief_json(&Results::new(Verb::Check, None, vec![plain])).unwrap()
        };
        assert_eq!(json(alone), json(run(5)));
    }
}

#[test]
fn a_sweep_cut_short_claims_no_more_than_it_ran() {
    let plan = Goal { time: Some(Duration::from_nanos(1)), ..WHOLE };
    let result = checked("dp", &Problem::named("p1002"), 1, plan);
    assert!(!result.exhaustive && result.seconds_to_finish.is_some());
    assert!((1..1000).contains(&result.compared));
}
