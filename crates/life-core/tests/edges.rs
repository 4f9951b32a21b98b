//! Golly's grids: how they are written, and which cells are neighbours.

use life_core::{Board, Edges, Engine, Rect, Reference};

/// Each is as Golly prints it.
#[test]
fn a_grid_prints_in_its_simplest_form() {
    for (written, meant) in [
        ("t7", "wrap"),
        ("P8", "dead"),
        ("T", "open"),
        ("T0,0", "open"),
        ("T0,68", "T0,68"),
        ("p30,0", "P30,0"),
        ("T8+0,0", "T8,0"),
        ("C8", "C8,8"),
        ("T8+11,6", "T8+3,6"),
        ("T8-11,6", "T8-3,6"),
        ("K8,6", "K8,6*"),
        ("K8*+3,6", "K8*+1,6"),
        ("K8*-1,6", "K8*+1,6"),
        ("K8*+8,6", "K8*,6"),
        ("K7*+1,6", "K7*,6"),
        ("S8", "S8"),
    ] {
        assert_eq!(Edges::parse_grid(written).unwrap().0.to_string(), meant);
    }
}

#[test]
fn an_impossible_grid_is_refused_with_the_reason() {
    for (written, words) in [
        ("T8+1,6+1", "only one side may have a shift"),
        ("T8+1,0", "a side of 0"),
        ("C0,8", "a side of 0"),
        ("K8+1,6*", "the side with the star"),
        ("K8*,6*", "only one side may have a star"),
        ("T8*,6", "only a Klein bottle"),
        ("P8+1,6", "only a torus or a Klein bottle"),
        ("S8,8", "one side"),
        ("Q8,8", "expected"),
        ("K8*,-6", "expected"),
        ("K99999999999*,6", "too large"),
    ] {
        let message = Edges::parse_grid(written).unwrap_err().to_string();
        assert!(message.contains(words), "{written}: {message}");
    }
}

#[test]
fn what_lies_above_to_the_right_and_at_the_corner() {
    let outside = [(1, -1), (6, 1), (-1, -1)];
    for (grid, seen) in [
        ("T6+2,6", [(5, 5), (0, 1), (3, 5)]),
        ("T6,6+2", [(1, 5), (0, 3), (5, 3)]),
        ("K6*,6", [(4, 5), (0, 1), (0, 5)]),
        ("K6*+1,6", [(3, 5), (0, 1), (5, 5)]),
        ("K6,6*", [(1, 5), (0, 4), (5, 0)]),
        ("C6,6", [(4, 5), (0, 4), (0, 0)]),
        ("S6", [(0, 1), (1, 5), (0, 0)]),
        ("T0,6", [(1, 5), (6, 1), (-1, 5)]),
    ] {
        let (edges, board): (Edges, _) = (grid.parse().unwrap(), Rect::new(10, -20, 6, 6));
        let found = outside.map(|(x, y)| edges.locate(board, x + 10, y - 20));
        assert_eq!(found, seen.map(|(x, y)| Some((x + 10, y - 20))), "{grid}");
    }
}

#[test]
fn a_board_of_another_size_than_its_surface_is_refused() {
    let board = Board::soup(8, 7, 0.5, 1).unwrap().with_edges("K8*,6".parse().unwrap());
    let message = Reference::new().load(board).err().unwrap().to_string();
    assert!(message.contains("K8*,6") && message.contains("another size"), "{message}");
}
