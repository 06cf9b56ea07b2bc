//! The right panel: the fields of what is selected, and what uses it.

use egui::{Button, Frame, RichText, ScrollArea, Sides, Ui};
use locolib::problem::Path;

use super::Editor;
use crate::kinds::Kind;
use crate::theme::{GAP, MARGIN};
use crate::widgets::{Form, Icon, glyph, icon_button, sentence};
use crate::{Cx, Place, inspectors};

/// The most users that are listed.
const USERS_SHOWN: usize = 50;

/// The places that mention the selected item.
#[derive(Default)]
pub(super) struct Users {
    of: (Path, u64),
    places: Vec<Path>,
}

impl Editor {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui) {
        self.with_panes(|panes, cx| {
            let front = panes.in_front(cx.selection);
            let area = ScrollArea::vertical().id_salt((cx.selection.key_at(0), front)).auto_shrink(false);
            area.show(ui, |ui| {
                Frame::new().inner_margin(egui::vec2(MARGIN + 2.0, GAP)).show(ui, |ui| {
                    if front.is_none_or(|(view, tab)| panes.views[view].inspect(ui, cx, tab)) {
                        show_fields(ui, cx, &mut panes.users);
                    }
                });
            });
        });
    }
}

fn show_fields(ui: &mut Ui, cx: &mut Cx<'_>, users: &mut Users) {
    let Some(kind) = Kind::of(cx.selection) else {
        heading(ui, Icon::Settings, "project settings");
        return inspectors::settings::inspect(ui, cx);
    };
    if kind.single {
        heading(ui, kind.icon, kind.title);
        return (kind.inspect)(ui, cx);
    }
    let item = cx.item_place();
    if cx.item().is_none() {
        heading(ui, kind.icon, kind.title);
        ui.weak(kind.about);
        return;
    }
    inspectors::wave::inspect(ui, cx);
    let (_, (delete, duplicate)) = Sides::new().show(
        ui,
        |ui| heading(ui, kind.icon, kind.noun),
        |ui| {
            let delete = icon_button(ui, Icon::Trash2, &format!("Delete this {}", kind.noun));
            (delete, icon_button(ui, Icon::Copy, &format!("Duplicate this {}", kind.noun)))
        },
    );
    if delete.clicked() {
        cx.delete(vec![item.clone()]);
    } else if duplicate.clicked() {
        cx.duplicate(vec![item.clone()]);
    }
    Form::show(ui, cx, item.clone(), |form| {
        form.name();
        form.own_problems();
    });
    ui.push_id("fields", |ui| (kind.inspect)(ui, cx));

    if users.of != (item.clone(), cx.revision) {
        *users = Users { places: cx.project.users(&item), of: (item.clone(), cx.revision) };
    }
    if !users.places.is_empty() {
        Form::show(ui, cx, item.field("users"), |form| {
            form.section("", &format!("Used by ({})", users.places.len()), true, |form| {
                if let Some(place) = list_places(form.ui, &users.places) {
                    form.cx.reveal(place.clone());
                }
            });
        });
    }
}

/// Links to places. Returns the one clicked.
pub(super) fn list_places<'p>(ui: &mut Ui, places: &'p [Path]) -> Option<&'p Path> {
    let link = |ui: &mut Ui, place: &Path| {
        let text = RichText::new(place.in_words()).color(ui.visuals().hyperlink_color);
        ui.add(Button::new(text).frame(false).small().truncate()).on_hover_cursor(egui::CursorIcon::PointingHand)
    };
    let clicked = places.iter().take(USERS_SHOWN).filter(|place| link(ui, place).clicked()).last();
    if places.len() > USERS_SHOWN {
        ui.weak(format!("and {} more", places.len() - USERS_SHOWN));
    }
    clicked
}

fn heading(ui: &mut Ui, icon: Icon, title: &str) {
    ui.label(RichText::new(format!("{}  {}", glyph(icon), sentence(title))).size(15.5));
}
