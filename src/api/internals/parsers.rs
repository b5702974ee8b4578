//! Fuzz checks whose bytes stand for a file. Any bytes may be refused, and none may cause a panic.

use std::path::Path;
use std::sync::LazyLock;

use super::builtin;
use crate::report::{self, writeup};
use crate::store::{campaign_bytes, parse_campaign, parse_results, parse_state};
use crate::support::text;
use crate::task::{Enumeration, Inputs};
use crate::tasks::grid::figure::Viewport;
use crate::tasks::grid::generate::{Domain, random_case};
use crate::tasks::grid::problem::builtin_names;
use crate::tasks::grid::{Case, Definition, Problem, Scope};
use crate::tasks::results::Results;
use crate::wording::Lang;

/// Larger problems are legal, but too slow to generate a case of at every run.
const LONGEST_SIDE: u32 = 300;
const MOST_TESTS: u32 = 50;

/// The first byte picks a problem. What it accepts must be allowed, and survive being written.
pub fn check_judge_input(bytes: &[u8]) -> Result<(), String> {
    static PROBLEMS: LazyLock<Vec<Problem>> =
        LazyLock::new(|| builtin_names().map(|name| builtin(name, Scope::default())).collect());
    let [choice, input @ ..] = bytes else { return Ok(()) };
    let problem = &PROBLEMS[usize::from(*choice) % PROBLEMS.len()];
    problem.read(input).map_or(Ok(()), |case| round_trip(problem, &case))
}

fn round_trip(problem: &Problem, case: &Case) -> Result<(), String> {
    let input = problem.input(case);
    match problem.read(input.as_bytes()) {
        Ok(again) if again == *case && problem.allows(case) => Ok(()),
        other => Err(format!("{case:?} was written as {input:?}, and read as {other:?}")),
    }
}

/// A problem file that is accepted must generate only inputs that it reads back.
pub fn check_problem_file(bytes: &[u8]) -> Result<(), String> {
    let toml = text::plain_spaces_and_digits(text::read(bytes));
    let definition =
        Definition { argument: "fuzzed.toml".to_owned(), toml, scope: Scope::default() };
    let Ok(problem) = Problem::define(definition) else { return Ok(()) };
    let rules = problem.rules();
    if *rules.sides.end().max(rules.marks.start()) > LONGEST_SIDE || rules.max_tests > MOST_TESTS {
        return Ok(());
    }
    let smallest = Domain::smallest(rules, 8);
    let random = (0..4).map(|index| random_case(rules, bytes.len() as u64, index));
    let mut cases = (0..smallest.len()).map(|index| smallest.case(index)).chain(random);
    cases.try_for_each(|case| round_trip(&problem, &case))
}

/// The bytes are tried as `results.json`, as `campaign.json`, and as the state inside that,
/// because a fuzzer cannot get past the checksum. An accepted state must render, and save unchanged.
pub fn check_campaign_folder(bytes: &[u8]) -> Result<(), String> {
    let viewport = Some(Viewport::PAGE_INSET);
    parse_results(bytes, viewport).into_iter().for_each(render);
    let unchecked = || parse_state(serde_json::from_slice(bytes).ok()?).ok();
    let Some(campaign) = parse_campaign::<Problem>(bytes).ok().or_else(unchecked) else {
        return Ok(());
    };
    render(Results::of(campaign.results(), viewport));
    let saved = campaign_bytes(&campaign).map_err(|error| error.to_string())?;
    match parse_campaign::<Problem>(&saved).and_then(|again| campaign_bytes(&again)) {
        Ok(again) if again == saved => Ok(()),
        other => Err(format!("{} was saved again as {other:?}", text::decode(&saved))),
    }
}

fn render(results: Results) {
    let folder = Path::new("night");
    report::campaign::render(&results, folder, Lang::En, report::Detail::Full);
    writeup::html::page(&writeup::compose(&results, folder, Lang::En, Lang::En));
}
