use std::io::{self, BufWriter, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use life_core::View;

use crate::layout::Layout;
use crate::palette::Palette;

/// Writes a GIF frame by frame. The animation loops for ever.
pub struct GifWriter<W: Write> {
    encoder: Encoder<BufWriter<W>>,
    layout: Layout,
    palette: Palette,
    /// How long each frame is shown, in hundredths of a second.
    delay: u16,
}

impl<W: Write> GifWriter<W> {
    /// Writes the header of a GIF that will have this many `frames`. One with few plays slowly.
    pub fn new(out: W, layout: Layout, frames: u64) -> io::Result<Self> {
        // More shades would make the file much larger, and no better to look at.
        let palette = if layout.is_two_colour() { Palette::TWO } else { Palette::SIXTEEN };
        let (width, height) = (layout.width() as u16, layout.height() as u16);
        let mut encoder =
            Encoder::new(BufWriter::new(out), width, height, &palette.to_rgb()).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        Ok(Self { encoder, layout, palette, delay: (300 / frames.max(1)).clamp(5, 50) as u16 })
    }

    /// Draws `board` as the next frame.
    pub fn add_frame(&mut self, board: View) -> io::Result<()> {
        let Self { layout, palette, delay, .. } = *self;
        let (width, height) = (layout.width(), layout.height());
        let mut pixels = Vec::with_capacity(width * height);
        let all_shades = layout.canvas.shade(board).map_err(io::Error::other)?;
        for shades in all_shades.chunks(layout.canvas.columns()) {
            pixels.extend(layout.pixel_row(shades).map(|shade| palette.index_of(shade)));
            (1..layout.zoom).for_each(|_| pixels.extend_from_within(pixels.len() - width..));
        }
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
