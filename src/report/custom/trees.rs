//! A function's binary trees, as text for the terminal and as a figure for reports.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::run::{Answer, BinaryTree, Scalar, ValueType};
use crate::support::drawing::{Drawing, Rect, text_width};
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, padded, say};

/// A larger tree is clearer as LeetCode writes it.
const MOST_NODES: usize = 31;
const MOST_LEVELS: usize = 10;
/// Between two trees in the terminal.
const GAP: usize = 4;
const NODE: i32 = 28;
const LEVEL: i32 = 48;

type Named = (String, BinaryTree);

/// The trees of a finding's input, answer and output, side by side, after a label for them.
///
/// `None` if none is worth drawing.
pub fn text(
    result: &SubjectResult,
    finding: &Finding,
    width: usize,
    lang: Lang,
) -> Option<(String, String)> {
    let problem = result.task.custom()?;
    let signature = problem.definition().signature.as_ref()?;
    let shown = match Answer::of(signature) {
        Answer::Returned => signature.returns,
        Answer::Arguments(all) => {
            all.iter().exactly_one().ok().map(|&at| signature.parameters[at].kind)
        }
        _ => None,
    };
    let is_tree = shown == Some(ValueType { scalar: Scalar::TreeNode, depth: 0 });
    let results = [
        (say!(lang, "label-expected"), &finding.expected),
        (say!(lang, "label-printed"), &finding.actual),
    ];
    let results = results.into_iter().filter(|_| is_tree).filter_map(|(label, text)| {
        Some((label, BinaryTree::read(&text.as_deref()?.lines().last()?.parse().ok()?)?))
    });
    let trees = problem.trees(finding.case.custom()?).into_iter().chain(results).collect_vec();
    let has_edge = trees.iter().any(|(_, tree)| tree.values.len() > 1);
    let blocks = trees.iter().map(|(name, tree)| Some([vec![name.clone()], lines(tree)?].concat()));
    let blocks = blocks.collect::<Option<Vec<_>>>().filter(|_| has_edge)?;
    let widest = |block: &Vec<String>| block.iter().map(|line| line.width()).max().unwrap_or(0);
    let row = |at: usize| {
        let line = |block: &Vec<String>| {
            padded(block.get(at).map_or("", String::as_str), widest(block) + GAP)
        };
        blocks.iter().map(line).join("").trim_end().to_owned()
    };
    let rows = (0..blocks.iter().map(Vec::len).max()?).map(row).collect_vec();
    let rows = if widest(&rows) <= width { rows } else { blocks.concat() };
    (widest(&rows) <= width).then(|| (say!(lang, "label-tree"), rows.join("\n")))
}

fn is_small(tree: &BinaryTree) -> bool {
    tree.values.len() <= MOST_NODES
        && tree.depths().iter().all(|&depth| depth < MOST_LEVELS as i128)
}

/// One line a level. Each node has columns of its own, in in-order.
fn lines(tree: &BinaryTree) -> Option<Vec<String>> {
    let depths = is_small(tree).then(|| tree.depths())?;
    let labels = tree.values.iter().map(i128::to_string).collect_vec();
    let start = |node: usize| labels[..node].iter().map(|label| label.len() + 1).sum::<usize>();
    let middle = |node: usize| start(node) + labels[node].len() / 2;
    let mut lines = vec![String::new(); depths.iter().max().map_or(0, |&most| most as usize + 1)];
    for (node, [left, right]) in tree.children.iter().enumerate() {
        let line = &mut lines[depths[node] as usize];
        *line += &" ".repeat(left.map_or(start(node), middle) - line.chars().count());
        line.extend(left.map(|left| format!("┌{}", "─".repeat(start(node) - middle(left) - 1))));
        *line += &labels[node];
        let end = start(node) + labels[node].len();
        line.extend(right.map(|right| format!("{}┐", "─".repeat(middle(right) - end))));
    }
    Some(lines)
}

/// `None` for trees that are too large to draw.
pub fn drawing(trees: &[Named]) -> Option<Drawing> {
    let values = || trees.iter().flat_map(|(_, tree)| &tree.values);
    (values().count() <= 2 * MOST_NODES && trees.iter().all(|(_, tree)| is_small(tree)))
        .then_some(())?;
    let step = values().map(|value| text_width(&value.to_string()) + 12).max()?.max(NODE);
    let room = |(name, tree): &Named| (step * tree.values.len() as i32).max(text_width(name));
    let levels = trees.iter().flat_map(|(_, tree)| tree.depths()).max()? as i32;
    let width = trees.iter().map(|named| room(named) + NODE).sum::<i32>() - NODE;
    let (mut drawing, mut left) = (Drawing::sized(width, (levels + 2) * LEVEL - NODE), 0);
    for named @ (name, tree) in trees {
        let first = left + (room(named) - step * (tree.values.len() as i32 - 1)) / 2;
        let place =
            |(depth, node): (i128, i32)| (first + node * step, NODE + 8 + depth as i32 * LEVEL);
        let places = tree.depths().into_iter().zip(0..).map(place).collect_vec();
        drawing.text("axis", (left + room(named) / 2, 8), name);
        for (&(x, y), children) in places.iter().zip(&tree.children) {
            for (to_x, to_y) in children.iter().flatten().map(|&child| places[child]) {
                drawing.path("edge", format!("M{x} {y}L{to_x} {to_y}"));
            }
        }
        for (&place, value) in places.iter().zip(&tree.values) {
            drawing.rect("free", Rect::around(place, step, NODE));
            drawing.text("count", place, &value.to_string());
        }
        left += room(named) + NODE;
    }
    Some(drawing)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_child_stands_under_the_end_of_its_line() {
        let tree = BinaryTree::read(&json!([1, -20, 3, null, 4])).unwrap();
        assert_eq!(lines(&tree).unwrap(), [" ┌────1─┐", "-20─┐   3", "    4"]);
    }

    #[test]
    fn a_figure_is_left_out_for_a_tall_tree() {
        let path = |nodes: i128| {
            let values = Vec::from_iter(0..nodes);
            drawing(&[("root".to_owned(), BinaryTree::of_ranks(values.clone(), &values))])
        };
        assert!(path(10).is_some() && path(11).is_none());
    }
}
