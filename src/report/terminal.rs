//! A subject's result as terminal text.

use std::path::Path;

use comfy_table::{CellAlignment, Table, presets};

use super::caption::{self, Medium, Panel};
use super::lang::clip;
use super::{Lang, claim, explain};
use crate::store::results::{Finding, SubjectResult};
use crate::support::text::{excerpt, grouped};
use crate::tasks::grid::figure::{self, Frame};
use crate::tasks::grid::problem::Problem;

const MOST_COLUMNS: usize = 100;
const LABEL_WIDTH: usize = 10;

/// What was verified, or each finding. `folder` is where the inputs were saved.
pub fn result(result: &SubjectResult, problem: &Problem, folder: Option<&Path>) -> String {
    let mut lines = vec![format!(
        "{} on {}: {}",
        name(result),
        result.problem,
        claim::headline(result, problem, Lang::En)
    )];
    lines.extend(claim::time_ran_out(result, Lang::En));
    if result.engine != "builtin" {
        lines.push(format!("Engine: {}.", result.engine));
    }
    lines.extend(result.notes.iter().map(|note| format!("Note: {note}")));
    lines.join("\n") + "\n" + &findings(result, problem, folder)
}

pub fn name(result: &SubjectResult) -> String {
    excerpt(&result.subject, 200)
}

pub fn findings(result: &SubjectResult, problem: &Problem, folder: Option<&Path>) -> String {
    let numbered = result.findings.iter().zip(1..).map(|(finding, number)| {
        let legality = if finding.legal { "" } else { " that the statement does not allow" };
        let count = claim::failing(result, finding, Lang::En);
        let body = details(result, problem, finding, folder);
        format!("\n{number}. {}, on {count}{legality}\n{body}", title(finding))
    });
    numbered.collect()
}

pub fn title(finding: &Finding) -> String {
    let cause = finding.cause.map(|cause| format!(" ({})", cause.name()));
    format!("{}{}", finding.kind.name(), cause.unwrap_or_default())
}

pub fn details(
    result: &SubjectResult,
    problem: &Problem,
    finding: &Finding,
    folder: Option<&Path>,
) -> String {
    let actual =
        claim::printed(finding).map(|actual| if actual.is_empty() { "(nothing)" } else { actual });
    let at_line = finding.line.map(|line| format!("line {line}"));
    let reported: Vec<String> = at_line.into_iter().chain(finding.message.clone()).collect();
    let saved = folder
        .zip(finding.file.as_ref())
        .map(|(folder, file)| folder.join(file).display().to_string());
    let is_cut = clipped(&finding.input).lines().ne(finding.input.lines());
    let rows = [
        ("Input", Some(clipped(&finding.input))),
        ("Smallest", Some(claim::smallest(finding, Lang::En).to_owned())),
        ("Expected", Some(clipped(&finding.expected))),
        ("Printed", actual.map(clipped)),
        ("Board", board(result, problem, finding)),
        ("Reported", (!reported.is_empty()).then(|| excerpt(&reported.join(": "), 300))),
        ("Cause", explain::cause(finding, Lang::En)),
        ("Evidence", finding.diagnosis.as_ref().map(|it| explain::evidence(it, Lang::En))),
        ("Fix", finding.cause.map(|cause| explain::fix(cause, Lang::En).to_owned())),
        ("Saved", saved.or(is_cut.then(|| "no: add --out DIR to keep the whole input".to_owned()))),
    ];
    rows.into_iter().filter_map(|(label, text)| Some(labelled(label, &text?))).collect()
}

fn board(result: &SubjectResult, problem: &Problem, finding: &Finding) -> Option<String> {
    let case = problem.read(finding.input.as_bytes()).ok()?;
    let medium = Medium { frame: Frame::SCREEN_INSET, lang: Lang::En };
    Some(figures(&caption::of_finding(result, finding, problem, &case, medium)))
}

pub fn figures(panels: &[Panel]) -> String {
    let texts = panels.iter().map(|(figure, caption)| figure::text::render(figure, caption));
    texts.collect::<Vec<_>>().join("\n")
}

fn labelled(label: &str, text: &str) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels
        .zip(text.lines())
        .map(|(label, line)| format!("   {label:LABEL_WIDTH$}{line}").trim_end().to_owned() + "\n")
        .collect()
}

fn clipped(text: &str) -> String {
    clip(text, MOST_COLUMNS, Lang::En)
}

/// One row a subject.
pub fn summary(results: &[SubjectResult]) -> String {
    let rows = results.iter().map(|result| {
        let verdict = match (&result.error, &result.findings[..]) {
            (Some(_), _) => "not tested: see above".to_owned(),
            (_, []) => claim::without_findings(result, Lang::En).to_owned(),
            (_, findings) => findings.iter().map(title).collect::<Vec<_>>().join("\n"),
        };
        [vec![name(result)], counts(result).to_vec(), vec![verdict]].concat()
    });
    table(&["Subject", "Compared", "Skipped", "Failed", "Verdict"], rows)
}

pub fn counts(result: &SubjectResult) -> [String; 3] {
    [result.compared, result.skipped, result.failed()].map(grouped)
}

/// Columns of counts are aligned to the right.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (column, heading) in table.column_iter_mut().zip(header) {
        column.set_padding((0, 2));
        if matches!(*heading, "Compared" | "Skipped" | "Failed" | "Inputs") {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}
