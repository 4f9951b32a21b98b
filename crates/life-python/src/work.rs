//! Doing work without the GIL, and stopping it on Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use life_core::{Rect, StopFlag};
use life_fast::single_threaded;
use life_pools::{Pool, WorkTime};
use pyo3::Python;

use crate::arguments::Threads;
use crate::error::{Error, Result};

/// Calls `work`, which must end soon after its flag is set. If a signal handler raises an exception
/// meanwhile, the flag is set, and that exception is returned.
pub fn run<T: Send, E: Into<Error> + Send>(
    py: Python,
    time: WorkTime,
    Threads(threads): Threads,
    work: impl FnOnce(&StopFlag) -> std::result::Result<T, E> + Send,
) -> Result<T> {
    let stop = StopFlag::new();
    let work = || work(&stop).map_err(Into::into);
    match time {
        // Getting the GIL back from a busy thread would take far longer than this work.
        WorkTime::Tiny => single_threaded(work),
        WorkTime::Short => py.detach(|| single_threaded(work)),
        WorkTime::Long => {
            let pool = Pool::take(threads)?;
            py.detach(|| run_and_wait(&pool, &stop, work))
        }
    }
}

/// Python runs signal handlers only on its main thread, so the pool works while the caller waits.
fn run_and_wait<T: Send>(
    pool: &Pool,
    stop: &StopFlag,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work())));
        wait(receiver, stop)
    })
}

/// Like [`run`], for long work that may not notice its flag. After an exception, the work is left to
/// end by itself, and its result is dropped.
pub fn run_in_background<T: Send + 'static>(
    py: Python,
    Threads(threads): Threads,
    work: impl FnOnce(&StopFlag) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (pool, stop, (sender, receiver)) = (Pool::take(threads)?, StopFlag::new(), mpsc::channel());
    let flag = stop.clone();
    thread::Builder::new().name("life".into()).spawn(move || {
        let outcome = pool.install(|| work(&flag));
        // Give the pool back before the caller's next call wants one.
        drop(pool);
        drop(sender.send(outcome));
    })?;
    py.detach(|| wait(receiver, &stop))
}

/// Waits for the work's outcome, or for a signal handler to raise an exception.
fn wait<T>(receiver: Receiver<Result<T>>, stop: &StopFlag) -> Result<T> {
    const INTERVAL: Duration = Duration::from_millis(20);
    loop {
        match receiver.recv_timeout(INTERVAL) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Disconnected) => panic!("the work has panicked"),
            Err(RecvTimeoutError::Timeout) => {
                if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                    stop.set();
                    return Err(exception.into());
                }
            }
        }
    }
}

/// Fills `bytes` with the cells of `area` by calling `read`, often enough to stop promptly.
pub fn read_in_parts(
    area: Rect,
    mut bytes: &mut [u8],
    stop: &StopFlag,
    read: impl Fn(Rect, &mut [u8]) -> life_core::Result<()>,
) -> life_core::Result<()> {
    const WORDS_PER_PART: u64 = 1 << 20;
    for part in area.strips_or_row_parts(WORDS_PER_PART) {
        let cells;
        (cells, bytes) = bytes.split_at_mut((part.width * part.height) as usize);
        stop.check()?;
        read(part, cells)?;
    }
    Ok(())
}
