//! The lines and blanks of PGN export format: sections 8.1 and 8.2.1 of the standard.

use super::departure::Departures;
use crate::input::{line_end, line_start};
use crate::model::message::Departure;
use crate::model::{Game, Kind, Span};
use crate::read::comment;

const MAX_LINE: usize = 79;

pub fn departure(game: Game<'_>) -> Departures {
    control_character(game)
        .or_else(|| tag_lines(game))
        .or_else(|| gaps(game))
        .or_else(|| long_line(game))
        .or_else(|| closing_line(game))
}

/// How many line ends `gap` consists of, if it has nothing else.
fn line_ends(gap: &str) -> Option<usize> {
    let ends = gap.replace("\r\n", "\n");
    ends.bytes().all(|byte| matches!(byte, b'\n' | b'\r')).then_some(ends.len())
}

fn between<'a>(game: Game<'a>, before: Span, after: Span) -> &'a str {
    game.slice(Span { start: before.end, end: after.start })
}

fn control_character(game: Game<'_>) -> Departures {
    let whole = Span { start: game.first_span().start, end: game.last_span().end };
    let is_control = |c: char| c.is_control() && !matches!(c, '\n' | '\r');
    let (at, found) = game.slice(whole).match_indices(is_control).next()?;
    Some((whole.part(at..at + found.len()), Departure::ControlCharacter))
}

fn tag_lines(game: Game<'_>) -> Departures {
    let (first, mut previous) = (game.tags.first()?.span, None);
    let start = first.start as usize;
    if !game.text[line_start(game.text.as_bytes(), start)..start]
        .trim_matches('\u{feff}')
        .is_empty()
    {
        return Some((first, Departure::TagLine));
    }
    for tag in &game.tags {
        let is_tight = tag.name.start == tag.span.start + 1
            && between(game, tag.name, tag.value) == " \""
            && tag.value.end + 2 == tag.span.end;
        if !is_tight {
            return Some((tag.span, Departure::TagBlank));
        } else if previous.is_some_and(|last| line_ends(between(game, last, tag.span)) != Some(1)) {
            return Some((tag.span, Departure::TagLine));
        }
        previous = Some(tag.span);
    }
    let (last, moves) = (previous?, game.tokens.first()?.span);
    let is_set_off = moves < last || line_ends(between(game, last, moves)) == Some(2);
    Some((moves, Departure::TagGap)).filter(|_| !is_set_off)
}

fn gaps(game: Game<'_>) -> Departures {
    game.tokens.windows(2).find_map(|pair| {
        let gap = between(game, pair[0].span, pair[1].span);
        let may_touch = matches!(pair[0].kind, Kind::Open | Kind::Close | Kind::Comment)
            || matches!(pair[1].kind, Kind::Open | Kind::Close | Kind::Comment);
        let is_right = gap == " " || gap.is_empty() && may_touch || line_ends(gap) == Some(1);
        Some((pair[1].span, Departure::Gap)).filter(|_| !is_right)
    })
}

fn long_line(game: Game<'_>) -> Departures {
    let bytes = &game.text.as_bytes()[..game.last_span().end as usize];
    let mut start = game.tokens.first()?.span.start.max(game.tags.last()?.span.end) as usize;
    while start < bytes.len() {
        let end = line_end(bytes, start);
        let line = &game.text[start..end];
        if line.len() > MAX_LINE && line.chars().count() > MAX_LINE && can_be_broken(line) {
            return Some((Span::new(start, end), Departure::LongLine));
        }
        start = end + 1;
    }
    None
}

/// A link or a command in a comment may be longer than a line, and so may a line comment.
fn can_be_broken(line: &str) -> bool {
    let words = line.split_ascii_whitespace();
    !line.starts_with([';', '%'])
        && words.clone().zip(words.skip(1)).any(|(one, next)| !comment::must_follow(one, next))
}

fn closing_line(game: Game<'_>) -> Departures {
    let last = game.last_span();
    let ends = line_ends(game.slice(Span { start: last.end, end: game.span.end }));
    let is_right = ends.is_some_and(|ends| ends >= 2 || !game.is_followed);
    Some((last, Departure::ClosingLine)).filter(|_| !is_right)
}
