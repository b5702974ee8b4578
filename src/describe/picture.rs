//! An input as plain data to draw.

use itertools::Itertools;

use super::columns::Columns;
use super::parent_lists::ParentList;
use super::promises::Structure;
use super::schema::{EdgeList, Schema, Variable, VariableRole};

/// The grid or graph in an input. Where it holds several, this is the last test's first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputPicture {
    /// Rows of cells, each a number or a character.
    Grid(Vec<Vec<String>>),
    Graph {
        /// The number of the first vertex. The others follow it.
        first: i128,
        vertices: usize,
        edges: Vec<LabelledEdge>,
        is_tree: bool,
        is_directed: bool,
    },
}

/// An edge as the input gives it. The label is its other numbers, such as a weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledEdge {
    pub from: i128,
    pub to: i128,
    pub label: String,
}

pub fn picture(columns: &Columns) -> Option<InputPicture> {
    rooted_tree(columns).or_else(|| graph(columns)).or_else(|| grid(columns))
}

fn graph(columns: &Columns) -> Option<InputPicture> {
    let schema = columns.schema;
    let promised = schema.promises.iter().find(|promise| promise.property.is_of_graph());
    let listed = || schema.edge_lists.iter().find(|list| is_named_as_edges(schema, list));
    let (ends, dimension) = match promised {
        Some(graph) => ([graph.variables[0], graph.variables[1]], graph.dimension),
        None => listed().map(|list| (list.ends, list.dimension))?,
    };
    let group = schema.variables[ends[0]].group;
    let last = columns.rows(group).checked_sub(1)?;
    let rows = columns.within(group, last, dimension);
    let (first, vertices) = match promised {
        Some(graph) => columns.vertices(graph, last)?,
        None => {
            let count = columns.get(listed()?.vertices, dimension, rows.clone().next()?);
            let highest = ends.iter().flat_map(|&end| &columns.values[end][rows.clone()]).max()?;
            let first = schema.ranges[ends[0]].low.min(schema.ranges[ends[1]].low);
            (first, count.max(highest - first + 1))
        }
    };
    let edge = |row: usize| {
        let [from, to] = ends.map(|end| columns.values[end][row]);
        LabelledEdge { from, to, label: label(columns, &ends, row) }
    };
    let has = |structure| schema.promises(structure, &ends);
    Some(InputPicture::Graph {
        first,
        vertices: vertices.try_into().ok()?,
        edges: rows.map(edge).collect(),
        is_tree: has(Structure::Spanning) && has(Structure::Acyclic),
        is_directed: schema.properties(&ends).any(|property| property.is_directed()),
    })
}

/// With no promise to say so, two numbers up to n may as well be a range or a cell.
fn is_named_as_edges(schema: &Schema, list: &EdgeList) -> bool {
    let names = list.ends.map(|end| schema.variables[end].name.to_lowercase());
    let counts = schema.dimensions[list.dimension].count.variables();
    let is_counted_by_m =
        counts.iter().any(|&at| schema.variables[at].name.eq_ignore_ascii_case("m"));
    match [&*names[0], &*names[1]] {
        ["u", "v"] | ["from", "to"] => true,
        ["a", "b"] | ["x", "y"] => is_counted_by_m && schema.tests().is_none(),
        _ => false,
    }
}

fn rooted_tree(columns: &Columns) -> Option<InputPicture> {
    let ParentList { variable, root } = columns.schema.parent_lists().next()?;
    let dimension = columns.schema.variables[variable].dimension;
    let last = columns.rows(columns.schema.dimensions[dimension].parent).checked_sub(1)?;
    let edge = |(row, to): (usize, i128)| LabelledEdge {
        from: columns.values[variable][row],
        to,
        label: label(columns, &[variable], row),
    };
    let edges = Vec::from_iter(columns.under(dimension, last).zip(root + 1..).map(edge));
    let vertices = edges.len() + 1;
    Some(InputPicture::Graph { first: root, vertices, edges, is_tree: true, is_directed: false })
}

/// The other numbers in an edge's row.
fn label(columns: &Columns, ends: &[usize], row: usize) -> String {
    let end = &columns.schema.variables[ends[0]];
    let others = columns.schema.variables.iter().enumerate().filter(|(at, other)| {
        (other.dimension, other.brackets) == (end.dimension, end.brackets)
            && other.role == VariableRole::Number
            && !ends.contains(at)
    });
    others.map(|(at, other)| other.decimals.write(columns.values[at][row])).join(" ")
}

fn grid(columns: &Columns) -> Option<InputPicture> {
    let schema = columns.schema;
    // `h times: s[w]` is a grid as much as `g[h][w]` is.
    let outside = |it: &Variable| {
        let cells = &schema.dimensions[it.dimension];
        let is_even =
            cells.count.variables().iter().all(|&at| schema.depth_of(at) + 1 < cells.depth);
        let is_test = schema.likely_tests().is_some_and(|tests| tests.0 == cells.parent);
        let is_grid = it.brackets > 0 && cells.depth > 1 && is_even && !is_test;
        is_grid.then(|| (cells.parent, schema.dimensions[cells.parent].parent))
    };
    let (at, (lines, owner)) =
        schema.variables.iter().enumerate().find_map(|(at, it)| Some((at, outside(it)?)))?;
    let cell = |&value: &i128| match &schema.variables[at].role {
        VariableRole::Character(letters) => char::from(letters[value as usize]).to_string(),
        _ => schema.variables[at].decimals.write(value),
    };
    let line = |row| {
        columns.values[at][columns.under(schema.variables[at].dimension, row)]
            .iter()
            .map(cell)
            .collect()
    };
    let last = columns.rows(owner).checked_sub(1)?;
    Some(InputPicture::Grid(columns.under(lines, last).map(line).collect()))
}
