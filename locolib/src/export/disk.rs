//! Puts exports on the disk, in place of nothing but earlier ones.

use std::io::Write;
use std::path::Path;

use super::ExportError;
use super::recognise::{is_blank, kind_of};
use crate::file::{FileError, Transaction, read_bytes};

/// Writes an export whole or not at all.
///
/// It replaces only an empty file, or an earlier export of the same kind: a slip of the name must cost no work.
pub fn write_file(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), ExportError> {
    check_replaceable(path.as_ref(), bytes.as_ref())?;
    overwrite_file(path, bytes)
}

/// Like [`write_file`], but replaces any file.
pub fn overwrite_file(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), ExportError> {
    let path = path.as_ref();
    // A pipe or a device holds nothing to lose, and is not to be renamed over.
    if path.metadata().is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        let stream = std::fs::File::options().write(true).open(path);
        let written = stream.and_then(|mut stream| stream.write_all(bytes.as_ref()));
        return Ok(written.map_err(|error| FileError::io("write", path, &error))?);
    }
    Ok(Transaction::of(path, bytes)?.commit()?)
}

/// Fails with [`ExportError::Foreign`] if [`write_file`] would not put `new` in place of the file at `path`.
pub fn check_replaceable(path: &Path, new: &[u8]) -> Result<(), ExportError> {
    if !path.is_file() {
        return Ok(());
    }
    let old = read_bytes(path).ok();
    if old.as_ref().is_some_and(|old| old == new || is_blank(old)) {
        return Ok(());
    }
    let found = match old.and_then(|old| kind_of(&old)) {
        Some(kind) if kind_of(new) == Some(kind) => return Ok(()),
        Some(kind) => format!("it holds another kind of export ({kind})"),
        None if crate::Project::load(path).is_ok() => "it is a project".into(),
        None => "it is not an earlier export".into(),
    };
    Err(ExportError::Foreign { file: path.into(), found })
}
