//! A stored result, read back and checked against itself before anything is claimed from it.

use anyhow::{Context, Result, ensure};

use crate::store::results::{Finding, SubjectResult};
use crate::task::token;
use crate::tasks::grid::problem::{Case, Problem};

pub struct Vetted<'a> {
    pub result: &'a SubjectResult,
    pub problem: Problem,
    /// Each finding with its input.
    pub findings: Vec<(&'a Finding, Case)>,
}

impl Vetted<'_> {
    pub fn new(result: &SubjectResult) -> Result<Vetted<'_>> {
        let problem = result.load_problem()?;
        ensure!(
            result.problem == problem.name() && result.scope == problem.definition().scope,
            "it names another problem than the one that it holds"
        );
        ensure!(
            !result.exhaustive || result.domain == Some(result.compared),
            "it claims every input, and its counts do not"
        );
        let read = |(finding, number)| {
            let case = case_of(finding, &problem).with_context(|| format!("finding {number}"))?;
            Ok((finding, case))
        };
        let findings = result.findings.iter().zip(1..).map(read).collect::<Result<_>>()?;
        Ok(Vetted { result, problem, findings })
    }
}

fn case_of(finding: &Finding, problem: &Problem) -> Result<Case> {
    let case = problem.read(finding.input.as_bytes()).context("its input cannot be read")?;
    let expected = token::split(&finding.expected);
    ensure!(
        problem.expected(&case, &problem.oracle()).is_none_or(|right| right == expected),
        "its expected answer is not the answer to its input"
    );
    ensure!(finding.legal == problem.is_legal(&case), "it is wrong about its input's legality");
    Ok(case)
}
