//! The algorithms of three blog posts, with their integer widths, array sizes and slips.

mod cell;
mod horse;
mod table;

use crate::task::Overrun;
use crate::tasks::grid::{Layout, Problem, Test};

/// Why a port printed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The original indexes an array out of bounds here. What follows depends on the build.
    BadIndex(Overrun),
    /// The search would take too many steps.
    Declined,
}

type Solve = fn(&Test) -> Result<i64, Stop>;

/// One of the programs, in Rust.
#[derive(Debug)]
pub struct Port {
    pub name: &'static str,
    /// False for a slip that a reader makes when copying a post. The post does not have it.
    pub in_post: bool,
    /// The problems that `audit` runs it on. The first gives the input layout that it reads.
    pub problems: &'static [&'static str],
    layout: Layout,
    pub solve: Solve,
}

impl Port {
    pub fn reads(&self, problem: &Problem) -> bool {
        problem.layout() == self.layout && (self.layout == Layout::Horse || problem.rules().square)
    }
}

const fn cell_port(name: &'static str, solve: Solve) -> Port {
    Port { name, in_post: true, problems: &["zzuli1894"], layout: Layout::Cell, solve }
}

const fn horse_port(name: &'static str, problems: &'static [&'static str], solve: Solve) -> Port {
    Port { name, in_post: true, problems, layout: Layout::Horse, solve }
}

const fn variant(port: Port) -> Port {
    Port { in_post: false, ..port }
}

pub static PORTS: [Port; 8] = [
    cell_port("blog-cell-formula", cell::formula),
    cell_port("blog-cell-dp", cell::dp),
    cell_port("blog-cell-bfs", cell::bfs),
    variant(cell_port("formula-no-start-guard", cell::formula_without_start_guard)),
    variant(cell_port("formula-early-mod", cell::formula_reduced_early)),
    horse_port("blog-horse-bfs", &["noip2002"], horse::bfs),
    horse_port("blog-horse-dp", &["p1002", "noip2002"], horse::dp),
    horse_port("blog-horse-dfs", &["p1002"], horse::dfs),
];
