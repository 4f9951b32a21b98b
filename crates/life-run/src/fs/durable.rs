//! Getting a file's bytes onto the disk.

use std::fs::File;
use std::io::{self, Write};
use std::thread;

use anyhow::Result;

use super::background_writer::BackgroundWriter;

/// Writes to `file` all that `fill` writes, on a background thread, and syncs it to the disk.
pub fn write_and_sync(
    mut file: &File,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    const CHUNKS_PER_WRITEBACK: usize = 8;
    let mut chunks = 0_usize;
    let (writer, write_chunks) = BackgroundWriter::new(false, move |chunk| {
        file.write_all(chunk)?;
        chunks += 1;
        if chunks.is_multiple_of(CHUNKS_PER_WRITEBACK) {
            start_writeback(file);
        }
        Ok(())
    });
    thread::scope(|scope| -> Result<()> {
        // Dropping the writer ends the thread, so that must happen inside the scope.
        let mut writer = writer;
        thread::Builder::new().spawn_scoped(scope, write_chunks)?;
        fill(&mut writer)?;
        Ok(writer.flush()?)
    })?;
    Ok(sync(file)?)
}

/// Has the kernel start on the disk writes now, so that the final sync is short. This also drops
/// the written pages from the cache, which would otherwise hold a second copy of the board.
fn start_writeback(file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::DontNeed);
    #[cfg(not(target_os = "linux"))]
    let _ = file;
}

/// Waits until the file is on the disk. Some network file systems cannot sync, which is no error.
pub fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let is_unsupported = |error: &io::Error| {
            let unsupported =
                [Errno::INVAL, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY];
            Errno::from_io_error(error).is_some_and(|number| unsupported.contains(&number))
        };
        // On macOS, `sync_all` asks for more than `fsync` does, so that may still work.
        let fsync = || Ok(rustix::fs::fsync(file)?);
        let synced = file
            .sync_all()
            .or_else(|error| if is_unsupported(&error) { fsync() } else { Err(error) });
        synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
    }
    #[cfg(not(unix))]
    file.sync_all()
}
