//! What match programs write behind an engine's move, such as `-0.20/11 0.29s, tl=8.4s`.
//! `docs/data.md` lists the programs and their forms.

use std::sync::LazyLock;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::{char, multispace0, multispace1, u32 as number, u64 as large};
use nom::combinator::{all_consuming, opt, recognize, rest};
use nom::sequence::{delimited, preceded, terminated};
use regex::Regex;
use shakmaty::Color;

use super::evaluation::{self, Evaluation, ScoreUnit};
use super::time_control::seconds;
use super::{Parsed, commands};
use crate::model::{Game, Kind};

/// Whose side a score is from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScorePerspective {
    Mover,
    White,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct EngineScore {
    value: Evaluation,
    /// What the form of the comment suggests.
    view: Option<ScorePerspective>,
    /// Whether the comment names the view, as `wv=` does.
    is_view_stated: bool,
    /// Whether a mate counts moves, and not plies.
    counts_moves: bool,
}

/// Times are in milliseconds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct EngineComment {
    score: Option<EngineScore>,
    pub depth: Option<u32>,
    pub spent: Option<i64>,
    pub clock: Option<i64>,
    pub nodes: Option<u64>,
    pub nodes_per_second: Option<u64>,
}

impl EngineComment {
    /// From White's side, and for the position after the move. A mate on the board has none.
    pub fn evaluation(
        &self,
        mover: Color,
        game_view: Option<ScorePerspective>,
    ) -> Option<Evaluation> {
        let score = self.score?;
        let view = if score.is_view_stated { score.view } else { game_view }?;
        let sign = if view == ScorePerspective::Mover { mover.fold_wb(1, -1) } else { 1 };
        match score.value {
            Evaluation::Pawns(pawns) => Some(Evaluation::Pawns(pawns * sign as f64 + 0.0)),
            Evaluation::Mate(distance) => {
                let winner = (sign * distance).signum();
                let moves = match score.counts_moves {
                    true => distance.abs() - i64::from(winner == mover.fold_wb(1, -1)),
                    false => distance.abs() / 2,
                };
                (moves > 0).then_some(Evaluation::Mate(winner * moves))
            }
        }
    }
}

impl ScorePerspective {
    /// Programs have a setting for it, so the scores outweigh the form: two engines that agree on
    /// a clear lead write opposite signs from the mover's side, and equal ones from White's.
    pub(super) fn from_game(game: Game<'_>) -> Option<Self> {
        Self::by_signs(game, |comment| parse(comment)?.score.map(|score| (score.value, score.view)))
    }

    /// `score` gives a comment's evaluation as it is written, and the view that its form suggests.
    pub(super) fn by_signs(
        game: Game<'_>,
        score: impl Fn(&str) -> Option<(Evaluation, Option<Self>)>,
    ) -> Option<Self> {
        let (mut last, mut current, mut by_form) = (None, None, None);
        let (mut equal, mut opposite) = (0, 0);
        for (_, token) in game.line_from(0) {
            if token.kind.is_move() {
                last = current.take();
            } else if token.kind == Kind::Comment
                && let Some((value, view)) = score(game.words_of(token))
            {
                by_form = by_form.or(view);
                current = match value {
                    Evaluation::Pawns(pawns) => (pawns.abs() >= 1.0).then_some(pawns > 0.0),
                    Evaluation::Mate(distance) => Some(distance > 0),
                };
                let agrees = last.zip(current).map(|(last, current)| last == current);
                equal += u32::from(agrees == Some(true));
                opposite += u32::from(agrees == Some(false));
            }
        }
        let least = if by_form.is_some() { 6 } else { 2 };
        match (equal >= least.max(4 * opposite), opposite >= least.max(4 * equal)) {
            (true, _) => Some(Self::White),
            (_, true) => Some(Self::Mover),
            _ => by_form,
        }
    }
}

pub fn parse(comment: &str) -> Option<EngineComment> {
    let mut parts = parts(comment);
    let first = parts.next().filter(|first| !first.starts_with('['))?;
    let mut found = head(first).or_else(|| setting(first).map(|_| EngineComment::default()))?;
    // Older fastchess puts a comma in front of the time.
    if let Some(time) = parts.next().and_then(whole_time).filter(|_| found.spent.is_none()) {
        found.spent = Some(time);
        found.score =
            found.score.map(|score| EngineScore { view: Some(ScorePerspective::Mover), ..score });
    }
    for (key, value) in self::parts(comment).filter_map(setting) {
        let of_white = |is_view_stated| {
            score(value).map(|score| EngineScore {
                view: Some(ScorePerspective::White),
                is_view_stated,
                ..score
            })
        };
        match key {
            "d" => found.depth = value.parse().ok(),
            "mt" => found.spent = time(value),
            "tl" => found.clock = time(value),
            "n" => found.nodes = value.parse().ok(),
            "s" | "nps" => found.nodes_per_second = speed(value),
            "wv" => found.score = of_white(true),
            "ev" => found.score = found.score.or_else(|| of_white(false)),
            _ => {}
        }
    }
    // A lone `n=3` may be anybody's remark.
    (found.score.is_some() || found.spent.or(found.clock).is_some()).then_some(found)
}

/// Whether the comment looks like an engine's figures, and its score is not read.
pub(super) fn is_unread(comment: &str, game_view: Option<ScorePerspective>) -> bool {
    static FIGURES: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let score = r"^\s*(?:\([^)]*\)\s*)?(?:[+-]?\d+\.\d\d|[+-]\d+|[+-]?[M#]-?\d+)(?:[/,\s]|$)";
        Regex::new(&format!(r"{score}|\d\.\d+/\d|(?:\b[a-z]{{1,8}}=[-+\d].*){{2}}")).ok()
    });
    match parse(comment) {
        Some(found) => {
            game_view.is_none() && found.score.is_some_and(|score| !score.is_view_stated)
        }
        None => FIGURES
            .as_ref()
            .is_some_and(|figures| figures.is_match(&commands::without(comment, |_| true))),
    }
}

/// A comment that `parse` takes, with only the chosen figures, and its words such as `White mates`.
pub fn keeping(comment: &str, evaluations: bool, times: bool) -> String {
    let kept = parts(comment).filter_map(|part| match (setting(part), head(part)) {
        (Some(("mt" | "tl" | "timeleft" | "latency", _)), _) => times.then(|| part.to_owned()),
        (Some(_), _) => evaluations.then(|| part.to_owned()),
        (None, Some(EngineComment { spent: None, .. })) => evaluations.then(|| part.to_owned()),
        (None, Some(EngineComment { spent: Some(spent), .. })) if times => {
            Some(format!("{}s", spent as f64 / 1000.0))
        }
        (None, Some(EngineComment { score: Some(_), depth, .. })) if evaluations => {
            let score = without_line(part).split(['/', ' ']).next()?;
            Some(depth.map_or(score.to_owned(), |depth| format!("{score}/{depth}")))
        }
        (None, Some(_)) => None,
        (None, None) => Some(part.to_owned()),
    });
    kept.collect::<Vec<_>>().join(", ")
}

fn parts(comment: &str) -> impl Iterator<Item = &str> {
    comment.split([',', ';']).map(str::trim).filter(|part| !part.is_empty())
}

fn setting(part: &str) -> Option<(&str, &str)> {
    let (key, value) = part.split_once('=')?;
    key.bytes().all(|byte| byte.is_ascii_alphanumeric()).then(|| (key, value.trim()))
}

/// Arena puts the engine's line in brackets, in front of the figures or behind them.
fn without_line(part: &str) -> &str {
    let line = || delimited(char::<_, ()>('('), take_till(|c| c == ')'), char(')'));
    let figures = delimited(opt(line()), take_till(|c| c == '('), opt(line()));
    all_consuming(figures).parse(part).map_or(part, |(_, figures)| figures.trim())
}

/// The score, the depth, the time and the nodes, as far as they are given.
fn head(part: &str) -> Option<EngineComment> {
    let part = without_line(part);
    if let Some(spent) = whole_time(part) {
        return Some(EngineComment { spent: Some(spent), ..EngineComment::default() });
    }
    let written = opt(take_till1::<_, _, ()>(|c: char| c == '/' || c.is_whitespace()));
    let selective = || preceded(char('/'), number);
    let depth = alt((
        terminated(selective(), opt(selective())).map(|depth| (depth, false)),
        delimited(multispace1, number, selective()).map(|depth| (depth, true)),
    ));
    let (_, (written, depth, figures)) =
        (written, opt(depth), preceded(multispace0, rest)).parse(part).ok()?;
    let (depth, is_openbench) = depth.unzip();
    let score = match written {
        Some(text) => Some(score(text)?),
        None => None,
    };
    let found = EngineComment { score, depth, ..EngineComment::default() };
    let with_score =
        |view, counts_moves| score.map(|score| EngineScore { view, counts_moves, ..score });
    if let Some(spent) = whole_time(figures) {
        return Some(EngineComment {
            score: with_score(Some(ScorePerspective::Mover), false),
            spent: Some(spent),
            ..found
        });
    }
    // Without a unit of time, `1990/91 5` could be anything.
    let written = written.filter(|text| depth.is_some() && text.contains(['.', 'M']))?;
    if figures.is_empty() {
        return Some(found);
    }
    let win_draw_loss = recognize((multispace1::<_, ()>, number, selective(), selective()));
    let with_nodes = terminated((number, preceded(multispace1, large)), opt(win_draw_loss));
    let (spent, nodes) = match all_consuming(with_nodes).parse(figures) {
        Ok((_, (milliseconds, nodes))) => (milliseconds.into(), Some(nodes)),
        Err(_) => {
            (commands::time_for(figures, Color::White).filter(|_| !figures.contains(' '))??, None)
        }
    };
    // ChessBase speaks for White, and is the one that writes no plus sign.
    let view = match written.as_bytes() {
        _ if nodes.is_some() => Some(ScorePerspective::Mover),
        [b'+', ..] => Some(ScorePerspective::Mover),
        [b'-', ..] => None,
        _ => written.contains(|c| matches!(c, '1'..='9')).then_some(ScorePerspective::White),
    };
    Some(EngineComment {
        score: with_score(view, is_openbench != Some(true)),
        spent: Some(spent),
        nodes,
        ..found
    })
}

fn score(text: &str) -> Option<EngineScore> {
    let value = evaluation::parse(text, ScoreUnit::Pawns)?;
    Some(EngineScore { value, view: None, is_view_stated: false, counts_moves: false })
}

fn with_unit(input: &str) -> Parsed<'_, i64> {
    alt((terminated(seconds, char('s')), terminated(number, tag("ms")).map(i64::from))).parse(input)
}

fn whole_time(text: &str) -> Option<i64> {
    all_consuming(with_unit).parse(text).ok().map(|(_, time)| time)
}

fn time(value: &str) -> Option<i64> {
    match value.contains(':') {
        true => commands::time_for(value, Color::White)?,
        false => whole_time(value).or_else(|| value.parse::<u32>().ok().map(i64::from)),
    }
}

fn speed(value: &str) -> Option<u64> {
    match value.strip_suffix("kN/s") {
        Some(thousands) => thousands.trim().parse::<u64>().ok()?.checked_mul(1000),
        None => value.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::Evaluation::{Mate, Pawns};
    use super::*;
    use crate::model::Findings;
    use crate::read::Reader;

    /// Of a move of Black's, in the view that its form suggests.
    fn evaluation(comment: &str) -> Option<Evaluation> {
        let found = parse(comment).unwrap();
        found.evaluation(Color::Black, found.score?.view)
    }

    #[test]
    fn each_program_gives_score_depth_and_time() {
        for comment in [
            "-0.20/11\n2s, tl=8.4s, White disconnects",
            "-0.20/11, 2.000s",
            "-0.20 11/17 2000 301200",
            "-0.20/11 2000 301200 100/800/100",
            "0.20/11 2",
            "d=11, mt=00:00:02, wv=0.20, ",
            "ev=0.20, d=11, mt=00:00:02",
            "-0.20/11 2s, ev=-0.20, wv=0.20",
        ] {
            let found = parse(comment).unwrap();
            assert_eq!(
                (evaluation(comment), found.depth, found.spent),
                (Some(Pawns(0.2)), Some(11), Some(2000)),
                "{comment}"
            );
        }
        for comment in
            ["(Nb8-c6 Ng1-f3) +0.20/11 1:02", "+0.20/11 62 (Nc6 Nf3)", "+0.2/11 62.0; book ends"]
        {
            assert_eq!(
                (evaluation(comment), parse(comment).unwrap().spent),
                (Some(Pawns(-0.2)), Some(62_000)),
                "{comment}"
            );
        }
        let found = parse("/0 0.100s, tl=10.000s, n=12, s=14 kN/s").unwrap();
        assert_eq!((found.score, found.spent, found.clock), (None, Some(100), Some(10_000)));
        assert_eq!((found.nodes, found.nodes_per_second), (Some(12), Some(14_000)));
    }

    #[test]
    fn a_mate_counts_from_the_position_after_the_move() {
        let mates = ["+M1/9 0s", "+M3/9 0s", "-M2/9 0s", "d=1, wv=-M5", "+M1/9 3", "+M2/9 3"];
        assert_eq!(
            mates.map(evaluation),
            [None, Some(Mate(-1)), Some(Mate(1)), Some(Mate(-2)), None, Some(Mate(-1))]
        );
    }

    #[test]
    fn the_scores_of_a_game_show_whose_side_they_are_from() {
        let view = |white: &str, black: &str| {
            let text = format!("Nf3 {{{white}}} Nf6 {{{black}}} ").repeat(4);
            ScorePerspective::from_game(Reader::small().read(&text, 0, &mut Findings::default()))
        };
        assert_eq!(view("+1.90/30 7s", "+1.91/30 7s"), Some(ScorePerspective::White));
        assert_eq!(view("+0.30/30 7s", "+0.31/30 7s"), Some(ScorePerspective::Mover));
        assert_eq!(view("1.90/30", "-1.91/30"), Some(ScorePerspective::Mover));
        assert_eq!(view("0.20/30", "0.21/30"), None);
    }

    #[test]
    fn prose_is_no_engine_output() {
        for comment in
            ["book", "n=3", "in the 1990s", "1990s style", "1990/91 5", "Better e8=Q, tl=5"]
        {
            assert_eq!((parse(comment), is_unread(comment, None)), (None, false), "{comment}");
        }
        for comment in ["0.20/11", "+0.31 d12 t140", "score=12 depth=3"] {
            assert!(is_unread(comment, None), "{comment}");
        }
    }

    #[test]
    fn figures_are_stripped_by_kind() {
        let comment = "+M1/9 0.1s, tl=2s, n=5, White mates";
        assert_eq!(keeping(comment, false, false), "White mates");
        assert_eq!(keeping(comment, false, true), "0.1s, tl=2s, White mates");
        assert_eq!(keeping(comment, true, false), "+M1/9, n=5, White mates");
    }
}
