//! What the writers write, and that it reads back.

use life_core::{Board, Edges, Rule};
use life_formats::{Error, Format};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn written(board: &Board, format: Format) -> life_formats::Result<String> {
    let mut bytes = Vec::new();
    life_formats::write(&mut bytes, board, format)?;
    Ok(String::from_utf8(bytes).unwrap())
}

fn read(text: &str) -> Board {
    life_formats::read(text.as_bytes()).unwrap().board
}

#[test]
fn one_board_in_each_format() {
    let board = read("^XX^^\n^^^^^\nX^^^^\n^^^^^\n").with_edges(Edges::Wrap).with_generation(7);
    for (format, expected) in [
        (Format::Rle, "#CXRLE Pos=-2,-2 Gen=7\nx = 5, y = 4, rule = B3/S23:T5,4\nb2o2$o!\n"),
        (Format::Json, "[[0,1,1,0,0],[0,0,0,0,0],[1,0,0,0,0],[0,0,0,0,0]]\n"),
        (Format::Text, "^XX^^\n^^^^^\nX^^^^\n^^^^^\n"),
    ] {
        assert_eq!(written(&board, format).unwrap(), expected);
    }
}

#[test]
fn an_array_keeps_its_spelling() {
    for (text, expected) in [("[[True, False]]", "[[true,false]]\n"), ("[[1, 0]]", "[[1,0]]\n")] {
        let (pattern, mut bytes) = (life_formats::read(text.as_bytes()).unwrap(), Vec::new());
        life_formats::write_with(&mut bytes, &pattern.board, pattern.format, &pattern.metadata)
            .unwrap();
        assert_eq!(bytes, expected.as_bytes());
    }
}

#[test]
fn nothing_is_written_that_would_not_open() {
    let no_cells = read("[[],[]]");
    assert_eq!(written(&no_cells, Format::Json).unwrap(), "[[],[]]\n");
    for format in [Format::Rle, Format::Text] {
        assert!(matches!(written(&no_cells, format), Err(Error::Unwritable { .. })));
    }
    for &format in Format::ALL {
        let empty_plane = written(&Board::from_cells([]).unwrap(), format).unwrap();
        assert_eq!(read(&empty_plane).runs().count(), 0);
    }
}

#[test]
fn a_far_flung_pattern_is_written_only_as_rle() {
    let board = Board::from_cells([(-5, 0), (1 << 40, 1 << 40)]).unwrap();
    assert!(written(&board, Format::Rle).unwrap().ends_with("\no1099511627776$1099511627781bo!\n"));
    for format in [Format::Json, Format::Text] {
        assert!(matches!(written(&board, format), Err(Error::Unwritable { .. })));
    }
}

fn any_board() -> impl Strategy<Value = Board> {
    let cells = (1..150_u64, 1..12_u64, select(&[0.0, 0.02, 0.5, 0.98, 1.0]), any::<u64>());
    let edges = select(&[Edges::Dead, Edges::Wrap, Edges::Open]);
    (cells, edges, 0..1_u32 << 18, any::<u64>(), any::<(i32, i32)>()).prop_map(
        |((width, height, density, seed), edges, counts, generation, (x, y))| {
            let rule = Rule::from_fn(|alive, n| counts >> (9 * u8::from(alive) + n) & 1 == 1);
            let (x, y) = if edges == Edges::Open { (x.into(), y.into()) } else { (0, 0) };
            let board =
                Board::soup(width, height, density, seed).unwrap().with_position(x, y).unwrap();
            board.with_rule(rule).with_edges(edges).with_generation(generation)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(board in any_board(), format in select(Format::ALL)) {
        let text = written(&board, format).unwrap();
        let again = life_formats::read(text.as_bytes()).unwrap();
        prop_assert_eq!(again.format, format);
        prop_assert_eq!(again.board.to_grid().unwrap(), board.to_grid().unwrap());
        if format == Format::Rle {
            let facts = |b: &Board| (b.bounds(), b.rule(), b.edges(), b.generation());
            prop_assert_eq!(facts(&again.board), facts(&board));
            prop_assert!(text.lines().all(|line| line.len() <= 70));
        }
    }

    #[test]
    fn a_damaged_file_gives_a_board_or_one_clean_line(
        board in any_board(),
        format in select(Format::ALL),
        damage in prop::collection::vec((0..90_usize, select(&b"0189-,=:[]$!#\r\n \x1b\xc3\xffxXOT"[..])), 1..5),
    ) {
        let mut bytes = written(&board, format).unwrap().into_bytes();
        for (index, byte) in damage {
            let length = bytes.len();
            bytes[index % length] = byte;
        }
        if let Err(error) = life_formats::read(&bytes[..]) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
