//! Boards, windows and rectangles, against a plain set of live cells; and memory budgets.

use std::collections::BTreeSet;
use std::sync::Arc;

use life_core::{
    Board, BoardBuilder, Edges, Engine, Error, Grid, MemoryBudget, Rect, Reference, Result,
    RowSource, Run, View, Window,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Live cells as (y, x), which sorts in reading order.
type Cells = BTreeSet<(i64, i64)>;

fn cells_of(runs: impl IntoIterator<Item = Run>) -> Cells {
    runs.into_iter().flat_map(|run| run.area().columns().map(move |x| (run.y, x))).collect()
}

fn runs_of(board: &Board) -> Vec<Run> {
    board.runs().collect::<Result<_>>().unwrap()
}

/// Reads the words themselves, so that a stray bit past the end of a row shows.
fn cells_in(window: &Window) -> Cells {
    window.area().rows().flat_map(|y| cells_of_row(window.area().x, y, window.row(y))).collect()
}

/// The live cells of a packed row that begins at (`x`, `y`).
fn cells_of_row(x: i64, y: i64, words: &[u64]) -> Cells {
    let live = (0..words.len() * 64).filter(|bit| words[bit / 64] >> (bit % 64) & 1 == 1);
    live.map(|bit| (y, x + bit as i64)).collect()
}

fn built_from(runs: &[Run]) -> Board {
    let mut builder = BoardBuilder::new();
    runs.iter().for_each(|&run| builder.add(run).unwrap());
    builder.finish().unwrap()
}

fn assert_holds(board: &Board, cells: &Cells, area: Rect) {
    let runs = runs_of(board);
    let in_order = |a: &Run, b: &Run| (a.y, a.end()) < (b.y, b.x);
    assert!(runs.is_sorted_by(in_order), "{runs:?}");
    assert_eq!(&cells_of(runs), cells);
    assert_eq!(board.population().unwrap(), cells.len() as u64);
    let dots = cells.iter().map(|&(y, x)| Rect::new(x, y, 1, 1));
    assert_eq!(board.live_bounds().unwrap(), dots.fold(Rect::EMPTY, Rect::union));

    let mut window = Window::new(area).unwrap();
    window.set(area.x, area.y, true);
    board.read_window(&mut window).unwrap();
    let inside = cells.iter().copied().filter(|&(y, x)| area.contains(x, y));
    assert_eq!(cells_in(&window), inside.collect());
}

struct Listed(Arc<Cells>);

impl RowSource for Listed {
    fn read(&self, window: &mut Window) -> Result<()> {
        self.0.iter().for_each(|&(y, x)| window.set(x, y, true));
        Ok(())
    }
}

const AREA: Rect = Rect::new(0, 0, 2000, 8);

/// The same cells stored as runs, as a grid, and as a source.
fn in_every_form(runs: &[Run]) -> [Board; 3] {
    let cells = cells_of(runs.iter().copied());
    let mut grid = Grid::new(AREA.width as usize, AREA.height as usize).unwrap();
    cells.iter().for_each(|&(y, x)| grid.set(x as usize, y as usize, true).unwrap());
    [
        built_from(runs).with_bounds(AREA).unwrap(),
        Board::from(grid),
        Board::from_source(AREA.width, AREA.height, Listed(Arc::new(cells))).unwrap(),
    ]
}

fn any_runs() -> impl Strategy<Value = Vec<Run>> {
    let length = prop_oneof![4 => 0..4_u64, 4 => 0..150_u64, 1 => 500..600_u64];
    let run = (0..1400_i64, 0..8_i64, length).prop_map(|(x, y, length)| Run { x, y, length });
    prop::collection::vec(run, 0..20)
}

fn any_words() -> impl Strategy<Value = Vec<u64>> {
    let word = prop_oneof![4 => Just(0), 1 => Just(u64::MAX), 1 => any::<u64>()];
    prop::collection::vec(word, 0..20)
}

fn any_area() -> impl Strategy<Value = Rect> {
    (-150..300_i64, -6..9_i64, 0..2200_u64, 0..12_u64)
        .prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

/// The (y, x) of every cell, in reading order.
fn cells_of_area(area: Rect) -> impl Iterator<Item = (i64, i64)> {
    area.rows().flat_map(move |y| area.columns().map(move |x| (y, x)))
}

/// Near the origin, the ends of the plane, or the ends of `i64`, where a rectangle is cut off.
fn any_coordinate() -> impl Strategy<Value = i64> {
    let base = prop::sample::select(vec![0, -1 << 62, 1 << 62, i64::MIN, i64::MAX]);
    (base, -200..5_i64).prop_map(|(base, offset)| base.saturating_add(offset))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_form_can_be_moved_cut_and_read(
        runs in any_runs(),
        (x, y) in (-130..130_i64, -4..4_i64),
        cut in 0..10_u64,
        area in any_area(),
    ) {
        let moved = cells_of(runs.iter().map(|run| Run { x: run.x + x, y: run.y + y, ..*run }));
        let (above, below) = moved.iter().partition(|cell| cell.0 < y + cut as i64);
        for board in in_every_form(&runs) {
            let mut board = board.with_position(x, y).unwrap();
            assert_holds(&board, &moved, area);
            let grid = board.to_grid().unwrap();
            let live = grid.live_cells().map(|cell| (y + cell.1 as i64, x + cell.0 as i64));
            prop_assert_eq!(&live.collect::<Cells>(), &moved);

            assert_holds(&board.take_rows(cut), &above, area);
            assert_holds(&board, &below, area);
        }
    }

    #[test]
    fn packed_rows_and_runs_may_be_mixed(
        rows in prop::collection::vec((-99..1400_i64, 0..4_i64, any_words()), 0..8),
        runs in any_runs(),
        area in any_area(),
    ) {
        let (mut builder, mut cells) = (BoardBuilder::new(), cells_of(runs.iter().copied()));
        let mut runs = runs.into_iter();
        for (x, y, words) in rows {
            builder.add_row(x, y, &words).unwrap();
            cells.extend(cells_of_row(x, y, &words));
            runs.by_ref().take(2).for_each(|run| builder.add(run).unwrap());
        }
        runs.for_each(|run| builder.add(run).unwrap());
        assert_holds(&builder.finish().unwrap(), &cells, area);
    }

    #[test]
    fn new_bounds_keep_every_live_cell_or_are_refused(runs in any_runs(), bounds in any_area()) {
        let cells = cells_of(runs.iter().copied());
        let fits = cells.iter().all(|&(y, x)| bounds.contains(x, y));
        for board in in_every_form(&runs) {
            match board.with_bounds(bounds) {
                Ok(board) if fits => assert_holds(&board, &cells, AREA),
                Err(Error::OutOfBounds { .. }) if !fits => {}
                outcome => panic!("{outcome:?}"),
            }
        }
    }

    #[test]
    fn rows_are_copied_at_any_offset(
        area in any_area(),
        words in prop::collection::vec(any::<u64>(), 0..6),
        (x, y) in (-200..300_i64, 0..3_i64),
        (start, end) in (0..100_u64, 0..400_u64),
    ) {
        let bit = |words: &[u64], i: u64| words.get(i as usize / 64).is_some_and(|w| w >> (i % 64) & 1 == 1);
        let mut window = Window::new(area).unwrap();
        window.write_row(x, y, &words, start..end);
        let written = (start..end).filter(|&i| bit(&words, i)).map(|i| (y, x + i as i64));
        let written: Cells = written.filter(|&(y, x)| area.contains(x, y)).collect();
        prop_assert_eq!(&cells_in(&window), &written);

        let mut read = [u64::MAX; 5];
        window.read_row(x, y, &mut read);
        for i in 0..320 {
            let x = x + i as i64;
            prop_assert_eq!(bit(&read, i), !area.contains(x, y) || written.contains(&(y, x)));
        }
    }

    #[test]
    fn split_rows_gives_each_row_to_one_part(area in any_area(), rows in prop_oneof![0..6_u64, Just(u64::MAX)]) {
        let mut window = Window::new(area).unwrap();
        let mut expected = Cells::new();
        let mut next_row = area.y;
        for (index, mut part) in window.split_rows(rows).enumerate() {
            let height = rows.max(1).min(area.rows().end.abs_diff(next_row));
            prop_assert_eq!(part.area(), Rect { y: next_row, height, ..area });
            next_row = part.area().rows().end;
            // Each part tries to fill the whole window, and every other one then clears itself.
            area.rows().for_each(|y| part.write_row(area.x - 3, y, &[u64::MAX; 40], ..));
            if index % 2 == 1 {
                part.clear();
            } else {
                expected.extend(cells_of_area(part.area()));
            }
        }
        prop_assert!(area.is_empty() || next_row == area.rows().end);
        prop_assert_eq!(cells_in(&window), expected);
    }

    #[test]
    fn parts_cover_each_cell_once_in_reading_order(
        (x, y) in (any_coordinate(), any_coordinate()),
        (width, height) in (prop_oneof![0..3_u64, 0..300_u64], 0..9_u64),
        [across, down, words] in prop::array::uniform3(prop_oneof![4 => 0..12_u64, 1 => Just(u64::MAX)]),
    ) {
        let area = Rect::new(x, y, width, height);
        let chunks: Vec<_> = area.chunks(across, down).collect();
        prop_assert!(chunks.iter().all(|part| part.width <= across.max(1) && part.height <= down.max(1)));
        prop_assert!(chunks.is_sorted_by_key(|part| (part.y, part.x)));
        let mut covered: Vec<_> = chunks.iter().copied().flat_map(cells_of_area).collect();
        covered.sort_unstable();
        prop_assert!(covered.into_iter().eq(cells_of_area(area)));

        let fits = |part: &Rect| part.width.div_ceil(64) * part.height <= words.max(1);
        let strips: Vec<_> = area.strips(words).collect();
        prop_assert!(strips.iter().all(|part| part.columns() == area.columns() && (fits(part) || part.height == 1)));
        let row_parts: Vec<_> = area.strips_or_row_parts(words).collect();
        prop_assert!(row_parts.iter().all(fits));
        prop_assert!(![&chunks[..], &strips, &row_parts].concat().into_iter().any(Rect::is_empty));
        for parts in [strips, row_parts] {
            prop_assert!(parts.into_iter().flat_map(cells_of_area).eq(cells_of_area(area)));
        }
    }
}

#[test]
fn boards_too_large_for_one_strip_or_one_window() {
    // Runs that cross the windows in which a long row is read, on enough rows for several strips.
    let row = |y| (0..2000).map(move |i| Run { x: y * 7 + i * 300, y, length: 299 });
    let runs: Vec<Run> = (0..40).flat_map(row).collect();
    let sparse = built_from(&runs);
    assert_eq!(runs_of(&sparse), runs);
    assert_eq!(runs_of(&Board::from(sparse.to_grid().unwrap())), runs);
}

#[test]
fn cells_at_the_ends_of_the_plane() {
    let (first, last) = (-(1 << 62), (1 << 62) - 1);
    let board = Board::from_cells([(last, last), (first, first)]).unwrap();
    assert_eq!(board.bounds(), Rect::PLANE);
    assert_holds(&board, &[(first, first), (last, last)].into(), Rect::new(last - 9, last, 10, 1));

    assert!(matches!(board.with_position(0, 0), Err(Error::BeyondPlane)));
    for outside in [last + 1, first - 1, i64::MAX, i64::MIN] {
        assert!(matches!(Board::from_cells([(0, outside)]), Err(Error::BeyondPlane)));
    }
}

#[test]
fn a_builder_keeps_to_its_budget() {
    let build = |rows: &mut dyn Iterator<Item = i64>| {
        let mut builder = BoardBuilder::new().with_memory(MemoryBudget::bytes(1 << 20));
        rows.map(|y| Run { x: 0, y, length: 1 << 40 }).try_for_each(|run| builder.add(run))?;
        builder.finish()
    };
    assert_eq!(build(&mut (0..20_000)).unwrap().bounds(), Rect::new(0, 0, 1 << 40, 20_000));
    let error = build(&mut (0..)).unwrap_err().to_string();
    assert!(error.starts_with("the board is too large") && error.ends_with("may use 1.0 MiB"));
    // Runs out of order are held twice while they are merged in.
    assert!(matches!(build(&mut (0..20_000).rev()), Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_source_is_dropped_with_the_last_piece_that_needs_it() {
    let cells = Arc::new(Cells::new());
    let mut board = Board::from_source(4, 4, Listed(cells.clone())).unwrap();
    let pieces = [board.take_rows(3), board.take_rows(3)];
    assert_eq!(Arc::strong_count(&cells), 2);
    drop(pieces);
    assert_eq!(Arc::strong_count(&cells), 1);
}

#[test]
fn strips_are_as_large_as_allowed() {
    assert_eq!(Rect::new(0, 0, 65, 9).strips(7).next(), Some(Rect::new(0, 0, 65, 3)));
    let first = Rect::PLANE.strips_or_row_parts(2).next();
    assert_eq!(first, Some(Rect { width: 128, height: 1, ..Rect::PLANE }));
    assert_eq!(Rect { width: 0, ..Rect::PLANE }.strips(1).next(), None);
}

#[test]
fn a_simulation_is_copied_into_a_blank_board() -> Result<(), Error> {
    let soup = Board::soup(70, 9, 0.5, 1)?.with_position(-3, 2)?.with_generation(5);
    let source = Reference::new().load(soup.with_rule("B2/S".parse()?).with_edges(Edges::Wrap))?;
    let (view, area) = (View::from(&source), source.bounds());
    let mut copy = Reference::new().load(Board::blank(area)?.with_settings_of(&*source))?;
    assert_eq!((copy.rule(), copy.edges(), copy.generation()), (source.rule(), Edges::Wrap, 5));
    assert_eq!((copy.bounds(), copy.population()), (area, 0));

    view.copy_to(&mut *copy, area.chunks(32, 4))?;
    assert!(copy.runs().eq(source.runs()));
    let larger = Rect::new(-9, 0, 99, 20);
    assert!(view.window(larger)?.runs().eq(source.runs()));
    assert!(matches!(view.copy_to(&mut *copy, [larger]), Err(Error::OutOfBounds { .. })));
    assert!(matches!(Board::blank(Rect::new(1 << 62, 0, 1, 1)), Err(Error::BeyondPlane)));
    Ok(())
}

#[test]
fn budget_arithmetic_saturates_and_keeps_an_unlimited_budget() {
    let ten = MemoryBudget::bytes(10);
    let results = [ten.minus(3), ten.minus(11), ten.divided_by(3), ten.divided_by(0)];
    assert_eq!(results.map(MemoryBudget::limit), [7, 0, 3, 10]);
    assert_eq!(MemoryBudget::UNLIMITED.minus(1).divided_by(2), MemoryBudget::UNLIMITED);
}
