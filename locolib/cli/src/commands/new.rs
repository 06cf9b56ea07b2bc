//! `locogen new`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use locolib::Project;
use locolib::file::{Syntax, Transaction};
use locolib::project::Sample;

use crate::console::note;

/// Write a sample project, with its art in a folder beside it, to learn from or to build on
#[derive(clap::Args)]
pub struct New {
    /// The file to create: .ron, which has the comments, or .json. An existing file is never overwritten
    project: PathBuf,
    /// Which sample
    #[arg(long, value_name = "NAME", value_parser = samples(), default_value = Sample::default().name())]
    sample: Sample,
    /// Write a project with nothing in it
    #[arg(long, conflicts_with = "sample")]
    empty: bool,
}

fn samples() -> impl TypedValueParser<Value = Sample> {
    let names = Sample::ALL.iter().map(|sample| PossibleValue::new(sample.name()).help(sample.summary()));
    PossibleValuesParser::new(names).try_map(|name| Sample::named(&name).ok_or("there is no such sample"))
}

impl New {
    pub fn run(self) -> anyhow::Result<()> {
        let project = if self.empty { Project::default() } else { self.sample.project() };
        let text = match Syntax::of(&self.project)? {
            Syntax::Ron if !self.empty => self.sample.file().text().into(),
            syntax => project.to_text(syntax),
        };
        Transaction::of(&self.project, text)?.commit_if(|| {
            let name = self.project.display();
            anyhow::ensure!(
                !self.project.exists(),
                "{name}: the file exists already; choose another name, or remove it"
            );
            Ok(())
        })?;
        project.write_sample_files(locolib::file::folder_of(&self.project))?;
        note(format_args!("Wrote {}.", self.project.display()));
        let names =
            [("Levels", Vec::from_iter(project.levels.names())), ("Missions", project.missions.names().collect())];
        for (kind, names) in names.iter().filter(|(_, names)| !names.is_empty()) {
            note(format_args!("{kind}: {}.", names.join(", ")));
        }
        Ok(())
    }
}
