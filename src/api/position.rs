use rayon::prelude::*;

use crate::model::message::{FenFault, Problem};
use crate::model::{Findings, Language, Locale, Words};
use crate::read::Reader;
use crate::replay::Board;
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
pub struct Position(Board);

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
pub struct PositionError(String);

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
        let refusal = |fault| PositionError(Problem::BadFen { fault }.say(Locale::English));
        Board::new(variant, Some(fen)).map(Self).map_err(refusal)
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
        let refusal =
            |fault: FenFault| format!("this is no Chess960 start: {}", fault.said(Locale::English));
        chess960::number_of_text(start).map_err(refusal).map_err(PositionError)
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
        let mut reader = Reader::small();
        let game = reader.read(written, 0, &mut Findings::default());
        let is_one_word = game.tokens.len() == 1 && game.span.end as usize == written.len();
        let meanings = if is_one_word {
            self.0.clone().in_language(language).meanings(game, 0)
        } else {
            Vec::new()
        };
        let [played] = meanings[..] else {
            return Err(PositionError(format!("{written:?} is not one legal move")));
        };
        let standard = self.0.spelled(played);
        self.0.play(played);
        Ok(standard)
    }
}
