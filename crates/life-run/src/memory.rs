//! How much memory this process can take without being killed for it.

use std::fs;
use std::path::Path;

use life_core::MemoryBudget;
use sysinfo::{MemoryRefreshKind, System};

/// What is free now, in the machine and in any container.
pub fn budget() -> MemoryBudget {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let room = room_in_machine()
        .into_iter()
        .chain(room_in_container(&groups, Path::new("/sys/fs/cgroup")));
    // Page tables, thread stacks and buffers come out of the same memory.
    room.min().map_or(MemoryBudget::UNLIMITED, |room| MemoryBudget::bytes(room - room / 16))
}

fn room_in_machine() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // It gives 0 where it cannot tell.
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// The least room under the limit of any Linux control group that holds this process.
///
/// `sysinfo` looks only at the root group, and counts as used the file cache, which is given back.
fn room_in_container(groups: &str, root: &Path) -> Option<u64> {
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit_file, used_key) = if controllers.is_empty() {
            (root.to_owned(), "memory.max", "anon ")
        } else if controllers.split(',').any(|name| name == "memory") {
            (root.join("memory"), "memory.limit_in_bytes", "total_rss ")
        } else {
            return None;
        };
        let room_in = |group: &Path| {
            let read = |file| fs::read_to_string(root.join(group).join(file)).ok();
            let limit: u64 = read(limit_file)?.trim().parse().ok()?;
            let stats = read("memory.stat").unwrap_or_default();
            let used = stats.lines().find_map(|line| line.strip_prefix(used_key)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(room_in).min()
    });
    rooms.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_decides() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("memory.max", "9000\n"),
            ("job/memory.max", "5000\n"),
            ("job/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "700\n"),
            ("memory/old/memory.stat", "rss 1\ntotal_rss 200\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let room = |groups| room_in_container(groups, root.path());
        assert_eq!(room("0::/job/step\n"), Some(4000));
        assert_eq!(room("0::/a/path/outside/the/container\n"), Some(9000));
        assert_eq!(room("5:cpu:/job\n4:memory:/old\n"), Some(500));
        assert_eq!(room(""), None);
    }
}
