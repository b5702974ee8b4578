//! What a solution is called, takes and gives, whatever its language.

use std::fmt;

use itertools::Itertools;

use super::types::{Scalar, ValueType};

/// One parameter of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionParameter {
    pub name: String,
    pub kind: ValueType,
}

/// A function, or the constructor of a class to design.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FunctionSignature {
    pub name: String,
    pub parameters: Vec<FunctionParameter>,
    /// `None` where the source does not say.
    pub returns: Option<ValueType>,
    /// Empty for a function.
    pub methods: Vec<FunctionSignature>,
}

/// Rust's `unique_paths` is the others' `uniquePaths`.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

impl FunctionSignature {
    pub fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// Itself, and then its methods.
    pub fn functions(&self) -> impl Iterator<Item = &FunctionSignature> {
        std::iter::once(self).chain(&self.methods)
    }

    /// The parameters of all those, in that order.
    pub fn all_parameters_mut(&mut self) -> impl Iterator<Item = &mut FunctionParameter> {
        let of_methods = self.methods.iter_mut().flat_map(|method| &mut method.parameters);
        self.parameters.iter_mut().chain(of_methods)
    }

    pub fn may_return_fractions(&self) -> bool {
        let mut results = self.functions().filter_map(|function| function.returns);
        results.any(|kind| matches!(kind.scalar, Scalar::Double | Scalar::Number))
    }
}

impl fmt::Display for FunctionSignature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parameters = self.parameters.iter().map(|own| format!("{} {}", own.kind, own.name));
        write!(out, "{}({})", self.name, parameters.format(", "))?;
        if self.is_class() {
            write!(out, " {{ {} }}", self.methods.iter().format("; "))?;
        }
        Ok(())
    }
}
