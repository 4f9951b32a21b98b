use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use life_core::{LoadOptions, MemoryBudget, Simulation, View};
use life_render::PictureFormat;
use life_run::{BatchSizer, BoardOptions, EngineOptions, ErrorHints, InputInfo, OnSignal};
use life_run::{OutputFile, PictureOptions, PictureWriter, ThisProcess};

/// A board that a person steps by hand, edits and saves.
pub struct Game {
    sim: Box<dyn Simulation>,
    /// The file that the board came from, if it did.
    path: Option<PathBuf>,
    input: InputInfo,
    hints: ErrorHints,
    batches: BatchSizer,
}

/// What [`Game::save`] has written.
pub enum Saved {
    /// A board that can be opened again. The `caveat` says what its format has lost, or what
    /// another program would misread.
    Board {
        caveat: Option<String>,
    },
    Picture,
}

impl Game {
    /// Reads the board and loads it into the engine.
    pub fn load(options: &BoardOptions, engine: &EngineOptions) -> Result<Self> {
        /// Short enough for the viewer to answer a key within a frame or two.
        const BATCH_TIME: Duration = Duration::from_millis(15);
        let memory = engine.memory();
        let opened = options.open(memory)?;
        let (input, board) = (opened.info.clone(), options.arrange(opened, memory)?);
        let hints = ErrorHints::new(&*engine.engine, options, board.edges());
        let loaded = engine.engine.load_with(board, &LoadOptions::default().with_memory(memory));
        let sim = loaded.map_err(|error| hints.add_to(error)).context(input.name.clone())?;
        let path = options.path().map(Path::to_owned);
        Ok(Self { sim, path, input, hints, batches: BatchSizer::new(BATCH_TIME) })
    }

    pub fn board(&self) -> &dyn Simulation {
        &*self.sim
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let outcome = self.sim.advance(generations);
        outcome.map_err(|error| self.hints.stopped_at(self.sim.generation(), error))
    }

    /// Steps one short batch, of at most `most` generations. See [`BatchSizer::advance`].
    pub fn advance_briefly(
        &mut self,
        most: u64,
        is_interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        let outcome = self.batches.advance(&mut *self.sim, most, is_interrupted);
        outcome.map_err(|error| self.hints.stopped_at(self.sim.generation(), error))
    }

    /// Makes a live cell dead, or a dead one alive.
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<()> {
        let is_alive = self.sim.get(x, y);
        self.sim.set(x, y, !is_alive).map_err(|error| self.hints.add_to(error))
    }

    /// Writes the board as `life run -o` would.
    pub fn save(&self, path: &Path) -> Result<Saved> {
        let (mut file, board) = (OutputFile::new(path)?, View::from(&self.sim));
        ensure!(file.destination.file().is_some(), "{} is not a file", path.display());
        if self.path.as_ref().is_some_and(|input| file.destination.replaces(input)) {
            self.input.check_can_be_replaced("use another name")?;
            file.keep_the_inputs_format();
        } else {
            file.check_extension("")?;
        }
        match file.picture_format() {
            Some(PictureFormat::Gif) => bail!("only life run makes a GIF; .png draws this board"),
            Some(format) => {
                let options = PictureOptions::default();
                let picture = PictureWriter::new(&file, format, options, MemoryBudget::UNLIMITED);
                picture.write_png(board, OnSignal::Continue).map(|()| Saved::Picture)
            }
            None => {
                let options = self.input.write_options.clone();
                let writer = file.board_writer(board.edges(), options, &ThisProcess);
                writer.check(board, self.input.is_size_deliberate)?;
                writer.write(board, OnSignal::Continue)?;
                Ok(Saved::Board { caveat: writer.caveat(board) })
            }
        }
    }
}
