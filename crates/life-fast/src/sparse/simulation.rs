use life_core::{
    B0, Board, BoardBuilder, Edges, Error, MemoryBudget, Rect, Result, Rule, Run, Simulation,
    Window,
};

use super::cells::HEIGHT;
use super::rounds::SparseSim;
use super::tiling::Tiling;
use crate::bulk;
use crate::vector::{Task, Vector};

impl Simulation for SparseSim {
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
        self.tiles.tiling.edges
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        let Tiling { edges, bounds, .. } = self.tiles.tiling;
        if edges.is_finite() { bounds } else { edges.limit(bounds, self.live_bounds()) }
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        while self.generation < end && self.awake_count() > 0 {
            self.round(end - self.generation)?;
        }
        // With every tile asleep, the two phases alternate for ever.
        self.skipped += end - self.generation;
        self.generation = end;
        Ok(())
    }

    fn generations_per_report(&self, _: u64) -> u64 {
        // A few milliseconds of work, but few rounds, since a pattern may grow fast.
        const VISITS: u64 = 1 << 14;
        const MAX_ROUNDS: u64 = 64;
        match self.awake_count() as u64 {
            0 => u64::MAX,
            awake => (VISITS / awake).clamp(1, MAX_ROUNDS) * self.tiles.tiling.depth(),
        }
    }

    fn generations_skipped(&self) -> u64 {
        self.skipped
    }

    fn read_window(&self, window: &mut Window) {
        self.read(window);
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        let bounds = self.tiles.tiling.bounds;
        if !bounds.covers(window.area()) {
            return Err(Error::OutOfBounds { cells: window.area(), bounds });
        }
        self.make_room_for(window)?;
        self.write(window)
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
        let Some((coord, across, down)) = self.tiles.tiling.locate(x, y) else { return false };
        let row = |id| self.cells(id).row(down, self.setup.backend.lanes());
        self.tiles.find(coord).is_some_and(|id| row(id) >> across & 1 == 1)
    }

    fn population(&self) -> u64 {
        self.setup.backend.run(Population(self))
    }

    fn live_bounds(&self) -> Rect {
        let lanes = self.setup.backend.lanes();
        self.tiles.ids().fold(Rect::EMPTY, |found, id| match self.tiles.area(id) {
            area if found.covers(area) => found,
            area => found.union(self.cells(id).live_bounds(area, lanes)),
        })
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(self.runs_in_order())
    }

    fn snapshot(&self) -> Result<Board> {
        snapshot_within(self, MemoryBudget::UNLIMITED)
    }
}

/// A snapshot of any simulation, within a budget. Its size depends on the live cells or the nodes
/// of their tree, not the area.
pub(crate) fn snapshot_within(sim: &dyn Simulation, memory: MemoryBudget) -> Result<Board> {
    if let Some(tree) = sim.quadtree() {
        return memory.check(tree.memory_used()).and_then(|()| sim.snapshot());
    }
    let mut cells = BoardBuilder::new().with_memory(memory);
    sim.runs().try_for_each(|run| cells.add(run))?;
    let board = cells.finish()?.with_settings_of(sim);
    if sim.edges() == Edges::Open { Ok(board) } else { board.with_bounds(sim.bounds()) }
}

struct Population<'a>(&'a SparseSim);

impl Task for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) -> u64 {
        let mut count = 0;
        for id in self.0.tiles.ids() {
            for index in 0..HEIGHT / V::LANES {
                count += V::load(cpu, &self.0.cells(id).0, index).count_ones();
            }
        }
        count
    }
}
