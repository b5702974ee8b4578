//! The JSON that `fix` prints.
