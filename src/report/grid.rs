//! What is said and drawn of a grid problem.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::caption::captions;
use super::faults;
use super::writeup::Picture;
use crate::task::Cause;
use crate::tasks::AnyProblem;
use crate::tasks::grid::figure::{self, Caption, Figure, picture};
use crate::tasks::grid::{Case, Model, Problem, Spread};
use crate::tasks::results::{CampaignSummary, Figures, Finding};
use crate::wording::{Lang, SCREEN_WIDTH, grouped, say, wrap};

const BANDS_A_LINE: usize = 3;

pub fn domain(problem: &Problem, size: u64, lang: Lang) -> String {
    let is_statement = !problem.goes_past_statement() && problem.covers_statement();
    let flags = problem.scope().flags().join(" ");
    match (is_statement, problem.rules().max_tests) {
        (true, 1) => say!(lang, "domain-legal-inputs", size),
        (true, _) => say!(lang, "domain-legal-tests", size),
        (false, 1) => say!(lang, "domain-flagged-inputs", size, flags),
        (false, _) => say!(lang, "domain-flagged-tests", size, flags),
    }
}

/// A better fix than the cause's usual one, where the statement rules that out.
pub fn advice(problem: &Problem, cause: Cause, lang: Lang) -> Option<String> {
    let largest = match cause {
        Cause::Overflow32 => i32::MAX as u64,
        Cause::Overflow64 | Cause::Overflow128 => i64::MAX as u64,
        _ => return None,
    };
    let rules = problem.rules();
    let answer_fits = rules.max_answer.is_some_and(|most| most <= largest);
    (answer_fits && problem.modulus().is_none()).then(|| match rules.marks.end() {
        0 => say!(lang, "advice-overflow-on-the-way"),
        _ => say!(lang, "advice-overflow-in-dead-cells"),
    })
}

pub fn pictures(name: &str, problem: &AnyProblem, finding: &Finding, lang: Lang) -> Vec<Picture> {
    let picture = |((figure, caption), test)| Picture {
        name: if test == 1 { format!("{name}-board") } else { format!("{name}-{test}-board") },
        description: say!(lang, "describe-failing-board"),
        drawing: picture::render(figure, &Caption::default(), lang),
        caption,
    };
    boards(problem, finding, lang).into_iter().zip(1..).map(picture).collect()
}

/// A finding's boards for a terminal. Empty where it has none.
pub fn figure_text(problem: &AnyProblem, finding: &Finding, width: usize, lang: Lang) -> String {
    let without_formula =
        |(figure, caption)| text(figure, Caption { formula: None, ..caption }, width, lang);
    boards(problem, finding, lang).into_iter().map(without_formula).join("\n")
}

fn boards<'a>(
    problem: &AnyProblem,
    finding: &'a Finding,
    lang: Lang,
) -> Vec<(&'a Figure, Caption)> {
    match (problem.grid(), finding.case.grid(), &finding.figures) {
        (Some(problem), Some(case), Figures::Boards(figures)) => {
            figures.iter().zip(captions(problem, case, figures, lang)).collect()
        }
        _ => Vec::new(),
    }
}

/// What a model has inferred, beyond its cause's name.
pub fn details(model: &Model, lang: Lang) -> Vec<String> {
    model.faults().iter().filter_map(|fault| faults::detail(fault, lang)).collect()
}

/// Lines on how a campaign's boards were spread.
pub fn spread_text(summary: &CampaignSummary, lang: Lang) -> String {
    let spread = &summary.coverage.spread;
    if spread.boards == 0 {
        return String::new();
    }
    let percent =
        |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
    let bands = |bounds: &[u64], counts: &[u64], unit: &str| {
        let label = |at: usize| match bounds.get(at) {
            Some(0) => say!(lang, "spread-none"),
            Some(&bound) => format!("≤ {}{unit}", grouped(bound)),
            None => say!(lang, "spread-more"),
        };
        let seen = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let bands =
            seen.map(|(at, &count)| format!("{}: {}", label(at), percent(count, spread.boards)));
        let margin = " ".repeat(say!(lang, "spread-by-cells", bands = "").width());
        let lines = bands.collect_vec().chunks(BANDS_A_LINE).map(|it| it.join(",  ")).collect_vec();
        lines.join(&format!(",\n{margin}"))
    };
    let compared = summary.cases.saturating_sub(summary.coverage.skipped_by_any);
    let lines = [
        say!(lang, "spread-by-cells", bands = bands(&Spread::CELL_BOUNDS, &spread.by_cells, "")),
        say!(
            lang,
            "spread-by-density",
            bands = bands(&Spread::PERCENT_BOUNDS, &spread.by_density, "%")
        ),
        say!(lang, "spread-no-path", share = percent(spread.no_path, spread.boards)),
        say!(lang, "spread-compared", share = percent(compared, summary.cases)),
    ];
    lines.join("\n") + "\n"
}

pub fn figures(problem: &Problem, case: &Case, figures: &[Figure], lang: Lang) -> String {
    let captioned = figures.iter().zip(captions(problem, case, figures, lang));
    let texts = captioned.map(|(figure, caption)| text(figure, caption, SCREEN_WIDTH, lang));
    texts.collect_vec().join("\n")
}

fn text(figure: &Figure, caption: Caption, width: usize, lang: Lang) -> String {
    let mut lines = Vec::from_iter(caption.title);
    lines.extend(figure::text::render(figure, lang));
    lines.extend(wrap(&lang.join(&caption.sentences), width));
    if let Some((heading, formula)) = caption.formula {
        lines.extend([String::new(), heading].into_iter().chain(formula));
    }
    lines.join("\n") + "\n"
}
