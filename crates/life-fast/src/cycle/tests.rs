//! The search, checked against keeping every generation.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::quality::FixedState;
use life_core::{Board, Edges, Engine, Error, LoadOptions, MemoryBudget, Reference, Run};
use proptest::prelude::*;
use proptest::sample::select;

use super::{Cycle, CycleSearch, HASH_INTERVAL};
use crate::testing::*;
use crate::{Auto, engines};

/// The cycle, if it is complete within `limit` generations, and the last generation with its cells.
type Answer = (Option<Cycle>, u64, Vec<Run>);

fn by_keeping_every_board(board: &Board, limit: u64) -> Answer {
    let (mut sim, mut seen) = (Reference::new().load(board.clone()).unwrap(), HashMap::new());
    loop {
        let (now, cells): (_, Vec<Run>) = (sim.generation(), sim.runs().collect());
        let cycle = seen.insert((cells.clone(), board.b0().background(board.rule(), now)), now);
        if cycle.is_some() || now == board.generation() + limit {
            let cycle = cycle.map(|since| Cycle { stable_since: since, period: now - since });
            return (cycle, now, cells);
        }
        sim.advance(1).unwrap();
    }
}

/// Keeps only the bits of `mask`, to make different boards share a hash.
struct Weak<H>(H, u64);

impl BuildHasher for Weak<FixedState> {
    type Hasher = Weak<<FixedState as BuildHasher>::Hasher>;

    fn build_hasher(&self) -> Self::Hasher {
        Weak(self.0.build_hasher(), self.1)
    }
}

impl<H: Hasher> Hasher for Weak<H> {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finish() & self.1
    }
}

/// The hashes have `bits` bits at the first try, and more at each one after.
fn search(board: &Board, limit: Option<u64>, interval: u64, mut bits: u32) -> Answer {
    let engine = Auto::new();
    let mut search = CycleSearch::new(&engine, board.clone()).unwrap();
    if let Some(limit) = limit {
        search = search.with_limit(limit);
    }
    let hasher = || {
        let mask = 1_u64.checked_shl(bits).unwrap_or(0).wrapping_sub(1);
        bits += 4;
        Weak(FixedState::default(), mask)
    };
    let outcome = search.run_hashing(&mut |_| ControlFlow::Continue(()), interval, hasher).unwrap();
    (outcome.cycle, outcome.simulation.generation(), outcome.simulation.runs().collect())
}

#[test]
fn known_periods_and_lifespans_on_every_engine() {
    const DIEHARD: &str = "......X. XX...... .X...XXX";
    let open = |picture| Board::from_cells(cells_of(picture, 0, (-3, 5))).unwrap();
    let torus = board_with(cells_of("..XXX XXX..", 0, (0, 0)), (8, 8), Edges::Wrap);
    let mut engines: Vec<_> = engines().into_iter().map(|info| info.engine).collect();
    engines.push(Arc::new(Reference::new()));
    for (board, stable_since, period) in [
        (open(""), 0, 1),
        (open(BLOCK), 0, 1),
        (open(BLINKER).with_generation(7), 7, 2),
        (open(MOLD), 0, 4),
        (open(ROW_OF_TEN), 2, 15),
        (open(DIEHARD), 130, 1),
        (torus, 0, 48),
    ] {
        for engine in &engines {
            let outcome = CycleSearch::new(&**engine, board.clone()).unwrap().run().unwrap();
            assert_eq!(outcome.cycle, Some(Cycle { stable_since, period }), "{}", engine.name());
            assert_eq!(outcome.simulation.generation(), stable_since + period);
        }
    }
}

#[test]
fn a_glider_goes_round_a_torus_in_four_times_the_least_common_multiple() {
    let board = board_with(cells_of(GLIDER, 0, (0, 0)), (101, 103), Edges::Wrap);
    let cycle = CycleSearch::new(&Auto::new(), board).unwrap().run().unwrap().cycle;
    assert_eq!(cycle, Some(Cycle { stable_since: 0, period: 4 * 101 * 103 }));
}

#[test]
fn the_limit_is_reached_again_from_the_start_if_a_copy_does_not_fit() {
    let board = Board::soup(130, 700, 0.5, 1).unwrap().with_rule("B34/S34".parse().unwrap());
    let engine = Reference::new();
    let options = LoadOptions::default().with_memory(MemoryBudget::bytes(47_000));
    let search = CycleSearch::new_with(&engine, board.clone(), &options).unwrap();
    let outcome = search.with_limit(9).run().unwrap();
    assert!(outcome.simulation.runs().eq(by_keeping_every_board(&board, 9).2));
}

#[test]
fn a_busy_board_reaches_its_limit_and_goes_no_further() {
    let board = Board::soup(300, 300, 0.5, 1).unwrap().with_rule("B34/S34".parse().unwrap());
    let (engine, mut shown) = (Auto::new(), Vec::new());
    let search = CycleSearch::new(&engine, board.clone()).unwrap().with_limit(150);
    let outcome = search.run_with(&mut |sim| {
        shown.push(sim.generation());
        ControlFlow::Continue(())
    });
    assert!(shown.is_sorted() && shown.last() == Some(&150), "{shown:?}");
    assert!(outcome.unwrap().simulation.runs().eq(by_keeping_every_board(&board, 150).2));
}

#[test]
fn the_square_hash_does_not_rule_out_a_cycle_that_has_just_closed() {
    // The glider crosses the hashed square, in the middle, before and after the limit.
    let blocks =
        [(0, 0), (158, 158)].into_iter().flat_map(|(x, y)| cells_of(BLOCK, 0, (x, 158 - y)));
    let cells = blocks.chain(cells_of(GLIDER, 0, (15, 15))).map(|(x, y)| (x + 20, y + 20));
    let board = board_with(cells, (200, 200), Edges::Wrap);
    for (limit, period) in [(799, None), (800, Some(800)), (811, Some(800))] {
        let found = search(&board, Some(limit), 7, 64);
        assert_eq!(found.0.map(|cycle| cycle.period), period);
    }
}

#[test]
fn the_ends_of_the_count_and_of_the_plane() {
    let engine = Auto::new();
    let run =
        |board: &Board, limit| CycleSearch::new(&engine, board.clone())?.with_limit(limit).run();
    let blinker = Board::from_cells(cells_of(BLINKER, 0, (0, 0))).unwrap().with_generation(1);
    assert_eq!(run(&blinker, u64::MAX).unwrap().cycle.map(|cycle| cycle.period), Some(2));
    for limit in [3, 5, 9] {
        let outcome = run(&blinker.clone().with_generation(u64::MAX - 5), limit);
        assert!(matches!(outcome, Err(Error::GenerationOverflow)), "{outcome:?}");
    }
    let leaving = Board::from_cells(cells_of(GLIDER, 0, ((1 << 62) - 200, 0))).unwrap();
    assert_eq!(run(&leaving, 785).unwrap().simulation.generation(), 785);
}

#[test]
fn each_stop_is_shown_with_its_true_board() {
    let board = Board::soup(24, 24, 0.4, 3).unwrap().with_generation(5);
    let (mut shown, engine) = (HashMap::new(), Auto::new());
    let search =
        CycleSearch::new(&engine, board.clone()).unwrap().with_stops(|now| now / 7 * 7 + 7);
    let outcome = search.run_with(&mut |sim| {
        shown.insert(sim.generation(), sim.runs().collect::<Vec<_>>());
        ControlFlow::Continue(())
    });
    let (cycle, last, _) = by_keeping_every_board(&board, 10_000);
    assert!(outcome.unwrap().cycle == cycle && last > 70);

    let mut reference = Reference::new().load(board).unwrap();
    for stop in (7..=last).step_by(7) {
        reference.advance(stop - reference.generation()).unwrap();
        assert_eq!(shown.get(&stop), Some(&reference.runs().collect()), "{stop}");
    }
}

#[test]
fn an_endless_search_can_be_cancelled() {
    let (engine, glider) = (Auto::new(), Board::from_cells(cells_of(GLIDER, 0, (0, 0))).unwrap());
    let outcome = CycleSearch::new(&engine, glider).unwrap().run_with(&mut |sim| {
        if sim.generation() < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(outcome, Err(Error::Cancelled { generation: 5000..6000 })));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_cycle_is_exact_under_any_rule_on_any_grid(
        (board, _) in any_soup_on_any_grid((1..6_u64, 1..6_u64), 0),
        (interval, bits) in (1..20_u64, select(&[2, 64])),
    ) {
        prop_assert_eq!(search(&board, Some(60), interval, bits), by_keeping_every_board(&board, 60));
    }

    #[test]
    fn the_cycle_is_exact_at_any_limit_and_with_any_hash(
        (width, height, seed) in (1..12_u64, 1..12_u64, any::<u64>()),
        (edges, rule, first) in (select(ALL_EDGES), any_rule_without_b0(), 0..5_u64),
        interval in prop_oneof![1..20_u64, Just(HASH_INTERVAL)],
        bits in prop_oneof![0..6_u32, Just(64)],
    ) {
        let soup = Board::soup(width, height, 0.4, seed).unwrap().with_generation(first);
        let board = if edges == Edges::Open { soup } else { soup.with_rule(rule) }.with_edges(edges);
        let expected = by_keeping_every_board(&board, 150);
        if expected.0.is_some() {
            prop_assert_eq!(&search(&board, None, interval, bits), &expected);
        }
        let steps = expected.1 - first;
        for limit in [0, steps / 2, steps - 1, steps, steps + 1] {
            let found = search(&board, Some(limit), interval, bits);
            prop_assert_eq!(found, by_keeping_every_board(&board, limit), "limit {}", limit);
        }
    }
}
