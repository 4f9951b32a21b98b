//! Whole boards against Golly, an independent engine.
//!
//! It needs Debian's `golly` package: `cargo test -p life-fast --test golly -- --ignored`.

mod bgolly;
mod collection;
mod patterns;
mod random;
