//! A binary tree, and LeetCode's way of writing one: level by level, with `null` for no child.

use serde_json::Value;

/// Nodes are numbered in in-order, so each is to the right of all with a lower number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BinaryTree {
    pub values: Vec<i128>,
    /// The left and the right one of each node.
    pub children: Vec<[Option<usize>; 2]>,
    pub root: Option<usize>,
}

impl BinaryTree {
    /// `None` for a value that is no tree of 32-bit integers.
    pub fn read(value: &Value) -> Option<BinaryTree> {
        let (mut values, mut children) = (Vec::new(), Vec::<[Option<usize>; 2]>::new());
        for (place, item) in value.as_array()?.iter().enumerate() {
            if item.is_null() {
                continue;
            } else if place > 0 {
                children.get_mut((place - 1) / 2)?[(place - 1) % 2] = Some(values.len());
            }
            values.push(i128::from(i32::try_from(item.as_i64()?).ok()?));
            children.push([None; 2]);
        }
        if value.get(0).is_some_and(Value::is_null) {
            return None;
        }
        let (mut in_order, mut above) = (Vec::new(), Vec::new());
        let mut next = (!values.is_empty()).then_some((0, 0));
        while next.is_some() || !above.is_empty() {
            while let Some((node, depth)) = next {
                above.push((node, depth));
                next = children[node][0].map(|left| (left, depth + 1));
            }
            let (node, depth) = above.pop()?;
            in_order.push((values[node], depth));
            next = children[node][1].map(|right| (right, depth + 1));
        }
        let (values, depths): (Vec<_>, Vec<_>) = in_order.into_iter().unzip();
        Some(BinaryTree::of_ranks(values, &depths))
    }

    /// The root of each subtree is its first node of the lowest rank. Depths are such ranks.
    pub fn of_ranks(values: Vec<i128>, ranks: &[i128]) -> BinaryTree {
        let mut children = vec![[None; 2]; ranks.len()];
        let mut right_edge: Vec<usize> = Vec::new();
        for (node, rank) in ranks.iter().enumerate() {
            while let Some(lower) = right_edge.pop_if(|last| ranks[*last] > *rank) {
                children[node][0] = Some(lower);
            }
            if let Some(&parent) = right_edge.last() {
                children[parent][1] = Some(node);
            }
            right_edge.push(node);
        }
        BinaryTree { values, children, root: right_edge.first().copied() }
    }

    /// The nodes and the missing children, as LeetCode lists them.
    pub fn level_order(&self) -> Vec<Option<usize>> {
        let (mut order, mut done) = (vec![self.root], 0);
        while let Some(&place) = order.get(done) {
            order.extend(place.into_iter().flat_map(|node| self.children[node]));
            done += 1;
        }
        order.truncate(order.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        order
    }

    /// The root's is 0.
    pub fn depths(&self) -> Vec<i128> {
        let mut depths = vec![0; self.children.len()];
        for node in self.level_order().into_iter().flatten() {
            for child in self.children[node].into_iter().flatten() {
                depths[child] = depths[node] + 1;
            }
        }
        depths
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_tree_is_read_in_in_order_and_listed_as_it_was_given() {
        let tree = BinaryTree::read(&json!([5, 1, 4, null, null, 3, 6, null])).unwrap();
        assert_eq!(tree.values, [1, 5, 3, 4, 6]);
        assert_eq!(tree.depths(), [1, 0, 2, 1, 2]);
        assert_eq!(tree.level_order(), [Some(1), Some(0), Some(3), None, None, Some(2), Some(4)]);
        for orphan in [json!([null]), json!([null, 1]), json!([1, null, null, 2]), json!([0.5])] {
            assert_eq!(BinaryTree::read(&orphan), None, "{orphan}");
        }
    }
}
