//! Writing a board in one of the pattern formats.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use life_core::{Rect, View};
use life_formats::{Format, WriteOptions};

use super::shared::SharedFile;
use crate::args::entry::{print_stderr, warn};
use crate::fs::destination::Destination;
use crate::host::Cluster;
use crate::sys::shutdown;

/// The most that a terminal is shown: a screen or two.
const TERMINAL_BYTES: usize = 8192;
const TERMINAL_LINES: usize = 100;

pub(crate) struct BoardWriter {
    pub(super) complaint: String,
    pub(super) destination: Destination,
    pub options: WriteOptions,
    pub(super) cluster: Option<Arc<dyn Cluster>>,
}

impl BoardWriter {
    /// Leaves the rows to the cluster, if there is one and this is a file that they can share.
    pub(super) fn shared_with(self, cluster: Option<Arc<dyn Cluster>>, area: Rect) -> Result<Self> {
        let writer = Self { cluster, ..self };
        if let Some(file) = writer.shared_file() {
            file.check(area).with_context(|| writer.complaint.clone())?;
        }
        Ok(writer)
    }

    pub fn is_shared(&self) -> bool {
        self.shared_file().is_some()
    }

    fn shared_file(&self) -> Option<SharedFile<'_>> {
        SharedFile::new(self.cluster.as_deref()?, &self.destination, &self.options)
    }

    /// Says before the run what the user should know. `None` if a terminal is not to get the board.
    pub(super) fn announce(self, board: View) -> Result<Option<Self>> {
        if !self.may_show(board)? {
            return Ok(None);
        } else if let Some(losses) = self.losses(board) {
            warn(&losses);
        }
        Ok(Some(self))
    }

    /// What the format would forget of the rule and the edges, if anything.
    pub fn losses(&self, board: View) -> Option<String> {
        let (format, rule, edges) = (self.options.format, board.rule(), board.edges());
        let lost = match (format.keeps_rule(rule), format.keeps_edges(edges)) {
            (true, true) => return None,
            (false, true) => format!("the rule {rule}"),
            (true, false) => format!("{edges} edges"),
            (false, false) => format!("the rule {rule} or {edges} edges"),
        };
        Some(format!("the {format} format cannot hold {lost}; rle, mc, pbm and cells can"))
    }

    /// Writes the board, whatever signal may come.
    pub fn write(&self, board: View) -> Result<()> {
        let written = match self.shared_file() {
            Some(file) => file.write(board, || Ok(())),
            None => self.destination.write(|out| self.fill(out, board)),
        };
        written.with_context(|| self.complaint.clone())
    }

    /// Writes the board as [the last act](Destination::write_last) of a run. Returns whether it
    /// did: a terminal does not get every board.
    pub fn write_last(&self, board: View) -> Result<bool> {
        if !self.may_show(board)? {
            return Ok(false);
        }
        let written = match self.shared_file() {
            Some(file) => file.write(board, shutdown::commit),
            None => self.destination.write_last(|out| self.fill(out, board)),
        };
        written.with_context(|| self.complaint.clone())?;
        golly_caveat(self.options.format, board).inspect(warn);
        Ok(true)
    }

    fn fill(&self, out: &mut dyn Write, board: View) -> Result<()> {
        Ok(life_formats::write_with(out, board, &self.options)?)
    }

    /// Whether the board may go where it is bound. If that is a terminal and it may not, says so.
    fn may_show(&self, board: View) -> Result<bool> {
        let why = if !self.destination.is_terminal() {
            return Ok(true);
        } else if !self.options.is_text() {
            "binary, and not fit"
        } else if !fits_terminal(board, &self.options)? {
            "too large"
        } else {
            return Ok(true);
        };
        print_stderr(format_args!(
            "the board is {why} to show in a terminal; -o FILE or a pipe gets it"
        ));
        Ok(false)
    }
}

/// A warning, if Golly would open the file as another board.
pub(crate) fn golly_caveat(format: Format, board: View) -> Option<String> {
    let bounds = (format == Format::Rle).then(|| board.bounds())?;
    let (across, down) = (bounds.columns(), bounds.rows());
    let fits = |range: Range<i64>| {
        [range.start, range.end, range.end.saturating_sub(range.start)]
            .into_iter()
            .all(|number| i32::try_from(number).is_ok())
    };
    let caveat =
        "Golly misreads RLE whose positions or runs pass 2^31; for Golly, use macrocell (.mc)";
    (!fits(across) || !fits(down)).then(|| caveat.into())
}

fn fits_terminal(board: View, options: &WriteOptions) -> Result<bool> {
    let mut page = io::Cursor::new([0; TERMINAL_BYTES]);
    match life_formats::write_with(&mut page, board, options) {
        Ok(()) => {
            Ok(page.get_ref().iter().filter(|&&byte| byte == b'\n').count() <= TERMINAL_LINES)
        }
        // The page is full.
        Err(life_formats::Error::Io(_)) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
