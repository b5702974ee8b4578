//! A written test set as terminal text: what each test defeats, and what none does.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::layout::{paragraph, table};
use crate::search::test_set::{
    ChosenTest, FaultsLeft, MutantCount, Purpose, Size, Survival, TestSet,
};
use crate::store::package::PackageFormat;
use crate::support::text::excerpt;
use crate::tasks::AnyProblem;
use crate::tasks::custom::{CustomDefinition, Subtask};
use crate::wording::{Lang, grouped, say};

const MOST_NAME_LENGTH: usize = 200;
const NAMES_A_LINE: usize = 4;

/// What `tests` has written.
pub struct Written<'a> {
    pub folder: &'a Path,
    pub zip: Option<PathBuf>,
    pub format: PackageFormat,
    pub problem: &'a AnyProblem,
    /// One for each subtask, or one for the whole problem.
    pub sets: &'a [TestSet],
}

pub fn render(written: &Written, lang: Lang) -> String {
    let Written { folder, zip, problem, sets, .. } = written;
    let subtasks = problem.custom().map_or(&[][..], |custom| &custom.definition().subtasks);
    let count: usize = sets.iter().map(|set| set.tests.len()).sum();
    let mut heading =
        vec![say!(lang, "set-written", count, problem = problem.name(), folder = folder.display())];
    heading.extend(zip.as_ref().map(|path| say!(lang, "set-zipped", path = path.display())));
    let (mut lines, mut first) = (vec![lang.join(&heading) + "\n"], 1);
    for (at, set) in sets.iter().enumerate() {
        let subtask = subtasks.get(at);
        lines.extend(
            subtask.map(|own| say!(lang, "set-subtask", number = at + 1, score = own.score)),
        );
        lines.push(tests_table(set, first, lang));
        first += set.tests.len();
        let remarks = remarks(set, subtask.is_some(), lang);
        lines.extend((!remarks.is_empty()).then(|| remarks.join("\n") + "\n"));
    }
    lines.extend((!subtasks.is_empty()).then(|| scores(sets, subtasks, lang)).flatten());
    lines.extend(slow_reference(sets, lang).map(|sentence| paragraph(&sentence)));
    lines.extend(left_to_do(written, lang).iter().map(|sentence| paragraph(sentence)));
    lines.join("\n").trim_end().to_owned() + "\n"
}

fn remarks(set: &TestSet, is_subtask: bool, lang: Lang) -> Vec<String> {
    let mut lines = Vec::from_iter(set.faults.is_some().then(|| legend(set, lang)));
    lines.extend((set.left_out > 0).then(|| match set.faults {
        Some(_) => say!(lang, "set-left-out", count = set.left_out),
        None => say!(lang, "set-lacks-largest"),
    }));
    lines.extend(set.mutants.map(|MutantCount { defeated, all, untried, is_complete }| {
        let sentence = match is_complete {
            _ if defeated == all => say!(lang, "set-mutants-all", all),
            true => say!(lang, "set-mutants", defeated, all, left = all - defeated),
            false => say!(lang, "set-mutants-cut", defeated, all, left = all - defeated),
        };
        let untried = (untried > 0).then(|| say!(lang, "set-mutants-untried", untried));
        let sentences = [sentence].into_iter().chain(untried).collect_vec();
        paragraph(&lang.join(&sentences)).trim_end().to_owned()
    }));
    lines.extend(undefeated(set, is_subtask, lang));
    lines.extend(set.faults.as_ref().and_then(|faults| unshown(faults, lang)));
    lines
}

/// The points of each subject that was given.
fn scores(sets: &[TestSet], subtasks: &[Subtask], lang: Lang) -> Option<String> {
    let defeated = sets.iter().flat_map(|set| &set.tests).flat_map(|test| &test.subjects);
    let survivors = sets.iter().flat_map(|set| &set.survivors).map(|(name, _)| name);
    let rows = defeated.chain(survivors).sorted().dedup().map(|name| {
        let survives = |set: &TestSet| set.survivors.iter().any(|(own, _)| own == name);
        let earned = sets.iter().positions(survives).collect_vec();
        let points: u64 = earned.iter().map(|&at| u64::from(subtasks[at].score)).sum();
        vec![
            excerpt(name, MOST_NAME_LENGTH),
            points.to_string(),
            earned.iter().map(|at| at + 1).join(", "),
        ]
    });
    let rows = rows.collect_vec();
    (!rows.is_empty()).then(|| table(&say!(lang, "columns-set-scores"), 1..2, rows))
}

fn slow_reference(sets: &[TestSet], lang: Lang) -> Option<String> {
    let tests = sets.iter().flat_map(|set| &set.tests).zip(1..);
    let (took, number) = tests.filter_map(|(test, number)| Some((test.overtime?, number))).max()?;
    let (seconds, number) = (format!("{:.1}", took.as_secs_f64()), format!("{number:02}"));
    Some(say!(lang, "set-reference-slow", seconds, number))
}

/// What the judge needs, and no file of test data can say.
fn left_to_do(Written { format, problem, .. }: &Written, lang: Lang) -> Vec<String> {
    let has = |part: fn(&CustomDefinition) -> bool| {
        problem.custom().is_some_and(|own| part(own.definition()))
    };
    let is_luogu = *format == PackageFormat::Luogu;
    let is_icpc = *format == PackageFormat::Icpc;
    let steps = [
        (is_luogu && has(|own| !own.subtasks.is_empty())).then(|| say!(lang, "luogu-take-least")),
        (is_luogu && has(|own| own.checker.is_some())).then(|| say!(lang, "luogu-tag-checker")),
        (is_luogu && has(|own| own.interactor.is_some()))
            .then(|| say!(lang, "luogu-tag-interactive")),
        (*format == PackageFormat::Plain && has(CustomDefinition::has_own_judging))
            .then(|| say!(lang, "plain-lacks-judging")),
        is_icpc.then(|| say!(lang, "icpc-add-statement")),
        (is_icpc && !has(|own| own.validator.is_some())).then(|| say!(lang, "icpc-add-validator")),
    ];
    steps.into_iter().flatten().collect()
}

/// Causes fill the width, so with them a purpose has no column of its own.
fn tests_table(set: &TestSet, first: usize, lang: Lang) -> String {
    let rows = set.tests.iter().zip(first..).map(|(test, number)| {
        let size = size(test.size, lang);
        let description = match (&set.faults, test.purpose) {
            (Some(_), Purpose::Largest) => vec![say!(lang, "set-largest", size)],
            (Some(_), _) => vec![size],
            (None, purpose) => vec![size, lang.word(&purpose)],
        };
        [vec![format!("{number:02}")], description, vec![defeated_by(test)]].concat()
    });
    match set.faults {
        Some(_) => table(&say!(lang, "columns-test-set"), 0..0, rows),
        None => table(&say!(lang, "columns-custom-test-set"), 1..2, rows),
    }
}

fn size(size: Size, lang: Lang) -> String {
    match size {
        Size::Sides { rows, cols } => format!("{rows}×{cols}"),
        Size::Tests(count) => say!(lang, "set-several-tests", count),
        Size::Values(count) => grouped(count as u64),
    }
}

fn defeated_by(test: &ChosenTest) -> String {
    let subjects = test.subjects.iter().map(|name| excerpt(name, MOST_NAME_LENGTH));
    let causes = test.causes.iter().map(|&(cause, is_whole)| match is_whole {
        true => cause.to_owned(),
        false => format!("{cause}*"),
    });
    let names = subjects.chain(causes).collect_vec();
    names.chunks(NAMES_A_LINE).map(|line| line.join(", ")).join(",\n")
}

fn legend(set: &TestSet, lang: Lang) -> String {
    let has_subjects =
        !set.survivors.is_empty() || set.tests.iter().any(|test| !test.subjects.is_empty());
    let mut sentences = Vec::from_iter(has_subjects.then(|| say!(lang, "set-subjects-run")));
    sentences.push(say!(lang, "set-legend"));
    lang.join(&sentences)
}

fn undefeated(set: &TestSet, is_subtask: bool, lang: Lang) -> Vec<String> {
    let is_modelled = set.faults.is_some();
    // To pass a subtask is what most programs are given for.
    let is_notable = |(_, survival): &&(String, Survival)| {
        !is_subtask || !matches!(survival, Survival::RightOnAll | Survival::NoFailureFound)
    };
    let subjects = set.survivors.iter().filter(is_notable).map(|(name, survival)| {
        let name = excerpt(name, MOST_NAME_LENGTH);
        match survival {
            Survival::RightOnAll if is_modelled => say!(lang, "set-subject-right", name),
            Survival::RightOnAll | Survival::NoFailureFound => {
                say!(lang, "set-subject-no-failure", name)
            }
            _ if !is_modelled => say!(lang, "set-subject-escapes", name),
            Survival::Unseen => say!(lang, "set-subject-unseen", name),
            Survival::CounterexamplesLeftOut => say!(lang, "set-full", name),
        }
    });
    let causes = set.faults.iter().flat_map(|faults| &faults.undefeated);
    let left = subjects.chain(causes.map(|cause| cause.to_string()));
    let lines = left.map(|what| say!(lang, "set-undefeated", what)).collect_vec();
    if lines.is_empty() && is_modelled { vec![say!(lang, "set-all-defeated")] } else { lines }
}

fn unshown(faults: &FaultsLeft, lang: Lang) -> Option<String> {
    let causes = faults.unshown.join(", ");
    (!causes.is_empty()).then(|| match faults.enumerated {
        true => say!(lang, "set-never-shown", causes),
        false => say!(lang, "set-not-shown", causes),
    })
}
