//! A written board must read back with everything that `docs/formats.md` says its format keeps.

use arbitrary::Unstructured;
use life_core::{Board, Rect, Rule, Run};
use life_formats::{Error, Format, Metadata, Pattern, ReadOptions, WriteOptions};

use crate::choose;
use crate::spec::{BoardSpec, Sizes};

/// Writes and reads the board that these bytes describe. It is printed first if `SHOW_CASE` is set.
pub fn check_writer(bytes: &[u8]) {
    let case = choose_case(Unstructured::new(bytes)).unwrap();
    crate::spec::show(&case);
    let (spec, options) = case;
    assert_round_trip(&spec.board(), &options);
}

fn choose_case(mut input: Unstructured) -> arbitrary::Result<(BoardSpec, WriteOptions)> {
    use life_formats::Separator::{Bar, Comma, Semicolon, Space, Tab};

    let mut options = WriteOptions::new(*input.choose(Format::ALL)?);
    let style = &mut options.style;
    style.gzip = choose::one_in(&mut input, 8)?;
    (style.booleans, style.plain_pbm) = input.arbitrary()?;
    style.separator = *input.choose(&[Comma, Semicolon, Tab, Space, Bar])?;
    let spec = BoardSpec::choose(
        &mut input,
        Sizes { finite_area: 14, open_side: 63, suits_hashlife: false },
    )?;

    // The rest is text, so that the fuzzer can paste in the words that the readers look for.
    let text = String::from_utf8_lossy(input.take_rest());
    let mut fields = text.split('~').map(String::from);
    let metadata = &mut options.metadata;
    metadata.name = fields.next().filter(|name| !name.is_empty());
    metadata.author = fields.next().filter(|author| !author.is_empty());
    metadata.comments = fields.collect();
    Ok((spec, options))
}

pub fn assert_round_trip(board: &Board, options: &WriteOptions) {
    const MAX_WRITTEN_CELLS: u64 = 1 << 16;
    let (format, Rect { width, height, .. }) = (options.format, board.bounds());
    let writes_dead_cells = !lists_live_cells(format) && format != Format::Rle;
    if writes_dead_cells && width.max(1).saturating_mul(height.max(1)) > MAX_WRITTEN_CELLS {
        return;
    }

    let mut file = Vec::new();
    let outcome = life_formats::write_with(&mut file, board, options);
    if board.edges().is_finite() && board.bounds().is_empty() && format != Format::Json {
        assert!(matches!(outcome, Err(Error::Unwritable { .. })), "a side of 0: {outcome:?}");
        return;
    }
    outcome.unwrap();
    crate::spec::show(&String::from_utf8_lossy(&file));

    // A single column of 0 and 1 could be plain text or CSV, so the format must be given.
    let mut reading = ReadOptions::default();
    let is_one_column = width == 1 || board.bounds().is_empty();
    reading.format = (format == Format::Csv && is_one_column).then_some(format);
    let Pattern { board: read_back, format: found, style, metadata, .. } =
        life_formats::read_with(&file[..], &reading).unwrap();

    assert_eq!((found, style.gzip), (format, options.style.gzip));
    assert_same_settings(&read_back, board, format);
    assert_same_cells(read_back, board, format);
    // With no `O` and no comment, a `.cells` file may get an empty comment, to tell it from text.
    let is_marked = format == Format::Cells
        && options.metadata == Metadata::default()
        && board.population().unwrap() == 0;
    if has_comments(format) && is_plain(&options.metadata) && !is_marked {
        assert_eq!(metadata, options.metadata);
    }
}

fn assert_same_settings(read_back: &Board, board: &Board, format: Format) {
    let rule = if format.keeps_rule(board.rule()) { board.rule() } else { Rule::LIFE };
    let generation = if format.keeps_generation() { board.generation() } else { 0 };
    assert_eq!((read_back.rule(), read_back.generation()), (rule, generation));
    assert_eq!(read_back.edges() == board.edges(), format.keeps_edges(board.edges()), "edges");
    if rule.has_b0() && format.keeps_generation() {
        assert_eq!(read_back.b0(), board.b0());
    }
}

fn assert_same_cells(mut read_back: Board, board: &Board, format: Format) {
    let bounds = board.bounds();
    if bounds.is_empty() && !board.edges().is_finite() {
        // Some formats write it as one dead cell.
        assert_eq!(read_back.population().unwrap(), 0);
        return;
    }
    let corner = match format {
        Format::Pbm | Format::Cells | Format::Life105 | Format::Life106 => read_back.bounds(),
        // These keep the position only along an axis that has no end.
        Format::Rle | Format::Macrocell => board.edges().limit(bounds, read_back.bounds()),
        _ => bounds,
    };
    read_back = read_back.with_position(corner.x, corner.y).unwrap();
    assert_eq!(runs(&read_back), runs(board));

    let expected = match format {
        _ if lists_live_cells(format) => {
            read_back.edges().limit(bounds, board.live_bounds().unwrap())
        }
        // A JSON array with no rows cannot give a width.
        Format::Json if bounds.height == 0 => Rect { width: 0, ..bounds },
        _ => bounds,
    };
    assert_eq!(read_back.bounds(), expected);
}

pub fn runs(board: &Board) -> Vec<Run> {
    board.runs().map(Result::unwrap).collect()
}

/// Whether the format lists only the live cells, with no rectangle around them.
fn lists_live_cells(format: Format) -> bool {
    matches!(format, Format::Life105 | Format::Life106 | Format::Macrocell)
}

fn has_comments(format: Format) -> bool {
    matches!(
        format,
        Format::Rle | Format::Cells | Format::Life105 | Format::Macrocell | Format::Pbm
    )
}

/// Whether there is nothing for a writer to replace, trim or cut.
fn is_plain(Metadata { name, author, comments, .. }: &Metadata) -> bool {
    const MAX_LINE: usize = 8000;
    let is_control = |c: char| c.is_control() && c != '\t' || "\u{2028}\u{2029}".contains(c);
    let is_a_line = |text: &String| {
        text.len() <= MAX_LINE && !text.contains(is_control) && text.trim_ascii_end() == text
    };
    let mut labelled = name.iter().chain(author);
    labelled.all(|text| is_a_line(text) && text.trim_start() == text)
        && comments.iter().all(is_a_line)
}
