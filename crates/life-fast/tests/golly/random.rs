//! The reference, on random rules of each family and on each kind of grid.

use std::fs;

use life_conformance::strategies::{surfaces, two_state_rules};
use life_core::{B0, Board, Edges, Engine, Reference, Rule};
use life_formats::Format;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::bgolly::{assert_golly_reaches, run, save};

fn any_rule() -> impl Strategy<Value = Rule> {
    let written = prop_oneof![
        "MAP[A-Za-z0-9+/]{6}",
        "MAP[A-Za-z0-9+/]{22}",
        (0..128).prop_map(|half| format!("W{}", 2 * half)),
    ];
    prop_oneof![3 => two_state_rules(), 1 => written.prop_map(|text| text.parse().unwrap())]
}

fn any_board() -> impl Strategy<Value = Board> {
    let size = prop_oneof![(1..13_u64, 1..13_u64), (1..13_u64).prop_map(|side| (side, side))];
    size.prop_flat_map(|(width, height)| {
        let plain = select(&[Edges::Dead, Edges::Wrap, Edges::Open]);
        let edges = prop_oneof![1 => plain, 3 => surfaces(width, height)];
        (any::<u64>(), any_rule(), edges, 0..2_u64).prop_map(move |(seed, rule, edges, first)| {
            let soup = Board::soup(width, height, 0.5, seed).unwrap().with_generation(first);
            soup.with_rule(rule).with_edges(edges).with_b0(B0::Golly)
        })
    })
}

fn rule_in_header(rle: &str) -> &str {
    rle.lines().find_map(|line| Some(line.split_once(", rule = ")?.1)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "needs Golly"]
    fn the_reference_steps_as_golly_does(board in any_board(), generations in 1..11_u64) {
        let file = save(&board, Format::Rle);
        let mut sim = Reference::new().load(board).unwrap();
        sim.advance(generations).unwrap();
        let ours = fs::read_to_string(&file).unwrap();
        assert_golly_reaches("HashLife", &file, &sim.snapshot().unwrap(), &ours);

        let gollys = fs::read_to_string(run("QuickLife", &file, 0, "rle")).unwrap();
        prop_assert_eq!(rule_in_header(&ours), rule_in_header(&gollys));
    }
}
