mod functions;
mod generation;
mod language;
mod pasting;
mod problems;
mod ruled_problems;
mod rules;
mod sentences;
mod shrinking;
mod small;

use std::sync::LazyLock;

use super::{Description, Input};

static PROBLEMS: LazyLock<Vec<(&str, &str, problems::Validator)>> =
    LazyLock::new(|| [problems::PLAIN_PROBLEMS, ruled_problems::RULED_PROBLEMS].concat());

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

/// Seeded numbers, each below its bound.
fn sequence(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((state >> 33) as usize) % bound
    }
}

fn any_condition(seed: u64, names: &[&str]) -> String {
    fn formula(below: &mut impl FnMut(usize) -> usize, names: &[&str], depth: usize) -> String {
        let kind = if depth == 0 { below(3) } else { below(9) };
        let (number, name) = (below(7) as i32 - 2, names[below(names.len())]);
        let by = ["+", "-", "*", "/", "%", "^"][below(6)];
        let mut inner = || formula(below, names, depth - 1);
        match kind {
            0 => format!("({number})"),
            1 | 2 => name.to_owned(),
            3 => format!("{}({})", ["abs", "sum"][number as usize % 2], inner()),
            4 => format!("{}({}, {})", ["min", "max"][number as usize % 2], inner(), inner()),
            _ => format!("({} {by} {})", inner(), inner()),
        }
    }
    let mut below = sequence(seed);
    let (left, right) = (formula(&mut below, names, 2), formula(&mut below, names, 1));
    format!("{left} {} {right}", ["<", "<=", ">", ">=", "==", "!="][below(6)])
}
