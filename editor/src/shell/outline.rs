//! The left panel: everything in the project, by kind.

use std::collections::HashMap;

use egui::{Align2, Frame, Rect, ScrollArea, Sense, TextStyle, Ui, pos2, vec2};
use locolib::problem::{Path, Severity};

use crate::inspectors::settings::FIELDS;
use crate::kinds::{KINDS, Kind};
use crate::search::Search;
use crate::theme::{Colours, GAP, RADIUS, ROW};
use crate::widgets::{Icon, glyph, icon_button, is_adding, item_menu, pick, search_field, severity_icon, truncated};
use crate::{Command, Cx, Place};

/// A section with more items than this starts folded, so that every section is in view.
const LONG: usize = 6;

#[derive(Default)]
pub(super) struct Outline {
    /// The sections that the user, or the selection, has folded or unfolded.
    folded: HashMap<&'static str, bool>,
    /// The item last scrolled to.
    shown: Path,
}

enum Row<'a> {
    Settings,
    Section(&'static Kind, usize),
    Item(&'static Kind, &'a str),
}

impl Row<'_> {
    fn place(&self) -> Path {
        match self {
            Self::Settings => Path::default(),
            Self::Section(kind, _) => kind.place(),
            Self::Item(kind, name) => kind.place().key(name),
        }
    }

    fn severity(&self, cx: &Cx<'_>) -> Option<Severity> {
        match self {
            Self::Settings => FIELDS.iter().filter_map(|field| cx.problems.severity_in(&Path::section(field))).min(),
            _ => cx.problems.severity_in(&self.place()),
        }
    }
}

impl Outline {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        Frame::new().inner_margin(GAP).show(ui, |ui| {
            search_field(ui, cx, "Filter by name", f32::INFINITY);
            ui.spacing_mut().item_spacing.y = 0.0;

            let selected = match Kind::of(cx.selection.in_view()) {
                Some(kind) => cx.selection.in_view().prefix(if kind.single { 1 } else { 2 }),
                None => Path::default(),
            };
            if let Some(kind) = Kind::of(&selected).filter(|_| self.shown != selected && selected.0.len() > 1) {
                self.folded.insert(kind.section, false);
            }
            let rows = self.rows(cx);
            egui::Panel::bottom("add").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| add_menu(ui, cx));
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, range| {
                let top = ui.cursor().top() - range.start as f32 * ROW;
                if self.shown != selected
                    && let Some(index) = rows.iter().position(|row| row.place() == selected)
                {
                    let row = Rect::from_min_size(pos2(ui.cursor().left(), top + index as f32 * ROW), vec2(1.0, ROW));
                    ui.scroll_to_rect_animation(row, None, egui::style::ScrollAnimation::none());
                }
                self.shown.clone_from(&selected);
                for row in &rows[range] {
                    let is_picked = matches!(row, Row::Item(..)) && cx.selection.contains(&row.place());
                    self.show_row(ui, cx, (row, &rows), is_picked || row.place() == selected);
                }
            });
        });
    }

    fn is_folded(&self, kind: &Kind, count: usize) -> bool {
        self.folded.get(kind.section).copied().unwrap_or(count > LONG)
    }

    fn rows<'a>(&self, cx: &Cx<'a>) -> Vec<Row<'a>> {
        let (mut rows, search) = (Vec::new(), Search::new(cx.search));
        for kind in KINDS {
            let mut names = cx.project.names(&kind.place());
            if names.is_empty() && !(kind.is_needed)(cx.project) && cx.selection.key_at(0) != Some(kind.section) {
                continue;
            }
            let count = names.len();
            match search.is_empty() {
                true if self.is_folded(kind, count) => names.clear(),
                true => {}
                false => names.retain(|name| search.finds(cx.project, kind.section, name)),
            }
            if search.is_empty() || !names.is_empty() {
                rows.push(Row::Section(kind, if search.is_empty() { count } else { names.len() }));
            }
            rows.extend(names.into_iter().map(|name| Row::Item(kind, name)));
        }
        rows.push(Row::Settings);
        rows
    }

    fn show_row(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, (row, rows): (&Row<'_>, &[Row<'_>]), selected: bool) {
        let (colours, place) = (Colours::of(ui), row.place());
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let response = ui.interact(rect, egui::Id::unique(("outline", &place)), Sense::click());
        if selected || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, RADIUS, if selected { colours.selected() } else { colours.card });
        }
        match row {
            Row::Item(..) if response.double_clicked() && selected && !is_adding(ui) => cx.reveal(place.field("name")),
            Row::Item(kind, _) if response.clicked() && is_adding(ui) => {
                let names = rows.iter().filter_map(|row| match *row {
                    Row::Item(own, name) if own.section == kind.section => Some(name),
                    _ => None,
                });
                pick(cx, &place, &kind.place(), &names.collect::<Vec<_>>());
            }
            _ if response.clicked() => cx.select(place.clone()),
            _ => {}
        }
        let font = TextStyle::Body.resolve(ui.style());
        let at = |x: f32| pos2(rect.left() + x, rect.center().y);
        let mut ui = ui.new_child(egui::UiBuilder::new().id_salt(&place).max_rect(rect));
        let (icon, text, name) = match *row {
            Row::Settings => (Some(Icon::Settings), "Settings".to_owned(), "Settings".to_owned()),
            Row::Section(kind, count) => {
                self.section_buttons(&mut ui, cx, kind, count);
                let text = if self.is_folded(kind, count) {
                    format!("{} ({count})", kind.title)
                } else {
                    kind.title.to_owned()
                };
                (Some(kind.icon), text, kind.title.to_owned())
            }
            Row::Item(kind, name) => {
                if let Some(colour) = (kind.colour)(cx.project, name, colours) {
                    ui.painter().rect_filled(Rect::from_center_size(at(30.0), vec2(8.0, 8.0)), 2.0, colour);
                }
                item_menu(&response, cx, &place);
                (None, name.to_owned(), format!("{} {name}", kind.noun))
            }
        };
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, selected, &name));

        if let Some(icon) = icon {
            ui.painter().text(at(30.0), Align2::CENTER_CENTER, glyph(icon), font.clone(), colours.accent);
        }
        let right = rect.width() - if icon.is_some() { ROW } else { 4.0 };
        let severity = row.severity(cx);
        if let Some(severity) = severity {
            truncated(&ui, at(right - 14.0), 20.0, severity_icon(&ui, severity));
        }
        if truncated(&ui, at(43.0), right - if severity.is_some() { 59.0 } else { 43.0 }, text.as_str().into()) {
            response.on_hover_text(text);
        }
    }

    fn section_buttons(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, kind: &Kind, count: usize) {
        let rect = ui.max_rect();
        let mut button = |left: f32, icon: Icon, name: &str| {
            let at = Rect::from_min_size(pos2(left, rect.top()), vec2(ROW, ROW));
            icon_button(&mut ui.new_child(egui::UiBuilder::new().max_rect(at)), icon, name).clicked()
        };
        if let Some((command, _)) = kind.add
            && button(rect.right() - ROW, Icon::Plus, &format!("Add to the {}", kind.title.to_lowercase()))
        {
            cx.run(command);
        }
        let folded = self.is_folded(kind, count);
        let (icon, verb) = if folded { (Icon::ChevronRight, "Show") } else { (Icon::ChevronDown, "Hide") };
        let name = format!("{verb} the {}", kind.title.to_lowercase());
        if count > 0 && button(rect.left(), icon, &name) {
            self.folded.insert(kind.section, !folded);
        }
    }
}

/// Adds a thing of any kind, which is how a section that the project has no use for yet comes to be shown.
fn add_menu(ui: &mut Ui, cx: &mut Cx<'_>) {
    let button = egui::Button::new((glyph(Icon::Plus), "Add…")).frame_when_inactive(false);
    egui::Popup::menu(&ui.add(button).accessible_name("Add to the project")).show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for &command in Command::ALL.iter().filter(|command| command.menu() == "Add") {
            if ui.button(command.title()).clicked() {
                cx.run(command);
            }
        }
    });
}
