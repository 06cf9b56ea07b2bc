//! The choices of an export.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ExportError;
use crate::Project;
use crate::geometry::{Preset, Scale};
use crate::models::{Measures, Models};
use crate::tiles::TileKit;

/// The choices of an export. A format ignores those that do not concern it.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The axes and units of JSON and RON, which then hold a level as a [`Scene`](super::Scene).
    /// A Godot scene is 3D under a 3D preset, and otherwise 2D.
    /// Under [`Preset::Unity3d`], glTF is turned so that Unity's importers put it where the JSON says.
    pub preset: Option<Preset>,
    /// The scale of 3D exports.
    pub metres_per_unit: f64,
    /// The scale of 2D exports. One that has tiles has theirs.
    pub pixels_per_unit: f64,
    /// In metres: the height of a blockout's doorways, and of its walls where a room has no height.
    pub wall_height: f64,
    /// Turns an asset into a Godot path: `{}` stands for the asset, as in `res://{}.tscn`.
    /// An asset that names a scene file needs none.
    pub asset_path: Option<String>,
    /// The folder that the project's paths lead from. [`with_sources`](Self::with_sources) sets it.
    pub folder: PathBuf,
    /// The models that glTF and GLB place. Without them, every room is a blockout.
    pub models: Arc<Models>,
    /// The tiles that Tiled maps, LDtk projects, 2D scenes and PNG are made of. Without them, rooms are outlines.
    pub tiles: Arc<TileKit>,
    /// The folder that the file is written in, which its paths to tilesets and images lead from.
    pub out_folder: PathBuf,
}

impl Options {
    /// The defaults, at the scale of `project`.
    pub fn new(project: &Project) -> Self {
        let metres_per_unit = project.metres_per_unit;
        let (preset, asset_path, folder, models, tiles, out_folder) = Default::default();
        let wall_height = Measures::default().wall_height;
        Self {
            preset,
            metres_per_unit,
            pixels_per_unit: 1.0,
            wall_height,
            asset_path,
            folder,
            models,
            tiles,
            out_folder,
        }
    }

    /// Reads the files that the rooms of `project`, which is kept in `folder`, were imported from.
    /// One that cannot be read fails only the exports that need it.
    #[must_use]
    pub fn with_sources(self, project: &Project, folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        let tiles = TileKit::open(project, folder).into();
        Self { folder: folder.into(), tiles, models: self.models.reloaded(project, folder).into(), ..self }
    }

    pub(super) fn check(&self) -> Result<(), ExportError> {
        let sizes = [
            ("metres per unit", self.metres_per_unit),
            ("pixels per unit", self.pixels_per_unit),
            ("wall height", self.wall_height),
        ];
        if let Some((name, value)) = sizes.into_iter().find(|&(_, value)| !(value > 0.0 && value <= 1e6)) {
            return Err(ExportError::Invalid(format!("{name} cannot be {value}; use a number above 0, up to 1000000")));
        }
        if let Some(pattern) = self.asset_path.as_ref().filter(|pattern| !pattern.contains("{}")) {
            return Err(ExportError::Invalid(format!("the asset path `{pattern}` needs `{{}}` where the asset goes")));
        }
        Ok(())
    }
}

impl From<&Options> for Scale {
    fn from(options: &Options) -> Self {
        Self { metres_per_unit: options.metres_per_unit, pixels_per_unit: options.pixels_per_unit }
    }
}
