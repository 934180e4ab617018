//! Why a move cannot be played, in a player's words.

use super::geometry::{Square, Squares, bit, each, shift};
use super::notation::{Draughts, Style};
use super::position::{Move, Position};
use super::resolve::{self, Wanted};
use super::ruleset::Priority;
use crate::model::{
    Code, DraughtsText, Finding, Game, Link, Resolution, SquareName, excerpt, join_list, side_name,
};

pub fn explain(draughts: &Draughts, position: &Position, game: Game<'_>, token: usize) -> Finding {
    let (span, kind) = (game.tokens[token].span, game.tokens[token].kind);
    let written = excerpt(game.slice(span));
    let Some(text) = resolve::written(kind) else {
        let finding =
            Finding::new(Code::Syntax, span, format!("cannot read {written} as a draughts move"));
        return finding.with_diagram(draughts.diagram(position, draughts.own_style()));
    };
    if !position.is_searchable() {
        return Finding::new(
            Code::Limit,
            span,
            "this position has too many capture routes to search",
        );
    }
    let style =
        Style { is_lettered: !matches!(text.from, SquareName::Number(_)), full_paths: false };
    let attempt = Attempt { draughts, position, text, style };
    let illegal =
        |reason| Finding::new(Code::IllegalMove, span, format!("{written} is illegal: {reason}"));
    let finish = position.finish(0).filter(|finish| finish.ruling.is_some());
    let finding = match (
        resolve::resolve(draughts, position, game, token),
        finish,
        Wanted::new(draughts, text, game.slice(span)),
    ) {
        (Resolution::Several { candidates, .. }, ..) => Finding::new(
            Code::AmbiguousMove,
            span,
            format!("{written} is ambiguous: it could be {}", attempt.list(candidates)),
        ),
        (_, Some(finish), _) => {
            illegal(format!("the game has already ended in {}", finish.ending.in_words()))
        }
        (.., Err(name)) => illegal(format!("{} draughts has no square {name}", draughts.variant())),
        (.., Ok(wanted)) if position.capturers() != 0 && wanted.origins & position.ours != 0 => {
            illegal(attempt.against_capture(&wanted))
        }
        (.., Ok(wanted)) => illegal(attempt.against_quiet_move(&wanted))
            .with_hint(attempt.alternatives(wanted.origins)),
    };
    finding.with_diagram(draughts.diagram(position, style))
}

struct Attempt<'a> {
    draughts: &'a Draughts,
    position: &'a Position,
    text: DraughtsText,
    style: Style,
}

impl Attempt<'_> {
    fn list(&self, moves: Vec<Move>) -> String {
        // Spelling a capture searches its routes again, so only those shown are spelled.
        let spelled = |(index, played)| {
            if index < 28 {
                self.draughts.spelled(self.position, played, self.style)
            } else {
                String::new()
            }
        };
        join_list(moves.into_iter().enumerate().map(spelled), "or")
    }

    fn name(&self, square: Square) -> SquareName {
        self.draughts.name(square, self.style)
    }

    fn piece_on(&self, square: Square) -> String {
        format!("the {} on {}", self.position.name_on(square), self.name(square))
    }

    fn against_capture(&self, wanted: &Wanted) -> String {
        let legal = self.position.legal_moves();
        let (mut outranked, mut unfinished, mut has_routes) = (None, Vec::new(), false);
        // `explain` has seen that the search reaches its end.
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
        match outranked {
            Some(_) if takes_more => format!("{captures} takes more"),
            Some(_) => format!(
                "{captures} comes first, since {}",
                precedence(self.position.rules.priority)
            ),
            None if !unfinished.is_empty() => {
                format!(
                    "the capture must go on to {}",
                    join_list(unfinished.into_iter().map(|end| self.name(end).to_string()), "or")
                )
            }
            None if has_routes && self.text.link == Link::Capture => {
                format!("no capture by that route ends on {to}; the capture to make is {captures}")
            }
            None => format!("a capture is compulsory: {captures}"),
        }
    }

    fn against_quiet_move(&self, wanted: &Wanted) -> String {
        let (position, DraughtsText { from, to, link, .. }) = (self.position, self.text);
        let side = side_name(position.turn);
        let Some(square) = each(wanted.origins & position.ours).next() else {
            return match wanted.origins & position.theirs {
                0 => format!("{side} has no piece on {from}"),
                _ => format!("{side} has no piece on {from}, and it is {side}'s move"),
            };
        };
        let is_man = position.kings & bit(square) == 0;
        let leads_there = |step| shift(bit(square), step) == bit(wanted.to);
        let leaps_king = |step| {
            shift(shift(bit(square), step) & position.theirs & position.kings, step)
                == bit(wanted.to)
        };
        let steps = position.rules.geometry.all_ways().iter().copied();
        if position.empty() & bit(wanted.to) == 0 {
            format!("{to} is occupied")
        } else if matches!(from, SquareName::File(_)) {
            format!("no piece on {from} can reach {to}")
        } else if is_man && !position.rules.men_take_kings && steps.clone().any(leaps_king) {
            "a man may not take a king".to_owned()
        } else if link == Link::Capture {
            format!("{} has nothing that it may capture", self.piece_on(square))
        } else if is_man && steps.clone().any(leads_there) {
            format!("{} cannot move backward", self.piece_on(square))
        } else if !is_man && position.must_rest(square) {
            format!(
                "{} has made three quiet moves in a row, and {side} still has men",
                self.piece_on(square)
            )
        } else {
            format!("{} cannot reach {to}", self.piece_on(square))
        }
    }

    fn alternatives(&self, origins: Squares) -> String {
        let mut moves = self.position.legal_moves();
        let Some(square) =
            each(origins & self.position.ours).next().filter(|_| origins.is_power_of_two())
        else {
            return format!("{} could play {}", side_name(self.position.turn), self.list(moves));
        };
        moves.retain(|played| played.from == square);
        match moves.is_empty() {
            true => format!("{} cannot move", self.piece_on(square)),
            false => format!("{} could play {}", self.piece_on(square), self.list(moves)),
        }
    }
}

fn precedence(priority: Priority) -> &'static str {
    match priority {
        Priority::KingFirst => "a king that can capture must",
        Priority::Spanish => "it takes more kings",
        Priority::Italian => {
            "of equal captures one must take with a king, then the most kings, then a king soonest"
        }
        Priority::Frisian => "one must take the highest value, and with a king if values are equal",
        Priority::Free | Priority::MostPieces => "it takes more",
    }
}
