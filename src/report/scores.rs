//! Points by subtask, and the table of subjects against tests.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::class;
use super::layout::{BETWEEN_HEADINGS, paragraph, table};
use crate::search::TestVerdict;
use crate::support::text::excerpt;
use crate::task::Kind;
use crate::tasks::results::{SubjectResult, SubtaskOutcome};
use crate::wording::{Lang, SCREEN_WIDTH, say};

const LONGEST_NAME: usize = 30;
/// Any mark fits in this, with the gap after it.
const LEAST_COLUMN: usize = 5;

/// A check has only looked for failures, so it claims less than given tests do.
pub fn sentence(result: &SubjectResult, lang: Lang) -> Option<String> {
    let (earned, total) = result.points()?;
    let names = |is_wanted: fn(&&SubtaskOutcome) -> bool| {
        let wanted = result.subtasks.iter().filter(is_wanted);
        let names = wanted.map(|subtask| excerpt(&subtask.name, LONGEST_NAME));
        Some(names.collect_vec().join(&say!(lang, "between-items"))).filter(|all| !all.is_empty())
    };
    let whole = names(|subtask| subtask.earned == subtask.score && !subtask.untested);
    let points = match whole {
        _ if result.tests.is_empty() && result.findings.is_empty() => None,
        Some(names) if result.tests.is_empty() => {
            Some(say!(lang, "points-found", earned, total, names))
        }
        Some(names) if earned < total => {
            Some(say!(lang, "points-with-subtasks", earned, total, names))
        }
        _ => Some(say!(lang, "points", earned, total)),
    };
    let untested =
        names(|subtask| subtask.untested).map(|names| say!(lang, "subtasks-untested", names));
    Some(lang.join(&Vec::from_iter(points.into_iter().chain(untested))))
        .filter(|text| !text.is_empty())
}

/// As judges write it.
pub fn mark(verdict: TestVerdict) -> &'static str {
    match verdict {
        TestVerdict::Passed => "AC",
        TestVerdict::Uncompared => "?",
        TestVerdict::Skipped => "-",
        TestVerdict::Failed(Kind::WrongAnswer) => "WA",
        TestVerdict::Failed(Kind::UndefinedBehaviour) => "UB",
        TestVerdict::Failed(Kind::Crash) => "RE",
        TestVerdict::Failed(Kind::TimeLimit) => "TLE",
        TestVerdict::Failed(Kind::MemoryLimit) => "MLE",
        TestVerdict::Failed(Kind::OutputLimit) => "OLE",
        TestVerdict::Failed(Kind::Unstable) => "UNS",
    }
}

/// One row a subject, in as many blocks as the screen needs.
pub fn table_of_tests(results: &[SubjectResult], lang: Lang) -> Option<String> {
    let tests = &results.first().filter(|first| results.len() > 1 && first.tests.len() > 1)?.tests;
    // The last part of a name is enough, where it tells the tests apart.
    let ends = tests.iter().filter_map(|test| test.name.rsplit('/').next()).collect_vec();
    let names = match ends.iter().all_unique() {
        true => ends,
        false => tests.iter().map(|test| test.name.as_str()).collect(),
    };
    let names =
        names.iter().map(|name| excerpt(&name.replace('|', "¦"), LONGEST_NAME)).collect_vec();
    let (rows, corner) = (class::rows(results, lang), say!(lang, "column-name"));
    let subjects = rows.iter().map(|row| excerpt(&row.name, LONGEST_NAME)).collect_vec();
    let room = SCREEN_WIDTH - subjects.iter().chain([&corner]).map(|name| name.width()).max()?;
    let column = names.iter().map(|name| name.width() + 2).max()?.max(LEAST_COLUMN);
    let places = (0..tests.len()).collect_vec();
    let mut blocks = places.chunks(room / column).map(|places| {
        let headings = [&corner].into_iter().chain(places.iter().map(|&at| &names[at]));
        let row = |(name, result): (&String, &SubjectResult)| {
            let marks = places
                .iter()
                .map(|&at| result.tests.get(at).map_or("-", |test| mark(test.verdict)));
            [name.as_str()].into_iter().chain(marks).map(str::to_owned).collect()
        };
        table(
            &headings.format(BETWEEN_HEADINGS).to_string(),
            0..0,
            subjects.iter().zip(results).map(row),
        )
    });
    let shown = results.iter().flat_map(|result| &result.tests).map(|test| test.verdict);
    let legend = shown.unique_by(|&verdict| mark(verdict)).map(|verdict| {
        let meaning = match verdict {
            TestVerdict::Passed => say!(lang, "mark-passed"),
            TestVerdict::Uncompared => say!(lang, "mark-uncompared"),
            TestVerdict::Skipped => say!(lang, "mark-skipped"),
            TestVerdict::Failed(kind) => lang.named("kind", kind.name()),
        };
        format!("{} {meaning}", mark(verdict))
    });
    Some(
        blocks.join("\n")
            + "\n"
            + &paragraph(&legend.collect_vec().join(&say!(lang, "between-items"))),
    )
}
