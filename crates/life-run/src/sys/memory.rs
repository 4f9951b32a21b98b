//! How much memory this process can take without being killed for it.

use std::fs;
use std::path::Path;

use life_core::MemoryBudget;
use sysinfo::{MemoryRefreshKind, System};

/// The memory that is free now: in the machine, in any container, and under any `ulimit`.
pub fn free_memory() -> MemoryBudget {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let in_container = room_in_container(&groups, Path::new("/sys/fs/cgroup"));
    let room = [room_in_machine(), in_container, room_under_ulimit()].into_iter().flatten().min();
    // Page tables, thread stacks and buffers come out of the same memory.
    room.map_or(MemoryBudget::UNLIMITED, |room| MemoryBudget::bytes(room - room / 16))
}

/// Under `ulimit -v`, makes all threads share one heap, since a heap for each would use up the
/// limit. It must be called before any thread is started.
pub fn share_heap_if_limited() {
    #[cfg(target_os = "linux")]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        super::libc_calls::share_one_heap();
    }
}

fn room_in_machine() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // `sysinfo` gives 0 for a figure that it does not know.
    [system.available_memory(), system.total_memory()].into_iter().find(|&bytes| bytes > 0)
}

/// The room under `ulimit -v` and `ulimit -d`, less what it takes to save a board.
#[cfg(target_os = "linux")]
pub fn room_under_ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    const FOR_SAVING: u64 = 24 << 20;
    let room = |(resource, key): (Resource, &str)| {
        let limit = getrlimit(resource).current?;
        let used_kib = number_after(key, &fs::read_to_string("/proc/self/status").ok()?)?;
        let room = limit.saturating_sub(used_kib * 1024);
        // A small board needs less for saving, and should still run.
        Some(room.saturating_sub(FOR_SAVING).max(room / 64))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(room).min()
}

#[cfg(not(target_os = "linux"))]
pub fn room_under_ulimit() -> Option<u64> {
    None
}

/// The number on the line of `table` that begins with the word `key`.
fn number_after(key: &str, table: &str) -> Option<u64> {
    table.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|&word| word == key).and(words.next()?.parse().ok())
    })
}

/// The least room under the limit of any Linux control group that holds this process.
///
/// `sysinfo` will not do: it looks only at the root group, and counts the file cache as used,
/// though the kernel can reclaim that. Files in shared memory cannot be reclaimed, so they count.
fn room_in_container(groups: &str, root: &Path) -> Option<u64> {
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        // Past `memory.high` a process is not killed, but slowed almost to a stop.
        let (root, limit_files, used_keys): (_, &[_], _) = if controllers.is_empty() {
            (root.to_owned(), &["memory.max", "memory.high"], ["anon", "shmem"])
        } else if controllers.split(',').any(|name| name == "memory") {
            (root.join("memory"), &["memory.limit_in_bytes"], ["total_rss", "total_shmem"])
        } else {
            return None;
        };
        let room_in = |group: &Path| {
            let read = |file| fs::read_to_string(root.join(group).join(file)).ok();
            let limits =
                limit_files.iter().filter_map(|file| read(*file)?.trim().parse::<u64>().ok());
            let stats = read("memory.stat").unwrap_or_default();
            let used = used_keys.iter().filter_map(|key| number_after(key, &stats)).sum();
            Some(limits.min()?.saturating_sub(used))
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
            ("job/memory.stat", "anon_thp 7\nanon 600\nfile 3000\nshmem 400\n"),
            ("slow/memory.max", "max\n"),
            ("slow/memory.high", "3000\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "700\n"),
            ("memory/old/memory.stat", "rss 1\ntotal_rss 150\ntotal_shmem 50\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let room = |groups| room_in_container(groups, root.path());
        assert_eq!(room("0::/job/step\n"), Some(4000));
        assert_eq!(room("0::/a/path/outside/the/container\n"), Some(9000));
        assert_eq!(room("5:cpu:/job\n4:memory:/old\n"), Some(500));
        assert_eq!(room("0::/slow\n"), Some(3000));
        assert_eq!(room(""), None);
    }
}
