//! Finds the runs of moves in prose, and notes how each is laid out.

use std::ops::Range;

use nom::Offset;

use super::move_number::turn;
use super::move_run::MoveRun;
use super::print;
use super::words::{SUPPOSING, is_among};
use crate::model::{Form, Game, Kind, ParsedGame, Span, Token};
use crate::read::{glyph, score, word};
use crate::replay::Turn;

/// So many words between two moves do not break the game's line: `Qe6 the only move 15. Bxd7+`.
const ASIDE_WORDS: usize = 3;
/// These lead into a variation as often as into the game's next move.
const LEADING_ON: &str = "after then with by see после затем після nach après tras dopo na po";

#[derive(Default)]
pub struct MoveRuns {
    /// Each run is a variation of its own, so that no look ahead leaves it.
    parsed: ParsedGame,
    pub list: Vec<MoveRun>,
}

impl MoveRuns {
    pub fn scan(text: &str, range: Range<usize>, is_bold_at: &dyn Fn(usize) -> bool) -> Self {
        let text = &text[..range.end];
        let mut scanner = Scanner {
            text,
            at: range.start,
            is_bold_at,
            runs: Self::default(),
            state: ScannerState::default(),
        };
        while scanner.at < text.len() {
            scanner.step();
        }
        scanner.end_line();
        let mut runs = scanner.runs;
        runs.list
            .chunk_by_mut(|one, next| one.paragraph == next.paragraph)
            .for_each(unfold_columns);
        let mut below = 0;
        for run in runs.list.iter_mut().rev().filter(|run| run.depth == 0) {
            run.bare_plies = if run.turn.is_none() { below + run.moves.len() } else { 0 };
            below = if run.adjoins { run.bare_plies } else { 0 };
        }
        runs
    }

    pub fn game<'a>(&'a self, text: &'a str) -> Game<'a> {
        Game { text, parsed: &self.parsed }
    }
}

/// A long game may be printed as two games side by side.
fn unfold_columns(paragraph: &mut [MoveRun]) {
    let is_beside = |pair: &[MoveRun]| {
        let jump = pair[0]
            .plies()
            .zip(pair[1].plies())
            .is_some_and(|(left, right)| right.start > left.end + 2);
        pair[1].column == 1 && pair[1].is_set_off() && jump
    };
    if paragraph.windows(2).filter(|pair| is_beside(pair)).count() > 1 {
        paragraph.sort_by_key(|run| run.column);
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    is_bold_at: &'a dyn Fn(usize) -> bool,
    runs: MoveRuns,
    state: ScannerState,
}

#[derive(Default)]
struct ScannerState {
    run: Option<MoveRun>,
    /// The last number in it, and how many moves have followed that.
    number: Option<(Turn, u32)>,
    depth: usize,
    is_bracket_bold: bool,
    /// The brackets in this paragraph that are never closed, once they have been looked for.
    unclosed: Option<Vec<usize>>,
    block: usize,
    paragraph: usize,
    line_has_prose: bool,
    column: usize,
    /// The first run since the last prose on this line.
    undecided: usize,
    /// Whether the last run ended the line above, in this paragraph.
    may_continue: bool,
    is_supposing: bool,
    /// The indent of this line, and the least in this paragraph.
    indent: usize,
    margin: usize,
    aside: Option<Aside>,
}

/// The words since the last run, as long as they could be a remark within the game's line.
struct Aside {
    run: usize,
    words: usize,
    undecided: usize,
}

impl Scanner<'_> {
    fn step(&mut self) {
        let rest = &self.text[self.at..];
        let first = rest.chars().next().unwrap_or(' ');
        if first.is_whitespace() {
            self.white_space(rest);
        } else if let Some((_, length)) = score::terminator(rest) {
            self.end_run();
            self.at += length;
        } else if !self.any_move(rest) && !self.number(rest) && !self.glyph(rest) {
            self.other(rest, first);
        }
    }

    fn white_space(&mut self, rest: &str) {
        let gap = &rest[..rest.len() - rest.trim_start().len()];
        let breaks = gap.matches('\n').count();
        if breaks > 0 {
            self.end_line();
        } else if let Some(run) = &mut self.state.run {
            run.is_tabular |= gap != " " && word::spaced_move(&rest[gap.len()..]).is_some();
        }
        if breaks > 1 {
            self.state.paragraph += 1;
            (self.state.is_supposing, self.state.aside) = (false, None);
            (self.state.depth, self.state.unclosed, self.state.may_continue) = (0, None, false);
        }
        if let Some((_, indent)) = gap.rsplit_once('\n') {
            let margin = if breaks > 1 { usize::MAX } else { self.state.margin };
            // Tabs part the cells of a table.
            let indent = if indent.contains('\t') { 0 } else { indent.len() };
            // An indented note may end without a full stop.
            let leaves_note = self.state.indent > margin
                && indent <= margin
                && turn(&rest[gap.len()..]).is_some();
            self.state.is_supposing &= !leaves_note;
            (self.state.indent, self.state.margin) = (indent, margin.min(indent));
        }
        self.at += gap.len();
    }

    fn end_line(&mut self) {
        self.end_run();
        let closing = &mut self.runs.list[self.state.undecided..];
        closing.iter_mut().for_each(|run| run.closes_line = true);
        // Moves that just wrap may have a hanging indent.
        if let [.., before, run] = &mut self.runs.list[..]
            && run.continues
            && run.closes_line
            && run.opens_line
        {
            run.is_inset &= before.is_inset
                || before.is_tight.zip(run.is_tight).is_some_and(|(one, other)| one != other);
        }
        let closing = &self.runs.list[self.state.undecided..];
        self.state.may_continue = !closing.is_empty();
        (self.state.undecided, self.state.line_has_prose, self.state.column) =
            (self.runs.list.len(), false, 0);
    }

    fn any_move(&mut self, rest: &str) -> bool {
        let Some((kind, length)) = self.move_at(rest, self.is_move_due()) else { return false };
        let is_bold = (self.is_bold_at)(self.at);
        let goes_on = self.state.run.as_ref().is_some_and(|run| {
            run.moves.is_empty()
                || run.is_bold == is_bold && (run.turn.is_none() || self.is_move_due())
        });
        if !goes_on {
            self.start_run(None);
        }
        let (ScannerState { run: Some(run), number, .. }, tokens) =
            (&mut self.state, &mut self.runs.parsed.tokens)
        else {
            return false;
        };
        if let Kind::Chess(text) = kind
            && !matches!(text.form, Form::CastleShort | Form::CastleLong)
        {
            run.is_long = Some(run.is_long == Some(true) || text.names_origin());
        }
        run.moves.push(tokens.len());
        tokens.push(Token { span: Span::new(self.at, self.at + length), kind });
        self.at += length;
        (run.span.end, run.is_bold) = (self.at, is_bold);
        *number = number.map(|(turn, moves)| (turn, moves + 1));
        true
    }

    fn is_move_due(&self) -> bool {
        self.state.run.is_some()
            && self
                .state
                .number
                .is_some_and(|(turn, moves)| moves + u32::from(turn.is_second()) < 2)
    }

    /// Where a move is due, a misprint counts too.
    fn move_at(&self, rest: &str, is_due: bool) -> Option<(Kind, usize)> {
        // These end no word of PGN.
        let near = &rest[..rest.floor_char_boundary(32)];
        let rest = near
            .find(|sign| sign == ']' || print::glyph(sign).is_some())
            .map_or(rest, |end| &rest[..end]);
        let restored =
            || print::restored_move(rest, is_due).map(|(kind, _, length)| (kind, length));
        match word::spaced_move(rest)
            .into_iter()
            .chain(restored())
            .max_by_key(|&(_, length)| length)
        {
            Some((Kind::Chess(text), _)) if text.form == Form::Null => None,
            // `de` is a word in many languages.
            Some((Kind::Chess(text), length)) if text.form == Form::FilesOnly => {
                let next = rest[length..].trim_start_matches(' ');
                let is_word = &rest[..length] == "de"
                    && next.starts_with(|c: char| c.is_ascii_alphabetic())
                    && word::spaced_move(next).is_none();
                (is_due && !is_word).then_some((Kind::Chess(text), length))
            }
            None if is_due
                && turn(rest)
                    .is_none_or(|(_, length)| rest[length..].starts_with(['-', ':', 'x'])) =>
            {
                word::misprint(rest)
                    .or_else(|| bracketed_misprint(rest))
                    .map(|length| (Kind::Unreadable, length))
            }
            found => found,
        }
    }

    fn number(&mut self, rest: &str) -> bool {
        let Some((turn, length)) = turn(rest) else { return false };
        let (written, next) = (&rest[..length], rest[length..].trim_start());
        let is_in_step = self.state.run.is_some()
            && self.state.number.is_some_and(|(last, moves)| {
                let due = last.after(moves);
                // Old books number Black's column too.
                due == turn || due.is_second() && due.number() == turn.number()
            });
        let has_sign = written.contains(['.', ')']);
        let Some((kind, _)) = self.move_at(next, has_sign || is_in_step) else { return false };
        if kind == Kind::Unreadable && !is_in_step && self.state.line_has_prose
            || !has_sign
                && !is_in_step
                && rest[..rest.offset(next)].contains('\n')
                && self.state.line_has_prose
        {
            return false;
        }
        let is_bold = (self.is_bold_at)(self.text.offset(next));
        match &mut self.state.run {
            Some(run) if is_in_step && run.is_bold == is_bold => {
                run.is_tabular |= self.text[..self.at].ends_with("  ")
            }
            _ => self.start_run(Some(turn)),
        }
        if let Some(run) = self.state.run.as_mut().filter(|_| has_sign && !turn.is_second()) {
            run.is_tight.get_or_insert(!rest[..rest.offset(next)].ends_with(char::is_whitespace));
        }
        self.at = self.text.offset(next);
        if !is_in_step || self.state.number.is_some_and(|(_, moves)| moves > 0) {
            self.state.number = self.state.number.map(|(last, moves)| (last.after(moves), 0));
        }
        true
    }

    fn glyph(&mut self, rest: &str) -> bool {
        let is_attached = self.state.run.as_ref().is_some_and(|run| run.span.end == self.at);
        let sign = rest.chars().next().filter(|_| is_attached);
        let in_font =
            sign.and_then(|sign| Some((Kind::Glyph(Some(print::glyph(sign)?)), sign.len_utf8())));
        let Some((run, (kind, length))) =
            self.state.run.as_mut().zip(in_font.or_else(|| glyph::parse(rest)))
        else {
            return false;
        };
        self.runs.parsed.tokens.push(Token { span: Span::new(self.at, self.at + length), kind });
        self.at += length;
        run.span.end = self.at;
        true
    }

    fn other(&mut self, rest: &str, first: char) {
        match first {
            '(' | '[' | '{' => {
                self.end_run();
                self.state.depth += usize::from(self.is_closed());
                self.state.is_bracket_bold = (self.is_bold_at)(self.at);
            }
            ')' | ']' | '}' => {
                self.end_run();
                self.state.depth = self.state.depth.saturating_sub(1);
            }
            '.' | '!' | '?' if self.state.depth == 0 => {
                self.state.is_supposing = false;
                // Moves that end a sentence are not carried on.
                if let Some(run) = &mut self.state.run {
                    run.ends_sentence = Some(run.moves.len());
                }
            }
            // ChessBase's sign for "better is".
            '¹' => {}
            _ if first.is_alphanumeric() => {
                let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(rest);
                return self.prose(word);
            }
            _ => {}
        }
        self.at += first.len_utf8();
    }

    fn prose(&mut self, word: &str) {
        self.at += word.len();
        let is_page_number = !self.state.line_has_prose
            && self.state.run.is_none()
            && word.bytes().all(|byte| byte.is_ascii_digit());
        if is_page_number || self.state.run.is_some() && ["ch", "mate"].contains(&word) {
            return;
        }
        self.end_run();
        // What stands in brackets does not disturb the layout.
        if self.state.depth == 0 {
            let word = word[..word.floor_char_boundary(32)].to_lowercase();
            self.state.is_supposing |= is_among(SUPPOSING, &word);
            self.state.aside.take_if(|aside| {
                aside.words += 1;
                aside.words > ASIDE_WORDS || self.state.is_supposing || is_among(LEADING_ON, &word)
            });
            (self.state.line_has_prose, self.state.may_continue) = (true, false);
            (self.state.undecided, self.state.block) = (self.runs.list.len(), self.state.block + 1);
        }
    }

    /// Whether the bracket that opens here is closed within its paragraph.
    fn is_closed(&mut self) -> bool {
        let (rest, at) = (&self.text[self.at..], self.at);
        let unclosed = self.state.unclosed.get_or_insert_with(|| {
            let paragraph = rest.split_inclusive('\n').take_while(|line| !line.trim().is_empty());
            let mut open = Vec::new();
            for (offset, byte) in rest.bytes().take(paragraph.map(str::len).sum()).enumerate() {
                match byte {
                    b'(' | b'[' | b'{' => open.push(at + offset),
                    b')' | b']' | b'}' => drop(open.pop()),
                    _ => {}
                }
            }
            open
        });
        unclosed.binary_search(&at).is_err()
    }

    fn start_run(&mut self, turn: Option<Turn>) {
        self.end_run();
        let state = &mut self.state;
        if let Some(aside) =
            state.aside.take_if(|_| state.depth == 0).filter(|aside| aside.words > 0)
        {
            let before = &self.runs.list[aside.run];
            let is_next = |plies: Range<u64>| {
                turn.map_or(plies.end % 2 == 1, |turn| turn.half_move() == plies.end)
            };
            if before.opens_line && before.plies().is_some_and(is_next) {
                (state.line_has_prose, state.undecided) = (false, aside.undecided);
            }
        }
        let previous = self.runs.list.last().filter(|_| state.may_continue);
        let continued = previous.filter(|previous| match (previous.plies(), turn) {
            _ if previous.ends_sentence == Some(previous.moves.len()) && !previous.opens_line => {
                false
            }
            _ if previous.is_inset && state.indent == state.margin => false,
            (Some(plies), Some(turn)) => plies.end == turn.half_move(),
            (None, Some(_)) => previous.opens_line || previous.continues,
            _ => true,
        });
        state.run = Some(MoveRun {
            span: self.at..self.at,
            turn,
            depth: state.depth,
            block: state.block,
            paragraph: state.paragraph,
            continues: continued.is_some(),
            adjoins: self.runs.list.last().is_some_and(|last| last.block == state.block),
            is_supposed: state.is_supposing,
            is_inset: (2..=4).contains(&(state.indent - state.margin)),
            opens_line: !state.line_has_prose
                && continued.is_none_or(|run| run.opens_line || run.depth > 0),
            column: state.column.saturating_sub(turn.is_none().into()),
            ..MoveRun::default()
        });
        state.column += usize::from(turn.is_some());
        state.number = turn.map(|turn| (turn, 0));
        self.runs.parsed.tokens.push(Token { span: Span::new(self.at, self.at), kind: Kind::Open });
    }

    fn end_run(&mut self) {
        if let Some(mut run) = self.state.run.take() {
            // Bold moves are the game's own, even in an aside.
            run.depth *= usize::from(!run.is_bold || self.state.is_bracket_bold);
            self.runs
                .parsed
                .tokens
                .push(Token { span: Span::new(self.at, self.at), kind: Kind::Close });
            if run.depth == 0 && !run.moves.is_empty() {
                self.state.aside = Some(Aside {
                    run: self.runs.list.len(),
                    words: 0,
                    undecided: self.state.undecided,
                });
            }
            self.runs.list.extend((!run.moves.is_empty()).then_some(run));
        }
    }
}

/// The length of a word such as `R-(B7)Kt7`, whose brackets are out of place.
fn bracketed_misprint(input: &str) -> Option<usize> {
    let word = input[..input.floor_char_boundary(16)]
        .split_whitespace()
        .next()?
        .trim_end_matches([',', '.', ';']);
    let (piece, rest) = word.split_once('(')?;
    let is_move_like = piece.starts_with(char::is_uppercase)
        && piece.len() <= 4
        && rest.contains(')')
        && rest.contains(char::is_numeric);
    is_move_like.then_some(word.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run's first ply, its length, and whether it is set off.
    fn runs(text: &str) -> Vec<(Option<u64>, usize, bool)> {
        let list = MoveRuns::scan(text, 0..text.len(), &|_| false).list;
        list.iter()
            .map(|run| (run.turn.map(Turn::half_move), run.moves.len(), run.is_set_off()))
            .collect()
    }

    #[test]
    fn prose_and_brackets_part_runs() {
        assert_eq!(
            runs("1. e2—e4, e7—e5; 2. Кg1—f3.\nЛучше 2. d4 ed (2... d6)"),
            [(Some(0), 3, true), (Some(2), 2, false), (Some(3), 1, false)]
        );
        assert_eq!(runs("(3) ..., Kt-f6; (4) o-o is good"), [(Some(5), 2, false)]);
        assert_eq!(runs("2. Q. to her 2d.    2. Castles.[A]"), [(Some(2), 2, true)]);
        assert_eq!(runs("In 1858, at 21, he won 8-3."), [(None, 1, false)]);
    }

    #[test]
    fn columns_side_by_side_are_read_downwards() {
        let firsts: Vec<_> =
            runs("1 e4 e5  4 d3 d6\n2 a3 a6  5 h3 h6\n3 b3 b6").iter().map(|run| run.0).collect();
        assert_eq!(firsts, [0, 2, 4, 6, 8].map(Some));
    }
}
