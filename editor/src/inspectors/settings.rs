//! The project's own fields.

use egui::Ui;
use locolib::problem::Path;

use super::POSITIVE;
use crate::Cx;
use crate::widgets::Form;

/// Their names in the file.
pub const FIELDS: [&str; 3] = ["tolerance", "metres_per_unit", "format"];

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (mut tolerance, mut metres, format) = (cx.project.tolerance, cx.project.metres_per_unit, cx.project.format);
    let edit = Form::show(ui, cx, Path::default(), |form| {
        let tip = "Rooms may overlap by this much. Doors lie on their edge, match in width and meet, within it.";
        form.field("tolerance", "Tolerance", tip).unit("units").speed(0.001).number(&mut tolerance, POSITIVE);
        let tip = "How many metres one unit is. Exports scale by it.";
        form.field("metres_per_unit", "One unit is", tip).unit("m").speed(0.01).number(&mut metres, POSITIVE);
        form.field("format", "File format", "The version of the project file's format.").fact(format);
    });
    if let Some(label) = edit {
        cx.put(&label, |project| &mut project.tolerance, tolerance);
        cx.put(&label, |project| &mut project.metres_per_unit, metres);
    }
}
