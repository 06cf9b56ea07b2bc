//! `locogen new`.

use std::path::PathBuf;

use locolib::Project;
use locolib::file::{Syntax, Transaction};

use crate::console::note;

/// Write the sample project, with its tiles in a folder beside it, to learn from or to build on
#[derive(clap::Args)]
pub struct New {
    /// The file to create: .ron, which has the comments, or .json. An existing file is never overwritten
    project: PathBuf,
    /// Write a project with nothing in it
    #[arg(long)]
    empty: bool,
}

impl New {
    pub fn run(self) -> anyhow::Result<()> {
        let text = match Syntax::of(&self.project)? {
            syntax if self.empty => Project::default().to_text(syntax),
            Syntax::Ron => Project::SAMPLE.into(),
            Syntax::Json => Project::sample().to_text(Syntax::Json),
        };
        Transaction::of(&self.project, text)?.commit_if(|| {
            let name = self.project.display();
            anyhow::ensure!(
                !self.project.exists(),
                "{name}: the file exists already; choose another name, or remove it"
            );
            Ok(())
        })?;
        if !self.empty {
            Project::sample().write_sample_files(locolib::file::folder_of(&self.project))?;
        }
        note(format_args!("Wrote {}.", self.project.display()));
        Ok(())
    }
}
