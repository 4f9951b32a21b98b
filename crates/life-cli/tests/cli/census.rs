//! `life census`. The counts themselves are tested in `life-census`.

use serde_json::json;

use crate::common::{Folder, life};

#[test]
fn the_json_has_counts_samples_and_unresolved_seeds() {
    let census = life("census --seed k_test --soups 1 --json", "").summary();
    assert_eq!(census["objects"], json!({"xp2_7": 7, "xs4_33": 1, "xs6_696": 1}));
    assert_eq!(census["samples"]["xp2_7"], json!(["k_test0"]));
    assert!(census["seconds"].is_f64());

    let census = life("census --seed k_test --first 95145 --soups 3 --json", "").summary();
    assert_eq!((&census["soups"], &census["unresolved"]), (&json!(3), &json!(["k_test95146"])));
}

#[cfg(unix)]
#[test]
fn the_command_in_each_row_shows_a_soup_with_that_object() {
    let folder = Folder::new();
    let flags = "--seed=\"-it's a \\$seed\" --soups 3 --symmetry d4_+2 --rule tlife";
    let table = folder.shell(&format!("$LIFE census {flags}")).success();
    let rows: Vec<_> =
        table.lines().skip(1).map(|row| row.split_once("life play").unwrap()).collect();
    let words = |text: &str, index| text.split_whitespace().nth(index).unwrap().to_owned();
    assert!(
        rows.len() > 1 && rows.is_sorted_by_key(|(row, _)| words(row, 0).parse::<u64>().unwrap())
    );
    for (row, flags) in rows {
        let identity = folder.shell(&format!("$LIFE identify --json {flags}")).summary();
        assert!(identity["census"][words(row, 1)].is_u64(), "{row}");
    }
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    let census = |flags| life(&format!("census --seed a --soups 2 {flags}"), "");
    census("--symmetry D3").assert_refused(2, "expected one of C1");
    census("--rule B3/S23:T9,9").assert_refused(2, "open plane");
    census("--rule B0/S8").assert_refused(1, "has B0");
    census("--first 18446744073709551615").assert_refused(2, "add up");
    life("run --pattern glider --symmetry C1", "").assert_refused(2, "--symmetry");
}
