//! Fills the variables that a promise builds: the shapes of binary trees, and a triangle's rows.

use super::Builder;
use crate::describe::draws::Draws;
use crate::describe::interval::Interval;
use crate::describe::promises::{COMPLETE_TREE, Structure, TreeShape};
use crate::describe::schema::VariableRole;

/// Which child goes on, where a tree is one long path.
#[derive(Clone, Copy)]
enum Turn {
    Left,
    Right,
    Zigzag,
    Either,
}

impl Builder<'_, '_> {
    /// A triangle's size is the square of what its number of rows suggests.
    pub(super) fn make_room_for_triangles(&mut self) {
        let most_rows = ((8 * self.most_size as i128 + 1).isqrt() - 1) / 2;
        let promises = self.schema.promises.iter();
        for triangle in promises.filter(|promise| promise.property.has(Structure::Triangular)) {
            let count = &self.schema.dimensions[triangle.dimension].count;
            let most = most_rows.max(count.range(&self.ranges).low);
            count.narrow(Interval::at_most(most), &mut self.ranges, &mut |_| true);
        }
    }

    pub(super) fn fill_built(&mut self, at: usize) -> Option<()> {
        let variable = &self.schema.variables[at];
        self.columns.values[at] = vec![0; self.columns.rows(variable.dimension)];
        for group_row in 0..self.columns.rows(variable.group) {
            let rows = self.columns.within(variable.group, group_row, variable.dimension);
            let values = &mut self.columns.values[at][rows];
            if variable.role == VariableRole::Depth {
                let shape = self.recipe.tree.unwrap_or_else(|| TreeShape::any(self.draws));
                // The limits may leave no room for a tall tree.
                for shape in [shape, TreeShape::Shallow, TreeShape::Binary] {
                    fill_depths(shape, self.draws, values);
                    if values.iter().all(|&depth| self.ranges[at].contains(depth)) {
                        break;
                    }
                }
            }
            self.schema.properties(&[at]).for_each(|property| property.mend(values));
        }
        self.is_known[at] = true;
        Some(())
    }
}

fn fill_depths(shape: TreeShape, draws: &mut Draws, depths: &mut [i128]) {
    if shape == TreeShape::Star {
        return COMPLETE_TREE.mend(depths);
    }
    let turn = draws.pick(&[Turn::Left, Turn::Right, Turn::Zigzag, Turn::Either]);
    let all = depths.len();
    let is_symmetric = all % 2 == 1 && shape != TreeShape::Path && draws.one_in(4);
    depths.fill(0);
    let mut pending = vec![if is_symmetric { (0..all / 2, 1) } else { (0..all, 0) }];
    while let Some((subtree, depth)) = pending.pop() {
        let Some(others) = subtree.len().checked_sub(1) else { continue };
        let lesser = match shape {
            TreeShape::Path => 0,
            TreeShape::Caterpillar => others.min(1),
            TreeShape::Broom if 2 * others > all => 0,
            TreeShape::Broom | TreeShape::Star | TreeShape::Binary => others / 2,
            TreeShape::Shallow => draws.below(others + 1),
            TreeShape::Deep => draws.below(others.min(3) + 1),
        };
        let goes_right = match turn {
            Turn::Left => false,
            Turn::Right => true,
            Turn::Zigzag => depth % 2 == 0,
            Turn::Either => draws.one_in(2),
        };
        let root = subtree.start + if goes_right { lesser } else { others - lesser };
        depths[root] = depth;
        pending.extend([(subtree.start..root, depth + 1), (root + 1..subtree.end, depth + 1)]);
    }
    for left in (0..all / 2).filter(|_| is_symmetric) {
        depths[all - 1 - left] = depths[left];
    }
}
