//! `locogen convert`.

use std::path::PathBuf;

use locolib::export::ExportError;
use locolib::file::{Stamp, Syntax, folder_of};
use locolib::project::ProjectFile;

/// Convert a project from RON to JSON, or back. JSON keeps no comments
#[derive(clap::Args)]
pub struct Convert {
    /// The project to read: .ron or .json
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .ron or .json
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT even if it holds something else than this project
    #[arg(long)]
    force: bool,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<()> {
        let mut file = ProjectFile::open(&self.input)?;
        let (mut project, seen) = (file.project().clone(), Stamp::of(&self.output));
        if folder_of(&self.input) != folder_of(&self.output) {
            project.move_paths(folder_of(&self.input), folder_of(&self.output));
        }
        let is_blank = || std::fs::read(&self.output).is_ok_and(|old| old.trim_ascii().is_empty());
        Syntax::of(&self.output)?;
        if !self.force && self.output.is_file() && (seen.is_none() || !is_blank()) {
            // A converted project looks like any other, and may have been worked on since.
            let found = match ProjectFile::open(&self.output) {
                Ok(old) if old.project().to_text(Syntax::Ron) == project.to_text(Syntax::Ron) => return Ok(()),
                Ok(_) => "it is a project that differs from this one",
                Err(_) => "it is not a copy of this project",
            };
            return Err(ExportError::Foreign { file: self.output, found: found.into() }.into());
        }
        Ok(file.save_if(&project, &self.output, |now| self.force || Some(now) == seen)?)
    }
}
