//! The table of several subjects, such as a class's solutions: one row each.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::layout::{BETWEEN_HEADINGS, paragraph, table};
use super::{claim, order, problem};
use crate::support::text::excerpt;
use crate::task::Kind;
use crate::tasks::grid::subject::BUILTIN_PREFIX;
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, SCREEN_WIDTH, say};

const LONGEST_CELL: usize = 200;
/// However little room the other columns leave.
const NARROWEST_INPUT: usize = 10;
const INPUT_COLUMN: usize = 3;
pub const SCORE_COLUMN: usize = 4;

/// What a teacher wants to know of one subject. No text here has a control character.
pub struct ClassRow<'a> {
    pub result: &'a SubjectResult,
    pub name: String,
    pub verdict: String,
    /// The finding that the verdict is of.
    pub finding: Option<&'a Finding>,
    /// In words. For a subject that was not tested, why not.
    pub cause: String,
    /// On one line.
    pub input: String,
    pub score: Option<Score>,
}

/// A subject's points, or else how many of the given tests it passed. The share of generated
/// inputs that a wrong program passes says nothing of how wrong it is.
#[derive(Clone, Copy)]
pub struct Score {
    pub passed: u64,
    pub total: u64,
}

impl Score {
    fn of(result: &SubjectResult) -> Option<Score> {
        let of_tests = (result.tests_passed(), result.tests.len() as u64);
        let (passed, total) = result.points().unwrap_or(of_tests);
        (total > 0).then_some(Score { passed, total })
    }

    /// Rounded down, so that 100 means no failure.
    pub fn percent(self) -> u128 {
        100 * u128::from(self.passed) / u128::from(self.total)
    }
}

impl ClassRow<'_> {
    pub fn score_text(&self) -> String {
        self.score.map_or("-".to_owned(), |Score { passed, total }| format!("{passed}/{total}"))
    }

    /// The start of an input says nothing, so one that does not fit is given by its size.
    pub fn input_within(&self, width: usize, lang: Lang) -> String {
        match self.finding.filter(|_| self.input.width() > width) {
            Some(finding) => say!(lang, "input-below", size = problem::size(&finding.case, lang)),
            None => self.input.clone(),
        }
    }
}

pub fn rows(results: &[SubjectResult], lang: Lang) -> Vec<ClassRow<'_>> {
    let names = short_names(&results.iter().map(|it| it.subject.as_str()).collect_vec());
    let rows = results.iter().zip(names).map(|(result, name)| {
        let finding = order::groups(result).first().map(|group| group.first);
        let cause = finding.and_then(|it| it.cause).map(|it| lang.named("cause", it.name()));
        let error = error(result, lang).and_then(|error| error.lines().next());
        let error = error.map(|it| it.strip_prefix(&result.subject).unwrap_or(it));
        let error = error.map(|it| it.trim_matches([' ', ':', '：']));
        let input = finding.map(|it| it.input.lines().take(LONGEST_CELL).join(" / "));
        ClassRow {
            result,
            name: excerpt(&name, LONGEST_CELL),
            verdict: claim::verdict(result, lang),
            finding,
            cause: excerpt(cause.as_deref().or(error).unwrap_or_default(), LONGEST_CELL),
            input: excerpt(&input.unwrap_or_default(), LONGEST_CELL),
            score: Score::of(result),
        }
    });
    rows.collect()
}

/// Why a subject could not be tested.
pub fn error(result: &SubjectResult, lang: Lang) -> Option<&str> {
    result.error_zh.as_deref().filter(|_| lang == Lang::Zh).or(result.error.as_deref())
}

/// Without the folders that all files share. Where they lie in several, a file that has a folder to
/// itself goes by that folder, which is the student's name.
pub fn short_names(subjects: &[&str]) -> Vec<String> {
    let files = subjects.iter().filter(|it| !it.starts_with(BUILTIN_PREFIX)).collect_vec();
    let files_in = |folder: &str| files.iter().filter(|it| it.starts_with(folder)).count();
    let shared = files.first().and_then(|it| folders(it).rfind(|it| files_in(it) == files.len()));
    let shared = shared.unwrap_or_default().len();
    let are_in_folders = files.iter().filter(|it| it[shared..].contains('/')).count() > 1;
    let shorten = |subject: &&str| {
        if let Some(name) = subject.strip_prefix(BUILTIN_PREFIX) {
            return name.to_owned();
        }
        let is_own = |it: &&str| are_in_folders && files_in(it) == 1 && !it.ends_with("./");
        folders(subject).find(is_own).unwrap_or(subject)[shared..].trim_end_matches('/').to_owned()
    };
    subjects.iter().map(shorten).collect()
}

/// `a/` and `a/b/` for `a/b/c`.
fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..=at])
}

pub fn has_scores(results: &[SubjectResult]) -> bool {
    results.iter().any(|result| Score::of(result).is_some())
}

fn has_tests(results: &[SubjectResult]) -> bool {
    results.iter().any(|result| !result.tests.is_empty())
}

/// Those of a spreadsheet, which keeps its columns whatever the command.
pub fn all_headings(results: &[SubjectResult], lang: Lang) -> String {
    match has_tests(results) {
        true => say!(lang, "columns-class-of-tests"),
        false => say!(lang, "columns-class"),
    }
}

pub fn headings(results: &[SubjectResult], lang: Lang) -> String {
    let all = all_headings(results, lang);
    all.split(BETWEEN_HEADINGS)
        .take(SCORE_COLUMN + usize::from(has_scores(results)))
        .join(BETWEEN_HEADINGS)
}

/// What the table does not say by itself. It may be empty.
pub fn legend(results: &[SubjectResult], lang: Lang) -> String {
    let mut sentences =
        Vec::from_iter(match results.iter().any(|result| result.points().is_some()) {
            true => Some(say!(lang, "score-of-subtasks")),
            false => has_tests(results).then(|| say!(lang, "score-of-tests")),
        });
    let findings = || results.iter().flat_map(|result| &result.findings);
    let has_undefined = has_scores(results)
        && findings()
            .any(|found| found.kind == Kind::UndefinedBehaviour || found.also_undefined > 0);
    sentences.extend(has_undefined.then(|| say!(lang, "score-counts-undefined")));
    let has_more = results.iter().any(|result| order::groups(result).len() > 1);
    sentences.extend(has_more.then(|| say!(lang, "class-more-findings")));
    lang.join(&sentences)
}

/// For a terminal, where a cause goes by its name.
pub fn text(results: &[SubjectResult], lang: Lang) -> String {
    let (rows, headings) = (rows(results, lang), headings(results, lang));
    let render = |room: usize| {
        let cells = |row: &ClassRow| {
            let cause = row.finding.and_then(|found| found.cause).map_or("", |cause| cause.name());
            let (name, verdict) = (row.name.clone(), row.verdict.clone());
            let mut cells = vec![name, verdict, cause.to_owned(), row.input_within(room, lang)];
            cells.extend(has_scores(results).then(|| row.score_text()));
            cells
        };
        let mut headings = headings.split(BETWEEN_HEADINGS).map(str::to_owned).collect_vec();
        if headings[INPUT_COLUMN].width() > room {
            headings[INPUT_COLUMN] = say!(lang, "label-input");
        }
        let numbers = SCORE_COLUMN..SCORE_COLUMN + 1;
        table(&headings.join(BETWEEN_HEADINGS), numbers, rows.iter().map(cells))
    };
    let fits = |table: &String| table.lines().all(|line| line.width() <= SCREEN_WIDTH);
    let table = (NARROWEST_INPUT..SCREEN_WIDTH / 2).rev().map(render).find(fits);
    let legend = Some(legend(results, lang)).filter(|legend| !legend.is_empty());
    table.unwrap_or_else(|| render(NARROWEST_INPUT))
        + &legend.map(|legend| "\n".to_owned() + &paragraph(&legend)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_least_that_tells_a_subject_from_the_others() {
        let class =
            ["/c/007/src/a.c", "/c/bo/a.c", "/c/bo/b.c", "/c/b.py", "/c/x/1/a.c", "/c/x/2/a.c"];
        assert_eq!(short_names(&class), ["007", "bo/a.c", "bo/b.c", "b.py", "x/1", "x/2"]);
        assert_eq!(short_names(&["work/sol.cpp"]), ["sol.cpp"]);
        assert_eq!(short_names(&["builtin:dp", "work/sol.cpp"]), ["dp", "sol.cpp"]);
        assert_eq!(short_names(&["builtin:dp", "./a.c", "../b.c"]), ["dp", "./a.c", "../b.c"]);
    }
}
