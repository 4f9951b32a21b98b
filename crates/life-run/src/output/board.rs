use std::io;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use life_core::{B0, Board, View};
use life_formats::{Format, WriteOptions};

use super::apgcode::apgcode_of;
use crate::fs::{Destination, OnSignal};
use crate::host::{Host, ThisProcess};
use crate::term::{print_stderr, warn};

/// Writes boards to one destination, in a format that is settled.
pub struct BoardWriter<'a> {
    pub(crate) destination: Destination,
    pub options: WriteOptions,
    pub(super) host: &'a dyn Host,
}

impl BoardWriter<'_> {
    /// Checks that the format can hold the board. Unless its size is deliberate, that includes the
    /// guard against a huge and mostly dead output.
    pub fn check(&self, board: View, is_size_deliberate: bool) -> Result<()> {
        // Whether there is an apgcode depends on what the board has become when it is written.
        if self.options.format == Format::Apgcode {
            return Ok(());
        }
        let mut options = self.options.clone();
        options.allow_mostly_dead &= is_size_deliberate;
        options.check(board).with_context(|| self.destination.error_context())
    }

    /// Writes the board. A file is replaced whole or not at all.
    pub fn write(&self, board: View, on_signal: OnSignal) -> Result<()> {
        let context = || self.destination.error_context();
        if self.options.format == Format::Apgcode {
            let code = apgcode_of(board).with_context(context)?;
            return self.destination.write(on_signal, |out| Ok(writeln!(out, "{code}")?));
        } else if let Some(target) = self.destination.file()
            && let Some(file) =
                self.host.write_in_parallel(target, board, &self.options).with_context(context)?
        {
            return on_signal.commit().and_then(|()| file.persist()).with_context(context);
        }
        self.destination
            .write(on_signal, |out| Ok(life_formats::write_with(out, board, &self.options)?))
    }

    /// For an output whose format nobody has named: turns to macrocell if nothing else can hold the
    /// board, and says so.
    pub(crate) fn fit_format_to(&mut self, board: View) {
        let (old, new) = (self.options.format, format_for_any_size(board));
        if new == Format::Macrocell && old != new && !self.destination.is_terminal {
            self.options.format = new;
            warn(&format_args!("the board is too large for {old}, and is written as macrocell"));
        }
    }

    /// The most important warning about saving this board, if there is one.
    pub fn caveat(&self, board: View) -> Option<String> {
        self.lost_settings(board).or_else(|| self.golly_caveat(board).map(Into::into))
    }

    /// A warning, if the format cannot record the board's rule, edges or meaning of B0.
    pub(crate) fn lost_settings(&self, board: View) -> Option<String> {
        let (format, rule, edges) = (self.options.format, board.rule(), board.edges());
        let parts = [
            (!format.keeps_rule(rule)).then(|| format!("the rule {rule}")),
            (!format.keeps_edges(edges)).then(|| format!("{edges} edges")),
            (!format.keeps_generation() && rule.has_b0()).then(|| "the meaning of B0".into()),
        ];
        let lost = parts.into_iter().flatten().reduce(|lost, part| format!("{lost} or {part}"))?;
        Some(format!("the {format} format cannot hold {lost}; rle, mc, pbm and cells can"))
    }

    /// A warning, if Golly would open the file as another board, or step it to another.
    pub(crate) fn golly_caveat(&self, board: View) -> Option<&'static str> {
        let (rule, b0) = (board.rule(), board.b0());
        match self.options.format {
            Format::Rle | Format::Macrocell | Format::Life105
                if rule.has_b0() && b0 == B0::Literal =>
            {
                Some("B0 is literal on this board, and Golly would step the file otherwise")
            }
            Format::Life105 if b0.is_odd_phase(rule, board.generation()) => Some(
                "under this B0 rule Golly needs the generation, which it does not read from Life 1.05",
            ),
            Format::Rle => rle_caveat(board),
            _ => None,
        }
    }

    /// False if the destination is a terminal that should not get this board. It then says why.
    pub(crate) fn accepts(&self, board: View) -> Result<bool> {
        let why = if !self.destination.is_terminal || self.options.format == Format::Apgcode {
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

/// Writes a board exactly as `options` say, whole or not at all.
pub fn save_board(path: &Path, board: &Board, options: &WriteOptions) -> Result<()> {
    let (destination, options) = (Destination::check(path)?, options.clone());
    BoardWriter { destination, options, host: &ThisProcess }.write(board.into(), OnSignal::Continue)
}

/// RLE, which more programs read, or macrocell for a tree with too many cells to spell out.
pub(crate) fn format_for_any_size(board: View) -> Format {
    let fits_rle =
        board.quadtree().is_none() || WriteOptions::new(Format::Rle).check(board).is_ok();
    if fits_rle { Format::Rle } else { Format::Macrocell }
}

/// A warning, if Golly would misread this board as RLE.
pub(super) fn rle_caveat(board: View) -> Option<&'static str> {
    let bounds = board.bounds();
    let fits = |range: Range<i64>| {
        [range.start, range.end, range.end.saturating_sub(range.start)]
            .into_iter()
            .all(|number| i32::try_from(number).is_ok())
    };
    (!fits(bounds.columns()) || !fits(bounds.rows())).then_some(
        "Golly misreads RLE whose positions or runs pass 2^31; for Golly, use macrocell (.mc)",
    )
}

/// Whether the board takes no more than a screen or two.
fn fits_terminal(board: View, options: &WriteOptions) -> Result<bool> {
    const MOST_BYTES: usize = 8192;
    const MOST_LINES: usize = 100;
    let mut page = io::Cursor::new([0; MOST_BYTES]);
    match life_formats::write_with(&mut page, board, options) {
        Ok(()) => Ok(page.get_ref().iter().filter(|&&byte| byte == b'\n').count() <= MOST_LINES),
        // The page is full.
        Err(life_formats::Error::Io(_)) => Ok(false),
        Err(_) if format_for_any_size(board) == Format::Macrocell => Ok(false),
        Err(error) => Err(error.into()),
    }
}
