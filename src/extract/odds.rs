//! The pieces that a heading says are given as odds.

use shakmaty::{Color, File, Rank, Role, Square};

use super::words::{is_among, side};

const CUES: &str = "odds gives giving without remove без фора sans sin ohne senza zonder";
const PIECES: [(Role, &str); 4] = [
    (Role::Rook, "rook* ладь* ладей tour tours torre* turm türme toren*"),
    (Role::Knight, "knight* kt коня конь коней cavalier* caballo* cavallo springer paard*"),
    (Role::Pawn, "pawn пешк* pion peón bauer* pedone"),
    (Role::Queen, "queen ферзя ферзь dame dama donna"),
];

/// `без ладьи a1 и коня b1`, `at the odds of the Queen's Knight`, `pawn and move`.
pub fn missing_pieces(text: &str) -> Vec<Square> {
    let lower = text.to_lowercase().replace('ё', "е");
    let words: Vec<_> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let Some(at) = words.iter().position(|word| is_among(CUES, word)) else { return Vec::new() };
    let giver =
        words[at.saturating_sub(2)..words.len().min(at + 8)].iter().find_map(|word| side(word));
    let mut squares = Vec::new();
    for (index, part) in words[at..].split(|word| is_among("and и et y und e en", word)).enumerate()
    {
        let own = named(&part[..part.len().min(if index == 0 { 12 } else { 5 })], giver);
        if own.is_empty() {
            break;
        }
        squares.extend(own);
    }
    squares
}

fn named(words: &[&str], giver: Option<Color>) -> Vec<Square> {
    let has = |list| words.iter().any(|word| is_among(list, word));
    let Some(&(role, _)) = PIECES.iter().find(|(_, names)| has(names)) else { return Vec::new() };
    let latin = |word: &&str| word.replace('а', "a").replace('с', "c").parse::<Square>().ok();
    let written: Vec<_> = words.iter().filter_map(latin).collect();
    let files = match role {
        _ if !written.is_empty() => return written,
        Role::Pawn => {
            return vec![Square::from_coords(
                File::F,
                giver.unwrap_or(Color::Black).relative_rank(Rank::Second),
            )];
        }
        Role::Rook => &[File::A, File::H][..],
        Role::Knight => &[File::B, File::G],
        _ => &[File::D],
    };
    let files = match () {
        () if has("both two двух обоих обеих deux dos beide due") => files,
        () if has("king* королевск*") => &files[files.len() - 1..],
        () => &files[..1],
    };
    files
        .iter()
        .map(|&file| Square::from_coords(file, giver.unwrap_or(Color::White).backrank()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_one_piece_or_several() {
        for (text, squares) in [
            ("(Белые без ладьи a1)", &[Square::A1][..]),
            ("(Белые без ладьи a1 и коня b1)", &[Square::A1, Square::B1]),
            ("Mr. S. gives his King's Knight.", &[Square::G1]),
            ("Remove White's Queen's Rook and Queen's Knight", &[Square::A1, Square::B1]),
            ("White gives both Knights", &[Square::B1, Square::G1]),
            ("At the odds of the Pawn and Move.", &[Square::F7]),
            ("Played without seeing the board or men", &[]),
        ] {
            assert_eq!(missing_pieces(text), squares, "{text}");
        }
    }
}
