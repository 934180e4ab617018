//! Has each game analysed by one of the engines, or passes it on unchanged.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::engine::{self, Engine, EngineSetup, Halt, Review};
use crate::field::{Cost, Plies};
use crate::input::Charset;
use crate::model::message::Problem;
use crate::read::split::Segment;
use crate::rules::Variant;
use crate::run::{Job, Outlet, Record, lock};
use crate::store::RecordChunks;
use crate::write::repair::splice;

/// After so many failures in a row, the engine is not started again.
pub const MAX_FAILURES: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Treatment {
    Analysed,
    /// It has its evaluations, or no moves.
    NotNeeded,
    Invalid,
    Failed,
    /// The run was interrupted, or the engine given up.
    Postponed,
    Unplayable(Variant),
}

pub struct AnalyseJob<'a> {
    pub setup: &'a EngineSetup,
    pub again: bool,
    /// A thread that finds none here starts one, so there are never more than threads.
    pub idle: Mutex<Vec<Engine<'a>>>,
    pub failures: AtomicU32,
}

fn review(record: &mut Record<'_>, again: bool) -> Result<Review, Treatment> {
    let subject = record.subject(Cost::Replay);
    match subject.judge.replay.variant {
        _ if !subject.game.is_game => Err(Treatment::NotNeeded),
        Some(variant) if subject.judge.verdict.is_valid => {
            let review =
                Review::new(&Plies::new(&subject), again).ok_or(Treatment::Unplayable(variant))?;
            if review.due() > 0 { Ok(review) } else { Err(Treatment::NotNeeded) }
        }
        _ => Err(Treatment::Invalid),
    }
}

/// Counts the positions that are to be searched.
pub struct CountingJob {
    pub again: bool,
}

impl Job for CountingJob {
    type Output = u64;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, u64>) {
        **out += review(record, self.again).map_or(0, |review| review.due());
    }
}

impl Job for AnalyseJob<'_> {
    /// Each with the positions that were due in it.
    type Output = RecordChunks<(Treatment, u64)>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        let review = review(record, self.again);
        let due = review.as_ref().map_or(0, Review::due);
        match review.and_then(|review| self.analyse(record, review)) {
            Ok((bytes, charset)) => {
                out.push_recoded(record, &bytes, charset, (Treatment::Analysed, due))
            }
            Err(treatment) => out.push_as_read(record, (treatment, due)),
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

impl AnalyseJob<'_> {
    fn analyse(
        &self,
        record: &mut Record<'_>,
        mut review: Review,
    ) -> Result<(Vec<u8>, Charset), Treatment> {
        if self.failures.load(Ordering::Relaxed) >= MAX_FAILURES
            || self.setup.interrupt.load(Ordering::Relaxed)
        {
            return Err(Treatment::Postponed);
        }
        let variant = record.judge.replay.variant.unwrap_or(Variant::Chess);
        match self.consult(variant, &mut review) {
            Ok(true) => self.failures.store(0, Ordering::Relaxed),
            Ok(false) => return Err(Treatment::Unplayable(variant)),
            Err(Halt::Interrupted) => return Err(Treatment::Postponed),
            Err(Halt::Fault(fault)) => {
                self.failures.fetch_add(1, Ordering::Relaxed);
                record
                    .findings
                    .add(record.game.first_span(), Problem::EngineFailure { fault: fault.into() });
                return Err(Treatment::Failed);
            }
        }
        let edits = engine::edits(&Plies::new(&record.subject(Cost::Replay)), &review);
        let forms = [(record.bytes, record.charset), (record.text.as_bytes(), Charset::Utf8)];
        let spliced = |(bytes, charset)| {
            Some((splice(bytes, record.text, charset, edits.iter().cloned()).ok()?, charset))
        };
        forms.into_iter().find_map(spliced).ok_or(Treatment::Failed)
    }

    /// False if the engine lacks the variant. One that fails is not used again.
    fn consult(&self, variant: Variant, review: &mut Review) -> Result<bool, Halt> {
        let idle = lock(&self.idle).pop();
        let engine = idle.map_or_else(|| Engine::start(self.setup), Ok)?;
        let is_offered = engine.begin(variant)?;
        if is_offered {
            review.run(&engine)?;
        }
        lock(&self.idle).push(engine);
        Ok(is_offered)
    }
}
