//! Writing a large file on a thread of its own, while the next part is being made.

use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

use anyhow::Result;

const CHUNK_BYTES: usize = 1 << 20;

/// Writes to `file` all that `fill` writes.
pub(crate) fn fill_file<T>(
    file: &File,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    const CHUNKS_AHEAD: usize = 4;
    let (full, to_write) = mpsc::sync_channel(CHUNKS_AHEAD);
    let (written, empty) = mpsc::channel();
    std::thread::scope(|scope| {
        let writer = std::thread::Builder::new()
            .spawn_scoped(scope, move || write_chunks(file, to_write, written))?;
        let mut spool = BackgroundWriter { chunk: Vec::new(), full, empty };
        let filled = fill(&mut spool).and_then(|filled| Ok(spool.flush().map(|()| filled)?));
        drop(spool);
        // If the writer failed, that is also why the filling did.
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        filled
    })
}

struct BackgroundWriter {
    chunk: Vec<u8>,
    full: SyncSender<Vec<u8>>,
    empty: Receiver<Vec<u8>>,
}

impl Write for BackgroundWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.chunk.len() == CHUNK_BYTES {
            self.flush()?;
        }
        let count = bytes.len().min(CHUNK_BYTES - self.chunk.len());
        self.chunk.extend_from_slice(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        let next = self.empty.try_recv().unwrap_or_default();
        self.full.send(std::mem::replace(&mut self.chunk, next)).map_err(io::Error::other)
    }
}

fn write_chunks(
    mut file: &File,
    chunks: Receiver<Vec<u8>>,
    written: Sender<Vec<u8>>,
) -> io::Result<()> {
    const CHUNKS_PER_HINT: usize = 8;
    for (count, mut chunk) in (1_usize..).zip(chunks) {
        file.write_all(&chunk)?;
        chunk.clear();
        // The other side may have finished.
        let _ = written.send(chunk);
        if count.is_multiple_of(CHUNKS_PER_HINT) {
            start_flushing(file);
        }
    }
    Ok(())
}

/// Sets the disk going, so that little is left to wait for at the end. What has reached it leaves
/// the cache, which would otherwise come to hold a second copy of the board.
fn start_flushing(file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::DontNeed);
    #[cfg(not(target_os = "linux"))]
    let _ = file;
}
