//! Why a move cannot be played, in a player's words.

use super::geometry::{Square, Squares, bit, each, shift};
use super::notation::{Draughts, Style};
use super::position::{Move, Position};
use super::resolve::{WantedMove, Written};
use super::ruleset::Priority;
use crate::model::message::{Choices, Hint, PieceOn, Problem, Reason};
use crate::model::{DraughtsText, Link, SquareName};
use crate::rules::{Fit, Refusal, Rules};

impl Draughts {
    /// `written` is quoted.
    pub fn refusal(&self, position: &Position, tried: Written<'_>, written: String) -> Refusal {
        if !position.is_searchable() {
            return Refusal { problem: Problem::TooManyRoutes, hint: None, diagram: None };
        }
        let text = tried.text;
        let style =
            Style { is_lettered: !matches!(text.from, SquareName::Number(_)), full_paths: false };
        let attempt = DraughtsAttempt { draughts: self, position, text, style };
        let refusal =
            |problem, hint| Refusal { problem, hint, diagram: Some(self.diagram(position, style)) };
        if let Fit::Several { candidates, .. } = self.fit(position, tried) {
            return refusal(Problem::Ambiguous { written, moves: attempt.list(candidates) }, None);
        }
        let finish = position.finish(0).filter(|finish| finish.ruling.is_some());
        let (reason, hint) = match (finish, WantedMove::new(self, tried)) {
            (Some(finish), _) => (Reason::GameOver { ending: finish.ending }, None),
            (_, Err(square)) => (Reason::NoSquare { variant: self.variant().term(), square }, None),
            (_, Ok(wanted)) if position.capturers() != 0 && wanted.origins & position.ours != 0 => {
                (attempt.against_capture(&wanted), None)
            }
            (_, Ok(wanted)) => {
                (attempt.against_quiet_move(&wanted), Some(attempt.alternatives(wanted.origins)))
            }
        };
        refusal(Problem::Illegal { written, reason }, hint)
    }
}

struct DraughtsAttempt<'a> {
    draughts: &'a Draughts,
    position: &'a Position,
    text: DraughtsText,
    style: Style,
}

impl DraughtsAttempt<'_> {
    fn list(&self, moves: Vec<Move>) -> Choices {
        Choices::new(moves, |played| self.draughts.spelled(self.position, played, self.style))
    }

    fn name(&self, square: Square) -> SquareName {
        self.draughts.name(square, self.style)
    }

    fn piece_on(&self, square: Square) -> PieceOn {
        PieceOn(self.position.man_on(square), self.name(square))
    }

    fn against_capture(&self, wanted: &WantedMove) -> Reason {
        let legal = self.position.legal_moves();
        let (mut outranked, mut unfinished, mut has_routes) = (None, Vec::new(), false);
        // `refusal` has seen that the search reaches its end.
        let _ = self.position.routes(wanted.origins & self.position.ours, |route| {
            has_routes = true;
            if wanted.admits(&route) {
                outranked = Some(route.played);
            } else if route.played.to != wanted.to && route.landings.contains(&wanted.to) {
                unfinished.push(route.played.to);
            }
        });
        unfinished.sort_unstable();
        unfinished.dedup();
        let takes = |played: Move| played.victims().count_ones();
        let takes_more = self.position.rules.priority != Priority::KingFirst
            && outranked.is_some_and(|own| legal.iter().all(|&other| takes(other) > takes(own)));
        let (captures, to) = (self.list(legal), self.text.to);
        match outranked.map(|_| self.position.rules.priority) {
            Some(_) if takes_more => Reason::TakesMore { captures },
            Some(Priority::KingFirst) => Reason::KingFirst { captures },
            Some(Priority::Spanish) => Reason::MostKingsFirst { captures },
            Some(Priority::Italian) => Reason::ItalianOrder { captures },
            Some(Priority::Frisian) => Reason::FrisianOrder { captures },
            Some(Priority::Free | Priority::MostPieces) => Reason::MostFirst { captures },
            None if !unfinished.is_empty() => Reason::MustGoOn {
                ends: Choices::new(unfinished, |end| self.name(end).to_string()),
            },
            None if has_routes && self.text.link == Link::Capture => {
                Reason::WrongRoute { to, captures }
            }
            None => Reason::MustTake { captures },
        }
    }

    fn against_quiet_move(&self, wanted: &WantedMove) -> Reason {
        let (position, DraughtsText { from, to, link, .. }) = (self.position, self.text);
        let side = position.turn;
        let Some(square) = each(wanted.origins & position.ours).next() else {
            let reason = Reason::NoPieceOn { side, square: from };
            return match wanted.origins & position.theirs {
                0 => reason,
                _ => Reason::OutOfTurn { reason: reason.into(), side },
            };
        };
        let piece = self.piece_on(square);
        let is_man = position.kings & bit(square) == 0;
        let leads_there = |step| shift(bit(square), step) == bit(wanted.to);
        let leaps_king = |step| {
            shift(shift(bit(square), step) & position.theirs & position.kings, step)
                == bit(wanted.to)
        };
        let steps = position.rules.geometry.all_ways().iter().copied();
        if position.empty() & bit(wanted.to) == 0 {
            Reason::Occupied { to }
        } else if matches!(from, SquareName::File(_)) {
            Reason::NoneFromFile { file: from, to }
        } else if is_man && !position.rules.men_take_kings && steps.clone().any(leaps_king) {
            Reason::ManTakesKing
        } else if link == Link::Capture {
            Reason::NoVictim { piece }
        } else if is_man && steps.clone().any(leads_there) {
            Reason::Backward { piece }
        } else if !is_man && position.must_rest(square) {
            Reason::KingMustRest { piece, side }
        } else {
            Reason::OutOfReach { piece, to }
        }
    }

    fn alternatives(&self, origins: Squares) -> Hint {
        let mut moves = self.position.legal_moves();
        let Some(square) =
            each(origins & self.position.ours).next().filter(|_| origins.is_power_of_two())
        else {
            return Hint::SideCouldPlay { side: self.position.turn, moves: self.list(moves) };
        };
        moves.retain(|played| played.from == square);
        match self.piece_on(square) {
            piece if moves.is_empty() => Hint::CannotMove { piece },
            piece => Hint::CouldPlay { piece, moves: self.list(moves) },
        }
    }
}
