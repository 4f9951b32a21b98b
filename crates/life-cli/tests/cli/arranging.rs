//! `--flip`, `--rotate` and `--add`.

use std::collections::BTreeSet;

use life_core::{Board, Rect};
use life_formats::Format;

use crate::common::{Folder, GLIDER, life, run};

type Cells = BTreeSet<(i64, i64)>;

fn cells_of(board: &Board) -> Cells {
    let runs = board.runs().map(Result::unwrap);
    runs.flat_map(|run| run.area().columns().map(move |x| (x, run.y))).collect()
}

fn arranged(folder: &Folder, flags: &str) -> Board {
    let pbm = folder.run(&format!("{flags} -n 0 --to p1")).success();
    life_formats::read(pbm.as_bytes()).unwrap().board
}

#[test]
fn a_flip_comes_before_a_clockwise_turn() {
    let turned = |flags| life(&format!("run - -n 0 {flags}"), "[[1,1,1],[1,0,0]]").success();
    assert_eq!(turned("--rotate 90").replace([' ', '\n'], ""), "[[1,1],[0,1],[0,1]]");
    assert_eq!(turned("--flip x").replace([' ', '\n'], ""), "[[1,1,1],[0,0,1]]");
    assert_eq!(turned("--rotate 90 --flip x").replace([' ', '\n'], ""), "[[0,1],[0,1],[1,1]]");
}

#[test]
fn every_turn_keeps_the_top_left_corner_and_the_settings() {
    let folder = Folder::new();
    for (file, place) in
        [("a.rle", "--edges open --at -70,9"), ("b.mc", "--edges open"), ("c.pbm", "--edges wrap")]
    {
        folder
            .run(&format!("--soup 0.4 --size 97x41 --rule B36/S23 {place} -n 3 -o {file}"))
            .success();
        let board = arranged(&folder, file);
        for (flip, turns) in ["", " --flip x", " --flip y"]
            .into_iter()
            .flat_map(|flip| (0..4).map(move |turns| (flip, turns)))
        {
            let Rect { x: left, y: top, mut width, mut height } = board.bounds();
            let mut cells: Vec<_> =
                cells_of(&board).iter().map(|(x, y)| (x - left, y - top)).collect();
            for (x, y) in &mut cells {
                *x = if flip.ends_with('x') { width as i64 - 1 - *x } else { *x };
                *y = if flip.ends_with('y') { height as i64 - 1 - *y } else { *y };
            }
            for _ in 0..turns {
                cells.iter_mut().for_each(|(x, y)| (*x, *y) = (height as i64 - 1 - *y, *x));
                (width, height) = (height, width);
            }
            let flags = format!("{file}{flip} --rotate {}", 90 * turns);
            let turned = arranged(&folder, &flags);
            assert_eq!(
                cells_of(&turned),
                cells.iter().map(|(x, y)| (x + left, y + top)).collect(),
                "{flags}"
            );
            assert_eq!(turned.bounds(), Rect::new(left, top, width, height), "{flags}");
            assert_eq!(
                (turned.rule(), turned.edges(), turned.generation()),
                (board.rule(), board.edges(), 3)
            );
        }
    }
}

#[test]
fn added_cells_join_those_that_are_there() {
    let folder = Folder::new();
    let soup = Board::soup(70, 50, 0.3, 2).unwrap();
    life_formats::write(std::fs::File::create(folder.path("a@b.pbm")).unwrap(), &soup, Format::Pbm)
        .unwrap();
    let moved = |right, down| cells_of(&soup).into_iter().map(move |(x, y)| (x + right, y + down));
    let block = [(-9, 200), (-8, 200), (-9, 201), (-8, 201)];
    let both = arranged(&folder, "a@b.pbm --edges open --add a@b.pbm@33,-7 --add xs4_33@-9,200");
    assert_eq!(cells_of(&both), moved(0, 0).chain(moved(33, -7)).chain(block).collect());

    let on_a_torus =
        arranged(&folder, "a@b.pbm --size 99x99 --at 0,0 --edges wrap --add a@b.pbm@29,49");
    assert_eq!(cells_of(&on_a_torus), moved(0, 0).chain(moved(29, 49)).collect());
    assert_eq!(on_a_torus.bounds(), Rect::new(0, 0, 99, 99));
    folder.run("a@b.pbm --add glider@68,0").assert_refused(1, "outside the board");
    folder.run("a@b.pbm --add nothing.rle@0,0").assert_refused(1, "nothing.rle");
    folder.run("a@b.pbm --add glider").assert_refused(2, "a file and a place");
    folder
        .run("--pattern glider --add a@b.pbm@0,0 --stats a@b.pbm")
        .assert_refused(2, "overwrite the input");
}

#[test]
fn a_huge_pattern_is_turned_and_added_to_as_a_tree() {
    let folder = Folder::new();
    folder.run("--pattern gosper-gun -n 2^50 -o far.mc").success();
    let population =
        |flags| folder.run(&format!("far.mc {flags} -n 0 --json")).summary()["population"].as_u64();
    let more = population("--rotate 270 --flip y --add glider@-20,-20");
    assert_eq!(more, population("--rotate 0").map(|cells| cells + 5));
}

#[test]
fn a_checkpoint_is_not_resumed_with_other_arrangements() {
    for (first, second) in [
        ("--soup 0.5 --size 30x30 --add glider@1,1", "--soup 0.5 --size 30x30 --add lwss@1,1"),
        ("--pattern acorn", "--pattern acorn --flip x"),
    ] {
        let folder = Folder::new();
        let command = |board| folder.run(&format!("{board} -n 9 --checkpoint c.rle --resume"));
        command(first).success();
        command(first).success();
        command(second).assert_refused(1, "c.rle");
    }
}

#[test]
fn what_cannot_be_turned_is_refused() {
    run("--pattern glider --rotate 45").assert_refused(2, "expected one of 0, 90, 180, 270");
    let klein = GLIDER.replace("y = 3", "y = 3, rule = B3/S23:K8*,9");
    life("run - --rotate 90", &klein).assert_refused(1, "do not turn the grid K8*,9");
}
