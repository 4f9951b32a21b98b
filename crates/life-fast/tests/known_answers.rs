//! Published facts about Life, on every back end.

use life_conformance::compare;
use life_core::{Board, Edges, Engine, Rect, Reference, Simulation, Window};
use life_fast::{Auto, Dense, engines};

fn pattern(picture: &[&str]) -> Board {
    let rows: Vec<Vec<bool>> =
        picture.iter().map(|row| row.chars().map(|cell| cell == 'X').collect()).collect();
    Board::from_rows(&rows).unwrap().with_edges(Edges::Open)
}

fn after(engine: &dyn Engine, board: &Board, generations: u64) -> Box<dyn Simulation> {
    let mut sim = engine.load(board.clone()).unwrap();
    sim.advance(generations).unwrap();
    sim
}

#[track_caller]
fn assert_lifespan(board: &Board, generations: u64, population: u64) {
    let expected = after(&Reference::new(), board, generations).snapshot().unwrap();
    assert_eq!(expected.population().unwrap(), population);
    for info in engines() {
        let outcome = compare(&*after(&*info.engine, board, generations), &expected);
        assert!(outcome.is_ok(), "{}: {outcome:?}", info.engine.name());
    }
}

#[test]
fn diehard_vanishes_at_130() {
    let diehard = pattern(&["......X.", "XX......", ".X...XXX"]);
    assert_lifespan(&diehard, 130, 0);
    assert_ne!(after(&Dense::new(), &diehard, 129).population(), 0);
}

#[test]
fn the_r_pentomino_has_116_cells_at_1103() {
    assert_lifespan(&pattern(&[".XX", "XX.", ".X."]), 1103, 116);
}

#[test]
fn acorn_has_633_cells_at_5206_and_at_a_million() {
    let acorn = pattern(&[".X.....", "...X...", "XX..XXX"]);
    assert_lifespan(&acorn, 5206, 633);
    assert_eq!(after(&Auto::new(), &acorn, 1_000_000).population(), 633);
}

#[test]
fn rabbits_have_1744_cells_at_17331() {
    let rabbits = pattern(&["X...XXX", "XXX..X.", ".X....."]);
    assert_eq!(after(&Auto::new(), &rabbits, 17_331).population(), 1744);
}

/// OEIS A134963. The boards lie side by side with a dead column between them, which is as good as
/// a dead edge for one step.
#[test]
fn the_known_numbers_of_square_boards_are_empty_after_one_step() {
    for (side, expected) in [(1, 2), (2, 11), (3, 51), (4, 860), (5, 28_156)] {
        let boards = 1_u64 << (side * side);
        let row_mask = (1 << side) - 1;
        let words = boards.div_ceil(8);
        let mut window = Window::new(Rect::new(0, 0, boards * 8, side)).unwrap();
        for y in 0..side {
            let byte = |board: u64| (board >> (y * side) & row_mask) as u8;
            let word =
                |index| u64::from_le_bytes(std::array::from_fn(|i| byte(index * 8 + i as u64)));
            window.write_row(0, y as i64, &(0..words).map(word).collect::<Vec<_>>(), ..);
        }

        let blank = Board::soup(boards * 8, side, 0.0, 0).unwrap();
        let mut sim = Dense::new().load(blank).unwrap();
        sim.write_window(&window).unwrap();
        sim.advance(1).unwrap();
        sim.read_window(&mut window);

        let any_row = |index| (0..side as i64).fold(0, |any, y| any | window.row(y)[index]);
        let bytes = (0..words as usize).flat_map(|index| any_row(index).to_le_bytes());
        let empty = bytes.take(boards as usize).filter(|&byte| u64::from(byte) & row_mask == 0);
        assert_eq!(empty.count(), expected);
    }
}

#[test]
fn a_half_full_soup_thins_to_its_known_densities() {
    let soup = Board::soup(2048, 2048, 0.5, 1).unwrap().with_edges(Edges::Wrap);
    let density = |generations| {
        after(&Dense::new(), &soup, generations).population() as f64 / 2048_f64.powi(2)
    };
    assert!((density(1) - 35.0 / 128.0).abs() < 0.001);
    assert!((density(20_000) - 0.0287).abs() < 0.0007);
}
