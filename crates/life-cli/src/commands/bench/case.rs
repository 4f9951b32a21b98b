//! A workload as it is run: its board, the generations that may be asked for, and the right answers.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result};
use life_conformance::{Workload, workloads};
use life_core::{Board, Edges, Engine, LoadOptions, Rect, Reference, Rule, Simulation, View};
use life_fast::Auto;
use life_run::{bad_usage, escape_control};

use super::BenchArgs;

pub struct BenchCase {
    pub name: String,
    pub about: String,
    /// At generation 0, with its top-left at (0, 0).
    pub board: Board,
    pub population: u64,
    /// In rising order. The last is the whole case.
    pub stops: Vec<u64>,
    /// Whether the answers at the stops are checked-in data, and not worked out here.
    pub is_recorded: bool,
    expected_hashes: HashMap<u64, String>,
    live_bounds: HashMap<u64, Rect>,
}

impl BenchCase {
    /// The built-in workloads that the flags choose, and then the user's board.
    pub fn all(args: &BenchArgs) -> Result<Vec<Self>> {
        let own = args.board.named_board()?;
        if own.is_none() && args.generations.is_some() {
            return Err(bad_usage("-n is for a board of your own: a FILE, --soup or --pattern"));
        }
        let chosen = if own.is_none() && args.workload.is_empty() {
            workloads()
        } else {
            args.workload.clone()
        };
        let (rule, edges) = (args.board.rule, args.board.edges);
        let suited =
            chosen.into_iter().filter_map(|workload| Self::built_in(workload, rule, edges));
        let mut cases = suited.collect::<Result<Vec<_>>>()?;

        if let Some((name, board)) = own {
            let last = args.generations.unwrap_or(1000);
            let quarters = std::iter::successors(Some(1_u64), |stop| stop.checked_mul(4));
            let stops = quarters.take_while(|&stop| stop <= last / 2).chain([last]).collect();
            cases.push(Self::new(&name, "your board", board, stops).context(name)?);
        }
        if cases.is_empty() {
            return Err(bad_usage("no chosen workload can have that --rule and --edges"));
        }
        Ok(cases)
    }

    /// What each engine must get right before it is timed.
    pub fn small_soup(side: u64, rule: Rule, edges: Edges) -> Result<Self> {
        let soup = Board::soup(side, side, 0.4, 1)?.with_rule(rule).with_edges(edges);
        Self::new("the small soup", "", soup, vec![8])
    }

    /// `None` if it cannot have this rule and these edges. A board with dead edges can be a torus.
    fn built_in(
        workload: Workload,
        rule: Option<Rule>,
        edges: Option<Edges>,
    ) -> Option<Result<Self>> {
        let Workload { name, about, board, stops, .. } = workload;
        let own = (board.rule(), board.edges());
        let (rule, edges) = (rule.unwrap_or(own.0), edges.unwrap_or(own.1));
        let board = board.with_rule(rule).with_edges(edges);
        let suits = edges == own.1 || (own.1, edges) == (Edges::Dead, Edges::Wrap);
        (suits && board.validate().is_ok()).then(|| {
            let mut case = Self::new(
                &name,
                &about,
                board,
                stops.iter().map(|stop| stop.generations).collect(),
            )?;
            if (rule, edges) == own {
                case.is_recorded = true;
                case.expected_hashes
                    .extend(stops.into_iter().map(|stop| (stop.generations, stop.digest)));
            }
            Ok(case)
        })
    }

    fn new(name: &str, about: &str, board: Board, stops: Vec<u64>) -> Result<Self> {
        board.validate()?;
        anyhow::ensure!(!board.bounds().is_empty(), "it has no cells to time");
        Ok(Self {
            name: escape_control(name),
            about: about.into(),
            population: board.population()?,
            board: board.with_position(0, 0)?.with_generation(0),
            stops,
            is_recorded: false,
            expected_hashes: HashMap::new(),
            live_bounds: HashMap::new(),
        })
    }

    pub fn cells(&self) -> u64 {
        area(self.board.bounds())
    }

    /// Its claim on the time. Just to move and check a board of memory size takes seconds.
    pub fn weight(&self) -> f64 {
        1.0 + self.population as f64 / 2e8
    }

    /// Works out the answer now, if need be, so that the time this takes is charged to no engine.
    pub fn prepare(&mut self, generations: u64) -> Result<()> {
        if !self.expected_hashes.contains_key(&generations) {
            let board_hash = board_hash((&self.expected_board(generations)?).into())?;
            self.expected_hashes.insert(generations, board_hash);
        }
        Ok(())
    }

    pub fn is_right(&mut self, generations: u64, answer: Board) -> Result<bool> {
        self.prepare(generations)?;
        let (own, edges) = (self.board.bounds(), self.board.edges());
        let size = |bounds: Rect| (bounds.width, bounds.height);
        if edges != Edges::Open && size(answer.bounds()) != size(own) {
            return Ok(false);
        }
        Ok(board_hash((&answer.with_edges(edges)).into())? == self.expected_hashes[&generations])
    }

    /// Puts cells that have lost their position where the right ones lie. `None` if they do not fit.
    pub fn placed(&mut self, generations: u64, cells: Board) -> Result<Option<Board>> {
        if self.board.edges() == Edges::Open {
            return Ok(Some(cells));
        } else if !self.live_bounds.contains_key(&generations) {
            self.live_bounds.insert(generations, self.expected_board(generations)?.live_bounds());
        }
        let (Rect { x, y, .. }, live) = (self.live_bounds[&generations], cells.live_bounds()?);
        Ok(cells.with_bounds(live)?.with_position(x, y)?.with_bounds(self.board.bounds()).ok())
    }

    /// The board as the reference steps it, if that is quick, or else as `auto` does.
    fn expected_board(&self, generations: u64) -> Result<Box<dyn Simulation>> {
        const QUICK_UPDATES: u64 = 1 << 24;
        let is_quick = self.board.edges() != Edges::Open
            && self.cells().saturating_mul(generations.max(1)) <= QUICK_UPDATES;
        let referee: &dyn Engine = if is_quick { &Reference::new() } else { &Auto::new() };
        let step = || {
            let options = LoadOptions::default().with_memory(life_run::memory_budget());
            let mut sim = referee.load_with(self.board.clone(), &options)?;
            sim.advance(generations).map(|()| sim)
        };
        step().with_context(|| format!("{}: cannot work out the right answer", self.name))
    }
}

fn area(bounds: Rect) -> u64 {
    bounds.width.saturating_mul(bounds.height)
}

/// The digest. That takes time in proportion to the area, so a vast board has its runs hashed.
fn board_hash(board: View) -> Result<String> {
    const VAST_CELLS: u64 = 1 << 32;
    let bounds = if board.edges() == Edges::Open { board.live_bounds()? } else { board.bounds() };
    if area(bounds) < VAST_CELLS || board.population()? > area(bounds) / 1024 {
        return Ok(life_formats::digest(board)?);
    }
    let mut hasher = DefaultHasher::new();
    for run in board.runs() {
        let run = run?;
        (run.x - bounds.x, run.y - bounds.y, run.length).hash(&mut hasher);
    }
    Ok(format!("runs {}", hasher.finish()))
}
