//! One level on its way into one format.

use std::io::Write;
use std::path::Path;

use super::disk::{check_holds, replace};
use super::out::Out;
use super::recognise::kind_of_level_in;
use super::{ExportError, Format, Options, data, gltf, godot, png, svg, tile_map, tiled, unreal};
use crate::file::{FileError, Syntax};
use crate::level::Level;
use crate::tiles::TileMap;

/// An export of a level that is written as it is made, so that it needs little memory beside the level's own.
///
/// ```
/// use locolib::export::{Format, LevelExport, Options};
///
/// # let folder = tempfile::tempdir()?;
/// let project = locolib::Project::sample();
/// let level = project.generator("sector")?.generate(7)?;
/// LevelExport::new(Format::Glb, &level, &Options::new(&project))?.write_file(folder.path().join("sector.glb"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LevelExport<'a> {
    format: Format,
    level: &'a Level,
    options: &'a Options,
    tiles: TileMap,
}

impl<'a> LevelExport<'a> {
    /// Checks the level and the options, and composes the tiles if the format has any.
    pub fn new(format: Format, level: &'a Level, options: &'a Options) -> Result<Self, ExportError> {
        options.check()?;
        level.check().map_err(|damage| ExportError::Invalid(damage.to_string()))?;
        if !format.holds_levels() {
            return Err(format.unsupported("levels", Format::holds_levels));
        }
        Ok(Self { format, level, options, tiles: format.tile_map(level, options)? })
    }

    /// The tiles that the file has. It is empty for a format that holds none.
    pub fn tiles(&self) -> &TileMap {
        &self.tiles
    }

    /// Writes it whole or not at all. Like [`write_file`](super::write_file), it replaces only an earlier export.
    pub fn write_file(&self, path: impl AsRef<Path>) -> Result<(), ExportError> {
        self.check_replaces(path.as_ref())?;
        self.overwrite_file(path)
    }

    /// Like [`write_file`](Self::write_file), but replaces any file.
    pub fn overwrite_file(&self, path: impl AsRef<Path>) -> Result<(), ExportError> {
        replace(path.as_ref(), |file| self.write_into(file, path.as_ref()))
    }

    /// Writes it to a pipe, an archive or memory. It needs no buffer around `to`.
    pub fn write(&self, mut to: impl Write) -> Result<(), ExportError> {
        Out::to(&mut to, |out| self.put(out)).map_err(ExportError::Output)?
    }

    pub(super) fn check_replaces(&self, path: &Path) -> Result<(), ExportError> {
        check_holds(path, Some(kind_of_level_in(self.format)))
    }

    /// `file` is to become `path`.
    pub(super) fn write_into(&self, file: &mut dyn Write, path: &Path) -> Result<(), ExportError> {
        Out::to(file, |out| self.put(out)).map_err(|error| FileError::io("write", path, &error))?
    }

    fn put(&self, out: &mut Out) -> Result<(), ExportError> {
        let Self { level, options, tiles, .. } = self;
        match self.format {
            Format::Json => data::Data(Syntax::Json).level(out, level, options),
            Format::Ron => data::Data(Syntax::Ron).level(out, level, options),
            Format::Svg => svg::level::write(out, level),
            Format::Tmx => tiled::write_tmx(out, tiles, level, options),
            Format::Tmj => tiled::write_tmj(out, tiles, level, options),
            Format::Ldtk => out.push_str(&tile_map::ldtk::write(tiles, level, options)?),
            Format::Png => out.push_bytes(&png::write(tiles, level)?),
            Format::Tscn => godot::Godot::Four.write(out, tiles, level, options)?,
            Format::Tscn3 => godot::Godot::Three.write(out, tiles, level, options)?,
            Format::UnrealCsv => unreal::DataTable::Csv.level(out, level, options),
            Format::UnrealJson => unreal::DataTable::Json.level(out, level, options),
            Format::Gltf => gltf::write(out, level, options, false)?,
            Format::Glb => gltf::write(out, level, options, true)?,
            Format::Csv => unreachable!("`new` refuses it"),
        }
        Ok(())
    }
}
