//! A binary bitmap whose rows stay in their file until they are needed.

use std::fs::File;
use std::os::unix::fs::FileExt;

use life_core::{Board, RowSource, Window};

use super::bits::unpack;
use super::header::Header;
use crate::{Place, Result};

/// A smaller file is read at once, which is fast and leaves no file open.
const MIN_BYTES: u64 = 1 << 20;

/// How many bytes after the rows are checked here. A file with more is read as a stream.
const SHORT_REST: u64 = 4096;

/// The board whose rows begin at `start`, or `None` if it is better read as a stream.
pub(super) fn open(
    file: &File,
    start: u64,
    header: &Header,
    allows_trailing_whitespace: bool,
    place: Place,
) -> Result<Option<Board>> {
    let (found, row_bytes) = (file.metadata()?, header.row_bytes());
    let (bytes, present) = (row_bytes * header.height, found.len().saturating_sub(start));
    if !found.is_file() || bytes < MIN_BYTES {
        return Ok(None);
    } else if present < bytes {
        return Err(header.too_few_rows(place, present / row_bytes));
    }
    let mut rest = vec![0; (present - bytes).min(SHORT_REST) as usize];
    file.read_exact_at(&mut rest, start + bytes)?;
    if !rest.iter().all(|byte| allows_trailing_whitespace && byte.is_ascii_whitespace()) {
        Err(header.too_much_data(place))
    } else if present - bytes <= SHORT_REST {
        let rows = Rows { file: file.try_clone()?, start, row_bytes };
        Ok(Some(Board::from_source(header.width, header.height, rows)?))
    } else {
        Ok(None)
    }
}

struct Rows {
    file: File,
    start: u64,
    row_bytes: u64,
}

impl RowSource for Rows {
    fn read(&self, window: &mut Window) -> life_core::Result<()> {
        /// Reading this many unneeded bytes between rows costs less than another system call.
        const SHORT_GAP: u64 = 1024;
        const BYTES_AT_ONCE: u64 = 1 << 16;
        let area = window.area();
        let first = area.x as u64 / 8;
        let length = (area.columns().end as u64).div_ceil(8) - first;
        let is_gap_short = self.row_bytes - length <= SHORT_GAP;
        let rows_at_once = if is_gap_short { (BYTES_AT_ONCE / self.row_bytes).max(1) } else { 1 };

        let (mut bytes, mut words) = (Vec::new(), Vec::new());
        for top in area.rows().step_by(rows_at_once as usize) {
            let rows = rows_at_once.min(area.rows().end.abs_diff(top));
            bytes.resize(((rows - 1) * self.row_bytes + length) as usize, 0);
            let offset = self.start + top as u64 * self.row_bytes + first;
            self.file.read_exact_at(&mut bytes, offset).map_err(|error| {
                let message = format!("cannot read row {top} of the bitmap: {error}");
                life_core::Error::Other(message.into())
            })?;
            for (y, row) in (top..).zip(bytes.chunks(self.row_bytes as usize)) {
                unpack(&row[..length as usize], &mut words);
                window.write_row(first as i64 * 8, y, &words, ..);
            }
        }
        Ok(())
    }
}
