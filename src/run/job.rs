//! What a job is given, and what it gives.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{Origin, Record, Report};
use crate::input::InputError;
use crate::model::Tally;
use crate::read::split::Segment;

/// The part of a command that runs on every core.
pub trait Job: Sync {
    /// What some consecutive records give.
    type Output: Default + Send;

    /// Called with each game, and with text between games.
    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>);

    /// Called instead with an oversized game that a selection leaves out, whose overflow is to come.
    fn pass_over(&self, _: &mut Self::Output) {}

    /// Called with more of the last record, if that was over the size limit.
    fn overflow(&self, _: &Segment<'_>, _: &mut Self::Output) {}
}

/// A job's output so far.
pub struct Outlet<'a, O> {
    pub(super) output: &'a mut O,
    pub(super) hand_on: &'a mut dyn FnMut(O),
}

impl<O: Default> Outlet<'_, O> {
    /// Sends it ahead of its part, for a game whose output is too large to hold.
    pub fn hand_on(&mut self) {
        (self.hand_on)(std::mem::take(self.output));
    }
}

impl<O> Deref for Outlet<'_, O> {
    type Target = O;

    fn deref(&self) -> &O {
        self.output
    }
}

impl<O> DerefMut for Outlet<'_, O> {
    fn deref_mut(&mut self) -> &mut O {
        self.output
    }
}

/// What some consecutive records of one input gave.
pub struct Part<O> {
    pub origin: Arc<Origin>,
    /// The number of its first game, unless a shard has skipped the games before it.
    pub first_game: Option<u64>,
    pub output: O,
    pub reports: Vec<Report>,
    /// How many games it spans, those of other shards included.
    pub(super) spanned: u32,
    pub games: u64,
    /// Of the games that were replayed.
    pub invalid: u64,
    pub tally: Tally,
}

/// What the ordered end of a command is handed, in input order.
pub type PartOrFailure<O> = Result<Part<O>, InputError>;
