//! A tree holds the same cells as a list of them, wherever its root lies.

use std::collections::BTreeSet;

use life_core::{Board, Error, MemoryBudget, Quadtree, QuadtreeBuilder, Rect, Run, Square, View};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn tree_of(board: &Board, centre: (i64, i64)) -> Quadtree {
    let square = Square::centered_on((centre.0.into(), centre.1.into()), 6);
    let square = square.grown_to_cover(board.live_bounds().unwrap());
    View::from(board).to_quadtree(square, MemoryBudget::UNLIMITED).unwrap()
}

fn runs(board: &Board) -> Vec<Run> {
    board.runs().flatten().collect()
}

/// A square of 2^level cells a side, made of copies of a leaf whose third row is `row`.
fn tiled(level: u32, row: u32, (x, y): (i128, i128)) -> Result<Quadtree, Error> {
    let (mut nodes, mut leaf) = (QuadtreeBuilder::new(MemoryBudget::UNLIMITED), [0; 32]);
    leaf[2] = row;
    let leaf = nodes.leaf(leaf)?;
    let root = (6..=level).try_fold(leaf, |node, level| nodes.branch(level, [node; 4]))?;
    nodes.finish(Square { x, y, level }, root)
}

#[test]
fn a_huge_tree_is_measured_moved_and_listed_without_expanding_it() {
    let board = Board::from(tiled(60, 0b110, (0, 0)).unwrap());
    assert_eq!(board.bounds(), Rect::new(1, 2, (1 << 60) - 30, (1 << 60) - 31));
    assert_eq!(
        (board.exact_population().unwrap(), board.population().unwrap()),
        (2 << 110, u64::MAX)
    );

    let moved = board.with_position(-7, 0).unwrap();
    let first: Vec<_> = moved.runs().flatten().take(2).collect();
    assert_eq!(first, [-7, 25].map(|x| Run { x, y: 0, length: 2 }));
    let (tree, shifted) = (moved.quadtree().unwrap(), tree_of(&moved, (12_345, -1)));
    assert!(shifted.memory_used() < 100_000);
    assert!(shifted.has_same_cells(&tree, MemoryBudget::UNLIMITED).unwrap());
}

#[test]
fn bad_nodes_and_squares_are_errors() {
    let mut nodes = QuadtreeBuilder::new(MemoryBudget::UNLIMITED);
    for (level, quarter) in [(0, 0), (5, 0), (65, 0), (6, 1)] {
        assert!(matches!(nodes.branch(level, [quarter; 4]), Err(Error::NoSuchNode { .. })));
    }
    for (level, x) in [(64, -1 << 63), (6, (1 << 62) - 32), (6, i128::MAX)] {
        assert!(matches!(tiled(level, 1, (x, 0)), Err(Error::BeyondPlane)));
    }
    let square = Square { x: 0, y: 0, level: 50 };
    let to_tree = |run: Run, memory| {
        let mut cells = life_core::BoardBuilder::new();
        cells.add(run)?;
        View::from(&cells.finish()?).to_quadtree(square, memory)
    };
    let outside = to_tree(Run { x: -1, y: 0, length: 2 }, MemoryBudget::UNLIMITED);
    assert!(matches!(outside, Err(Error::OutOfBounds { .. })));
    let long = to_tree(Run { x: 0, y: 0, length: 1 << 49 }, MemoryBudget::bytes(1 << 20));
    assert!(matches!(long, Err(Error::OutOfMemory { .. })));
}

fn any_cells() -> impl Strategy<Value = BTreeSet<(i64, i64)>> {
    let far = || prop_oneof![4 => Just(0_i64), 1 => -3000..3000_i64, 1 => Just((1 << 62) - 4000)];
    let cluster =
        (far(), far(), prop::collection::vec((-70..70_i64, -40..40_i64, 1..70_i64), 0..20));
    prop::collection::vec(cluster, 0..4).prop_map(|clusters| {
        let runs = clusters.into_iter().flat_map(|(left, top, runs)| {
            runs.into_iter().map(move |(x, y, length)| (left + x, top + y, length))
        });
        runs.flat_map(|(x, y, length)| (x..x + length).map(move |x| (x, y))).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_tree_has_the_cells_that_it_was_made_from(
        cells in any_cells(),
        centres in prop::array::uniform2((-99..99_i64, -99..99_i64)),
        cut in 0..90_u64,
    ) {
        let list = Board::from_cells(cells.iter().copied()).unwrap();
        let built = Board::from(tree_of(&list, centres[0]));
        let shifted = Board::from(tree_of(&built, centres[1]));
        for board in [built, shifted] {
            prop_assert_eq!(runs(&board), runs(&list));
            prop_assert_eq!(board.bounds(), list.bounds());
            prop_assert_eq!(board.exact_population().unwrap(), cells.len() as u128);

            let [mut a, mut b] = [board, list.clone()].map(|board| board.with_position(-500, -90).unwrap());
            let area = Rect::new(-510, -95, 200, 100);
            prop_assert_eq!(View::from(&a).window(area).unwrap(), View::from(&b).window(area).unwrap());
            for (a, b) in [(a.take_rows(cut), b.take_rows(cut)), (a, b)] {
                prop_assert_eq!(runs(&a), runs(&b));
                prop_assert_eq!(a.population().unwrap(), b.population().unwrap());
                prop_assert_eq!(a.live_bounds().unwrap(), b.live_bounds().unwrap());
            }
        }
    }

    #[test]
    fn trees_are_the_same_only_if_their_cells_are(
        mut cells in any_cells(),
        centres in prop::array::uniform2((-99..99_i64, -99..99_i64)),
        moved in (-9..9_i64, -9..9_i64),
    ) {
        // The corners keep the bounds the same.
        cells.extend([(-200, -200), (200, 200)]);
        let with = |cell| cells.iter().copied().chain([cell]).collect::<BTreeSet<_>>();
        let (a, b) = (with((0, 0)), with(moved));
        let tree = |cells: &BTreeSet<_>, centre| tree_of(&Board::from_cells(cells.clone()).unwrap(), centre);
        let is_same = |a, b| tree(a, centres[0]).has_same_cells(&tree(b, centres[1]), MemoryBudget::UNLIMITED).unwrap();
        prop_assert!(is_same(&a, &a));
        prop_assert_eq!(is_same(&a, &b), a == b);
    }
}
