//! The arguments that the export commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use locolib::export::{ExportError, Format, LevelExport, Options, Preset};

use crate::args::Force;
use crate::console::{note, print};
use crate::project::Opened;

/// Reads one of the formats that `offered` accepts.
pub fn formats(offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.into_iter().filter(|&format| offered(format));
    one_of(formats.map(|format| (PossibleValue::new(format.name()).help(format.description()), format)).collect())
}

fn one_of<T: Copy + Send + Sync + 'static>(choices: Vec<(PossibleValue, T)>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone())).try_map(move |text| {
        choices.iter().find(|(name, _)| name.matches(&text, false)).map(|&(_, choice)| choice).ok_or("unknown choice")
    })
}

/// Axes, units and assets.
#[derive(clap::Args)]
#[command(next_help_heading = "Axes, units and assets")]
pub struct Settings {
    /// An engine's axes and units, for json and ron. A 3D preset makes a Godot scene 3D, and unity-3d turns glTF for Unity
    #[arg(long, value_parser = one_of(Preset::ALL.map(|preset| (preset.name().into(), preset)).into()))]
    preset: Option<Preset>,
    /// The scale of Tiled maps, 2D scenes and the 2D presets [default: 1]
    #[arg(long, value_name = "N")]
    pixels_per_unit: Option<f64>,
    /// The height of the glTF blockout's doorways, and of its walls where a room has no height [default: 3]
    #[arg(long, value_name = "METRES")]
    wall_height: Option<f64>,
    /// Where Godot finds an asset that is not a scene file's path, such as 'res://{}.tscn'
    #[arg(long, value_name = "PATTERN")]
    asset_path: Option<String>,
    /// Write the outlines of rooms that have tiles, and not the tiles
    #[arg(long)]
    no_tiles: bool,
}

impl Settings {
    pub fn options(self, file: &Opened, formats: &[Format]) -> Options {
        let mut defaults = Options::new(file.project());
        if formats.iter().any(|format| format.holds_art()) {
            defaults = defaults.with_sources(file.project(), file.folder());
        }
        if formats.iter().any(|format| matches!(format, Format::Gltf | Format::Glb)) {
            defaults.models.notes().into_iter().for_each(note);
        }
        Options {
            preset: self.preset,
            pixels_per_unit: self.pixels_per_unit.unwrap_or(defaults.pixels_per_unit),
            wall_height: self.wall_height.unwrap_or(defaults.wall_height),
            asset_path: self.asset_path,
            tiles: if self.no_tiles { Default::default() } else { defaults.tiles },
            ..defaults
        }
    }
}

/// Where one exported file goes.
#[derive(clap::Args)]
pub struct Out {
    /// The file to write. An earlier export is replaced [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Out {
    /// `chosen`, or else the first format of those `offered` that has the file's extension.
    pub fn format(&self, chosen: Option<Format>, offered: fn(Format) -> bool) -> anyhow::Result<Format> {
        let Some(out) = self.file().filter(|_| chosen.is_none()) else {
            return Ok(chosen.unwrap_or(Format::Json));
        };
        let fits = |format: Format| out.extension().is_some_and(|end| end.eq_ignore_ascii_case(format.extension()));
        let implied = Format::ALL.into_iter().find(|&format| offered(format) && fits(format));
        implied.ok_or_else(|| anyhow::anyhow!("the name {} does not tell the format; add --format", out.display()))
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let Some(out) = self.file() else { return Ok(print(bytes)?) };
        self.force.write(out, bytes)
    }

    pub fn write_level(&self, export: &LevelExport) -> anyhow::Result<()> {
        let written = match self.file() {
            None => export.write(std::io::stdout().lock()),
            Some(out) if self.force.force => export.overwrite_file(out),
            Some(out) => export.write_file(out),
        };
        match written {
            Err(ExportError::Output(error)) => Err(error.into()),
            other => Ok(other?),
        }
    }

    /// The folder that the file is in.
    pub fn folder(&self) -> PathBuf {
        self.file().map(|file| locolib::file::folder_of(file).into()).unwrap_or_default()
    }

    /// `None` for standard output, by any of its names.
    fn file(&self) -> Option<&PathBuf> {
        self.out.as_ref().filter(|out| !matches!(out.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1")))
    }
}
