//! Counts some pieces in a part of the board.

use crate::model::message::BadCondition;
use crate::replay::Board;

/// What `on` can give.
pub(super) const LETTERS: [&str; 14] =
    ["P", "N", "B", "R", "Q", "K", "p", "n", "b", "r", "q", "k", "W", "w"];

#[derive(Debug, Clone)]
pub struct PieceCount {
    letters: String,
    area: Area,
}

#[derive(Debug, Clone, Copy)]
enum Area {
    Board,
    Shade { is_light: bool },
    File(u8),
    Rank(u8),
}

impl PieceCount {
    pub(super) fn new(letters: &str) -> Result<Self, BadCondition> {
        let is_known = |letter| LETTERS.iter().any(|own| own.starts_with(letter));
        let is_sound = !letters.is_empty() && letters.chars().all(is_known);
        is_sound
            .then(|| Self { letters: letters.to_owned(), area: Area::Board })
            .ok_or(BadCondition::BadPieces)
    }

    pub(super) fn within(self, area: &str) -> Result<Self, BadCondition> {
        let area = match (area.as_bytes(), area.parse::<u8>()) {
            (b"light" | b"dark", _) => Area::Shade { is_light: area == "light" },
            (&[file @ b'a'..=b'l'], _) => Area::File(file - b'a'),
            (_, Ok(rank @ 1..=12)) => Area::Rank(rank - 1),
            _ => return Err(BadCondition::BadArea),
        };
        Ok(Self { area, ..self })
    }

    pub(super) fn on(&self, board: &Board) -> usize {
        let is_inside = |&(file, rank): &(u8, u8)| match self.area {
            Area::Board => true,
            Area::Shade { is_light } => (file + rank) % 2 == u8::from(is_light),
            Area::File(own) => file == own,
            Area::Rank(own) => rank == own,
        };
        if let Some(position) = board.as_chess() {
            let pieces = shakmaty::Role::ALL
                .into_iter()
                .flat_map(|role| shakmaty::Color::ALL.map(|side| role.of(side)));
            let squares = pieces
                .filter(|piece| self.letters.contains(piece.char()))
                .flat_map(|piece| position.board().by_piece(piece));
            return squares
                .map(|square| (square.file() as u8, square.rank() as u8))
                .filter(is_inside)
                .count();
        }
        let (width, height) = board.size();
        let places =
            (0..width).flat_map(|file| (0..height).map(move |rank| (file, rank))).filter(is_inside);
        places
            .filter_map(|place| board.letter_at(place))
            .filter(|&letter| self.letters.contains(letter))
            .count()
    }
}
