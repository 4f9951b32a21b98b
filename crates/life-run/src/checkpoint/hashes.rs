//! The hashes that tie a checkpoint to its run.
//!
//! Every later release must compute the same values, or it would refuse existing checkpoints.

use anyhow::Result;
use life_core::{Board, Rect};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::goal::Goal;
use crate::host::Host;
use crate::input::{BoardOptions, Placement, Soup, Transform};

/// A hash of the run's first board. For a [huge](life_formats::Pattern::is_huge) board, or one with
/// patterns added to it, it is a hash of the tree, and begins with `tree:`.
pub fn hash_of_input(
    board: &Board,
    is_huge: bool,
    options: &BoardOptions,
    host: &dyn Host,
) -> Result<String> {
    let Rect { x, y, width, height } = board.bounds();
    let (rule, edges) = (board.rule().to_string(), board.edges().to_string());
    let facts = json!([x, y, width, height, rule, edges, board.generation()]);
    let mut sha = Sha256::new_with_prefix(facts.to_string());
    let has_additions = !options.additions.is_empty();
    match options.soup().filter(|_| !has_additions) {
        Some(Soup { density, seed, .. }) => {
            sha.update([density.to_bits(), seed].map(u64::to_le_bytes).as_flattened());
        }
        None if is_huge || has_additions => {
            sha.update(life_formats::tree_digest(board)?);
            return Ok(format!("tree:{}", shortened(sha)));
        }
        None => sha.update(host.fingerprint(board)?.to_le_bytes()),
    }
    Ok(shortened(sha))
}

/// A hash of the flags that decide the cells. The engine, the threads and the outputs do not.
pub fn hash_of_flags(options: &BoardOptions, goal: Goal, is_the_input: bool) -> String {
    let goal = match goal {
        Goal::Steps(steps) => json!(["steps", steps]),
        Goal::Generation(generation) => json!(["until", generation]),
        Goal::Stable { limit } => json!(["stable", limit]),
    };
    let Placement { size, at, edges } = options.placement;
    let edges = edges.map(|edges| edges.to_string());
    let rule = options.rule.map(|rule| rule.to_string());
    let flags = json!([goal, size, at, edges, rule, is_the_input]);
    let mut sha = Sha256::new_with_prefix(flags.to_string());
    // These leave the hash as it is unless they are given.
    if options.transform != Transform::default() {
        sha.update(json!(options.transform).to_string());
    }
    options.additions.iter().for_each(|addition| sha.update(json!(addition.at).to_string()));
    shortened(sha)
}

fn shortened(sha: Sha256) -> String {
    format!("{:.16x}", sha.finalize())
}
