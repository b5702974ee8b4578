//! Checks that a shrunk case is legal, still fails and is no larger.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfuzz::internals::check_shrinker(bytes).unwrap());
