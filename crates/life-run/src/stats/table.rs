//! The CSV that `--stats` writes, which is appended to and can be truncated.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use anyhow::{Result, bail, ensure};

use crate::fs::{self, BackgroundWriter, Destination, DestinationKind};
use crate::term::progress;

const HEADER: &str = "generation,population\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub generation: u64,
    pub population: u128,
}

impl Row {
    pub fn parse(text: &str) -> Option<Self> {
        let (generation, population) = text.trim_end().split_once(',')?;
        Some(Self { generation: generation.parse().ok()?, population: population.parse().ok()? })
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.generation, self.population)
    }
}

pub(super) struct Table {
    sink: Sink,
    /// Whole rows that are yet to be written.
    pending: Vec<u8>,
    last_row: Option<u64>,
    /// The rows added to a file since it was last synced. A network file system may report a full
    /// disk only on a sync, so until then they may be lost.
    unsynced: Vec<Row>,
    /// How many of the unsynced rows have been written.
    written: usize,
    has_sync_failed: bool,
}

enum Sink {
    File(File),
    Stream(BackgroundWriter),
    /// A search can overshoot its end, and a stream cannot be truncated. So the rows wait in a
    /// temporary file until the search has ended.
    Deferred(File, BackgroundWriter),
}

impl Table {
    /// With `resumed_at`, a file keeps its rows from before that generation.
    pub fn open(
        destination: &Destination,
        resumed_at: Option<u64>,
        may_overshoot: bool,
    ) -> Result<Self> {
        let mut options = File::options();
        let mut out: Box<dyn Write + Send> = match &destination.kind {
            DestinationKind::Stdout => Box::new(io::stdout()),
            DestinationKind::Stream(path) => Box::new(options.append(true).open(path)?),
            DestinationKind::File(path) => {
                options.read(true).write(true).create(true).truncate(resumed_at.is_none());
                return Self::in_file(Sink::File(options.open(path)?), resumed_at.unwrap_or(0));
            }
        };
        let is_terminal = destination.is_terminal;
        let (mut stream, write_rows) = BackgroundWriter::new(true, move |rows| {
            if is_terminal {
                progress::suspend(|| out.write_all(rows))
            } else {
                out.write_all(rows)
            }
        });
        std::thread::Builder::new().spawn(write_rows)?;
        if resumed_at.is_none() {
            stream.write_all(HEADER.as_bytes())?;
        }
        if may_overshoot {
            return Self::in_file(Sink::Deferred(tempfile::tempfile()?, stream), 0);
        }
        Ok(Self::new(Sink::Stream(stream)))
    }

    fn new(sink: Sink) -> Self {
        let (pending, unsynced) = Default::default();
        Self { sink, pending, last_row: None, unsynced, written: 0, has_sync_failed: false }
    }

    fn in_file(sink: Sink, generation: u64) -> Result<Self> {
        let mut table = Self::new(sink);
        table.truncate_at(generation)?;
        Ok(table)
    }

    fn is_file(&self) -> bool {
        matches!(self.sink, Sink::File(_))
    }

    pub fn last_row(&self) -> Option<u64> {
        self.last_row
    }

    pub fn add(&mut self, row: Row) -> Result<()> {
        // After a failure the checkpoint has to hold these rows, so they are kept few.
        const MOST_PENDING_FOR_A_FILE: usize = 1 << 10;
        const MOST_UNSYNCED: usize = 1 << 18;
        const MOST_PENDING: usize = 1 << 16;
        writeln!(self.pending, "{row}")?;
        self.unsynced.extend(self.is_file().then_some(row));
        let is_first = self.last_row.replace(row.generation).is_none();
        let most_pending = if self.is_file() { MOST_PENDING_FOR_A_FILE } else { MOST_PENDING };
        if self.unsynced.len() >= MOST_UNSYNCED {
            self.sync()
        } else if is_first || self.pending.len() >= most_pending {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = match &mut self.sink {
            Sink::File(file) | Sink::Deferred(file, _) => file.write_all(&self.pending),
            Sink::Stream(stream) => stream.write_all(&self.pending),
        };
        // Writing them again after a failure would repeat any part that did get through.
        self.pending.clear();
        written?;
        self.written = self.unsynced.len();
        Ok(())
    }

    /// Makes the rows so far survive a power cut.
    pub fn sync(&mut self) -> Result<()> {
        self.flush()?;
        if let Sink::File(file) = &self.sink {
            fs::sync(file).inspect_err(|_| self.has_sync_failed = true)?;
        }
        self.unsynced.clear();
        self.written = 0;
        Ok(())
    }

    /// After a failure, the rows that may be missing from the file.
    pub fn into_unsaved_rows(mut self) -> Vec<Row> {
        // After a failed sync the kernel drops the data, and a second sync can then succeed.
        let is_synced = !self.has_sync_failed
            && matches!(&self.sink, Sink::File(file) if fs::sync(file).is_ok());
        self.unsynced.split_off(if is_synced { self.written } else { 0 })
    }

    pub fn end_with(&mut self, row: Row) -> Result<()> {
        if self.last_row > Some(row.generation) {
            self.truncate_at(row.generation)?;
        }
        if self.last_row != Some(row.generation) {
            self.add(row)?;
        }
        self.sync()?;
        self.send_deferred_rows()
    }

    fn send_deferred_rows(&mut self) -> Result<()> {
        let Sink::Deferred(file, stream) = &mut self.sink else { return Ok(()) };
        file.seek(io::SeekFrom::Start(HEADER.len() as u64))?;
        let copied = io::copy(file, stream);
        file.set_len(0)?;
        Ok(copied.map(drop)?)
    }

    /// Drops the rows from this generation on, and gives an empty file its header.
    fn truncate_at(&mut self, generation: u64) -> Result<()> {
        self.flush()?;
        let (Sink::File(file) | Sink::Deferred(file, _)) = &mut self.sink else { return Ok(()) };
        file.rewind()?;
        let length;
        (length, self.last_row) = rows_before(generation, BufReader::new(&*file))?;
        file.set_len(length)?;
        self.unsynced.retain(|row| row.generation < generation);
        self.written = self.unsynced.len();
        file.seek(io::SeekFrom::End(0))?;
        if length == 0 {
            self.pending.extend(HEADER.bytes());
        }
        Ok(())
    }
}

/// A run that is stopped still writes the rows that it has.
impl Drop for Table {
    fn drop(&mut self) {
        let _ = self.flush().and_then(|()| self.send_deferred_rows());
    }
}

/// The length in bytes of the table's part before `generation`, and the last row in that part.
fn rows_before(generation: u64, mut table: impl BufRead) -> Result<(u64, Option<u64>)> {
    const LONGEST_LINE: usize = 64;
    let (mut length, mut last_row, mut line) = (0, None, Vec::new());
    for number in 1_u64.. {
        line.clear();
        table.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line)?;
        let text = String::from_utf8_lossy(&line);
        // A kill can leave half a row at the end, and a power cut zeros.
        let is_torn = text.contains('\0') || (!text.ends_with('\n') && line.len() < LONGEST_LINE);
        if number == 1 {
            let is_ours = HEADER.starts_with(&*text) || text.trim_end() == HEADER.trim_end();
            ensure!(
                is_ours,
                "it does not begin with {}, so --resume leaves it alone",
                HEADER.trim_end()
            );
        }
        match Row::parse(&text).map(|row| row.generation) {
            _ if is_torn => break,
            _ if number == 1 => {}
            Some(row) if row >= generation => break,
            Some(row) => last_row = Some(row),
            None => bail!(
                "line {number} is not a generation and a population, so --resume leaves it alone"
            ),
        }
        length += line.len() as u64;
    }
    Ok((length, last_row))
}
