//! What a figurine font or a scanner has made of a move.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::{Form, Kind, Letter};
use crate::read::word;

/// ChessBase's fonts have their figurines in the places of these signs.
const FONT: [(char, char); 6] =
    [('¢', '♔'), ('£', '♕'), ('¦', '♖'), ('¥', '♗'), ('¤', '♘'), ('§', '♙')];

/// And the glyphs that have these numbers.
const GLYPHS: [(char, u8); 10] = [
    ('™', 7),
    ('÷', 13),
    ('²', 14),
    ('³', 15),
    ('µ', 17),
    ('‰', 32),
    ('ƒ', 36),
    ('‚', 40),
    ('©', 44),
    ('„', 132),
];

pub fn glyph(sign: char) -> Option<u8> {
    GLYPHS.iter().find(|&&(own, _)| own == sign).map(|&(_, number)| number)
}

fn figurine(sign: char) -> char {
    FONT.iter().find(|&&(own, _)| own == sign).map_or(sign, |&(_, figurine)| figurine)
}

/// The digit that a scanner takes for this letter.
pub fn digit(sign: char) -> Option<char> {
    match sign {
        'l' | 'I' | 'І' | '|' => Some('1'),
        'З' | 'з' => Some('3'),
        'S' => Some('5'),
        'б' | 'Б' => Some('6'),
        'O' | 'О' => Some('0'),
        _ => Some(sign).filter(char::is_ascii_digit),
    }
}

/// Prose with figurines in the moves that it quotes.
pub fn with_figurines(text: &str) -> Cow<'_, str> {
    static MOVE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"[¢£¦¥¤§][a-h1-8]?[x:]?[a-h][1-8]|[a-h][18]=?[£¦¥¤]").ok());
    let restored = |found: &Captures<'_>| found[0].chars().map(figurine).collect::<String>();
    MOVE.as_ref().map_or(text.into(), |pattern| pattern.replace_all(text, restored))
}

/// A word of a list of pieces or a move, with digits where ranks belong.
pub fn restored(word: &str) -> String {
    let mut follows_file = false;
    let sign = |sign: char| {
        let own = match sign {
            _ if follows_file && let Some(rank @ '1'..='8') = digit(sign) => rank,
            'Ь' | 'ь' => 'b',
            _ => figurine(sign),
        };
        follows_file = matches!(own, 'a'..='h' | 'а' | 'с' | 'е');
        own
    };
    word.chars().map(sign).collect()
}

/// The move that `input` starts with once it is restored, its text, and its length in `input`.
/// Letters are taken for digits only where a move is due, since words are made of them too.
pub fn restored_move(input: &str, is_due: bool) -> Option<(Kind, String, usize)> {
    let is_sign = |sign: char| FONT.iter().any(|&(own, _)| own == sign);
    (is_due || input.chars().take(7).any(is_sign)).then_some(())?;
    let word: String = input.chars().take(16).take_while(|&sign| sign != '\n').collect();
    let text = if is_due { restored(&word) } else { with_figurines(&word).into_owned() };
    let (kind, length) = (text != word).then(|| word::spaced_move(&text)).flatten()?;
    let written: String = word.chars().take(text[..length].chars().count()).collect();
    // `Tal` is a name and `el` an article.
    let is_plausible = !written.bytes().all(|byte| byte.is_ascii_alphabetic())
        || matches!(kind, Kind::Chess(own) if own.form == Form::Coordinates
            || written.contains('x')
            || own.piece != Letter::NONE && written.starts_with(['K', 'Q', 'R', 'B', 'N']));
    (is_plausible && written != text[..length])
        .then(|| (kind, text[..length].to_owned(), written.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_digits_only_where_a_rank_belongs() {
        let read = |word| restored_move(word, true).map(|(_, text, _)| text).unwrap_or_default();
        let words = ["СЬЗ,", "Ксб", "Леl+!", "¤bd2", "Rfel", "сЗ-Ь4", "Tal", "el", "все", "себе"];
        assert_eq!(
            words.map(read),
            ["Сb3", "Кс6", "Ле1+", "♘bd2", "Rfe1", "с3-b4", "", "", "", ""]
        );
        assert_eq!(with_figurines("£5 on ¤f3"), "£5 on ♘f3");
    }
}
