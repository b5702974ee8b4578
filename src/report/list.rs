//! The problems, solvers, causes and toolchains as terminal tables.

use strum::VariantArray;

use super::terminal::table;
use crate::run::Toolchain;
use crate::task::{Cause, Enumeration};
use crate::tasks::grid::blog::PORTS;
use crate::tasks::grid::generate::Domain;
use crate::tasks::grid::{Problem, Solver};
use crate::wording::{Lang, grouped, say};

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
        Cause::VARIANTS.iter().map(|it| vec![it.name().to_owned(), lang.named("cause", it.name())]);
    let toolchains = toolchains.into_iter().map(|Toolchain { language, found, install }| {
        vec![language.to_owned(), found.unwrap_or_else(|| say!(lang, "list-not-found", install))]
    });
    let tables = [
        table(&say!(lang, "columns-problems"), 1..2, problems),
        table(&say!(lang, "columns-solvers"), 0..0, solvers),
        table(&say!(lang, "columns-causes"), 0..0, causes),
        table(&say!(lang, "columns-toolchains"), 0..0, toolchains),
    ];
    tables.join("\n")
}
