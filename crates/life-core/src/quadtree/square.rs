use crate::Rect;

pub(super) const LEAF_LEVEL: u32 = 5;

/// The number of a node of a [`Quadtree`](crate::Quadtree) among those of its level. Node 0 has no
/// live cells, and every other node has some.
pub type NodeId = u32;

/// The cells that a node of a [`Quadtree`](crate::Quadtree) stands for. A square may reach beyond
/// the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// The leftmost column.
    pub x: i128,
    /// The top row.
    pub y: i128,
    /// The side is 2 to this power.
    pub level: u32,
}

impl Square {
    /// The [centre](Self::center) of a macrocell file's root. A tree with this centre is written as
    /// macrocell without being rebuilt.
    pub const MACROCELL_CENTER: (i128, i128) = (0, 1);

    /// The square of this level in which (`x`, `y`) is the top-left cell of the south-east quarter.
    pub fn centered_on((x, y): (i128, i128), level: u32) -> Self {
        let half = 1 << level >> 1;
        Self { x: x - half, y: y - half, level }
    }

    /// The smallest square that has the top-left corner of `area`, covers it, and can be a root.
    pub fn at_corner_of(area: Rect) -> Self {
        let level = u64::BITS - area.width.max(area.height).saturating_sub(1).leading_zeros();
        Self { x: area.x.into(), y: area.y.into(), level: level.max(LEAF_LEVEL + 1) }
    }

    /// The inverse of [`centered_on`](Self::centered_on).
    pub fn center(self) -> (i128, i128) {
        (self.x + self.side() / 2, self.y + self.side() / 2)
    }

    /// The width and height.
    #[inline]
    pub fn side(self) -> i128 {
        1 << self.level
    }

    /// The north-west, north-east, south-west and south-east quarters.
    #[inline]
    pub fn quarters(self) -> [Self; 4] {
        let (Self { x, y, level }, half) = (self, self.side() / 2);
        [(0, 0), (half, 0), (0, half), (half, half)].map(|(across, down)| Self {
            x: x + across,
            y: y + down,
            level: level - 1,
        })
    }

    /// Whether any cell of `area` is inside.
    #[inline]
    pub fn overlaps(self, area: Rect) -> bool {
        let overlaps = |from: i128, start: i64, length: u64| {
            from.max(start.into()) < (from + self.side()).min(start as i128 + length as i128)
        };
        overlaps(self.x, area.x, area.width) && overlaps(self.y, area.y, area.height)
    }

    /// Whether every cell of `area` is inside.
    pub fn covers(self, area: Rect) -> bool {
        let covers = |from: i128, start: i64, length: u64| {
            from <= start.into() && start as i128 + length as i128 <= from + self.side()
        };
        area.is_empty() || covers(self.x, area.x, area.width) && covers(self.y, area.y, area.height)
    }

    /// The smallest square with the same centre that covers `area`, and is no smaller than this.
    #[must_use]
    pub fn grown_to_cover(mut self, area: Rect) -> Self {
        while !self.covers(area) {
            self = Self::centered_on(self.center(), self.level + 1);
        }
        self
    }

    /// Descends from `node`, which lies on this square, and calls `visit` for each node of `level`
    /// that has live cells and overlaps `area`. `quarters` splits a node of a given level.
    pub fn visit_nodes(
        self,
        node: NodeId,
        (level, area): (u32, Rect),
        quarters: &impl Fn(u32, NodeId) -> [NodeId; 4],
        visit: &mut impl FnMut(Self, NodeId),
    ) {
        if node == 0 || !self.overlaps(area) {
            return;
        } else if self.level <= level {
            return visit(self, node);
        }
        for (square, quarter) in self.quarters().into_iter().zip(quarters(self.level, node)) {
            if quarter != 0 {
                square.visit_nodes(quarter, (level, area), quarters, visit);
            }
        }
    }
}
