//! What a sentence may take for granted about an input's names.

use itertools::Itertools;

use super::super::names::{FORM_NAME, resolve};
use crate::describe::schema::{Schema, Variable, VariableRole};
use crate::run::{FunctionParameter, Scalar};

/// The usual names for the two ends of an edge.
const ENDS: [[&str; 2]; 5] = [["u", "v"], ["a", "b"], ["x", "y"], ["s", "t"], ["from", "to"]];

/// One name of `reads`, or one parameter.
pub struct Named {
    pub name: String,
    pub is_repeated: bool,
    /// It has several values even within one test.
    pub is_array: bool,
    /// `None` where only `where` can tell.
    pub is_text: Option<bool>,
    /// A function's table of numbers.
    pub is_table: bool,
}

/// All of them.
pub struct Names {
    pub all: Vec<Named>,
    /// The ends of the one list of edges that there seems to be.
    pub edge: Option<[String; 2]>,
}

impl Names {
    pub fn of_layout(schema: &Schema) -> Names {
        let numbers = || {
            schema
                .variables
                .iter()
                .filter(|variable| !matches!(variable.role, VariableRole::Form(_)))
        };
        let named = |variable: &Variable| Named {
            name: variable.name.clone(),
            is_repeated: variable.dimension != 0,
            is_array: variable.brackets > 0 || schema.dimensions[variable.dimension].depth > 1,
            is_text: variable.is_size.then_some(false),
            is_table: false,
        };
        let pairs = numbers().tuple_windows().filter(|(from, to)| {
            let names = [from, to].map(|end| end.name.to_lowercase());
            from.dimension != 0
                && from.dimension == to.dimension
                && ENDS.iter().any(|ends| *ends == names)
        });
        let pairs = pairs.map(|(from, to)| [from.name.clone(), to.name.clone()]).collect_vec();
        let usual = pairs.iter().find(|[from, _]| from.eq_ignore_ascii_case("u"));
        let edge = usual.or(pairs.iter().exactly_one().ok()).cloned();
        let mut all = numbers().map(named).collect_vec();
        if numbers().count() < schema.variables.len() {
            all.push(Named {
                name: FORM_NAME.into(),
                is_repeated: false,
                is_array: true,
                is_text: Some(false),
                is_table: false,
            });
        }
        Names { all, edge }
    }

    pub fn of_parameters(parameters: &[FunctionParameter]) -> Names {
        let named = |FunctionParameter { name, kind }: &FunctionParameter| {
            let is_text = matches!(kind.scalar, Scalar::Char | Scalar::String | Scalar::Str);
            let is_array = kind.depth > 0;
            Named {
                name: name.clone(),
                is_repeated: is_array,
                is_array,
                is_text: Some(is_text),
                is_table: kind.depth == 2 && !is_text,
            }
        };
        Names { all: parameters.iter().map(named).collect(), edge: None }
    }

    /// The one that a name means, with or without a subscript.
    pub fn get(&self, written: &str) -> Option<&Named> {
        let written = written.split(['[', '{']).next()?.trim();
        let (name, _) = resolve(written, &self.all.iter().map(|named| &*named.name).collect_vec())?;
        self.all.iter().find(|named| named.name == name)
    }
}
