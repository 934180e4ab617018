//! Applies the edits of findings to a record's own bytes, and checks the outcome by rereading it.

use crate::check::{Judge, portable};
use crate::input::Charset;
use crate::model::message::Problem;
use crate::model::{Code, CodeSet, Edit, Findings, Game, Kind, Safety, Span};
use crate::read::Reader;
use crate::replay::{Context, Replay};

/// One repair can uncover another, as the FEN of an odds game does its check marks.
const MAX_PASSES: usize = 4;

pub struct Repairer<'a> {
    pub context: &'a Context,
    pub charset: Charset,
    pub allows_unsafe: bool,
    /// The findings to repair.
    pub codes: CodeSet,
}

pub struct Repaired {
    pub bytes: Vec<u8>,
    pub text: String,
    pub edits: usize,
    /// The errors that are left.
    pub errors: Vec<Code>,
}

impl Repairer<'_> {
    /// Whether some repair is left out for being unsafe.
    pub fn withholds(&self, findings: &Findings) -> bool {
        // Nothing renumbers a game that is broken.
        let is_unsafe = |(code, edit): (Code, &Edit)| {
            edit.safety == Safety::Unsafe
                && self.codes.contains(code)
                && !(code == Code::MoveNumber && is_broken(findings))
        };
        !self.allows_unsafe && findings.edits().any(is_unsafe)
    }

    /// None if there is nothing to repair. Fails if a repair would change the game.
    pub fn repair(
        &self,
        game: Game<'_>,
        replay: &Replay,
        bytes: &[u8],
        findings: &Findings,
    ) -> Result<Option<Repaired>, Box<Problem>> {
        let mut edits = self.chosen(game, findings);
        if edits.is_empty() {
            return Ok(None);
        }
        let was_portable = !findings.has_errors() && portable::difference(game, replay).is_none();
        let mut repaired = Repaired {
            bytes: bytes.to_vec(),
            text: game.slice(game.span).to_owned(),
            edits: 0,
            errors: Vec::new(),
        };
        let (mut reader, mut judge, mut left) =
            (Reader::small(), Judge::default(), Findings::default());
        for _ in 0..MAX_PASSES {
            let changes = edits.iter().map(|edit| (edit.span, edit.replacement.clone()));
            repaired.bytes = splice(&repaired.bytes, &repaired.text, self.charset, changes)
                .map_err(|character| Problem::UnencodableRepair {
                    encoding: self.charset.name(),
                    character,
                })?;
            repaired.text = self.charset.decode(&repaired.bytes).into_owned();
            repaired.edits += edits.len();
            let again = reader.read(&repaired.text, 0, &mut left);
            judge.identify(again, self.context, &mut left);
            judge.check(again, CodeSet::default(), &mut left);
            let keeps_moves = judge.replay.steps.len() >= replay.steps.len()
                && judge
                    .replay
                    .steps
                    .iter()
                    .zip(&replay.steps)
                    .all(|(new, old)| new.played == old.played);
            if again.span.end as usize != repaired.text.len()
                || !keeps_moves
                || left.has_errors() && !findings.has_errors()
            {
                return Err(Problem::Misrepaired.into());
            }
            if let Some((_, misreading)) =
                was_portable.then(|| portable::difference(again, &judge.replay)).flatten()
                && game.terminator.is_some() == again.terminator.is_some()
            {
                return Err(Problem::RepairedUnportably { misreading }.into());
            }
            edits = self.chosen(again, &left);
            if edits.is_empty() {
                break;
            }
        }
        repaired.errors =
            left.list.iter().map(|finding| finding.code).filter(|code| code.is_error()).collect();
        Ok(Some(repaired))
    }

    /// In order, without overlaps, and with spans that count from the start of the record.
    fn chosen(&self, game: Game<'_>, findings: &Findings) -> Vec<Edit> {
        let is_shifted = findings.has_unsafe_edit(Code::MoveNumber);
        let keeps_numbers = is_broken(findings) || is_shifted && !self.allows_unsafe;
        // Scraps of tags may belong to a neighbour, and a terminator would make a game of them.
        let has_moves = game
            .tokens
            .iter()
            .any(|token| matches!(token.kind, Kind::Chess(_) | Kind::Draughts(_)));
        let is_scrap = !has_moves
            && [Code::BadTag, Code::StrayText, Code::Syntax]
                .into_iter()
                .any(|code| findings.has(code));
        let is_allowed = |&(code, edit): &(Code, &Edit)| {
            self.codes.contains(code)
                && !(is_scrap && code == Code::MissingResult)
                && (self.allows_unsafe || edit.safety == Safety::Safe)
                && !(keeps_numbers && code == Code::MoveNumber)
        };
        let mut edits: Vec<Edit> =
            findings.edits().filter(is_allowed).map(|(_, edit)| edit.clone()).collect();
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        for edit in &mut edits {
            (edit.span.start, edit.span.end) =
                (edit.span.start - game.span.start, edit.span.end - game.span.start);
        }
        edits
    }
}

/// Where a move is lost, the numbers may be right and the count wrong.
fn is_broken(findings: &Findings) -> bool {
    [Code::IllegalMove, Code::Syntax, Code::AmbiguousMove]
        .into_iter()
        .any(|code| findings.has(code))
}

/// Makes changes, whose spans are in order and point into `text`, in the bytes it came from.
/// Fails with a character that the encoding lacks.
pub fn splice(
    bytes: &[u8],
    text: &str,
    charset: Charset,
    changes: impl IntoIterator<Item = (Span, String)>,
) -> Result<Vec<u8>, char> {
    let charset = if charset.is_utf16() { Charset::Utf8 } else { charset };
    let (mut new, mut rest, mut done) = (Vec::new(), bytes, 0);
    for (span, replacement) in changes {
        let kept = charset.undecoded_len(&text[done..span.start as usize], rest);
        new.extend_from_slice(&rest[..kept]);
        rest = &rest[kept + charset.undecoded_len(&text[span.range()], &rest[kept..])..];
        charset.encode(&replacement, &mut new)?;
        done = span.end as usize;
    }
    new.extend_from_slice(rest);
    Ok(new)
}
