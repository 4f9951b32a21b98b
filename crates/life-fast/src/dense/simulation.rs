//! The dense engine's simulation of a finite board.

use life_core::{
    Board, Edges, Error, MemoryBudget, Rect, Result, RowsMut, Rule, Simulation, View, Window,
};
use rayon::prelude::*;

use super::count::{LiveBounds, Population};
use super::halo::{NeighborBorders, SaveBorders};
use super::layout::Layout;
use super::locked::Locked;
use super::plan::{Plan, Tuning};
use super::schedule::{Schedule, SweepSpec};
use super::store::{Store, WINDOW_WORDS, rows_per_window};
use super::sweep::Sweep;
use super::tile::Tile;
use super::transfer::{Read, Write};
use super::workers::{Job, for_each_tile};
use crate::vector::Backend;

/// A simulation of the dense engine, finite or growing, as [`Auto`](crate::Auto) needs it.
pub(crate) trait DenseBacked: Simulation {
    /// The memory to count as in use.
    fn bytes(&self) -> u64;

    fn set_memory(&mut self, memory: MemoryBudget);

    /// The rectangle in which every cell is stepped.
    fn stepped_area(&self) -> Rect;
}

#[derive(Clone)]
pub(super) struct Setup {
    pub name: String,
    pub backend: Backend,
    pub tuning: Tuning,
    pub memory: MemoryBudget,
}

pub(super) struct DenseSim {
    setup: Setup,
    bounds: Rect,
    rule: Rule,
    generation: u64,
    layout: Layout,
    /// Empty if the board has no cells.
    store: Store,
    /// `None` after an edit that has left both the halos and the saved borders out of date.
    schedule: Option<Schedule>,
}

impl DenseSim {
    /// Loads a board with dead or wrapped edges. `held` bytes of the budget are already in use.
    pub fn load(board: Board, setup: Setup, held: u64) -> Result<Self> {
        board.validate()?;
        let (bounds, rule, generation) = (board.bounds(), board.rule(), board.generation());
        // Check before planning: a board that is far too large could overflow a 32-bit `usize`.
        setup.memory.check((bounds.width * bounds.height / 8).saturating_add(held))?;
        let (width, height) = (bounds.width as usize, bounds.height as usize);
        let (width, height) = if bounds.is_empty() { (1, 1) } else { (width, height) };
        let (wrap, lanes) = (board.edges() == Edges::Wrap, setup.backend.lanes());
        let threads = setup.tuning.threads_for(bounds.width * bounds.height);
        let layout = Plan { width, height, wrap, lanes, threads, tuning: setup.tuning }.best();
        setup.memory.check(Store::bytes(&layout).saturating_add(held))?;

        let store = if bounds.is_empty() {
            Store::default()
        } else {
            Store::load(board, &layout, setup.backend)?
        };
        let schedule = Some(Schedule::default());
        Ok(Self { setup, bounds, rule, generation, layout, store, schedule })
    }

    /// A copy of the cells in `keep`, on a new board at `bounds`, which must cover them.
    pub fn resized(&self, bounds: Rect, keep: Rect) -> Result<Self> {
        let blank = Board::blank(bounds)?.with_settings_of(self);
        let mut copy = Self::load(blank, self.setup.clone(), self.bytes())?;
        View::from(self as &dyn Simulation).copy_to(&mut copy, keep.strips(WINDOW_WORDS))?;
        Ok(copy)
    }

    /// Overwrites the cells of the board that `window` covers, and ignores the rest of it.
    pub fn write_inside(&mut self, window: &Window) {
        let (layout, bounds, backend) = (&self.layout, self.bounds, self.setup.backend);
        let pending = self.schedule.as_ref().and_then(Schedule::pending_set);
        let rows = window.area().intersection(bounds).rows();
        let write = |index: usize| {
            let tile = &mut *self.store.tiles[index].write();
            backend.run(Write { tile, layout, bounds, window });
            // Update only the edited rows, since saving every border would read the whole board.
            if let Some(set) = pending {
                let own_borders = &mut *self.store.borders[set][index].write();
                let ys = (rows.start - bounds.y) as usize..(rows.end - bounds.y) as usize;
                backend.run(SaveBorders { tile, layout, own_borders, ys });
            }
        };
        match self.threads_to_copy(window.area()) {
            1 => self.tiles_under(window.area()).for_each(write),
            threads => for_each_tile(layout, threads, 1, |job| write(job.tile)),
        }
        self.schedule.take_if(|_| pending.is_none());
    }

    /// Advances the generation count without stepping, for a board with no live cells.
    pub fn skip(&mut self, generations: u64) {
        self.generation += generations;
    }

    /// The threads to use for this many cell updates: all, or one if waking them would not pay.
    fn threads_worth(&self, updates: u64) -> usize {
        const GENERATIONS: u64 = 8;
        let is_worth_it = updates / GENERATIONS > self.setup.tuning.cells_per_thread;
        if is_worth_it { self.layout.threads } else { 1 }
    }

    fn threads_to_step(&self, generations: u64) -> usize {
        self.threads_worth((self.bounds.width * self.bounds.height).saturating_mul(generations))
    }

    fn threads_to_copy(&self, area: Rect) -> usize {
        let Rect { width, height, .. } = area.intersection(self.bounds);
        self.threads_worth(width * height)
    }

    /// The tiles that own cells of `area`.
    fn tiles_under(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (layout, common) = (self.layout, area.intersection(self.bounds));
        let (mut bands, mut panels) = (0..0, 0..0);
        if !common.is_empty() {
            let (x, y) = ((common.x - self.bounds.x) as usize, (common.y - self.bounds.y) as usize);
            let slabs = layout.slabs.parts_of(y..y + common.height as usize);
            bands =
                slabs.start / layout.slabs_per_tile()..slabs.end.div_ceil(layout.slabs_per_tile());
            panels = layout.panels.parts_of(x..x + common.width as usize);
        }
        bands.flat_map(move |band| {
            panels.clone().map(move |panel| band * layout.panels.parts + panel)
        })
    }

    /// Steps some or all of the `wanted` generations, and returns how many.
    fn step(&mut self, mut wanted: u64) -> u64 {
        const MAX_SWEEPS: usize = 256;
        let (layout, rule, backend) = (&self.layout, self.rule, self.setup.backend);
        let (threads, Store { tiles, borders, scratch }) =
            (self.threads_to_step(wanted), &self.store);
        let schedule = self.schedule.get_or_insert_with(|| {
            for_each_tile(layout, threads, 1, |Job { tile, .. }| {
                let (tile, own_borders) = (&*tiles[tile].read(), &mut *borders[0][tile].write());
                backend.run(SaveBorders { tile, layout, own_borders, ys: 0..layout.slabs.length });
            });
            Schedule::default()
        });
        let mut sweeps: Vec<SweepSpec> = Vec::new();
        while wanted > 0 && sweeps.len() < MAX_SWEEPS {
            let spec = schedule.next(layout, wanted);
            wanted -= spec.generations as u64;
            sweeps.push(spec);
        }
        for_each_tile(layout, threads, sweeps.len(), |Job { tile, round, worker }| {
            let spec = sweeps[round];
            let neighbors =
                spec.loads_from.map(|set| NeighborBorders { layout, borders: &borders[set] });
            let mut own_borders = spec.saves_to.map(|set| borders[set][tile].write());
            let (tile, scratch) = (&mut *tiles[tile].write(), &mut *scratch[worker].write());
            let own_borders = own_borders.as_deref_mut();
            Sweep { tile, layout, scratch, rule, spec, neighbors, own_borders }.run(backend);
        });
        sweeps.iter().map(|spec| spec.generations as u64).sum()
    }

    fn map_reduce<T: Send + Sync + Copy>(
        &self,
        none: T,
        map: impl Fn(&Tile) -> T + Sync,
        reduce: fn(T, T) -> T,
    ) -> T {
        let map = |tile: &Locked<Tile>| map(&tile.read());
        match self.threads_to_step(1) {
            1 => self.store.tiles.iter().map(map).fold(none, reduce),
            _ => self.store.tiles.par_iter().map(map).reduce(|| none, reduce),
        }
    }
}

impl Simulation for DenseSim {
    fn engine_name(&self) -> &str {
        &self.setup.name
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn edges(&self) -> Edges {
        if self.layout.wrap { Edges::Wrap } else { Edges::Dead }
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        if self.store.tiles.is_empty() {
            self.skip(generations);
        }
        while self.generation < end {
            self.generation += self.step(end - self.generation);
        }
        Ok(())
    }

    fn generations_per_report(&self, _: u64) -> u64 {
        // A few milliseconds of work, in whole sweeps.
        const WORDS_PER_REPORT: u64 = 1 << 24;
        if self.store.tiles.is_empty() {
            return u64::MAX;
        }
        let depth = self.layout.depth as u64;
        (WORDS_PER_REPORT / (Store::bytes(&self.layout) / 8) / depth).max(1) * depth
    }

    fn read_window(&self, window: &mut Window) {
        let (layout, bounds, area) = (&self.layout, self.bounds, window.area());
        let read = |mut window: RowsMut| {
            window.clear();
            for index in self.tiles_under(window.area()) {
                let tile = &*self.store.tiles[index].read();
                self.setup.backend.run(Read { tile, layout, bounds, window: &mut window });
            }
        };
        let parts = window.split_rows(rows_per_window(area.width));
        if self.threads_to_copy(area) > 1 {
            parts.par_bridge().for_each(read);
        } else {
            parts.for_each(read);
        }
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        if !self.bounds.covers(window.area()) {
            return Err(Error::OutOfBounds { cells: window.area(), bounds: self.bounds });
        }
        self.write_inside(window);
        Ok(())
    }

    fn population(&self) -> u64 {
        let count = |tile: &Tile| self.setup.backend.run(Population(tile, &self.layout));
        self.map_reduce(0, count, |a, b| a + b)
    }

    fn live_bounds(&self) -> Rect {
        let find =
            |tile: &Tile| self.setup.backend.run(LiveBounds(tile, &self.layout, self.bounds));
        self.map_reduce(Rect::EMPTY, find, Rect::union)
    }
}

impl DenseBacked for DenseSim {
    fn bytes(&self) -> u64 {
        Store::bytes(&self.layout)
    }

    fn set_memory(&mut self, memory: MemoryBudget) {
        self.setup.memory = memory;
    }

    fn stepped_area(&self) -> Rect {
        self.bounds
    }
}
