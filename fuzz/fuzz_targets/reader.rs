//! Any bytes through decoding, the reader, replay and the findings.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scoresheet::properties::check_reading(bytes));
