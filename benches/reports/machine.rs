//! What Linux tells of the machine and of a process.

use life_fast::Backend;

pub fn description() -> String {
    let cpu = proc_field("/proc/cpuinfo", "model name").unwrap_or_else(|| "unknown".into());
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    format!("CPU: {cpu}, {threads} available, {}", Backend::widest().name())
}

/// The most memory that a process has held so far.
pub fn peak_bytes_of(process: u32) -> Option<f64> {
    let peak = proc_field(&format!("/proc/{process}/status"), "VmHWM")?;
    Some(peak.trim_end_matches(" kB").parse::<f64>().ok()? * 1024.0)
}

fn proc_field(file: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let line = text.lines().find(|line| line.starts_with(name))?;
    Some(line.split_once(':')?.1.trim().to_owned())
}
