//! The depths of a binary tree's nodes, in in-order. Each tree has one such list.

use super::{Operands, PromisedRows, Property, Structure};
use crate::describe::formula::Formula;
use crate::run::BinaryTree;

/// Of any tree.
#[derive(Debug)]
pub(super) struct Depths;

/// Of one whose levels are full, but for the right end of the last.
#[derive(Debug)]
pub(super) struct CompleteDepths;

impl Property for Depths {
    fn example(&self) -> &'static str {
        "TreeNode"
    }

    fn operands(&self) -> Operands {
        Operands::Numbers
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        rows.first_mended(self)
    }

    /// The deeper nodes just before a node are its left subtree, and its parent is not as deep.
    fn admits_last(&self, rows: &PromisedRows) -> bool {
        let Some((&last, before)) = rows.column(0).split_last() else { return true };
        let subtree = before.iter().rev().take_while(|&&depth| depth >= last);
        subtree.min().is_none_or(|&least| least == last + 1)
    }

    fn value_bounds(&self, rows: Option<Formula>) -> [Option<Formula>; 2] {
        [Some(Formula::Constant(0)), rows.map(|rows| rows.plus(-1))]
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Built]
    }

    fn mend(&self, values: &mut [i128]) {
        values.copy_from_slice(&BinaryTree::of_ranks(Vec::new(), values).depths());
    }
}

impl Property for CompleteDepths {
    fn example(&self) -> &'static str {
        "complete(root)"
    }

    fn operands(&self) -> Operands {
        Operands::Numbers
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        rows.first_mended(self)
    }

    fn mend(&self, values: &mut [i128]) {
        /// Nodes are numbered as in a heap, from 1.
        fn walk(node: usize, depths: &mut [i128], next: &mut usize) {
            if node <= depths.len() {
                walk(2 * node, depths, next);
                depths[*next] = node.ilog2().into();
                *next += 1;
                walk(2 * node + 1, depths, next);
            }
        }
        walk(1, values, &mut 0);
    }
}
