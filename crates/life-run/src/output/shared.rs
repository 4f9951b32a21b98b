//! One bitmap that every process of a cluster writes its own rows of.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::Result;
use life_core::{Rect, View};
use life_formats::{Format, Metadata, WriteOptions};

use crate::fs::atomic_file::{AtomicFile, sync};
use crate::fs::background_writer;
use crate::fs::destination::Destination;
use crate::host::Cluster;

pub(super) struct SharedFile<'a> {
    cluster: &'a dyn Cluster,
    target: &'a Path,
    metadata: &'a Metadata,
}

impl<'a> SharedFile<'a> {
    /// `None` unless the place of each row in the file is known beforehand.
    pub fn new(
        cluster: &'a dyn Cluster,
        destination: &'a Destination,
        WriteOptions { format, style, metadata, .. }: &'a WriteOptions,
    ) -> Option<Self> {
        let Destination::File(target) = destination else { return None };
        let has_fixed_rows = *format == Format::Pbm && !style.plain_pbm && !style.gzip;
        has_fixed_rows.then_some(Self { cluster, target, metadata })
    }

    /// Finds out before a long run whether the folder is one that all the processes see.
    pub fn check(&self, Rect { width, height, .. }: Rect) -> Result<()> {
        let (_draft, name) = AtomicFile::shared_beside(self.target)?;
        self.cluster.check_shared(&name, width, height)
    }

    /// Writes the board that the cluster holds, and puts it in place if `may_publish` agrees.
    pub fn write(&self, board: View, may_publish: fn() -> io::Result<()>) -> Result<()> {
        let mut header = Vec::new();
        life_formats::write_pbm_header(&mut header, board, self.metadata)?;
        let (start, Rect { width, height, .. }) = (header.len() as u64, board.bounds());

        let (mut draft, name) = AtomicFile::shared_beside(self.target)?;
        // Past the end of a file, an NFS client pads a write to a whole page, over others' rows.
        draft.file.set_len(start + width.div_ceil(8) * height)?;
        draft.file.write_all(&header)?;
        sync(&draft.file)?;
        self.cluster.write_rows(&name, start)?;
        may_publish()?;
        Ok(draft.publish()?)
    }
}

/// Writes the rows of `band` from byte `start` of a bitmap, and waits until they are on the disk.
pub fn write_band(path: &Path, start: u64, band: View) -> Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.seek(SeekFrom::Start(start))?;
    background_writer::fill_file(&file, |out| Ok(life_formats::write_pbm_rows(out, band)?))?;
    Ok(sync(&file)?)
}
