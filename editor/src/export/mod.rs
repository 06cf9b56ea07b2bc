//! The dialogs that export, and the choices that they share.

mod file;
mod project;

use locolib::export::{Format, Options, Preset};

pub(crate) use file::{offer_level, offer_scenario, write_text};
pub(crate) use project::ProjectExport;

use crate::widgets::Form;

const SIZE: std::ops::RangeInclusive<f64> = 1e-6..=1e6;

/// Only the choices that the format heeds.
fn fields(form: &mut Form<'_, '_>, offered: fn(Format) -> bool, format: &mut Format, options: &mut Options) {
    let formats = Format::ALL.into_iter().filter(|&format| offered(format));
    let formats: Vec<_> = formats.map(|format| (format, format.description())).collect();
    form.field("format", "Format", "The kind of file to write.").choice(format, &formats);

    let is_godot = matches!(format, Format::Tscn | Format::Tscn3);
    let is_data = matches!(format, Format::Json | Format::Ron);
    let mut is_3d = options.preset.is_some_and(Preset::is_3d);
    if is_data {
        let presets = Preset::ALL.into_iter().map(|preset| (Some(preset), preset.name()));
        let presets: Vec<_> = [(None, "as in the project")].into_iter().chain(presets).collect();
        let tip = "An engine's axes and units. With a preset, the file lists what to place, and where.";
        form.field("preset", "Axes and units", tip).choice(&mut options.preset, &presets);
    } else if is_godot
        && form.field("scene", "Scene", "Its kind of nodes.").choice(&mut is_3d, &[(false, "2D"), (true, "3D")])
    {
        options.preset = Some(if is_3d { Preset::Godot3d } else { Preset::Godot2d });
    }
    let is_flat = is_data && options.preset.is_some_and(|preset| !preset.is_3d()) || is_godot && !is_3d;
    if is_flat || matches!(format, Format::Tmx | Format::Tmj | Format::Ldtk) {
        let field =
            form.field("pixels_per_unit", "Scale", "How many pixels one unit of the project is. Tiles set their own.");
        field.unit("pixels per unit").number(&mut options.pixels_per_unit, SIZE);
    }
    if matches!(format, Format::Gltf | Format::Glb) {
        let mut for_unity = options.preset == Some(Preset::Unity3d);
        let tip = "Unity's importers turn glTF by 180°. With this it lands where the unity-3d JSON says.";
        if form.field("for_unity", "For Unity", tip).check(&mut for_unity) {
            options.preset = for_unity.then_some(Preset::Unity3d);
        }
        form.field(
            "wall_height",
            "Wall height",
            "Of a blockout's doorways, and of its walls where a room has no height.",
        )
        .unit("m")
        .number(&mut options.wall_height, SIZE);
    }
    if is_godot {
        let mut pattern = options.asset_path.take().unwrap_or_default();
        let tip = "Turns a room's asset into the path of a scene: {} stands for the asset.";
        form.field("asset_path", "Asset path", tip).hint("res://{}.tscn").text(&mut pattern);
        options.asset_path = Some(pattern).filter(|pattern| !pattern.is_empty());
    }
}
