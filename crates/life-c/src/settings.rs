//! The settings of the whole process, and running work on its threads.

use std::ffi::{c_char, c_int};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use life_core::MemoryBudget;
use life_pools::{Pool, WorkTime};

use crate::status::{Result, status_of};

static THREADS: AtomicUsize = AtomicUsize::new(0);
static MEMORY_LIMIT: AtomicU64 = AtomicU64::new(0);

/// Calls `work` on a pool if it is long, and otherwise on this thread.
pub(crate) fn run<T: Send>(
    time: WorkTime,
    work: impl FnOnce() -> life_core::Result<T> + Send,
) -> Result<T> {
    Ok(match (time, THREADS.load(Relaxed)) {
        (WorkTime::Long, threads) if threads != 1 => Pool::take(threads)?.install(work)?,
        _ => life_fast::single_threaded(work)?,
    })
}

pub(crate) fn memory() -> MemoryBudget {
    match MEMORY_LIMIT.load(Relaxed) {
        0 => MemoryBudget::UNLIMITED,
        bytes => MemoryBudget::bytes(bytes),
    }
}

/// Sets the most threads that a later call uses, up to 1024. With 0, the default, that is one for
/// each CPU. With 1, the library starts no threads. Set it before making a large simulation.
#[unsafe(no_mangle)]
pub extern "C" fn life_set_threads(threads: usize) -> c_int {
    status_of(|| {
        Pool::check_threads(threads)?;
        THREADS.store(threads, Relaxed);
        Ok(())
    })
}

/// Ends the threads that earlier calls have started, and waits for them. Call this before unloading
/// the library, while no other call is running. A later call may start new threads.
#[unsafe(no_mangle)]
pub extern "C" fn life_stop_threads() {
    status_of(|| {
        Pool::stop_idle();
        Ok(())
    });
}

/// Sets the most bytes that each later simulation may take, as it loads and as it grows. With 0,
/// the default, only the system limits it.
#[unsafe(no_mangle)]
pub extern "C" fn life_set_memory_limit(bytes: u64) {
    MEMORY_LIMIT.store(bytes, Relaxed);
}

/// The version of the library, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn life_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
