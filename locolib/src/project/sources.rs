//! The files that a project refers to.

use std::path::Path;

use super::Project;
use crate::file::relative_path;
use crate::rooms::{RoomOptions, model_asset};

impl Project {
    /// The options that `file` was last imported with. `file` is relative to the project file.
    pub fn import_options(&self, file: &str) -> Option<&RoomOptions> {
        let mut imports = self.room_imports.iter();
        imports.find(|import| import.files.iter().any(|own| own == file)).map(|import| &import.options)
    }

    /// Writes those of the [sample's files](Self::SAMPLE_FILES) that `folder` lacks, if a room is drawn in them.
    #[cfg(feature = "save")]
    pub fn write_sample_files(&self, folder: &Path) -> Result<(), crate::file::FileError> {
        let is_used = self.rooms.values().any(|room| room.file == Self::SAMPLE_FILES[0].0);
        let files = Self::SAMPLE_FILES.into_iter().map(|(path, bytes)| (folder.join(path), bytes));
        for (path, bytes) in files.filter(|(path, _)| is_used && !path.exists()) {
            let own = crate::file::folder_of(&path);
            std::fs::create_dir_all(own).map_err(|error| crate::file::FileError::io("create", own, &error))?;
            crate::file::write_atomically(path, bytes)?;
        }
        Ok(())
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
        for asset in assets {
            if let Some((file, _)) = model_asset(asset).filter(|(file, _)| from.join(file).is_file()) {
                *asset = relative_path(from.join(file), to) + &asset[file.len()..];
            }
        }
    }
}
