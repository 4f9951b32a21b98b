//! The engines that `--engine` can name, and the threads that they run on.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use life_core::{Engine, Reference};
use rayon::ThreadPoolBuilder;

use crate::args::choice::OneOf;
use crate::args::flags::EngineArgs;
use crate::sys::cpu::cpu_count;

/// An engine that a flag can hold.
pub type SharedEngine = Arc<dyn Engine>;

/// Each engine that this CPU can run, and what it is for.
fn all() -> Vec<(SharedEngine, String)> {
    let mut engines: Vec<_> =
        life_fast::engines().into_iter().map(|info| (info.engine, info.description)).collect();
    engines[0].1 += " (default)";
    engines.push((
        Arc::new(Reference::new()),
        "naive and slow; the others are tested against it".into(),
    ));
    engines
}

/// Each engine that this CPU can run.
pub fn all_engines() -> impl Iterator<Item = SharedEngine> {
    all().into_iter().map(|(engine, _)| engine)
}

/// The parser of `--engine`.
pub fn engine_choices() -> OneOf<SharedEngine> {
    OneOf::new(all_engines().map(|engine| (engine.name().to_owned(), engine)))
}

/// Does `work` on this many threads, or on one for each CPU. A process can call it only once.
pub fn on_pool(threads: Option<usize>, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    let threads = threads.unwrap_or_else(cpu_count);
    // This thread is one of them: glibc grows the heap of any other by a system call a page.
    let pool = ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build();
    pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?.install(work)
}

impl EngineArgs {
    /// The engine that the flags name.
    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// Does `work` on as many threads as the flags allow.
    pub fn on_pool(&self, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
        on_pool(self.threads, work)
    }
}

/// Does `life engines`.
pub fn list_engines() -> Result<()> {
    let mut stdout = io::stdout().lock();
    for (engine, purpose) in all() {
        writeln!(stdout, "{:16}{purpose}", engine.name())?;
    }
    Ok(())
}
