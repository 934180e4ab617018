//! Leaves no temporary file behind when the run is interrupted.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, OnceLock};

/// Set by the first signal, in a job that can finish early.
static INTERRUPT: OnceLock<Arc<AtomicBool>> = OnceLock::new();
static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// The first signal only sets the flag that `job` is given, and takes effect once that has returned.
pub fn finish_on_interrupt<T>(job: impl FnOnce(Arc<AtomicBool>) -> T) -> T {
    let interrupt = INTERRUPT.get_or_init(Arc::default).clone();
    clean_up_on_interrupt();
    let outcome = job(interrupt);
    #[cfg(unix)]
    if let signal @ 1.. = CAUGHT.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    outcome
}

/// The process still ends by the signal, so that a shell sees why.
#[cfg(unix)]
pub fn clean_up_on_interrupt() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    static INSTALLED: std::sync::Once = std::sync::Once::new();
    INSTALLED.call_once(|| {
        // Without the handler the only loss is a hidden file.
        let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ]
            .into_iter()
            .filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else {
            return;
        };
        std::thread::spawn(move || {
            // Once SIGXFSZ is caught, the write fails with an error like any other.
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                if let Some(interrupt) = INTERRUPT.get() {
                    if CAUGHT.swap(signal, Ordering::Relaxed) == 0 {
                        interrupt.store(true, Ordering::Relaxed);
                        continue;
                    }
                    // The engines are being ended, and must be gone first.
                    std::thread::sleep(std::time::Duration::from_millis(500));
                }
                crate::abandon_outputs(|| {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                });
            }
        });
    });
}

/// A handler would undo `nohup`. Only Linux says what is ignored; elsewhere SIGHUP is left alone.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.map_or(signal == signal_hook::consts::SIGHUP, |mask| mask >> (signal - 1) & 1 == 1)
}

#[cfg(not(unix))]
pub fn clean_up_on_interrupt() {}
