//! Writing files whole or not at all, while other programs may be writing them too.

mod lock;
mod replace;
mod scratch;
mod stamp;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use self::lock::FolderLock;
use self::replace::{Staged, check_old};
use self::scratch::Scratch;
pub use self::stamp::Stamp;
use super::FileError;

/// Writes one file as a [`Transaction`] does, so that a crash or a full disk leaves the old file whole.
#[doc(hidden)]
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    Transaction::of(path, bytes)?.commit()
}

/// New contents for some files, of which all change or none. Dropping it leaves them as they were.
///
/// Symbolic links are followed. A file keeps its permissions, its owner and its hard links, and a read-only one is
/// refused. What a killed program left behind is removed by the next transaction in that folder.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// let files = locolib::file::Transaction::default();
/// files.add(folder.join("a.txt"), "one")?;
/// files.add(folder.join("b.txt"), "two")?;
/// assert!(!folder.join("a.txt").exists());
/// files.commit()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Transaction(Mutex<Pending>);

#[derive(Debug, Default)]
struct Pending {
    files: Vec<Staged>,
    /// By folder. Their order is the order of locking, so two transactions never wait for each other.
    scratches: BTreeMap<PathBuf, Scratch>,
}

impl Transaction {
    /// A transaction of one file.
    pub fn of(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<Self, FileError> {
        let transaction = Self::default();
        transaction.add(path, bytes).map(|()| transaction)
    }

    /// Writes `bytes` to the disk, where they wait to become the file `path`. Threads may add at once.
    pub fn add(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        let path = path.as_ref();
        self.add_with(path, |file| file.write_all(bytes.as_ref()).map_err(|error| FileError::io("write", path, &error)))
    }

    /// Like [`add`](Self::add), for contents that are written as they are made. The file has no buffer.
    pub(crate) fn add_with<E: From<FileError>>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let failed = |error| FileError::io("write", path, &error);
        let staged = self.stage(path).map_err(failed)?;
        let mut file = std::fs::File::create_new(&staged.new).map_err(failed)?;
        write(&mut file)?;
        file.sync_all().map_err(failed)?;
        self.pending().files.push(staged);
        Ok(())
    }

    /// Changes every file, in the order that they were added. If one cannot be changed, the others are put back.
    pub fn commit(self) -> Result<(), FileError> {
        self.commit_if(|| Ok(()))
    }

    /// Commits if `check` passes. No other transaction changes these files between the two.
    pub fn commit_if<E: From<FileError>>(self, check: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let Pending { files, scratches } = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let lock = |folder: &PathBuf| FolderLock::take(folder).map_err(|error| FileError::io("write", folder, &error));
        let _locks: Vec<_> = scratches.keys().map(lock).collect::<Result<_, _>>()?;
        check()?;
        let mut done = Vec::new();
        for file in &files {
            match file.put_in_place() {
                Ok(way_back) => done.push((file, way_back)),
                Err(error) => {
                    let mut error = FileError::io("write", &file.path, &error);
                    for (file, way_back) in done.into_iter().rev() {
                        if let Err(cause) = file.put_back(way_back) {
                            error.message += &format!(", and {} has changed ({cause})", file.path.display());
                        }
                    }
                    return Err(error.into());
                }
            }
        }
        Ok(())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Finds a place for the new contents of `path`.
    fn stage(&self, path: &Path) -> io::Result<Staged> {
        let (folder, target) = resolve(path)?;
        check_old(&target)?;
        let new = match self.pending().scratches.entry(folder) {
            Entry::Occupied(known) => known.into_mut().next_name(),
            Entry::Vacant(place) => {
                let scratch = Scratch::new(place.key())?;
                place.insert(scratch).next_name()
            }
        };
        Ok(Staged { path: path.into(), target, new })
    }
}

/// The folder and the file that `path` leads to. Unlike `canonicalize`, this also finds one that does not exist yet.
fn resolve(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else {
            return Ok((path.parent().unwrap_or(&path).canonicalize()?, path));
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
