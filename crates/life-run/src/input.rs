//! The board that the flags describe.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result};
use life_core::{Board, Edges, MemoryBudget};
use life_formats::{Format, Metadata, Pattern, ReadOptions};

use crate::args::BoardArgs;
use crate::exit::bad_usage;
use crate::placement;

pub(crate) struct Input {
    /// What to call it in a message.
    pub name: String,
    pub board: Board,
    /// The format to answer in, unless another is asked for.
    pub format: Format,
    pub metadata: Metadata,
}

impl Input {
    pub fn open(args: &BoardArgs, memory: MemoryBudget) -> Result<Self> {
        let mut input = match (args.soup, args.size) {
            (Some(density), Some(size)) => Self::soup(args, density, size, memory)?,
            _ => Self::read(args, memory)?,
        };
        if let Some(rule) = args.rule {
            input.board = input.board.with_rule(rule);
        }
        Ok(input)
    }

    fn soup(
        args: &BoardArgs,
        density: f64,
        (width, height): (u64, u64),
        memory: MemoryBudget,
    ) -> Result<Self> {
        let edges = args.edges.unwrap_or_default();
        if args.at.is_some() && edges != Edges::Open {
            return Err(bad_usage("a soup fills its board, so --at needs --edges open"));
        }
        let name = format!("--size {width}x{height}");
        let (x, y) = args.at.unwrap_or((0, 0));
        let make = || {
            let soup = Board::soup(width, height, density, args.seed.unwrap_or(0))?;
            // An engine that keeps only live cells would find this out cell by cell.
            memory.check(width * height / 8)?;
            soup.with_edges(edges).with_position(x, y)
        };
        let board = make().with_context(|| name.clone())?;
        Ok(Self { name, board, format: Format::Rle, metadata: Metadata::default() })
    }

    fn read(args: &BoardArgs, memory: MemoryBudget) -> Result<Self> {
        if args.size.is_some() && args.edges == Some(Edges::Open) {
            return Err(bad_usage(
                "the open plane has no --size; leave it out, or use other --edges",
            ));
        }
        let mut options = ReadOptions::default().with_memory(memory);
        options.format = args.from;

        let no_board = || bad_usage("no board: name a FILE, - for standard input, or a --soup");
        let read_stdin = || life_formats::read_with(io::stdin().lock(), &options);
        let (name, outcome) = match args.file.as_deref() {
            Some(path) if path != Path::new("-") => {
                let file = File::open(path).map_err(life_formats::Error::from);
                (
                    path.display().to_string(),
                    file.and_then(|file| life_formats::read_with(file, &options)),
                )
            }
            None if io::stdin().is_terminal() => return Err(no_board()),
            _ => ("standard input".into(), read_stdin()),
        };
        if args.file.is_none() && matches!(outcome, Err(life_formats::Error::Empty)) {
            return Err(no_board());
        }

        let Pattern { board, format, metadata, .. } = outcome.with_context(|| name.clone())?;
        let board = placement::place(board, args).with_context(|| name.clone())?;
        Ok(Self { name, board, format, metadata })
    }
}
