//! What can be said of one ply of the main line.

use crate::check::Judge;
use crate::chess;
use crate::model::{Game, named_enum};
use crate::output::rows::{Cell, Type};
use crate::read::commands;
use crate::read::evaluation::{self, Evaluation};
use crate::replay::Ply;

named_enum! {
    /// A column of a ply.
    pub enum PlyField {
        Ply = "ply",
        Number = "number",
        Side = "side",
        Move = "move",
        Uci = "uci",
        Fen = "fen",
        Board = "board",
        Piece = "piece",
        Capture = "capture",
        Check = "check",
        Clock = "clock",
        Spent = "spent",
        Eval = "eval",
        Mate = "mate",
        Comment = "comment",
    }
}

impl PlyField {
    pub(super) const fn kind(self) -> Type {
        match self {
            Self::Ply | Self::Number | Self::Mate => Type::Integer,
            Self::Clock | Self::Spent | Self::Eval => Type::Real,
            Self::Capture | Self::Check => Type::Boolean,
            Self::Board => Type::Block,
            Self::Side | Self::Move | Self::Uci | Self::Fen | Self::Piece | Self::Comment => {
                Type::Text
            }
        }
    }
}

pub(super) struct Subject<'a> {
    pub game: Game<'a>,
    pub judge: &'a Judge,
    pub unit: evaluation::Unit,
    pub index: usize,
    pub ply: Ply<'a>,
}

impl Subject<'_> {
    /// Text is built in `text`, which must be empty.
    pub fn cell<'t>(&self, field: PlyField, text: &'t mut String) -> Cell<'t> {
        let (ply, tick) = (self.ply, self.judge.ticks.get(self.index));
        match field {
            PlyField::Ply => return Cell::integer(Some(self.index + 1)),
            PlyField::Number => return Cell::integer(Some(ply.turn.number())),
            PlyField::Side => return Cell::Text(ply.before.turn().fold_wb("white", "black")),
            PlyField::Piece => return Cell::text(ply.piece_name()),
            PlyField::Capture => return Cell::Boolean(ply.step.played.is_capture()),
            PlyField::Check => {
                return ply
                    .after
                    .as_chess()
                    .map_or(Cell::Null, |after| Cell::Boolean(after.is_check()));
            }
            PlyField::Clock => {
                return tick.and_then(|tick| tick.clock).map_or(Cell::Null, Cell::Milliseconds);
            }
            PlyField::Spent => {
                return tick.and_then(|tick| tick.spent).map_or(Cell::Null, Cell::Milliseconds);
            }
            PlyField::Eval | PlyField::Mate => {
                return match (field, self.evaluation()) {
                    (PlyField::Eval, Some(Evaluation::Pawns(pawns))) => Cell::Real(pawns),
                    (PlyField::Mate, Some(Evaluation::Mate(moves))) => Cell::Integer(moves),
                    _ => Cell::Null,
                };
            }
            PlyField::Board => {
                *text = ply.after.diagram();
                return Cell::Block(text);
            }
            PlyField::Move => ply.write(text),
            PlyField::Uci => ply.write_chess(chess::Style::UCI, text),
            PlyField::Fen => ply.after.write_fen(text),
            PlyField::Comment => self.write_comment(text),
        }
        if text.is_empty() { Cell::Null } else { Cell::Text(text) }
    }

    fn comments(&self) -> impl Iterator<Item = &str> {
        let tokens = self.judge.replay.comments_after(self.game, &self.ply.step);
        tokens.map(|token| self.game.words_of(token))
    }

    fn evaluation(&self) -> Option<Evaluation> {
        let all = self.comments().flat_map(commands::find_all);
        all.filter(|command| command.name == "eval")
            .find_map(|command| evaluation::parse(command.value, self.unit))
    }

    /// Without the commands that were read into columns of their own.
    fn write_comment(&self, out: &mut String) {
        for comment in self.comments() {
            let rest = commands::without(comment, |command| match command.name {
                "clk" | "clock" | "emt" => {
                    commands::time_for(command.value, self.ply.before.turn()).is_some()
                }
                "eval" => evaluation::parse(command.value, self.unit).is_some(),
                _ => false,
            });
            for word in rest.split_ascii_whitespace() {
                out.extend([if out.is_empty() { "" } else { " " }, word]);
            }
        }
    }
}
