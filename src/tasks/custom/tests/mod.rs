mod generation;
mod language;
mod problems;
mod shrinking;
mod small;

use super::{Description, Input};
use problems::PROBLEMS;

fn parse(reads: &str, conditions: &str) -> Description {
    Description::parse(reads, conditions).unwrap_or_else(|error| panic!("{error}"))
}

fn problem(index: usize) -> Description {
    parse(PROBLEMS[index].0, PROBLEMS[index].1)
}

/// The input passes the problem's own validator, and survives a round trip.
fn assert_legal(index: usize, description: &Description, input: &Input) {
    let (text, (reads, _, validator)) = (description.text(input), PROBLEMS[index]);
    assert!(problems::accepts(validator, &text), "{index}, {reads}: {text:.300}");
    assert!(description.read(&text).as_ref() == Ok(input), "{index}, {reads}: {text:.300}");
}

fn numbers(description: &Description, input: &Input) -> Vec<i128> {
    description.text(input).split_whitespace().filter_map(|field| field.parse().ok()).collect()
}
