//! A writer that hands its bytes to another thread.
//!
//! With a large file, the next part is encoded while the last is being written. With a pipe whose
//! reader has stalled, as a pager does, the caller can still obey a signal.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::sys::shutdown;

const CHUNK_BYTES: usize = 1 << 20;
const MOST_CHUNKS_IN_FLIGHT: usize = 3;

pub struct BackgroundWriter {
    chunk: Vec<u8>,
    requests: Sender<Vec<u8>>,
    /// For each request, its buffer to use again, or the error that has ended the thread.
    results: Receiver<io::Result<Vec<u8>>>,
    in_flight: usize,
    is_interruptible: bool,
}

impl BackgroundWriter {
    /// The writer, and the body of a thread for the caller to spawn, which passes each chunk to
    /// `write`. A writer that `is_interruptible` buffers nothing, and stops waiting after a signal.
    pub fn new(
        is_interruptible: bool,
        mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
    ) -> (Self, impl FnOnce() + Send) {
        let (requests, chunks) = mpsc::channel::<Vec<u8>>();
        let (done, results) = mpsc::channel();
        let thread = move || {
            for chunk in chunks {
                let result = write(&chunk).map(|()| chunk);
                let has_failed = result.is_err();
                if done.send(result).is_err() || has_failed {
                    break;
                }
            }
        };
        (Self { chunk: Vec::new(), requests, results, in_flight: 0, is_interruptible }, thread)
    }

    /// Sends the chunk, and waits until at most `most_in_flight` are still to be written.
    fn send(&mut self, most_in_flight: usize) -> io::Result<()> {
        const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(200);
        if !self.chunk.is_empty() {
            // If the thread has ended, the results say why.
            let _ = self.requests.send(std::mem::take(&mut self.chunk));
            self.in_flight += 1;
        }
        while self.in_flight > most_in_flight {
            match self.results.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                Ok(result) => (self.chunk, self.in_flight) = (result?, self.in_flight - 1),
                Err(RecvTimeoutError::Timeout) if self.is_interruptible => shutdown::check()?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("an earlier write has failed"));
                }
            }
            self.chunk.clear();
        }
        Ok(())
    }
}

impl Write for BackgroundWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.chunk.len() == CHUNK_BYTES {
            self.send(MOST_CHUNKS_IN_FLIGHT)?;
        }
        let count = bytes.len().min(CHUNK_BYTES - self.chunk.len());
        self.chunk.extend_from_slice(&bytes[..count]);
        if self.is_interruptible {
            // Send small writes at once: a slow reader of a full chunk would look like a stalled one.
            self.flush()?;
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(0)
    }
}
