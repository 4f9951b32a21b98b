//! Stopping a run on Ctrl-C or another of the [`stop_signals`].
//!
//! A signal only sets a flag, which the run [checks](check) between two batches of generations.
//! Work that cannot check, such as reading a pipe, is ended by a watchdog thread, unless a
//! [`ExitGuard`] says that something is worth waiting for. A second Ctrl-C or SIGTERM ends the
//! process at once.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::args::entry::print_stderr;
use crate::sys::signals::{can_die_of_a_signal, exit_by_signal, status_after, stop_signals};
use crate::term::progress;

const TICK: Duration = Duration::from_millis(20);
/// How long a run that is stepping has to stop by itself.
const GRACE: Duration = Duration::from_secs(1);

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_COMMITTED: AtomicBool = AtomicBool::new(false);
static HAS_TICKED: AtomicBool = AtomicBool::new(false);
static GENERATION: AtomicU64 = AtomicU64::new(0);
static STAKES: Mutex<ShutdownState> = Mutex::new(ShutdownState {
    holds: 0,
    has_begun: false,
    is_filming: false,
    advice: None,
    draft: None,
});

struct ShutdownState {
    holds: usize,
    has_begun: bool,
    is_filming: bool,
    /// How to go on with the run.
    advice: Option<String>,
    /// The latest file that was begun under a temporary name.
    draft: Option<PathBuf>,
}

fn stakes() -> MutexGuard<'static, ShutdownState> {
    STAKES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes over the signals for the rest of the process.
pub(crate) fn watch() -> io::Result<()> {
    let [has_come, is_next_fatal] = [false; 2].map(|flag| Arc::new(AtomicBool::new(flag)));
    let flags = (Arc::clone(&has_come), Arc::clone(&is_next_fatal));
    if thread::Builder::new().spawn(move || watchdog(&flags.0, &flags.1)).is_err() {
        // With no watchdog a signal might never be obeyed, so each keeps its usual effect.
        return Ok(());
    }
    for signal in stop_signals() {
        // Only these two are fatal the second time. Others may repeat unasked, as SIGXCPU does.
        if matches!(signal, SIGINT | SIGTERM) {
            let is_fatal = Arc::clone(&is_next_fatal);
            if can_die_of_a_signal() {
                flag::register_conditional_default(signal, is_fatal)?;
            } else {
                flag::register_conditional_shutdown(signal, status_after(signal), is_fatal)?;
            }
            flag::register(signal, Arc::clone(&has_come))?;
        }
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    Ok(())
}

/// `has_come` leaves out a signal that was [passed on](stop_as_for), whose twin may be on its way.
fn watchdog(has_come: &AtomicBool, is_next_fatal: &AtomicBool) {
    while check().is_ok() {
        sleep(TICK);
        HAS_TICKED.store(true, Relaxed);
    }
    let (since, mut has_explained) = (Instant::now(), false);
    loop {
        // `timeout` and its like signal the process and then its group, and mean one signal.
        let had_come = has_come.load(Relaxed);
        sleep(TICK);
        is_next_fatal.store(had_come, Relaxed);

        let (stakes, is_late) = (stakes(), since.elapsed() > GRACE);
        if stakes.holds == 0 && (is_late || !stakes.has_begun) {
            leave(&stakes);
        } else if is_late && !has_explained {
            has_explained = true;
            print_stderr("stopping as soon as the board is saved; interrupt again to exit at once");
        }
    }
}

/// Fails if a signal has come. The error only unwinds the run, up to [`leave_if_asked`].
pub(crate) fn check() -> io::Result<()> {
    if SIGNAL.load(Relaxed) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
}

/// Whether the watchdog has woken since the last call. To ask costs less than to read a clock.
pub(crate) fn has_ticked() -> bool {
    HAS_TICKED.load(Relaxed) && HAS_TICKED.swap(false, Relaxed)
}

pub(crate) fn note_beginning(is_filming: bool) {
    let mut stakes = stakes();
    (stakes.has_begun, stakes.is_filming) = (true, is_filming);
}

pub(crate) fn note_generation(generation: u64) {
    GENERATION.store(generation, Relaxed);
}

pub(crate) fn advise(how_to_go_on: String) {
    stakes().advice = Some(how_to_go_on);
}

pub(crate) fn remove_on_leaving(draft: &Path) {
    stakes().draft = Some(draft.into());
}

/// Stops the run as if this signal had come, unless one has.
pub fn stop_as_for(signal: i32) {
    let _ = SIGNAL.compare_exchange(0, signal as usize, Relaxed, Relaxed);
}

/// If a signal has come before the output was committed, says where the run stands and ends the
/// process.
pub(crate) fn leave_if_asked() {
    if check().is_err() && !IS_COMMITTED.load(Relaxed) {
        leave(&stakes());
    }
}

/// The caller has the lock, so only one thread speaks, and no hold can begin.
fn leave(stakes: &MutexGuard<ShutdownState>) -> ! {
    progress::hide();
    let _ = stakes.draft.as_ref().map(std::fs::remove_file);
    let unsaved =
        "the board was not saved; with --checkpoint FILE --resume, a stopped run can go on";
    let (generation, advice) =
        (GENERATION.load(Relaxed), stakes.advice.as_deref().unwrap_or(unsaved));
    let of_what = if stakes.is_filming { " of the film" } else { "" };
    if stakes.has_begun {
        print_stderr(format_args!("interrupted at generation {generation}{of_what}: {advice}"));
    } else {
        print_stderr("interrupted before the stepping began");
    }
    exit_by_signal(SIGNAL.load(Relaxed) as i32)
}

/// While one exists, the watchdog waits.
pub(crate) struct ExitGuard(());

impl ExitGuard {
    pub fn new() -> Self {
        stakes().holds += 1;
        Self(())
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        stakes().holds -= 1;
    }
}

/// The last chance to stop. If no signal has come, the run ends as if none ever did.
pub(crate) fn commit() -> io::Result<()> {
    let hold = ExitGuard::new();
    check()?;
    IS_COMMITTED.store(true, Relaxed);
    std::mem::forget(hold);
    Ok(())
}
