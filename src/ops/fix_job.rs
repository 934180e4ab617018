//! Repairs or formats each game where it can, and passes on all else byte for byte.

use super::accepted::Accepted;
use super::excuses::Excuses;
use crate::check::dates;
use crate::input::Charset;
use crate::model::message::Problem;
use crate::model::{Code, CodeSet, Safety};
use crate::read::Reader;
use crate::read::split::Segment;
use crate::run::{Job, Outlet, Record};
use crate::store::RecordChunks;
use crate::write::format::formatted;
use crate::write::repair::{RepairScope, Repaired, Repairer};

pub struct FixJob {
    pub task: Task,
    pub makes_diff: bool,
    pub excuses: Excuses,
    pub accepted: Accepted,
}

#[derive(Clone, Copy)]
pub enum Task {
    Repair(RepairScope),
    Format { width: usize },
}

#[derive(Default)]
pub struct FixedPart {
    pub chunks: RecordChunks<()>,
    /// For a diff, the same chunks as they were read.
    pub before: RecordChunks<()>,
    pub tally: RepairCounts,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct RepairCounts {
    pub games: u64,
    pub edits: u64,
    /// Games that `--unsafe` would change.
    pub withheld: u64,
    pub guessed: u64,
    pub truncated: u64,
    /// Findings that would have been repaired or reported.
    pub excused: u64,
    /// Games that are not formatted for their errors, and those that would then read differently.
    pub broken: u64,
    pub fragile: u64,
}

impl RepairCounts {
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.edits += other.edits;
        self.withheld += other.withheld;
        self.guessed += other.guessed;
        self.truncated += other.truncated;
        self.excused += other.excused;
        self.broken += other.broken;
        self.fragile += other.fragile;
    }
}

impl Job for FixJob {
    type Output = FixedPart;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, FixedPart>) {
        if self.makes_diff {
            out.before.push_as_read(record, ());
        }
        let is_readable = record.game.is_game && !record.is_oversized;
        if is_readable {
            record.replay();
            if matches!(self.task, Task::Repair(scope) if scope.codes.contains(Code::DateForm)) {
                dates::check(record.game, record.findings);
            }
        }
        let excused = self.excuses.of(record);
        let is_chosen = self.accepted.choose(record);
        for (finding, _) in
            record.findings.list.iter_mut().zip(&excused).filter(|(_, is_excused)| **is_excused)
        {
            let is_repairable = matches!(self.task, Task::Repair(_)) && !finding.edits.is_empty();
            out.tally.excused += u64::from(is_repairable || finding.code.is_error());
            // An unsafe edit also keeps others from being made.
            let allows_unsafe = matches!(self.task, Task::Repair(scope) if scope.allows_unsafe);
            finding.edits.retain(|edit| !allows_unsafe && edit.safety != Safety::Safe);
        }
        let repaired = match self.task {
            _ if !is_readable => None,
            Task::Repair(mut scope) => {
                let mut findings = record.findings.list.iter().zip(&excused);
                let is_left = findings.any(|(finding, &is_excused)| {
                    is_excused && finding.code.is_error() && finding.ply.is_some()
                });
                (scope.guesses, scope.truncates) =
                    (scope.guesses && !is_left || is_chosen, scope.truncates && !is_left);
                if excused.contains(&true) {
                    // A baseline knows a game by its date too.
                    let is_kept = |code| code == Code::DateForm && self.excuses.baseline.is_some();
                    let (chosen, ignored) = (scope.codes, self.excuses.ignored(record.origin));
                    scope.codes = CodeSet::from_fn(|code| {
                        chosen.contains(code) && !ignored.contains(code) && !is_kept(code)
                    });
                }
                repair(scope, record, &mut out.tally)
            }
            Task::Format { width } => format(width, record, &mut out.tally),
        };
        let mut excused = excused.into_iter();
        record.findings.list.retain(|_| excused.next() != Some(true));
        let Some(repaired) = repaired else { return out.chunks.push_as_read(record, ()) };
        out.chunks.push_in_place_of(record, &repaired.bytes, ());
        out.tally.games += 1;
        out.tally.edits += repaired.edits as u64;
        out.tally.guessed += u64::from(repaired.is_guessed);
        out.tally.truncated += u64::from(repaired.is_truncated);
        // An error that only the repair uncovered has no place in the input, so the old ones stay.
        if repaired.errors.iter().all(|&code| record.findings.has(code)) {
            record.findings.list.retain(|finding| {
                !finding.code.is_error() || repaired.errors.contains(&finding.code)
            });
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut FixedPart) {
        out.chunks.push_overflow(segment);
        if self.makes_diff {
            out.before.push_overflow(segment);
        }
    }
}

fn format(width: usize, record: &mut Record<'_>, tally: &mut RepairCounts) -> Option<Repaired> {
    if record.findings.has_errors() {
        tally.broken += 1;
        return None;
    }
    // Lines of bare moves have their own layout.
    if record.game.is_bare {
        return None;
    }
    let (charset, after) =
        (if record.charset.is_utf16() { Charset::Utf8 } else { record.charset }, record.segment.1);
    let following = charset.decode(&after[..after.len().min(REACH / 8)]);
    let text =
        formatted(record.game, &record.judge.replay, &record.origin.context, width, &following);
    if text.as_deref() == Some(record.text) {
        return None;
    }
    let encoded = |text: &str| {
        let mut bytes = Vec::new();
        charset.encode(text, &mut bytes).ok().map(|()| bytes)
    };
    let is_lossless = encoded(record.text).as_deref() == Some(record.bytes);
    let bytes = text.filter(|_| is_lossless).and_then(|text| encoded(&text));
    let new = bytes
        .map(|bytes| Repaired { bytes, ..Repaired::default() })
        .filter(|new| !tips_encoding(record, new));
    if new.is_none() {
        tally.fragile += 1;
        record.findings.add(record.game.first_span(), Problem::FragileLayout);
    }
    new
}

fn repair(
    scope: RepairScope,
    record: &mut Record<'_>,
    tally: &mut RepairCounts,
) -> Option<Repaired> {
    let repairer = Repairer { context: &record.origin.context, charset: record.charset, scope };
    tally.withheld += u64::from(repairer.withholds(record.findings));

    let repaired =
        match repairer.repair(record.game, &record.judge.replay, record.bytes, record.findings) {
            Ok(Some(repaired))
                if tips_encoding(record, &repaired) || moves_a_boundary(record, &repaired) =>
            {
                Err(Problem::Misrepaired.into())
            }
            other => other,
        };
    repaired.unwrap_or_else(|problem| {
        record.findings.add(record.game.first_span(), *problem);
        None
    })
}

/// How far to each side of a game a repair could change the reading, in bytes.
const REACH: usize = 4 << 10;

/// Whether a repaired tag would make this game or a neighbour start or end elsewhere.
fn moves_a_boundary(record: &Record<'_>, repaired: &Repaired) -> bool {
    let (before, after) = record.segment;
    let before = &before[..before.len().saturating_sub(record.bytes.len())];
    if !record.findings.has(Code::BadTag) || before.is_empty() && after.is_empty() {
        return false;
    }
    let (before, after) =
        (&before[before.len().saturating_sub(REACH)..], &after[..after.len().min(REACH)]);
    let others = |own: &[u8]| {
        let (start, end) = (record.charset.decode(before), record.charset.decode(after));
        let (text, mut ends) = ([&*start, &record.charset.decode(own), &end].concat(), Vec::new());
        Reader::small().for_each(&text, |game, _| {
            let at = game.span.end as usize;
            ends.push(if at <= start.len() { Ok(at) } else { Err(text.len() - at) });
            true
        });
        ends
    };
    others(record.bytes) != others(&repaired.bytes)
}

/// Whether the repair would change a guess at the encoding: by its own bytes, or by a terminator or a
/// tag that parts games which are now guessed together.
fn tips_encoding(record: &Record<'_>, repaired: &Repaired) -> bool {
    if !matches!(record.charset, Charset::Legacy(_) | Charset::DamagedUtf8) {
        return false;
    }
    let (decoder, (before, after)) = (&record.origin.context.decoder, record.segment);
    let reads_otherwise = |bytes| decoder.decode(bytes).text != record.charset.decode(bytes);

    let halves = [&before[before.len().saturating_sub(REACH)..], &after[..after.len().min(REACH)]];
    reads_otherwise(&repaired.bytes) && !reads_otherwise(record.bytes)
        || is_fragile(record, REACH)
        || record.findings.has(Code::MissingResult)
            && !after.is_empty()
            && halves.into_iter().any(reads_otherwise)
}

/// Whether some repair could tip the guess for a few games. All of them are then left alone, or a
/// second run would judge each among other neighbours.
fn is_fragile(record: &Record<'_>, reach: usize) -> bool {
    let (before, after) = record.segment;
    if before.len() + after.len() > reach || before.len() + after.len() == record.bytes.len() {
        return false;
    }
    let (bytes, charset, mut cuts) = ([before, after].concat(), record.charset, vec![0]);
    let text = charset.decode(&bytes);
    Reader::small().for_each(&text, |game, _| {
        cuts.push(charset.undecoded_len(&text[..game.span.end as usize], &bytes));
        true
    });
    let mut parts = cuts
        .windows(2)
        .flat_map(|cut| [&bytes[cut[0]..cut[1]], &bytes[..cut[1]], &bytes[cut[0]..]]);
    parts.any(|part| record.origin.context.decoder.decode(part).text != charset.decode(part))
}
