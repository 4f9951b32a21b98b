use std::path::Path;

use anyhow::{Context, Result};
use life_core::{Edges, View};
use life_formats::{Format, WriteOptions};
use life_render::PictureFormat;

use super::board::BoardWriter;
use crate::error::bad_usage;
use crate::fs::{Destination, DestinationKind, extension, is_gzipped};
use crate::host::Host;
use crate::spec::RunSpec;
use crate::term::suggestion;

/// Each picture format with its name, which is also its extension.
pub const PICTURE_FORMATS: [(&str, PictureFormat); 2] =
    [("png", PictureFormat::Png), ("gif", PictureFormat::Gif)];

#[derive(Clone)]
pub enum OutputFormat {
    Board(WriteOptions),
    Picture(PictureFormat),
}

impl OutputFormat {
    /// The format that the extension names, if it names one.
    pub fn for_path(path: &Path) -> Option<Self> {
        let is_named = |name| extension(path).is_some_and(|found| found.eq_ignore_ascii_case(name));
        match PICTURE_FORMATS.into_iter().find(|&(name, _)| is_named(name)) {
            Some((_, format)) => Some(Self::Picture(format)),
            None => WriteOptions::for_path(path).map(Self::Board),
        }
    }
}

/// A destination that is known to be writable, and the format to write there.
#[derive(Clone)]
pub struct OutputFile {
    pub destination: Destination,
    /// For each of these two, `None` means the same as the input.
    pub(crate) format: Option<OutputFormat>,
    is_gzipped: Option<bool>,
}

impl OutputFile {
    /// Checks that `path` can be written. Its extension gives the format.
    pub fn new(path: &Path) -> Result<Self> {
        let destination = Destination::check(path)?;
        // A link such as `latest` has no extension, but the file that it leads to may have one.
        let name = destination.file().filter(|_| path.extension().is_none()).unwrap_or(path);
        let (format, is_gzipped) = (OutputFormat::for_path(name), Some(is_gzipped(name)));
        Ok(Self { destination, format, is_gzipped })
    }

    /// For a file that replaces the input: it keeps its format, whatever its name says.
    pub fn keep_the_inputs_format(&mut self) {
        (self.format, self.is_gzipped) = (None, None);
    }

    /// Under `mpirun`, standard output looks like a terminal even when it is redirected.
    pub fn assume_stdout_is_redirected(&mut self) {
        self.destination.is_terminal &= self.destination.kind != DestinationKind::Stdout;
    }

    /// Refuses an extension that names no format. `detail` is added to that error.
    pub fn check_extension(&self, detail: &str) -> Result<()> {
        const KNOWN: [&str; 12] = [
            ".rle", ".cells", ".lif", ".life106", ".mc", ".pbm", ".json", ".csv", ".tsv", ".txt",
            ".png", ".gif",
        ];
        let why = match (&self.format, extension(&self.destination.path)) {
            (None, Some(typed)) => {
                let guess = suggestion(&format!(".{}", typed.display()), &KNOWN);
                format!("its extension is none of {}{detail}{guess}", KNOWN.join(", "))
            }
            (Some(OutputFormat::Picture(_)), _) if self.is_gzipped == Some(true) => {
                "a picture is compressed already; leave out .gz".into()
            }
            _ if self.board_format() == Some(Format::Apgcode) && self.is_gzipped == Some(true) => {
                "an apgcode is one short line; leave out .gz".into()
            }
            _ => return Ok(()),
        };
        Err(bad_usage(format!("{}: {why}", self.destination.error_context())))
    }

    /// The pattern format that is asked for, if one is.
    pub(crate) fn board_format(&self) -> Option<Format> {
        if let Some(OutputFormat::Board(options)) = &self.format {
            Some(options.format)
        } else {
            None
        }
    }

    pub fn picture_format(&self) -> Option<PictureFormat> {
        if let Some(OutputFormat::Picture(format)) = self.format { Some(format) } else { None }
    }

    /// A writer for boards with these `edges`. `options` are the input's, and give the defaults.
    pub fn board_writer<'a>(
        &self,
        edges: Edges,
        mut options: WriteOptions,
        host: &'a dyn Host,
    ) -> BoardWriter<'a> {
        if let Some(OutputFormat::Board(asked)) = &self.format {
            (options.format, options.style.separator) = (asked.format, asked.style.separator);
            options.style.plain_pbm = asked.style.plain_pbm;
        }
        options.style.gzip = self.is_gzipped.unwrap_or(options.style.gzip);
        // A finite board that is accepted at the start must not be refused later for dying out.
        options.allow_mostly_dead = edges.is_finite();
        BoardWriter { destination: self.destination.clone(), options, host }
    }

    /// A writer for a run. It checks the first board, so that a long run is not refused only
    /// at its end; but with `may_have_grown`, a board too large for the format is let through.
    pub(crate) fn board_writer_for<'a>(
        &self,
        spec: &RunSpec,
        may_have_grown: bool,
        options: WriteOptions,
        host: &'a dyn Host,
    ) -> Result<BoardWriter<'a>> {
        let writer = self.board_writer(spec.board.edges(), options, host);
        if !may_have_grown {
            writer.check(View::from(&spec.board), spec.is_size_deliberate)?;
        }
        if let Some(target) = self.destination.file() {
            let checked = host.check_file(target, &spec.board, &writer.options);
            checked.with_context(|| self.destination.error_context())?;
        }
        Ok(writer)
    }
}
