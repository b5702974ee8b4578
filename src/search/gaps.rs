//! What a search left unrun or unsettled. Code decides by this, and never by the notes for users.

use std::time::Duration;

use super::tally::Tally;
use crate::task::{Note, Task};

/// Why a search with no finding may still have missed one among the cases that it was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    pub pretests: Option<PretestGap>,
    /// Inputs that seemed to fail, and could not be confirmed.
    pub unconfirmed: u64,
    /// After the program hit a limit, slow inputs were cut short or left out.
    pub has_cut_slow_inputs: bool,
}

/// Not all the pretests ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PretestGap {
    pub done: u64,
    pub total: u64,
    /// `None` where the goal does not bound the pretests.
    pub needs: Option<Need>,
}

/// What the goal would have to allow for all the pretests to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Cases,
    Seconds(u64),
}

impl Gaps {
    pub fn is_empty(&self) -> bool {
        *self == Gaps::default()
    }

    /// The time that should run all the pretests, where the clock cut them short.
    pub fn time_for_pretests(&self) -> Option<Duration> {
        match self.pretests?.needs? {
            Need::Seconds(seconds) => Some(Duration::from_secs(seconds)),
            Need::Cases => None,
        }
    }
}

impl PretestGap {
    pub fn note(self) -> Note {
        let PretestGap { done, total, needs } = self;
        match needs {
            Some(Need::Cases) => Note::PretestsNeedCases { done, total },
            Some(Need::Seconds(seconds)) => Note::PretestsNeedTime { done, total, seconds },
            None => Note::PretestsCut { done, total },
        }
    }
}

/// How many failures could not be confirmed. Each is neither a finding nor a pass.
pub fn unconfirmed<T: Task>(tally: &Tally<T>) -> u64 {
    (tally.buckets.iter())
        .filter(|(signature, bucket)| !signature.also_wrong && bucket.confirmed.is_none())
        .map(|(_, bucket)| bucket.count.max(1))
        .fold(0, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_cut_of_the_pretests_is_a_gap_and_only_the_clock_asks_for_time() {
        let cut = |needs| Gaps {
            pretests: Some(PretestGap { done: 3, total: 8, needs }),
            ..Gaps::default()
        };
        let all = [None, Some(Need::Cases), Some(Need::Seconds(7))].map(cut);
        assert!(Gaps::default().is_empty() && !all.iter().any(Gaps::is_empty));
        let times = all.map(|gaps| gaps.time_for_pretests());
        assert_eq!(times, [None, None, Some(Duration::from_secs(7))]);
    }
}
