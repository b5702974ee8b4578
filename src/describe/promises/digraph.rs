//! A promise's edges, each from its first end to its second.

use itertools::Itertools;

use super::PromisedRows;

/// Marks the end of a list of edges.
const NONE: u32 = u32::MAX;

/// Vertices are numbered from 0.
pub(super) struct Digraph {
    /// The vertices that have an edge, where they are too far apart to be numbered as they are.
    sparse: Option<Vec<i128>>,
    first_vertex: i128,
    pub edges: Vec<[u32; 2]>,
    /// For each vertex its last edge, and for each edge the one before it from the same vertex.
    last_edge: Vec<u32>,
    earlier_edge: Vec<u32>,
}

impl Digraph {
    pub fn of(rows: &PromisedRows) -> Digraph {
        let ends = || rows.pairs().flat_map(<[i128; 2]>::from);
        let (low, high) = ends().minmax().into_option().unwrap_or_default();
        let is_sparse = high - low > 8 * rows.len() as i128;
        let sparse = is_sparse.then(|| ends().sorted_unstable().dedup().collect_vec());
        let vertices = sparse.as_ref().map_or_else(|| (high - low + 1) as usize, Vec::len);
        let (edges, earlier_edge) = Default::default();
        let last_edge = vec![NONE; vertices];
        let mut graph = Digraph { sparse, first_vertex: low, edges, last_edge, earlier_edge };
        for (edge, ends) in (0..).zip(rows.pairs()) {
            let ends = <[i128; 2]>::from(ends).map(|end| graph.number(end).unwrap_or(0) as u32);
            let earlier = std::mem::replace(&mut graph.last_edge[ends[0] as usize], edge);
            graph.earlier_edge.push(earlier);
            graph.edges.push(ends);
        }
        graph
    }

    pub fn vertices(&self) -> usize {
        self.last_edge.len()
    }

    /// `None` only for a vertex that has no edge.
    pub fn number(&self, vertex: i128) -> Option<usize> {
        match &self.sparse {
            Some(vertices) => vertices.binary_search(&vertex).ok(),
            None => usize::try_from(vertex - self.first_vertex).ok(),
        }
        .filter(|&number| number < self.vertices())
    }

    pub fn successors(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let present = |edge: u32| (edge != NONE).then_some(edge as usize);
        std::iter::successors(present(self.last_edge[vertex]), move |&edge| {
            present(self.earlier_edge[edge])
        })
        .map(|edge| self.edges[edge][1] as usize)
    }
}
