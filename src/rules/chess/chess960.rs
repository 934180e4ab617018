//! The 960 start positions and their standard numbers.

use shakmaty::{Bitboard, Board, Color, File, Role, Square};

use crate::model::message::FenFault;

pub const COUNT: u16 = 960;
pub const STANDARD: u16 = 518;

pub fn fen(number: u16) -> String {
    format!("{} w KQkq - 0 1", Board::chess960(u32::from(number % COUNT)))
}

/// The number of a position in which both sides have the same untouched array.
pub fn number(board: &Board) -> Option<u16> {
    let number = rank_number(full_rank(board, Color::White)?).ok()?;
    (*board == Board::chess960(u32::from(number))).then_some(number)
}

/// The number of a FEN or of a back rank such as `BBQNNRKR`, or the rule that it breaks.
pub fn number_of_text(text: &str) -> Result<u16, FenFault> {
    let pieces = text.split_whitespace().next().unwrap_or_default();
    let whole =
        format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{}", pieces.to_lowercase(), pieces.to_uppercase());
    let board: Board = if pieces.contains('/') { pieces } else { &whole }
        .parse()
        .map_err(|_| FenFault::NoBackRank)?;
    rank_number(full_rank(&board, Color::White).ok_or(FenFault::IncompleteBackRank)?)?;
    number(&board).ok_or(FenFault::Asymmetric)
}

/// A side's back rank, if it holds all eight of its pieces.
pub fn full_rank(board: &Board, side: Color) -> Option<[Role; 8]> {
    let rank = Bitboard::from_rank(side.backrank());
    let count = |role: Role| (board.by_piece(role.of(side)) & rank).count();
    let is_full = Role::ALL.map(count) == [0, 2, 2, 2, 1, 1];
    is_full.then(|| {
        File::ALL.map(|file| {
            board.role_at(Square::from_coords(file, side.backrank())).unwrap_or(Role::Pawn)
        })
    })
}

/// The number of a full back rank, or the rule that it breaks.
pub fn rank_number(rank: [Role; 8]) -> Result<u16, FenFault> {
    const KNIGHT_PLACES: [[u16; 2]; 10] =
        [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];
    // Where `role` stands among the pieces that are not yet `placed`.
    let places = |role: Role, placed: &[Role]| -> Vec<u16> {
        let free = rank.iter().filter(|other| !placed.contains(other));
        (0..).zip(free).filter(|&(_, &other)| other == role).map(|(place, _)| place).collect()
    };
    let bishops = places(Role::Bishop, &[]);
    let on_colour = |parity| bishops.iter().find(|&&file| file % 2 == parity);
    let (Some(light), Some(dark)) = (on_colour(1), on_colour(0)) else {
        return Err(FenFault::BishopsOnOneColour);
    };
    if places(Role::King, &[Role::Bishop, Role::Queen, Role::Knight]) != [1] {
        return Err(FenFault::KingOutsideRooks);
    }
    let queen: u16 = places(Role::Queen, &[Role::Bishop]).iter().sum();
    let knights = places(Role::Knight, &[Role::Bishop, Role::Queen]);
    let knights = KNIGHT_PLACES.iter().take_while(|pair| **pair != *knights).count() as u16;
    Ok(light / 2 + 4 * (dark / 2) + 16 * queen + 96 * knights)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_has_its_number() {
        for expected in 0..COUNT {
            assert_eq!(number(&Board::chess960(expected.into())), Some(expected));
        }
        assert!(fen(STANDARD).starts_with("rnbqkbnr/"));
    }
}
