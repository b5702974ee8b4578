//! The tests written for a user's problem as terminal text: why each is there, and what it defeats.

use std::path::Path;

use itertools::Itertools;

use super::terminal::table;
use crate::search::Opponent;
use crate::tasks::Statement;
use crate::tasks::custom::CustomProblem;
use crate::tasks::custom::testset::CustomTestSet;
use crate::wording::{Lang, grouped, say};

pub fn render(
    folder: &Path,
    problem: &CustomProblem,
    set: &CustomTestSet,
    opponents: &[Opponent<CustomProblem>],
    lang: Lang,
) -> String {
    let rows = set.tests.iter().zip(1..).map(|(test, number)| {
        let defeated = test.defeats.iter().map(|&at| &opponents[at].name).join(", ");
        vec![
            format!("{number:02}"),
            grouped(test.case.size() as u64),
            lang.word(&test.purpose),
            defeated,
        ]
    });
    let (count, problem, folder) = (set.tests.len(), problem.name(), folder.display());
    let mut lines = vec![
        say!(lang, "set-written", count, problem, folder) + "\n",
        table(&say!(lang, "columns-custom-test-set"), 1..2, rows),
    ];
    lines.extend(set.lacks_largest.then(|| say!(lang, "set-lacks-largest")));
    let is_defeated = |at: usize| set.tests.iter().any(|test| test.defeats.contains(&at));
    for (_, opponent) in opponents.iter().enumerate().filter(|it| !is_defeated(it.0)) {
        let name = &opponent.name;
        let what = match opponent.counterexamples.is_empty() {
            true => say!(lang, "set-subject-no-failure", name),
            false => say!(lang, "set-subject-escapes", name),
        };
        lines.push(say!(lang, "set-undefeated", what));
    }
    lines.join("\n").trim_end().to_owned() + "\n"
}
