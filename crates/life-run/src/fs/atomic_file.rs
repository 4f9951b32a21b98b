//! A file that is being written beside its target, and takes its place only when it is whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::{TempDir, TempPath};

use crate::fs::permissions;
use crate::sys::shutdown;

const PREFIX: &str = ".life-";
const SUFFIX: &str = ".tmp";

pub(crate) struct AtomicFile<'a> {
    target: &'a Path,
    pub file: File,
    /// `None` while the file has no name, so that not even a kill leaves it behind.
    name: Option<TempPath>,
}

impl<'a> AtomicFile<'a> {
    /// Checks that a draft could be made, and could take the place of the target.
    pub fn check(target: &'a Path) -> io::Result<()> {
        if !target.exists() {
            return Self::beside(target).map(drop);
        }
        // Renaming would replace even a file that is protected against writing.
        File::options().write(true).open(target)?;
        let refuse = |why| io::Error::other(format!("it cannot be replaced whole, since {why}"));
        Self::beside(target)
            .map_err(|error| refuse(format!("its folder takes no new file: {error}")))?;
        #[cfg(target_os = "linux")]
        if let Some(why) = why_pinned(target) {
            return Err(refuse(why.into()));
        }
        Ok(())
    }

    pub fn beside(target: &'a Path) -> io::Result<Self> {
        Self::with_permissions_of(target, target)
    }

    /// A draft for `target` with the permissions of `model`, if that is a file.
    pub fn with_permissions_of(model: &Path, target: &'a Path) -> io::Result<Self> {
        let (file, name) = match nameless::create(folder_of(target)) {
            Some(file) => (file, None),
            None => {
                let (file, name) = make_beside(target, PREFIX, |name| create(name, model))?;
                (file, Some(name))
            }
        };
        Self::like(model, target, file, name)
    }

    /// A draft that other processes can open, and its name.
    ///
    /// A kill leaves it behind, and it may be huge. So the name tells its target, and the next
    /// draft for that target removes it.
    pub fn shared_beside(target: &'a Path) -> io::Result<(Self, PathBuf)> {
        let hash = Sha256::digest(target.file_name().unwrap_or_default().as_encoded_bytes());
        let prefix = format!("{PREFIX}{hash:.16x}-");
        for entry in fs::read_dir(folder_of(target)).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(SUFFIX))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
        let (file, name) = make_beside(target, &prefix, |name| create(name, target))?;
        let path = folder_of(target).join(name.file_name().unwrap_or_default());
        Ok((Self::like(target, target, file, Some(name))?, path))
    }

    fn like(
        model: &Path,
        target: &'a Path,
        file: File,
        name: Option<TempPath>,
    ) -> io::Result<Self> {
        if let Some(name) = &name {
            shutdown::remove_on_leaving(name);
        }
        if let Some(old) = fs::metadata(model).ok().filter(fs::Metadata::is_file) {
            permissions::copy(model, &old, &file)?;
        }
        Ok(Self { target, file, name })
    }

    /// Puts the file, which must have been flushed to the disk, in place of the target.
    pub fn publish(self) -> io::Result<()> {
        let Self { target, file, name } = self;
        let name = match name {
            Some(name) => name,
            None => make_beside(target, PREFIX, |name| nameless::link(&file, name))?.1,
        };
        drop(file);
        name.persist(target).map_err(|failure| failure.error)?;
        // This makes the new name last through a power cut, where a folder can be flushed at all.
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

/// Waits until the file is on the disk, if its file system can tell. Some network ones cannot.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let is_unsupported = |error: &io::Error| {
            let unsupported =
                [Errno::INVAL, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY];
            Errno::from_io_error(error).is_some_and(|number| unsupported.contains(&number))
        };
        // On macOS, `sync_all` asks for more than `fsync` does, so that may still work.
        let fsync = || Ok(rustix::fs::fsync(file)?);
        let synced = file
            .sync_all()
            .or_else(|error| if is_unsupported(&error) { fsync() } else { Err(error) });
        synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
    }
    #[cfg(not(unix))]
    file.sync_all()
}

/// Why a file that may be written cannot be renamed over, if it cannot.
#[cfg(target_os = "linux")]
fn why_pinned(target: &Path) -> Option<&'static str> {
    use rustix::fs::{AtFlags, CWD, Mode, StatxAttributes, StatxFlags};
    let look = |path| rustix::fs::statx(CWD, path, AtFlags::empty(), StatxFlags::BASIC_STATS).ok();
    let (file, folder, user) =
        (look(target)?, look(folder_of(target))?, rustix::process::geteuid());
    let is_sticky = Mode::from_raw_mode(folder.stx_mode.into()).contains(Mode::SVTX);
    if file.stx_attributes.contains(StatxAttributes::MOUNT_ROOT) {
        Some("it is a mount point; mount its folder")
    } else if is_sticky && ![0, file.stx_uid, folder.stx_uid].contains(&user.as_raw()) {
        Some("it belongs to another user, in a sticky folder")
    } else {
        None
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Calls `make` with a new name, which is deleted unless it is persisted. A file that is made by
/// hand gets the usual permissions.
fn make_beside<T>(
    target: &Path,
    prefix: &str,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let mut builder = tempfile::Builder::new();
    Ok(builder.prefix(prefix).suffix(SUFFIX).make_in(folder_of(target), make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod nameless {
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
mod nameless {
    use super::*;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
