use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak};

use anyhow::{Context, Result};
use life_core::{Board, Engine, MemoryBudget, Simulation, View};
use life_formats::{Format, WriteOptions};
use life_run::{AtomicFile, BoardOptions, Host, Input, Ranks};

use crate::band::{Band, Loader};
use crate::comm::Comm;
use crate::followers::Followers;
use crate::identity::BoardIdentity;
use crate::limits::{self, SMALL_FILE};
use crate::request::Request;
use crate::shared_file::{self, has_fixed_rows};
use crate::simulation::DistributedSim;
use crate::split::Split;

/// This rank's band of the board that was loaded last, and how that board is split.
type Loaded = Option<(Weak<RwLock<Band>>, Split)>;

/// Rank 0, as the host of a run: it has every rank load, hash and write its own band.
pub struct Leader {
    pub followers: Followers,
    loader: Loader,
    input: BoardOptions,
    ranks: Ranks,
    loaded: Mutex<Loaded>,
}

impl Leader {
    pub fn new(comm: Comm, loader: Loader, input: BoardOptions, fewest_threads: usize) -> Self {
        let ranks = Ranks { count: comm.ranks(), threads: fewest_threads };
        Self { followers: Followers::new(comm), loader, input, ranks, loaded: Mutex::default() }
    }

    fn loaded(&self) -> MutexGuard<'_, Loaded> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Leader {
    fn ranks(&self) -> Option<Ranks> {
        Some(self.ranks)
    }

    fn open_input(&self, options: &BoardOptions, _: MemoryBudget) -> Result<Input> {
        let mut input = options.open_any_size(SMALL_FILE).map_err(limits::explain_large_file)?;
        // No one starts an MPI job on a huge board by mistake.
        input.info.is_size_deliberate = true;
        Ok(input)
    }

    fn read_checkpoint(&self, path: &Path, _: MemoryBudget) -> Result<Input> {
        Input::read(Some(path), None, SMALL_FILE).map_err(limits::explain_large_file)
    }

    fn fingerprint(&self, board: &Board) -> Result<u64> {
        if !can_be_opened_by_each(board) {
            return Ok(life_run::fingerprint(board)?);
        }
        let split = Split::of(board, self.ranks.count);
        let request = Request::Fingerprint(BoardIdentity::of(board, self.input.path())?);
        let own_part = |_: &mut Comm| Ok(life_run::fingerprint(&split.cut(board, 0))?);
        let parts = self.followers.ask(split.bands, &request, own_part)?;
        Ok(parts.into_iter().fold(0, u64::wrapping_add))
    }

    fn check_board(&self, board: &Board, is_printed_by_default: bool) -> Result<()> {
        limits::check_board(board, is_printed_by_default)
    }

    fn check_checkpoint(&self, board: &Board, options: &WriteOptions) -> Result<()> {
        limits::check_checkpoint(board, has_fixed_rows(options))
    }

    /// Each rank has its own engine and budget, in its [`Loader`].
    fn load(
        &self,
        _: &dyn Engine,
        board: Board,
        checkpoint: Option<&Path>,
        _: MemoryBudget,
    ) -> Result<Box<dyn Simulation>> {
        let split = Split::of(&board, self.ranks.count);
        let identity = BoardIdentity::of(&board, checkpoint.or(self.input.path()))?;
        let (request, bands_to_send) = if can_be_opened_by_each(&board) {
            (Request::Open { identity, checkpoint: checkpoint.map(Into::into) }, Vec::new())
        } else {
            let bands = (1..split.bands).map(|rank| as_rle(&split.cut(&board, rank)));
            (Request::Receive(identity), bands.collect::<Result<_>>()?)
        };
        let mut own = None;
        self.followers.ask(split.bands, &request, |comm| {
            (1..).zip(bands_to_send).for_each(|(rank, rle)| comm.send(rank, &rle));
            own = Some(self.loader.load(split.cut(&board, 0), split)?);
            Ok(())
        })?;
        let own = Arc::new(RwLock::new(own.context("rank 0 has no band")?));
        *self.loaded() = Some((Arc::downgrade(&own), split));
        Ok(Box::new(DistributedSim::new(self.followers.clone(), own, split, board.bounds())))
    }

    /// Checks that every rank with a band can see the target's folder.
    fn check_file(&self, target: &Path, board: &Board, options: &WriteOptions) -> Result<()> {
        if has_fixed_rows(options) {
            let (_temp, path) = AtomicFile::shared(target)?;
            let bands = Split::of(board, self.ranks.count).bands;
            let request = Request::CheckWritable(path.clone().into());
            self.followers.ask(bands, &request, |_| shared_file::check_writable(&path))?;
        }
        Ok(())
    }

    fn write_in_parallel<'a>(
        &self,
        target: &'a Path,
        board: View,
        options: &WriteOptions,
    ) -> Result<Option<AtomicFile<'a>>> {
        if !has_fixed_rows(options) {
            return Ok(None);
        }
        let loaded = self.loaded().clone().and_then(|(own, split)| Some((own.upgrade()?, split)));
        let (own, split) = loaded.context("no board is loaded")?;
        let (temp, path) = AtomicFile::shared(target)?;
        let first_row = shared_file::write_header(&temp.file, board, &options.metadata)?;

        let own = own.read().unwrap_or_else(PoisonError::into_inner);
        let request = Request::Write { path: path.clone().into(), first_row };
        self.followers.ask(split.bands, &request, |_| own.write(&path, first_row))?;
        Ok(Some(temp))
    }
}

/// Whether it is a soup or a large bitmap, of which a rank can make or read just its own rows.
fn can_be_opened_by_each(board: &Board) -> bool {
    board.memory_used() == 0 && !board.extent().is_empty()
}

fn as_rle(rows: &Board) -> Result<Vec<u8>> {
    let mut rle = Vec::new();
    life_formats::write(&mut rle, rows, Format::Rle)?;
    Ok(rle)
}
