use std::ops::Deref;
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use life_core::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this are refused as a mistake.
const MOST_THREADS: usize = 1024;
/// The pools that are kept for later calls. Those beyond this are shut down.
const MOST_IDLE: usize = 8;

/// The pools that nobody is using, with the latest last. Nothing waits for this lock, because a
/// `fork` while another thread holds it would leave it locked for ever.
static IDLE: Mutex<Vec<RunningPool>> = Mutex::new(Vec::new());

struct RunningPool {
    /// The process that has the pool's threads.
    process: u32,
    /// The number that was asked for.
    threads: usize,
    pool: ThreadPool,
    handles: Vec<JoinHandle<()>>,
}

impl RunningPool {
    fn new(threads: usize) -> Result<Self> {
        let mut handles = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|worker| {
            handles.push(thread::Builder::new().name("life".into()).spawn(|| worker.run())?);
            Ok(())
        });
        let pool = builder.build().map_err(|error| Error::Other(error.into()))?;
        Ok(Self { process: std::process::id(), threads, pool, handles })
    }

    /// Ends the threads, and waits for them.
    fn stop(self) {
        drop(self.pool);
        self.handles.into_iter().for_each(|handle| drop(handle.join()));
    }
}

/// The idle pools of this process, unless another thread has the lock.
fn idle() -> Option<MutexGuard<'static, Vec<RunningPool>>> {
    let (mut idle, process) = (IDLE.try_lock().ok()?, std::process::id());
    // Shutting down a pool of the parent process could wait for a thread that is not here.
    idle.extract_if(.., |running| running.process != process).for_each(std::mem::forget);
    Some(idle)
}

/// A thread pool that one caller has to itself, so that it never waits for another caller's work.
/// Dropping it keeps the threads for a later call.
pub struct Pool(Option<RunningPool>);

impl Pool {
    /// A pool of this many threads. With 0 it has one for each CPU, or `RAYON_NUM_THREADS`.
    ///
    /// # Errors
    /// If the number is over 1024, or the system will not start the threads.
    pub fn take(threads: usize) -> Result<Self> {
        Self::check_threads(threads)?;
        let kept = idle().and_then(|mut idle| {
            let index = idle.iter().rposition(|running| running.threads == threads)?;
            Some(idle.remove(index))
        });
        Ok(Self(Some(kept.map_or_else(|| RunningPool::new(threads), Ok)?)))
    }

    /// Shuts down the pools that are not in use, and waits until their threads have ended.
    pub fn stop_idle() {
        let pools = idle().map(|mut idle| std::mem::take(&mut *idle));
        pools.into_iter().flatten().for_each(RunningPool::stop);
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
        let mut unwanted = self.0.take();
        if let Some(mut idle) = idle() {
            idle.extend(unwanted);
            unwanted = (idle.len() > MOST_IDLE).then(|| idle.remove(0));
        }
        unwanted.into_iter().for_each(RunningPool::stop);
    }
}
