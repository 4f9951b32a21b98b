//! Whether a simulation holds a board, by every way that there is to read it.

use life_core::{Board, Edges, Rect, Simulation, Window};

pub fn assert_same(sim: &dyn Simulation, expected: &Board) {
    // Where there are more, listing them takes longer than stepping, and a window says as much.
    const MAX_LISTED_CELLS: u64 = 1 << 15;

    let (population, live) = (expected.population().unwrap(), expected.live_bounds().unwrap());
    let is_open = expected.edges() == Edges::Open;
    assert_eq!(sim.generation(), expected.generation(), "generation");
    assert_eq!((sim.rule(), sim.edges()), (expected.rule(), expected.edges()));

    if is_open || population <= MAX_LISTED_CELLS {
        let (mut found, wanted) = (sim.runs(), expected.runs());
        wanted.for_each(|run| assert_eq!(found.next(), Some(run.unwrap()), "a run"));
        assert_eq!(found.next(), None, "a run too many");
    }
    // The open plane may be far too wide for one window.
    let corner = Rect { width: live.width.min(200), height: live.height.min(200), ..live };
    assert_same_window(sim, expected, if is_open { corner } else { expected.bounds() });

    assert_eq!(sim.population(), population, "population");
    assert_eq!(sim.live_bounds(), live, "live bounds");
    assert_eq!(sim.bounds(), if is_open { live } else { expected.bounds() }, "bounds");
}

/// The window has a rim, which must read as dead beyond a finite board.
fn assert_same_window(sim: &dyn Simulation, expected: &Board, Rect { x, y, width, height }: Rect) {
    let area = Rect::new(x - 1, y - 1, width + 2, height + 2).intersection(Rect::PLANE);
    let [mut found, mut wanted] = [(); 2].map(|()| Window::new(area).unwrap());
    sim.read_window(&mut found);
    expected.read_window(&mut wanted).unwrap();
    area.rows().for_each(|y| assert_eq!(found.row(y), wanted.row(y), "row {y} of {area}"));
}
