//! Arrows and coloured squares: `[%cal Ge2e4,R3228]`, `[%csl Yd5]`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of, satisfy, u8 as number};
use nom::combinator::{all_consuming, map_opt, map_res, opt};
use nom::sequence::preceded;

use super::Parsed;
use crate::model::SquareName;

/// The initial of a colour, and two squares, which are the same unless it is an arrow.
pub type BoardMark = (char, [SquareName; 2]);

pub fn parse(value: &str) -> Option<Vec<BoardMark>> {
    let one = |text: &str| {
        let end = opt(preceded(opt(char('-')), square));
        let (_, (colour, from, to)) =
            all_consuming((one_of("GRYB"), square, end)).parse(text.trim()).ok()?;
        Some((colour, [from, to.unwrap_or(from)]))
    };
    value.split(',').map(one).collect()
}

fn square(input: &str) -> Parsed<'_, SquareName> {
    let lettered = map_opt((satisfy(|c| matches!(c, 'a'..='l')), number), |(file, rank)| {
        Some(SquareName::Lettered { file: file as u8 - b'a', rank: rank.checked_sub(1)? })
    });
    let numbered = map_res(take_while_m_n(1, 2, |c: char| c.is_ascii_digit()), str::parse);
    alt((lettered, numbered.map(SquareName::Number))).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_lettered_and_numbered_squares() {
        let [a10, e4] = [(0, 9), (4, 3)].map(|(file, rank)| SquareName::Lettered { file, rank });
        assert_eq!(parse("Ga10e4, Re4"), Some(vec![('G', [a10, e4]), ('R', [e4, e4])]));
        assert_eq!(parse("B0711"), Some(vec![('B', [7, 11].map(SquareName::Number))]));
        assert_eq!(parse("Ge4,Pe5"), None);
    }
}
