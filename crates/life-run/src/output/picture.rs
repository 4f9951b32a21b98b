use anyhow::{Context, Result, anyhow, bail};
use life_core::{Edges, MemoryBudget, Rect, View};
use life_render::{Framing, Layout, PictureFormat};

use super::file::OutputFile;
use crate::fs::{Destination, OnSignal};
use crate::motion::Motion;
use crate::spec::RunSpec;
use crate::term::warn;

/// What the flags for pictures ask for.
#[derive(Clone, Copy, Default)]
pub struct PictureOptions {
    pub(crate) framing: Framing,
    pub(crate) follow: bool,
    pub(crate) frame_every: Option<u64>,
}

/// Draws to one destination.
pub struct PictureWriter {
    pub(crate) destination: Destination,
    format: PictureFormat,
    pub(crate) options: PictureOptions,
    /// The most that a frame of a GIF may take.
    memory: MemoryBudget,
    /// The motion of the ship that the view follows.
    motion: Option<Motion>,
}

impl PictureWriter {
    pub fn new(
        file: &OutputFile,
        format: PictureFormat,
        options: PictureOptions,
        memory: MemoryBudget,
    ) -> Self {
        Self { destination: file.destination.clone(), format, options, memory, motion: None }
    }

    /// Makes the view move with the ship that is in it when the run starts, or warns that there is none.
    pub(crate) fn follow_ship(&mut self, spec: &RunSpec) -> Result<()> {
        let board = spec.first_board.as_ref().unwrap_or(&spec.board);
        if board.edges() != Edges::Open {
            bail!("{}: --follow is for the open plane; add --edges open", spec.name);
        }
        // On a resumed board the ship has left the first view, so look for it on the whole board.
        let view = self.options.framing.view.filter(|_| board.generation() == spec.start);
        self.motion = Motion::of_ship(board.into(), view.unwrap_or(Rect::PLANE));
        match &mut self.motion {
            Some(motion) => motion.since = spec.start,
            None => {
                warn(&"the view stays still: it has no ship to follow, or ships that move apart")
            }
        }
        Ok(())
    }

    /// How far the view has moved by the generation of this board.
    pub(crate) fn offset_for(&self, board: View) -> (i64, i64) {
        self.motion.map_or((0, 0), |motion| motion.offset_at(board.generation()))
    }

    /// The board's bounds, as they appear in a view that has not moved.
    pub(crate) fn bounds_in_view(&self, board: View) -> Rect {
        let (bounds, (right, down)) = (board.bounds(), self.offset_for(board));
        Rect { x: bounds.x.saturating_sub(right), y: bounds.y.saturating_sub(down), ..bounds }
    }

    /// Warns if the cells of this layout are too small for the lines that are wanted between them.
    pub(crate) fn check_grid(&self, layout: Layout) {
        if self.options.framing.grid && !layout.has_grid() {
            warn(&"the cells are too small for --grid; use a larger --scale or a smaller --view");
        }
    }

    pub fn write_png(&self, board: View, on_signal: OnSignal) -> Result<()> {
        let layout = self.layout(self.bounds_in_view(board), board.edges())?;
        self.check_grid(layout);
        let layout = layout.moved_by(self.offset_for(board));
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
