//! White space, in the wide sense that real files need.

use super::markup;
use crate::input::BYTE_ORDER_MARK;
use crate::read::boundary::has_blank_line;

pub fn is_blank(character: char) -> bool {
    // Ctrl-Z ends DOS files, and concatenation leaves it and byte-order marks anywhere.
    character.is_whitespace() || matches!(character, '\u{1a}' | '\u{feff}' | '\u{200b}')
}

/// The first position from `at` that is not white space.
pub fn skip(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes()[at..] {
            [b' ' | b'\n' | b'\r', ..] => at += 1,
            // One tournament site writes its line ends as the two characters `\r`.
            [b'\\', b'r', ..] => at += 2,
            [b'<' | b'&', ..] if let Some(length) = markup::length(&text[at..]) => at += length,
            _ => match text[at..].chars().next().filter(|&c| is_blank(c)) {
                Some(blank) => at += blank.len_utf8(),
                None => return at,
            },
        }
    }
}

/// The start of the line, if only indentation stands between it and `at`.
pub fn line_head(text: &str, at: usize) -> Option<usize> {
    let mut before = &text.as_bytes()[..at];
    loop {
        before = match before {
            [] | [.., b'\n' | b'\r'] => return Some(before.len()),
            [rest @ .., b' ' | b'\t'] => rest,
            _ => before.strip_suffix(BYTE_ORDER_MARK)?,
        };
    }
}

/// The first blank line within `reach` of `at`, or else the end of that reach.
pub fn paragraph_end(bytes: &[u8], at: usize, reach: usize) -> usize {
    let nearby = &bytes[at..bytes.len().min(at + reach)];
    let is_blank_line = |&end: &usize| {
        let gap = &nearby[end..];
        has_blank_line(&gap[..gap.len() - gap.trim_ascii_start().len()])
    };
    at + memchr::memchr2_iter(b'\n', b'\r', nearby).find(is_blank_line).unwrap_or(nearby.len())
}

pub fn has_line_break(gap: &str) -> bool {
    gap.contains(['\n', '\r'])
}
