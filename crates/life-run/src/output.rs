//! Whether the board is written, where, and in which format.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use life_core::{Board, Edges, View};
use life_formats::{Format, WriteOptions};

use crate::args::RunArgs;
use crate::destination::Destination;
use crate::exit::{bad_usage, say};

/// The most that a terminal is shown: a screen or two.
const TERMINAL_BYTES: usize = 8192;
const TERMINAL_LINES: usize = 100;

/// A place that the flags send the board to.
pub(crate) struct Output {
    /// How an error begins: "cannot write board.rle".
    complaint: String,
    pub destination: Destination,
    /// `None` to answer as the input did.
    asked: Option<WriteOptions>,
    is_gzipped: bool,
}

impl Output {
    /// Checks the flags, and that the destination can be written. `None` if no board is wanted.
    pub fn plan(RunArgs { output: args, board, checkpoint, .. }: &RunArgs) -> Result<Option<Self>> {
        let is_wanted_unasked = !args.json && board.soup.is_none() && checkpoint.path.is_none();
        if args.path.is_none() && args.to.is_none() && !is_wanted_unasked {
            return Ok(None);
        }
        let path = args.path.as_deref().unwrap_or(Path::new("-"));
        let mut output = Self::new(path, args.to.clone())?;
        if args.json && matches!(output.destination, Destination::Stdout) {
            return Err(bad_usage(
                "--json and the board both want standard output; give the board -o FILE",
            ));
        } else if args.to.is_none()
            && board.path().is_some_and(|input| output.destination.is(input))
        {
            // Whatever its name, a file that is stepped in place stays the kind of file that it is.
            output.asked = None;
        } else if output.asked.is_none() && has_extension(path) {
            return Err(bad_usage(format!(
                "{}: its extension is not .rle, .cells, .lif, .mc, .pbm, .json, .csv, .tsv or \
                 .txt; name a format with --to",
                output.complaint
            )));
        }
        Ok(Some(output))
    }

    /// Checks that `path` can be written. Its extension gives the format, unless that is `named`.
    pub fn new(path: &Path, named: Option<WriteOptions>) -> Result<Self> {
        let complaint = format!(
            "cannot write {}",
            if path == Path::new("-") { "standard output".into() } else { path.to_string_lossy() }
        );
        let destination = Destination::check(path).with_context(|| complaint.clone())?;
        let asked = named.or_else(|| WriteOptions::for_path(path));
        Ok(Self { complaint, destination, asked, is_gzipped: is_gzipped(path) })
    }

    /// Settles the format, and tries the board as it stands, so that no one waits for a long run
    /// only to be refused. `None` if the board is not fit for the terminal that it would go to.
    pub fn prepare(self, board: &Board, manner: WriteOptions) -> Result<Option<BoardWriter>> {
        let writer = self.writer(board, manner)?;
        if !writer.may_show(board.into())? {
            return Ok(None);
        }
        warn_of_losses(writer.options.format, board);
        Ok(Some(writer))
    }

    /// A writer that is known to take a board like this one.
    pub fn writer(self, board: &Board, mut options: WriteOptions) -> Result<BoardWriter> {
        let Self { complaint, destination, asked, is_gzipped } = self;
        if let Some(asked) = asked {
            (options.format, options.style.separator) = (asked.format, asked.style.separator);
            options.style.plain_pbm = asked.style.plain_pbm;
        }
        options.style.gzip = is_gzipped;
        options.check(board).with_context(|| complaint.clone())?;
        // A finite board that passes now must not be refused later, for having died down.
        options.allow_mostly_dead |= board.edges() != Edges::Open;
        Ok(BoardWriter { complaint, destination, options })
    }
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Whether the name has an extension, apart from `.gz`.
pub(crate) fn has_extension(path: &Path) -> bool {
    let unpacked = if is_gzipped(path) { path.with_extension("") } else { path.into() };
    unpacked.extension().is_some()
}

fn warn_of_losses(format: Format, board: &Board) {
    let (rule, edges) = (board.rule(), board.edges());
    let lost = match (format.keeps_rule(rule), format.keeps_edges(edges)) {
        (true, true) => return,
        (false, true) => format!("the rule {rule}"),
        (true, false) => format!("{edges} edges"),
        (false, false) => format!("the rule {rule} or {edges} edges"),
    };
    say(format_args!("warning: the {format} format cannot hold {lost}; rle, mc and pbm can"));
}

pub(crate) struct BoardWriter {
    complaint: String,
    destination: Destination,
    pub options: WriteOptions,
}

impl BoardWriter {
    pub fn write(&self, board: View) -> Result<()> {
        if !self.may_show(board)? {
            return Ok(());
        }
        let fill = |out: &mut dyn Write| Ok(life_formats::write_with(out, board, &self.options)?);
        self.destination.write(fill).with_context(|| self.complaint.clone())
    }

    /// Whether the board may go where it is bound. If that is a terminal and it may not, says so.
    fn may_show(&self, board: View) -> Result<bool> {
        let why = if !self.destination.is_terminal() {
            return Ok(true);
        } else if !self.options.is_text() {
            "binary, and not fit"
        } else if !self.fits_terminal(board)? {
            "too large"
        } else {
            return Ok(true);
        };
        say(format_args!("the board is {why} to show in a terminal; -o FILE or a pipe gets it"));
        Ok(false)
    }

    fn fits_terminal(&self, board: View) -> Result<bool> {
        let mut page = io::Cursor::new([0; TERMINAL_BYTES]);
        match life_formats::write_with(&mut page, board, &self.options) {
            Ok(()) => {
                Ok(page.get_ref().iter().filter(|&&byte| byte == b'\n').count() <= TERMINAL_LINES)
            }
            // The page is full.
            Err(life_formats::Error::Io(_)) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}
