//! Recomputes every digest of every workload without `life-fast`, which takes several minutes.

use life_conformance::{Workload, extra_workloads, workloads};
use life_core::{Board, Edges, Engine, Reference};
use life_fast::Dense;
use rayon::prelude::*;

use crate::plain;
use crate::programs::Bench;

pub fn report(bench: &Bench) {
    extra_workloads().iter().for_each(check_on_a_small_board);
    if !bench.is_timing {
        return;
    }
    let all = [workloads(), extra_workloads()].concat();
    let stops = all.par_iter().flat_map(|one| one.stops.par_iter().map(move |stop| (one, stop)));
    let wrong = stops.filter(|(Workload { name, board, .. }, stop)| {
        let digest = match board.edges() {
            Edges::Open => digest_after(&Reference::new(), board, stop.generations),
            _ => plain::digest_after(board, stop.generations),
        };
        let verdict = if digest == stop.digest { "as recorded" } else { "NOT AS RECORDED" };
        println!("{digest}  {name} at {}: {verdict}", stop.generations);
        digest != stop.digest
    });
    assert_eq!(wrong.count(), 0, "some digests are not as recorded");
}

/// Checks the plain stepper and `dense` against the reference, on a small soup like the workload's.
fn check_on_a_small_board(Workload { name, board, .. }: &Workload) {
    let shrunk = |side: u64| if side > 300 { 150 + side % 173 } else { side };
    let soup = Board::soup(shrunk(board.bounds().width), shrunk(board.bounds().height), 0.5, 0);
    let small = soup.unwrap().with_rule(board.rule()).with_edges(board.edges());
    let expected = digest_after(&Reference::new(), &small, 9);
    assert_eq!(plain::digest_after(&small, 9), expected, "the plain stepper on {name}");
    assert_eq!(digest_after(&Dense::new(), &small, 9), expected, "dense on {name}");
}

fn digest_after(engine: &dyn Engine, board: &Board, generations: u64) -> String {
    let mut sim = engine.load(board.clone()).unwrap();
    sim.advance(generations).unwrap();
    life_formats::digest(&sim).unwrap()
}
