//! Keeps the threads of other libraries out of Python while it ends, since they would wait there for ever.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// A call that is blocked in a file's `read` is not waited for any longer.
const MAX_WAIT: Duration = Duration::from_secs(2);

static ENDING_THREAD: OnceLock<ThreadId> = OnceLock::new();
static CALLS: AtomicUsize = AtomicUsize::new(0);

pub fn is_near() -> bool {
    ENDING_THREAD.get().is_some_and(|&ending| ending != thread::current().id())
}

/// None once Python is ending.
pub fn attach<T>(call: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    CALLS.fetch_add(1, Ordering::SeqCst);
    let value = if is_near() { None } else { Python::try_attach(call) };
    CALLS.fetch_sub(1, Ordering::SeqCst);
    value
}

/// For `atexit`.
#[pyfunction]
pub fn wait_for_calls(py: Python<'_>) {
    ENDING_THREAD.get_or_init(|| thread::current().id());
    py.detach(|| {
        let start = Instant::now();
        while CALLS.load(Ordering::SeqCst) > 0 && start.elapsed() < MAX_WAIT {
            thread::sleep(Duration::from_millis(1));
        }
    });
}
