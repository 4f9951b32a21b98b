use std::collections::BTreeSet;

use crate::reference::{Cell, step_grid, step_plane};
use crate::run::batched;
use crate::{
    Board, Edges, Engine, Error, Grid, LoadOptions, MemoryBudget, Rect, Result, Rule, Run,
    Simulation, Window,
};

const NAME: &str = "reference";

/// An upper bound on the memory that [`step_plane`] uses for each live cell and its neighbours.
const BYTES_PER_LIVE_CELL: u64 = 512;

/// The naive engine: it counts the neighbours of one cell at a time. Slow, and plainly right.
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

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        board.validate()?;
        let (bounds, memory) = (board.bounds(), options.memory);
        let cells = if board.edges() == Edges::Open {
            if board.quadtree().is_some() {
                check_plane_memory(memory, board.population()?)?;
            }
            let mut live = BTreeSet::new();
            for run in board.runs() {
                let run = run?;
                check_plane_memory(memory, live.len() as u64 + run.length)?;
                live.extend(cells_of(run));
            }
            Cells::Plane(live)
        } else {
            // Two generations at one bit a cell, and the four rows of bools that `step_grid` uses.
            let row_bytes = if bounds.is_empty() { 0 } else { bounds.width };
            memory.check(bounds.width * bounds.height / 4 + 4 * row_bytes)?;
            Cells::Finite { bounds, grid: board.to_grid()? }
        };
        let (rule, edges, generation) = (board.rule(), board.edges(), board.generation());
        Ok(Box::new(Naive { cells, rule, edges, generation, memory }))
    }
}

struct Naive {
    cells: Cells,
    rule: Rule,
    edges: Edges,
    generation: u64,
    memory: MemoryBudget,
}

enum Cells {
    Finite { bounds: Rect, grid: Grid },
    Plane(BTreeSet<Cell>),
}

impl Naive {
    fn has_cells(&self) -> bool {
        match &self.cells {
            Cells::Finite { bounds, .. } => !bounds.is_empty(),
            Cells::Plane(live) => !live.is_empty(),
        }
    }

    fn step(&mut self) -> Result<()> {
        match &mut self.cells {
            Cells::Finite { grid, .. } => *grid = step_grid(grid, self.rule, self.edges)?,
            Cells::Plane(live) => {
                check_plane_memory(self.memory, live.len() as u64)?;
                let next = step_plane(live, self.rule);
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

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        match &self.cells {
            Cells::Finite { bounds, .. } => *bounds,
            Cells::Plane(_) => self.live_bounds(),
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
            Cells::Finite { bounds, grid } => grid.copy_to((bounds.x, bounds.y), window),
            Cells::Plane(live) => {
                cells_in(live, window.area()).for_each(|cell| window.set(cell.x, cell.y, true));
            }
        }
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        match &mut self.cells {
            Cells::Finite { bounds, .. } if !bounds.covers(window.area()) => {
                return Err(Error::OutOfBounds { cells: window.area(), bounds: *bounds });
            }
            Cells::Finite { bounds, grid } => grid.copy_from((bounds.x, bounds.y), window),
            Cells::Plane(live) => {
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
        match &self.cells {
            Cells::Finite { bounds, grid } => {
                bounds.contains(x, y) && grid.get((x - bounds.x) as usize, (y - bounds.y) as usize)
            }
            Cells::Plane(live) => live.contains(&Cell { x, y }),
        }
    }

    fn population(&self) -> u64 {
        match &self.cells {
            Cells::Finite { grid, .. } => grid.population(),
            Cells::Plane(live) => live.len() as u64,
        }
    }

    fn live_bounds(&self) -> Rect {
        self.runs().map(Run::area).fold(Rect::EMPTY, Rect::union)
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        let cells: Box<dyn Iterator<Item = Cell>> = match &self.cells {
            Cells::Finite { bounds, grid } => Box::new(
                grid.live_cells()
                    .map(|(x, y)| Cell { x: bounds.x + x as i64, y: bounds.y + y as i64 }),
            ),
            Cells::Plane(live) => Box::new(live.iter().copied()),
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
