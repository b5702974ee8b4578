//! What a wrapped program must do, in words that every language's caller is made from.

use serde_json::{Map, Value, json};

use super::declaration::{Declaration, Purpose, WrittenParameter};
use super::signature::FunctionSignature;
use super::types::{Scalar, ValueType};

/// The function to call, or the class to make and call.
pub struct EntryPoint<'a> {
    pub class: Option<&'a str>,
    /// The function alone, or the constructor and then the methods.
    pub calls: Vec<Call>,
    /// In C, the function that frees an object.
    pub release: Option<&'a str>,
    /// The compiler's own words.
    pub version: &'a str,
}

/// Reading some arguments, one call, and printing what the judge looks at.
pub struct Call {
    /// The name by which a test asks for it. A plain function's is empty.
    pub label: String,
    /// As the source has it.
    pub name: String,
    pub is_constructor: bool,
    /// It belongs to `Solution`.
    pub is_of_solution: bool,
    /// The result, and then the arguments.
    slots: Vec<Slot>,
    shown: Vec<usize>,
}

/// A value that a caller holds.
pub struct Slot {
    pub variable: String,
    pub written: WrittenParameter,
    pub kind: ValueType,
    /// What the problem has here, which a language with no declared types goes by.
    wanted: Option<ValueType>,
    pub is_shown: bool,
}

impl Call {
    pub(super) fn new(
        label: &str,
        declaration: &Declaration,
        own: &FunctionSignature,
        wanted: &FunctionSignature,
        shown: Vec<usize>,
    ) -> Call {
        // A result that the judge does not look at is dropped.
        let returns = match wanted.returns {
            Some(ValueType::VOID) => ValueType::VOID,
            _ => own.returns.unwrap_or(ValueType { scalar: Scalar::Number, depth: 0 }),
        };
        let result = (&declaration.returns, returns, wanted.returns.or(own.returns));
        let arguments = declaration.parameters.iter().zip(&own.parameters);
        let arguments = arguments.map(|(written, own)| (written, own.kind, Some(own.kind)));
        let slot = |(at, (written, kind, wanted)): (usize, (&WrittenParameter, _, _))| Slot {
            variable: format!("gridfuzz_{at}"),
            written: written.clone(),
            kind,
            wanted,
            is_shown: shown.contains(&at),
        };
        Call {
            label: label.to_owned(),
            name: declaration.name.clone(),
            is_constructor: declaration.purpose == Purpose::Construct,
            is_of_solution: declaration.is_of_solution(),
            slots: [result].into_iter().chain(arguments).enumerate().map(slot).collect(),
            shown,
        }
    }

    pub fn result(&self) -> &Slot {
        &self.slots[0]
    }

    pub fn arguments(&self) -> &[Slot] {
        &self.slots[1..]
    }

    /// The statements of the call, for a language that declares its types.
    pub fn statements(
        &self,
        read: impl Fn(&Slot) -> String,
        call: &str,
        show: impl Fn(&Slot) -> String,
    ) -> String {
        let shown = self.shown.iter().map(|&at| show(&self.slots[at]));
        let lines = self.arguments().iter().map(read).chain([call.to_owned()]).chain(shown);
        lines.map(|line| line + "\n").collect()
    }
}

impl Slot {
    pub fn is_void(&self) -> bool {
        self.kind == ValueType::VOID
    }
}

impl EntryPoint<'_> {
    pub fn uses(&self, scalar: Scalar) -> bool {
        self.calls.iter().flat_map(|call| &call.slots).any(|slot| slot.kind.scalar == scalar)
    }

    /// The calls by their labels, for a caller that looks at types as it runs. Its `types` and
    /// `shown` count the result as 0. It is JSON that Python can read too.
    pub fn table(&self) -> String {
        let row = |call: &Call| {
            let name = |slot: &Slot| slot.wanted.map(|kind| kind.to_string()).unwrap_or_default();
            let types = Vec::from_iter(call.slots.iter().map(name));
            (call.label.clone(), json!({ "name": call.name, "types": types, "shown": call.shown }))
        };
        Value::Object(Map::from_iter(self.calls.iter().map(row))).to_string()
    }
}
