//! Getting at the binary of another package.

use std::path::PathBuf;
use std::process::Command;

/// Builds it beside this program: as a release if this is one, or else as the tests have it.
pub fn built(package: &str, binary: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "-p", package]);
    assert!(
        cargo.args((!cfg!(debug_assertions)).then_some("--release")).status().unwrap().success()
    );
    std::env::current_exe().unwrap().parent().unwrap().with_file_name(binary)
}
