//! A position that a game has to reach.

use std::str::FromStr;

use shakmaty::Color;
use shakmaty::fen::Fen;

use crate::model::message::BadCondition;
use crate::read::draughts_fen;
use crate::replay::Board;
use crate::rules::Variant;
use crate::rules::draughts::{self, Draughts};

/// The pieces and, if it is given, the side to move. Rights and counters are not compared.
#[derive(Debug, Clone)]
pub enum PositionQuery {
    Chess(shakmaty::Board, Option<Color>),
    /// What the FEN means in each variant that can read it.
    Draughts(Vec<draughts::Position>, Option<Color>),
}

impl FromStr for PositionQuery {
    type Err = BadCondition;

    fn from_str(fen: &str) -> Result<Self, BadCondition> {
        let fields: Vec<_> = fen.split_whitespace().collect();
        if !draughts_fen::is_draughts(fen) {
            let setup = Fen::from_ascii(fields.join(" ").as_bytes())
                .map_err(|cause| BadCondition::BadFen { cause })?
                .into_setup();
            return Ok(Self::Chess(setup.board, (fields.len() > 1).then_some(setup.turn)));
        }
        let variants = Variant::ALL.iter().copied().filter_map(Draughts::standard);
        let written = draughts_fen::parse(fen);
        let positions: Vec<_> =
            variants.filter_map(|rules| rules.position(written.as_ref()?, None).ok()).collect();
        let written = written.filter(|_| !positions.is_empty());
        Ok(Self::Draughts(positions, written.ok_or(BadCondition::NoDraughtsPosition)?.turn))
    }
}

impl PositionQuery {
    pub(super) fn stands_on(&self, board: &Board) -> bool {
        let is_turn = |turn: &Option<Color>| turn.is_none_or(|turn| turn == board.turn());
        match (self, board) {
            (Self::Chess(pieces, turn), Board::Chess(_, position)) => {
                is_turn(turn) && pieces == position.board()
            }
            (Self::Draughts(readings, turn), Board::Draughts(_, position)) => {
                is_turn(turn)
                    && readings.iter().any(|reading| {
                        reading.variant() == position.variant() && reading.has_board_of(position)
                    })
            }
            _ => false,
        }
    }
}
