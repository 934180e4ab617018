//! What the replay needs from a game's rules.

use super::{Ending, Finding, Findings, Game, Outcome, Span, Token};

/// What a written move means in a position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Resolution<M> {
    /// `last` is the index of the move's last token: a capture may have one per hop.
    One { played: M, last: usize },
    /// A short form that the following moves may settle. Failing that, `literal` is meant.
    Several { candidates: Vec<M>, literal: Option<M> },
    /// Illegal, or ambiguous beyond settling; `Rules::refuse` says which.
    None,
}

/// What repetition is judged by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Footprint {
    /// Equal for positions that count as the same.
    pub key: u64,
    /// How many plies back the same position could have stood.
    pub reversible_plies: u32,
}

impl Footprint {
    /// Hashes two words. Folding the full product lets every input bit reach every output bit.
    #[inline]
    pub const fn mix(left: u64, right: u64, salt: u64) -> u64 {
        let salt = salt.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let product = (left ^ salt ^ 0xa076_1d64_78bd_642f) as u128
            * (right ^ salt.rotate_left(23) ^ 0xe703_7ed1_a0b4_28db) as u128;
        product as u64 ^ (product >> 64) as u64
    }
}

/// What a position shows, and the result that this forces, if any.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Finish {
    pub ending: Ending,
    pub ruling: Option<Outcome>,
}

impl Finish {
    pub const fn forced(ending: Ending, ruling: Outcome) -> Self {
        Self { ending, ruling: Some(ruling) }
    }

    pub const fn claimable(ending: Ending) -> Self {
        Self { ending, ruling: None }
    }
}

/// A move that has just been played, and where it was written.
#[derive(Debug, Clone, Copy)]
pub struct Played<M> {
    pub played: M,
    pub token: usize,
    pub ply: u32,
}

/// A stretch of a main line without variations.
#[derive(Debug, Clone, Copy)]
pub struct PlainRun<'a> {
    /// A move follows every check among these, so none of them is mate.
    pub tokens: &'a [Token],
    pub from: usize,
    /// Of the first move, counting from 0 at `1.`.
    pub half_move: u64,
    /// Of the position before it.
    pub key: u64,
}

pub trait Rules {
    type Position: Clone;
    type Move: Copy;

    fn resolve(
        &self,
        position: &Self::Position,
        game: Game<'_>,
        token: usize,
    ) -> Resolution<Self::Move>;

    fn play(&self, position: &mut Self::Position, played: Self::Move);

    /// An optional shortcut. Plays moves for as long as they and their numbers give no finding,
    /// calls `visit` with each, and returns the token after the last. With None the position
    /// is as it was, and any visits are void.
    fn play_plain(
        &self,
        _: &mut Self::Position,
        _: PlainRun<'_>,
        _visit: impl FnMut(Self::Move, usize, Footprint),
    ) -> Option<usize> {
        None
    }

    fn footprint(&self, position: &Self::Position) -> Footprint;

    /// Plays a move, and reports check and capture marks that disagree with it.
    fn play_marked(
        &self,
        position: &mut Self::Position,
        game: Game<'_>,
        played: Played<Self::Move>,
        findings: &mut Findings,
    );

    /// Says in a player's words why the move at `token` has no single legal meaning.
    fn refuse(&self, position: &Self::Position, game: Game<'_>, token: usize) -> Finding;

    /// The position after the set-up command at `span`.
    fn set_up(
        &self,
        position: &Self::Position,
        game: Game<'_>,
        span: Span,
    ) -> Result<Self::Position, Finding>;
}
