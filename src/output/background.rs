//! Encoding on threads of its own, so that the one thread that writes in order is not held up by it.

use crate::model::message::BadOutput;
use std::collections::VecDeque;
use std::io::Result;
use std::thread::{Builder, JoinHandle};

/// Each holds several megabytes.
pub const MAX_ENCODERS: usize = 16;

pub struct Background<T> {
    threads: usize,
    running: VecDeque<JoinHandle<T>>,
}

impl<T: Send + 'static> Background<T> {
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.min(MAX_ENCODERS), running: VecDeque::new() }
    }

    /// If all threads are busy, waits for the oldest result and returns it.
    pub fn push(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Result<Option<T>> {
        if self.threads < 2 {
            return Ok(Some(work()));
        }
        let due = if self.running.len() < self.threads { None } else { self.pop()? };
        self.running.push_back(Builder::new().spawn(work)?);
        Ok(due)
    }

    pub fn pop(&mut self) -> Result<Option<T>> {
        self.running
            .pop_front()
            .map(JoinHandle::join)
            .transpose()
            .map_err(|_| BadOutput::EncodingStopped.into())
    }
}
