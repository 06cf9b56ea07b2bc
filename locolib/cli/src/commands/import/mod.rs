//! `locogen import`.

mod room_flags;
mod rooms;
mod waves;

use std::path::PathBuf;

use locolib::Project;
use locolib::import::ImportError;
use locolib::project::ProjectFile;

use crate::console::{Listed, note};

/// Bring waves from a spreadsheet, or rooms from Tiled, LDtk or glTF, into a project
#[derive(clap::Subcommand)]
pub enum Import {
    Waves(waves::Waves),
    Rooms(rooms::Rooms),
}

impl Import {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Waves(command) => command.run(),
            Self::Rooms(command) => command.run(),
        }
    }
}

/// The project that an import changes.
#[derive(clap::Args)]
struct Target {
    /// The project file: .ron or .json. Its comments and layout are kept
    #[arg(long, value_name = "PROJECT")]
    into: PathBuf,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Target {
    /// Saves what `import` makes of the project, and then prints the lines that it gives.
    fn change(&self, mut import: impl FnMut(&mut Project) -> Result<Vec<String>, ImportError>) -> anyhow::Result<()> {
        let unchanged = format!("{} is unchanged.", self.into.display());
        let mut import = |project: &mut Project| {
            import(project).map_err(|error| {
                let lines: String =
                    with_flags(error).to_string().lines().map(|line| format!("error: {line}\n")).collect();
                anyhow::Error::from(Listed(format!("{unchanged}\n{}", lines.trim_end())))
            })
        };
        let report = match self.dry_run {
            true => import(&mut Project::load(&self.into)?)?,
            false => ProjectFile::edit(&self.into, import)?,
        };
        report.iter().chain(self.dry_run.then_some(&unchanged)).for_each(note);
        Ok(())
    }
}

fn noted(notes: &[String]) -> Vec<String> {
    notes.iter().map(|text| format!("note: {text}")).collect()
}

/// The library's remedies suit the editor too, so they name no flags.
fn with_flags(mut error: ImportError) -> ImportError {
    for fault in &mut error.faults {
        let flags = [
            ("to `", "--map HEADING=MEANING"),
            ("its unit", "--unit HEADING=UNIT"),
            ("a level", "--level NAME, --all-levels"),
            ("times count from", "--times start|wave"),
            ("groups come", "--groups together|in-turn"),
            ("choose one", "--sheet NAME"),
            ("the sheet", "--sheet NAME"),
            ("for every row", "--set MEANING=VALUE"),
            ("add it", "--add-enemies"),
            ("a prefix", "--prefix TEXT"),
        ];
        let flags: Vec<_> = flags.iter().filter(|(words, _)| fault.remedy.contains(words)).map(|flag| flag.1).collect();
        if !flags.is_empty() {
            fault.remedy += &format!(" [{}]", flags.join(", "));
        }
    }
    error
}
