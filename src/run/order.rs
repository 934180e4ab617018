//! Hands results from many threads to one sink in order, with a bounded number waiting.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    // A panic is passed on by the pool; until then the other threads only need to stop.
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Order<T, S> {
    queue: Mutex<Queue<T>>,
    advanced: Condvar,
    sink: Mutex<S>,
}

struct Queue<T> {
    /// The ticket whose result the sink is taking or waiting for.
    next: u64,
    waiting: BTreeMap<u64, T>,
    is_stopped: bool,
}

impl<T, S: FnMut(T) -> ControlFlow<()>> Order<T, S> {
    pub fn new(sink: S) -> Self {
        let queue = Queue { next: 0, waiting: BTreeMap::new(), is_stopped: false };
        Self { queue: Mutex::new(queue), advanced: Condvar::new(), sink: Mutex::new(sink) }
    }

    /// Waits until at most `lead` results are due before `ticket`. False once the sink has stopped.
    pub fn wait_for(&self, ticket: u64, lead: u64) -> bool {
        let is_early = |queue: &mut Queue<T>| !queue.is_stopped && queue.next + lead < ticket;
        !self
            .advanced
            .wait_while(lock(&self.queue), is_early)
            .unwrap_or_else(PoisonError::into_inner)
            .is_stopped
    }

    /// Delivers a first piece of a ticket's result, as soon as its turn comes.
    pub fn deliver_piece(&self, ticket: u64, piece: T) {
        if self.wait_for(ticket, 0) && lock(&self.sink)(piece).is_break() {
            self.stop();
        }
    }

    /// Leaves a ticket's result, and runs the sink on all that are now due.
    #[inline(never)]
    pub fn deliver(&self, ticket: u64, result: T) {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(ticket, result);
        while let Some(due) = queue.take_due() {
            drop(queue);
            let flow = lock(&self.sink)(due);
            queue = lock(&self.queue);
            queue.next += 1;
            queue.is_stopped |= flow.is_break();
            self.advanced.notify_all();
        }
    }

    pub fn stop(&self) {
        lock(&self.queue).is_stopped = true;
        self.advanced.notify_all();
    }
}

impl<T> Queue<T> {
    fn take_due(&mut self) -> Option<T> {
        self.waiting.remove(&self.next).filter(|_| !self.is_stopped)
    }
}
