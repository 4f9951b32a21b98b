//! `Batch::step`, on each back end.

use life_core::Engine;
use life_fast::{Backend, Batch, Dense};

use crate::boards::{expected_bytes, soup};
use crate::pairs::{Pairs, Timer, copy_timer, timer};

pub fn groups(pairs: &mut Pairs) {
    let (many, large) = (pairs.scaled(100_000, 100), pairs.scaled(4096, 16));
    for backend in Backend::available() {
        for (boards, side, generations) in [(many, 25, 5), (1, large, 1)] {
            let name = format!("{boards}x{side}x{side}-n{generations}/{}", backend.name());
            pairs.add("batch-vs-copy", &name, || {
                let bytes = (boards * side * side) as usize;
                (batch_timer(backend, boards, side, generations), copy_timer(bytes))
            });
        }

        let generations = pairs.scaled(1000, 250);
        pairs.add(
            "batch-vs-dense",
            &format!("4096x32x32-n{generations}/{}", backend.name()),
            || {
                // This board has four times as many cells as the batch.
                let mut sim = Dense::new().with_backend(backend).load(soup(4096, 4096, 1)).unwrap();
                let dense = timer(move || sim.advance(generations / 4).unwrap());
                (batch_timer(backend, 4096, 32, generations), dense)
            },
        );
    }
}

/// A batch takes the same time whatever its cells are, so each run goes on from the last.
fn batch_timer(backend: Backend, boards: u64, side: u64, generations: u64) -> impl Timer {
    // The batch repeats this many boards in turn, so that the reference has little to step.
    const DIFFERENT: u64 = 61;
    let after = |generations| -> Vec<u8> {
        let board = |seed| expected_bytes(&soup(side, side, seed), generations);
        let different: Vec<_> = (0..boards.min(DIFFERENT)).map(board).collect();
        different.into_iter().cycle().take(boards as usize).collect::<Vec<_>>().concat()
    };
    let (batch, mut bytes) = (Batch::new(side, side).with_backend(backend), after(0));
    batch.step(&mut bytes, generations).unwrap();
    assert!(bytes == after(generations), "{batch:?}");
    timer(move || batch.step(&mut bytes, generations).unwrap())
}
