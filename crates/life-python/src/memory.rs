//! Keeping to the memory that is free. The system may grant more, and then kill the process.

use std::cell::Cell;
use std::time::{Duration, Instant};

use life_core::MemoryBudget;
use pyo3::prelude::*;

use crate::error::Result;

/// The memory that was free a moment ago. Asking anew takes far longer than loading a small board.
pub fn recently_free() -> MemoryBudget {
    const MOMENT: Duration = Duration::from_millis(20);
    thread_local! {
        static LATEST: Cell<Option<(Instant, MemoryBudget)>> = const { Cell::new(None) };
    }
    let recent = LATEST.get().filter(|(when, _)| when.elapsed() < MOMENT);
    let latest = recent.unwrap_or_else(|| (Instant::now(), life_run::free_memory()));
    LATEST.set(Some(latest));
    latest.1
}

/// Raises `MemoryError` unless this many bytes are free.
#[pyfunction]
pub fn check_memory(bytes: u64) -> Result<()> {
    Ok(life_run::free_memory().check(bytes)?)
}
