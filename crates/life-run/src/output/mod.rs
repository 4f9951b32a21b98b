//! Whether the board is written, where, and in which form.

mod board;
mod rescue;
mod shared;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
pub(crate) use board::{BoardWriter, golly_caveat};
use life_core::{Board, Edges, MemoryBudget, View};
use life_formats::{Format, WriteOptions};
pub(crate) use rescue::rescue;
pub use shared::write_band;

use crate::args::choice::suggestion;
use crate::args::entry::{bad_usage, print_stderr};
use crate::args::flags::{PictureArgs, RunArgs};
use crate::fs::destination::{Destination, complaint_about};
use crate::goal::End;
use crate::input::Input;
use crate::picture::{Kind, Picture};
use crate::run::driver::RunSpec;

/// What `--to` or an extension asks for.
#[derive(Clone)]
pub(crate) enum Form {
    Board(WriteOptions),
    Picture(Kind),
}

impl Form {
    pub fn for_path(path: &Path) -> Option<Self> {
        let is_named = |name| extension(path).is_some_and(|found| found.eq_ignore_ascii_case(name));
        let picture = Kind::ALL.into_iter().find(|&(name, _)| is_named(name));
        let picture = picture.map(|(_, kind)| Self::Picture(kind));
        picture.or_else(|| WriteOptions::for_path(path).map(Self::Board))
    }
}

/// A place that the flags send the board to.
pub(crate) struct Output {
    complaint: String,
    pub destination: Destination,
    /// For each of these, `None` is to do as the input did.
    asked: Option<Form>,
    is_gzipped: Option<bool>,
}

/// An output that is ready to be made.
pub(crate) enum OutputJob {
    Board(BoardWriter),
    Still(Picture),
    /// Shot during the run.
    Film(Picture),
    /// Shot afterwards, from this start, since the run may be resumed or its end is not known.
    Replay(Picture, Box<RunSpec>),
}

/// Writes a board just as `options` say, whole or not at all.
pub fn save_board(path: &Path, board: &Board, options: &WriteOptions) -> Result<()> {
    let fill = |out: &mut dyn Write| Ok(life_formats::write_with(out, board, options)?);
    let save = || Destination::check(path)?.write(fill);
    save().with_context(|| complaint_about(path))
}

impl Output {
    /// Checks the flags, and that the destination can be written. `None` if no board is wanted.
    pub fn plan(args: &RunArgs) -> Result<Option<Self>> {
        let output = Self::choose(args)?;
        let PictureArgs { view, scale, frame_every } = args.picture;
        match output.as_ref().and_then(Self::picture) {
            None if view.is_some() || scale.is_some() => Err(bad_usage(
                "--view and --scale are for a picture: add -o FILE.png or -o FILE.gif",
            )),
            None | Some(Kind::Png) if frame_every.is_some() => {
                Err(bad_usage("--frame-every is for a film: add -o FILE.gif"))
            }
            _ => Ok(output),
        }
    }

    fn choose(
        RunArgs { output: args, board, stats, checkpoint, cluster, .. }: &RunArgs,
    ) -> Result<Option<Self>> {
        let has_other_purpose =
            args.json || board.soup.is_some() || stats.path.is_some() || checkpoint.path.is_some();
        if args.path.is_none() && args.to.is_none() && has_other_purpose {
            return Ok(None);
        }
        let path = args.path.as_deref().unwrap_or(Path::new("-"));
        let mut output = Self::new(path, args.to.clone())?;
        if cluster.as_ref().is_some_and(|cluster| cluster.is_relayed())
            && let Destination::Stdout { is_terminal } = &mut output.destination
        {
            *is_terminal = false;
        }
        if args.json && output.destination.is_stdout() {
            return Err(bad_usage(
                "--json and the board both want standard output; give the board -o FILE",
            ));
        } else if args.to.is_none() && output.destination.is_the_input(board) {
            output.keep_the_inputs_format();
        } else {
            output.check_extension(path, ", and --to names no format")?;
        }
        Ok(Some(output))
    }

    /// Checks that `path` can be written. Its extension gives the form, unless that is `named`.
    pub fn new(path: &Path, named: Option<Form>) -> Result<Self> {
        let complaint = complaint_about(path);
        let destination = Destination::check(path).with_context(|| complaint.clone())?;
        // A link such as `latest` says nothing, but the file that it leads to may.
        let path = match &destination {
            Destination::File(target) if path.extension().is_none() => target,
            _ => path,
        };
        let asked = named.or_else(|| Form::for_path(path));
        let is_gzipped = Some(is_gzipped(path));
        Ok(Self { complaint, destination, asked, is_gzipped })
    }

    /// Whatever its name, a file that is written over itself stays the kind of file that it is.
    pub fn keep_the_inputs_format(&mut self) {
        (self.asked, self.is_gzipped) = (None, None);
    }

    /// Refuses a name that promises what would not be written. `besides` adds to the reason.
    pub fn check_extension(&self, path: &Path, besides: &str) -> Result<()> {
        const KNOWN: [&str; 12] = [
            ".rle", ".cells", ".lif", ".life106", ".mc", ".pbm", ".json", ".csv", ".tsv", ".txt",
            ".png", ".gif",
        ];
        let why = match (&self.asked, extension(path)) {
            (None, Some(typed)) => {
                let guess = suggestion(&format!(".{}", typed.display()), &KNOWN);
                format!("its extension is none of {}{besides}{guess}", KNOWN.join(", "))
            }
            (Some(Form::Picture(_)), _) if self.is_gzipped == Some(true) => {
                "a picture is packed already; leave out .gz".into()
            }
            _ => return Ok(()),
        };
        Err(bad_usage(format!("{}: {why}", self.complaint)))
    }

    /// The pattern format that was asked for, if one was.
    pub fn format(&self) -> Option<Format> {
        if let Some(Form::Board(asked)) = &self.asked { Some(asked.format) } else { None }
    }

    pub fn picture(&self) -> Option<Kind> {
        if let Some(Form::Picture(kind)) = self.asked { Some(kind) } else { None }
    }

    /// Refuses to write over an input that has more in it than the board and its comments.
    pub fn check_nothing_is_lost(&self, input: &Input, args: &RunArgs) -> Result<()> {
        let is_at_risk = args.output.to.is_none() && self.destination.is_the_input(&args.board);
        match input.left_out.filter(|_| is_at_risk) {
            Some(part) => bail!(
                "{}: writing over it would lose {part}; give -o another file, or add --to {} if \
                 that is meant",
                input.name,
                input.write_options.format
            ),
            None => Ok(()),
        }
    }

    /// Tries the board as it stands, so that no one waits for a long run only to be refused.
    /// `None` if a terminal is not to get it. `write_options` is that of the input.
    pub fn prepare(
        self,
        spec: &RunSpec,
        write_options: WriteOptions,
        args: &RunArgs,
    ) -> Result<Option<OutputJob>> {
        let board = View::from(&spec.board);
        let Some(kind) = self.picture() else {
            // A resumed run must not be refused sooner than an uninterrupted one would be.
            let writer = self.settle_for(spec, !spec.may_have_grown(), write_options, args)?;
            return Ok(writer.announce(board)?.map(OutputJob::Board));
        };
        if self.destination.is_terminal() {
            print_stderr(
                "a picture is binary, and not fit to show in a terminal; -o FILE or a pipe gets it",
            );
            return Ok(None);
        }
        let memory = args.engine.memory_beside(spec.board.memory_used());
        let picture = self.into_picture(kind, args.picture, memory);
        picture.check(spec)?;
        Ok(Some(match (kind, spec.end) {
            (Kind::Png, _) => OutputJob::Still(picture),
            (Kind::Gif, End::At(_)) if args.checkpoint.path.is_none() => OutputJob::Film(picture),
            (Kind::Gif, _) => OutputJob::Replay(picture, Box::new(spec.rewound())),
        }))
    }

    pub fn into_picture(self, kind: Kind, args: PictureArgs, memory: MemoryBudget) -> Picture {
        Picture { kind, args, memory, destination: self.destination, complaint: self.complaint }
    }

    /// Settles the format, and checks that it can hold the board. `options` are those of the input.
    pub fn settle(
        self,
        board: View,
        is_size_deliberate: bool,
        options: WriteOptions,
    ) -> Result<BoardWriter> {
        let writer = self.into_writer(board.edges(), options);
        let mut options = writer.options.clone();
        options.allow_mostly_dead &= is_size_deliberate;
        options.check(board).with_context(|| writer.complaint.clone())?;
        Ok(writer)
    }

    /// [Settles](Self::settle) it for a run, whose cluster may write it. Only with `should_check`
    /// does it refuse a board that the format cannot hold.
    pub fn settle_for(
        self,
        spec: &RunSpec,
        should_check: bool,
        write_options: WriteOptions,
        args: &RunArgs,
    ) -> Result<BoardWriter> {
        let writer = if should_check {
            self.settle((&spec.board).into(), spec.is_size_deliberate, write_options)?
        } else {
            self.into_writer(spec.board.edges(), write_options)
        };
        writer.shared_with(args.cluster.clone(), spec.board.bounds())
    }

    fn into_writer(self, edges: Edges, mut options: WriteOptions) -> BoardWriter {
        let Self { complaint, destination, asked, is_gzipped } = self;
        if let Some(Form::Board(asked)) = asked {
            (options.format, options.style.separator) = (asked.format, asked.style.separator);
            options.style.plain_pbm = asked.style.plain_pbm;
        }
        options.style.gzip = is_gzipped.unwrap_or(options.style.gzip);
        // A finite board that passes at the start must not be refused later, for having died down.
        options.allow_mostly_dead = edges != Edges::Open;
        BoardWriter { complaint, destination, options, cluster: None }
    }
}

pub(crate) fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The name's extension, apart from `.gz`.
pub(crate) fn extension(path: &Path) -> Option<OsString> {
    let unpacked = if is_gzipped(path) { path.with_extension("") } else { path.into() };
    unpacked.extension().map(Into::into)
}
