//! Every format reads back what it wrote, in any usual encoding, and no input causes a panic.

use life_core::{Board, Edges, MemoryBudget, Rect, Rule, Run, Window};
use life_formats::{Error, Format, Metadata, Pattern, ReadOptions, Separator, WriteOptions};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{read, written};

const WITH_COMMENTS: &[Format] =
    &[Format::Rle, Format::Cells, Format::Life105, Format::Macrocell, Format::Pbm];

fn runs(board: &Board) -> Vec<Run> {
    board.runs().map(Result::unwrap).collect()
}

fn everything(board: &Board) -> (Vec<Run>, Rect, Rule, Edges, u64) {
    (runs(board), board.bounds(), board.rule(), board.edges(), board.generation())
}

/// At least two cells wide: a single column of 0 and 1 could be either plaintext or CSV.
fn any_board() -> impl Strategy<Value = Board> {
    let cells = (2..150_u64, 1..80_u64, select(&[0.0, 0.002, 0.5, 0.98, 1.0]), any::<u64>());
    let edges = select(&[Edges::Dead, Edges::Wrap, Edges::Open]);
    let position = prop_oneof![-99..99_i64, -1_i64 << 61..1 << 61];
    (cells, edges, 0..1_u32 << 18, any::<u64>(), [position.clone(), position]).prop_map(
        |((width, height, density, seed), edges, counts, generation, [x, y])| {
            let rule = Rule::from_fn(|alive, n| counts >> (9 * u8::from(alive) + n) & 1 == 1);
            let (x, y) = if edges == Edges::Open { (x, y) } else { (0, 0) };
            let board =
                Board::soup(width, height, density, seed).unwrap().with_position(x, y).unwrap();
            board.with_rule(rule).with_edges(edges).with_generation(generation)
        },
    )
}

fn any_options() -> impl Strategy<Value = WriteOptions> {
    use Separator::{Bar, Comma, Semicolon, Space, Tab};
    let separator = select(&[Comma, Semicolon, Tab, Space, Bar]);
    (select(Format::ALL), separator, any::<[bool; 3]>()).prop_map(|(format, separator, flags)| {
        let mut options = WriteOptions::new(format);
        let style = &mut options.style;
        ([style.gzip, style.booleans, style.plain_pbm], style.separator) = (flags, separator);
        options
    })
}

fn any_text_options() -> impl Strategy<Value = WriteOptions> {
    any_options().prop_map(|mut options| {
        (options.style.gzip, options.style.plain_pbm) = (false, true);
        options
    })
}

/// Text that would mean something else outside a comment.
fn any_text(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..5).prop_map(|pieces| pieces.concat())
}

const TRICKY: &[&str] = &[
    "x = 9, y = 9",
    "3o$!",
    "XRLE Pos=5,5",
    "life rule=B2/S ",
    "life generation=5 ",
    "#R B2/S",
    "#P 1 1",
    "4 4",
    "O.*",
    "Name: x",
    "author:",
    "é",
    " ",
    "\tz",
    "#",
    "!",
];
const WITH_CONTROLS: &[&str] = &[
    "\n", "\r", "\0", "\x1b[2J", "\u{85}", "\u{2028}", "Name: x", "3o$!", "#G 5", "OO", "*", "1 1",
];

fn metadata(name: Option<String>, author: Option<String>, comments: Vec<String>) -> Metadata {
    let mut metadata = Metadata::default();
    (metadata.name, metadata.author, metadata.comments) = (name, author, comments);
    metadata
}

fn with_bom_as_utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(board in any_board(), options in any_options()) {
        let (format, bytes) = (options.format, written(&board, &options));
        let Pattern { board: again, format: found, style, .. } = read(&bytes);
        prop_assert_eq!((found, style.gzip), (format, options.style.gzip));
        prop_assert_eq!(again.rule() == board.rule(), format.keeps_rule(board.rule()));
        prop_assert_eq!(again.edges() == board.edges(), format.keeps_edges(board.edges()));
        if format.keeps_generation() {
            prop_assert_eq!(again.generation(), board.generation());
        }

        let is_a_list = matches!(format, Format::Life105 | Format::Life106 | Format::Macrocell);
        let Rect { x, y, .. } = board.bounds();
        let again = if is_a_list || format.keeps_generation() { again } else { again.with_position(x, y).unwrap() };
        prop_assert_eq!(runs(&again), runs(&board));
        let is_tight = is_a_list && again.edges() == Edges::Open;
        prop_assert_eq!(again.bounds(), if is_tight { board.live_bounds().unwrap() } else { board.bounds() });
        if options.is_text() && matches!(format, Format::Rle | Format::Life105) {
            prop_assert!(bytes.split(|&byte| byte == b'\n').all(|line| line.len() <= 70 || line[0] == b'#'));
        }
    }

    #[test]
    fn distant_cells_read_back(
        cells in vec([-1_i64 << 62..1 << 62, -1_i64 << 62..1 << 62], 1..6),
        shift in 0..62,
        format in select(&[Format::Rle, Format::Life105, Format::Life106, Format::Macrocell]),
    ) {
        let board = Board::from_cells(cells.iter().map(|[x, y]| (x >> shift, y >> shift))).unwrap();
        let again = read(written(&board, &WriteOptions::new(format))).board;
        prop_assert_eq!(everything(&again), everything(&board));
    }

    #[test]
    fn a_text_file_may_be_saved_in_any_usual_way(board in any_board(), options in any_text_options()) {
        let text = String::from_utf8(written(&board, &options)).unwrap();
        let expected = everything(&read(&text).board);
        for saved in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{feff}\n \n{text}\n\n").into_bytes(),
            text.trim_end().into(),
            text.to_lowercase().into_bytes(),
            with_bom_as_utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
            with_bom_as_utf16(&text, u16::to_be_bytes),
        ] {
            prop_assert_eq!(&everything(&read(saved).board), &expected);
        }
    }

    #[test]
    fn comments_survive(
        format in select(WITH_COMMENTS),
        [name, author] in [proptest::option::of(any_text(TRICKY)), proptest::option::of(any_text(TRICKY))],
        comments in vec(any_text(TRICKY), 0..4),
    ) {
        let trimmed = |text: Option<String>| text.map(|text| text.trim().into());
        let comments = comments.iter().map(|comment| comment.trim_end().into()).collect();
        let metadata = metadata(trimmed(name), trimmed(author), comments);
        let board = Board::from_cells([(0, 0), (2, 1)]).unwrap();
        let again = read(written(&board, &WriteOptions::new(format).with_metadata(metadata.clone())));
        prop_assert_eq!(everything(&again.board), everything(&board));
        prop_assert_eq!(again.metadata, metadata);
    }

    #[test]
    fn comments_stay_comments(
        format in select(WITH_COMMENTS),
        author in any_text(WITH_CONTROLS),
        comments in vec(any_text(WITH_CONTROLS), 0..4),
    ) {
        let mut options = WriteOptions::new(format).with_metadata(metadata(None, Some(author), comments));
        options.style.plain_pbm = true;
        let board = Board::from_cells([(0, 0), (2, 1)]).unwrap();
        let text = String::from_utf8(written(&board, &options)).unwrap();
        prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n' || c == '\u{2028}'), "{text:?}");
        let again = read(&text);
        prop_assert_eq!(everything(&again.board), everything(&board));
        prop_assert_eq!(again.metadata.name, None);
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused(board in any_board(), mut options in any_options(), cut in any::<Index>()) {
        // The other formats cannot show truncation unless they are gzipped.
        let has_root = options.format == Format::Macrocell && board.population().unwrap() > 0;
        options.style.gzip |= !matches!(options.format, Format::Rle | Format::Pbm | Format::Json) && !has_root;
        let bytes = written(&board, &options);
        let least = if has_root { "[M2] (life 0".len() } else { 2 };
        let error = life_formats::read(&bytes[..least + cut.index(bytes.len() - least - 1)]).unwrap_err();
        prop_assert!(!options.style.gzip || matches!(error, Error::Gzip { .. }), "{error}");
    }

    #[test]
    fn a_damaged_file_gives_a_board_or_a_one_line_error(
        board in any_board(),
        options in any_options(),
        named in proptest::option::weighted(0.3, select(Format::ALL)),
        damage in vec((0..130_usize, select(&b"01489-,;=:[]$!#*.\"\r\n\t \x1b\xc3\xffxXOTP"[..]), 0..25_usize), 1..5),
    ) {
        let mut bytes = written(&board, &options);
        for (index, byte, count) in damage {
            let index = index % bytes.len();
            bytes.splice(index..=index, vec![byte; count.saturating_sub(4).max(1)]);
        }
        assert_board_or_one_line_error(&bytes, named);
    }

    #[test]
    fn any_bytes_give_a_board_or_a_one_line_error(
        start in select(&["", "P1 ", "P4 9 ", "[M2]\n", "[[", "#Life 1.05\n", "#Life 1.06\n", "x=", "!"]),
        rest in prop_oneof![vec(any::<u8>(), 0..40), vec(select(&b"0145 \n,*$.#PRo"[..]), 0..40)],
        named in proptest::option::of(select(Format::ALL)),
    ) {
        assert_board_or_one_line_error(&[start.as_bytes(), &rest].concat(), named);
    }
}

fn assert_board_or_one_line_error(bytes: &[u8], format: Option<Format>) {
    let mut options = ReadOptions::default().with_memory(MemoryBudget::bytes(16 << 20));
    options.format = format;
    match life_formats::read_with(bytes, &options) {
        Ok(Pattern { board, .. }) => assert!(board.bounds().covers(board.live_bounds().unwrap())),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error}"),
    }
}

#[test]
fn a_comment_that_is_long_or_not_utf8_survives() {
    let pattern = read([b"#O Ren\xe9\n#C ", "é".repeat(20_000).as_bytes(), b"\no!"].concat());
    let bytes = written(&pattern.board, &WriteOptions::like(&pattern));
    assert!(bytes.split(|&byte| byte == b'\n').all(|line| line.len() < 9000));
    let Metadata { author, comments, .. } = read(&bytes).metadata;
    assert_eq!((author.unwrap(), comments.concat()), ("René".into(), "é".repeat(20_000)));
}

/// Large enough to cross every buffer, strip and window, and for PBM to be read on demand.
#[test]
fn large_boards_read_back_from_files() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let all_but_the_largest = Format::ALL.iter().filter(|&&format| format != Format::Life106);
    for (width, height, formats) in [
        (3001, 3000, all_but_the_largest.copied().collect()),
        (16_800_003, 2, vec![Format::Pbm, Format::Text, Format::Rle]),
        (3, 1_100_000, vec![Format::Pbm]),
    ] {
        let board = Board::soup(width, height, 0.3, 1).unwrap();
        let expected = board.to_grid().unwrap();
        for format in formats {
            let bytes = written(&board, &WriteOptions::new(format));
            std::fs::write(&file, &bytes).unwrap();
            for again in [life_formats::open(&file).unwrap().board, read(&bytes).board] {
                assert!(again.to_grid().unwrap() == expected, "{format}, {width}x{height}");
                let windows = [&again, &board].map(|board| {
                    let mut window = Window::new(Rect::new(1, 1, 1237, 70)).unwrap();
                    board.read_window(&mut window).map(|()| window).unwrap()
                });
                assert_eq!(windows[0], windows[1]);
            }
            if format == Format::Pbm {
                std::fs::write(&file, [&bytes[..], b"\r\n"].concat()).unwrap();
                let padded = life_formats::open(&file).unwrap().board;
                assert!(padded.to_grid().unwrap() == expected, "{width}x{height}");
                assert!(padded.memory_used() == 0 || cfg!(not(unix)), "{width}x{height}");
                std::fs::write(&file, [&bytes[..], b"\n1"].concat()).unwrap();
                assert!(life_formats::open(&file).is_err());
                std::fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
                assert!(matches!(life_formats::open(&file), Err(Error::Truncated { .. })));
            }
        }
    }
}

/// The two lower quarters are the same node, whose number may begin with that of an upper one.
#[test]
fn a_macrocell_file_that_is_cut_in_its_last_number_is_refused() {
    for leaves in 1..64 {
        let lower = (0..leaves).map(|i| (8 * (i % 8) + i / 8, 1 + 8 * (i / 8) + i % 8));
        let cells = lower.flat_map(|(x, y)| [(x - 64, y), (x, y)]).chain([(-64, -63)]);
        let board = Board::from_cells(cells).unwrap();
        let bytes = written(&board, &WriteOptions::new(Format::Macrocell));
        assert!(life_formats::read(&bytes[..bytes.len() - 2]).is_err(), "{leaves}");
    }
}
