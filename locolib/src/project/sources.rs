//! The files that a project refers to.

use std::path::Path;

use super::Project;
use crate::Named;
use crate::file::relative_path;
use crate::rooms::{RoomOptions, model_asset};

impl Project {
    /// The options that `file` was last imported with. `file` is relative to the project file.
    pub fn import_options(&self, file: &str) -> Option<&RoomOptions> {
        let mut imports = self.room_imports.iter();
        imports.find(|import| import.files.iter().any(|own| own == file)).map(|import| &import.options)
    }

    /// Rewrites the paths of pictures, of rooms' files and of glTF assets, for a project that moves from one folder to another.
    /// A path that leads to no file stays as it is.
    pub fn move_paths(&mut self, from: &Path, to: &Path) {
        let of_rooms = self
            .rooms
            .values_mut()
            .flat_map(|room| room.art.iter_mut().map(|art| &mut art.image).chain([&mut room.file]));
        let of_imports = self.room_imports.iter_mut().flat_map(|import| &mut import.files);
        let of_waves = self.wave_imports.iter_mut().map(|import| &mut import.file);
        for path in of_rooms.chain(of_imports).chain(of_waves) {
            let file = from.join(&path);
            if file.is_file() {
                *path = relative_path(file, to);
            }
        }
        let assets = self.rooms.values_mut().flat_map(|room| {
            room.doors.iter_mut().flat_map(|door| [&mut door.door_asset, &mut door.wall_asset]).chain([&mut room.asset])
        });
        let moved = |asset: &str| match model_asset(asset).filter(|(file, _)| from.join(file).is_file()) {
            Some((file, _)) => relative_path(from.join(file), to) + &asset[file.len()..],
            None => asset.into(),
        };
        assets.for_each(|asset| *asset = moved(asset));
        let table = |table: &Named<f64>| table.iter().map(|(asset, &weight)| (moved(asset), weight)).collect();
        for recipe in self.levels.values_mut() {
            recipe.props.values_mut().for_each(|rule| rule.assets = table(&rule.assets));
            recipe.variants = recipe.variants.iter().map(|(asset, others)| (moved(asset), table(others))).collect();
        }
    }
}
