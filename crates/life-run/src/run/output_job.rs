//! The output of a run: checked before the stepping, and written during or after it.

use anyhow::{Context, Result};
use life_core::View;
use life_formats::WriteOptions;
use life_render::PictureFormat;

use super::frames::FrameSchedule;
use super::options::RunOptions;
use crate::goal::End;
use crate::host::Host;
use crate::output::{BoardWriter, PictureWriter};
use crate::spec::RunSpec;
use crate::term::{print_stderr, warn};

pub enum OutputJob<'a> {
    Board(BoardWriter<'a>),
    Png(PictureWriter),
    GifDuringRun(PictureWriter),
    /// A second run from this start draws the GIF, because the first run may be interrupted and
    /// resumed, or does not know its last generation.
    GifAfterRun(PictureWriter, Box<RunSpec>),
    /// Nothing is left to write. This is the outcome of what has been written, if anything.
    Done(Result<()>),
}

impl<'a> OutputJob<'a> {
    /// Checks that the output can hold the first board. `write_options` are the input's.
    pub fn prepare(
        spec: &RunSpec,
        write_options: WriteOptions,
        options: &RunOptions,
        host: &'a dyn Host,
    ) -> Result<Self> {
        let is_default = options.output.as_ref().is_some_and(|output| output.is_default);
        host.check_board(&spec.board, is_default).with_context(|| spec.name.clone())?;
        let Some(output) = &options.output else { return Ok(Self::Done(Ok(()))) };
        let board = View::from(&spec.board);

        let Some(format) = output.file.picture_format() else {
            let writer =
                output.file.board_writer_for(spec, spec.may_have_grown(), write_options, host)?;
            if !writer.accepts(board)? {
                return Ok(Self::Done(Ok(())));
            }
            writer.lost_settings(board).inspect(warn);
            return Ok(Self::Board(writer));
        };
        if output.file.destination.is_terminal {
            print_stderr(
                "a picture is binary, and not fit to show in a terminal; -o FILE or a pipe gets it",
            );
            return Ok(Self::Done(Ok(())));
        }

        let memory = options.engine.memory_left(spec.board.memory_used());
        let mut picture = PictureWriter::new(&output.file, format, output.picture, memory);
        if output.picture.follow {
            picture.follow_ship(spec)?;
        }
        if !spec.may_have_grown() {
            picture.layout(board.bounds(), board.edges())?;
        }
        if format == PictureFormat::Png {
            return Ok(Self::Png(picture));
        }
        if let End::At(last) = spec.end {
            FrameSchedule::new(spec.start, last, &picture)?;
            if options.checkpoint.is_none() {
                return Ok(Self::GifDuringRun(picture));
            }
        }
        Ok(Self::GifAfterRun(picture, Box::new(spec.rewound().unwrap_or_else(|| spec.clone()))))
    }
}
