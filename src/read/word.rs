//! Decides what a word of movetext is: a number, a move, a result, a glyph or prose.

use super::space::{self, is_blank};
use super::{CAPTURE_SIGNS, DASHES, chess_move, descriptive, draughts_move, glyph, markup, score};
use crate::model::{DescribedAction, Form, Kind, Language, Letter, SquareName};

/// Longer words are prose, whatever they contain.
const MAX_MOVE_CHARACTERS: usize = 12;

/// The token that `input` starts with, and its length. `previous` tells prose from moves.
pub fn read(input: &str, previous: Option<Kind>) -> (Kind, usize) {
    let in_prose = previous == Some(Kind::Stray);
    if let Some((score, length)) = score::terminator(input) {
        return (Kind::Result(score), length);
    }
    // In prose, `2.517` and `09.03.2024` are figures.
    let is_figure = |length: usize| {
        input[length..].starts_with(|c: char| c.is_ascii_digit()) && !is_move(&input[length..])
    };
    match move_number(input) {
        Some((_, length)) if in_prose && is_figure(length) => {
            return (Kind::Stray, first_word(input).len());
        }
        Some(number) => return number,
        None if dots(input) > 1 && is_move(&input[dots(input)..]) => {
            return (Kind::Filler, dots(input));
        }
        None => {}
    }
    // Blanks are allowed only where the word alone is no move, so that `WordCache` can store it.
    match any_move(input, false).or_else(|| any_move(input, true)) {
        // `de` and `--` are as likely to be prose.
        Some((Kind::Chess(text), _))
            if in_prose && matches!(text.form, Form::FilesOnly | Form::Null) => {}
        Some((Kind::Described(text), _))
            if text.action == DescribedAction::Castles && (in_prose || previous.is_none()) => {}
        Some(found) => return found,
        None => {}
    }
    if let Some(glyph) =
        glyph::parse(input).filter(|&(_, length)| !input[length..].starts_with('='))
    {
        return glyph;
    }
    let word = first_word(input);
    let follows_move = previous.is_some_and(|kind| {
        kind.is_readable_move() || matches!(kind, Kind::Glyph(_) | Kind::Comment)
    });
    let letter = glyph::letter(word).filter(|_| follows_move);
    (letter.unwrap_or_else(|| classify(word, previous)), word.len())
}

/// Whether `input` starts with a move.
pub fn is_move(input: &str) -> bool {
    any_move(input, true).is_some()
}

/// The move that `input` starts with, even if it goes on past a blank: `Kpd3 — d4`, `Лd8 мат`.
pub fn spaced_move(input: &str) -> Option<(Kind, usize)> {
    any_move(input, true)
}

/// The length of the word that `input` starts with, if it looks like a move and is none.
pub fn misprint(input: &str) -> Option<usize> {
    let word = first_word(input).trim_end_matches([',', '.', '!', '?']);
    let is_word = !word.contains(|c: char| c.is_ascii_digit());
    (!is_word && word.starts_with(char::is_alphanumeric) && is_move_like(word, false))
        .then_some(word.len())
}

/// Whether a word could be the second half of the move before it.
pub fn may_continue_move(input: &str) -> bool {
    if input.starts_with(|c: char| c.is_ascii_alphanumeric() && !matches!(c, 'e' | 'x' | 'X')) {
        return false;
    }
    input.starts_with(|c| DASHES.contains(c) || CAPTURE_SIGNS.contains(c) || "+#мМшШпП".contains(c))
        || ["e.", "ep", "(e", "на", "(на"].iter().any(|start| input.starts_with(start))
}

/// Whether a token of this kind reads the same wherever its text stands.
pub fn is_context_free(kind: Kind, text: &str) -> bool {
    match kind {
        // `1.` may start a game, and `0.` a result.
        Kind::Number { value, ellipsis } => (value > 1 || ellipsis) && text.ends_with('.'),
        Kind::Chess(chess) => !matches!(chess.form, Form::FilesOnly | Form::Null),
        Kind::Draughts(_) => true,
        Kind::Glyph(number) => number.is_some() && text.starts_with(['$', '!', '?']),
        _ => false,
    }
}

fn ends_word(character: char) -> bool {
    is_blank(character) || "{}();[".contains(character)
}

fn is_word_end(rest: &str) -> bool {
    rest.starts_with(ends_word) || rest.starts_with(['<', '&']) && markup::length(rest).is_some()
}

pub fn first_word(input: &str) -> &str {
    let first = input.chars().next().map_or(0, char::len_utf8);
    let mut ends = input[first..].match_indices(|c| ends_word(c) || c == '<' || c == '&');
    &input[..ends
        .find(|&(at, _)| is_word_end(&input[first + at..]))
        .map_or(input.len(), |(end, _)| first + end)]
}

fn is_dot(character: char) -> bool {
    matches!(character, '.' | '…')
}

/// The length of the dots that `input` starts with.
pub fn dots(input: &str) -> usize {
    input.len() - input.trim_start_matches(is_dot).len()
}

/// `12.`, `12 ...` or `12)`.
fn move_number(input: &str) -> Option<(Kind, usize)> {
    let digits = input.bytes().take_while(u8::is_ascii_digit).count();
    let value = input[..digits].parse().ok()?;
    let after_blanks = |at: usize| input.len() - input[at..].trim_start_matches(' ').len();
    if input[digits..].starts_with(')') && is_move(&input[after_blanks(digits + 1)..]) {
        return Some((Kind::Number { value, ellipsis: false }, digits + 1));
    }
    let at = after_blanks(digits);
    let dots = dots(&input[at..]);
    (dots > 0).then_some((Kind::Number { value, ellipsis: dots > 1 }, at + dots))
}

fn any_move(input: &str, spaced: bool) -> Option<(Kind, usize)> {
    if !spaced {
        let word = input
            .bytes()
            .take(MAX_MOVE_CHARACTERS)
            .position(|b| matches!(b, b' ' | b'\n' | b'\r' | b')'));
        if let Some(found) =
            word.and_then(|end| Some((Kind::Chess(chess_move::standard(&input[..end])?), end)))
        {
            return Some(found);
        }
    }
    let chess =
        chess_move::parse(input, spaced).map(|layout| (Kind::Chess(layout.text), layout.length));
    let draughts =
        draughts_move::parse(input, spaced).map(|(text, length)| (Kind::Draughts(text), length));
    // On a tie the last wins, so `c3-d4` is kept as chess; draughts reads it again.
    let algebraic = [draughts, chess].into_iter().flatten().max_by_key(|&(_, length)| length);
    // In `g2-g12. Kf2` only the shorter reading leaves a number.
    let is_number_next = |&(_, length): &(Kind, usize)| is_glued(&input[length..]);
    algebraic
        .filter(|&(kind, length)| may_follow(kind, &input[length..]))
        .or_else(|| chess.filter(is_number_next))
        .or_else(|| {
            let described = spaced.then(|| descriptive::parse(input))?;
            described
                .map(|(text, length)| (Kind::Described(text), length))
                .or_else(|| glued_draughts_move(input))
        })
}

fn may_follow(kind: Kind, rest: &str) -> bool {
    let Some(next) = rest.chars().next() else { return true };
    let ends_in_square = match kind {
        Kind::Chess(text) => matches!(text.form, Form::Normal | Form::Coordinates),
        _ => true,
    };
    let glued_word = || rest.chars().take(4).filter(|c| c.is_alphabetic()).count() == 4;
    is_word_end(rest)
        || ",.*".contains(next)
        || rest.starts_with("\\r")
        || glyph::parse(rest).is_some_and(|(_, length)| {
            !rest[length..].starts_with(char::is_alphabetic) || next != '='
        })
        || ends_in_square && glued_word()
        || is_glued(rest)
}

/// Whether the result, or the number of the next move and that move, start here. A web page loses
/// the blanks between its elements when it is copied.
fn is_glued(rest: &str) -> bool {
    let is_numbered_move = |(_, length)| {
        let next = &rest[space::skip(rest, length)..];
        chess_move::parse(next, false).is_some()
            || draughts_move::parse(next, false).is_some()
            || descriptive::parse(next).is_some()
    };
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    score::terminator(rest).is_some()
        || (1..=3).contains(&digits)
            && !rest.starts_with('0')
            && rest[digits..].starts_with(is_dot)
            && move_number(rest).is_some_and(is_numbered_move)
}

/// The draughts move in `19-232. 28x19` or `b6-a52. d4-c5`, where its last square runs into a number.
fn glued_draughts_move(input: &str) -> Option<(Kind, usize)> {
    let word = &input[..input.floor_char_boundary(64)];
    let digits_end =
        word.find(|c: char| is_dot(c) || c == '/' || is_blank(c)).unwrap_or(word.len());
    // A square has one digit or two. The longer is taken; if that is wrong, the move is illegal or the number is.
    let mut cuts = (2..digits_end)
        .filter(|&end| word.is_char_boundary(end) && word.as_bytes()[end].is_ascii_digit())
        .filter_map(|end| {
            let (text, length) = draughts_move::parse(&word[..end], false)?;
            let is_square =
                matches!(text.to, SquareName::Number(..=72) | SquareName::Lettered { .. });
            (length == end && is_square && is_glued(&input[end..]))
                .then_some((Kind::Draughts(text), end))
        });
    cuts.next_back()
}

fn classify(word: &str, previous: Option<Kind>) -> Kind {
    let move_is_due =
        matches!(previous, Some(Kind::Number { .. } | Kind::UnknownMove | Kind::Unreadable));
    if previous != Some(Kind::Stray) {
        if word.chars().all(|c| is_dot(c) || c == ',') {
            return Kind::Filler;
        }
        if move_is_due && word.chars().count() == 1 && DASHES.contains(word) {
            return Kind::UnknownMove;
        }
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            return match word.parse() {
                _ if move_is_due => Kind::Unreadable,
                Ok(value) if word.len() < 4 => Kind::Number { value, ellipsis: false },
                _ => Kind::Stray,
            };
        }
    }
    if is_move_like(word, move_is_due) { Kind::Unreadable } else { Kind::Stray }
}

fn is_move_like(word: &str, move_is_due: bool) -> bool {
    let word = word.trim_end_matches(|c| "!?+#.,".contains(c));
    let characters: Vec<char> = word.chars().take(MAX_MOVE_CHARACTERS + 1).collect();
    let is_link = |c: &char| DASHES.contains(*c) || CAPTURE_SIGNS.contains(*c);
    let has_word = characters.windows(5).any(|run| run.iter().all(|c| c.is_alphabetic()));
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|suffix| word.ends_with(suffix));
    let has_digit = characters.iter().any(char::is_ascii_digit);
    let has_sign = characters.iter().any(|c| c.is_alphabetic() || is_link(c));
    // `Nf`, `Qxe`: a piece and part of a square. With rarer letters these are words: `He`, `Had`.
    let is_piece = |letter| {
        let is_common = |language: Language| language.role(letter).is_some();
        is_common(Language::English) || is_common(Language::Russian) || word.contains('x')
    };
    let is_unfinished = matches!(characters.len(), 2..=4)
        && Letter::from_spelling(&word[..characters[0].len_utf8()]).is_some_and(is_piece)
        && characters[1..].iter().all(|c| is_link(c) || matches!(c, 'a'..='h'));
    let is_castling = characters.len() > 1
        && characters.iter().all(|c| "O0О".contains(*c) || DASHES.contains(*c))
        && word.contains(['O', 'О']);
    // A short word where a move is due, such as `Nfe` or `exd`, is no remark.
    let is_fragment = move_is_due && characters.len() <= 3 && has_sign;
    characters.len() <= MAX_MOVE_CHARACTERS
        && (has_digit && has_sign && !has_word && !is_ordinal
            || is_unfinished
            || is_castling
            || is_fragment)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_broken_moves_from_prose() {
        assert_eq!(read("2.517 secs", Some(Kind::Stray)), (Kind::Stray, 5));
        for word in ["Nf9", "nf3", "Qx", "e44", "32-", "P-K9", "OO", "Nf3Nc6", "e8=X"] {
            assert_eq!(read(word, None), (Kind::Unreadable, word.len()), "{word}");
        }
        for word in ["resigns", "сдались", "2nd", "1965", "define", "Round12", "He"] {
            assert_eq!(read(word, None), (Kind::Stray, word.len()), "{word}");
        }
    }
}
