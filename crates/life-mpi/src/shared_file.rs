//! A bitmap file in which every rank writes its own rows.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};
use life_core::{Rect, View};
use life_formats::{Format, Metadata, WriteOptions};
use life_run::write_and_sync;

/// Whether the offset of each row in such a file is known beforehand.
pub fn has_fixed_rows(WriteOptions { format, style, .. }: &WriteOptions) -> bool {
    *format == Format::Pbm && !style.plain_pbm && !style.gzip
}

pub fn check_writable(path: &Path) -> Result<()> {
    let opened = File::options().write(true).open(path);
    opened.map(drop).context("the folder must be on a file system that all ranks share")
}

/// Gives a new file its header and its full length. Returns the offset of the first row.
pub fn write_header(file: &File, board: View, metadata: &Metadata) -> Result<u64> {
    let mut header = Vec::new();
    life_formats::write_pbm_header(&mut header, board, metadata)?;
    let (start, Rect { width, height, .. }) = (header.len() as u64, board.bounds());
    // An NFS client pads a write past the end of a file to a whole page, over other ranks' rows.
    file.set_len(start + width.div_ceil(8) * height)?;
    write_and_sync(file, |out| Ok(out.write_all(&header)?))?;
    Ok(start)
}

/// Writes the rows of `band` at this offset, and waits until they are on the disk.
pub fn write_rows(path: &Path, offset: u64, band: View) -> Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    write_and_sync(&file, |out| Ok(life_formats::write_pbm_rows(out, band)?))
}
