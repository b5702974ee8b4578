//! A finding's cause, its evidence and its usual fix, in words.

use super::Finding;
use crate::search::Diagnosis;
use crate::support::text::excerpt;
use crate::task::{Basis, Kind};
use crate::tasks::grid::diagnose::{Overlooked, SideUse};
use crate::tasks::grid::{Fault, Problem};
use crate::wording::{Lang, say};

/// What was inferred beyond the cause's name.
fn detail(fault: &Fault, lang: Lang) -> Option<String> {
    Some(match *fault {
        Fault::MarkerPrinted { ref marker } => {
            say!(lang, "detail-marker", marker = excerpt(&marker.to_string(), 40))
        }
        Fault::MissingJump { down, right } => {
            let (down, right) = (signed(down), signed(right));
            say!(lang, "detail-jump", down, right)
        }
        Fault::WrongModulus { modulus } => say!(lang, "detail-modulus", modulus),
        Fault::Overflow { width } if width.is_signed() => say!(lang, "detail-signed"),
        Fault::Overflow { .. } => say!(lang, "detail-unsigned"),
        Fault::MissingModulo { width: Some(width) } => {
            say!(lang, "detail-then-overflows", bits = width.bits())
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
        Fault::Constant { ref output, except_no_path, except_one_cell } => {
            let output = excerpt(&output.to_string(), 40);
            match (except_no_path, except_one_cell) {
                (false, false) => say!(lang, "detail-constant", output),
                (true, false) => say!(lang, "detail-constant-with-path", output),
                (false, true) => say!(lang, "detail-constant-past-one-cell", output),
                (true, true) => say!(lang, "detail-constant-with-path-past-one-cell", output),
            }
        }
        Fault::Misread { ref order } => {
            let positions = Vec::from_iter(order.iter().map(|&at| (u32::from(at) + 1).to_string()));
            say!(lang, "detail-misread", order = positions.join(", "))
        }
        Fault::OneSideForBoth { rows, place } => {
            let swap =
                if rows { say!(lang, "rows-for-columns") } else { say!(lang, "columns-for-rows") };
            match place {
                SideUse::Everywhere => swap,
                SideUse::Loop => say!(lang, "detail-side-in-loop", swap),
                SideUse::Answer => say!(lang, "detail-side-in-answer", swap),
                SideUse::Obstacles => say!(lang, "detail-side-in-obstacles", swap),
            }
        }
        Fault::Resized { top, left, bottom, right } => {
            let line = line_name(top != 0 || bottom != 0, left != 0 || right != 0, lang);
            match top != 0 || left != 0 {
                true => say!(lang, "detail-resized-at-start", line),
                false => say!(lang, "detail-resized-at-goal", line),
            }
        }
        Fault::Shifted { down, right } => {
            say!(lang, "detail-shifted", down = signed(down), right = signed(right))
        }
        Fault::ObstaclesIgnored { which } => overlooked(which, lang)?,
        Fault::ObstacleNotCleared { from_above: true } => say!(lang, "detail-passes-down"),
        Fault::ObstacleNotCleared { from_above: false } => say!(lang, "detail-passes-right"),
        Fault::LineBlocked { row, column, onwards } => {
            let line = line_name(row, column, lang);
            match onwards {
                true => say!(lang, "detail-line-onwards", line),
                false => say!(lang, "detail-line-whole", line),
            }
        }
        Fault::WrongJump { meant, blocked } => {
            let [meant, blocked] =
                [meant, blocked].map(|(down, right)| format!("({down}, {right})"));
            say!(lang, "detail-wrong-jump", meant, blocked)
        }
        Fault::Steps { ref steps } => {
            let steps =
                Vec::from_iter(steps.iter().map(|(down, right)| format!("({down}, {right})")));
            say!(lang, "detail-steps", steps = steps.join(", "))
        }
        Fault::Unsorted { by_row: true } => say!(lang, "detail-sorted-by-row"),
        Fault::Scaled { factor } => say!(lang, "detail-factor", factor),
        Fault::Offset { by, .. } => say!(lang, "detail-offset", by = signed(by)),
        Fault::NoPathWord { ref word } => {
            say!(lang, "detail-word", word = excerpt(&word.to_string(), 40))
        }
        Fault::ExtraText { ref before, ref after } => {
            let text = if before.is_empty() { after } else { before };
            say!(lang, "detail-extra-text", text = excerpt(text.trim(), 40))
        }
        _ => return None,
    })
}

fn signed(number: impl Into<i64>) -> String {
    format!("{:+}", number.into())
}

fn line_name(row: bool, column: bool, lang: Lang) -> String {
    match (row, column) {
        (true, true) => say!(lang, "line-both"),
        (true, false) => say!(lang, "line-row"),
        _ => say!(lang, "line-column"),
    }
}

fn overlooked(which: Overlooked, lang: Lang) -> Option<String> {
    Some(match which {
        Overlooked::All => return None,
        Overlooked::First => say!(lang, "detail-ignores-first"),
        Overlooked::Last => say!(lang, "detail-ignores-last"),
        Overlooked::AllButFirst => say!(lang, "detail-sees-first"),
        Overlooked::AllButLast => say!(lang, "detail-sees-last"),
        Overlooked::Jumps => say!(lang, "detail-ignores-jumps"),
        Overlooked::LastRow => say!(lang, "detail-ignores-last-row"),
        Overlooked::LastColumn => say!(lang, "detail-ignores-last-column"),
        Overlooked::LastRowAndColumn => say!(lang, "detail-ignores-last-both"),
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
