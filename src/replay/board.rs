//! A position of either game, together with the way its record names moves.

use shakmaty::Color;

use super::draughts_moves::read_fen;
use super::move_reader::MoveReader;
use super::search::{self, Trial, TrialSearch};
use crate::model::message::FenFault;
use crate::model::{Game, Language, Span};
use crate::rules::chess::start::Castling;
use crate::rules::chess::{self, Chess};
use crate::rules::draughts::{self, Draughts};
use crate::rules::{Finish, Fit, Rules, Variant};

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

fn all(moves: Vec<impl Into<Move>>) -> Vec<Move> {
    moves.into_iter().map(Into::into).collect()
}

impl Board {
    pub fn initial(variant: Variant) -> Self {
        match Draughts::standard(variant) {
            Some(rules) => Self::Draughts(rules, rules.initial()),
            None => Self::Chess(ENGLISH, chess::start::initial(variant, Castling::Usual)),
        }
    }

    /// A variant's usual start, or `fen`, in the usual notation.
    pub fn new(variant: Variant, fen: Option<&str>) -> Result<Self, FenFault> {
        Ok(match (Draughts::standard(variant), fen) {
            (_, None) => Self::initial(variant),
            (Some(rules), Some(fen)) => Self::Draughts(rules, read_fen(&rules, fen, None)?),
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
            Self::Chess(rules, position) => all(rules.legal_moves(position)),
            Self::Draughts(rules, position) => all(rules.legal_moves(position)),
        }
    }

    /// The same position, with moves named in `language` or by the variant's own squares.
    pub fn in_language(self, language: Language) -> Self {
        match self {
            Self::Chess(_, position) => Self::Chess(Chess { language }, position),
            Self::Draughts(_, position) => Self::Draughts(position.notation(), position),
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
        fn list<M: Into<Move>>((fit, _): (Fit<M>, usize)) -> Vec<Move> {
            match fit {
                Fit::One(played) => vec![played.into()],
                Fit::Several { candidates, .. } => all(candidates),
                Fit::None => Vec::new(),
            }
        }
        match self {
            Self::Chess(rules, position) => list(rules.resolve(position, game, token)),
            Self::Draughts(rules, position) => list(rules.resolve(position, game, token)),
        }
    }

    /// The one move that a token means, given the moves that follow it.
    pub fn meaning(&self, game: Game<'_>, token: usize) -> Option<Move> {
        Some(match self {
            Self::Chess(rules, position) => {
                TrialSearch::new(rules, game).meaning(position, token)?.0.into()
            }
            Self::Draughts(rules, position) => {
                TrialSearch::new(rules, game).meaning(position, token)?.0.into()
            }
        })
    }

    /// How many pieces of each role a side has. In draughts, men count as pawns.
    pub fn material(&self, side: Color) -> [u8; 6] {
        match self {
            Self::Chess(_, position) => position.material(side),
            Self::Draughts(_, position) => {
                let [men, kings] = position.material(side);
                [men, 0, 0, 0, 0, kings]
            }
        }
    }

    /// The same in every release: Polyglot's key in chess, and XXH3 of the FEN in draughts.
    pub fn lasting_hash(&self) -> u64 {
        match self {
            Self::Chess(_, position) => position.polyglot_key(),
            Self::Draughts(..) => twox_hash::XxHash3_128::oneshot(self.fen().as_bytes()) as u64,
        }
    }

    /// Equal for positions that count as the same.
    pub fn key(&self) -> u64 {
        match self {
            Self::Chess(_, position) => position.key(),
            Self::Draughts(_, position) => position.repetition_key().key ^ position.turn() as u64,
        }
    }

    /// How far the main line is legal from here, up to `limit` plies.
    pub fn trial(&self, game: Game<'_>, limit: u32) -> Trial {
        match self {
            Self::Chess(rules, position) => search::trial(rules, position.clone(), game, limit),
            Self::Draughts(rules, position) => search::trial(rules, position.clone(), game, limit),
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
