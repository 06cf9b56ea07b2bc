//! The project file that a command works on, and its problems with their lines.

use std::fmt;
use std::ops::Deref;
use std::path::PathBuf;

use locolib::level::{Generator, Level};
use locolib::mission::Arena;
use locolib::problem::Problems;
use locolib::project::{ProjectFile, Scenario, Subject};

use crate::console::Listed;

/// The project that a command works on.
#[derive(clap::Args)]
pub struct ProjectPath {
    /// The project file: .ron or .json
    #[arg(value_name = "PROJECT")]
    path: PathBuf,
}

impl ProjectPath {
    pub fn open(&self) -> anyhow::Result<Opened> {
        Ok(Opened { file: ProjectFile::open(&self.path)?, path: self.path.clone() })
    }
}

impl fmt::Display for ProjectPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// A project file that has been read.
pub struct Opened {
    file: ProjectFile,
    path: PathBuf,
}

impl Opened {
    /// The folder that the project's paths lead from.
    pub fn folder(&self) -> &std::path::Path {
        locolib::file::folder_of(&self.path)
    }

    pub fn generator(&self, level: &str) -> anyhow::Result<Generator> {
        self.project().generator(level).map_err(|problems| self.refuse(&problems))
    }

    pub fn arena(&self, mission: &str) -> anyhow::Result<Arena> {
        self.project().arena(mission).map_err(|problems| self.refuse(&problems))
    }

    pub fn scenario(&self, subject: Subject) -> anyhow::Result<Scenario> {
        self.project().scenario(subject).map_err(|problems| self.refuse(&problems))
    }

    pub fn frozen(&self, name: &str) -> anyhow::Result<&Level> {
        self.project().frozen_level(name).map_err(|problems| self.refuse(&problems))
    }

    /// One line for each problem, in the file's order, in the form that editors and terminals link to.
    pub fn describe(&self, problems: &Problems) -> Vec<String> {
        let mut placed: Vec<_> =
            self.locate_all(problems.iter().map(|problem| &problem.path)).into_iter().zip(problems.iter()).collect();
        placed.sort_by_key(|&(position, _)| position);
        let file = self.path.display();
        placed.iter().map(|(position, problem)| format!("{file}:{position}: {}: {problem}", problem.severity)).collect()
    }

    /// Saves a change to the project as it is on the disk now, which another program may have altered since.
    pub fn edit(&self, change: impl FnMut(&mut locolib::Project) -> anyhow::Result<()>) -> anyhow::Result<()> {
        ProjectFile::edit(&self.path, change)
    }

    /// The error for `problems` that stop a command, each with its line.
    pub fn refuse(&self, problems: &Problems) -> anyhow::Error {
        const SHOWN: usize = 20;
        let mut lines = self.describe(problems);
        if lines.len() > SHOWN {
            let rest = format!("and {} more; `locogen check` lists them all", lines.len() - SHOWN);
            lines.splice(SHOWN.., [rest]);
        }
        Listed(lines.join("\n")).into()
    }
}

impl Deref for Opened {
    type Target = ProjectFile;

    fn deref(&self) -> &ProjectFile {
        &self.file
    }
}
