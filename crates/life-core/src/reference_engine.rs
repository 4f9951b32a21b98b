use std::collections::BTreeSet;

use crate::reference::{Cell, step_grid, step_unbounded, transition};
use crate::run::batched;
use crate::{
    B0, Board, Edges, Engine, Error, Features, Grid, LoadOptions, MemoryBudget, Rect, Result, Rule,
    Run, Simulation, Window,
};

const NAME: &str = "reference";

/// An upper bound on the memory that [`step_unbounded`] uses for each live cell and its neighbours.
const BYTES_PER_LIVE_CELL: u64 = 512;

/// The naive engine: it looks at the neighbours of one cell at a time. Slow, and plainly right.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reference;

impl Reference {
    /// The reference engine.
    pub fn new() -> Self {
        Self
    }
}

impl Engine for Reference {
    fn name(&self) -> &str {
        NAME
    }

    fn features(&self) -> Features {
        Features::TWO_STATE_RULES | Features::GOLLY_B0 | Features::SURFACES
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        board.validate_for(self.features())?;
        let (bounds, memory) = (board.bounds(), options.memory);
        let cells = if !board.edges().is_finite() {
            if board.quadtree().is_some() {
                check_plane_memory(memory, board.population()?)?;
            }
            let mut live = BTreeSet::new();
            for run in board.runs() {
                let run = run?;
                check_plane_memory(memory, live.len() as u64 + run.length)?;
                live.extend(cells_of(run));
            }
            Cells::Unbounded(live)
        } else {
            // Two generations at one bit a cell, and the four rows of bools that `step_grid` uses.
            let row_bytes = if bounds.is_empty() { 0 } else { bounds.width };
            memory.check(bounds.width * bounds.height / 4 + 4 * row_bytes)?;
            Cells::Finite(board.to_grid()?)
        };
        let (rule, edges, generation) = (board.rule(), board.edges(), board.generation());
        let (bounds, b0) = (edges.limit(bounds, Rect::PLANE), board.b0());
        Ok(Box::new(Naive { cells, bounds, rule, edges, b0, generation, memory }))
    }
}

struct Naive {
    cells: Cells,
    /// Every cell that can be alive.
    bounds: Rect,
    rule: Rule,
    edges: Edges,
    b0: B0,
    generation: u64,
    memory: MemoryBudget,
}

enum Cells {
    Finite(Grid),
    Unbounded(BTreeSet<Cell>),
}

impl Naive {
    fn has_cells(&self) -> bool {
        match &self.cells {
            Cells::Finite(_) => !self.bounds.is_empty(),
            Cells::Unbounded(live) => !live.is_empty(),
        }
    }

    fn step(&mut self) -> Result<()> {
        let lives = transition(self.rule, self.b0, self.generation);
        match &mut self.cells {
            Cells::Finite(grid) => *grid = step_grid(grid, self.edges, lives)?,
            Cells::Unbounded(live) => {
                check_plane_memory(self.memory, live.len() as u64)?;
                let next = step_unbounded(live, (self.edges, self.bounds), lives);
                if !next.iter().all(|cell| Rect::PLANE.contains(cell.x, cell.y)) {
                    return Err(Error::BeyondPlane);
                }
                *live = next;
            }
        }
        self.generation += 1;
        Ok(())
    }
}

impl Simulation for Naive {
    fn engine_name(&self) -> &str {
        NAME
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn edges(&self) -> Edges {
        self.edges
    }

    fn b0(&self) -> B0 {
        self.b0
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        match &self.cells {
            Cells::Finite(_) => self.bounds,
            Cells::Unbounded(_) => self.edges.limit(self.bounds, self.live_bounds()),
        }
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        while self.generation < end && self.has_cells() {
            self.step()?;
        }
        self.generation = end;
        Ok(())
    }

    fn generations_per_report(&self, remaining: u64) -> u64 {
        if self.has_cells() { 1 } else { remaining }
    }

    fn read_window(&self, window: &mut Window) {
        window.clear();
        match &self.cells {
            Cells::Finite(grid) => grid.copy_to((self.bounds.x, self.bounds.y), window),
            Cells::Unbounded(live) => {
                cells_in(live, window.area()).for_each(|cell| window.set(cell.x, cell.y, true));
            }
        }
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        let bounds = self.bounds;
        if !bounds.covers(window.area()) {
            return Err(Error::OutOfBounds { cells: window.area(), bounds });
        }
        match &mut self.cells {
            Cells::Finite(grid) => grid.copy_from((bounds.x, bounds.y), window),
            Cells::Unbounded(live) => {
                check_plane_memory(self.memory, live.len() as u64 + window.population())?;
                for cell in cells_in(live, window.area()).collect::<Vec<_>>() {
                    live.remove(&cell);
                }
                live.extend(window.runs().flat_map(cells_of));
            }
        }
        Ok(())
    }

    fn get(&self, x: i64, y: i64) -> bool {
        let bounds = self.bounds;
        match &self.cells {
            Cells::Finite(grid) => {
                bounds.contains(x, y) && grid.get((x - bounds.x) as usize, (y - bounds.y) as usize)
            }
            Cells::Unbounded(live) => live.contains(&Cell { x, y }),
        }
    }

    fn population(&self) -> u64 {
        match &self.cells {
            Cells::Finite(grid) => grid.population(),
            Cells::Unbounded(live) => live.len() as u64,
        }
    }

    fn live_bounds(&self) -> Rect {
        self.runs().map(Run::area).fold(Rect::EMPTY, Rect::union)
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        let bounds = self.bounds;
        let cells: Box<dyn Iterator<Item = Cell>> = match &self.cells {
            Cells::Finite(grid) => Box::new(
                grid.live_cells()
                    .map(move |(x, y)| Cell { x: bounds.x + x as i64, y: bounds.y + y as i64 }),
            ),
            Cells::Unbounded(live) => Box::new(live.iter().copied()),
        };
        let mut runs = cells.map(|Cell { x, y }| Run { x, y, length: 1 });
        Box::new(batched(move |batch| runs.next().map(|run| batch.push(run)).map(Ok)).flatten())
    }
}

fn check_plane_memory(memory: MemoryBudget, population: u64) -> Result<()> {
    memory.check(population.saturating_mul(BYTES_PER_LIVE_CELL))
}

fn cells_of(run: Run) -> impl Iterator<Item = Cell> {
    run.area().columns().map(move |x| Cell { x, y: run.y })
}

fn cells_in(live: &BTreeSet<Cell>, area: Rect) -> impl Iterator<Item = Cell> {
    let from_top_left = live.range(Cell { x: area.x, y: area.y }..).copied();
    from_top_left
        .take_while(move |cell| cell.y < area.rows().end)
        .filter(move |cell| area.contains(cell.x, cell.y))
}
