//! `locogen export mission` and `locogen export waves`.

use locolib::export::{Format, Options};
use locolib::file::Syntax;

use super::settings::{Out, Settings, formats};
use crate::project::{Opened, ProjectPath};

/// Which mission is written, and where.
#[derive(clap::Args)]
struct Subject {
    #[command(flatten)]
    project: ProjectPath,
    /// The mission's name
    #[arg(long)]
    mission: String,
    /// The format. Tables and the picture hold only the waves [default: by the extension of --out, or json]
    #[arg(long, value_parser = formats(Format::holds_missions))]
    format: Option<Format>,
    #[command(flatten)]
    out: Out,
}

impl Subject {
    fn open(&self) -> anyhow::Result<(Format, Opened)> {
        Ok((self.out.format(self.format, Format::holds_missions)?, self.project.open()?))
    }

    fn write(&self, format: Format, file: &Opened, options: &Options) -> anyhow::Result<()> {
        let text = format.mission(file.project(), &self.mission, options);
        self.out.write(&text.map_err(|error| super::explain(error, file))?)
    }
}

/// Write one mission, with its grid, enemies and waves
#[derive(clap::Args)]
pub struct Mission {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    settings: Settings,
}

impl Mission {
    pub fn run(self) -> anyhow::Result<()> {
        let (format, file) = self.subject.open()?;
        self.subject.write(format, &file, &self.settings.options(file.project()))
    }
}

/// Write a mission's waves: as JSON in time order, as a table, or as a picture
#[derive(clap::Args)]
pub struct Waves {
    #[command(flatten)]
    subject: Subject,
}

impl Waves {
    pub fn run(self) -> anyhow::Result<()> {
        let (format, file) = self.subject.open()?;
        let syntax = match format {
            Format::Json => Syntax::Json,
            Format::Ron => Syntax::Ron,
            _ => return self.subject.write(format, &file, &Options::new(file.project())),
        };
        let table = file.project().wave_table(&self.subject.mission).map_err(|problems| file.refuse(&problems))?;
        self.subject.out.write(&syntax.write(&table))
    }
}
