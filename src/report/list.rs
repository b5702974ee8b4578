//! The problems, solvers, causes and toolchains as terminal tables.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::layout::{BETWEEN_HEADINGS, table};
use crate::run::Toolchain;
use crate::task::{Cause, Enumeration};
use crate::tasks::all_causes;
use crate::tasks::grid::blog::PORTS;
use crate::tasks::grid::generate::Domain;
use crate::tasks::grid::{Problem, Solver};
use crate::wording::{Lang, SCREEN_WIDTH, grouped, say, wrap};

pub fn render(problems: &[Problem], toolchains: Vec<Toolchain>, lang: Lang) -> String {
    let problems = problems.iter().map(|problem| {
        let inputs = Domain::whole(problem.rules()).map(|domain| grouped(domain.len()));
        let inputs = inputs.unwrap_or_else(|| say!(lang, "list-sampled"));
        vec![problem.name().to_owned(), inputs, problem.title(lang)]
    });
    let sound = Solver::ALL.map(|solver| (solver.name(), say!(lang, "list-any-problem")));
    let ports = PORTS.iter().map(|port| (port.name, port.problems.join(", ")));
    let solvers = (sound.into_iter().chain(ports)).map(|(name, problems)| {
        vec![format!("builtin:{name}"), problems, lang.named("solver", name)]
    });
    let causes =
        all_causes().map(Cause::name).map(|name| vec![name.to_owned(), lang.named("cause", name)]);
    let tables = [
        fitted(&say!(lang, "columns-problems"), 1..2, problems),
        fitted(&say!(lang, "columns-solvers"), 0..0, solvers),
        fitted(&say!(lang, "columns-causes"), 0..0, causes),
        toolchain_table(toolchains, lang),
    ];
    tables.join("\n")
}

fn toolchain_table(toolchains: Vec<Toolchain>, lang: Lang) -> String {
    let is_any_missing = toolchains.iter().any(|it| it.found.is_none());
    let rows = toolchains.into_iter().map(|Toolchain { language, found, install }| {
        let package = install.apt_package();
        vec![language.to_owned(), found.unwrap_or_else(|| say!(lang, "list-not-found", package))]
    });
    let table = table(&say!(lang, "columns-toolchains"), 0..0, rows);
    if is_any_missing { table + &say!(lang, "list-apt-systems") + "\n" } else { table }
}

/// A table whose last column is wrapped to the room that the others leave.
fn fitted(headings: &str, counts: Range<usize>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut rows = Vec::from_iter(rows);
    let widths = headings.split(BETWEEN_HEADINGS).enumerate().map(|(at, heading)| {
        rows.iter().map(|row| row[at].width()).fold(heading.width(), usize::max) + "  ".len()
    });
    let taken: usize = widths.take(headings.matches(BETWEEN_HEADINGS).count()).sum();
    for text in rows.iter_mut().filter_map(|row| row.last_mut()) {
        *text = wrap(text, SCREEN_WIDTH.saturating_sub(taken)).join("\n");
    }
    table(headings, counts, rows)
}
