//! Whether a program may draw random numbers. This only decides how it is run, never a verdict.

/// What the names in a program suggest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Seeding {
    #[default]
    None,
    /// A seed taken before the first read would be the same in every case of a snapshot.
    Seeded,
    /// The seed may be the time in whole seconds, which is the same in every run of that second.
    FromClock,
}

impl Seeding {
    /// `seeds` are the names that take a seed, and `clocks` those that read the time.
    pub fn of(names: &[&str], seeds: &[&str], clocks: &[&str]) -> Seeding {
        let uses = |known: &str| names.iter().any(|name| name.eq_ignore_ascii_case(known));
        match [seeds, clocks].map(|list| list.iter().copied().any(uses)) {
            [false, _] => Seeding::None,
            [true, false] => Seeding::Seeded,
            [true, true] => Seeding::FromClock,
        }
    }
}
