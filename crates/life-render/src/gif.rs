use std::io::{self, BufWriter, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use life_core::View;

use crate::layout::Layout;
use crate::palette::Palette;

/// Writes a GIF frame by frame. The animation loops for ever, so a last frame that is the same
/// as the first is left out.
pub struct GifWriter<W: Write> {
    encoder: Encoder<BufWriter<W>>,
    layout: Layout,
    palette: Palette,
    /// How long each frame is shown, in hundredths of a second.
    delay: u16,
    frames_left: u64,
    first_shades: Option<Vec<u8>>,
}

impl<W: Write> GifWriter<W> {
    /// Writes the header of a GIF that will have this many `frames`. One with few plays slowly.
    pub fn new(out: W, layout: Layout, frames: u64) -> io::Result<Self> {
        // More shades would make the file much larger, and no better to look at.
        let palette = layout.palette(Palette::SIXTEEN);
        let (width, height) = (layout.width() as u16, layout.height() as u16);
        let mut encoder =
            Encoder::new(BufWriter::new(out), width, height, &palette.to_rgb()).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        let delay = (300 / frames.max(1)).clamp(5, 50) as u16;
        Ok(Self { encoder, layout, palette, delay, frames_left: frames, first_shades: None })
    }

    /// Draws `board` as the next frame, with the view moved to the right and down by `offset`.
    pub fn add_frame(&mut self, board: View, offset: (i64, i64)) -> io::Result<()> {
        let Self { layout, palette, delay, .. } = *self;
        let all_shades = layout.moved_by(offset).canvas.shade(board).map_err(io::Error::other)?;
        self.frames_left = self.frames_left.saturating_sub(1);
        if self.frames_left == 0 && self.first_shades.as_ref() == Some(&all_shades) {
            return Ok(());
        }
        let (width, height) = (layout.width(), layout.height());
        let mut pixels = Vec::with_capacity(width * height);
        for (row, shades) in all_shades.chunks(layout.canvas.columns()).enumerate() {
            for (line, count) in layout.lines(row, shades, palette) {
                (0..count).for_each(|_| pixels.extend_from_slice(&line));
            }
        }
        self.first_shades.get_or_insert(all_shades);
        let frame = Frame::from_indexed_pixels(width as u16, height as u16, pixels, None);
        self.encoder.write_frame(&Frame { delay, ..frame }).map_err(to_io)
    }

    /// Ends the file and flushes it.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(to_io)?.flush()
    }
}

/// Keeps the kind of an I/O error, so that the caller can recognise a closed pipe.
fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
