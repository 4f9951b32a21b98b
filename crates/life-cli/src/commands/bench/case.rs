use std::collections::HashMap;

use anyhow::{Context, Result};
use life_conformance::Workload;
use life_core::{B0, Board, Edges, Engine, LoadOptions, Rect, Reference, Rule, Simulation, View};
use life_fast::Auto;
use life_run::{ErrorHints, escape_control};

/// A workload as it is run: its board, its stops and the expected answers.
pub struct BenchCase {
    pub name: String,
    pub about: String,
    /// At generation 0, with its top-left corner at (0, 0).
    pub board: Board,
    pub population: u64,
    /// The generation counts that a run may have, in rising order. The last is the whole workload.
    pub stops: Vec<u64>,
    /// Whether the expected answers are checked-in data. Otherwise they are computed when needed.
    pub is_recorded: bool,
    /// By generation, the [`board_hash`] of the right answer.
    expected_hashes: HashMap<u64, String>,
    /// By generation, the bounding box of the right answer's live cells.
    expected_live_bounds: HashMap<u64, Rect>,
}

/// What the flags say of every board.
#[derive(Clone, Copy)]
pub struct Settings {
    pub rule: Rule,
    pub edges: Edges,
    pub b0: B0,
}

impl BenchCase {
    /// A built-in workload, under the rule and edges of the flags. `None` if it cannot have them:
    /// the only change of edges that is allowed is from dead to wrapped.
    pub fn built_in(
        workload: Workload,
        rule: Option<Rule>,
        edges: Option<Edges>,
        b0: Option<B0>,
    ) -> Result<Option<Self>> {
        let Workload { name, about, board, stops, .. } = workload;
        let (own_rule, own_edges) = (board.rule(), board.edges());
        let (rule, edges) = (rule.unwrap_or(own_rule), edges.unwrap_or(own_edges));
        let board = board.with_rule(rule).with_edges(edges);
        let board = if let Some(b0) = b0 { board.with_b0(b0) } else { board };
        let edges_suit = edges == own_edges || (own_edges, edges) == (Edges::Dead, Edges::Wrap);
        if !edges_suit || validate(&board).is_err() {
            return Ok(None);
        }
        let generations = stops.iter().map(|stop| stop.generations).collect();
        let mut case = Self::new(&name, &about, board, generations)?;
        if (rule, edges) == (own_rule, own_edges) {
            case.is_recorded = true;
            case.expected_hashes.extend(stops.into_iter().map(|s| (s.generations, s.digest)));
        }
        Ok(Some(case))
    }

    /// The stops are the powers of 4 up to half of `generations`, and then `generations`.
    pub fn users_board(name: &str, board: Board, generations: u64) -> Result<Self> {
        // Each engine is given the board as generation 0.
        anyhow::ensure!(
            !board.b0().is_odd_phase(board.rule(), board.generation()),
            "under this rule with B0, a run must begin at an even generation"
        );
        let powers = std::iter::successors(Some(1_u64), |stop| stop.checked_mul(4));
        let stops = powers.take_while(|&stop| stop <= generations / 2).chain([generations]);
        Self::new(name, "your board", board, stops.collect())
    }

    /// The board that each engine must get right before it is timed.
    pub fn small_soup((width, height): (u64, u64), settings: Settings) -> Result<Self> {
        let Settings { rule, edges, b0 } = settings;
        let edges = edges.resized(width, height).unwrap_or_default();
        let soup =
            Board::soup(width, height, 0.4, 1)?.with_rule(rule).with_edges(edges).with_b0(b0);
        Self::new("the small soup", "", soup, vec![8])
    }

    fn new(name: &str, about: &str, board: Board, stops: Vec<u64>) -> Result<Self> {
        validate(&board).map_err(|error| ErrorHints::default().add_to(error))?;
        anyhow::ensure!(!board.bounds().is_empty(), "it has no cells to time");
        Ok(Self {
            name: escape_control(name),
            about: about.into(),
            population: board.population()?,
            board: board.with_position(0, 0)?.with_generation(0),
            stops,
            is_recorded: false,
            expected_hashes: HashMap::new(),
            expected_live_bounds: HashMap::new(),
        })
    }

    pub fn cells(&self) -> u64 {
        area(self.board.bounds())
    }

    /// The case's relative share of `--time`. A very large board needs more, since transferring and
    /// checking it takes seconds.
    pub fn weight(&self) -> f64 {
        1.0 + self.population as f64 / 2e8
    }

    /// The hash of the right board after this many generations. Only the first call computes it.
    pub fn expected_hash(&mut self, generations: u64) -> Result<&str> {
        if !self.expected_hashes.contains_key(&generations) {
            let hash = board_hash((&self.expected_board(generations)?).into())?;
            self.expected_hashes.insert(generations, hash);
        }
        Ok(&self.expected_hashes[&generations])
    }

    pub fn is_right(&mut self, generations: u64, answer: Board) -> Result<bool> {
        let edges = self.board.edges();
        let size = |board: &Board| edges.limit(Rect { x: 0, y: 0, ..board.bounds() }, Rect::EMPTY);
        if size(&answer) != size(&self.board) {
            return Ok(false);
        }
        Ok(board_hash((&answer.with_edges(edges)).into())? == self.expected_hash(generations)?)
    }

    /// Like [`is_right`](Self::is_right), for an answer that has lost its position on the board.
    pub fn has_right_shape(&mut self, generations: u64, answer: Board) -> Result<bool> {
        if self.board.edges() == Edges::Open {
            return self.is_right(generations, answer);
        } else if !self.expected_live_bounds.contains_key(&generations) {
            let bounds = self.expected_board(generations)?.live_bounds();
            self.expected_live_bounds.insert(generations, bounds);
        }
        let (Rect { x, y, .. }, live) =
            (self.expected_live_bounds[&generations], answer.live_bounds()?);
        let bounds = self.board.edges().limit(self.board.bounds(), Rect { x, y, ..live });
        let moved = answer.with_bounds(live)?.with_position(x, y)?.with_bounds(bounds);
        moved.map_or(Ok(false), |moved| self.is_right(generations, moved))
    }

    /// Steps the board with the reference engine if that is quick, and otherwise with `auto`.
    fn expected_board(&self, generations: u64) -> Result<Box<dyn Simulation>> {
        const MAX_REFERENCE_UPDATES: u64 = 1 << 24;
        let is_quick = self.board.edges().is_finite()
            && self.cells().saturating_mul(generations.max(1)) <= MAX_REFERENCE_UPDATES;
        let engine: &dyn Engine = if is_quick { &Reference::new() } else { &Auto::new() };
        let step = || {
            let options = LoadOptions::default().with_memory(life_run::free_memory());
            let mut sim = engine.load_with(self.board.clone(), &options)?;
            sim.advance(generations).map(|()| sim)
        };
        step().with_context(|| format!("{}: cannot work out the right answer", self.name))
    }
}

fn validate(board: &Board) -> life_core::Result<()> {
    board.validate_for(Auto::new().features())
}

fn area(bounds: Rect) -> u64 {
    bounds.width.saturating_mul(bounds.height)
}

/// The board's digest. That takes time in proportion to the area, so a huge board gets the digest
/// of its tree instead, unless it is a crowded bitmap.
fn board_hash(board: View) -> Result<String> {
    const HUGE_AREA: u64 = 1 << 32;
    let area = area(board.trimmed_bounds()?);
    if area < HUGE_AREA || board.edges().is_finite() && board.population()? > area / 1024 {
        Ok(life_formats::digest(board)?)
    } else {
        Ok(life_formats::tree_digest(board)?)
    }
}
