//! A condition that has been read, and is not yet part of the schema.

use crate::describe::error::Quotation;
use crate::describe::formula::Formula;
use crate::describe::schema::Promise;

/// One of the things that must all hold.
pub enum Claim {
    Test(Formula, Quotation),
    /// Between sides of a chain that are not next to each other.
    Transitive(Formula, Quotation),
    Promise(Promise),
}

/// `for x in 1..m`.
pub struct Counter {
    /// The position's term.
    pub position: usize,
    pub ends: [Formula; 2],
}
