//! Works out each variable's range, and the conditions that go without saying.

use super::{Parsed, Texts, relax, trends};
use crate::describe::error::DescriptionMistake::*;
use crate::describe::error::Quotation;
use crate::describe::formula::Formula::{self, Constant};
use crate::describe::formula::Operator::*;
use crate::describe::formula::Relation::{self, AtMost};
use crate::describe::interval::Interval;
use crate::describe::promises::{RowCount, SIMPLE, Structure};
use crate::describe::schema::{Constraint, Inequality, LayoutItem, Promise, Schema, VariableRole};
use crate::describe::{INTEGERS, MOST_INPUT_SIZE};

/// A range that reaches this far had no bound, or one that arithmetic made from none.
const UNBOUNDED: i128 = 1 << 100;

pub fn derive(schema: &mut Schema, texts: &Texts) -> Parsed<()> {
    let whole_range = |role: &VariableRole| match role {
        VariableRole::Character(letters) => Interval::new(0, letters.len() as i128 - 1),
        VariableRole::Form(tags) => Interval::new(0, tags.len() as i128 - 1),
        _ => Interval::ANY,
    };
    schema.ranges = schema.variables.iter().map(|it| whole_range(&it.role)).collect();
    for promise in schema.promises.clone() {
        let [least, greatest] = promise.property.value_bounds(rows(schema, &promise));
        for value in promise.variables.iter().copied().map(Formula::Variable) {
            if let Some(least) = least.clone() {
                schema.require((least, AtMost, value.clone()), &promise.written, false);
            }
            if let Some(greatest) = greatest.clone() {
                schema.require((value, AtMost, greatest), &promise.written, false);
            }
        }
    }
    trends::derive(schema);
    add_simple_graphs(schema);
    narrow(schema, texts)?;
    assume_lengths(schema);
    narrow(schema, texts)?;
    for rule in schema.rules.clone() {
        for ([left, right], dimension) in relax::implied(schema, &rule) {
            note(schema, (left, AtMost, right), &rule.written, dimension);
        }
    }
    narrow(schema, texts)?;
    bound_by_cases(schema);
    borrow_bounds(schema);
    narrow(schema, texts)?;
    for at in 0..schema.promises.len() {
        imply(schema, at);
    }
    narrow(schema, texts)?;
    check(schema, texts)
}

/// Edges that differ and form no cycle cannot join two vertices twice.
fn add_simple_graphs(schema: &mut Schema) {
    for graph in schema.promises.clone() {
        if graph.property.has(Structure::Topological)
            && schema.promises(Structure::Distinct, &graph.variables)
        {
            schema.promises.push(Promise { property: SIMPLE, ..graph });
        }
    }
}

/// `if t == 1 then x <= 5` and `if t == 2 then x <= 9` bound `x` only together.
fn bound_by_cases(schema: &mut Schema) {
    const MOST_CASES: i128 = 16;
    for kind in 0..schema.variables.len() {
        let (cases, dimension) = (schema.ranges[kind], schema.variables[kind].dimension);
        if cases.count() > MOST_CASES {
            continue;
        }
        let ranges_if = |case| {
            let mut ranges = schema.ranges.clone();
            ranges[kind] = Interval::point(case);
            let own = schema.inequalities.iter().filter(|bound| bound.dimension == dimension);
            let mut twice = own.clone().chain(own);
            twice.all(|bound| bound.narrow(&mut ranges, &mut |_| true).is_some()).then_some(ranges)
        };
        let all = Vec::from_iter((cases.low..=cases.high).filter_map(ranges_if));
        for at in 0..schema.variables.len() {
            let either = all.iter().map(|ranges| ranges[at]).reduce(Interval::hull);
            if schema.variables[at].dimension == dimension
                && schema.ranges[at].magnitude() > UNBOUNDED
            {
                schema.ranges[at] = either.unwrap_or(schema.ranges[at]);
            }
        }
    }
}

fn narrow(schema: &mut Schema, texts: &Texts) -> Parsed<()> {
    let sums = (0..schema.sums.len()).map(Constraint::Sum);
    let all = (0..schema.inequalities.len()).map(Constraint::Inequality).chain(sums);
    let all: Vec<_> = all.collect();
    let mut ranges = schema.ranges.clone();
    let mut outcome = schema.propagate(&all, 0, &mut ranges);
    // A repeat that can never have a row is a mistake too, even where it may be empty.
    for scope in 1..schema.dimensions.len() {
        if schema.dimensions[scope].count.range(&ranges).high > 0 {
            outcome = outcome.and_then(|()| schema.propagate(&all, scope, &mut ranges.clone()));
        }
    }
    for (at, inequality) in schema.inequalities.iter().enumerate() {
        if inequality.narrow(&mut ranges.clone(), &mut |_| true).is_none() {
            outcome = outcome.and(Err(Constraint::Inequality(at)));
        }
    }
    schema.ranges = ranges;
    outcome.map_err(|broken| {
        let inequality = match broken {
            Constraint::Inequality(at) => schema.inequalities.get(at),
            Constraint::Sum(at) => schema
                .inequalities
                .iter()
                .find(|it| it.variables.contains(&schema.sums[at].variable)),
        };
        texts.in_where(inequality.map_or(0..0, |it| it.written.place.clone()), LimitsContradict)
    })
}

fn assume(schema: &mut Schema, variable: usize, bound: i128, is_upper: bool) {
    let sign = if is_upper { "<=" } else { ">=" };
    let text = format!("{} {sign} {bound}", schema.variables[variable].name);
    let (value, bound) = (Formula::Variable(variable), Constant(bound));
    let sides = if is_upper { (value, AtMost, bound) } else { (bound, AtMost, value) };
    schema.require(sides, &Quotation { text, place: 0..0 }, false);
}

/// A length with no lower limit starts at 1: few statements allow an empty array in silence.
fn assume_lengths(schema: &mut Schema) {
    let mut alone = Vec::new();
    words_alone(&schema.layout, &mut alone);
    for variable in 0..schema.variables.len() {
        let (it, low) = (&schema.variables[variable], schema.ranges[variable].low);
        // An empty word among others on a line could not be read back.
        let needs_text = it.role == VariableRole::Length
            && !schema.is_open_count(variable)
            && (!alone.contains(&variable) || is_in_open_repeat(schema, it.dimension))
            && schema.parameters.is_empty();
        // A sum or an inner condition may give a lower end too, but the user did not mean it as one.
        let is_stated = schema.inequalities.iter().any(|other| {
            let is_above =
                other.relation != Relation::Unequal && other.right.variables().contains(&variable);
            let is_equal =
                other.relation == Relation::Equal && other.left == Formula::Variable(variable);
            other.dimension == it.dimension && (is_above || is_equal) && low >= -UNBOUNDED
        });
        if low < 1 && (it.is_size && !is_stated || needs_text) {
            assume(schema, variable, 1, false);
        }
    }
    for at in 1..schema.dimensions.len() {
        let dimension = schema.dimensions[at].clone();
        if dimension.count.range(&schema.ranges).low < 0 {
            let sides = (Constant(0), AtMost, dimension.count);
            note(schema, sides, &Quotation::default(), dimension.parent);
        }
    }
}

/// There, an empty line cannot be told from a spare one.
fn is_in_open_repeat(schema: &Schema, dimension: usize) -> bool {
    schema.path(dimension).any(|at| schema.dimensions[at].ending.is_some())
}

fn words_alone(items: &[LayoutItem], lengths: &mut Vec<usize>) {
    use LayoutItem::*;
    for (at, item) in items.iter().enumerate() {
        let ends_line = |item: &LayoutItem| match item {
            Repeat(_, body) => body.iter().any(|it| matches!(it, LineEnd)),
            other => matches!(other, LineEnd),
        };
        match (item, &items[at + 1..]) {
            (Repeat(_, body), _) => words_alone(body, lengths),
            (Value(length), [Word(_), LineEnd, ..]) if at == 0 || ends_line(&items[at - 1]) => {
                lengths.push(*length);
            }
            _ => {}
        }
    }
}

/// `1 <= l <= n` bounds `n` too, even where there may be no query to hold an `l`.
fn borrow_bounds(schema: &mut Schema) {
    let mut ranges = schema.ranges.clone();
    for _ in 0..8 {
        for inequality in &schema.inequalities {
            inequality.narrow(&mut ranges, &mut |_| true);
        }
    }
    for (variable, range) in ranges.into_iter().enumerate() {
        let (before, it) = (schema.ranges[variable], &schema.variables[variable]);
        if it.role == VariableRole::Sum || schema.children(it.dimension).next().is_none() {
            continue;
        }
        if before.low < -UNBOUNDED && range.low >= -UNBOUNDED {
            assume(schema, variable, range.low, false);
        }
        if before.high > UNBOUNDED && range.high <= UNBOUNDED {
            assume(schema, variable, range.high, true);
        }
    }
}

/// How many rows a promise covers, where one formula outside them says so.
fn rows(schema: &Schema, promise: &Promise) -> Option<Formula> {
    let path = schema.path(promise.dimension).take_while(|&at| at != promise.group);
    let rows =
        path.map(|at| schema.dimensions[at].count.clone()).reduce(|a, b| a.join(Multiply, b))?;
    is_outside(schema, &rows, promise.group).then_some(rows)
}

fn is_outside(schema: &Schema, formula: &Formula, group: usize) -> bool {
    let mut variables = formula.variables().into_iter().map(|at| &schema.variables[at]);
    variables.all(|it| schema.encloses(it.dimension, group) && it.role != VariableRole::Sum)
}

/// The tightest limit on one side of `variable` that is the same for all the promise's rows.
fn limit(schema: &Schema, promise: &Promise, variable: usize, is_upper: bool) -> Option<Formula> {
    let (mut reached, mut limits, mut next) = (vec![variable], Vec::new(), 0);
    while let Some(&from) = reached.get(next) {
        next += 1;
        // A graph's vertices are those that the user's own limits give.
        let counts = |bound: &&Inequality| !bound.is_implied || !promise.property.is_of_graph();
        for it in schema.inequalities.iter().filter(counts) {
            let (near, far) = if is_upper { (&it.left, &it.right) } else { (&it.right, &it.left) };
            let is_turned = it.relation == Relation::Equal && *far == Formula::Variable(from);
            let (near, far) = if is_turned { (far, near) } else { (near, far) };
            let applies = schema.encloses(it.dimension, promise.dimension);
            if *near != Formula::Variable(from) || it.relation == Relation::Unequal || !applies {
                continue;
            }
            let gap = i128::from(it.relation == Relation::Less);
            match *far {
                _ if is_outside(schema, far, promise.group) => {
                    limits.push(far.clone().plus(if is_upper { -gap } else { gap }));
                }
                Formula::Variable(other) if !reached.contains(&other) => reached.push(other),
                _ => {}
            }
        }
    }
    limits.into_iter().reduce(|a, b| tighter(a, b, is_upper))
}

fn tighter(a: Formula, b: Formula, is_upper: bool) -> Formula {
    if a == b { a } else { a.join(if is_upper { Min } else { Max }, b) }
}

/// What a promise says of the number of its rows, so that sizes are chosen to suit it.
fn imply(schema: &mut Schema, at: usize) {
    let promise = schema.promises[at].clone();
    let ends = |it| Some([limit(schema, &promise, it, false)?, limit(schema, &promise, it, true)?]);
    let between = |[first, last]: [Formula; 2]| match first {
        Constant(first) => last.plus(1 - first),
        _ => last.join(Subtract, first).plus(1),
    };
    let choices = if promise.property.is_of_graph() {
        let (Some([a, b]), Some([c, d])) = (ends(promise.variables[0]), ends(promise.variables[1]))
        else {
            return;
        };
        let vertices = [tighter(a, c, true), tighter(b, d, false)];
        for variable in vertices[1].variables() {
            schema.variables[variable].is_size = true;
        }
        schema.promises[at].vertices = Some(vertices.clone());
        between(vertices)
    } else {
        let choices = promise.variables.iter().map(|&variable| {
            let all = Constant(schema.ranges[variable].count().min(1 << 24));
            let stated = ends(variable).map(|ends| between(ends).join(Max, Constant(0)));
            // Past the size limit a count no longer matters, and a product of them could overflow.
            stated.map_or(all.clone(), |stated| stated.join(Min, all))
        });
        let product = choices.reduce(|a, b| a.join(Multiply, b).join(Min, Constant(1 << 40)));
        product.unwrap_or(Constant(0))
    };
    let Some(rows) = rows(schema, &promise) else { return };
    let sides = match promise.property.row_count(choices) {
        Some(RowCount::AtLeast(least)) => (least, AtMost, rows),
        Some(RowCount::Exactly(count)) => (rows, Relation::Equal, count),
        Some(RowCount::AtMost(most)) => (rows, AtMost, most),
        None => return,
    };
    note(schema, sides, &promise.written, promise.group);
}

/// Adds what is implied in each row of `dimension`, and so not where that has no rows.
fn note(
    schema: &mut Schema,
    sides: (Formula, Relation, Formula),
    by: &Quotation,
    dimension: usize,
) {
    if schema.require(sides, by, true)
        && let Some(added) = schema.inequalities.last_mut()
    {
        added.dimension = dimension;
    }
}

fn check(schema: &Schema, texts: &Texts) -> Parsed<()> {
    for (variable, range) in schema.variables.iter().zip(&schema.ranges) {
        let name = variable.name.clone();
        let mistake = match range {
            _ if variable.role == VariableRole::Sum => continue,
            Interval { low, high } if *high > UNBOUNDED && *low < -UNBOUNDED => NoBounds { name },
            Interval { high, .. } if *high > UNBOUNDED => NoUpperBound { name },
            Interval { low, .. } if *low < -UNBOUNDED => NoLowerBound { name },
            _ if range.meet(INTEGERS) != Some(*range) => BoundOutOfRange { name },
            _ => continue,
        };
        return Err(texts.in_reads(variable.place.clone(), mistake));
    }
    if let Some(graph) =
        schema.promises.iter().find(|it| it.property.is_of_graph() && it.vertices.is_none())
    {
        return Err(texts.in_where(graph.written.place.clone(), GraphWithoutVertices));
    }
    if schema.least_size(0, &schema.ranges, i128::min) > MOST_INPUT_SIZE as i128 {
        return Err(texts.in_where(0..0, LeastInputTooLarge { most: MOST_INPUT_SIZE }));
    }
    Ok(())
}
