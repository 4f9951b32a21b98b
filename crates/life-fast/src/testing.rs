//! Boards, scripts and thread pools for the engines' tests. `life-conformance` does the comparing.

use std::sync::LazyLock;

pub use life_conformance::Call::{self, Advance};
use life_conformance::strategies::surfaces;
pub use life_conformance::strategies::{rules as any_rule, two_state_rules as any_two_state_rule};
pub use life_conformance::{Script, ScriptOptions, compare};
use life_core::{
    B0, Board, Edges, Engine, LoadOptions, MemoryBudget, Rect, Reference, Rule, View, Window,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Backend;
use crate::circuit::{BUILT_IN_UPDATES, CompiledRule, Sides};

pub static POOLS: LazyLock<[ThreadPool; 5]> = LazyLock::new(|| {
    [1, 2, 3, 7, 64].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
});

pub fn script(board: &Board, calls: impl IntoIterator<Item = Call>) -> Script {
    Script::new(board.clone(), calls).unwrap()
}

pub fn script_within(bytes: u64, board: &Board, calls: impl IntoIterator<Item = Call>) -> Script {
    let mut options = ScriptOptions::default();
    options.memory = MemoryBudget::bytes(bytes);
    Script::with_options(board.clone(), calls, &options).unwrap()
}

pub fn within(bytes: u64) -> LoadOptions {
    LoadOptions::default().with_memory(MemoryBudget::bytes(bytes))
}

/// Runs the script on each engine, in each pool.
#[track_caller]
pub fn check_engines<E: Engine>(
    engines: impl IntoIterator<Item = E>,
    script: &Script,
    pools: &[ThreadPool],
) {
    for engine in engines {
        for pool in pools {
            if let Err(mismatch) = pool.install(|| script.check(&engine)) {
                panic!("with {} threads, {mismatch}", pool.current_num_threads());
            }
        }
    }
}

/// Checks `get` on every cell of the board and around it, one generation on.
#[track_caller]
pub fn check_each_cell(engine: &dyn Engine, board: &Board) {
    let mut sims = [engine, &Reference::new()].map(|engine| engine.load(board.clone()).unwrap());
    sims.iter_mut().for_each(|sim| sim.advance(1).unwrap());
    let Rect { x, y, width, height } = board.bounds();
    let area = Rect::new(x - 2, y - 2, width + 4, height + 4);
    let expected = View::from(&sims[1]).window(area).unwrap();
    for (x, y) in area.rows().flat_map(|y| area.columns().map(move |x| (x, y))) {
        assert_eq!(sims[0].get(x, y), expected.get(x, y), "{}, at ({x}, {y})", engine.name());
    }
}

pub fn soup_window(area: Rect, seed: u64) -> Window {
    let soup = Board::soup(area.width, area.height, 0.4, seed).unwrap();
    View::from(&soup.with_position(area.x, area.y).unwrap()).window(area).unwrap()
}

/// Writes a window for an even seed, and bytes for an odd one.
pub fn write_soup(area: Rect, seed: u64) -> Call {
    let write = if seed.is_multiple_of(2) { Call::Write } else { Call::WriteBytes };
    write(soup_window(area, seed))
}

/// A rule under which a change to any one cell spreads at the speed of light and never dies out.
/// So every cell of a halo matters, and a wrong cell in any generation shows in the last.
pub fn parity_rule() -> Rule {
    "B1357/S02468".parse().unwrap()
}

/// Each size, with one less and one more.
pub fn around(sizes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    sizes.into_iter().flat_map(|size| [size - 1, size, size + 1]).collect()
}

fn any_calls(area: Rect, max_generations: u64) -> impl Strategy<Value = Vec<Call>> {
    let (columns, rows) = (area.columns(), area.rows());
    let near = (columns.start - 9..columns.end, rows.start - 9..rows.end);
    let part = (near, 0..area.width + 9, 0..area.height + 9)
        .prop_map(|((x, y), width, height)| Rect::new(x, y, width, height));
    let call = prop_oneof![
        4 => (0..=max_generations).prop_map(Advance),
        1 => (part.clone(), any::<u64>()).prop_map(|(area, seed)| write_soup(area, seed)),
        1 => part.prop_map(Call::Read),
        1 => (0..=max_generations, 0..9_u64)
            .prop_map(|(generations, reports)| Call::Cancel { generations, reports }),
    ];
    prop::collection::vec(call, 1..6)
}

/// Boards that HashLife takes: a soup on the open plane, or on a torus whose sides are powers of
/// two.
pub fn any_soup_for_hashlife(max_generations: u64) -> impl Strategy<Value = (Board, Vec<Call>)> {
    let side = || (0..8_u32).prop_map(|level| 1 << level);
    let rule = || prop_oneof![Just(Rule::LIFE), any_rule_without_b0(), any_two_state_rule()];
    let soups = prop_oneof![
        any_soup((side(), side()), rule(), &[Edges::Wrap], max_generations),
        any_soup((0..70_u64, 0..70_u64), rule(), OPEN, max_generations / 8),
        any_soup((0..40_u64, 0..40_u64), Just(Rule::LIFE), OPEN, max_generations),
    ];
    (soups, 0..2_u64).prop_map(|((board, calls), generation)| {
        (board.with_b0(B0::Golly).with_generation(generation), calls)
    })
}

pub const FINITE: &[Edges] = &[Edges::Dead, Edges::Wrap];
pub const OPEN: &[Edges] = &[Edges::Open];
pub const ALL_EDGES: &[Edges] = &[Edges::Dead, Edges::Wrap, Edges::Open];

/// A soup, and some advances, edits and reads to make on it.
pub fn any_soup(
    size: impl Strategy<Value = (u64, u64)>,
    rule: impl Strategy<Value = Rule>,
    edges: &'static [Edges],
    max_generations: u64,
) -> impl Strategy<Value = (Board, Vec<Call>)> {
    let soups = (size, -99..99_i64, -99..99_i64, 0.05..0.7, any::<u64>());
    (soups, rule, select(edges)).prop_flat_map(move |(soup, rule, edges)| {
        let ((width, height), x, y, density, seed) = soup;
        let soup = Board::soup(width, height, density, seed).unwrap().with_position(x, y).unwrap();
        let calls = any_calls(soup.bounds(), max_generations);
        (Just(soup.with_rule(rule).with_edges(edges)), calls)
    })
}

/// Like [`any_soup`], with a rule of any family, on any grid, and with either meaning of B0.
pub fn any_soup_on_any_grid(
    size: impl Strategy<Value = (u64, u64)>,
    max_generations: u64,
) -> impl Strategy<Value = (Board, Vec<Call>)> {
    // Only a square can be a sphere.
    let size = (size, 0..3).prop_map(|((w, h), kind)| if kind == 0 { (h, h) } else { (w, h) });
    any_soup(size, any_two_state_rule(), ALL_EDGES, max_generations).prop_flat_map(
        |(soup, calls)| {
            let Rect { width, height, .. } = soup.bounds();
            let edges = prop_oneof![1 => Just(soup.edges()), 3 => surfaces(width, height)];
            (edges, any::<bool>(), 0..2_u64).prop_map(move |(edges, is_literal, generation)| {
                let b0 = if is_literal && edges.is_finite() { B0::Literal } else { B0::Golly };
                (
                    soup.clone().with_edges(edges).with_b0(b0).with_generation(generation),
                    calls.clone(),
                )
            })
        },
    )
}

/// Each back end, with and without generated code. The rule counts as much used on each, so that
/// even a Life-like one gets its code.
pub fn backends_for(rule: Rule, b0: B0) -> impl Iterator<Item = Backend> {
    Backend::with_and_without_jit().inspect(move |&backend| {
        CompiledRule::new(rule, b0, Sides::InWord, backend).add_work(BUILT_IN_UPDATES)
    })
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn any_rule_without_b0() -> impl Strategy<Value = Rule> {
    any_rule()
        .prop_map(|rule| Rule::from_fn(|alive, n| rule.next_state(alive, n) && (alive || n > 0)))
}

pub const BLOCK: &str = "XX XX";
pub const BLINKER: &str = "XXX";
pub const BEACON: &str = "XX.. X... ...X ..XX";
pub const GLIDER: &str = ".X. ..X XXX";
pub const SPACESHIP: &str = "X..X. ....X X...X .XXXX";
pub const R_PENTOMINO: &str = ".XX XX. .X.";
/// Becomes a pulsar, of period 3.
pub const PULSAR_SEED: &str = "..XXX.. XX...XX ..XXX..";
#[rustfmt::skip]
pub const GOSPER_GUN: &str = concat!(
    "........................X ......................X.X ",
    "............XX......XX............XX ...........X...X....XX............XX ",
    "XX........X.....X...XX XX........X...X.XX....X.X ..........X.....X.......X ",
    "...........X...X ............XX",
);
/// Period 4.
pub const MOLD: &str = "...XX. ..X..X X..X.X ....X. X.XX.. .X....";
/// Period 8, which is also the length of a visit in the sparse engine.
pub const FIGURE_EIGHT: &str = "XXX... XXX... XXX... ...XXX ...XXX ...XXX";
/// Becomes a pentadecathlon, of period 15.
pub const ROW_OF_TEN: &str = "XXXXXXXXXX";

/// The live cells of `picture`, whose rows end at spaces, at (`x`, `y`) in orientation `turn`
/// (0-7).
pub fn cells_of(picture: &str, turn: u8, (x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (0..).zip(picture.split(' ')).flat_map(move |(down, row)| {
        (0..).zip(row.chars()).filter(|&(_, cell)| cell == 'X').map(move |(across, _)| {
            let flip = |bit: u8, offset: i64| if turn & bit == 0 { offset } else { -offset };
            let (a, b) = (flip(1, across), flip(2, down));
            if turn & 4 == 0 { (x + a, y + b) } else { (x + b, y + a) }
        })
    })
}

/// A board of this size at the origin. Cells beyond it wrap around, unless the edges are open.
pub fn board_with(
    cells: impl IntoIterator<Item = (i64, i64)>,
    (width, height): (u64, u64),
    edges: Edges,
) -> Board {
    if edges == Edges::Open {
        return Board::from_cells(cells).unwrap();
    }
    let wrapped = |(x, y): (i64, i64)| (x.rem_euclid(width as i64), y.rem_euclid(height as i64));
    let board = Board::from_cells(cells.into_iter().map(wrapped)).unwrap();
    board.with_bounds(Rect::new(0, 0, width, height)).unwrap().with_edges(edges)
}

/// Ash, oscillators and ships near the corners of sparse tiles and of the board, and advances of
/// uneven length with small edits between them.
pub fn any_small_patterns() -> impl Strategy<Value = (Board, Vec<Call>)> {
    #[rustfmt::skip]
    const PICTURES: &[&str] = &[
        BLOCK, BLOCK, BLINKER, BLINKER, BEACON, GLIDER, GLIDER, GLIDER, SPACESHIP, R_PENTOMINO,
        PULSAR_SEED, MOLD, FIGURE_EIGHT, ROW_OF_TEN,
    ];
    let spot = || {
        (0..3_i64, 0..3_i64, -14..14_i64, -14..14_i64)
            .prop_map(|(across, down, x, y)| (48 * across + x, 32 * down + y))
    };
    let patterns = prop::collection::vec((select(PICTURES), 0..8_u8, spot()), 1..9);
    let edit = (spot(), 1..4_u64, 1..4_u64, any::<u64>())
        .prop_map(|((x, y), width, height, seed)| write_soup(Rect::new(x, y, width, height), seed));
    let call = prop_oneof![
        3 => (1..4_u64).prop_map(Advance),
        3 => (4..70_u64).prop_map(Advance),
        2 => edit,
    ];
    let (size, calls) = ((90..210_u64, 60..140_u64), prop::collection::vec(call, 2..12));
    (patterns, size, select(ALL_EDGES), 0..2_u64, calls).prop_map(
        |(patterns, size, edges, first, calls)| {
            let cells =
                patterns.into_iter().flat_map(|(picture, turn, at)| cells_of(picture, turn, at));
            (board_with(cells, size, edges).with_generation(first), calls)
        },
    )
}
