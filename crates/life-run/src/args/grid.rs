//! Joining `--edges`, `--size` and the grid of `--rule`, which may each say some of the same.

use anyhow::Result;
use life_core::{Edges, Rect};
use life_formats::GollyRule;

use crate::error::bad_usage;

/// A width and a height.
pub(super) type Size = (u64, u64);

/// The edges and the size that these flags give between them.
pub fn edges_and_size(
    rule: Option<GollyRule>,
    edges: Option<Edges>,
    size: Option<Size>,
) -> Result<(Option<Edges>, Option<Size>)> {
    let (edges, grid) = match (rule.and_then(|rule| rule.grid), edges) {
        (Some((of_rule, _)), Some(edges)) if of_rule != edges => {
            return Err(bad_usage("the grid of --rule and --edges differ; give one of them"));
        }
        (Some(grid), _) => grid,
        (None, Some(edges @ Edges::Surface(surface))) => {
            (edges, Rect::new(0, 0, surface.size().0, surface.size().1))
        }
        (None, edges) => return Ok((edges, size)),
    };
    let wanted = size.map(|(width, height)| Rect::new(0, 0, width, height));
    if wanted.is_some_and(|wanted| edges.limit(grid, wanted) != wanted) {
        return Err(bad_usage("the grid and --size differ; give one of them"));
    }
    Ok((Some(edges), size.or(edges.is_finite().then_some((grid.width, grid.height)))))
}
