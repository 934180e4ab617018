//! A position of either game, together with the way its record names moves.

use shakmaty::Color;

use super::lookahead::{self, Trial};
use crate::chess::start::Castling;
use crate::chess::{self, Chess};
use crate::draughts::{self, Draughts};
use crate::model::{Finish, Game, Language, Resolution, Rules, Span, Variant};

const ENGLISH: Chess = Chess { language: Language::English };

#[derive(Debug, Clone)]
pub enum Board {
    Chess(Chess, chess::Position),
    Draughts(Draughts, draughts::Position),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    Chess(chess::Move),
    Draughts(draughts::Move),
}

impl From<chess::Move> for Move {
    fn from(played: chess::Move) -> Self {
        Self::Chess(played)
    }
}

impl From<draughts::Move> for Move {
    fn from(played: draughts::Move) -> Self {
        Self::Draughts(played)
    }
}

impl Move {
    pub fn is_capture(self) -> bool {
        match self {
            Self::Chess(played) => played.is_capture(),
            Self::Draughts(played) => played.is_capture(),
        }
    }
}

impl Board {
    pub fn initial(variant: Variant) -> Self {
        match Draughts::standard(variant) {
            Some(rules) => Self::Draughts(rules, rules.initial()),
            None => Self::Chess(ENGLISH, chess::start::initial(variant, Castling::Usual)),
        }
    }

    /// A variant's usual start, or `fen`, in the usual notation.
    pub fn new(variant: Variant, fen: Option<&str>) -> Result<Self, String> {
        Ok(match (Draughts::standard(variant), fen) {
            (_, None) => Self::initial(variant),
            (Some(rules), Some(fen)) => Self::Draughts(rules, rules.read_fen(fen, None)?),
            (None, Some(fen)) => Self::Chess(
                ENGLISH,
                chess::start::from_fen(fen, Some(variant), Castling::Usual)?.position,
            ),
        })
    }

    pub fn turn(&self) -> Color {
        match self {
            Self::Chess(_, position) => position.turn(),
            Self::Draughts(_, position) => position.turn(),
        }
    }

    pub fn as_chess(&self) -> Option<&chess::Position> {
        match self {
            Self::Chess(_, position) => Some(position),
            Self::Draughts(..) => None,
        }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        match self {
            Self::Chess(_, position) => position.legal_moves().map(Move::Chess).collect(),
            Self::Draughts(_, position) => {
                position.legal_moves().into_iter().map(Move::Draughts).collect()
            }
        }
    }

    /// `played` must come from this position.
    #[inline]
    pub fn play(&mut self, played: Move) {
        match (self, played) {
            (Self::Chess(_, position), Move::Chess(played)) => position.play(played),
            (Self::Draughts(_, position), Move::Draughts(played)) => position.play(played),
            _ => {}
        }
    }

    pub fn after(&self, played: Move) -> Self {
        let mut next = self.clone();
        next.play(played);
        next
    }

    /// A legal move in English SAN or PDN 3.0 form.
    pub fn spelled(&self, played: Move) -> String {
        match (self, played) {
            (Self::Chess(_, position), Move::Chess(played)) => {
                position.spelled(played, chess::Style::SAN)
            }
            (Self::Draughts(_, position), Move::Draughts(played)) => {
                let notation = position.notation();
                notation.spelled(position, played, notation.own_style())
            }
            _ => String::new(),
        }
    }

    /// The legal moves that a token could mean.
    pub fn meanings(&self, game: Game<'_>, token: usize) -> Vec<Move> {
        fn list<M: Into<Move>>(resolution: Resolution<M>) -> Vec<Move> {
            match resolution {
                Resolution::One { played, .. } => vec![played.into()],
                Resolution::Several { candidates, .. } => {
                    candidates.into_iter().map(M::into).collect()
                }
                Resolution::None => Vec::new(),
            }
        }
        match self {
            Self::Chess(rules, position) => list(rules.resolve(position, game, token)),
            Self::Draughts(rules, position) => list(rules.resolve(position, game, token)),
        }
    }

    /// How far the main line is legal from here, up to `limit` plies.
    pub fn trial(&self, game: Game<'_>, limit: u32) -> Trial {
        match self {
            Self::Chess(rules, position) => lookahead::trial(rules, position.clone(), game, limit),
            Self::Draughts(rules, position) => {
                lookahead::trial(rules, position.clone(), game, limit)
            }
        }
    }

    /// Obeys a set-up command. A bad one changes nothing; the walk has reported it.
    pub(super) fn set_up(&mut self, game: Game<'_>, span: Span) {
        if let Self::Draughts(rules, position) = self
            && let Ok(next) = rules.set_up(position, game, span)
        {
            *position = next;
        }
    }

    /// `occurrences` is how often this position has now stood on the board.
    pub fn finish(&self, occurrences: u32) -> Option<Finish> {
        match self {
            Self::Chess(_, position) => position.finish(occurrences),
            Self::Draughts(_, position) => position.finish(occurrences),
        }
    }

    /// X-FEN, or a draughts FEN in the variant's own notation.
    pub fn write_fen(&self, out: &mut String) {
        match self {
            Self::Chess(_, position) => position.write_fen(out),
            Self::Draughts(_, position) => {
                let notation = position.notation();
                notation.write_fen(position, notation.own_style(), out);
            }
        }
    }

    pub fn fen(&self) -> String {
        let mut fen = String::new();
        self.write_fen(&mut fen);
        fen
    }

    pub fn fen_without_counters(&self) -> String {
        let fen = self.fen();
        fen.rsplitn(3, ' ').last().unwrap_or_default().to_owned()
    }

    pub fn diagram(&self) -> String {
        match self {
            Self::Chess(_, position) => position.diagram(),
            Self::Draughts(_, position) => {
                let notation = position.notation();
                notation.diagram(position, notation.own_style())
            }
        }
    }

    /// The number of move sequences of this length.
    pub fn perft(&self, depth: u32) -> u64 {
        let after = |played| self.after(played).perft(depth - 1);
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.legal_moves().into_iter().map(after).sum(),
        }
    }
}
