//! Every back end against the reference, at every boundary in the layout.

use std::collections::BTreeSet;

use life_core::{Board, Edges, Engine, Rect, Reference, Rule};
use proptest::prelude::*;
use proptest::sample::select;
use rayon::ThreadPool;

use super::Dense;
use super::layout::{HALO_WIDTH, Layout};
use super::plan::{Plan, Tuning};
use crate::Backend;
use crate::testing::*;

/// Cuts even a small board into panels, bands and blocks.
const TINY: Tuning = Tuning {
    columns: 2,
    block_rows: 4,
    cached_bytes: 256,
    tile_bytes: 2048,
    depth: 5,
    cells_per_thread: 1,
};

/// The layout that a board gets on one back end and pool.
fn layout_of(board: &Board, backend: Backend, tuning: Tuning, pool: &ThreadPool) -> Layout {
    let Rect { width, height, .. } = board.bounds();
    let (wrap, lanes) = (board.edges() == Edges::Wrap, backend.lanes());
    let threads = pool.install(|| tuning.threads_for(width * height));
    Plan { width: width as usize, height: height as usize, wrap, lanes, threads, tuning }.best()
}

#[track_caller]
fn check(script: &Script, tuning: Tuning, pools: &[ThreadPool]) {
    let engine = |backend| Dense { tuning, ..Dense::new().with_backend(backend) };
    check_engines(Backend::available().map(engine), script, pools);
}

/// A soup with dead and with wrapped edges, first under Life and then under another rule, since
/// Life has a circuit of its own.
fn both_edges_and_circuits(width: u64, height: u64) -> impl Iterator<Item = Board> {
    let soup = Board::soup(width, height, 0.4, width ^ height << 20).unwrap();
    let both_edges = |rule| [(Edges::Dead, rule), (Edges::Wrap, rule)];
    let settings = [Rule::LIFE, parity_rule()].into_iter().flat_map(both_edges);
    settings.map(move |(edges, rule)| soup.clone().with_edges(edges).with_rule(rule))
}

#[test]
fn every_tiny_size() {
    for width in 0..=9 {
        for height in 0..=18 {
            for board in both_edges_and_circuits(width, height) {
                let script = script(&board, [0, 1, 2, 7].map(Advance));
                check(&script, Tuning::DEFAULT, &POOLS[..1]);
                check(&script, TINY, &POOLS[2..3]);
            }
        }
    }
}

#[test]
fn widths_around_each_word_vector_and_panel() {
    let words = (1..=9).map(|words| words * 64);
    let vectors = [768, 1024, 1536, 2048, 4096, 8192, 16_384, 32_768];
    for width in around(words.chain(vectors)) {
        for board in both_edges_and_circuits(width, 9) {
            check(&script(&board, [1, 4].map(Advance)), Tuning::DEFAULT, &POOLS[..1]);
        }
    }
}

#[test]
fn heights_around_each_block_slab_and_band() {
    let tuning = Tuning { cached_bytes: 1024, cells_per_thread: 1, ..Tuning::DEFAULT };
    for height in around([8, 16, 64, 128, 256, 512, 1024]) {
        for board in both_edges_and_circuits(33, height) {
            check(&script(&board, [1, 30].map(Advance)), tuning, &POOLS[..3]);
        }
    }
}

#[test]
fn every_kind_of_tile_with_every_kind_of_boundary() {
    let mut kinds = BTreeSet::new();
    for (width, height) in [(61, 173), (101, 173), (128, 176), (150, 77), (700, 21), (2100, 35)] {
        for board in both_edges_and_circuits(width, height) {
            // Uneven advances leave the halos partly used up, and the spare column at either end.
            let script = script(&board, [1, 1, 3, 12, 2].map(Advance));
            for (cached_bytes, pool) in [(0, 0), (0, 1), (1 << 20, 0), (1 << 20, 1)] {
                let tile_bytes = if pool == 0 { u64::MAX } else { 1200 };
                let tuning = Tuning { columns: 3, cached_bytes, tile_bytes, ..TINY };
                check(&script, tuning, &POOLS[pool..=pool]);
                for backend in Backend::available() {
                    let layout = layout_of(&board, backend, tuning, &POOLS[pool]);
                    let rows = match (layout.is_narrow(), layout.columns, layout.panels.parts) {
                        (true, 1, _) => "one word",
                        (true, ..) => "two words",
                        (false, _, 1) => "wide",
                        (false, ..) => "panels",
                    };
                    kinds.insert((backend.name(), rows, layout.block_rows, layout.bands() > 1));
                }
            }
        }
    }
    assert_eq!(kinds.len(), Backend::available().count() * 4 * 2 * 2, "{kinds:?}");
}

#[test]
fn reads_and_writes_that_take_in_all_slabs_or_only_some() {
    for (width, height) in [(61, 173), (200, 99), (700, 67)] {
        let rows = [(0, height), (1, height - 1), (0, height - 1), (3, height - 7), (9, 30)];
        let calls = rows.into_iter().zip(0..).flat_map(|((y, height), seed)| {
            let area = Rect::new(seed as i64 / 2, y, width, height);
            [write_soup(area, seed), Advance(2), Call::Read(area)]
        });
        for board in both_edges_and_circuits(width, height).skip(2) {
            let layout = layout_of(&board, Backend::widest(), Tuning::DEFAULT, &POOLS[0]);
            assert!(layout.lanes == 1 || layout.slabs_per_tile() > 1);
            check(&script(&board, calls.clone()), Tuning::DEFAULT, &POOLS[..1]);
        }
    }
}

#[test]
fn every_cell_can_be_read_alone_from_any_panel_band_and_slab() {
    for (width, height) in [(101, 173), (2100, 35)] {
        let board = Board::soup(width, height, 0.5, 1).unwrap().with_position(-70, -9).unwrap();
        let engine = |backend| Dense { tuning: TINY, ..Dense::new().with_backend(backend) };
        for engine in Backend::available().map(engine) {
            POOLS[2].install(|| check_each_cell(&engine, &board));
        }
    }
}

#[test]
fn edits_between_whole_sweeps_reach_the_neighbouring_tiles() {
    let tuning = Tuning { columns: 3, tile_bytes: 1200, ..TINY };
    for (width, height) in [(101, 173), (2100, 35)] {
        let edits = [(9, 1), (0, 3), (height as i64 - 1, 1), (7, 20)].map(|(y, rows)| {
            [write_soup(Rect::new(0, y, width, rows), 9), Advance(tuning.depth as u64)]
        });
        for board in both_edges_and_circuits(width, height) {
            check(&script(&board, edits.concat()), tuning, &POOLS[..3]);
        }
    }
}

#[test]
fn the_side_halos_last_to_their_last_cell() {
    // These widths put the panel boundaries at all sorts of columns, and across the ends of lanes.
    for (columns, width) in (1..=7).zip([1155, 2222, 1731, 2181, 2763, 3131, 4099]) {
        let tuning = Tuning { columns, ..Tuning::DEFAULT };
        for board in both_edges_and_circuits(width, 3).skip(2) {
            assert!(layout_of(&board, Backend::widest(), tuning, &POOLS[0]).panels.parts > 1);
            check(&script(&board, [64, 1, 70].map(Advance)), tuning, &POOLS[..1]);
        }
    }
}

#[test]
fn runs_that_outlast_the_full_sized_halos() {
    let blocks = Tuning { cached_bytes: 0, ..Tuning::DEFAULT };
    for (width, height, tuning) in [(32_769, 3, Tuning::DEFAULT), (3, 33_000, blocks)] {
        for board in both_edges_and_circuits(width, height).skip(2) {
            let layout = layout_of(&board, Backend::widest(), tuning, &POOLS[0]);
            assert!(layout.depth == HALO_WIDTH);
            assert!(layout.panels.parts > 1 || !layout.needs_row_halos() || layout.halo_rows > 1);
            check(&script(&board, [Advance(130)]), tuning, &POOLS[..1]);
        }
    }
}

#[test]
fn a_board_large_enough_for_threads_by_default() {
    let whole = Rect::new(-3, -3, 2110, 2060);
    let calls = [write_soup(Rect::new(9, 9, 2090, 2040), 3), Advance(3), Call::Read(whole)];
    for board in both_edges_and_circuits(2100, 2051).take(2) {
        assert_eq!(layout_of(&board, Backend::widest(), Tuning::DEFAULT, &POOLS[1]).threads, 2);
        check(&script(&board, calls.clone()), Tuning::DEFAULT, &POOLS[1..2]);
    }
}

#[test]
fn sixty_four_threads_with_tiles_for_all() {
    let (tuning, pool) = (Tuning { columns: 2, cells_per_thread: 1, ..Tuning::DEFAULT }, &POOLS[4]);
    for (width, height) in [(100, 4000), (2000, 300)] {
        for board in both_edges_and_circuits(width, height).skip(2) {
            let layout = layout_of(&board, Backend::widest(), tuning, pool);
            assert!(layout.threads == 64 && layout.tiles() > 56, "{layout:?}");
            check(&script(&board, [Advance(25)]), tuning, &POOLS[4..]);
        }
    }
}

#[test]
fn a_board_can_be_stepped_on_another_pool_than_it_was_loaded_on() {
    let board = Board::soup(700, 90, 0.4, 1).unwrap().with_edges(Edges::Wrap);
    let mut expected = Reference::new().load(board.clone()).unwrap();
    let mut sim = POOLS[3].install(|| Dense { tuning: TINY, ..Dense::new() }.load(board)).unwrap();
    for pool in POOLS.iter() {
        expected.advance(7).unwrap();
        pool.install(|| sim.advance(7)).unwrap();
        pool.install(|| compare(&*sim, &expected.snapshot().unwrap())).unwrap();
    }
}

fn any_tuning() -> impl Strategy<Value = Tuning> {
    let sizes = (1..=9_usize, 1..=9_usize, select(&[0, 1000, 100_000]), 1..=12_usize);
    let shrunk = sizes.prop_map(|(columns, block_rows, cached_bytes, depth)| Tuning {
        columns,
        block_rows,
        cached_bytes,
        depth,
        ..TINY
    });
    prop_oneof![1 => Just(Tuning::DEFAULT), 4 => shrunk]
}

fn any_size() -> impl Strategy<Value = (u64, u64)> {
    let widths = around([64, 128, 192, 256, 512, 1008, 1024, 1536, 2048]);
    prop_oneof![
        (select(widths), select(around([2, 8, 16, 24]))),
        (1..2100_u64, 1..30_u64),
        (1..140_u64, 1..300_u64),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn finite_boards_match_the_reference(
        (board, calls) in any_soup(any_size(), any_rule(), FINITE, 20),
        tuning in any_tuning(),
        pool in 0..POOLS.len(),
    ) {
        check(&script(&board, calls), tuning, &POOLS[pool..=pool]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A soup reaches every edge, which would hide a wrong `live_bounds`.
    #[test]
    fn a_few_blocks_on_an_empty_board_match_the_reference(
        (width, height) in any_size(),
        corners in prop::collection::vec(any::<(i32, i32)>(), 0..3),
        edges in select(FINITE),
        tuning in any_tuning(),
        pool in 0..3_usize,
    ) {
        let blocks = corners.iter().flat_map(|&(x, y)| cells_of(BLOCK, 0, (x.into(), y.into())));
        let board = board_with(blocks, (width, height), edges).with_position(-7, 3).unwrap();
        check(&script(&board, [0, 1, 2].map(Advance)), tuning, &POOLS[pool..=pool]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_rule_on_any_grid_matches_the_reference(
        (board, calls) in any_soup_on_any_grid(any_size(), 9),
        tuning in any_tuning(),
        pool in 0..3_usize,
    ) {
        let engine = |backend| Dense { tuning, ..Dense::new().with_backend(backend) };
        let engines = backends_for(board.rule(), board.b0()).map(engine);
        check_engines(engines, &script(&board, calls), &POOLS[pool..=pool]);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_open_plane_matches_the_reference(
        (board, calls) in any_soup((1..20_u64, 1..20_u64), any_rule_without_b0(), OPEN, 25),
        tuning in any_tuning(),
        pool in 0..3_usize,
    ) {
        check(&script(&board, calls), tuning, &POOLS[pool..=pool]);
    }
}

#[test]
fn the_stepped_area_stays_ahead_of_the_speed_of_light() {
    // Under B2/S this ship moves one cell a generation. Try it in each direction.
    for turn in [0, 1, 4, 5] {
        let cells = cells_of(".X X. X. .X", turn, (0, 0));
        let board = Board::from_cells(cells).unwrap().with_rule("B2/S".parse().unwrap());
        check(&script(&board, [127, 1, 1, 1, 300].map(Advance)), Tuning::DEFAULT, &POOLS[..1]);

        let mut end = Reference::new().load(board).unwrap();
        end.advance(430).unwrap();
        assert!(end.population() == 4 && end.bounds().x.abs().max(end.bounds().y.abs()) >= 429);
    }
}

#[test]
fn edits_far_outside_the_stepped_area_grow_it() {
    let board = Board::from_cells([(0, 0), (1, 0), (2, 0)]).unwrap();
    let far = |x, y| write_soup(Rect::new(x, y, 12, 12), 5);
    let calls = [far(-700, 3), Advance(9), far(120, 900), Advance(140)];
    check(&script(&board, calls), Tuning::DEFAULT, &POOLS[..1]);
}
