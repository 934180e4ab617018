//! Writes the moves of a game and all that stands among them.

mod plain;

use std::borrow::Cow;

use super::layout::Lines;
use super::{Glyphs, Options, Strip, letters};
use crate::model::{Features, Game, Kind, Language, Token};
use crate::read::commands::{self, Command};
use crate::read::{engine, glyph};
use crate::replay::{Board, Move, Ply, Replay, Turn, Visit};

struct Writer<'a> {
    game: Game<'a>,
    options: &'a Options,
    lines: Lines<'a>,
    is_draughts: bool,
    /// For each variation to come, the next one last, whether it has a move of its own.
    coming: Vec<bool>,
    /// The same for those that are open.
    open: Vec<bool>,
    /// Whether the second mover's move needs its number, since something came between.
    is_interrupted: bool,
    /// Whether the last move has had no glyph yet.
    is_behind_move: bool,
    /// It follows the glyphs of its move.
    due_fen: Option<String>,
    /// That of the moves in comments, if they are to be translated.
    language: Option<Language>,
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
        is_draughts: replay.is_draughts(),
        coming: variations_with_moves(game, replay),
        open: Vec::new(),
        is_interrupted: true,
        is_behind_move: false,
        due_fen: None,
        language: replay
            .reading()
            .and_then(|reading| reading.language)
            .filter(|_| options.translates_comments),
    };
    if writer.write_plain(replay).is_none() {
        replay.each_token(game, |visit| writer.visit(visit));
    }
    writer.write_due_fen();
    writer.lines.word().push_str(terminator);
    writer.lines.end_line();
}

pub fn write_bare(game: Game<'_>, replay: &Replay, options: &Options, out: &mut String) {
    replay.each_ply(game, |index, ply| {
        out.push_str(if index == 0 { "" } else { " " });
        spell(ply, options, out);
    });
    out.push('\n');
}

#[inline]
pub fn spell(ply: Ply<'_>, options: &Options, out: &mut String) {
    let start = out.len();
    match (ply.before, ply.step.played) {
        (Board::Draughts(rules, position), Move::Draughts(played)) => {
            let (notation, style) = options.draughts(rules);
            notation.spell(position, played, style, out);
        }
        _ => ply.write_chess(options.chess, out),
    }
    if options.strips(Strip::Checks) && out.ends_with(['+', '#']) {
        out.pop();
    }
    if let Some(letters) = &options.own_letters {
        let spelled = letters.replace(&out.split_off(start));
        out.push_str(&spelled);
    }
}

/// Other readers reject a variation without moves, so its brackets are left out.
fn variations_with_moves(game: Game<'_>, replay: &Replay) -> Vec<bool> {
    let (mut all, mut open) = (Vec::new(), Vec::new());
    let tokens = if game.features.has(Features::VARIATION) { &game.tokens[..] } else { &[] };
    let mut steps = replay.side_steps.iter().peekable();
    for (index, token) in tokens.iter().enumerate() {
        let is_played = steps.next_if(|step| step.token as usize == index).is_some();
        match (token.kind, open.last()) {
            (Kind::Open, _) => {
                open.push(all.len());
                all.push(false);
            }
            (Kind::Close, _) => drop(open.pop()),
            (_, Some(&innermost)) => all[innermost] |= is_played,
            _ => {}
        }
    }
    all.reverse();
    all
}

impl Writer<'_> {
    #[inline(always)]
    fn visit(&mut self, visit: Visit<'_>) {
        match visit {
            Visit::Move(ply) if self.open.is_empty() && self.due_fen.is_none() => self.play(ply),
            Visit::Other(Token { kind: Kind::Number { .. }, .. }) if self.due_fen.is_none() => {}
            _ => self.visit_any(visit),
        }
    }

    fn visit_any(&mut self, visit: Visit<'_>) {
        let kind = if let Visit::Other(token) = visit { Some(token.kind) } else { None };
        if self.due_fen.is_some() && !matches!(kind, Some(Kind::Glyph(Some(_)))) {
            self.write_due_fen();
        }
        if kind == Some(Kind::Open) {
            self.open.push(self.coming.pop().unwrap_or(true));
        }
        let is_stripped = !self.open.is_empty() && self.options.strips(Strip::Variations);
        let is_remark = self.open.last() == Some(&false);
        if kind == Some(Kind::Close) {
            self.open.pop();
        }
        match visit {
            _ if is_stripped || is_remark && matches!(kind, Some(Kind::Open | Kind::Close)) => {}
            Visit::Move(ply) => self.play(ply),
            Visit::SetUp(board, _) if is_remark => self.comment(&board.fen()),
            Visit::SetUp(Board::Draughts(rules, position), _) => {
                let ((notation, style), word) = (self.options.draughts(rules), self.lines.word());
                word.push_str("/FEN \"");
                notation.write_fen(position, style, word);
                word.push_str("\"/");
                self.is_interrupted = true;
            }
            Visit::SetUp(Board::Chess(..), _) => {}
            Visit::Other(token) => self.other(token),
        }
    }

    /// Writes any number, and gives the text to append the move to.
    #[inline(always)]
    fn begin_move(&mut self, turn: Turn) -> &mut String {
        let word = self.lines.word();
        if std::mem::take(&mut self.is_interrupted) || !turn.is_second() {
            word.push_str(itoa::Buffer::new().format(turn.number()));
            if turn.is_second() {
                word.push_str("..");
            }
            word.push_str(". ");
        }
        self.is_behind_move = true;
        word
    }

    fn play(&mut self, ply: Ply<'_>) {
        spell(ply, self.options, self.begin_move(ply.turn));
        if self.options.fen_comments {
            self.due_fen = Some(ply.after.fen());
        }
    }

    fn write_due_fen(&mut self) {
        if let Some(fen) = self.due_fen.take() {
            self.lines.comment(&fen, ';');
            self.is_interrupted = true;
        }
    }

    fn other(&mut self, token: &Token) {
        match token.kind {
            Kind::Number { .. } | Kind::Result(_) | Kind::Filler | Kind::Again => {}
            Kind::Open => {
                self.lines.open('(');
                self.is_interrupted = true;
            }
            Kind::Close => {
                self.lines.close(')');
                self.is_interrupted = true;
            }
            Kind::Glyph(_) if self.options.strips(Strip::Nags) => {}
            Kind::Glyph(Some(number)) => self.glyph(number),
            Kind::Escape if self.options.strips(Strip::Comments) => {}
            Kind::Escape => self.lines.whole_line(self.game.slice(token.span)),
            // The standards have no other way to keep prose, draw offers and odd glyphs.
            _ => self.comment(self.game.words_of(token)),
        }
    }

    fn glyph(&mut self, number: u8) {
        let is_behind_move = std::mem::take(&mut self.is_behind_move) && !self.is_interrupted;
        match glyph::sign(number).filter(|_| self.options.glyphs == Glyphs::Symbols) {
            Some(sign) if is_behind_move && glyph::is_about_move(number) => {
                self.lines.attach().push_str(sign)
            }
            // Apart from its move, `??` could pass for a move that nobody could read.
            Some(sign) if !glyph::is_about_move(number) => self.lines.word().push_str(sign),
            _ => self.lines.word().extend(["$", itoa::Buffer::new().format(number)]),
        }
    }

    fn comment(&mut self, words: &str) {
        if self.options.strips(Strip::Comments) {
            return;
        }
        // Between braces, a `{` behind a move would pass for a lost `}`.
        let words = &*if words.contains('{') && !words.contains('}') {
            words.replace('{', "(").into()
        } else {
            Cow::Borrowed(words)
        };
        let options = self.options;
        let letter = |role| {
            options.own_letters.as_ref().map_or(options.chess.letter(role), |own| own.of(role))
        };
        let translated = self.language.map(|language| letters::translate(words, language, letter));
        let words = translated.as_deref().unwrap_or(words);
        let [evaluations, times] =
            [Strip::Evaluations, Strip::Clocks].map(|what| !options.strips(what));
        let has_figures = !(evaluations && times) && engine::parse(words).is_some();
        let kept = has_figures.then(|| engine::keeping(words, evaluations, times));
        if kept.as_ref().is_some_and(String::is_empty) {
            return;
        }
        let words = kept.as_deref().unwrap_or(words);
        let is_stripped = |command: &Command<'_>| match command.name {
            "eval" | "evp" => options.strips(Strip::Evaluations),
            "cal" | "csl" => options.strips(Strip::Arrows),
            _ => command.is_about_time() && options.strips(Strip::Clocks),
        };
        let has_stripped = !options.strip.is_empty()
            && commands::find_all(words).any(|command| is_stripped(&command));
        match has_stripped.then(|| commands::without(words, is_stripped)) {
            Some(rest) if rest.trim().is_empty() => return,
            rest => {
                let sign = if self.is_draughts { '%' } else { ';' };
                self.lines.comment(rest.as_deref().unwrap_or(words), sign);
            }
        }
        self.is_interrupted = true;
    }
}
