//! Makes one signature of what the reference and the subjects each say of a problem.

use crate::run::{Answer, FunctionSignature, Scalar, ValueType};

/// Completes `chosen` from all the files' signatures, its own among them.
///
/// Without limits, no description narrows the parameters' types, so the other files do.
pub(super) fn complete(
    chosen: &mut FunctionSignature,
    doubtful_methods: &[String],
    all: &[FunctionSignature],
    has_limits: bool,
) {
    let is_alike = |other: &&FunctionSignature| {
        other.parameters.len() == chosen.parameters.len() && other.is_class() == chosen.is_class()
    };
    let alike = Vec::from_iter(all.iter().filter(is_alike));
    narrow(chosen, &alike, has_limits);
    // A brute force may have any name, and the name tells what the judge reads.
    let counts =
        |other: &FunctionSignature| matches!(Answer::of(other), Answer::FirstElements { .. });
    if let Some(counter) = alike.iter().find(|other| counts(other) && !counts(chosen)) {
        chosen.name.clone_from(&counter.name);
    }
    chosen.methods.retain_mut(|method| {
        let methods = alike.iter().flat_map(|other| &other.methods);
        let namesakes = Vec::from_iter(methods.filter(|other| other.is_named(&method.name)));
        narrow(method, &namesakes, has_limits);
        // A public helper is in few of the files.
        2 * namesakes.len() > alike.len() || !doubtful_methods.contains(&method.name)
    });
}

fn narrow(function: &mut FunctionSignature, others: &[&FunctionSignature], has_limits: bool) {
    for other in others {
        match (&mut function.returns, other.returns) {
            (Some(own), Some(said)) if own.scalar == Scalar::Number => own.narrow_to(said),
            (own @ None, said) if said != Some(ValueType::VOID) => *own = said,
            _ => {}
        }
        for (own, said) in function.parameters.iter_mut().zip(&other.parameters) {
            if !has_limits
                || (own.kind.scalar, said.kind.scalar) == (Scalar::Number, Scalar::Double)
            {
                own.kind.narrow_to(said.kind);
            }
        }
    }
}
