//! The table of subjects as a file for a spreadsheet.

use anyhow::Result;
use csv::{Terminator, WriterBuilder};

use super::layout::BETWEEN_HEADINGS;
use super::{class, scores};
use crate::support::text::excerpt;
use crate::tasks::results::SubjectResult;
use crate::wording::{Lang, say};

/// Without it Excel reads the file in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub fn table(results: &[SubjectResult], lang: Lang) -> Result<Vec<u8>> {
    let start = BYTE_ORDER_MARK.as_bytes().to_vec();
    let mut file = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(start);
    let headings = [class::all_headings(results, lang), say!(lang, "columns-csv")];
    let headings = headings.iter().flat_map(|all| all.split(BETWEEN_HEADINGS)).map(str::to_owned);
    let has_points = results.iter().any(|result| result.points().is_some());
    let tests = results.first().map_or(&[][..], |first| &first.tests);
    let more = has_points.then(|| say!(lang, "column-points")).into_iter();
    let more = more.chain(tests.iter().map(|test| as_text(&excerpt(&test.name, 200))));
    file.write_record(headings.chain(more))?;
    for row in class::rows(results, lang) {
        let (path, problem) =
            (excerpt(&row.result.subject, 1000), row.result.task.name_and_scope());
        let texts = [&row.name, &row.verdict, &row.cause, &row.input].map(|it| as_text(it));
        let has_tests = !row.result.tests.is_empty();
        let numbers = [
            row.score.map(|it| it.percent().to_string()),
            has_tests.then(|| row.result.tests_passed().to_string()),
            has_tests.then(|| row.result.tests.len().to_string()),
            row.finding.and_then(|it| it.line).map(|it| it.to_string()),
        ];
        let numbers = numbers.map(Option::unwrap_or_default);
        let points = row.result.points().map(|(earned, _)| earned.to_string());
        let marks = (0..tests.len())
            .map(|at| row.result.tests.get(at).map(|test| as_text(scores::mark(test.verdict))));
        let more =
            has_points.then_some(points).into_iter().chain(marks).map(Option::unwrap_or_default);
        let last = [as_text(&path), as_text(&problem)].into_iter().chain(more);
        file.write_record(texts.into_iter().chain(numbers).chain(last))?;
    }
    Ok(file.into_inner()?)
}

/// An apostrophe keeps a spreadsheet from reading a formula, a number, a date or a truth value.
fn as_text(cell: &str) -> String {
    let lower = cell.to_lowercase();
    let is_date = MONTHS.iter().any(|month| lower.starts_with(month))
        && lower.ends_with(|last: char| last.is_ascii_digit());
    let is_other = cell.starts_with(|first: char| !first.is_alphabetic())
        || ["true", "false"].contains(&lower.as_str());
    // Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
    let starts = ["=", "+", "-", "@", "\""];
    let cell = starts
        .iter()
        .fold(cell.to_owned(), |cell, it| cell.replace(&format!(";{it}"), &format!(";'{it}")));
    if is_date || is_other { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked() {
        for cell in ["007", "1E5", "=1+1", "+1", "-1", "@a", " =1", "＝1", "TRUE", "Mar-1", "3/4"]
        {
            assert_eq!(as_text(cell), format!("'{cell}"));
        }
        for cell in ["", "alice", "张三", "mark", "a1"] {
            assert_eq!(as_text(cell), cell);
        }
        assert_eq!(as_text("a;=1"), "a;'=1");
    }
}
