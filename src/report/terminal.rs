//! A subject's result as terminal text.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::brief::subject_name;
use super::diagnostic::{Diagnostics, example};
use super::layout::{paragraph, table};
use super::{claim, class, command, explain, notes, order, problem};
use crate::search::Verb;
use crate::support::text::excerpt;
use crate::task::Kind;
use crate::tasks::AnyCase;
use crate::tasks::results::{Results, SubjectResult};
use crate::wording::{Lang, SCREEN_WIDTH, grouped, say};

/// What `check` and `run` print: a table of several subjects, and each one that was tested.
pub fn checked(results: &Results, folder: Option<&Path>, lang: Lang) -> String {
    let tested = || results.results.iter().filter(|result| result.error.is_none());
    let mut parts =
        Vec::from_iter((results.results.len() > 1).then(|| class::text(&results.results, lang)));
    parts.extend(tested().map(|it| result(it, folder, lang)));
    let seed = results.seed.filter(|_| tested().any(|result| result.domain.is_none()));
    parts.extend(seed.map(|seed| say!(lang, "terminal-seed", seed) + "\n"));
    let fix = tested().find_map(command::fix).filter(|_| results.command == Verb::Check);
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
}

pub fn found_so_far(subject: &str, found: &FirstFailure, lang: Lang) -> String {
    let subject = excerpt(subject, 200);
    let kind = lang.named("kind", found.kind.name());
    let heading = match found.legal {
        true => say!(lang, "found-so-far", subject, kind),
        false => say!(lang, "found-so-far-past-statement", subject, kind),
    };
    let printed = found.actual.filter(|_| !found.kind.is_limit());
    paragraph(&heading) + &example(&found.input, found.expected, printed, lang)
}

/// What `shrink` prints. `start` is the input that it was given.
pub fn shrunk(
    result: &SubjectResult,
    start: &AnyCase,
    folder: Option<&Path>,
    lang: Lang,
) -> String {
    let Some(finding) = result.findings.first() else { return String::new() };
    let size = |case| problem::size(case, lang);
    let to = size(&finding.case);
    let progress = say!(lang, "terminal-shrunk", to, from = size(start), runs = result.compared);
    let title = match explain::title(finding, lang) {
        title if finding.legal => title,
        title => say!(lang, "terminal-shrunk-past-statement", title),
    };
    let body = Diagnostics { result, folder, lang }.body(finding);
    let (heading, title) = (headed(result, &progress, lang), paragraph(&title));
    format!("{heading}\n{title}{body}{}", noted(result, lang))
}

/// What was verified, or each finding. `folder` is where the inputs were saved.
pub fn result(result: &SubjectResult, folder: Option<&Path>, lang: Lang) -> String {
    let mut text = headed(result, &claim::headline(result, lang), lang);
    let claims = [
        claim::samples(result, lang),
        claim::time_ran_out(result, lang),
        claim::sample(result, lang),
        claim::slowest(result, folder, lang),
    ];
    let claims = claims.into_iter().flatten().chain(claim::given_tests(result, lang));
    text.extend(claims.map(|claim| paragraph(&claim)));
    text + &findings(result, folder, lang) + &noted(result, lang)
}

pub fn heading(result: &SubjectResult, lang: Lang) -> String {
    say!(lang, "terminal-heading", subject = subject_name(result), problem = result.task.name())
}

/// The verdict gets a line of its own where it does not fit beside the heading.
fn headed(result: &SubjectResult, verdict: &str, lang: Lang) -> String {
    let heading = heading(result, lang);
    match lang.join(&[heading.clone(), verdict.to_owned()]) {
        line if line.width() <= SCREEN_WIDTH => line + "\n",
        _ => heading + "\n" + &paragraph(verdict),
    }
}

fn noted(result: &SubjectResult, lang: Lang) -> String {
    let notes = notes::plain(result, lang);
    let gap = if notes.is_empty() || result.findings.is_empty() { "" } else { "\n" };
    let notes = notes.iter().map(|note| paragraph(&say!(lang, "terminal-note", note)));
    gap.to_owned() + &notes.collect::<String>()
}

pub fn findings(result: &SubjectResult, folder: Option<&Path>, lang: Lang) -> String {
    let (diagnostics, groups) = (Diagnostics { result, folder, lang }, order::groups(result));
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
