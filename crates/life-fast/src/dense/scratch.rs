//! The working memory of a sweep. Nothing in it outlives the sweep, so each thread needs just one.

use std::sync::{Mutex, MutexGuard, TryLockError};

use life_core::Result;

use super::layout::Layout;
use super::words::Words;

/// For each thread, a ghost column and then the carries.
pub(super) struct Scratch(Vec<Mutex<Words>>);

impl Scratch {
    pub fn new(layout: &Layout) -> Result<Self> {
        let new = |_| Words::zeros(Self::words(layout)).map(Mutex::new);
        (0..layout.threads).map(new).collect::<Result<_>>().map(Self)
    }

    /// The memory that it takes.
    pub fn bytes(layout: &Layout) -> u64 {
        layout.threads as u64 * Self::words(layout) as u64 * 8
    }

    /// The vectors of the ghost column.
    pub fn ghost_rows(layout: &Layout) -> usize {
        layout.block_rows.map_or(layout.rows(), |rows| rows + 2)
    }

    fn words(layout: &Layout) -> usize {
        let sums = if layout.block_rows.is_some() { layout.depth * layout.columns } else { 0 };
        (Self::ghost_rows(layout) + 2 * sums) * layout.lanes
    }

    /// The memory that this thread had last time, if it is free, or else another.
    pub fn take(&self) -> MutexGuard<'_, Words> {
        let mut index = rayon::current_thread_index().unwrap_or(0);
        loop {
            match self.0[index % self.0.len()].try_lock() {
                Ok(words) => return words,
                Err(TryLockError::Poisoned(words)) => return words.into_inner(),
                Err(TryLockError::WouldBlock) => index += 1,
            }
        }
    }
}
