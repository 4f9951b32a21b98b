//! Reading a simulation from a file or a name, and writing it as a file, a pickle or a picture.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use life_core::{Rect, StopFlag, View};
use life_formats::{Format, Pattern, ReadOptions, WriteOptions};
use life_pools::WorkTime;
use life_render::{Framing, Layout, PictureFormat, Scale, write_png};
use life_run::{Input, OnSignal, OutputFile, PATTERNS, ThisProcess, suggestion};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::{Error, Result};
use crate::simulation::{Options, Simulation};
use crate::work;

/// A simulation, and a warning about its file if there is one.
type Loaded = (Simulation, Option<String>);

#[pyfunction]
pub fn read(py: Python, path: PathBuf, options: Options) -> Result<Loaded> {
    load_with(py, options, move |reading, _| {
        life_formats::open_with(&path, &reading).map_err(|error| Error::of_file(&path, &error))
    })
}

#[pyfunction]
pub fn parse(py: Python, file: PyBackedBytes, options: Options) -> Result<Loaded> {
    load_with(py, options, move |reading, stop| {
        Ok(life_formats::read_with(Stoppable(&*file, stop), &reading)?)
    })
}

#[pyfunction]
pub fn pattern(py: Python, name: String, options: Options) -> Result<Loaded> {
    let named = PATTERNS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    let (text, format) = match named {
        Some((_, rle)) => (rle.into(), Format::Rle),
        None if name.contains(|letter: char| letter.is_ascii_digit()) => (name, Format::Apgcode),
        None => {
            let names = PATTERNS.map(|(name, _)| name);
            let (list, guess) = (names.join(", "), suggestion(&name, &names));
            return Err(Error::value(format!(
                "{name:?} is not an apgcode or one of {list}{guess}"
            )));
        }
    };
    load_with(py, options, move |reading, _| {
        Ok(life_formats::read_with(text.as_bytes(), &reading.with_format(format))?)
    })
}

/// Reads and loads in the background, because an engine cannot be stopped while it loads, and even
/// a short file can stand for a huge board.
fn load_with(
    py: Python,
    options: Options,
    read: impl FnOnce(ReadOptions, &StopFlag) -> Result<Pattern> + Send + 'static,
) -> Result<Loaded> {
    work::run_in_background(py, options.threads, move |stop| {
        let pattern = read(ReadOptions::default().with_memory(options.memory), stop)?;
        stop.check()?;
        let rule = pattern.board.rule();
        let warning = (pattern.has_dropped_marks)
            .then(|| format!("the file's marks were dropped, and it is read as {rule}"));
        let Input { board, info } = Input::new(String::new(), pattern);
        Ok((options.load(board, info.write_options.metadata)?, warning))
    })
}

/// Replaces the file whole or not at all. Returns a warning, if there is one.
#[pyfunction]
pub fn save(py: Python, simulation: &Simulation, path: PathBuf) -> Result<Option<String>> {
    // `OutputFile` would take `-` for standard output.
    let path = if path.as_os_str() == "-" { "./-".into() } else { path };
    let options = WriteOptions::new(Format::Rle).with_metadata(simulation.metadata.clone());
    simulation.with(py, WorkTime::Long, |sim, stop| {
        let save = || -> anyhow::Result<_> {
            let (file, board) = (OutputFile::new(&path)?, View::from(sim));
            file.check_extension("").map_err(|_| anyhow::anyhow!(UNKNOWN_EXTENSION))?;
            if let Some(format) = file.picture_format() {
                anyhow::ensure!(format == PictureFormat::Png, UNKNOWN_EXTENSION);
                let layout = Layout::new(format, Framing::default(), sim.bounds(), sim.edges())?;
                let fill =
                    |out: &mut dyn Write| Ok(write_png(Stoppable(out, stop), board, layout)?);
                return file.destination.write(OnSignal::Continue, fill).map(|()| None);
            }
            let writer = file.board_writer(sim.edges(), options, &ThisProcess);
            writer.check(board, false)?;
            file.destination.write(OnSignal::Continue, |out| {
                Ok(life_formats::write_with(Stoppable(out, stop), board, &writer.options)?)
            })?;
            Ok(writer.caveat(board))
        };
        save().map_err(|error| Error::of_file(&path, error.root_cause()))
    })
}

const UNKNOWN_EXTENSION: &str = "its extension is none of .rle, .cells, .lif, .life106, .mc, .pbm, \
    .json, .csv, .tsv and .txt, which .gz may follow, and .png";

/// The simulation as a file for `parse`, in a format that holds all of it.
#[pyfunction]
pub fn dump(py: Python, simulation: &Simulation) -> Result<Vec<u8>> {
    const MOST_CELLS_PER_LIVE_CELL: u128 = 256;
    simulation.with(py, WorkTime::Long, |sim, stop| {
        let Rect { width, height, .. } = sim.bounds();
        let cells = u128::from(width) * u128::from(height);
        let is_dense = sim.quadtree().is_none()
            && sim.edges().is_finite()
            && cells <= sim.exact_population().saturating_mul(MOST_CELLS_PER_LIVE_CELL);
        let options = WriteOptions::new(if is_dense { Format::Pbm } else { Format::Macrocell });
        let (options, mut file) = (options.with_metadata(simulation.metadata.clone()), Vec::new());
        life_formats::write_with(Stoppable(&mut file, stop), sim, &options)?;
        Ok(file)
    })
}

/// A PNG of a size that suits a notebook.
#[pyfunction]
pub fn draw(py: Python, simulation: &Simulation) -> Result<Vec<u8>> {
    const MOST_PIXELS: u64 = 512;
    const MOST_PIXELS_PER_CELL: u64 = 16;
    /// The open plane is drawn with a margin, of at least two cells on each side.
    const MARGINS: u64 = 4;
    simulation.with(py, WorkTime::Long, |sim, stop| {
        let bounds = sim.bounds();
        let cells = bounds.width.max(bounds.height).saturating_add(MARGINS);
        let side = cells.saturating_mul(MOST_PIXELS_PER_CELL).min(MOST_PIXELS);
        let grid = side / cells >= MOST_PIXELS_PER_CELL / 2;
        let framing = Framing { view: None, scale: Some(Scale::Within(side, side)), grid };
        let layout = Layout::new(PictureFormat::Png, framing, bounds, sim.edges());
        let mut png = Vec::new();
        write_png(Stoppable(&mut png, stop), sim.into(), layout.map_err(io::Error::other)?)?;
        Ok(png)
    })
}

/// A reader or a writer that fails once the flag is set.
struct Stoppable<'a, T>(T, &'a StopFlag);

impl<T: Read> Read for Stoppable<'_, T> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.read(bytes)
    }
}

impl<T: Write> Write for Stoppable<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
