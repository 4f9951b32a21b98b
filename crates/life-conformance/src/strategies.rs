//! `proptest` strategies for boards and rules.
//!
//! ```
//! use life_conformance::strategies;
//! use life_core::{Engine, Reference};
//!
//! proptest::proptest!(|(board in strategies::boards(40, 20))| {
//!     let mut sim = Reference::new().load(board.clone())?;
//!     sim.advance(3)?;
//!     assert_eq!(sim.bounds(), board.bounds());
//! });
//! ```

use life_core::{Board, Edges, Grid, Rule};
use proptest::prelude::*;

use crate::grids::grid_from_fn;

/// Any Life-like rule, B0 included. It is B3/S23 half the time, and shrinks towards that.
pub fn rules() -> impl Strategy<Value = Rule> {
    let differing_from_life = |bits: u32| {
        Rule::from_fn(|alive, neighbors| {
            let differs = bits >> (9 * u8::from(alive) + neighbors) & 1 == 1;
            Rule::LIFE.next_state(alive, neighbors) != differs
        })
    };
    prop_oneof![Just(0), proptest::bits::u32::between(0, 18)].prop_map(differing_from_life)
}

/// A random rule, B0 included, for an engine that has
/// [`TWO_STATE_RULES`](life_core::Features::TWO_STATE_RULES). It is equally often Life-like,
/// hexagonal, von Neumann, isotropic and a MAP.
pub fn two_state_rules() -> impl Strategy<Value = Rule> {
    (0..5_u8, any::<[u64; 8]>()).prop_map(|(family, bits)| {
        // Cells that the family cannot tell apart get the same bit.
        let class_of = |cells: u16| {
            let count = |neighbors: u16| (cells & neighbors).count_ones() as u16 | cells & 0b10_000;
            match family {
                0 => count(0b111_101_111),
                1 => count(0b110_101_011),
                2 => count(0b010_101_010),
                3 => least_image(cells),
                _ => cells,
            }
        };
        Rule::from_3x3_fn(|cells| {
            bits[usize::from(class_of(cells) / 64)] >> (class_of(cells) % 64) & 1 == 1
        })
    })
}

/// The least of the rotations and reflections of 3×3 cells.
fn least_image(cells: u16) -> u16 {
    let image = |kind: u16| {
        let flipped = |at: u16, bit: u16| if kind & bit == 0 { at } else { 2 - at };
        let moved = |bit: u16| match (flipped(bit % 3, 1), flipped(bit / 3, 2)) {
            (x, y) if kind & 4 == 0 => 3 * y + x,
            (x, y) => 3 * x + y,
        };
        (0..9).map(|bit| (cells >> bit & 1) << moved(bit)).sum::<u16>()
    };
    (0..8).map(image).fold(cells, u16::min)
}

/// Any kind of [`Surface`](life_core::Surface) that a board of this size can have, for an engine
/// that has [`SURFACES`](life_core::Features::SURFACES). Where none fits, it gives a plain torus.
pub fn surfaces(width: u64, height: u64) -> impl Strategy<Value = Edges> {
    (0..12_usize, -70..70_i32).prop_map(move |(kind, shift)| {
        let (w, h) = (width, height);
        let grids = [
            format!("T0,{h}"),
            format!("T{w},0"),
            format!("P0,{h}"),
            format!("P{w},0"),
            format!("T{w}{shift:+},{h}"),
            format!("T{w},{h}{shift:+}"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}*"),
            format!("K{w}*+1,{h}"),
            format!("K{w},{h}*+1"),
            format!("C{w},{h}"),
            format!("S{w}"),
        ];
        let edges = grids[kind].parse().ok().and_then(|edges: Edges| edges.resized(w, h));
        edges.unwrap_or(Edges::Wrap)
    })
}

/// Grids of up to this size and of any density, empty ones included. A side is often a multiple of
/// 64 or one off it. They shrink towards smaller sides and fewer live cells.
pub fn grids(max_width: usize, max_height: usize) -> impl Strategy<Value = Grid> {
    // Each cell has its own random number, so that it keeps its state while the sides shrink.
    let draws = proptest::collection::vec(any::<u8>(), max_width * max_height);
    (side(max_width), side(max_height), 1..=u8::MAX, draws).prop_map(
        move |(width, height, share, draws)| {
            grid_from_fn(width, height, |x, y| draws[y * max_width + x] > u8::MAX - share)
        },
    )
}

/// [`grids`] with [`rules`], and dead or wrapped edges.
pub fn boards(max_width: usize, max_height: usize) -> impl Strategy<Value = Board> {
    let edges = prop_oneof![Just(Edges::Dead), Just(Edges::Wrap)];
    // The rule and the edges shrink first, since the cells can use up all the shrink attempts.
    (rules(), edges, grids(max_width, max_height))
        .prop_map(|(rule, edges, grid)| Board::from(grid).with_rule(rule).with_edges(edges))
}

fn side(most: usize) -> impl Strategy<Value = usize> {
    let near_word_multiple = (0..=most / 64, 0..3_usize)
        .prop_map(move |(words, offset)| (64 * words + offset).saturating_sub(1).min(most));
    prop_oneof![3 => 0..=most, 1 => near_word_multiple]
}

#[cfg(test)]
mod tests {
    use proptest::test_runner::{Config, TestError, TestRng, TestRunner};

    use super::*;

    /// The simplest board that the strategy finds to have this property.
    fn simplest(has_property: impl Fn(&Board) -> bool) -> Board {
        let config =
            Config { max_shrink_iters: 100_000, failure_persistence: None, ..Config::default() };
        let rng = TestRng::deterministic_rng(config.rng_algorithm);
        let outcome = TestRunner::new_with_rng(config, rng).run(&boards(130, 6), |board| {
            prop_assert!(!has_property(&board));
            Ok(())
        });
        let Err(TestError::Fail(_, board)) = outcome else { panic!("no such board was made") };
        board
    }

    #[test]
    fn boards_reach_the_awkward_cases_and_shrink() {
        assert_eq!(simplest(|board| board.bounds().width == 128).population().unwrap(), 0);
        assert_eq!(simplest(|board| board.bounds().is_empty()).rule(), Rule::LIFE);
        let with_b0 = simplest(|board| board.rule().next_state(false, 0));
        assert_eq!(with_b0.rule().to_string(), "B03/S23");
        assert_eq!(simplest(|board| board.edges() == Edges::Wrap).bounds().width, 0);
    }
}
