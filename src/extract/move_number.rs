//! Move numbers as books print them.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{char, one_of, space0, u16 as digits};
use nom::combinator::{map_opt, opt, peek, verify};
use nom::sequence::{delimited, terminated};
use nom::{Offset, Parser};

use super::print;
use crate::replay::Turn;

/// `12.`, `12`, `(12)`, and for the second mover `12...`, `12. ……` or `(12) —,`.
pub fn turn(input: &str) -> Option<(Turn, usize)> {
    // A scanner's `lЗ.` is 13.
    let scanned = || {
        let signs =
            terminated(take_while_m_n(1, 3, |sign| print::digit(sign).is_some()), peek(char('.')));
        map_opt(signs, |signs: &str| {
            let is_likely = signs.contains(|sign: char| sign.is_ascii_digit())
                || signs.chars().all(|sign| "lIЗбS".contains(sign));
            signs
                .chars()
                .filter_map(print::digit)
                .collect::<String>()
                .parse()
                .ok()
                .filter(|_| is_likely)
        })
    };
    let value =
        || verify(alt((scanned(), digits::<_, ()>)), |value: &u16| (1..1000).contains(value));
    let number =
        alt((delimited(char('('), value(), char(')')), terminated(value(), opt(char(')')))));
    let dots = take_while(|c| matches!(c, '.' | ' ' | '\t'));
    let (rest, (value, dots)) = (number, dots).parse(input).ok()?;
    let dash = (one_of::<_, _, ()>("-–—"), take_while(|c| "-–—".contains(c)), space0);
    let (after_dash, dash) = opt(dash).parse(rest).ok()?;
    // Spanish writes `1.- P4R`.
    let dash = dash.filter(|_| !dots.is_empty());
    let is_second = dots.matches('.').count() > 1 || dash.is_some() && dots != ".";
    let rest = if dash.is_some() { after_dash } else { rest };
    let rest = rest.strip_prefix(',').filter(|_| is_second).unwrap_or(rest);
    Some((Turn::new(value.into(), is_second), input.offset(rest)))
}
