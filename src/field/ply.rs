//! The fields of one ply of the main line.

use shakmaty::Color;

use super::Type::{Block, Boolean, Integer, Real, Text};
use super::quality::{Judgement, MoveQuality, Prospect};
use super::{Cell, Field};
use crate::model::message::Man;
use crate::read::evaluation::{self, Evaluation};
use crate::rules::chess;

const TIME_BANDS: [(i64, &str); 7] = [
    (10, "0-9"),
    (30, "10-29"),
    (60, "30-59"),
    (180, "60-179"),
    (600, "180-599"),
    (1800, "600-1799"),
    (i64::MAX, "1800+"),
];

const PIECES: [&str; 7] = ["pawn", "knight", "bishop", "rook", "queen", "king", "man"];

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
    .one_of(|| PIECES.into()),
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
        of.spent().map_or(Cell::Null, Cell::Milliseconds)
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
            .filter(|value| evaluation::parse(value, of.plies.style().unit).is_some())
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
    Field::of_ply("from_square", Text, "The square that the piece leaves", |of, text| {
        built(text, |text| of.ply.write_square(0, text))
    }),
    Field::of_ply("to_square", Text, "The square that it arrives on", |of, text| {
        built(text, |text| of.ply.write_square(1, text))
    }),
    Field::of_ply(
        "captured",
        Text,
        "The kind of piece that it takes; of several, the most valuable",
        |of, _| Cell::text(of.ply.captured().map(Man::name)),
    )
    .one_of(|| PIECES.into()),
    Field::of_ply("taken", Integer, "How many pieces it takes", |of, _| {
        Cell::integer(Some(of.ply.taken()))
    }),
    Field::of_ply("promotion", Text, "What a pawn or a man becomes", |of, _| {
        Cell::text(of.ply.promotion().map(Man::name))
    })
    .one_of(|| PIECES[1..6].into()),
    Field::of_ply("castle", Text, "short or long, for castling", |of, _| {
        Cell::text(of.ply.castling().map(|wing| if wing.is_king_side() { "short" } else { "long" }))
    })
    .one_of(|| vec!["short", "long"]),
    Field::of_ply("mover", Text, "The name of the player who moves", |of, text| {
        built(text, |text| {
            text.extend(of.game.player(of.ply.before.turn(), of.judge.replay.first_mover))
        })
    }),
    Field::of_ply("mover_elo", Integer, "That player's rating", |of, _| {
        Cell::integer(of.plies.subject.rating(of.ply.before.turn()))
    }),
    Field::of_ply("clock_before", Real, "Seconds left before the move", |of, _| {
        of.clock_before().map_or(Cell::Null, Cell::Milliseconds)
    })
    .in_comments(),
    Field::of_ply("phase", Text, "opening, middlegame or endgame", |of, _| {
        Cell::Text(of.ply.phase())
    })
    .one_of(|| vec!["opening", "middlegame", "endgame"]),
    Field::of_ply(
        "material_after",
        Text,
        "What each side has after the move, White first: KRP v KR",
        |of, text| built(text, |text| *text = of.ply.after.armies()),
    ),
    Field::of_ply(
        "epd_after",
        Text,
        "The position after the move, without its move counters",
        |of, text| built(text, |text| *text = of.ply.after.fen_without_counters()),
    ),
    Field::of_ply(
        "balance",
        Integer,
        "White's material minus Black's after the move, in pawns or men",
        |of, _| Cell::Integer(of.ply.after.balance()),
    ),
    Field::of_ply(
        "win_chance",
        Real,
        "White's chance to win after the move, from 0 to 100",
        |of, _| {
            Cell::hundredths(
                of.evaluation()
                    .map(|own| Prospect::new(own, of.ply.before.turn(), Color::White).win_chance()),
            )
        },
    )
    .in_comments(),
    Field::of_ply(
        "accuracy",
        Real,
        "How much of the mover's chance the move keeps, from 0 to 100",
        |of, _| Cell::hundredths(of.quality().map(MoveQuality::accuracy)),
    )
    .in_comments(),
    Field::of_ply(
        "judgement",
        Text,
        "inaccuracy, mistake or blunder, by the evaluations",
        |of, _| Cell::text(of.quality().and_then(MoveQuality::judgement).map(Judgement::name)),
    )
    .in_comments()
    .one_of(|| Judgement::ALL.iter().map(|one| one.name()).collect()),
    Field::of_ply(
        "best",
        Text,
        "The first move of the first variation that replaces the move",
        |of, text| {
            built(text, |text| {
                text.extend(of.better_line().next().map(|step| of.ply.before.spelled(step.played)))
            })
        },
    ),
    Field::of_ply(
        "time_left",
        Text,
        "The band of seconds that holds clock_before, such as 10-29",
        |of, _| {
            let seconds = of.clock_before().map(|time| time / 1000);
            Cell::text(
                seconds
                    .and_then(|seconds| TIME_BANDS.iter().find(|&&(limit, _)| seconds < limit))
                    .map(|&(_, name)| name),
            )
        },
    )
    .in_comments()
    .one_of(|| TIME_BANDS.map(|(_, name)| name).into()),
];

fn built(text: &mut String, write: impl FnOnce(&mut String)) -> Cell<'_> {
    write(text);
    if text.is_empty() { Cell::Null } else { Cell::Text(text) }
}
