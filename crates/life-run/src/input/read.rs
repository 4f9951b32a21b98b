//! Reading a board from a file or from standard input.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail};
use life_core::{Board, MemoryBudget};
use life_formats::{Format, Pattern, ReadOptions, WriteOptions};

use super::checkpoint_note::CheckpointNote;
use super::patterns::{NamedPattern, PATTERNS};
use crate::error::bad_usage;
use crate::sys::free_memory;
use crate::term::warn;

/// A board as its source has it.
pub struct Input {
    pub board: Board,
    pub info: InputInfo,
}

/// What a run remembers of its input after the board has gone into an engine.
#[derive(Clone)]
pub struct InputInfo {
    /// What to call the input in a message.
    pub name: String,
    pub format: Format,
    /// The input's format, style and comments, which an output keeps by default.
    pub write_options: WriteOptions,
    /// The run that saved the file, if it is a checkpoint.
    pub(crate) note: Option<CheckpointNote>,
    /// A part of the file that would be lost if the board were written over it.
    pub(crate) left_out: Option<&'static str>,
    /// Whether the size cannot be a typing mistake, as for a bitmap. Such a board skips the guard
    /// against a huge and mostly dead output.
    pub is_size_deliberate: bool,
    /// See [`Pattern::is_huge`].
    pub is_huge: bool,
}

impl Input {
    /// The pattern, less any comment that makes its file a checkpoint.
    pub fn new(name: String, mut pattern: Pattern) -> Self {
        let note = CheckpointNote::take_from(&mut pattern.metadata);
        let (write_options, left_out) = (WriteOptions::like(&pattern), pattern.left_out);
        let is_size_deliberate = write_options.format == Format::Pbm;
        let Pattern { format, is_huge, .. } = pattern;
        let info =
            InputInfo { name, format, write_options, note, left_out, is_size_deliberate, is_huge };
        Self { board: pattern.board, info }
    }

    pub(super) fn of_pattern(NamedPattern { name, text }: &NamedPattern) -> Result<Self> {
        Ok(Self::new(format!("--pattern {name}"), life_formats::read(text.as_bytes())?))
    }

    /// A board that no file has described.
    pub(super) fn generated(name: String, board: Board) -> Self {
        let info = InputInfo {
            name,
            format: Format::Rle,
            write_options: WriteOptions::new(Format::Rle),
            note: None,
            left_out: None,
            is_size_deliberate: false,
            is_huge: false,
        };
        Self { board, info }
    }

    pub(super) fn name_of(path: Option<&Path>) -> String {
        path.map_or("standard input".into(), |path| path.display().to_string())
    }

    /// Reads a file. A `file` of `-` is standard input, and so is `None` if anything is piped in.
    pub fn read(file: Option<&Path>, format: Option<Format>, memory: MemoryBudget) -> Result<Self> {
        let mut options = ReadOptions::default().with_memory(memory);
        options.format = format;

        let no_board = || bad_usage("no board: name a FILE, or - for standard input");
        let path = file.filter(|&path| path != Path::new("-"));
        let outcome = match path {
            Some(path) => life_formats::open_with(path, &options),
            None if file.is_none() && io::stdin().is_terminal() => return Err(no_board()),
            None => life_formats::read_with(io::stdin().lock(), &options),
        };
        let name = Self::name_of(path);
        let names_a_pattern = PATTERNS.iter().any(|(known, _)| known.eq_ignore_ascii_case(&name));
        match outcome {
            Ok(pattern) => {
                if pattern.has_dropped_marks {
                    let rule = pattern.board.rule();
                    warn(&format_args!("{name}: its marks were dropped, and it is read as {rule}"));
                }
                Ok(Self::new(name, pattern))
            }
            Err(life_formats::Error::Empty) if file.is_none() => Err(no_board()),
            Err(_) if names_a_pattern && !Path::new(&name).exists() => {
                bail!("{name}: no such file; the built-in pattern is --pattern {name}")
            }
            Err(error) => Err(error).context(name),
        }
    }
}

impl InputInfo {
    /// Refuses to write the board over a file that holds more than the board and its comments.
    /// The error ends with `advice`.
    pub fn check_can_be_replaced(&self, advice: &str) -> Result<()> {
        match self.left_out {
            Some(part) => bail!("{}: writing over it would lose {part}; {advice}", self.name),
            None => Ok(()),
        }
    }
}

pub fn read_board(file: &Path) -> Result<Board> {
    Ok(Input::read(Some(file), None, free_memory())?.board)
}
