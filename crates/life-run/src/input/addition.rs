//! The patterns that `--add` lays over the board.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use life_core::{Board, Edges, MemoryBudget, Rect, Rule};

use super::patterns::NamedPattern;
use super::read::Input;
use super::transform::overlay;
use crate::term::warn;

#[derive(Clone)]
pub struct Addition {
    pub path: PathBuf,
    /// The pattern to add if there is no file, and the path is a pattern's name or an apgcode.
    pub pattern: Option<NamedPattern>,
    /// Where its top-left goes.
    pub at: (i64, i64),
}

impl Addition {
    /// Reads the pattern, and puts it at its place on the open plane.
    pub(super) fn open(&self, memory: MemoryBudget) -> Result<Input> {
        let mut input = match self.pattern.as_ref().filter(|_| !self.path.is_file()) {
            Some(pattern) => Input::of_pattern(pattern)?,
            None => Input::read(Some(&self.path), None, memory)?,
        };
        let (x, y) = self.at;
        input.info.name = format!("--add {}@{x},{y}", self.path.display());
        let placed = input.board.with_edges(Edges::Open).with_position(x, y);
        input.board = placed.with_context(|| input.info.name.clone())?;
        Ok(input)
    }
}

/// The cells of `board`, which will run under `rule`, with those of `added`. It keeps its edges.
pub(super) fn add(board: &Board, rule: Rule, added: &Input, memory: MemoryBudget) -> Result<Board> {
    let (name, edges, its_rule) = (&added.info.name, board.edges(), added.board.rule());
    // A file that names no rule is read as Life.
    if its_rule != rule && its_rule != Rule::LIFE {
        warn(&format_args!("{name}: it is a pattern for {its_rule}, but will run under {rule}"));
    }
    let (world, cells) = (edges.limit(board.bounds(), Rect::PLANE), added.board.live_bounds()?);
    if !world.covers(cells) {
        bail!("{name}: its live cells would be {cells}, outside the board of {}", board.bounds());
    }
    let both = overlay(board, &added.board, memory).with_context(|| name.clone())?;
    let bounds = edges.limit(board.bounds(), both.live_bounds()?);
    Ok(both.with_bounds(bounds)?.with_edges(edges))
}
