use life_core::{Board, Edges, MemoryBudget, Quadtree, Rect, Result, Simulation, View, Window};

use super::trial::{Trial, balance_for_tree};
use super::tuning::Tuning;
use super::usage::{CACHED_TILE, Rates, Usage, nanoseconds};
use crate::dense::{Dense, DenseSim, padded_bounds};
use crate::hashlife::{HashLife, HashLifeSim};
use crate::sparse::{
    AWAKE_TILE_BYTES, Sample, Sparse, SparseSim, TILE_HEIGHT, TILE_WIDTH, cache_chunks, tiles_in,
};
use crate::vector::Backend;

/// The dense engine's memory for the area of a sparse tile, with a quarter more for halos.
const DENSE_TILE_BYTES: f64 = (TILE_WIDTH * TILE_HEIGHT / 8) as f64 * 1.25;

/// If the sparse tiles need less memory than this, speed alone decides the engine.
const MODEST_BYTES: u64 = 16 << 20;

/// The engine that has the cells.
pub(super) enum Active {
    Dense(Box<DenseSim>),
    Sparse(Box<SparseSim>),
    HashLife(Box<HashLifeSim>, Trial),
}

impl Active {
    /// A tree starts in HashLife, unless it is so crowded that it is no smaller than its bitmap.
    pub fn load(
        tuning: &Tuning,
        backend: Backend,
        board: Board,
        memory: MemoryBudget,
    ) -> Result<Self> {
        /// A guess at how many live cells there are for each tile that is awake.
        const CELLS_PER_TILE: f64 = 32.0;
        let (view, dense_tiles) = (View::from(&board), dense_tiles(board.edges(), board.bounds()));
        if let Some(tree) = board.quadtree().filter(|_| HashLife::takes(view))
            && (tree.memory_used() as f64) < dense_tiles * DENSE_TILE_BYTES / 2.0
            && let Ok(sim) = HashLife::new().with_backend(backend).start(view, memory, memory)
        {
            let population = tree.exact_population() as f64;
            let units = population / CELLS_PER_TILE * CACHED_TILE;
            let time = nanoseconds(units.min(dense_tiles), &sim.rule);
            let levels = Quadtree::LEAF_LEVEL..=tree.square().level;
            let balance = balance_for_tree(levels.map(|level| tree.node_count(level)).sum());
            return Ok(Self::HashLife(Box::new(sim), Trial::new(time, population, balance)));
        }
        Self::load_tiles(tuning, backend, board, memory)
    }

    /// Starts with the engine that takes less memory, which is also the quicker to load. But a
    /// small pattern on the open plane starts as sparse, unless dense is clearly faster.
    fn load_tiles(
        tuning: &Tuning,
        backend: Backend,
        board: Board,
        memory: MemoryBudget,
    ) -> Result<Self> {
        if !Sparse::takes((&board).into()) {
            return Self::start(true, backend, board, memory);
        }
        let (extent, edges) = (board.extent(), board.edges());
        let sample = Sample::of((&board).into(), extent, backend)?;
        let sparse_bytes = sample.occupied * tiles_in(extent) * AWAKE_TILE_BYTES as f64;
        let tiles = dense_tiles(edges, edges.limit(board.bounds(), extent));
        let is_modest = sparse_bytes < MODEST_BYTES.min(memory.limit() / 4) as f64;
        let is_dense = if !edges.is_finite() && is_modest {
            Rates::default().sparse_time(sample.changing * tiles_in(extent), 0.0)
                > tiles * tuning.speedup_for_dense(edges)
        } else {
            tiles * DENSE_TILE_BYTES <= sparse_bytes
        };
        let mut active = Self::start(is_dense, backend, board, memory)?;
        active.set_memory(memory, true);
        Ok(active)
    }

    fn start(is_dense: bool, backend: Backend, board: Board, memory: MemoryBudget) -> Result<Self> {
        Ok(if is_dense {
            Self::Dense(Box::new(Dense::new().with_backend(backend).start(board, memory)?))
        } else {
            Self::Sparse(Box::new(Sparse::new().with_backend(backend).start(board, memory)?))
        })
    }

    pub fn is_dense(&self) -> bool {
        matches!(self, Self::Dense(_))
    }

    pub fn backend(&self) -> Backend {
        match self {
            Self::Dense(dense) => dense.backend(),
            Self::Sparse(sparse) => sparse.backend(),
            Self::HashLife(sim, _) => sim.backend(),
        }
    }

    /// Sets the engine's budget. With `reserve`, sparse leaves room for a switch to dense.
    pub fn set_memory(&mut self, memory: MemoryBudget, reserve: bool) {
        match self {
            Self::Dense(dense) => dense.set_memory(memory),
            Self::Sparse(sparse) if reserve => {
                let tiles = dense_tiles(sparse.edges(), sparse.bounds());
                reserve_room_for_dense(sparse, tiles, memory);
            }
            Self::Sparse(sparse) => sparse.set_memory(memory),
            Self::HashLife(sim, _) => sim.set_memory(memory),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Dense(dense) => dense.bytes(),
            Self::Sparse(sparse) => sparse.bytes(),
            Self::HashLife(sim, _) => sim.bytes(),
        }
    }

    pub fn sim(&self) -> &dyn Simulation {
        match self {
            Self::Dense(dense) => &**dense,
            Self::Sparse(sparse) => &**sparse,
            Self::HashLife(sim, _) => &**sim,
        }
    }

    pub fn sim_mut(&mut self) -> &mut dyn Simulation {
        match self {
            Self::Dense(dense) => &mut **dense,
            Self::Sparse(sparse) => &mut **sparse,
            Self::HashLife(sim, _) => &mut **sim,
        }
    }

    /// The size of the board for the purpose of copying it, in sparse tiles.
    pub fn held_tiles(&self) -> f64 {
        match self {
            Self::Dense(dense) => tiles_in(dense.stepped_area()),
            Self::Sparse(sparse) if !sparse.edges().is_finite() => sparse.tile_count() as f64,
            Self::Sparse(sparse) => tiles_in(sparse.bounds()),
            Self::HashLife(..) => 0.0,
        }
    }

    /// The nanoseconds that a generation takes on the present tiles, or would take on dense ones.
    /// It errs on the low side, so that HashLife is kept only if it is clearly faster.
    pub fn generation_time(&self) -> f64 {
        match self {
            Self::Dense(sim) => nanoseconds(cells_as_tiles(sim.stepped_area()), &sim.rule),
            Self::Sparse(sim) => nanoseconds(sim.round_cost() * CACHED_TILE, &sim.rule),
            Self::HashLife(sim, _) => {
                nanoseconds(dense_tiles(sim.edges(), sim.bounds()), &sim.rule)
            }
        }
    }

    /// About how many of the board's cells are in `area`.
    pub fn cells_to_copy(&self, area: Rect) -> u64 {
        let Rect { width, height, .. } = match self {
            Self::Dense(dense) => area.intersection(dense.stepped_area()),
            Self::Sparse(sparse) if !sparse.edges().is_finite() => area,
            Self::Sparse(sparse) => area.intersection(sparse.bounds()),
            Self::HashLife(..) => Rect::EMPTY,
        };
        width
            .saturating_mul(height)
            .min((self.held_tiles() * (TILE_WIDTH * TILE_HEIGHT) as f64) as u64)
    }

    /// Whether the other tile engine is likely to be faster for this usage, and to fit in memory.
    pub fn should_switch(
        &mut self,
        tuning: &Tuning,
        usage: &Usage,
        memory: MemoryBudget,
    ) -> Result<bool> {
        let rates = usage.per_generation(self.held_tiles());
        match self {
            Self::HashLife(..) => Ok(false),
            Self::Dense(dense) if !Sparse::takes(View::from(&**dense as &dyn Simulation)) => {
                Ok(false)
            }
            Self::Dense(dense) => {
                let (sim, area): (&dyn Simulation, _) = (&**dense, dense.stepped_area());
                let (sample, tiles) =
                    (Sample::of(sim.into(), area, dense.backend())?, tiles_in(area));
                let bytes = (sample.occupied * tiles * AWAKE_TILE_BYTES as f64) as u64;
                let time = rates.sparse_time(sample.changing * tiles, sample.occupied * tiles);
                Ok(time * tuning.speedup_for_sparse <= rates.dense_time(cells_as_tiles(area))
                    && memory.check(bytes.saturating_add(dense.bytes())).is_ok())
            }
            Self::Sparse(sparse) => {
                let time = rates.sparse_time(sparse.round_cost(), sparse.tile_count() as f64);
                let speedup = tuning.speedup_for_dense(sparse.edges());
                let is_worth = |tiles: f64| rates.dense_time(tiles) * speedup <= time;
                // Finding the bounds on the open plane reads every tile, so try a lower bound
                // first.
                if !sparse.edges().is_finite() && !is_worth(sparse.tile_count() as f64) {
                    return Ok(false);
                }
                let tiles = dense_tiles(sparse.edges(), sparse.bounds());
                reserve_room_for_dense(sparse, tiles, memory);
                Ok(is_worth(tiles))
            }
        }
    }

    /// The generations until the next engine check. A check costs as much as many generations of a
    /// small dense board, and almost nothing on a sparse one. HashLife has its [`Trial`] instead.
    pub fn check_interval(&self, tuning: &Tuning) -> u64 {
        match self {
            Self::Dense(dense) => {
                let smallness = tuning.small_tiles / tiles_in(dense.stepped_area()).max(1.0);
                tuning.dense_check_interval.saturating_mul(smallness.clamp(1.0, 16.0) as u64)
            }
            Self::Sparse(_) => tuning.sparse_check_interval,
            Self::HashLife(..) => u64::MAX,
        }
    }

    /// Whether dense, on the open plane, would have to more than double its area to hold these
    /// cells.
    pub fn is_far_from(&self, window: &Window) -> bool {
        let Self::Dense(dense) = self else { return false };
        let area = dense.stepped_area();
        !dense.edges().is_finite()
            && tiles_in(area.union(window.live_bounds())) > 2.0 * tiles_in(area)
    }

    /// The same board in HashLife, on a trial that may lose `balance`.
    pub fn in_hashlife(&self, balance: f64, memory: MemoryBudget) -> Result<Self> {
        let engine = HashLife::new().with_backend(self.backend());
        let sim = engine.start(self.sim().into(), memory.minus(self.bytes()), memory)?;
        let trial = Trial::new(self.generation_time(), self.sim().population() as f64, balance);
        Ok(Self::HashLife(Box::new(sim), trial))
    }

    /// The same board in another tile engine, if that fits in `memory` beside this one.
    pub fn switched(&mut self, tuning: &Tuning, memory: MemoryBudget) -> Result<Self> {
        if let Self::HashLife(sim, _) = self {
            // Answers may have taken much work, so keep them until tiles are known to need the
            // room.
            memory.check(sim.population() / 8)?;
            if sim.bytes() > memory.limit() / 8 {
                sim.shrink()?;
            }
            let board = sim.snapshot()?;
            let spare = memory.minus(sim.bytes() + board.memory_used());
            let mut new = Self::load_tiles(tuning, sim.backend(), board, spare)?;
            // Sparse tiles need nearly as much again to be stepped, and more to move back.
            if !new.is_dense() {
                memory.check(new.bytes().saturating_mul(3))?;
            }
            new.set_memory(memory, true);
            return Ok(new);
        }
        let (old, live) = (self.sim(), self.sim().live_bounds());
        let (blank, spare) = (blank_like(old, live)?, memory.minus(self.bytes()));
        let mut new = Self::start(matches!(self, Self::Sparse(_)), self.backend(), blank, spare)?;
        View::from(old).copy_to(new.sim_mut(), cache_chunks(live))?;
        new.set_memory(memory, true);
        Ok(new)
    }
}

/// Sets the sparse engine's budget. Its tiles take several times the memory of dense cells, so they
/// must stop growing while a switch to dense still fits, unless dense needs most of the budget.
fn reserve_room_for_dense(sparse: &mut SparseSim, dense_tiles: f64, memory: MemoryBudget) {
    // Halos are a larger share of a small board.
    let bytes = ((dense_tiles + dense_tiles.min(2000.0)) * DENSE_TILE_BYTES) as u64;
    let has_room =
        bytes <= memory.limit() / 3 * 2 && sparse.bytes().saturating_add(bytes) <= memory.limit();
    sparse.set_memory(if has_room { memory.minus(bytes) } else { memory });
}

/// The work that the dense engine would do on a board with these bounds, in sparse tiles.
fn dense_tiles(edges: Edges, bounds: Rect) -> f64 {
    if edges.is_finite() {
        return cells_as_tiles(bounds);
    }
    padded_bounds(edges, bounds, bounds).map_or(f64::INFINITY, cells_as_tiles)
}

/// An area in sparse tiles, with the width rounded up to whole words as the dense engine does.
fn cells_as_tiles(Rect { width, height, .. }: Rect) -> f64 {
    width.next_multiple_of(64) as f64 * height as f64 / (TILE_WIDTH * TILE_HEIGHT) as f64
}

/// A board to copy the `live` cells of `sim` onto. On the open plane, two opposite corners are set
/// until the copy overwrites them, so that dense allocates enough from the start.
fn blank_like(sim: &dyn Simulation, live: Rect) -> Result<Board> {
    let blank = if !sim.edges().is_finite() && !live.is_empty() {
        let corners = [(live.x, live.y), (live.columns().end - 1, live.rows().end - 1)];
        Board::from_cells(corners)?.with_bounds(sim.bounds())?
    } else {
        Board::blank(sim.bounds())?
    };
    Ok(blank.with_settings_of(sim))
}
