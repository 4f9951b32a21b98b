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
    if acl::copy(path, old, file, &new)? {
        return Ok(());
    }
    #[cfg(not(target_os = "linux"))]
    let _ = path;

    let mut mode = old.mode() & 0o7777;
    if new.gid() != old.gid() {
        // The members of this other group must get no more rights than other users had.
        let (group, others) = (mode >> 3 & 0o7, mode & 0o7);
        mode = (mode & !0o070) | (group & others) << 3;
    }
    // A file system with one mode for all its files, such as FAT, refuses any change.
    if new.mode() & 0o7777 == mode {
        return Ok(());
    }
    file.set_permissions(Permissions::from_mode(mode))
}

#[cfg(not(unix))]
pub(crate) fn copy(_: &Path, old: &Metadata, file: &File) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

/// Linux keeps a file's access control list in an attribute: a version, and then sorted entries.
#[cfg(target_os = "linux")]
mod acl {
    use std::collections::BTreeMap;
    use std::os::unix::fs::MetadataExt;

    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    use super::*;

    const ATTRIBUTE: &str = "system.posix_acl_access";
    const VERSION_BYTES: usize = 4;

    /// The tag of an entry, and the user or group that it names.
    type Subject = (u16, u32);
    const OWNER: Subject = (0x01, u32::MAX);
    const GROUP: Subject = (0x04, u32::MAX);
    const OTHERS: Subject = (0x20, u32::MAX);
    const NAMED_USER: u16 = 0x02;
    const NAMED_GROUP: u16 = 0x08;

    /// Copies the list, which sets the mode too, and returns whether there is one. If `file` has
    /// another owner or group, the old one gets an entry of its own.
    pub fn copy(path: &Path, old: &Metadata, file: &File, new: &Metadata) -> io::Result<bool> {
        const LARGEST_ATTRIBUTE: usize = 1 << 16;
        let mut list = vec![0; LARGEST_ATTRIBUTE];
        match getxattr(path, ATTRIBUTE, &mut list[..]) {
            Ok(length) => list.truncate(length),
            Err(Errno::NODATA | Errno::NOTSUP) => {
                // The new file may have inherited a list from its folder.
                let _ = fremovexattr(file, ATTRIBUTE);
                return Ok(false);
            }
            Err(error) => return Err(error.into()),
        }

        let entries = list.split_off(VERSION_BYTES);
        let parse = |&[a, b, c, d, id @ ..]: &[u8; 8]| {
            ((u16::from_le_bytes([a, b]), u32::from_le_bytes(id)), u16::from_le_bytes([c, d]))
        };
        let mut rights: BTreeMap<Subject, u16> = entries.as_chunks().0.iter().map(parse).collect();
        let [owner, group, others] =
            [OWNER, GROUP, OTHERS].map(|subject| rights.get(&subject).copied().unwrap_or(0));
        if new.uid() != old.uid() {
            rights.insert((NAMED_USER, old.uid()), owner);
        }
        if new.gid() != old.gid() {
            *rights.entry((NAMED_GROUP, old.gid())).or_default() |= group;
            rights.insert(GROUP, group & others);
        }

        for ((tag, id), rights) in rights {
            list.extend([tag, rights].map(u16::to_le_bytes).as_flattened());
            list.extend(id.to_le_bytes());
        }
        fsetxattr(file, ATTRIBUTE, &list, XattrFlags::empty())?;
        Ok(true)
    }
}
