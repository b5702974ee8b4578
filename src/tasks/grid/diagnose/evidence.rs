//! Attributes each failure to a cause, and counts what speaks against each cause.

use super::fit::{Observation, fit};
use super::presentation::{Likeness, compare, resembles};
use super::{Fault, Model};
use crate::task::{
    Attribution, Basis, Cause, Clue, Evidence, Failure, FaultModel, Kind, Token, Verdict,
};
use crate::tasks::grid::{Case, Problem, Test};

impl FaultModel<Problem> for Model {
    fn fit(problem: &Problem, verdicts: &[(Case, &Verdict)]) -> Model {
        let observe = |(case, verdict): &(Case, &Verdict)| {
            let (actual, expected) = match verdict {
                Verdict::Passed(answers) => (answers, answers),
                Verdict::Failed(it) if it.kind == Kind::WrongAnswer => (&it.actual, &it.expected),
                _ => return None,
            };
            let (test, actual, expected) =
                (case.single()?.clone(), actual.clone(), expected[0].clone());
            Some(Observation { test, actual, expected })
        };
        fit(problem, &Vec::from_iter(verdicts.iter().filter_map(observe)))
    }

    #[inline]
    fn passed(&self, problem: &Problem, case: &Case, answers: &[Token], evidence: &mut Evidence) {
        let Some(test) = case.single() else { return };
        if self.faults().is_empty() {
            evidence.passing += 1;
        } else if let Some(predicted) = self.predict(problem, test) {
            if compare(problem, self, answers, &predicted, &answers[0]) != Likeness::Different {
                evidence.passing += 1;
                return;
            }
            evidence.unpredicted += 1;
            for cause in causes_at_work(problem, self, test, &predicted) {
                *evidence.contradictions.entry(cause).or_default() += 1;
            }
        }
    }

    fn explain(
        &self,
        problem: &Problem,
        case: &Case,
        failure: &Failure,
        evidence: &mut Evidence,
    ) -> Option<Attribution> {
        if failure.kind != Kind::WrongAnswer {
            // Overflow in cells that lead nowhere is one more sign of that fault.
            let (cause, overflowed) =
                (Cause::MissingModulo, matches!(failure.clue, Some(Clue::Overflow { .. })));
            return (overflowed && self.has(cause))
                .then_some(Attribution { cause, basis: Basis::Checker });
        }
        let (test, actual, expected) = (case.single()?, &failure.actual, &failure.expected[0]);
        let predicted =
            if self.faults().is_empty() { expected.clone() } else { self.predict(problem, test)? };
        let at_work = || match predicted == *expected {
            true => Vec::new(),
            false => causes_at_work(problem, self, test, &predicted),
        };
        let likeness = compare(problem, self, actual, &predicted, expected);
        let (cause, basis) = match likeness {
            Likeness::Different => {
                let mut missed = at_work();
                missed.extend(resembles(self, actual).filter(|cause| !missed.contains(cause)));
                missed
                    .into_iter()
                    .for_each(|cause| *evidence.misses.entry(cause).or_default() += 1);
                return None;
            }
            Likeness::SameBut(cause) if predicted == *expected => {
                (cause, if self.has(cause) { Basis::Model } else { Basis::Output })
            }
            _ => (*at_work().first()?, Basis::Model),
        };
        if likeness == Likeness::SameBut(Cause::ExtraOutput) {
            *evidence.among_extra_output.entry(cause).or_default() += 1;
            evidence.telling_extra_output +=
                u64::from(!matches!(predicted, Token::Integer(-99..=99)));
        }
        Some(Attribution { cause, basis })
    }

    fn only(&self, keep: impl Fn(Cause) -> bool) -> Model {
        self.keeping(|fault| keep(fault.cause()))
    }
}

/// The causes without which the model would predict something else; all of them, where each
/// alone is enough.
fn causes_at_work(problem: &Problem, model: &Model, test: &Test, predicted: &Token) -> Vec<Cause> {
    let mut causes: Vec<Cause> = model.faults().iter().map(Fault::cause).collect();
    causes.dedup();
    if causes.len() == 1 {
        return causes;
    }
    let predicts = |part: Model| part.predict(problem, test).as_ref() == Some(predicted);
    let needed = |&cause: &Cause| !predicts(model.only(|other| other != cause));
    let enough = |&cause: &Cause| predicts(model.only(|other| other == cause));
    let at_work: Vec<Cause> = causes.iter().copied().filter(needed).collect();
    if at_work.is_empty() { causes.into_iter().filter(enough).collect() } else { at_work }
}
