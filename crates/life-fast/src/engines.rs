use std::sync::Arc;

use life_core::Engine;

use crate::auto::Auto;
use crate::dense::Dense;
use crate::hashlife::HashLife;
use crate::sparse::Sparse;
use crate::vector::Backend;

/// An entry of [`engines`].
#[derive(Clone)]
#[non_exhaustive]
pub struct EngineInfo {
    /// The engine, which knows its own [name](Engine::name).
    pub engine: Arc<dyn Engine>,
    /// One line on what it does.
    pub description: String,
}

/// Each of this crate's engines, on each back end that this CPU can run. [`Auto`] is the first.
///
/// ```
/// let dense = life_fast::engines().into_iter().find(|info| info.engine.name() == "dense:portable");
/// assert!(dense.is_some());
/// ```
pub fn engines() -> Vec<EngineInfo> {
    let auto = "dense, sparse or hashlife, as suits the board and the run";
    let mut all = vec![EngineInfo { engine: Arc::new(Auto::new()), description: auto.into() }];
    all.extend(on_each_backend(Dense::new, Dense::with_backend, "steps every cell"));
    all.extend(on_each_backend(Sparse::new, Sparse::with_backend, "steps only what changes"));
    let hashlife = "steps each distinct square once";
    all.extend(on_each_backend(HashLife::new, HashLife::with_backend, hashlife));
    all
}

fn on_each_backend<E: Engine + 'static>(
    new: fn() -> E,
    with_backend: fn(E, Backend) -> E,
    description: &str,
) -> impl Iterator<Item = EngineInfo> {
    let pinned =
        Backend::available().map(move |backend| (with_backend(new(), backend), backend.name()));
    [(new(), "the widest back end")].into_iter().chain(pinned).map(move |(engine, backend)| {
        EngineInfo { engine: Arc::new(engine), description: format!("{description}, on {backend}") }
    })
}
