//! Getting at the binary of another package.

use std::path::PathBuf;
use std::process::Command;

/// Builds it beside this program: as a release if this is one, or else as the tests have it.
///
/// `.ci/run` has built it already, and says so in `LIFE_PROGRAMS_ARE_BUILT`.
pub fn built(package: &str, binary: &str) -> PathBuf {
    if std::env::var_os("LIFE_PROGRAMS_ARE_BUILT").is_none() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "-p", package]);
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        assert!(cargo.status().unwrap().success());
    }
    std::env::current_exe().unwrap().parent().unwrap().with_file_name(binary)
}
