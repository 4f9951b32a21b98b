//! Making, loading and counting a large soup, as a whole process.

use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::boards::soup;
use crate::pairs::{Pairs, timer};

pub fn groups(pairs: &mut Pairs) {
    const LONG_RUN: u64 = 192;
    let side = pairs.scaled(32_768, 64);
    pairs.add("load-vs-generation", &side.to_string(), || {
        let life = life_testing::built("life-cli", "life");
        let run = move |generations: u64| -> Value {
            let flags = format!("--soup 0.5 --size {side}x{side} -n {generations} --engine dense");
            let output = Command::new(&life)
                .args(["run", "--threads", "1", "--json"])
                .args(flags.split(' '))
                .output();
            serde_json::from_slice(&output.unwrap().stdout).unwrap()
        };
        assert_eq!(run(0)["population"], soup(side, side, 0).population().unwrap());
        let load = run.clone();
        let generation = move |runs: u64| {
            let seconds = run(LONG_RUN)["seconds"].as_f64().unwrap();
            Duration::from_secs_f64(seconds / LONG_RUN as f64 * runs as f64)
        };
        (timer(move || load(0)), generation)
    });
}
