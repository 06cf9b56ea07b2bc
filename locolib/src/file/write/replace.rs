//! Puts new contents in a file's place, and takes that back.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

/// New contents that are safely on the disk.
#[derive(Debug)]
pub(super) struct Staged {
    /// The file, as the user named it.
    pub path: PathBuf,
    /// The same, with its links followed.
    pub target: PathBuf,
    /// Where the contents wait.
    pub new: PathBuf,
}

/// How a change is taken back.
pub(super) enum WayBack {
    Remove,
    Rename,
    Rewrite,
}

impl Staged {
    pub fn put_in_place(&self) -> io::Result<WayBack> {
        let Some(old) = check_old(&self.target)? else {
            return fs::rename(&self.new, &self.target).map(|()| WayBack::Remove);
        };
        if can_stand_in(&self.new, &old)? {
            fs::set_permissions(&self.new, old.permissions())?;
            // Some file systems have no hard links.
            fs::hard_link(&self.target, self.kept()).or_else(|_| fs::copy(&self.target, self.kept()).map(drop))?;
            return fs::rename(&self.new, &self.target).map(|()| WayBack::Rename);
        }
        fs::copy(&self.target, self.kept())?;
        rewrite(&self.target, &self.new).inspect_err(|_| drop(self.put_back(WayBack::Rewrite)))?;
        Ok(WayBack::Rewrite)
    }

    pub fn put_back(&self, way: WayBack) -> io::Result<()> {
        match way {
            WayBack::Remove => fs::remove_file(&self.target),
            WayBack::Rename => fs::rename(self.kept(), &self.target),
            WayBack::Rewrite => rewrite(&self.target, &self.kept()),
        }
    }

    /// Where the old contents stay until the transaction is over.
    fn kept(&self) -> PathBuf {
        self.new.with_extension("old")
    }
}

/// Checks that the file at `target` may be written, if there is one.
pub(super) fn check_old(target: &Path) -> io::Result<Option<Metadata>> {
    match target.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(old) => File::options().write(true).open(target).map(|_| Some(old)),
    }
}

/// Gives `new` the owner of `old`, and tells whether a rename then loses nothing: neither that nor a hard link.
#[cfg(unix)]
fn can_stand_in(new: &Path, old: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, chown};
    let owner = |file: &Metadata| (file.uid(), file.gid());
    let has_owner = owner(&new.metadata()?) == owner(old);
    Ok(old.nlink() == 1 && (has_owner || chown(new, Some(old.uid()), Some(old.gid())).is_ok()))
}

#[cfg(not(unix))]
fn can_stand_in(_: &Path, _: &Metadata) -> io::Result<bool> {
    Ok(true)
}

/// Copies `source` into the file itself. It grows first, so that a full disk is met before any old byte is gone.
fn rewrite(target: &Path, source: &Path) -> io::Result<()> {
    let (mut source, mut file) = (File::open(source)?, File::options().write(true).open(target)?);
    let length = source.seek(io::SeekFrom::Start(file.seek(io::SeekFrom::End(0))?))?;
    io::copy(&mut source, &mut file)?;
    source.rewind()?;
    file.rewind()?;
    io::copy(&mut (&source).take(length), &mut file)?;
    file.set_len(source.metadata()?.len())?;
    file.sync_all()
}
