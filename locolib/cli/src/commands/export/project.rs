//! `locogen export project`.

use std::ops::Range;
use std::path::PathBuf;

use locolib::export::{FolderExport, Format};

use super::settings::{Settings, formats};
use crate::args::{self, Force, Threads};
use crate::console::{counted, note};
use crate::project::ProjectPath;

/// Write every level for a range of seeds, every frozen level, mission and encounter, with an index.json
#[derive(clap::Args)]
#[command(after_help = "If anything fails, no file changes.\n\n\
                        Example:\n  locogen export project game.ron --seeds 0..20 --format json,svg --out build/levels")]
pub struct Project {
    #[command(flatten)]
    project: ProjectPath,
    /// The seeds from A up to B, without B
    #[arg(long, value_name = "A..B", value_parser = args::seeds)]
    seeds: Range<u64>,
    /// The formats, with commas between. Each thing is written in those that can hold it
    #[arg(long, value_parser = formats(|_| true), value_delimiter = ',', default_value = "json")]
    format: Vec<Format>,
    /// The folder to write in. It is created if need be
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    settings: Settings,
}

impl Project {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.project.open()?;
        let export = FolderExport {
            seeds: self.seeds,
            options: self.settings.options(&file, &self.format),
            formats: self.format,
        };
        let run = if self.force.force { FolderExport::overwrite } else { FolderExport::run };
        let index = self.threads.run("exports", |progress| run(&export, file.project(), &self.out, progress))?;
        let index = index.map_err(|error| super::explain(error, &file))?;
        note(format_args!("Wrote {} and their index in {}.", counted(index.files.len(), "file"), self.out.display()));
        Ok(())
    }
}
