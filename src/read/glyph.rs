//! Annotation glyphs and evaluation signs.

use pgn_reader::Nag;

use super::DASHES;
use crate::model::Kind;

/// Signs and their numbers in PGN. A sign stands before any that it starts with.
const SIGNS: &[(&str, u8)] = &[
    ("+/-", 16),
    ("-/+", 17),
    ("+/=", 14),
    ("=/+", 15),
    ("=/∞", 44),
    ("=/&", 44),
    ("=∞", 44),
    ("+--", 20),
    ("--+", 21),
    ("+-", 18),
    ("-+", 19),
    ("+=", 14),
    ("=+", 15),
    ("+>", 40),
    ("=", 10),
    ("~", 13),
    ("±", 16),
    ("∓", 17),
    ("⩲", 14),
    ("⩱", 15),
    ("∞", 13),
    ("□", 7),
    ("⨀", 22),
    ("⊙", 22),
    ("⟳", 32),
    ("↑↑", 32),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("⨁", 138),
    ("⊕", 138),
    ("∆", 140),
    ("⌓", 142),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
];

pub const ONLY_MOVE: Kind = Kind::Glyph(Some(7));

/// Scid's bare letters for a novelty and a diagram.
pub fn letter(word: &str) -> Option<Kind> {
    match word {
        "N" => Some(Kind::Glyph(Some(146))),
        "D" => Some(Kind::Glyph(Some(201))),
        _ => None,
    }
}

/// Whether its sign judges the move, and stands right behind it.
pub fn is_about_move(number: u8) -> bool {
    (1..=6).contains(&number)
}

/// A sign that reads back as this glyph.
pub fn sign(number: u8) -> Option<&'static str> {
    match number {
        1..=6 => Some(["!", "?", "!!", "??", "!?", "?!"][usize::from(number) - 1]),
        // In draughts, `--+` would start like a move that nobody recorded.
        21 => None,
        _ => {
            let signs = SIGNS.iter().filter(|&&(_, own)| own == number).map(|&(sign, _)| sign);
            signs.min_by_key(|sign| (sign.chars().count(), sign.is_ascii()))
        }
    }
}

/// The same for people, who need no sign to tell Black's attack from White's.
pub fn sign_to_show(number: u8) -> Option<&'static str> {
    match number {
        11 | 12 => Some("="),
        // Few fonts have `⩲` and `⩱`.
        14 => Some("+="),
        15 => Some("=+"),
        23 | 33 | 37 | 41 | 45 | 133 | 139 => sign(number - 1),
        21 => Some("--+"),
        146 => Some("N"),
        _ => sign(number),
    }
}

/// The glyph that `input` starts with, and its length.
pub fn parse(input: &str) -> Option<(Kind, usize)> {
    let bytes = input.as_bytes();
    let run = |from: usize, of: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|b| of(b)).count()
    };
    let numbered = |text: &[u8]| Kind::Glyph(Nag::from_ascii(text).ok().map(|nag| nag.0));
    let is_strength = |byte: &u8| matches!(byte, b'!' | b'?');
    match bytes {
        [b'$', b'0'..=b'9', ..] => {
            let end = run(1, u8::is_ascii_digit);
            Some((numbered(&bytes[..end]), end))
        }
        [b'!' | b'?', ..] => {
            let end = run(0, is_strength);
            Some((numbered(&bytes[..end]), end))
        }
        [b'(', b'=', b')', ..] => Some((Kind::DrawOffer, 3)),
        [b'(', b'!' | b'?', ..] => {
            let end = run(1, is_strength);
            (bytes.get(end) == Some(&b')')).then(|| (numbered(&bytes[1..end]), end + 1))
        }
        [b'(', ..] => None,
        _ => SIGNS
            .iter()
            .find_map(|&(sign, number)| Some((Kind::Glyph(Some(number)), spelled(input, sign)?))),
    }
}

/// The length of `sign` at the start of `input`, whichever dash was typed in it.
fn spelled(input: &str, sign: &str) -> Option<usize> {
    let mut typed = input.chars();
    sign.chars().try_fold(0, |length, wanted| {
        let found = typed.next().filter(|&c| c == wanted || wanted == '-' && DASHES.contains(c))?;
        Some(length + found.len_utf8())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sign_reads_back() {
        for (number, sign) in (0..=u8::MAX).filter_map(|number| Some((number, sign(number)?))) {
            assert_eq!(parse(sign), Some((Kind::Glyph(Some(number)), sign.len())));
        }
        assert_eq!([5, 16, 18, 13].map(sign), ["!?", "±", "+-", "∞"].map(Some));
    }
}
