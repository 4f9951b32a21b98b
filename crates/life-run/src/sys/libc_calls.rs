//! The calls to the C library that no crate wraps safely. This crate has no other `unsafe` code.

#![allow(unsafe_code)]

/// Whether the signal is set to be ignored, as `nohup` sets SIGHUP.
#[cfg(unix)]
pub fn is_signal_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`. With no new action, the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn is_signal_ignored(_: i32) -> bool {
    false
}

/// Makes all threads allocate from one heap. glibc would reserve 64 MiB of addresses for each.
#[cfg(target_os = "linux")]
pub(crate) fn share_one_heap() {
    #[cfg(target_env = "gnu")]
    // SAFETY: the call takes two numbers, and sets a limit under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
