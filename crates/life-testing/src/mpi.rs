//! Starting a job on this machine alone.

use std::process::Command;

/// Open MPI's launcher, as root and with more ranks than CPUs. It says nothing of its own.
pub const MPIRUN: &str =
    "mpirun --quiet --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader";

/// Runs one shell command where there is only a loopback device, since MPI listens on every
/// interface. A hang ends in status 124.
pub fn off_the_network(command: &str) -> Command {
    let mut unshare = Command::new("unshare");
    unshare.args((!rustix::process::geteuid().is_root()).then_some("--map-root-user"));
    let script = format!("ip link set lo up && exec timeout --kill-after 5 300 {command}");
    unshare.args(["--net", "sh", "-c", &script]);
    unshare
}
