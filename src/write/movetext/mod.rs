//! Writes the moves of a game and all that stands among them.

mod plain;
mod record;

use std::borrow::Cow;

pub use record::write_record;

use super::layout::Lines;
use super::{Glyphs, Strip, WriteOptions, letters};
use crate::model::Language;
use crate::read::commands::{self, CommentCommand};
use crate::read::{engine, glyph};
use crate::replay::{Board, Move, Ply, Turn};
use crate::tree::{Element, GameTree};

struct MovetextWriter<'a> {
    options: &'a WriteOptions,
    lines: Lines<'a>,
    is_draughts: bool,
    /// For each open variation, whether it has a move of its own. Other readers reject a variation
    /// without moves, so its brackets are left out.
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

pub fn write_tree(
    tree: &GameTree,
    start: &Board,
    terminator: &str,
    options: &WriteOptions,
    out: &mut String,
) {
    let mut writer = MovetextWriter::new(start, options, out);
    tree.walk(|element, place| writer.write(element, place.has_moves));
    writer.finish(terminator);
}

/// One move of a line that has nothing but moves.
pub fn write_bare(index: usize, ply: Ply<'_>, options: &WriteOptions, out: &mut String) {
    out.push_str(if index == 0 { "" } else { " " });
    spell(ply, options, out);
}

#[inline]
pub fn spell(ply: Ply<'_>, options: &WriteOptions, out: &mut String) {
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

/// The second mover has one only where something came between the two moves.
#[inline(always)]
pub fn write_number(turn: Turn, is_interrupted: bool, out: &mut String) {
    if is_interrupted || !turn.is_second() {
        out.push_str(itoa::Buffer::new().format(turn.number()));
        if turn.is_second() {
            out.push_str("..");
        }
        out.push_str(". ");
    }
}

impl<'a> MovetextWriter<'a> {
    fn new(start: &Board, options: &'a WriteOptions, out: &'a mut String) -> Self {
        let language = match start {
            Board::Chess(rules, _) => Some(rules.language),
            Board::Draughts(..) => None,
        };
        Self {
            options,
            lines: Lines::new(out, options.width),
            is_draughts: language.is_none(),
            open: Vec::new(),
            is_interrupted: true,
            is_behind_move: false,
            due_fen: None,
            language: language.filter(|_| options.translates_comments),
        }
    }

    fn finish(mut self, terminator: &str) {
        self.write_due_fen();
        self.lines.word().push_str(terminator);
        self.lines.end_line();
    }

    fn is_stripping(&self) -> bool {
        !self.open.is_empty() && self.options.strips(Strip::Variations)
    }

    /// `has_moves` speaks of a variation that opens here.
    fn write(&mut self, element: Element<'_>, has_moves: bool) {
        if !matches!(element, Element::Glyph(_)) {
            self.write_due_fen();
        }
        if matches!(element, Element::OpenVariation) {
            self.open.push(has_moves);
        }
        let (is_stripped, is_remark) = (self.is_stripping(), self.open.last() == Some(&false));
        if matches!(element, Element::CloseVariation) {
            self.open.pop();
        }
        match element {
            _ if is_stripped => {}
            Element::Move(ply) => self.play(ply),
            Element::OpenVariation | Element::CloseVariation if is_remark => {}
            Element::OpenVariation => {
                self.lines.open('(');
                self.is_interrupted = true;
            }
            Element::CloseVariation => {
                self.lines.close(')');
                self.is_interrupted = true;
            }
            Element::SetUp(board, _) if is_remark => self.comment(&board.fen()),
            Element::SetUp(Board::Draughts(rules, position), _) => {
                let ((notation, style), word) = (self.options.draughts(rules), self.lines.word());
                word.push_str("/FEN \"");
                notation.write_fen(position, style, word);
                word.push_str("\"/");
                self.is_interrupted = true;
            }
            Element::SetUp(Board::Chess(..), _) => {}
            Element::Glyph(_) | Element::Sign(_) if self.options.strips(Strip::Nags) => {}
            Element::Glyph(number) => self.glyph(number),
            // The standards have no other way to keep prose, draw offers and odd glyphs.
            Element::Sign(text) | Element::Comment(text) | Element::Unplayed(text, _) => {
                self.comment(text)
            }
        }
    }

    /// Writes any number, and gives the text to append the move to.
    #[inline(always)]
    fn begin_move(&mut self, turn: Turn) -> &mut String {
        let word = self.lines.word();
        write_number(turn, std::mem::take(&mut self.is_interrupted), word);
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
            options.own_letters.as_ref().map_or(options.chess.letter(role), |own| own.letter(role))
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
        let is_stripped = |command: &CommentCommand<'_>| match command.name {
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
