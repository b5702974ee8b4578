//! Disjoint sets of vertices.

/// Which vertices are joined so far.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: usize) -> Components {
        Components((0..vertices as u32).collect())
    }

    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// Puts `from` under `to`'s root. False where they were joined already.
    pub fn join(&mut self, from: usize, to: usize) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        self.0[from] = to as u32;
        from != to
    }
}
