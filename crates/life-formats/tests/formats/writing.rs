use life_core::{Board, Edges, Rect};
use life_formats::{Error, Format, WriteOptions};

use crate::{read, written};

/// The file in the format's default style, with a character for each byte.
fn text_of(board: &Board, format: Format) -> String {
    written(board, &WriteOptions::new(format)).into_iter().map(char::from).collect()
}

#[test]
fn a_bare_bitmap_has_no_comments() {
    let mut options = WriteOptions::new(Format::Pbm);
    (options.style.bare_pbm, options.metadata.name) = (true, Some("Pair".into()));
    let bytes = written(&read("^XX\n").board.with_generation(7), &options);
    assert_eq!(bytes, b"P4\n3 1\n\x60");
}

#[test]
fn one_board_in_each_format() {
    let board =
        read("^XX^^\n^^^^^\nX^^^^\n^^^^^\n").board.with_edges(Edges::Wrap).with_generation(7);
    let life = "life rule=B3/S23 edges=wrap generation=7 x=0 y=0";
    let version = env!("CARGO_PKG_VERSION");
    let nodes = "$$$$$.......*$$......*$\n$$$$$*$\n4 1 2 0 0\n";
    for (format, expected) in [
        (Format::Rle, "#CXRLE Pos=-2,-2 Gen=7\nx = 5, y = 4, rule = B3/S23:T5,4\nb2o2$o!\n"),
        (Format::Json, "[[0,1,1,0,0],[0,0,0,0,0],[1,0,0,0,0],[0,0,0,0,0]]\n"),
        (Format::Cells, &format!("!{life}\n.OO..\n.....\nO....\n.....\n")),
        (Format::Life105, "#Life 1.05\n#D life generation=7\n#R 23/3:T5,4\n#P -2 -2\n.**\n.\n*\n"),
        (Format::Life106, "#Life 1.06\n1 0\n2 0\n0 2\n"),
        (
            Format::Macrocell,
            &format!("[M2] (life {version}) root=4\n#R B3/S23:T5,4\n#G 7\n{nodes}"),
        ),
        (Format::Pbm, &format!("P4\n# {life}\n5 4\n\x60\0\u{80}\0")),
        (Format::Csv, "0,1,1,0,0\n0,0,0,0,0\n1,0,0,0,0\n0,0,0,0,0\n"),
        (Format::Text, "^XX^^\n^^^^^\nX^^^^\n^^^^^\n"),
    ] {
        assert_eq!(text_of(&board, format), expected);
    }
}

#[test]
fn a_file_keeps_its_style() {
    for (text, expected) in [
        ("[[True, False]]", "[[true,false]]\n"),
        ("[[1, 0]]", "[[1,0]]\n"),
        ("1.0  0.0", "1 0\n"),
        ("1;0", "1;0\n"),
        ("#Life 1.06\n#D Mine\n#R B36/S23\n1 2", "#Life 1.06\n#D Mine\n#R 23/36\n1 2\n"),
        ("!Name: Cell\nO", "!Name: Cell\nO\n"),
        ("#Life 1.05\n#P 1 2\n*", "#Life 1.05\n#N\n#P 1 2\n*\n"),
        (
            "o! By me.\n\n#C In 1970.\n\x1a",
            "#CXRLE Pos=0,0 Gen=0\n#C By me.\n#C In 1970.\nx = 1, y = 1, rule = B3/S23\no!\n",
        ),
        ("P1 2 1 1 0", "P1\n# life rule=B3/S23 edges=dead generation=0 x=0 y=0\n2 1\n10\n"),
    ] {
        let pattern = read(text);
        let bytes = written(&pattern.board, &WriteOptions::like(&pattern));
        assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    }
}

#[test]
fn a_macrocell_file_has_a_repeated_square_once() {
    let board = Board::soup(4096, 4096, 1.0, 0).unwrap();
    assert!(text_of(&board, Format::Macrocell).len() < 1000);
}

#[test]
fn a_digest_is_that_of_a_bitmap_with_no_comments() {
    // From `sha256sum` of the bytes.
    let glider = "28eadaffc71faccda6da8b271b100dfed981ab4d44e885395be7a822c8d11e1e";
    let empty = "636415170043dd6d03f2099060158760eed57cd15a545377e78359eca4611a38";
    let digest = |text| life_formats::digest(&read(text).board).unwrap();
    assert_eq!(digest("^X^\n^^X\nXXX"), glider);
    assert_eq!(digest("x = 20, y = 20\n2$4bo$5bo$3b3o!"), glider);
    assert_eq!(digest("b!"), empty);
}

#[test]
fn nothing_is_written_that_would_not_open() {
    let no_cells = read("[[],[]]").board;
    assert_eq!(text_of(&no_cells, Format::Json), "[[],[]]\n");
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Json) {
        let outcome = life_formats::write(Vec::new(), &no_cells, format);
        assert!(matches!(outcome, Err(Error::Unwritable { .. })));
    }
    for &format in Format::ALL {
        let empty_plane = text_of(&Board::from_cells([]).unwrap(), format);
        assert_eq!(read(&empty_plane).board.runs().count(), 0);
    }
}

#[test]
fn an_output_of_absurd_size_is_refused() {
    let refused = |board: &Board| -> Vec<_> {
        let is_refused = |&&format: &&Format| WriteOptions::new(format).check(board).is_err();
        Format::ALL.iter().filter(is_refused).map(|format| format.name()).collect()
    };
    let distant = Board::from_cells([(-5, 0), (1 << 40, 1 << 40)]).unwrap();
    assert_eq!(refused(&distant), ["cells", "pbm", "json", "csv", "text"]);
    assert_eq!(refused(&read("1000000000000o!").board).len(), 7);

    let glider = read("bo$2bo$3o!").board.with_bounds(Rect::new(0, 0, 200_000, 200_000)).unwrap();
    assert_eq!(refused(&glider), ["cells", "pbm", "json", "csv", "text"]);
    let mut options = WriteOptions::new(Format::Pbm);
    options.allow_mostly_dead = true;
    options.check(&glider).unwrap();
    assert_eq!(refused(&read("200000o$".repeat(200_000) + "!").board), ["life105", "life106"]);
}

/// Checkpoints record it. This value was worked out apart from the crate, from the manual.
#[test]
fn the_digest_of_a_tree_never_changes() {
    let board = life_core::Board::from_cells([(-9, 2), (24, 7), ((1 << 50) - 9, 9)]).unwrap();
    let expected = "tree:c1dfd1950fc979656167a221ee30877d460b9ce719df7b93f1387715d4bc5889";
    assert_eq!(life_formats::tree_digest(&board).unwrap(), expected);
}
