use rayon::prelude::*;

use super::{Piece, Side};
use crate::model::message::{Misuse, Problem};
use crate::model::{Ending, Failure, Findings, Language, Outcome};
use crate::read::Reader;
use crate::replay::{Board, Move};
use crate::rules::Variant;
use crate::rules::chess::chess960;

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
pub struct Position(pub(super) Board);

/// A FEN or a move that a [`Position`] cannot take.
///
/// ```
/// use scoresheet::{Position, Variant};
///
/// let error = Position::from_fen(Variant::Chess, "8/8/8/8/8/8/8/K7").unwrap_err();
/// assert_eq!(error.to_string(), "bad FEN: a king is missing");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(Failure);

impl From<PositionError> for Failure {
    fn from(error: PositionError) -> Self {
        error.0
    }
}

fn refusal(cause: Misuse) -> PositionError {
    PositionError(cause.into())
}

impl Position {
    /// The variant's usual start.
    ///
    /// ```
    /// use scoresheet::{Position, Variant};
    ///
    /// assert_eq!(Position::new(Variant::Russian).legal_moves().len(), 7);
    /// ```
    pub fn new(variant: Variant) -> Self {
        Self(Board::initial(variant))
    }

    /// Reads a chess or draughts FEN, as the variant requires.
    ///
    /// ```
    /// use scoresheet::{Position, Variant};
    ///
    /// assert!(Position::from_fen(Variant::International, "W:W31-50:B1-20").is_ok());
    /// ```
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, PositionError> {
        Board::new(variant, Some(fen))
            .map(Self)
            .map_err(|fault| refusal(Misuse::BadPosition { problem: Problem::BadFen { fault } }))
    }

    /// The Chess960 start with this number, from 0 to 959.
    ///
    /// ```
    /// let start = scoresheet::Position::chess960(518).unwrap();
    /// assert!(start.fen().starts_with("rnbqkbnr/"));
    /// ```
    pub fn chess960(number: u16) -> Option<Self> {
        Self::from_fen(Variant::Chess960, &chess960::fen(number))
            .ok()
            .filter(|_| number < chess960::COUNT)
    }

    /// The number of a Chess960 start, given as a FEN or as a back rank.
    ///
    /// ```
    /// assert_eq!(scoresheet::Position::chess960_number("BBQNNRKR"), Ok(0));
    /// ```
    pub fn chess960_number(start: &str) -> Result<u16, PositionError> {
        chess960::number_of_text(start).map_err(|fault| refusal(Misuse::NoChess960Start { fault }))
    }

    /// X-FEN, or a draughts FEN in the variant's own notation.
    ///
    /// ```
    /// use scoresheet::{Position, Variant};
    ///
    /// assert!(Position::new(Variant::Chess).fen().ends_with(" w KQkq - 0 1"));
    /// ```
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        Side::from_color(self.0.turn())
    }

    /// What stands on a square, named as in a move. It fails if the board has no such square.
    ///
    /// ```
    /// use scoresheet::{Piece, Position, Role, Side, Variant};
    ///
    /// let (chess, draughts) = (Position::new(Variant::Chess), Position::new(Variant::International));
    /// assert_eq!(chess.piece_at("d8")?, Some(Piece { side: Side::Black, role: Role::Queen }));
    /// assert_eq!(draughts.piece_at("31")?, Some(Piece { side: Side::White, role: Role::Man }));
    /// assert_eq!(draughts.piece_at("28")?, None);
    /// assert!(draughts.piece_at("51").is_err());
    /// # Ok::<(), scoresheet::PositionError>(())
    /// ```
    pub fn piece_at(&self, square: &str) -> Result<Option<Piece>, PositionError> {
        let place = self
            .0
            .place(square)
            .ok_or_else(|| refusal(Misuse::NoSuchSquare { name: square.to_owned() }))?;
        Ok(self.0.letter_at(place).and_then(|letter| match self.0 {
            Board::Chess(..) => shakmaty::Piece::from_char(letter).map(Piece::from_chess),
            Board::Draughts(..) => Some(Piece::from_draughts(letter)),
        }))
    }

    /// Whether the side to move is in check, which it never is in draughts.
    pub fn is_check(&self) -> bool {
        self.0.as_chess().is_some_and(|position| position.is_check())
    }

    /// What the position shows, if the game has ended or a draw can be claimed. A position does not
    /// know how often it has occurred, so this is never a repetition.
    ///
    /// ```
    /// use scoresheet::{Ending, Outcome, Position, Variant};
    ///
    /// let position = Position::from_fen(Variant::Chess, "R5k1/8/6K1/8/8/8/8/8 b - - 0 1")?;
    /// assert!(position.is_check());
    /// assert_eq!((position.ending(), position.outcome()), (Some(Ending::Checkmate), Some(Outcome::White)));
    /// # Ok::<(), scoresheet::PositionError>(())
    /// ```
    pub fn ending(&self) -> Option<Ending> {
        Some(self.0.finish(1)?.ending)
    }

    /// The result that the rules force here. A draw that has to be claimed is none.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.finish(1)?.ruling
    }

    /// In no particular order. Draw rules play no part.
    ///
    /// ```
    /// use scoresheet::{Position, Variant};
    ///
    /// assert!(Position::new(Variant::Chess).legal_moves().contains(&"Nf3".to_owned()));
    /// ```
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().into_iter().map(|played| self.0.spelled(played)).collect()
    }

    /// Each legal move, with the number of move sequences of `depth` plies that follow it.
    /// They are counted on all cores.
    ///
    /// ```
    /// use scoresheet::{Position, Variant};
    ///
    /// let counts = Position::new(Variant::Chess).divide(2);
    /// assert_eq!(counts.iter().map(|(_, count)| count).sum::<u64>(), 8902);
    /// ```
    pub fn divide(&self, depth: u32) -> Vec<(String, u64)> {
        let after = |played| (self.0.spelled(played), self.0.after(played).perft(depth));
        self.0.legal_moves().into_par_iter().map(after).collect()
    }

    /// Plays one move, unless it is unreadable, illegal or ambiguous. Piece letters are English.
    ///
    /// ```
    /// use scoresheet::{Position, Variant};
    ///
    /// let mut position = Position::new(Variant::Chess);
    /// assert!(position.play("e2e4").is_ok());
    /// assert!(position.play("e4").is_err());
    /// ```
    pub fn play(&mut self, written: &str) -> Result<(), PositionError> {
        self.play_in(Language::English, written).map(drop)
    }

    /// The same with the piece letters of `language`. Returns the move in its standard form.
    ///
    /// ```
    /// use scoresheet::{Language, Position, Variant};
    ///
    /// let mut position = Position::new(Variant::Chess);
    /// assert_eq!(position.play_in(Language::Russian, "Кg1—f3")?, "Nf3");
    /// # Ok::<(), scoresheet::PositionError>(())
    /// ```
    pub fn play_in(&mut self, language: Language, written: &str) -> Result<String, PositionError> {
        let played = self.meaning(language, written)?;
        let standard = self.0.spelled(played);
        self.0.play(played);
        Ok(standard)
    }

    pub(super) fn meaning(&self, language: Language, written: &str) -> Result<Move, PositionError> {
        let mut reader = Reader::small();
        // The number makes moves of words that could also be a title.
        let numbered = format!("1. {written}");
        let game = reader.read(&numbered, 0, &mut Findings::default());
        let is_one_word = game.tokens.len() == 2 && game.span.end as usize == numbered.len();
        let meanings = if is_one_word {
            self.0.clone().in_language(language).meanings(game, 1)
        } else {
            Vec::new()
        };
        match meanings[..] {
            [played] => Ok(played),
            _ => Err(refusal(Misuse::NotOneMove { text: written.to_owned() })),
        }
    }
}
