//! Holds columns against the conditions on positions and counts, and changes them to fit.

mod extremes;
mod fit;
mod instances;
mod known;
mod reading;
mod sweep;
mod table;
mod totals;
mod trend;

pub use fit::{Fitting, Leeway};
pub use instances::Instances;
pub use known::Known;
pub use reading::{Places, Reading};

impl Fitting<'_, '_> {
    /// Changes the variable's values so that the rules may hold. It may miss: the validator decides.
    /// `None` where a rule takes too many steps even to check.
    pub fn fit(&mut self) -> Option<()> {
        let (schema, known) = (self.columns.schema, self.known());
        let costly = schema
            .rules
            .iter()
            .filter(|rule| !rule.is_local() && rule.variables.contains(&self.variable));
        costly
            .into_iter()
            .all(|rule| Reading::new(rule, self.columns).is_affordable(&known))
            .then_some(())?;
        self.fit_extremes();
        self.sweep();
        // Counts are mended at places drawn by chance, and then from the end, which no running count minds.
        for is_from_end in [false, true] {
            if !self.fit_totals(is_from_end) || !self.sweep() {
                break;
            }
        }
        Some(())
    }
}
