//! Fuzz checks whose bytes stand for a file. Any bytes may be refused, and none may cause a panic.

use std::path::Path;
use std::sync::LazyLock;

use super::builtin;
use crate::report::{self, Lang, writeup};
use crate::store::campaign::State;
use crate::store::results::Results;
use crate::support::text;
use crate::tasks::grid::generate::{Domain, random_case};
use crate::tasks::grid::problem::{Case, Definition, Problem, Scope, builtin_names};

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
    let toml = text::plain_spaces_and_digits(text::decode(bytes));
    let definition =
        Definition { argument: "fuzzed.toml".to_owned(), toml, scope: Scope::default() };
    let Ok(problem) = Problem::define(definition) else { return Ok(()) };
    let rules = problem.rules();
    if *rules.sides.end() > LONGEST_SIDE
        || *rules.marks.start() > LONGEST_SIDE
        || rules.max_tests > MOST_TESTS
    {
        return Ok(());
    }
    let smallest = Domain::smallest(rules, 8);
    let random = (0..4).map(|index| random_case(rules, bytes.len() as u64, index));
    (0..smallest.len())
        .map(|index| smallest.case(index))
        .chain(random)
        .try_for_each(|case| round_trip(&problem, &case))
}

/// The bytes are tried as `results.json`, as `campaign.json`, and as the state inside that,
/// because a fuzzer cannot get past the checksum. An accepted state must render, and save unchanged.
pub fn check_campaign_folder(bytes: &[u8]) -> Result<(), String> {
    Results::parse(bytes).ok().and_then(render);
    let unchecked = || State::from_value(serde_json::from_slice(bytes).ok()?).ok();
    let Some(state) = State::parse(bytes).ok().or_else(unchecked) else { return Ok(()) };
    state.results().ok().and_then(render).ok_or("an accepted state has no results")?;
    match state.to_bytes().and_then(|saved| State::parse(&saved)) {
        Ok(again) if again == state => Ok(()),
        other => Err(format!("{state:?} was saved, and read as {other:?}")),
    }
}

/// Returns the terminal's summary. A write-up may refuse results that do not add up.
fn render(results: Results) -> Option<String> {
    let folder = Path::new("night");
    let summary = report::campaign::render(&results, folder).ok();
    if let Ok(document) = writeup::compose(results, folder, Lang::En) {
        writeup::html::page(&document);
    }
    summary
}
