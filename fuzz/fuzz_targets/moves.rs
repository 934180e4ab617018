//! Any text through the move parsers. The last two bytes pick the variant and the language.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((text, &[variant, language])) = bytes.split_last_chunk() {
        scoresheet::properties::check_move(&String::from_utf8_lossy(text), variant, language);
    }
});
