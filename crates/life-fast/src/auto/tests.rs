//! Change-overs and jumps, against the reference.

use life_core::{
    Board, Edges, Engine, Error, LoadOptions, MemoryBudget, Rect, Reference, Simulation,
};
use proptest::prelude::*;

use super::{Auto, Tuning};
use crate::testing::*;
use crate::{Dense, Sparse};

/// Changes over at every review, whatever the board is like.
fn always_switching(check_interval: u64, hash_interval: u64) -> Auto {
    let tuning = Tuning {
        dense_check_interval: check_interval,
        sparse_check_interval: check_interval,
        backoff: 1,
        small_tiles: 0.0,
        speedup_for_sparse: 0.0,
        speedup_for_dense: 0.0,
        hash_interval,
    };
    Auto { tuning }
}

fn hashing_every(hash_interval: u64) -> Auto {
    Auto { tuning: Tuning { hash_interval, ..Tuning::DEFAULT } }
}

fn is_dense(sim: &dyn Simulation) -> bool {
    sim.engine_name().starts_with("dense")
}

fn within(bytes: u64) -> LoadOptions {
    LoadOptions::default().with_memory(MemoryBudget::bytes(bytes))
}

#[track_caller]
fn assert_same(a: &dyn Simulation, b: &dyn Simulation) {
    assert_eq!(a.generation(), b.generation());
    assert!(a.runs().eq(b.runs()));
}

#[test]
fn engine_switches_can_be_forced_on_all_edges() {
    for edges in [Edges::Dead, Edges::Wrap, Edges::Open] {
        let board = board_with(cells_of(R_PENTOMINO, 0, (40, 30)), (99, 70), edges);
        let mut sim = always_switching(3, 1000).load(board).unwrap();
        for _ in 0..6 {
            let was_dense = is_dense(&*sim);
            sim.advance(3).unwrap();
            assert_ne!(is_dense(&*sim), was_dense);
        }
    }
}

#[test]
fn it_follows_a_board_that_settles_and_is_stirred_again() {
    let board = Board::soup(400, 300, 0.5, 1).unwrap().with_edges(Edges::Wrap);
    let (mut sim, mut dense) =
        (Auto::new().load(board.clone()).unwrap(), Dense::new().load(board).unwrap());
    assert!(is_dense(&*sim));
    let stir = Action::Write(Rect::new(0, 0, 400, 300), 2);
    for (action, ends_dense) in
        [(Action::Advance(6000), false), (stir, false), (Action::Advance(640), true)]
    {
        assert!(act(&mut *sim, &action) == act(&mut *dense, &action));
        assert_eq!(is_dense(&*sim), ends_dense, "{action:?}");
    }
}

#[test]
fn it_stays_dense_if_the_sparse_tiles_would_not_fit() {
    let blocks = (0..100 * 100).flat_map(|i| cells_of(BLOCK, 0, (i % 100 * 20, i / 100 * 20)));
    let board = board_with(blocks, (2000, 2000), Edges::Dead);
    for (bytes, ends_dense) in [(2 << 20, true), (8 << 20, false)] {
        let mut sim = Auto::new().load_with(board.clone(), &within(bytes)).unwrap();
        assert!(is_dense(&*sim));
        sim.advance(700).unwrap();
        assert_eq!((is_dense(&*sim), sim.population()), (ends_dense, 40_000));
    }
}

#[test]
fn it_falls_back_to_dense_before_the_sparse_tiles_take_all_the_memory() {
    let board =
        board_with([(1000, 1000)], (2000, 2000), Edges::Dead).with_rule("B12/S".parse().unwrap());
    let outcome = Sparse::new().load_with(board.clone(), &within(2_000_000)).unwrap().advance(900);
    assert!(matches!(outcome, Err(Error::OutOfMemory { .. })));

    let never_by_choice =
        Auto { tuning: Tuning { speedup_for_dense: f64::INFINITY, ..Tuning::DEFAULT } };
    let mut sim = never_by_choice.load_with(board.clone(), &within(2_000_000)).unwrap();
    let mut dense = Dense::new().load(board).unwrap();
    assert!(!is_dense(&*sim));
    sim.advance(900).unwrap();
    dense.advance(900).unwrap();
    assert_same(&*sim, &*dense);
}

#[test]
fn there_is_room_to_fall_back_even_before_the_first_check() {
    let seeds = (0..400).map(|i| (i % 20 * 100 + 50, i / 20 * 100 + 50));
    let board = board_with(seeds, (2048, 2048), Edges::Dead).with_rule("B1/S1".parse().unwrap());
    let board = board.with_bounds(Rect::new(0, 0, 4096, 2048)).unwrap();
    let mut sim = Auto::new().load_with(board.clone(), &within(3_600_000)).unwrap();
    let mut dense = Dense::new().load(board).unwrap();
    assert!(!is_dense(&*sim));
    sim.advance(50).unwrap();
    dense.advance(50).unwrap();
    assert!(is_dense(&*sim));
    assert_same(&*sim, &*dense);
}

#[test]
fn a_far_edit_does_not_stretch_the_dense_area() {
    let soup = Board::soup(1500, 1500, 0.5, 1).unwrap().with_edges(Edges::Open);
    let mut sim = Auto::new().load(soup).unwrap();
    assert!(is_dense(&*sim));
    sim.set(30_000, 30_000, true).unwrap();
    assert!(!is_dense(&*sim) && sim.get(30_000, 30_000));
}

#[test]
fn a_jump_lands_on_the_right_phase_and_an_edit_forgets_the_period() {
    // The glider is round this torus in 4 × 7 × 9 generations, and the large board is sparse.
    let glider = board_with(cells_of(GLIDER, 0, (0, 0)), (7, 9), Edges::Wrap);
    let things = [(PULSAR_SEED, 0), (BLINKER, 40), (ROW_OF_TEN, 80)];
    let ash = things.into_iter().flat_map(|(picture, x)| cells_of(picture, 0, (x, 0)));
    let flicker = Board::soup(5, 4, 0.0, 0).unwrap().with_rule("B0/S".parse().unwrap());
    for (board, period) in [(glider, 252), (Board::from_cells(ash).unwrap(), 30), (flicker, 2)] {
        for (engine, far) in
            [Auto::new(), hashing_every(3), hashing_every(7)].into_iter().zip(1 << 50..)
        {
            let (mut sim, mut slow) = (
                engine.load(board.clone()).unwrap(),
                Reference::new().load(board.clone()).unwrap(),
            );
            sim.advance(far).unwrap();
            slow.advance(2 * period + far % period).unwrap();
            assert!(sim.runs().eq(slow.runs()) && sim.generation() == far);
            assert!(sim.generations_skipped() > far / 2);

            for action in [Action::Write(Rect::new(0, 0, 5, 4), 3), Action::Advance(1000)] {
                assert!(act(&mut *sim, &action).cells == act(&mut *slow, &action).cells);
            }
        }
    }
}

#[test]
fn a_hash_that_matches_is_not_believed() {
    // The sparse engine hashes only what moves, so a new block goes unnoticed.
    let things = [(FIGURE_EIGHT, (20, 12)), (BLOCK, (210, 10))];
    let board =
        Board::from_cells(things.into_iter().flat_map(|(picture, at)| cells_of(picture, 0, at)));
    let mut active =
        super::active::Active::load(&Tuning::DEFAULT, board.unwrap(), MemoryBudget::UNLIMITED)
            .unwrap();
    let mut period_search = super::period::PeriodSearch::unknown(0, 80);
    // Two looks to see the hash again, and then one for each divisor of 80.
    for observe in 0..12 {
        let generations = period_search.next_due() - active.sim().generation();
        active.sim_mut().advance(generations).unwrap();
        period_search.observe(&active, MemoryBudget::UNLIMITED);
        if observe == 1 {
            assert!(matches!(period_search, super::period::PeriodSearch::Proving { .. }));
            cells_of(BLOCK, 0, (300, 10))
                .for_each(|(x, y)| active.sim_mut().set(x, y, true).unwrap());
        }
    }
    assert_eq!(period_search.jumpable(1 << 40), 0);
}

#[test]
fn short_steps_jump_too_once_the_period_is_known() {
    // The glider is round this torus in 4 × 79 generations.
    let glider = board_with(cells_of(GLIDER, 0, (0, 0)), (79, 79), Edges::Wrap);
    let mut sim = Auto::new().load(glider).unwrap();
    sim.advance(1_000_000).unwrap();
    let skipped = sim.generations_skipped();
    sim.advance(316).unwrap();
    assert_eq!(sim.generations_skipped() - skipped, 316);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn ships_oscillators_and_ash_match_the_reference(
        (board, actions) in any_menagerie(),
        (check_interval, hash_interval) in (1..30_u64, 1..13_u64),
        pool in 0..2_usize,
    ) {
        let engines = [Auto::new(), hashing_every(hash_interval), always_switching(check_interval, hash_interval)];
        compare(engines, &board, &actions, &POOLS[pool..=pool]);
    }

    #[test]
    fn small_soups_that_repeat_match_the_reference(
        (board, actions) in any_case((0..14_u64, 0..14_u64), 400),
        rule in any_rule(),
        wrap in any::<bool>(),
        (check_interval, hash_interval) in (1..90_u64, 1..13_u64),
    ) {
        let board = board.with_rule(rule).with_edges(if wrap { Edges::Wrap } else { Edges::Dead });
        compare([hashing_every(hash_interval), always_switching(check_interval, hash_interval)], &board, &actions, &POOLS[..1]);
    }
}
