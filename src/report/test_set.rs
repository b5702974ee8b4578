//! A written test set as terminal text: what each test defeats, and what none does.

use std::path::Path;

use itertools::Itertools;

use super::layout::table;
use crate::search::test_set::{ChosenTest, FaultsLeft, Purpose, Size, Survival, TestSet};
use crate::support::text::excerpt;
use crate::wording::{Lang, grouped, say};

const MOST_NAME_LENGTH: usize = 200;
const NAMES_A_LINE: usize = 4;

pub fn render(folder: &Path, problem: &str, set: &TestSet, lang: Lang) -> String {
    let written =
        say!(lang, "set-written", count = set.tests.len(), problem, folder = folder.display());
    let mut lines = vec![written + "\n", tests_table(set, lang)];
    lines.extend(set.faults.is_some().then(|| legend(set, lang)));
    lines.extend((set.left_out > 0).then(|| match set.faults {
        Some(_) => say!(lang, "set-left-out", count = set.left_out),
        None => say!(lang, "set-lacks-largest"),
    }));
    lines.extend(undefeated(set, lang));
    lines.extend(set.faults.as_ref().and_then(|faults| unshown(faults, lang)));
    lines.join("\n").trim_end().to_owned() + "\n"
}

/// Causes fill the width, so with them a purpose has no column of its own.
fn tests_table(set: &TestSet, lang: Lang) -> String {
    let rows = set.tests.iter().zip(1..).map(|(test, number)| {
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

fn undefeated(set: &TestSet, lang: Lang) -> Vec<String> {
    let is_modelled = set.faults.is_some();
    let subjects = set.survivors.iter().map(|(name, survival)| {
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
