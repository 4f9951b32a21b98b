use std::path::PathBuf;
use std::process::Command;

/// Builds `package` in the same profile as the running test or benchmark, and returns the path of
/// its `binary`. The build is skipped if `LIFE_PROGRAMS_ARE_BUILT` is set, as `.ci/run` sets it.
pub fn built(package: &str, binary: &str) -> PathBuf {
    if std::env::var_os("LIFE_PROGRAMS_ARE_BUILT").is_none() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "-p", package]).current_dir(env!("CARGO_MANIFEST_DIR"));
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        assert!(cargo.status().unwrap().success());
    }
    std::env::current_exe().unwrap().parent().unwrap().with_file_name(binary)
}
