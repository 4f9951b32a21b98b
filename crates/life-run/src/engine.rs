use std::sync::Arc;

use anyhow::{Result, anyhow};
use life_core::{Engine, MemoryBudget, Reference};
use rayon::ThreadPoolBuilder;

use crate::sys::{cpu_count, free_memory, room_under_ulimit};

pub type SharedEngine = Arc<dyn Engine>;

/// What `--engine`, `--threads` and `--memory` ask for.
#[derive(Clone)]
pub struct EngineOptions {
    pub engine: SharedEngine,
    /// Whether that is the default engine, so that a run with nothing to step need not load it.
    pub is_default: bool,
    pub threads: Option<usize>,
    /// In bytes.
    pub memory_limit: Option<u64>,
}

impl EngineOptions {
    /// The memory for a run: that of `--memory`, or else what is free now.
    pub fn memory(&self) -> MemoryBudget {
        self.memory_left(0)
    }

    /// The memory that is left for a run which has already taken this many bytes.
    pub(crate) fn memory_left(&self, taken: u64) -> MemoryBudget {
        self.memory_limit.map_or_else(free_memory, |limit| {
            // Past a `ulimit` an allocation fails, whatever the user allows.
            let room = room_under_ulimit().unwrap_or(u64::MAX);
            MemoryBudget::bytes(limit.saturating_sub(taken).min(room))
        })
    }
}

/// Each engine that this CPU can run, with a line on what it does. The default is the first.
pub fn all_engines() -> impl Iterator<Item = (SharedEngine, String)> {
    let fast = life_fast::engines().into_iter().map(|info| (info.engine, info.description));
    let description = "naive and slow; the others are tested against it";
    fast.chain([(Arc::new(Reference::new()) as _, description.into())])
}

/// Does `work` on a pool of this many threads, or of one for each CPU. Call it once in a process.
pub fn on_pool(threads: Option<usize>, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    let threads = threads.unwrap_or_else(cpu_count);
    // `work` runs on the main thread, because glibc grows the heap of any other thread with one
    // system call for each page.
    let pool = ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build();
    pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?.install(work)
}
