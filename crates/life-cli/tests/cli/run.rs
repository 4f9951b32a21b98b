//! `life run` and `life engines` when all is well.

use crate::common::{GLIDER, life, run};
use serde_json::json;

#[test]
fn an_array_goes_in_and_comes_out() {
    let outcome = life("run -", "[[1,0,1],[0,1,0]]\n");
    assert!(outcome.stderr.starts_with("generation 1, population 2, 3x2, dead edges, B3/S23; "));
    assert_eq!(outcome.stderr.lines().count(), 1);
    assert_eq!(outcome.success(), "[[0,1,0],[0,1,0]]\n");

    assert_eq!(life("run", "[[true,true,true]]").success(), "[[false,true,false]]\n");
    assert_eq!(life("run - -n 0", "[[1,0,1]]").success(), "[[1,0,1]]\n");
    for empty in ["[]\n", "[[]]\n", "[[],[],[]]\n"] {
        assert_eq!(life("run - -n 1e18", empty).success(), empty);
        assert_eq!(life("run - -n 1e18 --engine reference", empty).success(), empty);
    }
}

#[test]
fn an_array_as_people_type_it() {
    let rows = |live: &[(usize, usize)]| -> Vec<Vec<u8>> {
        (0..14)
            .map(|row| (0..10).map(|column| live.contains(&(row, column)).into()).collect())
            .collect()
    };
    let before = rows(&[(1, 3), (1, 4), (2, 4), (7, 3), (7, 4), (8, 2), (8, 3), (9, 5), (10, 4)]);
    let block = [(1, 3), (1, 4), (2, 3), (2, 4)];
    let cluster = [(7, 2), (7, 3), (7, 4), (8, 2), (8, 3), (9, 3), (9, 4)];
    let after = rows(&[&block[..], &cluster].concat());
    // The pretty form of `Debug` puts a comma after every cell and every row.
    assert_eq!(life("run -", &format!("{before:#?}")).summary(), json!(after));
}

#[test]
fn the_summary_of_a_soup() {
    let outcome = run("--soup 1 --seed 9 --size 70x3 --engine dense:portable --threads 3 --json");
    assert_eq!(outcome.stderr, "");
    let mut summary = outcome.summary();
    let mut take = |key| summary.as_object_mut().unwrap().remove(key).unwrap().as_f64().unwrap();
    assert!((take("cell_updates_per_second") * take("seconds") - 210.0).abs() < 1e-6);
    // On a full board, only the corner cells have few enough neighbours to survive.
    let expected = json!({
        "x": 0, "y": 0, "width": 70, "height": 3, "generation": 1, "population": 4,
        "rule": "B3/S23", "edges": "dead", "engine": "dense:portable", "threads": 3,
        "soup": 1.0, "seed": 9, "version": env!("CARGO_PKG_VERSION"),
    });
    assert_eq!(summary, expected);
}

#[test]
fn the_summary_on_the_open_plane_gives_the_box_and_no_rate() {
    let summary = life("run - -n 40 --at -100,5 --json", GLIDER).summary();
    let found =
        ["x", "y", "width", "height", "edges", "cell_updates_per_second"].map(|key| &summary[key]);
    assert_eq!(json!(found), json!([-90, 15, 3, 3, "open", null]));
    assert!(summary.get("soup").is_none());
}

#[test]
fn a_soup_is_written_only_on_request() {
    assert_eq!(run("--soup 1 --size 2x2").success(), "");
    assert_eq!(run("--soup 1 --size 2x2 --to text").success(), "XX\nXX\n");
    assert!(run("--soup 1 --size 2x2 -o -").success().ends_with("\n2o$2o!\n"));
    let soup = |seed| run(&format!("--soup 0.5 --size 9x9 -n 0 --to text{seed}")).success();
    assert!(soup("") == soup(" --seed 0") && soup("") != soup(" --seed 1"));
}

#[test]
fn every_listed_engine_runs_and_agrees_with_the_reference() {
    let list = life("engines", "").success();
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    for always in
        ["auto", "dense", "dense:portable", "sparse", "sparse:portable", "hashlife", "reference"]
    {
        assert!(names.contains(&always), "{list}");
    }
    life("run --soup 0.4 --size 9x9 --engine hashlife", "").assert_refused(1, "--engine auto");
    for (edges, size) in [("dead", "131x67"), ("wrap", "128x64"), ("open", "131x67")] {
        let flags =
            format!("run --soup 0.4 --size {size} --edges {edges} --rule 23/36 -n 21 --to rle");
        let board = |engine| life(&format!("{flags} --engine {engine}"), "").success();
        let expected = board("reference");
        assert!(expected.contains("rule = B36/S23"));
        for name in names.iter().filter(|name| edges != "dead" || !name.starts_with("hashlife")) {
            assert_eq!(board(name), expected, "{name}, {edges}");
        }
    }
    // The default is the widest back end, which is listed first.
    for (board, engine) in [("-", "sparse:"), ("--soup 0.5 --size 99x99", "dense:")] {
        let widest = names.iter().find(|name| name.starts_with(engine)).unwrap();
        assert_eq!(life(&format!("run {board} --json"), GLIDER).summary()["engine"], *widest);
    }
}

#[test]
fn flags_place_the_input() {
    let torus = "x = 2, y = 1, rule = B3/S23:T4,2\n2o!";
    for (flags, input, edges, picture) in [
        ("", GLIDER, "open", "^X^/^^X/XXX"),
        (" --edges wrap", "x = 4, y = 2\no!", "wrap", "X^^^/^^^^"),
        (" --size 6x4", GLIDER, "dead", "^^^^^^/^^^X^^/^^^^X^/^^XXX^"),
        (" --size 5x3 --at 2,0", GLIDER, "dead", "^^^X^/^^^^X/^^XXX"),
        (" --size 2x1", "x = 90, y = 90\n2o!", "dead", "XX"),
        (" --size 4x2", torus, "wrap", "^^^^/^XX^"),
        (" --size 6x2 --edges dead", torus, "dead", "^^^^^^/^^XX^^"),
        (" --at -1,-1", torus, "wrap", "XX^^/^^^^"),
        (" --edges open", "[[0,0],[0,1]]", "open", "X"),
    ] {
        let board = life(&format!("run - -n 0 --to text{flags}"), input).success();
        assert_eq!(board.trim_end().replace('\n', "/"), picture, "{flags}");
        assert_eq!(life(&format!("run - --json{flags}"), input).summary()["edges"], edges);
    }
}

#[test]
fn help_and_version_go_to_stdout() {
    assert!(run("--help").success().contains("--soup <DENSITY>"));
    assert_eq!(life("--version", "").success(), format!("life {}\n", env!("CARGO_PKG_VERSION")));
}
