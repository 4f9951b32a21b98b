//! One generation of rows of bools.

use std::hint::black_box;

use crate::boards::soup;
use crate::pairs::{Pairs, timer};

pub fn groups(pairs: &mut Pairs) {
    let rows_of = |side| soup(side, side, 1).to_grid().unwrap().to_rows().unwrap();
    for side in [3, 8, 32, 64, 256, 700, 1000, pairs.scaled(4000, 40)] {
        pairs.add("step-board-vs-clone", &side.to_string(), || {
            let (rows, same) = (rows_of(side), rows_of(side));
            let step = |rows: &[Vec<bool>]| life_fast::step_board(black_box(rows), 1).unwrap();
            assert!(step(&rows) == life_core::step_board(&rows).unwrap());
            (timer(move || step(&rows)), timer(move || black_box(&same).clone()))
        });
    }
    pairs.add("reference-vs-nested-loop", "1000", || {
        let (rows, same) = (rows_of(1000), rows_of(1000));
        let step = |rows: &[Vec<bool>]| life_core::step_board(black_box(rows)).unwrap();
        assert!(step(&rows) == nested_loop(&rows));
        (timer(move || step(&rows)), timer(move || nested_loop(black_box(&same))))
    });
}

/// The Game of Life as most people first write it.
fn nested_loop(rows: &[Vec<bool>]) -> Vec<Vec<bool>> {
    let (width, height) = (rows[0].len(), rows.len());
    let mut next = vec![vec![false; width]; height];
    for y in 0..height {
        for x in 0..width {
            let mut around = 0;
            for row in &rows[y.saturating_sub(1)..height.min(y + 2)] {
                for &cell in &row[x.saturating_sub(1)..width.min(x + 2)] {
                    around += u8::from(cell);
                }
            }
            next[y][x] = (around == 3) | (around == 4) & rows[y][x];
        }
    }
    next
}
