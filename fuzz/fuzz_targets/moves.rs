//! Any text through the move parsers. The last byte picks the variant and the language.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&choice, text)) = bytes.split_last() {
        scoresheet::properties::check_move(&String::from_utf8_lossy(text), choice);
    }
});
