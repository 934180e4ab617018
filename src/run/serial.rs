//! Runs a job on the calling thread, a batch at a time.

use super::{Batches, Job, Part, Sequencer, Settings, Worker};
use crate::input::{InputError, Sources};
use crate::read::Reader;

pub struct Serial {
    settings: Settings,
    batches: Batches,
    worker: Box<Worker>,
    sequencer: Sequencer,
}

impl Serial {
    pub fn new(sources: Sources, settings: Settings, reader: Reader) -> Self {
        let (batches, worker) = (Batches::new(sources, &settings), Box::new(Worker::with(reader)));
        Self { settings, batches, worker, sequencer: Sequencer::default() }
    }

    pub fn next_parts<J: Job>(
        &mut self,
        job: &J,
    ) -> Option<Result<Vec<Part<J::Output>>, InputError>> {
        Some(self.batches.next()?.map(|task| {
            let mut parts = Vec::new();
            let last =
                self.worker.process(job, &self.settings, &task, None, |part| parts.push(part));
            parts.into_iter().chain([last]).map(|part| self.sequencer.number(part)).collect()
        }))
    }
}
