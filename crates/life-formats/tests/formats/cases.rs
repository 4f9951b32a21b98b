//! The sample files in `cases/` and `pasted/`, one for each kind of file found in practice, checked
//! against the folder's `expected.json`.
//!
//! An answer is the rectangle that the file declares, with its live cells as `[row, column]`.

use std::fs;
use std::path::Path;

use life_core::{Board, Edges, Engine, Reference};
use life_formats::{Format, Pattern};
use serde_json::{Map, Value, json};

fn declared_board(path: &Path) -> life_formats::Result<Board> {
    let Pattern { board, format, .. } = life_formats::open(path)?;
    // The other formats are exactly their rectangle already.
    let is_a_pattern = !matches!(format, Format::Pbm | Format::Json | Format::Csv | Format::Text);
    let is_open = is_a_pattern && board.edges() == Edges::Open;
    let board = if is_open { board.with_edges(Edges::Dead) } else { board };
    board.validate_for(Reference::new().features())?;
    Ok(board)
}

fn describe(board: &Board) -> Value {
    let grid = board.to_grid().unwrap();
    json!({
        "width": grid.width(),
        "height": grid.height(),
        "rule": board.rule().to_string(),
        "edges": board.edges().to_string(),
        "generation": board.generation(),
        "cells": grid.live_cells().map(|(x, y)| [y, x]).collect::<Vec<_>>(),
    })
}

#[test]
fn every_sample_gives_the_expected_board_or_error() {
    check_folder("tests/cases");
    check_folder("tests/pasted");
}

fn check_folder(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let cases: Map<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(cases.len() + 1, fs::read_dir(&folder).unwrap().count(), "a file has no answer");

    for (name, mut expected) in cases {
        let why = expected.as_object_mut().unwrap().remove("why").unwrap();
        match (declared_board(&folder.join(&name)), expected["refused"].as_str()) {
            (Ok(board), None) => assert_eq!(describe(&board), expected, "{name}: {why}"),
            (Err(error), Some(words)) => {
                assert!(error.to_string().contains(words), "{name}: {error}")
            }
            (outcome, _) => panic!("{name}: {why}, but got {outcome:?}"),
        }
    }
}
