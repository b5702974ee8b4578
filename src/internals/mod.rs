//! Entry points for this package's own binary, benchmark and fuzz targets. They are not part of
//! the library's interface, and may change in any release.

pub use crate::cli::main;
