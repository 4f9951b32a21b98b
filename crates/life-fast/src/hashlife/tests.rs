//! HashLife against the reference, on each back end and with each way of interrupting a step.

use std::ops::ControlFlow;

use life_core::{Board, Edges, Engine, Error, MemoryBudget, Rect, Simulation};
use proptest::prelude::*;

use super::{HashLife, Tuning};
use crate::testing::*;
use crate::{Backend, Dense, Sparse};

fn on_each_backend() -> impl Iterator<Item = HashLife> {
    Backend::available().map(|backend| HashLife::new().with_backend(backend))
}

/// Divides every list between threads, and pauses after a few questions.
fn always_pausing(chunk: usize, work_per_slice: u64) -> HashLife {
    let tuning = Tuning {
        chunk,
        words_for_threads: 0,
        questions_for_threads: 0,
        work_for_threads: 0,
        work_per_slice,
        ..Tuning::DEFAULT
    };
    HashLife { tuning, ..HashLife::new() }
}

fn pattern(picture: &str, turn: u8, at: (i64, i64)) -> Board {
    Board::from_cells(cells_of(picture, turn, at)).unwrap()
}

fn after(engine: &dyn Engine, board: &Board, generations: u64) -> Board {
    let mut sim = engine.load(board.clone()).unwrap();
    sim.advance(generations).unwrap();
    sim.snapshot().unwrap()
}

#[test]
fn each_span_of_the_kernel_and_the_levels_above_is_right() {
    let soup = Board::soup(64, 64, 0.4, 1).unwrap().with_edges(Edges::Wrap);
    for board in [soup.clone().with_rule(parity_rule()), soup] {
        check_engines(on_each_backend(), &script(&board, (0..=34).map(Advance)), &POOLS[..1]);
    }
}

#[test]
fn a_torus_of_any_two_powers_of_two_wraps() {
    for (width, height) in (0..8).flat_map(|a| (0..8).map(move |b| (1 << a, 1 << b))) {
        let soup = Board::soup(width, height, 0.4, width + height).unwrap();
        let board = soup.with_position(-3, 5).unwrap().with_edges(Edges::Wrap);
        let calls = [Advance(1), write_soup(Rect::new(-3, 5, 3, 3), 1), Advance(37)];
        script(&board.with_rule(parity_rule()), calls).check(&HashLife::new()).unwrap();
    }
}

#[test]
fn a_glider_goes_around_a_huge_thin_torus() {
    let torus = Rect::new(0, 0, 1 << 31, 8);
    let at = |x| pattern(GLIDER, 0, (x, 0)).with_bounds(torus).unwrap().with_edges(Edges::Wrap);
    let end = after(&HashLife::new(), &at(0), (1 << 50) + 4 * 800);
    assert!(end.runs().flatten().eq(at(800).runs().flatten()));
}

#[test]
fn other_boards_are_refused_by_name() {
    let soup = |width, edges| Board::soup(width, 8, 0.5, 0).unwrap().with_edges(edges);
    for (board, words) in [
        (soup(8, Edges::Dead), "dead edges"),
        (soup(12, Edges::Wrap), "12x8 torus"),
        (soup(0, Edges::Wrap), "0x8 torus"),
        (soup(8, "S8".parse().unwrap()), "S8"),
        (soup(8, "T0,8".parse().unwrap()), "T0,8"),
        (soup(8, Edges::Wrap).with_rule("B0/S".parse().unwrap()), "B0"),
    ] {
        let outcome = HashLife::new().load(board);
        assert!(matches!(outcome, Err(Error::Unsupported(why)) if why.contains(words)), "{words}");
    }
    let too_large = HashLife::new()
        .load(Board::soup(1 << 31, 1 << 31, 0.5, 0).unwrap().with_edges(Edges::Wrap));
    assert!(matches!(too_large, Err(Error::OutOfMemory { .. })));
}

#[test]
fn each_cell_can_be_read() {
    let soup = Board::soup(70, 40, 0.4, 1).unwrap().with_position(-33, -9).unwrap();
    check_each_cell(&HashLife::new(), &soup.with_edges(Edges::Open));
}

#[test]
fn a_glider_is_in_its_place_after_any_count() {
    for generations in [(1 << 62) - 4, 0x5555_5555_5555_5554, 1_000_000_000_000_000_000] {
        let mut sim = HashLife::new().load(pattern(GLIDER, 0, (0, 0))).unwrap();
        sim.advance(generations).unwrap();
        let distance = (generations / 4) as i64;
        compare(&*sim, &pattern(GLIDER, 0, (distance, distance)).with_generation(generations))
            .unwrap();
    }
}

#[test]
fn a_population_beyond_64_bits_is_exact() {
    // Under this rule a cell becomes eight copies of itself, 2^k cells apart after 2^k generations.
    // So after 2^k - 1 it has the population that OEIS A246035 gives: (5 × 4^k ± 2^(k+1)) / 3.
    let cell = Board::from_cells([(0, 0)]).unwrap().with_rule("B1357/S1357".parse().unwrap());
    let population = |k: u32| (5 * 4_i128.pow(k) + (-2_i128).pow(k + 1)) / 3;
    for k in 1..6 {
        let by_tiles = after(&Dense::new(), &cell, (1 << k) - 1).population().unwrap();
        assert_eq!(i128::from(by_tiles), population(k), "{k}");
    }
    let mut sim = HashLife::new().load(cell).unwrap();
    sim.advance((1 << 40) - 1).unwrap();
    assert_eq!((sim.exact_population(), sim.population()), (population(40) as u128, u64::MAX));
}

#[test]
fn a_ship_stops_at_the_last_generation_on_the_plane() {
    for turn in 0..4 {
        let mut sim =
            HashLife::new().load(pattern(SPACESHIP, turn * 2 + turn % 2, (0, 0))).unwrap();
        assert!(matches!(sim.advance(u64::MAX), Err(Error::BeyondPlane)));
        let mut reference = life_core::Reference::new().load(sim.snapshot().unwrap()).unwrap();
        assert!(matches!(reference.advance(1), Err(Error::BeyondPlane)));
    }
    // A pattern that stays beside the end is not slowed by it.
    let block = pattern(BLOCK, 0, ((1 << 62) - 2, -(1 << 62)));
    compare(
        &*HashLife::new().load(after(&HashLife::new(), &block, 1 << 63)).unwrap(),
        &block.with_generation(1 << 63),
    )
    .unwrap();
}

#[test]
fn a_long_step_is_collected_many_times_within_the_budget_for_chaos() {
    const BUDGET: u64 = 400_000;
    let soup = Board::soup(300, 300, 0.5, 3).unwrap().with_edges(Edges::Open);
    let expected = after(&Sparse::new(), &soup, 5000);
    for pool in &POOLS[..3] {
        let (engine, budget) = (always_pausing(256, u64::MAX), MemoryBudget::bytes(BUDGET));
        let mut sim = engine.start((&soup).into(), budget, budget).unwrap();
        pool.install(|| sim.advance(5000)).unwrap();
        compare(&sim, &expected).unwrap();
        // Each 400 of work has made a node of at least 32 bytes.
        assert!(sim.bytes() <= BUDGET && sim.work() / 400 * 32 > 2 * BUDGET, "{}", sim.work());
    }
}

/// Reading a large tree frees the indexes, while threads have numbers reserved.
#[test]
fn reading_between_steps_changes_nothing_for_chaos() {
    let soup = Board::soup(512, 512, 0.5, 3).unwrap().with_edges(Edges::Wrap);
    let mut sim = always_pausing(256, u64::MAX).load_with(soup.clone(), &within(600_000)).unwrap();
    let mut dense = Dense::new().load(soup).unwrap();
    for generations in (1..40).cycle().take(600) {
        POOLS[2].install(|| sim.advance(generations)).and(dense.advance(generations)).unwrap();
        assert_eq!(sim.population(), dense.population());
    }
    compare(&*sim, &dense.snapshot().unwrap()).unwrap();
}

#[test]
fn a_pattern_that_outgrows_the_budget_stops_on_a_whole_generation() {
    let seed = Board::soup(20, 20, 0.3, 1).unwrap().with_edges(Edges::Open);
    let seed = seed.with_rule("B2/S".parse().unwrap());
    let mut sim = HashLife::new().load_with(seed.clone(), &within(60_000)).unwrap();
    assert!(matches!(sim.advance(1 << 40), Err(Error::OutOfMemory { budget: Some(60_000), .. })));
    assert!(sim.generation() > 50, "{}", sim.generation());
    let expected = after(&Dense::new(), &seed, sim.generation());
    compare(&*sim, &expected).unwrap();

    let too_much = soup_window(Rect::new(0, 0, 1000, 1000), 1);
    assert!(matches!(sim.write_window(&too_much), Err(Error::OutOfMemory { .. })));
    compare(&*sim, &expected).unwrap();
}

#[test]
fn a_step_is_cancelled_in_its_middle_and_goes_on_from_there() {
    let soup = Board::soup(128, 128, 0.5, 1).unwrap().with_edges(Edges::Wrap);
    let work_with = |flow| {
        let mut sim = always_pausing(4, 2000)
            .start((&soup).into(), MemoryBudget::UNLIMITED, MemoryBudget::UNLIMITED)
            .unwrap();
        let mut cancellations = 0;
        while sim.advance_with(200 - sim.generation(), &mut |_| flow).is_err() {
            assert_eq!(sim.generation(), 0);
            cancellations += 1;
        }
        let work = sim.work();
        compare(&sim, &after(&Dense::new(), &soup, 200)).unwrap();
        (cancellations, work)
    };
    let [(many, work), (none, least)] = [ControlFlow::Break(()), ControlFlow::Continue(())]
        .map(|flow| POOLS[0].install(|| work_with(flow)));
    assert!(many > 10 && none == 0 && work == least, "{many} {work} {least}");
}

#[test]
fn making_room_is_cancelled_at_any_point_for_chaos() {
    let soup = Board::soup(128, 128, 0.5, 2).unwrap().with_edges(Edges::Wrap);
    let tuning = Tuning { nodes_per_poll: 64, ..Tuning::DEFAULT };
    let mut sim =
        HashLife { tuning, ..HashLife::new() }.load_with(soup.clone(), &within(500_000)).unwrap();
    let (mut dense, mut cancellations) = (Dense::new().load(soup).unwrap(), 0);
    for reports in (0..400).step_by(3).cycle().take(400) {
        let mut reports_left = 0..reports;
        let outcome = sim.advance_with(700, &mut |_| match reports_left.next() {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        });
        cancellations += u32::from(outcome.is_err());
        dense.advance(sim.generation() - dense.generation()).unwrap();
        compare(&*sim, &dense.snapshot().unwrap()).unwrap();
        // A board that has settled would need no more room.
        let fresh = soup_window(Rect::new(0, 0, 128, 64), sim.generation());
        sim.write_window(&fresh).and(dense.write_window(&fresh)).unwrap();
    }
    assert!(cancellations > 100 && sim.generation() > 5000, "{cancellations} {}", sim.generation());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn soups_match_the_reference((board, calls) in any_soup_for_hashlife(150)) {
        let engine = |backend| HashLife::new().with_backend(backend);
        let engines = backends_for(board.rule(), board.b0()).map(engine);
        check_engines(engines, &script(&board, calls), &POOLS[..1]);
    }

    #[test]
    fn soups_match_the_reference_while_threads_pause_and_collect(
        (board, calls) in any_soup_for_hashlife(200),
        (chunk, work_per_slice) in (1..20_usize, 1..100_000_u64),
        (budget, pool) in (14_000..50_000_u64, 0..4_usize),
    ) {
        let (script, engine) = (script_within(budget, &board, calls), always_pausing(chunk, work_per_slice));
        if let Err(mismatch) = POOLS[pool].install(|| script.check(&engine)) {
            prop_assert!(mismatch.is_over_budget() && budget < 30_000, "{mismatch}");
        }
    }
}
