//! Running the cases of `life verify` on a Python function.

use life_conformance::{Answer, Case, Options, Refusal, Suite};
use life_core::{Board, Edges, Rule};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::{PyAssertionError, PyException, PyNotImplementedError};
use pyo3::prelude::*;

use crate::arguments::{Parsed, Source, board_of};
use crate::error::{Error, Result};

/// A width and a height.
type Size = (u64, u64);

/// Checks `advance(cells, generations)`, which returns an array of bytes, or a string that says why
/// its result is no board. Returns the numbers of cases passed and skipped.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of the Python function")]
pub fn check(
    advance: &Bound<PyAny>,
    rule: Parsed<Rule>,
    edges: Parsed<Edges>,
    seed: u64,
    cases: u64,
    size: Option<Size>,
    max_size: Option<Size>,
    skip: Vec<String>,
) -> Result<(u64, u64)> {
    if !edges.0.is_finite() {
        return Err(Error::value(format!("an array cannot hold a board with {} edges", edges.0)));
    }
    let mut options = Options::default().with_rule(rule.0).with_edges(edges.0);
    (options.size, options.max_size, options.skip) = (size, max_size, skip);
    let suite = Suite::new(&options.with_seed(seed).with_cases(cases))?;

    let py = advance.py();
    let mut exceptions = Vec::new();
    let outcome = suite.check(|case| {
        if exceptions.last().is_some_and(|(_, last)| ends_the_check(py, last)) {
            return Err(Refusal::Aborted("interrupted".into()));
        }
        answer(advance, case).unwrap_or_else(|exception| {
            let refusal = refusal_for(py, &exception);
            // An exception keeps the arrays of its traceback alive, so keep one for each message.
            exceptions.retain(|(earlier, _)| *earlier != refusal);
            exceptions.push((refusal.clone(), exception));
            Err(refusal)
        })
    });
    if let Some((_, exception)) = exceptions.pop_if(|(_, last)| ends_the_check(py, last)) {
        return Err(exception.into());
    }
    let failure = match outcome {
        Ok(report) => return Ok((report.passed(), report.skipped())),
        Err(failure) => failure,
    };
    let error = PyAssertionError::new_err(failure.to_string());
    let cause =
        exceptions.into_iter().find(|(refusal, _)| failure.answer().as_ref() == Err(refusal));
    error.set_cause(py, cause.map(|(_, exception)| exception));
    Err(error.into())
}

fn answer(advance: &Bound<PyAny>, case: &Case) -> PyResult<Answer> {
    let (py, grid) = (advance.py(), case.grid());
    py.check_signals()?;
    let cells = PyArray1::from_iter(py, grid.rows().flatten().map(u8::from));
    let result =
        advance.call1((cells.reshape([grid.height(), grid.width()])?, case.generations()))?;
    if let Ok(why) = result.extract() {
        return Ok(Err(Refusal::Malformed(why)));
    }
    let cells: Source = result.extract()?;
    let (area, bytes) = (board_of(cells.as_untyped())?, cells.as_slice()?);
    let board = Board::from_bytes(area.width, area.height, bytes);
    Ok(board.and_then(|board| board.to_grid()).map_err(Refusal::from))
}

/// Whether this is no fault of the function, as `KeyboardInterrupt` is not.
fn ends_the_check(py: Python, exception: &PyErr) -> bool {
    !exception.is_instance_of::<PyException>(py)
}

fn refusal_for(py: Python, exception: &PyErr) -> Refusal {
    if ends_the_check(py, exception) {
        Refusal::Aborted(exception.to_string())
    } else if exception.is_instance_of::<PyNotImplementedError>(py) {
        Refusal::Unsupported(exception.to_string())
    } else {
        Refusal::Crashed(exception.to_string())
    }
}
