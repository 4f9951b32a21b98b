use std::fmt;

use life_core::{Board, Error, MemoryBudget, Rect, Run, Simulation, View, Window};

use crate::grids::grid_from_fn;
use crate::picture;

/// Checks that `sim` holds `expected`, through every method of [`Simulation`] that reads it.
///
/// # Errors
/// The first difference, or the error from reading `expected` into memory.
pub fn compare(sim: &dyn Simulation, expected: &Board) -> Result<(), Mismatch> {
    Expected::new(expected.clone(), true)?.check(sim)
}

/// How a simulation differed from the board that it should hold, or the error that it returned.
///
/// `Debug` is the same as `Display`, so that `unwrap` in a test draws the wrong cells.
#[derive(Clone, thiserror::Error)]
#[error("{message}")]
pub struct Mismatch {
    pub(crate) message: String,
    pub(crate) is_over_budget: bool,
}

impl Mismatch {
    /// Whether the board did not fit in a script's memory budget, so that no call was made.
    pub fn is_over_budget(&self) -> bool {
        self.is_over_budget
    }

    fn new(message: String) -> Self {
        Self { message, is_over_budget: false }
    }

    pub(crate) fn context(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl From<Error> for Mismatch {
    fn from(error: Error) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What each reading method must return for one board, computed once for any number of engines.
#[derive(Clone)]
pub(crate) struct Expected {
    pub board: Board,
    bounds: Rect,
    live_bounds: Rect,
    population: u64,
    /// A whole finite board, or the top-left of the live cells on the open plane, with a border.
    window: Window,
    runs: Option<Vec<Run>>,
}

impl Expected {
    /// Listing the runs of a crowded finite board takes longer than stepping it, and the window
    /// covers the same cells. So those runs are compared only if `with_all_runs`.
    pub fn new(board: Board, with_all_runs: bool) -> Result<Self, Error> {
        const CROWDED: u64 = 1 << 15;
        let (population, live) = (board.population()?, board.live_bounds()?);
        let (is_endless, bounds) =
            (!board.edges().is_finite(), board.edges().limit(board.bounds(), live));
        let corner = Rect { width: live.width.min(200), height: live.height.min(200), ..live };
        let area = with_border(if is_endless { corner } else { bounds }).intersection(Rect::PLANE);
        let window = View::from(&board).window(area)?;
        let lists_runs = with_all_runs || is_endless || population <= CROWDED;
        let runs = lists_runs.then(|| board.runs().collect()).transpose()?;
        Ok(Self { board, bounds, live_bounds: live, population, window, runs })
    }

    pub fn check(&self, sim: &dyn Simulation) -> Result<(), Mismatch> {
        self.check_view(sim.into())?;
        self.check_runs(sim.runs())?;
        same("population()", sim.population(), self.population)?;
        same("exact_population()", sim.exact_population(), self.population.into())?;
        same("live_bounds()", sim.live_bounds(), self.live_bounds)?;

        // A byte or a call for each cell is slow, so these two checks cover only a part.
        let area = self.window.area();
        let corner = Rect { width: area.width.min(140), height: area.height.min(6), ..area };
        check_bytes_and_pixels(sim, &self.window, corner)?;
        let live = self.window.runs().next().map(|run| (run.x, run.y));
        for (x, y) in spread_over(area).chain(live) {
            same(format_args!("get({x}, {y})"), sim.get(x, y), self.window.get(x, y))?;
        }

        self.check_snapshot(sim).map_err(|mismatch| mismatch.context("in snapshot()"))
    }

    fn check_snapshot(&self, sim: &dyn Simulation) -> Result<(), Mismatch> {
        let snapshot = sim.snapshot()?;
        self.check_view((&snapshot).into())?;
        // The window has already covered all of a finite board.
        if sim.edges().is_finite() { Ok(()) } else { self.check_runs(snapshot.runs().flatten()) }
    }

    fn check_view(&self, view: View) -> Result<(), Mismatch> {
        same("generation()", view.generation(), self.board.generation())?;
        same("rule()", view.rule(), self.board.rule())?;
        same("edges()", view.edges(), self.board.edges())?;
        if view.rule().has_b0() {
            same("b0()", view.b0(), self.board.b0())?;
        }
        check_window(view, &self.window)?;
        same("bounds()", view.bounds(), self.bounds)
    }

    fn check_runs(&self, mut actual: impl Iterator<Item = Run>) -> Result<(), Mismatch> {
        let Some(runs) = &self.runs else { return Ok(()) };
        let mut expected = runs.iter().copied().map(Some).chain([None]);
        expected.try_for_each(|run| same("the next of runs()", actual.next(), run))
    }
}

/// Reads the area of `expected` from `view`, and draws the cells around the first wrong one.
pub(crate) fn check_window(view: View, expected: &Window) -> Result<(), Mismatch> {
    // Start with every cell wrong, so that a cell which the read leaves alone is noticed.
    let (area, mut actual, mut inverse) = (expected.area(), expected.clone(), Vec::new());
    for y in area.rows() {
        inverse.clear();
        inverse.extend(expected.row(y).iter().map(|word| !word));
        actual.write_row(area.x, y, &inverse, ..);
    }
    view.read_window(&mut actual)?;
    if actual == *expected {
        return Ok(());
    }

    let [expected, actual] = [expected, &actual].map(|window| {
        let is_alive = |x, y| window.get(area.x + x as i64, area.y + y as i64);
        grid_from_fn(area.width as usize, area.height as usize, is_alive)
    });
    let picture = picture::draw(None, &expected, Some(&actual), (area.x, area.y));
    Err(Mismatch::new(format!("read_window() gives wrong cells\n\n{picture}")))
}

/// Reads `area` from `sim` as bytes and as pixels, and compares those with `expected`.
pub(crate) fn check_bytes_and_pixels(
    sim: &dyn Simulation,
    expected: &Window,
    area: Rect,
) -> Result<(), Mismatch> {
    const DEAD: u32 = 0xff12_3456;
    const ALIVE: u32 = 0x0789_abcd;
    let length = area.width * area.height;
    MemoryBudget::UNLIMITED.check(length.saturating_mul(5))?;
    // Start with values that no cell has, so that a cell which a read leaves alone is noticed.
    let (mut bytes, mut pixels) = (vec![2; length as usize], vec![2; length as usize]);
    sim.read_bytes(area, &mut bytes)?;
    sim.read_pixels(area, &mut pixels, DEAD, ALIVE)?;
    for (index, alive) in cells_in(expected, area).enumerate() {
        same(format_args!("byte {index} of read_bytes({area})"), bytes[index], alive.into())?;
        let pixel = if alive { ALIVE } else { DEAD };
        same(format_args!("pixel {index} of read_pixels({area})"), pixels[index], pixel)?;
    }
    Ok(())
}

/// The cells of `area` in reading order.
pub(crate) fn cells_in(window: &Window, area: Rect) -> impl Iterator<Item = bool> {
    area.rows().flat_map(move |y| area.columns().map(move |x| window.get(x, y)))
}

/// A few cells from all over a board: its corners, some between them, and one outside. `border`
/// is the board with one more cell on every side.
fn spread_over(border: Rect) -> impl Iterator<Item = (i64, i64)> {
    const STEPS: u64 = 23;
    let along = |start: i64, length: u64, step: u64| {
        start + 1 + (length.saturating_sub(3) * step / STEPS) as i64
    };
    let corners = [(STEPS, STEPS), (0, STEPS), (STEPS, 0)];
    let steps = (0..STEPS).map(|step| (step, step * 9 % STEPS)).chain(corners);
    let inside = steps
        .map(move |(x, y)| (along(border.x, border.width, x), along(border.y, border.height, y)));
    inside.chain([(border.x, border.y)])
}

/// `area` with one more cell on every side.
pub(crate) fn with_border(Rect { x, y, width, height }: Rect) -> Rect {
    Rect::new(x - 1, y - 1, width + 2, height + 2)
}

fn same<T: PartialEq + fmt::Debug>(
    what: impl fmt::Display,
    actual: T,
    expected: T,
) -> Result<(), Mismatch> {
    if actual == expected {
        return Ok(());
    }
    Err(Mismatch::new(format!("{what} is {actual:?}, but should be {expected:?}")))
}
