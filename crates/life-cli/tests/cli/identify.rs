//! `life identify`, and apgcodes in and out.

use serde_json::json;

use crate::common::{DIEHARD, Folder, GLIDER, life, run};

#[test]
fn every_key_is_there_and_null_where_it_does_not_apply() {
    let ship = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "apgcode": "xq4_153", "name": "glider", "heat": 4.0, "mod": 2,
        "lifespan": null, "final_population": null, "census": {"xq4_153": 1},
    });
    assert_eq!(life("identify --json", GLIDER).summary(), ship);
    let settled = json!({
        "kind": "settles", "period": null, "dx": null, "dy": null, "speed": null,
        "apgcode": null, "name": null, "heat": null, "mod": null,
        "lifespan": 130, "final_population": 0, "census": {},
    });
    assert_eq!(life("identify - --json", DIEHARD).summary(), settled);
    for (flags, kind) in [("gosper-gun", "grows"), ("acorn -n 100", "unknown")] {
        let report = life(&format!("identify --json --pattern {flags}"), "").summary();
        assert_eq!((&report["kind"], &report["census"]), (&json!(kind), &json!(null)));
    }
    assert_eq!(life("identify --json", "[[0]]").summary()["kind"], "empty");
}

#[test]
fn a_picture_of_a_pattern_is_run_on_the_plane_but_a_torus_is_refused() {
    let outcome = life("identify --json", "[[0,1,1],[1,1,0],[0,1,0]]");
    outcome.assert_stderr(0, "on the open plane");
    assert_eq!(outcome.summary()["lifespan"], 1103);
    life("identify --size 9x9 --edges wrap", GLIDER).assert_refused(1, "add --edges open");
    life("identify --rule B03/S23", GLIDER).assert_refused(1, "has B0");
}

#[test]
fn apgcodes_are_read_and_written() {
    assert_eq!(run("--pattern lwss -n 3 --to apgcode").success(), "xq4_6frc\n");
    assert_eq!(run("--pattern xs6_696 -n 0 --to text").success(), "^X^\nX^X\nX^X\n^X^\n");
    assert!(life("run - -n 1", "xp2_7\n").success().ends_with("3o!\n"));
    assert_eq!(life("info --json", "xp2_7\n").summary()["format"], "apgcode");
    run("--pattern xs5_33").assert_refused(2, "its picture has 4 live cells");

    let folder = Folder::with("a.txt", "xp2_7");
    folder.run("--pattern acorn -o a.txt --to apgcode").assert_refused(1, "life identify");
    folder.run("a.txt -o a.txt").assert_refused(1, "would lose the apgcode");
    assert_eq!((folder.names(), folder.read("a.txt")), (vec!["a.txt".into()], "xp2_7".into()));
}

/// A line of `...` stands for any lines.
#[test]
fn the_examples_of_the_manual_print_what_it_shows() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/census.md"));
    let manual = manual.unwrap();
    let examples: Vec<_> = manual.split("\n$ life ").skip(1).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let (command, shown) = example.split("\n```").next().unwrap().split_once('\n').unwrap();
        let printed = life(command, "").success();
        let mut rest = printed.as_str();
        for part in shown.split("...\n").map(|part| part.trim_end_matches("...")) {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("{command} gave\n{printed}")).1;
        }
    }
}
