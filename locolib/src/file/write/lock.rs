//! Makes the writers of one folder take turns.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

/// How long a writer waits for its turn. A turn is usually shorter than a millisecond.
const PATIENCE: Duration = Duration::from_secs(30);

/// The right to change a folder's files, until it is dropped. The system takes it from a program that dies.
#[derive(Debug)]
pub(super) struct FolderLock {
    path: PathBuf,
    _held: Handle,
}

impl FolderLock {
    pub fn take(folder: &Path) -> io::Result<Self> {
        let (path, began) = (folder.join(".locolib.lock"), Instant::now());
        loop {
            // Another user's lock file may be only readable, which is enough to lock it.
            let file = File::options().append(true).read(true).create(true).open(&path);
            let file = file.or_else(|error| File::open(&path).map_err(|_| error))?;
            // Where the file system has no locks, writers go ahead, and still check for changes.
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                // The last holder removes the file, and a lock on a removed file keeps nobody out.
                let held = Handle::from_file(file)?;
                if Handle::from_path(&path).is_ok_and(|named| named == held) {
                    return Ok(Self { path, _held: held });
                }
            }
            if began.elapsed() > PATIENCE {
                return Err(io::Error::other(format!("another program holds {}", path.display())));
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // One that stays does no harm: the next writer uses it.
        let _ = fs::remove_file(&self.path);
    }
}
