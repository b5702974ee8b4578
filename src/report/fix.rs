//! What `fix` prints.
