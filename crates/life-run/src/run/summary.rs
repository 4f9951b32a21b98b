//! The summary of a run: a line for people, or JSON for scripts.

use std::fmt;

use anyhow::Result;
use life_core::{Rect, View};
use serde::Serialize;

use super::driver::{Cells, RunResult};
use super::options::RunOptions;
use crate::goal::Stability;
use crate::host::Host;
use crate::term::{pluralize, print_stderr, print_stdout};

/// The JSON keys that describe a board, for `life run` and `life info`.
#[derive(Serialize)]
pub struct BoardSummary {
    pub generation: u64,
    pub population: u128,
    pub x: i64,
    pub y: i64,
    pub width: u64,
    pub height: u64,
    pub rule: String,
    pub edges: String,
    /// Only for a rule with B0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b0: Option<String>,
    version: &'static str,
}

impl BoardSummary {
    pub fn new(board: View) -> life_core::Result<Self> {
        let Rect { x, y, width, height } = board.bounds();
        let (generation, population) = (board.generation(), board.exact_population()?);
        let (rule, edges) = (board.rule().to_string(), board.edges().to_string());
        let b0 = board.rule().has_b0().then(|| board.b0().to_string());
        let version = env!("CARGO_PKG_VERSION");
        Ok(Self { generation, population, x, y, width, height, rule, edges, b0, version })
    }
}

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    board: BoardSummary,
    engine: String,
    /// For each rank, if there are ranks.
    threads: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    ranks: Option<usize>,
    /// The time spent stepping, without loading or saving.
    seconds: f64,
    /// `None` on the open plane, which has no number of cells, and after a jump, which updates
    /// none.
    cell_updates_per_second: Option<f64>,
    /// The density of a soup.
    #[serde(skip_serializing_if = "Option::is_none")]
    soup: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(flatten)]
    search: Option<SearchSummary>,
}

/// The result of `--until stable`. Both are `None` if it has found no repeat.
#[derive(Serialize)]
struct SearchSummary {
    stable_since: Option<u64>,
    period: Option<u64>,
}

impl Summary {
    pub fn new(result: &RunResult, options: &RunOptions, host: &dyn Host) -> Result<Self> {
        let (board, seconds) = (BoardSummary::new(result.board())?, result.time.as_secs_f64());
        let (engine, skipped) = match &result.cells {
            Cells::Loaded(sim) => (sim.engine_name(), sim.generations_skipped()),
            Cells::AsRead(_) => (options.engine.engine.name(), 0),
        };
        let updates = board.width as f64 * board.height as f64 * result.steps as f64;
        let has_rate = result.board().edges().is_finite() && skipped == 0;
        let (ranks, soup) = (host.ranks(), options.board.soup());
        Ok(Self {
            board,
            engine: engine.into(),
            threads: ranks.map_or_else(rayon::current_num_threads, |ranks| ranks.threads),
            ranks: ranks.map(|ranks| ranks.count),
            seconds,
            // A coarse clock can say that no time passed.
            cell_updates_per_second: has_rate.then(|| updates / seconds.max(1e-9)),
            soup: soup.map(|soup| soup.density),
            seed: soup.map(|soup| soup.seed),
            search: match result.stability {
                Stability::Unknown => None,
                Stability::NoRepeat => Some(SearchSummary { stable_since: None, period: None }),
                Stability::Repeats { since, period } => {
                    Some(SearchSummary { stable_since: Some(since), period: Some(period) })
                }
            },
        })
    }

    pub fn print(&self, options: &RunOptions) -> Result<()> {
        if options.json {
            print_stdout((serde_json::to_string(self)? + "\n").as_bytes())?;
        } else if !options.quiet {
            print_stderr(self);
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BoardSummary { generation, population, width, height, rule, edges, .. } = &self.board;
        write!(f, "generation {generation}, population {population}, ")?;
        let b0 = self.board.b0.as_ref().map(|b0| format!(" (--b0 {b0})")).unwrap_or_default();
        write!(f, "{width}x{height}, {edges} edges, {rule}{b0}; ")?;
        match self.search {
            Some(SearchSummary { stable_since: Some(since), period: Some(period) }) => {
                write!(f, "stable since generation {since} with period {period}; ")?;
            }
            Some(_) => write!(f, "no repeat so far; ")?,
            None => {}
        }
        write!(f, "{:.3} s on {}", self.seconds, self.engine)?;
        if let Some(ranks) = self.ranks {
            write!(f, ", {} of {}", pluralize(ranks, "rank"), pluralize(self.threads, "thread"))?;
        }
        match self.cell_updates_per_second {
            // In a shorter run, the clock's resolution would dominate the rate.
            Some(rate) if self.seconds >= 0.01 => {
                write!(f, ", {:.2} billion cell updates/s", rate / 1e9)
            }
            _ => Ok(()),
        }
    }
}
