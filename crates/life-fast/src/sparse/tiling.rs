//! Where the tiles lie: on the open plane, or cut to fit a finite board.

use std::ops::RangeInclusive;

use life_core::{Edges, Rect};

use super::cells::{Direction, HALO, HEIGHT, WIDTH, step_of};

/// A position in the grid of tiles. Positions sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TileCoord {
    pub down: i64,
    pub across: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub edges: Edges,
    /// Every cell that can be alive.
    pub bounds: Rect,
    across: Axis,
    down: Axis,
}

/// The sizes of a tile and of its neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub across: Span,
    pub down: Span,
}

/// The lengths of a tile and its two neighbours along one axis: 0 beyond a dead edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub before: usize,
    pub own: usize,
    pub after: usize,
}

impl Shape {
    /// A full-sized tile with full-sized neighbours, as all are except near a finite board's edges.
    pub const WHOLE: Self = Self {
        across: Span { before: WIDTH, own: WIDTH, after: WIDTH },
        down: Span { before: HEIGHT, own: HEIGHT, after: HEIGHT },
    };
}

impl Tiling {
    /// `None` if sides are joined with a shift or a twist.
    pub fn new(edges: Edges, bounds: Rect) -> Option<Self> {
        let [across, down] = edges.along_axes()?;
        let across = Axis::new(across, bounds.x, bounds.width, WIDTH);
        let down = Axis::new(down, bounds.y, bounds.height, HEIGHT);
        Some(Self { edges, bounds: edges.limit(bounds, Rect::PLANE), across, down })
    }

    /// The most generations in a visit. On a tiny torus, the halo is no deeper than the board.
    pub fn depth(&self) -> u64 {
        let wrapped = [self.across, self.down].into_iter().filter(|axis| axis.edges == Edges::Wrap);
        wrapped.fold(HALO as u64, |depth, axis| depth.min(axis.cells as u64)).max(1)
    }

    pub fn area(&self, TileCoord { down, across }: TileCoord) -> Rect {
        let (x, y) = (self.across.start(across), self.down.start(down));
        Rect::new(x, y, self.across.length(across) as u64, self.down.length(down) as u64)
    }

    pub fn shape(&self, coord: TileCoord) -> Shape {
        Shape { across: self.across.span(coord.across), down: self.down.span(coord.down) }
    }

    /// `None` beyond a dead edge. On a small torus a tile may be its own neighbour.
    pub fn neighbor(&self, coord: TileCoord, direction: Direction) -> Option<TileCoord> {
        let (right, down) = step_of(direction);
        Some(TileCoord {
            down: self.down.wrapped(coord.down + down)?,
            across: self.across.wrapped(coord.across + right)?,
        })
    }

    /// The tile that holds a cell, and the cell's column and row in it. `None` outside the board.
    #[inline]
    pub fn locate(&self, x: i64, y: i64) -> Option<(TileCoord, usize, usize)> {
        self.bounds.contains(x, y).then(|| {
            let (across, down) = (self.across.tile_of(x), self.down.tile_of(y));
            let (column, row) = (x - self.across.start(across), y - self.down.start(down));
            (TileCoord { down, across }, column as usize, row as usize)
        })
    }

    /// The coordinates of the tiles that hold cells of `area`, in reading order.
    pub fn coords_under(&self, area: Rect) -> impl Iterator<Item = TileCoord> + use<> {
        self.ranges_under(area).into_iter().flat_map(|(across, down)| {
            down.flat_map(move |down| across.clone().map(move |across| TileCoord { down, across }))
        })
    }

    /// The length of [`coords_under`](Self::coords_under).
    pub fn count_under(&self, area: Rect) -> u64 {
        let count = |range: RangeInclusive<i64>| range.end().abs_diff(*range.start()) + 1;
        self.ranges_under(area)
            .map_or(0, |(across, down)| count(across).saturating_mul(count(down)))
    }

    fn ranges_under(&self, area: Rect) -> Option<(RangeInclusive<i64>, RangeInclusive<i64>)> {
        let area = area.intersection(self.bounds);
        (!area.is_empty()).then(|| {
            let across = self.across.tile_of(area.x)..=self.across.tile_of(area.columns().end - 1);
            (across, self.down.tile_of(area.y)..=self.down.tile_of(area.rows().end - 1))
        })
    }
}

/// One axis, cut into tiles. A halo may reach only into the next tile, so the last tile is at least
/// [`HALO`] cells long, and the one before it is shortened if need be.
#[derive(Clone, Copy)]
struct Axis {
    edges: Edges,
    /// The cells of a whole tile.
    whole: i64,
    // The rest are for an axis that is not open.
    origin: i64,
    cells: i64,
    tiles: i64,
}

impl Axis {
    fn new(edges: Edges, origin: i64, cells: u64, whole: usize) -> Self {
        let tiles = cells.div_ceil(whole as u64) as i64;
        Self { edges, whole: whole as i64, origin, cells: cells as i64, tiles }
    }

    #[inline]
    fn start(self, tile: i64) -> i64 {
        match tile {
            _ if self.edges == Edges::Open => tile * self.whole,
            0 => self.origin,
            _ if tile == self.tiles => self.origin + self.cells,
            _ => self.origin + (tile * self.whole).min(self.cells - HALO as i64),
        }
    }

    fn length(self, tile: i64) -> usize {
        (self.start(tile + 1) - self.start(tile)) as usize
    }

    #[inline]
    fn tile_of(self, cell: i64) -> i64 {
        if self.edges == Edges::Open {
            cell.div_euclid(self.whole)
        } else if cell >= self.start(self.tiles - 1) {
            self.tiles - 1
        } else {
            (cell - self.origin) / self.whole
        }
    }

    fn wrapped(self, tile: i64) -> Option<i64> {
        if self.edges == Edges::Open || (0..self.tiles).contains(&tile) {
            Some(tile)
        } else {
            (self.edges == Edges::Wrap).then(|| tile.rem_euclid(self.tiles))
        }
    }

    fn span(self, tile: i64) -> Span {
        let length = |tile| self.wrapped(tile).map_or(0, |tile| self.length(tile));
        Span { before: length(tile - 1), own: self.length(tile), after: length(tile + 1) }
    }
}
