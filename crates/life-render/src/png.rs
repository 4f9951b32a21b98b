use std::io::{self, Write};

use life_core::View;
use png::{BitDepth, ColorType, Encoder};

use crate::layout::Layout;
use crate::palette::Palette;

/// Draws `board` one strip at a time, so that a large picture is never held whole in memory.
pub fn write_png(out: impl Write, board: View, layout: Layout) -> io::Result<()> {
    const BLOCKS_PER_STRIP: usize = 1 << 22;
    let palette = layout.palette(Palette::FULL);
    let depth = BitDepth::from_u8(palette.bits() as u8).expect("a depth that PNG has");
    let mut encoder = Encoder::new(out, layout.width() as u32, layout.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.to_rgb());
    let mut png = encoder.write_header()?;
    let mut lines = png.stream_writer_with_size(1 << 16)?;

    let canvas = layout.canvas;
    let rows_per_strip = BLOCKS_PER_STRIP / canvas.columns();
    for top in (0..canvas.rows()).step_by(rows_per_strip) {
        let strip =
            canvas.strip(top..top + rows_per_strip).shade(board).map_err(io::Error::other)?;
        for (row, shades) in (top..).zip(strip.chunks(canvas.columns())) {
            for (line, count) in layout.lines(row, shades, palette) {
                let line = packed(line, palette.bits());
                (0..count).try_for_each(|_| lines.write_all(&line))?;
            }
        }
    }
    lines.finish()?;
    Ok(png.finish()?)
}

/// Packs pixels of this many `bits` into bytes, the first in the highest bits.
fn packed(pixels: Vec<u8>, bits: u32) -> Vec<u8> {
    let byte = |pixels: &[u8]| {
        (1..).zip(pixels).fold(0, |byte, (place, pixel)| byte | pixel << (8 - place * bits))
    };
    if bits == 8 { pixels } else { pixels.chunks(8 / bits as usize).map(byte).collect() }
}
