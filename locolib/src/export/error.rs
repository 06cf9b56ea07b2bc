//! Why an export failed.

use crate::file::FileError;
use crate::level::Failure;
use crate::problem::Problems;

/// Why an export failed. No file has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The format has no place for levels, or for missions.
    #[error("the format `{format}` holds no {what}; use one of {others}")]
    Unsupported {
        /// The name of the format that was asked for.
        format: &'static str,
        /// "levels" or "missions".
        what: &'static str,
        /// The formats that do.
        others: String,
    },
    /// An option is out of range, or a frozen level was damaged by an edit.
    #[error("{0}")]
    Invalid(String),
    /// The project has errors.
    #[error(transparent)]
    Problems(#[from] Problems),
    /// A seed gave no level.
    #[error(transparent)]
    Generation(#[from] Box<Failure>),
    /// The export would replace a file that is not an earlier one of its kind.
    #[error("{}: {found}, and would be lost", file.display())]
    Foreign {
        /// The file.
        file: std::path::PathBuf,
        /// What it is, such as "it is a project".
        found: String,
    },
    /// A file could not be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// What [`LevelExport::write`](super::LevelExport::write) was given to write to failed.
    #[error("cannot write the export: {0}")]
    Output(std::io::Error),
    /// The export was stopped.
    #[error("the export was stopped")]
    Cancelled(#[from] crate::analysis::Cancelled),
}
