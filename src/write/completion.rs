//! Gives a record the tags that it lacks, and keeps all else byte for byte.

use std::collections::HashMap;

use super::repair::splice;
use super::write_tag;
use crate::input::Charset;
use crate::model::{Findings, Span};
use crate::read::Reader;

/// A tag that is there already gets the new value. The encoding changes only if it has to.
pub fn with_tags(bytes: &[u8], charset: Charset, tags: &[(String, String)]) -> (Vec<u8>, Charset) {
    let (text, mut reader) = (charset.decode(bytes), Reader::small());
    let game = reader.read(&text, 0, &mut Findings::default());
    let (line_end, mut added, mut changes) =
        (game.line_ending(), String::new(), Vec::<(Span, String)>::new());
    let present: HashMap<_, _> = game
        .tags
        .iter()
        .rev()
        .map(|tag| (game.slice(tag.name).to_ascii_lowercase(), tag.span))
        .collect();
    for (name, value) in tags {
        let mut line = String::new();
        write_tag(name, value, &mut line);
        match present.get(&name.to_ascii_lowercase()) {
            Some(&old) => changes.push((old, line.trim_end().to_owned())),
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
