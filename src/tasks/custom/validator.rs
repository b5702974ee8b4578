//! The user's validator, which has the last word on whether an input is legal.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::file::CustomDefinition;
use super::generator::UserGenerator;
use super::message::CustomError;
use super::reading::read;
use super::tool::{TOOL_LIMITS, UserTool, misbehaviour, quoted};
use crate::describe::{Description, Validator};
use crate::run::{self, Diagnostic, End, Run};
use crate::support::lock::lock;

/// ICPC's code for a legal input.
const ACCEPTS: i32 = 42;
/// For an input that gridfuzz made. One that takes longer is left out.
const TIME_FOR_A_VERDICT: Duration = Duration::from_secs(5);
/// To pass a limit on an input this short is the validator's own failure.
const SHORT_INPUT: usize = 2000;
const SEEDS_TRIED: u64 = 120;
/// Different legal inputs are counted up to this many.
pub const MOST_COUNTED: usize = 10_000;

/// A validator, and how it has judged so far.
pub struct UserValidator {
    pub tool: UserTool,
    record: Mutex<Record>,
    /// Once it has failed, it rejects everything, and the search ends with this.
    trouble: OnceLock<CustomError>,
}

/// What a validator has said of the inputs that were made.
#[derive(Default)]
pub struct Record {
    pub asked: u64,
    pub accepted: u64,
    hasher: RandomState,
    different: HashSet<u64>,
}

impl Record {
    pub fn different(&self) -> usize {
        self.different.len()
    }
}

fn accepts(run: &Run) -> bool {
    matches!(run.end, End::Finished | End::Crashed(Diagnostic::ExitedWithCode { code: ACCEPTS }))
}

impl UserValidator {
    pub fn new(tool: UserTool) -> UserValidator {
        UserValidator { tool, record: Mutex::default(), trouble: OnceLock::new() }
    }

    /// Whether each is legal, by the fastest engine.
    pub fn verdicts(&self, inputs: &[String]) -> Vec<bool> {
        let mut verdicts = Vec::with_capacity(inputs.len());
        let all = Vec::from_iter(inputs.iter().map(String::as_bytes));
        while verdicts.len() < inputs.len() && self.trouble.get().is_none() {
            let rest = &all[verdicts.len()..];
            let runs = match self
                .tool
                .with_runner(|runner| runner.screen_ordinary(rest, TIME_FOR_A_VERDICT))
            {
                Ok(runs) => runs,
                Err(error) if matches!(error.downcast_ref(), Some(run::Error::Interrupted)) => {
                    break;
                }
                Err(error) => {
                    self.trouble.get_or_init(|| CustomError::ValidatorBroke {
                        reason: format!("{error:#}"),
                    });
                    break;
                }
            };
            let mut record = lock(&self.record);
            for (run, input) in runs.iter().zip(&inputs[verdicts.len()..]) {
                if !matches!(run.end, End::Finished | End::Crashed(_)) && input.len() <= SHORT_INPUT
                {
                    let how =
                        CustomError::ToolPassesLimit { seconds: TIME_FOR_A_VERDICT.as_secs() };
                    self.trouble.get_or_init(|| self.tool.fails(how, input));
                }
                record.asked += 1;
                record.accepted += u64::from(accepts(run));
                if accepts(run) && record.different.len() < MOST_COUNTED {
                    let hash = record.hasher.hash_one(input);
                    record.different.insert(hash);
                }
                verdicts.push(accepts(run));
            }
        }
        verdicts.resize(inputs.len(), false);
        verdicts
    }

    /// What a fresh process has against the input, if anything.
    pub fn objection(&self, input: &str) -> Result<Option<CustomError>> {
        let run =
            self.tool.with_runner(|runner| runner.spawn(input.as_bytes(), TOOL_LIMITS.time))?;
        let how = misbehaviour(&run).filter(|_| !accepts(&run));
        Ok(how.map(|how| CustomError::ValidatorRejects {
            path: self.tool.path.clone(),
            how: how.into(),
        }))
    }

    pub fn ensure_accepts(&self, input: &str) -> Result<()> {
        self.objection(input)?.map_or(Ok(()), |objection| bail!(objection))
    }

    pub fn ensure_works(&self) -> Result<()> {
        self.trouble.get().map_or(Ok(()), |trouble| bail!(trouble.clone()))
    }

    pub fn with_record<V>(&self, read: impl FnOnce(&Record) -> V) -> V {
        read(&lock(&self.record))
    }

    /// The error for one that leaves too little to test on. `rejected` is an input to quote.
    pub fn rejects_too_much(&self, rejected: &str) -> Result<CustomError> {
        self.ensure_works()?;
        let (asked, different) = self.with_record(|record| (record.asked, record.different()));
        let error = CustomError::ValidatorRejectsNearlyAll {
            path: self.tool.path.clone(),
            asked,
            different,
        };
        Ok(match self.objection(rejected)? {
            Some(CustomError::ValidatorRejects { how, .. }) => {
                CustomError::ForExample { error: error.into(), how, input: quoted(rejected) }
            }
            _ => error,
        })
    }
}

/// The description with only the validator's inputs. A sample or the generator may have to show one.
pub(super) fn validated(
    description: &Description,
    validator: &Arc<UserValidator>,
    definition: &CustomDefinition,
    generator: Option<&UserGenerator>,
) -> Result<Description> {
    let samples = definition.samples.iter().map(|sample| sample.input.clone().into_bytes());
    let generated = generator.into_iter().flat_map(|generator| {
        (1..=SEEDS_TRIED).map_while(|seed| Some(generator.run(seed).ok()?.output))
    });
    let cases =
        samples.chain(generated).filter_map(|text| read(definition, Some(description), &text).ok());
    let cases = cases.filter(|case| case.described().is_some()).sorted().collect_vec();
    let known = cases.into_iter().find(|case| validator.verdicts(&[case.text()]) == [true]);
    let own = validator.clone();
    let verdicts = Validator(Arc::new(move |inputs| own.verdicts(inputs)));
    match description.validated_by(verdicts, known.and_then(|case| case.described().cloned())) {
        Some(validated) => Ok(validated),
        None => bail!(validator.rejects_too_much(&description.text(description.least_input()))?),
    }
}
