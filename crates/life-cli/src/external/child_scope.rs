use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::process_tree::Subreaper;

/// Where other programs run: a folder for their files, and a promise to clear up after them, on a
/// drop and on Ctrl-C.
pub struct ChildScope {
    subreaper: Subreaper,
    folder: TempDir,
}

/// Is held to start or end a process. After a signal it is never given back, so a program that the
/// clearing up has killed is neither reported nor started again.
pub(super) fn lock_children() -> MutexGuard<'static, ()> {
    static CHILDREN: Mutex<()> = Mutex::new(());
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ChildScope {
    pub fn new() -> Result<Self> {
        let folder = life_run::private_temp_dir().context("cannot make a temporary folder")?;
        let scope = Self { subreaper: Subreaper::new(), folder };
        #[cfg(unix)]
        scope.clear_on_signals().context("cannot take over Ctrl-C")?;
        Ok(scope)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[cfg(unix)]
    fn clear_on_signals(&self) -> std::io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new(life_run::stop_signals())?;
        let (subreaper, folder) = (self.subreaper.clone(), self.folder.path().to_owned());
        let watch = move || {
            if let Some(signal) = signals.forever().next() {
                let _lock = lock_children();
                subreaper.kill_all();
                let _ = std::fs::remove_dir_all(folder);
                life_run::exit_by_signal(signal);
            }
        };
        std::thread::Builder::new().spawn(watch).map(drop)
    }
}

impl Drop for ChildScope {
    fn drop(&mut self) {
        let _lock = lock_children();
        self.subreaper.kill_all();
    }
}
