//! The arrays that give a rooted tree by each vertex's parent, as `1 <= p[i] < i` does.

use super::linear::Linear;
use super::rule::{Rule, Slot};
use super::schema::{Schema, VariableRole};

/// An array whose first element is the parent of the vertex after the root.
pub struct ParentList {
    pub variable: usize,
    pub root: i128,
}

impl Schema {
    pub fn parent_lists(&self) -> impl Iterator<Item = ParentList> {
        self.rules.iter().filter_map(|rule| self.parent_list(rule))
    }

    fn parent_list(&self, rule: &Rule) -> Option<ParentList> {
        let excess = Linear::excess(&rule.test)?;
        let (&slot, _) = excess.factors.iter().find(|&(_, &factor)| factor == 1)?;
        let Slot::Cell(cell) = &rule.slots[slot] else { return None };
        // What the value may be, less its row: the same in every row, and the root in the first.
        let rest = excess.plus(1, &Linear::of(&cell.path.last()?.offset)?)?;
        let (variable, root) = (cell.variable, -rest.constant);
        let count = &self.dimensions[self.variables[variable].dimension].count;
        (rest.shifted_variable() == Some(slot)
            && self.ranges[variable].low == root
            && self.variables[variable].role == VariableRole::Number
            && Linear::of(count)?.constant == -1)
            .then_some(ParentList { variable, root })
    }
}
