//! The differential runner: makes the same calls on an engine and on the reference, and compares
//! their boards after each.

mod call;
mod copies;
mod oracle;

use std::borrow::Cow;

pub use call::{Call, ScriptOptions};
use copies::Copies;
use life_core::{
    Board, CellStorage, Engine, Error, LoadOptions, MemoryBudget, Rect, Simulation, View,
};
use oracle::Oracle;

use crate::case::validate;
use crate::compare::{Expected, Mismatch, check_bytes_and_pixels, check_window, with_border};

/// A board, a series of [`Call`]s, and the reference's board after each call.
///
/// The reference runs once, when the script is made, so checking a further engine is cheap. It
/// does not step a board that has begun to repeat, so an advance can then be of any length.
///
/// ```
/// use life_conformance::{Call, Script};
/// use life_core::{Board, Edges, Reference};
///
/// let board = Board::soup(70, 20, 0.4, 1)?.with_edges(Edges::Wrap);
/// let calls = [Call::Advance(5), Call::Set(69, 0, true), Call::Reload, Call::Advance(30)];
/// // Your engine goes here.
/// Script::new(board, calls)?.check(&Reference::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Script {
    memory: MemoryBudget,
    copies: Copies,
    calls: Vec<Call>,
    /// The state before the first call, and after each.
    states: Vec<State>,
}

#[derive(Clone)]
struct State {
    oracle: Oracle,
    expected: Expected,
}

impl Script {
    /// Makes these calls on the reference, and records the boards.
    ///
    /// # Errors
    /// If the reference cannot load the board or make one of the edits.
    pub fn new(board: Board, calls: impl IntoIterator<Item = Call>) -> Result<Self, Error> {
        Self::with_options(board, calls, &ScriptOptions::default())
    }

    /// [`new`](Self::new), with a memory budget, copies of the board, or limits on the work.
    ///
    /// # Errors
    /// Those of `new`, and [`Error::Unsupported`] if the board cannot be copied.
    pub fn with_options(
        board: Board,
        calls: impl IntoIterator<Item = Call>,
        options: &ScriptOptions,
    ) -> Result<Self, Error> {
        validate(&board)?;
        let copies = Copies::new(&board, options.copies)?;
        let calls = calls.into_iter().map(|call| call.clipped_to(&board));
        let calls = calls.collect::<Result<Vec<_>, _>>()?;
        let states = record(Oracle { board, limits: *options }, &calls, copies)?;
        Ok(Self { memory: options.memory, copies, calls, states })
    }

    /// Loads the board into `engine` and makes the calls. After the load and after each call, it
    /// [compares](crate::compare()) the simulation with the reference's board.
    ///
    /// # Errors
    /// The first difference or unexpected error, with the call that led to it.
    pub fn check(&self, engine: &dyn Engine) -> Result<(), Mismatch> {
        let board = &self.states[0].expected.board;
        let context = |place: &str| format!("{}, on {board:?}, {place}", engine.name());
        let options = LoadOptions::default().with_memory(self.memory);
        let loaded = board
            .validate_for(engine.features())
            .and_then(|()| engine.load_with(board.clone(), &options));
        let mut sim = loaded.map_err(|error| {
            let is_over_budget = self.has_budget() && matches!(error, Error::OutOfMemory { .. });
            Mismatch { is_over_budget, ..error.into() }.context(context("in the load"))
        })?;
        let loaded = self.states[0].expected.check(&*sim);
        loaded.map_err(|mismatch| mismatch.context(context("after the load")))?;

        let mut states = Cow::from(&self.states);
        for (index, call) in self.calls.iter().enumerate() {
            self.check_call(index, &mut states, &mut sim, engine).map_err(|mismatch| {
                mismatch.context(context(&format!("at call {}, {}", index + 1, call.summary())))
            })?;
        }
        Ok(())
    }

    fn check_call(
        &self,
        index: usize,
        states: &mut Cow<[State]>,
        sim: &mut Box<dyn Simulation>,
        engine: &dyn Engine,
    ) -> Result<(), Mismatch> {
        let [before, after] = [index, index + 1].map(|at| states[at].oracle.board.generation());
        let calls = match &self.calls[index] {
            Call::Advance(_) => vec![Call::Advance(after - before)],
            &Call::Cancel { reports, .. } => {
                vec![Call::Cancel { generations: after - before, reports }]
            }
            call => self.copies.of_call(call)?,
        };
        let options = LoadOptions::default().with_memory(self.memory);
        let mut outcome = calls.iter().try_for_each(|call| call.apply(sim, engine, &options));
        // The reference, at the generation where the engine has stopped early.
        let oracle_beside = |sim: &dyn Simulation| {
            let mut oracle = states[index].oracle.clone();
            let generations = sim.generation().clamp(before, after) - before;
            oracle.apply(&Call::Advance(generations)).map(|()| oracle)
        };
        if let (Err(Error::Cancelled { .. }), Call::Cancel { .. }) = (&outcome, &self.calls[index])
        {
            let expected =
                Expected::new(self.copies.of_board(&oracle_beside(&**sim)?.board)?, false)?;
            expected.check(&**sim).map_err(|mismatch| mismatch.context("when cancelled"))?;
            outcome = sim.advance(after - sim.generation());
        }
        if let Err(error) = outcome {
            if !self.allows(&error, engine, &**sim) {
                return Err(error.into());
            }
            // The recording no longer applies, so record the rest from where the engine stopped.
            let rest = record(oracle_beside(&**sim)?, &self.calls[index + 1..], self.copies)?;
            states.to_mut().splice(index + 1.., rest);
        }

        let expected = &states[index + 1].expected;
        if let Call::Read(area) = self.calls[index] {
            let window = View::from(&expected.board).window(area)?;
            check_window(View::from(&*sim), &window)?;
            check_bytes_and_pixels(&**sim, &window, area)?;
        }
        expected.check(&**sim)
    }

    /// Whether a correct engine may return this error where the reference did not.
    fn allows(&self, error: &Error, engine: &dyn Engine, sim: &dyn Simulation) -> bool {
        match error {
            Error::OutOfMemory { .. } => self.has_budget(),
            // Dense storage needs dead cells all around the live ones. With a budget, any engine
            // may have had to fall back on it.
            Error::BeyondPlane => {
                (engine.cell_storage() == CellStorage::Dense || self.has_budget())
                    && !Rect::PLANE.covers(with_border(sim.live_bounds()))
            }
            _ => false,
        }
    }

    fn has_budget(&self) -> bool {
        self.memory != MemoryBudget::UNLIMITED
    }
}

/// The state before the first of `calls`, and after each.
fn record(mut oracle: Oracle, calls: &[Call], copies: Copies) -> Result<Vec<State>, Error> {
    let mut states = Vec::new();
    for next in calls.iter().map(Some).chain([None]) {
        let expected = Expected::new(copies.of_board(&oracle.board)?, next.is_none())?;
        states.push(State { oracle: oracle.clone(), expected });
        next.map_or(Ok(()), |call| oracle.apply(call))?;
    }
    Ok(states)
}
