//! Whether a program may draw random numbers. This only decides how it is run, never a verdict.

use super::source::words;

const SEEDING_WORDS: [&str; 10] = [
    "srand",
    "srandom",
    "srand48",
    "random",
    "randomize",
    "random_device",
    "mt19937",
    "mt19937_64",
    "default_random_engine",
    "getpid",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance {
    /// A seed taken before the first read would be the same in every case of a snapshot.
    pub takes_a_seed: bool,
    /// The seed may be the time in whole seconds, which is the same in every run of that second.
    pub follows_the_clock: bool,
}

impl Chance {
    pub fn of(source: &str) -> Chance {
        let mentions = |known: &[&str]| {
            words(source).any(|word| known.iter().any(|known| word.eq_ignore_ascii_case(known)))
        };
        let takes_a_seed = mentions(&SEEDING_WORDS);
        Chance { takes_a_seed, follows_the_clock: takes_a_seed && mentions(&["time", "randomize"]) }
    }
}
