//! Every back end against the reference, at every tile boundary.

use life_core::{B0, Board, Edges, Engine, Error, MemoryBudget, Rect, Simulation};
use proptest::prelude::*;
use proptest::sample::select;
use rayon::ThreadPool;

use super::{Sparse, SparseSim, Tuning};
use crate::Backend;
use crate::testing::*;

/// Shares even one tile among threads, frees tiles as soon as it can, and has no memo.
const EAGER: Tuning = Tuning {
    tiles_for_threads: 1,
    tiles_per_job: 1,
    cleanup_interval: 1,
    memo_bytes: 0,
    memo_trial: None,
};

/// Always uses the memo, even where that is slower.
const ALWAYS_MEMO: Tuning = Tuning { memo_bytes: 1 << 20, ..EAGER };

#[track_caller]
fn check(script: &Script, tuning: Tuning, pools: &[ThreadPool]) {
    let engine = |backend| Sparse { tuning, ..Sparse::new().with_backend(backend) };
    check_engines(Backend::available().map(engine), script, pools);
}

fn sim_of(cells: impl IntoIterator<Item = (i64, i64)>) -> SparseSim {
    Sparse::new().start(Board::from_cells(cells).unwrap(), MemoryBudget::UNLIMITED).unwrap()
}

#[test]
fn every_size_around_a_halo_and_a_tile() {
    let widths = (0..=10).chain(47..=57).chain(around([96, 104, 192]));
    let heights = (0..=10).chain(31..=41).chain(around([64, 72, 128]));
    let sizes =
        widths.flat_map(|w| [(w, 3), (w, 37)]).chain(heights.flat_map(|h| [(2, h), (51, h)]));
    for (width, height) in sizes {
        for edges in [Edges::Dead, Edges::Wrap] {
            let soup = Board::soup(width, height, 0.4, width + height).unwrap();
            let board = soup.with_edges(edges).with_rule(parity_rule());
            check(&script(&board, [0, 1, 8, 11].map(Advance)), EAGER, &POOLS[..1]);
        }
    }
}

#[test]
fn a_change_spreads_from_each_cell_near_a_corner() {
    for (x, y) in (-9..9).flat_map(|x| [(x, x), (x, -1 - x), (x, 12), (20, x)]) {
        for edges in [Edges::Open, Edges::Wrap] {
            let board = board_with([(x, y)], (101, 67), edges).with_rule(parity_rule());
            check(&script(&board, [8, 9].map(Advance)), EAGER, &POOLS[..1]);
        }
    }
}

#[test]
fn a_glider_wakes_ash_across_each_corner_and_tile_boundary() {
    for (turn, shift) in (0..4).flat_map(|turn| (-2..=2).map(move |shift| (turn, shift))) {
        let back = |bit: u8| if turn & bit == 0 { -1 } else { 1 };
        for (ash, edges) in [(BLOCK, Edges::Open), (BLINKER, Edges::Wrap)] {
            let glider = cells_of(GLIDER, turn, (back(1) * 20 + shift, back(2) * 20));
            let ash = cells_of(ash, turn, (-back(1) * 2, -back(2) * 2));
            let board = board_with(glider.chain(ash), (99, 70), edges);
            check(&script(&board, [61, 50].map(Advance)), EAGER, &POOLS[..1]);
        }
    }
}

#[test]
fn an_edit_that_dies_at_once_does_not_come_back() {
    // The lone cell's tile has the same two phases before its first step and after it.
    let board = Board::from_cells(cells_of(BLOCK, 0, (5, 5))).unwrap();
    let calls = [Advance(20), Call::Set(20, 20, true)].into_iter().chain([1; 4].map(Advance));
    let script = script(&board, calls);
    for tuning in [EAGER, ALWAYS_MEMO] {
        check(&script, tuning, &POOLS[..1]);
    }
}

#[test]
fn ash_sleeps_beside_an_oscillator_that_does_not() {
    let ash =
        (1..40).flat_map(|i| cells_of([BLOCK, BLINKER, BEACON][i % 3], 0, (47 * i as i64, 31)));
    let mut sim = sim_of(ash.chain(cells_of(FIGURE_EIGHT, 0, (20, 12))));
    sim.advance(100).unwrap();
    assert_eq!((sim.awake_count(), sim.generations_skipped()), (1, 0));
    assert!(sim.tile_count() > 40);
}

#[test]
fn a_glider_leaves_no_tiles_behind_and_an_empty_board_has_none() {
    let mut sim = sim_of(cells_of(GLIDER, 0, (0, 0)));
    sim.advance(50_000).unwrap();
    assert!(sim.tile_count() < 20, "{}", sim.tile_count());

    let mut sim = sim_of((0..500).map(|i| (i * 100, -i * 7)));
    sim.advance(100).unwrap();
    assert_eq!((sim.tile_count(), sim.held_bytes()), (0, 0));
}

#[test]
fn memoised_visits_are_right_in_both_phases_and_after_edits() {
    // Each group is in the same place in its tile, and so has the same visits.
    let patterns =
        [(GLIDER, (30, 20)), (BLINKER, (47, 3)), (FIGURE_EIGHT, (5, 29)), (BEACON, (15, 9))];
    let group = |i: i64| patterns.map(|(picture, (x, y))| cells_of(picture, 0, (x + i * 192, y)));
    let board = Board::from_cells((0..4).flat_map(group).flatten()).unwrap();
    let edit = |x| write_soup(Rect::new(x, 0, 4, 6), 7);
    let mut calls = [400, 1, 400, 3, 3, 3, 3, 8].map(Advance).to_vec();
    calls.extend([edit(44), Advance(1), edit(236), Advance(99)]);
    let script = script(&board, calls);
    for memo_bytes in [20_000, 1 << 20] {
        check(&script, Tuning { memo_bytes, ..ALWAYS_MEMO }, &POOLS[..2]);
    }
}

#[test]
fn the_memo_is_used_for_ships_and_seldom_for_chaos() {
    let share_in_use = |mut sim: SparseSim| {
        let in_use = |_: &u32| sim.advance(8).is_ok() && sim.memo.is_in_use();
        (0..4000).filter(in_use).count() as f64 / 4000.0
    };
    assert!(share_in_use(sim_of((0..50).flat_map(|i| cells_of(GLIDER, 0, (96 * i, 0))))) > 0.7);
    let chaos = Board::soup(480, 320, 0.5, 1).unwrap().with_rule("B34/S34".parse().unwrap());
    assert!(share_in_use(Sparse::new().start(chaos, MemoryBudget::UNLIMITED).unwrap()) < 0.05);
}

#[test]
fn far_corners_of_the_plane_and_of_the_largest_torus() {
    let far = (1_i64 << 62) - 1000;
    let corners = [(-far, -far), (far, -far), (-far, far), (far, far)];
    let gliders = |shift| {
        corners.into_iter().flat_map(move |(x, y)| cells_of(GLIDER, 0, (x + shift, y + shift)))
    };
    let mut sim = sim_of(gliders(0));
    sim.advance(400).unwrap();
    assert!(sim.runs().eq(Board::from_cells(gliders(100)).unwrap().runs().flatten()));

    let torus = |at| board_with(cells_of(GLIDER, 0, (at, at)), (1 << 31, 1 << 31), Edges::Wrap);
    let mut sim = Sparse::new().load(torus(-50)).unwrap();
    sim.advance(196).unwrap();
    let snapshot = sim.snapshot().unwrap();
    assert_eq!(snapshot.bounds(), Rect::new(0, 0, 1 << 31, 1 << 31));
    assert!(snapshot.runs().flatten().eq(torus(-1).runs().flatten()));
}

fn any_tuning() -> impl Strategy<Value = Tuning> {
    select(&[
        Tuning::DEFAULT,
        ALWAYS_MEMO,
        Tuning { memo_bytes: 30_000, ..ALWAYS_MEMO },
        EAGER,
        Tuning { cleanup_interval: 3, tiles_per_job: 2, ..EAGER },
    ])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ships_oscillators_and_ash_match_the_reference(
        (board, calls) in any_small_patterns(),
        tuning in any_tuning(),
        pool in 0..3_usize,
    ) {
        check(&script(&board, calls), tuning, &POOLS[pool..=pool]);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn finite_soups_match_the_reference(
        (board, calls) in any_soup((1..210_u64, 1..140_u64), any_rule_without_b0(), FINITE, 20),
        tuning in any_tuning(),
        pool in 0..POOLS.len(),
    ) {
        check(&script(&board, calls), tuning, &POOLS[pool..=pool]);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_rule_on_any_untwisted_grid_matches_the_reference(
        (board, calls) in any_soup_on_any_grid((1..120_u64, 1..80_u64), 19),
        tuning in any_tuning(),
        pool in 0..3_usize,
    ) {
        let edges = if board.edges().along_axes().is_some() { board.edges() } else { Edges::Wrap };
        let board = board.with_edges(edges).with_b0(B0::Golly);
        let engine = |backend| Sparse { tuning, ..Sparse::new().with_backend(backend) };
        let engines = backends_for(board.rule(), B0::Golly).map(engine);
        check_engines(engines, &script(&board, calls), &POOLS[pool..=pool]);
    }
}

#[test]
fn a_twisted_grid_and_a_literal_b0_are_refused_by_name() {
    let soup = Board::soup(8, 8, 0.5, 0).unwrap();
    for (board, words) in [
        (soup.clone().with_edges("K8*,8".parse().unwrap()), "K8*,8"),
        (soup.clone().with_edges("T8+1,8".parse().unwrap()), "T8+1,8"),
        (soup.with_rule("B0/S".parse().unwrap()), "B0/S"),
    ] {
        let outcome = Sparse::new().load(board);
        assert!(matches!(outcome, Err(Error::Unsupported(why)) if why.contains(words)), "{words}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_open_plane_matches_the_reference(
        (board, calls) in any_soup((1..30_u64, 1..30_u64), any_rule_without_b0(), OPEN, 20),
        tuning in any_tuning(),
    ) {
        check(&script(&board, calls), tuning, &POOLS[1..2]);
    }
}

#[test]
fn every_cell_can_be_read_alone_from_whole_and_shortened_tiles() {
    for &edges in ALL_EDGES {
        let soup = Board::soup(99, 67, 0.5, 1).unwrap().with_position(-70, -9).unwrap();
        for backend in Backend::available() {
            check_each_cell(&Sparse::new().with_backend(backend), &soup.clone().with_edges(edges));
        }
    }
}
