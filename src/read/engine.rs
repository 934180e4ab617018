//! What match programs write behind an engine's move: `-0.20/11 0.29s, tl=8.4s` from cutechess
//! and fastchess, and `d=28, mt=00:02:46, wv=0.24` from TCEC.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{char, multispace1, u32 as number};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::sequence::{preceded, terminated};
use shakmaty::Color;

use super::evaluation::{self, Evaluation, Unit};
use super::time_control::seconds;
use super::{Parsed, commands};

/// Times are in milliseconds, and the evaluation is from White's side.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Thinking {
    pub evaluation: Option<Evaluation>,
    pub depth: Option<u32>,
    pub spent: Option<i64>,
    pub clock: Option<i64>,
    pub nodes: Option<u64>,
    pub nodes_per_second: Option<u64>,
}

pub fn parse(comment: &str, mover: Color) -> Option<Thinking> {
    let comment = comment.trim();
    let first = comment.split(',').next()?;
    let head = head(first, mover);
    if head.is_none() && setting(first).is_none() {
        return None;
    }
    let mut found = head.unwrap_or_default();
    for (key, value) in comment.split(',').filter_map(setting) {
        match key {
            "d" => found.depth = value.parse().ok(),
            "mt" => found.spent = time(value),
            "tl" => found.clock = time(value),
            "n" => found.nodes = value.parse().ok(),
            "s" | "nps" => found.nodes_per_second = speed(value),
            "wv" => found.evaluation = score(value, Color::White),
            _ => {}
        }
    }
    // A lone `n=3` may be anybody's remark.
    (found.evaluation.is_some() || found.spent.or(found.clock).is_some()).then_some(found)
}

/// The words among the figures of a comment that `parse` takes, such as `White mates`.
pub fn remarks(comment: &str) -> impl Iterator<Item = &str> {
    let is_words = |part: &&str| setting(part).is_none() && head(part, Color::White).is_none();
    comment.split(',').map(str::trim).filter(|part| !part.is_empty()).filter(is_words)
}

fn setting(part: &str) -> Option<(&str, &str)> {
    let (key, value) = part.trim().split_once('=')?;
    key.bytes().all(|byte| byte.is_ascii_alphanumeric()).then(|| (key, value.trim()))
}

/// The `s` is required, since other programs write `0.20/11` from White's side.
fn head(part: &str, mover: Color) -> Option<Thinking> {
    let evaluation = map_opt(take_till1(|c| matches!(c, '/' | ' ')), |text| score(text, mover));
    let search = terminated((evaluation, opt(preceded(char('/'), number))), multispace1);
    let (_, (search, spent)) = all_consuming((opt(search), with_unit)).parse(part.trim()).ok()?;
    let (evaluation, depth) = search.unzip();
    Some(Thinking { evaluation, depth: depth.flatten(), spent: Some(spent), ..Thinking::default() })
}

fn with_unit(input: &str) -> Parsed<'_, i64> {
    terminated(seconds, char('s')).parse(input)
}

/// `M` counts plies here.
fn score(text: &str, owner: Color) -> Option<Evaluation> {
    let sign = owner.fold_wb(1, -1);
    Some(match evaluation::parse(text, Unit::Pawns)? {
        Evaluation::Pawns(pawns) => Evaluation::Pawns(pawns * sign as f64 + 0.0),
        Evaluation::Mate(plies) => Evaluation::Mate(sign * (plies + plies.signum()) / 2),
    })
}

fn time(value: &str) -> Option<i64> {
    if value.contains(':') {
        return commands::time_for(value, Color::White)?;
    }
    let mut either = all_consuming(alt((with_unit, number.map(i64::from))));
    either.parse(value).ok().map(|(_, time)| time)
}

fn speed(value: &str) -> Option<u64> {
    match value.strip_suffix("kN/s") {
        Some(thousands) => thousands.trim().parse::<u64>().ok()?.checked_mul(1000),
        None => value.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_of_the_mover_is_turned_to_white() {
        let read = |comment| parse(comment, Color::Black).unwrap();
        let found = read("-0.20/11\n0.29s, tl=8.4s, n=1200, nps=4000, White disconnects");
        assert_eq!(found.evaluation, Some(Evaluation::Pawns(0.2)));
        assert_eq!((found.depth, found.spent, found.clock), (Some(11), Some(290), Some(8400)));
        assert_eq!((found.nodes, found.nodes_per_second), (Some(1200), Some(4000)));
        assert_eq!(read("-M4/9 0.1s").evaluation, Some(Evaluation::Mate(2)));
        assert_eq!(read("+M5/9 0s").evaluation, Some(Evaluation::Mate(-3)));
        assert_eq!(read("0.5s"), Thinking { spent: Some(500), ..Thinking::default() });
    }

    #[test]
    fn tcec_speaks_for_white_already() {
        let found =
            parse(" d=28, mt=00:02:46, tl=1722058, s=14 kN/s, wv=-M5, ", Color::Black).unwrap();
        assert_eq!(found.evaluation, Some(Evaluation::Mate(-3)));
        assert_eq!((found.spent, found.clock), (Some(166_000), Some(1_722_058)));
        assert_eq!(found.nodes_per_second, Some(14_000));
    }

    #[test]
    fn prose_is_no_engine_output() {
        for comment in
            ["book", "0.20/11", "n=3", "in the 1990s", "1990s style", "Better e8=Q, tl=5"]
        {
            assert_eq!(parse(comment, Color::White), None, "{comment}");
        }
        assert_eq!(remarks("+M1/9 0.1s, tl=2s, White mates").collect::<Vec<_>>(), ["White mates"]);
    }
}
