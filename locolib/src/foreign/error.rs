//! Why an import changes nothing.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::file::FileError;

/// Something in an imported file that cannot be used as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Where it is, in the terms of the tool that made the file, such as "row 3, column `count`".
    /// It is empty if the fault concerns the whole file.
    pub place: String,
    /// What is wrong.
    pub message: String,
    /// What to do about it. It may be empty.
    pub remedy: String,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { place: String::new(), message: message.into(), remedy: remedy.into() }
    }

    /// Puts `place` before any that it has.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        let place = if self.place.is_empty() { place.to_string() } else { format!("{place}, {}", self.place) };
        Self { place, ..self }
    }

    /// As [`within`](Self::within), for a place that may be empty.
    #[cfg(feature = "import")]
    pub(crate) fn within_any(self, place: &str) -> Self {
        if place.is_empty() { self } else { self.within(place) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(&self.message)?;
        if !self.remedy.is_empty() {
            write!(f, "; {}", self.remedy)?;
        }
        Ok(())
    }
}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        let fault = Self::new(error.message, error.remedy);
        let fault = if error.path.0.is_empty() { fault } else { fault.within(error.path) };
        match error.position {
            Some(position) => fault.within(format_args!("line {}, column {}", position.line, position.column)),
            None => fault,
        }
    }
}

/// A file that cannot be imported. It prints one line for each fault.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportError {
    /// The file, unless the text came from elsewhere.
    pub file: Option<PathBuf>,
    /// The first faults: at least one, and at most [`MAX_FAULTS`](Self::MAX_FAULTS).
    pub faults: Vec<Fault>,
}

impl ImportError {
    /// Reading stops after this many faults.
    pub const MAX_FAULTS: usize = 20;

    pub(crate) fn in_file(self, file: Option<&Path>) -> Self {
        Self { file: file.map(Into::into), ..self }
    }

    /// An error if there are any `faults`.
    #[cfg(feature = "import")]
    pub(crate) fn check(mut faults: Vec<Fault>) -> Result<(), Self> {
        faults.truncate(Self::MAX_FAULTS);
        if faults.is_empty() { Ok(()) } else { Err(Self { file: None, faults }) }
    }
}

impl From<Fault> for ImportError {
    fn from(fault: Fault) -> Self {
        Self { file: None, faults: vec![fault] }
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| format!("{}: ", file.display())).unwrap_or_default();
        let lines: Vec<_> = self.faults.iter().map(|fault| format!("{file}{fault}")).collect();
        f.write_str(&lines.join("\n"))
    }
}

crate::problem::readable_error!(ImportError);
