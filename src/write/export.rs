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
        // PDN 3.0 keeps the result in its tag.
        _ if judge.replay.is_draughts() => "*",
        score => score.terminator(),
    };
    movetext::write(game, &judge.replay, terminator, options, out);
    out.push('\n');
}

/// Appends text from between games as `%` lines, which every reader passes over.
pub fn write_interlude(text: &str, options: &Options, out: &mut String) {
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    if options.strips(Strip::Comments) || options.is_bare {
        return;
    }
    let mut is_in_paragraph = false;
    // An empty line at the end closes the last paragraph.
    let lines = text.lines().flat_map(|line| line.split('\r')).chain([""]);
    for line in lines.map(|line| line.trim_matches(is_blank)) {
        if !line.is_empty() {
            let line = line.replace(char::is_control, " ");
            out.extend([if line.starts_with('%') { "" } else { "% " }, &line, "\n"]);
        } else if is_in_paragraph {
            out.push('\n');
        }
        is_in_paragraph = !line.is_empty();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_between_games_keeps_its_paragraphs() {
        let mut out = String::new();
        write_interlude("\r\nOne\r\n% two\r\n\r\n \r\nThree", &Options::default(), &mut out);
        assert_eq!(out, "% One\n% two\n\n% Three\n\n");
    }
}
