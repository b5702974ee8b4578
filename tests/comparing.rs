//! `--compare`, and what a checker is given and may say.
