//! What each game contributes to the weighing, and the costs that they share.

use crate::model::Kind;
use crate::replay::{Board, Move, MoveReader};

/// How unlikely something is, in tenths of a natural logarithm: 7 halves its weight.
pub type Penalty = i32;

/// That there is a slip at this very ply. The costs below come on top of it.
pub const SLIP: Penalty = 35;
/// One sign is taken for its neighbour, or for one that looks like it.
pub const NEAR: Penalty = 28;
/// One sign is taken for any other.
pub const ONE_SIGN: Penalty = 52;
/// The text has nothing to do with the move.
pub const FAR: Penalty = 88;
/// A move that is picked with no text to go by.
pub const FREE_CHOICE: Penalty = 22;

pub type PositionOf<E> = <<E as Evidence>::Rules as crate::rules::Rules>::Position;
pub type MoveOf<E> = <<E as Evidence>::Rules as crate::rules::Rules>::Move;

/// A move between its two positions.
pub struct WeighedPly<'a, E: Evidence + ?Sized> {
    pub before: &'a PositionOf<E>,
    pub played: MoveOf<E>,
    pub after: &'a PositionOf<E>,
}

/// One record of one kind of game.
pub trait Evidence {
    type Rules: MoveReader<Move: Into<Move> + PartialEq>;

    fn rules(&self) -> &Self::Rules;

    fn board(&self, position: PositionOf<Self>) -> Board;

    /// A move as this record would write it.
    fn spell(&self, position: &PositionOf<Self>, played: MoveOf<Self>) -> String;

    /// The cost of writing `token` for this move, marks aside. None if the token is unreadable.
    fn likeness(
        &self,
        before: &PositionOf<Self>,
        played: MoveOf<Self>,
        token: usize,
    ) -> Option<Penalty>;

    /// How much the marks of `token` speak against the move.
    fn marks(&self, ply: WeighedPly<'_, Self>, token: usize) -> Penalty;

    /// How senseless each of these moves is, all told.
    fn folly(&self, _start: &PositionOf<Self>, _moves: &[MoveOf<Self>]) -> Penalty {
        0
    }

    /// How unusual a move is that no text vouches for.
    fn oddness(&self, _before: &PositionOf<Self>, _played: MoveOf<Self>) -> Penalty {
        0
    }

    /// The moves that a word could mean if it fails to say which of two pieces moved.
    fn unnamed(&self, _position: &PositionOf<Self>, _word: Kind) -> Vec<MoveOf<Self>> {
        Vec::new()
    }

    /// The move that an illegal `token` plainly means, whatever may follow it.
    fn plainly_meant(&self, _position: &PositionOf<Self>, _token: usize) -> Option<MoveOf<Self>> {
        None
    }

    /// Whether `token` is an illegal move of a kind that players make without noticing.
    fn may_have_stood(&self, _position: &PositionOf<Self>, _token: usize) -> bool {
        false
    }
}

/// The cost of typing `written` for `meant`, by the signs that differ.
pub fn typing(written: &str, meant: &str) -> Penalty {
    // Typists reach for the Russian letter that sounds like the file, or looks like it.
    const FILES: [(char, char); 10] = [
        ('а', 'a'),
        ('б', 'b'),
        ('в', 'b'),
        ('с', 'c'),
        ('ц', 'c'),
        ('д', 'd'),
        ('е', 'e'),
        ('ф', 'f'),
        ('г', 'g'),
        ('ж', 'g'),
    ];
    let plain = |text: &str| -> String {
        let signs = text.trim_end_matches(['+', '#', '!', '?']).chars();
        let latin = |sign| FILES.iter().find(|file| file.0 == sign).map_or(sign, |file| file.1);
        signs.map(latin).flat_map(char::to_lowercase).filter(|&sign| sign != '=').collect()
    };
    let (written, meant) = (plain(written), plain(meant));
    let differing: Vec<_> = written.chars().zip(meant.chars()).filter(|(a, b)| a != b).collect();
    match (strsim::osa_distance(&written, &meant), &differing[..]) {
        (0, _) => 0,
        (1, &[(typed, due)]) if are_alike(typed, due) => NEAR,
        (1, _) => ONE_SIGN - 10,
        (2, _) => FAR - 10,
        _ => FAR,
    }
}

/// Neighbours in their order, and signs that handwriting or print confuses.
pub fn are_alike(one: char, other: char) -> bool {
    const GROUPS: [&str; 20] = [
        "ce", "bh", "ad", "ag", "fg", "bd", "ae", "38", "17", "56", "68", "27", "49", "09", "0o",
        "1l", "1i", "5s", "6b", "9g",
    ];
    u32::from(one).abs_diff(other.into()) == 1
        || GROUPS.iter().any(|group| group.contains(one) && group.contains(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_costs_more_the_more_signs_differ() {
        assert_eq!(typing("Кф3", "Кf3+"), 0);
        assert_eq!(typing("Nf9", "Nf8"), NEAR);
        assert!(typing("Nf9", "Nf3") > NEAR && typing("Nf9", "Nf3") < typing("Nf9", "Nc3"));
        assert_eq!(typing("Nf9", "O-O"), FAR);
    }
}
