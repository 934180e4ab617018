//! Runs a job over inputs on a pool of threads.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::order::{Order, lock};
use super::{Batches, Job, PartOrFailure, Sequencer, Settings, Worker};
use crate::input::Sources;

pub struct Pipeline {
    pool: ThreadPool,
    pub settings: Settings,
}

impl Pipeline {
    pub fn new(threads: usize, settings: Settings) -> Result<Self, ThreadPoolBuildError> {
        Ok(Self { pool: ThreadPoolBuilder::new().num_threads(threads).build()?, settings })
    }

    /// Calls `sink` with the job's results in input order, until it breaks. Each thread reads,
    /// works and writes in its turn, so no core is kept for a reader or a writer.
    pub fn run<J: Job>(
        &self,
        sources: Sources,
        job: &J,
        mut sink: impl FnMut(PartOrFailure<J::Output>) -> ControlFlow<()> + Send,
    ) {
        let batches = Batches::new(sources, &self.settings);
        if let Some(number) = self.settings.only_game {
            return self.run_one_game(batches, number, job, sink);
        }
        let mut sequencer = Sequencer::default();
        let order = Order::new(|event: PartOrFailure<J::Output>| {
            sink(event.map(|part| sequencer.number(part)))
        });
        let batches = Mutex::new((batches, 0..));
        let next = |finished: Vec<u8>| {
            let (batches, tickets) = &mut *lock(&batches);
            batches.recycle(finished);
            batches.next().and_then(|task| Some((task, tickets.next()?)))
        };
        let lead = self.settings.lead * self.pool.current_num_threads() as u64;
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
        mut batches: Batches,
        number: u64,
        job: &J,
        mut sink: impl FnMut(PartOrFailure<J::Output>) -> ControlFlow<()>,
    ) {
        let (mut sequencer, mut worker) = (Sequencer::default(), Worker::new());
        let mut flow = ControlFlow::Continue(());
        while let Some(task) = batches.next().filter(|_| flow.is_continue()) {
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
                    batches.skip_input();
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
