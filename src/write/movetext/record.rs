//! Writes movetext straight from a replayed record, which spares most games a tree.

use super::MovetextWriter;
use crate::model::{Features, Game, Kind, Token};
use crate::replay::{Replay, Visit};
use crate::tree::Element;
use crate::write::{Strip, WriteOptions};

pub(super) struct RecordWriter<'a> {
    pub game: Game<'a>,
    pub writer: MovetextWriter<'a>,
    /// For each variation to come, the next one last, whether it has a move of its own.
    coming: Vec<bool>,
}

pub fn write_record(
    game: Game<'_>,
    replay: &Replay,
    terminator: &str,
    options: &WriteOptions,
    out: &mut String,
) {
    let Some(start) = &replay.start else { return };
    let mut record = RecordWriter {
        game,
        writer: MovetextWriter::new(start, options, out),
        coming: variations_with_moves(game, replay),
    };
    if record.write_plain(replay).is_none() {
        replay.each_token(game, |visit| record.visit(visit));
    }
    record.writer.finish(terminator);
}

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

impl RecordWriter<'_> {
    #[inline(always)]
    pub fn visit(&mut self, visit: Visit<'_>) {
        match visit {
            Visit::Move(ply) if self.writer.open.is_empty() && self.writer.due_fen.is_none() => {
                self.writer.play(ply)
            }
            Visit::Other(Token { kind: Kind::Number { .. }, .. }) => {}
            _ => self.visit_any(visit),
        }
    }

    fn visit_any(&mut self, visit: Visit<'_>) {
        let writer = &mut self.writer;
        if let Visit::Other(&Token { kind: Kind::Escape, span }) = visit {
            writer.write_due_fen();
            if !writer.is_stripping() && !writer.options.strips(Strip::Comments) {
                writer.lines.whole_line(self.game.slice(span));
            }
        } else if let Some(element) = Element::from_visit(self.game, visit) {
            let has_moves =
                matches!(element, Element::OpenVariation) && self.coming.pop().unwrap_or(true);
            writer.write(element, has_moves);
        }
    }
}
