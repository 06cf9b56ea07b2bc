//! Why a file could not be read or written.

use std::path::PathBuf;
use std::{fmt, io};

use crate::problem::Path;

/// A place in a text. Both numbers count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Position {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// The position of the byte at `offset`.
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        Self::START.after(&text[..text.floor_char_boundary(offset)])
    }

    /// Where `text` ends if it begins here.
    pub(super) fn after(self, text: &str) -> Self {
        let (column, last_line) = text.rsplit_once('\n').map_or((self.column, text), |(_, last)| (1, last));
        Self { line: self.line + text.matches('\n').count(), column: column + last_line.chars().count() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A file that could not be read or written. It prints as `file:line:column: path: message; remedy`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The file, unless the text came from elsewhere.
    pub file: Option<PathBuf>,
    /// Where in the text, if the fault is in the text.
    pub position: Option<Position>,
    /// Where in the data. It is empty if the fault concerns the whole file.
    pub path: Path,
    /// What is wrong.
    pub message: String,
    /// What to do about it. It may be empty.
    pub remedy: Box<str>,
}

impl FileError {
    pub(crate) fn new(message: impl Into<String>, remedy: impl Into<Box<str>>) -> Self {
        Self { file: None, position: None, path: Path::default(), message: message.into(), remedy: remedy.into() }
    }

    /// `action` is "read" or "write".
    pub(crate) fn io(action: &str, file: &std::path::Path, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            io::ErrorKind::NotFound => "check the path",
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                "check the permissions of the file and of its folder"
            }
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space and try again",
            io::ErrorKind::IsADirectory => "name a file, not a folder",
            _ => "",
        };
        Self::new(format!("cannot {action} it: {error}"), remedy).in_file(file)
    }

    /// For a save that would undo another program's.
    #[cfg(feature = "save")]
    pub(crate) fn changed(file: &std::path::Path) -> Self {
        Self::new("another program has changed it since it was read", "nothing was saved; try again").in_file(file)
    }

    pub(crate) fn in_file(self, file: &std::path::Path) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some(position)) => write!(f, "{}:{position}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(Position { line, column })) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        if !self.path.0.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)?;
        if !self.remedy.is_empty() {
            write!(f, "; {}", self.remedy)?;
        }
        Ok(())
    }
}

crate::problem::readable_error!(FileError);
