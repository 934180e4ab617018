//! Any bytes as a document. The last byte picks the markup.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&choice, document)) = bytes.split_last() {
        scoresheet::properties::check_extracting(document, choice);
    }
});
