//! The right panel: the fields of what is selected, and what uses it.

use egui::{Button, Frame, RichText, ScrollArea, Sides, Ui};
use locolib::problem::Path;

use super::Editor;
use crate::kinds::Kind;
use crate::live::Live;
use crate::text::count;
use crate::theme::{GAP, MARGIN};
use crate::widgets::{Form, Icon, button, glyph, icon_button, sentence};
use crate::{Cx, Place, inspectors};

/// The most users that are listed.
const USERS_SHOWN: usize = 50;
/// More names than this do not fit on a line.
const NAMES_SHOWN: usize = 20;

/// The places that mention the selected item.
#[derive(Default)]
pub(super) struct Users {
    /// By the item and the revision. The result names the item.
    places: Live<(Path, u64), (Path, Vec<Path>)>,
}

impl Editor {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui) {
        self.with_panes(|panes, cx| {
            let front = panes.in_front(cx.selection.in_view());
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
    if cx.selection.0.len() > 2 {
        ui.push_id("parts", |ui| (kind.inspect_parts)(ui, cx));
    }
    let items = cx.selection.items();
    let (title, these) = match items.len() {
        1 => (kind.noun.to_owned(), format!("this {}", kind.noun)),
        number => (count(number, kind.noun), format!("these {}", count(number, kind.noun))),
    };
    let (_, (delete, duplicate, open)) = Sides::new().show(
        ui,
        |ui| heading(ui, kind.icon, &title),
        |ui| {
            let delete = icon_button(ui, Icon::Trash2, &format!("Delete {these}")).clicked();
            let duplicate = icon_button(ui, Icon::Copy, &format!("Duplicate {these}")).clicked();
            let can_open = items.len() == 1 && cx.selection.page().is_some();
            (delete, duplicate, can_open && button(ui, Icon::ArrowRight, "Open").clicked())
        },
    );
    if delete {
        cx.delete(items.clone());
    } else if duplicate {
        cx.duplicate(items.clone());
    } else if open {
        cx.select(item.clone());
    }
    if items.len() > 1 {
        let names: Vec<_> = items.iter().take(NAMES_SHOWN).filter_map(|item| item.key_at(1)).collect();
        let more = if items.len() > NAMES_SHOWN { ", …" } else { "" };
        ui.add(egui::Label::new(RichText::new(names.join(", ") + more).small().weak()).truncate());
        if kind.edits_several() {
            ui.push_id("fields", |ui| (kind.inspect)(ui, cx));
        }
        return;
    }
    Form::show(ui, cx, item.clone(), |form| {
        form.name();
        form.own_problems();
    });
    ui.push_id("fields", |ui| (kind.inspect)(ui, cx));

    let project = cx.snapshot();
    users.places.update(ui, (item.clone(), cx.revision), move |(item, _), _| Ok((item.clone(), project.users(&item))));
    if let Some((_, places)) = users.places.get().filter(|(of, places)| *of == item && !places.is_empty()) {
        Form::show(ui, cx, item.field("users"), |form| {
            form.section("", &format!("Used by ({})", places.len()), true, |form| {
                if let Some(place) = list_places(form.ui, places) {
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
