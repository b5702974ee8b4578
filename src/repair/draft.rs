//! Quick builds of candidates, which can reject one and never accept it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tracing::{debug, info};

use super::candidate::Candidate;
use super::languages::{SchemaForm, Words};
use super::queue::Batch;
use super::schema::MutantSchema;
use super::syntax::ParsedSource;
use crate::run::sys::Scratch;
use crate::run::{self, Engine, Options, Program, Run, Runner};
use crate::support::clock::Deadline;
use crate::tasks::Statement;
use crate::wording::english;

/// An unoptimised build may take this many times the limit. Drafts are not judged on time.
pub const SLOWDOWN: u32 = 4;
/// A schema this small that does not build, for no reason in its candidates' lines, is given up.
const LEAST_TO_HALVE: usize = 8;

/// Builds the drafts of one source.
pub struct Drafter<'a, T> {
    pub task: &'a T,
    pub source: &'a ParsedSource<'a>,
    path: &'a Path,
    options: Options,
    /// The one that the user asked for.
    engine: Option<Engine>,
}

/// One build, and the candidates that it can run as.
pub struct Draft<'a> {
    pub candidates: Vec<Candidate>,
    source: &'a ParsedSource<'a>,
    runner: Box<dyn Runner>,
    /// For a schema: the folder of its choice file, and its source.
    schema: Option<(Scratch, String)>,
}

impl<'a, T: Statement> Drafter<'a, T> {
    pub fn new(
        task: &'a T,
        source: &'a ParsedSource<'a>,
        path: &'a Path,
        given: &Options,
        original: &dyn Program,
    ) -> Self {
        let mut options = Options { is_draft: true, ..given.clone() };
        options.time_limit = Some(original.limits().time * (SLOWDOWN + 1));
        let drafts = &source.language.drafts;
        if drafts.needs_fork && options.engine != Some(Engine::Spawn) {
            options.engine = Some(Engine::Fork);
        }
        let standard =
            (drafts.standard).map(|usual| format!("-std={}", original.standard().unwrap_or(usual)));
        let owned = |flags: Words| flags.iter().copied().map(String::from);
        options.flags.splice(..0, standard.into_iter().chain(owned(drafts.leading_flags)));
        options.flags.extend(owned(drafts.trailing_flags));
        Drafter { task, source, path, options, engine: given.engine }
    }

    /// The same, for a failure that only a sanitizer sees, where the language has one.
    pub fn sanitized(&self) -> Option<Self> {
        let mut options = self.options.clone();
        options.flags.push(self.source.language.drafts.sanitizer_flag?.into());
        Some(Drafter { options, ..*self })
    }

    /// Builds a batch, less the candidates that do not compile. It may take several drafts.
    /// `is_faithful` tells whether a schema still runs as the source does when no edit is chosen.
    pub fn build(
        &self,
        batch: Batch,
        deadline: &Deadline,
        is_faithful: impl Fn(&mut Draft) -> Result<bool>,
    ) -> Result<Vec<Draft<'a>>> {
        let mut drafts = Vec::new();
        let mut pending = vec![batch];
        while let Some(batch) = pending.pop().filter(|_| !deadline.has_passed()) {
            let mut candidates = match batch {
                Batch::Separate(candidate) => {
                    let built = self.compile(candidate.apply(self.source.text))?;
                    drafts
                        .extend(built.ok().map(|runner| self.draft(vec![candidate], runner, None)));
                    continue;
                }
                Batch::Schema(candidates) => candidates,
            };
            let mut built = self.schema(&candidates)?;
            if let Ok(draft) = &mut built
                && !is_faithful(draft)?
            {
                built = Err(Vec::new());
            }
            match built {
                Ok(draft) => drafts.push(draft),
                Err(culprits) if !culprits.is_empty() => {
                    let is_alike = |other: &Candidate, culprit: &Candidate| {
                        other.splices == culprit.splices
                            || (self.source.language.drafts.hides_like_errors
                                && other.kind == culprit.kind
                                && other.splices[0].range == culprit.splices[0].range)
                    };
                    candidates
                        .retain(|other| !culprits.iter().any(|culprit| is_alike(other, culprit)));
                    pending.extend((!candidates.is_empty()).then_some(Batch::Schema(candidates)));
                }
                Err(_) if candidates.len() < LEAST_TO_HALVE => {
                    pending.extend(candidates.into_iter().map(Batch::Separate));
                }
                Err(_) => {
                    let half = candidates.split_off(candidates.len() / 2);
                    pending.extend([half, candidates].map(Batch::Schema));
                }
            }
        }
        Ok(drafts)
    }

    /// One schema, or else the candidates on whose lines the compiler found errors.
    pub fn schema(&self, candidates: &[Candidate]) -> Result<Result<Draft<'a>, Vec<Candidate>>> {
        let scratch = Scratch::new()?;
        let schema = MutantSchema::new(self.source, candidates, &choice_file(&scratch));
        let errors = match self.compile(schema.text.clone())? {
            Ok(runner) => {
                let schema = Some((scratch, schema.text));
                return Ok(Ok(self.draft(candidates.to_vec(), runner, schema)));
            }
            Err(errors) => errors,
        };
        let name = format!("{}:", self.path.file_name().unwrap_or_default().display());
        let numbers =
            errors.split(&name).skip(1).filter_map(|rest| rest.split(':').next()?.parse().ok());
        let numbers: Vec<usize> = numbers.collect();
        let named = schema
            .lines
            .iter()
            .filter(|(_, lines)| numbers.iter().any(|line| lines.contains(line)));
        let culprits = Vec::from_iter(named.map(|(place, _)| candidates[*place].clone()));
        info!(candidates = candidates.len(), culprits = culprits.len(), "a schema does not build");
        debug!("{errors}");
        Ok(Err(culprits))
    }

    /// Lets `work` run a draft as only that candidate. This is slower to start, and may then use a snapshot.
    pub fn alone<V>(
        &self,
        draft: &mut Draft,
        place: Option<usize>,
        work: impl FnOnce(&mut Draft) -> Result<V>,
    ) -> Result<V> {
        let drafts = &self.source.language.drafts;
        let text = match (&draft.schema, &drafts.schema, place) {
            _ if !drafts.needs_fork => return work(draft),
            // Its build is in the cache.
            (Some((_, text)), SchemaForm::Sites(_), _) => text.clone(),
            (.., Some(place)) => draft.candidates[place].apply(self.source.text),
            (.., None) => self.source.text.to_owned(),
        };
        let options = Options { engine: self.engine, ..self.options.clone() };
        let Ok(runner) = (Drafter { options, ..*self }).compile(text)? else { return work(draft) };
        let shared = std::mem::replace(&mut draft.runner, runner);
        let result = work(draft);
        draft.runner = shared;
        result
    }

    /// A runner, or what the compiler said.
    fn compile(&self, text: String) -> Result<Result<Box<dyn Runner>, String>> {
        let options = Options { text: Some(text), ..self.options.clone() };
        match self.task.build(self.path, &options) {
            Ok(program) => Ok(Ok(program.runner())),
            Err(error) if is_fatal(&error) => Err(error.into()),
            Err(error) => Ok(Err(english(&error))),
        }
    }

    fn draft(
        &self,
        candidates: Vec<Candidate>,
        runner: Box<dyn Runner>,
        schema: Option<(Scratch, String)>,
    ) -> Draft<'a> {
        Draft { candidates, source: self.source, runner, schema }
    }
}

impl Draft<'_> {
    /// Only then can it run as the source was.
    pub fn is_schema(&self) -> bool {
        self.schema.is_some()
    }

    /// Runs the first of `inputs`, at least one, as a candidate. `None` is the source as it was.
    /// Gives `None` where the candidate cannot run at all.
    pub fn run(
        &mut self,
        place: Option<usize>,
        inputs: &[&[u8]],
        cutoff: Duration,
    ) -> Result<Option<Vec<Run>>> {
        if let Some((scratch, _)) = &self.schema {
            let chosen = place.map(|place| (place, &self.candidates[place]));
            std::fs::write(
                choice_file(scratch),
                MutantSchema::choice(self.source, chosen, cutoff),
            )?;
        }
        let grace = self.source.language.drafts.grace;
        match self.runner.screen(inputs, cutoff + grace) {
            Err(error) if !is_fatal(&error) => Ok(None),
            runs => Ok(Some(runs?)),
        }
    }
}

/// Whether it ends the search. Any other error is the doing of one candidate: one whose compiler
/// the sandbox denied a file, for example, does not compile.
pub fn is_fatal(error: &run::Error) -> bool {
    error.is_internal() || matches!(error, run::Error::Interrupted | run::Error::DiskFull { .. })
}

fn choice_file(scratch: &Scratch) -> PathBuf {
    scratch.path().join("choice")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_ends_the_search_and_a_denied_compiler_rejects_one_candidate() {
        assert!(is_fatal(&run::Error::DiskFull { path: "/tmp".into(), variable: "TMPDIR" }));
        let words = "a.c:3:1: error".into();
        let denied = run::Error::CompilerDenied { path: "a.c".into(), file: "b.h".into(), words };
        assert!(!is_fatal(&denied));
        // A schema's culprits are found by the lines that the compiler names.
        assert!(english(&denied).contains("a.c:3:"));
    }
}
