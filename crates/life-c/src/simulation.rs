//! A board that stays in an engine between calls.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use life_core::{Board, Rect, Simulation, StopFlag};
use life_formats::ReadOptions;
use life_pools::{TimedSimulation, WorkTime};

use crate::arguments::{LifeRect, buffer, edges_of, non_null, rule_of};
use crate::settings::{memory, run};
use crate::status::{Result, status_of};

/// A board that is loaded once, and then stepped, read and edited in place. Several threads may
/// read it together, but while a thread steps or edits it, no other may use it.
pub struct LifeSimulation {
    sim: TimedSimulation,
}

/// Loads the board that `make` gives, and stores the simulation in `out`, or null after an error.
unsafe fn load(out: *mut *mut LifeSimulation, make: impl FnOnce() -> Result<Board>) -> c_int {
    status_of(|| {
        let out = non_null("out", out)?;
        // SAFETY: the header asks for a pointer that can be written to.
        unsafe { out.write(ptr::null_mut()) };
        let board = make()?;
        let cells = board.bounds().width.saturating_mul(board.bounds().height);
        let sim = run(WorkTime::of_loading(cells), || TimedSimulation::load(board, memory()))?;
        // SAFETY: as above.
        unsafe { out.write(Box::into_raw(Box::new(LifeSimulation { sim }))) };
        Ok(())
    })
}

/// Stores in `out` what `measure` finds, which takes no longer than a generation or two.
unsafe fn measure<T: Send>(
    sim: *const LifeSimulation,
    out: *mut T,
    measure: impl FnOnce(&dyn Simulation) -> T + Send,
) -> c_int {
    status_of(|| {
        // SAFETY: the header asks for a simulation that is not being changed.
        let LifeSimulation { sim } = unsafe { non_null("sim", sim)?.as_ref() };
        let (out, value) = (non_null("out", out)?, run(sim.time_for(1), || Ok(measure(&**sim)))?);
        // SAFETY: the header asks for a pointer that can be written to.
        unsafe { out.write(value) };
        Ok(())
    })
}

/// Makes a simulation of a copy of `cells`, which has `width * height` bytes. The first is the cell
/// at (0, 0). If `cells` is NULL, every cell is dead. After an error, `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_new(
    cells: *const u8,
    width: usize,
    height: usize,
    rule: *const c_char,
    edges: c_int,
    out: *mut *mut LifeSimulation,
) -> c_int {
    let make = || {
        let board = if cells.is_null() {
            let area = Rect::new(0, 0, width as u64, height as u64);
            area.check_sides().and_then(|()| Board::blank(area))?
        } else {
            // SAFETY: the header asks for a buffer of this length.
            let cells = unsafe { buffer("cells", cells, &[width, height])?.as_ref() };
            Board::from_bytes(width as u64, height as u64, cells)?
        };
        // SAFETY: the header asks for a string.
        Ok(board.with_rule(unsafe { rule_of(rule) }?).with_edges(edges_of(edges)?))
    };
    // SAFETY: the header asks for a pointer that can be written to.
    unsafe { load(out, make) }
}

/// Makes a simulation from the `length` bytes of a pattern file, with the file's rule, edges and
/// generation. It may be RLE, macrocell or any other format that `life` reads, gzipped or not.
/// The marks of a History rule are dropped. After an error, `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_parse(
    file: *const c_void,
    length: usize,
    out: *mut *mut LifeSimulation,
) -> c_int {
    let make = || {
        // SAFETY: the header asks for a buffer of this length.
        let file: &[u8] = unsafe { buffer("file", file.cast(), &[length])?.as_ref() };
        Ok(life_formats::read_with(file, &ReadOptions::default().with_memory(memory()))?.board)
    };
    // SAFETY: the header asks for a pointer that can be written to.
    unsafe { load(out, make) }
}

/// Frees a simulation. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_free(sim: *mut LifeSimulation) {
    status_of(|| {
        // SAFETY: the header asks for a simulation, and `load` has made each from a box.
        drop((!sim.is_null()).then(|| unsafe { Box::from_raw(sim) }));
        Ok(())
    });
}

/// Steps the board. One long call is faster than many short ones. If the board outgrows the memory
/// or the plane, it stays whole, at the generation that it has reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_advance(
    sim: *mut LifeSimulation,
    generations: u64,
) -> c_int {
    status_of(|| {
        // SAFETY: the header asks for a simulation that no other thread is using.
        let LifeSimulation { sim } = unsafe { non_null("sim", sim)?.as_mut() };
        let (mut left, never_set) = (generations, StopFlag::new());
        while left > 0 {
            left = run(sim.time_for(left), || sim.advance(left, &never_set))?;
        }
        Ok(())
    })
}

/// Gets the number of the present generation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_generation(
    sim: *const LifeSimulation,
    out: *mut u64,
) -> c_int {
    // SAFETY: the header asks for what this needs.
    unsafe { measure(sim, out, |sim| sim.generation()) }
}

/// Gets the number of live cells, or UINT64_MAX if there are more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_population(
    sim: *const LifeSimulation,
    out: *mut u64,
) -> c_int {
    // SAFETY: the header asks for what this needs.
    unsafe { measure(sim, out, |sim| sim.population()) }
}

/// Gets the board's rectangle. On the open plane, that is the smallest that holds the live cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_bounds(
    sim: *const LifeSimulation,
    out: *mut LifeRect,
) -> c_int {
    // SAFETY: the header asks for what this needs.
    unsafe { measure(sim, out, |sim| sim.bounds().into()) }
}

/// Overwrites `cells` with the cells of `area`. Its `length` must be the number of those cells.
/// Cells outside the board are dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_read(
    sim: *const LifeSimulation,
    area: LifeRect,
    cells: *mut u8,
    length: usize,
) -> c_int {
    status_of(|| {
        // SAFETY: the header asks for a simulation, and for a buffer of this length.
        let (LifeSimulation { sim }, cells) = unsafe {
            (non_null("sim", sim)?.as_ref(), buffer("cells", cells, &[length])?.as_mut())
        };
        run(WorkTime::of_cells(length as u64, 0), || sim.read_bytes(area.into(), cells))
    })
}

/// Like life_simulation_read, with the pixel `dead` or `alive` for each cell. `length` counts pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_read_pixels(
    sim: *const LifeSimulation,
    area: LifeRect,
    pixels: *mut u32,
    length: usize,
    dead: u32,
    alive: u32,
) -> c_int {
    status_of(|| {
        // SAFETY: the header asks for a simulation, and for a buffer of this length.
        let (LifeSimulation { sim }, pixels) = unsafe {
            (non_null("sim", sim)?.as_ref(), buffer("pixels", pixels, &[length])?.as_mut())
        };
        run(WorkTime::of_cells(length as u64, 0), || {
            sim.read_pixels(area.into(), pixels, dead, alive)
        })
    })
}

/// Overwrites the cells of `area`, which may be a single one, with `cells`. Its `length` must be the
/// number of those cells. After an error, no cell has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_simulation_write(
    sim: *mut LifeSimulation,
    area: LifeRect,
    cells: *const u8,
    length: usize,
) -> c_int {
    status_of(|| {
        // SAFETY: the header asks for a simulation that no other thread is using, and for a buffer
        // of this length.
        let (LifeSimulation { sim }, cells) = unsafe {
            (non_null("sim", sim)?.as_mut(), buffer("cells", cells, &[length])?.as_ref())
        };
        run(WorkTime::of_cells(length as u64, 0), || sim.write_bytes(area.into(), cells))
    })
}
