//! Looks for a mismatch of a blog solver outside its documented faults.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfuzz::internals::check_blog(bytes).unwrap());
