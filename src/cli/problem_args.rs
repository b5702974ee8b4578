//! The flags that say which problem it is: a built-in one, a file, or one described on the spot.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{CliError, given_tests, output};
use crate::describe::{Description, DescriptionError};
use crate::run::Io;
use crate::support::{files, text};
use crate::task::{Compare, CompareMode, CompareRule};
use crate::tasks::custom::{
    CheckerStyle, CustomDefinition, CustomProblem, GeneratorArguments, Role, ToolFile,
};
use crate::tasks::grid::problem::{MOST_FILE_BYTES, builtin_names};
use crate::tasks::grid::{Problem, Scope};
use crate::tasks::{AnyProblem, problem_arguments};
use crate::wording::{Lang, say};

/// Which problem.
#[derive(clap::Args, Clone)]
pub struct ProblemArgs {
    /// A built-in problem (see `gridfuzz list`), or a TOML file
    #[arg(short, long)]
    problem: Option<String>,
    /// What the judge lets pass: one mode, or several with commas [default: the problem's, or lines]
    #[arg(long, value_name = "MODE", value_enum, value_delimiter = ',')]
    compare: Vec<CompareMode>,
    /// The judge wants NAME.in and NAME.out, or with `standard` no files [default: the problem's, or either]
    #[arg(long, value_name = "NAME", value_parser = |text: &str| Io::try_from(text.to_owned()))]
    io: Option<Io>,
    /// What the input holds, such as 'n k; a[n]'
    #[arg(long, value_name = "TEXT", help_heading = ANY_PROBLEM)]
    reads: Option<String>,
    /// Its limits and promises, such as '1 <= k <= n <= 2e5, -1e9 <= a <= 1e9'
    #[arg(long = "where", value_name = "TEXT", allow_hyphen_values = true, help_heading = ANY_PROBLEM)]
    conditions: Option<String>,
    /// A solution that you trust, such as a brute force. Give several, and they check each other
    #[arg(long = "ref", value_name = "FILE", help_heading = ANY_PROBLEM)]
    references: Vec<PathBuf>,
    /// The function to call, where a file in LeetCode's style has several
    #[arg(long, value_name = "NAME", help_heading = ANY_PROBLEM)]
    function: Option<String>,
    /// A program that gets a seed as its argument, and prints one input
    #[arg(long = "gen", value_name = "FILE", help_heading = ANY_PROBLEM)]
    generator: Option<PathBuf>,
    /// The generator's arguments, such as '{seed} {1..5000}'. A range is drawn small first, and shrunk [default: {seed}]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = |text: &str| GeneratorArguments::try_from(text.to_owned()), help_heading = ANY_PROBLEM)]
    gen_args: Option<GeneratorArguments>,
    /// For any other promise: a program that reads an input, and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "FILE", help_heading = ANY_PROBLEM)]
    validator: Option<PathBuf>,
    /// For several right answers: run as `checker input output answer`, it exits with 0 if right, and 1 or 2 if wrong
    #[arg(long, value_name = "FILE", help_heading = ANY_PROBLEM)]
    checker: Option<PathBuf>,
    /// For an interactive problem: it gets the input, talks to the subject, and exits as a checker does
    #[arg(long, value_name = "FILE", help_heading = ANY_PROBLEM)]
    interactor: Option<PathBuf>,
    /// How the checker or the interactor is called [default: testlib]
    #[arg(long, value_name = "STYLE", value_enum, help_heading = ANY_PROBLEM)]
    checker_style: Option<CheckerStyle>,
    /// The statement's samples: a folder or a zip of inputs with their answers
    #[arg(long, value_name = "PATH", help_heading = ANY_PROBLEM)]
    samples: Option<PathBuf>,
    /// Numbers match within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", help_heading = ANY_PROBLEM)]
    tolerance: Option<f64>,
    /// The limits are those of stored results, and are read as they were when those were made.
    #[arg(skip)]
    pub is_saved: bool,
}

const ANY_PROBLEM: &str = "Any problem, in place of -p";

/// How far to go past a grid problem's statement.
#[derive(clap::Args, Default)]
pub struct ScopeArgs {
    /// Replace a grid problem's bound on the size numbers
    #[arg(long, value_name = "N")]
    max_size: Option<u32>,
    /// Drop a grid problem's promises, such as "the start is free"
    #[arg(long)]
    no_promises: bool,
}

impl ScopeArgs {
    pub fn load(&self, problem: &str) -> Result<Problem> {
        Ok(Problem::load(problem, self.scope())?)
    }

    /// For a problem that is no grid.
    pub fn refuse(&self) -> Result<()> {
        let what = self.scope().flags().join(" ");
        ensure!(what.is_empty(), CliError::OnlyForGrids { what });
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope { max_size: self.max_size, no_promises: self.no_promises }
    }
}

impl ProblemArgs {
    /// `--compare` and `--io` are about any problem, and so describe none.
    pub fn is_absent(&self) -> bool {
        self.problem.is_none() && self.flags().is_empty()
    }

    pub fn names_problem(&self) -> bool {
        self.problem.is_some()
    }

    pub fn names_reference(&self) -> bool {
        !self.references.is_empty()
    }

    /// Whether the flags say what decides on an output.
    pub fn names_judge(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some() || self.tolerance.is_some()
    }

    /// These flags, with the saved ones for all that they leave open.
    pub fn over(self, saved: ProblemArgs) -> ProblemArgs {
        ProblemArgs {
            is_saved: self.conditions.is_none(),
            problem: self.problem.or(saved.problem),
            compare: if self.compare.is_empty() { saved.compare } else { self.compare },
            io: self.io.or(saved.io),
            reads: self.reads.or(saved.reads),
            conditions: self.conditions.or(saved.conditions),
            references: if self.references.is_empty() { saved.references } else { self.references },
            function: self.function.or(saved.function),
            generator: self.generator.or(saved.generator),
            gen_args: self.gen_args.or(saved.gen_args),
            validator: self.validator.or(saved.validator),
            checker: self.checker.or(saved.checker),
            interactor: self.interactor.or(saved.interactor),
            checker_style: self.checker_style.or(saved.checker_style),
            samples: self.samples.or(saved.samples),
            tolerance: self.tolerance.or(saved.tolerance),
        }
    }

    pub fn compare_rule(&self) -> Option<CompareRule> {
        (!self.compare.is_empty()).then(|| CompareRule::Given(Compare::of(&self.compare)))
    }

    /// A grid problem, with the flags that apply to one.
    pub fn on_grid(&self, mut problem: Problem) -> AnyProblem {
        problem.given_io = self.io.clone().or(problem.given_io);
        AnyProblem::Grid(problem.comparing(self.compare_rule().unwrap_or(problem.compare_rule())))
    }

    /// Builds the user's programs that have those roles. Flags replace a file's keys.
    pub fn load(
        &self,
        scope: &ScopeArgs,
        roles: &[Role],
        subjects: &[PathBuf],
    ) -> Result<AnyProblem> {
        let definition = match &self.problem {
            None if self.is_absent() => return Err(CliError::NoProblemNamed.into()),
            None => CustomDefinition::default(),
            Some(name) => match custom_file(name)? {
                Some(file) => CustomDefinition { arguments: problem_arguments(name), ..file },
                None => {
                    let problem = Problem::load(name, scope.scope())?;
                    ensure!(
                        self.flags().is_empty(),
                        CliError::FlagsWithGridProblem { name: name.clone() }
                    );
                    return Ok(self.on_grid(problem));
                }
            },
        };
        scope.refuse()?;
        self.on_custom(definition, roles, subjects).map(AnyProblem::Custom)
    }

    /// A problem that is no grid, with these flags in place of its keys.
    pub fn on_custom(
        &self,
        mut definition: CustomDefinition,
        roles: &[Role],
        subjects: &[PathBuf],
    ) -> Result<CustomProblem> {
        let tool = |path: &Option<PathBuf>| path.clone().map(ToolFile::from);
        let mut flags = self.flags();
        flags.extend(self.io.as_ref().and_then(Io::flag));
        let name = |word: &str| word.split('=').next().map(str::to_owned);
        definition.arguments.retain(|word| flags.iter().all(|flag| name(flag) != name(word)));
        definition.arguments.extend(flags);
        definition.reads = self.reads.clone().or(definition.reads);
        definition.conditions = self.conditions.clone().or(definition.conditions);
        if self.names_reference() {
            definition.references = self.references.iter().cloned().map(ToolFile::from).collect();
        }
        definition.generator = tool(&self.generator).or(definition.generator);
        definition.generator_arguments = self.gen_args.clone().or(definition.generator_arguments);
        definition.validator = tool(&self.validator).or(definition.validator);
        definition.checker = tool(&self.checker).or(definition.checker);
        definition.interactor = tool(&self.interactor).or(definition.interactor);
        definition.checker_style = self.checker_style.unwrap_or(definition.checker_style);
        definition.tolerance = self.tolerance.or(definition.tolerance);
        definition.compare = self.compare_rule().unwrap_or(definition.compare);
        if let Some(path) = &self.samples {
            definition.samples = given_tests::samples(path, &definition)?;
        }
        definition.io = self.io.clone().unwrap_or(definition.io);
        definition.function = self.function.clone().or(definition.function);
        if definition.signature.is_none() && definition.interactor.is_none() {
            definition.find_signature(subjects)?;
        }
        let _spinner = output::spinner(say!(Lang::current(), "progress-building-tools"));
        let unambiguous =
            |problem: CustomProblem| match problem.description().and_then(Description::ambiguity) {
                Some(ambiguity) if !self.is_saved => Err(ambiguity.clone().into()),
                _ => Ok(problem),
            };
        CustomProblem::new(definition, roles).and_then(unambiguous).map_err(|error| {
            match &self.problem {
                Some(file) if error.is::<DescriptionError>() => error.context(file.clone()),
                _ => error,
            }
        })
    }

    /// For a command that makes inputs.
    pub fn load_with_inputs(
        &self,
        scope: &ScopeArgs,
        roles: &[Role],
        subjects: &[PathBuf],
    ) -> Result<AnyProblem> {
        let problem = self.load(scope, roles, subjects)?;
        if let AnyProblem::Custom(problem) = &problem {
            problem.ensure_has_inputs()?;
        }
        Ok(problem)
    }

    /// Those that describe a problem.
    fn flags(&self) -> Vec<String> {
        let path = |it: &Option<PathBuf>| it.as_ref().map(|path| path.display().to_string());
        // A line break means the same as `;`, and would be unreadable in a command that is shown.
        let one_line = |text: &str| {
            Vec::from_iter(text.lines().map(str::trim).filter(|it| !it.is_empty())).join("; ")
        };
        let values = [
            ("gen", path(&self.generator)),
            ("gen-args", self.gen_args.as_ref().map(ToString::to_string)),
            ("validator", path(&self.validator)),
            ("checker", path(&self.checker)),
            ("interactor", path(&self.interactor)),
            ("checker-style", self.checker_style.map(|style| style.to_string())),
            ("samples", path(&self.samples)),
            ("tolerance", self.tolerance.map(|it| it.to_string())),
            ("function", self.function.clone()),
            ("reads", self.reads.as_deref().map(one_line)),
            ("where", self.conditions.as_deref().map(one_line)),
        ];
        let references =
            self.references.iter().map(|file| ("ref", Some(file.display().to_string())));
        references
            .chain(values)
            .filter_map(|(flag, value)| Some(format!("--{flag}={}", value?)))
            .collect()
    }
}

/// The file of format 2 that `-p` names. Loading a grid problem reports one that cannot be read.
pub fn custom_file(name: &str) -> Result<Option<CustomDefinition>> {
    let path = Path::new(name);
    let is_file = path.is_file() && !builtin_names().any(|it| it.eq_ignore_ascii_case(name));
    let Some(Ok(bytes)) = is_file.then(|| files::read(path, MOST_FILE_BYTES)) else {
        return Ok(None);
    };
    let toml = text::plain_spaces_and_digits(text::read(&bytes));
    CustomDefinition::parse(&toml, path.parent().unwrap_or(path)).context(name.to_owned())
}
