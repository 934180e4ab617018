use crate::model::{Findings, Variant};
use crate::read::Reader;
use crate::replay::Board;

/// A position in any variant, with moves in English SAN or PDN 3.0 form.
///
/// ```
/// use scoresheet::{Position, Variant};
///
/// let mut position = Position::new(Variant::English);
/// position.play("11-15")?;
/// position.play("22-18")?;
/// assert_eq!(position.legal_moves(), ["15x22"]);
/// # Ok::<(), scoresheet::PositionError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Position(Board);

/// A FEN or a move that a [`Position`] cannot take.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl Position {
    /// The variant's usual start.
    pub fn new(variant: Variant) -> Self {
        Self(Board::initial(variant))
    }

    /// Reads a chess or draughts FEN, as the variant requires.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, PositionError> {
        Board::new(variant, Some(fen))
            .map(Self)
            .map_err(|cause| PositionError(format!("bad FEN: {cause}")))
    }

    /// X-FEN, or a draughts FEN in the variant's own notation.
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// In no particular order. Draw rules play no part.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().into_iter().map(|played| self.0.spelled(played)).collect()
    }

    /// Plays one move, unless it is unreadable, illegal or ambiguous.
    pub fn play(&mut self, written: &str) -> Result<(), PositionError> {
        let mut reader = Reader::small();
        let game = reader.read(written, 0, &mut Findings::default());
        let is_one_word = game.tokens.len() == 1 && game.span.end as usize == written.len();
        let meanings = if is_one_word { self.0.meanings(game, 0) } else { Vec::new() };
        let [played] = meanings[..] else {
            return Err(PositionError(format!("{written:?} is not one legal move")));
        };
        self.0.play(played);
        Ok(())
    }
}
