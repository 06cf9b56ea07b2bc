//! Inspectors: labelled fields that know their place in the project.

use egui::style::ScrollAnimation;
use egui::{Align, Button, Id, Layout, Rect, Response, RichText, Ui};
use locolib::problem::{Path, Segment};
use locolib::{Named, Project};

use super::{Field, Icon, glyph, problem_note, settled_text, severity_icon};
use crate::Cx;
use crate::document::patch::{self, Data};
use crate::place::Place;
use crate::theme::{Colours, GAP, RADIUS, ROW};

/// A revealed field is scrolled to for this many frames, while sections open and the layout settles.
const SETTLING: u32 = 3;

/// Edits a copy of part of the project. Each field shows its own problems, and a problem's row leads to it.
pub struct Form<'f, 'a> {
    /// Where it is drawn.
    pub ui: &'f mut Ui,
    /// The editor.
    pub cx: &'f mut Cx<'a>,
    /// The place of what it edits. A field's key is the next step from here.
    pub place: Path,
    /// The label of the edit made in this frame.
    pub(super) edit: &'f mut Option<String>,
}

impl<'f, 'a> Form<'f, 'a> {
    /// Shows a form for what is at `place`. If the user changed something, it returns a label for the edit.
    pub fn show(ui: &mut Ui, cx: &mut Cx<'a>, place: Path, fields: impl FnOnce(&mut Form<'_, 'a>)) -> Option<String> {
        let mut edit = None;
        ui.push_id(place.clone(), |ui| fields(&mut Form { ui, cx, place, edit: &mut edit }));
        edit
    }

    /// Shows a form for the selected item, under its name, and puts any change into the project.
    pub fn item<T: Data>(
        ui: &mut Ui,
        cx: &mut Cx<'a>,
        map: fn(&Project) -> &Named<T>,
        map_mut: fn(&mut Project) -> &mut Named<T>,
        fields: impl FnOnce(&mut Form<'_, 'a>, &mut T),
    ) {
        let Some((name, item)) = cx.item().and_then(|name| map(cx.project).get_key_value(name)) else { return };
        let mut item = item.clone();
        let edit = Form::show(ui, cx, cx.item_place(), |form| fields(form, &mut item));
        if let Some(label) = edit {
            cx.patch_from_form(&label, [patch::item(map_mut, name, item)]);
        }
    }

    /// A row. `key` is the field's name in the file, or empty for the form's own place; `tip` says what it does.
    pub fn field<'r>(&'r mut self, key: &str, label: &'r str, tip: &'r str) -> Field<'r, 'f, 'a> {
        let place = self.place_of(key);
        Field::new(self, place, label, tip)
    }

    /// Notes a change made by a widget of the caller's own. `label` completes "Undo …".
    pub fn changed(&mut self, label: impl Into<String>) {
        *self.edit = Some(label.into());
    }

    /// Fields of the part at `place`, with nothing drawn around them.
    pub fn at(&mut self, place: Path, fields: impl FnOnce(&mut Form<'_, 'a>)) {
        if let Some(label) = Form::show(self.ui, self.cx, place, fields) {
            self.changed(label);
        }
    }

    /// Lays out a row or a frame of the caller's own, and goes on with the form inside it.
    pub fn nest(
        &mut self,
        layout: impl FnOnce(&mut Ui, Box<dyn FnOnce(&mut Ui) + '_>),
        fields: impl FnOnce(&mut Form<'_, 'a>),
    ) {
        let (cx, place, edit) = (&mut *self.cx, self.place.clone(), &mut *self.edit);
        layout(self.ui, Box::new(|ui| fields(&mut Form { ui, cx, place, edit })));
    }

    /// A section that folds, for the fields under `key`. It opens when something in it is selected.
    pub fn section(&mut self, key: &str, title: &str, open: bool, fields: impl FnOnce(&mut Form<'_, 'a>)) {
        let place = self.place_of(key);
        // The fold is shared by items of a kind, so that it stays as it is while stepping through them.
        let id = Id::unique(("section", self.place.key_at(0), self.place.0.len(), key, title.split(" (").next()));
        let mut open = self.ui.data(|data| data.get_temp(id)).unwrap_or(open);
        open |= self.is_revealing(&place) || !key.is_empty() && self.is_newly_selected(id, &place);

        self.ui.add_space(GAP / 2.0);
        self.ui.separator();
        let chevron = RichText::new(glyph(if open { Icon::ChevronDown } else { Icon::ChevronRight })).weak();
        let severity = self.cx.problems.severity_in(&place).filter(|_| !key.is_empty());
        let mark = severity.map(|severity| severity_icon(self.ui, severity)).unwrap_or_default();
        let button = Button::new((chevron, RichText::new(title).size(14.5))).right_text(mark).frame(false);
        let header = self.ui.add(button.min_size(egui::vec2(self.ui.available_width(), ROW))).accessible_name(title);
        open ^= header.clicked();
        self.ui.data_mut(|data| data.insert_temp(id, open));
        if !key.is_empty() {
            self.mark_if(|revealed| *revealed == place, header.rect);
            // A whole section goes to the top, to make room for its fields.
            if self.is_revealing(&place) && self.cx.reveal.is_some_and(|reveal| reveal.place == place) {
                self.ui.scroll_to_rect_animation(header.rect.expand(GAP), Some(Align::TOP), ScrollAnimation::none());
            }
        }
        if open {
            self.at(place, |form| {
                if !key.is_empty() {
                    form.own_problems();
                }
                fields(form);
            });
        }
    }

    /// A tick box that adds or removes a part, and under it the part's fields.
    pub fn optional<T>(
        &mut self,
        (key, label, tip): (&str, &str, &str),
        part: &mut Option<T>,
        new: impl FnOnce() -> T,
        fields: impl FnOnce(&mut Form<'_, 'a>, &mut T),
    ) {
        let mut present = part.is_some();
        if self.field(key, label, tip).heading().check(&mut present) {
            *part = present.then(|| part.take().unwrap_or_else(new));
        }
        if let Some(part) = part {
            let top = self.ui.cursor().top();
            self.at(self.place_of(key), |form| fields(form, part));
            let (left, bottom) = (self.ui.cursor().left() - 4.0, self.ui.min_rect().bottom());
            self.ui.painter().vline(left, top..=bottom, (1.5, Colours::of(self.ui).selected()));
        }
    }

    /// A row that renames the named thing at the form's place, and every mention of it.
    pub fn name(&mut self) {
        let (thing, project) = (self.place.clone(), self.cx.project);
        let Some(Segment::Key(name)) = thing.0.last() else { return };
        let wants_focus = self.is_revealing(&thing.field("name"));
        let mut renamed = None;
        self.field("name", "Name", "Renaming it also renames every mention of it.").custom(|ui, width| {
            let id = Id::unique(("name", &thing));
            if wants_focus {
                select_all(ui, id, name);
            }
            let read = |name: &str| project.check_rename(&thing, name).map(|_| name.to_owned());
            let (response, name) = settled_text(ui, id, name, width, |name| read(name).map_err(|e| e.to_string()));
            renamed = name;
            response
        });
        if let Some(name) = renamed {
            self.cx.rename(thing, name);
        }
    }

    /// A plate for what is selected inside the item, which goes at the top of the inspector. `id` tells it from others.
    pub fn selected(&mut self, id: &str, title: &str, fields: impl FnOnce(&mut Form<'_, 'a>)) {
        let (colours, top) = (Colours::of(self.ui), self.ui.cursor().min);
        let frame = egui::Frame::new().fill(colours.card).stroke((1.0, colours.selected())).corner_radius(RADIUS);
        let plate = |form: &mut Form<'_, 'a>| {
            let heading = egui::Label::new(RichText::new(title).size(15.5)).truncate();
            if split_row(form.ui, |ui| ui.add(heading), |ui| super::icon_button(ui, Icon::X, "Deselect")).1.clicked() {
                form.cx.select(form.cx.item_place());
            }
            fields(form);
        };
        self.nest(|ui, content| drop(ui.push_id(id, |ui| frame.inner_margin(GAP).show(ui, content))), plate);
        self.ui.add_space(GAP);
        // While the pointer picks several from a list further down, that list stays in view.
        let is_picking = self.cx.selection.is_several() && self.ui.rect_contains_pointer(self.ui.clip_rect());
        if self.is_newly_selected(Id::unique("selected part"), &self.place) && !is_picking {
            let start = Rect::from_min_size(top - egui::vec2(0.0, GAP), egui::vec2(1.0, ROW));
            self.ui.scroll_to_rect_animation(start, None, ScrollAnimation::none());
        }
    }

    /// Small print.
    pub fn note(&mut self, text: &str) {
        self.ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
    }

    /// The problems of the form's place itself, which belong to no one field.
    pub fn own_problems(&mut self) {
        for problem in self.cx.problems.at(&self.place) {
            problem_note(self.ui, problem);
        }
    }

    pub(super) fn place_of(&self, key: &str) -> Path {
        if key.is_empty() { self.place.clone() } else { self.place.field(key) }
    }

    /// Whether the user has just been led to this place or into it.
    pub(super) fn is_revealing(&self, place: &Path) -> bool {
        self.cx.reveal.is_some_and(|reveal| reveal.age < SETTLING && reveal.place.is_within(place))
    }

    /// Whether the selection has moved to somewhere in `place` since the widget `id` last asked.
    pub(super) fn is_newly_selected(&self, id: Id, place: &Path) -> bool {
        let now = Id::unique(&**self.cx.selection);
        let before = self.ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, Id::NULL), now));
        before != now && self.cx.selection.is_within(place)
    }

    /// Outlines `rect` and scrolls to it, if it is where the user was led.
    pub(super) fn mark_if(&self, is_here: impl FnOnce(&Path) -> bool, rect: Rect) {
        if let Some(reveal) = self.cx.reveal.filter(|reveal| is_here(&reveal.place)) {
            let stroke = (1.5, Colours::of(self.ui).accent);
            self.ui.painter().rect_stroke(rect.expand(2.0), RADIUS, stroke, egui::StrokeKind::Outside);
            if reveal.age < SETTLING && reveal.scrolled.replace(Some(reveal.age)) != Some(reveal.age) {
                self.ui.scroll_to_rect_animation(rect, Some(Align::Center), ScrollAnimation::none());
                self.ui.request_repaint();
            }
        }
    }
}

/// Tells screen readers an input's label, and tests its place.
pub(super) fn identify(response: &Response, label: &str, place: &Path) {
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_label(label);
        node.set_author_id(place.to_string());
    });
}

/// A row whose last widgets keep to the right edge: `right` is drawn first, and `left` gets the rest.
pub(super) fn split_row<L, R>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    let size = egui::vec2(ui.available_width(), ROW);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let right = right(ui);
        (ui.with_layout(Layout::left_to_right(Align::Center), left).inner, right)
    })
    .inner
}

fn select_all(ui: &Ui, id: Id, text: &str) {
    if !ui.memory(|memory| memory.has_focus(id)) {
        let mut state = egui::TextEdit::load_state(ui, id).unwrap_or_default();
        state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all_str(text)));
        state.store(ui, id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
}
