//! Edge cases of the readers that the sample files do not cover.

use life_core::{Edges, Rect, Run};
use life_formats::{Error, Format, ReadOptions};

use crate::{assert_reads_as, assert_refused, picture, read};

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
        "x^^\n^^^\n^xx\r\r\n",
        "O..\r\r\n...\r\r\n.OO\r\r\n",
        "!\no..\n\n! between rows\n.oo\n",
        "1 0 0\n\n0  0\t0 \n0 1 1\n# footer\n",
        "# Generation 0\n1,0,0,\n,,,\n0,0,0,\n0,1,1,\n",
        "sep=;\nMy board;;\n\n1,0;0,0;0,0\n0;0;0\n0;TRUE;true\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,0\n\"2\",0,0,0\n\"3\",0,1,1\n",
        "0\t1\t2\n1\t0\t0\n0\t0\t0\n0\t1\t1\n",
        "row,0,1,2\n0,1,0,0\n1,0,0,0\n2,0,1,1\n",
        "A|B|C\n'1'|0|0\n0|0|0\n0| 1 |+1\n",
        "P1 3#comment\n3 100 0#more\n000\n11",
        "#life 1.05\n#p 6 9\n**\n#P 5 7\n*\n#P 6 9\n*",
        "#Life 1.06\n#D a comment\n2,2\n\n0\t0\n1 2\n2 2\n",
        "[m2]\n*$$.**$\n4 0 0 0 0\n4 1 0 0 0\n5 2 2 3 0\n",
        "1. Mine\n,A title,\nGeneration 0\n1,0,0\n0,0,0\n0,1,1\n",
        ",1,2,3\n1,1,0,0\n2,0,0,0\n3,0,1,1\n",
        "[[1,0,0],[0,0,0],[0,1,1]];\n",
        "X,,\n,,,\n,XX\n",
        "#N Mine\n# Life 1.06\n0 0\n1 2\n2 2\n",
        "o2$b2o!",
        "X=3 Y=3 RULE=life\n#C a comment\no$\n#C another\n$b2 o!",
    ] {
        assert_reads_as(text, "X../.../.XX");
    }
}

#[test]
fn arrays_without_cells_keep_their_rows() {
    for (text, height) in [("[]", 0), ("[[]]", 1), ("[ [], [], [], ]", 3)] {
        assert_eq!(read(text).board.bounds(), Rect::new(0, 0, 0, height));
    }
}

#[test]
fn a_pattern_keeps_its_place_on_the_open_plane() {
    let board =
        read("#CXRLE Pos=-40,17 Gen=5000000000\nx = 9, y = 1\nbo$4000000000$6000000000bo!").board;
    assert_eq!((board.edges(), board.generation()), (Edges::Open, 5_000_000_000));
    assert_eq!(board.bounds(), Rect::new(-40, 17, 6_000_000_001, 4_000_000_002));
    assert_eq!(board.live_bounds().unwrap().x, -39);

    // Only at the top of the file is that line more than a comment.
    assert_eq!(read("#C\n#CXRLE Pos=5,5\no!").board.bounds(), Rect::new(0, 0, 1, 1));
}

#[test]
fn inputs_longer_than_the_part_that_decides_the_format() {
    let comment = format!("#C {}\r\nx = 2, y = 1\r\nbo!", "long ".repeat(500_000));
    assert_reads_as(&comment, ".X");

    let dots = read("X·\r\n".repeat(500_000)).board.to_grid().unwrap();
    assert_eq!((dots.width(), dots.height(), dots.population()), (2, 500_000, 500_000));

    // Only the last row shows that `O` is dead, or that this is a `.cells` pattern.
    let late_x = read("OOO\n".repeat(300_000) + "OXO").board;
    assert_eq!(late_x.live_bounds().unwrap(), Rect::new(1, 300_000, 1, 1));
    assert_eq!(late_x.edges(), Edges::Dead);
    assert_eq!(read("...\n".repeat(300_000) + "O").board.edges(), Edges::Open);

    let header: String = (0..200_000).map(|column| format!(",{column}")).collect();
    let wide = read(format!("{header}\n0{}\n", ",1".repeat(200_000))).board;
    assert_eq!(wide.live_bounds().unwrap(), Rect::new(0, 0, 200_000, 1));
    assert_reads_as(&("\n".repeat(3 << 20) + "^X"), ".X");
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (text, message) in [
        ("[[0,1],\n [1]]", "line 2, column 2: row 2 has length 1, but the first row has length 2"),
        ("[[0,\r\n2]]", "line 2, column 1: a cell is 0 or 1, or true or false, not \"2\""),
        ("[[0,,1]]", "line 1, column 5: expected a cell, 0 or 1, but found \",\""),
        ("[[[0]]]", "line 1, column 3: expected a cell, 0 or 1, but found \"[\""),
        ("[0,1]", "line 1, column 2: expected \"[\" to begin a row, but found \"0\""),
        ("[[0 1)]", "line 1, column 6: expected a cell, 0 or 1, but found \")\""),
        ("[[0]] [[1]]", "line 1, column 7: there is more than one array"),
        ("[[0,1],[1,tr", "line 1, column 11: the input is truncated"),
        ("[[0,1],", "line 1, column 8: the input is truncated"),
        ("[[\u{1b}c]]", "line 1, column 3: a cell is 0 or 1, or true or false, not \"\\u{1b}c\""),
        ("X.O\n", "line 1, column 3: it is ambiguous which of \"X.O\" are alive"),
        (" *\n  *\n***\n", "line 2, column 3: it is ambiguous whether these spaces"),
        ("X^ X\n", "line 1, column 3: expected one character per cell"),
        ("#N/A,0,1\n0,1,1\n", "line 1, column 1: in row 1, a cell is 0 or 1, or true"),
        ("0,1,1\n#N/A,0,1\n", "line 2, column 1: in row 2, a cell is 0 or 1, or true"),
        ("0,x\n0,1\n1,1\n", "line 1, column 3: in row 1, a cell is 0 or 1"),
        ("X,0,X\nX,X,0\n0,0,0\n", "line 1, column 1: in row 1, a cell is 0 or 1"),
        ("nan nan\n0 1\n", "line 1, column 1: in row 1, a cell is 0 or 1"),
        ("00,01\n0,1\n", "line 1, column 1: in row 1, a cell is 0 or 1"),
        ("1.0,1.0\n,\n1.0,1.0\n", "line 2, column 1: with no 0 anywhere, it is ambiguous"),
        (".O.\n..O\nOOO\n\nO O\n", "line 5, column 2: expected one character per cell"),
        ("1,,1\n", "line 1, column 3: in row 1, a cell is 0 or 1, but this one is empty"),
        ("1 0\n1\n", "line 2, column 1: row 2 has length 1, but the first row has length 2"),
        ("0 1 2\n0 0 1 0\n", "line 2, column 1: row 1 has length 4, but the header has 3"),
        ("P1 2 2 1 0 1", "line 1, column 13: the input is truncated: it has only 1 of its 2 rows"),
        ("P1 1 1 1 0", "line 1, column 10: there is more data than 1x1 cells take"),
        ("P1 2 1 1 2", "line 1, column 10: a cell is 0 or 1, not \"2\""),
        ("P4\r\n8 1\r\n ", "line 2, column 4: there is more data"),
        ("P4\n8", "line 2, column 2: the input is truncated: the height is missing"),
        ("P1\n# life edges=klein\n1 1 0", "line 2, column 1: edges must be dead, wrap, open or"),
        ("P1\n# life rule=W23\n1 1 0", "line 2, column 1: cannot run the rule \"W23\""),
        ("#Life 1.05\n#P 1\n*", "line 2, column 1: expected an x and a y"),
        ("#Life 1.05\n.*x*", "line 2, column 3: expected . or *, but found \"x*\""),
        ("#Life 1.05\n#R 23/3:T2\n***", "cells in 3x1 at (0, 0) lie outside the board"),
        ("#Life 1.06\n1 2\n3", "line 3, column 1: expected an x and a y"),
        ("#Life 1.06\n1 99999999999999999999", "line 2, column 1: y is too large"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3, column 1: node 1 is of level 3, not 4"),
        ("[M2]\n*$\n4 1 0", "line 3, column 1: expected a node of five numbers"),
        ("[M2]\n*********$", "line 2, column 1: expected a leaf node"),
        ("[M2]\n1 0 2 0 0", "line 2, column 1: files with more than two states"),
        ("[M2]\n#R WireWorld\n1 0 2 0 0", "line 2, column 1: cannot run the rule \"WireWorld\""),
        ("[M2] (golly 3.3)\n*$\n.*$\n4 2 0 0 0\n", "line 5, column 1: the input is truncated"),
        ("x = 2, y = 1\n1:o        !", "line 2, column 1: expected b, o, $ or !, but found \":\""),
        ("x = 2, y = 1\n00o        !", "line 2, column 1: a count must be at least 1"),
        ("x = 2, y = 2\no$", "line 2, column 3: the input is truncated"),
        ("x = 2, y = 1\no2", "line 2, column 2: the input is truncated"),
        ("bo$2bo$3o", "line 1, column 10: the input is truncated"),
        ("x = 2, y = 1\n2 3o!", "line 2, column 2: a count has no tag"),
        ("x = 2, y = 1\n0o!", "line 2, column 1: a count must be at least 1"),
        ("x = 2, y = 1\noxA!", "line 2, column 2: \"xA\" is a cell state"),
        ("x = 2, y = 1\no?!", "line 2, column 2: expected b, o, $ or !, but found \"?\""),
        ("x = 2\no!", "line 1, column 1: expected a header such as"),
        ("x = -2, y = 1\no!", "line 1, column 1: x should be a whole number, not \"-2\""),
        ("#CXRLE Gen=1,000\no!", "line 1, column 1: Gen should be a whole number"),
        ("#CXRLE Gen=18446744073709551616\no!", "line 1, column 1: Gen is too large"),
        ("#CXRLE Pos=9223372036854775807,0\n2o!", "line 2, column 1: a coordinate is too large"),
        ("x = 0, y = 0, rule = B3/S23:P2,2\n3o!", "line 2, column 1: a live cell is outside"),
    ] {
        let found = assert_refused(text, message).to_string();
        assert!(found.starts_with(message), "{text:?} gave {found}");
    }
}

#[test]
fn an_impossible_grid_is_refused_with_the_reason() {
    for (grid, message) in [
        ("K0,68", "cannot run the grid \"K0,68\": a side of 0 has no end"),
        ("S4,5", "cannot run the grid \"S4,5\": a sphere is square"),
        ("T2147483649", "a 2147483649x2147483649 board is too large"),
    ] {
        let text = format!("x=1,y=1,rule=B3/S23:{grid}\no!");
        assert_refused(text, &format!("line 1, column 1: {message}"));
    }
}

#[test]
fn an_unsupported_input_gets_a_hint() {
    for (text, hint) in [
        ("PK\x03\x04\n,a\n0,1\n", "name one of the pattern files"),
        ("PK\x03\x04a.rle\nx = 1, y = 1\no!PK\x03\x04Ant.rule", "rule tables are not supported"),
        ("PK\x03\x04xl/workbook.xml", "as CSV"),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L 2A$2A\n", "Golly can save it"),
        ("#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#L AB\n", "\"Generations\", which is not"),
        ("{\"board\": [[0]]}", "JSON object"),
        ("X\0^\0\n\0", "UTF-16"),
        ("Glider\nbo$2bo$3o!", "whether \"Glider\" is a title"),
        ("Glider\n\n^X^\n^^X\nXXX", "is a title"),
        ("Board\n0001\n0000\n", "is a title"),
        (",X\n,,X\nX,X,X\n", "a spreadsheet or a text board"),
        ("3\n0 5\n2 1\n4 4\n", "#Life 1.06"),
        ("x,y\n0,5\n-2,1\n", "coordinates"),
        ("P2\n2 2\n1\n0 1\n1 0\n", "black is alive"),
        ("The answer is\nnot\n1\nbut more.", "not a pattern"),
    ] {
        let error = assert_refused(text, hint);
        assert!(matches!(error, Error::NotAPattern { .. }), "{text:?} gave {error}");
    }
}

#[test]
fn counts_of_every_length() {
    for count in
        (0..18).flat_map(|power| [10_u64.pow(power), 987_654_321_987_654_321 / 10_u64.pow(power)])
    {
        let board = read(format!("{count}b{count}o{count}$o!        ")).board;
        let at = count as i64;
        let expected = [Run { x: at, y: 0, length: count }, Run { x: 0, y: at, length: 1 }];
        assert_eq!(board.runs().flatten().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn patterns_lie_where_their_files_put_them() {
    let far = (4..=63).map(|level| format!("{level} 0 0 0 {}\n", level - 3)).collect::<String>();
    for (text, bounds) in [
        ("#Life 1.05\n#P -4 7\n.\n..*", Rect::new(-2, 8, 1, 1)),
        ("#Life 1.06\n-4000000000 5\n4000000000 6", Rect::new(-4_000_000_000, 5, 8_000_000_001, 2)),
        ("[M2]\n*$\n4 0 0 0 1", Rect::new(0, 1, 1, 1)),
        (&format!("[M2]\n*$\n{far}"), Rect::new((1 << 62) - 8, (1 << 62) - 7, 1, 1)),
        ("P1\n# life x=-3 y=4 edges=open colour=red\n2 1 01", Rect::new(-3, 4, 2, 1)),
        ("!\n...\n.O", Rect::new(0, 0, 3, 2)),
    ] {
        let board = read(text).board;
        assert_eq!((board.bounds(), board.edges()), (bounds, Edges::Open), "{text:?}");
    }
}

#[test]
fn rows_of_spaces_are_dead_where_spaces_are_the_dead_cells() {
    assert_reads_as("   \n X \n   \n", ".../.X./...");
    assert_reads_as(" \nXX\n \n", "XX");
}

#[test]
fn a_tag_needs_no_space_after_it() {
    let found = read("#NGlider\n#Only a remark\n#CIt moves\no!").metadata;
    assert_eq!((found.name.as_deref(), found.author), (Some("Glider"), None));
    assert_eq!(found.comments, ["Only a remark", "It moves"]);
}

#[test]
fn a_column_of_floats_is_csv_and_not_plaintext() {
    assert_reads_as("1.0\n0.0\n", "X/.");
}

#[test]
fn the_padding_of_a_bitmap_is_not_cells() {
    assert_reads_as("P4\n3 2#comment\n\x5f\x1f\n", ".X./...");
}

#[test]
fn a_named_format_overrides_detection() {
    let as_text = ReadOptions::default().with_format(Format::Text);
    let board = life_formats::read_with(&b".O\nO.\n"[..], &as_text).unwrap().board;
    assert_eq!(picture(&board), ".X/X.");
    assert!(matches!(life_formats::read_with(&b"[[1]]"[..], &as_text), Err(Error::Invalid { .. })));
}

#[test]
fn a_rule_in_a_comment_is_never_ignored() {
    for (text, rule) in [
        ("#r\t23/36\nx=1,y=1\no!", "B36/S23"),
        ("#r23/36\no!", "B36/S23"),
        ("#rb36/s23\no!", "B36/S23"),
        ("x=1,y=1\n#r 23/36\no!", "B36/S23"),
        ("#r 23/36\nx=1,y=1,rule=B2/S\no!", "B2/S"),
        ("#Life 1.05\n#R 23/36\n#N\n*", "B36/S23"),
        ("P1\n# Life is step=5 of mine\n# Life rule = B36/S23\n1 1 1", "B36/S23"),
        ("#remark\no!", "B3/S23"),
    ] {
        assert_eq!(read(text).board.rule().to_string(), rule, "{text:?}");
    }
}
