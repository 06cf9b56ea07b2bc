//! The picture that a room's outline is drawn over.

use std::path::Path;

use locolib::rooms::{Art, edit};

use super::POSITIVE;
use crate::widgets::{Form, Icon, button};
use crate::{Cx, Pick};

/// How strongly a new picture shows, so that the outline reads over it.
const FIRST_OPACITY: f64 = 0.8;

pub fn fields(form: &mut Form<'_, '_>, picture: &mut Option<Art>) {
    if let Some(Art { image, position, pixels_per_unit, opacity }) = picture {
        form.field("image", "File", "A PNG or JPEG file, relative to the project file.").text(image);
        form.field("position", "Lower left", "Where the picture's lower left corner lies in the room.").point(position);
        let tip = "How many of its pixels make one unit.";
        form.field("pixels_per_unit", "Scale", tip).unit("px a unit").speed(0.2).number(pixels_per_unit, POSITIVE);
        form.field("opacity", "Opacity", "How strongly it shows under the outline.").odds(opacity);
    } else {
        form.note("Show the room's art under the canvas, and draw the outline over it.");
    }
    let (choose, remove) = form
        .ui
        .horizontal(|ui| {
            let choose = button(ui, Icon::Image, "Choose a picture…").clicked();
            (choose, picture.is_some() && button(ui, Icon::X, "Remove it").clicked())
        })
        .inner;
    if choose {
        choose_file(form.cx);
    } else if remove {
        *picture = None;
        form.changed("remove the picture");
    }
}

/// Asks for a picture for the selected room. A first one is scaled to the outline's width.
fn choose_file(cx: &mut Cx<'_>) {
    let name = cx.item().unwrap_or_default().to_owned();
    cx.pick_file(Pick::open("Choose a picture", &["png", "jpg", "jpeg"]), move |file, cx| {
        let Some(mut room) = cx.project.rooms.get(&name).cloned() else { return };
        let width = match image::image_dimensions(&file) {
            Ok((width, _)) => f64::from(width),
            Err(error) => return cx.alert("The picture cannot be read", error),
        };
        let bounds = edit::bounds(&room.outline).filter(|bounds| bounds.size()[0] > 0.0);
        let (position, units) = bounds.map_or(([0.0; 2], 20.0), |bounds| (bounds.min, bounds.size()[0]));
        let image = locolib::file::relative_path(&file, cx.folder.unwrap_or(Path::new("")));
        let first =
            Art { image: String::new(), position, pixels_per_unit: edit::tidy(width / units), opacity: FIRST_OPACITY };
        room.art = Some(Art { image, ..room.art.unwrap_or(first) });
        cx.set("choose a picture", |project| &mut project.rooms, &name, room);
    });
}
