//! LeetCode's problems whose signatures do not tell how they are judged.

use std::path::Path;

use super::declaration::{Declaration, Purpose};
use super::signature::FunctionSignature;
use super::types::Scalar::{self, ListNode, TreeNode};
use super::types::ValueType;
use crate::run::error::Error;
use crate::run::message::HiddenPart;

/// Each returns how many elements of its array count. With it, whether their order is free.
const COUNTERS: [(&str, bool); 3] =
    [("removeDuplicates", false), ("removeElement", true), ("compress", false)];

/// A function's or a class's name, its parameters where they matter, and what the judge adds.
const HIDING: [(&str, &[Scalar], HiddenPart); 12] = [
    ("hasCycle", &[ListNode], HiddenPart::Cycle),
    ("detectCycle", &[ListNode], HiddenPart::Cycle),
    ("getIntersectionNode", &[ListNode, ListNode], HiddenPart::SharedNodes),
    ("correctBinaryTree", &[TreeNode], HiddenPart::SharedNodes),
    ("deleteNode", &[ListNode], HiddenPart::InnerNode),
    ("lowestCommonAncestor", &[TreeNode, TreeNode, TreeNode], HiddenPart::InnerNode),
    ("getTargetCopy", &[], HiddenPart::InnerNode),
    ("firstBadVersion", &[], HiddenPart::Secret),
    ("guessNumber", &[], HiddenPart::Secret),
    ("findCelebrity", &[], HiddenPart::Secret),
    ("getRandom", &[], HiddenPart::Chance),
    ("Codec", &[], HiddenPart::RoundTrip),
];
/// After a tree named `root`, a parameter with one of these names is one of its nodes.
const INNER_NODES: [&str; 7] = ["p", "q", "u", "target", "node", "nodes", "leaf"];

/// Classes whose statements promise that some calls come only when there is something to give.
const CALL_RULES: [(&str, &str); 7] = [
    ("MinStack", "before(pop, top, getMin): push > pop"),
    ("MaxStack", "before(pop, top, peekMax, popMax): push > pop + popMax"),
    ("MyStack", "before(pop, top): push > pop"),
    ("MyQueue", "before(pop, peek): push > pop"),
    ("FreqStack", "before(pop): push > pop"),
    ("MedianFinder", "before(findMedian): addNum > 0"),
    ("BSTIterator", "before(next): next < len(root)"),
];

/// `Some` if the judge reads the first elements, with whether their order is free.
pub fn counts_first_elements(signature: &FunctionSignature) -> Option<bool> {
    let first = signature.parameters.first()?.kind;
    let is_count = |kind: ValueType| {
        kind.depth == 0 && matches!(kind.scalar, Scalar::Int | Scalar::Long | Scalar::Number)
    };
    let fits = first.depth == 1 && signature.returns.is_none_or(is_count);
    COUNTERS.iter().find(|(name, _)| fits && signature.is_named(name)).map(|counter| counter.1)
}

/// A solution may use up the second of the arrays that it merges.
pub fn changes_only_the_first(signature: &FunctionSignature) -> bool {
    signature.is_named("merge")
}

/// What the statement of `merge(nums1, m, nums2, n)` promises, and its limits leave out: the name
/// of the array that is sorted only in part, and the conditions.
pub fn merging_rule(signature: &FunctionSignature) -> Option<(&str, String)> {
    let [first, count, second, _] = &signature.parameters[..] else { return None };
    let depths = signature.parameters.iter().map(|parameter| parameter.kind.depth);
    (changes_only_the_first(signature) && depths.eq([1, 0, 1, 0])).then_some(())?;
    let [a, m, b] = [first, count, second].map(|parameter| parameter.name.as_str());
    Some((
        a,
        format!(
            "if i + 1 < {m} then {a}[i] <= {a}[i + 1]\nif i >= {m} then {a}[i] == 0\nsorted({b})"
        ),
    ))
}

/// The condition on a well-known class's calls, in the description language.
pub fn call_rule(signature: &FunctionSignature) -> Option<&'static str> {
    CALL_RULES.iter().find(|(name, _)| signature.is_named(name)).map(|rule| rule.1)
}

/// Refuses a solution that would pass or fail for reasons that LeetCode does not have.
pub fn ensure_testable(
    signature: &FunctionSignature,
    all: &[Declaration],
    path: &Path,
) -> Result<(), Error> {
    let (path, function) = (path.display().to_string(), signature.name.clone());
    // LeetCode hands `Solution` its data first only where the results are drawn from that.
    let takes_data = |own: &Declaration| {
        own.is_of_solution() && own.purpose == Purpose::Construct && !own.parameters.is_empty()
    };
    let draws = all.iter().any(takes_data).then_some(HiddenPart::Chance);
    if let Some(part) = signature.functions().find_map(hidden_part).or(draws) {
        return Err(Error::ProblemHidesPart { path, function, part });
    }
    let changes_nothing = signature.returns == Some(ValueType::VOID)
        && !signature.parameters.iter().any(|parameter| parameter.kind.is_changeable());
    if signature.is_class() {
        Ok(())
    } else if signature.parameters.is_empty() {
        Err(Error::NoParameters { path, function })
    } else if changes_nothing {
        Err(Error::NothingToCompare { path, function })
    } else {
        Ok(())
    }
}

fn hidden_part(function: &FunctionSignature) -> Option<HiddenPart> {
    let first = function.parameters.first();
    let scalars = Vec::from_iter(function.parameters.iter().map(|own| own.kind.scalar));
    let listed = HIDING.iter().find(|(name, wanted, _)| {
        function.is_named(name) && (wanted.is_empty() || *wanted == scalars)
    });
    let has_inner_node = first.is_some_and(|parameter| parameter.name == "root")
        && function.parameters.iter().any(|parameter| {
            parameter.kind.scalar == Scalar::TreeNode && INNER_NODES.contains(&&*parameter.name)
        });
    listed.map(|row| row.2).or(has_inner_node.then_some(HiddenPart::InnerNode))
}
