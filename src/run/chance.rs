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

/// Fewer than the words above, because runtimes import `getpid` and the like for themselves.
const SEEDING_IMPORTS: [&str; 3] = ["srand", "srandom", "srand48"];
const PART_OF_MANGLED_SEEDING_IMPORT: &str = "random_device";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance {
    /// A seed taken before the first read would be the same in every case of a snapshot.
    pub takes_a_seed: bool,
    /// The seed may be the time in whole seconds, which is the same in every run of that second.
    pub follows_the_clock: bool,
}

impl Chance {
    /// `texts` are the main file and those that it pulls in.
    pub fn of_source(texts: &[&str]) -> Chance {
        let mentions = |known: &[&str]| {
            let mut all = texts.iter().flat_map(|text| words(text));
            all.any(|word| known.iter().any(|known| word.eq_ignore_ascii_case(known)))
        };
        let takes_a_seed = mentions(&SEEDING_WORDS);
        Chance { takes_a_seed, follows_the_clock: takes_a_seed && mentions(&["time", "randomize"]) }
    }

    /// The names that an ELF file imports lie near its start, each between zero bytes.
    pub fn of_executable(start: &[u8]) -> Chance {
        let names = || start.split(|&byte| byte == 0).filter_map(|name| str::from_utf8(name).ok());
        let takes_a_seed = names().any(|name| {
            SEEDING_IMPORTS.contains(&name) || name.contains(PART_OF_MANGLED_SEEDING_IMPORT)
        });
        let follows_the_clock = takes_a_seed && names().any(|name| name == "time");
        Chance { takes_a_seed, follows_the_clock }
    }
}
