//! Piece letters: a user's own, and those of the moves that comments quote.

use shakmaty::Role;

use crate::model::message::Misuse;
use crate::model::{Kind, Language, Letter};
use crate::read::word;

const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// For king, queen, rook, bishop and knight.
#[derive(Debug, Clone)]
pub struct OwnLetters([String; 5]);

impl OwnLetters {
    /// `KDTLS`, or with commas `Кр,Ф,Л,С,К`.
    pub fn parse(text: &str) -> Result<Self, Misuse> {
        let letters: Vec<_> = match text.contains(',') {
            true => text.split(',').map(str::to_owned).collect(),
            false => text.chars().map(String::from).collect(),
        };
        let is_sound = |(index, letter): (usize, &String)| {
            !letter.is_empty()
                && !letter
                    .contains(|c: char| c.is_whitespace() || c.is_ascii() && !c.is_alphabetic())
                && !letters[..index].contains(letter)
        };
        let are_sound = letters.iter().enumerate().all(is_sound);
        let letters = letters.try_into().ok().filter(|_| are_sound);
        letters.map(Self).ok_or(Misuse::BadLetters)
    }

    pub fn letter(&self, role: Role) -> &str {
        ROLES.iter().position(|&own| own == role).map_or("", |index| &self.0[index])
    }

    /// Takes the place of the figurines in a move.
    pub fn replace(&self, spelled: &str) -> String {
        ROLES.iter().fold(spelled.to_owned(), |text, &role| {
            text.replace(Letter::figurine(role).spelling(), self.letter(role))
        })
    }
}

/// The comment with the piece letters of each move in it changed from those of `language`.
pub fn translate<'a>(
    comment: &str,
    language: Language,
    letter_of: impl Fn(Role) -> &'a str,
) -> String {
    let (mut out, mut rest) = (String::new(), comment);
    while let Some(first) = rest.chars().next() {
        let starts_word = !out.ends_with(char::is_alphanumeric);
        let length = match starts_word.then(|| word::spaced_move(rest)).flatten() {
            // `[%csl Rd4]` is a red square.
            _ if rest.starts_with("[%") => rest.find(']').unwrap_or(rest.len()),
            Some((Kind::Chess(text), length))
                if language.role(text.piece).and(language.role(text.promotion)).is_some() =>
            {
                let (written, after) = rest.split_at(length);
                let is_square = |c: char| c.is_ascii_digit() || "abcdefghабсдеxх×:-–—@".contains(c);
                let body = &written[if text.piece == Letter::NONE {
                    0
                } else {
                    written.find(is_square).unwrap_or(0)
                }..];
                let own = |letter| language.role(letter).map_or("", &letter_of);
                let is_promotion = text.promotion != Letter::NONE;
                let (body, tail) = body
                    .rsplit_once(text.promotion.spelling())
                    .filter(|_| is_promotion)
                    .map_or((body, None), |(body, tail)| (body, Some(tail)));
                out.extend(
                    [own(text.piece), body]
                        .into_iter()
                        .chain(tail.into_iter().flat_map(|tail| [own(text.promotion), tail])),
                );
                rest = after;
                continue;
            }
            _ => first.len_utf8(),
        };
        out.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_letters_of_moves_change() {
        let russian = |role| Language::Russian.spelling(role);
        let comment = "Better 5.Nf3 (or Kxe2), e8=Q+ [%csl Rd4] in ABe4.";
        assert_eq!(
            translate(comment, Language::English, russian),
            "Better 5.Кf3 (or Крxe2), e8=Ф+ [%csl Rd4] in ABe4."
        );
        assert_eq!(
            translate("Крe1 и С:f7+", Language::Russian, |role| Language::English
                .spelling(role)),
            "Ke1 и B:f7+"
        );
    }
}
