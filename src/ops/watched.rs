//! What stands in front of every job: a look at each game's tags, its opening, and the selection.

use std::sync::atomic::{AtomicBool, Ordering};

use super::select::Selection;
use crate::field::Openings;
use crate::read::split::Segment;
use crate::run::{Job, Outlet, Record};

pub struct Watched<'a, J> {
    pub job: &'a J,
    /// They are looked for until all have been seen.
    pub tags: &'a [(Vec<String>, AtomicBool)],
    pub selection: Option<&'a Selection>,
    pub openings: Option<&'a Openings>,
}

impl<J: Job> Job for Watched<'_, J> {
    type Output = J::Output;

    #[inline]
    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, J::Output>) {
        for (names, is_found) in self.tags {
            let is_here = || names.iter().any(|name| record.game.find_tag(name).is_some());
            if !is_found.load(Ordering::Relaxed) && is_here() {
                is_found.store(true, Ordering::Relaxed);
            }
        }
        if let Some(openings) = self.openings.filter(|_| record.game.is_game) {
            record.replay();
            record.judge.opening = openings.of(record.game, &record.judge.replay);
        }
        record.is_left_out =
            self.selection.is_some_and(|selection| record.game.is_game && !selection.holds(record));
        if !record.is_left_out {
            self.job.record(record, out);
        } else if record.is_oversized {
            self.job.pass_over(out);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut J::Output) {
        self.job.overflow(segment, out);
    }
}
