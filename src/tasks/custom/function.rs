//! A problem whose solutions are functions: its signature, and inputs of several calls.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::{Itertools, iproduct};

use super::case::{Content, CustomCase};
use super::file::CustomDefinition;
use super::message::CustomError;
use super::problem::CustomProblem;
use super::signatures::complete;
use super::sources::SmallCases;
use crate::describe::Description;
use crate::run::{self, FunctionFile, FunctionSignature, function_file};
use crate::task::{Enumeration, Shrinker};

/// Pairs of calls are made from this many of the smallest inputs.
const PAIRED_INPUTS: u64 = 40;

impl CustomDefinition {
    /// With no `reads`, takes the layout from the reference's function, or else a subject's.
    pub fn find_signature(&mut self, subjects: &[PathBuf]) -> Result<()> {
        let (name, is_limited) = (self.function.as_deref(), self.conditions.is_some());
        ensure!(self.reads.is_none() || name.is_none(), CustomError::FunctionWithReads);
        if self.reads.is_some() {
            return Ok(());
        }
        let is_function = |file: &FunctionFile| {
            file.is_only_functions || name.is_some() || (file.has_solution_class && is_limited)
        };
        let function_of = |path: &PathBuf| function_file(path, name).filter(is_function);
        let mut of_subjects = Vec::from_iter(subjects.iter().filter_map(function_of));
        // Among whole programs, a file of functions is a module that one of them uses.
        if name.is_none() && !is_limited && 2 * of_subjects.len() <= subjects.len() {
            of_subjects.retain(|file| file.has_solution_class);
        }
        let of_references = self.references.iter().filter_map(|file| function_of(&file.path));
        let files = of_references.chain(of_subjects);
        let (found, errors): (Vec<_>, Vec<_>) = files
            .map(|file| file.signature.map(|signature| (signature, file.doubtful_methods)))
            .partition_result();
        let (signatures, doubtful_methods): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let fits = |it: &FunctionSignature| {
            let is_named = name.is_none_or(|name| it.is_named(name));
            // Two files may name the parameters differently, and `where` uses the names of one.
            is_named
                && self
                    .conditions
                    .as_ref()
                    .is_none_or(|text| Description::of_function(it, text).is_ok())
        };
        let chosen = signatures.iter().position(fits).unwrap_or(0);
        self.signature = signatures.get(chosen).cloned();
        if let Some(signature) = &mut self.signature {
            complete(signature, &doubtful_methods[chosen], &signatures, is_limited);
        }
        // With a name, several functions are left only where none has it.
        let is_telling = |it: &run::Error| {
            name.is_none() || !matches!(it, run::Error::SeveralEntryPoints { .. })
        };
        match (&self.signature, errors.into_iter().find(is_telling), name) {
            (None, Some(error), _) => Err(error.into()),
            (found, _, Some(name)) if !found.as_ref().is_some_and(|it| it.is_named(name)) => {
                Err(CustomError::FunctionNotFound { name: name.to_owned() }.into())
            }
            _ => Ok(()),
        }
    }
}

impl CustomCase {
    /// Calls that one process makes, in this order.
    pub(super) fn of_calls(mut calls: Vec<CustomCase>) -> CustomCase {
        if calls.len() == 1 {
            return calls.remove(0);
        }
        let size = calls.iter().map(CustomCase::size).sum();
        CustomCase::new(Content::Calls { count: calls.len(), size, calls })
    }

    /// This call and then another, unless the generator gave several.
    pub(super) fn then(self, next: CustomCase) -> CustomCase {
        if self.calls().is_empty() && next.calls().is_empty() {
            CustomCase::of_calls(vec![self, next])
        } else {
            self
        }
    }

    /// Empty unless there are several.
    pub(super) fn calls(&self) -> &[CustomCase] {
        match &*self.content {
            Content::Calls { calls, .. } => calls,
            _ => &[],
        }
    }
}

impl CustomProblem {
    /// Pairs of the smallest calls that are below `case`, in order.
    pub(super) fn pairs_below(&self, case: &CustomCase) -> Vec<CustomCase> {
        let small = SmallCases(self);
        let singles = Vec::from_iter((0..small.len().min(PAIRED_INPUTS)).map(|at| small.case(at)));
        let pairs = iproduct!(&singles, &singles).map(|(a, b)| a.clone().then(b.clone()));
        pairs.filter(|pair| pair < case).sorted_unstable().collect()
    }

    /// Drops calls, and then shrinks each one that is left.
    pub(super) fn reduce_calls(&self, shrinker: &mut Shrinker<CustomCase>) {
        loop {
            let before = shrinker.best.clone();
            for at in (0..before.calls().len()).rev() {
                let mut calls = shrinker.best.calls().to_vec();
                if at < calls.len() {
                    calls.remove(at);
                    shrinker.try_case(CustomCase::of_calls(calls));
                }
            }
            for at in 0..shrinker.best.calls().len() {
                let calls = shrinker.best.calls().to_vec();
                self.reduce_one(&calls[at], shrinker, &|smaller| {
                    CustomCase::of_calls([&calls[..at], &[smaller], &calls[at + 1..]].concat())
                });
            }
            if shrinker.best == before || shrinker.best.calls().is_empty() {
                return;
            }
        }
    }
}
