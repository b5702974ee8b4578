//! Feeds the parser of descriptions. The bytes are `reads`, then `@`, then `where`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridfuzz::internals::check_description(bytes).unwrap());
