//! Tokens as draughts moves.

use super::move_reader::{MoveReader, PlainRun, Played};
use crate::model::message::{FenFault, Problem};
use crate::model::{
    ANY, DraughtsText, Finding, Findings, Game, Kind, Link, Safety, Span, SquareName, excerpt,
};
use crate::read::{draughts_fen, draughts_move};
use crate::rules::draughts::{Draughts, Move, Position, Written};
use crate::rules::{Fit, Refusal, RepetitionKey, Rules};

impl MoveReader for Draughts {
    type Cursor = Position;

    fn cursor(position: Position, _: u64) -> Position {
        position
    }

    fn position(cursor: &mut Position) -> &mut Position {
        cursor
    }

    #[inline]
    fn resolve(&self, position: &Position, game: Game<'_>, token: usize) -> (Fit<Move>, usize) {
        let Some(text) = text_at(game, token) else { return (Fit::None, token) };
        if let Some((landings, last)) = hops(self, game, token, text.to)
            && let [.., to] = landings[..]
            && let joined = (Written { text: DraughtsText { to, ..text }, landings: &landings })
            && let found @ Fit::One(_) = self.fit(position, joined)
        {
            return (found, last);
        }
        (self.fit(position, Written { text, landings: &landings(game, token, text) }), token)
    }

    #[inline]
    fn play_plain(
        &self,
        position: &mut Position,
        run: PlainRun<'_>,
        visit: impl FnMut(usize, Move, RepetitionKey),
    ) {
        self.play_fast(position, run.moves(|&kind| text_of(kind)), visit);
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
        let span = game.tokens[played.token].span;
        let written = || excerpt(game.slice(span));
        let link = text_at(game, played.token).map(|text| text.link);
        let (problem, separator) = match (link, played.played.is_capture()) {
            (Some(Link::Capture), false) => (Problem::FalseCapture { written: written() }, '-'),
            (Some(Link::Quiet), true) if !self.captures_with_dash() => {
                (Problem::UnmarkedCapture { written: written() }, self.capture_sign())
            }
            _ => return,
        };
        let mended = draughts_move::with_separator(game.slice(span), separator);
        findings.push(Finding::new(span, problem).at_ply(played.ply).with_edit(
            Safety::Safe,
            span,
            mended,
        ));
    }

    fn refuse(&self, position: &Position, game: Game<'_>, token: usize) -> Refusal {
        let written = excerpt(game.slice(game.tokens[token].span));
        let Some(text) = text_at(game, token) else {
            let diagram = Some(self.diagram(position, self.own_style()));
            return Refusal { problem: Problem::NoDraughtsMove { written }, hint: None, diagram };
        };
        self.refusal(position, Written { text, landings: &landings(game, token, text) }, written)
    }

    fn set_up(
        &self,
        position: &Position,
        game: Game<'_>,
        span: Span,
    ) -> Result<Position, Box<Finding>> {
        read_fen(self, draughts_fen::from_set_up(game.slice(span)), Some(position))
            .map_err(|fault| Finding::new(span, Problem::BadSetUp { fault }).into())
    }
}

pub fn read_fen(
    rules: &Draughts,
    fen: &str,
    current: Option<&Position>,
) -> Result<Position, FenFault> {
    rules.position(&draughts_fen::parse(fen).ok_or(FenFault::NoDraughtsFen)?, current)
}

#[inline]
pub fn text_at(game: Game<'_>, token: usize) -> Option<DraughtsText> {
    text_of(game.tokens.get(token)?.kind)
}

/// `c3-d4` and `cd4` are read as chess first.
#[inline(always)]
fn text_of(kind: Kind) -> Option<DraughtsText> {
    match kind {
        Kind::Draughts(text) => Some(text),
        Kind::Chess(text) if text.has_draughts_shape() => {
            let (file, rank) = (text.from_file, text.from_rank);
            let from = if rank == ANY {
                SquareName::File(file)
            } else {
                SquareName::Lettered { file, rank }
            };
            let to = SquareName::Lettered { file: text.to_file, rank: text.to_rank };
            Some(DraughtsText { from, to, link: text.link, has_landings: false })
        }
        _ => None,
    }
}

#[inline]
fn landings(game: Game<'_>, token: usize, text: DraughtsText) -> Vec<SquareName> {
    match text.has_landings {
        true => draughts_move::landings(game.slice(game.tokens[token].span)),
        false => Vec::new(),
    }
}

/// The landings and the last token of `10x19 19x26` as one capture. The opponent could never move
/// from where the piece landed.
#[inline]
fn hops(
    rules: &Draughts,
    game: Game<'_>,
    first: usize,
    mut to: SquareName,
) -> Option<(Vec<SquareName>, usize)> {
    const MOST_HOPS: usize = 72;
    // Sites that number each hop as a move put numbers and clocks between them.
    let next_after = |last: usize| {
        let is_between = |kind: Kind| kind.is_comment() || matches!(kind, Kind::Number { .. });
        let following = game.tokens[last + 1..].iter().take(3);
        last + 1 + following.take_while(|token| is_between(token.kind)).count()
    };
    let (mut last, mut landings) = (first, Vec::new());
    while let Some(hop) = text_at(game, next_after(last))
        && hop.from == to
        && rules.square(hop.to).is_some()
        && landings.len() < MOST_HOPS
    {
        landings.push(to);
        (to, last) = (hop.to, next_after(last));
    }
    (last > first).then(|| {
        landings.push(to);
        (landings, last)
    })
}
