//! Commands inside comments: `[%clk 0:02:59.7]`, `[%emt …]`, `[%clock w… B…]`.

use nom::Parser;
use nom::character::complete::{char, multispace0, one_of, u32 as number};
use nom::combinator::{all_consuming, map_opt, opt};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};
use shakmaty::Color;

use super::Parsed;
use super::time_control::seconds;
use crate::model::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CommentCommand<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// Within the comment, brackets included.
    pub span: Span,
}

impl CommentCommand<'_> {
    pub fn is_about_time(&self) -> bool {
        matches!(self.name, "clk" | "clock" | "emt" | "egt" | "mct")
    }
}

pub fn find_all(comment: &str) -> impl Iterator<Item = CommentCommand<'_>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let bytes = comment.as_bytes();
        let mut signs = memchr::memchr_iter(b'%', &bytes[from..]).map(|at| from + at);
        let start = signs.find(|&sign| sign > from && bytes[sign - 1] == b'[')? - 1;
        from = start + bytes[start..].iter().position(|&byte| byte == b']')? + 1;
        let inside = &comment[start + 2..from - 1];
        let (name, value) =
            inside.split_at(inside.bytes().take_while(u8::is_ascii_alphabetic).count());
        Some(CommentCommand { name, value: value.trim(), span: Span::new(start, from) })
    })
}

/// The comment without the commands that `is_dropped` picks.
pub fn without(comment: &str, is_dropped: impl Fn(&CommentCommand<'_>) -> bool) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for command in find_all(comment).filter(is_dropped) {
        kept.push_str(&comment[from..command.span.start as usize]);
        kept.push(' ');
        from = command.span.end as usize;
    }
    kept + &comment[from..]
}

/// The time in `{ [%clk h:mm:ss] }`, which follows every move of billions of online games.
#[inline(always)]
fn lichess_clock(bytes: &[u8]) -> Option<i64> {
    let comment: &[u8; 18] = bytes.first_chunk()?;
    let is_clock = comment.starts_with(b"{ [%clk ") && comment.ends_with(b"] }");
    blank_and_time(*comment[7..].first_chunk().filter(|_| is_clock)?)
}

/// The time in a comment that is only a clock, or has just an evaluation in front of it.
#[inline(always)]
pub fn usual_clock(comment: &[u8]) -> Option<i64> {
    lichess_clock(comment).or_else(|| other_usual_clock(comment))
}

#[inline(never)]
fn other_usual_clock(comment: &[u8]) -> Option<i64> {
    let inside = match comment {
        [b'{', b' ', inside @ .., b']', b' ', b'}'] | [b'{', inside @ .., b']', b'}'] => inside,
        _ => return None,
    };
    let (name, time) = trailing_time(inside)?;
    let name = name.split_last().filter(|(blank, _)| blank.is_ascii_whitespace())?.1;
    let before = name.strip_suffix(b"[%clk")?;
    let score = || before.strip_prefix(b"[%eval ")?.strip_suffix(b"] ");
    let is_alone = before.is_empty() || score().is_some_and(|score| !score.contains(&b']'));
    is_alone.then_some(time)
}

/// A time such as `0:02:59` or `0:02:59.7` at the end of `text`, and what stands in front of it.
#[inline(always)]
fn trailing_time(text: &[u8]) -> Option<(&[u8], i64)> {
    let (whole, tenth) = match *text {
        [ref whole @ .., b'.', tenth @ b'0'..=b'9'] => (whole, tenth - b'0'),
        _ => (text, 0),
    };
    let (before, time) = whole.split_last_chunk::<7>()?;
    let mut padded = [b' '; 8];
    padded[1..].copy_from_slice(time);
    Some((before, blank_and_time(padded)? + i64::from(tenth) * 100))
}

/// Reads ` h:mm:ss`, all eight bytes at once: a byte over its limit gets its high bit set.
#[inline(always)]
fn blank_and_time(bytes: [u8; 8]) -> Option<i64> {
    const ZERO: u64 = u64::from_le_bytes(*b" 0:00:00");
    const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    const ROOM: u64 = !HIGH_BITS - (u64::from_le_bytes(*b" 9:59:59") ^ ZERO);
    let digits = u64::from_le_bytes(bytes) ^ ZERO;
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8).to_le_bytes();
    let time =
        i64::from(pairs[1]) * 360_000 + i64::from(pairs[3]) * 60_000 + i64::from(pairs[6]) * 1000;
    ((digits | digits.wrapping_add(ROOM)) & HIGH_BITS == 0).then_some(time)
}

/// The time, in milliseconds, that a clock command gives for `side`. The outer `None` means
/// that it is unreadable, the inner that it speaks only of the other side.
pub fn time_for(value: &str, side: Color) -> Option<Option<i64>> {
    if let Some(([], time)) = trailing_time(value.as_bytes()) {
        return Some(Some(time));
    }
    let owner = opt(one_of("wWbB"))
        .map(|letter| letter.map(|l| Color::from_white(l.eq_ignore_ascii_case(&'w'))));
    let (_, times) =
        all_consuming(many1(preceded(multispace0, (owner, time)))).parse(value).ok()?;
    let unlabelled_owner =
        |index| if times.len() == 1 { side } else { Color::from_white(index == 0) };
    let mut owned = times.iter().enumerate();
    Some(
        owned
            .find(|(index, (owner, _))| owner.unwrap_or(unlabelled_owner(*index)) == side)
            .map(|(_, &(_, time))| time),
    )
}

/// `h:mm:ss.f`, `m:ss` or plain seconds, which may be negative.
fn time(input: &str) -> Parsed<'_, i64> {
    let field = || opt(terminated(number, char(':')));
    map_opt((opt(char('-')), field(), field(), seconds), |(minus, first, second, seconds)| {
        let minutes = match (first, second) {
            (Some(hours), Some(minutes @ 0..60)) => 60 * i64::from(hours) + i64::from(minutes),
            (minutes, None) => minutes.map_or(0, i64::from),
            _ => return None,
        };
        let sign = if minus.is_some() { -1 } else { 1 };
        (first.is_none() || seconds < 60_000).then_some(sign * (60_000 * minutes + seconds))
    })
    .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_clock_values() {
        assert_eq!(usual_clock(b"{ [%clk 1:02:03] }"), Some(3_723_000));
        assert_eq!(usual_clock(b"{[%clk 0:02:59.7]}"), Some(179_700));
        assert_eq!(time_for("0:02:59.7", Color::White), Some(Some(179_700)));
        assert_eq!(time_for("w0:00:10 B0:00:03", Color::Black), Some(Some(3000)));
        assert_eq!(time_for("w0:00:10", Color::Black), Some(None));
        assert_eq!(time_for("0:61:00", Color::White), None);
    }

    #[test]
    fn finds_commands_across_line_breaks() {
        let found: Vec<_> =
            find_all("see [1] [%eval #-3] [%clk\n0:01:00]").map(|c| (c.name, c.value)).collect();
        assert_eq!(found, [("eval", "#-3"), ("clk", "0:01:00")]);
    }
}
