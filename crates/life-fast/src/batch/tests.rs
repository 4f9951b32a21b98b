//! Each method of a batch against the reference, on every back end, and on both sides of each
//! threshold between paths.

use std::time::Duration;

use life_core::{B0, Board, Edges, Engine, Error, Grid, Rect, Reference, Rule, StopFlag};
use proptest::prelude::*;
use proptest::sample::select;

use super::Batch;
use super::cost::Costs;
use super::group::Group;
use super::jobs::Work;
use super::rows::step_board_on;
use super::setup::Setup;
use super::slicer::Slicer;
use super::work::{BYTES_FOR_THREADS, ToSearch, ToStep};
use crate::testing::*;
use crate::{Backend, Cycle};

/// A few different boards, with the reference's later generations. A batch repeats them in turn.
struct Boards {
    batch: Batch,
    /// For each board and generation, a 0 or a 1 for each cell.
    histories: Vec<Vec<Vec<u8>>>,
}

impl Boards {
    /// `different` should be odd, so that two boards whose bits or lanes are mixed up differ.
    fn new(batch: Batch, different: u64, generations: u64) -> Self {
        let Batch { area, rule, edges, .. } = batch;
        let history = |seed| {
            let soup = Board::soup(area.width, area.height, 0.4, seed).unwrap();
            let mut sim = Reference::new().load(soup.with_rule(rule).with_edges(edges)).unwrap();
            let next = |generation| {
                sim.advance(u64::from(generation > 0)).unwrap();
                let grid = sim.snapshot().unwrap().to_grid().unwrap();
                grid.rows().flatten().map(u8::from).collect()
            };
            (0..=generations).map(next).collect()
        };
        Self { histories: (0..different).map(history).collect(), batch }
    }

    fn history(&self, board: usize) -> &[Vec<u8>] {
        &self.histories[board % self.histories.len()]
    }

    /// Generation 0 of this many boards, whose live bytes have every value but 0.
    fn input(&self, boards: usize) -> Vec<u8> {
        let cells = (0..boards).flat_map(|board| &self.history(board)[0]);
        cells.zip((1..=u8::MAX).cycle()).map(|(cell, byte)| cell * byte).collect()
    }

    #[track_caller]
    fn assert_stepped(&self, batch: &Batch, bytes: &[u8], counts: &[u64]) {
        let cells = self.history(0)[0].len();
        assert_eq!(bytes.len(), cells * counts.len());
        for (board, &count) in counts.iter().enumerate() {
            let is_right = bytes[board * cells..][..cells] == self.history(board)[count as usize];
            assert!(is_right, "{batch:?}: board {board} of {}, after {count}", counts.len());
        }
    }

    /// The first generation that equals an earlier one, if it is within the limit.
    fn cycle(&self, board: usize, limit: u64) -> Option<Cycle> {
        let history = self.history(board);
        (1..=limit).find_map(|end| {
            let is_same = |&start: &u64| history[start as usize] == history[end as usize];
            (0..end).find(is_same).map(|start| Cycle { stable_since: start, period: end - start })
        })
    }

    fn on_each_backend(&self) -> impl Iterator<Item = (Batch, Setup, Costs)> {
        backends_for(self.batch.rule, B0::Literal).map(|backend| {
            let batch = self.batch.clone().with_backend(backend);
            let (setup, costs, _) = batch.check(&[]).unwrap();
            (batch, setup, costs)
        })
    }

    #[track_caller]
    fn check_step(&self, batch: &Batch, boards: usize, generations: u64) {
        let mut bytes = self.input(boards);
        batch.step(&mut bytes, generations).unwrap();
        self.assert_stepped(batch, &bytes, &vec![generations; boards]);

        bytes.fill(7);
        batch.step_into(&self.input(boards), &mut bytes, generations).unwrap();
        self.assert_stepped(batch, &bytes, &vec![generations; boards]);
    }

    /// Checks every public method, up to the last generation that is known.
    #[track_caller]
    fn check_all_methods(&self, batch: &Batch, boards: usize) {
        let (input, last) = (self.input(boards), self.history(0).len() as u64 - 1);
        self.check_step(batch, boards, last);

        let counts: Vec<u64> = (0..boards as u64).map(|board| board * 5 / 2 % (last + 1)).collect();
        let mut bytes = input.clone();
        batch.step_each(&mut bytes, &counts).unwrap();
        self.assert_stepped(batch, &bytes, &counts);

        let population = |cells: &Vec<u8>| cells.iter().copied().map(u64::from).sum::<u64>();
        let populations = (0..boards).flat_map(|board| self.history(board)).map(population);
        assert!(
            populations.eq(batch.populations(&input, last).unwrap()),
            "{batch:?}, {boards} boards"
        );

        let cycles: Vec<_> =
            (0..self.histories.len()).map(|board| self.cycle(board, last)).collect();
        let cycles = cycles.into_iter().cycle().take(boards);
        assert!(cycles.eq(batch.find_cycles(&input, last).unwrap()), "{batch:?}, {boards} boards");
    }
}

/// Dead and wrapped edges, under Life and another rule, since Life has a circuit of its own.
fn both_edges_and_circuits(width: u64, height: u64) -> impl Iterator<Item = Batch> {
    let batch = move |rule, edges| Batch::new(width, height).with_rule(rule).with_edges(edges);
    let rules = [Rule::LIFE, parity_rule()].into_iter();
    rules.flat_map(move |rule| FINITE.iter().map(move |&edges| batch(rule, edges)))
}

fn sizes(widths: Vec<u64>, heights: Vec<u64>) -> impl Iterator<Item = (u64, u64)> {
    widths.into_iter().flat_map(move |width| heights.clone().into_iter().map(move |y| (width, y)))
}

#[test]
fn plain_rows_around_each_word_and_strip_and_the_end_of_the_stack() {
    let heights = (1..=17).chain(around([78, 120]));
    for (width, height) in sizes(around([2, 64, 128, 192]), heights.collect()) {
        for boards in both_edges_and_circuits(width, height).map(|batch| Boards::new(batch, 1, 3)) {
            for (batch, setup, _) in boards.on_each_backend() {
                for generations in [0, 3] {
                    let mut bytes = boards.input(1);
                    ToStep::in_place(&mut bytes, generations).as_plain_rows(&setup).unwrap();
                    boards.assert_stepped(&batch, &bytes, &[generations]);
                }
            }
        }
    }
}

#[test]
fn groups_of_every_small_size() {
    for (width, height) in sizes((1..=9).collect(), (1..=9).chain(around([62])).collect()) {
        for boards in both_edges_and_circuits(width, height).map(|batch| Boards::new(batch, 7, 5)) {
            for (batch, setup, costs) in boards.on_each_backend() {
                // The second group finds the memory as an odd number of generations has left it.
                let mut slicer = Slicer::new(&setup).unwrap();
                for (count, generations) in [(Group::capacity(&setup), 5), (9, 2)] {
                    let mut bytes = boards.input(count);
                    let chunks = bytes.chunks_mut(setup.cells());
                    let mut group: Vec<_> =
                        chunks.map(|bytes| ToStep::in_place(bytes, generations)).collect();
                    ToStep::in_group(&mut group, &mut slicer, &costs).unwrap();
                    boards.assert_stepped(&batch, &bytes, &vec![generations; count]);
                }
            }
        }
    }
}

#[test]
fn one_board_under_and_over_each_group() {
    for boards in both_edges_and_circuits(5, 4).map(|batch| Boards::new(batch, 37, 12)) {
        for (batch, setup, _) in boards.on_each_backend() {
            let capacity = Group::capacity(&setup) as u64;
            for count in around([1, 64, capacity, 2 * capacity]) {
                boards.check_all_methods(&batch, count as usize);
            }
        }
    }
}

/// The numbers on both sides of the first one at which `is_past` holds.
fn around_threshold(is_past: impl Fn(u64) -> bool) -> [u64; 2] {
    let first = (1..100_000).find(|&number| is_past(number)).expect("there is a threshold");
    [first - 1, first]
}

#[test]
fn the_thresholds_from_single_boards_to_a_group_and_to_threads() {
    const GENERATIONS: u64 = 6;
    for boards in both_edges_and_circuits(19, 17).map(|batch| Boards::new(batch, 7, GENERATIONS)) {
        for (batch, setup, costs) in boards.on_each_backend() {
            let thresholds: [&dyn Fn(usize) -> bool; 4] = [
                &|count| costs.is_group_faster_to_step(count, GENERATIONS, GENERATIONS),
                &|count| costs.is_group_faster_to_count(count, GENERATIONS + 1),
                &|count| costs.is_group_faster_to_search(count, GENERATIONS),
                &|count| costs.is_worth_threads(count, GENERATIONS, &setup),
            ];
            for is_past in thresholds {
                for count in around_threshold(|count| is_past(count as usize)) {
                    POOLS[2].install(|| boards.check_all_methods(&batch, count as usize));
                }
            }
        }
    }
}

#[test]
fn the_threshold_from_plain_rows_to_an_engine() {
    for boards in both_edges_and_circuits(130, 70).map(|batch| Boards::new(batch, 1, 300)) {
        for (batch, _, costs) in boards.on_each_backend() {
            for generations in around_threshold(|count| !costs.is_plain_faster(count)) {
                boards.check_step(&batch, 1, generations);
                if (batch.rule, batch.edges) == (Rule::LIFE, Edges::Dead) {
                    check_rows(&boards, batch.backend, generations);
                }
            }
        }
    }
}

#[test]
fn the_threshold_from_which_threads_convert_one_board() {
    let rows = BYTES_FOR_THREADS.div_ceil(1031) as u64;
    for height in [rows - 1, rows] {
        let boards = Boards::new(Batch::new(1031, height).with_edges(Edges::Wrap), 1, 1);
        for (batch, _, costs) in boards.on_each_backend() {
            assert!(costs.is_plain_faster(1));
            POOLS[2].install(|| boards.check_step(&batch, 1, 1));
        }
    }
}

#[test]
fn several_boards_that_each_use_threads_themselves() {
    let boards = Boards::new(Batch::new(1500, 1400), 1, 40);
    let (_, costs, _) = boards.batch.check(&[]).unwrap();
    assert!(
        1500 * 1400 > BYTES_FOR_THREADS && costs.is_plain_faster(1) && !costs.is_plain_faster(40)
    );
    let (mut bytes, counts) = (boards.input(5), [40, 1, 39, 0, 40]);
    POOLS[2].install(|| boards.batch.step_each(&mut bytes, &counts)).unwrap();
    boards.assert_stepped(&boards.batch, &bytes, &counts);
}

#[test]
fn the_threshold_from_which_boards_are_too_large_for_a_group() {
    let batch = |height| Batch::new(129, height).with_edges(Edges::Wrap);
    let capacity = 64 * Backend::widest().lanes();
    let costs = |height| batch(height).check(&[]).unwrap().1;
    for height in
        around_threshold(|height| !costs(height).is_group_faster_to_step(capacity, 60, 60))
    {
        let boards = Boards::new(batch(height), 3, 60);
        boards.check_step(&boards.batch, capacity, 60);
    }
}

#[test]
fn the_threshold_from_which_one_long_row_goes_to_an_engine() {
    for backend in Backend::available().filter(|backend| backend.lanes() > 1) {
        let batch = |width| Batch::new(width, 1).with_edges(Edges::Wrap).with_backend(backend);
        for width in
            around_threshold(|width| !batch(width).check(&[]).unwrap().1.is_plain_faster(1))
        {
            Boards::new(batch(width), 1, 1).check_step(&batch(width), 1, 1);
        }
    }
}

#[track_caller]
fn check_rows(boards: &Boards, backend: Backend, generations: u64) {
    let rows = |generation: u64| -> Vec<Vec<bool>> {
        let rows = boards.history(0)[generation as usize].chunks(boards.batch.area.width as usize);
        rows.map(|row| row.iter().map(|&cell| cell == 1).collect()).collect()
    };
    let grid = |rows: Vec<_>| Grid::from_rows(&rows).unwrap();
    let stepped = step_board_on(backend, &rows(0), generations).unwrap();
    assert!(stepped == rows(generations), "{backend:?}: {:?}", grid(stepped));
}

#[test]
fn rows_of_bools_around_each_word() {
    for (width, height) in sizes(around([2, 16, 64, 128]), vec![1, 2, 6, 7, 8, 100]) {
        let boards = Boards::new(Batch::new(width, height), 1, 2);
        for backend in Backend::available() {
            (0..=2).for_each(|generations| check_rows(&boards, backend, generations));
        }
    }
}

#[test]
fn a_group_settles_at_every_limit_and_passes_its_last_boards_on() {
    let boards = Boards::new(Batch::new(6, 5).with_edges(Edges::Wrap), 61, 140);
    let input = boards.input(61);
    let cycles = |limit| (0..61).map(|board| boards.cycle(board, limit)).collect::<Vec<_>>();
    assert!(cycles(140).iter().all(Option::is_some) && cycles(20).contains(&None));
    for (batch, setup, costs) in boards.on_each_backend() {
        // With the costs of a larger board, the group stops early and leaves some to be searched
        // alone.
        let impatient = Costs::new(&Setup { width: 7000, height: 1, ..setup.clone() });
        assert!(
            costs.is_group_faster_to_search(1, 140) && !impatient.is_group_faster_to_search(1, 20)
        );
        for limit in (0..=34).chain([140]) {
            for costs in [&costs, &impatient] {
                let mut found = vec![None; 61];
                let group = input.chunks(30).zip(&mut found);
                let mut group: Vec<_> =
                    group.map(|(bytes, cycle)| ToSearch { bytes, limit, cycle }).collect();
                let mut slicer = Slicer::new(&setup).unwrap();
                ToSearch::in_group(&mut group, &mut slicer, costs).unwrap();
                assert_eq!(found, cycles(limit), "{batch:?}, limit {limit}");
            }
        }
        assert_eq!(batch.find_cycles(&input, u64::MAX).unwrap(), cycles(140));
    }
}

#[test]
fn counts_too_large_to_step_are_jumped_over() {
    let boards = Boards::new(Batch::new(6, 5).with_edges(Edges::Wrap), 7, 140);
    let counts: Vec<u64> =
        (0..70).map(|board| if board % 3 == 0 { u64::MAX - board } else { 2 }).collect();
    let same_cells = counts.iter().enumerate().map(|(board, &count)| {
        let Cycle { stable_since, period } = boards.cycle(board, 140).unwrap();
        count.checked_sub(stable_since).map_or(count, |after| stable_since + after % period)
    });
    let mut bytes = boards.input(70);
    boards.batch.step_each(&mut bytes, &counts).unwrap();
    boards.assert_stepped(&boards.batch, &bytes, &same_cells.collect::<Vec<_>>());
}

#[test]
fn a_batch_with_no_boards_or_no_cells_is_valid() {
    for batch in [(0, 0), (0, 5), (5, 0), (5, 5), (1 << 31, 1 << 31)].map(|(x, y)| Batch::new(x, y))
    {
        batch.step(&mut [], u64::MAX).unwrap();
        batch.step_each(&mut [], &[]).unwrap();
        assert!(batch.populations(&[], u64::MAX).unwrap().is_empty());
        assert_eq!(batch.find_cycles(&[], u64::MAX).unwrap(), []);
    }
    Batch::new(0, 5).step_each(&mut [], &[1, 2]).unwrap();
}

#[test]
fn bad_input_is_refused_and_left_alone() {
    let (mut bytes, square) = ([7; 10], Batch::new(3, 3));
    let error = square.step(&mut bytes, 1).unwrap_err().to_string();
    assert_eq!(error, "the buffer has length 10, which is not a multiple of a board's 9 cells");
    assert!(matches!(square.populations(&bytes, 1), Err(Error::PartialBoard { .. })));
    assert!(matches!(square.find_cycles(&bytes, 1), Err(Error::PartialBoard { .. })));
    assert!(matches!(Batch::new(0, 2).step(&mut bytes, 1), Err(Error::PartialBoard { .. })));
    for (length, counts) in [(9, &[1, 1][..]), (9, &[]), (10, &[1])] {
        let outcome = square.step_each(&mut bytes[..length], counts);
        assert!(matches!(outcome, Err(Error::WrongLength { .. })), "{outcome:?}");
    }
    assert!(matches!(Batch::new(u64::MAX, 2).step(&mut bytes, 1), Err(Error::SideTooLong { .. })));
    assert!(matches!(square.populations(&bytes[..9], u64::MAX), Err(Error::OutOfMemory { .. })));
    for edges in [Edges::Open, "T0,3".parse().unwrap()] {
        let outcome = square.clone().with_edges(edges).step(&mut bytes[..9], 1);
        assert!(matches!(outcome, Err(Error::Unsupported(_))), "{edges}");
    }
    let sphere = square.clone().with_edges("S4".parse().unwrap());
    assert!(matches!(sphere.step(&mut bytes[..9], 1), Err(Error::InvalidGrid { .. })));
    let outcome = square.step_into(&[0; 18], &mut bytes[..9], 1);
    assert!(matches!(outcome, Err(Error::WrongLength { expected: 18, found: 9 })));
    assert_eq!(bytes, [7; 10]);
}

#[test]
fn more_counts_than_are_sorted_together() {
    let boards = Boards::new(Batch::new(4, 3).with_edges(Edges::Wrap), 7, 4);
    let counts: Vec<u64> = (0..super::MOST_SORTED as u64 + 9).map(|board| board % 5).collect();
    let mut bytes = boards.input(counts.len());
    boards.batch.step_each(&mut bytes, &counts).unwrap();
    boards.assert_stepped(&boards.batch, &bytes, &counts);
}

#[test]
fn a_batch_on_a_surface_matches_the_reference() {
    for grid in ["K7*,7", "C7,7", "S7", "T7+1,7"] {
        let boards = Boards::new(Batch::new(7, 7).with_edges(grid.parse().unwrap()), 7, 9);
        for count in [1, 300] {
            boards.check_all_methods(&boards.batch, count);
        }
    }
}

#[test]
fn a_stop_flag_ends_work_that_would_be_endless() {
    // Under this rule, a soup on such a torus repeats only after very many generations.
    let batch = Batch::new(53, 59).with_rule(parity_rule()).with_edges(Edges::Wrap);
    let boards = Boards::new(batch, 3, 0);
    for count in [1, 256] {
        let calls: [&dyn Fn(Batch) -> life_core::Result<()>; 2] =
            [&|batch| batch.step(&mut boards.input(count), u64::MAX), &|batch| {
                batch.find_cycles(&boards.input(count), u64::MAX).map(drop)
            }];
        for call in calls {
            let flag = StopFlag::new();
            let batch = boards.batch.clone().with_stop_flag(flag.clone());
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(30));
                flag.set();
            });
            assert!(matches!(crate::single_threaded(|| call(batch)), Err(Error::Stopped)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_batch_matches_the_reference(
        area in prop_oneof![(1..20_u64, 1..20_u64), (1..200_u64, 1..4_u64), (1..4_u64, 1..200_u64)]
            .prop_map(|(width, height)| Rect::new(0, 0, width, height)),
        (rule, edges) in (prop_oneof![any_rule(), any_two_state_rule()], select(FINITE)),
        count in prop_oneof![0..9_usize, 0..700_usize],
        (generations, pool) in (0..20_u64, 0..3_usize),
    ) {
        let boards = Boards::new(Batch { area, rule, edges, ..Batch::new(0, 0) }, 11, generations);
        for (batch, ..) in boards.on_each_backend() {
            POOLS[pool].install(|| boards.check_all_methods(&batch, count));
        }
    }
}
