//! A written test set as terminal text: what each test defeats, and what none does.

use std::path::Path;

use itertools::Itertools;

use super::terminal::table;
use crate::search::Opponent;
use crate::support::text::excerpt;
use crate::tasks::grid::testset::{Chosen, TestSet};
use crate::tasks::grid::{Case, Problem};
use crate::wording::{Lang, say};

pub fn render(
    folder: &Path,
    problem: &Problem,
    set: &TestSet,
    opponents: &[Opponent<Problem>],
    lang: Lang,
) -> String {
    let rows = set.tests.iter().zip(1..).map(|(test, number)| {
        let subjects = test.opponents.iter().map(|&at| excerpt(&opponents[at].name, 200));
        let star = |wholly| if wholly { "" } else { "*" };
        let causes = test.causes.iter().map(|(it, &wholly)| it.name().to_owned() + star(wholly));
        let defeated = subjects.chain(causes).collect_vec();
        let lines = defeated.chunks(4).map(|line| line.join(", ")).join(",\n");
        vec![format!("{number:02}"), describe(test, lang), lines]
    });
    let (count, problem, folder) = (set.tests.len(), problem.name(), folder.display());
    let mut legend =
        Vec::from_iter((!opponents.is_empty()).then(|| say!(lang, "set-subjects-run")));
    legend.push(say!(lang, "set-legend"));
    let mut lines = vec![
        say!(lang, "set-written", count, problem, folder) + "\n",
        table(&say!(lang, "columns-test-set"), 0..0, rows),
        lang.join(&legend),
    ];
    if set.largest_left_out > 0 {
        lines.push(say!(lang, "set-left-out", count = set.largest_left_out));
    }
    lines.extend(undefeated(set, opponents, lang));
    let causes = set.unshown.iter().map(|cause| cause.name()).join(", ");
    lines.extend((!causes.is_empty()).then(|| match set.enumerated {
        true => say!(lang, "set-never-shown", causes),
        false => say!(lang, "set-not-shown", causes),
    }));
    lines.join("\n") + "\n"
}

fn describe(test: &Chosen, lang: Lang) -> String {
    let size = match test.case.single() {
        Some(board) => format!("{}×{}", board.rows, board.cols),
        None => say!(lang, "set-several-tests", count = test.case.tests.len()),
    };
    if test.is_largest { say!(lang, "set-largest", size) } else { size }
}

fn undefeated(set: &TestSet, opponents: &[Opponent<Problem>], lang: Lang) -> Vec<String> {
    let is_defeated = |at: &usize| set.tests.iter().any(|test| test.opponents.contains(at));
    let is_included = |case: &Case| set.tests.iter().any(|test| test.case == *case);
    let subjects = (0..opponents.len()).filter(|at| !is_defeated(at)).map(|at| {
        let name = excerpt(&opponents[at].name, 200);
        match &opponents[at].counterexamples[..] {
            [] if opponents[at].right_on_all => say!(lang, "set-subject-right", name),
            [] => say!(lang, "set-subject-no-failure", name),
            cases if cases.iter().any(is_included) => say!(lang, "set-subject-unseen", name),
            _ => say!(lang, "set-full", name),
        }
    });
    let left = subjects.chain(set.undefeated.iter().map(|cause| cause.name().to_owned()));
    let lines: Vec<String> = left.map(|what| say!(lang, "set-undefeated", what)).collect();
    if lines.is_empty() { vec![say!(lang, "set-all-defeated")] } else { lines }
}
