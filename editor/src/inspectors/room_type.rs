//! A room type's fields.

use egui::{Sense, Ui, Vec2};
use locolib::palette::Colour;
use locolib::rooms::{Group, RoomType};

use crate::Cx;
use crate::theme::{self, Colours, ROW};
use crate::widgets::Form;

pub const GROUPS: &[(Group, &str)] = &[(Group::Passive, "Passive"), (Group::Aggressive, "Aggressive")];

/// Colours that read on both themes, and differ from those of the groups and of doors.
const SWATCHES: [(&str, Colour); 6] = [
    ("Red", Colour([0xe0, 0x52, 0x5c])),
    ("Gold", Colour([0xcf, 0xa6, 0x1e])),
    ("Green", Colour([0x6f, 0xae, 0x3c])),
    ("Teal", Colour([0x1f, 0xa5, 0xa5])),
    ("Violet", Colour([0x94, 0x76, 0xe8])),
    ("Grey", Colour([0x8d, 0x93, 0x9e])),
];

pub fn add(cx: &mut Cx<'_>, name: &str) {
    cx.set("add a room type", |project| &mut project.room_types, name, RoomType::default());
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::items(ui, cx, "room type", (|project| &project.room_types, |project| &mut project.room_types), fields);
}

fn fields(form: &mut Form<'_, '_>, room_type: &mut RoomType) {
    let tip = "Pacing alternates between passive rooms, which are calm, and aggressive ones, which are fights.";
    form.field("group", "Group", tip).choice(&mut room_type.group, GROUPS);
    colour(form, room_type);
    super::encounter::choose(form, &mut room_type.encounter, "none");
}

fn colour(form: &mut Form<'_, '_>, room_type: &mut RoomType) {
    let (colours, is_mixed) = (Colours::of(form.ui), form.is_mixed(&form.place.field("colour")));
    let (usual, own) = (colours.group(room_type.group), &mut room_type.colour);
    form.field("colour", "Colour", "That of its rooms, wherever the editor shows them.").custom(|ui, width| {
        let before = *own;
        let [red, green, blue, _] = own.map_or(usual, theme::colour).to_array();
        let mut picked = [red, green, blue];
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.x = 1.6 * ROW;
        let mut response = ui.color_edit_button_srgb(&mut picked);
        *own = if response.changed() { Some(Colour(picked)) } else { before };
        let side = ((width - response.rect.width()) / 7.0 - 3.0).min(ROW - 4.0);
        for (name, swatch) in
            [("That of its group", None)].into_iter().chain(SWATCHES.map(|(name, it)| (name, Some(it))))
        {
            let (rect, choice) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
            let is_chosen = swatch == before && !is_mixed;
            choice.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
            let ring = if is_chosen || choice.hovered() { colours.text } else { colours.line };
            ui.painter().circle(rect.center(), side / 2.0, swatch.map_or(usual, theme::colour), (1.5, ring));
            if choice.on_hover_text(name).clicked() {
                *own = swatch;
                response.mark_changed();
            }
        }
        response
    });
}
