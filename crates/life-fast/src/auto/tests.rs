//! Switching between engines and skipping periods, against the reference.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use life_core::{Board, Edges, Engine, Error, MemoryBudget, Rect, Simulation, Square, View};
use proptest::prelude::*;

use super::active::Active;
use super::period::PeriodSearch;
use super::{Auto, Tuning};
use crate::testing::*;
use crate::{Backend, Dense, Sparse};

/// Switches engine at every check, whatever the board is like.
fn always_switching(check_interval: u64, hash_interval: u64) -> Auto {
    let tuning = Tuning {
        dense_check_interval: check_interval,
        sparse_check_interval: check_interval,
        backoff: 1,
        small_tiles: 0.0,
        speedup_for_sparse: 0.0,
        speedup_for_dense: 0.0,
        hash_interval,
        ..Tuning::DEFAULT
    };
    Auto { tuning, ..Auto::new() }
}

fn hashing_every(hash_interval: u64) -> Auto {
    Auto { tuning: Tuning { hash_interval, ..Tuning::DEFAULT }, ..Auto::new() }
}

fn is_dense(sim: &dyn Simulation) -> bool {
    sim.engine_name().starts_with("dense")
}

fn is_hashlife(sim: &dyn Simulation) -> bool {
    sim.engine_name().starts_with("hashlife")
}

/// Tries HashLife whenever it can, and goes back to switching between tiles after a few
/// generations.
fn always_trying(check_interval: u64, longest_trial: u64) -> Auto {
    let (Auto { backend, tuning }, longest_trial) =
        (always_switching(check_interval, 1000), Some(longest_trial));
    let tuning =
        Tuning { share_for_trials: 1e6, generations_for_trial: 20, longest_trial, ..tuning };
    Auto { backend, tuning }
}

/// Checks that the board starts sparse, and ends dense with the cells that `Dense` gives.
#[track_caller]
fn assert_falls_back(engine: Auto, board: Board, bytes: u64, generations: u64) {
    let mut sim = engine.load_with(board.clone(), &within(bytes)).unwrap();
    let mut dense = Dense::new().load(board).unwrap();
    assert!(!is_dense(&*sim));
    sim.advance(generations).and(dense.advance(generations)).unwrap();
    assert!(is_dense(&*sim));
    compare(&*sim, &dense.snapshot().unwrap()).unwrap();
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
fn it_turns_sparse_when_a_board_settles_and_dense_again_after_a_new_soup() {
    let board = Board::soup(400, 300, 0.5, 1).unwrap().with_edges(Edges::Wrap);
    let (mut sim, mut dense) =
        (Auto::new().load(board.clone()).unwrap(), Dense::new().load(board).unwrap());
    assert!(is_dense(&*sim));
    let soup = soup_window(sim.bounds(), 2);
    let mut on_both = |call: &dyn Fn(&mut dyn Simulation) -> Result<(), Error>, ends_dense| {
        call(&mut *sim).and(call(&mut *dense)).unwrap();
        compare(&*sim, &dense.snapshot().unwrap()).unwrap();
        assert_eq!(is_dense(&*sim), ends_dense);
    };
    on_both(&|sim| sim.advance(6000), false);
    on_both(&|sim| sim.write_window(&soup), false);
    on_both(&|sim| sim.advance(640), true);
}

#[test]
fn a_game_loop_is_dense_if_it_draws_the_whole_board() {
    let block_or_blinker = |i: i64| if i % 2 == 0 { BLOCK } else { BLINKER };
    let ash = (0..40 * 40)
        .flat_map(|i| cells_of(block_or_blinker(i), 0, (i % 40 * 30 + 9, i / 40 * 30 + 9)));
    let board = board_with(ash, (1200, 1200), Edges::Dead);
    let mut sim = Auto::new().load(board.clone()).unwrap();
    let mut draw = |side: u64, frames: u64, generations: u64| {
        let mut bytes = vec![0; (side * side) as usize];
        for _ in 0..frames {
            sim.advance(generations).unwrap();
            for (y, row) in (0..).zip(bytes.chunks_mut(side as usize)) {
                sim.read_bytes(Rect::new(0, y, side, 1), row).unwrap();
            }
        }
        is_dense(&*sim)
    };
    assert!(draw(1200, 700, 1));
    assert!(!draw(100, 700, 1));
    // Each of these frames jumps over a whole period, and steps nothing.
    assert!(draw(1200, 200, 2));
    compare(&*sim, &board.with_generation(1800)).unwrap();
}

#[test]
fn a_board_that_is_overwritten_again_and_again_turns_dense() {
    let area = Rect::new(0, 0, 300, 200);
    let (mut sim, soup) =
        (Auto::new().load(Board::blank(area).unwrap()).unwrap(), soup_window(area, 1));
    assert!(!is_dense(&*sim));
    (0..100).for_each(|_| sim.write_window(&soup).unwrap());
    assert!(is_dense(&*sim));
    compare(&*sim, &Board::soup(300, 200, 0.4, 1).unwrap()).unwrap();
}

#[test]
fn a_dense_board_can_be_cleared_and_refilled_within_a_tight_budget() {
    let board = Board::soup(2048, 2048, 0.4, 1).unwrap();
    let mut sim = Auto::new().load_with(board.clone(), &within(1_000_000)).unwrap();
    let blank = Board::blank(board.bounds()).unwrap();
    for source in [&blank, &blank, &board] {
        View::from(source).copy_to(&mut *sim, board.bounds().strips(0)).unwrap();
        assert!(is_dense(&*sim));
    }
    compare(&*sim, &board).unwrap();
}

#[test]
fn a_busy_board_is_dense_if_it_is_stepped_one_generation_at_a_time() {
    // A twelfth of the tiles have an oscillator.
    let oscillators =
        (0..100).flat_map(|i| cells_of(MOLD, 0, (i % 10 * 96 + 20, i / 10 * 192 + 12)));
    let board = board_with(oscillators, (960, 1920), Edges::Dead);
    let engine =
        Auto { tuning: Tuning { sparse_check_interval: 8, ..Tuning::DEFAULT }, ..Auto::new() };
    for (generations, ends_dense) in [(8, false), (1, true)] {
        let mut sim = engine.load(board.clone()).unwrap();
        assert!(!is_dense(&*sim));
        (0..16 / generations).for_each(|_| sim.advance(generations).unwrap());
        assert_eq!(is_dense(&*sim), ends_dense);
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

    let never_by_choice = Tuning { speedup_for_dense: f64::INFINITY, ..Tuning::DEFAULT };
    assert_falls_back(Auto { tuning: never_by_choice, ..Auto::new() }, board, 2_000_000, 900);
}

#[test]
fn there_is_room_to_fall_back_even_before_the_first_check() {
    let seeds = (0..400).map(|i| (i % 20 * 100 + 50, i / 20 * 100 + 50));
    let board = board_with(seeds, (4096, 2048), Edges::Dead).with_rule("B1/S1".parse().unwrap());
    assert_falls_back(Auto::new(), board, 3_600_000, 50);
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
    // The glider goes around this torus in 4 × 7 × 9 generations, and the large board is sparse.
    let glider = board_with(cells_of(GLIDER, 0, (0, 0)), (7, 9), Edges::Wrap);
    let patterns = [(PULSAR_SEED, 0), (BLINKER, 40), (ROW_OF_TEN, 80)];
    let ash = patterns.into_iter().flat_map(|(picture, x)| cells_of(picture, 0, (x, 0)));
    let flicker = Board::soup(5, 4, 0.0, 0).unwrap().with_rule("B0/S".parse().unwrap());
    for board in [glider, Board::from_cells(ash).unwrap(), flicker] {
        let engines = [Auto::new(), hashing_every(3), hashing_every(7)];
        for (engine, far) in engines.into_iter().zip(1 << 50..) {
            let mut sim = engine.load(board.clone()).unwrap();
            sim.advance(far).unwrap();
            assert!(sim.generation() == far && sim.generations_skipped() > far / 2);

            let calls = [Advance(far), write_soup(Rect::new(0, 0, 5, 4), 3), Advance(1000)];
            script(&board, calls).check(&engine).unwrap();
        }
    }
}

#[test]
fn a_matching_hash_alone_does_not_prove_a_period() {
    // The sparse engine hashes only what moves, so a new block goes unnoticed.
    let cells = cells_of(FIGURE_EIGHT, 0, (20, 12)).chain(cells_of(BLOCK, 0, (210, 10)));
    let board = Board::from_cells(cells).unwrap();
    let mut active =
        Active::load(&Tuning::DEFAULT, Backend::widest(), board, MemoryBudget::UNLIMITED).unwrap();
    let mut period_search = PeriodSearch::unknown(0, 80);
    // Two observations to see the hash repeat, and then one for each divisor of 80.
    for index in 0..12 {
        let generations = period_search.next_due() - active.sim().generation();
        active.sim_mut().advance(generations).unwrap();
        period_search.observe(&active, MemoryBudget::UNLIMITED);
        if index == 1 {
            assert!(matches!(period_search, PeriodSearch::Proving { .. }));
            cells_of(BLOCK, 0, (300, 10))
                .for_each(|(x, y)| active.sim_mut().set(x, y, true).unwrap());
        }
    }
    assert_eq!(period_search.jumpable(1 << 40), 0);
}

#[test]
fn short_steps_jump_too_once_the_period_is_known() {
    // The glider goes around this torus in 4 × 79 generations.
    let glider = board_with(cells_of(GLIDER, 0, (0, 0)), (79, 79), Edges::Wrap);
    let mut sim = Auto::new().load(glider).unwrap();
    sim.advance(1_000_000).unwrap();
    let skipped = sim.generations_skipped();
    sim.advance(316).unwrap();
    assert_eq!(sim.generations_skipped() - skipped, 316);
}

#[test]
fn moves_between_all_three_engines_can_be_forced() {
    let board = Board::from_cells(cells_of(R_PENTOMINO, 0, (0, 0))).unwrap();
    let (mut sim, mut moves) = (always_trying(25, 5).load(board).unwrap(), BTreeSet::new());
    let mut last = String::new();
    for generations in [17, 40, 4, 50, 19, 30, 9, 60].repeat(3) {
        let kind = |sim: &dyn Simulation| sim.engine_name()[..5].to_owned();
        let end = sim.generation() + generations;
        while sim.generation() < end {
            let _ = sim.advance_with(end - sim.generation(), &mut |_| ControlFlow::Break(()));
            moves.insert((std::mem::replace(&mut last, kind(&*sim)), kind(&*sim)));
        }
    }
    for (from, to) in
        [("dense", "hashl"), ("spars", "hashl"), ("hashl", "dense"), ("spars", "dense")]
    {
        assert!(moves.contains(&(from.into(), to.into())), "{moves:?}");
    }
}

#[test]
fn a_gun_moves_to_hashlife_for_a_long_run_and_back_for_single_generations() {
    let gun = Board::from_cells(cells_of(GOSPER_GUN, 0, (0, 0))).unwrap();
    let mut sim = Auto::new().load(gun.clone()).unwrap();
    sim.advance(300).unwrap();
    assert!(!is_hashlife(&*sim));
    sim.advance(30_000_000_000_000 - 300).unwrap();
    // It has 36 cells, and makes a glider every 30 generations.
    assert_eq!((is_hashlife(&*sim), sim.population()), (true, 36 + 5_000_000_000_000));

    let mut sim = Auto::new().load(gun).unwrap();
    sim.advance(100).and(sim.advance(30_000)).unwrap();
    assert!(is_hashlife(&*sim));
    sim.write_window(&soup_window(Rect::new(-2000, 0, 512, 512), 1)).unwrap();
    assert!((0..20_000).any(|_| sim.advance(1).is_ok() && !is_hashlife(&*sim)));
}

#[test]
fn a_board_that_stays_hot_goes_back_to_dense() {
    let soup = Board::soup(256, 256, 0.5, 1).unwrap().with_edges(Edges::Wrap);
    let soup = soup.with_rule("B34/S34".parse().unwrap());
    let [mut sim, mut dense] = [&Auto::new() as &dyn Engine, &Dense::new()]
        .map(|engine| engine.load(soup.clone()).unwrap());
    sim.advance(100_000).and(dense.advance(100_000)).unwrap();
    compare(&*sim, &dense.snapshot().unwrap()).unwrap();
    assert!((1..10_000).contains(&sim.generations_skipped()), "{}", sim.generations_skipped());
}

#[test]
fn a_tree_starts_in_hashlife_and_leaves_it_when_the_memory_runs_out() {
    let square = Square { x: 0, y: 0, level: 10 };
    let seeds = Board::from_cells([(5, 5), (6, 5), (900, 700), (900, 701)]).unwrap();
    let tree = View::from(&seeds).to_quadtree(square, MemoryBudget::UNLIMITED).unwrap();
    let board = Board::from(tree).with_bounds(Rect::new(0, 0, 1024, 1024)).unwrap();
    let board = board.with_edges(Edges::Wrap).with_rule("B2/S".parse().unwrap());
    let mut sim = Auto::new().load_with(board.clone(), &within(600_000)).unwrap();
    let mut dense = Dense::new().load(board).unwrap();
    assert!(is_hashlife(&*sim));
    let soup = soup_window(sim.bounds(), 1);
    for sim in [&mut sim, &mut dense] {
        sim.advance(40).and(sim.write_window(&soup)).and(sim.advance(40)).unwrap();
    }
    compare(&*sim, &dense.snapshot().unwrap()).unwrap();
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn ships_oscillators_and_ash_match_the_reference(
        (board, calls) in any_small_patterns(),
        (check_interval, hash_interval) in (1..30_u64, 1..13_u64),
        pool in 0..2_usize,
    ) {
        let engines = [Auto::new(), hashing_every(hash_interval), always_switching(check_interval, hash_interval)];
        check_engines(engines, &script(&board, calls), &POOLS[pool..=pool]);
    }

    #[test]
    fn moves_to_hashlife_and_back_match_the_reference(
        (board, calls) in any_soup_for_hashlife(120),
        (check_interval, longest_trial) in (17..40_u64, 1..60_u64),
    ) {
        check_engines([always_trying(check_interval, longest_trial)], &script(&board, calls), &POOLS[..1]);
    }

    #[test]
    fn any_rule_on_any_grid_matches_the_reference(
        (board, calls) in any_soup_on_any_grid((1..12_u64, 1..12_u64), 40),
        (check_interval, hash_interval) in (1..30_u64, 1..13_u64),
    ) {
        let switching = always_switching(check_interval, hash_interval);
        let engines = [hashing_every(hash_interval), switching, always_trying(17, check_interval)];
        check_engines(engines, &script(&board, calls), &POOLS[..1]);
    }

    #[test]
    fn small_soups_that_repeat_match_the_reference(
        (board, calls) in any_soup((0..14_u64, 0..14_u64), any_rule(), FINITE, 400),
        (check_interval, hash_interval) in (1..90_u64, 1..13_u64),
    ) {
        let engines = [hashing_every(hash_interval), always_switching(check_interval, hash_interval)];
        check_engines(engines, &script(&board, calls), &POOLS[..1]);
    }
}
