//! Parts of a form that hold many entries.

use egui::{AtomExt, Button, Id, RichText, Ui, vec2};
use locolib::problem::Path;
use locolib::{Curve, Named};

use super::form::{identify, split_row};
use super::{Form, Icon, button, glyph, icon_button, name_menu, severity_icon};
use crate::theme::{Colours, GAP, RADIUS, ROW};

/// The height of a card that is closed: its row, margins and border.
const CLOSED_CARD: f32 = ROW + 4.0;
/// How far out of view cards are still laid out, so that the keyboard can reach the next.
const OFF_SCREEN: f32 = 600.0;

impl<'a> Form<'_, 'a> {
    /// A card that shows its fields while it is selected. Returns whether the user removed it.
    pub fn card(&mut self, place: Path, title: &str, summary: &str, fields: impl FnOnce(&mut Form<'_, 'a>)) -> bool {
        self.card_or_row(place, title, summary, Some(fields))
    }

    /// A row for a part whose fields are at the top of the inspector while it is selected. Ctrl or Shift selects several.
    pub fn entry(&mut self, place: Path, title: &str, summary: &str) -> bool {
        self.card_or_row(place, title, summary, None::<fn(&mut Form<'_, 'a>)>)
    }

    /// The list at the form's place, as such rows.
    pub fn entries<T>(&mut self, entries: &mut Vec<T>, title: impl Fn(usize, &T) -> (String, String)) {
        let mut index = 0;
        entries.retain(|entry| {
            let (title, summary) = title(index, entry);
            index += 1;
            !self.entry(self.place.index(index - 1), &title, &summary)
        });
    }

    fn card_or_row(
        &mut self,
        place: Path,
        title: &str,
        summary: &str,
        fields: Option<impl FnOnce(&mut Form<'_, 'a>)>,
    ) -> bool {
        let (selected, folds) = (self.cx.selection.contains(&place), fields.is_some());
        let open = selected && folds;
        // A level can have hundreds of nodes and links. Those scrolled far out of view only take up their space.
        let closed = egui::Rect::from_min_size(self.ui.cursor().min, vec2(1.0, CLOSED_CARD));
        if !open && !self.ui.clip_rect().expand(OFF_SCREEN).intersects(closed) {
            self.ui.allocate_space(closed.size());
            return false;
        }
        let colours = Colours::of(self.ui);
        let border = if selected { colours.selected() } else { colours.card };
        let frame = egui::Frame::new()
            .fill(if folds { colours.card } else { border })
            .stroke((1.0, border))
            .corner_radius(RADIUS);
        let frame = frame.inner_margin(vec2(GAP, if open { 4.0 } else { 1.0 }));
        let (top, mut removed) = (self.ui.cursor().top(), false);
        let content = |form: &mut Form<'_, 'a>| {
            let mark = form
                .cx
                .problems
                .severity_in(&place)
                .map(|severity| severity_icon(form.ui, severity))
                .unwrap_or_default();
            let chevron = glyph(if open { Icon::ChevronDown } else { Icon::ChevronRight });
            let chevron = RichText::new(if folds { chevron } else { String::new() }).small().weak();
            let texts = (
                chevron,
                title.atom_max_width(form.ui.available_width() * 0.62),
                RichText::new(summary).weak().atom_shrink(true),
            );
            let header = Button::new(texts).right_text(mark).gap(GAP).frame(false).truncate();
            let (header, remove) = split_row(
                form.ui,
                |ui| ui.add(header.min_size(vec2(ui.available_width(), ROW))),
                |ui| icon_button(ui, Icon::X, &format!("Remove {title}")),
            );
            identify(&header, title, &place);
            removed = remove.clicked();
            if removed || header.clicked() && open {
                form.cx.select(form.place.clone());
            } else if header.clicked() && goes_with_others(&place) && super::is_adding(form.ui) {
                form.cx.select(form.cx.selection.toggled(&place));
            } else if header.clicked() {
                form.cx.select(place.clone());
            }
            if let Some(fields) = fields.filter(|_| open) {
                form.at(place.clone(), |form| {
                    form.own_problems();
                    fields(form);
                });
            }
        };
        self.nest(|ui, content| drop(ui.push_id(&place, |ui| frame.show(ui, content))), content);

        let rect = egui::Rect::from_x_y_ranges(self.ui.max_rect().x_range(), top..=self.ui.min_rect().bottom());
        self.mark_if(|revealed| folds && *revealed == place, rect);
        if open && self.is_newly_selected(Id::unique("selected card"), &place) && self.cx.reveal.is_none() {
            self.ui.scroll_to_rect(rect, None);
        }
        if removed {
            self.changed(format!("remove {}", title.to_lowercase()));
        }
        removed
    }

    /// The list at the form's place, as cards. `title` gives an entry's name and summary.
    pub fn cards<T>(
        &mut self,
        entries: &mut Vec<T>,
        title: impl Fn(usize, &T) -> (String, String),
        mut fields: impl FnMut(&mut Form<'_, 'a>, &mut T),
    ) {
        let mut index = 0;
        entries.retain_mut(|entry| {
            let (title, summary) = title(index, entry);
            index += 1;
            !self.card(self.place.index(index - 1), &title, &summary, |form| fields(form, entry))
        });
    }

    /// A button that adds to the list at the form's place, and selects the new entry.
    pub fn add<T>(&mut self, noun: &str, entries: &mut Vec<T>, new: impl FnOnce() -> T) {
        if button(self.ui, Icon::Plus, &format!("Add {noun}")).clicked() {
            self.cx.select(self.place.index(entries.len()));
            entries.push(new());
            self.changed(format!("add {noun}"));
        }
    }

    /// A button with a menu of names to add. Returns the one chosen.
    pub fn add_name<'n>(&mut self, noun: &str, names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
        let text = format!("Add {noun}");
        let menu = self.ui.menu_button((glyph(Icon::Plus), text.as_str()), |ui| {
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| name_menu(ui, names, "")).inner
        });
        identify(&menu.response, &text, &self.place);
        let chosen = menu.inner.flatten();
        if chosen.is_some() {
            self.changed(format!("add {noun}"));
        }
        chosen
    }

    /// A list of names under `key`, each of which is one of `known`.
    pub fn names<'n>(&mut self, key: &str, noun: &str, names: &mut Vec<String>, known: impl Iterator<Item = &'n str>) {
        self.at(self.place_of(key), |form| {
            form.own_problems();
            let mut index = 0;
            names.retain(|name| {
                let (mut removed, place) = (false, form.place.index(index));
                index += 1;
                form.field("", name, "").at(place).removable(&mut removed).fact("");
                !removed
            });
            let added = form.add_name(noun, known.filter(|name| !names.iter().any(|own| own == name)));
            names.extend(added.map(str::to_owned));
        });
    }

    /// Weights by name under `key`, each in its `colour` and with its share among the names of that colour.
    pub fn weights<'n>(
        &mut self,
        key: &str,
        noun: &str,
        weights: &mut Named<f64>,
        names: impl Iterator<Item = &'n str>,
        colour: impl Fn(&str) -> egui::Color32,
    ) {
        self.at(self.place_of(key), |form| {
            form.own_problems();
            let (top, all) = (form.ui.cursor().top(), weights.clone());
            weights.retain(|name, weight| {
                let total: f64 =
                    all.iter().filter(|(other, _)| colour(name) == colour(other)).map(|(_, weight)| weight).sum();
                let share = if total > 0.0 { format!("  ({:.0}%)", *weight / total * 100.0) } else { String::new() };
                let (mut removed, place) = (false, form.place.key(name));
                let field =
                    form.field("", name, "Its weight, and the share of draws that this gives it. 0 means never.");
                field
                    .at(place)
                    .colour(colour(name))
                    .unit(&share)
                    .removable(&mut removed)
                    .number(weight, 0.0..=f64::MAX);
                !removed
            });
            if let Some(name) = form.add_name(noun, names.filter(|name| !all.contains_key(*name))) {
                weights.set(name, 1.0);
            }
            let rect = egui::Rect::from_x_y_ranges(form.ui.max_rect().x_range(), top..=form.ui.min_rect().bottom());
            form.mark_if(|revealed| *revealed == form.place, rect);
        });
    }

    /// The list of points at the form's place, as rows of two numbers. `next` gives the point to add.
    pub fn points(
        &mut self,
        noun: &str,
        prefixes: [&str; 2],
        points: &mut Vec<[f64; 2]>,
        next: impl FnOnce(&[[f64; 2]]) -> [f64; 2],
    ) {
        let mut index = 0;
        points.retain_mut(|point| {
            let (mut removed, place, label) = (false, self.place.index(index), (index + 1).to_string());
            index += 1;
            let field = self.field("", &label, "").at(place).removable(&mut removed);
            if field.pair(prefixes, point, f64::MIN..=f64::MAX) || removed {
                self.changed(format!("{} {noun}", if removed { "remove" } else { "move" }));
            }
            !removed
        });
        let add = button(self.ui, Icon::Plus, &format!("Add {noun}"));
        if add.clicked() {
            points.push(next(points));
            self.changed(format!("add {noun}"));
        }
    }

    /// The curve at the form's place: a picture, and its points. `along` names what it varies with.
    pub fn curve(&mut self, along: &str, curve: &mut Curve) {
        draw_curve(self.ui, curve);
        let next = |points: &[[f64; 2]]| points.last().map_or([0.0, 1.0], |&[x, factor]| [x + 5.0, factor]);
        self.points("a point", [along, "×"], &mut curve.0, next);
    }
}

/// Whether several of the list that a place is in can be selected.
fn goes_with_others(place: &Path) -> bool {
    matches!(crate::Place::key_at(place, 2), Some("doors" | "markers" | "nodes" | "links")) && place.0.len() == 4
}

fn draw_curve(ui: &mut Ui, curve: &Curve) {
    let (Some(first), Some(last)) = (curve.0.first(), curve.0.last()) else { return };
    let colours = Colours::of(ui);
    let (_, frame) = ui.allocate_space(vec2(ui.available_width(), 48.0));
    ui.painter().rect_filled(frame, RADIUS, colours.canvas);
    let rect = frame.shrink(GAP);
    let (left, right) = (first[0].min(0.0), last[0] + (last[0] - first[0]).max(5.0) * 0.15);
    let top = curve.0.iter().map(|point| point[1]).fold(1.0, f64::max);
    let at = |[x, y]: [f64; 2]| rect.lerp_inside(vec2(((x - left) / (right - left)) as f32, 1.0 - (y / top) as f32));
    let ends = [[left, first[1]]].into_iter().chain(curve.0.iter().copied()).chain([[right, last[1]]]);
    let painter = ui.painter_at(frame);
    painter.hline(rect.x_range(), at([0.0, 1.0]).y, (1.0, colours.line));
    painter.line(ends.map(at).filter(|point| point.is_finite()).collect(), (1.5, colours.accent));
    for &point in &curve.0 {
        painter.circle_filled(at(point), 2.5, colours.accent);
    }
}
