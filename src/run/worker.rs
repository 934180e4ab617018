//! Takes one batch through a job.

use std::sync::Arc;

use super::pairings::Pairings;
use super::record::RecordProgress;
use super::{Job, Origin, Outlet, Part, Record, Report, Settings, report};
use crate::check::Judge;
use crate::input::Locator;
use crate::model::message::{Hint, Problem};
use crate::model::{Code, Features, Finding, Findings, MAX_GAME_BYTES, Tally};
use crate::read::Reader;
use crate::read::split::{BatchContent, InputBatch, Segment};

/// A batch of tiny games is handed on in parts, so that its output stays small too.
const MAX_PART_ITEMS: usize = 2048;

pub struct Worker {
    reader: Reader,
    judge: Judge,
    findings: Findings,
}

impl<O: Default> Part<O> {
    fn new(origin: &Arc<Origin>) -> Self {
        Self {
            origin: origin.clone(),
            first_game: None,
            output: O::default(),
            reports: Vec::new(),
            spanned: 0,
            games: 0,
            invalid: 0,
            tally: Tally::default(),
        }
    }
}

impl Worker {
    pub fn new() -> Self {
        Self::with(Reader::new())
    }

    pub fn with(reader: Reader) -> Self {
        Self { reader, judge: Judge::default(), findings: Findings::default() }
    }

    /// Returns the batch's last part; any before it go to `hand_on`. With `only`, just the game
    /// with that index in the batch is done.
    pub fn process<J: Job>(
        &mut self,
        job: &J,
        settings: &Settings,
        (origin, batch): &(Arc<Origin>, InputBatch),
        only: Option<u64>,
        mut hand_on: impl FnMut(Part<J::Output>),
    ) -> Part<J::Output> {
        let (mut part, decoder) = (Part::new(origin), &origin.context.decoder);
        // An oversized game belongs to the shard that owns the start of its first batch.
        let is_ours = |offset| origin.pending_shard.is_none_or(|shard| shard.owns(offset));
        if let BatchContent::Overflow(start) = batch.content {
            if is_ours(start) && only.is_none() {
                job.overflow(&decoder.decode(&batch.bytes), &mut part.output);
            }
            return part;
        }
        let is_oversized = batch.content == BatchContent::Oversized;
        let (mut offset, mut locator, mut games) = (batch.offset, Locator::new(batch.line), 0);
        let (mut previous, mut unread) = (None::<Segment<'_>>, batch.bytes.len());
        let whole = is_oversized.then(|| decoder.decode(&batch.bytes));
        for segment in
            whole.into_iter().chain(decoder.segments(if is_oversized { &[] } else { &batch.bytes }))
        {
            if let Some(previous) = previous {
                locator = Locator::new(locator.advance(&previous.text, previous.text.len()).0);
            }
            let (text, charset) = (&*segment.text, segment.charset);
            let (mut start, mut rest) = (0, segment.bytes);
            unread -= segment.bytes.len();
            self.reader.has_more = batch.is_followed || unread > 0;
            let may_have_conflict = memchr::memchr2(b'<', b'>', text.as_bytes()).is_some();
            while start < text.len() {
                let game = self.reader.read(text, start, &mut self.findings);
                let own_text = if is_oversized { text } else { game.slice(game.span) };
                let (bytes, after) = rest.split_at(charset.undecoded_len(own_text, rest));
                let mut record = Record {
                    game,
                    findings: &mut self.findings,
                    judge: &mut self.judge,
                    origin,
                    index: part.spanned,
                    text: own_text,
                    bytes,
                    charset,
                    segment: segment.bytes.split_at(segment.bytes.len() - after.len()),
                    is_oversized,
                    is_unselected: false,
                    tally: &mut part.tally,
                    offset,
                    locator: &mut locator,
                    settings,
                    stage: RecordProgress::Read,
                };
                if is_ours(offset) && only.is_none_or(|only| game.is_game && only == games) {
                    add_input_findings(&mut record, segment.is_guess);
                    if may_have_conflict {
                        report_conflicts(&mut record);
                    }
                    let hand_on = &mut |output| hand_on(Part { output, ..Part::new(origin) });
                    job.record(&mut record, &mut Outlet { output: &mut part.output, hand_on });
                    let is_counted = game.is_game && !record.is_unselected;
                    record.tally.read += u64::from(game.is_game);
                    part.games += u64::from(is_counted);
                    part.invalid += u64::from(
                        is_counted
                            && record.stage == RecordProgress::Judged
                            && !record.judge.verdict.is_valid,
                    );
                    report(settings, &mut record, &mut part.reports);
                }
                part.spanned += u32::from(game.is_game);
                games += u64::from(game.is_game);
                (start, rest, offset) =
                    (start + own_text.len(), after, offset + charset.input_len(bytes));
                if part.spanned as usize + part.reports.len() >= MAX_PART_ITEMS {
                    hand_on(std::mem::replace(&mut part, Part::new(origin)));
                }
            }
            previous = Some(segment);
        }
        part
    }
}

#[inline]
fn report(settings: &Settings, record: &mut Record<'_>, reports: &mut Vec<Report>) {
    let is_wanted = |finding: &Finding| settings.wants(finding.code, record.game.is_game);
    if record.findings.list.iter().any(is_wanted) || settings.codes.contains(Code::ColourOrder) {
        report::collect(record, settings, reports);
    }
}

/// Git's markers can fall anywhere, even inside a comment or between two valid games.
#[cold]
fn report_conflicts(record: &mut Record<'_>) {
    let (span, text) = (record.game.span, record.game.slice(record.game.span));
    for at in memchr::memchr2_iter(b'<', b'>', text.as_bytes()) {
        let starts_line = at == 0 || text[..at].ends_with(['\n', '\r', '\u{feff}']);
        if starts_line
            && ["<<<<<<< ", ">>>>>>> "].iter().any(|marker| text[at..].starts_with(marker))
        {
            record.findings.list.retain(|finding| finding.span.start != span.start + at as u32);
            record.findings.add(span.part(at..at + 7), Problem::MergeConflict);
        }
    }
}

/// Findings that only the input as a whole can show.
#[inline]
fn add_input_findings(record: &mut Record<'_>, is_encoding_guessed: bool) {
    let (game, first) = (record.game, record.game.first_span());
    if record.is_oversized {
        record.findings.clear();
        record.findings.add(first, Problem::TooLong { mebibytes: MAX_GAME_BYTES >> 20 });
    } else if !game.is_game && !game.tokens.is_empty() && !record.origin.context.starts_with_games()
    {
        record.findings.clear();
        record.findings.push(Finding::new(first, Problem::NoGame).with_hint(Hint::TryExtract));
    } else if is_encoding_guessed {
        let problem = Problem::GuessedEncoding { encoding: record.charset.name() };
        record.findings.push(Finding::new(first, problem).with_hint(Hint::SetEncoding));
    }
    if game.features.has(Features::STRAY)
        && record.offset == 0
        && let Some(words) =
            record.findings.list.iter_mut().find(|found| found.code == Code::StrayText)
        && record.origin.context.starts_with_prose()
    {
        words.hints.push(Hint::TryExtract);
    }
}

/// Gives parts what only their order can tell: game numbers, which guesses are news, and pairings.
#[derive(Default)]
pub struct Sequencer {
    origin: Option<Arc<Origin>>,
    games: u64,
    guesses: Vec<Problem>,
    pairings: Pairings,
}

impl Sequencer {
    /// How many games of `origin` have passed.
    pub fn games_of(&self, origin: &Arc<Origin>) -> u64 {
        if self.origin.as_ref().is_some_and(|last| Arc::ptr_eq(last, origin)) {
            self.games
        } else {
            0
        }
    }

    pub fn number<O>(&mut self, mut part: Part<O>) -> Part<O> {
        if self.origin.as_ref().is_none_or(|last| !Arc::ptr_eq(last, &part.origin)) {
            (self.origin, self.games, self.guesses) = (Some(part.origin.clone()), 0, Vec::new());
        }
        let first_game = part.origin.is_numbered.then_some(self.games + 1);
        self.games += u64::from(part.spanned);
        part.reports.retain_mut(|report| {
            report.game = first_game.zip(report.game).map(|(first, index)| first + index);
            let is_repeat = self.guesses.contains(&report.finding.problem);
            if report.finding.code == Code::Guessed && !is_repeat {
                self.guesses.push(report.finding.problem.clone());
            }
            !is_repeat && self.pairings.confirms(report)
        });
        Part { first_game, ..part }
    }
}
