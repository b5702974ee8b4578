//! A finding's cause, its evidence and its usual fix, in words.

use super::{Finding, Reportable};
use crate::search::Diagnosis;
use crate::task::{Basis, Kind};
use crate::wording::{Lang, say};

/// One sentence on what the subject does, or that a wrong answer is unexplained.
pub fn cause<T: Reportable>(finding: &Finding<T>, lang: Lang) -> Option<String> {
    let Some(cause) = finding.cause else {
        return (finding.kind == Kind::WrongAnswer).then(|| say!(lang, "unexplained"));
    };
    let behaviour = lang.named("cause", cause.name());
    let details = finding.diagnosis.iter().flat_map(|it| T::details(&it.faults, lang));
    let clauses = details
        .fold(behaviour, |clauses, detail| say!(lang, "explained-with-detail", clauses, detail));
    Some(say!(lang, "explained", clauses))
}

pub fn evidence<T: Reportable>(diagnosis: &Diagnosis<T>, lang: Lang) -> String {
    let Diagnosis { failing, passing, misses, .. } = diagnosis;
    let support = match diagnosis.basis {
        Basis::Model if *misses == 0 => say!(lang, "evidence-model-all", failing, passing),
        Basis::Model => say!(lang, "evidence-model", failing, passing),
        Basis::Output => say!(lang, "evidence-output", failing),
        Basis::Checker => say!(lang, "evidence-checker", failing),
        Basis::Replay => say!(lang, "evidence-replay", failing),
        Basis::Compiler => say!(lang, "evidence-compiler"),
        Basis::Timing => say!(lang, "evidence-timing"),
    };
    if *misses == 0 {
        return support;
    }
    say!(lang, "evidence-with-misses", support, misses)
}
