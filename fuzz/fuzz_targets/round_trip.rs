//! Any bytes through convert and fix, and back. The last byte picks the notation.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&choice, games)) = bytes.split_last() {
        scoresheet::properties::check_writing(games, choice);
    }
});
