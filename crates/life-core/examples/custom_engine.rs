//! A minimal engine, which keeps rows of bools and calls `step_board`.
//! Population, edits, runs, snapshots and cancelling all come with the trait.

use life_core::{Board, Edges, Engine, Error, LoadOptions, Rect, Result, Rule, Simulation, Window};

struct Bools;

impl Engine for Bools {
    fn name(&self) -> &str {
        "bools"
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        board.validate()?;
        if (board.rule(), board.edges()) != (Rule::LIFE, Edges::Dead) {
            return Err(Error::Unsupported("bools takes only B3/S23 with dead edges".into()));
        }
        let bounds = board.bounds();
        options.memory.check(2 * bounds.width * bounds.height)?;
        let rows = board.to_grid()?.to_rows()?;
        Ok(Box::new(Rows { rows, bounds, generation: board.generation() }))
    }
}

struct Rows {
    rows: Vec<Vec<bool>>,
    bounds: Rect,
    generation: u64,
}

impl Rows {
    /// Each cell of the board that is in `area`: its coordinates, then its row and column.
    fn cells_in(&self, area: Rect) -> impl Iterator<Item = (i64, i64, usize, usize)> + use<> {
        let (common, Rect { x: left, y: top, .. }) = (area.intersection(self.bounds), self.bounds);
        common.rows().flat_map(move |y| {
            common.columns().map(move |x| (x, y, (y - top) as usize, (x - left) as usize))
        })
    }
}

impl Simulation for Rows {
    fn engine_name(&self) -> &str {
        "bools"
    }

    fn rule(&self) -> Rule {
        Rule::LIFE
    }

    fn edges(&self) -> Edges {
        Edges::Dead
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        self.generation.checked_add(generations).ok_or(Error::GenerationOverflow)?;
        for _ in 0..generations {
            self.rows = life_core::step_board(&self.rows)?;
            self.generation += 1;
        }
        Ok(())
    }

    fn read_window(&self, window: &mut Window) {
        window.clear();
        for (x, y, row, column) in self.cells_in(window.area()) {
            window.set(x, y, self.rows[row][column]);
        }
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        if !self.bounds.covers(window.area()) {
            return Err(Error::OutOfBounds { cells: window.area(), bounds: self.bounds });
        }
        for (x, y, row, column) in self.cells_in(window.area()) {
            self.rows[row][column] = window.get(x, y);
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut sim = Bools.load(Board::soup(40, 20, 0.5, 1)?)?;
    sim.advance(100)?;
    println!("{:?}\n{} cells", sim.snapshot()?.to_grid()?, sim.population());
    Ok(())
}
