//! What is timed: 50% soups of seed 0, each with the digest that it must end on.
//!
//! The digests come from the [`plain`](crate::plain) stepper. `-- --digests` works them out again.

use life_core::{Board, Edges};

#[derive(Clone, Copy)]
pub struct Workload {
    pub width: u64,
    pub height: u64,
    pub edges: Edges,
    pub rule: &'static str,
    pub generations: u64,
    pub digest: &'static str,
}

impl Workload {
    /// About 200 billion cell updates, and at least 64 generations.
    const fn new(width: u64, height: u64, digest: &'static str) -> Self {
        let generations = 200_000_000_000 / (width * height);
        let generations = if generations < 64 { 64 } else { generations };
        Self { width, height, edges: Edges::Dead, rule: "B3/S23", generations, digest }
    }

    pub fn board(&self) -> Board {
        let soup = Board::soup(self.width, self.height, 0.5, 0).unwrap();
        soup.with_edges(self.edges).with_rule(self.rule.parse().unwrap())
    }

    pub fn cells(&self) -> f64 {
        (self.width * self.height) as f64
    }

    pub fn name(&self) -> String {
        let mut name = format!("{}x{}", self.width, self.height);
        if self.edges != Edges::Dead {
            name += &format!(" {}", self.edges);
        }
        if self.rule != "B3/S23" {
            name += &format!(" {}", self.rule);
        }
        name
    }
}

pub const SQUARE_512: Workload =
    Workload::new(512, 512, "be4588c34769d7f0328de730d9a01afb29dd5108a56735d6eee7f6291bd6a137");
pub const SQUARE_4096: Workload =
    Workload::new(4096, 4096, "ca0e6bdba07a403cdad83b3baba9af7372f473557840d165fc007cb8bc6eebf9");
pub const SQUARE_16384: Workload = Workload::new(
    16_384,
    16_384,
    "5a4a8a15b0dd9f2a07d46e7dfa1d62a3050576c0bbf66f1eb19cdad2e6eca5e3",
);

/// Timed on one thread.
pub const SHAPES: [Workload; 12] = [
    SQUARE_4096,
    SQUARE_512,
    Workload::new(1024, 1024, "abfb252ca108555c0ffc5d3d5ebe63088fe5662a3c25bfd839fde9228c9ebf07"),
    SQUARE_16384,
    Workload::new(
        65_536,
        65_536,
        "4928fb130a22a8b27d31f40307a83a1fec371b2823c9e7f9197d5bcde238e910",
    ),
    Workload::new(6007, 2999, "6889dd10345d281048db61e9993d51cc15e657f5278d8dc15648b03bc50fb88d"),
    Workload {
        edges: Edges::Wrap,
        ..Workload::new(
            6007,
            2999,
            "8f5b42a31eabdd45bfad85c2cbe0002205ed18b8ee9d01b3888b5420d9a93b74",
        )
    },
    Workload {
        rule: "B3578/S24678",
        ..Workload::new(
            4096,
            4096,
            "4f7ff36b01b572b52c18589507d42383957c4dfad8cafe7976203a00ccebe7ca",
        )
    },
    Workload::new(64, 64, "007e84e274526ba0c0ecc811f6d9e13d092e97c11c8241aa73f58fbb9b10708c"),
    Workload::new(250, 250, "8f9f2c9691a430b27d9df4a0e593177433a45e52ed020331c9e274a0213d4b0a"),
    Workload::new(
        100,
        1_000_000,
        "a4cf37e0d6a350f83d412c96e22eff07c08d9eaf69534392f00ed5429f6d9d9b",
    ),
    Workload::new(
        3_000_000,
        100,
        "ad8d50f49ef4f7dd355f5837ff1ed0e376c9fbfbde9e1773349fe11c630ec897",
    ),
];

/// Run once, for its peak memory.
pub const LARGEST: Workload = Workload {
    generations: 40,
    ..Workload::new(
        131_072,
        131_072,
        "87283930a475b025959ae06240ba11ba2bdeb0164331c1a95e2d92499df55ba0",
    )
};
