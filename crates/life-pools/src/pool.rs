use std::ops::Deref;
use std::sync::Mutex;

use life_core::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this are refused as a mistake.
const MOST_THREADS: usize = 1024;
/// The pools that are kept for later calls. Those beyond this are shut down.
const MOST_IDLE: usize = 8;

/// The pools that nobody is using, with the latest last. Nothing waits for this lock, because a
/// `fork` while another thread holds it would leave it locked for ever.
static IDLE: Mutex<Vec<Started>> = Mutex::new(Vec::new());

struct Started {
    /// The process that has the pool's threads.
    process: u32,
    /// The number that was asked for.
    threads: usize,
    pool: ThreadPool,
}

/// A thread pool that one caller has to itself, so that it never waits for another caller's work.
/// Dropping it keeps the threads for a later call.
pub struct Pool(Option<Started>);

impl Pool {
    /// A pool of this many threads. With 0 it has one for each CPU, or `RAYON_NUM_THREADS`.
    ///
    /// # Errors
    /// If the number is over 1024, or the system will not start the threads.
    pub fn take(threads: usize) -> Result<Self> {
        Self::check_threads(threads)?;
        let process = std::process::id();
        if let Ok(mut idle) = IDLE.try_lock() {
            // Shutting down a pool of the parent process could wait for a thread that is not here.
            idle.extract_if(.., |started| started.process != process).for_each(std::mem::forget);
            if let Some(index) = idle.iter().rposition(|started| started.threads == threads) {
                return Ok(Self(Some(idle.remove(index))));
            }
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "life".into());
        let pool = pool.build().map_err(|error| Error::Other(error.into()))?;
        Ok(Self(Some(Started { process, threads, pool })))
    }

    /// Checks a number for [`take`](Self::take).
    ///
    /// # Errors
    /// If it is over 1024.
    pub fn check_threads(threads: usize) -> Result<()> {
        if threads > MOST_THREADS {
            let why = format!("the most threads is {MOST_THREADS}, not {threads}");
            return Err(Error::Unsupported(why));
        }
        Ok(())
    }
}

impl Deref for Pool {
    type Target = ThreadPool;

    fn deref(&self) -> &ThreadPool {
        &self.0.as_ref().expect("only dropping takes the pool").pool
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if let Ok(mut idle) = IDLE.try_lock() {
            idle.extend(self.0.take());
            if idle.len() > MOST_IDLE {
                idle.remove(0);
            }
        }
    }
}
