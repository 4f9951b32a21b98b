//! Which cells are on the screen.
//!
//! A pixel is the upper or lower half of a character, so it is about square. Depending on the zoom
//! it shows part of a cell, one cell, or a square block of cells.

use life_core::Rect;
use life_render::Canvas;

/// These limits keep the screen's corners within an `i64`, wherever on the plane its centre is.
const MAX_PIXELS: u64 = 1 << 12;
const MAX_BLOCK: u64 = 1 << 48;
const MAX_CELL: u64 = 4;

pub type Cell = (i64, i64);

pub struct Camera {
    /// Where the camera may go: a finite board, or the whole plane.
    pub world: Rect,
    centre: Cell,
    /// When zoomed out, the side of a pixel in cells; otherwise 1.
    block: u64,
    /// When zoomed in, the side of a cell in pixels; otherwise 1.
    cell: u64,
    pixels: (u64, u64),
    /// The arguments of the last `fit`, which a resize repeats. `None` once the camera has moved.
    fitted: Option<(Rect, u64)>,
}

impl Camera {
    pub fn new(world: Rect) -> Self {
        Self { world, centre: centre_of(world), block: 1, cell: 1, pixels: (1, 1), fitted: None }
    }

    pub fn resize(&mut self, width: u64, height: u64) {
        self.pixels = (width.clamp(1, MAX_PIXELS), height.clamp(1, MAX_PIXELS));
        if let Some((area, max_cell)) = self.fitted {
            self.fit(area, max_cell);
        }
    }

    /// Shows all of `area`, at no more than `max_cell` pixels to a cell.
    pub fn fit(&mut self, area: Rect, max_cell: u64) {
        let (width, height) = self.pixels;
        let room = (width / area.width.max(1)).min(height / area.height.max(1));
        self.cell = 1 << room.clamp(1, max_cell).ilog2();
        self.block = self.block_to_fit(area);
        (self.centre, self.fitted) = (centre_of(area), Some((area, max_cell)));
    }

    fn block_to_fit(&self, area: Rect) -> u64 {
        let (width, height) = self.pixels;
        area.width.div_ceil(width).max(area.height.div_ceil(height)).clamp(1, MAX_BLOCK)
    }

    pub fn zoom_in(&mut self, towards: Option<Cell>) {
        match self.block {
            1 => self.cell = MAX_CELL.min(2 * self.cell),
            block => self.block = block.next_power_of_two() / 2,
        }
        self.move_to(towards.unwrap_or(self.centre));
    }

    /// On a finite board, zooming out stops when the whole board is shown.
    pub fn zoom_out(&mut self) {
        let block = (self.block + 1).next_power_of_two().min(MAX_BLOCK);
        self.fitted = None;
        if self.cell > 1 {
            self.cell /= 2;
        } else if self.world != Rect::PLANE && block >= self.block_to_fit(self.world) {
            self.fit(self.world, 1);
        } else {
            self.block = block;
        }
    }

    /// Moves in steps of an eighth of the screen.
    pub fn pan(&mut self, (right, down): Cell) {
        let canvas = self.canvas();
        let [across, along] = [canvas.columns(), canvas.rows()].map(|side| side.div_ceil(8) as i64);
        self.move_to(self.offset_by_blocks(self.centre, (right * across, down * along)));
    }

    /// Moves just far enough to show this cell.
    pub fn reveal(&mut self, cell: Cell) {
        let nearest = nearest_in(self.canvas().area, cell);
        if nearest != cell {
            let block = self.block as i64;
            let blocks = |gap: i64| (gap + gap.signum() * (block - 1)) / block;
            let offset = (blocks(cell.0 - nearest.0), blocks(cell.1 - nearest.1));
            self.move_to(self.offset_by_blocks(self.centre, offset));
        }
    }

    /// Moves by this many cells.
    pub fn shift(&mut self, (right, down): Cell) {
        if (right, down) != (0, 0) {
            self.move_to((self.centre.0 + right, self.centre.1 + down));
        }
    }

    fn move_to(&mut self, centre: Cell) {
        (self.centre, self.fitted) = (centre, None);
    }

    /// The cell this many blocks away, or the last one before the edge.
    pub fn offset_by_blocks(&self, (x, y): Cell, (right, down): Cell) -> Cell {
        let block = self.block as i64;
        nearest_in(self.world, (x + right * block, y + down * block))
    }

    pub fn centre(&self) -> Cell {
        self.centre
    }

    /// The cell on the screen and on the board that is nearest to this one.
    pub fn nearest_shown(&self, cell: Cell) -> Cell {
        nearest_in(self.canvas().area.intersection(self.world), cell)
    }

    /// The blocks on the screen. A large cell at the right or the bottom may show only in part.
    pub fn canvas(&self) -> Canvas {
        let side = |centre: i64, pixels: u64| {
            let start = centre - (pixels / self.cell * self.block / 2) as i64;
            (start, pixels.div_ceil(self.cell) * self.block)
        };
        let (x, width) = side(self.centre.0, self.pixels.0);
        let (y, height) = side(self.centre.1, self.pixels.1);
        Canvas { area: Rect::new(x, y, width, height), block: self.block }
    }

    /// The cells that a pixel shows; empty if the pixel is off the canvas.
    pub fn cells_at(&self, column: u64, row: u64) -> Rect {
        let Canvas { area, block } = self.canvas();
        let offset = |pixel: u64| (pixel.min(MAX_PIXELS) / self.cell * block) as i64;
        Rect::new(area.x + offset(column), area.y + offset(row), block, block).intersection(area)
    }

    /// The zoom: at `2:1` a cell is 2×2 pixels, and at `1:8` a pixel shows 8×8 cells.
    pub fn ratio(&self) -> String {
        format!("{}:{}", self.cell, self.block)
    }
}

fn centre_of(area: Rect) -> Cell {
    (area.x + (area.width / 2) as i64, area.y + (area.height / 2) as i64)
}

fn nearest_in(area: Rect, (x, y): Cell) -> Cell {
    (x.min(area.columns().end - 1).max(area.x), y.min(area.rows().end - 1).max(area.y))
}
