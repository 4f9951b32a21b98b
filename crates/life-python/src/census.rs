//! Identifying a pattern, and counting what soups leave.

use std::collections::BTreeMap;

use life_census::{Census, IdentifyOptions, Identity, Object, SoupSearch, Symmetry, identify_with};
use life_core::Rule;
use life_pools::WorkTime;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Parsed, Threads};
use crate::error::{Error, Result};
use crate::memory::recently_free;
use crate::simulation::Simulation;
use crate::work;

/// The fields of `life_fast.Identity` that apply to the pattern.
#[pyfunction]
pub fn identify<'py>(
    py: Python<'py>,
    simulation: &Simulation,
    limit: Option<u64>,
) -> Result<Bound<'py, PyDict>> {
    let identity = simulation.with(py, WorkTime::Long, |sim, stop| {
        let mut options = IdentifyOptions::default().with_memory(recently_free());
        options.cap = limit;
        Ok(identify_with(sim, &options.with_stop_flag(stop.clone()))?)
    })?;
    let fields = PyDict::new(py);
    fields.set_item("kind", identity.kind())?;
    fields.set_item("census", identity.census())?;
    if let Some(object) = identity.object() {
        describe(object, &fields)?;
    } else if let Identity::Settles { lifespan, final_population, .. } = identity {
        fields.set_item("lifespan", lifespan)?;
        fields.set_item("final_population", final_population)?;
    }
    Ok(fields)
}

fn describe(object: &Object, fields: &Bound<PyDict>) -> PyResult<()> {
    let (dx, dy) = object.displacement();
    fields.set_item("period", object.period())?;
    fields.set_item("dx", dx)?;
    fields.set_item("dy", dy)?;
    fields.set_item("speed", object.speed())?;
    fields.set_item("apgcode", object.apgcode())?;
    fields.set_item("name", object.name())?;
    fields.set_item("heat", object.heat())?;
    fields.set_item("mod", object.modulus())
}

/// The first four fields of `life_fast.Census`.
type Counts = (u64, BTreeMap<String, u64>, BTreeMap<String, Vec<String>>, Vec<String>);

/// Searches the soups from number `first` up to `end`.
#[pyfunction]
pub fn census(
    py: Python,
    prefix: &str,
    first: u64,
    end: u64,
    rule: Parsed<Rule>,
    symmetry: &str,
    threads: Threads,
) -> Result<Counts> {
    let Some(symmetry) = Symmetry::from_name(symmetry) else {
        let names: Vec<_> = Symmetry::ALL.iter().map(|symmetry| symmetry.name()).collect();
        return Err(Error::value(format!("symmetry {symmetry:?} is none of {}", names.join(", "))));
    };
    let search = SoupSearch::new(prefix).with_rule(rule.0).with_symmetry(symmetry);
    let Census { soups, objects, samples, unresolved, .. } =
        work::run(py, WorkTime::Long, threads, |stop| {
            search.run_with(first..end, &mut |_| stop.flow())
        })?;
    Ok((soups, objects, samples, unresolved))
}
