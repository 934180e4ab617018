//! The rules of chess and its variants, on top of shakmaty.

pub mod chess960;
mod diagram;
mod easy;
mod fen;
mod giveaway;
mod marks;
mod plain;
mod position;
mod refusal;
mod resolve;
mod spell;
pub mod start;
mod tables;
pub mod winnable;

pub use position::{Move, Position};
pub use spell::{Lettering, Style};

use crate::model::{
    Code, Finding, Findings, Footprint, Game, Language, PlainRun, Played, Resolution, Rules, Span,
};

/// Chess as written in one language.
#[derive(Debug, Clone, Copy)]
pub struct Chess {
    pub language: Language,
}

impl Rules for Chess {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn resolve(&self, position: &Position, game: Game<'_>, token: usize) -> Resolution<Move> {
        resolve::resolve(position, game, token, self.language)
    }

    #[inline]
    fn play(&self, position: &mut Position, played: Move) {
        position.play(played);
    }

    #[inline]
    fn play_plain(
        &self,
        position: &mut Position,
        run: PlainRun<'_>,
        mut visit: impl FnMut(Move, usize, Footprint),
    ) -> Option<usize> {
        let shakmaty::variant::VariantPosition::Chess(chess) = &mut position.inner else {
            return None;
        };
        plain::play(chess, self.language, run, |real, token, footprint| {
            visit(Move::Real(real), token, footprint)
        })
    }

    #[inline]
    fn footprint(&self, position: &Position) -> Footprint {
        position.footprint()
    }

    #[inline]
    fn play_marked(
        &self,
        position: &mut Position,
        game: Game<'_>,
        played: Played<Move>,
        findings: &mut Findings,
    ) {
        marks::play(position, game, played, self.language, findings);
    }

    fn refuse(&self, position: &Position, game: Game<'_>, token: usize) -> Finding {
        refusal::explain(position, game, token, self.language).with_diagram(position.diagram())
    }

    fn set_up(&self, _: &Position, _: Game<'_>, span: Span) -> Result<Position, Finding> {
        Err(Finding::new(
            Code::Syntax,
            span,
            "a set-up command belongs to draughts; chess uses the FEN tag",
        ))
    }
}

const fn piece_name(role: shakmaty::Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}
