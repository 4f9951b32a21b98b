//! The contract of `Simulation` beyond stepping: snapshots, edits, cancelling and errors.

use std::ops::ControlFlow;

use life_conformance::Call::{Advance, Reload};
use life_conformance::{Script, compare};
use life_core::{
    Board, Edges, Engine, Error, LoadOptions, MemoryBudget, Rect, Reference, Result, RowSource,
    Simulation, Window,
};
use life_fast::{Auto, Dense, HashLife, Sparse};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The engines that take any edges.
fn engines() -> [Box<dyn Engine>; 4] {
    let reference = Box::new(Reference::new());
    [reference, Box::new(Dense::new()), Box::new(Sparse::new()), Box::new(Auto::new())]
}

fn engines_and_hashlife() -> impl Iterator<Item = Box<dyn Engine>> {
    engines().into_iter().chain([Box::new(HashLife::new()) as _])
}

/// Checks that `sim` holds what the reference makes of `board` in this many generations.
#[track_caller]
fn assert_holds(sim: &dyn Simulation, board: &Board, generations: u64) {
    let mut reference = Reference::new().load(board.clone()).unwrap();
    reference.advance(generations).unwrap();
    compare(sim, &reference.snapshot().unwrap().with_generation(sim.generation())).unwrap();
}

fn glider_at(x: i64, y: i64) -> Board {
    Board::from_cells(GLIDER).unwrap().with_position(x, y).unwrap()
}

#[test]
fn step_board_matches_the_reference_applied_n_times() {
    let mut expected = Board::soup(70, 9, 0.5, 1).unwrap().to_grid().unwrap().to_rows().unwrap();
    let start = expected.clone();
    for generations in 0..6 {
        assert_eq!(life_fast::step_board(&start, generations).unwrap(), expected);
        expected = life_core::step_board(&expected).unwrap();
    }
    for rows in [0, 1, 3] {
        let empty = vec![Vec::<bool>::new(); rows];
        assert_eq!(life_fast::step_board(&empty, u64::MAX).unwrap(), empty);
    }
    let ragged = life_fast::step_board(&[vec![true], vec![]], 1);
    assert!(matches!(ragged, Err(Error::RaggedRows { row: 1, .. })));
}

#[test]
fn a_reloaded_snapshot_continues_like_the_original() {
    for edges in [Edges::Dead, Edges::Wrap, Edges::Open] {
        let board = Board::soup(30, 20, 0.4, 2).unwrap().with_position(-7, 40).unwrap();
        let board =
            board.with_edges(edges).with_rule("B36/S23".parse().unwrap()).with_generation(5);
        let script = Script::new(board, [Advance(17), Reload, Advance(20)]).unwrap();
        engines().iter().for_each(|engine| script.check(&**engine).unwrap());
    }
}

#[test]
fn single_cells_are_read_and_set_inside_a_finite_board_only() {
    for engine in engines() {
        let blank = Board::blank(Rect::new(-2, -2, 5, 5)).unwrap();
        let mut sim = engine.load(blank).unwrap();
        (-2..=1).for_each(|x| sim.set(x, 0, true).unwrap());
        sim.set(-2, 0, false).unwrap();
        assert!(matches!(sim.set(3, 0, true), Err(Error::OutOfBounds { .. })));
        assert!(matches!(sim.set(i64::MIN, 0, true), Err(Error::BeyondPlane)));
        sim.advance(1).unwrap();
        assert_eq!(sim.live_bounds(), Rect::new(0, -1, 1, 3));
        assert!(sim.get(0, -1) && !sim.get(1, 0) && !sim.get(0, 3) && !sim.get(i64::MAX, 0));
    }
}

#[test]
fn cells_can_be_set_on_an_empty_plane() {
    for engine in engines_and_hashlife() {
        let mut sim = engine.load(Board::from_cells([]).unwrap()).unwrap();
        sim.advance(3).unwrap();
        assert_eq!(sim.bounds(), Rect::EMPTY);
        (0..3).for_each(|x| sim.set(x, 1 << 40, true).unwrap());
        sim.advance(1).unwrap();
        assert_eq!(sim.bounds(), Rect::new(1, (1 << 40) - 1, 1, 3));
    }
}

#[test]
fn cancelling_leaves_a_whole_generation() {
    // A glider is back where it began after 32 generations on this torus.
    let board = glider_at(0, 0).with_bounds(Rect::new(0, 0, 8, 8)).unwrap().with_edges(Edges::Wrap);
    for engine in engines_and_hashlife() {
        let mut sim = engine.load(board.clone()).unwrap();
        let mut seen = None;
        let outcome = sim.advance_with(1 << 60, &mut |progress| {
            seen = Some((progress.generation, progress.remaining));
            ControlFlow::Break(())
        });
        let Err(Error::Cancelled { generation }) = outcome else { panic!("{outcome:?}") };
        assert!(generation > 0 && generation == sim.generation());
        assert_eq!(seen, Some((generation, (1 << 60) - generation)));
        assert_holds(&*sim, &board, generation % 32);

        sim.advance_with(5, &mut |_| ControlFlow::Continue(())).unwrap();
        assert_holds(&*sim, &board, generation % 32 + 5);
    }
}

#[test]
fn a_board_that_cannot_be_held_is_refused_before_it_is_made() {
    let budget = LoadOptions::default().with_memory(MemoryBudget::bytes(1 << 20));
    for engine in engines() {
        let over_budget = engine.load_with(Board::soup(4096, 4096, 0.5, 0).unwrap(), &budget);
        assert!(matches!(over_budget, Err(Error::OutOfMemory { budget: Some(1_048_576), .. })));

        let over_any_machine = engine.load(Board::soup(1 << 31, 1 << 31, 0.5, 0).unwrap());
        assert!(matches!(over_any_machine, Err(Error::OutOfMemory { budget: None, .. })));

        let too_wide = Board::from_cells([(0, 0), (1 << 31, 0)]).unwrap().with_edges(Edges::Wrap);
        assert!(matches!(engine.load(too_wide), Err(Error::SideTooLong { .. })));
    }
}

#[test]
fn outgrowing_the_budget_leaves_a_whole_generation() {
    let two_gliders = GLIDER.into_iter().flat_map(|(x, y)| [(x, y), (-9 - x, -9 - y)]);
    let diverging = Board::from_cells(two_gliders).unwrap();
    let budget = LoadOptions::default().with_memory(MemoryBudget::bytes(1 << 20));
    let mut sim = Dense::new().load_with(diverging.clone(), &budget).unwrap();
    assert!(matches!(sim.advance(1 << 40), Err(Error::OutOfMemory { .. })));
    assert!(sim.generation() > 100);
    assert_holds(&*sim, &diverging, sim.generation());

    let seeds = Board::from_cells((0..100).map(|i| (i << 30, 0))).unwrap();
    let seeds = seeds.with_rule("B1/S".parse().unwrap());
    for engine in [&Sparse::new() as &dyn Engine, &Auto::new()] {
        let mut sim = engine.load_with(seeds.clone(), &budget).unwrap();
        assert!(matches!(sim.advance(1 << 40), Err(Error::OutOfMemory { .. })));
        assert!(sim.generation() > 8);
        let stopped_at = sim.generation();
        assert_holds(&*sim, &seeds, stopped_at);

        let mut large = Window::new(Rect::new(0, -5, 1 << 20, 9)).unwrap();
        large.write_row(0, 0, &[1; 1 << 14], ..);
        assert!(matches!(sim.write_window(&large), Err(Error::OutOfMemory { .. })));
        assert_holds(&*sim, &seeds, stopped_at);
    }
}

#[test]
fn the_plane_and_the_generation_count_end_in_errors() {
    for engine in engines() {
        let near_the_end = glider_at((1 << 62) - 20, 0);
        let mut sim = engine.load(near_the_end.clone()).unwrap();
        assert!(matches!(sim.advance(100), Err(Error::BeyondPlane)));
        assert_holds(&*sim, &near_the_end, sim.generation());

        for edges in [Edges::Dead, Edges::Open] {
            let old = glider_at(0, 0).with_edges(edges).with_generation(u64::MAX - 1);
            let mut sim = engine.load(old).unwrap();
            assert!(matches!(sim.advance(2), Err(Error::GenerationOverflow)));
            sim.advance(1).unwrap();
            assert_eq!(sim.generation(), u64::MAX);
        }
    }
}

#[test]
fn a_failing_source_fails_the_load() {
    struct Failing;
    impl RowSource for Failing {
        fn read(&self, _: &mut Window) -> Result<()> {
            Err(Error::Other("read failed".into()))
        }
    }
    for engine in engines() {
        let outcome = engine.load(Board::from_source(4096, 4096, Failing).unwrap());
        assert_eq!(outcome.unwrap_err().to_string(), "read failed");
    }
}
