//! `Suite` and the one-call checks, through the public API.

use std::collections::BTreeSet;
use std::time::Duration;

use life_conformance::{Case, Options, Refusal, Suite, check_engine, check_step, kinds};
use life_core::{B0, Board, Edges, Engine, Error, Grid, LoadOptions, Rect, Reference, Simulation};

/// Maps a neighbour's position, on a board of this size, to the cell that is read for it.
type MapCell = fn(i64, i64, (i64, i64)) -> (i64, i64);

/// A beginner's step function.
fn step_with(rows: &[Vec<bool>], map_cell: MapCell) -> Vec<Vec<bool>> {
    let is_alive = |(x, y)| {
        let (x, y) = map_cell(x, y, (rows[0].len() as i64, rows.len() as i64));
        // A negative index becomes too large, and so reads as dead.
        rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true)
    };
    let next = |x: i64, y: i64, alive: bool| {
        let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
        let count = around.filter(|&cell| cell != (x, y) && is_alive(cell)).count();
        count == 3 || alive && count == 2
    };
    let row =
        |(y, row): (i64, &Vec<bool>)| (0..).zip(row).map(|(x, &alive)| next(x, y, alive)).collect();
    (0..).zip(rows).map(row).collect()
}

fn mistake_of(step: impl FnMut(&[Vec<bool>]) -> Vec<Vec<bool>>) -> Option<&'static str> {
    check_step(step).unwrap_err().mistake().map(|mistake| mistake.name())
}

#[test]
fn the_mistakes_of_beginners_are_named() {
    let mistakes: [(&str, MapCell); 5] = [
        ("only-sides-wrap", |x, y, (width, _)| (x.rem_euclid(width), y)),
        ("only-top-wraps", |x, y, (_, height)| (x, y.rem_euclid(height))),
        ("clamped-edges", |x, y, (width, height)| (x.clamp(0, width - 1), y.clamp(0, height - 1))),
        ("rows-run-on", |x, y, (width, _)| (x.rem_euclid(width), y + x.div_euclid(width))),
        ("negative-index", |x, y, (width, height)| {
            (if x < 0 { x + width } else { x }, if y < 0 { y + height } else { y })
        }),
    ];
    for (name, map_cell) in mistakes {
        assert_eq!(mistake_of(|rows| step_with(rows, map_cell)), Some(name));
    }
    assert_eq!(mistake_of(<[_]>::to_vec), Some("no-step"));

    let in_place = |rows: &[Vec<bool>]| {
        let mut rows = rows.to_vec();
        for y in 0..rows.len() {
            for x in 0..rows[y].len() {
                rows[y][x] = life_core::step_board(&rows).unwrap()[y][x];
            }
        }
        rows
    };
    assert_eq!(mistake_of(in_place), Some("in-place"));

    let height_for_width = |rows: &[Vec<bool>]| {
        let square: Vec<_> = rows.iter().map(|row| row[..rows.len()].to_vec()).collect();
        life_core::step_board(&square).unwrap()
    };
    assert_eq!(mistake_of(height_for_width), Some("swapped-axes"));

    let right_up_to = |columns: fn(usize, usize) -> usize| {
        mistake_of(|rows| {
            let mut next = life_core::step_board(rows).unwrap();
            for row in &mut next {
                let done = columns(row.len(), rows.len());
                row[done..].fill(false);
            }
            next
        })
    };
    assert_eq!(right_up_to(usize::min), Some("swapped-axes"));
    assert_eq!(right_up_to(|width, _| width / 4 * 4), None);
}

#[test]
fn a_failure_draws_both_answers_and_marks_the_difference() {
    let mut rows = vec![vec![false; 5]; 3];
    rows[1][1..4].fill(true);
    let suite = Suite::of_cases(Case::new("blinker", &Board::from_rows(&rows).unwrap(), 1));
    let failure = suite.check(|case| match case.grid().population() {
        3 if case.grid().width() == 5 && case.grid().height() == 3 => Ok(case.grid().clone()),
        _ => Ok(case.expected().clone()),
    });
    let text = r#"It got 4 cells wrong.

The board is 5x3, for 1 generation of B3/S23, dead edges:

  start   expected   actual   + extra, - missing
  .....   ..O..      .....    ..-..
  .OOO.   ..O..      .OOO.    .+.+.
  .....   ..O..      .....    ..-..

Found by the case "blinker" (given)."#;
    assert_eq!(format!("{:?}", failure.unwrap_err()), text);
}

#[test]
fn panics_and_ragged_rows_are_reported_as_failures() {
    let failure = check_step(|rows| match rows.len() {
        ..9 => life_core::step_board(rows).unwrap(),
        _ => panic!("too tall"),
    });
    let failure = failure.unwrap_err();
    assert_eq!(failure.answer(), &Err(Refusal::Crashed("too tall".into())));
    assert_eq!(failure.case().grid(), &Grid::new(1, 9).unwrap());

    let failure = check_step(|_| vec![vec![true], vec![]]).unwrap_err();
    assert!(matches!(failure.answer(), Err(Refusal::Malformed(why)) if why.contains("row 1")));
}

#[test]
fn a_case_that_times_out_is_not_repeated() {
    let mut asked = 0;
    let failure = Suite::default().check(|_| {
        asked += 1;
        Err(Refusal::TimedOut("no answer".into()))
    });
    assert!(failure.is_err() && asked == 1);
}

/// The reference, with a function applied to each board before it is loaded.
struct AlteredReference(fn(Board) -> life_core::Result<Board>);

impl Engine for AlteredReference {
    fn name(&self) -> &str {
        "altered"
    }

    fn load_with(&self, board: Board, _: &LoadOptions) -> life_core::Result<Box<dyn Simulation>> {
        Reference::new().load(self.0(board)?)
    }
}

#[test]
fn an_engine_is_checked_in_one_call() {
    let report = check_engine(&AlteredReference(|board| match board.bounds().width {
        ..100 => Ok(board),
        _ => Err(Error::Unsupported("too wide".into())),
    }));
    let report = report.unwrap();
    assert!(report.passed() > 600 && report.skipped() > 20, "{report}");
    assert_eq!(report.first_skip.as_deref(), Some("too wide"));

    let failure_of = |alter| check_engine(&AlteredReference(alter)).unwrap_err();
    let failure = failure_of(|_| Err(Error::Unsupported("never".into())));
    assert!(failure.is_all_declined(), "{failure}");
    assert!(failure.to_string().contains("declined every case"), "{failure}");

    let failure = failure_of(|board| Ok(board.with_generation(1)));
    assert!(failure.to_string().contains("its generation is 2, but should be 1"), "{failure}");
}

#[test]
fn on_the_open_plane_cells_outside_the_board_count() {
    let suite = Suite::new(&Options::default().with_edges(Edges::Open).with_size(9, 7)).unwrap();
    suite.check_engine(&Reference::new()).unwrap();
    let failure = suite.check_engine(&AlteredReference(|board| Ok(board.with_edges(Edges::Dead))));
    let case = failure.unwrap_err().case().clone();
    assert_eq!((case.grid().population(), case.generations()), (3, 1));
}

#[test]
fn the_seed_decides_the_soups_and_the_limits_how_many() {
    let asked = |options: Options| {
        let mut grids = Vec::new();
        let note = |case: &Case| {
            grids.push(case.grid().clone());
            Ok(case.expected().clone())
        };
        Suite::new(&options.with_size(10, 10)).unwrap().check(note).unwrap();
        grids
    };
    let usual = asked(Options::default());
    assert_eq!(usual, asked(Options::default().with_time(Duration::ZERO)));
    assert_ne!(usual, asked(Options::default().with_seed(1)));
    let longer = asked(Options::default().with_cases(5).with_time(Duration::from_secs(3600)));
    assert_eq!(longer[..longer.len() - 5], usual);
}

#[test]
fn what_the_reference_cannot_do_is_refused_at_once() {
    let b0 = Options::default().with_rule("B0/S".parse().unwrap()).with_edges(Edges::Open);
    assert!(matches!(Suite::new(&b0.with_b0(B0::Literal)), Err(Error::B0OnOpenPlane(_))));
    for (width, height) in [(8193, 8192), (u64::MAX, 0), (u64::MAX, u64::MAX)] {
        assert!(Suite::new(&Options::default().with_size(width, height)).is_err());
    }
    let glider = Board::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
    assert!(Case::new("far", &glider, u64::MAX).is_err());
    assert!(Case::new("long", &glider.with_edges(Edges::Wrap), 1 << 40).is_err());
}

/// The cases that a right engine is asked, in order.
fn cases_of(options: &Options) -> Vec<Case> {
    let mut cases = Vec::new();
    let note = |case: &Case| {
        cases.push(case.clone());
        Ok(case.expected().clone())
    };
    Suite::new(options).unwrap().check(note).unwrap();
    cases
}

#[test]
fn empty_boards_come_last_and_every_kind_is_listed() {
    let cases = cases_of(&Options::default().with_cases(2));
    let is_empty = |case: &Case| case.grid().width() == 0;
    assert_eq!(cases.iter().position(is_empty), Some(cases.len() - 3));
    let seen: BTreeSet<_> = cases.iter().map(Case::kind).collect();
    assert_eq!(seen, kinds().into_iter().collect());
}

#[test]
fn one_size_gives_at_least_a_hundred_cases() {
    for (width, height) in [(5, 4), (64, 64), (65, 64), (300, 200)] {
        let cases = cases_of(&Options::default().with_size(width, height).skipping("waking"));
        assert!(cases.len() >= 100, "{width}x{height}: {}", cases.len());
        assert!(cases.iter().all(|case| case.frame() == Rect::new(0, 0, width, height)));
    }
}

#[test]
fn skipped_kinds_and_large_boards_are_never_asked_even_to_explain_a_failure() {
    let options = Options::default().skipping("ships").with_max_size(12, 9).with_cases(50);
    let (report, failures) = Suite::new(&options).unwrap().check_every_kind(|case| {
        assert!(case.kind() != "ships" && case.frame().width <= 12 && case.frame().height <= 9);
        let is_wrong = ["oscillators", "in place", "probe"].contains(&case.kind());
        Ok(if is_wrong { case.grid() } else { case.expected() }.clone())
    });
    let failed: Vec<_> = failures.iter().map(|failure| failure.original().kind()).collect();
    assert_eq!(failed, ["oscillators", "in place"]);
    assert_eq!(failures[1].mistake().map(|mistake| mistake.name()), Some("no-step"));
    let tally = |kind| report.kinds.iter().find(|tally| tally.kind == kind).unwrap();
    assert!(tally("ships").skipped > 0 && tally("seams").passed == 0);
    assert_eq!((tally("random").passed, tally("empty boards").passed), (50, 3));
}

#[test]
fn options_that_leave_nothing_to_check_are_refused() {
    let nothing = kinds().into_iter().fold(Options::default().with_cases(9), Options::skipping);
    let too_large = Options::default().with_size(9, 9).with_max_size(8, 9);
    for options in [nothing, too_large, Options::default().skipping("boats")] {
        assert!(Suite::new(&options).is_err(), "{options:?}");
    }
}

#[test]
fn a_torus_is_named_even_if_the_function_takes_only_squares() {
    let torus = |rows: &[Vec<bool>]| {
        step_with(rows, |x, y, (_, height)| (x.rem_euclid(height), y.rem_euclid(height)))
    };
    assert_eq!(mistake_of(torus), Some("wrapped-edges"));
}
