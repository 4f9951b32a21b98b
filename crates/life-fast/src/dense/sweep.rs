//! Several generations of a tile in one pass over its memory.
//!
//! A block of rows goes through all the generations before the next block starts. It begins a row
//! higher each time, so that the row below it is always one that is ready. Margins are stepped too,
//! but a row fewer each time, as they spoil:
//!
//! ```text
//!   row            0  1  2  3  4  5  6  7  8  9 10 11 12 13 14
//!   generation 1      A  A  A  A  A  B  B  B  B  B  C  C  C
//!   generation 2         A  A  A  B  B  B  B  B  C  C  C
//!   generation 3            A  B  B  B  B  B  C  C  C
//!                  ╰margin╯                            ╰margin╯
//! ```

use std::ops::Range;

use life_core::Rule;

use super::kernel::Block;
use super::layout::Layout;
use super::sides::Sides;
use super::tile::{Shape, Tile};
use crate::gates::{AnyRule, Circuit, Life};
use crate::vector::{MAX_LANES, Task, Vector};

pub(super) struct Sweep<'a> {
    pub tile: &'a mut Tile,
    pub layout: &'a Layout,
    pub rule: Rule,
    /// At most [`Layout::depth`], and no more than the margins are good for.
    pub generations: usize,
    /// The rows of each margin that will still be good after the first generation.
    pub spare_rows: usize,
}

impl Task for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        if self.rule == Rule::LIFE {
            self.run_with::<V>(cpu, &Life);
        } else {
            let circuit = AnyRule::new(cpu, self.rule);
            self.run_with::<V>(cpu, &circuit);
        }
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn run_with<V: Vector>(self, cpu: V::Cpu, circuit: &impl Circuit<V>) {
        let Self { tile, layout, generations, spare_rows, .. } = self;
        let mut stepper = Stepper {
            cells: V::cast(cpu, &mut tile.cells),
            columns: layout.columns,
            stride: layout.stride(),
            scratch: Scratch::new(layout, V::cast(cpu, &mut tile.scratch)),
            sides: Sides::new(cpu, layout, &tile.shape),
            dead_rows: DeadRow::above_and_below(cpu, layout, &tile.shape),
        };
        let own = layout.margin_rows..layout.rows() - layout.margin_rows;

        if layout.is_one_block() {
            for generation in 0..generations {
                let spare = spare_rows.saturating_sub(generation);
                stepper.step(circuit, own.start - spare..own.end + spare, 0, false);
            }
            return;
        }
        let tops = own.start - spare_rows..own.end + spare_rows + generations;
        for top in tops.step_by(layout.block_rows) {
            for generation in 0..generations {
                let spare = spare_rows.saturating_sub(generation);
                let (first, end) = (own.start - spare, own.end + spare);
                let rows = top.saturating_sub(generation).max(first)
                    ..(top + layout.block_rows).saturating_sub(generation).min(end);
                if !rows.is_empty() {
                    let resumes = rows.start > first;
                    stepper.step(circuit, rows, generation, resumes);
                }
            }
        }
    }
}

impl Layout {
    fn is_one_block(&self) -> bool {
        self.rows() <= 3 * self.block_rows
    }
}

/// A tile's working memory.
pub(super) struct Scratch<'a, V> {
    left: &'a mut [V],
    right: &'a mut [V],
    /// For each generation of a sweep, the sum that each column's walk stopped with.
    carries: &'a mut [[V; 2]],
}

impl<'a, V> Scratch<'a, V> {
    pub fn vectors(layout: &Layout) -> usize {
        let generations = if layout.is_one_block() { 1 } else { layout.depth };
        2 * Self::ghost_rows(layout) + 2 * generations * layout.columns
    }

    fn ghost_rows(layout: &Layout) -> usize {
        if layout.is_one_block() { layout.rows() } else { layout.block_rows + 2 }
    }

    fn new(layout: &Layout, vectors: &'a mut [V]) -> Self {
        let (left, rest) = vectors.split_at_mut(Self::ghost_rows(layout));
        let (right, carries) = rest.split_at_mut(Self::ghost_rows(layout));
        Self { left, right, carries: carries.as_chunks_mut().0 }
    }
}

/// The row just above or below a board with dead edges. It lies in a margin, and is stepped with
/// the margins of the slabs beside it, so it has to be cleared again before it is read.
#[derive(Clone, Copy)]
struct DeadRow<V> {
    row: usize,
    lanes: V,
}

impl<V: Vector> DeadRow<V> {
    #[inline(always)]
    fn above_and_below(cpu: V::Cpu, layout: &Layout, shape: &Shape) -> [Option<Self>; 2] {
        let mut dead_rows = [None; 2];
        if layout.wrap || !layout.has_row_seams() {
            return dead_rows;
        }
        for slab in &shape.slabs {
            let mut lanes = [0; MAX_LANES];
            lanes[slab.lanes.clone()].fill(u64::MAX);
            let lanes = V::from_lanes(cpu, &lanes);
            if slab.ys.start == 0 {
                dead_rows[0] = Some(Self { row: layout.margin_rows - 1, lanes });
            }
            if slab.ys.end == layout.slabs.length {
                dead_rows[1] = Some(Self { row: layout.margin_rows + slab.ys.len(), lanes });
            }
        }
        dead_rows
    }
}

struct Stepper<'a, V> {
    cells: &'a mut [V],
    columns: usize,
    stride: usize,
    scratch: Scratch<'a, V>,
    sides: Sides<V>,
    dead_rows: [Option<DeadRow<V>>; 2],
}

impl<V: Vector> Stepper<'_, V> {
    /// Steps `rows` of every column by one generation, which is number `level` of the sweep.
    #[inline(always)]
    fn step(&mut self, circuit: &impl Circuit<V>, rows: Range<usize>, level: usize, resumes: bool) {
        let (stride, seen) = (self.stride, rows.start - 1..rows.end + 1);
        for dead in self.dead_rows.iter().flatten() {
            if seen.contains(&dead.row) {
                for cells in self.cells[dead.row..].iter_mut().step_by(stride) {
                    *cells = cells.and_not(dead.lanes);
                }
            }
        }
        let left = &mut self.scratch.left[..seen.len()];
        let right = &mut self.scratch.right[..seen.len()];
        self.sides.prepare(self.cells, stride, seen.clone(), left, right);

        let carries = &mut self.scratch.carries[level * self.columns..][..self.columns];
        Block { cells: self.cells, stride, seen, left, right, carries, resumes }.step(circuit);
    }
}
