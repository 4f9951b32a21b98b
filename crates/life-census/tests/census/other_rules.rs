use life_census::{SoupSearch, Symmetry, identify};
use life_core::{Board, Rule};

use crate::{cells_of, lifespan_of, read, stepped};

fn under(rule: &str, pattern: &str) -> Board {
    read(pattern).with_rule(rule.parse().unwrap())
}

/// The counts are those of lifelib 2.5.6.
#[test]
fn soups_leave_what_they_do_in_apgsearch() {
    let cases = [
        (
            "HighLife",
            ("k_a", "C1"),
            "xp2_7:5 xq4_153:2 xs4_252:1 xs4_33:11 xs6_696:5 xs7_2596:2 xs8_6996:1",
        ),
        (
            "tlife",
            ("k_a", "C1"),
            "xs12_4alla4:1 xs12_g8o653z11:2 xs4_252:1 xs4_33:5 xs6_696:2 xs7_2596:2 xs8_6996:1 xs8_69ic:1",
        ),
        ("B2/S34H", ("k_a", "C1"), "xp2_142:1 xp2_3:13 xp4_29:2"),
        (
            "Life",
            ("l_a", "C2_2"),
            "xp2_7:14 xq4_153:6 xs4_252:4 xs4_33:22 xs6_356:2 xs6_696:6 xs7_2596:8 xs7_25ac:2",
        ),
    ];
    for (rule, (prefix, symmetry), expected) in cases {
        let search = SoupSearch::new(prefix).with_rule(rule.parse().unwrap());
        let census =
            search.with_symmetry(Symmetry::from_name(symmetry).unwrap()).run(0..4).unwrap();
        let counts = census.objects.iter().map(|(code, count)| format!("{code}:{count}"));
        assert_eq!(counts.collect::<Vec<_>>().join(" "), expected, "{rule}");
    }
}

#[test]
fn a_ship_may_fly_at_the_speed_of_light() {
    let moon = under("B2/S", "b2o$o2bo!");
    let identity = identify(&moon).unwrap();
    let ship = identity.object().unwrap();
    assert_eq!((ship.displacement(), ship.speed().unwrap()), ((0, -1), "c orthogonal".into()));
    assert_eq!(cells_of(&stepped(moon.clone(), 1)), cells_of(&moon.with_position(0, -1).unwrap()));
}

#[test]
fn a_code_uses_only_the_orientations_that_the_rule_allows() {
    let upright_only = Rule::from_3x3_fn(|cells| matches!(cells, 0b000_010_010 | 0b010_010_000));
    let domino = |text| read(text).with_rule(upright_only);
    assert_eq!(identify(&domino("o$o!")).unwrap().object().unwrap().apgcode(), "xs2_3");
    assert_eq!(lifespan_of(&domino("2o!")), 1);

    let level_only = Rule::from_3x3_fn(|cells| matches!(cells, 0b000_011_000 | 0b000_110_000));
    let level = identify(&read("2o!").with_rule(level_only)).unwrap();
    assert_eq!(level.object().unwrap().apgcode(), "xs2_11");

    // On a hexagonal grid, a domino along the diagonal is the same object.
    let code =
        |text| identify(&under("B/S1H", text)).unwrap().object().unwrap().apgcode().to_owned();
    assert_eq!(["2o!", "o$bo!"].map(code), ["xs2_3"; 2]);
}

#[test]
fn an_explosion_ends_as_unresolved() {
    let census = SoupSearch::new("s").with_rule("B2/S".parse().unwrap()).run(7..8).unwrap();
    assert_eq!((census.soups, census.objects.len()), (1, 0));
    assert_eq!(census.unresolved, ["s7"]);
}

#[test]
fn a_ship_may_leave_sparks_behind_it_in_every_phase() {
    let code =
        "xq42_ye653zy242eybkk4zymo8ogzy884c62cy223gi0kh32zoc4ccy331kopgy611z76pr2gk2y3qmtzw1221";
    let identity = identify(&under("B37/S2-i34q", code)).unwrap();
    assert_eq!(identity.object().unwrap().speed().unwrap(), "(6,2)c/21 oblique");
}

#[test]
fn an_island_that_would_oscillate_alone_is_no_object() {
    // An upright domino gets a spark on its right in every other generation, unless a cell is in the way.
    let rule =
        Rule::from_3x3_fn(|cells| cells == 0b000_100_100 || cells & 0b000_110_000 == 0b000_010_000);
    let census =
        |text| format!("{:?}", identify(&read(text).with_rule(rule)).unwrap().census().unwrap());
    assert_eq!(census("o2bo$o!"), r#"{"xp2_3": 1, "xs1_1": 1}"#);
    assert_eq!(census("obo$o!"), r#"{"xs3_301": 1}"#);
}

#[test]
fn a_spark_from_a_passing_ship_counts_towards_the_lifespan() {
    // A lone cell flies east, an upright domino is still, and a spark appears between the two.
    let (flies, spark, stays) =
        (0b000_100_000, 0b010_000_010, [0b010_010_000, 0b000_010_010, 0b010_010_010]);
    let rule =
        Rule::from_3x3_fn(|cells| cells == flies || cells == spark || stays.contains(&cells));
    let board = read("o2$20bo$20bo!").with_rule(rule);
    let populations = [20, 21, 22, 99].map(|at| stepped(board.clone(), at).population().unwrap());
    assert_eq!((populations, lifespan_of(&board)), ([3, 4, 3, 3], 22));
}
