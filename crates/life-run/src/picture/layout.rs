//! Which cells a picture shows, and at how many pixels.

use anyhow::{Result, ensure};
use life_core::{Edges, Rect, View};

use super::{Canvas, Kind};
use crate::args::flags::PictureArgs;
use crate::args::values::Scale;

/// The most that a GIF can say, and that most programs open of a PNG.
const LONGEST_SIDE: u64 = 65_535;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub canvas: Canvas,
    /// The pixels along a side of a block.
    pub zoom: usize,
}

impl Layout {
    /// Whether the area to show is the same in every generation.
    pub fn is_fixed(args: &PictureArgs, board: View) -> bool {
        args.view.is_some() || board.edges() != Edges::Open
    }

    /// The layout for a board, or for boards, within these `bounds`.
    pub fn new(args: &PictureArgs, kind: Kind, bounds: Rect, edges: Edges) -> Result<Self> {
        let has_margin =
            edges == Edges::Open && !matches!(args.scale, Some(Scale::Up(_) | Scale::Down(_)));
        let area =
            args.view.unwrap_or_else(|| if has_margin { with_margin(bounds) } else { bounds });
        let area = Rect { width: area.width.max(1), height: area.height.max(1), ..area };
        let (zoom, block) = match args.scale {
            Some(Scale::Up(zoom)) => (zoom, 1),
            Some(Scale::Down(block)) => (1, block),
            Some(Scale::Within { width, height }) => (
                (width / area.width).min(height / area.height).max(1),
                area.width.div_ceil(width).max(area.height.div_ceil(height)),
            ),
            None => usual_scale(kind, area.width.max(area.height)),
        };

        let [width, height] =
            [area.width, area.height].map(|side| side.div_ceil(block).saturating_mul(zoom));
        let (fits, limit) = match kind {
            Kind::Png => (true, ""),
            Kind::Gif => (width.saturating_mul(height) <= 1 << 26, " and 2^26 in all"),
        };
        ensure!(
            fits && width.max(height) <= LONGEST_SIDE,
            "it would be {width}x{height} pixels, and the most is {LONGEST_SIDE} a side{limit}; \
             use a smaller --scale or --view"
        );
        Ok(Self { canvas: Canvas { area, block }, zoom: zoom as usize })
    }

    pub fn width(self) -> usize {
        self.canvas.columns() * self.zoom
    }

    pub fn height(self) -> usize {
        self.canvas.rows() * self.zoom
    }

    /// The most that a frame of a GIF takes: its shades, its pixels, and those compressed.
    pub fn frame_bytes(self) -> u64 {
        3 * self.width() as u64 * self.height() as u64
    }

    /// Whether each pixel shows one cell, and so is either dead or alive.
    pub fn is_sharp(self) -> bool {
        self.canvas.block == 1
    }

    /// The pixels across a row of blocks.
    pub fn widened(self, shades: &[u8]) -> impl Iterator<Item = u8> {
        shades.iter().flat_map(move |&shade| std::iter::repeat_n(shade, self.zoom))
    }
}

/// The zoom and the block for an area with this longer side.
fn usual_scale(kind: Kind, side: u64) -> (u64, u64) {
    const LARGEST_CELL: u64 = 32;
    // Shaded frames hardly compress, so a GIF of them is kept smaller.
    let (grow_to, shrink_past, shrink_to) = match kind {
        Kind::Png => (1024, 2048, 2048),
        Kind::Gif => (800, 1024, 600),
    };
    let block = if side > shrink_past { side.div_ceil(shrink_to) } else { 1 };
    ((grow_to / side).clamp(1, LARGEST_CELL), block)
}

fn with_margin(Rect { x, y, width, height }: Rect) -> Rect {
    let margin = (width.max(height) / 64).max(2);
    let (x, y) = (x.saturating_sub_unsigned(margin), y.saturating_sub_unsigned(margin));
    Rect::new(x, y, width + 2 * margin, height + 2 * margin).intersection(Rect::PLANE)
}
