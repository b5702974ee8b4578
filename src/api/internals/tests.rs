//! Replays the corpus, and runs every fuzz check on seeded random bytes.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::search::Worker;
use crate::task::{Kind, token};
use crate::tasks::grid::subject;

/// The file beside each judge input, as corpus/README.md describes it.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    format: u32,
    problem: String,
    max_size: Option<u32>,
    #[serde(default)]
    no_promises: bool,
    subject: Option<String>,
    kind: Option<String>,
    expected: String,
    actual: Option<String>,
}

fn replay(input: &[u8], toml: &[u8]) {
    let entry: Entry = toml::from_str(&crate::support::text::read(toml)).unwrap();
    assert_eq!(entry.format, 1);
    let problem =
        builtin(&entry.problem, Scope { max_size: entry.max_size, no_promises: entry.no_promises });
    let case = problem.read(input).unwrap();
    assert_eq!(token::join(&problem.expected(&case).unwrap()), entry.expected);
    for test in &case.tests {
        assert_eq!(boards::compare_solvers(&problem.board(test)), Ok(()));
    }
    let Some(name) = entry.subject else { return };
    let solver = subject::builtin(&name, false, &problem).unwrap().unwrap();
    let verdict = Worker::new(&problem, &solver, &crate::support::clock::Clock::system())
        .judge_fresh(&case, true)
        .unwrap();
    assert_eq!(verdict.kind().map(Kind::name), entry.kind.as_deref(), "{name}");
    if let Some(actual) = entry.actual {
        assert_eq!(verdict.failure().unwrap().printed, Some(actual), "{name}");
    }
}

#[test]
fn the_corpus_replays() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus")).unwrap();
    let inputs: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("in".as_ref()))
        .collect();
    assert!(inputs.len() >= 10);
    for input in inputs {
        println!("{}", input.display());
        replay(&fs::read(&input).unwrap(), &fs::read(input.with_extension("toml")).unwrap());
    }
}

#[test]
fn an_artefact_becomes_a_minimised_corpus_entry() {
    let overflowing_dp = [1, 38, 0, 20, 9];
    let (input, toml) = corpus_entry("blog", &overflowing_dp).unwrap();
    assert_eq!(input, "1\n35 1 2\n");
    replay(input.as_bytes(), toml.as_bytes());
    assert_eq!(corpus_entry("solvers", &[3, 3, 1, 1]), None);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1002), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_fuzz_check_holds_on_random_bytes(bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        for check in [check_solvers, check_blog, check_shrinker, check_judge_input, check_problem_file, check_campaign_folder] {
            prop_assert_eq!(check(&bytes), Ok(()));
        }
    }
}
