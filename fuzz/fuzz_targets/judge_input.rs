//! Feeds the reader of judge input.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfuzz::internals::check_judge_input(bytes).unwrap());
