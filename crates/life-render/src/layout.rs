use std::iter::repeat_n;

use life_core::{Edges, Rect};

use crate::canvas::Canvas;
use crate::palette::{GRID_INDEX, Palette};

/// The limit of the GIF format, and the most that many programs will open of a PNG.
const LONGEST_SIDE: u64 = 65_535;

/// A GIF frame is held whole in memory, so its area is limited too.
const MOST_GIF_PIXELS: u64 = 1 << 26;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    /// One board.
    Png,
    /// A series of boards.
    Gif,
}

/// How large to draw the cells. Each number must be at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// A cell is this many pixels wide.
    Up(u64),
    /// A pixel is this many cells wide.
    Down(u64),
    /// As large as fits in this width and height, in pixels.
    Within(u64, u64),
}

/// Which cells to draw and how large. What is `None` is chosen to suit the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Framing {
    /// The cells to draw.
    pub view: Option<Rect>,
    /// Their size in pixels.
    pub scale: Option<Scale>,
    /// Whether to draw lines between the cells, if they are large enough.
    pub grid: bool,
}

/// The picture would have more pixels than its format allows.
#[derive(Debug, thiserror::Error)]
#[error(
    "it would be {width}x{height} pixels, and the most is {LONGEST_SIDE} a side{}",
    if *format == PictureFormat::Gif { " and 2^26 in all" } else { "" }
)]
pub struct TooLarge {
    width: u64,
    height: u64,
    format: PictureFormat,
}

/// The cells and the pixels of a picture.
#[derive(Clone, Copy)]
pub struct Layout {
    pub(crate) canvas: Canvas,
    /// The width of one of the canvas's blocks, in pixels.
    pub(crate) zoom: usize,
    has_grid: bool,
}

impl Layout {
    /// The layout for boards that have these `edges` and lie within these `bounds`.
    pub fn new(
        format: PictureFormat,
        Framing { view, scale, grid }: Framing,
        bounds: Rect,
        edges: Edges,
    ) -> Result<Self, TooLarge> {
        let has_margin =
            !edges.is_finite() && !matches!(scale, Some(Scale::Up(_) | Scale::Down(_)));
        let area = view.unwrap_or_else(|| {
            if has_margin { edges.limit(bounds, with_margin(bounds)) } else { bounds }
        });
        let area = Rect { width: area.width.max(1), height: area.height.max(1), ..area };
        let (zoom, block) = match scale {
            Some(Scale::Up(zoom)) => (zoom, 1),
            Some(Scale::Down(block)) => (1, block),
            Some(Scale::Within(width, height)) => (
                (width / area.width).min(height / area.height).max(1),
                area.width.div_ceil(width).max(area.height.div_ceil(height)),
            ),
            None => default_scale(format, area.width.max(area.height)),
        };

        let [width, height] =
            [area.width, area.height].map(|side| side.div_ceil(block).saturating_mul(zoom));
        if width.max(height) > LONGEST_SIDE
            || (format == PictureFormat::Gif && width * height > MOST_GIF_PIXELS)
        {
            return Err(TooLarge { width, height, format });
        }
        Ok(Self { canvas: Canvas { area, block }, zoom: zoom as usize, has_grid: grid && zoom > 1 })
    }

    /// The same layout for cells that are this far to the right and down.
    #[must_use]
    pub fn moved_by(self, offset: (i64, i64)) -> Self {
        Self { canvas: self.canvas.moved_by(offset), ..self }
    }

    /// Whether there are lines between the cells.
    pub fn has_grid(self) -> bool {
        self.has_grid
    }

    /// The width in pixels.
    pub fn width(self) -> usize {
        self.canvas.columns() * self.zoom
    }

    /// The height in pixels.
    pub fn height(self) -> usize {
        self.canvas.rows() * self.zoom
    }

    /// The most memory that a GIF frame takes: its shades, its pixels and the compressed pixels,
    /// with the shades of the first frame.
    pub fn frame_bytes(self) -> u64 {
        4 * self.width() as u64 * self.height() as u64
    }

    /// The palette, which is `shaded` if a pixel shows several cells.
    pub(crate) fn palette(self, shaded: Palette) -> Palette {
        match self.canvas.block {
            1 if self.has_grid => Palette::WITH_GRID,
            1 => Palette::TWO,
            _ => shaded,
        }
    }

    /// The pixels of one row of blocks, as each different line with the number of times that it is
    /// repeated. A grid takes the first line and column of each cell, except at the picture's edge.
    pub(crate) fn lines(
        self,
        row: usize,
        shades: &[u8],
        palette: Palette,
    ) -> [(Vec<u8>, usize); 2] {
        let mut line = Vec::with_capacity(self.width());
        line.extend(shades.iter().flat_map(|&shade| repeat_n(palette.index_of(shade), self.zoom)));
        if self.has_grid {
            line.iter_mut().step_by(self.zoom).skip(1).for_each(|pixel| *pixel = GRID_INDEX);
        }
        let grid_lines = usize::from(self.has_grid && row > 0);
        [(vec![GRID_INDEX; grid_lines * self.width()], grid_lines), (line, self.zoom - grid_lines)]
    }
}

/// The pixels across a block and the cells across a block, for an area with this longer side.
fn default_scale(format: PictureFormat, side: u64) -> (u64, u64) {
    const LARGEST_ZOOM: u64 = 32;
    // Shaded frames hardly compress, so a GIF of them is kept smaller.
    let (grow_to, shrink_past, shrink_to) = match format {
        PictureFormat::Png => (1024, 2048, 2048),
        PictureFormat::Gif => (800, 1024, 600),
    };
    let block = if side > shrink_past { side.div_ceil(shrink_to) } else { 1 };
    ((grow_to / side).clamp(1, LARGEST_ZOOM), block)
}

fn with_margin(Rect { x, y, width, height }: Rect) -> Rect {
    let margin = (width.max(height) / 64).max(2);
    let (x, y) = (x.saturating_sub_unsigned(margin), y.saturating_sub_unsigned(margin));
    Rect::new(x, y, width + 2 * margin, height + 2 * margin).intersection(Rect::PLANE)
}
