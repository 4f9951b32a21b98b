//! Which signals ask a process to stop, and how it ends after one.

use signal_hook::consts::signal::*;

use crate::sys::libc_calls;

/// Those of terminals, job schedulers and time limits. SIGQUIT asks for a core dump at once.
#[cfg(unix)]
const STOP_SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM];
#[cfg(not(unix))]
const STOP_SIGNALS: &[i32] = &[SIGINT, SIGTERM];

/// The signals to catch in order to stop cleanly. One that is being ignored must stay so.
pub fn stop_signals() -> Vec<i32> {
    not_ignored(STOP_SIGNALS)
}

/// The `signals` that the process does not ignore.
pub fn not_ignored(signals: &[i32]) -> Vec<i32> {
    signals.iter().copied().filter(|&signal| !libc_calls::is_ignored(signal)).collect()
}

/// Whether a signal that is not caught ends this process. Such a signal does not end process 1,
/// which is the first process in a container.
pub(crate) fn can_die_of_a_signal() -> bool {
    cfg!(unix) && std::process::id() != 1
}

/// The exit status that a shell reports for a process that this signal has ended.
pub(crate) fn status_after(signal: i32) -> i32 {
    128 + signal
}

/// Ends the process by this signal. After a plain exit, a shell would take Ctrl-C as dealt with,
/// and go on with its loop or script.
pub fn exit_by_signal(signal: i32) -> ! {
    #[cfg(unix)]
    if signal == SIGXCPU {
        // It would dump core, which is as large as the board.
        use rustix::process::{Resource, Rlimit, setrlimit};
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    }
    if can_die_of_a_signal() {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(status_after(signal))
}
