//! The main line as it was written, legal or not.

use crate::model::{Finding, Game, Kind, Link, Span, excerpt};
use crate::replay::{Replay, Turn, unknown};

/// Several times the longest game ever played. A longer line is not searched.
pub const MAX_PLIES: usize = 2000;

/// What stands for one turn of play.
#[derive(Debug, Clone, Copy)]
pub struct WrittenMove {
    pub token: usize,
    /// A capture may have a token for each hop.
    pub last: usize,
    /// The token of its own move number.
    pub number: Option<usize>,
    /// By how many plies the next number that the record gives jumps ahead.
    pub jump: i64,
}

pub struct WrittenMoves<'a> {
    pub game: Game<'a>,
    pub list: Vec<WrittenMove>,
    /// How many of them are legal as they stand.
    pub legal: usize,
    pub first_turn: Turn,
    pub has_numbers: bool,
}

impl<'a> WrittenMoves<'a> {
    /// None unless a move breaks the main line.
    pub fn from_game(game: Game<'a>, replay: &Replay) -> Option<Self> {
        let queries = unknown::queries(game);
        let mut steps = replay.steps.iter().peekable();
        let has_hops = replay.steps.iter().any(|step| step.last > step.token);
        let (mut list, mut number) = (Vec::<WrittenMove>::new(), None);
        for (index, token) in game.line_from(0) {
            let previous = list.last_mut();
            match token.kind {
                _ if previous.as_ref().is_some_and(|previous| index <= previous.last) => {}
                // The search knows one start only.
                Kind::SetUp => return None,
                Kind::Number { .. } => number = Some(index),
                Kind::UnknownMove if previous.is_none() && replay.first_turn.is_second() => {
                    number = None;
                }
                kind if has_hops
                    && steps.peek().is_none()
                    && let Some(previous) = previous
                    && is_next_hop(game.tokens[previous.last].kind, kind) =>
                {
                    (previous.last, number) = (index, None);
                }
                kind if kind.is_move() || queries.binary_search(&index).is_ok() => {
                    let step = steps.next_if(|step| step.token as usize == index);
                    let last = step.map_or(index, |step| step.last as usize);
                    list.push(WrittenMove { token: index, last, number: number.take(), jump: 0 });
                }
                _ => {}
            }
            if list.len() > replay.steps.len() + MAX_PLIES {
                break;
            }
        }
        while list.pop_if(|entry| game.tokens[entry.token].kind == Kind::UnknownMove).is_some() {}
        let has_numbers = list.iter().any(|entry| entry.number.is_some());
        let (legal, first_turn) = (replay.steps.len(), replay.first_turn);
        let mut entries = Self { game, list, legal, first_turn, has_numbers };
        entries.note_jumps();
        (legal < entries.list.len()).then_some(entries)
    }

    fn note_jumps(&mut self) {
        let (mut since, mut drift) = (0, 0);
        for place in 0..self.list.len() {
            let Some(written) = self.written_turn(place) else { continue };
            let new_drift = written.half_move() as i64 - self.turn(place).half_move() as i64;
            self.list[since..=place].iter_mut().for_each(|entry| entry.jump = new_drift - drift);
            (since, drift) = (place + 1, new_drift);
        }
    }

    /// The turn that counting from the start gives.
    pub fn turn(&self, place: usize) -> Turn {
        self.first_turn.after(place as u32)
    }

    pub fn written_turn(&self, place: usize) -> Option<Turn> {
        match self.game.tokens[self.list[place].number?].kind {
            Kind::Number { value, ellipsis } => Some(Turn::new(value, ellipsis)),
            _ => None,
        }
    }

    pub fn breaks_at(&self, finding: &Finding) -> bool {
        finding.code.is_error()
            && finding.span == self.game.tokens[self.list[self.legal].token].span
            && finding.ply.is_some()
    }

    pub fn span(&self, place: usize) -> Span {
        let (entry, tokens) = (self.list[place], &self.game.tokens);
        Span { start: tokens[entry.token].span.start, end: tokens[entry.last].span.end }
    }

    pub fn text(&self, place: usize) -> &'a str {
        self.game.slice(self.span(place))
    }

    /// `12... Nf6`.
    pub fn label(&self, place: usize) -> String {
        numbered(self.turn(place), &excerpt(self.text(place)))
    }

    /// Whether nothing is known of the move but that there was one.
    pub fn is_blank(&self, place: usize) -> bool {
        matches!(self.game.tokens[self.list[place].token].kind, Kind::UnknownMove | Kind::Glyph(_))
    }
}

pub fn numbered(turn: Turn, text: &str) -> String {
    format!("{}{} {text}", turn.number(), if turn.is_second() { "..." } else { "." })
}

fn is_next_hop(previous: Kind, next: Kind) -> bool {
    match (previous, next) {
        (Kind::Draughts(one), Kind::Draughts(other)) => {
            one.to == other.from && one.link == Link::Capture
        }
        (Kind::Chess(one), Kind::Chess(other)) => {
            (one.to_file, one.to_rank) == (other.from_file, other.from_rank)
        }
        _ => false,
    }
}
