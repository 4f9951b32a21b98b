//! Several generations of a tile in one pass over its memory.
//!
//! A block of rows goes through all the generations before the next block starts. The block moves
//! up a row each generation, so that the row below it is always at the right generation. Halos are
//! stepped too, one row fewer each time. With blocks A, B and C:
//!
//! ```text
//!   row            0  1  2  3  4  5  6  7  8  9 10 11 12 13 14
//!   generation 1      A  A  A  A  A  B  B  B  B  B  C  C  C
//!   generation 2         A  A  A  B  B  B  B  B  C  C  C
//!   generation 3            A  B  B  B  B  B  C  C  C
//!                  ╰ halo ╯                            ╰ halo ╯
//! ```

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use super::block::{Block, Width};
use super::halo::{Borders, DeadRows, LoadRows, NeighborBorders, SaveRows, SlabHalos};
use super::layout::{Layout, overlap};
use super::narrow::Narrow;
use super::row_ends::RowEnds;
use super::schedule::SweepSpec;
use super::tile::Tile;
use super::wide::Wide;
use crate::circuit::{Column, CompiledRule, MAX_SAVED, RuleTask, Stepper, as_column};
use crate::vector::{Backend, MAX_LANES, Vector, prefetch};

pub(super) struct Sweep<'a> {
    pub tile: &'a mut Tile,
    pub layout: &'a Layout,
    /// [`scratch_words`] for a ghost column and the saved rows. Nothing in it outlives the sweep.
    pub scratch: &'a mut [u64],
    pub rule: &'a CompiledRule,
    pub spec: SweepSpec,
    /// Where to refresh the halos from first, if they need it.
    pub neighbors: Option<NeighborBorders<'a>>,
    /// Where to save the tile's borders afterwards, if its neighbours will need them.
    pub own_borders: Option<&'a mut Borders>,
}

impl Sweep<'_> {
    pub fn run(mut self, backend: Backend) {
        // `LoadRows` and `SaveRows` are separate tasks, so that they are not compiled again for
        // every width and circuit.
        if let Some(neighbors) = self.neighbors {
            backend.run(LoadRows { tile: self.tile, neighbors });
        }
        match (self.layout.is_narrow(), self.layout.columns, self.layout.wrap) {
            (false, ..) => self.run_as::<Wide>(),
            (true, 1, false) => self.run_as::<Narrow<1, false>>(),
            (true, 1, true) => self.run_as::<Narrow<1, true>>(),
            (true, _, false) => self.run_as::<Narrow<2, false>>(),
            (true, _, true) => self.run_as::<Narrow<2, true>>(),
        }
        if let Some(own_borders) = self.own_borders {
            backend.run(SaveRows { tile: self.tile, layout: self.layout, own_borders });
        }
    }

    fn run_as<W: Width>(&mut self) {
        let rule = self.rule;
        rule.run(WithWidth::<W>(self, PhantomData));
    }
}

/// Compiles a sweep separately for each width, so that widths do not compete for registers.
struct WithWidth<'a, 'b, W>(&'a mut Sweep<'b>, PhantomData<W>);

impl<W: Width> RuleTask for WithWidth<'_, '_, W> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        let Sweep { layout, spec, neighbors, .. } = *self.0;
        let Sweep { tile: Tile { shape, columns }, scratch, own_borders, .. } = self.0;
        let SweepSpec { generations, valid_halo_rows, parity, .. } = spec;
        let (ghost, saved) = V::view_mut(cpu, scratch).split_at_mut(ghost_rows(layout));
        let mut state = SweepState {
            layout,
            stride: layout.stride(),
            began_spare_first: columns.spare_first,
            refreshes_each_generation: layout.refreshes_each_generation(),
            ends: RowEnds::new(cpu, layout, shape),
            slab_halos: SlabHalos::new(cpu, layout, shape),
            dead_rows: DeadRows::new(cpu, layout, shape),
            ghost: as_column(ghost),
            saved,
            parity,
            width: PhantomData::<W>,
        };

        let own = layout.halo_rows..layout.rows() - layout.halo_rows;
        let tops = own.start - valid_halo_rows..own.end + valid_halo_rows + generations;
        let height = layout.block_rows.unwrap_or(tops.len());
        for top in tops.clone().step_by(height) {
            let block = |generation: usize| {
                top.saturating_sub(generation)..(top + height).saturating_sub(generation)
            };
            if let Some(neighbors) = &neighbors {
                let unread = if top == tops.start { 0 } else { top + 1 };
                columns.spare_first = state.spare_first_after(0);
                neighbors.load_sides::<V>(shape, columns, unread..top + height + 1);
            }
            let cells = as_column(V::view_mut(cpu, &mut columns.words));
            for generation in 0..generations {
                let halo = valid_halo_rows.saturating_sub(generation);
                let valid = own.start - halo..own.end + halo;
                let rows = overlap(block(generation), &valid);
                if layout.block_rows.is_some() {
                    // Spread the prefetching of the next block over the generations.
                    let next = top + height + 1..top + 2 * height + 1;
                    state.prefetch(cells, (generation, generations), next);
                }
                if !rows.is_empty() {
                    state.step(stepper, cells, generation, rows.start > valid.start, rows);
                }
            }
            columns.spare_first = state.spare_first_after(generations);
            if let Some(own_borders) = own_borders {
                own_borders.save_sides::<V>(layout, shape, columns, block(generations - 1));
            }
        }
    }
}

/// The values that every block and generation of a sweep uses.
struct SweepState<'a, V, W> {
    layout: &'a Layout,
    stride: usize,
    began_spare_first: bool,
    refreshes_each_generation: bool,
    ends: RowEnds<V>,
    slab_halos: SlabHalos<V>,
    dead_rows: DeadRows<V>,
    ghost: Column<'a, V>,
    /// For each generation and column, what is needed of the previous block's last row.
    saved: &'a mut [V],
    /// The parity of the sweep's first generation.
    parity: usize,
    width: PhantomData<W>,
}

impl<V: Vector, W: Width> SweepState<'_, V, W> {
    /// Steps `rows` of a tile, which have been through `done` generations of the sweep.
    #[inline(always)]
    fn step<S: Stepper<V>>(
        &mut self,
        stepper: &S,
        cells: &[Cell<V>],
        done: usize,
        resumes: bool,
        rows: Range<usize>,
    ) {
        let (stride, rows_read) = (self.stride, rows.start - 1..rows.end + 1);
        let current = self.cells_after(done, cells);
        if self.refreshes_each_generation {
            self.slab_halos.copy(current, stride, 1);
        } else {
            self.dead_rows.clear(current, stride, rows_read.clone());
        }
        let (spare_first, first_saved) = (self.spare_first_after(done), done * self.columns());
        let saved = self.saved.get_mut(first_saved * S::SAVED..).unwrap_or_default();
        let (layout, ends, ghost) = (self.layout, &self.ends, self.ghost);
        W::step(
            Block {
                layout,
                cells,
                stride,
                spare_first,
                ends,
                rows_read,
                ghost,
                saved,
                resumes,
                parity: (self.parity + done) % 2,
            },
            stepper,
        );
    }

    /// Prefetches `rows` of every `step`th column from `first` on.
    #[inline(always)]
    fn prefetch(&self, cells: &[Cell<V>], (first, step): (usize, usize), rows: Range<usize>) {
        for column in (first..=self.columns()).step_by(step) {
            let start = column * self.stride;
            let rows = cells.get(start + rows.start..start + rows.end).unwrap_or_default();
            rows.iter().step_by(MAX_LANES / V::LANES).for_each(prefetch);
        }
    }

    #[inline(always)]
    fn columns(&self) -> usize {
        W::COLUMNS.unwrap_or(self.layout.columns)
    }

    #[inline(always)]
    fn spare_first_after(&self, done: usize) -> bool {
        W::COLUMNS.is_none() && self.began_spare_first ^ (done % 2 == 1)
    }

    /// A tile's columns without the spare one, for rows that have been through `done` generations.
    #[inline(always)]
    fn cells_after<'c>(&self, done: usize, cells: &'c [Cell<V>]) -> &'c [Cell<V>] {
        let first = usize::from(self.spare_first_after(done));
        &cells[first * self.stride..][..self.columns() * self.stride]
    }
}

/// The working memory of a sweep.
pub(super) fn scratch_words(layout: &Layout) -> usize {
    let saved = if layout.block_rows.is_some() { layout.depth * layout.columns } else { 0 };
    (ghost_rows(layout) + MAX_SAVED * saved) * layout.lanes
}

fn ghost_rows(layout: &Layout) -> usize {
    layout.block_rows.map_or(layout.rows(), |rows| rows + 2)
}
