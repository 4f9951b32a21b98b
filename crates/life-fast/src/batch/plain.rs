//! One board as plain rows, with cell `x` in bit `x % 64` of word `x / 64`.
//!
//! A vector holds the same word of several rows, one to a lane. A *strip* is the vectors of those
//! rows. With four lanes, a board of 130×5 is two strips of three vectors:
//!
//! ```text
//!              x = 0..64    64..128   128..130
//!   strip 0   [0 1 2 3]   [0 1 2 3]   [0 1 2 3]      y of each lane
//!   strip 1   [4 b · a]   [4 b · a]   [4 b · a]
//! ```
//!
//! The neighbours to the left and right are then a shift away, and those above and below a lane
//! away. `a` and `b` are the *ghost rows* above and below the board. Those moves make a generation
//! about three times as slow as in the dense engine, but packing a row is all the conversion
//! needed. Only a Life-like rule can be stepped like this.

use life_core::Result;

use super::setup::Setup;
use crate::bulk::{Pack, Unpack, UnpackBools};
use crate::circuit::{Circuit, CircuitTask, Sum};
use crate::vector::Vector;
use crate::words::Words;

/// The working memory, in strips: stepping keeps the row sums of three, and a sum is two vectors.
const STRIPS_OF_SUMS: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct PlainShape {
    /// The rows in a strip.
    pub lanes: usize,
    /// The vectors in a strip.
    pub columns: usize,
    pub strips: usize,
}

impl PlainShape {
    pub fn of(setup: &Setup) -> Self {
        let lanes = setup.backend.lanes();
        // A division would be a noticeable part of the time for a tiny board.
        let strips = (setup.height + 2 + lanes - 1) >> lanes.trailing_zeros();
        Self { lanes, columns: setup.width.div_ceil(64), strips }
    }

    /// The memory for the cells and the sums, saturating.
    pub fn words(self) -> usize {
        (self.strips + STRIPS_OF_SUMS).saturating_mul(self.strip_words())
    }

    fn strip_words(self) -> usize {
        self.columns * self.lanes
    }

    /// The first word of row `y`. Its other words follow at intervals of `lanes`.
    #[inline(always)]
    fn row_start(self, y: usize) -> usize {
        let lane = y & (self.lanes - 1);
        (y - lane) * self.columns + lane
    }
}

pub(super) struct PlainBoard<'a> {
    setup: &'a Setup,
    shape: PlainShape,
    cells: &'a mut [u64],
    sums: &'a mut [u64],
}

impl PlainBoard<'_> {
    /// Calls `work` with a dead board, which is on the stack if it is small. Neither side may be 0.
    pub fn with<T>(setup: &Setup, work: impl FnOnce(PlainBoard) -> T) -> Result<T> {
        #[repr(align(64))]
        struct OnStack([u64; 128]);

        let shape = PlainShape::of(setup);
        let length = shape.words();
        let (mut on_stack, mut on_heap) = (OnStack([0; _]), None);
        let words = match on_stack.0.get_mut(..length) {
            Some(words) => words,
            None => on_heap.insert(Words::zeros(length)?),
        };
        let (cells, sums) = words.split_at_mut(shape.strips * shape.strip_words());
        Ok(work(PlainBoard { setup, shape, cells, sums }))
    }

    /// Cuts the board into parts of at least this many rows. Returns the rows in a part, and the
    /// parts from the top.
    pub fn parts(&mut self, rows: usize) -> (usize, impl Iterator<Item = Rows<'_>> + Send) {
        let (setup, shape, strips) = (self.setup, self.shape, rows.div_ceil(self.shape.lanes));
        let parts = self.cells.chunks_mut(strips * shape.strip_words());
        (strips * shape.lanes, parts.map(move |cells| Rows { setup, shape, cells }))
    }

    pub fn rows(&mut self) -> Rows<'_> {
        Rows { setup: self.setup, shape: self.shape, cells: self.cells }
    }

    pub fn step(&mut self, generations: u64) {
        let Setup { rule, backend, .. } = *self.setup;
        StepRows { board: self, generations }.run_under(rule, backend);
    }

    /// Makes the ghost rows dead, or copies of the opposite side. The upper one is in the last lane
    /// of the last strip, as if that strip came before the first.
    #[inline(always)]
    fn refresh_ghost_rows(&mut self) {
        let (height, wrap, shape) = (self.setup.height, self.setup.wraps(), self.shape);
        for (ghost, opposite) in [(height, 0), (shape.strips * shape.lanes - 1, height - 1)] {
            let (ghost, opposite) = (shape.row_start(ghost), shape.row_start(opposite));
            for word in (0..shape.columns).map(|column| column * shape.lanes) {
                self.cells[ghost + word] = if wrap { self.cells[opposite + word] } else { 0 };
            }
        }
    }
}

/// Some rows of a board, numbered from 0, to copy cells into or out of.
pub(super) struct Rows<'a> {
    setup: &'a Setup,
    shape: PlainShape,
    cells: &'a mut [u64],
}

impl Rows<'_> {
    pub fn write<'b>(&mut self, rows: impl Iterator<Item = &'b [u8]>) {
        let shape = self.shape;
        let rows = rows.enumerate().map(|(y, bytes)| (shape.row_start(y), bytes));
        self.setup.backend.run(Pack { rows, words: self.cells, stride: shape.lanes });
    }

    pub fn read(&self, bytes: &mut [u8]) {
        let rows = bytes.chunks_mut(self.setup.width).enumerate();
        let rows = rows.map(|(y, bytes)| (self.shape.row_start(y), bytes));
        self.setup.backend.run(Unpack { words: self.cells, stride: self.shape.lanes, rows });
    }

    /// The whole board as bools. `self` must have all the rows.
    pub fn to_bools(&self) -> Vec<Vec<bool>> {
        let Setup { width, height, backend, .. } = *self.setup;
        let starts = (0..height).map(|y| self.shape.row_start(y));
        backend.run(UnpackBools { words: self.cells, stride: self.shape.lanes, starts, width })
    }
}

struct StepRows<'a, 'b> {
    board: &'a mut PlainBoard<'b>,
    generations: u64,
}

impl CircuitTask for StepRows<'_, '_> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, circuit: &impl Circuit<V>) {
        let (ends, board) = (RowEnds::new(cpu, self.board.setup), self.board);
        let PlainShape { columns, strips, .. } = board.shape;
        for _ in 0..self.generations {
            board.refresh_ghost_rows();
            let cells = V::view_mut(cpu, board.cells);
            let sums = V::view_mut(cpu, board.sums).as_chunks_mut().0;
            let (mut above, rest) = sums.split_at_mut(columns);
            let (mut level, mut below) = rest.split_at_mut(columns);

            ends.row_sums(&mut cells[(strips - 1) * columns..], above);
            ends.row_sums(&mut cells[..columns], level);
            for strip in 0..strips {
                let (current, rest) = cells[strip * columns..].split_at_mut(columns);
                // The last strip ends with a ghost row, so the sums below it do not matter.
                if let Some(next) = rest.get_mut(..columns) {
                    ends.row_sums(next, below);
                }
                step_strip(circuit, current, [above, level, below]);
                (above, level, below) = (level, below, above);
            }
        }
    }
}

/// Steps a strip in place, from the row sums of the strip above, of itself and of the strip below.
#[inline(always)]
fn step_strip<V: Vector>(circuit: &impl Circuit<V>, cells: &mut [V], sums: [&[[V; 2]]; 3]) {
    let [above, level, below] = sums.map(|sums| &sums[..cells.len()]);
    for (x, cells) in cells.iter_mut().enumerate() {
        let [ones, twos] = level[x];
        let upper = Sum { ones: ones.slide_up(above[x][0]), twos: twos.slide_up(above[x][1]) };
        let lower = Sum { ones: ones.slide_down(below[x][0]), twos: twos.slide_down(below[x][1]) };
        *cells = circuit.next(circuit.share(Sum { ones, twos }, lower), upper, *cells);
    }
}

/// What lies beyond the first and the last cell of a row.
struct RowEnds<V> {
    /// The last cell's bit in its word.
    last_bit: u32,
    /// The bits of a row's last word that are cells.
    used: V,
    /// All ones on a torus, and otherwise zero.
    wrap: V,
}

impl<V: Vector> RowEnds<V> {
    #[inline(always)]
    fn new(cpu: V::Cpu, setup: &Setup) -> Self {
        let last_bit = (setup.width - 1) as u32 % 64;
        let (used, wrap) = (u64::MAX >> (63 - last_bit), if setup.wraps() { u64::MAX } else { 0 });
        Self { last_bit, used: V::splat(cpu, used), wrap: V::splat(cpu, wrap) }
    }

    /// Adds each cell of a strip to its left and right neighbours. The unused bits of the last word
    /// are first overwritten with what follows the row.
    #[inline(always)]
    fn row_sums(&self, strip: &mut [V], sums: &mut [[V; 2]]) {
        let last = strip.len() - 1;
        let beyond = strip[0] & self.wrap;
        let mut before = strip[last].shift_up(63 - self.last_bit) & self.wrap;
        strip[last] = self.used.select(strip[last], beyond.shift_up(self.last_bit).shift_up(1));
        for (x, (&cells, sum)) in strip.iter().zip(sums).enumerate() {
            let after = if x < last { strip[x + 1] } else { beyond };
            let left = cells.shift_up(1) | before.shift_down(63);
            let right = cells.shift_down(1) | after.shift_up(63);
            let Sum { ones, twos } = Sum::of(cells, left, right);
            (*sum, before) = ([ones, twos], cells);
        }
    }
}
