//! A board that a person steps by hand, edits and saves.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use life_core::{LoadOptions, MemoryBudget, Simulation, View};
use life_formats::WriteOptions;

use crate::args::flags::{BoardArgs, EngineArgs, PictureArgs};
use crate::fs::destination::Destination;
use crate::input::Input;
use crate::output::{Output, golly_caveat};
use crate::picture::Kind;
use crate::run::batch_sizer::BatchSizer;
use crate::run::error_hints::ErrorHints;

/// The board that the flags describe, in the engine that they name.
pub struct Game {
    sim: Box<dyn Simulation>,
    /// The file that it came from, and what saving over that would lose.
    input: Option<PathBuf>,
    left_out: Option<&'static str>,
    write_options: WriteOptions,
    is_size_deliberate: bool,
    hints: ErrorHints,
    pace: BatchSizer,
}

/// What [`Game::save`] has written.
pub enum Saved {
    /// A file that opens again.
    Board {
        /// What the format has lost, or another program would misread.
        caveat: Option<String>,
    },
    /// A picture, which does not.
    Picture,
}

impl Game {
    /// Reads and loads the board.
    pub fn load(args: &BoardArgs, engine: &EngineArgs) -> Result<Self> {
        const BRISK: Duration = Duration::from_millis(15);
        let memory = engine.memory();
        let input = Input::open(args, memory)?;
        let (name, write_options) = (input.name.clone(), input.write_options.clone());
        let (is_size_deliberate, left_out) = (input.is_size_deliberate(args), input.left_out);
        let board = input.arranged(args)?;
        let hints = ErrorHints::new(args, engine, board.edges());
        let loaded = engine.engine.load_with(board, &LoadOptions::default().with_memory(memory));
        let sim = loaded.map_err(|error| hints.add_to(error)).context(name)?;
        let input = args.path().map(Path::to_owned);
        Ok(Self {
            sim,
            input,
            left_out,
            write_options,
            is_size_deliberate,
            hints,
            pace: BatchSizer::new(BRISK),
        })
    }

    /// The present generation.
    pub fn board(&self) -> &dyn Simulation {
        &*self.sim
    }

    /// Steps this many generations.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let outcome = self.sim.advance(generations);
        outcome.map_err(|error| self.hints.stopped(error, self.sim.generation()))
    }

    /// Steps as many of these generations as take a moment.
    pub fn advance_briefly(&mut self, most: u64) -> Result<()> {
        let outcome = self.pace.advance(&mut *self.sim, most);
        outcome.map_err(|error| self.hints.stopped(error, self.sim.generation()))
    }

    /// Makes a live cell dead, or a dead one alive.
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<()> {
        let is_alive = self.sim.get(x, y);
        self.sim.set(x, y, !is_alive).map_err(|error| self.hints.add_to(error))
    }

    /// Writes the board as `life run -o` would.
    pub fn save(&self, path: &Path) -> Result<Saved> {
        let (mut output, board) = (Output::new(path, None)?, View::from(&self.sim));
        ensure!(
            matches!(output.destination, Destination::File(_)),
            "{} is not a file",
            path.display()
        );
        let is_the_input = self.input.as_ref().is_some_and(|input| output.destination.is(input));
        match (is_the_input, self.left_out) {
            (true, Some(part)) => {
                bail!("saving over the input would lose {part}; use another name")
            }
            (true, None) => output.keep_the_inputs_format(),
            (false, _) => output.check_extension(path, "")?,
        }
        match output.picture() {
            Some(Kind::Gif) => bail!("only life run makes a GIF; .png draws this board"),
            Some(kind) => {
                let picture =
                    output.into_picture(kind, PictureArgs::default(), MemoryBudget::UNLIMITED);
                picture.draw(board).map(|()| Saved::Picture)
            }
            None => {
                let writer =
                    output.settle(board, self.is_size_deliberate, self.write_options.clone())?;
                writer.write(board)?;
                Ok(Saved::Board {
                    caveat: writer
                        .losses(board)
                        .or_else(|| golly_caveat(writer.options.format, board)),
                })
            }
        }
    }
}
