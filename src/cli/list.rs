//! `gridfuzz list`.

use anyhow::Result;

use super::{Status, output};
use crate::report::explain;
use crate::report::terminal::table;
use crate::run::toolchains;
use crate::support::text::grouped;
use crate::tasks::grid::blog::PORTS;
use crate::tasks::grid::diagnose::Cause;
use crate::tasks::grid::generate::Domain;
use crate::tasks::grid::problem::{Problem, Scope, builtin_names};
use crate::tasks::grid::solver::Solver;

pub fn run() -> Result<Status> {
    let problem_row = |name: &str| {
        let problem = Problem::load(name, Scope::default())?;
        let inputs = Domain::whole(problem.rules())
            .map_or("sampled".to_owned(), |domain| grouped(domain.len()));
        Ok(vec![name.to_owned(), inputs, problem.title().to_owned()])
    };
    let problems = builtin_names().map(problem_row).collect::<Result<Vec<_>>>()?;
    let sound = Solver::ALL.map(|solver| (solver.name(), "any".to_owned(), solver.description()));
    let ports = PORTS.iter().map(|port| (port.name, port.problems.join(", "), port.description));
    let solvers = (sound.into_iter().chain(ports)).map(|(name, problems, description)| {
        vec![format!("builtin:{name}"), problems, description.to_owned()]
    });
    let causes =
        Cause::ALL.map(|cause| vec![cause.name().to_owned(), explain::summary(cause).to_owned()]);
    let toolchains = toolchains().into_iter().map(|toolchain| {
        let found = toolchain.found.unwrap_or_else(|| format!("not found: {}", toolchain.install));
        vec![toolchain.language.to_owned(), found]
    });
    let tables = [
        table(&["Problem", "Inputs", "Title"], problems),
        table(&["Solver", "Problems", "Method"], solvers),
        table(&["Cause", "The program"], causes),
        table(&["Language", "Toolchain"], toolchains),
    ];
    output::print(&tables.join("\n"))?;
    Ok(Status::Clean)
}
