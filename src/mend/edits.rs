//! Puts a solution into words, and into the record's own text.

use super::cut::comment;
use super::entries::{WrittenMoves, numbered};
use super::evidence::{Evidence, MoveOf, PositionOf};
use super::habits::{Habits, Readings};
use super::lines::Line;
use super::search::{Change, ChangeKind, MendAttempt};
use crate::model::message::{Label, Slip};
use crate::model::{Edit, Kind, Locale, Safety, Span, Words};
use crate::replay::Turn;
use crate::rules::Rules;

/// A suggestion names so many of the choices that its habits leave.
const MOST_CHOICES: usize = 4;

/// A move of the mended line.
struct Mended {
    place: usize,
    source: Option<usize>,
    /// Whether a comment keeps what was written.
    is_given: bool,
    turn: Turn,
    spelled: String,
}

pub struct Mending<'a> {
    written: &'a WrittenMoves<'a>,
    changes: Vec<Change>,
    line: Vec<Mended>,
    /// Each where it first shows, and then the choices that they leave.
    habits: Vec<(Span, Slip)>,
}

impl<'a> Mending<'a> {
    pub fn new<E: Evidence>(
        evidence: &E,
        start: &PositionOf<E>,
        written: &'a WrittenMoves<'a>,
        attempt: &MendAttempt<MoveOf<E>>,
        moves: &[MoveOf<E>],
    ) -> Self {
        let (mut position, mut line) = (start.clone(), Vec::new());
        for (ply, (item, &played)) in attempt.items.iter().zip(moves).enumerate() {
            let spelled = match (item.given, item.source) {
                (None, Some(source)) => written.text(source).to_owned(),
                _ => evidence.spell(&position, played),
            };
            let (place, source, is_given) = (item.place, item.source, item.given.is_some());
            line.push(Mended { place, source, is_given, turn: written.turn(ply), spelled });
            evidence.rules().play(&mut position, played);
        }
        let mut changes = attempt.changes.clone();
        changes.sort_unstable();
        Self { written, changes, line, habits: Vec::new() }
    }

    /// Writes the moves without their habits. A mere spelling leaves a comment only where it starts.
    pub fn respell<E: Evidence>(
        &mut self,
        evidence: &E,
        start: &PositionOf<E>,
        line: &Line<MoveOf<E>>,
        readings: &Readings,
        is_disputed: impl Fn(usize) -> bool,
    ) {
        let (mut position, mut known, mut choices) = (start.clone(), Habits::NONE, Vec::new());
        let (written, words) = (self.written, readings.spelled());
        for (ply, (own, meaning)) in self.line.iter_mut().zip(&line.plies).enumerate() {
            if let Some(source) = own.source.filter(|_| !own.is_given) {
                own.spelled = match meaning.spelling {
                    Some(token) => words.slice(words.tokens[token].span).to_owned(),
                    None => evidence.spell(&position, meaning.played),
                };
                let (span, new) = (written.span(source), meaning.habits.without(known));
                let is_choice = meaning.has_rivals && is_disputed(ply);
                own.is_given = is_choice || meaning.habits.meets(new | Habits::VAGUE);
                self.habits.extend(new.slips().map(|slip| (span, slip)));
                if is_choice {
                    let played = numbered(own.turn, &own.spelled);
                    choices.push((span, Slip::Instead { played, written: written.label(source) }));
                }
                known = known | new;
            }
            evidence.rules().play(&mut position, meaning.played);
        }
        self.habits.extend(choices.into_iter().take(MOST_CHOICES));
    }

    /// The moves that stand at an entry, or else those that are added in front of it.
    fn at(&self, place: usize, is_added: bool) -> impl Iterator<Item = &Mended> {
        self.line.iter().filter(move |ply| ply.place == place && ply.source.is_none() == is_added)
    }

    pub fn slips(&self) -> Vec<(Span, Slip)> {
        let written = self.written;
        let slip = |&Change { place, kind }: &Change| {
            let own =
                |is_added| phrase(self.at(place, is_added).map(|ply| (ply.turn, &*ply.spelled)));
            let slip = match kind {
                ChangeKind::Replaced => {
                    Slip::Instead { played: own(false), written: written.label(place) }
                }
                ChangeKind::Swapped(plies) => Slip::Swapped {
                    first: written.label(place),
                    second: written.label(place + plies),
                },
                ChangeKind::Columns(1) => {
                    Slip::Swapped { first: written.label(place), second: written.label(place + 1) }
                }
                ChangeKind::Columns(pairs) => Slip::Columns {
                    first: written.turn(place).number(),
                    last: written.turn(place + 2 * pairs - 1).number(),
                },
                ChangeKind::Dropped(count) => {
                    let dropped =
                        (place..place + count).map(|at| (written.turn(at), written.text(at)));
                    Slip::Without { moves: phrase(dropped) }
                }
                ChangeKind::Added(_) => Slip::Adding { moves: own(true) },
            };
            (written.span(place), slip)
        };
        self.habits.iter().cloned().chain(self.changes.iter().map(slip)).collect()
    }

    pub fn edits(&self, locale: Locale) -> Vec<Edit> {
        let (written, tokens, mut edits) = (self.written, &self.written.game.tokens, Vec::new());
        let mut edit =
            |span, replacement| edits.push(Edit { span, replacement, safety: Safety::Unsafe });
        let (mut is_shifted, mut left_out_from) = (false, None);
        for (place, entry) in written.list.iter().enumerate() {
            let (span, number) = (written.span(place), entry.number.map(|at| tokens[at].span));
            let end = self.glyphs_end(place);
            let Some(own) = self.at(place, false).next() else {
                let lead = number.filter(|_| entry.number == entry.token.checked_sub(1));
                let start = *left_out_from.get_or_insert(lead.unwrap_or(span).start);
                if place + 1 == written.list.len() || self.at(place + 1, false).next().is_some() {
                    let span = Span { start, end };
                    edit(span, comment(Label::LeftOut, written.game.slice(span), locale));
                    (is_shifted, left_out_from) = (true, None);
                }
                continue;
            };
            let added = phrase(self.at(place, true).map(|ply| (ply.turn, &*ply.spelled)));
            if !added.is_empty() {
                // Black's move needs no number behind White's.
                let added =
                    added.split_once("... ").filter(|_| place > 0).map_or(&*added, |rest| rest.1);
                let own_number = numbered(own.turn, "");
                let has_blank = number.is_some_and(|number| number.end < span.start);
                let own_number = if has_blank { own_number.trim_end() } else { &own_number };
                let lead = number.unwrap_or(span.part(0..0));
                edit(lead, format!("{added} {{{}}} {own_number}", Label::NotInRecord.said(locale)));
                is_shifted = true;
            } else if let Some(number) = number.filter(|_| is_shifted)
                && written.written_turn(place).is_some_and(|turn| turn != own.turn)
            {
                edit(number, numbered(own.turn, "").trim_end().to_owned());
            }
            if own.is_given || own.source != Some(place) {
                let (glyphs, original) = (
                    self.glyphs(own.source.unwrap_or(place)),
                    comment(Label::Written, written.text(place), locale),
                );
                edit(
                    Span { start: span.start, end },
                    format!("{}{glyphs} {original}", own.spelled),
                );
            } else if own.spelled != written.text(place) {
                edit(span, own.spelled.clone());
            }
        }
        edits
    }

    /// They go with their move if it changes place.
    fn glyphs(&self, place: usize) -> &str {
        let span = Span { start: self.written.span(place).end, end: self.glyphs_end(place) };
        self.written.game.slice(span)
    }

    /// A comment belongs behind the move's glyphs.
    fn glyphs_end(&self, place: usize) -> u32 {
        let (list, tokens) = (&self.written.list, &self.written.game.tokens);
        let next = list.get(place + 1).map_or(tokens.len(), |next| next.token);
        let following = tokens[list[place].last + 1..next].iter();
        let glyphs = following.take_while(|token| matches!(token.kind, Kind::Glyph(_)));
        glyphs.last().map_or(self.written.span(place).end, |token| token.span.end)
    }
}

/// `12... Nf6 13. Bb5`.
fn phrase<'a>(moves: impl Iterator<Item = (Turn, &'a str)>) -> String {
    let word = |(index, (turn, text)): (usize, (Turn, &str))| match index > 0 && turn.is_second() {
        true => text.to_owned(),
        false => numbered(turn, text),
    };
    moves.enumerate().map(word).collect::<Vec<_>>().join(" ")
}
