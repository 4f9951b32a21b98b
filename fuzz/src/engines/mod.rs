//! A fast engine against the reference.
//!
//! The input is a `Case`: a board, a way to run it, and some calls. Each call is made on the
//! engine and on the oracle, and then the whole boards are compared.

mod case;
mod compare;
mod oracle;
mod target;
mod wallpaper;

use std::sync::LazyLock;

use case::{Call, Case, MAX_THREADS};
use compare::assert_same;
use life_core::{Board, Error, LoadOptions, Rect, Simulation};
use oracle::Oracle;
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use target::Target;

/// Runs the case that these bytes describe. It is printed first if `SHOW_CASE` is set.
pub fn check(target: Target, bytes: &[u8]) {
    static POOLS: LazyLock<Vec<ThreadPool>> = LazyLock::new(|| {
        let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        (1..=MAX_THREADS).map(pool).collect()
    });

    let case = Case::choose(&mut arbitrary::Unstructured::new(bytes), target).unwrap();
    crate::show(&case);
    if POOLS[case.threads - 1].install(|| run(&case)).is_none() {
        // `replay` looks for these words.
        crate::show(&"the case ended early");
    }
}

/// Gives `None` if the engine ends the case early, with a refusal that it has a right to.
fn run(case: &Case) -> Option<()> {
    let mut oracle = Oracle::new(case.spec.board(), case.ration);
    let expected = |oracle: &Oracle| case.wallpaper.of(oracle.board());
    let mut sim = load(case, expected(&oracle))?;
    assert_same(&*sim, &expected(&oracle));

    for call in &case.calls {
        match call {
            &Call::Advance(wanted) => {
                let mut before = oracle.clone();
                let generations = oracle.advance(wanted, case.stamina());
                if let Err(error) = sim.advance(generations) {
                    assert_may_refuse(case, &*sim, &error);
                    // It must have stopped at a whole generation, and be fit to go on.
                    let done = sim.generation() - before.board().generation();
                    assert_eq!(before.advance(done, case.stamina()), done);
                    oracle = before;
                }
            }
            Call::Edit(patch) => {
                let window = patch.window();
                match case
                    .wallpaper
                    .copies(&window)
                    .iter()
                    .try_for_each(|copy| sim.write_window(copy))
                {
                    Ok(()) => oracle.edit(&window),
                    Err(error) => assert_may_refuse(case, &*sim, &error),
                }
            }
            Call::Reload => sim = load(case, sim.snapshot().unwrap())?,
        }
        assert_same(&*sim, &expected(&oracle));
    }
    Some(())
}

fn load(case: &Case, board: Board) -> Option<Box<dyn Simulation>> {
    let options = LoadOptions::default().with_memory(case.memory);
    match case.target.engine(case.backend).load_with(board, &options) {
        Err(Error::OutOfMemory { .. }) if case.has_budget() => None,
        outcome => Some(outcome.unwrap()),
    }
}

fn assert_may_refuse(case: &Case, sim: &dyn Simulation, error: &Error) {
    let may_refuse = match error {
        Error::OutOfMemory { .. } => case.has_budget(),
        // The dense engine needs a dead cell all round the live ones. `Auto` has to make do with
        // it only if there is no room to change over.
        Error::BeyondPlane if case.target == Target::Dense || case.has_budget() => {
            let Rect { x, y, width, height } = sim.live_bounds();
            !Rect::PLANE.covers(Rect::new(x - 1, y - 1, width + 2, height + 2))
        }
        _ => false,
    };
    assert!(may_refuse, "{error}");
}
