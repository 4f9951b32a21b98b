use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use life_census::Symmetry;
use life_core::{B0, Board, Edges, MemoryBudget, Rule};
use life_formats::Format;

use super::addition::{Addition, add};
use super::patterns::NamedPattern;
use super::placement::{Placement, place};
use super::read::Input;
use super::transform::Transform;
use crate::fs::Destination;

/// Where the first board comes from, and how it is arranged.
#[derive(Clone)]
pub struct BoardOptions {
    pub(crate) source: Source,
    pub(crate) transform: Transform,
    pub(crate) placement: Placement,
    pub(crate) additions: Vec<Addition>,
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
    /// A soup of `life census`, by its seed.
    CensusSoup(String, Symmetry),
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
            Source::Pattern(NamedPattern { name, .. }) | Source::CensusSoup(name, _) => {
                name.clone()
            }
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
            Source::Pattern(ref pattern) => Input::of_pattern(pattern)?,
            Source::CensusSoup(ref seed, symmetry) => Input::generated(
                format!("--census-soup {seed}"),
                symmetry.soup(seed, self.rule.unwrap_or_default())?,
            ),
            Source::Soup(soup) => self.make_soup(soup)?,
        };
        input.info.is_size_deliberate &= self.placement.size.is_none();
        Ok(input)
    }

    /// Turns and places the opened input as the flags ask, adds other patterns to it, and gives it its
    /// rule and meaning of B0.
    pub fn arrange(
        &self,
        Input { board: original, info }: Input,
        memory: MemoryBudget,
    ) -> Result<Board> {
        let rule = self.rule.unwrap_or(original.rule());
        let mut board = self.transformed(&original, memory).with_context(|| info.name.clone())?;
        if self.soup().is_none() {
            board = place(board, self.placement).context(info.name)?;
        }
        for addition in &self.additions {
            board = add(&board, rule, &addition.open(memory)?, memory)?;
        }

        // A pattern that is put on a grid is read as Golly would read it with that grid.
        let is_gollys_format =
            matches!(info.format, Format::Rle | Format::Macrocell | Format::Life105);
        let is_gollys = match original.edges().is_finite() {
            true => !board.edges().is_finite(),
            false => is_gollys_format && self.has_golly_grid,
        };
        let (generation, own_b0) = (original.generation(), original.with_edges(board.edges()).b0());
        let b0 = self.b0.unwrap_or(if is_gollys { B0::Golly } else { own_b0 });
        Ok(board.with_rule(rule).with_b0(b0).with_generation(generation))
    }

    fn transformed(&self, board: &Board, memory: MemoryBudget) -> Result<Board> {
        if self.transform == Transform::default() {
            return Ok(board.clone());
        }
        let edges = match board.edges() {
            grid @ Edges::Surface(_) if self.placement.edges.is_none() => {
                bail!(
                    "--rotate and --flip do not turn the grid {grid}; say which --edges are meant"
                )
            }
            Edges::Surface(_) => Edges::Open,
            edges => edges,
        };
        Ok(self.transform.apply(board, memory)?.with_edges(edges))
    }

    fn make_soup(&self, Soup { width, height, density, seed }: Soup) -> Result<Input> {
        let name = format!("--size {width}x{height}");
        let Placement { at, edges, .. } = self.placement;
        let (x, y) = at.unwrap_or((0, 0));
        let board = Board::soup(width, height, density, seed)
            .and_then(|soup| soup.with_edges(edges.unwrap_or_default()).with_position(x, y))
            .with_context(|| name.clone())?;
        Ok(Input::generated(name, board))
    }
}
