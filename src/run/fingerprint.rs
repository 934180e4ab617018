//! What recognises a finding again. Baselines store these, so all that goes into one is part of
//! that file format.

use shakmaty::Color;
use twox_hash::XxHash3_128;

use crate::check::results;
use crate::model::{Code, Finding, Game, Kind, KnownTag, Token, excerpt};
use crate::replay::Replay;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fingerprint {
    /// Version 1: the tags and the moves as they are written.
    OfText,
    /// Since version 2: what they mean, which `convert` does not change.
    OfMoves,
}

/// Of the kinds that are asked for.
pub struct Fingerprinters<'a>([Option<Fingerprinter<'a>>; 2]);

impl<'a> Fingerprinters<'a> {
    pub fn new(kinds: &[Fingerprint], game: Game<'a>, replay: &'a Replay) -> Self {
        Self(
            [Fingerprint::OfText, Fingerprint::OfMoves]
                .map(|kind| kinds.contains(&kind).then(|| Fingerprinter::new(kind, game, replay))),
        )
    }

    /// Findings must come in reading order.
    pub fn hash(&mut self, finding: &Finding) -> [u128; 2] {
        self.0.each_mut().map(|one| one.as_mut().map_or(0, |one| one.hash(finding)))
    }
}

struct Fingerprinter<'a> {
    kind: Fingerprint,
    game: Game<'a>,
    replay: &'a Replay,
    /// The game's identity, and the moves read so far.
    hasher: XxHash3_128,
    next_token: usize,
    /// The main-line moves yet to be read, the next one last, each with its first and last token.
    moves: Vec<(usize, usize, String)>,
    /// The moves since then that are not of the main line, or were not played.
    aside: XxHash3_128,
}

fn squares(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric() && *c != 'x').collect()
}

impl<'a> Fingerprinter<'a> {
    pub fn new(kind: Fingerprint, game: Game<'a>, replay: &'a Replay) -> Self {
        let (mut hasher, mut moves) = (XxHash3_128::new(), Vec::new());
        let parts = match kind {
            Fingerprint::OfText => ["Event", "Date", "Round", "White", "Black", "FEN"]
                .map(|name| game.stated(name).unwrap_or_default().into_owned())
                .into(),
            Fingerprint::OfMoves => {
                replay.each_ply(game, |_, ply| {
                    let mut played = String::new();
                    ply.write(&mut played);
                    moves.push((ply.step.token as usize, ply.step.last as usize, played));
                });
                moves.reverse();
                identity(game, replay)
            }
        };
        parts.iter().for_each(|part| hasher.write(format!("{part}\n").as_bytes()));
        Self { kind, game, replay, hasher, next_token: 0, moves, aside: XxHash3_128::new() }
    }

    fn hash(&mut self, finding: &Finding) -> u128 {
        let (game, code) = (self.game, finding.code);
        let is_before = |token: &&Token| token.span.start < finding.span.start;
        while let Some(token) = game.tokens.get(self.next_token).filter(is_before) {
            let written = || squares(game.slice(token.span));
            if let Some((_, last, played)) =
                self.moves.pop_if(|(first, ..)| *first == self.next_token)
            {
                self.hasher.write(format!("{played} ").as_bytes());
                (self.next_token, self.aside) = (last, XxHash3_128::new());
            } else if self.kind == Fingerprint::OfText && token.kind.is_readable_move() {
                self.hasher.write(written().as_bytes());
            } else if token.kind.is_move() {
                self.aside.write(written().as_bytes());
            }
            self.next_token += 1;
        }
        let (before, words) =
            (self.hasher.finish_128(), game.slice(finding.span).split_whitespace());
        let own = match (self.kind, code) {
            (Fingerprint::OfText, _) => excerpt(&words.take(20).collect::<String>()),
            // These are about a ply, however it is written.
            (_, Code::PlayedOn | Code::NullMove | Code::Clock) if finding.ply.is_some() => {
                format!("{:?}", finding.ply)
            }
            _ if finding.span == results::span(game) => {
                let tagged = game.known(KnownTag::Result).map(|(_, value)| value);
                let conflict = tagged.filter(|_| code == Code::ResultConflict).unwrap_or_default();
                results::RecordedResult::from_game(game, self.replay.first_mover)
                    .score()
                    .text()
                    .to_owned()
                    + conflict
            }
            (_, Code::TerminationMismatch) => squares(game.slice(finding.span)),
            _ => format!("{:x} {}", self.aside.finish_128(), words.collect::<String>()),
        };
        XxHash3_128::oneshot(format!("{before:x} {code} {own}").as_bytes())
    }
}

/// A tag that is missing, `?` or `????.??.??` is the same. Where the tags do not single out the
/// game, its moves do.
fn identity(game: Game<'_>, replay: &Replay) -> Vec<String> {
    let [event, site, date, round] =
        ["Event", "Site", "Date", "Round"].map(|name| game.stated(name));
    let [white, black] = Color::ALL.map(|side| game.player(side, replay.first_mover));
    let is_known = |value: &str| value.contains(|c| !matches!(c, '?' | '.' | '-'));
    let mut parts: Vec<String> = [date, round, white, black, event, site]
        .map(|value| value.filter(|value| is_known(value)).unwrap_or_default().into_owned())
        .into();
    if parts[..4].iter().any(String::is_empty) {
        let played = replay.steps.last().map_or(0, |step| step.last as usize + 1);
        let unplayed = game
            .line_from(played)
            .filter(|(_, token)| token.kind.is_move() && token.kind != Kind::UnknownMove);
        parts.push(replay.main_line(game, usize::MAX));
        parts.extend(unplayed.map(|(_, token)| squares(game.slice(token.span))));
    }
    parts.push(match &replay.start {
        Some(start) => start.fen_without_counters(),
        None => game.stated("FEN").unwrap_or_default().into_owned(),
    });
    parts
}
