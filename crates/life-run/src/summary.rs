//! What a run came to, as a line for people and as JSON for scripts.

use std::fmt;
use std::time::Duration;

use life_core::{Edges, Rect, Rule, Simulation};
use serde_json::{Value, json};

use crate::args::RunArgs;

pub(crate) struct Summary {
    bounds: Rect,
    generation: u64,
    population: u64,
    rule: Rule,
    edges: Edges,
    engine: String,
    threads: usize,
    /// The time spent stepping, without loading or writing.
    seconds: f64,
    /// Cell updates a second. The open plane has no number of cells.
    rate: Option<f64>,
    /// The density and the seed.
    soup: Option<(f64, u64)>,
}

impl Summary {
    pub fn new(sim: &dyn Simulation, args: &RunArgs, stepping: Duration) -> Self {
        let (bounds, seconds) = (sim.bounds(), stepping.as_secs_f64());
        let updates = bounds.width as f64 * bounds.height as f64 * args.generations as f64;
        Self {
            bounds,
            generation: sim.generation(),
            population: sim.population(),
            rule: sim.rule(),
            edges: sim.edges(),
            engine: sim.engine_name().into(),
            threads: rayon::current_num_threads(),
            seconds,
            // A coarse clock can say that no time passed.
            rate: (sim.edges() != Edges::Open).then(|| updates / seconds.max(1e-9)),
            soup: args.board.soup.map(|density| (density, args.board.seed.unwrap_or(0))),
        }
    }

    pub fn to_json(&self) -> Value {
        let mut summary = json!({
            "x": self.bounds.x,
            "y": self.bounds.y,
            "width": self.bounds.width,
            "height": self.bounds.height,
            "generation": self.generation,
            "population": self.population,
            "rule": self.rule.to_string(),
            "edges": self.edges.to_string(),
            "engine": self.engine,
            "threads": self.threads,
            "seconds": self.seconds,
            "cell_updates_per_second": self.rate,
            "version": env!("CARGO_PKG_VERSION"),
        });
        if let Some((density, seed)) = self.soup {
            summary["soup"] = density.into();
            summary["seed"] = seed.into();
        }
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bounds, generation, population, rule, edges, engine, seconds, .. } = self;
        write!(f, "generation {generation}, population {population}, ")?;
        write!(f, "{}x{}, {edges} edges, {rule}; ", bounds.width, bounds.height)?;
        write!(f, "{seconds:.3} s on {engine}")?;
        match self.rate {
            // The rate of a shorter run says more of the clock than of the engine.
            Some(rate) if *seconds >= 0.01 => {
                write!(f, ", {:.2} billion cell updates/s", rate / 1e9)
            }
            _ => Ok(()),
        }
    }
}
