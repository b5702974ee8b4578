//! The binary trees in a function's input, to draw.

use serde_json::Value;

use super::case::CustomCase;
use super::problem::CustomProblem;
use crate::run::{BinaryTree, Scalar, ValueType};
use crate::support::json;

/// No tree in a larger input is small enough to draw beside the rest.
const LARGEST_INPUT: usize = 200;

impl CustomProblem {
    /// Those of the last test, with their parameters' names. Of a class, they are the constructor's.
    pub fn trees(&self, case: &CustomCase) -> Vec<(String, BinaryTree)> {
        let test = case.calls().last().unwrap_or(case);
        let signature = self.definition().signature.as_ref();
        let Some(signature) = signature.filter(|_| test.size() <= LARGEST_INPUT) else {
            return Vec::new();
        };
        let values = json::arguments(&test.text()).unwrap_or_default();
        let mut values = Vec::from_iter(values.into_iter().map(|(_, value)| value));
        if signature.is_class() {
            values =
                values.get(1).and_then(|calls| calls[0].as_array()).cloned().unwrap_or_default();
        }
        let mut trees = Vec::new();
        for (parameter, value) in signature.parameters.iter().zip(&values) {
            gather(parameter.name.clone(), parameter.kind, value, &mut trees);
        }
        trees
    }
}

fn gather(name: String, kind: ValueType, value: &Value, trees: &mut Vec<(String, BinaryTree)>) {
    match kind.depth.checked_sub(1) {
        _ if kind.scalar != Scalar::TreeNode => {}
        None => {
            let tree = BinaryTree::read(value).filter(|tree| tree.root.is_some());
            trees.extend(tree.map(|tree| (name, tree)));
        }
        Some(depth) => {
            for (at, item) in value.as_array().into_iter().flatten().enumerate() {
                gather(format!("{name}[{at}]"), ValueType { depth, ..kind }, item, trees);
            }
        }
    }
}
