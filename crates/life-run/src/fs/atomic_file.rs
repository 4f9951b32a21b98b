use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::{TempDir, TempPath};

use super::paths::folder_of;
use super::permissions;
use crate::sys::shutdown;

const PREFIX: &str = ".life-";
const SUFFIX: &str = ".tmp";

/// A file that replaces its target when it is persisted, and is deleted otherwise.
pub struct AtomicFile<'a> {
    target: &'a Path,
    pub file: File,
    /// `None` if the file has no name yet, so that not even a kill leaves it behind.
    name: Option<TempPath>,
}

impl<'a> AtomicFile<'a> {
    /// Checks that a temporary file could be created, and renamed over the target.
    pub(crate) fn check(target: &'a Path) -> io::Result<()> {
        if !target.exists() {
            return Self::new(target).map(drop);
        }
        // Renaming would replace even a file that is protected against writing.
        File::options().write(true).open(target)?;
        let refuse = |why| io::Error::other(format!("it cannot be replaced whole, since {why}"));
        Self::new(target)
            .map_err(|error| refuse(format!("its folder takes no new file: {error}")))?;
        #[cfg(target_os = "linux")]
        if let Some(why) = rename_obstacle(target) {
            return Err(refuse(why.into()));
        }
        Ok(())
    }

    pub(crate) fn new(target: &'a Path) -> io::Result<Self> {
        Self::with_permissions_of(target, target)
    }

    /// A file for `target` with the permissions of `model`, if that is a file.
    pub(crate) fn with_permissions_of(model: &Path, target: &'a Path) -> io::Result<Self> {
        let (file, name) = match unnamed::create(folder_of(target)) {
            Some(file) => (file, None),
            None => {
                let (file, name) = with_temp_name(target, PREFIX, |name| create(name, model))?;
                (file, Some(name))
            }
        };
        Self { target, file, name }.set_up(model)
    }

    /// A file that other processes can open, and its path.
    ///
    /// A kill leaves such a file behind, and it may be huge. So its name has a hash of the target's
    /// name, and the next call for that target removes it.
    pub fn shared(target: &'a Path) -> io::Result<(Self, PathBuf)> {
        let hash = Sha256::digest(target.file_name().unwrap_or_default().as_encoded_bytes());
        let prefix = format!("{PREFIX}{hash:.16x}-");
        for entry in fs::read_dir(folder_of(target)).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(SUFFIX))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
        let (file, name) = with_temp_name(target, &prefix, |name| create(name, target))?;
        let path = folder_of(target).join(name.file_name().unwrap_or_default());
        Ok((Self { target, file, name: Some(name) }.set_up(target)?, path))
    }

    fn set_up(self, model: &Path) -> io::Result<Self> {
        if let Some(name) = &self.name {
            shutdown::remove_on_exit(name);
        }
        if let Some(old) = fs::metadata(model).ok().filter(fs::Metadata::is_file) {
            permissions::copy(model, &old, &self.file)?;
        }
        Ok(self)
    }

    /// Renames the file over the target. It must have been synced to the disk.
    pub(crate) fn persist(self) -> io::Result<()> {
        let Self { target, file, name } = self;
        let name = match name {
            Some(name) => name,
            None => with_temp_name(target, PREFIX, |name| unnamed::link(&file, name))?.1,
        };
        drop(file);
        name.persist(target).map_err(|failure| failure.error)?;
        // Syncing the folder, where that is possible, makes the rename survive a power cut.
        let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Creates a file. If `model` exists, the new file is private until it gets those permissions.
fn create(name: &Path, model: &Path) -> io::Result<File> {
    let mut options = File::options();
    if model.is_file() {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(name)
}

/// A temporary folder that only this user can look into.
pub fn private_temp_dir() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("life-").tempdir()
}

/// What stops a rename over this file, though the user may write to it.
#[cfg(target_os = "linux")]
fn rename_obstacle(target: &Path) -> Option<&'static str> {
    use rustix::fs::{AtFlags, CWD, Mode, StatxAttributes, StatxFlags};
    let stat = |path| rustix::fs::statx(CWD, path, AtFlags::empty(), StatxFlags::BASIC_STATS).ok();
    let (file, folder, user) =
        (stat(target)?, stat(folder_of(target))?, rustix::process::geteuid());
    let is_sticky = Mode::from_raw_mode(folder.stx_mode.into()).contains(Mode::SVTX);
    if file.stx_attributes.contains(StatxAttributes::MOUNT_ROOT) {
        Some("it is a mount point; mount its folder")
    } else if is_sticky && ![0, file.stx_uid, folder.stx_uid].contains(&user.as_raw()) {
        Some("it belongs to another user, in a sticky folder")
    } else {
        None
    }
}

/// Calls `make` with an unused name beside `target`. That name is deleted unless it is persisted.
/// `make` creates the file, because one that `tempfile` created would always be private.
fn with_temp_name<T>(
    target: &Path,
    prefix: &str,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let mut builder = tempfile::Builder::new();
    Ok(builder.prefix(prefix).suffix(SUFFIX).make_in(folder_of(target), make)?.into_parts())
}

/// Files that have no name until they are complete: Linux's `O_TMPFILE`.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    /// `None` if the file system cannot do it, or the file could not be given a name later.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        path_of(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
