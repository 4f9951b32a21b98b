//! The one way in which Ctrl-C, or another signal to stop, ends a program.
//!
//! The signal handler only records the signal. A watchdog thread then calls [`exit`], which runs
//! the program's cleanup and ends the process by that signal.
//!
//! `life run` has a board to save first, so it polls for the signal between two batches of
//! generations, and returns an error. The watchdog gives it a second to do so, and waits longer
//! while there is an `ExitGuard`. A second Ctrl-C or SIGTERM ends a run at once.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::signals::{can_die_of_a_signal, exit_by_signal, exit_status, stop_signals};
use crate::term::print_stderr;

/// How often the watchdog wakes.
const TICK: Duration = Duration::from_millis(20);
/// How long a program that polls for the signal has to stop by itself.
const GRACE: Duration = Duration::from_secs(1);

/// The signal that has been received, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static HAS_TICKED: AtomicBool = AtomicBool::new(false);
/// Whether the program ends normally even if it receives a signal.
static WILL_FINISH: AtomicBool = AtomicBool::new(false);
static IS_SECOND_SIGNAL_FATAL: AtomicBool = AtomicBool::new(false);

struct ShutdownState {
    exit_guards: usize,
    is_polling: bool,
    cleanup: Option<Box<dyn FnOnce() + Send>>,
    temp_file: Option<PathBuf>,
}

fn state() -> MutexGuard<'static, ShutdownState> {
    static STATE: Mutex<ShutdownState> = Mutex::new(ShutdownState {
        exit_guards: 0,
        is_polling: false,
        cleanup: None,
        temp_file: None,
    });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Catches the usual stop signals and any `other_signals`, so that `cleanup` runs before one of
/// them ends the process. Call it once.
pub fn catch_signals(other_signals: &[i32], cleanup: impl FnOnce() + Send + 'static) -> Result<()> {
    state().cleanup = Some(Box::new(cleanup));
    install_handlers(other_signals).context("cannot take over Ctrl-C")
}

/// For a program that polls for the [`signal`], and then has results to print: the first signal ends
/// the process only once the guard is dropped, and a second does so at once.
pub fn finish_before_exit() -> Result<ExitGuard> {
    let guard = ExitGuard::new();
    make_second_signal_fatal();
    start_polling();
    catch_signals(&[], || {}).map(|()| guard)
}

/// Lets a second Ctrl-C or SIGTERM end the process without waiting for any guard or cleanup.
pub(crate) fn make_second_signal_fatal() {
    IS_SECOND_SIGNAL_FATAL.store(true, Relaxed);
}

fn install_handlers(other_signals: &[i32]) -> io::Result<()> {
    let [was_interrupted, is_next_fatal] = [false; 2].map(|flag| Arc::new(AtomicBool::new(flag)));
    let flags = (Arc::clone(&was_interrupted), Arc::clone(&is_next_fatal));
    if thread::Builder::new().spawn(move || watchdog(&flags.0, &flags.1)).is_err() {
        // With no watchdog a signal might never be obeyed, so each keeps its usual effect.
        return Ok(());
    }
    for signal in stop_signals(other_signals) {
        // Only these two are fatal the second time. Others may repeat unasked, as SIGXCPU does.
        if matches!(signal, SIGINT | SIGTERM) {
            let is_fatal = Arc::clone(&is_next_fatal);
            if can_die_of_a_signal() {
                flag::register_conditional_default(signal, is_fatal)?;
            } else {
                flag::register_conditional_shutdown(signal, exit_status(signal), is_fatal)?;
            }
            flag::register(signal, Arc::clone(&was_interrupted))?;
        }
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    Ok(())
}

/// `was_interrupted` is set when this process itself receives SIGINT or SIGTERM. A signal that
/// another rank [forwards](forward) does not count as the first of two.
fn watchdog(was_interrupted: &AtomicBool, is_next_fatal: &AtomicBool) {
    let signal = loop {
        if let Some(signal) = signal() {
            break signal;
        }
        sleep(TICK);
        HAS_TICKED.store(true, Relaxed);
    };
    let (since, mut has_explained) = (Instant::now(), false);
    loop {
        // `timeout` signals the process and then its group. Waiting a tick counts those as one.
        let has_had_first = was_interrupted.load(Relaxed);
        sleep(TICK);
        is_next_fatal.store(has_had_first && IS_SECOND_SIGNAL_FATAL.load(Relaxed), Relaxed);

        let (state, is_late) = (state(), since.elapsed() > GRACE);
        if state.exit_guards == 0 && (is_late || !state.is_polling) {
            clean_up_and_exit(state, signal);
        } else if is_late && !has_explained {
            has_explained = true;
            print_stderr("stopping as soon as the work is saved; interrupt again to exit at once");
        }
    }
}

/// Makes the stop signals only set [`signal`], in a process that another one tells when to end.
pub fn only_record_signals() -> io::Result<()> {
    WILL_FINISH.store(true, Relaxed);
    stop_signals(&[]).try_for_each(|signal| {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize).map(drop)
    })
}

/// The signal that has been received, if any.
pub fn signal() -> Option<i32> {
    Some(SIGNAL.load(Relaxed) as i32).filter(|&signal| signal != 0)
}

/// Acts on a signal that another process has received, unless this one has received its own.
pub fn forward(signal: i32) {
    let _ = SIGNAL.compare_exchange(0, signal as usize, Relaxed, Relaxed);
}

/// Tells the watchdog that from now on the program calls [`check`] regularly.
pub(crate) fn start_polling() {
    state().is_polling = true;
}

/// Fails if a signal has been received. The error is never shown: it only unwinds the program as
/// far as [`exit_if_signalled`].
pub(crate) fn check() -> io::Result<()> {
    signal().map_or(Ok(()), |_| Err(io::Error::other("interrupted")))
}

/// Whether the watchdog has woken since the last call. This is cheaper than reading a clock.
pub fn has_ticked() -> bool {
    HAS_TICKED.load(Relaxed) && HAS_TICKED.swap(false, Relaxed)
}

/// Has this file deleted on [`exit`], in place of any earlier one.
pub(crate) fn remove_on_exit(temp_file: &Path) {
    state().temp_file = Some(temp_file.into());
}

/// The last [`check`]. If it passes, the program ends normally, whatever signal may come.
pub(crate) fn commit() -> io::Result<()> {
    let guard = ExitGuard::new();
    check()?;
    WILL_FINISH.store(true, Relaxed);
    std::mem::forget(guard);
    Ok(())
}

/// Does now what the watchdog is about to do, if a signal has been received.
pub fn exit_if_signalled() {
    if let Some(signal) = signal().filter(|_| !WILL_FINISH.load(Relaxed)) {
        exit(signal);
    }
}

/// Runs the program's cleanup, and ends the process by this signal.
pub fn exit(signal: i32) -> ! {
    clean_up_and_exit(state(), signal)
}

/// The lock is kept to the end, so that only one thread cleans up and no guard can be made.
fn clean_up_and_exit(mut state: MutexGuard<ShutdownState>, signal: i32) -> ! {
    let _ = state.temp_file.as_ref().map(std::fs::remove_file);
    if let Some(cleanup) = state.cleanup.take() {
        cleanup();
    }
    exit_by_signal(signal)
}

/// While one exists, the watchdog does not end the process.
pub struct ExitGuard(());

impl ExitGuard {
    pub(crate) fn new() -> Self {
        state().exit_guards += 1;
        Self(())
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        state().exit_guards -= 1;
    }
}
