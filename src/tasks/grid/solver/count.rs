//! What a solver returns.

use num_bigint::BigUint;

/// A number of paths. `Big` holds only what `Small` cannot, so equal counts compare equal.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub enum Count {
    #[strum(transparent)]
    Small(u64),
    #[strum(transparent)]
    Big(BigUint),
}

impl From<u64> for Count {
    fn from(count: u64) -> Count {
        Count::Small(count)
    }
}

impl From<BigUint> for Count {
    fn from(count: BigUint) -> Count {
        u64::try_from(&count).map_or(Count::Big(count), Count::Small)
    }
}

/// "No path" is kept apart from a count whose remainder is zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    NoPath,
    Paths(Count),
}

impl Answer {
    #[inline]
    pub fn from_exact(count: Count, modulus: Option<u64>) -> Answer {
        match (count, modulus) {
            (Count::Small(0), _) => Answer::NoPath,
            (count, None) => Answer::Paths(count),
            (Count::Small(count), Some(modulus)) => Answer::Paths((count % modulus).into()),
            (Count::Big(count), Some(modulus)) => Answer::Paths((count % modulus).into()),
        }
    }
}
