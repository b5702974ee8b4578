//! A subject's result as terminal text.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::brief::subject_name;
use super::diagnostic::{Diagnostics, dialogue, example};
use super::layout::{Detail, paragraph, table};
use super::{claim, class, command, explain, notes, order, problem, scores};
use crate::search::Verb;
use crate::support::text::excerpt;
use crate::task::Kind;
use crate::tasks::AnyCase;
use crate::tasks::results::{Results, SubjectResult};
use crate::wording::{Lang, SCREEN_WIDTH, grouped, say};

/// What `check` and `run` print: a table of several subjects, and each one that was tested.
pub fn checked(results: &Results, folder: Option<&Path>, lang: Lang, detail: Detail) -> String {
    let is_full = detail == Detail::Full;
    let tested = || results.results.iter().filter(|result| result.error.is_none());
    let mut parts =
        Vec::from_iter((results.results.len() > 1).then(|| class::text(&results.results, lang)));
    parts.extend(scores::table_of_tests(&results.results, lang));
    parts.extend(tested().map(|one| result(one, folder, lang, detail)));
    let seed = results.seed.filter(|_| is_full && tested().any(|result| result.domain.is_none()));
    parts.extend(seed.map(|seed| say!(lang, "terminal-seed", seed) + "\n"));
    // A finding that has a cause has its own next step.
    let lacks_advice = |result: &&SubjectResult| {
        let first = order::groups(result).first().map(|group| group.first);
        is_full || (results.results.len() == 1 && first.is_some_and(|first| first.cause.is_none()))
    };
    let fix = tested().filter(lacks_advice).find_map(command::fix);
    let fix = fix.filter(|_| results.command == Verb::Check);
    parts.extend(fix.map(|command| format!("{}\n   {command}\n", say!(lang, "try-fix"))));
    parts.join("\n")
}

/// The first confirmed failure of a check that goes on.
pub struct FirstFailure<'a> {
    pub kind: Kind,
    pub legal: bool,
    pub input: String,
    pub expected: &'a Option<String>,
    pub actual: Option<&'a str>,
    pub dialogue: Option<&'a str>,
}

pub fn found_so_far(subject: &str, found: &FirstFailure, lang: Lang) -> String {
    let subject = excerpt(subject, 200);
    let kind = lang.named("kind", found.kind.name());
    let heading = match found.legal {
        true => say!(lang, "found-so-far", subject, kind),
        false => say!(lang, "found-so-far-past-statement", subject, kind),
    };
    let printed = found.actual.filter(|_| !found.kind.is_limit());
    let shown = match found.dialogue {
        Some(said) => dialogue(&found.input, said, lang),
        None => example(&found.input, found.expected, printed, lang),
    };
    paragraph(&heading) + &shown
}

/// What `shrink` prints. `start` is the input that it was given.
pub fn shrunk(
    result: &SubjectResult,
    start: &AnyCase,
    folder: Option<&Path>,
    lang: Lang,
    detail: Detail,
) -> String {
    let Some(finding) = result.findings.first() else { return String::new() };
    let size = |case| problem::size(case, lang);
    let to = size(&finding.case);
    let progress = say!(lang, "terminal-shrunk", to, from = size(start), runs = result.compared);
    let title = match explain::title(finding, lang) {
        title if finding.legal => title,
        title => say!(lang, "terminal-shrunk-past-statement", title),
    };
    let diagnostics = Diagnostics { result, folder, lang, detail };
    let mut body = diagnostics.body(finding);
    if detail == Detail::Brief {
        body += &diagnostics.smallest(finding);
    }
    let (heading, title) = (headed(result, &progress, lang), paragraph(&title));
    format!("{heading}\n{title}{body}{}", noted(result, lang, detail))
}

/// What was verified, or each finding. `folder` is where the inputs were saved.
pub fn result(result: &SubjectResult, folder: Option<&Path>, lang: Lang, detail: Detail) -> String {
    let is_full = detail == Detail::Full;
    let mut text = headed(result, &claim::headline(result, lang), lang);
    let passes_samples = result.samples.is_some_and(|samples| samples.passed == samples.total);
    let claims = [
        claim::samples(result, lang).filter(|_| is_full || !passes_samples),
        claim::time_ran_out(result, lang),
        claim::sample(result, lang).filter(|_| is_full || claim::is_little(result)),
        claim::slowest(result, folder, lang),
        scores::sentence(result, lang),
    ];
    let claims = claims.into_iter().flatten().chain(claim::given_tests(result, lang));
    text.extend(claims.map(|claim| paragraph(&claim)));
    text + &findings(result, folder, lang, detail) + &noted(result, lang, detail)
}

pub fn heading(result: &SubjectResult, lang: Lang) -> String {
    let subject = subject_name(result);
    match problem::name(&result.task) {
        Some(problem) => say!(lang, "terminal-heading", subject, problem),
        None => say!(lang, "terminal-heading-alone", subject),
    }
}

/// The verdict gets a line of its own where it does not fit beside the heading.
fn headed(result: &SubjectResult, verdict: &str, lang: Lang) -> String {
    let heading = heading(result, lang);
    match lang.join(&[heading.clone(), verdict.to_owned()]) {
        line if line.width() <= SCREEN_WIDTH => line + "\n",
        _ => heading + "\n" + &paragraph(verdict),
    }
}

fn noted(result: &SubjectResult, lang: Lang, detail: Detail) -> String {
    let notes = notes::shown(result, lang, detail);
    let gap = if notes.is_empty() || result.findings.is_empty() { "" } else { "\n" };
    let notes = notes.iter().map(|note| paragraph(&say!(lang, "terminal-note", note)));
    gap.to_owned() + &notes.collect::<String>()
}

pub fn findings(
    result: &SubjectResult,
    folder: Option<&Path>,
    lang: Lang,
    detail: Detail,
) -> String {
    let (diagnostics, groups) =
        (Diagnostics { result, folder, lang, detail }, order::groups(result));
    groups
        .iter()
        .zip(1..)
        .map(|(it, number)| format!("\n{}", diagnostics.numbered(number, it)))
        .collect()
}

/// The counts of a campaign, one row a subject.
pub fn summary(results: &[SubjectResult], lang: Lang) -> String {
    let rows = results.iter().map(|result| {
        [vec![subject_name(result)], counts(result).to_vec(), vec![claim::verdict(result, lang)]]
            .concat()
    });
    table(&say!(lang, "columns-summary"), 1..4, rows)
}

pub fn counts(result: &SubjectResult) -> [String; 3] {
    [result.compared, result.skipped, result.failed()].map(grouped)
}
