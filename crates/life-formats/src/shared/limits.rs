//! Size limits, beyond which a file is assumed to be a mistake. `docs/formats.md` lists them.
//!
//! A limit on reading may rise but never fall, since saved files must stay readable. The writers
//! refuse whatever the readers would.

pub(crate) const MIB: u64 = 1 << 20;
pub(crate) const GIB: u64 = 1 << 30;

/// A line that is parsed whole: a header, a macrocell node or a pair of coordinates.
pub(crate) const LINE_BYTES: usize = 4096;

/// Consecutive bytes of input with no cell in them.
pub(crate) const BYTES_WITHOUT_CELLS: u64 = 64 * MIB;

/// All the comments of a file, with [`COMMENT_OVERHEAD`] for each line.
pub(crate) const COMMENT_BYTES: u64 = 48 * MIB;
pub(crate) const COMMENT_OVERHEAD: u64 = 32;

/// The whole input, unless it is binary PBM.
pub(crate) const TEXT_BYTES: u64 = 1024 * GIB;

/// The cells that a PBM file declares.
pub(crate) const PBM_CELLS: u64 = 1 << 48;

/// The text that this much gzip data may decompress to.
pub(crate) fn decompressed_bytes(compressed: u64) -> u64 {
    compressed.saturating_mul(256).saturating_add(GIB)
}
pub(crate) const DECOMPRESSED_BYTES_IN_WORDS: &str = "1 GiB plus 256 times its own size";

/// The side of a macrocell node is at most 2 to this power.
pub(crate) const MACROCELL_LEVEL: u64 = 100;

/// The 8×8 blocks with live cells beyond which a macrocell file of this many nodes is
/// [huge](crate::Pattern::is_huge). That decides a checkpoint's hash, so it must never change.
pub(crate) fn macrocell_blocks(nodes: u64) -> u64 {
    (1 << 26) + 64 * nodes
}

/// The cells, dead ones included, in a text format that writes every cell.
pub(crate) const TEXT_CELLS: u64 = 1 << 36;

/// The live cells that are written as Life 1.05 or 1.06.
pub(crate) const LISTED_CELLS: u64 = 1 << 32;

/// The most live cells that are written as RLE from a tree of this many bytes.
pub(crate) fn rle_cells_of_tree(tree_bytes: u64) -> u64 {
    LISTED_CELLS.saturating_add(tree_bytes.saturating_mul(1024))
}

/// The non-empty block rows in one band of a Life 1.05 or macrocell file. The writer holds them
/// all in memory.
pub(crate) const BAND_BLOCK_ROWS: u64 = 1 << 23;

/// An output that is larger than this is a mistake...
pub(crate) const LARGE_OUTPUT_BYTES: u64 = 4 * GIB;

/// ...if it also takes more than this for each live cell.
pub(crate) const OUTPUT_BYTES_PER_LIVE_CELL: u64 = 1024;
