//! The stored form of a user's problem. Its programs are kept by name and fingerprint alone.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::error::StoreError;
use super::storable::{Storable, StoredProblem};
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
    reference: Option<StoredTool>,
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

impl Storable for CustomProblem {
    fn stored(&self) -> StoredProblem {
        let it = self.definition().clone();
        let tool = |it: ToolFile| StoredTool {
            path: it.path.display().to_string(),
            fingerprint: it.fingerprint,
        };
        let custom = StoredCustom {
            arguments: it.arguments,
            name: it.name,
            title: it.title,
            reads: it.reads,
            conditions: it.conditions,
            reference: it.reference.map(tool),
            generator: it.generator.map(tool),
            checker: it.checker.map(tool),
            tolerance: it.tolerance,
            time_limit_ms: it.time_limit_ms,
            memory_limit_mb: it.memory_limit_mb,
            samples: it.samples.into_iter().map(|it| (it.input, it.output)).collect(),
        };
        StoredProblem { custom: Some(custom), ..StoredProblem::default() }
    }

    fn from_stored(stored: StoredProblem) -> Result<Self> {
        let it = stored.custom.ok_or(StoreError::OtherKindOfProblem)?;
        let tool = |it: StoredTool| ToolFile { path: it.path.into(), fingerprint: it.fingerprint };
        let definition = CustomDefinition {
            format: FORMAT,
            arguments: it.arguments,
            name: it.name,
            title: it.title,
            reads: it.reads,
            conditions: it.conditions,
            reference: it.reference.map(tool),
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
        Ok(self.read_input(text.as_bytes())?.with(Patience::Usual))
    }
}
