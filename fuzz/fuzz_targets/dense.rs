//! Every back end of the dense engine against the reference, whole boards, after every call.

#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use life_core::{Board, Edges, Engine, Grid, Rect, Reference, Rule};
use life_fast::{Backend, Dense};

#[derive(Arbitrary, Debug)]
struct Case<'a> {
    edges: u8,
    scale: u8,
    long_side: u16,
    short_side: u8,
    is_tall: bool,
    /// A bit for each count, births first. `None` is Life, which has a circuit of its own.
    rule: Option<u32>,
    advances: [u8; 3],
    /// Repeated until the board is full.
    cells: &'a [u8],
}

impl Case<'_> {
    fn board(&self) -> Board {
        let edges = [Edges::Dead, Edges::Wrap, Edges::Open][usize::from(self.edges % 3)];
        // Mostly small, for the reference's sake, but now and then of several panels or blocks.
        let most_cells = 1 << (self.scale % if edges == Edges::Open { 6 } else { 16 });
        let long = usize::from(self.long_side) % most_cells;
        let short = usize::from(self.short_side) % (most_cells / long.max(1) + 1);
        let (width, height) = if self.is_tall { (short, long) } else { (long, short) };

        let mut grid = Grid::new(width, height).unwrap();
        let bits = self.cells.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
        for (index, alive) in bits.cycle().take(width * height).enumerate() {
            grid.set(index % width, index / width, alive).unwrap();
        }
        let rule = self.rule.map_or(Rule::LIFE, |bits| {
            Rule::from_fn(|alive, neighbors| bits >> (9 * u8::from(alive) + neighbors) & 1 == 1)
        });
        Board::from(grid).with_edges(edges).with_rule(rule)
    }

    /// The board after each call, or `None` if the engine refuses it.
    fn history(&self, engine: &dyn Engine, board: Board) -> Option<[(Rect, u64, Grid); 3]> {
        let mut sim = engine.load(board).ok()?;
        Some(self.advances.map(|generations| {
            sim.advance((generations % 16).into()).unwrap();
            (sim.bounds(), sim.population(), sim.snapshot().unwrap().to_grid().unwrap())
        }))
    }
}

fuzz_target!(|case: Case| {
    let board = case.board();
    let expected = case.history(&Reference::new(), board.clone());
    for backend in Backend::available() {
        let found = case.history(&Dense::new().with_backend(backend), board.clone());
        assert_eq!(found, expected, "{backend:?}");
    }
});
