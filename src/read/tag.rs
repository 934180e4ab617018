//! One tag, well formed or not.

use super::scan::{LANES, Window};
use crate::input::line_end;
use crate::model::message::TagFlaw;
use crate::model::{Span, Tag};
use crate::read::boundary::{starts_game, tag_name};

/// How far a tag without quotes is searched for its `]`.
const UNQUOTED_REACH: usize = 256;
/// Room for a window of name, eight of value, and the signs around them.
const PLAIN_BYTES: usize = 10 * LANES;
const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '«', '»', '\''];

/// The usual `[Name "value"]`, with nothing escaped, and its name.
#[inline(always)]
pub fn plain(bytes: &[u8], at: usize) -> Option<(Tag, &[u8])> {
    let line: &[u8; PLAIN_BYTES] = bytes.get(at..)?.first_chunk()?;
    let name_end = 1 + (Window::at(line, 1)?.word_bytes() as u16).trailing_ones() as usize;
    if line[name_end..name_end + 2] != *b" \"" {
        return None;
    }
    let close = (0..8).map(|index| name_end + 2 + index * LANES).find_map(|start| {
        let found = Window::at(line, start)?.any_of(*b"\"\\\n\r") as u16;
        (found != 0).then(|| start + found.trailing_zeros() as usize)
    })?;
    let tag = Tag {
        span: Span::new(at, at + close + 2),
        name: Span::new(at + 1, at + name_end),
        value: Span::new(at + name_end + 2, at + close),
    };
    let name = &line[1..name_end];
    (line[close..close + 2] == *b"\"]" && name.first()?.is_ascii_alphabetic())
        .then_some((tag, name))
}

/// The tag at the `[` at `at`, if what follows has a name and a value.
pub fn parse(text: &str, at: usize) -> Option<(Tag, Option<TagFlaw>)> {
    if let Some((tag, _)) = plain(text.as_bytes(), at) {
        return Some((tag, None));
    }
    let after = |from: usize, skipped: fn(char) -> bool| {
        text.len() - text[from..].trim_start_matches(skipped).len()
    };
    let is_blank = |c: char| c.is_whitespace() && !matches!(c, '\n' | '\r');
    let has_extra_bracket = text[at + 1..].starts_with('[');
    let name_start = after(at + 1 + usize::from(has_extra_bracket), is_blank);
    if !text[name_start..].starts_with(char::is_alphabetic) {
        return None;
    }
    let name_end = after(name_start, |c| c.is_alphanumeric() || "_-+#=:".contains(c));
    let opening = Some(after(name_end, char::is_whitespace))
        .filter(|&quote| text[quote..].starts_with('"'))
        .unwrap_or_else(|| after(name_end, is_blank));
    let (value, end, flaw) = match text[opening..].starts_with('"') {
        true => quoted(text, opening + 1),
        false if opening > name_end => unquoted(text, opening)?,
        false => return None,
    };
    let tag = Tag { span: Span::new(at, end), name: Span::new(name_start, name_end), value };
    Some((tag, flaw.or(has_extra_bracket.then_some(TagFlaw::ExtraBracket))))
}

/// A whole line such as `Event "x"]`, which has lost its bracket to a careless copy.
pub fn unopened(text: &str, at: usize) -> Option<Tag> {
    let name =
        text.as_bytes()[at..].iter().take(64).take_while(|b| b.is_ascii_alphabetic()).count();
    if name < 2 || !text[at + name..].starts_with(" \"") {
        return None;
    }
    let (value, end, flaw) = quoted(text, at + name + 2);
    flaw.is_none().then_some(Tag {
        span: Span::new(at, end),
        name: Span::new(at, at + name),
        value,
    })
}

/// Where the `[Name ` in front of the quote at `quote` starts.
fn inner_opening(bytes: &[u8], start: usize, quote: usize) -> Option<usize> {
    let before = bytes[start..quote].strip_suffix(b" ")?;
    let name = before.iter().rev().take_while(|b| b.is_ascii_alphanumeric()).count();
    let bracket = (start + before.len() - name).checked_sub(1).filter(|&at| at >= start)?;
    (bytes[bracket] == b'[' && tag_name(&bytes[bracket..]).is_some()).then_some(bracket)
}

/// The closing quote of a value that a mail program has wrapped at `line_break`.
fn wrapped_end(bytes: &[u8], line_break: usize) -> Option<usize> {
    let next = line_break + if bytes[line_break..].starts_with(b"\r\n") { 2 } else { 1 };
    let rest = bytes.get(next..)?;
    let length = rest.iter().position(|byte| b"\"[{}\\\n\r".contains(byte))?;
    (rest[length..].starts_with(b"\"]") && !starts_game(bytes, next)).then_some(next + length)
}

fn quoted(text: &str, start: usize) -> (Span, usize, Option<TagFlaw>) {
    let bytes = text.as_bytes();
    let blanks_from =
        |at: usize| at + bytes[at..].iter().take_while(|&&b| b == b' ' || b == b'\t').count();
    let bracket_after = |quote: usize| {
        let at = bytes.len() - bytes[quote + 1..].trim_ascii_start().len();
        (bytes.get(at) == Some(&b']')).then_some(at + 1)
    };
    let is_tag_end = |end: usize| {
        matches!(bytes.get(blanks_from(end)), None | Some(b'\n' | b'\r'))
            || tag_name(&bytes[end..]).is_some()
    };
    let (mut at, mut flaw) = (start, None);
    loop {
        match bytes[at..] {
            [] => break,
            [b'\n' | b'\r', ..] => match wrapped_end(bytes, at).filter(|_| flaw.is_none()) {
                Some(quote) => return (Span::new(start, quote), quote + 2, Some(TagFlaw::Wrapped)),
                None => break,
            },
            [b'\\', b'"', ..] => match bracket_after(at + 1).filter(|&end| is_tag_end(end)) {
                Some(end) => return (Span::new(start, at + 1), end, Some(TagFlaw::Unescaped)),
                None => at += 2,
            },
            [b'\\', b'\\', ..] => at += 2,
            [b'"', b']', ..] => return (Span::new(start, at), at + 2, flaw),
            [b'"', ..] => match (bracket_after(at), inner_opening(bytes, start, at)) {
                (_, Some(next_tag)) => {
                    at = next_tag;
                    break;
                }
                (Some(end), _) => return (Span::new(start, at), end, flaw),
                _ => (at, flaw) = (at + 1, Some(TagFlaw::Unescaped)),
            },
            _ => at += 1,
        }
    }
    let line = text[start..at].trim_end();
    let value = line.strip_suffix([']', '"']).unwrap_or(line);
    (Span::new(start, start + value.len()), start + line.len(), Some(TagFlaw::Unclosed))
}

fn unquoted(text: &str, start: usize) -> Option<(Span, usize, Option<TagFlaw>)> {
    let nearby = &text.as_bytes()[..text.len().min(start + UNQUOTED_REACH)];
    let close = start + nearby[start..line_end(nearby, start)].iter().position(|&b| b == b']')?;
    let rest = text[start..close].trim_start_matches(CURLY_QUOTES);
    let value = rest.trim_end().trim_end_matches(CURLY_QUOTES).trim_end_matches('"');
    let value_start = close - rest.len();
    Some((Span::new(value_start, value_start + value.len()), close + 1, Some(TagFlaw::Unquoted)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_value_of_a_flawed_tag() {
        for (written, value, flaw) in [
            (r#"[A "x \"y\""]"#, r#"x \"y\""#, None),
            (r#"[ A   "x" ]"#, "x", None),
            (r#"[A "Ann "the Rook""]"#, r#"Ann "the Rook""#, Some(TagFlaw::Unescaped)),
            (r#"[A "C:\games\"]"#, r"C:\games\", Some(TagFlaw::Unescaped)),
            ("[A “x y”]", "x y", Some(TagFlaw::Unquoted)),
            ("[A \"x]", "x", Some(TagFlaw::Unclosed)),
            ("[[A \"x\"]", "x", Some(TagFlaw::ExtraBracket)),
            ("[A\n\"x\"\n]", "x", None),
            ("[A \"x\r\ny\"]", "x\r\ny", Some(TagFlaw::Wrapped)),
        ] {
            let (tag, found) = parse(written, 0).unwrap();
            assert_eq!((&written[tag.value.range()], found), (value, flaw));
            assert_eq!(tag.span.range(), 0..written.len());
        }
        assert_eq!(parse("[Empty]", 0), None);
    }
}
