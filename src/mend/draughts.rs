//! How people slip in draughts notation. Compulsory captures are evidence enough of sense.

use super::evidence::{Evidence, Penalty, WeighedPly, typing};
use crate::model::{Game, Kind, Link, SquareName, Token};
use crate::read::draughts_move;
use crate::replay::{Board, draughts_text};
use crate::rules::draughts::{Draughts, Move, Position, Style};

const WRONG_SIGN: Penalty = 50;

pub struct DraughtsRecord<'a> {
    rules: Draughts,
    game: Game<'a>,
    style: Style,
    capture_sign: Option<char>,
}

impl<'a> DraughtsRecord<'a> {
    pub fn new(rules: Draughts, game: Game<'a>) -> Self {
        let mut texts = (0..game.tokens.len()).filter_map(|token| draughts_text(game, token));
        let is_lettered = texts.next().map(|text| !matches!(text.to, SquareName::Number(_)));
        let capture_sign = |token: &Token| {
            let written = token.kind.is_readable_move().then(|| game.slice(token.span))?;
            draughts_move::capture_sign(written)
        };
        let style = Style {
            is_lettered: is_lettered.unwrap_or(rules.own_style().is_lettered),
            full_paths: false,
        };
        Self { rules, game, style, capture_sign: game.tokens.iter().find_map(capture_sign) }
    }
}

impl Evidence for DraughtsRecord<'_> {
    type Rules = Draughts;

    fn rules(&self) -> &Draughts {
        &self.rules
    }

    fn board(&self, position: Position) -> Board {
        Board::Draughts(self.rules, position)
    }

    fn spell(&self, position: &Position, played: Move) -> String {
        let spelled = self.rules.spelled(position, played, self.style);
        match self.capture_sign.filter(|_| played.is_capture()) {
            Some(sign) => draughts_move::with_separator(&spelled, sign),
            None => spelled,
        }
    }

    fn likeness(&self, _: &Position, played: Move, token: usize) -> Option<Penalty> {
        let text = draughts_text(self.game, token)?;
        let [from, to] = self.rules.ends(played, self.style);
        let name = |square: SquareName, like: SquareName| match (square, like) {
            (SquareName::File(file) | SquareName::Lettered { file, .. }, SquareName::File(_)) => {
                char::from(b'a' + file).to_string()
            }
            _ => square.to_string(),
        };
        let written = format!("{}-{}", name(text.from, text.from), text.to);
        Some(typing(&written, &format!("{}-{to}", name(from, text.from))))
    }

    fn marks(&self, ply: WeighedPly<'_, Self>, token: usize) -> Penalty {
        let link = match self.game.tokens[token].kind {
            Kind::Draughts(text) => text.link,
            Kind::Chess(text) => text.link,
            _ => Link::Unstated,
        };
        match (link, ply.played.is_capture()) {
            (Link::Capture, false) => WRONG_SIGN,
            (Link::Quiet, true) if self.capture_sign.is_some() => WRONG_SIGN,
            _ => 0,
        }
    }
}
