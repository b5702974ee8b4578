//! A finding's cause, its evidence and its usual fix, in words.

use super::Finding;
use crate::search::Diagnosis;
use crate::support::text::excerpt;
use crate::task::{Basis, Kind};
use crate::tasks::grid::{Fault, Problem, Width};
use crate::wording::{Lang, say};

/// What was inferred beyond the cause's name.
fn detail(fault: &Fault, lang: Lang) -> Option<String> {
    Some(match *fault {
        Fault::MarkerPrinted { ref marker } => {
            say!(lang, "detail-marker", marker = excerpt(&marker.to_string(), 40))
        }
        Fault::MissingJump { down, right } => {
            let (down, right) = (format!("{down:+}"), format!("{right:+}"));
            say!(lang, "detail-jump", down, right)
        }
        Fault::WrongModulus { modulus } => say!(lang, "detail-modulus", modulus),
        Fault::Overflow { width: Width::I32 | Width::I64 } => say!(lang, "detail-signed"),
        Fault::Overflow { width: Width::U32 | Width::U64 } => say!(lang, "detail-unsigned"),
        Fault::MissingModulo { width: Some(width) } => {
            let bits = if matches!(width, Width::I32 | Width::U32) { 32 } else { 64 };
            say!(lang, "detail-then-overflows", bits)
        }
        Fault::Float { bits } => say!(lang, "detail-float-bits", bits),
        Fault::EdgeNotCut { row, column, obstacles_too, .. } => {
            let edge = match (row, column) {
                (true, true) => say!(lang, "edge-both"),
                (true, false) => say!(lang, "edge-row"),
                _ => say!(lang, "edge-column"),
            };
            match obstacles_too {
                true => say!(lang, "detail-edge-overlooked", edge),
                false => say!(lang, "detail-edge", edge),
            }
        }
        _ => return None,
    })
}

/// One sentence on what the subject does, or that a wrong answer is unexplained.
pub fn cause(finding: &Finding, lang: Lang) -> Option<String> {
    let Some(cause) = finding.cause else {
        return (finding.kind == Kind::WrongAnswer).then(|| say!(lang, "unexplained"));
    };
    let behaviour = lang.named("cause", cause.name());
    let faults = finding.diagnosis.iter().flat_map(|diagnosis| diagnosis.faults.faults());
    let details = faults.filter_map(|fault| detail(fault, lang));
    let clauses = details
        .fold(behaviour, |clauses, detail| say!(lang, "explained-with-detail", clauses, detail));
    Some(say!(lang, "explained", clauses))
}

pub fn evidence(diagnosis: &Diagnosis<Problem>, lang: Lang) -> String {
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
