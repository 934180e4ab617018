//! Results, in terminators and in the Result tag.

use std::cmp::Ordering;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy, u16 as number};
use nom::combinator::{all_consuming, map_opt, not, opt, value};
use nom::sequence::terminated;
use nom::{Offset, Parser};

use super::{DASHES, Parsed};
use crate::model::{Outcome, Score};

/// The result that `input` starts with, and its length. Scores that could be moves, such as
/// `0-0` and `4-6`, are not among them.
pub fn terminator(input: &str) -> Option<(Score, usize)> {
    match input.as_bytes() {
        [b'1', b'-', b'0', b'\n' | b'\r', ..] => Some((Score::First, 3)),
        [b'0', b'-', b'1', b'\n' | b'\r', ..] => Some((Score::Second, 3)),
        [b'1', b'.', b'0'..=b'9', ..] => any_terminator(input),
        [b'1', b'.', ..] | [b'3'..=0x7f, ..] => None,
        _ => any_terminator(input),
    }
}

fn any_terminator(input: &str) -> Option<(Score, usize)> {
    let side = || alt((value(1, half), one_of("012").map(|digit| 2 * (digit as u8 - b'0'))));
    let pair = map_opt((side(), separator, side()), |(first, (), second)| match (first, second) {
        (2 | 4, 0) => Some(Score::First),
        (0, 2 | 4) => Some(Score::Second),
        (1, 1) | (2, 2) => Some(Score::Draw),
        (1, 0) => Some(Score::HalfFirst),
        (0, 1) => Some(Score::HalfSecond),
        _ => None,
    });
    let lone_half = value(Score::Draw, alt((tag("1/2"), tag("½"))));
    let end = not(satisfy(|c| c.is_alphanumeric() || c == '/'));
    let (rest, score) = terminated(alt((weighted_draw, pair, lone_half)), end).parse(input).ok()?;
    Some((score, input.offset(rest)))
}

/// PDN's formats for a draw with an advantage: `1+ - 1-`, `1 1/2 - 1/2` and `1.01-0.99`.
fn weighted_draw(input: &str) -> Parsed<'_, Score> {
    let better = || alt((tag("1+"), tag("1 1/2"), tag("1½")));
    let worse = || alt((tag("1-"), tag("1/2"), tag("½")));
    let decimal = |whole| (tag(whole), digit1);
    let draw = alt((
        value((), (better(), separator, worse())),
        value((), (worse(), separator, better())),
        value((), (decimal("1."), separator, decimal("0."))),
        value((), (decimal("0."), separator, decimal("1."))),
    ));
    value(Score::Draw, draw).parse(input)
}

/// The outcome that a sentence such as `Белые сдались` states.
pub fn in_words(sentence: &str) -> Option<Outcome> {
    let sentence = sentence.to_lowercase().replace('ё', "е");
    let words: Vec<_> =
        sentence.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let (side, other, verb) = match words[..] {
        ["ничья" | "draw" | "drawn" | "remis"]
        | ["draw", "agreed"]
        | ["drawn", "game"]
        | ["согласились", "на", "ничью"] => return Some(Outcome::Draw),
        ["и" | "and", "белые" | "white", verb] | ["белые" | "white", verb] => {
            (Outcome::White, Outcome::Black, verb)
        }
        ["и" | "and", "черные" | "black", verb] | ["черные" | "black", verb] => {
            (Outcome::Black, Outcome::White, verb)
        }
        _ => return None,
    };
    match verb {
        "сдались" | "проиграли" | "resigns" | "resigned" | "lost" => Some(other),
        "выиграли" | "победили" | "wins" | "won" => Some(side),
        _ => None,
    }
}

/// The value of a Result tag, in any scoring.
#[inline]
pub fn tag_value(value: &str) -> Option<Score> {
    match value {
        "1-0" => Some(Score::First),
        "0-1" => Some(Score::Second),
        "1/2-1/2" => Some(Score::Draw),
        "*" => Some(Score::Open),
        _ => unusual(value),
    }
}

/// Whether a Result tag says that the game was not played: `+/-`, `-:+`.
pub fn is_forfeit(value: &str) -> bool {
    value.starts_with(['+', '-']) && unusual(value).is_some()
}

fn unusual(text: &str) -> Option<Score> {
    let presence = || alt((value(1, char('+')), value(0, one_of(DASHES))));
    let forfeit = (presence(), alt((separator, value((), char('/')))), presence());
    let points = all_consuming(alt(((number, separator, number), forfeit))).parse(text).ok();
    let by_points = points.map(|(_, (first, (), second))| match first.cmp(&second) {
        Ordering::Greater => Score::First,
        Ordering::Less => Score::Second,
        Ordering::Equal if first == 0 => Score::Neither,
        Ordering::Equal => Score::Draw,
    });
    let usual =
        || terminator(text).filter(|&(_, length)| length == text.len()).map(|(score, _)| score);
    let is_draw = || matches!(text, "=" | "=-=") || in_words(text) == Some(Outcome::Draw);
    by_points.or_else(usual).or_else(|| is_draw().then_some(Score::Draw))
}

fn half(input: &str) -> Parsed<'_, &str> {
    alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5"))).parse(input)
}

fn separator(input: &str) -> Parsed<'_, ()> {
    let blanks = || opt(take_while(|c| matches!(c, ' ' | '\u{a0}')));
    value((), (blanks(), alt((one_of(DASHES), char(':'))), blanks())).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_results_but_not_moves() {
        for (text, score) in [
            ("1 - 0", Score::First),
            ("0—1", Score::Second),
            ("½-½", Score::Draw),
            ("0.5-0.5", Score::Draw),
            ("1/2", Score::Draw),
            ("0-2", Score::Second),
            ("1-1", Score::Draw),
            ("1/2-0", Score::HalfFirst),
            ("0 – ½", Score::HalfSecond),
            ("0:0,5", Score::HalfSecond),
        ] {
            assert_eq!(terminator(text), Some((score, text.len())), "{text}");
        }
        for text in ["1-10", "0-0", "1-6", "2-1"] {
            assert_eq!(terminator(text), None, "{text}");
        }
        assert_eq!(tag_value("4-6"), Some(Score::Second));
        assert_eq!(tag_value("0-0"), Some(Score::Neither));
        assert_eq!(tag_value("+/-"), Some(Score::First));
        for draw in ["1+ - 1-", "1- - 1+", "1 1/2 - 1/2", "1/2 - 1 1/2", "0.98-1.02", "Ничья"]
        {
            assert_eq!(tag_value(draw), Some(Score::Draw), "{draw}");
        }
        assert_eq!(in_words("и Чёрные сдались."), Some(Outcome::White));
        assert_eq!(in_words("White almost wins"), None);
    }
}
