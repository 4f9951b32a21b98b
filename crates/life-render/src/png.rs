use std::io::{self, Write};

use life_core::View;
use png::{BitDepth, ColorType, Encoder};

use crate::layout::Layout;
use crate::palette::Palette;

/// Draws `board` one strip at a time, so that a large picture is never held whole in memory.
pub fn write_png(out: impl Write, board: View, layout: Layout) -> io::Result<()> {
    const BLOCKS_PER_STRIP: usize = 1 << 22;
    let (palette, depth) = if layout.is_two_colour() {
        (Palette::TWO, BitDepth::One)
    } else {
        (Palette::FULL, BitDepth::Eight)
    };
    let mut encoder = Encoder::new(out, layout.width() as u32, layout.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.to_rgb());
    let mut png = encoder.write_header()?;
    let mut lines = png.stream_writer_with_size(1 << 16)?;

    let (canvas, mut line) = (layout.canvas, Vec::new());
    let rows_per_strip = BLOCKS_PER_STRIP / canvas.columns();
    for top in (0..canvas.rows()).step_by(rows_per_strip) {
        let strip = canvas.strip(top..top + rows_per_strip);
        for shades in strip.shade(board).map_err(io::Error::other)?.chunks(canvas.columns()) {
            line.clear();
            line.extend(layout.pixel_row(shades));
            if layout.is_two_colour() {
                line = line.chunks(8).map(packed).collect();
            }
            (0..layout.zoom).try_for_each(|_| lines.write_all(&line))?;
        }
    }
    lines.finish()?;
    Ok(png.finish()?)
}

/// Packs up to eight pixels into a byte, the first in the highest bit.
fn packed(shades: &[u8]) -> u8 {
    (0..).zip(shades).fold(0, |byte, (bit, shade)| byte | (shade & 0x80) >> bit)
}
