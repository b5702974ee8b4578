//! The stored form of a user's problem. Its programs are kept by name and fingerprint alone.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::error::StoreError;
use super::storable::{Storable, StoredCompare, StoredProblem};
use crate::run::{FunctionParameter, FunctionSignature, Io, Scalar, ValueType};
use crate::tasks::Statement;
use crate::tasks::custom::{
    CustomCase, CustomDefinition, CustomProblem, CustomSample, FORMAT, Patience, ToolFile,
};

/// A problem that is no grid.
#[derive(Serialize, Deserialize)]
pub struct StoredCustom {
    arguments: Vec<String>,
    name: String,
    title: String,
    reads: Option<String>,
    #[serde(rename = "where")]
    conditions: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    function: Option<StoredFunction>,
    reference: Option<StoredTool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_references: Vec<StoredTool>,
    generator: Option<StoredTool>,
    checker: Option<StoredTool>,
    tolerance: Option<f64>,
    time_limit_ms: u64,
    memory_limit_mb: u64,
    /// Each is an input and its answer.
    samples: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct StoredTool {
    path: String,
    fingerprint: String,
}

/// Types are spelled as in `int[][]`.
#[derive(Serialize, Deserialize)]
struct StoredFunction {
    name: String,
    /// Each is a name and a type.
    parameters: Vec<(String, String)>,
    returns: Option<String>,
}

impl StoredFunction {
    fn of(FunctionSignature { name, parameters, returns }: FunctionSignature) -> StoredFunction {
        let parameters = parameters.into_iter().map(|it| (it.name, it.kind.to_string())).collect();
        StoredFunction { name, parameters, returns: returns.map(|it| it.to_string()) }
    }

    fn load(self) -> Result<FunctionSignature, StoreError> {
        let kind =
            |text: &str| ValueType::parse(text, Scalar::Int).ok_or(StoreError::PartsDoNotFit);
        let parameter =
            |(name, text): (String, String)| Ok(FunctionParameter { name, kind: kind(&text)? });
        let parameters: Vec<_> =
            self.parameters.into_iter().map(parameter).collect::<Result<_, _>>()?;
        parameters.first().ok_or(StoreError::PartsDoNotFit)?;
        Ok(FunctionSignature {
            name: self.name,
            parameters,
            returns: self.returns.as_deref().map(kind).transpose()?,
        })
    }
}

impl Storable for CustomProblem {
    fn stored(&self) -> StoredProblem {
        let it = self.definition().clone();
        let tool = |it: ToolFile| StoredTool {
            path: it.path.display().to_string(),
            fingerprint: it.fingerprint,
        };
        let mut references = it.references.into_iter().map(tool);
        let custom = StoredCustom {
            arguments: it.arguments,
            name: it.name,
            title: it.title,
            reads: it.reads,
            conditions: it.conditions,
            function: it.signature.map(StoredFunction::of),
            reference: references.next(),
            more_references: references.collect(),
            generator: it.generator.map(tool),
            checker: it.checker.map(tool),
            tolerance: it.tolerance,
            time_limit_ms: it.time_limit_ms,
            memory_limit_mb: it.memory_limit_mb,
            samples: it.samples.into_iter().map(|it| (it.input, it.output)).collect(),
        };
        let compare = StoredCompare::of(self.compare_rule());
        StoredProblem {
            custom: Some(custom),
            compare,
            io: it.io.name().map(String::from),
            ..StoredProblem::default()
        }
    }

    fn from_stored(stored: StoredProblem) -> Result<Self> {
        let it = stored.custom.ok_or(StoreError::OtherKindOfProblem)?;
        let tool = |it: StoredTool| ToolFile { path: it.path.into(), fingerprint: it.fingerprint };
        let definition = CustomDefinition {
            format: FORMAT,
            function: None,
            signature: it.function.map(StoredFunction::load).transpose()?,
            arguments: it.arguments,
            name: it.name,
            title: it.title,
            reads: it.reads,
            conditions: it.conditions,
            references: it.reference.into_iter().chain(it.more_references).map(tool).collect(),
            compare: StoredCompare::load(stored.compare),
            io: stored.io.map(Io::try_from).transpose()?.unwrap_or_default(),
            generator: it.generator.map(tool),
            checker: it.checker.map(tool),
            tolerance: it.tolerance,
            time_limit_ms: it.time_limit_ms,
            memory_limit_mb: it.memory_limit_mb,
            samples: it
                .samples
                .into_iter()
                .map(|(input, output)| CustomSample { input, output })
                .collect(),
        };
        CustomProblem::new(definition, &[])
    }

    fn is_same(&self, other: &Self) -> bool {
        self.is_same_as(other)
    }

    fn spell(case: &CustomCase) -> String {
        case.text()
    }

    fn parse_case(&self, text: &str) -> Result<CustomCase> {
        Ok(self.read_stored(text)?.with(Patience::Usual))
    }

    /// An earlier release took a bullet for a minus sign, and stored inputs that are illegal now.
    fn read_stored(&self, input: &str) -> Result<CustomCase> {
        let conditions = self.definition().conditions.as_deref().unwrap_or_default();
        let has_bullet =
            conditions.split(['\n', ';']).any(|line| line.trim_start().starts_with("- "));
        match self.read_input(input.as_bytes()) {
            Err(_) if has_bullet => Ok(CustomCase::of_text(input.to_owned())),
            read => read,
        }
    }
}
