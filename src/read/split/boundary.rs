//! Places where a game is sure to start, found without reading what came before.
//!
//! The reader starts a record at every such place, so cutting there never changes a result.
//! The rules look only at ASCII, so they agree on raw bytes and on decoded text.

use memchr::memchr2;

use crate::input::{BYTE_ORDER_MARK, count_lines, line_end, line_start};

/// How far ahead a `}` can show that a place is inside a comment.
pub const COMMENT_REACH: usize = 64 << 10;

const TERMINATORS: [&[u8]; 7] = [b"1-0", b"0-1", b"1/2-1/2", b"*", b"2-0", b"0-2", b"1-1"];
/// Keeps the search for a repeated tag linear.
const MAX_TAG_LINES: usize = 100;
const MAX_TAG_OPENING: usize = 128;

/// The name, if `line` opens like `[Name "`.
pub fn tag_name(line: &[u8]) -> Option<&[u8]> {
    let line = &line[..line.len().min(MAX_TAG_OPENING)];
    let rest = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let rest = skip_blanks(rest).strip_prefix(b"[")?;
    let length = rest.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'_').count();
    let (name, rest) = rest.split_at(length);
    (name.first()?.is_ascii_alphabetic() && skip_blanks(rest).starts_with(b"\"")).then_some(name)
}

fn skip_blanks(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|&&b| b == b' ' || b == b'\t').count()..]
}

/// Whether a game starts at `at`, provided that the place is not inside a comment.
pub fn starts_game(bytes: &[u8], at: usize) -> bool {
    if at == 0 || !matches!(bytes[at - 1], b'\n' | b'\r') {
        return false;
    }
    let rest = &bytes[at..];
    let name = tag_name(rest);
    let is_first_move = rest.starts_with(b"1.") && !rest.starts_with(b"1..");
    if name.is_none() && !is_first_move {
        return false;
    }
    let end = bytes[..at].trim_ascii_end().len();
    if bytes[..end].ends_with(b"]") {
        return name
            .is_some_and(|name| has_blank_line(&bytes[end..at]) && repeats(bytes, end, name));
    }
    let previous = &bytes[line_start(bytes, end)..end];
    let last_word = previous.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    let ends_in_move = matches!(last_word.last(), Some(b'0'..=b'9' | b'+' | b'#'));
    let ends_in_note = matches!(last_word.last(), Some(b'}' | b')' | b'!' | b'?'));
    let is_numbered = || previous.contains(&b'.') && !previous.starts_with(b"[");
    let ends_game = TERMINATORS.contains(&last_word)
        || name.is_some() && ends_in_move && is_numbered() && !previous.contains(&b'[');
    let is_set_off = name.is_some_and(|name| name == b"Event" || ends_in_note && is_numbered());
    ends_game && !has_line_comment(previous) || is_set_off && has_blank_line(&bytes[end..at])
}

fn has_line_comment(line: &[u8]) -> bool {
    let opens = |at: usize| line[at] == b';' || at == 0 || line[at - 1] == b' ';
    memchr::memchr2_iter(b';', b'%', line).any(opens)
}

/// Where the first game ends, as far as the bytes that have arrived can show.
pub fn first_game_end(bytes: &[u8], from: usize) -> Option<usize> {
    let is_in_comment = |at: usize| {
        let behind = &bytes[at.saturating_sub(COMMENT_REACH)..at];
        memchr::memrchr2(b'{', b'}', behind).is_some_and(|brace| behind[brace] == b'{')
    };
    let mut ends =
        memchr::memchr2_iter(b'\n', b'\r', &bytes[from..]).map(|end| from + end).peekable();
    let mut start = line_start(bytes, *ends.peek()?);
    for end in ends {
        let line = bytes[start..end].trim_ascii_end();
        let last_word = line.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        if starts_game(bytes, start) && !is_in_comment(start) {
            return Some(start);
        } else if TERMINATORS.contains(&last_word) && !has_line_comment(line) && !is_in_comment(end)
        {
            return Some(end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 });
        }
        start = end + 1;
    }
    None
}

pub fn has_blank_line(gap: &[u8]) -> bool {
    count_lines(gap, gap.len()) > 1
}

/// Whether the block of tag lines that ends at `end` has a tag called `name`.
fn repeats(bytes: &[u8], mut end: usize, name: &[u8]) -> bool {
    for _ in 0..MAX_TAG_LINES {
        let start = line_start(bytes, end);
        let line = &bytes[start..end];
        match tag_name(line).filter(|_| line.ends_with(b"]")) {
            None => return false,
            Some(found) if found == name => return true,
            Some(_) => end = bytes[..start].trim_ascii_end().len(),
        }
        if has_blank_line(&bytes[end..start]) {
            return false;
        }
    }
    false
}

/// The places in `bytes[from..until]` where a game starts outside a comment. Unless the input
/// ends with them, `bytes` must reach `COMMENT_REACH` past `until`.
pub fn cuts(bytes: &[u8], from: usize, until: usize) -> impl Iterator<Item = usize> {
    let mut at = from;
    // No brace lies between the last candidate and this place.
    let mut clear_until = 0;
    std::iter::from_fn(move || {
        while at < until {
            let candidate = at;
            at = line_end(&bytes[..until], at) + 1;
            if starts_game(bytes, candidate) {
                let reach = bytes.len().min(candidate + COMMENT_REACH);
                let search = clear_until.max(candidate);
                let brace = memchr2(b'{', b'}', &bytes[search..reach]).map(|found| search + found);
                clear_until = brace.unwrap_or(reach);
                if brace.is_none_or(|brace| bytes[brace] == b'{') {
                    return Some(candidate);
                }
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks each expected cut.
    #[track_caller]
    fn assert_cuts(marked: &str) {
        let text = marked.replace('|', "");
        let expected: Vec<_> =
            marked.match_indices('|').enumerate().map(|(seen, (at, _))| at - seen).collect();
        assert_eq!(cuts(text.as_bytes(), 0, text.len()).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn cuts_where_a_game_starts() {
        assert_cuts("[A \"1\"]\n\n1. e4 *\n|[A \"2\"]\r\n1. d4\r\n\r\n|[A \"3\"]");
        assert_cuts("1. e4 1-0\n|1. d4 0-1\n\n|1. c4");
        assert_cuts("1. e4 {good}\n\n|[White \"A\"]\n\nresigns\n\n|[Event \"B\"]");
        assert_cuts("[A \"1\"]\n[B \"1\"]\n\n|[A \"2\"]\n\n[B \"2\"]");
    }

    #[test]
    fn does_not_cut_inside_a_comment_or_a_tag_section() {
        assert_cuts("1. e4 {see 1-0\n[Event \"x\"]\nthere} e5");
        assert_cuts("[A \"1\"] ; round 1.2\n[B \"1\"]");
    }
}
