//! Where a run keeps its board: in this process, or spread over the ranks of an MPI job.

use std::path::Path;

use anyhow::Result;
use life_core::{Board, Engine, LoadOptions, MemoryBudget, Simulation, View};
use life_formats::WriteOptions;

use crate::fs::AtomicFile;
use crate::input::{BoardOptions, Input, fingerprint};

/// The steps of a run that depend on where the board is held.
///
/// The provided methods hold it in this process. `life-mpi` overrides them, and gives the run loop
/// one [`Simulation`] that stands for the rows of all its ranks.
pub trait Host: Sync {
    /// The processes that share the board, if there is an MPI job.
    fn ranks(&self) -> Option<Ranks> {
        None
    }

    fn open_input(&self, options: &BoardOptions, memory: MemoryBudget) -> Result<Input> {
        options.open(memory)
    }

    fn read_checkpoint(&self, path: &Path, memory: MemoryBudget) -> Result<Input> {
        Input::read(Some(path), None, memory)
    }

    fn fingerprint(&self, first_board: &Board) -> Result<u64> {
        Ok(fingerprint(first_board)?)
    }

    /// Refuses a board that the host cannot step. With `is_printed_by_default`, the last board will
    /// go to standard output though no flag asks for that.
    fn check_board(&self, _board: &Board, _is_printed_by_default: bool) -> Result<()> {
        Ok(())
    }

    /// Refuses a checkpoint that the host might not be able to read again.
    fn check_checkpoint(&self, _board: &Board, _options: &WriteOptions) -> Result<()> {
        Ok(())
    }

    /// Loads the board, which comes from the input or else from `_checkpoint`.
    fn load(
        &self,
        engine: &dyn Engine,
        board: Board,
        _checkpoint: Option<&Path>,
        memory: MemoryBudget,
    ) -> Result<Box<dyn Simulation>> {
        Ok(engine.load_with(board, &LoadOptions::default().with_memory(memory))?)
    }

    /// Checks, before a long run, that [`write_in_parallel`](Self::write_in_parallel) will work.
    fn check_file(&self, _target: &Path, _board: &Board, _options: &WriteOptions) -> Result<()> {
        Ok(())
    }

    /// Has each rank write its own rows of the loaded board, and returns the file, synced to the
    /// disk. `None` leaves the writing to this process.
    fn write_in_parallel<'a>(
        &self,
        _target: &'a Path,
        _board: View,
        _options: &WriteOptions,
    ) -> Result<Option<AtomicFile<'a>>> {
        Ok(None)
    }
}

pub struct ThisProcess;

impl Host for ThisProcess {}

/// The size of an MPI job.
#[derive(Clone, Copy)]
pub struct Ranks {
    pub count: usize,
    /// The fewest threads that any rank has.
    pub threads: usize,
}
