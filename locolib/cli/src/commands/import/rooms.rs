//! `locogen import rooms`.

use std::path::PathBuf;

use locolib::Project;
use locolib::file::{folder_of, relative_path};
use locolib::import::{Change, ImportError, ImportedRoom, ImportedRooms, RoomFile, RoomOptions};
use locolib::tiles::Meaning;

use super::room_flags::{RoomFlags, differences, word};
use super::{Target, noted};
use crate::console::counted;

/// Add rooms from Tiled maps, LDtk projects or models, or update their shapes and keep what was set in the project
#[derive(clap::Args)]
#[command(after_help = "The project remembers the options, so importing the same files again needs none.")]
pub struct Rooms {
    /// The files [default: all that the project has imported]
    files: Vec<PathBuf>,
    #[command(flatten)]
    target: Target,
    /// Add no level to try the rooms with
    #[arg(long)]
    no_level: bool,
    /// Start from the usual options, and not from those of the last import
    #[arg(long)]
    forget: bool,
    #[command(flatten)]
    flags: RoomFlags,
}

impl Rooms {
    pub fn run(mut self) -> anyhow::Result<()> {
        self.files = RoomFile::listed(&self.files)?;
        if self.files.is_empty() {
            let is_first = Project::load(&self.target.into)?.room_imports.is_empty();
            anyhow::ensure!(!is_first, "{} has imported no rooms yet; name the files", self.target.into.display());
        }
        self.target.change(|project| {
            let reports =
                self.batches(project).into_iter().map(|(paths, options)| self.import(&paths, &options, project));
            Ok(reports.collect::<Result<Vec<_>, _>>()?.concat())
        })
    }

    /// The files, by the options that they are read with. A new one goes with the first that is known.
    fn batches(&self, project: &Project) -> Vec<(Vec<PathBuf>, RoomOptions)> {
        let folder = folder_of(&self.target.into);
        let known = project.room_imports.iter().flat_map(|import| &import.files).map(|file| folder.join(file));
        let paths = if self.files.is_empty() { known.collect() } else { self.files.clone() };
        let stored = |path: &PathBuf| project.import_options(&relative_path(path, folder)).filter(|_| !self.forget);
        let (usual, mut batches) = (paths.iter().find_map(stored), Vec::<(Vec<_>, _)>::new());
        for path in &paths {
            let options = self.flags.over(stored(path).or(usual).cloned().unwrap_or_default());
            match batches.iter_mut().find(|(_, own)| *own == options) {
                Some((paths, _)) => paths.push(path.clone()),
                None => batches.push((vec![path.clone()], options)),
            }
        }
        batches
    }

    fn import(
        &self,
        paths: &[PathBuf],
        options: &RoomOptions,
        project: &mut Project,
    ) -> Result<Vec<String>, ImportError> {
        let open = |path| RoomFile::open(path, folder_of(&self.target.into));
        let files: Vec<_> = paths.iter().map(open).collect::<Result<_, _>>()?;
        let imported = ImportedRooms::new(&files, project, options)?;
        imported.apply(project);
        let mut report = noted(&imported.notes);
        report.extend(imported.new_types.iter().map(|name| format!("Added the room type `{name}`.")));
        report.extend(imported.rooms.iter().map(|ImportedRoom { name, room, change }| {
            let (doors, markers) = (counted(room.doors.len(), "door"), counted(room.markers.len(), "marker"));
            match change {
                Change::Added => format!("Added `{name}`: {doors}, {markers}."),
                Change::Updated => format!("Updated `{name}`: {doors}, {markers}."),
                Change::Unchanged => format!("`{name}` is as it was."),
            }
        }));
        if imported.rooms.iter().any(|room| room.change != Change::Unchanged) {
            report.extend(meanings(&files, options));
        }
        let into = word(&self.target.into.to_string_lossy());
        let level = match self.no_level {
            true => imported.try_level(&mut project.clone()).map(|_| None),
            false => imported.try_level(project),
        };
        let offer = if level.is_ok() { "They may be read better" } else { "They can be joined" };
        match level {
            Ok(Some(level)) => report.push(format!(
                "The rooms can be joined. Added the level `{level}` to try them with: locogen generate {into} --level {level} --seed 1"
            )),
            Ok(None) => {}
            Err(reason) => report.push(format!("warning: the rooms give no level: {reason}")),
        }
        if let Some(better) = imported.advice(&files, project) {
            let files: Vec<_> = paths.iter().map(|path| word(&path.to_string_lossy())).collect();
            let flags = differences(options, &better).join(" ");
            report.push(format!("{offer} with: locogen import rooms {} --into {into} {flags}", files.join(" ")));
        }
        Ok(report)
    }
}

/// What was taken for the outline, the doors and the walls.
fn meanings(files: &[RoomFile], options: &RoomOptions) -> Option<String> {
    let parts = ImportedRooms::parts(files, options);
    let told = [Meaning::Outline, Meaning::Door, Meaning::Wall, Meaning::Open, Meaning::Closed].into_iter().filter_map(
        |meaning| {
            let names: Vec<_> =
                parts.iter().filter(|part| part.meaning == meaning).map(|part| format!("{:?}", part.name)).collect();
            (!names.is_empty()).then(|| format!("{} as {}", names.join(", "), meaning.name()))
        },
    );
    Some(told.collect::<Vec<_>>().join("; ")).filter(|told| !told.is_empty()).map(|told| format!("Read {told}."))
}
