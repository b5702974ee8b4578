//! Plumbing that every other module may use.

pub mod files;
pub mod json;
pub mod lock;
pub mod ownership;
pub mod seal;
pub mod text;
