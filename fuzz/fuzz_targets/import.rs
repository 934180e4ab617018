//! Any bytes as a ChessBase archive or as JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scoresheet::properties::check_importing(bytes));
