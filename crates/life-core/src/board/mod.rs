//! An immutable board, stored as a stack of horizontal strips.

pub(crate) mod builder;
mod soup;
mod sparse;
mod strip;

use std::collections::VecDeque;
use std::fmt;

use soup::Soup;
pub use strip::RowSource;
use strip::{Storage, Strip};

use crate::packing::pack_row;
use crate::run::batched;
use crate::{B0, Edges, Error, Grid, Quadtree, Rect, Result, Rule, Run, Window, buffer, scan};

/// Cells with their rule, edges, generation and position: what an [`Engine`](crate::Engine) loads.
///
/// The cells may be a dense grid, a sparse pattern, a [`Quadtree`], or rows that are generated on
/// demand, such as a soup. They never change, so a clone shares them and is cheap.
///
/// ```
/// use life_core::{Board, Edges};
///
/// // Takes no memory until an engine loads it.
/// let board = Board::soup(1 << 20, 1 << 20, 0.5, 7)?
///     .with_edges(Edges::Wrap)
///     .with_rule("B36/S23".parse()?);
/// assert_eq!(board.bounds().width, 1_048_576);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    bounds: Rect,
    rule: Rule,
    edges: Edges,
    /// `None` is the default for the edges.
    b0: Option<B0>,
    generation: u64,
    /// Top to bottom, no two sharing a row. Each is freed as soon as an engine has taken it.
    strips: VecDeque<Strip>,
}

impl Board {
    fn from_strips(bounds: Rect, edges: Edges, strips: VecDeque<Strip>) -> Self {
        Self { bounds, rule: Rule::LIFE, edges, b0: None, generation: 0, strips }
    }

    /// A board with these rows and dead edges.
    ///
    /// # Errors
    /// Those of [`Grid::from_rows`].
    pub fn from_rows<R: AsRef<[bool]>>(rows: &[R]) -> Result<Self> {
        Grid::from_rows(rows).map(Self::from)
    }

    /// A board with dead edges and a byte for each cell, row after row with no gap. Any byte but 0
    /// is alive.
    ///
    /// # Errors
    /// [`Error::WrongLength`], and those of [`Grid::new`].
    pub fn from_bytes(width: u64, height: u64, bytes: &[u8]) -> Result<Self> {
        Grid::packed_with(width, height, bytes, pack_row).map(Self::from)
    }

    /// A board at `bounds` with dead edges and no live cells. It takes no memory.
    ///
    /// # Errors
    /// [`Error::BeyondPlane`].
    pub fn blank(bounds: Rect) -> Result<Self> {
        bounds.check_on_plane()?;
        Ok(Self::from_strips(bounds, Edges::Dead, VecDeque::new()))
    }

    /// A board with dead edges whose cells are read from `source` when they are needed.
    ///
    /// # Errors
    /// [`Error::SideTooLong`].
    pub fn from_source(width: u64, height: u64, source: impl RowSource + 'static) -> Result<Self> {
        let bounds = Rect::new(0, 0, width, height);
        bounds.check_sides()?;
        let strip = Strip::new(bounds, Storage::Source(Box::new(source)));
        Ok(Self::from_strips(bounds, Edges::Dead, [strip].into()))
    }

    /// A random board with dead edges, in which each cell is alive with probability `density`.
    ///
    /// A cell depends only on `seed`, `density`, `width` and its position, and is the same on
    /// every machine and in every release.
    ///
    /// # Errors
    /// [`Error::InvalidDensity`] or [`Error::SideTooLong`].
    pub fn soup(width: u64, height: u64, density: f64, seed: u64) -> Result<Self> {
        Self::from_source(width, height, Soup::new(width, density, seed)?)
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same cells with other edges. Its sides, if it has any, are those of
    /// [`bounds`](Self::bounds), which must have the size of a [`Surface`](crate::Surface).
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// The same stored cells with another meaning, for a rule with B0.
    #[must_use]
    pub fn with_b0(self, b0: B0) -> Self {
        Self { b0: Some(b0), ..self }
    }

    /// The same cells with another generation number.
    #[must_use]
    pub fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The board and its cells, moved so that the top-left corner is at (`x`, `y`).
    ///
    /// # Errors
    /// [`Error::BeyondPlane`].
    pub fn with_position(mut self, x: i64, y: i64) -> Result<Self> {
        let shift = (x.wrapping_sub(self.bounds.x), y.wrapping_sub(self.bounds.y));
        self.bounds = self.bounds.moved_by(shift);
        self.bounds.check_on_plane()?;
        self.strips.iter_mut().for_each(|strip| strip.move_by(shift));
        Ok(self)
    }

    /// The board and its cells, moved so that its left side and its top are at 0, as those of an
    /// array are. Along an axis that has no end, it does not move.
    ///
    /// # Errors
    /// [`Error::BeyondPlane`].
    pub fn with_sides_at_origin(self) -> Result<Self> {
        let Rect { x, y, .. } = self.edges.limit(Rect::EMPTY, self.bounds);
        self.with_position(x, y)
    }

    /// The same cells, unmoved, inside another rectangle.
    ///
    /// If the rectangle does not cover the [`extent`](Self::extent), every cell is read.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if a live cell would be left outside, or [`Error::BeyondPlane`].
    pub fn with_bounds(mut self, bounds: Rect) -> Result<Self> {
        bounds.check_on_plane()?;
        if !bounds.covers(self.extent()) {
            let cells = self.live_bounds()?;
            if !bounds.covers(cells) {
                return Err(Error::OutOfBounds { cells, bounds });
            }
        }
        self.strips = self.strips.iter().filter_map(|strip| strip.within(bounds)).collect();
        Ok(Self { bounds, ..self })
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// What the cells mean if the rule has B0. The default is literal on a finite board, and
    /// Golly's on any other. Only a finite board's meaning can be unknown.
    pub fn b0(&self) -> B0 {
        match self.b0 {
            None | Some(B0::Unknown) if !self.edges.is_finite() => B0::Golly,
            b0 => b0.unwrap_or(B0::Literal),
        }
    }

    /// The generation number.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The board's rectangle. On the open plane it is any rectangle that holds the live cells, such
    /// as the size that a file declared, and the pattern may grow beyond it. The same goes for the
    /// endless axis of a tube or a strip.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// A rectangle that holds every live cell, found without reading cells. It lies inside
    /// [`bounds`](Self::bounds), and is tight for a board that was built from cells or runs.
    pub fn extent(&self) -> Rect {
        self.strips.iter().map(|strip| strip.area).fold(Rect::EMPTY, Rect::union)
    }

    /// The smallest rectangle that holds the live cells, or [`Rect::EMPTY`].
    ///
    /// # Errors
    /// If the board's [`RowSource`] fails.
    pub fn live_bounds(&self) -> Result<Rect> {
        strip::union(self.strips.iter().map(Strip::live_bounds))
    }

    /// The number of live cells, saturating at `u64::MAX`.
    ///
    /// # Errors
    /// If the board's [`RowSource`] fails.
    pub fn population(&self) -> Result<u64> {
        Ok(self.exact_population()?.try_into().unwrap_or(u64::MAX))
    }

    /// The number of live cells.
    ///
    /// # Errors
    /// If the board's [`RowSource`] fails.
    pub fn exact_population(&self) -> Result<u128> {
        self.strips.iter().map(Strip::population).sum()
    }

    /// The cells as a tree, if the board was made from one and no live cell has been cut off.
    pub fn quadtree(&self) -> Option<Quadtree> {
        self.strips.front()?.whole_tree()
    }

    /// About how many bytes of memory the cells take. The cells of a [`RowSource`] count as 0.
    pub fn memory_used(&self) -> u64 {
        self.strips.iter().map(Strip::bytes).sum()
    }

    /// Overwrites `window` with the cells that it covers. Those outside the board are dead.
    ///
    /// # Errors
    /// If the board's [`RowSource`] fails.
    pub fn read_window(&self, window: &mut Window) -> Result<()> {
        window.clear();
        self.copy_to(window)
    }

    /// Like `read_window`, for a window that is already dead.
    pub(crate) fn copy_to(&self, window: &mut Window) -> Result<()> {
        let rows = window.area().rows();
        let first = self.strips.partition_point(|strip| strip.area.rows().end <= rows.start);
        let mut strips = self.strips.range(first..).take_while(|strip| strip.area.y < rows.end);
        strips.try_for_each(|strip| strip.copy_to(window))
    }

    /// Like [`Simulation::read_bytes`](crate::Simulation::read_bytes).
    ///
    /// # Errors
    /// Those of that method, or if the board's [`RowSource`] fails.
    pub fn read_bytes(&self, area: Rect, bytes: &mut [u8]) -> Result<()> {
        buffer::fill(area, bytes, |window| self.read_window(window), buffer::unpack_byte_row)
    }

    /// Like [`Simulation::read_pixels`](crate::Simulation::read_pixels).
    ///
    /// # Errors
    /// Those of [`read_bytes`](Self::read_bytes).
    pub fn read_pixels(&self, area: Rect, pixels: &mut [u32], dead: u32, alive: u32) -> Result<()> {
        let unpack_row = buffer::pixel_row_unpacker(dead, alive);
        buffer::fill(area, pixels, |window| self.read_window(window), unpack_row)
    }

    /// The runs of live cells in reading order, or the error of the board's [`RowSource`].
    pub fn runs(&self) -> impl Iterator<Item = Result<Run>> {
        let mut strips = self.strips.iter().map(Strip::batch_filler).peekable();
        batched(move |batch| strips.peek_mut()?(batch).or_else(|| strips.next().map(|_| Ok(()))))
    }

    /// The cells of [`bounds`](Self::bounds) as a grid.
    ///
    /// # Errors
    /// Those of [`Grid::new`], or if the board's [`RowSource`] fails.
    pub fn to_grid(&self) -> Result<Grid> {
        self.bounds.check_sides()?;
        let Rect { x, y, width, height } = self.bounds;
        let mut grid = Grid::new(width as usize, height as usize)?;
        for window in scan::windows(self.extent(), |window| self.read_window(window)) {
            grid.copy_from((x, y), &window?);
        }
        Ok(grid)
    }

    /// Cuts up to `count` rows off the top and returns them as a board of their own.
    ///
    /// No cells are copied. Their memory is freed as the returned boards are dropped, so an engine
    /// can load a board without having it in memory twice.
    #[must_use]
    pub fn take_rows(&mut self, count: u64) -> Self {
        let top = Rect { height: count.min(self.bounds.height), ..self.bounds };
        self.bounds.y = top.rows().end;
        self.bounds.height -= top.height;

        let mut strips = VecDeque::new();
        while self.strips.front().is_some_and(|strip| strip.area.y < self.bounds.y)
            && let Some(strip) = self.strips.pop_front()
        {
            strips.extend(strip.within(top));
            if let Some(rest) = strip.within(self.bounds) {
                self.strips.push_front(rest);
            }
        }
        Self { bounds: top, strips, ..*self }
    }
}

/// A board with dead edges.
impl From<Grid> for Board {
    fn from(mut grid: Grid) -> Self {
        const MAX_STRIPS: usize = 64;
        const MIN_CELLS: usize = 1 << 23;
        let bounds = grid.area();
        let mut strips = VecDeque::new();
        if !bounds.is_empty() {
            let rows = grid.height().div_ceil(MAX_STRIPS).max(MIN_CELLS / grid.width());
            for y in (0..grid.height()).step_by(rows).rev() {
                let part = if y > 0 { grid.split_off(y) } else { std::mem::take(&mut grid) };
                let mut strip = Strip::new(part.area(), Storage::Dense(part));
                strip.move_by((0, y as i64));
                strips.push_front(strip);
            }
        }
        Self::from_strips(bounds, Edges::Dead, strips)
    }
}

/// A board on the open plane.
impl From<Quadtree> for Board {
    fn from(tree: Quadtree) -> Self {
        let bounds = tree.live_bounds();
        let strip = Strip::new(bounds, Storage::Tree(tree)).within(bounds);
        Self::from_strips(bounds, Edges::Open, strip.into_iter().collect())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("bounds", &self.bounds)
            .field("rule", &self.rule)
            .field("edges", &self.edges)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
