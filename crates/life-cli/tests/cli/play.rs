use crate::common::{Folder, life, reference_at};
use life_core::{Board, Edges, Rect};
use life_formats::Format;

/// What the game should print if it shows these generations.
fn printed_boards(board: &Board, generations: &[u64]) -> String {
    let printed = |&generation: &u64| {
        let mut text = Vec::new();
        life_formats::write(&mut text, &reference_at(board, generation), Format::Text).unwrap();
        String::from_utf8(text).unwrap()
    };
    generations.iter().map(printed).collect::<Vec<_>>().join("\n")
}

#[test]
fn two_empty_lines_and_quit_print_three_boards() {
    let folder = Folder::with("board.txt", "^^^\nXXX\n^^^\n");
    let outcome = folder.life("play board.txt", "\n\nquit\n\n");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.success(), "^^^\nXXX\n^^^\n\n^X^\n^X^\n^X^\n\n^^^\nXXX\n^^^\n");
}

#[test]
fn a_number_steps_that_many_and_anything_else_one() {
    let rule = "B36/S23".parse().unwrap();
    let board = Board::soup(70, 9, 0.4, 5).unwrap().with_edges(Edges::Wrap).with_rule(rule);
    let flags = "play --soup 0.4 --seed 5 --size 70x9 --edges wrap --rule B36/S23";
    let long_line = format!("{}7\n2\n", " ".repeat(10_000));
    for (lines, generations) in [
        ("", &[0][..]),
        (" QuIt \r\n3\n", &[0]),
        ("10\n0\n1e1\r\n 3", &[0, 10, 10, 20, 23]),
        ("go\n-4\n2.5\nquit now\n", &[0, 1, 2, 3, 4]),
        ("99999999999999999999999\n2\n", &[0, 2]),
        (&long_line, &[0, 1, 3]),
    ] {
        let expected = printed_boards(&board, generations);
        assert_eq!(life(flags, lines).success(), expected, "{lines:.20}");
    }
    let outcome = Folder::new().shell(&format!("printf '\\377\\n' | $LIFE {flags}"));
    assert_eq!(outcome.success(), printed_boards(&board, &[0, 1]));
}

#[test]
fn with_no_board_a_glider_crosses_a_small_one() {
    let glider = |corner: i64| {
        let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (x + corner, y + corner));
        let board = Board::from_cells(cells).unwrap().with_bounds(Rect::new(0, 0, 20, 20)).unwrap();
        printed_boards(&board.with_edges(Edges::Dead), &[0])
    };
    assert_eq!(life("play", "4\n60\n").success(), [1, 2, 17].map(glider).join("\n"));
}

#[test]
fn the_open_plane_shows_the_box_round_the_pattern() {
    assert_eq!(life("play --edges open", "400\n").success(), "^X^\n^^X\nXXX\n\n^X^\n^^X\nXXX\n");
    assert!(life("play --pattern diehard", "130\n").success().ends_with("\n\n^\n"));
}

#[test]
fn a_board_that_cannot_be_played_is_refused() {
    life("play missing.rle", "").assert_refused(1, "missing.rle: ");
    life("play --pattern acorn --rule B0/S --b0 literal", "").assert_refused(1, "--size");
}
