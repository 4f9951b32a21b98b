//! What a run came to, as a line for people and as JSON for scripts.

use std::fmt;

use life_core::{Edges, Rect, Rule};
use life_fast::Cycle;
use serde_json::{Value, json};

use crate::args::RunArgs;
use crate::goal::{Arrival, Stability};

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
    /// Cell updates a second. The open plane has no number of cells, and a jump updates none.
    rate: Option<f64>,
    /// The density and the seed.
    soup: Option<(f64, u64)>,
    repeats: Stability,
}

impl Summary {
    pub fn new(Arrival { sim, steps, time, repeats }: &Arrival, args: &RunArgs) -> Self {
        let (bounds, seconds) = (sim.bounds(), time.as_secs_f64());
        let updates = bounds.width as f64 * bounds.height as f64 * *steps as f64;
        let has_rate = sim.edges() != Edges::Open && sim.generations_skipped() == 0;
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
            rate: has_rate.then(|| updates / seconds.max(1e-9)),
            soup: args.board.soup.map(|density| (density, args.board.seed.unwrap_or(0))),
            repeats: *repeats,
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
        let cycle = match self.repeats {
            Stability::NotAsked => return summary,
            Stability::NotYet => None,
            Stability::In(cycle) => Some(cycle),
        };
        summary["period"] = cycle.map(|cycle| cycle.period).into();
        summary["stable_since"] = cycle.map(|cycle| cycle.stable_since).into();
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bounds, generation, population, rule, edges, engine, seconds, .. } = self;
        write!(f, "generation {generation}, population {population}, ")?;
        write!(f, "{}x{}, {edges} edges, {rule}; ", bounds.width, bounds.height)?;
        match self.repeats {
            Stability::NotAsked => {}
            Stability::NotYet => write!(f, "no repeat so far; ")?,
            Stability::In(Cycle { stable_since, period, .. }) => {
                write!(f, "stable since generation {stable_since} with period {period}; ")?;
            }
        }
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
