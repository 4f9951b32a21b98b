//! The board that the flags describe.

pub mod fingerprint;
pub mod patterns;
pub mod placement;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail};
use life_core::{Board, Edges, MemoryBudget};
use life_formats::{Format, Pattern, ReadOptions, WriteOptions};

use crate::args::entry::bad_usage;
use crate::args::flags::BoardArgs;
use crate::checkpoint::CheckpointNote;
use crate::sys::memory;

pub(crate) struct Input {
    /// What to call it in a message.
    pub name: String,
    pub board: Board,
    /// The format and style to answer in, unless others are asked for, and the comments to keep.
    pub write_options: WriteOptions,
    /// The run that saved it, if it is a checkpoint.
    pub note: Option<CheckpointNote>,
    /// A part of the file that would be lost if the board were written over it.
    pub left_out: Option<&'static str>,
}

impl Input {
    /// The soup, or the pattern or the file as it stands.
    pub fn open(args: &BoardArgs, memory: MemoryBudget) -> Result<Self> {
        let input = Self::describe(args, memory)?;
        if let (Some(_), Some((width, height))) = (args.soup, args.size) {
            // An engine that keeps only live cells would find this out cell by cell.
            memory.check(width * height / 8).with_context(|| input.name.clone())?;
        }
        Ok(input)
    }

    /// The same, even if it is a soup that this process could not hold.
    pub fn describe(args: &BoardArgs, memory: MemoryBudget) -> Result<Self> {
        match (args.soup, args.size) {
            (Some(density), Some(size)) => Self::soup(args, density, size),
            (_, Some(_)) if args.edges == Some(Edges::Open) => {
                Err(bad_usage("the open plane has no --size; leave it out, or use other --edges"))
            }
            _ => match args.pattern {
                Some(classic) => {
                    let name = format!("--pattern {}", classic.name);
                    Ok(Self::of(name, life_formats::read(classic.to_rle().as_bytes())?))
                }
                None => Self::read(args.file.as_deref(), args.from, memory),
            },
        }
    }

    /// Reads a file, or standard input.
    pub fn read(file: Option<&Path>, format: Option<Format>, memory: MemoryBudget) -> Result<Self> {
        let mut options = ReadOptions::default().with_memory(memory);
        options.format = format;

        let no_board = || bad_usage("no board: name a FILE, or - for standard input");
        let (name, outcome) = match file {
            Some(path) if path != Path::new("-") => {
                (path.display().to_string(), life_formats::open_with(path, &options))
            }
            None if io::stdin().is_terminal() => return Err(no_board()),
            _ => ("standard input".into(), life_formats::read_with(io::stdin().lock(), &options)),
        };
        if file.is_none() && matches!(outcome, Err(life_formats::Error::Empty)) {
            return Err(no_board());
        }

        if outcome.is_err() && !Path::new(&name).exists() && patterns::choices().find(&name).is_ok()
        {
            bail!("{name}: no such file; the built-in pattern is --pattern {name}");
        }
        let pattern = outcome.with_context(|| name.clone())?;
        Ok(Self::of(name, pattern))
    }

    fn of(name: String, mut pattern: Pattern) -> Self {
        let note = CheckpointNote::take_from(&mut pattern.metadata);
        let (write_options, left_out) = (WriteOptions::like(&pattern), pattern.left_out);
        Self { name, write_options, board: pattern.board, note, left_out }
    }

    /// Whether it came as a bitmap, so that its size is known to be no slip.
    pub fn is_size_deliberate(&self, args: &BoardArgs) -> bool {
        self.write_options.format == Format::Pbm && args.size.is_none()
    }

    /// The board with the size, place, edges and rule that the flags give it.
    pub fn arranged(self, args: &BoardArgs) -> Result<Board> {
        let Self { name, mut board, .. } = self;
        if args.soup.is_none() {
            board = placement::place(board, args)
                .and_then(|board| Ok(trimmed(board)?))
                .context(name)?;
        }
        let rule = args.rule.unwrap_or(board.rule());
        Ok(board.with_rule(rule))
    }

    fn soup(args: &BoardArgs, density: f64, (width, height): (u64, u64)) -> Result<Self> {
        let edges = args.edges.unwrap_or_default();
        if args.at.is_some() && edges != Edges::Open {
            return Err(bad_usage("a soup fills its board, so --at needs --edges open"));
        }
        let name = format!("--size {width}x{height}");
        let (x, y) = args.at.unwrap_or((0, 0));
        let board = Board::soup(width, height, density, args.seed())
            .and_then(|soup| soup.with_edges(edges).with_position(x, y))
            .with_context(|| name.clone())?;
        Ok(Self {
            name,
            board,
            write_options: WriteOptions::new(Format::Rle),
            note: None,
            left_out: None,
        })
    }
}

impl BoardArgs {
    /// The board that the flags describe and a name for it, or `None` if they name no board.
    pub fn named_board(&self) -> Result<Option<(String, Board)>> {
        if self.is_read() && self.file.is_none() {
            let shapes_a_board = self.size.is_some() || self.at.is_some() || self.from.is_some();
            let problem = "--size, --at and --from need a board: a FILE, --soup or --pattern";
            return if shapes_a_board { Err(bad_usage(problem)) } else { Ok(None) };
        }
        let input = Input::open(self, memory::budget())?;
        let name = match (self.soup, self.pattern) {
            (Some(_), _) => "soup".into(),
            (_, Some(classic)) => classic.name.into(),
            _ => input.name.clone(),
        };
        Ok(Some((name, input.arranged(self)?)))
    }
}

/// The board in a file, as it stands.
pub fn read_board(file: &Path) -> Result<Board> {
    Ok(Input::read(Some(file), None, memory::budget())?.board)
}

/// On the open plane, a board's bounds are those of its live cells, as they are in an engine.
pub(crate) fn trimmed(board: Board) -> life_core::Result<Board> {
    if board.edges() != Edges::Open {
        return Ok(board);
    }
    let live = board.live_bounds()?;
    board.with_bounds(live)
}
