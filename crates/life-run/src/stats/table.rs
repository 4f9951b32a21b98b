//! The CSV that `--stats` writes, which grows at its end and can be cut back.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use anyhow::{Result, bail, ensure};

use super::courier::Courier;
use crate::destination::Destination;

const HEADER: &str = "generation,population\n";

pub(super) struct Table {
    sink: Sink,
    /// Whole rows that are yet to be written.
    pending: Vec<u8>,
    last_row: Option<u64>,
}

enum Sink {
    File(File),
    Stream(Courier),
    /// A stream cannot be cut, so rows that may be taken back wait in a temporary file.
    Held(File, Courier),
}

impl Table {
    /// A file that is resumed keeps its rows before that generation.
    pub fn open(
        destination: &Destination,
        resumed_at: Option<u64>,
        may_overshoot: bool,
    ) -> Result<Self> {
        let mut options = File::options();
        let mut courier = match destination {
            Destination::Stdout { is_terminal } => Courier::new(io::stdout(), *is_terminal)?,
            Destination::Stream { path, is_terminal } => {
                Courier::new(options.append(true).open(path)?, *is_terminal)?
            }
            Destination::File(path) => {
                options.read(true).write(true).create(true).truncate(resumed_at.is_none());
                return Self::in_file(Sink::File(options.open(path)?), resumed_at.unwrap_or(0));
            }
        };
        if resumed_at.is_none() {
            courier.write_all(HEADER.as_bytes())?;
        }
        if may_overshoot {
            return Self::in_file(Sink::Held(tempfile::tempfile()?, courier), 0);
        }
        Ok(Self { sink: Sink::Stream(courier), pending: Vec::new(), last_row: None })
    }

    fn in_file(sink: Sink, generation: u64) -> Result<Self> {
        let mut table = Self { sink, pending: Vec::new(), last_row: None };
        table.cut_at(generation)?;
        Ok(table)
    }

    pub fn is_file(&self) -> bool {
        matches!(self.sink, Sink::File(_))
    }

    pub fn last_row(&self) -> Option<u64> {
        self.last_row
    }

    pub fn add(&mut self, generation: u64, population: u64) -> Result<()> {
        const ENOUGH: usize = 1 << 16;
        writeln!(self.pending, "{generation},{population}")?;
        let is_first = self.last_row.replace(generation).is_none();
        if is_first || self.pending.len() >= ENOUGH { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = match &mut self.sink {
            Sink::File(file) | Sink::Held(file, _) => file.write_all(&self.pending),
            Sink::Stream(courier) => courier.write_all(&self.pending),
        };
        // To try again would repeat the part that did get written.
        self.pending.clear();
        Ok(written?)
    }

    /// Makes the rows so far last through a power cut.
    pub fn sync(&mut self) -> Result<()> {
        self.flush()?;
        if let Sink::File(file) = &self.sink {
            file.sync_data()?;
        }
        Ok(())
    }

    pub fn end_with(&mut self, generation: u64, population: u64) -> Result<()> {
        if self.last_row > Some(generation) {
            self.cut_at(generation)?;
        }
        if self.last_row != Some(generation) {
            self.add(generation, population)?;
        }
        self.sync()?;
        self.release()
    }

    fn release(&mut self) -> Result<()> {
        let Sink::Held(file, courier) = &mut self.sink else { return Ok(()) };
        file.seek(io::SeekFrom::Start(HEADER.len() as u64))?;
        let copied = io::copy(file, courier);
        file.set_len(0)?;
        Ok(copied.map(drop)?)
    }

    /// Drops the rows from this generation on, and gives an empty file its header.
    fn cut_at(&mut self, generation: u64) -> Result<()> {
        self.flush()?;
        let (Sink::File(file) | Sink::Held(file, _)) = &mut self.sink else { return Ok(()) };
        file.rewind()?;
        let length;
        (length, self.last_row) = rows_before(generation, BufReader::new(&*file))?;
        file.set_len(length)?;
        file.seek(io::SeekFrom::End(0))?;
        if length == 0 {
            self.pending.extend(HEADER.bytes());
        }
        Ok(())
    }
}

/// A run that is stopped still gives the rows that it has.
impl Drop for Table {
    fn drop(&mut self) {
        let _ = self.flush().and_then(|()| self.release());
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
        match generation_of(&text) {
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

fn generation_of(row: &str) -> Option<u64> {
    let (generation, population) = row.trim_end().split_once(',')?;
    population.parse::<u64>().and(generation.parse()).ok()
}
