use life_core::{Board, Rect};
use serde_json::Value;

use crate::data;

/// A board to time engines on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Workload {
    /// Its name, such as `soup-2048`. A name always means the same board.
    pub name: String,
    /// A short description.
    pub about: String,
    /// The board to start from. A soup takes no memory until it is loaded.
    pub board: Board,
    /// The generations at which the answer is known, in rising order. The last is the whole
    /// workload, and the others are for engines that are too slow for it.
    pub stops: Vec<Stop>,
}

/// A generation at which a [`Workload`]'s board is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The generation.
    pub generations: u64,
    /// The SHA-256 of the board as a binary PBM file with no comments, in hexadecimal, as
    /// `life_formats::digest` gives it. On the open plane it covers the live cells' bounding box.
    ///
    /// Among the [`far_workloads`], a box of 2³² cells or more has `life_formats::tree_digest`.
    pub digest: String,
}

/// The default workloads of `life bench`: sparse patterns, a torus that settles, and soups from
/// 8 KiB to 128 MiB.
pub fn workloads() -> Vec<Workload> {
    parse(include_str!("../data/workloads.jsonl"))
}

/// The long runs on the open plane that `life bench` also runs by default. Only HashLife can reach
/// their last stops. Their digests are of Golly's boards.
pub fn far_workloads() -> Vec<Workload> {
    parse(include_str!("../data/far-workloads.jsonl"))
}

/// The workloads that `life bench` runs only when they are named, because they take too long or too
/// much memory for most engines. More may be added, of any size.
pub fn extra_workloads() -> Vec<Workload> {
    parse(include_str!("../data/extra-workloads.jsonl"))
}

fn parse(lines: &str) -> Vec<Workload> {
    let stop = |stop: &Value| Stop {
        generations: data::number(&stop["generations"]),
        digest: data::parsed(&stop["digest"]),
    };
    let workload = |record: Value| Workload {
        name: data::parsed(&record["name"]),
        about: data::parsed(&record["about"]),
        board: board(&record).expect("a valid board"),
        stops: data::list(&record["stops"]).map(stop).collect(),
    };
    data::records(lines).map(workload).collect()
}

fn board(record: &Value) -> life_core::Result<Board> {
    let number = |key: &str| data::number(&record[key]);
    let (width, height) = (number("width"), number("height"));
    let board = match record["soup"].as_f64() {
        Some(density) => Board::soup(width, height, density, number("seed"))?,
        None => Board::from(data::grid(&record["pattern"]))
            .with_position(number("x") as i64, number("y") as i64)?
            .with_bounds(Rect::new(0, 0, width, height))?,
    };
    Ok(board.with_rule(data::parsed(&record["rule"])).with_edges(data::parsed(&record["edges"])))
}
