//! Tests of the public API, and the helpers that they share.

mod accounting;
mod known_answers;
mod late_meetings;
mod other_rules;
mod search;

use std::collections::BTreeSet;

use life_census::{Identity, identify};
use life_core::{Board, Engine, View};
use life_fast::Sparse;

type Cells = BTreeSet<(i64, i64)>;

const BLOCK: &str = "2o$2o!";
/// It flies to the south-east.
const GLIDER: &str = "bo$2bo$3o!";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                          2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// A pattern as RLE or as an apgcode.
fn read(text: &str) -> Board {
    life_formats::read(text.as_bytes()).unwrap().board
}

fn cells_of<'a>(board: impl Into<View<'a>>) -> Cells {
    let runs = board.into().runs().map(Result::unwrap);
    runs.flat_map(|run| run.area().columns().map(move |x| (x, run.y))).collect()
}

/// Several patterns, each with its top-left at a place.
fn arranged<const N: usize>(patterns: [(&str, i64, i64); N]) -> Board {
    let placed = |(text, x, y)| cells_of(&read(text).with_position(x, y).unwrap());
    Board::from_cells(patterns.into_iter().flat_map(placed)).unwrap()
}

fn stepped(board: Board, generations: u64) -> Board {
    let mut sim = Sparse::new().load(board).unwrap();
    sim.advance(generations).unwrap();
    sim.snapshot().unwrap()
}

#[track_caller]
fn lifespan_of(board: &Board) -> u64 {
    match identify(board).unwrap() {
        Identity::Settles { lifespan, .. } => lifespan,
        other => panic!("{other:?}"),
    }
}
