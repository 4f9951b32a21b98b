use std::fmt::{self, Write};
use std::ops::Range;

use crate::packing::{pack_row, unpack, unpack_row};
use crate::{Edges, Error, MemoryBudget, Rect, Result, Window, bits, memory};

/// A rectangle of bools, one bit a cell. The top-left cell is (0, 0).
///
/// ```
/// use life_core::{Edges, Grid};
///
/// let mut grid = Grid::new(4, 3)?;
/// grid.set(0, 1, true)?;
/// assert_eq!(grid.neighbor_count(3, 1, Edges::Dead), 0);
/// assert_eq!(grid.neighbor_count(3, 1, Edges::Wrap), 1);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    /// Row after row, unpadded. The bits after the last cell are zero.
    words: Vec<u64>,
}

impl Grid {
    /// A grid of dead cells. Either side may be 0.
    ///
    /// # Errors
    /// [`Error::SideTooLong`] or [`Error::OutOfMemory`].
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Rect::new(0, 0, width as u64, height as u64).check_sides()?;
        let words = memory::zeros((width as u64 * height as u64).div_ceil(64))?;
        Ok(Self { width, height, words })
    }

    /// A grid with these rows, top first.
    ///
    /// # Errors
    /// [`Error::RaggedRows`] if they differ in length, and those of [`Grid::new`].
    pub fn from_rows<R: AsRef<[bool]>>(rows: &[R]) -> Result<Self> {
        let lengths = || rows.iter().map(|row| row.as_ref().len());
        let width = lengths().next().unwrap_or(0);
        if let Some((row, found)) = lengths().enumerate().find(|&(_, length)| length != width) {
            return Err(Error::RaggedRows { row, expected: width, found });
        }
        let mut grid = Self::new(width, rows.len())?;
        rows.iter().enumerate().for_each(|(y, row)| grid.set_row(y, row.as_ref()));
        Ok(grid)
    }

    /// The rows as vectors of bools, top first.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`]: a bool takes eight times the memory of a bit.
    pub fn to_rows(&self) -> Result<Vec<Vec<bool>>> {
        let row_bytes = (size_of::<Vec<bool>>() + self.width) as u64;
        MemoryBudget::UNLIMITED.check(row_bytes * self.height as u64)?;
        let unpacked = |y| {
            let mut row = vec![false; self.width];
            self.get_row(y, &mut row);
            row
        };
        Ok((0..self.height).map(unpacked).collect())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the cell is alive. Cells outside the grid are dead.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && bits::get(&self.words, self.index(x, y))
    }

    /// Makes the cell alive or dead.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if it is outside the grid.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) -> Result<()> {
        self.check_covers(x, y, 1, 1)?;
        let index = self.index(x, y);
        bits::put(&mut self.words, index, 1, alive.into());
        Ok(())
    }

    /// How many of the eight cells around (`x`, `y`) are alive.
    ///
    /// [`Edges::locate`] says which cells lie beyond the sides. Any that are not in the grid are
    /// dead.
    pub fn neighbor_count(&self, x: usize, y: usize, edges: Edges) -> u8 {
        let is_alive = |(dx, dy)| {
            let at = |position: usize, step: i64| (position as i64).saturating_add(step);
            self.seen_at(at(x, dx), at(y, dy), edges)
        };
        NEIGHBOR_OFFSETS.into_iter().filter(|&offset| is_alive(offset)).count() as u8
    }

    /// Whether the cell that is seen at (`x`, `y`), at most one step outside the grid, is alive.
    pub(crate) fn seen_at(&self, x: i64, y: i64, edges: Edges) -> bool {
        let (area, cell) = (self.area(), edges.locate(self.area(), x, y));
        cell.is_some_and(|(x, y)| area.contains(x, y) && self.get(x as usize, y as usize))
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        bits::count(&self.words)
    }

    /// [`population`](Self::population), in the type that holds that of any board.
    pub fn exact_population(&self) -> u128 {
        self.population().into()
    }

    /// The cells of each row, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = bool>> {
        (0..self.height).map(move |y| (0..self.width).map(move |x| self.get(x, y)))
    }

    /// The (`x`, `y`) of each live cell, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let (indices, width) = (bits::runs(&self.words).flatten(), self.width as u64);
        indices.map(move |index| ((index % width) as usize, (index / width) as usize))
    }

    /// Copies `other` here, dead cells too, with its top-left at (`x`, `y`).
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if it does not fit. Nothing is changed then.
    pub fn paste(&mut self, other: &Self, x: usize, y: usize) -> Result<()> {
        self.check_covers(x, y, other.width, other.height)?;
        for row in 0..other.height {
            let target = self.indices(x, y + row, other.width);
            bits::copy(&other.words, other.index(0, row), &mut self.words, target);
        }
        Ok(())
    }

    /// A copy of the rectangle whose top-left is (`x`, `y`).
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if it is not all inside the grid, or [`Error::OutOfMemory`].
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Result<Self> {
        self.check_covers(x, y, width, height)?;
        let mut part = Self::new(width, height)?;
        for row in 0..height {
            let target = part.indices(0, row, width);
            bits::copy(&self.words, self.index(x, y + row), &mut part.words, target);
        }
        Ok(part)
    }

    /// A grid of `cells`, which has an item for each cell, row after row with no gap.
    ///
    /// `pack` gets all the items as one run, and words of zeros with a bit for each, lowest bit
    /// first. Any bits that it sets past the last cell are cleared.
    ///
    /// # Errors
    /// [`Error::WrongLength`], and those of [`new`](Self::new).
    pub fn packed_with<T>(
        width: u64,
        height: u64,
        cells: &[T],
        pack: impl FnOnce(&[T], &mut [u64]),
    ) -> Result<Self> {
        let area = Rect::new(0, 0, width, height);
        area.check_sides()?;
        area.check_buffer(cells.len())?;
        let mut grid = Self::new(width as usize, height as usize)?;
        pack(cells, &mut grid.words);
        if let Some(last) = grid.words.last_mut() {
            *last &= u64::MAX >> (cells.len().wrapping_neg() % 64);
        }
        Ok(grid)
    }

    /// Unpacks row `y` into `cells`, which is as long as a row.
    pub(crate) fn get_row(&self, y: usize, cells: &mut [bool]) {
        let mut words = [0; WORDS_AT_ONCE];
        for (part, cells) in cells.chunks_mut(64 * WORDS_AT_ONCE).enumerate() {
            let start = self.index(part * 64 * WORDS_AT_ONCE, y);
            bits::copy(&self.words, start, &mut words, 0..cells.len() as u64);
            unpack_row(&words, cells, unpack);
        }
    }

    /// Packs `cells`, which is as long as a row, into row `y`.
    pub(crate) fn set_row(&mut self, y: usize, cells: &[bool]) {
        let mut words = [0; WORDS_AT_ONCE];
        for (part, cells) in cells.chunks(64 * WORDS_AT_ONCE).enumerate() {
            pack_row(cells, &mut words);
            let target = self.indices(part * 64 * WORDS_AT_ONCE, y, cells.len());
            bits::copy(&words, 0, &mut self.words, target);
        }
    }

    /// The bit that holds a cell.
    #[inline]
    fn index(&self, x: usize, y: usize) -> u64 {
        y as u64 * self.width as u64 + x as u64
    }

    /// The bits that hold `count` cells, from (`x`, `y`) on.
    fn indices(&self, x: usize, y: usize, count: usize) -> Range<u64> {
        self.index(x, y)..self.index(x, y) + count as u64
    }

    fn check_covers(&self, x: usize, y: usize, width: usize, height: usize) -> Result<()> {
        if x.saturating_add(width) <= self.width && y.saturating_add(height) <= self.height {
            return Ok(());
        }
        let coordinate = |value| i64::try_from(value).unwrap_or(i64::MAX);
        let cells = Rect::new(coordinate(x), coordinate(y), width as u64, height as u64);
        Err(Error::OutOfBounds { cells, bounds: self.area() })
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::new(0, 0, self.width as u64, self.height as u64)
    }

    /// Moves the rows from `y` down into a new grid, and frees their memory in this one.
    pub(crate) fn split_off(&mut self, y: usize) -> Self {
        let (start, end) = (self.index(0, y), self.index(0, self.height));
        let mut words = vec![0; (end - start).div_ceil(64) as usize];
        bits::copy(&self.words, start, &mut words, 0..end - start);
        self.words.truncate(start.div_ceil(64) as usize);
        self.words.shrink_to_fit();
        bits::put(&mut self.words, start, start.next_multiple_of(64) - start, 0);
        let height = std::mem::replace(&mut self.height, y) - y;
        Self { width: self.width, height, words }
    }

    /// Copies the cells that overlap `window` into it, with the grid's top-left at `origin`.
    pub(crate) fn copy_to(&self, origin: (i64, i64), window: &mut Window) {
        let common = self.area().moved_by(origin).intersection(window.area());
        for y in common.rows() {
            let start = self.index((common.x - origin.0) as usize, (y - origin.1) as usize);
            let left = common.x.abs_diff(window.area().x);
            bits::copy(&self.words, start, window.row_mut(y), left..left + common.width);
        }
    }

    /// Overwrites the cells that overlap `window`, with the grid's top-left at `origin`.
    pub(crate) fn copy_from(&mut self, origin: (i64, i64), window: &Window) {
        let common = self.area().moved_by(origin).intersection(window.area());
        for y in common.rows() {
            let start = self.index((common.x - origin.0) as usize, (y - origin.1) as usize);
            let left = common.x.abs_diff(window.area().x);
            bits::copy(window.row(y), left, &mut self.words, start..start + common.width);
        }
    }
}

/// A row need not begin at a word boundary, so its bools are converted through a buffer this long.
const WORDS_AT_ONCE: usize = 16;

/// The (`dx`, `dy`) from a cell to each of its eight neighbours.
const NEIGHBOR_OFFSETS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl TryFrom<Vec<Vec<bool>>> for Grid {
    type Error = Error;

    fn try_from(rows: Vec<Vec<bool>>) -> Result<Self> {
        Self::from_rows(&rows)
    }
}

impl TryFrom<Grid> for Vec<Vec<bool>> {
    type Error = Error;

    fn try_from(grid: Grid) -> Result<Self> {
        grid.to_rows()
    }
}

/// Draws the grid, so that a failed `assert_eq!` shows two pictures.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}x{}", self.width, self.height)?;
        for mut row in self.rows() {
            f.write_char('\n')?;
            row.try_for_each(|alive| f.write_char(if alive { 'X' } else { '.' }))?;
        }
        Ok(())
    }
}
