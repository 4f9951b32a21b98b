//! How many threads the work on this thread may be shared among.

use std::cell::Cell;

thread_local! {
    static MAY_USE_POOL: Cell<bool> = const { Cell::new(true) };
}

/// Calls `work`, during which this crate keeps to the calling thread. It neither starts nor uses a
/// `rayon` pool, however large the board is.
///
/// ```
/// use life_core::{Board, Engine};
///
/// let mut sim = life_fast::Auto::new().load(Board::soup(2048, 2048, 0.5, 7)?)?;
/// life_fast::single_threaded(|| sim.advance(10))?;
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn single_threaded<T>(work: impl FnOnce() -> T) -> T {
    /// Puts the earlier value back, also after a panic.
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            MAY_USE_POOL.set(self.0);
        }
    }
    let _restore = Restore(MAY_USE_POOL.replace(false));
    work()
}

/// The threads of the current pool, or 1 inside [`single_threaded`]. No code may call `rayon`
/// unless this is over 1. Asking can start the global pool, so ask only when there is much work.
pub(crate) fn available() -> usize {
    if MAY_USE_POOL.get() { rayon::current_num_threads() } else { 1 }
}
