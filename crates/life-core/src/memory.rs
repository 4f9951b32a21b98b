use crate::{Error, Result};

/// The most memory that an engine or a reader may take for cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryBudget(u64);

impl MemoryBudget {
    /// No limit except the system's. The default.
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// A budget of this many bytes.
    pub const fn bytes(bytes: u64) -> Self {
        Self(bytes)
    }

    /// The limit in bytes; `u64::MAX` if the budget is unlimited.
    pub const fn limit(self) -> u64 {
        self.0
    }

    /// The budget reduced by `bytes`, saturating at 0. An unlimited budget stays unlimited.
    #[must_use]
    pub const fn minus(self, bytes: u64) -> Self {
        if self.0 == u64::MAX { self } else { Self(self.0.saturating_sub(bytes)) }
    }

    /// One of `parts` equal shares; 0 counts as 1. An unlimited budget stays unlimited.
    #[must_use]
    pub const fn divided_by(self, parts: u64) -> Self {
        if self.0 == u64::MAX || parts == 0 { self } else { Self(self.0 / parts) }
    }

    /// Checks that a total of `needed` bytes may be allocated. Call this before allocating.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if `needed` is over the budget, or the system would refuse it.
    pub fn check(self, needed: u64) -> Result<()> {
        if needed > self.0 {
            Err(Error::OutOfMemory { needed, budget: Some(self.0) })
        } else if system_can_allocate(needed) {
            Ok(())
        } else {
            Err(Error::OutOfMemory { needed, budget: None })
        }
    }
}

impl Default for MemoryBudget {
    fn default() -> Self {
        Self::UNLIMITED
    }
}

/// A system that overcommits grants any number of small allocations, then kills the process when
/// they are used. It does refuse one allocation of the total, so try that and touch no page.
fn system_can_allocate(bytes: u64) -> bool {
    const MIN_PROBED_BYTES: u64 = 64 << 20;
    if bytes <= MIN_PROBED_BYTES {
        return true;
    }
    let mut probe = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // Otherwise the optimiser drops the unused allocation and assumes that it succeeded.
    std::hint::black_box(&probe);
    granted
}

/// `len` zeros, or an error where `vec!` would abort.
pub(crate) fn zeros<T: Clone + Default>(len: u64) -> Result<Vec<T>> {
    let needed = len.saturating_mul(size_of::<T>() as u64);
    let refused = || Error::OutOfMemory { needed, budget: None };
    let len = usize::try_from(len).map_err(|_| refused())?;
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| refused())?;
    items.resize(len, T::default());
    Ok(items)
}

/// Makes room for exactly `more` items, or gives an error where `Vec` would abort.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let needed = (items.len() as u64 + more as u64).saturating_mul(size_of::<T>() as u64);
    items.try_reserve_exact(more).map_err(|_| Error::OutOfMemory { needed, budget: None })
}
