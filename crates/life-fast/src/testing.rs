//! What the engines' tests share: boards, things to do to them, and comparing with the reference.

use std::sync::LazyLock;

use life_core::{Board, Edges, Engine, Grid, Rect, Reference, Rule, Run, Simulation, Window};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub const THREADS: [usize; 5] = [1, 2, 3, 7, 64];

pub static POOLS: LazyLock<[ThreadPool; 5]> =
    LazyLock::new(|| THREADS.map(|n| ThreadPoolBuilder::new().num_threads(n).build().unwrap()));

#[derive(Clone, Debug)]
pub enum Action {
    Advance(u64),
    /// Overwrites an area, or the part of it that is on the board, with a soup of this seed.
    Write(Rect, u64),
    /// Makes one cell alive.
    Set(i64, i64),
    Read(Rect),
}

/// All that can be seen of a simulation after an action.
#[derive(Debug, PartialEq)]
pub struct Seen {
    pub generation: u64,
    pub population: u64,
    pub bounds: Rect,
    pub live_bounds: Rect,
    pub cells: Grid,
    pub window: Option<Window>,
}

pub fn soup_window(area: Rect, seed: u64) -> Window {
    let soup = Board::soup(area.width, area.height, 0.4, seed).unwrap();
    let mut window = Window::new(area).unwrap();
    soup.with_position(area.x, area.y).unwrap().read_window(&mut window).unwrap();
    window
}

pub fn act(sim: &mut dyn Simulation, action: &Action) -> Seen {
    let mut window = None;
    match *action {
        Action::Advance(generations) => sim.advance(generations).unwrap(),
        Action::Write(area, seed) => {
            let board = if sim.edges() == Edges::Open { area } else { sim.bounds() };
            sim.write_window(&soup_window(area.intersection(board), seed)).unwrap();
        }
        Action::Set(x, y) => sim.set(x, y, true).unwrap(),
        // The window starts out full, to show that reading overwrites all of it.
        Action::Read(area) => sim.read_window(window.insert(soup_window(area, 1))),
    }
    Seen {
        generation: sim.generation(),
        population: sim.population(),
        bounds: sim.bounds(),
        live_bounds: sim.live_bounds(),
        cells: sim.snapshot().unwrap().to_grid().unwrap(),
        window,
    }
}

pub fn history(engine: &dyn Engine, board: &Board, actions: &[Action]) -> (Vec<Seen>, Vec<Run>) {
    let mut sim = engine.load(board.clone()).unwrap();
    let seen = actions.iter().map(|action| act(&mut *sim, action)).collect();
    (seen, sim.runs().collect())
}

/// Does the same with each engine, on each pool, as with the reference, and compares all that can
/// be seen after each action.
#[track_caller]
pub fn compare<E: Engine>(
    engines: impl IntoIterator<Item = E>,
    board: &Board,
    actions: &[Action],
    pools: &[ThreadPool],
) {
    let expected = history(&Reference::new(), board, actions);
    for engine in engines {
        for pool in pools {
            let found = pool.install(|| history(&engine, board, actions));
            let (name, threads) = (engine.name(), pool.current_num_threads());
            let wrong = found.0.iter().zip(&expected.0).position(|(a, b)| a != b);
            let case = format!("{name} on {threads} threads, {board:?}, {actions:?}");
            assert_eq!(wrong, None, "the first action with a wrong result: {case}");
            assert!(found.1 == expected.1, "wrong runs: {case}");
        }
    }
}

/// One under, at, and one over each of `edges`.
pub fn around(edges: impl IntoIterator<Item = u64>) -> Vec<u64> {
    edges.into_iter().flat_map(|edge| [edge - 1, edge, edge + 1]).collect()
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    let random = (0..1_u32 << 18).prop_map(|bits| {
        Rule::from_fn(|alive, neighbors| bits >> (9 * u8::from(alive) + neighbors) & 1 == 1)
    });
    prop_oneof![Just(Rule::LIFE), random]
}

pub fn any_actions(area: Rect, most_generations: u64) -> impl Strategy<Value = Vec<Action>> {
    let (columns, rows) = (area.columns(), area.rows());
    let near = (columns.start - 9..columns.end, rows.start - 9..rows.end);
    let part = (near, 0..area.width + 9, 0..area.height + 9)
        .prop_map(|((x, y), width, height)| Rect::new(x, y, width, height));
    let action = prop_oneof![
        4 => (0..=most_generations).prop_map(Action::Advance),
        1 => (part.clone(), any::<u64>()).prop_map(|(area, seed)| Action::Write(area, seed)),
        1 => part.prop_map(Action::Read),
    ];
    prop::collection::vec(action, 1..6)
}

pub fn any_case(
    size: impl Strategy<Value = (u64, u64)>,
    most_generations: u64,
) -> impl Strategy<Value = (Board, Vec<Action>)> {
    (size, -99..99_i64, -99..99_i64, 0.05..0.7, any::<u64>()).prop_flat_map(
        move |((width, height), x, y, density, seed)| {
            let board = Board::soup(width, height, density, seed).unwrap();
            let board = board.with_position(x, y).unwrap();
            let actions = any_actions(board.bounds(), most_generations);
            (Just(board), actions)
        },
    )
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
/// Of period 4.
pub const MOLD: &str = "...XX. ..X..X X..X.X ....X. X.XX.. .X....";
/// Of period 8, the generations in a visit of the sparse engine.
pub const FIGURE_EIGHT: &str = "XXX... XXX... XXX... ...XXX ...XXX ...XXX";
/// Becomes a pentadecathlon, of period 15.
pub const ROW_OF_TEN: &str = "XXXXXXXXXX";

/// The cells of a picture whose rows are parted by spaces, turned in one of 8 ways about (`x`, `y`).
pub fn cells_of(picture: &str, turn: u8, (x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (0..).zip(picture.split(' ')).flat_map(move |(down, row)| {
        (0..).zip(row.chars()).filter(|&(_, cell)| cell == 'X').map(move |(across, _)| {
            let flip = |bit: u8, offset: i64| if turn & bit == 0 { offset } else { -offset };
            let (a, b) = (flip(1, across), flip(2, down));
            if turn & 4 == 0 { (x + a, y + b) } else { (x + b, y + a) }
        })
    })
}

/// A board of this size at the origin. Cells beyond it wrap round, unless the edges are open.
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

pub fn any_edges() -> impl Strategy<Value = Edges> {
    select(&[Edges::Dead, Edges::Wrap, Edges::Open])
}

/// Ash, oscillators and ships, strewn round the corners of sparse tiles and of the board; then
/// uneven steps, with small edits between them.
pub fn any_menagerie() -> impl Strategy<Value = (Board, Vec<Action>)> {
    const PICTURES: &[&str] = &[
        BLOCK,
        BLOCK,
        BLINKER,
        BLINKER,
        BEACON,
        GLIDER,
        GLIDER,
        GLIDER,
        SPACESHIP,
        R_PENTOMINO,
        PULSAR_SEED,
        MOLD,
        FIGURE_EIGHT,
        ROW_OF_TEN,
    ];
    let spot = || {
        (0..3_i64, 0..3_i64, -14..14_i64, -14..14_i64)
            .prop_map(|(across, down, x, y)| (48 * across + x, 32 * down + y))
    };
    let things = prop::collection::vec((select(PICTURES), 0..8_u8, spot()), 1..9);
    let edit =
        (spot(), 1..4_u64, 1..4_u64, any::<u64>()).prop_map(|((x, y), width, height, seed)| {
            Action::Write(Rect::new(x, y, width, height), seed)
        });
    let action = prop_oneof![
        3 => (1..4_u64).prop_map(Action::Advance),
        3 => (4..70_u64).prop_map(Action::Advance),
        2 => edit,
    ];
    let (size, actions) = ((90..210_u64, 60..140_u64), prop::collection::vec(action, 2..12));
    (things, size, any_edges(), 0..2_u64, actions).prop_map(
        |(things, size, edges, first, actions)| {
            let cells =
                things.into_iter().flat_map(|(picture, turn, at)| cells_of(picture, turn, at));
            (board_with(cells, size, edges).with_generation(first), actions)
        },
    )
}
