//! Puts exported text on the disk.

use std::path::Path;

use crate::Project;
use crate::file::{FileError, StagedFile};

/// Writes a file whole or not at all. It replaces any file but a project, which a slip of the name must not cost.
pub fn write_file(path: impl AsRef<Path>, text: &str) -> Result<(), FileError> {
    stage(path.as_ref(), text)?.commit()
}

pub(super) fn stage(path: &Path, text: &str) -> Result<StagedFile, FileError> {
    let is_project = |old: &Path| old.is_file() && crate::file::Syntax::of(old).is_ok() && Project::load(old).is_ok();
    if path.canonicalize().is_ok_and(|old| is_project(&old)) {
        return Err(FileError::new("it is a project, which would be lost", "write to another place").in_file(path));
    }
    StagedFile::new(path, text)
}
