//! `locogen export mission`, `encounter` and `waves`.

use locolib::export::{Format, Options};
use locolib::file::Syntax;
use locolib::project;

use super::settings::{Out, Settings, formats};
use crate::args::SubjectName;
use crate::project::{Opened, ProjectPath};

/// Which mission or encounter is written, and where.
#[derive(clap::Args)]
struct Subject {
    #[command(flatten)]
    project: ProjectPath,
    #[command(flatten)]
    name: SubjectName,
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
        let text = format.scenario(&file.scenario(self.name.get())?, options);
        self.out.write(&text.map_err(|error| super::explain(error, file))?)
    }
}

/// Write one mission or encounter, with its enemies, its waves, and its lanes or grid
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
        self.subject.write(format, &file, &self.settings.options(&file, &[format]))
    }
}

/// Write the waves of a mission or an encounter: as JSON in time order, as a table, or as a picture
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
        let table = match self.subject.name.get() {
            project::Subject::Mission(name) => file.project().wave_table(name).map_err(|wrong| file.refuse(&wrong))?,
            encounter => file.scenario(encounter)?.table.for_export(),
        };
        self.subject.out.write(syntax.write(&table))
    }
}
