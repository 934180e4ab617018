//! The rules of draughts: one bitboard generator, and a constant per variant.

mod capture;
mod diagram;
mod ending;
mod geometry;
#[cfg(test)]
mod naive;
mod notation;
mod position;
mod refusal;
mod resolve;
mod ruleset;
pub mod solve;
mod start;
mod variants;

pub use notation::{Draughts, Style};
pub use position::{Move, Position};

use crate::model::{
    Code, Finding, Findings, Footprint, Game, Link, Played, Resolution, Rules, Safety, Span,
    excerpt,
};
use crate::read::{draughts_fen, draughts_move};

impl Rules for Draughts {
    type Position = Position;
    type Move = Move;

    #[inline]
    fn resolve(&self, position: &Position, game: Game<'_>, token: usize) -> Resolution<Move> {
        resolve::resolve(self, position, game, token)
    }

    #[inline]
    fn play(&self, position: &mut Position, played: Move) {
        position.play(played);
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
        position.play(played.played);
        let token = game.tokens[played.token];
        let (fault, separator) = match (
            resolve::written(token.kind).map(|text| text.link),
            played.played.is_capture(),
        ) {
            (Some(Link::Capture), false) => ("is marked as a capture but takes nothing", '-'),
            (Some(Link::Quiet), true) if !self.rules.captures_with_dash => {
                ("captures but is not marked as a capture", self.rules.separator)
            }
            _ => return,
        };
        let written = game.slice(token.span);
        let message = format!("{} {fault}", excerpt(written));
        findings.push(Finding::new(Code::CaptureMark, token.span, message).at_ply(played.ply));
        findings.edit(
            Code::CaptureMark,
            Safety::Safe,
            token.span,
            draughts_move::with_separator(written, separator),
        );
    }

    fn refuse(&self, position: &Position, game: Game<'_>, token: usize) -> Finding {
        refusal::explain(self, position, game, token)
    }

    fn set_up(&self, position: &Position, game: Game<'_>, span: Span) -> Result<Position, Finding> {
        self.read_fen(draughts_fen::from_set_up(game.slice(span)), Some(position))
            .map_err(|cause| Finding::new(Code::BadFen, span, format!("bad set-up: {cause}")))
    }
}
