//! What gridfuzz keeps on disk.

pub mod campaign;
pub mod results;
