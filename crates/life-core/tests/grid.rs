//! Editing and reading a grid.

use life_core::{Edges, Error, Grid};

fn grid(picture: &[&str]) -> Grid {
    let rows: Vec<Vec<bool>> =
        picture.iter().map(|row| row.chars().map(|cell| cell == 'X').collect()).collect();
    rows.try_into().unwrap()
}

#[test]
fn grids_without_cells_are_valid_and_distinct() {
    let [none, wide, high] = [(0, 0), (1, 0), (0, 1)].map(|(w, h)| Grid::new(w, h).unwrap());
    assert!(none != wide && none != high && wide != high);
    assert_eq!(high.to_rows().unwrap(), [[false; 0]]);
    assert_eq!(high.live_cells().count(), 0);
    assert_eq!(high.neighbor_count(0, 0, Edges::Wrap), 0);
}

#[test]
fn neighbours_are_counted_across_wrapped_edges_only() {
    let board = grid(&["XX.X", ".X..", "X..X"]);
    let counts = |edges| [(0, 0), (1, 1), (3, 2)].map(|(x, y)| board.neighbor_count(x, y, edges));
    assert_eq!([Edges::Dead, Edges::Wrap].map(counts), [[2, 3, 0], [5, 3, 3]]);
}

#[test]
fn paste_and_crop() {
    let mut board = grid(&["XXXX", "XXXX", "XXXX"]);
    board.paste(&grid(&[".X", ".."]), 2, 1).unwrap();
    assert_eq!(board, grid(&["XXXX", "XX.X", "XX.."]));

    let part = board.crop(1, 1, 3, 2).unwrap();
    assert_eq!(part.live_cells().collect::<Vec<_>>(), [(0, 0), (2, 0), (0, 1)]);
    assert_eq!((part.width(), part.height(), part.population()), (3, 2, 3));
}

#[test]
fn reaching_outside_changes_nothing() {
    let mut board = grid(&["..", "X."]);
    assert!(!board.get(2, 0) && !board.get(usize::MAX, usize::MAX));
    assert_eq!(board.neighbor_count(usize::MAX, usize::MAX, Edges::Dead), 0);
    for outcome in [
        board.set(2, 0, true),
        board.set(0, usize::MAX, true),
        board.paste(&grid(&["XX"]), 1, 0),
        board.crop(1, 1, 1, usize::MAX).map(drop),
    ] {
        assert!(matches!(outcome, Err(Error::OutOfBounds { .. })));
    }
    assert_eq!(board, grid(&["..", "X."]));
}

#[test]
fn impossible_sizes_are_errors() {
    assert!(matches!(Grid::new((1 << 31) + 1, 0), Err(Error::SideTooLong { .. })));
    assert!(matches!(Grid::new(1 << 31, 1 << 31), Err(Error::OutOfMemory { .. })));
    assert!(matches!(Grid::new(1 << 30, 1 << 30), Err(Error::OutOfMemory { .. })));
}
