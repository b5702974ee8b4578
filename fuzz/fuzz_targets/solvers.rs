//! Turns bytes into a board, and compares the four sound solvers.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfuzz::internals::check_solvers(bytes).unwrap());
