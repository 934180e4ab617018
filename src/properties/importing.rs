//! Games that are not kept as PGN.

use std::io::{Cursor, Read};

use crate::input::{SourceOptions, Sources};
use crate::model::{Failure, Locale};

/// Whatever is converted is UTF-8, and no thread that converts it dies.
pub fn check_importing(bytes: &[u8]) {
    let is_reported = |failure: Failure| {
        assert!(!failure.message(Locale::English).contains("stopped"), "{failure}")
    };
    for source in Sources::from_reader(
        "input",
        Box::new(Cursor::new(bytes.to_vec())),
        SourceOptions::default(),
    ) {
        let Ok(source) = source.map_err(|failure| is_reported(failure.cause)) else { continue };
        let mut text = Vec::new();
        match source.reader.take(1 << 26).read_to_end(&mut text) {
            Ok(length) => {
                assert!(!source.is_converted || length == 1 << 26 || str::from_utf8(&text).is_ok())
            }
            Err(error) => is_reported((&error).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn damaged_json_is_reported() {
        let whole = br#"[{"id":"a","players":{"white":{"aiLevel":1}},"createdAt":1,"initialFen":"8/8 b - - 0 9","moves":"e4 e5","clocks":[1,2],"analysis":[{"eval":1,"variation":"d4"}]}]"#;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut bytes = whole.to_vec();
            bytes[random.usize(..whole.len())] = random.choice(*b"\"{}[],:-9e\\\xff").unwrap();
            super::check_importing(&bytes);
        }
    }
}
