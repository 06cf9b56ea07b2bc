//! `locogen export`: levels, missions and whole projects.

mod level;
mod mission;
mod project;
mod settings;

use locolib::export::{ExportError, ROW_STRUCTS};

use crate::project::Opened;

/// Write levels, missions or a whole project for an engine or another tool
#[derive(clap::Subcommand)]
pub enum Export {
    Level(level::Level),
    #[command(visible_alias = "encounter")]
    Mission(mission::Mission),
    Waves(mission::Waves),
    Project(project::Project),
    /// Print LocoRows.h, the row structs of the Unreal DataTables
    RowStructs,
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Level(command) => command.run(),
            Self::Mission(command) => command.run(),
            Self::Waves(command) => command.run(),
            Self::Project(command) => command.run(),
            Self::RowStructs => Ok(crate::console::print(ROW_STRUCTS)?),
        }
    }
}

/// Gives a project's problems their lines.
fn explain(error: ExportError, file: &Opened) -> anyhow::Error {
    match error {
        ExportError::Problems(problems) => file.refuse(&problems),
        other => other.into(),
    }
}
