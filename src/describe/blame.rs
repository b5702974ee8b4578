//! Finds the condition that keeps an input from being made.

use itertools::{Itertools, chain};

use super::error::Quotation;
use super::schema::{Constraint, Schema};

/// Each try may take a second.
const MOST_SUSPECTS: usize = 6;

/// The first condition without which `succeeds` does, or else the likeliest.
pub fn culprit(schema: &Schema, succeeds: impl Fn(&Schema) -> bool) -> Option<Quotation> {
    let inequalities = schema.constraints.iter().filter_map(|constraint| match *constraint {
        Constraint::Inequality(at) => Some(&schema.inequalities[at].written),
        Constraint::Sum(_) => None,
    });
    let suspects = chain!(
        schema.rules.iter().rev().map(|rule| &rule.written),
        schema.promises.iter().rev().map(|promise| &promise.written),
        inequalities.rev(),
    );
    let suspects = suspects.filter(|written| !written.place.is_empty());
    let suspects = suspects.unique_by(|written| &written.place).take(MOST_SUSPECTS).collect_vec();
    let is_to_blame = |suspect: &&&Quotation| {
        let mut without = schema.clone();
        without.inequalities.retain(|inequality| inequality.written.place != suspect.place);
        without.promises.retain(|promise| promise.written.place != suspect.place);
        without.rules.retain(|rule| rule.written.place != suspect.place);
        without.plan_steps();
        suspects.len() == 1 || succeeds(&without)
    };
    suspects.iter().find(is_to_blame).or(suspects.first()).map(|&written| written.clone())
}
