//! The reference, with a ration of work so that no input is slow.
//!
//! A board that comes again need not be stepped again. That makes long runs cheap, and owes nothing
//! to the engines' own search for periods: here whole boards are compared in every generation.

use life_core::{Board, Edges, Engine, Error, Reference, Run, Simulation, Window};

/// How far the engine under test can follow in one call.
#[derive(Clone, Copy)]
pub struct Stamina {
    pub steps: u64,
    /// Once a board repeats with at most this period, it can go any distance.
    pub longest_jump: u64,
}

#[derive(Clone)]
pub struct Oracle {
    board: Board,
    /// The cells that may still be stepped. Every call gets one generation, even with none left.
    ration: u64,
}

impl Oracle {
    pub fn new(board: Board, ration: u64) -> Self {
        Self { board, ration }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn edit(&mut self, window: &Window) {
        let mut sim = self.load();
        sim.write_window(window).unwrap();
        self.board = sim.snapshot().unwrap();
    }

    /// Goes as many of the `wanted` generations as both sides can, and returns how many.
    pub fn advance(&mut self, wanted: u64, stamina: Stamina) -> u64 {
        let start = self.board.generation();
        let wanted = wanted.min(u64::MAX - start);
        let mut sim = self.load();
        let (mut done, mut goal) = (0, wanted.min(stamina.steps));
        // Brent's method: compare with a landmark, which moves up at each power of two.
        let (mut landmark, mut landmark_at) = (runs(&*sim), 0);

        while done < goal && (self.ration > 0 || done == 0) && self.step(&mut *sim) {
            done += 1;
            if sim.runs().eq(landmark.iter().copied()) {
                let period = done - landmark_at;
                if period <= stamina.longest_jump {
                    goal = wanted;
                }
                sim.advance((goal - done) % period).unwrap();
                done = goal;
            } else if done.is_power_of_two() {
                (landmark, landmark_at) = (runs(&*sim), done);
            }
        }
        self.board = sim.snapshot().unwrap().with_generation(start + done);
        done
    }

    /// Whether the next generation is still on the plane.
    fn step(&mut self, sim: &mut dyn Simulation) -> bool {
        const OVERHEAD: u64 = 16;
        const CELLS_PER_LIVE_CELL: u64 = 16;
        let cells = match sim.edges() {
            Edges::Open => sim.population() * CELLS_PER_LIVE_CELL,
            _ => sim.bounds().width * sim.bounds().height,
        };
        self.ration = self.ration.saturating_sub(cells + OVERHEAD);
        match sim.advance(1) {
            Err(Error::BeyondPlane) => false,
            outcome => outcome.map(|()| true).unwrap(),
        }
    }

    fn load(&self) -> Box<dyn Simulation> {
        Reference::new().load(self.board.clone()).unwrap()
    }
}

fn runs(sim: &dyn Simulation) -> Vec<Run> {
    sim.runs().collect()
}
