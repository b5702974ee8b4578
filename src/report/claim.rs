//! What a result claims, in words that go no further than what was run.

use std::path::Path;

use itertools::Itertools;

use super::{order, problem};
use crate::search::{SampleCount, Sampled, Slowest, Smallest, TestVerdict};
use crate::support::text::excerpt;
use crate::task::{Kind, Note};
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, say};

/// Fewer random cases than this are little to rest a pass on.
const FEW_CASES: u64 = 500;
const MOST_TESTS_NAMED: usize = 30;

pub fn headline(result: &SubjectResult, lang: Lang) -> String {
    let (passed, total) = (result.tests_passed(), result.tests.len());
    if total > 0 {
        return say!(lang, "headline-tests", passed, total);
    }
    let count = order::groups(result).len();
    if !result.task.has_answers() {
        let inputs = result.compared.saturating_add(result.skipped);
        return match count {
            0 => say!(lang, "headline-only-ran", inputs),
            _ => say!(
                lang,
                "headline-findings",
                count,
                covered = say!(lang, "covered-generated", compared = inputs)
            ),
        };
    }
    let covered = coverage(result, lang);
    let verdict = match count {
        0 if result.compared == 0 => say!(lang, "headline-nothing-compared"),
        0 if result.exhaustive => say!(lang, "headline-right", covered),
        0 => say!(lang, "headline-no-failure", covered),
        count => say!(lang, "headline-findings", count, covered),
    };

    match result.skipped {
        0 => verdict,
        skipped => say!(lang, "headline-with-skipped", verdict, skipped),
    }
}

fn coverage(result: &SubjectResult, lang: Lang) -> String {
    let compared = result.compared;
    let covered = match result.domain.map(|size| problem::domain(&result.task, size, lang)) {
        Some(domain) if result.exhaustive => say!(lang, "covered-all", domain),
        Some(domain) => say!(lang, "covered-part", compared, domain),
        None => say!(lang, "covered-generated", compared),
    };
    match result.inputs_of_several_tests {
        0 => covered,
        count => say!(lang, "covered-with-several", covered, count),
    }
}

/// What a pass on sampled inputs rests on. Where it ended with the pretests, a note may say why.
pub fn sample(result: &SubjectResult, lang: Lang) -> Option<String> {
    let Sampled { pretests, tiny, random } =
        result.sampled.filter(|_| result.findings.is_empty())?;
    let tried = match tiny {
        0 => say!(lang, "sample-all-random", count = pretests.saturating_add(random)),
        _ => say!(lang, "sample-tried", pretests, tiny, random),
    };
    match tiny.max(random) {
        0 if result.notes.iter().any(Note::ends_comparing) => None,
        0 => {
            Some(say!(lang, "sample-is-little", tried = say!(lang, "sample-only-first", pretests)))
        }
        _ if is_little(result) => Some(say!(lang, "sample-is-little", tried)),
        _ => Some(tried),
    }
}

/// Whether a pass rests on few inputs.
pub fn is_little(result: &SubjectResult) -> bool {
    result.sampled.is_some_and(|tried| tried.random < FEW_CASES || result.compared < result.skipped)
}

/// `folder` is where its input was saved.
pub fn slowest(result: &SubjectResult, folder: Option<&Path>, lang: Lang) -> Option<String> {
    let Slowest { seconds, limit_seconds: limit, size, file, .. } = result.slowest.as_ref()?;
    let run = say!(lang, "slowest-run", seconds = format!("{seconds:.2}"), limit, size);
    let saved = folder
        .zip(file.as_ref())
        .map(|(folder, file)| say!(lang, "slowest-saved", file = folder.join(file).display()));
    Some(lang.join(&Vec::from_iter([run].into_iter().chain(saved))))
}

/// Whether a judge would accept its runs of the samples.
pub fn samples(result: &SubjectResult, lang: Lang) -> Option<String> {
    let SampleCount { passed, failed, total } = result.samples?;
    let outcome = match (passed, failed) {
        (0, 0) => return None,
        (_, 1..) => say!(lang, "samples-fail", failed, total),
        _ if passed < total => say!(lang, "samples-partly-run", passed, total),
        _ if result.findings.is_empty() => say!(lang, "samples-pass", total),
        _ => say!(lang, "samples-pass-only", total),
    };
    // A smaller `--max-size` leaves some out.
    Some(match result.task.scope_flags().join(" ").as_str() {
        "" => say!(lang, "samples", outcome),
        flags => say!(lang, "samples-in-scope", outcome, flags),
    })
}

/// For each verdict but a plain pass, the given tests that got it.
pub fn given_tests(result: &SubjectResult, lang: Lang) -> Vec<String> {
    let verdicts = result.tests.iter().map(|test| test.verdict).unique_by(|&it| <&str>::from(it));
    let sentence = |verdict| {
        let all = result.tests.iter().filter(|test| test.verdict == verdict).collect_vec();
        let mut names =
            all.iter().take(MOST_TESTS_NAMED).map(|it| excerpt(&it.name, 80)).collect_vec();
        names.extend((all.len() > names.len()).then(|| say!(lang, "more-items", all = all.len())));
        let names = names.join(&say!(lang, "between-items"));
        match verdict {
            TestVerdict::Passed => None,
            TestVerdict::Uncompared => Some(say!(lang, "tests-uncompared", names)),
            TestVerdict::Skipped => Some(say!(lang, "tests-skipped", names)),
            TestVerdict::Failed(kind) => {
                Some(say!(lang, "tests-failed", names, kind = lang.named("kind", kind.name())))
            }
        }
    };
    verdicts.filter_map(sentence).collect()
}

/// The wrong answers behind a finding of undefined behaviour.
pub fn also_wrong(result: &SubjectResult, count: u64, lang: Lang) -> String {
    // The note on runs that were cut short says where even this is too few.
    let count = counted(result, count, result.exhaustive, lang);
    say!(lang, "also-wrong-on", count)
}

pub fn also_undefined(finding: &Finding, lang: Lang) -> Option<String> {
    (finding.also_undefined > 0)
        .then(|| say!(lang, "also-undefined-on", count = finding.also_undefined))
}

/// The verdict in a table's cell: that of the first finding, and how many more there are.
pub fn verdict(result: &SubjectResult, lang: Lang) -> String {
    let groups = order::groups(result);
    let kind = match groups.first().map(|group| group.first) {
        _ if result.error.is_some() => return say!(lang, "verdict-untested"),
        None => return without_findings(result, lang),
        Some(first) if first.legal => lang.named("kind", first.kind.name()),
        Some(_) => say!(lang, "verdict-only-past-statement"),
    };
    if groups.len() > 1 { format!("{kind} +{}", groups.len() - 1) } else { kind }
}

/// The verdict in a table's cell, for a subject that was tested and has no finding.
pub fn without_findings(result: &SubjectResult, lang: Lang) -> String {
    let are_all =
        |verdict| !result.tests.is_empty() && result.tests.iter().all(|it| it.verdict == verdict);
    match result.compared {
        _ if are_all(TestVerdict::Passed) => say!(lang, "verdict-tests-passed"),
        _ if !result.task.has_answers() => say!(lang, "verdict-only-ran"),
        0 => say!(lang, "verdict-nothing-compared"),
        _ if result.exhaustive => say!(lang, "verdict-right"),
        _ => say!(lang, "verdict-no-failure"),
    }
}

/// Whether a finding's count is of every input that fails so. Inputs of several tests are sampled,
/// and only those that are run again can prove unstable.
pub fn is_count_exact(result: &SubjectResult, finding: &Finding) -> bool {
    result.exhaustive && !finding.case.has_several_tests() && finding.kind != Kind::Unstable
}

/// A program that has hit a limit slows down on the larger boards to come, so no time is promised.
pub fn time_ran_out(result: &SubjectResult, lang: Lang) -> Option<String> {
    let time = match result.domain.and(result.seconds_to_finish)? {
        seconds @ ..600 => format!("{seconds}s"),
        seconds @ 600..36_000 => format!("{}m", seconds.div_ceil(60)),
        seconds => format!("{}h", seconds.div_ceil(3600)),
    };
    Some(match result.findings.iter().any(|finding| finding.kind.is_limit()) {
        true => say!(lang, "time-ran-out-at-limit", time),
        false => say!(lang, "time-ran-out", time),
    })
}

pub fn expected(answer: &Option<String>, lang: Lang) -> String {
    match answer.as_deref() {
        None => say!(lang, "expected-unknown"),
        Some("") => say!(lang, "printed-nothing"),
        Some(text) => text.to_owned(),
    }
}

/// What a program had printed when it was stopped at a limit is not kept.
pub fn printed(finding: &Finding) -> Option<&str> {
    finding.actual.as_deref().filter(|_| !finding.kind.is_limit())
}

/// How many inputs fail so. Generated cases may repeat, so they are not called inputs.
pub fn failing(result: &SubjectResult, finding: &Finding, lang: Lang) -> String {
    counted(result, finding.count, is_count_exact(result, finding), lang)
}

fn counted(result: &SubjectResult, count: u64, is_exact: bool, lang: Lang) -> String {
    if !result.tests.is_empty() {
        return say!(lang, "failing-tests", count);
    }
    let count = match result.domain {
        Some(_) => say!(lang, "failing-inputs", count),
        None => say!(lang, "failing-cases", count),
    };
    match is_exact {
        true => count,
        false => say!(lang, "failing-at-least", count),
    }
}

pub fn smallest(finding: &Finding, lang: Lang) -> String {
    match finding.smallest {
        Smallest::Proven => say!(lang, "smallest-proven"),
        Smallest::Local if finding.kind == Kind::TimeLimit => say!(lang, "smallest-well-over"),
        Smallest::Local => say!(lang, "smallest-local"),
    }
}
