//! The dense engine's simulation: a finite board, or one that grows to stand for the open plane.

use life_core::{
    B0, Board, Edges, Error, MemoryBudget, Rect, Result, RowsMut, Rule, Simulation, View, Window,
};
use rayon::prelude::*;

use super::count::{LiveBounds, Population};
use super::growing::{ENDLESS, MIN_ROOM, padded_bounds, room_between};
use super::halo::{NeighborBorders, SaveBorders};
use super::layout::Layout;
use super::locked::Locked;
use super::plan::{Plan, Tuning};
use super::ring::Ring;
use super::schedule::{Schedule, SweepSpec};
use super::store::{Store, WINDOW_WORDS, rows_per_window};
use super::sweep::Sweep;
use super::tile::{Address, Tile};
use super::transfer::{Read, Write};
use super::workers::{Job, for_each_tile};
use crate::bulk;
use crate::circuit::{CompiledRule, Sides};
use crate::vector::Backend;

#[derive(Clone)]
pub(super) struct Setup {
    pub name: String,
    pub backend: Backend,
    pub tuning: Tuning,
    pub memory: MemoryBudget,
}

pub(crate) struct DenseSim {
    setup: Setup,
    /// The rectangle in which every cell is stepped.
    bounds: Rect,
    pub rule: CompiledRule,
    edges: Edges,
    /// The outermost cells of `bounds`, if they are not the board's own but join its sides.
    ring: Option<Ring>,
    generation: u64,
    layout: Layout,
    /// Empty if the board has no cells.
    store: Store,
    /// `None` after an edit that has left both the halos and the saved borders out of date.
    schedule: Option<Schedule>,
    /// On an endless board, the generations that can be stepped before the live bounds must be found
    /// again. `None` on a finite board.
    room: Option<u64>,
    /// The generations that passed with no live cells on an endless board.
    skipped: u64,
}

impl DenseSim {
    pub(super) fn load(board: Board, mut setup: Setup) -> Result<Self> {
        let (edges, own, extent) = (board.edges(), board.bounds(), board.extent());
        if !edges.is_finite() {
            let bounds = padded_bounds(edges, own, extent)?;
            let sim = Self::load_all(board.with_bounds(bounds)?, setup, 0)?;
            return Ok(Self { room: Some(room_between(edges, extent, bounds)), ..sim });
        } else if edges.along_axes().is_some() {
            return Self::load_all(board, setup, 0);
        }
        // The ring changes in every generation, so a deeper halo would be of no use.
        setup.tuning.depth = 1;
        let sim = Self::load_all(board.with_bounds(Ring::around(own))?, setup, Ring::bytes(own))?;
        Ok(Self { ring: Some(Ring::new(edges, own, &sim.layout, &sim.store.tiles)), ..sim })
    }

    /// Loads every cell of the board's bounds. `held` bytes of the budget are for something else.
    fn load_all(board: Board, setup: Setup, held: u64) -> Result<Self> {
        let (bounds, edges, generation) = (board.bounds(), board.edges(), board.generation());
        let rule = CompiledRule::new(board.rule(), board.b0(), Sides::InColumns, setup.backend);
        // Check before planning: a board that is far too large could overflow a 32-bit `usize`.
        setup.memory.check((bounds.width * bounds.height / 8).saturating_add(held))?;
        let (width, height) = (bounds.width as usize, bounds.height as usize);
        let (width, height) = if bounds.is_empty() { (1, 1) } else { (width, height) };
        // A tube is stepped as a torus, whose other two sides the pattern never reaches.
        let wrap = edges.along_axes().is_some_and(|axes| axes.contains(&Edges::Wrap));
        let lanes = setup.backend.lanes();
        let threads = setup.tuning.threads_for(bounds.width * bounds.height);
        // A program is called for each column of a block, so it gains from taller blocks.
        let block_rows = setup.tuning.block_rows * if board.rule() == Rule::LIFE { 1 } else { 2 };
        let tuning = Tuning { block_rows, ..setup.tuning };
        let layout = Plan { width, height, wrap, lanes, threads, tuning }.best();
        setup.memory.check(Store::bytes(&layout).saturating_add(held))?;

        let store = if bounds.is_empty() {
            Store::default()
        } else {
            Store::load(board, &layout, setup.backend)?
        };
        let schedule = Some(Schedule::default());
        Ok(Self {
            setup,
            bounds,
            rule,
            edges,
            ring: None,
            generation,
            layout,
            store,
            schedule,
            room: None,
            skipped: 0,
        })
    }

    /// The memory to count as in use.
    pub fn bytes(&self) -> u64 {
        let ring = self.ring.as_ref().map_or(0, |ring| Ring::bytes(ring.inside));
        Store::bytes(&self.layout) + ring
    }

    pub fn set_memory(&mut self, memory: MemoryBudget) {
        self.setup.memory = memory;
    }

    pub fn backend(&self) -> Backend {
        self.setup.backend
    }

    pub fn stepped_area(&self) -> Rect {
        self.bounds
    }

    /// On an endless board, measures the room again, and resizes the board if there is too little.
    fn make_room(&mut self) -> Result<()> {
        let live = self.live_bounds();
        match room_between(self.edges, live, self.bounds) {
            ..MIN_ROOM => self.resize(live, live)?,
            room => self.room = Some(room),
        }
        if self.room == Some(0) { Err(Error::BeyondPlane) } else { Ok(()) }
    }

    /// On an endless board, moves the `live` cells to new bounds that have room around `wanted`.
    fn resize(&mut self, wanted: Rect, live: Rect) -> Result<()> {
        let bounds = padded_bounds(self.edges, self.bounds, wanted)?;
        let blank = Board::blank(bounds)?.with_settings_of(self);
        let mut copy = Self::load_all(blank, self.setup.clone(), self.bytes())?;
        for area in live.strips(WINDOW_WORDS) {
            copy.write_inside(&View::from(self as &dyn Simulation).window(area)?);
        }
        let room = Some(room_between(self.edges, live, bounds));
        *self = Self { room, skipped: self.skipped, ..copy };
        Ok(())
    }

    /// Overwrites the cells of the board that `window` covers, and ignores the rest of it.
    fn write_inside(&mut self, window: &Window) {
        let (layout, bounds, backend) = (&self.layout, self.bounds, self.setup.backend);
        let pending = self.schedule.as_ref().and_then(Schedule::pending_set);
        let rows = window.area().intersection(bounds).rows();
        let (threads, under) =
            (self.threads_for(window.area(), 1), self.tiles_under(window.area()));
        let Store { tiles, borders, .. } = &mut self.store;
        let write = |tile: &mut Tile| {
            backend.run(Write { tile, layout, bounds, window });
            // Update only the edited rows, since saving every border would read the whole board.
            if let Some(set) = pending {
                let own_borders = &mut *borders[set][tile.shape.index].write();
                let ys = (rows.start - bounds.y) as usize..(rows.end - bounds.y) as usize;
                backend.run(SaveBorders { tile, layout, own_borders, ys });
            }
        };
        if threads == 1 {
            under.for_each(|index| write(&mut tiles[index]));
        } else {
            let tiles = Locked::each(tiles);
            for_each_tile(layout, threads, 1, |job| write(&mut tiles[job.tile].write()));
        }
        self.schedule.take_if(|_| pending.is_none());
    }

    /// The threads to use for `passes` over the cells of `area`: all, or one if waking them would
    /// not pay.
    fn threads_for(&self, area: Rect, passes: u64) -> usize {
        const MIN_PASSES: u64 = 8;
        let Rect { width, height, .. } = area.intersection(self.bounds);
        let updates = (width * height).saturating_mul(passes);
        let is_worth_it = updates / MIN_PASSES > self.setup.tuning.cells_per_thread;
        let threads = if is_worth_it { self.layout.threads } else { 1 };
        if threads > 1 && crate::threads::available() > 1 { threads } else { 1 }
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

    /// Steps a board that has a ring, and leaves the ring dead.
    fn step_with_ring(&mut self, generations: u64) {
        let Some(ring) = self.ring.take() else { return };
        for _ in 0..generations {
            ring.fill(&mut self.store.tiles);
            self.schedule = None;
            self.step(1);
        }
        ring.clear(&mut self.store.tiles);
        (self.ring, self.schedule) = (Some(ring), None);
    }

    /// Steps some or all of the `wanted` generations, and returns how many.
    fn step(&mut self, wanted: u64) -> u64 {
        const MAX_SWEEPS: usize = 256;
        let (layout, backend) = (&self.layout, self.setup.backend);
        let threads = self.threads_for(self.bounds, wanted);
        let Store { tiles, borders, scratch } = &mut self.store;
        let schedule = self.schedule.get_or_insert_with(|| {
            for_each_tile(layout, threads, 1, |Job { tile, .. }| {
                let (tile, own_borders) = (&tiles[tile], &mut *borders[0][tile].write());
                backend.run(SaveBorders { tile, layout, own_borders, ys: 0..layout.slabs.length });
            });
            Schedule::default()
        });
        let (mut sweeps, mut stepped) = (Vec::<SweepSpec>::new(), 0);
        while stepped < wanted && sweeps.len() < MAX_SWEEPS {
            let spec = schedule.next(layout, self.generation + stepped, wanted - stepped);
            stepped += spec.generations as u64;
            sweeps.push(spec);
        }
        self.rule.add_work((self.bounds.width * self.bounds.height).saturating_mul(stepped));
        let (tiles, rule) = (Locked::each(tiles), &self.rule);
        for_each_tile(layout, threads, sweeps.len(), |Job { tile, pass, worker }| {
            let spec = sweeps[pass];
            let neighbors =
                spec.loads_from.map(|set| NeighborBorders { layout, borders: &borders[set] });
            let mut own_borders = spec.saves_to.map(|set| borders[set][tile].write());
            let (tile, scratch) = (&mut **tiles[tile].write(), &mut *scratch[worker].write());
            let own_borders = own_borders.as_deref_mut();
            Sweep { tile, layout, scratch, rule, spec, neighbors, own_borders }.run(backend);
        });
        self.generation += stepped;
        stepped
    }

    fn map_reduce<T: Send + Sync + Copy>(
        &self,
        none: T,
        map: impl Fn(&Tile) -> T + Sync,
        reduce: fn(T, T) -> T,
    ) -> T {
        match self.threads_for(self.bounds, 1) {
            1 => self.store.tiles.iter().map(map).fold(none, reduce),
            _ => self.store.tiles.par_iter().map(&map).reduce(|| none, reduce),
        }
    }
}

impl Simulation for DenseSim {
    fn engine_name(&self) -> &str {
        &self.setup.name
    }

    fn rule(&self) -> Rule {
        self.rule.rule()
    }

    fn b0(&self) -> B0 {
        self.rule.b0()
    }

    fn edges(&self) -> Edges {
        self.edges
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        match &self.ring {
            Some(ring) => ring.inside,
            None if self.edges.is_finite() => self.bounds,
            None => self.edges.limit(self.bounds, self.live_bounds()),
        }
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        while self.generation < end {
            let remaining = end - self.generation;
            match self.room {
                None if self.store.tiles.is_empty() => self.generation = end,
                None if self.ring.is_some() => self.step_with_ring(remaining),
                None => _ = self.step(remaining),
                Some(0) => self.make_room()?,
                Some(ENDLESS) => {
                    self.skipped += remaining;
                    self.generation = end;
                }
                Some(room) => self.room = Some(room - self.step(room.min(remaining))),
            }
        }
        Ok(())
    }

    fn generations_per_report(&self, _: u64) -> u64 {
        // A few milliseconds of work, in whole sweeps.
        const WORDS_PER_REPORT: u64 = 1 << 24;
        if self.store.tiles.is_empty() || self.room == Some(ENDLESS) {
            return u64::MAX;
        }
        let depth = self.layout.depth as u64;
        let generations = (WORDS_PER_REPORT / (self.bytes() / 8) / depth).max(1) * depth;
        // Beyond the present room the board may grow, and generations take longer.
        self.room.map_or(generations, |room| generations.min(room.max(MIN_ROOM)))
    }

    fn generations_skipped(&self) -> u64 {
        self.skipped
    }

    fn read_window(&self, window: &mut Window) {
        let (layout, bounds, area) = (&self.layout, self.bounds, window.area());
        let read = |mut window: RowsMut| {
            window.clear();
            for index in self.tiles_under(window.area()) {
                let tile = &self.store.tiles[index];
                self.setup.backend.run(Read { tile, layout, bounds, window: &mut window });
            }
        };
        if self.threads_for(area, 1) > 1 {
            window.split_rows(rows_per_window(area.width)).par_bridge().for_each(read);
        } else {
            // One part, so that the same row of every slab can be converted at once.
            window.split_rows(area.height).for_each(read);
        }
    }

    fn read_bytes(&self, area: Rect, bytes: &mut [u8]) -> Result<()> {
        bulk::read_bytes(self, self.setup.backend, area, bytes)
    }

    fn read_pixels(&self, area: Rect, pixels: &mut [u32], dead: u32, alive: u32) -> Result<()> {
        bulk::read_pixels(self, self.setup.backend, area, pixels, [dead, alive])
    }

    fn write_bytes(&mut self, area: Rect, bytes: &[u8]) -> Result<()> {
        self.write_window(&bulk::window_of_bytes(self.setup.backend, area, bytes)?)
    }

    fn get(&self, x: i64, y: i64) -> bool {
        if !self.bounds.contains(x, y) {
            return false;
        }
        let (x, y) = ((x - self.bounds.x) as usize, (y - self.bounds.y) as usize);
        let tiles = &self.store.tiles;
        Address::of(&self.layout, tiles, x, y).get(tiles)
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        let own = self.ring.as_ref().map_or(self.bounds, |ring| ring.inside);
        let bounds = self.edges.limit(own, Rect::PLANE);
        if !bounds.covers(window.area()) {
            return Err(Error::OutOfBounds { cells: window.area(), bounds });
        } else if !self.edges.is_finite() {
            let added = window.live_bounds();
            if !self.bounds.covers(added) {
                let live = self.live_bounds();
                self.resize(live.union(added), live)?;
            }
            self.room =
                self.room.map(|room| room.min(room_between(self.edges, added, self.bounds)));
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
