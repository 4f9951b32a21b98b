use std::process::Command;

/// Open MPI's launcher, allowed to run as root and with more ranks than CPUs, and kept quiet.
pub const MPIRUN: &str =
    "mpirun --quiet --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader";

/// Wraps one shell command in a network namespace that has only a loopback device, since MPI
/// listens on every interface. A command that hangs is killed, with exit status 124.
pub fn in_private_network(command: &str) -> Command {
    let mut unshare = Command::new("unshare");
    unshare.args((!rustix::process::geteuid().is_root()).then_some("--map-root-user"));
    let script = format!("ip link set lo up && exec timeout --kill-after 5 300 {command}");
    unshare.args(["--net", "sh", "-c", &script]);
    unshare
}
