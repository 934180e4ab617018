//! Gives a record the tags that it lacks, and keeps all else byte for byte.

use super::repair::splice;
use super::tags::write_tag;
use crate::input::Charset;
use crate::model::{Findings, Span};
use crate::read::Reader;

/// A tag that is there with no value gets one. The encoding changes only if it has to.
pub fn with_tags(bytes: &[u8], charset: Charset, tags: &[(String, String)]) -> (Vec<u8>, Charset) {
    let (text, mut reader) = (charset.decode(bytes), Reader::small());
    let game = reader.read(&text, 0, &mut Findings::default());
    let (line_end, mut added, mut changes) =
        (game.line_ending(), String::new(), Vec::<(Span, String)>::new());
    for (name, value) in tags {
        let mut line = String::new();
        write_tag(name, value, &mut line);
        match game.find_tag(name) {
            Some(blank) => changes.push((blank.span, line.trim_end().to_owned())),
            None => added.extend([line_end, line.trim_end()]),
        }
    }
    changes.push(match game.tags.last() {
        Some(last) => (last.span.after(), added),
        None => {
            (game.first_span().part(0..0), format!("{}{line_end}{line_end}", added.trim_start()))
        }
    });
    changes.sort();
    match splice(bytes, &text, charset, changes.clone()) {
        Ok(bytes) => (bytes, charset),
        Err(_) => (
            splice(text.as_bytes(), &text, Charset::Utf8, changes).unwrap_or_default(),
            Charset::Utf8,
        ),
    }
}
