use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::{Error, Result};

/// Lets one thread stop long work on another. All clones of a flag are set together.
///
/// ```
/// let flag = life_core::StopFlag::new();
/// flag.clone().set();
/// assert!(flag.is_set());
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop. The flag stays set.
    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// `Break` if the flag is set: the answer to a report of progress, such as that of
    /// [`Simulation::advance_with`](crate::Simulation::advance_with).
    pub fn flow(&self) -> ControlFlow<()> {
        if self.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// For the work to call often.
    ///
    /// # Errors
    /// [`Error::Stopped`] if the flag is set.
    pub fn check(&self) -> Result<()> {
        if self.is_set() { Err(Error::Stopped) } else { Ok(()) }
    }
}
