//! Lines of prose between games. They may hold numbers, squares or a result, and are still no game.

use super::{space, tag, word};
use crate::model::message::TagFlaw;
use crate::model::{Form, Kind};

/// Where the title that starts at `at` ends, if it is one.
pub fn end(text: &str, at: usize) -> Option<usize> {
    let (first, length) = word::read(&text[at..], None);
    let next = space::skip(text, at + length);
    let is_alone = next == text.len() || space::has_line_break(&text[at + length..next]);
    let second = || word::read(&text[next..], Some(first)).0;
    let is_title = match first {
        Kind::Number { .. } if text[at..at + length].bytes().all(|byte| byte.is_ascii_digit()) => {
            is_alone || !second().is_readable_move()
        }
        // A date such as `09.03.2024` reads as two numbers.
        Kind::Number { .. } => {
            !is_alone
                && !text[next..].starts_with(['{', '*', '(', ';'])
                && matches!(second(), Kind::Stray | Kind::Number { .. })
        }
        Kind::Chess(chess) => matches!(chess.form, Form::Null | Form::FilesOnly),
        Kind::Draughts(_) | Kind::Result(_) => false,
        _ => true,
    };
    is_title.then(|| prose_end(text, at))
}

/// The end of the line, unless a tag, a comment or a first move comes sooner.
pub fn prose_end(text: &str, at: usize) -> usize {
    let bytes = text.as_bytes();
    let stops = |&position: &usize| match bytes[position..] {
        [b'\n' | b'\r' | b'{', ..] => true,
        [b'[', ..] => {
            tag::parse(text, position).is_some_and(|(_, flaw)| flaw != Some(TagFlaw::Unquoted))
        }
        [b'1', b'.' | b')', ..] if !bytes[position - 1].is_ascii_alphanumeric() => {
            let after = space::skip(text, position + 2);
            after < text.len() && word::read(&text[after..], None).0.is_readable_move()
        }
        _ => false,
    };
    let end = (at + 1..bytes.len()).find(stops).unwrap_or(bytes.len());
    at + text[at..end].trim_end_matches(space::is_blank).len()
}
