//! The order in which an input is built, and what must be kept in view at each step.

use super::formula::{Formula, Relation};
use super::schema::{BuildStep, Constraint, Schema};

impl Schema {
    pub fn plan_steps(&mut self) {
        order(self);
    }
}

fn order(schema: &mut Schema) {
    let is_sum = |variable: usize| schema.sum_of(variable).is_some();
    let is_promised = |at: usize| schema.promises.iter().any(|it| it.variables.contains(&at));
    let mut variables: Vec<usize> = (0..schema.variables.len()).filter(|&at| !is_sum(at)).collect();
    // The hardest to satisfy go first, and the others then fit around them.
    variables.sort_by_key(|&at| (!schema.variables[at].is_size, !is_promised(at)));
    let mut steps = Vec::new();
    for depth in 0..schema.dimensions.len() {
        let dimensions =
            (1..schema.dimensions.len()).filter(|&at| schema.dimensions[at].depth == depth);
        steps.extend(dimensions.map(BuildStep::Rows));
        for &variable in variables.iter().filter(|&&at| schema.depth_of(at) == depth) {
            steps.push(BuildStep::Values(variable));
            for (at, sum) in schema.sums.iter().enumerate() {
                let terms = sum.term.variables();
                let is_ready = terms.iter().all(|&it| steps.contains(&BuildStep::Values(it)));
                if is_ready && terms.contains(&variable) {
                    steps.push(BuildStep::Sum(at));
                }
            }
        }
    }
    schema.steps = steps;

    let says_more = |at: &usize| {
        let it = &schema.inequalities[*at];
        let is_range = matches!(
            (&it.left, &it.right),
            (Formula::Constant(_), Formula::Variable(_))
                | (Formula::Variable(_), Formula::Constant(_))
        );
        !is_range || it.relation == Relation::Unequal
    };
    let inequalities = (0..schema.inequalities.len()).filter(says_more).map(Constraint::Inequality);
    schema.constraints = inequalities.chain((0..schema.sums.len()).map(Constraint::Sum)).collect();
    schema.bearing = (0..schema.variables.len()).map(|at| bearing(schema, at)).collect();
    let watched = |bearing: &Vec<_>| bearing.iter().flat_map(|&it| reads(schema, it)).collect();
    schema.watched = schema.bearing.iter().map(watched).collect();
}

/// The constraints that reach `variable` through variables that are not yet chosen.
fn bearing(schema: &Schema, variable: usize) -> Vec<Constraint> {
    if schema.variables[variable].is_size {
        return schema.constraints.clone();
    }
    let earlier: Vec<usize> = schema.chosen().take_while(|&at| at != variable).collect();
    let partners = schema.promises.iter().filter(|it| it.variables.contains(&variable));
    let mut reached: Vec<usize> = partners.flat_map(|it| it.variables.clone()).collect();
    reached.push(variable);
    let mut rest: Vec<_> = schema.constraints.iter().map(|&it| (it, reads(schema, it))).collect();
    let mut found = Vec::new();
    while let Some(at) = rest.iter().position(|it| it.1.iter().any(|other| reached.contains(other)))
    {
        let (constraint, variables) = rest.remove(at);
        reached.extend(variables.into_iter().filter(|other| !earlier.contains(other)));
        found.push(constraint);
    }
    found
}

/// The variables whose ranges a constraint reads, those that count its rows included.
fn reads(schema: &Schema, constraint: Constraint) -> Vec<usize> {
    let (mut variables, dimension) = match constraint {
        Constraint::Inequality(at) => {
            (schema.inequalities[at].variables.clone(), schema.inequalities[at].dimension)
        }
        Constraint::Sum(at) => {
            let sum = &schema.sums[at];
            ([sum.term.variables(), vec![sum.variable]].concat(), sum.dimension)
        }
    };
    variables.extend(schema.path(dimension).flat_map(|at| schema.dimensions[at].count.variables()));
    variables
}
