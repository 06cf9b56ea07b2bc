//! Puts exports on the disk, in place of nothing but earlier ones.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use super::ExportError;
use super::recognise::{is_blank, kind_of, kind_of_start};
use crate::file::{FileError, Transaction, read_bytes};

/// A longer file is known by this much of its start, if it can be.
const START: usize = 1 << 20;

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
    replace(path, |file| Ok(file.write_all(bytes.as_ref()).map_err(|error| FileError::io("write", path, &error))?))
}

pub(super) fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    // A pipe or a device holds nothing to lose, and is not to be renamed over.
    if path.metadata().is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        let stream = File::options().write(true).open(path);
        return write(&mut stream.map_err(|error| FileError::io("write", path, &error))?);
    }
    let files = Transaction::default();
    files.add_with(path, write)?;
    Ok(files.commit()?)
}

/// Fails with [`ExportError::Foreign`] if [`write_file`] would not put `new` in place of the file at `path`.
#[doc(hidden)]
pub fn check_replaceable(path: &Path, new: &[u8]) -> Result<(), ExportError> {
    let is_as_long = |old: std::fs::Metadata| old.len() == new.len() as u64;
    if !path.is_file() || path.metadata().is_ok_and(is_as_long) && read_bytes(path).is_ok_and(|old| old == new) {
        return Ok(());
    }
    check_holds(path, new.get(..START).and_then(kind_of_start).or_else(|| kind_of(new)))
}

/// Fails unless `path` holds nothing, or an export of that kind.
pub(super) fn check_holds(path: &Path, kind: Option<&str>) -> Result<(), ExportError> {
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let length = File::open(path).and_then(|file| file.take(START as u64).read_to_end(&mut start));
    let mut old_kind = length.ok().filter(|&length| length == START).and_then(|_| kind_of_start(&start));
    if old_kind.is_none() {
        match read_bytes(path) {
            Ok(old) if is_blank(&old) => return Ok(()),
            old => old_kind = old.ok().and_then(|old| kind_of(&old)),
        }
    }
    let found = match old_kind {
        Some(_) if old_kind == kind => return Ok(()),
        Some(other) => format!("it holds another kind of export ({other})"),
        None if crate::Project::load(path).is_ok() => "it is a project".into(),
        None => "it is not an earlier export".into(),
    };
    Err(ExportError::Foreign { file: path.into(), found })
}
