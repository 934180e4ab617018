//! A whole record in PGN export format or PDN 3.0.

use super::{Options, Strip, movetext, tags};
use crate::check::Judge;
use crate::model::{Game, Score};

/// Appends a game that has no errors, and a blank line.
pub fn write_game(game: Game<'_>, judge: &Judge, options: &Options, out: &mut String) {
    if options.is_bare {
        return movetext::write_bare(game, &judge.replay, options, out);
    }
    tags::write(game, judge, options, out);
    out.push('\n');
    let terminator = match Score::of(judge.verdict.result, judge.replay.first_mover) {
        // PDN 3.0 keeps the result in its tag, and in chess `0-0` would be castling.
        score if judge.replay.is_draughts() || score == Score::Neither => "*",
        score => score.text(),
    };
    movetext::write(game, &judge.replay, terminator, options, out);
    out.push('\n');
}

/// Appends text from between games as `%` lines, which every reader passes over.
pub fn write_interlude(text: &str, options: &Options, out: &mut String) {
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let lines = text
        .split(['\n', '\r'])
        .map(|line| line.trim_matches(is_blank))
        .filter(|line| !line.is_empty());
    let start = out.len();
    for line in lines.filter(|_| !options.strips(Strip::Comments) && !options.is_bare) {
        let line = line.replace(char::is_control, " ");
        out.extend([if line.starts_with('%') { "" } else { "% " }, &line, "\n"]);
    }
    if out.len() > start {
        out.push('\n');
    }
}
