//! Each engine's axes and units, and the other choices of an export.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ExportError;
use crate::Project;
use crate::geometry::Point;
use crate::models::{Measures, Models};
use crate::rounding::rounded;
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

/// An engine's axes and units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Centimetres, z up.
    Unreal,
    /// Metres, y up, z forward.
    Unity3d,
    /// Pixels, y up.
    Unity2d,
    /// Pixels, y down. Tiled, SVG and a web page's canvas have the same axes.
    Godot2d,
    /// Metres, y up, z back.
    Godot3d,
    /// The same as [`Godot3d`](Self::Godot3d), as in three.js and Bevy.
    Gltf,
}

/// A point or a scale along an engine's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Vector3 {
    /// Along x.
    pub x: f64,
    /// Along y.
    pub y: f64,
    /// Along z.
    pub z: f64,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 6] = [Self::Unreal, Self::Unity3d, Self::Unity2d, Self::Godot2d, Self::Godot3d, Self::Gltf];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreal => "unreal",
            Self::Unity3d => "unity-3d",
            Self::Unity2d => "unity-2d",
            Self::Godot2d => "godot-2d",
            Self::Godot3d => "godot-3d",
            Self::Gltf => "gltf",
        }
    }

    /// Whether it has a third axis.
    pub fn is_3d(self) -> bool {
        !matches!(self, Self::Unity2d | Self::Godot2d)
    }

    /// A length in the engine's units.
    pub fn length(self, length: f64, options: &Options) -> f64 {
        length
            * match self {
                Self::Unreal => 100.0 * options.metres_per_unit,
                Self::Unity3d | Self::Godot3d | Self::Gltf => options.metres_per_unit,
                Self::Unity2d | Self::Godot2d => options.pixels_per_unit,
            }
    }

    /// A point along the engine's axes. It serves for a room's own points as for those of the world.
    pub fn position(self, point: Point, options: &Options) -> Vector3 {
        self.position_at(point, 0.0, options)
    }

    /// The same at an elevation, which a 2D preset leaves out.
    pub fn position_at(self, point: Point, elevation: f64, options: &Options) -> Vector3 {
        let [x, y, up] = [point.x, point.y, elevation].map(|length| self.length(length, options));
        let [x, y, z] = match self {
            Self::Unreal => [x, -y, up],
            Self::Godot2d => [x, -y, 0.0],
            Self::Unity2d => [x, y, 0.0],
            Self::Unity3d => [x, up, y],
            Self::Godot3d | Self::Gltf => [x, up, -y],
        }
        .map(rounded);
        Vector3 { x, y, z }
    }

    /// An angle in degrees about the engine's up axis, or about z in 2D.
    pub fn rotation(self, degrees: f64) -> f64 {
        rounded(match self {
            Self::Unreal | Self::Unity3d | Self::Godot2d => -degrees,
            Self::Unity2d | Self::Godot3d | Self::Gltf => degrees,
        })
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
