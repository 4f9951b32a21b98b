//! What a run came to, as a line for people and as JSON for scripts.

use std::fmt;

use life_core::{Edges, Rect, Result, Rule, View};
use serde_json::{Value, json};

use crate::args::flags::RunArgs;
use crate::host::Cluster;
use crate::run::driver::{Cells, RunResult, Stability};

/// What there is to say of any board.
pub(crate) struct Facts {
    pub bounds: Rect,
    pub generation: u64,
    pub population: u64,
    pub rule: Rule,
    pub edges: Edges,
}

impl Facts {
    pub fn of(board: View) -> Result<Self> {
        Ok(Self {
            bounds: board.bounds(),
            generation: board.generation(),
            population: board.population()?,
            rule: board.rule(),
            edges: board.edges(),
        })
    }

    /// The keys of a summary. Those that tell of stepping are null.
    pub fn to_json(&self) -> Value {
        json!({
            "x": self.bounds.x,
            "y": self.bounds.y,
            "width": self.bounds.width,
            "height": self.bounds.height,
            "generation": self.generation,
            "population": self.population,
            "rule": self.rule.to_string(),
            "edges": self.edges.to_string(),
            "engine": null,
            "threads": null,
            "seconds": null,
            "cell_updates_per_second": null,
            "version": env!("CARGO_PKG_VERSION"),
        })
    }
}

pub(crate) struct Summary {
    facts: Facts,
    engine: String,
    /// Those of each rank, if there are ranks.
    threads: usize,
    ranks: Option<usize>,
    /// The time spent stepping, without loading or saving.
    seconds: f64,
    /// Cell updates a second. The open plane has no number of cells, and a jump updates none.
    rate: Option<f64>,
    /// The density and the seed.
    soup: Option<(f64, u64)>,
    repeats: Stability,
}

impl Summary {
    pub fn new(
        RunResult { cells, steps, time, repeats }: &RunResult,
        args: &RunArgs,
    ) -> Result<Self> {
        let (facts, seconds) = (Facts::of(cells.view())?, time.as_secs_f64());
        let (engine, skipped) = match cells {
            Cells::Loaded(sim) => (sim.engine_name(), sim.generations_skipped()),
            Cells::AsRead(_) => (args.engine.engine.name(), 0),
        };
        let updates = facts.bounds.width as f64 * facts.bounds.height as f64 * *steps as f64;
        let has_rate = facts.edges != Edges::Open && skipped == 0;
        let cluster = args.cluster.as_deref();
        Ok(Self {
            facts,
            engine: engine.into(),
            threads: cluster.map_or_else(rayon::current_num_threads, Cluster::threads),
            ranks: cluster.map(Cluster::ranks),
            seconds,
            // A coarse clock can say that no time passed.
            rate: has_rate.then(|| updates / seconds.max(1e-9)),
            soup: args.board.soup.map(|density| (density, args.board.seed())),
            repeats: *repeats,
        })
    }

    pub fn to_json(&self) -> Value {
        let mut summary = self.facts.to_json();
        summary["engine"] = self.engine.clone().into();
        summary["threads"] = self.threads.into();
        summary["seconds"] = self.seconds.into();
        summary["cell_updates_per_second"] = self.rate.into();
        if let Some(ranks) = self.ranks {
            summary["ranks"] = ranks.into();
        }
        if let Some((density, seed)) = self.soup {
            summary["soup"] = density.into();
            summary["seed"] = seed.into();
        }
        let (since, period) = match self.repeats {
            Stability::NotAsked => return summary,
            Stability::NotYet => (None, None),
            Stability::Repeats { since, period } => (Some(since), Some(period)),
        };
        summary["period"] = period.into();
        summary["stable_since"] = since.into();
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            facts: Facts { bounds, generation, population, rule, edges },
            engine,
            seconds,
            ..
        } = self;
        write!(f, "generation {generation}, population {population}, ")?;
        write!(f, "{}x{}, {edges} edges, {rule}; ", bounds.width, bounds.height)?;
        match self.repeats {
            Stability::NotAsked => {}
            Stability::NotYet => write!(f, "no repeat so far; ")?,
            Stability::Repeats { since, period } => {
                write!(f, "stable since generation {since} with period {period}; ")?;
            }
        }
        write!(f, "{seconds:.3} s on {engine}")?;
        if let Some(ranks) = self.ranks {
            write!(f, ", {} of {}", pluralize(ranks, "rank"), pluralize(self.threads, "thread"))?;
        }
        match self.rate {
            // The rate of a shorter run says more of the clock than of the engine.
            Some(rate) if *seconds >= 0.01 => {
                write!(f, ", {:.2} billion cell updates/s", rate / 1e9)
            }
            _ => Ok(()),
        }
    }
}

/// Such as `1 rank` or `2 ranks`.
pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
