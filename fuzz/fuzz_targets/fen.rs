//! Any text as a FEN. The last byte picks the variant.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&choice, text)) = bytes.split_last() {
        scoresheet::properties::check_fen(&String::from_utf8_lossy(text), choice);
    }
});
