use life_core::{Board, Engine, Reference};

pub fn soup(width: u64, height: u64, seed: u64) -> Board {
    Board::soup(width, height, 0.5, seed).unwrap()
}

/// The reference's cells after this many generations, a byte for each.
pub fn expected_bytes(board: &Board, generations: u64) -> Vec<u8> {
    let mut sim = Reference::new().load(board.clone()).unwrap();
    sim.advance(generations).unwrap();
    let grid = sim.snapshot().unwrap().to_grid().unwrap();
    grid.to_rows().unwrap().concat().into_iter().map(u8::from).collect()
}
