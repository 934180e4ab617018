//! Leaves no temporary file behind when the run is interrupted.

/// The process still ends by the signal, so that a shell sees why.
#[cfg(unix)]
pub fn clean_up_on_interrupt() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    static INSTALLED: std::sync::Once = std::sync::Once::new();
    INSTALLED.call_once(|| {
        // Without the handler the only loss is a hidden file.
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else {
            return;
        };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                crate::abandon_outputs(|| {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                });
            }
        });
    });
}

#[cfg(not(unix))]
pub fn clean_up_on_interrupt() {}
