//! The formats, and the writer of each.

use std::fmt;

use super::exporter::Exporter;
use super::{ExportError, LevelExport, Options, data, sheet, svg, unreal};
use crate::Project;
use crate::file::Syntax;
use crate::level::Level;
use crate::project::{Scenario, Subject};
use crate::tiles::TileMap;

/// A kind of file to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// JSON.
    Json,
    /// RON.
    Ron,
    /// A picture.
    Svg,
    /// A Tiled map.
    Tmx,
    /// A Tiled map, as JSON.
    Tmj,
    /// An LDtk project.
    Ldtk,
    /// A picture of a level's tiles, or of its plan.
    Png,
    /// A Godot 4 scene.
    Tscn,
    /// A Godot 3 scene.
    Tscn3,
    /// A glTF scene of the rooms' models, or of their blockout.
    Gltf,
    /// The same as a binary file.
    Glb,
    /// An Unreal DataTable, as CSV.
    UnrealCsv,
    /// An Unreal DataTable, as JSON.
    UnrealJson,
    /// A table of waves.
    Csv,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 14] = {
        use Format::*;
        [Json, Ron, Svg, Png, Tmx, Tmj, Ldtk, Tscn, Tscn3, Gltf, Glb, Csv, UnrealCsv, UnrealJson]
    };

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// The extension of its files.
    pub fn extension(self) -> &'static str {
        self.facts().1
    }

    /// A few words for a menu.
    pub fn description(self) -> &'static str {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Json => ("json", "json", "JSON, for any engine"),
            Self::Ron => ("ron", "ron", "RON, for Rust"),
            Self::Svg => ("svg", "svg", "SVG picture"),
            Self::Tmx => ("tmx", "tmx", "Tiled map"),
            Self::Tmj => ("tmj", "tmj", "Tiled map, as JSON"),
            Self::Ldtk => ("ldtk", "ldtk", "LDtk project"),
            Self::Png => ("png", "png", "PNG picture"),
            Self::Tscn => ("tscn", "tscn", "Godot 4 scene"),
            Self::Tscn3 => ("tscn3", "tscn", "Godot 3 scene"),
            Self::Gltf => ("gltf", "gltf", "glTF scene"),
            Self::Glb => ("glb", "glb", "glTF scene, binary"),
            Self::Csv => ("csv", "csv", "Table of waves, for a spreadsheet"),
            Self::UnrealCsv => ("unreal-csv", "csv", "Unreal DataTable, as CSV"),
            Self::UnrealJson => ("unreal-json", "json", "Unreal DataTable, as JSON"),
        }
    }

    /// Whether it can hold a level.
    pub fn holds_levels(self) -> bool {
        self != Self::Csv
    }

    /// Whether it has the tiles or the models that [`Options::with_sources`] reads.
    pub fn holds_art(self) -> bool {
        !matches!(self, Self::Json | Self::Ron | Self::Svg | Self::Csv | Self::UnrealCsv | Self::UnrealJson)
    }

    /// Whether it can hold a mission or an encounter, or their waves.
    pub fn holds_missions(self) -> bool {
        self.mission_exporter().is_some()
    }

    /// The text of a file that holds `level`, whether generated or frozen. A binary format has none.
    pub fn level(self, level: &Level, options: &Options) -> Result<String, ExportError> {
        let binary = |_| ExportError::Invalid(format!("the format `{self}` is not text; use `level_bytes`"));
        String::from_utf8(self.level_bytes(level, options)?).map_err(binary)
    }

    /// The bytes of a file that holds `level`, in any format that holds levels. A [`LevelExport`] writes them
    /// without holding them all.
    pub fn level_bytes(self, level: &Level, options: &Options) -> Result<Vec<u8>, ExportError> {
        let mut bytes = Vec::new();
        LevelExport::new(self, level, options)?.write(&mut bytes).map(|()| bytes)
    }

    /// The tiles that a file of this format has for `level`. It is empty for a format that holds none.
    pub fn tile_map(self, level: &Level, options: &Options) -> Result<TileMap, ExportError> {
        let is_2d_scene = matches!(self, Self::Tscn | Self::Tscn3) && !options.preset.is_some_and(|it| it.is_3d());
        if !is_2d_scene && !matches!(self, Self::Tmx | Self::Tmj | Self::Ldtk | Self::Png) {
            return Ok(TileMap::default());
        }
        options.tiles.compose(level).map_err(|error| ExportError::Invalid(format!("{error}, or export without tiles")))
    }

    /// The text of a file that holds the mission `name`. Tables and pictures hold only its waves.
    pub fn mission(self, project: &Project, name: &str, options: &Options) -> Result<String, ExportError> {
        self.scenario(&project.scenario(Subject::Mission(name))?, options)
    }

    /// The same for a mission or an encounter.
    pub fn scenario(self, scenario: &Scenario, options: &Options) -> Result<String, ExportError> {
        let exporter = self.mission_exporter().ok_or_else(|| self.unsupported("missions", Self::holds_missions))?;
        options.check()?;
        scenario.spawner(0)?;
        Ok(exporter.write(scenario, options))
    }

    fn mission_exporter(self) -> Option<&'static dyn Exporter> {
        Some(match self {
            Self::Json => &data::Data(Syntax::Json),
            Self::Ron => &data::Data(Syntax::Ron),
            Self::Svg => &svg::Svg,
            Self::Csv => &sheet::Sheet,
            Self::UnrealCsv => &unreal::DataTable::Csv,
            Self::UnrealJson => &unreal::DataTable::Json,
            _ => return None,
        })
    }

    pub(super) fn unsupported(self, what: &'static str, holds: fn(Self) -> bool) -> ExportError {
        let others: Vec<_> = Self::ALL.into_iter().filter(|&format| holds(format)).map(Self::name).collect();
        ExportError::Unsupported { format: self.name(), what, others: others.join(", ") }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
