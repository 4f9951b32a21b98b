//! Pictures: the last generation as a PNG, or the run as a GIF.
//!
//! A [`Layout`] cuts the cells to show into blocks, [`density`] gives each block a shade, and the
//! [`palette`] gives each shade a colour.

mod density;
mod film;
mod layout;
mod palette;
mod still;

use anyhow::{Context, Result, anyhow};
pub use density::Canvas;
pub(crate) use film::{Filmed, Frames};
use layout::Layout;
use life_core::{Edges, MemoryBudget, Rect, View};

use crate::args::flags::PictureArgs;
use crate::fs::destination::Destination;
use crate::goal::End;
use crate::run::driver::RunSpec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Png,
    Gif,
}

impl Kind {
    /// Each kind with its name, which is its extension too.
    pub const ALL: [(&str, Self); 2] = [("png", Self::Png), ("gif", Self::Gif)];
}

/// A picture that is to be made.
pub(crate) struct Picture {
    pub kind: Kind,
    pub args: PictureArgs,
    pub memory: MemoryBudget,
    pub destination: Destination,
    /// How an error begins.
    pub complaint: String,
}

impl Picture {
    /// Tries the board as it stands, so that no one waits for a long run only to be refused.
    pub fn check(&self, spec: &RunSpec) -> Result<()> {
        // A resumed run must not be refused sooner than an uninterrupted one would be.
        if !spec.may_have_grown() {
            self.layout_for(spec.board.bounds(), spec.board.edges())?;
        }
        if let (Kind::Gif, End::At(last)) = (self.kind, spec.end) {
            self.complain(self.schedule(spec.start, last))?;
        }
        Ok(())
    }

    /// Draws one board.
    pub fn draw(&self, board: View) -> Result<()> {
        let layout = self.layout_for(board.bounds(), board.edges())?;
        self.complain(self.destination.write_last(|out| still::write(out, board, layout)))
    }

    fn layout_for(&self, bounds: Rect, edges: Edges) -> Result<Layout> {
        let layout = self.complain(Layout::new(&self.args, self.kind, bounds, edges))?;
        if self.kind == Kind::Gif && self.memory.check(layout.frame_bytes()).is_err() {
            let (width, height) = (layout.width(), layout.height());
            return self.complain(Err(anyhow!(
                "a frame of {width}x{height} pixels needs {} MiB of memory, which is more than the \
                 run may use; use a smaller --scale or --view",
                layout.frame_bytes().div_ceil(1 << 20)
            )));
        }
        Ok(layout)
    }

    fn complain<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.with_context(|| self.complaint.clone())
    }
}
