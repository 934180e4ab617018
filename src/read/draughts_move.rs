//! Draughts moves: numeric or lettered squares, with any separator or none.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{anychar, one_of, satisfy};
use nom::combinator::{map_opt, map_res, not, opt, verify};
use nom::sequence::terminated;
use nom::{Offset, Parser};

use super::{CAPTURE_SIGNS, DASHES, Parsed, file_of};
use crate::model::{DraughtsText, Link, SquareName};

/// More than any capture can have.
const MAX_HOPS: usize = 72;

/// The move that `input` starts with, and its length. With `spaced`, blanks may surround a separator.
pub fn parse(input: &str, spaced: bool) -> Option<(DraughtsText, usize)> {
    walk(input, spaced, |_| {})
}

/// The squares that a move names after its first.
pub fn landings(input: &str) -> Vec<SquareName> {
    let mut squares = Vec::new();
    walk(input, true, |square| squares.push(square));
    squares
}

pub fn capture_sign(input: &str) -> Option<char> {
    input.chars().find(|&sign| CAPTURE_SIGNS.contains(sign))
}

/// The same move with other separators.
pub fn with_separator(input: &str, separator: char) -> String {
    let is_separator = |c| DASHES.contains(c) || CAPTURE_SIGNS.contains(c);
    input.chars().map(|c| if is_separator(c) { separator } else { c }).collect()
}

fn walk(
    input: &str,
    spaced: bool,
    mut visit: impl FnMut(SquareName),
) -> Option<(DraughtsText, usize)> {
    let file_alone = map_opt(anychar, file_of).map(SquareName::File);
    let (rest, from) = alt((square, file_alone)).parse(input).ok()?;
    let (mut rest, (link, to)) = hop(rest, from, spaced).ok()?;
    let mut text = DraughtsText { from, to, link, has_landings: false };
    visit(to);
    for _ in 0..MAX_HOPS {
        let Ok((after, (link, to))) = hop(rest, from, spaced) else { break };
        let link = if link == Link::Capture { link } else { text.link };
        (rest, text) = (after, DraughtsText { from, to, link, has_landings: true });
        visit(to);
    }
    // Czech records mark a win with `+`, which is not the start of `+-`.
    let is_sign = |after: &&str| after.starts_with(|c| DASHES.contains(c) || "/=>".contains(c));
    let rest = rest.strip_prefix('+').filter(|after| !is_sign(after)).unwrap_or(rest);
    Some((text, input.offset(rest)))
}

/// A separator and a square named in the same way as `from`.
fn hop(input: &str, from: SquareName, spaced: bool) -> Parsed<'_, (Link, SquareName)> {
    let separator =
        alt((one_of(DASHES).map(|_| Link::Quiet), one_of(CAPTURE_SIGNS).map(|_| Link::Capture)));
    let before = take_while(|c| spaced && matches!(c, ' ' | '\u{a0}'));
    // Programs that pad `1- 7` also wrap their lines there.
    let after = take_while(|c: char| spaced && c.is_whitespace());
    let (rest, link) = opt((before, separator, after)).parse(input)?;
    let is_numeric = |square: SquareName| matches!(square, SquareName::Number(_));
    let (rest, to) = verify(square, |&to| is_numeric(to) == is_numeric(from)).parse(rest)?;
    Ok((rest, (link.map_or(Link::Unstated, |(_, link, _)| link), to)))
}

/// A square alone, by its number or by its file and rank.
pub fn square_name(text: &str) -> Option<SquareName> {
    square(text).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, name)| name)
}

pub(super) fn square(input: &str) -> Parsed<'_, SquareName> {
    let file = map_opt(anychar, |letter| file_of(letter.to_lowercase().next()?));
    let lettered = (file, verify(number, |rank| *rank <= 12))
        .map(|(file, rank)| SquareName::Lettered { file, rank: rank - 1 });
    alt((number.map(SquareName::Number), lettered)).parse(input)
}

fn number(input: &str) -> Parsed<'_, u8> {
    let digits = terminated(
        take_while_m_n(1, 2, |c: char| c.is_ascii_digit()),
        not(satisfy(|c| c.is_ascii_digit())),
    );
    verify(map_res(digits, str::parse::<u8>), |&number| number > 0).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_loose_spellings() {
        for (typed, clean) in [
            ("32 - 28", "32-28"),
            ("1- 7", "1-7"),
            ("01-07", "1-7"),
            ("A3-B4", "a3-b4"),
            ("с3:е5", "c3xe5"),
        ] {
            assert_eq!(parse(typed, true), Some((parse(clean, false).unwrap().0, typed.len())));
        }
        assert_eq!(parse("d:b6", false).unwrap().0.from, SquareName::File(3));
        assert_eq!(landings("49x16x2"), [SquareName::Number(16), SquareName::Number(2)]);
        assert_eq!(parse("32-a3", false), None);
        assert_eq!(parse("32-128", false), None);
    }
}
