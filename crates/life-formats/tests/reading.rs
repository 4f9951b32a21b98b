//! Corners of the readers that the sample files leave out.

use life_core::{Board, Edges, MemoryBudget, Rect};
use life_formats::{Error, Format, ReadOptions};

fn read(text: &str) -> Board {
    life_formats::read(text.as_bytes()).unwrap().board
}

fn picture(board: &Board) -> String {
    let row = |row: Vec<bool>| row.iter().map(|&alive| if alive { 'X' } else { '.' }).collect();
    board
        .to_grid()
        .unwrap()
        .to_rows()
        .unwrap()
        .into_iter()
        .map(row)
        .collect::<Vec<String>>()
        .join("/")
}

#[test]
fn spellings_of_one_board() {
    for text in [
        "[[True, False, False], [False, False, False], [False, True, True]]",
        "\u{feff} [[1.0,0.0,0],\r\n[0,0,0],[0,1e0,1],]\n",
        "X^^\n^^^\n^XX",
        "\n\n  X..  \r\n\r\n\t.XX\r\n\r\n",
        "XOO\nO\nOXX\n",
        "X--\r-\r-XX\r",
        "X··\n···\n·XX\n",
        "X  \n\n XX\n",
        "*..\n\n.**\n",
        "X..\n...\n.#1\n",
        "o2$b2o!",
        "X=3 Y=3 RULE=life\n#C a comment\no$\n#C another\n$b2 o!",
    ] {
        assert_eq!(picture(&read(text)), "X../.../.XX", "{text:?}");
    }
}

#[test]
fn arrays_without_cells_keep_their_rows() {
    for (text, height) in [("[]", 0), ("[[]]", 1), ("[ [], [], [], ]", 3)] {
        assert_eq!(read(text).bounds(), Rect::new(0, 0, 0, height));
    }
}

#[test]
fn a_pattern_keeps_its_place_on_the_open_plane() {
    let board = read("#CXRLE Pos=-40,17 Gen=5000000000\nx = 9, y = 1\nbo$4000000000$6000000000bo!");
    assert_eq!((board.edges(), board.generation()), (Edges::Open, 5_000_000_000));
    assert_eq!(board.bounds(), Rect::new(-40, 17, 6_000_000_001, 4_000_000_002));
    assert_eq!(board.live_bounds().unwrap().x, -39);

    // Only at the top of the file is that line more than a comment.
    assert_eq!(read("#C\n#CXRLE Pos=5,5\no!").bounds(), Rect::new(0, 0, 1, 1));
}

#[test]
fn inputs_longer_than_the_part_that_decides_the_format() {
    let comment = format!("#C {}\r\nx = 2, y = 1\r\nbo!", "long ".repeat(500_000));
    assert_eq!(picture(&read(&comment)), ".X");

    let dots = read(&"X·\r\n".repeat(500_000)).to_grid().unwrap();
    assert_eq!((dots.width(), dots.height(), dots.population()), (2, 500_000, 500_000));
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (text, message) in [
        ("[[0,1],\n [1]]", "line 2, column 2: row 2 has length 1, but the first row has length 2"),
        ("[[0,\r\n2]]", "line 2, column 1: a cell is 0 or 1, or true or false, not \"2\""),
        ("[[0,,1]]", "line 1, column 5: expected a cell, 0 or 1, but found \",\""),
        ("[[[0]]]", "line 1, column 3: expected a cell, 0 or 1, but found \"[\""),
        ("[0,1]", "line 1, column 2: expected \"[\" to begin a row, but found \"0\""),
        ("[[0 1]]", "line 1, column 5: expected \",\" or \"]\", but found \"1\""),
        ("[[0]] [[1]]", "line 1, column 7: expected nothing after"),
        ("[[0,1],[1,tr", "line 1, column 11: the input is truncated"),
        ("[[0,1],", "line 1, column 8: the input is truncated"),
        ("[[\u{1b}c]]", "line 1, column 3: a cell is 0 or 1, or true or false, not \"\\u{1b}c\""),
        ("X.O\n", "line 1, column 3: it is ambiguous which of \"X.O\" are alive"),
        (" *\n  *\n***\n", "line 2, column 3: it is ambiguous whether these blanks"),
        ("10 1\n", "line 1, column 3: a row of a text board has one character a cell"),
        ("x = 2, y = 2\no$", "line 2, column 3: the input is truncated"),
        ("x = 2, y = 1\no2", "line 2, column 2: the input is truncated"),
        ("bo$2bo$3o", "line 1, column 10: the input is truncated"),
        ("x = 2, y = 1\n2 3o!", "line 2, column 2: a count has no tag"),
        ("x = 2, y = 1\n0o!", "line 2, column 1: a count is at least 1"),
        ("x = 2, y = 1\noxA!", "line 2, column 2: \"xA\" is a cell state"),
        ("x = 2, y = 1\no?!", "line 2, column 2: expected b, o, $ or !, but found \"?\""),
        ("x = 2\no!", "line 1, column 1: expected a header such as"),
        ("x = -2, y = 1\no!", "line 1, column 1: x should be a whole number, not \"-2\""),
        ("#CXRLE Gen=1,000\no!", "line 1, column 1: Gen should be a whole number"),
        ("#CXRLE Gen=18446744073709551616\no!", "line 1, column 1: Gen is too large"),
        ("#CXRLE Pos=9223372036854775807,0\n2o!", "line 2, column 1: a coordinate is too large"),
        ("x = 0, y = 0, rule = B3/S23:P2,2\n3o!", "line 2, column 1: a live cell is outside"),
        (
            "x=1,y=1,rule=B3/S23:T0,68\no!",
            "line 1, column 1: cannot run the grid \"T0,68\": a side of 0 is infinite",
        ),
        (
            "x=1,y=1,rule=B3/S23:C4,4\no!",
            "line 1, column 1: cannot run the grid \"C4,4\": a cross-surface",
        ),
        ("x=1,y=1,rule=B3/S23:S4\no!", "line 1, column 1: cannot run the grid \"S4\": a sphere"),
        (
            "x=1,y=1,rule=B3/S23:T2147483649\no!",
            "line 1, column 1: a 2147483649x2147483649 board is too large",
        ),
    ] {
        let found = life_formats::read(text.as_bytes()).unwrap_err().to_string();
        assert!(found.starts_with(message), "{text:?} gave {found}");
    }
}

#[test]
fn other_life_formats_are_not_misread() {
    for text in [
        "!Name: Glider\n.O.\n..O\nOOO\n",
        ".O.\n..O\nOOO\n",
        "#Life 1.05\n#P 0 0\n.*\n",
        "#Life 1.06\n0 1\n",
        "[M2]\n.*$\n4 1 0 0 0\n",
        "P1\n2 1\n0 1\n",
        "0,1\n1,0\n",
    ] {
        assert!(matches!(life_formats::read(text.as_bytes()), Err(Error::NotAPattern)), "{text:?}");
    }
}

#[test]
fn a_named_format_is_not_second_guessed() {
    let as_text = ReadOptions::default().with_format(Format::Text);
    assert_eq!(
        picture(&life_formats::read_with(&b".O\nO.\n"[..], &as_text).unwrap().board),
        ".X/X."
    );
    assert!(matches!(life_formats::read_with(&b"[[1]]"[..], &as_text), Err(Error::Invalid { .. })));
}

#[test]
fn memory_follows_the_file_and_keeps_to_the_budget() {
    let options = ReadOptions::default().with_memory(MemoryBudget::bytes(1 << 20));
    let read = |text: &str| life_formats::read_with(text.as_bytes(), &options);
    assert_eq!(read("1000000000000o!").unwrap().board.bounds().width, 1_000_000_000_000);
    for text in
        ["o$".repeat(99_000) + "!", "X\n".repeat(99_000), format!("[{}]", "[1],".repeat(99_000))]
    {
        assert!(matches!(
            read(&text),
            Err(Error::Board { error: life_core::Error::OutOfMemory { .. }, .. })
        ));
    }
}

#[test]
fn a_rule_in_a_comment_is_never_passed_over() {
    for (text, rule) in [
        ("#r\t23/36\nx=1,y=1\no!", "B36/S23"),
        ("#r23/36\no!", "B36/S23"),
        ("#rb36/s23\no!", "B36/S23"),
        ("x=1,y=1\n#r 23/36\no!", "B36/S23"),
        ("#r 23/36\nx=1,y=1,rule=B2/S\no!", "B2/S"),
        ("#remark\no!", "B3/S23"),
    ] {
        assert_eq!(read(text).rule().to_string(), rule, "{text:?}");
    }
}

#[test]
fn an_endless_stream_of_rubbish_is_refused() {
    for format in [None, Some(Format::Rle), Some(Format::Json), Some(Format::Text)] {
        let mut options = ReadOptions::default();
        options.format = format;
        assert!(life_formats::read_with(std::io::repeat(0), &options).is_err());
    }
}
