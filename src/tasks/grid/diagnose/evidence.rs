//! Attributes each failure to a cause, and counts what speaks against each cause.

use super::Model;
use super::fit::fit;
use super::observation::Observation;
use super::presentation::{Resemblance, between, compare, resembles};
use crate::task::{
    Attribution, Basis, Cause, Clue, Counts, Evidence, Failure, FaultModel, Kind, Token, Verdict,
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
        fit(problem, verdicts.iter().filter_map(observe).collect())
    }

    #[inline]
    fn passed(&self, problem: &Problem, case: &Case, answers: &[Token], evidence: &mut Evidence) {
        let Some(test) = case.single() else { return };
        if self.faults().is_empty() {
            evidence.passing += 1;
        } else if let Some(predicted) = self.predict(problem, test) {
            if compare(problem, self, answers, &predicted, &answers[0]) != Resemblance::Different {
                evidence.passing += 1;
                return;
            }
            evidence.unpredicted += 1;
            count_each(
                &mut evidence.contradictions,
                self.causes_at_work(problem, test, &predicted),
            );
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
        let no_output = failure
            .actual
            .is_empty()
            .then_some(Attribution { cause: Cause::NoOutput, basis: Basis::Output });
        let Some(test) = case.single() else { return no_output };
        let bare = self.extra_text().and_then(|text| between(&failure.actual, text));
        let (actual, expected) = (bare.as_ref().unwrap_or(&failure.actual), &failure.expected[0]);
        let predicted = if self.faults().is_empty() {
            Some(expected.clone())
        } else {
            self.predict(problem, test)
        };
        let at_work = || match &predicted {
            Some(predicted) if predicted != expected => {
                self.causes_at_work(problem, test, predicted)
            }
            _ => Vec::new(),
        };
        if *actual == failure.expected {
            // But for its text, the program passes.
            count_each(&mut evidence.contradictions, at_work());
            return bare.map(|_| Attribution { cause: Cause::ExtraOutput, basis: Basis::Output });
        }
        let Some(predicted) = &predicted else { return no_output };
        let likeness = compare(problem, self, actual, predicted, expected);
        let (cause, basis) = match likeness {
            Resemblance::Different => {
                let mut missed = at_work();
                missed.extend(
                    resembles(problem, self, actual).filter(|cause| !missed.contains(cause)),
                );
                count_each(&mut evidence.misses, missed);
                return no_output;
            }
            Resemblance::SameBut(cause) if predicted == expected => {
                let is_modelled = cause == Cause::FloatPrecision && self.has(cause);
                (cause, if is_modelled { Basis::Model } else { Basis::Output })
            }
            _ => (self.chief_cause(problem, test, expected, &at_work())?, Basis::Model),
        };
        if likeness == Resemblance::SameBut(Cause::ExtraOutput) {
            *evidence.among_extra_output.entry(cause).or_default() += 1;
            evidence.telling_extra_output +=
                u64::from(!matches!(predicted, Token::Integer(-99..=99)));
        }
        Some(Attribution { cause, basis })
    }

    /// Extra text stays with any other fault: where that shows everywhere, no finding is left for it.
    fn only(&self, keep: impl Fn(Cause) -> bool) -> Model {
        let keeps_any = self.faults().iter().any(|fault| keep(fault.cause()));
        self.keeping(|fault| {
            keep(fault.cause()) || (keeps_any && fault.cause() == Cause::ExtraOutput)
        })
    }
}

fn count_each(counts: &mut Counts<Cause>, causes: Vec<Cause>) {
    causes.into_iter().for_each(|cause| *counts.entry(cause).or_default() += 1);
}

impl Model {
    /// The causes without which the model would predict something else; all of them, where each
    /// alone is enough.
    pub(super) fn causes_at_work(
        &self,
        problem: &Problem,
        test: &Test,
        predicted: &Token,
    ) -> Vec<Cause> {
        let mut causes = Vec::new();
        for cause in self.faults().iter().map(|fault| fault.cause()) {
            if cause != Cause::ExtraOutput && !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        if causes.len() == 1 {
            return causes;
        }
        let predicts = |part: Model| part.predict(problem, test).as_ref() == Some(predicted);
        let needed = |&cause: &Cause| !predicts(self.only(|other| other != cause));
        let enough = |&cause: &Cause| predicts(self.only(|other| other == cause));
        let at_work: Vec<Cause> = causes.iter().copied().filter(needed).collect();
        if at_work.is_empty() { causes.into_iter().filter(enough).collect() } else { at_work }
    }

    /// The first that would fail this test alone. Another may be harmless but for it.
    fn chief_cause(
        &self,
        problem: &Problem,
        test: &Test,
        expected: &Token,
        at_work: &[Cause],
    ) -> Option<Cause> {
        let fails_alone = |&&cause: &&Cause| {
            at_work.len() == 1
                || self.only(|other| other == cause).predict(problem, test).as_ref()
                    != Some(expected)
        };
        at_work.iter().find(fails_alone).or(at_work.first()).copied()
    }
}
