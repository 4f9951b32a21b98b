use std::fmt::{self, Write};

use bitvec::field::BitField;
use bitvec::slice::BitSlice;
use bitvec::vec::BitVec;

use crate::{Edges, Error, MemoryBudget, Rect, Result, Window, memory};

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
    /// Row after row, unpadded. Stored as `usize`, since `u64` does not build on 32-bit targets.
    cells: BitVec,
}

impl Grid {
    /// A grid of dead cells. Either side may be 0.
    ///
    /// # Errors
    /// [`Error::SideTooLong`] or [`Error::OutOfMemory`].
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Rect::new(0, 0, width as u64, height as u64).check_sides()?;
        let count = width as u64 * height as u64;
        let words = count.div_ceil(usize::BITS.into());
        if words * u64::from(usize::BITS) > BitSlice::<usize>::MAX_BITS as u64 {
            return Err(Error::OutOfMemory { needed: count / 8, budget: None });
        }
        let mut cells = BitVec::from_vec(memory::zeros(words)?);
        cells.truncate(count as usize);
        Ok(Self { width, height, cells })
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
        Ok(self.rows().map(Iterator::collect).collect())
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
        x < self.width && y < self.height && self.cells[y * self.width + x]
    }

    /// Makes the cell alive or dead.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if it is outside the grid.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) -> Result<()> {
        self.check_covers(x, y, 1, 1)?;
        self.cells.set(y * self.width + x, alive);
        Ok(())
    }

    /// How many of the eight cells around (`x`, `y`) are alive.
    ///
    /// With [`Edges::Wrap`], opposite sides are adjacent. With any other edges, cells outside the
    /// grid are dead.
    pub fn neighbor_count(&self, x: usize, y: usize, edges: Edges) -> u8 {
        let mut count = 0;
        for (dx, dy) in NEIGHBOR_OFFSETS {
            let column = step_along(x, dx, self.width, edges);
            let row = step_along(y, dy, self.height, edges);
            if let (Some(column), Some(row)) = (column, row) {
                count += u8::from(self.get(column, row));
            }
        }
        count
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.cells.count_ones() as u64
    }

    /// The cells of each row, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = bool>> {
        (0..self.height).map(|y| self.row(y).iter().by_vals())
    }

    /// The (`x`, `y`) of each live cell, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells.iter_ones().map(|index| (index % self.width, index / self.width))
    }

    /// Copies `other` here, dead cells too, with its top-left at (`x`, `y`).
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] if it does not fit. Nothing is changed then.
    pub fn paste(&mut self, other: &Self, x: usize, y: usize) -> Result<()> {
        self.check_covers(x, y, other.width, other.height)?;
        for row in 0..other.height {
            self.row_mut(y + row)[x..][..other.width].copy_from_bitslice(other.row(row));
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
            part.row_mut(row).copy_from_bitslice(&self.row(y + row)[x..][..width]);
        }
        Ok(part)
    }

    /// Unpacks row `y` into `cells`, which is as long as a row.
    pub(crate) fn get_row(&self, y: usize, cells: &mut [bool]) {
        for (bits, bools) in self.row(y).chunks(64).zip(cells.chunks_mut(64)) {
            let word: u64 = bits.load_le();
            bools.iter_mut().enumerate().for_each(|(x, alive)| *alive = word >> x & 1 == 1);
        }
    }

    /// Packs `cells`, which is as long as a row, into row `y`.
    pub(crate) fn set_row(&mut self, y: usize, cells: &[bool]) {
        for (bits, bools) in self.row_mut(y).chunks_mut(64).zip(cells.chunks(64)) {
            bits.store_le(bools.iter().rfold(0, |word, &alive| word << 1 | u64::from(alive)));
        }
    }

    fn row(&self, y: usize) -> &BitSlice {
        &self.cells[y * self.width..][..self.width]
    }

    fn row_mut(&mut self, y: usize) -> &mut BitSlice {
        &mut self.cells[y * self.width..][..self.width]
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
        let cells = self.cells.split_off(y * self.width);
        self.cells.shrink_to_fit();
        let height = std::mem::replace(&mut self.height, y) - y;
        Self { width: self.width, height, cells }
    }

    /// Copies the cells that overlap `window` into it, with the grid's top-left at `origin`.
    pub(crate) fn copy_to(&self, origin: (i64, i64), window: &mut Window) {
        let common = self.area().moved_by(origin).intersection(window.area());
        let mut words = Vec::new();
        for y in common.rows() {
            let row = &self.row((y - origin.1) as usize)[(common.x - origin.0) as usize..];
            words.clear();
            words.extend(row[..common.width as usize].chunks(64).map(BitField::load_le::<u64>));
            window.write_row(common.x, y, &words, 0..common.width);
        }
    }

    /// Overwrites the cells that overlap `window`, with the grid's top-left at `origin`.
    pub(crate) fn copy_from(&mut self, origin: (i64, i64), window: &Window) {
        let common = self.area().moved_by(origin).intersection(window.area());
        let mut words = vec![0; common.width.div_ceil(64) as usize];
        for y in common.rows() {
            window.read_row(common.x, y, &mut words);
            let row = &mut self.row_mut((y - origin.1) as usize)[(common.x - origin.0) as usize..];
            for (bits, &word) in row[..common.width as usize].chunks_mut(64).zip(&words) {
                bits.store_le(word);
            }
        }
    }
}

/// The (`dx`, `dy`) from a cell to each of its eight neighbours.
pub(crate) const NEIGHBOR_OFFSETS: [(i8, i8); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// `position + step` on a side of `length` cells, or `None` if that is beyond a dead edge.
pub(crate) fn step_along(position: usize, step: i8, length: usize, edges: Edges) -> Option<usize> {
    match position.checked_add_signed(step.into()) {
        Some(next) if next < length => Some(next),
        Some(next) if edges == Edges::Wrap => next.checked_rem(length),
        None if edges == Edges::Wrap => length.checked_sub(1),
        _ => None,
    }
}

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
