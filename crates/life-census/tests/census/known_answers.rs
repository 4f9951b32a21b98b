//! `expected.json` has published figures, and the answers of lifelib 2.5.6.

use life_census::{IdentifyOptions, Identity, SoupSearch, Symmetry, identify, identify_with};
use life_core::{Board, Edges, Error, Rule};
use serde_json::{Value, json};

use crate::{BLOCK, Cells, GLIDER, GOSPER_GUN, arranged, cells_of, read, stepped};

fn expected(key: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("expected.json")).unwrap()[key].take()
}

/// Each entry of a list, with the board of its `rle`.
fn entries(key: &str) -> Vec<(Value, Board)> {
    let with_board = |entry: &Value| (entry.clone(), read(entry["rle"].as_str().unwrap()));
    expected(key).as_array().unwrap().iter().map(with_board).collect()
}

/// The cells in each of the eight orientations, each with its top-left at (0, 0).
fn orientations(board: &Board) -> impl Iterator<Item = Cells> {
    let cells = cells_of(board);
    (0..8).map(move |turn| {
        let sign = |bit| if turn & bit == 0 { 1 } else { -1 };
        let swapped = cells.iter().map(|&(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
        let turned = Board::from_cells(swapped.map(|(x, y)| (x * sign(1), y * sign(2))));
        cells_of(&turned.unwrap().with_position(0, 0).unwrap())
    })
}

#[test]
fn objects_have_their_codes_names_and_measures() {
    for (entry, board) in entries("objects") {
        let identity = identify(&board).unwrap();
        let object = identity.object().unwrap();
        let (dx, dy) = object.displacement();
        let found = json!({
            "name": object.name(), "rle": entry["rle"], "apgcode": object.apgcode(),
            "period": object.period(), "dx": dx, "dy": dy, "mod": object.modulus(),
            "heat": (object.heat() * 1e4).round() / 1e4,
        });
        assert_eq!(found, entry);
        assert_eq!(identity.census().unwrap(), [(object.apgcode(), 1)].into());
        assert_eq!(object.cells().collect::<Cells>(), cells_of(&board));
    }
}

#[test]
fn a_code_is_the_same_in_any_phase_and_orientation_and_reads_back() {
    for (entry, board) in entries("objects").into_iter().chain(entries("compounds")) {
        let code = entry["apgcode"].as_str().unwrap();
        let turned = (0..).zip(orientations(&board));
        let forms = turned.map(|(age, cells)| stepped(Board::from_cells(cells).unwrap(), age));
        for form in forms.chain([read(code)]) {
            assert_eq!(identify(&form).unwrap().object().unwrap().apgcode(), code);
        }
    }
}

#[test]
fn compounds_separate_into_strict_objects() {
    const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for (entry, board) in entries("compounds") {
        assert_eq!(json!(identify(&board).unwrap().census()), entry["parts"], "{entry}");

        // Beside an oscillator of period 3, the objects are found in another way.
        let beside = arranged([(entry["rle"].as_str().unwrap(), 0, 0), (PULSAR, 90, 0)]);
        let identity = identify(&beside).unwrap();
        let mut census = identity.census().unwrap();
        assert_eq!((census.remove(PULSAR), json!(census)), (Some(1), entry["parts"].clone()));
    }
    let parts = |code| identify(&read(code)).unwrap().parts().unwrap().len();
    // The triple pseudo, which does not split into two stable halves, and the table on table.
    assert_eq!([parts("xs32_bd0mk2sgz1785d0mq"), parts("xs12_raar")], [5, 1]);
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    for (entry, board) in entries("methuselahs") {
        let identity = identify(&board).unwrap();
        let Identity::Settles { lifespan, final_population, .. } = identity else { panic!() };
        let found = json!([lifespan, final_population, identity.census()]);
        let keys = ["lifespan", "population_at_lifespan", "census"];
        assert_eq!(found, json!(keys.map(|key| &entry[key])), "{}", entry["name"]);
    }
}

#[test]
fn soups_have_their_true_censuses() {
    let (search, soups) = (SoupSearch::new("k_test"), expected("soups"));
    for number in 0..400 {
        let census = search.run(number..number + 1).unwrap();
        assert_eq!(json!(census.objects), soups[format!("k_test{number}")], "soup {number}");
    }
}

#[test]
fn each_symmetry_gives_the_soup_of_apgsearch() {
    let entries = entries("symmetric_soups");
    assert_eq!(entries.len(), Symmetry::ALL.len());
    for (entry, board) in entries {
        let symmetry = Symmetry::from_name(entry["symmetry"].as_str().unwrap()).unwrap();
        let soup = symmetry.soup("k_test0", Rule::LIFE).unwrap().with_position(0, 0).unwrap();
        assert_eq!(cells_of(&soup), cells_of(&board), "{symmetry}");
    }
}

#[test]
fn long_gaps_and_oversized_objects_get_their_codes() {
    let code = |board| identify(&board).unwrap().object().unwrap().apgcode().to_owned();
    assert_eq!(code(arranged([(BLOCK, 0, 0), (BLOCK, 47, 0)])), "xs8_33yzy233");
    assert_eq!(code(arranged([(BLOCK, 0, 0), (BLOCK, 1 << 39, -9)])), "ov_s8");
    assert_eq!(code(Board::from_cells([]).unwrap()), "xs0_0");
}

#[test]
fn the_period_of_several_objects_is_the_least_common_multiple() {
    let clocks = [("xp2_7", 0, 0), ("xp15_4r4z4r4", 20, 0), ("xp8_gk2gb3z11", 0, 20)];
    let identity = identify(&arranged(clocks)).unwrap();
    assert_eq!((identity.kind(), identity.object().unwrap().period()), ("oscillator", 120));
    assert!((identity.object().unwrap().heat() - (4.0 + 22.4 + 16.5)).abs() < 1e-9);
}

#[test]
fn speeds_are_in_lowest_terms() {
    const CORDERSHIP: &str = "xq96_y8573w8aegvzys33zwg8gyvoozsvv0338gy2442cia049uo239e4z037e8x\
        1z08464ogzy011zy3oozyf51guozyd2451032";
    const SIR_ROBIN: &str = "xq6_yyocxukcy6gocs20h0a38bac2qq73uszyjo4w8y0e4mo0vu0o606s6444u08\
        clav0h03g440qq1333333x11zy9ecec2ik032i210sw3f0hy011w70401011033547442zy0emj896he1e1kif6q\
        2gc50ew9qb30dzgo403gg066m32w11z34407q441n6zy311";
    let speed = |code| identify(&read(code)).unwrap().object().unwrap().speed();
    let ships = [
        ("xq4_153", "c/4 diagonal"),
        ("xq4_6frc", "c/2 orthogonal"),
        (CORDERSHIP, "c/12 diagonal"),
        (SIR_ROBIN, "(2,1)c/6 oblique"),
        ("xq7_7dfxg88gxfd7zw123u2222u321", "2c/7 orthogonal"),
    ];
    for (code, expected) in ships {
        assert_eq!(speed(code).as_deref(), Some(expected));
    }
    assert_eq!(speed("xp2_7"), None);
}

#[test]
fn guns_and_puffers_grow() {
    let switch_engine = "6bo$4bob2o$4bobo$4bo$2bo$obo!";
    for pattern in [GOSPER_GUN, switch_engine] {
        assert_eq!(identify(&read(pattern)).unwrap().kind(), "grows");
    }
}

#[test]
fn a_pattern_that_outlives_the_cap_is_unknown() {
    let kind = |cap| {
        let options = IdentifyOptions::default().with_cap(cap);
        identify_with(&read("b2o$2o$bo!"), &options).unwrap().kind()
    };
    assert_eq!([0, 1102, 1103].map(kind), ["unknown", "unknown", "settles"]);
}

#[test]
fn boards_that_are_not_patterns_on_the_plane_are_refused() {
    let refusal = |board: Board| identify(&board).unwrap_err();
    assert!(matches!(refusal(read(GLIDER).with_edges(Edges::Wrap)), Error::Unsupported(_)));
    assert!(matches!(refusal(Board::soup(4096, 4096, 0.5, 0).unwrap()), Error::Unsupported(_)));
    assert!(matches!(
        refusal(arranged([(BLOCK, 0, 0), (BLOCK, 1 << 61, 0)])),
        Error::Unsupported(_)
    ));
    let b0 = read(GLIDER).with_rule("B03/S23".parse().unwrap());
    assert!(matches!(refusal(b0), Error::B0OnOpenPlane(_)));
}
