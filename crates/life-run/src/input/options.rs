use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use life_core::{B0, Board, MemoryBudget, Rule};
use life_formats::{Format, WriteOptions};

use super::patterns::NamedPattern;
use super::placement::{Placement, place};
use super::read::{Input, InputInfo};
use crate::fs::Destination;

/// Where the first board comes from, and how it is arranged.
#[derive(Clone)]
pub struct BoardOptions {
    pub(crate) source: Source,
    pub(crate) placement: Placement,
    /// `None` keeps the rule of the source.
    pub(crate) rule: Option<Rule>,
    pub(crate) b0: Option<B0>,
    /// Whether the edges are given in Golly's notation for a grid.
    pub(crate) has_golly_grid: bool,
}

#[derive(Clone)]
pub enum Source {
    /// A `path` of `None` or `-` is standard input. With no `format`, the content tells it.
    File {
        path: Option<PathBuf>,
        format: Option<Format>,
    },
    Pattern(NamedPattern),
    Soup(Soup),
}

#[derive(Clone, Copy)]
pub struct Soup {
    pub width: u64,
    pub height: u64,
    pub density: f64,
    pub seed: u64,
}

impl BoardOptions {
    /// The input's path, if it is a file and not standard input.
    pub fn path(&self) -> Option<&Path> {
        let Source::File { path, .. } = &self.source else { return None };
        path.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub(crate) fn soup(&self) -> Option<Soup> {
        if let Source::Soup(soup) = self.source { Some(soup) } else { None }
    }

    /// A short name for the board, such as `soup`, `acorn` or the file's path.
    pub fn label(&self) -> String {
        match &self.source {
            Source::File { .. } => Input::name_of(self.path()),
            Source::Pattern((name, _)) => name.to_string(),
            Source::Soup(_) => "soup".into(),
        }
    }

    /// Whether writing to `destination` replaces the input.
    pub(crate) fn is_replaced_by(&self, destination: &Destination) -> bool {
        match self.path() {
            Some(path) => destination.replaces(path),
            None => {
                matches!(self.source, Source::File { .. }) && destination.is_open_as(io::stdin())
            }
        }
    }

    /// Reads or makes the input, for this process to hold. It is not yet [arranged](Self::arrange).
    pub fn open(&self, memory: MemoryBudget) -> Result<Input> {
        let input = self.open_any_size(memory)?;
        if let Some(Soup { width, height, .. }) = self.soup() {
            // A sparse engine would run out of memory only after loading much of the soup.
            memory.check(width * height / 8).with_context(|| input.info.name.clone())?;
        }
        Ok(input)
    }

    /// Like [`open`](Self::open), but allows a soup that is larger than `memory`. A soup or a large
    /// bitmap takes no memory until an engine loads it.
    pub fn open_any_size(&self, memory: MemoryBudget) -> Result<Input> {
        let mut input = match self.source {
            Source::File { ref path, format } => Input::read(path.as_deref(), format, memory)?,
            Source::Pattern((name, rle)) => {
                Input::new(format!("--pattern {name}"), life_formats::read(rle.as_bytes())?)
            }
            Source::Soup(soup) => self.make_soup(soup)?,
        };
        input.info.is_size_deliberate &= self.placement.size.is_none();
        Ok(input)
    }

    /// Gives the opened input the size, position, edges, rule and meaning of B0 that the flags ask
    /// for.
    pub fn arrange(&self, Input { mut board, info }: Input) -> Result<Board> {
        let was_finite = board.edges().is_finite();
        let is_gollys_format =
            matches!(info.write_options.format, Format::Rle | Format::Macrocell | Format::Life105);
        if self.soup().is_none() {
            board = place(board, self.placement).context(info.name)?;
        }
        // A pattern that is put on a grid is read as Golly would read it with that grid.
        let is_gollys = match was_finite {
            true => !board.edges().is_finite(),
            false => is_gollys_format && self.has_golly_grid,
        };
        let b0 = self.b0.unwrap_or(if is_gollys { B0::Golly } else { board.b0() });
        let rule = self.rule.unwrap_or(board.rule());
        Ok(board.with_rule(rule).with_b0(b0))
    }

    fn make_soup(&self, Soup { width, height, density, seed }: Soup) -> Result<Input> {
        let name = format!("--size {width}x{height}");
        let Placement { at, edges, .. } = self.placement;
        let (x, y) = at.unwrap_or((0, 0));
        let board = Board::soup(width, height, density, seed)
            .and_then(|soup| soup.with_edges(edges.unwrap_or_default()).with_position(x, y))
            .with_context(|| name.clone())?;
        let write_options = WriteOptions::new(Format::Rle);
        let info = InputInfo {
            name,
            write_options,
            note: None,
            left_out: None,
            is_size_deliberate: false,
            is_huge: false,
        };
        Ok(Input { board, info })
    }
}
