//! `locogen export level`.

use locolib::export::{Format, LevelExport, Options};
use locolib::tiles::{Image, TileImages, Tileset};

use super::settings::{Out, Settings, formats};
use crate::args;
use crate::console::note;
use crate::project::ProjectPath;

/// Write one level, generated or frozen
#[derive(clap::Args)]
#[command(after_help = "Examples:
  locogen export level game.ron --level sector --seed 7 --out sector.svg
  locogen export level game.ron --level sector --seed 7 --preset unity-3d --out sector.json")]
pub struct Level {
    #[command(flatten)]
    project: ProjectPath,
    /// The name of the level's recipe
    #[arg(long, required_unless_present = "frozen")]
    level: Option<String>,
    /// The seed, from 0 to 18446744073709551615
    #[arg(long, value_name = "N", value_parser = args::seed, required_unless_present = "frozen")]
    seed: Option<u64>,
    /// A level that is frozen in the project
    #[arg(long, value_name = "NAME", conflicts_with_all = ["level", "seed"])]
    frozen: Option<String>,
    /// The format [default: by the extension of --out, or json]
    #[arg(long, value_parser = formats(Format::holds_levels))]
    format: Option<Format>,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    settings: Settings,
}

impl Level {
    pub fn run(self) -> anyhow::Result<()> {
        let format = self.out.format(self.format, Format::holds_levels)?;
        let file = self.project.open()?;
        let level = match self.level.zip(self.seed) {
            Some((level, seed)) => &file.generator(&level)?.generate(seed)?,
            None => file.frozen(&self.frozen.unwrap_or_default())?,
        };
        let options = Options { out_folder: self.out.folder(), ..self.settings.options(&file, &[format]) };
        let export = LevelExport::new(format, level, &options)?;
        self.out.write_level(&export)?;
        let map = export.tiles();
        let images = if format == Format::Png { TileImages::open(map.used_tilesets()) } else { TileImages::default() };
        for Image { path, .. } in map.used_tilesets().into_iter().flat_map(Tileset::images) {
            let fault = match path.is_file() {
                false => "is missing",
                true if images.unread().contains(path) => "is too large, or is not PNG or JPEG",
                true => continue,
            };
            note(format_args!("note: the image {} {fault}, so its tiles do not show", path.display()));
        }
        Ok(())
    }
}
