//! What stands in front of every job: a look at each game's tags, its opening, and the selection.

use std::sync::atomic::{AtomicBool, Ordering};

use super::selection::Selection;
use crate::check::time_controls;
use crate::field::Openings;
use crate::model::{Caveat, KnownTag, Omission};
use crate::read::split::Segment;
use crate::run::{Job, Outlet, Record};

pub struct SelectingJob<'a, J> {
    pub job: &'a J,
    /// They are looked for until all have been seen.
    pub tags: &'a [(Vec<String>, AtomicBool)],
    pub selection: Option<&'a Selection>,
    pub openings: Option<&'a Openings>,
    pub needs_time_control: bool,
}

impl<J: Job> Job for SelectingJob<'_, J> {
    type Output = J::Output;

    #[inline]
    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, J::Output>) {
        for (names, is_found) in self.tags {
            let is_here = || names.iter().any(|name| record.game.find_tag(name).is_some());
            if !is_found.load(Ordering::Relaxed) && is_here() {
                is_found.store(true, Ordering::Relaxed);
            }
        }
        if self.needs_time_control && record.game.known(KnownTag::TimeControl).is_some() {
            record
                .tally
                .note(Caveat::UnreadTimeControl, time_controls::common(record.game).is_none());
        }
        if let Some(openings) = self.openings.filter(|_| record.game.is_game) {
            record.replay();
            record.judge.opening = openings.classify(record.game, &record.judge.replay);
        }
        record.is_unselected =
            self.selection.is_some_and(|selection| record.game.is_game && !selection.holds(record));
        if !record.is_unselected {
            return self.job.record(record, out);
        }
        record.leave_out(Omission::NotSelected);
        if record.is_oversized {
            self.job.pass_over(out);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut J::Output) {
        self.job.overflow(segment, out);
    }
}
