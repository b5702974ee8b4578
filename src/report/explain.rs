//! A finding's cause, its evidence and its usual fix, in words.

use crate::diagnose::{Basis, Cause, Fault, Width};
use crate::results::{Diagnosis, Finding};
use crate::text::{counted, excerpt, grouped};

pub fn summary(cause: Cause) -> &'static str {
    match cause {
        Cause::StartIgnored => "treats a blocked start as free",
        Cause::GoalIgnored => "treats a blocked goal as free",
        Cause::MarkerPrinted => "prints a marker of its own where the goal is blocked",
        Cause::ZeroForUnreachable => "prints 0 where the problem has a word for \"no path\"",
        Cause::EdgeNotCut => "gives 1 to cells of the first row or column behind an obstacle",
        Cause::HorseSquareFree => "does not block the horse's own square",
        Cause::MissingJump => "leaves out one of the horse's jumps",
        Cause::Transposed => "swaps row and column, in the obstacles or in the size",
        Cause::Overflow32 => "overflows a 32-bit integer",
        Cause::Overflow64 => "overflows a 64-bit integer",
        Cause::FloatPrecision => "counts in floating point",
        Cause::MissingModulo => "never takes the remainder",
        Cause::WrongModulus => "takes the remainder by another number",
        Cause::NegativeModulo => "prints a remainder below zero",
        Cause::StaleState => "passes a test alone, and fails it after another test",
        Cause::ExtraOutput => "prints the right answer among other text",
        Cause::IndexOutOfBounds => "indexes an array out of bounds",
        Cause::Uninitialised => "reads a variable that it never set",
    }
}

pub fn fix(cause: Cause) -> &'static str {
    match cause {
        Cause::StartIgnored => "Set the start's count to 1 only if the start is free.",
        Cause::GoalIgnored => {
            "Test whether a cell is blocked before testing whether it is the goal."
        }
        Cause::MarkerPrinted => "Keep obstacles in a table of their own, apart from the counts.",
        Cause::ZeroForUnreachable => "Print the problem's word when the goal cannot be reached.",
        Cause::EdgeNotCut => {
            "Fill the first row and column from their neighbours, like any other cell."
        }
        Cause::HorseSquareFree => "Block nine squares: the eight jumps, and the horse's own.",
        Cause::MissingJump => {
            "List all eight jumps, (±1, ±2) and (±2, ±1), and loop over all of them."
        }
        Cause::Transposed => {
            "Use the first number for rows and the second for columns, everywhere."
        }
        Cause::Overflow32 => "Count and print in 64 bits, and widen before multiplying.",
        Cause::Overflow64 => {
            "Take the remainder after every step, or use big integers if there is no modulus."
        }
        Cause::FloatPrecision => {
            "Count in integers: floating point drops a large count's last digits."
        }
        Cause::MissingModulo => "Take the remainder after every addition.",
        Cause::WrongModulus => {
            "Use the statement's modulus, or none if it asks for the exact count."
        }
        Cause::NegativeModulo => "After subtracting, add the modulus before taking the remainder.",
        Cause::StaleState => "Reset every table and counter at the start of each test.",
        Cause::ExtraOutput => "Print the answer alone: no prompts, labels or debugging output.",
        Cause::IndexOutOfBounds => {
            "Check each index before using it, and size arrays for the largest input."
        }
        Cause::Uninitialised => "Give every local variable and array a first value.",
    }
}

/// What was inferred beyond the cause's name.
fn detail(fault: &Fault) -> Option<String> {
    let signedness =
        |width| if matches!(width, Width::I32 | Width::I64) { "signed" } else { "unsigned" };
    Some(match *fault {
        Fault::MarkerPrinted { ref marker } => {
            format!("the marker is `{}`", excerpt(&marker.to_string(), 40))
        }
        Fault::MissingJump { down, right } => {
            format!("it misses the jump by {down:+} in the row and {right:+} in the column")
        }
        Fault::WrongModulus { modulus } => format!("it uses {modulus}"),
        Fault::Overflow { width } => format!("the type is {}", signedness(width)),
        Fault::MissingModulo { width: Some(width) } => {
            let bits = if matches!(width, Width::I32 | Width::U32) { 32 } else { 64 };
            format!("large counts then overflow {bits} bits")
        }
        Fault::Float { bits } => format!("it keeps {bits} bits"),
        Fault::EdgeNotCut { row: true, column: false, .. } => {
            "only the first row is affected".to_owned()
        }
        Fault::EdgeNotCut { row: false, column: true, .. } => {
            "only the first column is affected".to_owned()
        }
        _ => return None,
    })
}

/// One sentence on what the subject does.
pub fn cause(finding: &Finding) -> Option<String> {
    let faults = finding.diagnosis.iter().flat_map(|diagnosis| &diagnosis.faults);
    let parts: Vec<String> = [format!("It {}", summary(finding.cause?))]
        .into_iter()
        .chain(faults.filter_map(detail))
        .collect();
    Some(parts.join("; ") + ".")
}

pub fn evidence(diagnosis: &Diagnosis) -> String {
    let Diagnosis { basis, failing, passing, misses, .. } = *diagnosis;
    let all = if misses == 0 { "all " } else { "" };
    let found = match basis {
        Basis::Model => {
            format!(
                "A model of this fault matches on {all}{} failing and {} passing boards.",
                grouped(failing),
                grouped(passing)
            )
        }
        Basis::Output => {
            format!("The output is the right answer in that form on {}.", counted(failing, "board"))
        }
        Basis::Checker => format!("A run-time check reports it on {}.", counted(failing, "input")),
        Basis::Replay => format!(
            "In {}, every test passes when it is run alone.",
            counted(failing, "failing input")
        ),
    };
    match misses {
        0 => found,
        _ => format!(
            "{found} It does not explain {} on which it would show.",
            counted(misses, "other failing board")
        ),
    }
}
