//! A board's digest: the SHA-256 of the board as a binary PBM file with no comments.

use life_core::{Rect, Simulation, Window};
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

pub fn of_simulation(sim: &dyn Simulation) -> String {
    let bounds = sim.bounds();
    let height = ((1 << 23) / bounds.width).max(1);
    let mut hasher = Hasher::new(bounds.width, bounds.height);
    for y in bounds.rows().step_by(height as usize) {
        let mut window = Window::new(Rect { y, height, ..bounds }.intersection(bounds)).unwrap();
        sim.read_window(&mut window);
        window.area().rows().for_each(|y| hasher.add_row(window.row(y)));
    }
    hasher.finish()
}
