//! Tries a program on a few boards, to tell whether it has been called as it expects.

use std::time::Duration;

use anyhow::Result;
use life_conformance::{Case, Refusal};
use life_core::{Board, Edges, Grid, Rule};

use crate::external::program::Program;

/// What the command's flags say about the boards.
#[derive(Clone, Copy, Default)]
pub struct ProbeOptions {
    pub rule: Rule,
    pub edges: Edges,
    pub size: Option<(u64, u64)>,
    pub max_size: Option<(u64, u64)>,
    pub timeout: Option<Duration>,
}

#[derive(Default)]
pub struct Findings {
    /// Whether the function looks like an attempt at Life, right or wrong: it changes the population
    /// of a soup without killing every cell, and leaves a dead board dead. A function also fits if
    /// its adapter reports an error about the result, such as a cell that is neither 0 nor 1.
    ///
    /// Being right must not count, or a faulty function would be passed over for a correct one.
    pub fits: bool,
    pub changes_dead_board: bool,
    cells: u64,
    /// Every cell of an unanswered board counts as wrong.
    wrong_cells: u64,
    pub answered: bool,
    pub is_in_place: bool,
    /// The failure that ended the probing, if there was one.
    pub refusal: Option<Refusal>,
}

impl Findings {
    pub fn is_right(&self) -> bool {
        self.answered && self.wrong_cells == 0
    }

    pub fn is_closer_than(&self, other: &Self) -> bool {
        let rank = |findings: &Self| {
            let share_wrong = (findings.wrong_cells << 20) / findings.cells.max(1);
            (!findings.is_right(), !findings.fits, !findings.answered, share_wrong)
        };
        rank(self) < rank(other)
    }

    pub fn hangs(&self) -> bool {
        matches!(self.refusal, Some(Refusal::TimedOut(_) | Refusal::Flooded(_)))
    }
}

pub fn probe(program: &mut Program, options: &ProbeOptions) -> Result<Findings> {
    let mut findings = Findings::default();
    for case in cases(options.size.or(program.only_size()), options)? {
        let (start, expected) = (case.grid(), case.expected());
        let cells = (start.width() * start.height()) as u64;
        findings.cells += cells;
        let (answer, is_in_place) = program.answer(&case, options.timeout);
        let answer = answer.and_then(|grid| same_size(grid, start));
        match answer {
            Ok(grid) => {
                let differs = |(x, y)| grid.get(x, y) != expected.get(x, y);
                let wrong =
                    grid.live_cells().chain(expected.live_cells()).filter(|&cell| differs(cell));
                findings.wrong_cells += wrong.count() as u64;
                match start.population() {
                    0 => findings.changes_dead_board |= grid != *expected,
                    before => findings.fits |= ![0, before].contains(&grid.population()),
                }
                (findings.answered, findings.is_in_place) = (true, is_in_place);
            }
            Err(Refusal::Unsupported(_)) => {}
            Err(refusal) => {
                findings.wrong_cells += cells;
                findings.fits |= matches!(refusal, Refusal::Error(_));
                findings.refusal = Some(refusal);
                break;
            }
        }
    }
    findings.fits &= !findings.changes_dead_board;
    // Whatever comes next gets a new process, in which nothing is left of these boards.
    program.process = None;
    Ok(findings)
}

/// Two soups and a dead board, which are square since many programs take no other shape, and then
/// a wide soup.
fn cases(size: Option<(u64, u64)>, options: &ProbeOptions) -> Result<Vec<Case>> {
    const SIDE: u64 = 16;
    let side = options.max_size.map_or(SIDE, |(width, height)| SIDE.min(width).min(height));
    // A function that takes sets acts the same on open and dead edges.
    let edges = if options.edges.is_finite() { options.edges } else { Edges::Dead };
    let case = |(seed, (density, height))| {
        let (width, height) = size.unwrap_or((side, height));
        let (soup, edges) = (
            Board::soup(width, height, density, seed)?,
            edges.resized(width, height).unwrap_or_default(),
        );
        Ok(Case::new("probe", &soup.with_rule(options.rule).with_edges(edges), 1)?)
    };
    (0..).zip([(0.4, side), (0.25, side), (0.0, side), (0.4, side - side / 3)]).map(case).collect()
}

fn same_size(answer: Grid, start: &Grid) -> Result<Grid, Refusal> {
    let is_same = (answer.width(), answer.height()) == (start.width(), start.height());
    if is_same { Ok(answer) } else { Err(Refusal::Malformed("its board has another size".into())) }
}
