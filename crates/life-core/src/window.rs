use std::ops::{Bound, Range, RangeBounds};

use crate::run::RunBatch;
use crate::{Rect, Result, Run, bits, memory};

/// A rectangle of the plane as packed rows: the form in which cells move in bulk.
///
/// A row is a whole number of `u64` words. Its first cell is the lowest bit of its first word,
/// and the bits past its last cell are zero.
///
/// ```
/// use life_core::{Rect, Window};
///
/// let mut window = Window::new(Rect::new(-2, 10, 70, 1))?;
/// window.set(-1, 10, true);
/// window.set(62, 10, true);
/// assert_eq!(window.row(10), [0b10, 0b1]);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    area: Rect,
    words: Vec<u64>,
}

impl Window {
    /// A window of dead cells.
    ///
    /// # Errors
    /// [`BeyondPlane`](crate::Error::BeyondPlane) or [`OutOfMemory`](crate::Error::OutOfMemory).
    pub fn new(area: Rect) -> Result<Self> {
        area.check_on_plane()?;
        let words = memory::zeros(area.width.div_ceil(64).saturating_mul(area.height))?;
        Ok(Self { area, words })
    }

    /// A window with the `cells` of `area`, which has an item for each, row after row.
    ///
    /// `pack_row` converts a row of items to its words, which start as zero. Any bits that it sets
    /// past the last cell are cleared.
    ///
    /// ```
    /// use life_core::{Rect, Window};
    ///
    /// let floats = [0.9, 0.1, 0.2, 0.8];
    /// let window = Window::packed_with(Rect::new(0, 0, 2, 2), &floats, |row, words| {
    ///     for (x, &value) in row.iter().enumerate() {
    ///         words[x / 64] |= u64::from(value > 0.5) << (x % 64);
    ///     }
    /// })?;
    /// assert_eq!([window.row(0), window.row(1)], [[0b01], [0b10]]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`WrongLength`](crate::Error::WrongLength), and those of [`new`](Self::new).
    pub fn packed_with<T>(
        area: Rect,
        cells: &[T],
        mut pack_row: impl FnMut(&[T], &mut [u64]),
    ) -> Result<Self> {
        area.check_buffer(cells.len())?;
        let mut window = Self::new(area)?;
        window.overwrite(|words| {
            let words = words.chunks_mut(area.width.div_ceil(64) as usize);
            cells
                .chunks(area.width as usize)
                .zip(words)
                .for_each(|(row, words)| pack_row(row, words));
        });
        Ok(window)
    }

    /// Like `new` without the checks, for an area that is known to be small and on the plane.
    pub(crate) fn small(area: Rect) -> Self {
        Self { area, words: vec![0; (area.width.div_ceil(64) * area.height) as usize] }
    }

    /// The rectangle that the window covers.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The words of row `y`; none if the row is outside the window.
    #[inline]
    pub fn row(&self, y: i64) -> &[u64] {
        &self.words[words_of_row(self.area, y)]
    }

    /// Whether the cell is alive. Cells outside the window are dead.
    #[inline]
    pub fn get(&self, x: i64, y: i64) -> bool {
        // A cell to the left of the window wraps around to an offset far beyond it.
        let offset = x.wrapping_sub(self.area.x) as u64;
        let word = usize::try_from(offset / 64).ok().and_then(|index| self.row(y).get(index));
        word.unwrap_or(&0) >> (offset % 64) & 1 == 1
    }

    /// Makes the cell alive or dead, if it is inside the window.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        self.write_row(x, y, &[alive.into()], 0..1);
    }

    /// Makes every cell dead.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Copies cells out: bit `i` of `words` becomes cell (`x + i`, `y`).
    ///
    /// Bits whose cells are outside the window are left as they were.
    #[inline]
    pub fn read_row(&self, x: i64, y: i64, words: &mut [u64]) {
        if let Some((start, bits)) = overlap(self.area, x, y, 0..words.len() as u64 * 64) {
            bits::copy(self.row(y), start, words, bits);
        }
    }

    /// Copies cells in: for each `i` in `bits`, cell (`x + i`, `y`) becomes bit `i` of `words`.
    ///
    /// Cells outside the window, and bits past the end of `words`, are ignored.
    #[inline]
    pub fn write_row(&mut self, x: i64, y: i64, words: &[u64], bits: impl RangeBounds<u64>) {
        RowsMut { area: self.area, words: &mut self.words }.write_row(x, y, words, bits);
    }

    /// Copies out a block 64 cells wide: bit `i` of `rows[j]` becomes cell (`x + i`, `y + j`).
    ///
    /// Bits whose cells are outside the window are left as they were.
    pub fn read_block(&self, x: i64, y: i64, rows: &mut [u64]) {
        for part in block_parts(self.area, Rect::new(x, y, 64, rows.len() as u64)) {
            let words = self.words[part.first_word..].iter().step_by(part.stride);
            let mask = part.mask.rotate_right(part.rotation);
            for (row, word) in rows[part.rows].iter_mut().zip(words) {
                *row ^= (word.rotate_right(part.rotation) ^ *row) & mask;
            }
        }
    }

    /// Copies in a block up to 64 cells wide: for each `i` below `width`, cell (`x + i`, `y + j`)
    /// becomes bit `i` of `rows[j]`. Cells outside the window are ignored.
    ///
    /// This is several times as fast as writing the rows one by one.
    ///
    /// ```
    /// use life_core::{Rect, Window};
    ///
    /// let mut window = Window::new(Rect::new(0, 0, 8, 2))?;
    /// window.write_block(4, 0, &[0b01, 0b111], 2);
    /// assert_eq!([window.row(0), window.row(1)], [[0b01_0000], [0b11_0000]]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn write_block(&mut self, x: i64, y: i64, rows: &[u64], width: u64) {
        for part in block_parts(self.area, Rect::new(x, y, width.min(64), rows.len() as u64)) {
            let words = self.words[part.first_word..].iter_mut().step_by(part.stride);
            for (row, word) in rows[part.rows].iter().zip(words) {
                *word ^= (row.rotate_left(part.rotation) ^ *word) & part.mask;
            }
        }
    }

    /// Cuts the window into parts of this many rows, top to bottom, for threads to fill.
    ///
    /// The last part may have fewer rows. A count of 0 is taken as 1, and a window with no cells
    /// has no parts.
    ///
    /// ```
    /// use life_core::{Rect, Window};
    ///
    /// let mut window = Window::new(Rect::new(0, 0, 8, 5))?;
    /// for mut part in window.split_rows(2) {
    ///     part.write_row(0, part.area().y, &[0b101], ..);
    /// }
    /// assert_eq!([0, 1, 2, 3, 4].map(|y| window.row(y)[0]), [0b101, 0, 0b101, 0, 0b101]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn split_rows(&mut self, rows: u64) -> impl ExactSizeIterator<Item = RowsMut<'_>> + Send {
        let (area, height) = (self.area, rows.min(self.area.height).max(1));
        let words = (area.width.div_ceil(64) * height).max(1);
        self.words.chunks_mut(words as usize).enumerate().map(move |(index, words)| {
            let y = area.y + (index as u64 * height) as i64;
            RowsMut { area: Rect { y, height, ..area }.intersection(area), words }
        })
    }

    /// The smallest rectangle that holds the live cells, or [`Rect::EMPTY`].
    pub fn live_bounds(&self) -> Rect {
        let span = |y| Some(Run::of_bits(self.area.x, y, bits::span(self.row(y))?).area());
        self.occupied_rows().filter_map(span).fold(Rect::EMPTY, Rect::union)
    }

    pub(crate) fn population(&self) -> u64 {
        bits::count(&self.words)
    }

    /// The runs of live cells, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let runs_in =
            move |y| bits::runs(self.row(y)).map(move |b| Run::of_bits(self.area.x, y, b));
        self.occupied_rows().flat_map(runs_in)
    }

    pub(crate) fn add_runs_to(&self, batch: &mut RunBatch) {
        self.occupied_rows().for_each(|y| batch.push_row(self.area.x, y, self.row(y)));
    }

    /// Makes alive those cells of `run` that are inside the window.
    pub(crate) fn fill(&mut self, run: Run) {
        if let Some((start, bits)) = overlap(self.area, run.x, run.y, 0..run.length) {
            let row = words_of_row(self.area, run.y);
            bits::fill(&mut self.words[row], start..start + (bits.end - bits.start));
        }
    }

    /// Copies in the cells of `other` that this window covers.
    pub(crate) fn paste(&mut self, other: &Self) {
        for y in self.area.intersection(other.area).rows() {
            self.write_row(other.area.x, y, other.row(y), 0..other.area.width);
        }
    }

    /// Lets `write` change all the words, if there are any, and then clears the bits past the end
    /// of each row.
    pub(crate) fn overwrite(&mut self, write: impl FnOnce(&mut [u64])) {
        if self.area.is_empty() {
            return;
        }
        write(&mut self.words);
        let (stride, used) = (self.area.width.div_ceil(64) as usize, self.area.width % 64);
        if used > 0 {
            self.words.chunks_mut(stride).for_each(|row| row[stride - 1] &= bits::low_bits(used));
        }
    }

    /// The caller must leave the bits past the last cell zero.
    #[inline]
    pub(crate) fn row_mut(&mut self, y: i64) -> &mut [u64] {
        &mut self.words[words_of_row(self.area, y)]
    }

    pub(crate) fn move_to(&mut self, x: i64, y: i64) {
        self.area = Rect { x, y, ..self.area };
    }

    /// The rows that have cells: none in a window of width 0, however high it is.
    fn occupied_rows(&self) -> Range<i64> {
        if self.area.is_empty() { 0..0 } else { self.area.rows() }
    }
}

/// Some whole rows of a [`Window`], borrowed to be written. See [`Window::split_rows`].
#[derive(Debug)]
pub struct RowsMut<'a> {
    area: Rect,
    words: &'a mut [u64],
}

impl RowsMut<'_> {
    /// The rectangle that these rows cover.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Makes every cell dead.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Copies cells in, as [`Window::write_row`] does. Cells outside these rows are ignored.
    #[inline]
    pub fn write_row(&mut self, x: i64, y: i64, words: &[u64], bits: impl RangeBounds<u64>) {
        let start = match bits.start_bound() {
            Bound::Included(&bit) => bit,
            Bound::Excluded(&bit) => bit.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match bits.end_bound() {
            Bound::Included(&bit) => bit.saturating_add(1),
            Bound::Excluded(&bit) => bit,
            Bound::Unbounded => u64::MAX,
        };
        let bits = start..end.min(words.len() as u64 * 64);
        if let Some((start, bits)) = overlap(self.area, x, y, bits) {
            let row = words_of_row(self.area, y);
            let target = start..start + (bits.end - bits.start);
            bits::copy(words, bits.start, &mut self.words[row], target);
        }
    }
}

#[inline]
fn words_of_row(area: Rect, y: i64) -> Range<usize> {
    if !area.rows().contains(&y) {
        return 0..0;
    }
    let length = area.width.div_ceil(64) as usize;
    let start = y.abs_diff(area.y) as usize * length;
    start..start + length
}

/// The cells of a block that are in one word of each of a window's rows.
struct BlockPart {
    /// Counted from the top of the block.
    rows: Range<usize>,
    first_word: usize,
    /// The words in a row of the window.
    stride: usize,
    /// The bits of the window's word.
    mask: u64,
    /// The left rotation that moves a row of the block to those bits.
    rotation: u32,
}

/// The parts, at most two, in which a `block` of up to 64 cells across overlaps a `window`.
#[inline(always)]
fn block_parts(window: Rect, block: Rect) -> impl Iterator<Item = BlockPart> {
    let common = window.intersection(block);
    let (left, top) = (common.x.abs_diff(window.x), common.y.abs_diff(window.y));
    let (first_row, stride) = (common.y.abs_diff(block.y), window.width.div_ceil(64));
    let bits = ((1_u128 << common.width) - 1) << (left % 64);
    let masks = (left / 64..).zip([bits as u64, (bits >> 64) as u64]);
    masks.filter(|&(_, mask)| mask != 0).map(move |(word, mask)| BlockPart {
        rows: first_row as usize..(first_row + common.height) as usize,
        first_word: (top * stride + word) as usize,
        stride: stride as usize,
        mask,
        rotation: block.x.wrapping_sub(window.x) as u32 % 64,
    })
}

/// Clips `bits`, a range of cells counted from (`x`, `y`), to `area`. Returns the first remaining
/// cell's offset from the left side of `area`, and the clipped range.
#[inline]
fn overlap(area: Rect, x: i64, y: i64, bits: Range<u64>) -> Option<(u64, Range<u64>)> {
    let left = i128::from(area.x) - i128::from(x);
    let start = left.max(bits.start.into());
    let end = (left + i128::from(area.width)).min(bits.end.into());
    let inside = start < end && area.rows().contains(&y);
    inside.then_some(((start - left) as u64, start as u64..end as u64))
}
