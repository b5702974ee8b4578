//! `gridfuzz list`.

use anyhow::Result;

use super::{Exit, output};
use crate::report::list::render;
use crate::run::toolchains;
use crate::tasks::grid::problem::builtin_names;
use crate::tasks::grid::{Problem, Scope};
use crate::wording::Lang;

pub fn run() -> Result<Exit> {
    let problems = builtin_names().map(|name| Problem::load(name, Scope::default()));
    output::print(&render(
        &problems.collect::<Result<Vec<_>, _>>()?,
        toolchains(),
        Lang::current(),
    ))?;
    Ok(Exit::Clean)
}
