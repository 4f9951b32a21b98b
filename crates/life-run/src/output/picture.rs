use anyhow::{Context, Result, anyhow};
use life_core::{Edges, MemoryBudget, Rect, View};
use life_render::{Framing, Layout, PictureFormat};

use super::file::OutputFile;
use crate::fs::{Destination, OnSignal};

/// What `--view`, `--scale` and `--frame-every` ask for.
#[derive(Clone, Copy, Default)]
pub struct PictureOptions {
    pub(crate) framing: Framing,
    pub(crate) frame_every: Option<u64>,
}

/// Draws to one destination.
pub struct PictureWriter {
    pub(crate) destination: Destination,
    format: PictureFormat,
    pub(crate) options: PictureOptions,
    /// The most that a frame of a GIF may take.
    memory: MemoryBudget,
}

impl PictureWriter {
    pub fn new(
        file: &OutputFile,
        format: PictureFormat,
        options: PictureOptions,
        memory: MemoryBudget,
    ) -> Self {
        Self { destination: file.destination.clone(), format, options, memory }
    }

    pub fn write_png(&self, board: View, on_signal: OnSignal) -> Result<()> {
        let layout = self.layout(board.bounds(), board.edges())?;
        self.destination.write(on_signal, |out| Ok(life_render::write_png(out, board, layout)?))
    }

    /// The layout for boards within these `bounds`, or an error if the picture would be too large.
    pub(crate) fn layout(&self, bounds: Rect, edges: Edges) -> Result<Layout> {
        let is_gif = self.format == PictureFormat::Gif;
        let problem = match Layout::new(self.format, self.options.framing, bounds, edges) {
            Err(too_large) => too_large.to_string(),
            Ok(layout) if is_gif && self.memory.check(layout.frame_bytes()).is_err() => format!(
                "a frame of {}x{} pixels needs {} MiB of memory, which is more than the run may use",
                layout.width(),
                layout.height(),
                layout.frame_bytes().div_ceil(1 << 20)
            ),
            Ok(layout) => return Ok(layout),
        };
        Err(anyhow!("{problem}; use a smaller --scale or --view"))
            .context(self.destination.error_context())
    }
}
