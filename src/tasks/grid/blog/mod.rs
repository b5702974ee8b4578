//! The algorithms of three blog posts, with their integer widths, array sizes and slips.

mod cell;
mod horse;
mod table;

use crate::tasks::grid::problem::{Layout, Problem, Test};

/// Why a port printed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The original indexes an array out of bounds here. What follows depends on the build.
    BadIndex(&'static str),
    /// The search would take too many steps.
    Declined,
}

#[derive(Debug)]
pub struct Port {
    pub name: &'static str,
    pub description: &'static str,
    /// False for a slip that a reader makes when copying a post. The post does not have it.
    pub in_post: bool,
    /// The problems that `audit` runs it on. The first gives the input layout that it reads.
    pub problems: &'static [&'static str],
    layout: Layout,
    pub solve: fn(&Test) -> Result<i64, Stop>,
}

impl Port {
    pub fn reads(&self, problem: &Problem) -> bool {
        problem.layout() == self.layout && (self.layout == Layout::Horse || problem.rules().square)
    }
}

const fn cell_port(
    name: &'static str,
    description: &'static str,
    solve: fn(&Test) -> Result<i64, Stop>,
) -> Port {
    Port { name, description, in_post: true, problems: &["zzuli1894"], layout: Layout::Cell, solve }
}

const fn horse_port(
    name: &'static str,
    description: &'static str,
    problems: &'static [&'static str],
    solve: fn(&Test) -> Result<i64, Stop>,
) -> Port {
    Port { name, description, in_post: true, problems, layout: Layout::Horse, solve }
}

const fn variant(port: Port) -> Port {
    Port { in_post: false, ..port }
}

pub static PORTS: [Port; 8] = [
    cell_port("blog-cell-formula", "the first post's formula, on a 31×31 table", cell::formula),
    cell_port("blog-cell-dp", "the first post's DP, reduced only at the end", cell::dp),
    cell_port("blog-cell-bfs", "the first post's queue of partial paths", cell::bfs),
    variant(cell_port(
        "formula-no-start-guard",
        "that formula, miscopied without its test for (1,1)",
        cell::formula_without_start_guard,
    )),
    variant(cell_port(
        "formula-early-mod",
        "that formula, miscopied to reduce before it subtracts",
        cell::formula_reduced_early,
    )),
    horse_port("blog-horse-bfs", "the second post's BFS over a table", &["noip2002"], horse::bfs),
    horse_port("blog-horse-dp", "the third post's DP", &["p1002", "noip2002"], horse::dp),
    horse_port("blog-horse-dfs", "the third post's DFS", &["p1002"], horse::dfs),
];
