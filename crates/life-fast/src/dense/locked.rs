use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// An `RwLock` that ignores poisoning. The [`workers`](super::workers) schedule ensures that no
/// thread waits for one; the lock only proves exclusive access to the compiler.
pub(super) struct Locked<T>(RwLock<T>);

impl<T> Locked<T> {
    pub fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    /// Lends each item to whichever thread locks it.
    pub fn each(items: &mut [T]) -> Vec<Locked<&mut T>> {
        items.iter_mut().map(Locked::new).collect()
    }

    pub fn read(&self) -> RwLockReadGuard<'_, T> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, T> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
