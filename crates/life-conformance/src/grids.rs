use life_core::Grid;

pub(crate) fn size(grid: &Grid) -> (usize, usize) {
    (grid.width(), grid.height())
}

/// Panics if the grid cannot be allocated, so use it only for sizes that are known to fit.
pub(crate) fn grid_from_fn(
    width: usize,
    height: usize,
    mut is_alive: impl FnMut(usize, usize) -> bool,
) -> Grid {
    let mut grid = Grid::new(width, height).expect("no larger than a case");
    for (x, y) in positions(width, height).filter(|&(x, y)| is_alive(x, y)) {
        grid.set(x, y, true).expect("inside the grid");
    }
    grid
}

/// The cells in which two grids differ, in reading order. Empty if their sizes differ.
pub(crate) fn differences(a: &Grid, b: &Grid) -> impl Iterator<Item = (usize, usize)> {
    let (width, height) = if size(a) == size(b) { size(a) } else { (0, 0) };
    positions(width, height).filter(|&(x, y)| a.get(x, y) != b.get(x, y))
}

/// Every (`x`, `y`) of a grid of this size, in reading order.
pub(crate) fn positions(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
