//! Applies the edits of findings to a record's own bytes, and checks the outcome by rereading it.

use crate::check::{Judge, portable};
use crate::input::Charset;
use crate::mend;
use crate::model::message::Problem;
use crate::model::{Code, CodeSet, Edit, Findings, Game, Locale, Safety, Span};
use crate::read::Reader;
use crate::replay::{Context, Replay};

/// One repair can uncover another, as the FEN of an odds game does its check marks.
const MAX_PASSES: usize = 6;

/// What may be changed.
#[derive(Debug, Clone, Copy, Default)]
pub struct RepairScope {
    /// The findings to repair.
    pub codes: CodeSet,
    pub allows_unsafe: bool,
    pub guesses: bool,
    pub truncates: bool,
    pub comment_locale: Locale,
}

impl RepairScope {
    /// Guesses, cuts what is still broken, and repairs nothing else.
    pub const MOVES: Self = Self {
        codes: CodeSet::NONE,
        allows_unsafe: false,
        guesses: true,
        truncates: true,
        comment_locale: Locale::English,
    };
}

/// Edits that are made together, and then read again.
struct Pass {
    /// In order, without overlaps, and with spans that count from the start of the record.
    edits: Vec<Edit>,
    kind: PassKind,
}

enum PassKind {
    Repair,
    /// With the main line that must come of it.
    Guess(String),
    Truncation,
}

pub struct Repairer<'a> {
    pub context: &'a Context,
    pub charset: Charset,
    pub scope: RepairScope,
}

#[derive(Default)]
pub struct Repaired {
    pub bytes: Vec<u8>,
    pub text: String,
    pub edits: usize,
    pub is_guessed: bool,
    pub is_truncated: bool,
    /// The errors that are left.
    pub errors: Vec<Code>,
}

impl Repairer<'_> {
    /// Whether some repair is left out for being unsafe.
    pub fn withholds(&self, findings: &Findings) -> bool {
        let is_unsafe = |(code, edit): (Code, &Edit)| {
            edit.safety == Safety::Unsafe
                && self.scope.codes.contains(code)
                && !is_evidence(code, findings)
        };
        !self.scope.allows_unsafe && findings.edits().any(is_unsafe)
    }

    /// None if there is nothing to repair. Fails if a repair would change the game.
    pub fn repair(
        &self,
        game: Game<'_>,
        replay: &Replay,
        bytes: &[u8],
        findings: &Findings,
    ) -> Result<Option<Repaired>, Box<Problem>> {
        let mut pass = self.next_pass(game, findings);
        if pass.edits.is_empty() {
            return Ok(None);
        }
        let was_portable = !findings.has_errors() && portable::difference(game, replay).is_none();
        let mut repaired = Repaired {
            bytes: bytes.to_vec(),
            text: game.slice(game.span).to_owned(),
            ..Repaired::default()
        };
        let mut kept: Vec<_> = replay.steps.iter().map(|step| step.played).collect();
        let (mut reader, mut judge, mut left) =
            (Reader::small(), Judge::default(), Findings::default());
        for _ in 0..MAX_PASSES {
            let changes = pass.edits.iter().map(|edit| (edit.span, edit.replacement.clone()));
            repaired.bytes = splice(&repaired.bytes, &repaired.text, self.charset, changes)
                .map_err(|character| Problem::UnencodableRepair {
                    encoding: self.charset.name(),
                    character,
                })?;
            repaired.text = self.charset.decode(&repaired.bytes).into_owned();

            let again = reader.read(&repaired.text, 0, &mut left);
            judge.identify(again, self.context, &mut left);
            judge.check(again, CodeSet::default(), &mut left);
            let moves: Vec<_> = judge.replay.steps.iter().map(|step| step.played).collect();
            let keeps_moves = match &pass.kind {
                PassKind::Guess(expected) => judge.replay.main_line(again, usize::MAX) == *expected,
                _ => moves.starts_with(&kept),
            };
            kept = moves;
            repaired.is_guessed |= matches!(pass.kind, PassKind::Guess(_));
            repaired.is_truncated |= matches!(pass.kind, PassKind::Truncation);
            repaired.edits += if let PassKind::Guess(_) = pass.kind { 1 } else { pass.edits.len() };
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
            pass = self.next_pass(again, &left);
            if pass.edits.is_empty() {
                break;
            }
        }
        repaired.errors =
            left.list.iter().map(|finding| finding.code).filter(|code| code.is_error()).collect();
        Ok(Some(repaired))
    }

    /// Moves are mended first, since marks and numbers may be right about the true ones.
    fn next_pass(&self, game: Game<'_>, findings: &Findings) -> Pass {
        let suggestions = findings.list.iter().flat_map(|finding| &finding.suggestions);
        let guess = suggestions.into_iter().find(|one| one.is_clear && self.scope.guesses);
        let repairs = self.repairs(game, findings);
        // The FEN of a game at odds saves what a cut would lose.
        let has_odds = findings
            .edits()
            .any(|(code, edit)| code == Code::IllegalMove && repairs.contains(edit));
        let cuts = (self.scope.truncates && !has_odds)
            .then(|| mend::truncation(game, findings, self.scope.comment_locale));
        let (mut edits, kind) = match (guess, cuts.filter(|cuts| !cuts.is_empty())) {
            (Some(guess), _) => (guess.edits.clone(), PassKind::Guess(guess.moves.clone())),
            (None, Some(cuts)) => (cuts, PassKind::Truncation),
            (None, None) => (repairs, PassKind::Repair),
        };
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        for edit in &mut edits {
            (edit.span.start, edit.span.end) =
                (edit.span.start - game.span.start, edit.span.end - game.span.start);
        }
        Pass { edits, kind }
    }

    fn repairs(&self, game: Game<'_>, findings: &Findings) -> Vec<Edit> {
        let RepairScope { codes, allows_unsafe, .. } = self.scope;
        let is_shifted = findings.has_unsafe_edit(Code::MoveNumber);
        let keeps_numbers = is_shifted && !allows_unsafe;
        // Scraps of tags may belong to a neighbour, and a repair would make a game of them.
        let has_moves = game.tokens.iter().any(|token| token.kind.is_readable_move());
        let is_scrap = !has_moves
            && game.terminator.is_none()
            && [Code::BadTag, Code::StrayText, Code::Syntax]
                .into_iter()
                .any(|code| findings.has(code));
        let is_allowed = |&(code, edit): &(Code, &Edit)| {
            codes.contains(code)
                && !is_scrap
                && (allows_unsafe || edit.safety == Safety::Safe)
                && !(keeps_numbers && code == Code::MoveNumber)
                && !is_evidence(code, findings)
        };
        findings.edits().filter(is_allowed).map(|(_, edit)| edit.clone()).collect()
    }
}

/// In a broken game, marks and numbers may be right and the moves wrong.
fn is_evidence(code: Code, findings: &Findings) -> bool {
    let breaks = [Code::IllegalMove, Code::Syntax, Code::AmbiguousMove];
    code.is_evidence() && breaks.into_iter().any(|code| findings.has(code))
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
