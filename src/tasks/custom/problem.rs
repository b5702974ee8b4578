//! A user's problem: its definition, its description, and its programs once they are built.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::case::{CustomCase, KnownAnswer, Patience};
use super::file::{CustomDefinition, ToolFile};
use super::generator::UserGenerator;
use super::lists::Lists;
use super::message::{CustomError, Role};
use super::reading::read;
use super::reference::Reference;
use super::tool::{TOOL_LIMITS, UserTool, build_interactor};
use super::validator::{UserValidator, validated};
use crate::describe::{Description, MOST_INPUT_SIZE, SmallInputs};
use crate::run::{Hints, Interactor, Options, Run};
use crate::support::clock::Clock;
use crate::task::{CompareRule, Inputs, Judge, Note, Verdict};
use crate::wording::{Lang, say};

/// A brute force in Python runs this many in a few seconds.
const SMALL_INPUTS: u64 = 20_000;
/// Any reference should cope with an input this much larger than the smallest.
const SMALL_MARGIN: usize = 16;
/// Seeds that must give one input before a generator is said to ignore its seed.
const SEEDS_COMPARED: u64 = 8;

/// A problem that is not built in. One that was read from stored results can run nothing.
#[derive(Clone)]
pub struct CustomProblem {
    parts: Arc<Parts>,
    /// The definition's, unless a tolerance or the samples call for more.
    compare: CompareRule,
    /// A reference and a sample differ in layout.
    is_layout_unknown: bool,
    /// It may be aimed at a program, and so may its lists.
    description: Option<Description>,
    lists: Arc<OnceLock<Lists>>,
}

pub(super) struct Parts {
    definition: CustomDefinition,
    samples: Vec<CustomCase>,
    clock: Clock,
    small_inputs: OnceLock<Option<SmallInputs>>,
    references: OnceLock<Vec<Reference>>,
    has_left_out: AtomicBool,
    disagreement: OnceLock<CustomError>,
    generator: Option<UserGenerator>,
    validator: Option<Arc<UserValidator>>,
    /// The description as it is without the validator.
    pub unvalidated: Option<Description>,
    pub lacks_described_inputs: OnceLock<bool>,
    checker: Option<UserTool>,
    interactor: Option<Interactor>,
    pub subtasks: Vec<Option<Description>>,
    generator_repeats: OnceLock<bool>,
    generated_size: OnceLock<usize>,
    example: OnceLock<Option<Note>>,
    checker_accepts_nonsense: OnceLock<bool>,
}

impl CustomProblem {
    /// Builds the programs with those roles, and tries them.
    pub fn new(mut definition: CustomDefinition, roles: &[Role]) -> Result<CustomProblem> {
        definition.validate()?;
        let conditions = definition.conditions.as_deref().unwrap_or_default();
        let has_other_inputs = definition.generator.is_some() || !roles.contains(&Role::Generator);
        let unvalidated = match (&definition.reads, &mut definition.signature) {
            (Some(reads), _) => Some(Description::parse(reads, conditions)?),
            (_, Some(_)) if definition.conditions.is_none() && has_other_inputs => None,
            (_, Some(signature)) => {
                let description = Description::of_function(signature, conditions)?;
                let parameters = signature.all_parameters_mut().zip(description.parameter_types());
                parameters.for_each(|(parameter, kind)| parameter.kind = kind);
                Some(description)
            }
            (None, None) => None,
        };
        let build = |role, file: Option<&mut ToolFile>| {
            let file = file.filter(|_| roles.contains(&role));
            let function = definition.signature.clone().filter(|_| role == Role::Reference);
            let is_only_called = role != Role::Reference;
            let options = Options { function, is_only_called, ..Options::default() };
            file.map(|file| UserTool::build(role, file, &options)).transpose()
        };
        // An interactive problem's reference has no answer to give.
        let is_interactive = definition.interactor.is_some();
        let references = definition.references.iter_mut().filter(|_| !is_interactive);
        let references =
            references.filter_map(|file| build(Role::Reference, Some(file)).transpose());
        let references = references.try_collect()?;
        let arguments = definition.generator_arguments.clone().unwrap_or_default();
        let generator = build(Role::Generator, definition.generator.as_mut())?;
        let generator = generator.map(|tool| UserGenerator::new(tool, arguments));
        let validator = build(Role::Validator, definition.validator.as_mut())?;
        let validator = validator.map(|tool| Arc::new(UserValidator::new(tool)));
        let checker = build(Role::Checker, definition.checker.as_mut())?;
        let interactor = definition.interactor.as_mut().filter(|_| roles.contains(&Role::Checker));
        let interactor =
            interactor.map(|file| build_interactor(file, definition.checker_style)).transpose()?;
        let subtasks = definition.describe_subtasks()?;
        for (sample, number) in definition.samples.iter().zip(1..) {
            let case = read(&definition, unvalidated.as_ref(), sample.input.as_bytes());
            let accepted = |case: CustomCase| {
                validator.iter().try_for_each(|own| own.ensure_accepts(&case.text()))
            };
            case.and_then(accepted).context(CustomError::SampleIllegal { number })?;
        }
        let description = match unvalidated.as_ref().zip(validator.as_ref()) {
            Some((plain, validator)) => {
                Some(validated(plain, validator, &definition, generator.as_ref())?)
            }
            None => unvalidated.clone(),
        };
        let samples = definition.samples.iter().map(|sample| {
            let case = read(&definition, description.as_ref(), sample.input.as_bytes())?;
            // A string in a problem file often lacks the line break that a file would end with.
            let output =
                format!("{}\n", sample.output.strip_suffix('\n').unwrap_or(&sample.output));
            let answer = KnownAnswer::new(output.as_bytes(), &definition);
            case.learned.answer.get_or_init(|| Some(answer.into()));
            anyhow::Ok(case)
        });
        let samples = samples.try_collect()?;
        let (small_inputs, generator_repeats, checker_accepts_nonsense) = Default::default();
        let compare = match definition.tolerance {
            Some(_) => definition.compare.with_any_layout(),
            None => definition.compare,
        };
        let parts = Arc::new(Parts {
            definition,
            samples,
            clock: Clock::system(),
            small_inputs,
            references: OnceLock::new(),
            has_left_out: AtomicBool::new(false),
            disagreement: OnceLock::new(),
            generator,
            validator,
            unvalidated,
            lacks_described_inputs: OnceLock::new(),
            checker,
            interactor,
            subtasks,
            generator_repeats,
            generated_size: OnceLock::new(),
            example: OnceLock::new(),
            checker_accepts_nonsense,
        });
        let mut problem = CustomProblem {
            parts,
            compare,
            is_layout_unknown: false,
            description,
            lists: Arc::default(),
        };
        problem.start(references)?;
        Ok(problem)
    }

    fn start(&mut self, references: Vec<UserTool>) -> Result<()> {
        let seeds = (1..=SEEDS_COMPARED).filter(|_| self.generator().is_some());
        let (generated, took) =
            self.clock().time(|| seeds.map(|seed| self.generate(seed)).try_collect());
        let generated: Vec<_> = generated?;
        self.generator().map_or(Ok(()), |generator| generator.try_large_seed(took))?;
        let sizes = generated.iter().map(CustomCase::size).sorted();
        self.parts
            .generated_size
            .get_or_init(|| sizes.into_iter().nth(generated.len() / 2).unwrap_or(0));
        self.parts
            .generator_repeats
            .get_or_init(|| !generated.is_empty() && generated.iter().all_equal());
        let least = self.description().map(|it| it.case(it.least_input().clone()));
        let known = generated.iter().chain(self.samples()).chain(&least);
        let first = known.min().map(|case| case.with(Patience::Usual));
        let small_size = first.as_ref().map_or(0, CustomCase::size) + SMALL_MARGIN;
        let input = first.as_ref().map(|case| self.input(case));
        let has_checker = self.definition().checker.is_some();
        let references = references.into_iter().enumerate().map(|(position, tool)| {
            Reference::new(
                tool,
                position,
                has_checker,
                input.as_deref(),
                small_size,
                &self.parts.clock,
            )
        });
        let references = references.try_collect()?;
        self.parts.references.get_or_init(|| references);
        if self.try_samples()? {
            self.is_layout_unknown = true;
            self.compare = self.compare.with_any_layout();
        }
        if let Some(case) = first.as_ref().filter(|_| self.checker().is_some()) {
            self.prepare(std::slice::from_ref(case))?;
            let answer = case.known().filter(|answer| answer.author.is_some());
            answer.map_or(Ok(()), |answer| self.ensure_checker_accepts(case, answer))?;
        }
        self.parts
            .checker_accepts_nonsense
            .get_or_init(|| first.is_some_and(|it| self.accepts_nonsense(&it)));
        Ok(())
    }

    pub fn ensure_has_inputs(&self) -> Result<()> {
        ensure!(
            self.description().is_some() || self.generator().is_some(),
            CustomError::NeedsInputs
        );
        self.ensure_enough_is_legal()
    }

    /// The fastest reference's answer, however long it takes within its limit.
    pub fn solve(&self, case: &CustomCase) -> Result<Arc<str>> {
        let reference = self.references().first().ok_or(CustomError::NeedsReference)?;
        let (case, seconds) = (case.with(Patience::Full), TOOL_LIMITS.time.as_secs());
        let answered = self.answered_afresh(&case)?;
        let too_slow =
            || reference.tool.fails(CustomError::ToolPassesLimit { seconds }, &self.input(&case));
        Ok(answered.and_then(|case| case.answer().cloned()).ok_or_else(too_slow)?)
    }

    pub fn definition(&self) -> &CustomDefinition {
        &self.parts.definition
    }

    pub fn description(&self) -> Option<&Description> {
        self.description.as_ref()
    }

    pub(super) fn with_hints(&self, hints: &Hints) -> CustomProblem {
        let of_references = self.references().iter().map(|reference| reference.tool.hints());
        let hints = of_references.fold(hints.clone(), |all, hints| all.with(&hints));
        let description = self.description().map(|description| description.aimed_at(hints));
        CustomProblem { description, lists: Arc::default(), ..self.clone() }
    }

    pub(super) fn lists(&self) -> &Lists {
        self.lists.get_or_init(|| self.description().map(Lists::of).unwrap_or_default())
    }

    /// The middle size of the generator's first inputs.
    pub(super) fn generated_size(&self) -> usize {
        self.parts.generated_size.get().copied().unwrap_or(0)
    }

    pub(super) fn clock(&self) -> &Clock {
        &self.parts.clock
    }

    pub fn samples(&self) -> &[CustomCase] {
        &self.parts.samples
    }

    pub(super) fn small_inputs(&self) -> Option<&SmallInputs> {
        let list = || Some(self.description()?.small_inputs(SMALL_INPUTS));
        self.parts.small_inputs.get_or_init(list).as_ref()
    }

    pub(super) fn references(&self) -> &[Reference] {
        self.parts.references.get().map_or(&[], Vec::as_slice)
    }

    pub(super) fn note_left_out(&self) {
        self.parts.has_left_out.store(true, Relaxed);
    }

    /// Set once the references have disagreed.
    pub(super) fn disagreement(&self) -> &OnceLock<CustomError> {
        &self.parts.disagreement
    }

    pub(super) fn generator(&self) -> Option<&UserGenerator> {
        self.parts.generator.as_ref()
    }

    pub(super) fn has_generator_ranges(&self) -> bool {
        self.generator().is_some_and(|generator| generator.arguments.ranges().next().is_some())
    }

    pub(super) fn validator(&self) -> Option<&UserValidator> {
        self.parts.validator.as_deref()
    }

    pub(super) fn parts(&self) -> &Parts {
        &self.parts
    }

    pub(super) fn checker(&self) -> Option<&UserTool> {
        self.parts.checker.as_ref()
    }

    pub fn interactor(&self) -> Option<&Interactor> {
        self.parts.interactor.as_ref()
    }

    /// What limits any claim about this problem.
    pub(super) fn caveats(&self) -> Vec<Note> {
        let most = MOST_INPUT_SIZE;
        let caveats: [(bool, &dyn Fn(Lang) -> String); 9] = [
            (self.interactor().is_some_and(|own| own.hints().mentions("tout")), &|lang| {
                say!(lang, "note-interactor-output-unchecked")
            }),
            (self.is_layout_unknown, &|lang| say!(lang, "note-layout-unknown")),
            (self.description().is_some_and(Description::has_table), &|lang| {
                say!(lang, "note-rows-alike")
            }),
            (self.parts.checker_accepts_nonsense.get() == Some(&true), &|lang| {
                say!(lang, "note-checker-accepts-nonsense")
            }),
            (!self.has_answers(), &|lang| say!(lang, "note-no-reference")),
            (self.parts.has_left_out.load(Relaxed), &|lang| say!(lang, "note-reference-slow")),
            (self.description().is_none() && !self.has_generator_ranges(), &|lang| {
                say!(lang, "note-no-description")
            }),
            (self.parts.generator_repeats.get() == Some(&true), &|lang| {
                say!(lang, "note-generator-repeats")
            }),
            (self.description().is_some_and(Description::is_capped), &|lang| {
                say!(lang, "note-size-capped", most)
            }),
        ];
        caveats
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, words)| Note::worded(words))
            .chain(self.notes_on_legality())
            .chain(self.parts.example.get_or_init(|| self.example()).clone())
            .collect()
    }

    /// Whether the two have the same inputs, answers and limits, wherever their files lie.
    pub fn is_same_as(&self, other: &CustomProblem) -> bool {
        let [ours, theirs] = [self, other].map(CustomProblem::definition).map(|it| {
            let tools = it.other_tools().map(|tool| tool.map(|tool| &tool.fingerprint));
            let tools = (tools, &it.generator_arguments, it.checker_style);
            let limits = (&it.io, it.tolerance, it.time_limit_ms, it.memory_limit_mb);
            (&it.reads, &it.conditions, &it.signature, tools, limits, &it.samples)
        });
        ours == theirs && self.has_references_of(other)
    }

    pub fn has_references_of(&self, other: &CustomProblem) -> bool {
        let [ours, theirs] = [self, other].map(|problem| {
            problem.definition().references.iter().map(|file| &file.fingerprint).sorted()
        });
        ours.eq(theirs)
    }
}

impl CustomProblem {
    pub fn name(&self) -> &str {
        &self.definition().name
    }

    pub fn title(&self) -> String {
        let CustomDefinition { title, name, reads, conditions, signature, .. } = self.definition();
        let layout = reads.clone().or(signature.as_ref().map(ToString::to_string));
        let described =
            layout.iter().chain(conditions).map(|it| it.trim().replace('\n', "; ")).join(" — ");
        [title, &described, name].into_iter().find(|it| !it.is_empty()).cloned().unwrap_or_default()
    }

    pub fn arguments(&self) -> Vec<String> {
        self.definition().arguments.iter().cloned().chain(self.compare.flag()).collect()
    }

    pub fn tool_files(&self) -> Vec<PathBuf> {
        let definition = self.definition();
        let files =
            definition.references.iter().chain(definition.other_tools().into_iter().flatten());
        files.map(|file| file.path.clone()).collect()
    }

    pub fn compare_rule(&self) -> CompareRule {
        self.compare
    }

    pub fn comparing(&self, rule: CompareRule) -> CustomProblem {
        CustomProblem { compare: rule, ..self.clone() }
    }

    pub fn read(&self, bytes: &[u8]) -> Result<CustomCase> {
        let case = read(self.definition(), self.description(), bytes)?;
        self.ensure_legal(&case)?;
        Ok(case.with(Patience::Full))
    }

    pub fn judge_with_answer(&self, case: &CustomCase, answer: &str, run: &Run) -> Result<Verdict> {
        let case = case.with(Patience::Full);
        let answer = KnownAnswer::new(answer.as_bytes(), self.definition());
        case.learned.answer.get_or_init(|| Some(answer.into()));
        self.judge_run(&case, run)
    }

    pub fn has_answers(&self) -> bool {
        let CustomDefinition { references, checker, interactor, .. } = self.definition();
        !references.is_empty() || checker.is_some() || interactor.is_some()
    }
}
