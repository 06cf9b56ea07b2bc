//! The hidden folder in which new contents wait.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::lock::FolderLock;

const PREFIX: &str = ".locolib-";
const SUFFIX: &str = ".tmp";
/// The file that its program keeps locked for as long as it lives.
const OWNER: &str = "owner";

/// It lies inside the folder that is written, because a rename cannot leave a file system.
#[derive(Debug)]
pub(super) struct Scratch {
    _owner: File,
    folder: TempDir,
    names: u64,
}

impl Scratch {
    /// Makes one in `parent`, and removes those of programs that have died.
    pub fn new(parent: &Path) -> io::Result<Self> {
        let _lock = FolderLock::take(parent)?;
        for entry in parent.read_dir().into_iter().flatten().flatten() {
            let is_scratch = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
            if entry.file_name().to_str().is_some_and(is_scratch) && is_abandoned(&entry.path()) {
                // Another user's cannot be removed, and is no reason to fail.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let mut builder = tempfile::Builder::new();
        // The new contents of a private file stay private while they wait.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).suffix(SUFFIX).tempdir_in(parent)?;
        let owner = File::create_new(folder.path().join(OWNER))?;
        // Where this fails, nobody else can lock it either, and so nobody takes it for abandoned.
        let _ = owner.try_lock();
        Ok(Self { _owner: owner, folder, names: 0 })
    }

    /// A path in it that is not yet used.
    pub fn next_name(&mut self) -> PathBuf {
        self.names += 1;
        self.folder.path().join(format!("{}.new", self.names))
    }
}

fn is_abandoned(scratch: &Path) -> bool {
    match File::options().write(true).open(scratch.join(OWNER)) {
        Ok(owner) => owner.try_lock().is_ok(),
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}
