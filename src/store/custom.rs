//! The stored form of a user's problem. Its programs are kept by name and fingerprint alone.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::error::StoreError;
use crate::run::{FunctionParameter, FunctionSignature, Io, Scalar, ValueType};
use crate::task::CompareRule;
use crate::tasks::custom::{
    CheckerStyle, CustomCase, CustomDefinition, CustomProblem, CustomSample, FORMAT, Subtask,
    ToolFile,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gen_args: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    validator: Option<StoredTool>,
    checker: Option<StoredTool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    interactor: Option<StoredTool>,
    #[serde(default, skip_serializing_if = "CheckerStyle::is_usual")]
    checker_style: CheckerStyle,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    subtasks: Vec<Subtask>,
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
    /// Those of a class, whose constructor the rest describes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    methods: Vec<StoredFunction>,
}

impl StoredFunction {
    fn of(signature: FunctionSignature) -> StoredFunction {
        let FunctionSignature { name, parameters, returns, methods } = signature;
        let methods = methods.into_iter().map(StoredFunction::of).collect();
        let parameters = parameters.into_iter().map(|it| (it.name, it.kind.to_string())).collect();
        StoredFunction { name, parameters, returns: returns.map(|kind| kind.to_string()), methods }
    }

    fn load(self) -> Result<FunctionSignature, StoreError> {
        if self.parameters.is_empty() && self.methods.is_empty() {
            return Err(StoreError::PartsDoNotFit);
        }
        self.load_one()
    }

    fn load_one(self) -> Result<FunctionSignature, StoreError> {
        let kind =
            |text: &str| ValueType::parse(text, Scalar::Int).ok_or(StoreError::PartsDoNotFit);
        let parameter =
            |(name, text): (String, String)| Ok(FunctionParameter { name, kind: kind(&text)? });
        let parameters: Vec<_> =
            self.parameters.into_iter().map(parameter).collect::<Result<_, _>>()?;
        let methods = self.methods.into_iter().map(StoredFunction::load_one);
        Ok(FunctionSignature {
            name: self.name,
            parameters,
            returns: self.returns.as_deref().map(kind).transpose()?,
            methods: methods.collect::<Result<_, _>>()?,
        })
    }
}

impl StoredCustom {
    pub fn of(definition: CustomDefinition) -> StoredCustom {
        let tool = |file: ToolFile| StoredTool {
            path: file.path.display().to_string(),
            fingerprint: file.fingerprint,
        };
        let mut references = definition.references.into_iter().map(tool);
        let samples = definition.samples.into_iter().map(|sample| (sample.input, sample.output));
        StoredCustom {
            arguments: definition.arguments,
            name: definition.name,
            title: definition.title,
            reads: definition.reads,
            conditions: definition.conditions,
            function: definition.signature.map(StoredFunction::of),
            reference: references.next(),
            more_references: references.collect(),
            generator: definition.generator.map(tool),
            gen_args: definition.generator_arguments.map(|arguments| arguments.to_string()),
            validator: definition.validator.map(tool),
            checker: definition.checker.map(tool),
            interactor: definition.interactor.map(tool),
            checker_style: definition.checker_style,
            subtasks: definition.subtasks,
            tolerance: definition.tolerance,
            time_limit_ms: definition.time_limit_ms,
            memory_limit_mb: definition.memory_limit_mb,
            samples: samples.collect(),
        }
    }

    /// `compare` and `io` are stored beside it, as a grid problem has them too.
    pub fn load(self, compare: CompareRule, io: Option<String>) -> Result<CustomDefinition> {
        let tool =
            |tool: StoredTool| ToolFile { path: tool.path.into(), fingerprint: tool.fingerprint };
        let samples =
            self.samples.into_iter().map(|(input, output)| CustomSample { input, output });
        Ok(CustomDefinition {
            format: FORMAT,
            function: None,
            signature: self.function.map(StoredFunction::load).transpose()?,
            arguments: self.arguments,
            name: self.name,
            title: self.title,
            reads: self.reads,
            conditions: self.conditions,
            references: self.reference.into_iter().chain(self.more_references).map(tool).collect(),
            compare,
            io: io.map(Io::try_from).transpose()?.unwrap_or_default(),
            generator: self.generator.map(tool),
            generator_arguments: self.gen_args.map(TryInto::try_into).transpose()?,
            validator: self.validator.map(tool),
            checker: self.checker.map(tool),
            interactor: self.interactor.map(tool),
            checker_style: self.checker_style,
            subtasks: self.subtasks,
            tolerance: self.tolerance,
            time_limit_ms: self.time_limit_ms,
            memory_limit_mb: self.memory_limit_mb,
            samples: samples.collect(),
        })
    }
}

/// An earlier release took a bullet for a minus sign, and stored inputs that are illegal now.
pub fn read_case(problem: &CustomProblem, input: &str) -> Result<CustomCase> {
    let conditions = problem.definition().conditions.as_deref().unwrap_or_default();
    let has_bullet = conditions.split(['\n', ';']).any(|line| line.trim_start().starts_with("- "));
    match problem.read(input.as_bytes()) {
        Err(_) if has_bullet => Ok(CustomCase::of_text(input.to_owned())),
        read => read,
    }
}
