//! A test of legality that the description cannot state, such as a program of the user's.

use std::fmt::{self, Debug};
use std::sync::Arc;

/// Says for each text whether it is a legal input.
#[derive(Clone)]
pub struct Validator(pub Arc<Verdicts>);

type Verdicts = dyn Fn(&[String]) -> Vec<bool> + Send + Sync;

impl Debug for Validator {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Validator")
    }
}
