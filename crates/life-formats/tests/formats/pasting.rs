//! Boards as people paste and type them: more of each kind than the samples in `pasted/` show.

use life_core::{Board, Edges, Rect};
use life_formats::{Format, Pattern};

use crate::{assert_reads_as, assert_refused, picture, read};

/// Wider than it is high, with no symmetry, and with a dead row and column at its sides.
const ROWS: &str = "X..X./.XXX./.....";

/// A line for each row of a [`picture`], with these words for dead and alive, and `between` them.
fn spelled(picture: &str, [dead, alive]: [&str; 2], between: &str) -> String {
    let word = |cell| if cell == 'X' { alive } else { dead };
    let line = |row: &str| row.chars().map(word).collect::<Vec<_>>().join(between) + "\n";
    picture.split('/').map(line).collect()
}

/// The board as plaintext and CSV, with various symbols and separators.
fn spellings(picture: &str) -> [String; 9] {
    [
        ([".", "O"], ""),
        (["0", "1"], ""),
        ([" ", "X"], ""),
        (["^", "X"], " "),
        ([".", "#"], " "),
        (["0", "1"], " "),
        (["FALSE", "TRUE"], ","),
        (["", "x"], ","),
        (["", "✓"], "\t"),
    ]
    .map(|(symbols, between)| spelled(picture, symbols, between))
}

#[test]
fn every_wrapper_is_removed_from_every_format() {
    let others = ["x = 5, y = 3\no2bo$b3o!\n", "[[1,0,0,1,0],\n [0,1,1,1,0],\n [0,0,0,0,0]]\n"];
    for text in spellings(ROWS).into_iter().chain(others.map(String::from)) {
        let quoted =
            |text: &str| text.lines().map(|line| format!("> {line}\n")).collect::<String>();
        let fenced = format!("Try this (it's mine):\n\n```text\n{text}```\n\nThanks!\n");
        for pasted in [
            text.clone(),
            quoted(&text),
            quoted(&quoted(&text)).replace("> ", ">\u{a0}"),
            quoted(&fenced),
            format!("[code]\n{text}[/code]"),
            format!("~~~\n{text}~~~\n"),
            format!("```{text}```"),
            quoted(&text).replace("> ", ">> "),
            fenced,
        ] {
            assert_reads_as(&pasted, ROWS);
            assert_reads_as(&pasted.replace('\n', "\r\n"), ROWS);
        }
    }
}

#[test]
fn a_size_above_the_rows_is_checked_and_makes_a_finite_board() {
    // The large ones are longer than the part that decides the format.
    for (width, height) in [(5, 3), (10, 10), (11, 10), (10, 3), (2, 10), (1100, 1000)] {
        let rows = picture(&Board::soup(width, height, 0.5, 3).unwrap());
        for text in spellings(&rows) {
            let sizes = [format!("{width} {height}"), format!("{height}\n{width}")];
            let titled = format!("# A colony\n#\nGeneration 1:\n{height}x{width}\n");
            for above in sizes.iter().chain([&titled]).take(if width < 100 { 3 } else { 2 }) {
                let notes = if above.contains(' ') { "" } else { "\n# Some notes.\n..X\n" };
                let file = format!("{above}\n{text}{notes}");
                let board = read(&file).board;
                assert!(picture(&board) == rows && board.edges() == Edges::Dead, "{file:.300}");
            }
            let short = text.split_once('\n').unwrap().1;
            let found = format!("{width}x{}", height - 1);
            let words = format!("{width}x{height}, but the rows below it are {found}");
            assert_refused(format!("{}\n{short}", sizes[0]), &words);
        }
    }
}

#[test]
fn digits_are_a_size_only_where_they_cannot_be_rows() {
    for (text, rows) in [
        ("10\n10\n01\n", "X./X./.X"),
        ("1\n1\n1\n", "X/X/X"),
        ("11\n101\n011\n", "XX./X.X/.XX"),
        ("1 1\n0 1\n", "XX/.X"),
        ("1,2\n0,1\n1,1\n0,0\n", ".X/XX/.."),
        ("2\n10\n11\n", "X./XX"),
        ("2 2\n*.\n.*\n100\n", "X./.X"),
        ("2 2\n*.\n.*\n#\n# Notes\n", "X./.X"),
        ("P3 pulsar\n0,1\n", ".X"),
        ("p4 blinkers\n0,1\n", ".X"),
        ("2 3\n..\n..\nX\n", "../../X."),
    ] {
        assert_reads_as(text, rows);
    }
}

#[test]
fn separators_and_fences_are_distinguished_from_dead_cells() {
    for (text, rows) in [
        (",,,\n1,1,,\n1,1,,\n", "..../XX../XX.."),
        (",,\n1,1,1\n,,\n", ".../XXX/..."),
        ("X,,X,\n", "X.X."),
        ("1,1,\n1,1,\n", "XX/XX"),
        ("```\nXX\nX```\n", "XX/X."),
        ("~~~\nXXX\n~~~\n", ".../XXX/..."),
        ("```X\n`X\nX\n", "...X/.X../X..."),
    ] {
        assert_reads_as(text, rows);
    }
}

#[test]
fn arrays_in_source_code_and_as_programs_print_them() {
    for text in [
        "const b = [[1,0,0,1,0], /* [[1]] */ [0,1,1,1,0], // [1,1]\n[0,0,0,0,0]];\nshow(b[0]);",
        "import numpy as np\nb = np.array(((1,0,0,1,0),(0,1,1,1,0),(0,0,0,0,0)), dtype=np.uint8) # [[0]]",
        "int[][] b = new int[][] {\n{\n1, 0, 0, 1, 0\n},\n{0,1,1,1,0},{0,0,0,0,0}};",
        "#include <stdio.h>\nchar b[3][5] = {{1,0,0,1,0},{0,1,1,1,0},{0,0,0,0,0}};\nint main(void) {}",
        "{{1,0,0,1,0},{0,1,1,1,0},{0,0,0,0,0}}",
        "X = np.array([[1,0,0,1,0],[0,1,1,1,0],[0,0,0,0,0]])",
        "x = 3\np1 = step([[1,0,0,1,0],[0,1,1,1,0],[0,0,0,0,0]], 5);",
        "p1 = [[1,0,0,1,0],[0,1,1,1,0],[0,0,0,0,0]]",
        "int[][] b = {new int[]{1,0,0,1,0}, new[] {0,1,1,1,0}, new int[] {0,0,0,0,0}};",
        "b := [3][]int{[]int{1,0,0,1,0}, []int{0,1,1,1,0}, {0,0,0,0,0}}",
        "/*\nX..X.\n.XXX.\n*/\nb = [[1,0,0,1,0],[0,1,1,1,0],[0,0,0,0,0]]",
        ">>> b = [[1,0,0,1,0],\n...      [0,1,1,1,0],\n...      [0,0,0,0,0]]",
        "[1, 0, 0, 1, 0]\r\n[0, 1, 1, 1, 0]\r\n[0, 0, 0, 0, 0]\r\n",
        "Generation 0:\n[1 0 0 1 0],\n[0 1 1 1 0],\n[0 0 0 0 0],\n",
        "let b = vec![vec![1,0,0,1,0], vec![0,1,1,1,0], vec![0,0,0,0,0]];",
        ">>> print(b)\n[[1. 0. 0.\n  1. 0.]\n [0. 1. 1.\n  1. 0.]\n [0. 0. 0.\n  0. 0.]]",
        "Out[3]: tensor([[ True False False True False] [False True True True False] [0 0 0 0 0]])",
        "b = [['1','0','0','1','0'], [\"0\",1,1,1,0], [0,0,0,0,0]]",
        "   a  b  c  d  e\n0  1  0  0  1  0\n1  0  1  1  1  0\n2  0  0  0  0  0\n",
        "row,1,2,3,4,5\n1,1,0,0,1,0\n2,0,1,1,1,0\n3,0,0,0,0,0\n",
        "Mine [(0, 1), (1, 1)]\n1,0,0,1,0\n0,1,1,1,0\n0,0,0,0,0\n",
        "1,,,1,\n,1,1,1,\n,,,,\n",
        "\"X\";;;X;\n; x ;X;X;\n;;;;\n",
    ] {
        assert_reads_as(text, ROWS);
    }
    assert_reads_as("   0  1\n0  1  0\n1  1  1\n", "X./XX");
}

#[test]
fn rle_in_a_message_keeps_its_rule_place_and_words() {
    const CXRLE: &str = "#CXRLE Pos=4,-7 Gen=9";
    const HEADER: &str = "x = 5, y = 3, rule = B36/S23";
    for text in [
        format!("At x = 1, y = 2 it is odd:\n{CXRLE}\n{HEADER}\no2bo$b3o!\nit is odd"),
        format!("it is odd {CXRLE} {HEADER} o2bo$ b3o!"),
        format!("{CXRLE}\n#C it is odd {HEADER} o2bo$\nb3o!"),
        format!("{CXRLE}\n#C it is odd {HEADER}\no2bo$b3o!"),
        format!("p4, it is odd\n{CXRLE}\n{HEADER}\no2bo\\$b3o\\!"),
        format!("[code]{CXRLE}\n{HEADER}\no2bo$b3o![/code] it is odd"),
        format!("{CXRLE}\n{} o2bo$b3o! it is odd", HEADER.replace(' ', "\u{a0}")),
    ] {
        let Pattern { board, metadata, .. } = read(&text);
        assert_eq!(picture(&board), ROWS, "{text}");
        let state = (board.bounds(), board.generation(), board.rule().to_string());
        assert_eq!(state, (Rect::new(4, -7, 5, 3), 9, "B36/S23".into()), "{text}");
        assert!(metadata.comments.concat().contains("it is odd"), "{text}");
    }
}

#[test]
fn long_rle_needs_no_header_and_no_line_ends() {
    let row = "bo".repeat(700_000);
    let wrapped =
        row.as_bytes().chunks(70).map(|line| str::from_utf8(line).unwrap().to_owned() + "\n");
    for text in [row.clone(), wrapped.collect(), format!("Mine: x = 0, y = 0 {row}")] {
        let board = read(text + "$o!").board;
        let expected = (Rect::new(0, 0, 1_400_000, 2), 700_001);
        assert_eq!((board.bounds(), board.population().unwrap()), expected);
    }
}

#[test]
fn blank_rows_at_the_top_are_dead_cells_however_many_they_are() {
    for (width, height) in [(3, 3), (1024, 1024), (3000, 1500), (2_000_000, 3)] {
        let dead = ".".repeat(width);
        let rows = format!("{dead}/").repeat(height - 2) + &dead[3..] + "XXX/" + &dead;
        assert_reads_as(&spelled(&rows, [" ", "X"], ""), &rows);
        assert_reads_as(&spelled(&rows, ["", "X"], "\t"), &rows);
    }
}

#[test]
fn plaintext_with_the_extension_cells_lies_on_the_open_plane() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, format, edges) in [
        ("a.cells", ".*.\n..*\n***\n", Format::Cells, Edges::Open),
        ("b.CELLS", ".X.\n..X\nXXX\n", Format::Cells, Edges::Open),
        ("c.txt", ".*.\n..*\n***\n", Format::Text, Edges::Dead),
        // As `--to text` writes it.
        ("d.cells", "^X^\n^^X\nXXX\n", Format::Text, Edges::Dead),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let pattern = life_formats::open(folder.path().join(name)).unwrap();
        assert_eq!((pattern.format, pattern.board.edges()), (format, edges), "{name}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    let nine_rows = "0110100101\n".repeat(9);
    for (text, words) in [
        (&*format!("10\n10\n{nine_rows}"), "10x10, but the rows below it are 10x9"),
        (&format!("10\n10\n100\n0110100101\n{nine_rows}"), "the size at the top"),
        (&format!("10\n10\n01101001011\n{nine_rows}"), "10x10, but the rows below it are 11x10"),
        (&format!("10\n10\n{nine_rows}0110100101\n100\n"), "the rows below it are 10x11"),
        ("2 3\n...\n...\n.X\n", "2x3, but the rows below it are 3x3"),
        ("2 3\n.X.\n...\n.s.\n", "not a pattern"),
        (".*.\n0,0,1\n", "in row 1"),
        ("Glider\n.X.\n..X\nXXX\nmoves by [(1,1)]", "both rows of cells and an array"),
        ("0 1 0\n0 0 1\nkernel = [[1,1],[1,0]]", "both rows of cells and an array"),
        ("> x = 2, y = 1\n> 2o!\n\nMine:\nx = 1, y = 1\no!", "more than one pattern"),
        ("[0,1]\n[1,1]\n\n[1,1]\n[1,1]\n", "more than one array"),
        ("np.array([[0,1],[1,1]]) == 0", "may change its cells"),
        ("b := [9][9]int{{0,1},{1,1}}", "[9][9], but the array is [2][2]"),
        ("int b[][9] = {{0,1},{1,1}};", "[2][9], but the array is [2][2]"),
        ("2 2\n*.\n.*\n*\n", "2x2, but the rows below it are 2x3"),
        ("^0^\n^^0\n000\n", "ambiguous"),
        ("1.0\n.10\n", "ambiguous"),
        ("* *\n* *\n", "no gaps"),
        ("X,,X,\n0,1,1,0\n", "in row 1"),
        ("no,yes,no\n0,1,1\n", "in row 1"),
        ("|X||\n||X|\n", "ambiguous"),
        ("b = [[0,1]] * 3", "may change its cells"),
        ("b = np.array([[0,1]], dtype=int).T", "may change its cells"),
        ("b = [[0,1]],\n[1,0]]", "more rows or brackets follow"),
        ("b = [[[0,1],[1,0]]]", "more rows or brackets follow"),
        ("b = np.array([0,1,0])", "not a pattern"),
        ("b = [[0,l,0],[1,0,1]]", "column 9: a cell is 0 or 1"),
        ("int b[9][9] = {{0,1},{1,1}};", "[9][9], but the array is [2][2]"),
        ("{\"rule\": \"B2/S\", \"cells\": [[0,1]]}", "JSON object"),
        ("    0  1  ...  98  99\n0   1  0  ...   0   1\n", "not printed"),
        ("```\n.O\n```\nbecomes\n```\n..\n```\n", "line 5, column 1: there is more than one block"),
        ("Look:\n```\n0,1\n0,2,1\n```\n", "line 4, column 3"),
        ("My glider\n!life edges=open x=0 y=0\n!Name: Glider\n.O.\n..O\nOOO\n", "title"),
        ("#CXRLE Pos=0,0 Gen=5\nx = 3, y = 2\no$2o", "truncated"),
    ] {
        assert_refused(text, words);
    }
}

#[test]
fn left_out_names_the_part_of_the_file_that_is_not_kept() {
    for (text, part) in [
        ("#N A\nx = 1, y = 1\no! notes", None),
        ("[[0,1]];\n", None),
        ("0,1\n1,1\n", None),
        ("x = 2, y = 1, rule = LifeHistory\nAB!", Some("marks")),
        ("x = 2, y = 1\nox!", Some("letters")),
        ("#P 5 5\nx = 1, y = 1\no!", Some("position")),
        ("a,b\n0,1\n", Some("header")),
        ("0,1\n# by me\n", Some("comments")),
        ("[[0,1] // by me\n]", Some("code")),
        ("let b = [[0,1]]", Some("code")),
        ("2 1\n*.\n", Some("size")),
        ("```\n*.\n```", Some("text around")),
        ("#Life 1.06\n#R 23/3:T8\n0 0", Some("grid")),
    ] {
        let found = read(text).left_out;
        assert_eq!(found.is_some(), part.is_some(), "{text:?}");
        assert!(found.unwrap_or_default().contains(part.unwrap_or_default()), "{text:?}");
    }
}
