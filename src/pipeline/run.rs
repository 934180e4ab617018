//! Runs a job over inputs on a pool of threads.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::order::{Order, lock};
use super::{Event, Feed, Fingerprint, Job, Sequencer, Worker};
use crate::check::CodeSet;
use crate::input::{BATCH_BYTES, Sources};
use crate::model::Code;
use crate::replay::Overrides;

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub overrides: Overrides,
    pub codes: CodeSet,
    /// If not, only doubts, limits, unwritable games and findings outside games are reported.
    pub reports_games: bool,
    pub fingerprint: Option<Fingerprint>,
    /// Just the game with this number in each input.
    pub only_game: Option<u64>,
    pub batch_bytes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            overrides: Overrides::default(),
            codes: CodeSet::default(),
            reports_games: true,
            fingerprint: None,
            only_game: None,
            batch_bytes: BATCH_BYTES,
        }
    }
}

impl Settings {
    #[inline]
    pub(super) fn wants(&self, code: Code, is_in_game: bool) -> bool {
        let is_about_reading =
            !is_in_game || code.is_doubt() || matches!(code, Code::Limit | Code::Unwritable);
        self.codes.contains(code) && (self.reports_games || is_about_reading)
    }
}

pub struct Pipeline {
    pool: ThreadPool,
    pub settings: Settings,
}

impl Pipeline {
    /// Zero threads means one per core.
    pub fn new(threads: usize, settings: Settings) -> Result<Self, ThreadPoolBuildError> {
        Ok(Self { pool: ThreadPoolBuilder::new().num_threads(threads).build()?, settings })
    }

    /// Calls `sink` with the job's results in input order, until it breaks. Each thread reads,
    /// works and writes in its turn, so no core is kept for a reader or a writer.
    pub fn run<J: Job>(
        &self,
        sources: Sources,
        job: &J,
        mut sink: impl FnMut(Event<J::Output>) -> ControlFlow<()> + Send,
    ) {
        let feed = Feed::new(sources, self.settings.overrides, self.settings.batch_bytes);
        if let Some(number) = self.settings.only_game {
            return self.run_one_game(feed, number, job, sink);
        }
        let mut sequencer = Sequencer::default();
        let order =
            Order::new(|event: Event<J::Output>| sink(event.map(|part| sequencer.number(part))));
        let feed = Mutex::new((feed, 0..));
        let next = |finished: Vec<u8>| {
            let (feed, tickets) = &mut *lock(&feed);
            feed.recycle(finished);
            feed.next().and_then(|task| Some((task, tickets.next()?)))
        };
        let lead = 2 * self.pool.current_num_threads() as u64;
        self.pool.broadcast(|_| {
            let _stops_others = OnPanic(|| order.stop());
            let (mut worker, mut finished) = (None, Vec::new());
            while let Some((task, ticket)) =
                next(take(&mut finished)).filter(|&(_, ticket)| order.wait_for(ticket, lead))
            {
                let worker = worker.get_or_insert_with(Worker::new);
                let hand_on = |part| order.deliver_piece(ticket, Ok(part));
                let event = task.map(|task| {
                    let last = worker.process(job, &self.settings, &task, None, hand_on);
                    finished = task.1.bytes;
                    last
                });
                order.deliver(ticket, event);
            }
        });
    }

    /// Counting games takes one thread, but lets all the others be passed over.
    fn run_one_game<J: Job>(
        &self,
        mut feed: Feed,
        number: u64,
        job: &J,
        mut sink: impl FnMut(Event<J::Output>) -> ControlFlow<()>,
    ) {
        let (mut sequencer, mut worker) = (Sequencer::default(), Worker::new());
        let mut flow = ControlFlow::Continue(());
        while let Some(task) = feed.next().filter(|_| flow.is_continue()) {
            let mut send = |event| {
                if flow.is_continue() {
                    flow = sink(event);
                }
            };
            let last = task.map(|task| {
                let only = number.wrapping_sub(1 + sequencer.games_of(&task.0));
                let last = worker.process(job, &self.settings, &task, Some(only), |part| {
                    send(Ok(sequencer.number(part)))
                });
                let last = sequencer.number(last);
                if sequencer.games_of(&task.0) >= number {
                    feed.skip_input();
                }
                last
            });
            send(last);
        }
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}
