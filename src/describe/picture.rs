//! An input as plain data to draw.

use super::columns::Columns;
use super::promises::Structure;
use super::schema::{Variable, VariableRole};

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
    graph(columns).or_else(|| grid(columns))
}

fn graph(columns: &Columns) -> Option<InputPicture> {
    let schema = columns.schema;
    let graph = schema.promises.iter().find(|it| it.property.is_of_graph())?;
    let last = columns.rows(graph.group).checked_sub(1)?;
    let (first, vertices) = columns.vertices(graph, last)?;
    let is_label = |at: &usize| {
        let it = &schema.variables[*at];
        it.dimension == graph.dimension
            && it.role == VariableRole::Number
            && it.brackets == schema.variables[graph.variables[0]].brackets
            && !graph.variables.contains(at)
    };
    let labels: Vec<usize> = (0..schema.variables.len()).filter(is_label).collect();
    let edge = |row: usize| {
        let label: Vec<_> = labels.iter().map(|&at| columns.values[at][row].to_string()).collect();
        let [from, to] = [0, 1].map(|end| columns.values[graph.variables[end]][row]);
        LabelledEdge { from, to, label: label.join(" ") }
    };
    let edges = columns.within(graph.group, last, graph.dimension).map(edge).collect();
    let is_tree = schema.promises(Structure::Spanning, &graph.variables)
        && schema.promises(Structure::Acyclic, &graph.variables);
    Some(InputPicture::Graph { first, vertices: vertices.try_into().ok()?, edges, is_tree })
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
        _ => value.to_string(),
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
