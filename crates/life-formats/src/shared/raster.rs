use life_core::{Board, BoardBuilder, Edges, MemoryBudget, Rect};

use crate::error::quoted;
use crate::shared::scanner::Scanner;
use crate::{Place, Result};

/// Gathers cells, dead and alive, in reading order.
#[derive(Default)]
pub(crate) struct Raster {
    cells: BoardBuilder,
    memory: MemoryBudget,
    /// The cells of this row since the last multiple of 64.
    word: u64,
    /// Where the next cell goes.
    pub x: u64,
    pub y: u64,
    /// The size of the rows that have ended. It leaves out any blank lines below them.
    width: u64,
    height: u64,
}

impl Raster {
    pub fn new(memory: MemoryBudget) -> Self {
        Self { cells: BoardBuilder::new().with_memory(memory), memory, ..Self::default() }
    }

    /// Adds a cell that the scanner has just consumed.
    pub fn push(&mut self, scanner: &mut Scanner, alive: bool) -> Result<()> {
        scanner.mark_progress();
        self.put(alive).map_err(|error| scanner.place().board_error(error))
    }

    /// The fast path: adds up to `max` cells from the scanner's buffer, for as long as `parse_cell`
    /// accepts the next bytes. `parse_cell` returns the cell's state and its length in bytes.
    #[inline]
    pub fn push_fast(
        &mut self,
        scanner: &mut Scanner,
        max: u64,
        parse_cell: impl Fn(&[u8]) -> Option<(bool, usize)>,
    ) -> Result<()> {
        let (bytes, end) = (scanner.buffered(), self.x.saturating_add(max));
        let mut taken = 0;
        while self.x < end
            && let Some((alive, length)) = parse_cell(&bytes[taken..])
        {
            self.put(alive).map_err(|error| scanner.place().board_error(error))?;
            taken += length;
        }
        if taken > 0 {
            scanner.skip(taken);
            scanner.mark_progress();
        }
        Ok(())
    }

    pub fn end_row(&mut self, scanner: &Scanner) -> Result<()> {
        self.store_word().map_err(|error| scanner.place().board_error(error))?;
        (self.width, self.height) = (self.width.max(self.x), self.y + 1);
        (self.x, self.y) = (0, self.height);
        Ok(())
    }

    /// Ends a row that began at `place`, and must be as long as the first.
    pub fn end_rectangular_row(&mut self, scanner: &mut Scanner, place: Place) -> Result<()> {
        let (row, length, first) = (self.y + 1, self.x, self.width);
        scanner.mark_progress();
        self.end_row(scanner)?;
        if row > 1 && length != first {
            let problem =
                format!("row {row} has length {length}, but the first row has length {first}");
            return Err(place.invalid(problem));
        }
        Ok(())
    }

    /// Records a blank line, which is a dead row only if it lies between other rows.
    pub fn skip_row(&mut self) {
        self.y += u64::from(self.height > 0);
    }

    /// Makes every cell so far dead.
    pub fn clear(&mut self) {
        (self.cells, self.word) = (BoardBuilder::new().with_memory(self.memory), 0);
    }

    /// A board with dead edges, as wide as the longest row.
    pub fn finish(self) -> Result<Board> {
        let board = self.cells.finish()?.with_bounds(Rect::new(0, 0, self.width, self.height))?;
        Ok(board.with_edges(Edges::Dead))
    }

    #[inline]
    fn put(&mut self, alive: bool) -> life_core::Result<()> {
        self.word |= u64::from(alive) << (self.x % 64);
        self.x += 1;
        if self.x.is_multiple_of(64) { self.store_word() } else { Ok(()) }
    }

    fn store_word(&mut self) -> life_core::Result<()> {
        Rect::new(0, 0, self.x, self.y + 1).check_sides()?;
        let x = self.x.saturating_sub(1) / 64 * 64;
        self.cells.add_row(x as i64, self.y as i64, &[std::mem::take(&mut self.word)])
    }
}

/// No value in an array or a matrix is longer than this.
pub(crate) const MAX_VALUE_BYTES: usize = 128;

/// What a value in an array or a matrix is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Boolean(bool),
    Other,
}

impl Value {
    pub fn of(text: &[u8]) -> Self {
        match text {
            _ if text.eq_ignore_ascii_case(b"false") => Self::Boolean(false),
            _ if text.eq_ignore_ascii_case(b"true") => Self::Boolean(true),
            // A leading zero, as in the plaintext row `001`, must not parse as one cell.
            [b'0', b'0'..=b'9', ..] => Self::Number(f64::NAN),
            _ => str::from_utf8(text).unwrap_or_default().parse().map_or(Self::Other, Self::Number),
        }
    }

    /// Like [`of`](Self::of), for a value that may be in quotes.
    pub fn of_field(text: &[u8]) -> Self {
        Self::of(unquoted(text))
    }

    /// Whether the value is a live cell, or `None` if it is not a cell.
    pub fn cell(self) -> Option<bool> {
        match self {
            Self::Number(number @ (0.0 | 1.0)) => Some(number == 1.0),
            Self::Boolean(alive) => Some(alive),
            _ => None,
        }
    }
}

pub(crate) fn unquoted(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        field => field,
    }
}

/// What numpy, pandas and PyTorch print in place of the middle of a large array.
fn is_ellipsis(text: &[u8]) -> bool {
    matches!(text, b".." | b"...") || text == "…".as_bytes()
}

pub(crate) const CELLS_LEFT_OUT: &str =
    "\"...\" stands for cells that were not printed; save them all, as numpy.savetxt and to_csv do";

pub(crate) fn not_a_cell(text: &[u8]) -> String {
    if is_ellipsis(text) {
        return CELLS_LEFT_OUT.into();
    }
    format!("a cell is 0 or 1, or true or false, not {}", quoted(text))
}
