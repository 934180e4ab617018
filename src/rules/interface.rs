//! What the rules of any game offer.

use crate::model::message::{Hint, Problem};
use crate::model::{Ending, Outcome};

pub trait Rules {
    type Position: Clone;
    type Move: Copy;
    type Written<'a>;

    fn legal_moves(&self, position: &Self::Position) -> Vec<Self::Move>;

    /// The legal moves that `written` could mean. Its capture and check marks play no part.
    fn fit(&self, position: &Self::Position, written: Self::Written<'_>) -> Fit<Self::Move>;

    fn play(&self, position: &mut Self::Position, played: Self::Move);

    fn repetition_key(&self, position: &Self::Position) -> RepetitionKey;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fit<M> {
    One(M),
    /// A short form that the following moves may settle. Failing that, `literal` is meant.
    Several {
        candidates: Vec<M>,
        literal: Option<M>,
    },
    /// Illegal, or ambiguous although the notation has a way to be exact.
    None,
}

/// Why a written move has no single legal meaning.
pub struct Refusal {
    pub problem: Problem,
    pub hint: Option<Hint>,
    pub diagram: Option<String>,
}

/// What repetition is judged by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RepetitionKey {
    /// Equal for positions that count as the same.
    pub key: u64,
    /// How many plies back the same position could have stood.
    pub reversible_plies: u32,
}

impl RepetitionKey {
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
