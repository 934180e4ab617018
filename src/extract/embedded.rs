//! PGN and PDN that stand in a page as they are.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Findings, Kind};
use crate::read::Reader;

/// What lies further behind a record's first tag is read as prose.
const MAX_RECORD_BYTES: usize = 2 << 20;

/// Whether a sentence or a comment cites the tag: it stands alone, between words or in the middle of a game.
fn is_quoted(text: &str, tag: &Range<usize>) -> bool {
    let (before, after) = (&text[..tag.start], &text[tag.end..]);
    let (is_in_word, next) = (
        before
            .strip_suffix(' ')
            .unwrap_or(before)
            .ends_with(|c: char| c.is_alphabetic() || c == '{'),
        after.trim_start(),
    );
    let is_alone = !before.trim_end().ends_with(']')
        && !next.starts_with('[')
        && !text[tag.start..].starts_with("[FEN ");
    let starts_game = next.starts_with(['{', '*'])
        || next.starts_with('1') && !next[1..].starts_with(|c: char| c.is_ascii_digit())
        || after.starts_with("\n\n");
    is_alone && (is_in_word || !starts_game)
}

/// Where the records of a text stand. Each starts with a tag.
pub fn records(text: &str) -> impl Iterator<Item = Range<usize>> {
    static TAG: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r#"\[[A-Z][A-Za-z0-9_]{0,255} ["“”][^\n\]]{0,255}["“”]\]"#).ok()
    });
    let (mut reader, mut at) = (Reader::small(), 0);
    let next_record = move || {
        let tags = |from: usize| {
            let all = TAG.iter().flat_map(move |pattern| pattern.find_iter(&text[from..]));
            all.map(move |tag| from + tag.start()..from + tag.end())
                .filter(|tag| !is_quoted(text, tag))
        };
        let tag = tags(at).next()?;
        // No record is read past the tags of the next, whatever it leaves open.
        let mut header_end = tag.start;
        let next = tags(tag.start).find(|next| {
            let gap = &text[std::mem::replace(&mut header_end, next.end)..next.start];
            // A stray letter between two tags does not start another game.
            (gap.trim().len() > 3 || gap.contains('*')) && !gap.trim_start().starts_with('[')
                || gap.contains("\n\n")
        });
        at = next.map_or(text.len(), |next| next.start);
        at = text.floor_char_boundary(at.min(tag.start + MAX_RECORD_BYTES));
        let game = reader.read(&text[..at], tag.start, &mut Findings::default());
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
        let has_play =
            own.any(|token| token.kind.is_readable_move() || game.terminator == Some(*token));
        Some(last.filter(|_| has_play).map(|last| tag.start..last.span.end as usize))
    };
    std::iter::from_fn(next_record).flatten()
}
