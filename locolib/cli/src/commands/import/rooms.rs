//! `locogen import rooms`.

use std::path::PathBuf;

use locolib::import::{Change, ImportedRoom, ImportedRooms, RoomFile, RoomOptions};

use super::{Target, noted};
use crate::console::counted;

/// Add rooms from Tiled maps or LDtk projects, or update their shapes and keep what was set in the project
#[derive(clap::Args)]
pub struct Rooms {
    /// The maps: .tmx, .tmj, .ldtk or .json
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    target: Target,
    /// The class of the shape, or the layer of tiles, that is the outline. Without one, a map is a rectangle
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    outline: Vec<String>,
    /// The classes or layers of the objects that are doors, where they lie on the outline
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    doors: Vec<String>,
    /// The layers of tiles whose gaps are the doors of a room that has no others
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    walls: Vec<String>,
    /// The classes or layers of the objects that are markers [default: every point, and everything with a class]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    markers: Vec<String>,
    /// How many pixels make one unit [default: the width of a tile]
    #[arg(long, value_name = "N")]
    pixels_per_unit: Option<f64>,
    /// The type of a new room whose map gives it none
    #[arg(long = "type", value_name = "TYPE", default_value = "", hide_default_value = true)]
    room_type: String,
    /// Text to put before the name of each room
    #[arg(long, default_value = "", hide_default_value = true)]
    prefix: String,
    /// Add no level to try rooms of a new type with
    #[arg(long)]
    no_level: bool,
}

impl Rooms {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { files, target, outline, doors, walls, markers, pixels_per_unit, room_type, prefix, no_level } = self;
        let options = RoomOptions {
            outline,
            doors,
            walls,
            markers,
            pixels_per_unit,
            room_type,
            prefix,
            ..RoomOptions::default()
        };
        target.change(|project| {
            let files: Vec<_> = files
                .iter()
                .map(|file| RoomFile::open(file, locolib::file::folder_of(&target.into)))
                .collect::<Result<_, _>>()?;
            let imported = ImportedRooms::new(&files, project, &options)?;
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
            if !no_level && let Some(level) = imported.add_level(project) {
                let command = format!("locogen generate {} --level {level} --seed 1", target.into.display());
                report.push(format!("Added the level `{level}` to try them with: {command}"));
            }
            Ok(report)
        })
    }
}
