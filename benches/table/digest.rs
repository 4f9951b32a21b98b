//! A board's digest from its packed rows, worked out apart from `life_formats::digest`.

use sha2::{Digest, Sha256};

pub struct Hasher {
    sha: Sha256,
    row_bytes: usize,
    bytes: Vec<u8>,
}

impl Hasher {
    pub fn new(width: u64, height: u64) -> Self {
        let sha = Sha256::new_with_prefix(format!("P4\n{width} {height}\n"));
        Self { sha, row_bytes: width.div_ceil(8) as usize, bytes: Vec::new() }
    }

    pub fn add_row(&mut self, words: &[u64]) {
        self.bytes.clear();
        self.bytes.extend(words.iter().flat_map(|word| word.reverse_bits().to_be_bytes()));
        self.sha.update(&self.bytes[..self.row_bytes]);
    }

    pub fn finish(self) -> String {
        format!("{:x}", self.sha.finalize())
    }
}
