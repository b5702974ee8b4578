//! The bounds that cut a box of small inputs out of all the legal ones.

use crate::describe::interval::Interval;
use crate::describe::promises::Structure;
use crate::describe::read::abbreviate;
use crate::describe::schema::{Schema, VariableRole};

const MOST_MARKS: i128 = 6;

/// The legal inputs whose `bounded` variables are within `ranges`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Window {
    /// The other variables' ranges follow from the bounded ones'.
    pub ranges: Vec<Interval>,
    pub bounded: Vec<usize>,
}

/// One bound of a claim. As a sentence it is `n ≤ 5`, `a in -2..2` or `s in "ab"`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "say")]
pub enum ClaimBound {
    #[serde(rename = "claim-at-most")]
    AtMost { name: String, most: String },
    #[serde(rename = "claim-between")]
    Between { name: String, least: String, most: String },
    #[serde(rename = "claim-characters")]
    Characters { name: String, letters: String },
}

/// The least `level` whose window lets a size have this value.
pub fn level_of(schema: &Schema, size: usize, value: i128) -> i128 {
    match schema.likely_tests() {
        _ if value == schema.ranges[size].low => 1,
        // Each further test multiplies the count by all the inputs of one.
        Some((_, tests)) if tests == size => value * 2,
        _ => value,
    }
}

impl Window {
    /// Sizes up to `level`, and `width` values for each name that the sizes do not already bound.
    /// A count of tests stops at `tests_level`.
    pub fn new(schema: &Schema, level: i128, width: i128, tests_level: i128) -> Option<Window> {
        let mut whole = Window { ranges: schema.ranges.clone(), bounded: Vec::new() };
        if let Some((_, tests)) = schema.likely_tests() {
            whole.bound_size(schema, tests, tests_level)?;
        }
        let mut window = whole.up_to(schema, level)?;
        for variable in schema.chosen().filter(|&at| !schema.variables[at].is_size) {
            let range = window.ranges[variable];
            let needs_many = schema.promises(Structure::Distinct, &[variable]);
            let is_tied = range != schema.ranges[variable] && range.count() <= 2 * level + 1;
            let is_form = matches!(schema.variables[variable].role, VariableRole::Form(_));
            // Conditions on a maze's marks may need each of them.
            let needs_all = matches!(schema.variables[variable].role, VariableRole::Character(_))
                && range.count() <= MOST_MARKS
                && schema.rules.iter().any(|rule| rule.variables.contains(&variable));
            if !is_tied && !is_form && !needs_all {
                let width = if needs_many { width.max(level) } else { width };
                window.bound(
                    schema,
                    variable,
                    range.simplest_few(
                        width.saturating_mul(schema.stride(variable).0).min(range.count()),
                    ),
                )?;
            }
        }
        Some(window)
    }

    pub fn up_to(mut self, schema: &Schema, level: i128) -> Option<Window> {
        schema.sizes().try_for_each(|size| self.bound_size(schema, size, level))?;
        Some(self)
    }

    fn bound_size(&mut self, schema: &Schema, size: usize, level: i128) -> Option<()> {
        let range = self.ranges[size];
        let high = range.last_where(|value| level_of(schema, size, value) <= level);
        self.bound(schema, size, Interval { high, ..range })
    }

    fn bound(&mut self, schema: &Schema, variable: usize, range: Interval) -> Option<()> {
        if range != self.ranges[variable] && !self.bounded.contains(&variable) {
            self.bounded.push(variable);
        }
        self.ranges[variable] = range;
        schema.propagate(&schema.constraints, 0, &mut self.ranges).ok()
    }

    pub fn claim(&self, schema: &Schema) -> Vec<ClaimBound> {
        let mut bounds = Vec::new();
        for at in (0..schema.variables.len()).filter(|at| self.bounded.contains(at)) {
            let (variable, range) = (&schema.variables[at], self.ranges[at]);
            let mut name = variable.name.clone();
            // A name may be in several forms of a query, with other bounds in each.
            let mut all = schema.variables.iter().zip(&self.ranges);
            if all.any(|(other, its)| other.name == name && *its != range)
                && let Some((choice, index)) =
                    schema.path(variable.dimension).find_map(|at| schema.dimensions[at].form)
                && let VariableRole::Form(tags) = &schema.variables[choice].role
            {
                name = format!("{name} ({} …)", tags[index]);
            }
            let decimals = variable.decimals;
            let (least, most) = (decimals.write(range.low), decimals.write(range.high));
            let bound = match &variable.role {
                VariableRole::Character(all) => {
                    let letters = abbreviate(&all[range.low as usize..=range.high as usize]);
                    ClaimBound::Characters { name, letters }
                }
                _ if variable.is_size && range.low == schema.ranges[at].low => {
                    ClaimBound::AtMost { name, most }
                }
                _ => ClaimBound::Between { name, least, most },
            };
            if !bounds.contains(&bound) {
                bounds.push(bound);
            }
        }
        bounds
    }
}
