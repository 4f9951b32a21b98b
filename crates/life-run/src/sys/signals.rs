//! Which signals ask a process to stop, and how it ends after one.

use signal_hook::consts::signal::*;

use super::libc_calls::is_signal_ignored;

/// The signals that terminals, job schedulers and time limits send. SIGQUIT is left out, since it
/// asks for a core dump at once.
#[cfg(unix)]
const STOP_SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM];
#[cfg(not(unix))]
const STOP_SIGNALS: &[i32] = &[SIGINT, SIGTERM];

/// The signals to catch, `others` among them. One that is being ignored must stay ignored.
pub fn stop_signals(others: &[i32]) -> impl Iterator<Item = i32> {
    STOP_SIGNALS.iter().chain(others).copied().filter(|&signal| !is_signal_ignored(signal))
}

/// Whether a signal that is not caught ends this process. Such a signal does not end process 1,
/// which is the first process in a container.
pub(crate) fn can_die_of_a_signal() -> bool {
    cfg!(unix) && std::process::id() != 1
}

/// The exit status that a shell reports for a process that this signal has ended.
pub(crate) fn exit_status(signal: i32) -> i32 {
    128 + signal
}

/// Ends the process by this signal. After a plain exit, a shell would take Ctrl-C as dealt with,
/// and go on with its loop or script.
pub fn exit_by_signal(signal: i32) -> ! {
    #[cfg(unix)]
    if signal == SIGXCPU {
        // This signal dumps core, and the dump would be as large as the board.
        use rustix::process::{Resource, Rlimit, setrlimit};
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    }
    if can_die_of_a_signal() {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(exit_status(signal))
}
