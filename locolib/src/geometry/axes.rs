//! Each engine's axes and units.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Location, Point};
use crate::rounding::rounded;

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

impl From<[f64; 3]> for Vector3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

/// How large a unit of the project is in an engine. A `&Project` converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// Under a 3D preset.
    pub metres_per_unit: f64,
    /// Under a 2D preset.
    pub pixels_per_unit: f64,
}

impl Default for Scale {
    fn default() -> Self {
        Self { metres_per_unit: 1.0, pixels_per_unit: 1.0 }
    }
}

impl Scale {
    /// A scale from a game's own numbers, unless one is not above 0 or not finite.
    pub fn new(metres_per_unit: f64, pixels_per_unit: f64) -> Result<Self, AxesError> {
        let sizes = [("metres", metres_per_unit), ("pixels", pixels_per_unit)];
        match sizes.into_iter().find(|(_, size)| !(*size > 0.0 && size.is_finite())) {
            Some((name, size)) => Err(AxesError(format!("{name} per unit cannot be {size}; use a number above 0"))),
            None => Ok(Self { metres_per_unit, pixels_per_unit }),
        }
    }
}

/// A name that is no [`Preset`], or numbers that are no [`Scale`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AxesError(String);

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
    pub fn length(self, length: f64, scale: impl Into<Scale>) -> f64 {
        let scale = scale.into();
        length
            * match self {
                Self::Unreal => 100.0 * scale.metres_per_unit,
                Self::Unity3d | Self::Godot3d | Self::Gltf => scale.metres_per_unit,
                Self::Unity2d | Self::Godot2d => scale.pixels_per_unit,
            }
    }

    /// A point along the engine's axes. It serves for a room's own points as for those of the world.
    pub fn position(self, point: Point, scale: impl Into<Scale>) -> Vector3 {
        self.position_at(point, 0.0, scale)
    }

    /// The same at an elevation, which a 2D preset leaves out.
    pub fn position_at(self, point: Point, elevation: f64, scale: impl Into<Scale>) -> Vector3 {
        let unit = self.length(1.0, scale);
        let [x, y, up] = [point.x, point.y, elevation].map(|length| length * unit);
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

    /// The place in the level of a point along the engine's axes. Under a 2D preset its elevation is 0.
    pub fn location(self, position: impl Into<Vector3>, scale: impl Into<Scale>) -> Location {
        let (Vector3 { x, y, z }, unit) = (position.into(), self.length(1.0, scale));
        let lengths = match self {
            Self::Unreal => [x, -y, z],
            Self::Godot2d => [x, -y, 0.0],
            Self::Unity2d => [x, y, 0.0],
            Self::Unity3d => [x, z, y],
            Self::Godot3d | Self::Gltf => [x, -z, y],
        };
        lengths.map(|length| length / unit + 0.0).into()
    }

    /// An angle in degrees about the engine's up axis, or about z in 2D.
    pub fn rotation(self, degrees: f64) -> f64 {
        rounded(match self {
            Self::Unreal | Self::Unity3d | Self::Godot2d => -degrees,
            Self::Unity2d | Self::Godot3d | Self::Gltf => degrees,
        })
    }
}

impl std::str::FromStr for Preset {
    type Err = AxesError;

    fn from_str(name: &str) -> Result<Self, AxesError> {
        let unknown = || AxesError(format!("the preset `{name}` is none of {}", Self::ALL.map(Self::name).join(", ")));
        Self::ALL.into_iter().find(|preset| preset.name() == name).ok_or_else(unknown)
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
