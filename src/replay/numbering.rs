//! Move numbers, and the `move-number` finding.

use crate::model::message::Problem;
use crate::model::{Code, Finding, Findings, Game, Kind, KnownTag, Safety, Token, excerpt};

/// A place in the numbering: a move number, and which of its two halves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Turn(u64);

impl Turn {
    pub const fn new(number: u32, is_second: bool) -> Self {
        Self(2 * number.saturating_sub(1) as u64 + is_second as u64)
    }

    /// That of a game which starts from this position. A draughts position has no move number.
    pub fn starting_from(board: &super::Board) -> Self {
        match board {
            super::Board::Chess(_, position) => {
                Self::new(position.move_number(), position.turn().is_black())
            }
            super::Board::Draughts(rules, position) => {
                Self::new(1, position.turn() != rules.first_mover)
            }
        }
    }

    pub const fn number(self) -> u64 {
        self.0 / 2 + 1
    }

    pub const fn is_second(self) -> bool {
        self.0 % 2 == 1
    }

    pub const fn half_move(self) -> u64 {
        self.0
    }

    pub const fn after(self, plies: u32) -> Self {
        Self(self.0 + plies as u64)
    }

    /// Where the record's own numbers start, for a position that does not say.
    pub(super) fn as_written(
        game: Game<'_>,
        from: usize,
        is_second: bool,
        is_draughts: bool,
    ) -> Self {
        let kinds = game.line_from(from).take(32).map(|(_, token)| token.kind);
        let mut kinds = kinds.filter(|kind| kind.is_move() || matches!(kind, Kind::Number { .. }));
        let (first, second, third) = (kinds.next(), kinds.next(), kinds.next());
        let Some(Kind::Number { value, ellipsis }) = first else { return Self::new(1, is_second) };
        // Draughts problems often number from whichever side starts.
        let is_second = match third {
            _ if !is_draughts || second == Some(Kind::UnknownMove) => is_second,
            Some(Kind::Number { value: next, .. }) => next != value,
            _ => ellipsis,
        };
        Self::new(value, is_second)
    }
}

/// What a line of play's numbers have shown so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Numbering {
    /// How far off the last number was, so that one skipped number gives one finding.
    drift: i64,
    /// The number at which they began to be off by that much.
    jump: Option<u32>,
    /// The hops that were written as moves of their own, which some sites count.
    hops: u32,
}

impl Numbering {
    pub const fn is_in_step(self) -> bool {
        self.drift == 0
    }

    pub fn count_hops(&mut self, tokens: &[Token]) {
        self.hops += tokens.iter().filter(|token| token.kind.is_move()).count() as u32;
    }

    /// Checks the number in front of a move.
    #[inline]
    pub fn check(
        &mut self,
        game: Game<'_>,
        token: &Token,
        turn: Turn,
        ply: u32,
        findings: &mut Findings,
    ) {
        let Kind::Number { value, ellipsis } = token.kind else { return };
        let (known_drift, is_wrong_half) = (self.drift, ellipsis && !turn.is_second());
        self.drift = i64::from(value) - turn.number() as i64;
        if self.drift != 0 || is_wrong_half {
            if self.hops > 0 && u64::from(value) == turn.after(self.hops).number() {
                self.drift = 0;
                return;
            }
            let is_new = is_wrong_half || self.drift != known_drift;
            if self.drift != known_drift {
                // A set-up position may simply be numbered from elsewhere.
                let is_given_start = ply == 1 && game.known_tag(KnownTag::Fen).is_some();
                self.jump = (self.drift != 0 && !is_given_start).then_some(value);
            }
            // Numbers that jump and stay shifted are the only trace of a lost pair of moves.
            let stays_shifted = self.drift != 0 && self.jump.is_some_and(|jump| jump != value);
            let safety = if stays_shifted { Safety::Unsafe } else { Safety::Safe };
            report(game, token, turn, is_new.then_some(ply), safety, findings);
        }
    }
}

#[cold]
fn report(
    game: Game<'_>,
    token: &Token,
    turn: Turn,
    ply: Option<u32>,
    safety: Safety,
    findings: &mut Findings,
) {
    let (written, number) = (game.slice(token.span), turn.number());
    let dots = match token.kind {
        Kind::Number { ellipsis: true, .. } if !turn.is_second() => ".",
        _ => written.trim_start_matches(|c: char| c.is_ascii_digit()),
    };
    if let Some(ply) = ply {
        let due = format!("{number}{}", if turn.is_second() { "..." } else { "." });
        let problem = Problem::Misnumbered { due, written: excerpt(written) };
        findings.push(Finding::new(token.span, problem).at_ply(ply));
    }
    findings.edit(Code::MoveNumber, safety, token.span, format!("{number}{dots}"));
}
