use std::collections::BTreeSet;

use life_core::{Board, Edges, Engine, Reference, Simulation};
use proptest::prelude::*;

use super::*;
use crate::testing::{any_two_state_rule, backends_for, seeded};

type Cells = BTreeSet<(i64, i64)>;

fn cells_of(sim: &dyn Simulation) -> Cells {
    sim.runs().flat_map(|run| run.area().columns().map(move |x| (x, run.y))).collect()
}

#[track_caller]
fn assert_same(plane: &mut ScratchPlane, expected: &Cells) {
    let mut cells = Vec::new();
    plane.for_each_cell(|x, y| cells.push((x, y)));
    assert!(cells.is_sorted_by_key(|&(x, y)| (y, x)));
    cells.sort();
    assert!(cells.iter().eq(expected), "{:?}: {cells:?}, not {expected:?}", plane.backend);
    let reach = PlaneSummary::DIAGONALS
        .map(|(dx, dy)| cells.iter().map(|(x, y)| dx * x + dy * y).max().unwrap_or(i64::MIN));
    assert_eq!(plane.summary(), PlaneSummary { population: cells.len() as u64, reach });
    for ((dx, dy), reach) in PlaneSummary::DIAGONALS.into_iter().zip(reach) {
        let mut leading = Cells::new();
        plane.for_each_leading_cell((dx, dy), 5, |x, y| assert!(leading.insert((x, y))));
        assert!(leading.iter().eq(cells.iter().filter(|(x, y)| dx * x + dy * y + 5 >= reach)));
    }
}

#[derive(Clone, Debug)]
enum Call {
    Advance(u64),
    Trace(u64, u64),
    Set(i64, i64, bool),
    DropEmptyTiles,
}

fn any_call() -> impl Strategy<Value = Call> {
    prop_oneof![
        3 => (0..16_u64).prop_map(Call::Advance),
        1 => (0..4_u64, 0..4_u64).prop_map(|(all, marked)| Call::Trace(all, marked)),
        2 => (-4..4_i64, -4..4_i64, any::<bool>()).prop_map(|(x, y, is)| Call::Set(x, y, is)),
        1 => Just(Call::DropEmptyTiles),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_calls_match_the_reference(
        rule in prop_oneof![Just(Rule::LIFE), any_two_state_rule()],
        (x, y, side, seed) in (-30..2_i64, -30..2_i64, 1..34_u64, any::<u64>()),
        calls in prop::collection::vec(any_call(), 1..8),
    ) {
        let rule = Rule::from_3x3_fn(|cells| cells != 0 && rule.next_from_3x3(cells));
        let soup = Board::soup(side, side, 0.4, seed)?.with_edges(Edges::Open);
        let mut sim = Reference::new().load(soup.with_position(x, y)?.with_rule(rule))?;
        let backends = backends_for(rule, B0::Literal);
        let mut planes: Vec<_> = backends.map(|b| ScratchPlane::on_backend(rule, b).unwrap()).collect();
        for plane in &mut planes {
            plane.set(3, 3, true)?;
            plane.advance(1)?;
            plane.clear();
            cells_of(&*sim).into_iter().try_for_each(|(x, y)| plane.set(x, y, true))?;
        }
        for call in calls {
            match call {
                Call::Advance(generations) => {
                    sim.advance(generations)?;
                    planes.iter_mut().try_for_each(|plane| plane.advance(generations))?;
                }
                Call::Trace(generations, marked) => {
                    let (mut kept, mut envelope) = (cells_of(&*sim), cells_of(&*sim));
                    for generation in 1..=generations {
                        sim.advance(1)?;
                        if generation <= marked {
                            kept = cells_of(&*sim);
                        }
                        envelope.extend(cells_of(&*sim));
                    }
                    for plane in &mut planes {
                        let mut traced = Cells::new();
                        plane.advance_and_trace(generations, marked, |x, y, is_kept| {
                            assert!(traced.insert((x, y)) && is_kept == kept.contains(&(x, y)));
                        })?;
                        prop_assert_eq!(&traced, &envelope);
                    }
                }
                Call::Set(x, y, alive) => {
                    sim.set(x, y, alive)?;
                    planes.iter_mut().try_for_each(|plane| plane.set(x, y, alive))?;
                }
                Call::DropEmptyTiles => planes.iter_mut().for_each(|plane| plane.tiles.drop_empty()),
            }
            let expected = cells_of(&*sim);
            planes.iter_mut().for_each(|plane| assert_same(plane, &expected));
        }
    }
}

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut plane = ScratchPlane::new(Rule::LIFE).unwrap();
    GLIDER.into_iter().for_each(|(x, y)| plane.set(x, y, true).unwrap());
    plane.advance(80_000).unwrap();
    assert_same(&mut plane, &GLIDER.map(|(x, y)| (x + 20_000, y + 20_000)).into());
    assert!(!plane.is_settled() && plane.tiles.len() <= FEW_TILES + 9);
}

#[test]
fn a_settled_plane_is_stepped_at_once_and_keeps_its_phase() {
    let mut plane = ScratchPlane::new(Rule::LIFE).unwrap();
    (-1..=1).for_each(|x| plane.set(x, 0, true).unwrap());
    plane.advance(1 << 60).unwrap();
    assert!(plane.is_settled());
    plane.advance(1).unwrap();
    assert_same(&mut plane, &[(0, -1), (0, 0), (0, 1)].into());
}

#[test]
fn it_refuses_b0_and_stays_within_its_memory() {
    assert!(matches!(ScratchPlane::new("B0/S".parse().unwrap()), Err(Error::B0OnOpenPlane(_))));
    let plane = ScratchPlane::new("B1/S1".parse().unwrap()).unwrap();
    let mut plane = plane.with_memory(MemoryBudget::bytes(1 << 16));
    assert!(matches!(plane.set(i64::MAX, 0, true), Err(Error::BeyondPlane)));
    plane.set(0, 0, true).unwrap();
    assert!(matches!(plane.advance(u64::MAX), Err(Error::OutOfMemory { .. })));
}

#[test]
fn one_plane_runs_short_rows_until_they_settle() {
    let mut plane = ScratchPlane::new(Rule::LIFE).unwrap();
    let populations = [3, 4, 5].map(|length| {
        plane.clear();
        (0..length).for_each(|x| plane.set(x, 0, true).unwrap());
        while !plane.is_settled() {
            plane.advance(2).unwrap();
        }
        plane.summary().population
    });
    // A blinker, a beehive and a traffic light.
    assert_eq!(populations, [3, 6, 12]);
}
