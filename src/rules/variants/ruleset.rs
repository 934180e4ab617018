//! The ways in which draughts variants differ.

use std::ops::RangeInclusive;

use shakmaty::Color;

use super::geometry::{Direction, Flip, Geometry};

#[derive(Debug)]
pub struct Ruleset {
    pub game_type: u8,
    pub geometry: &'static Geometry,
    pub first_mover: Color,
    /// The ranks that White's men start on; Black's mirror them.
    pub start_ranks: (u8, u8),

    pub capture_ways: CaptureWays,
    pub kings: Kings,
    pub priority: Priority,
    pub men_take_kings: bool,
    /// Whether a man that touches the last row mid-capture goes on as a king.
    pub crowns_in_passing: bool,
    /// Whether taken pieces leave the board hop by hop, instead of when the move ends.
    pub lifts_at_once: bool,
    pub forbids_u_turn: bool,
    /// How many quiet moves in a row one king may make while its side has men.
    pub king_move_limit: Option<u8>,

    pub goal: Goal,
    /// Whether it is a draw when neither side can move.
    pub blockade_draws: bool,
    pub repetition_draws: bool,
    pub limits: &'static [Limit],

    pub is_lettered: bool,
    /// Whether the players see the board with a light corner at the bottom left.
    pub is_mirrored: bool,
    pub numbering: Flip,
    pub separator: char,
    /// Whether `-` is a right way to write a capture too.
    pub captures_with_dash: bool,
    /// Whether a win is customarily `2-0`.
    pub scores_two_points: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CaptureWays {
    MenForward,
    AllWays,
    EightWays,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kings {
    Short,
    Flying,
    /// They fly, but land right behind the piece they take.
    FlyingToVictim,
}

/// Which of several captures must be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Free,
    KingFirst,
    MostPieces,
    /// Most pieces, then most kings.
    Spanish,
    /// Most pieces, then by a king, then most kings, then the earliest king.
    Italian,
    /// A king is worth just under two men; then by a king.
    Frisian,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    LastToMove,
    FirstUnableToMove,
    FirstKing,
}

/// A rule that draws the game after so many moves by each side.
#[derive(Debug, Clone)]
pub enum Limit {
    /// No capture and no man moved.
    KingMoves(u16),
    /// No capture and no crowning.
    SameMaterial(u16),
    /// No capture and no crowning, while both sides have kings and there are so many pieces.
    SameEndgame {
        moves: u16,
        pieces: RangeInclusive<u32>,
    },
    /// A lone king holds out against so many pieces, at least `kings` of them kings.
    LoneKing {
        moves: u16,
        pieces: RangeInclusive<u32>,
        kings: u32,
        long_diagonal: Option<Holder>,
    },
    /// Unless a capture is there or cannot be avoided.
    KingAgainstKing,
    OnePieceEach,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    LoneKing,
    StrongerSide,
}

impl Ruleset {
    #[inline]
    pub fn capture_steps(&self, side: Color, is_king: bool) -> &'static [Direction] {
        match self.capture_ways {
            CaptureWays::MenForward if !is_king => self.geometry.forward(side),
            CaptureWays::EightWays => self.geometry.eight_ways(),
            _ => self.geometry.all_ways(),
        }
    }

    /// Letters count from the first mover's bottom left.
    pub fn lettering(&self) -> Flip {
        let view = self.first_mover.fold_wb(Flip::NONE, Flip::BOTH);
        view.then(Flip { files: self.is_mirrored, ranks: false })
    }
}
