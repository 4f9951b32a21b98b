//! Pictures: the last generation as a PNG, or the run as a GIF.
//!
//! A [`Layout`] cuts the cells to show into blocks, [`density`] gives each block a shade, and the
//! [`palette`] gives each shade a colour.

mod density;
mod film;
mod layout;
mod palette;
mod still;

use anyhow::{Context, Result};
pub use density::Canvas;
pub(crate) use film::Frames;
use layout::Layout;
use life_core::View;

use crate::args::PictureArgs;
use crate::destination::Destination;
use crate::goal::End;
use crate::trip::Leg;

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
    pub destination: Destination,
    /// How an error begins.
    pub complaint: String,
}

impl Picture {
    /// Tries the board as it stands, so that no one waits for a long run only to be refused.
    pub fn check(&self, leg: &Leg) -> Result<()> {
        self.layout_of((&leg.board).into())?;
        if let (Kind::Gif, End::At(last)) = (self.kind, leg.end) {
            self.complain(self.schedule(leg.start, last))?;
        }
        Ok(())
    }

    /// Draws one board.
    pub fn draw(&self, board: View) -> Result<()> {
        let layout = self.layout_of(board)?;
        self.complain(self.destination.write_last(|out| still::write(out, board, layout)))
    }

    fn layout_of(&self, board: View) -> Result<Layout> {
        self.complain(Layout::new(&self.args, self.kind, board.bounds(), board.edges()))
    }

    fn complain<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.with_context(|| self.complaint.clone())
    }
}
