//! The values of an input's sums, which it does not print.

use super::columns::Columns;
use super::interval::Interval;
use super::schema::Summation;

impl Columns<'_> {
    fn total(&self, sum: &Summation, group_row: usize) -> Option<i128> {
        let group = self.schema.variables[sum.variable].dimension;
        self.within(group, group_row, sum.dimension).try_fold(0, |total, row| {
            let total = total + self.evaluate(&sum.term, sum.dimension, row)?;
            Interval::ANY.contains(total).then_some(total)
        })
    }

    pub fn add_up(&mut self, sum: &Summation) -> Option<()> {
        self.values[sum.variable].clear();
        for row in 0..self.rows(self.schema.variables[sum.variable].dimension) {
            let total = self.total(sum, row)?;
            self.values[sum.variable].push(total);
        }
        Some(())
    }

    pub fn add_up_all(&mut self) -> Option<()> {
        self.schema.sums.iter().try_for_each(|sum| self.add_up(sum))
    }

    /// Where the variable is the sum of an array, changes the elements to match, from the last.
    pub fn spread(&mut self, variable: usize, group_row: usize, mut change: i128) {
        let schema = self.schema;
        let Some(sum) = schema.sum_of(variable) else { return };
        let [term] = sum.term.variables()[..] else { return };
        for row in self.within(schema.variables[variable].dimension, group_row, sum.dimension).rev()
        {
            let value = &mut self.values[term][row];
            let new = schema.ranges[term].nearest(*value + change);
            (change, *value) = (change - (new - *value), new);
        }
    }
}
