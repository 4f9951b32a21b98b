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
