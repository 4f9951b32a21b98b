//! Golly's macrocell format: a quadtree, one node a line, numbered from 1. The last is the root.
//!
//! ```text
//! [M2] (golly 3.3)
//! #R B3/S23:T64,48    the rule
//! #G 44               the generation
//! .*$..*$***$         a leaf of 8x8 cells
//! 4 1 0 0 1           a square of side 2^4: its NW, NE, SW and SE quarters; 0 is empty
//! ```
//!
//! The top-left cell of the root's SE quarter is (0, 1). A file with more than two states has no
//! leaves: its nodes go down to level 1, whose four numbers are states.

mod digest;
mod node_writer;
mod tree;
mod writer;

pub use digest::tree_digest;
use life_core::Board;
use tree::{LEAF_LEVEL, Tree};
pub(crate) use writer::write;

use crate::shared::b0_mark::{self, Writer};
use crate::shared::comments::Tagged;
use crate::shared::context::ReadContext;
use crate::shared::golly_grid::GollyRule;
use crate::shared::limits;
use crate::shared::scanner::{Scanner, is_line_end, starts_with_nocase};
use crate::{Place, Result};

/// More bytes than we ever write in the line of a node.
const MAX_NODE_BYTES: usize = 128;

pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<Board> {
    scanner.skip_whitespace()?;
    let (place, first) = (scanner.place(), scanner.short_line()?);
    if !starts_with_nocase(first, "[M2]") {
        return Err(place.expected("\"[M2]\"", first));
    }
    // A file that is truncated at the end of a line still parses, with the wrong node as its root.
    // This can be detected: we and Golly write no unused node, and we also write the root's level.
    let is_ours = starts_with_nocase(first, "[M2] (life ");
    let mut uses_every_node = is_ours || starts_with_nocase(first, "[M2] (golly ");
    let root_level = first
        .rsplit(|&byte| byte == b'=')
        .next()
        .and_then(|level| place.parse_number(level, "").ok());

    let (mut tree, mut golly_rule, mut generation) =
        (Tree::new(context.memory), GollyRule::default(), 0);
    let mut last_node = place;
    loop {
        scanner.skip_whitespace()?;
        let place = scanner.place();
        match scanner.peek()? {
            None => break,
            Some(b'#') => match context.comments.read_tagged(scanner)? {
                Tagged { tag: Some('R' | 'r'), text } => {
                    golly_rule = GollyRule::parse(&text, place)?
                }
                Tagged { tag: Some('G' | 'g'), text } => {
                    generation = place.parse_number(text.trim(), "the generation")?;
                }
                // A timeline has a root for each frame.
                Tagged { tag: None, text } if text.starts_with("FRAME") => {
                    uses_every_node = false;
                    context.leave_out("the timeline");
                }
                line => context.comments.keep_tagged(line),
            },
            Some(_) => {
                let ahead = scanner.ahead(MAX_NODE_BYTES)?;
                let lacks_line_end =
                    ahead.len() < MAX_NODE_BYTES && !ahead.iter().any(|&b| is_line_end(b));
                let line = scanner.short_line()?;
                add_node(&mut tree, line, &golly_rule, place)?;
                if is_ours && lacks_line_end && may_be_cut(line) {
                    return Err(scanner.place().truncated("its last line has no line ending"));
                }
                scanner.mark_progress();
                last_node = place;
            }
        }
    }

    let is_rootless = tree.has_unused_nodes()
        || tree.root_level() == LEAF_LEVEL && golly_rule.last_marked_state.is_none();
    if uses_every_node && is_rootless || is_ours && root_level != Some(tree.root_level()) {
        return Err(scanner.place().truncated("its last node is not the root of the others"));
    }
    context.is_huge = tree.is_huge();
    let board = tree.to_board().map_err(|error| last_node.board_error(error))?;
    context.drop_marks_of(&golly_rule);
    let (board, writer) =
        (golly_rule.apply_to(board)?, if is_ours { Writer::Ours } else { Writer::Other });
    Ok(b0_mark::apply(board, &mut context.comments.metadata, writer).with_generation(generation))
}

/// Whether the last number of a node is a prefix of one of its other numbers. If the file was
/// truncated inside that number, every node is still in use, so no other check would notice.
fn may_be_cut(line: &[u8]) -> bool {
    let mut quarters = line.split(|&byte| byte == b' ').skip(1);
    let last = line.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    quarters.any(|other| other.len() > last.len() && other.starts_with(last))
}

fn add_node(tree: &mut Tree, line: &[u8], rule: &GollyRule, place: Place) -> Result<()> {
    let malformed = |what| place.expected(what, line);
    if !line.first().is_some_and(u8::is_ascii_digit) {
        let cells = parse_leaf(line).ok_or_else(|| malformed("a leaf node of 8x8 . and *"))?;
        return tree.add_small(LEAF_LEVEL, cells, place);
    }

    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let mut numbers = [0; 5];
    for number in &mut numbers {
        let word = words.next().ok_or_else(|| malformed("a node of five numbers"))?;
        *number = place.parse_number(word, "a node")?;
    }
    let [level, quarters @ ..] = numbers;
    if words.next().is_some() {
        Err(malformed("a node of five numbers"))
    } else if level == 1 && rule.last_marked_state.is_none() {
        Err(place.invalid("files with more than two states are not supported"))
    } else if level == 1 {
        let mut cells = 0;
        for (state, bit) in quarters.into_iter().zip([0, 1, 8, 9]) {
            cells |=
                u64::from(rule.is_alive(state).map_err(|problem| place.invalid(problem))?) << bit;
        }
        tree.add_small(1, cells, place)
    } else if level == 0 || level <= LEAF_LEVEL.into() && rule.last_marked_state.is_none() {
        Err(malformed("a node of level 4 or more"))
    } else if level > limits::MACROCELL_LEVEL {
        Err(place.too_large(format!("a node is nested over {} deep", limits::MACROCELL_LEVEL)))
    } else {
        tree.add_branch(level as u32, quarters, place)
    }
}

fn parse_leaf(line: &[u8]) -> Option<u64> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for &symbol in line {
        if symbol == b'$' {
            (x, y) = (0, y + 1);
        } else if x < 8 && y < 8 && (symbol == b'.') | (symbol == b'*') {
            cells |= u64::from(symbol == b'*') << (8 * y + x);
            x += 1;
        } else {
            return None;
        }
    }
    Some(cells)
}
