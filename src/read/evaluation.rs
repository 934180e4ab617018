//! The value of `[%eval …]`: `0.21`, `0.21,14`, `0.21/14`, `17,14`, `#-3`, `-M3`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit0, digit1, one_of, u16 as number};
use nom::combinator::{all_consuming, map_res, opt, recognize};
use nom::sequence::preceded;

use super::engine::{self, ScorePerspective};
use super::{DASHES, Parsed, commands};
use crate::model::Game;

/// Engines give mates and tablebase wins as scores beyond this, each in its own way.
const MOST_CENTIPAWNS: f64 = 29_000.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Evaluation {
    Pawns(f64),
    /// Moves until mate, negative when Black gives it.
    Mate(i64),
}

/// What a whole number without a depth counts, which only the rest of its game can show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ScoreUnit {
    #[default]
    Pawns,
    Centipawns,
}

/// How one game writes its evaluations.
#[derive(Debug, Clone, Copy, Default)]
pub struct EvaluationStyle {
    pub unit: ScoreUnit,
    /// None if nothing shows whose side an engine's scores are from.
    pub engine_view: Option<ScorePerspective>,
    /// ChessGUI writes each engine's own score into `[%eval]`.
    commands_are_the_movers: bool,
}

impl EvaluationStyle {
    pub fn from_game(game: Game<'_>) -> Self {
        let unit = ScoreUnit::from_game(game);
        let score = |comment: &str| {
            let command = commands::find_all(comment).find(|command| command.name == "eval")?;
            Some((parse(command.value, unit)?, Some(ScorePerspective::White)))
        };
        let commands_are_the_movers = unit == ScoreUnit::Centipawns
            && ScorePerspective::by_signs(game, score) == Some(ScorePerspective::Mover);
        Self { unit, engine_view: ScorePerspective::from_game(game), commands_are_the_movers }
    }

    /// The value of an `[%eval]` behind a move, from White's side.
    pub fn command(self, value: &str, mover: shakmaty::Color) -> Option<Evaluation> {
        Some(self.turned(parse(value, self.unit)?, mover))
    }

    /// The value that `command` would read as `evaluation`.
    pub fn spelled(self, evaluation: Evaluation, mover: shakmaty::Color) -> String {
        match (self.turned(evaluation, mover), self.unit) {
            (Evaluation::Mate(moves), _) => format!("#{moves}"),
            (Evaluation::Pawns(pawns), ScoreUnit::Pawns) => format!("{pawns:.2}"),
            (Evaluation::Pawns(pawns), ScoreUnit::Centipawns) => format!("{:.0}", 100.0 * pawns),
        }
    }

    fn turned(self, evaluation: Evaluation, mover: shakmaty::Color) -> Evaluation {
        match evaluation {
            _ if mover.is_white() || !self.commands_are_the_movers => evaluation,
            Evaluation::Pawns(pawns) => Evaluation::Pawns(0.0 - pawns),
            Evaluation::Mate(moves) => Evaluation::Mate(-moves),
        }
    }

    /// Whether the comment seems to hold an evaluation or an engine's figures that no field gives.
    pub fn misses_figures(self, comment: &str) -> bool {
        let is_unread = |command: commands::CommentCommand<'_>| {
            command.name == "eval" && parse(command.value, self.unit).is_none()
        };
        commands::find_all(comment).any(is_unread) || engine::is_unread(comment, self.engine_view)
    }
}

impl ScoreUnit {
    fn from_game(game: Game<'_>) -> Self {
        let comments = game.tokens.iter().filter(|token| token.kind.is_comment());
        let all = comments.flat_map(|token| commands::find_all(game.words_of(token)));
        let mut unit = Self::Pawns;
        for value in all.filter(|command| command.name == "eval").map(|command| command.value) {
            if value.contains('.') {
                return Self::Pawns;
            }
            let is_large = |pawns: f64| pawns.abs() >= 20.0;
            if matches!(parse(value, Self::Pawns), Some(Evaluation::Pawns(pawns)) if is_large(pawns) || value.contains([',', '/']))
            {
                unit = Self::Centipawns;
            }
        }
        unit
    }
}

pub fn parse(value: &str, unit: ScoreUnit) -> Option<Evaluation> {
    let mate = (sign, one_of("#M"), sign, number)
        .map(|(outer, _, inner, moves)| (Some(outer * inner * i64::from(moves)), 0.0, true));
    let figure = recognize(alt((recognize((digit0, char('.'), digit1)), digit1)));
    let score =
        (sign, map_res(figure, |text: &str| text.parse::<f64>().map(|n| (n, text.contains('.')))))
            .map(|(sign, (size, has_point))| (None, sign as f64 * size, has_point));
    let depth = preceded((one_of(",/ "), opt(char(' ')), opt(char('d'))), digit1);
    let (_, ((mate, score, has_point), depth)) =
        all_consuming((alt((mate, score)), opt(depth))).parse(value).ok()?;
    match mate {
        Some(moves) => Some(Evaluation::Mate(moves)),
        None if has_point || depth.is_none() && unit == ScoreUnit::Pawns => {
            score.is_finite().then_some(Evaluation::Pawns(score))
        }
        None => (score.abs() < MOST_CENTIPAWNS).then(|| Evaluation::Pawns(score / 100.0)),
    }
}

/// That of a value that `parse` takes.
pub fn depth(value: &str) -> Option<u32> {
    value.rsplit_once([',', '/', ' '])?.1.trim_start_matches('d').parse().ok()
}

fn sign(input: &str) -> Parsed<'_, i64> {
    let sign = alt((char('+').map(|_| 1), one_of(DASHES).map(|_| -1)));
    opt(sign).map(|sign| sign.unwrap_or(1)).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_common_spellings() {
        for text in ["-0.21", "-0.21,14", "-0.21/14", "−0.21 14", "-21,14", "-.21"] {
            assert_eq!(parse(text, ScoreUnit::Pawns), Some(Evaluation::Pawns(-0.21)), "{text}");
        }
        for text in ["#-3", "-M3", "M-3", "-#3", "#-3,20"] {
            assert_eq!(parse(text, ScoreUnit::Pawns), Some(Evaluation::Mate(-3)), "{text}");
        }
        assert_eq!(parse("125", ScoreUnit::Centipawns), Some(Evaluation::Pawns(1.25)));
        assert_eq!(
            ["32762,20", "good", "0.2 or so"].map(|text| parse(text, ScoreUnit::Pawns)),
            [None; 3]
        );
    }
}
