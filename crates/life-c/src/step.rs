use std::ffi::{c_char, c_int};

use life_fast::Batch;
use life_pools::WorkTime;

use crate::arguments::{buffer, edges_of, rule_of};
use crate::settings::run;
use crate::status::status_of;

/// Steps any number of boards in place. `cells` has `width * height * boards` bytes, one board after
/// another. `edges` is LIFE_EDGES_DEAD or LIFE_EDGES_WRAP.
///
/// After LIFE_ERROR_INVALID_INPUT, no cell has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_step(
    cells: *mut u8,
    width: usize,
    height: usize,
    boards: usize,
    generations: u64,
    rule: *const c_char,
    edges: c_int,
) -> c_int {
    status_of(|| {
        // SAFETY: the header asks for a buffer of this length, and for a string.
        let (cells, rule) =
            unsafe { (buffer("cells", cells, &[width, height, boards])?.as_mut(), rule_of(rule)?) };
        let batch = Batch::new(width as u64, height as u64).with_rule(rule);
        let batch = batch.with_edges(edges_of(edges)?);
        run(WorkTime::of_cells(cells.len() as u64, generations), || batch.step(cells, generations))
    })
}
