//! PGN and PDN that stand in a page as they are.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Findings, Kind};
use crate::read::Reader;

/// Where the records of a text stand. Each starts with a tag.
pub fn records(text: &str) -> Vec<Range<usize>> {
    static TAG: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"\[[A-Z][A-Za-z0-9_]* ["“”][^\n\]]{0,255}["“”]\]"#).ok());
    let (mut reader, mut all, mut at) = (Reader::small(), Vec::new(), 0);
    while let Some(tag) = TAG.as_ref().and_then(|tag| tag.find_at(text, at)) {
        // No record is read past the tags of the next, whatever it leaves open.
        let mut header_end = tag.start();
        let mut later = TAG.iter().flat_map(|pattern| pattern.find_iter(&text[tag.start()..]));
        let next = later.find(|next| {
            let gap = &text[std::mem::replace(&mut header_end, tag.start() + next.end())
                ..tag.start() + next.start()];
            !gap.trim().is_empty() && !gap.trim_start().starts_with('[') || gap.contains("\n\n")
        });
        let game = reader.read(
            &text[..next.map_or(text.len(), |next| tag.start() + next.start())],
            tag.start(),
            &mut Findings::default(),
        );
        // Without a terminator, the reader would take the prose behind the game for a part of it.
        let is_prose = |span: Range<usize>| {
            text[..span.start].trim_end_matches([' ', '\t']).ends_with('\n')
                || text[span].contains("\n\n")
        };
        let mut own = game
            .tokens
            .iter()
            .take_while(|token| token.kind != Kind::Stray || !is_prose(token.span.range()));
        let last =
            own.clone().find(|token| game.terminator == Some(**token)).or(own.clone().last());
        at = next.map_or(text.len(), |next| tag.start() + next.start());
        if let Some(last) = last.filter(|_| {
            own.any(|token| token.kind.is_readable_move() || game.terminator == Some(*token))
        }) {
            all.push(tag.start()..last.span.end as usize);
        }
    }
    all
}
