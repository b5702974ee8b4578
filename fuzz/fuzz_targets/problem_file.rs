//! Feeds the reader of problem files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfuzz::internals::check_problem_file(bytes).unwrap());
