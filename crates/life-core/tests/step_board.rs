//! The bool-grid API and the reference, against answers that were worked out elsewhere.

use life_core::{B0, Board, Edges, Engine, Error, Grid, Reference, step_board};

fn rows_with(height: usize, width: usize, live: &[(usize, usize)]) -> Vec<Vec<bool>> {
    (0..height)
        .map(|row| (0..width).map(|column| live.contains(&(row, column))).collect())
        .collect()
}

#[test]
fn a_board_of_14_rows_and_10_columns() {
    let before = [(1, 3), (1, 4), (2, 4), (7, 3), (7, 4), (8, 2), (8, 3), (9, 5), (10, 4)];
    let after =
        [(1, 3), (1, 4), (2, 3), (2, 4), (7, 2), (7, 3), (7, 4), (8, 2), (8, 3), (9, 3), (9, 4)];
    assert_eq!(step_board(&rows_with(14, 10, &before)).unwrap(), rows_with(14, 10, &after));
}

#[test]
fn empty_boards_keep_their_shape() {
    for (height, width) in [(0, 0), (1, 0), (3, 0), (1, 1), (1, 70), (5, 2)] {
        let rows = rows_with(height, width, &[]);
        assert_eq!(step_board(&rows).unwrap(), rows);
    }
}

#[test]
fn the_error_for_ragged_rows_gives_the_row_and_both_lengths() {
    let error = step_board(&[vec![true; 3], vec![true; 3], vec![true; 2]]).unwrap_err();
    assert!(matches!(error, Error::RaggedRows { row: 2, expected: 3, found: 2 }));
    assert_eq!(error.to_string(), "row 2 has length 2, but row 0 has length 3");
}

#[test]
fn all_512_neighbourhoods_follow_the_three_rules() {
    for cells in 0..512_u32 {
        let rows = [0, 3, 6].map(|row| [0, 1, 2].map(|column| cells >> (row + column) & 1 == 1));
        let neighbors = (cells & 0b111_101_111).count_ones();
        let expected = matches!((rows[1][1], neighbors), (true, 2 | 3) | (false, 3));
        assert_eq!(step_board(&rows).unwrap()[1][1], expected, "{rows:?}");
    }
}

/// OEIS A134963.
#[test]
fn the_number_of_square_boards_that_die_in_one_step_is_as_published() {
    for (side, expected) in [(1, 2), (2, 11), (3, 51), (4, 860)] {
        let dies = |&cells: &u32| {
            let row =
                |y: u32| (0..side).map(|x| cells >> (y * side + x) & 1 == 1).collect::<Vec<_>>();
            !step_board(&(0..side).map(row).collect::<Vec<_>>()).unwrap().concat().contains(&true)
        };
        assert_eq!((0..1 << (side * side)).filter(dies).count(), expected);
    }
}

#[test]
fn a_thin_torus_counts_a_cell_once_for_each_direction() {
    let count = |rows: &[&[bool]]| Grid::from_rows(rows).unwrap().neighbor_count(0, 0, Edges::Wrap);
    assert_eq!(count(&[&[true]]), 8);
    assert_eq!(count(&[&[false, true]]), 6);
    assert_eq!(count(&[&[false, false], &[false, true]]), 4);
    assert_eq!(count(&[&[true, false, false]]), 2);
}

#[test]
fn b0_is_literal_on_a_finite_board_and_cannot_be_on_the_plane() {
    let board = Board::from_rows(&[[false; 3]; 2]).unwrap().with_rule("B0/S3".parse().unwrap());
    let mut sim = Reference::new().load(board.clone()).unwrap();
    sim.advance(2).unwrap();
    // All are born; then only the corners have three neighbours, as the outside stayed dead.
    let rows = sim.snapshot().unwrap().to_grid().unwrap().to_rows().unwrap();
    assert_eq!(rows, [[true, false, true]; 2]);

    let refused = Reference::new().load(board.with_edges(Edges::Open).with_b0(B0::Literal));
    assert!(matches!(refused, Err(Error::B0OnOpenPlane(_))));
}
