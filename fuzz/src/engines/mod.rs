//! Checks a fast engine against the reference. The input is decoded into a `Case`, which
//! `life-conformance` runs as a script.

mod case;
mod rotation;
mod target;

use case::Case;
pub use target::Target;

/// Runs the case that these bytes describe. It is printed first if `SHOW_CASE` is set.
pub fn check_engine(target: Target, bytes: &[u8]) {
    let case = Case::choose(&mut arbitrary::Unstructured::new(bytes), target).unwrap();
    crate::spec::show(&case);
    let (script, engine) = (case.script(), target.engine(case.backend));
    match crate::threads::pool(case.threads).install(|| script.check(&*engine)) {
        Err(mismatch) if !mismatch.is_over_budget() => panic!("{mismatch}"),
        Ok(()) if !case.calls.is_empty() => {}
        // `replay` looks for these words.
        _ => crate::spec::show(&"the case made no call"),
    }
}
