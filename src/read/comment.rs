//! Where a comment ends, and where its lines may.

use memchr::{memchr2, memchr2_iter};

use crate::read::boundary::{COMMENT_REACH, starts_game, tag_name};

pub enum End {
    /// Just past the `}`.
    Closed(usize),
    /// Where the next game starts, or the text ends.
    Unclosed(usize),
}

/// A comment may hold what looks like the start of a game. It is unclosed only if no `}`
/// follows that place before the next `{` and within `COMMENT_REACH`.
pub fn end(bytes: &[u8], open: usize) -> End {
    let mut from = open + 1;
    loop {
        let brace = memchr2(b'{', b'}', &bytes[from..]).map_or(bytes.len(), |found| from + found);
        let closes = bytes.get(brace) == Some(&b'}');
        let unprotected =
            if closes { brace.saturating_sub(COMMENT_REACH).max(from) } else { brace };
        let mut lines =
            memchr2_iter(b'\n', b'\r', &bytes[from..unprotected]).map(|end| from + end + 1);
        if let Some(next) =
            lines.find(|&line| tag_name(&bytes[line..]).is_some() || starts_game(bytes, line))
        {
            return End::Unclosed(next);
        }
        match bytes.get(brace) {
            None => return End::Unclosed(brace),
            Some(b'}') => return End::Closed(brace + 1),
            Some(_) => from = brace + 1,
        }
    }
}

/// Whether a line may not break between two words of a comment: within a command, or in front
/// of what would then pass for an escape, a tag or a new game.
pub fn must_follow(previous: &str, word: &str) -> bool {
    previous.trim_start_matches(['(', '{']).starts_with("[%") && !previous.contains(']')
        || word.starts_with('%')
        || word.starts_with("1.")
        || word.starts_with('[') && !word.starts_with("[%")
}
