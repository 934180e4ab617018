//! The prose of a game: what of it is kept, and where it ends.

use std::ops::Range;
use std::sync::LazyLock;

use nom::Offset;
use regex::Regex;

use super::move_run::MoveRun;
use super::players;
use super::words::{lower_words, mentions, paragraphs, side, squeezed};
use crate::document::DocumentText;
use crate::model::Score;
use crate::read::score;

/// How much may follow the last move and still be about the game, in bytes.
const MAX_AFTERWORD: usize = 6000;

/// The text as a comment can hold it, without page numbers, footnote marks and diagrams.
pub fn cleaned(text: &str) -> String {
    static MARKS: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"\[(?:[A-Z]{1,2}|\*|(?:Pg\.? )?\d{1,4}|Illustration[^\]\n]*)\]|\{\d{1,4}\}")
            .ok()
    });
    let text = MARKS.as_ref().map_or(text.into(), |marks| marks.replace_all(text, ""));
    let text = super::print::with_figurines(&text);
    let text = squeezed(&text.lines().filter(|line| is_prose(line)).collect::<Vec<_>>().join(" "));
    let text = text.trim_start_matches(|c: char| " .,;:*".contains(c));
    text.replace('{', "(").replace('}', ")").replace("[%", "[")
}

fn is_prose(line: &str) -> bool {
    let words: Vec<_> = lower_words(line).collect();
    let is_board = line.matches('|').count() > 3
        || line.split_whitespace().any(|word| word.matches('/').count() == 7);
    let is_caption = words.len() == 1 && mentions(line, "diagram диаграмм");
    let is_edge = words.iter().all(|word| word.chars().count() == 1)
        && (words.len() > 7
            || line
                .split_whitespace()
                .all(|word| word.len() < 5 && !word.contains(char::is_alphabetic)));
    let is_column_head = words.len() > 1 && words.iter().all(|word| side(word).is_some());
    !(is_board || is_caption || is_edge || is_column_head)
}

/// How far the text behind a game's last move could be about it. `runs` are those that follow.
fn reach(page: &DocumentText, rest: Range<usize>, runs: &[MoveRun]) -> (usize, Option<usize>) {
    let limit = page.text.floor_char_boundary(rest.end.min(rest.start + MAX_AFTERWORD));
    let mut near = runs.iter().take_while(|run| run.span.start < limit);
    let next_game =
        near.find(|run| super::follow::may_start(run)).map(|run| run.span.start.max(rest.start));
    let next_title = page.titles_in(rest.start..limit).next().map(|title| title.start);
    (next_game.into_iter().chain(next_title).fold(limit, usize::min), next_game)
}

/// A score on a line of its own, behind the closing notes and before the next heading.
pub fn lone_score(page: &DocumentText, rest: Range<usize>, runs: &[MoveRun]) -> Option<Score> {
    let lines = page.text[rest.start..reach(page, rest, runs).0].lines().map(str::trim);
    let whole = |line: &str| score::terminator(line).filter(|&(_, length)| length == line.len());
    lines
        .take_while(|line| line.len() > 200 || players::named_in(line).is_none())
        .find_map(whole)
        .map(|(score, _)| score)
}

/// The end of what is said about a game behind its last move.
pub fn afterword_end(page: &DocumentText, rest: Range<usize>, runs: &[MoveRun]) -> usize {
    let (limit, next_game) = reach(page, rest.clone(), runs);
    let near = || runs.iter().take_while(|run| run.span.start < limit);
    let (text, mut end, mut count) = (&page.text[rest.start..limit], rest.start, 0);
    for paragraph in paragraphs(text) {
        let start = rest.start + text.offset(paragraph);
        let (range, is_own) =
            (start..start + paragraph.len(), !text[..start - rest.start].contains('\n'));
        let has_moves = near().any(|run| run.turn.is_some() && range.contains(&run.span.start));
        let is_heading = paragraph.len() < 320 && players::are_named(paragraph)
            || !paragraph.contains(char::is_lowercase);
        let leads_on = Some(range.end) == next_game;
        let is_about_game = count == 0 || has_moves || paragraph.trim_start().starts_with('[');
        if !is_own && !cleaned(paragraph).is_empty() && (is_heading || leads_on || !is_about_game) {
            break;
        }
        count += usize::from(!is_own && !cleaned(paragraph).is_empty());
        end = range.end;
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_prose_is_kept() {
        let note = ".[A]\n\nA {fine} move, {12} as\n\n  87\n\n| r | | b | k |\n a b c d e f g h\nDiagram 3\n9. d4 shows.";
        assert_eq!(cleaned(note), "A (fine) move, as 9. d4 shows.");
    }
}
