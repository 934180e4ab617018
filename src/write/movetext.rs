//! Writes the moves of a game and all that stands among them.

use super::layout::Lines;
use super::{Options, Strip};
use crate::model::{Game, Kind, Token};
use crate::read::commands;
use crate::replay::{Board, Move, Ply, Replay, Visit};

struct Writer<'a> {
    game: Game<'a>,
    options: &'a Options,
    lines: Lines<'a>,
    depth: usize,
    /// Whether the second mover's move needs its number, since something came between.
    is_interrupted: bool,
}

pub fn write(
    game: Game<'_>,
    replay: &Replay,
    terminator: &str,
    options: &Options,
    out: &mut String,
) {
    let mut writer = Writer {
        game,
        options,
        lines: Lines::new(out, options.width),
        depth: 0,
        is_interrupted: true,
    };
    replay.each_token(game, |visit| writer.visit(visit));
    writer.lines.word().push_str(terminator);
    writer.lines.end_line();
}

impl Writer<'_> {
    fn visit(&mut self, visit: Visit<'_>) {
        let kind = if let Visit::Other(token) = visit { Some(token.kind) } else { None };
        self.depth += usize::from(kind == Some(Kind::Open));
        let is_stripped = self.depth > 0 && self.options.strips(Strip::Variations);
        self.depth = self.depth.saturating_sub(usize::from(kind == Some(Kind::Close)));
        match visit {
            _ if is_stripped => {}
            Visit::Move(ply) => self.play(ply),
            Visit::SetUp(Board::Draughts(rules, position)) => {
                let ((notation, style), word) = (self.options.draughts(rules), self.lines.word());
                word.push_str("/FEN \"");
                notation.write_fen(position, style, word);
                word.push_str("\"/");
                self.is_interrupted = true;
            }
            Visit::SetUp(Board::Chess(..)) => {}
            Visit::Other(token) => self.other(token),
        }
    }

    fn play(&mut self, ply: Ply<'_>) {
        let word = self.lines.word();
        if std::mem::take(&mut self.is_interrupted) || !ply.turn.is_second() {
            word.push_str(itoa::Buffer::new().format(ply.turn.number()));
            word.push_str(if ply.turn.is_second() { "... " } else { ". " });
        }
        match (ply.before, ply.step.played) {
            (Board::Draughts(rules, position), Move::Draughts(played)) => {
                let (notation, style) = self.options.draughts(rules);
                notation.spell(position, played, style, word);
            }
            _ => ply.write_chess(self.options.chess, word),
        }
    }

    fn other(&mut self, token: &Token) {
        match token.kind {
            Kind::Number { .. } | Kind::Result(_) | Kind::Filler => {}
            Kind::Open => {
                self.lines.open('(');
                self.is_interrupted = true;
            }
            Kind::Close => {
                self.lines.attach().push(')');
                self.is_interrupted = true;
            }
            Kind::Glyph(_) if self.options.strips(Strip::Nags) => {}
            Kind::Glyph(Some(number)) => {
                self.lines.word().extend(["$", itoa::Buffer::new().format(number)])
            }
            Kind::Escape if self.options.strips(Strip::Comments) => {}
            Kind::Escape => self.lines.whole_line(self.game.slice(token.span)),
            // The standards have no other way to keep prose, draw offers and odd glyphs.
            _ => self.comment(self.game.words_of(token)),
        }
    }

    fn comment(&mut self, words: &str) {
        if self.options.strips(Strip::Comments) {
            return;
        }
        let has_clock = self.options.strips(Strip::Clocks)
            && commands::find_all(words).any(|command| command.is_about_time());
        match has_clock.then(|| commands::without(words, |command| command.is_about_time())) {
            Some(rest) if rest.trim().is_empty() => return,
            rest => self.lines.comment(rest.as_deref().unwrap_or(words)),
        }
        self.is_interrupted = true;
    }
}
