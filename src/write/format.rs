//! Lays a record's own tokens out anew. Only white space and move numbers change.

use std::collections::HashMap;

use super::layout::Lines;
use super::movetext::write_number;
use crate::check::Judge;
use crate::model::{Code, CodeSet, Findings, Game, Kind, Token};
use crate::read::{Reader, commands, comment, glyph};
use crate::replay::{Context, Replay, Turn, Visit};

/// The record in its one layout, or None if that would read differently. The game must be valid.
/// `following` is the start of what comes behind it.
pub fn formatted(
    game: Game<'_>,
    replay: &Replay,
    context: &Context,
    width: usize,
    following: &str,
) -> Option<String> {
    let (old, mut turns) = (game.slice(game.span), HashMap::new());
    replay.each_token(game, |visit| {
        if let Visit::Move(ply) = visit {
            turns.insert(ply.step.token as usize, ply.turn);
        }
    });
    // A number that is wrong, or has no move, may be the only trace of a lost move, or be part of a sentence.
    let mut next_turn = None;
    let is_right = |(index, token): (usize, &Token)| match token.kind {
        Kind::Number { value, .. } => {
            next_turn.is_some_and(|turn: Turn| u64::from(value) == turn.number())
        }
        kind if kind.is_comment() || kind == Kind::Filler => true,
        _ => {
            next_turn = turns.get(&index).copied();
            true
        }
    };
    let are_right = game.tokens.iter().enumerate().rev().all(is_right);
    let ways = are_right.then_some(Some(&turns)).into_iter().chain([None]);
    let reads_alike =
        |new: &String| reading(new, following, context) == reading(old, following, context);
    ways.map(|turns| lay_out(game, turns, width)).find(|new| new == old || reads_alike(new))
}

/// All that a record means, but for the white space and the numbers.
fn reading(record: &str, following: &str, context: &Context) -> impl PartialEq + use<> {
    let (mut reader, mut judge, mut findings) =
        (Reader::small(), Judge::default(), Findings::default());
    let text = [record, following].concat();
    let game = reader.read(&text, 0, &mut findings);
    judge.identify(game, context, &mut findings);
    judge.check(game, CodeSet::default(), &mut findings);
    let tags = game
        .tags
        .iter()
        .flat_map(|tag| [tag.name, tag.value])
        .map(|span| game.slice(span).to_owned());
    let tokens = game.tokens.iter().filter(|token| !is_numbering(game, token));
    let words = tokens
        .map(|token| (std::mem::discriminant(&token.kind), without_blanks(game.slice(token.span))));
    let replay = &judge.replay;
    let moves = replay.steps.iter().chain(&replay.side_steps).map(|step| step.played);
    let mut codes: Vec<_> = findings
        .list
        .iter()
        .map(|finding| finding.code)
        .filter(|&code| code != Code::MoveNumber)
        .collect();
    codes.sort();
    // The reader passes over some things as it does over blanks, such as the tags of HTML.
    let (mut signs, mut from) = (String::new(), game.span.start as usize);
    let numbers = game
        .tokens
        .iter()
        .filter(|token| is_numbering(game, token))
        .map(|token| token.span.range());
    for number in numbers.chain(std::iter::once(game.span.end as usize..0)) {
        signs += &without_blanks(&text[from..number.start]);
        from = number.end;
    }
    let rest = text.len() - game.span.end as usize;
    let (result, termination) = (judge.verdict.result, judge.verdict.termination);
    (
        tags.collect::<Vec<_>>(),
        words.collect::<Vec<_>>(),
        moves.collect::<Vec<_>>(),
        codes,
        signs,
        replay.variant,
        result,
        termination,
        rest,
    )
}

fn without_blanks(text: &str) -> String {
    text.replace(char::is_whitespace, "")
}

fn is_numbering(game: Game<'_>, token: &Token) -> bool {
    matches!(token.kind, Kind::Number { .. })
        || token.kind == Kind::Filler
            && game.slice(token.span).chars().all(|sign| ".…".contains(sign))
}

fn lines_of(text: &str) -> Vec<&str> {
    text.lines().flat_map(|line| line.split('\r')).map(str::trim_end).collect()
}

/// With `turns`, the moves are numbered anew.
fn lay_out(game: Game<'_>, turns: Option<&HashMap<usize, Turn>>, width: usize) -> String {
    let mut out =
        game.text[game.span.start as usize..game.first_span().start as usize].trim().to_owned();
    let last_tag = game.tags.last().map_or(0, |tag| tag.span.start);
    let among_tags = game.tokens.partition_point(|token| token.span.start < last_tag);
    write_tags(game, &game.tokens[..among_tags], &mut out);
    let mut writer = TokenWriter {
        game,
        lines: Lines::new(&mut out, width),
        width,
        is_interrupted: true,
        is_numbered: false,
    };
    if !game.tags.is_empty() && among_tags < game.tokens.len() {
        writer.lines.blank_line();
    }
    for (index, token) in game.tokens.iter().enumerate().skip(among_tags) {
        if turns.is_none() || !is_numbering(game, token) {
            writer.write(index, turns.and_then(|turns| turns.get(&index)).copied());
        }
    }
    writer.lines.end_line();
    // Tools that guard a repository allow no blank line at the end of a file.
    out.push_str(if game.is_followed { "\n" } else { "" });
    out.replace('\n', game.line_ending())
}

/// `others` are the comments in front of the tags and among them.
fn write_tags(game: Game<'_>, others: &[Token], out: &mut String) {
    let tags = game.tags.iter().map(|tag| {
        let (old, new) = (
            game.slice(tag.span),
            format!("[{} \"{}\"]", game.slice(tag.name), game.slice(tag.value)),
        );
        // To mend a tag is `fix`'s work.
        (
            tag.span,
            if without_blanks(old) == without_blanks(&new) {
                new
            } else {
                old.trim_end().to_owned()
            },
        )
    });
    let mut all: Vec<_> = tags
        .chain(others.iter().map(|token| (token.span, lines_of(game.slice(token.span)).join("\n"))))
        .collect();
    all.sort_by_key(|&(span, _)| span);
    for (index, (span, text)) in all.iter().enumerate() {
        out.extend([text, "\n"]);
        let is_title = game.tags.first().is_some_and(|first| *span < first.span);
        let gap = all
            .get(index + 1)
            .filter(|_| is_title)
            .map(|(next, _)| &game.text[span.end as usize..next.start as usize]);
        out.extend(gap.filter(|gap| gap.matches(game.line_ending()).count() > 1).map(|_| '\n'));
    }
}

struct TokenWriter<'a> {
    game: Game<'a>,
    lines: Lines<'a>,
    width: usize,
    /// Whether the second mover's move needs its number.
    is_interrupted: bool,
    /// Whether the last token was a number, which stays on the line of its move.
    is_numbered: bool,
}

impl TokenWriter<'_> {
    fn write(&mut self, index: usize, turn: Option<Turn>) {
        let game = self.game;
        let token = &game.tokens[index];
        let (text, previous) =
            (game.slice(token.span), index.checked_sub(1).map(|before| &game.tokens[before]));
        let on_one_line = || text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let is_behind_move = previous.is_some_and(|previous| previous.kind.is_move());
        let touches = previous.is_some_and(|previous| {
            previous.span.end == token.span.start && !is_numbering(game, previous)
        });
        let is_numbered =
            std::mem::replace(&mut self.is_numbered, matches!(token.kind, Kind::Number { .. }));
        match token.kind {
            Kind::Open => self.lines.open('('),
            Kind::Close => self.lines.close(')'),
            Kind::Escape => self.lines.whole_line(text),
            Kind::LineComment => {
                self.lines.word().push_str(text.trim_end());
                self.lines.end_line();
            }
            Kind::Comment if text.starts_with('{') && text.ends_with('}') => {
                let words = game.words_of(token).trim();
                match commands::without(words, |_| true).trim().is_empty() {
                    true => self.prose(&format!(
                        "{{{}}}",
                        words.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
                    )),
                    // A diagram in letters starts on a line of its own.
                    false
                        if words.contains('\n')
                            && text[1..].trim_start_matches(' ').starts_with(['\n', '\r']) =>
                    {
                        self.prose(text)
                    }
                    false => self.prose(&format!("{{{words}}}")),
                }
            }
            Kind::Comment | Kind::Stray => self.prose(text),
            Kind::Glyph(number)
                if !text.starts_with('$')
                    && (touches || is_behind_move && number.is_some_and(glyph::is_about_move)) =>
            {
                self.lines.attach().push_str(text)
            }
            Kind::Filler if touches => self.lines.attach().push_str(text),
            kind if kind.is_move() && is_numbered => {
                self.lines.attach().extend([" ", &on_one_line()])
            }
            _ => {
                let word = self.lines.word();
                turn.into_iter().for_each(|turn| write_number(turn, self.is_interrupted, word));
                word.push_str(&on_one_line());
            }
        }
        if !matches!(token.kind, Kind::Glyph(_) | Kind::Filler) {
            self.is_interrupted = !token.kind.is_move();
        }
    }

    /// The author's lines stay whole, unless they are too long for any line.
    fn prose(&mut self, text: &str) {
        let width = self.width;
        for (index, line) in
            lines_of(text).into_iter().flat_map(|line| wrapped(line, width)).enumerate()
        {
            if index > 0 {
                self.lines.end_line();
            }
            if line.is_empty() { self.lines.blank_line() } else { self.lines.word().push_str(line) }
        }
    }
}

/// Each part would come out of this unchanged.
fn wrapped(line: &str, width: usize) -> Vec<&str> {
    let may_break = |&at: &usize| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        !before.ends_with(char::is_whitespace)
            && !before.is_empty()
            && !after.starts_with(char::is_whitespace)
            && !comment::must_follow(before.rsplit(' ').next().unwrap_or(before), after)
    };
    let breaks = line.match_indices(' ').map(|(at, _)| at).filter(may_break).chain([line.len()]);
    let (mut parts, mut start, mut end, mut length) = (Vec::new(), 0, 0, 0);
    for at in breaks {
        let more = line[end..at].chars().count();
        if length + more > width && end > start {
            parts.push(&line[start..end]);
            (start, length) = (end + 1, more - 1);
        } else {
            length += more;
        }
        end = at;
    }
    parts.push(&line[start..]);
    parts
}
