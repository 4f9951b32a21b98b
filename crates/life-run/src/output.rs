//! Whether the board is written, where, and in which format.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use life_core::Simulation;
use life_formats::{Format, Metadata};

use crate::args::OutputArgs;
use crate::destination::Destination;
use crate::exit::{bad_usage, say};

/// The most that a terminal is shown: a screen or two.
const TERMINAL_BYTES: usize = 8192;
const TERMINAL_LINES: usize = 100;

/// Where the flags send the board.
pub(crate) struct Output {
    /// How an error begins: "cannot write board.rle".
    complaint: String,
    destination: Destination,
    format: Option<Format>,
}

impl Output {
    /// Checks the flags, and that the destination can be written. `None` if no board is wanted.
    pub fn plan(args: &OutputArgs, wanted_by_default: bool) -> Result<Option<Self>> {
        if args.path.is_none() && args.to.is_none() && (args.json || !wanted_by_default) {
            return Ok(None);
        }
        let path = args.path.as_deref().unwrap_or(Path::new("-"));
        let format = args.to.or_else(|| Format::from_path(path));
        let complaint = format!(
            "cannot write {}",
            if path == Path::new("-") { "standard output".into() } else { path.to_string_lossy() }
        );
        let destination = Destination::check(path).with_context(|| complaint.clone())?;

        if args.json && matches!(destination, Destination::Stdout) {
            return Err(bad_usage(
                "--json and the board both want standard output; give the board -o FILE",
            ));
        } else if format.is_none() && path.extension().is_some() {
            return Err(bad_usage(format!(
                "{complaint}: its extension is not .rle, .json or .txt; name a format with --to"
            )));
        }
        Ok(Some(Self { complaint, destination, format }))
    }

    /// Settles the format, and tries the board as it stands, so that no one waits for a long run
    /// only to be refused. `None` if the board is too large for the terminal that it would go to.
    pub fn prepare(
        self,
        sim: &dyn Simulation,
        input_format: Format,
        metadata: Metadata,
    ) -> Result<Option<BoardWriter>> {
        let Self { complaint, destination, format } = self;
        let writer = BoardWriter {
            complaint,
            destination,
            format: format.unwrap_or(input_format),
            metadata,
        };
        let fits = writer.fits_terminal(sim)?;
        if writer.destination.is_terminal() && !fits {
            hint_at_a_file();
            return Ok(None);
        }
        Ok(Some(writer))
    }
}

pub(crate) struct BoardWriter {
    complaint: String,
    destination: Destination,
    format: Format,
    metadata: Metadata,
}

impl BoardWriter {
    pub fn write(&self, sim: &dyn Simulation) -> Result<()> {
        if self.destination.is_terminal() && !self.fits_terminal(sim)? {
            hint_at_a_file();
            return Ok(());
        }
        let fill = |out: &mut dyn Write| {
            Ok(life_formats::write_with(out, sim, self.format, &self.metadata)?)
        };
        self.destination.write(fill).with_context(|| self.complaint.clone())
    }

    /// Whether the board is small enough for a terminal. Fails if the format cannot hold it.
    fn fits_terminal(&self, sim: &dyn Simulation) -> Result<bool> {
        let mut page = io::Cursor::new([0; TERMINAL_BYTES]);
        match life_formats::write_with(&mut page, sim, self.format, &self.metadata) {
            Ok(()) => {
                Ok(page.get_ref().iter().filter(|&&byte| byte == b'\n').count() <= TERMINAL_LINES)
            }
            // The page is full.
            Err(life_formats::Error::Io(_)) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}

fn hint_at_a_file() {
    say("the board is too large to show in a terminal; -o FILE or a pipe gets it");
}
