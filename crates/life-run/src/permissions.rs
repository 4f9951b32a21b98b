//! Giving a new file the owner, group and rights of the file that it replaces.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Gives `file` the access rights of the file at `path`, whose metadata is `old`.
#[cfg(unix)]
pub(crate) fn copy(path: &Path, old: &Metadata, file: &File) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Any member may set the group, but only root may give a file away.
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
    let new = file.metadata()?;

    #[cfg(target_os = "linux")]
    acl::copy(path, file, Some(old.uid()).filter(|&owner| owner != new.uid()))?;
    #[cfg(not(target_os = "linux"))]
    let _ = path;

    let mut mode = old.mode() & 0o7777;
    if new.gid() != old.gid() {
        // The members of this other group must get no more than strangers had.
        mode &= !0o070 | (mode & 0o007) << 3;
    }
    // A file system with one mode for all its files, such as FAT, refuses any change.
    if file.metadata()?.mode() & 0o7777 == mode {
        return Ok(());
    }
    file.set_permissions(Permissions::from_mode(mode))
}

#[cfg(not(unix))]
pub(crate) fn copy(_: &Path, old: &Metadata, file: &File) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

/// Linux keeps a file's access control list in an attribute: a version, and then sorted entries of
/// a tag, the rights and a user or group.
#[cfg(target_os = "linux")]
mod acl {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    use super::*;

    const ATTRIBUTE: &str = "system.posix_acl_access";
    const VERSION_BYTES: usize = 4;
    const NAMED_USER: u16 = 2;

    /// Copies the list. A `former_owner` gets an entry with the rights that it had as the owner.
    pub fn copy(path: &Path, file: &File, former_owner: Option<u32>) -> io::Result<()> {
        const LARGEST_ATTRIBUTE: usize = 1 << 16;
        let mut list = vec![0; LARGEST_ATTRIBUTE];
        match getxattr(path, ATTRIBUTE, &mut list[..]) {
            Ok(length) => list.truncate(length),
            Err(Errno::NODATA | Errno::NOTSUP) => {
                // The new file may have inherited a list from its folder.
                let _ = fremovexattr(file, ATTRIBUTE);
                return Ok(());
            }
            Err(error) => return Err(error.into()),
        }
        if let Some(user) = former_owner {
            list = with_owner_named(&list, user);
        }
        Ok(fsetxattr(file, ATTRIBUTE, &list, XattrFlags::empty())?)
    }

    fn with_owner_named(list: &[u8], user: u32) -> Vec<u8> {
        let (version, entries) = list.split_at(VERSION_BYTES);
        let mut entries = entries.as_chunks::<8>().0.to_vec();
        let key =
            |&[a, b, _, _, id @ ..]: &[u8; 8]| (u16::from_le_bytes([a, b]), u32::from_le_bytes(id));
        // The first entry is the owner's.
        let mut named = entries[0];
        named[..2].copy_from_slice(&NAMED_USER.to_le_bytes());
        named[4..].copy_from_slice(&user.to_le_bytes());
        entries.retain(|entry| key(entry) != key(&named));
        entries.push(named);
        entries.sort_by_key(key);
        [version, entries.as_flattened()].concat()
    }
}
