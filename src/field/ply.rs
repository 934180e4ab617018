//! The fields of one ply of the main line.

use shakmaty::Color;

use super::Type::{Block, Boolean, Integer, Real, Text};
use super::{Cell, Field, PlySubject};
use crate::check::ClockReading;
use crate::model::{Features, Kind};
use crate::read::commands;
use crate::read::engine::{self, EngineComment};
use crate::read::evaluation::{self, Evaluation};
use crate::replay::Step;
use crate::rules::chess;

pub static FIELDS: &[Field] = &[
    Field::of_ply("ply", Integer, "Plies from the game's start, from 1", |of, _| {
        Cell::integer(Some(of.index + 1))
    }),
    Field::of_ply("number", Integer, "The move number", |of, _| {
        Cell::integer(Some(of.ply.turn.number()))
    }),
    Field::of_ply("side", Text, "Who moves", |of, _| {
        Cell::Text(of.ply.before.turn().fold_wb("white", "black"))
    })
    .one_of(|| vec!["white", "black"]),
    Field::of_ply("move", Text, "In English SAN or PDN 3.0 form", |of, text| {
        built(text, |text| of.ply.write(text))
    }),
    Field::of_ply("uci", Text, "A chess move as engines write it", |of, text| {
        built(text, |text| of.ply.write_chess(chess::Style::UCI, text))
    }),
    Field::of_ply("fen", Text, "The position after the move", |of, text| {
        built(text, |text| of.ply.after.write_fen(text))
    }),
    Field::of_ply("board", Block, "The same as a diagram", |of, text| {
        *text = of.ply.after.diagram();
        Cell::Block(text)
    }),
    Field::of_ply("piece", Text, "The kind of piece that moves", |of, _| {
        Cell::text(of.ply.piece_name())
    })
    .one_of(|| vec!["pawn", "knight", "bishop", "rook", "queen", "king", "man"]),
    Field::of_ply("capture", Boolean, "Whether it captures", |of, _| {
        Cell::Boolean(of.ply.step.played.is_capture())
    }),
    Field::of_ply("check", Boolean, "Whether a chess move gives check", |of, _| {
        of.ply.after.as_chess().map_or(Cell::Null, |after| Cell::Boolean(after.is_check()))
    }),
    Field::of_ply("clock", Real, "Seconds left after the move", |of, _| {
        of.clock().map_or(Cell::Null, Cell::Milliseconds)
    })
    .in_comments(),
    Field::of_ply("spent", Real, "Seconds spent on the move", |of, _| {
        let spent = of.tick().and_then(|tick| tick.spent).or_else(|| of.thinking()?.spent);
        spent.map_or(Cell::Null, Cell::Milliseconds)
    })
    .in_comments(),
    Field::of_ply("eval", Real, "The recorded evaluation, in pawns", |of, _| {
        match of.evaluation() {
            Some(Evaluation::Pawns(pawns)) => Cell::Real(pawns),
            _ => Cell::Null,
        }
    })
    .in_comments(),
    Field::of_ply("mate", Integer, "The recorded number of moves to mate", |of, _| {
        match of.evaluation() {
            Some(Evaluation::Mate(moves)) => Cell::Integer(moves),
            _ => Cell::Null,
        }
    })
    .in_comments(),
    Field::of_ply("comment", Text, "The comments, without clocks and evaluations", |of, text| {
        built(text, |text| of.write_comment(text))
    })
    .in_comments(),
    Field::of_ply("nags", Text, "The glyphs, as in $4 $19", |of, text| {
        built(text, |text| of.write_glyphs(text))
    }),
    Field::of_ply("fen_before", Text, "The position before the move", |of, text| {
        built(text, |text| of.ply.before.write_fen(text))
    }),
    Field::of_ply(
        "hash",
        Text,
        "16 hexadecimal digits that stand for the position after the move",
        |of, text| built(text, |text| *text = format!("{:016x}", of.ply.after.lasting_hash())),
    ),
    Field::of_ply(
        "eval_loss",
        Real,
        "The pawns of evaluation that the move gives away",
        |of, _| {
            let before =
                of.index.checked_sub(1).filter(|_| of.variation[0] == 0).and_then(|index| {
                    of.evaluation_after(&of.judge.replay.steps[index], !of.ply.before.turn())
                });
            match (before, of.evaluation()) {
                (Some(Evaluation::Pawns(before)), Some(Evaluation::Pawns(after))) => {
                    let lost = of.ply.before.turn().fold_wb(before - after, after - before);
                    Cell::Real((1000.0 * lost).round() / 1000.0 + 0.0)
                }
                _ => Cell::Null,
            }
        },
    )
    .in_comments(),
    Field::of_ply(
        "variation",
        Integer,
        "The number of its variation in the game; 0 in the main line",
        |of, _| Cell::integer(Some(of.variation[0])),
    ),
    Field::of_ply("parent", Integer, "The variation that its own branches from", |of, _| {
        Cell::integer((of.variation[0] > 0).then_some(of.variation[1]))
    }),
    Field::of_ply("depth", Integer, "The plies that an engine searched", |of, _| {
        let own = of
            .evaluation_commands(&of.ply.step)
            .filter(|value| evaluation::parse(value, of.style.unit).is_some())
            .find_map(evaluation::depth);
        Cell::integer(own.or_else(|| of.thinking()?.depth))
    })
    .in_comments(),
    Field::of_ply("nodes", Integer, "The positions that an engine searched", |of, _| {
        Cell::integer(of.thinking().and_then(|thinking| thinking.nodes))
    })
    .in_comments(),
    Field::of_ply("nps", Integer, "The positions that it searched in a second", |of, _| {
        Cell::integer(of.thinking().and_then(|thinking| thinking.nodes_per_second))
    })
    .in_comments(),
];

fn built(text: &mut String, write: impl FnOnce(&mut String)) -> Cell<'_> {
    write(text);
    if text.is_empty() { Cell::Null } else { Cell::Text(text) }
}

impl PlySubject<'_> {
    fn tick(&self) -> Option<&ClockReading> {
        self.judge.ticks.get(self.index).filter(|_| self.variation[0] == 0)
    }

    /// In milliseconds.
    pub fn clock(&self) -> Option<i64> {
        self.tick().and_then(|tick| tick.clock).or_else(|| self.thinking()?.clock)
    }

    /// Most games have none, and are not searched for them ply after ply.
    #[inline(always)]
    fn in_comments<T>(&self, search: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.game.features.has(Features::COMMENT) { search() } else { None }
    }

    #[inline]
    fn thinking(&self) -> Option<EngineComment> {
        self.in_comments(|| self.comments().find_map(engine::parse))
    }

    fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments_after(&self.ply.step)
    }

    fn comments_after(&self, step: &Step) -> impl Iterator<Item = &str> {
        self.judge.replay.comments_after(self.game, step).map(|token| self.game.words_of(token))
    }

    fn write_glyphs(&self, out: &mut String) {
        let following =
            self.game.line_from(self.ply.step.last as usize + 1).map(|(_, token)| token.kind);
        for kind in following.take_while(|kind| !kind.is_move()) {
            if let Kind::Glyph(Some(number)) = kind {
                out.extend([
                    if out.is_empty() { "$" } else { " $" },
                    itoa::Buffer::new().format(number),
                ]);
            }
        }
    }

    pub fn evaluation(&self) -> Option<Evaluation> {
        self.in_comments(|| self.evaluation_after(&self.ply.step, self.ply.before.turn()))
    }

    fn evaluation_after(&self, step: &Step, mover: Color) -> Option<Evaluation> {
        let of_engine = |comment| engine::parse(comment)?.evaluation(mover, self.style.engine_view);
        let own = self.evaluation_commands(step).find_map(|value| self.style.command(value, mover));
        own.or_else(|| self.comments_after(step).find_map(of_engine))
    }

    fn evaluation_commands(&self, step: &Step) -> impl Iterator<Item = &str> {
        let all = self.comments_after(step).flat_map(commands::find_all);
        all.filter(|command| command.name == "eval").map(|command| command.value)
    }

    /// Without the commands that were read into columns of their own.
    fn write_comment(&self, out: &mut String) {
        for comment in self.comments() {
            let rest = commands::without(comment, |command| match command.name {
                "clk" | "clock" | "emt" => {
                    commands::time_for(command.value, self.ply.before.turn()).is_some()
                }
                "eval" => evaluation::parse(command.value, self.style.unit).is_some(),
                _ => false,
            });
            for word in rest.split_ascii_whitespace() {
                out.extend([if out.is_empty() { "" } else { " " }, word]);
            }
        }
    }
}
