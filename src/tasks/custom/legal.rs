//! Keeps to the inputs that the validator admits, and says what that leaves untested.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::case::CustomCase;
use super::problem::CustomProblem;
use super::validator::MOST_COUNTED;
use crate::describe::{Description, Shortfall};
use crate::task::Note;
use crate::wording::say;

/// A pass on fewer different inputs would mean too little, unless there are no more.
const LEAST_DIFFERENT: usize = 30;
const PROBES: u64 = 120;
const PROBE_ROOM: usize = 48;

impl CustomProblem {
    /// For an input that the description has not made.
    pub fn is_legal_by_validator(&self, case: &CustomCase) -> bool {
        self.validator().is_none_or(|validator| {
            validator.verdicts(&texts(case)).into_iter().all(|is_legal| is_legal)
        })
    }

    /// By a fresh process, as a finding or a file needs.
    pub(super) fn is_surely_legal(&self, case: &CustomCase) -> Result<bool> {
        let Some(validator) = self.validator() else { return Ok(true) };
        texts(case)
            .iter()
            .try_fold(true, |all, text| Ok(all && validator.objection(text)?.is_none()))
    }

    pub(super) fn ensure_legal(&self, case: &CustomCase) -> Result<()> {
        let Some(validator) = self.validator() else { return Ok(()) };
        texts(case).iter().try_for_each(|text| validator.ensure_accepts(text))
    }

    /// Whether the validator leaves hardly any of the inputs that the description makes.
    pub(super) fn lacks_described_inputs(&self) -> bool {
        let Some(description) = self.description().filter(|_| self.validator().is_some()) else {
            return false;
        };
        *self.parts().lacks_described_inputs.get_or_init(|| {
            let size = description.least_input().size() + PROBE_ROOM;
            let mut different = BTreeSet::new();
            let has_enough = (0..PROBES).any(|index| {
                different.insert(description.random(0, index, size));
                different.len() >= LEAST_DIFFERENT
            });
            !has_enough && self.small_inputs().is_some_and(|small| !small.is_whole())
        })
    }

    pub(super) fn ensure_enough_is_legal(&self) -> Result<()> {
        let Some(validator) = self.validator() else { return Ok(()) };
        let is_too_little = self.lacks_described_inputs()
            && self.generator().is_none()
            && self.small_inputs().is_some_and(|small| small.len() < LEAST_DIFFERENT as u64);
        match is_too_little {
            true => bail!(validator.rejects_too_much(&self.unvalidated_example())?),
            false => validator.ensure_works(),
        }
    }

    fn unvalidated_example(&self) -> String {
        let plain = self.parts().unvalidated.as_ref();
        plain
            .map(|plain| plain.text(&plain.random(0, 0, plain.least_input().size() + PROBE_ROOM)))
            .unwrap_or_default()
    }

    /// What kept the inputs short of the limits, if anything did.
    pub fn note_on_size(&self) -> Option<Note> {
        let Shortfall { size, condition } = self.description().and_then(Description::shortfall)?;
        Some(Note::worded(&|lang| match condition {
            Some(condition) => say!(lang, "note-condition-limits-size", size, condition),
            None => say!(lang, "note-validator-limits-size", size),
        }))
    }

    /// What kept legal inputs few or small.
    pub(super) fn notes_on_legality(&self) -> Vec<Note> {
        let is_whole = || self.small_inputs().is_some_and(|small| small.is_whole());
        let few = self.validator().filter(|_| !is_whole()).and_then(|validator| {
            let (asked, accepted, different) =
                validator.with_record(|record| (record.asked, record.accepted, record.different()));
            (2 * accepted < asked && different < MOST_COUNTED).then(|| {
                Note::worded(&|lang| say!(lang, "note-validator-rejects-most", asked, different))
            })
        });
        few.into_iter().chain(self.note_on_size()).collect()
    }
}

/// A validator gets each call of a function alone.
fn texts(case: &CustomCase) -> Vec<String> {
    match case.calls() {
        [] => vec![case.text()],
        calls => calls.iter().map(CustomCase::text).collect(),
    }
}
