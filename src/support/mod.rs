//! Plumbing that every other module may use.

pub mod clock;
pub mod drawing;
pub mod files;
pub mod json;
pub mod lock;
pub mod ownership;
pub mod pacer;
pub mod seal;
pub mod text;
pub mod turns;
