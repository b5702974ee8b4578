//! Holds a function's result, or those of the calls on an object, against the answer.

use itertools::Itertools;
use serde_json::Value;

use super::case::CustomCase;
use super::problem::CustomProblem;
use crate::run::{Answer, Diagnostic, FunctionSignature, has_cycle};
use crate::support::json;
use crate::support::text::{decode, excerpt};
use crate::task::{Likeness, Message};

const LONGEST_QUOTE: usize = 60;

impl CustomProblem {
    /// What there is to say of results with a cycle, which are wrong whatever the answer is.
    pub(super) fn cycle_in(&self, results: &[u8]) -> Option<Message> {
        let is_endless = self.definition().signature.is_some() && has_cycle(&decode(results));
        is_endless.then_some(Message::Program(Diagnostic::ResultHasCycle))
    }

    /// For one test.
    pub(super) fn likeness_of_results(
        &self,
        signature: &FunctionSignature,
        case: &CustomCase,
        answer: &str,
        output: &str,
    ) -> Likeness {
        let (modes, tolerance) = (self.compare_rule().modes(), self.definition().tolerance);
        let compare = |answer: &str, output: &str| match tolerance {
            None if signature.may_return_fractions() => {
                modes.results_with_fractions(answer, output)
            }
            _ => modes.results(answer, output, tolerance),
        };
        let array = |text| serde_json::from_str::<Vec<Value>>(text).ok();
        let kind = Answer::of(signature);
        if kind != Answer::Calls {
            return compare(&kind.published(answer).unwrap_or(answer.to_owned()), output);
        }
        // Each call by itself, since their order is never free.
        let Some((right, given)) = array(answer).zip(array(output)) else {
            return Likeness::Different(None);
        };
        let mut worst =
            if right.len() == given.len() { Likeness::Same } else { Likeness::Different(None) };
        for (at, (right, given)) in right.iter().zip(&given).enumerate() {
            if right == given {
                continue;
            }
            let [right, given] = [right, given].map(Value::to_string);
            let likeness = compare(&right, &given);
            if likeness.is_different() {
                let [right, given] =
                    [right, given].map(|text| excerpt(&text, LONGEST_QUOTE).into());
                let differs = |call| Diagnostic::CallDiffers { place: at + 1, call, right, given };
                return Likeness::Different(
                    quoted_call(case, at).map(differs).map(Message::Program),
                );
            }
            worst = worst.and(likeness);
        }
        worst
    }
}

/// Such as `put(1,2)`. The constructor's call is at 0.
fn quoted_call(case: &CustomCase, at: usize) -> Option<Box<str>> {
    let values = json::arguments(&case.text()).ok()?;
    let (name, arguments) = (values.first()?.1[at].as_str()?, values.get(1)?.1[at].as_array()?);
    Some(excerpt(&format!("{name}({})", arguments.iter().join(",")), LONGEST_QUOTE).into())
}
