//! The causes of all tasks together.

use std::str::FromStr;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::grid;
use crate::task::Cause;

/// In the order in which they are listed.
pub fn all_causes() -> impl Iterator<Item = Cause> {
    Cause::iter().chain(grid::causes::ALL.iter().copied()).sorted()
}

/// It is here because only this layer knows every name.
impl FromStr for Cause {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Cause, Self::Err> {
        all_causes().find(|cause| cause.name() == name).ok_or(strum::ParseError::VariantNotFound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cause_has_its_own_name_and_place() {
        assert!(all_causes().map(Cause::name).all_unique());
        assert!(all_causes().map(Cause::place).all_unique());
        assert!(all_causes().all(|cause| cause.name().parse() == Ok(cause)));
    }
}
