//! Whether the board is written, where, and in which format.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use life_core::{Board, Edges, View};
use life_formats::{Format, WriteOptions};

use crate::args::RunArgs;
use crate::choice::suggestion;
use crate::destination::Destination;
use crate::exit::{bad_usage, say};
use crate::trip::Leg;

/// The most that a terminal is shown: a screen or two.
const TERMINAL_BYTES: usize = 8192;
const TERMINAL_LINES: usize = 100;

/// A place that the flags send the board to.
pub(crate) struct Output {
    /// How an error begins: "cannot write board.rle".
    complaint: String,
    pub destination: Destination,
    /// For each of these, `None` is to do as the input did.
    asked: Option<WriteOptions>,
    is_gzipped: Option<bool>,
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
        if args.json && output.destination.is_stdout() {
            return Err(bad_usage(
                "--json and the board both want standard output; give the board -o FILE",
            ));
        } else if args.to.is_none() && output.destination.is_the_input(board) {
            // Whatever its name, a file that is stepped in place stays the kind of file that it is.
            (output.asked, output.is_gzipped) = (None, None);
        } else if output.asked.is_none() && extension(path).is_some() {
            return Err(output.refuse_extension(path, "name a format with --to"));
        }
        Ok(Some(output))
    }

    fn refuse_extension(&self, path: &Path, fix: &str) -> anyhow::Error {
        const KNOWN: [&str; 9] =
            [".rle", ".cells", ".lif", ".mc", ".pbm", ".json", ".csv", ".tsv", ".txt"];
        let typed = format!(".{}", extension(path).unwrap_or_default().display());
        let (known, guess) = (KNOWN.join(", "), suggestion(&typed, &KNOWN));
        bad_usage(format!("{}: its extension is none of {known}, so {fix}{guess}", self.complaint))
    }

    /// The format that was asked for, if one was.
    pub fn format(&self) -> Option<Format> {
        self.asked.as_ref().map(|asked| asked.format)
    }

    /// Checks that `path` can be written. Its extension gives the format, unless that is `named`.
    pub fn new(path: &Path, named: Option<WriteOptions>) -> Result<Self> {
        let complaint = format!(
            "cannot write {}",
            if path == Path::new("-") { "standard output".into() } else { path.to_string_lossy() }
        );
        let destination = Destination::check(path).with_context(|| complaint.clone())?;
        // A link such as `latest` says nothing, but the file that it leads to may.
        let path = match &destination {
            Destination::File(target) if path.extension().is_none() => target,
            _ => path,
        };
        let asked = named.or_else(|| WriteOptions::for_path(path));
        let is_gzipped = Some(is_gzipped(path));
        Ok(Self { complaint, destination, asked, is_gzipped })
    }

    /// Settles the format, and tries the board as it stands, so that no one waits for a long run
    /// only to be refused. `options` are those of the input.
    pub fn settle(self, leg: &Leg, mut options: WriteOptions) -> Result<BoardWriter> {
        let Self { complaint, destination, asked, is_gzipped } = self;
        if let Some(asked) = asked {
            (options.format, options.style.separator) = (asked.format, asked.style.separator);
            options.style.plain_pbm = asked.style.plain_pbm;
        }
        options.style.gzip = is_gzipped.unwrap_or(options.style.gzip);

        // A finite board that passes now must not be refused later, for having died down.
        let is_finite = leg.board.edges() != Edges::Open;
        options.allow_mostly_dead = is_finite && leg.is_size_meant;
        options.check(&leg.board).with_context(|| complaint.clone())?;
        options.allow_mostly_dead = is_finite;
        Ok(BoardWriter { complaint, destination, options })
    }
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The name's extension, apart from `.gz`.
pub(crate) fn extension(path: &Path) -> Option<OsString> {
    let unpacked = if is_gzipped(path) { path.with_extension("") } else { path.into() };
    unpacked.extension().map(Into::into)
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
    /// Says before the run what the user should know. `None` if a terminal is not to get the board.
    pub fn announce(self, board: &Board) -> Result<Option<Self>> {
        if !self.may_show(board.into())? {
            return Ok(None);
        }
        warn_of_losses(self.options.format, board);
        Ok(Some(self))
    }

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
