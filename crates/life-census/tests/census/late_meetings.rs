//! Patterns that look settled, or growing, long before they are.

use life_census::{IdentifyOptions, has_escaping_ship, identify, identify_with};

use crate::{BLOCK, GLIDER, GOSPER_GUN, arranged, cells_of, lifespan_of, read, stepped};

const EFFORT: u64 = 1 << 26;
/// It flies to the east.
const LWSS: &str = "o2bo$4bo$o3bo$b4o!";

#[test]
fn a_collision_far_away_comes_four_generations_later_for_each_cell() {
    for lane in -8..=8 {
        let [near, far] = [10, 5010].map(|at| arranged([(GLIDER, 0, 0), (BLOCK, at + lane, at)]));
        let passes = cells_of(&stepped(near.clone(), 80))
            == cells_of(&arranged([(GLIDER, 20, 20), (BLOCK, 10 + lane, 10)]));
        let expected =
            if passes { [0, 0] } else { [lifespan_of(&near), lifespan_of(&near) + 20_000] };
        assert_eq!([lifespan_of(&near), lifespan_of(&far)], expected, "lane {lane}");
        assert_eq!(expected[0] == 0, passes, "lane {lane}");
    }
}

#[test]
fn a_fast_ship_catches_a_slow_one() {
    let loafer_to_the_east = "2obo2b2o$b2o2bo2bo$5bobo$6bo$o$3o$3bo$2bo$2o!";
    let chase = arranged([(LWSS, 0, 2), (loafer_to_the_east, 3000, 0)]);
    // It gains 1/2 - 1/7 of a cell in each generation.
    assert!(lifespan_of(&chase) > 8000);
    let apart = arranged([(LWSS, 3000, 2), (loafer_to_the_east, 0, 0)]);
    assert_eq!(lifespan_of(&apart), 0);
}

#[test]
fn ships_in_one_lane_are_told_apart_under_any_cap() {
    // A copperhead follows a loafer to the south, and falls behind.
    let convoy = arranged([
        ("2b2o$2b2o$bo2bo$6o$2o2b2o$o4bo2$o4bo$ob2obo$bo2bo2$b4o!", 0, 0),
        ("xq7_3nw17862z6952", 0, 30),
    ]);
    for cap in [0, 5000] {
        let identity = identify_with(&convoy, &IdentifyOptions::default().with_cap(cap)).unwrap();
        assert_eq!(identity.parts().map(<[_]>::len), Some(2));
    }
}

#[test]
fn oscillators_that_clash_only_after_many_periods_have_not_settled() {
    for (x, y) in (8..14).flat_map(|x| (-4..4).map(move |y| (x, y))) {
        let pair = arranged([("xp15_4r4z4r4", 0, 0), ("xp8_gk2gb3z11", x - 2, y)]);
        let recurs = cells_of(&stepped(pair.clone(), 120)) == cells_of(&pair);
        assert_eq!(identify(&pair).unwrap().kind() == "oscillator", recurs, "{x},{y}");
    }
}

#[test]
fn ships_whose_paths_cross_meet_only_if_they_arrive_together() {
    let to_the_south_west = "bo$o$3o!";
    let crossing = |drop| lifespan_of(&arranged([(GLIDER, 0, 0), (to_the_south_west, 2000, drop)]));
    assert!(crossing(1) > 3900);
    assert_eq!(crossing(40), 0);
}

#[test]
fn a_gun_that_fires_at_a_distant_eater_does_not_grow() {
    let with_eater =
        |far: i64| arranged([(GOSPER_GUN, 0, 0), ("2o$obo$2bo$2b2o!", 34 + far, 20 + far)]);
    let [near, far] = [with_eater(0), with_eater(30_000)];
    assert_eq!(
        stepped(near.clone(), 300).population().unwrap(),
        stepped(near.clone(), 600).population().unwrap()
    );
    assert_eq!(lifespan_of(&near) + 1200, lifespan_of(&with_eater(300)));
    assert_ne!(identify(&far).unwrap().kind(), "grows");
}

#[test]
fn a_ship_escapes_only_if_nothing_is_in_its_way() {
    let loafer = "xq7_3nw17862z6952";
    for pattern in [GLIDER, LWSS, loafer, GOSPER_GUN, "bo$3bo$2o2b3o!"] {
        assert!(has_escaping_ship(&read(pattern), EFFORT).unwrap(), "{pattern}");
    }
    // This glider and this block destroy each other.
    let doomed = arranged([(GLIDER, 0, 0), (BLOCK, 1000, 1001)]);
    assert_eq!(stepped(doomed.clone(), 4100).population().unwrap(), 0);
    for board in [doomed, read("xp15_4r4z4r4"), read("3o$obo$obo!")] {
        assert!(!has_escaping_ship(&board, EFFORT).unwrap());
    }
}
