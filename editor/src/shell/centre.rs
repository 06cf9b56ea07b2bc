//! The middle column: tabs, the view in front, the bottom panel and the status bar.

use egui::{Button, CentralPanel, Frame, Label, Panel, Response, RichText, Ui, vec2};
use locolib::problem::Path;

use super::{Editor, Panes, problems};
use crate::kinds::Kind;
use crate::theme::{Colours, GAP, MARGIN};
use crate::widgets::{Icon, count, empty_state, glyph};
use crate::{Command, Cx};

const PROBLEMS: &str = "Problems";

impl Panes {
    /// The tabs of a selection, each with the index of its view.
    fn tabs(&self, selection: &Path) -> Vec<(usize, &'static str)> {
        let of_view = |index: usize| self.views[index].tabs(selection).iter().map(move |&tab| (index, tab));
        (0..self.views.len()).flat_map(of_view).collect()
    }

    pub(super) fn in_front(&self, selection: &Path) -> Option<(usize, &'static str)> {
        let (tabs, chosen) = (self.tabs(selection), self.front.get(&section(selection)));
        tabs.iter().find(|(_, tab)| Some(tab) == chosen).or(tabs.first()).copied()
    }

    /// The bottom panel's tabs that the view in front brings.
    fn panels(&self, selection: &Path) -> &'static [&'static str] {
        self.in_front(selection).map_or(&[], |(view, tab)| self.views[view].panels(tab))
    }

    fn open_panel(&self, selection: &Path) -> Option<&'static str> {
        let panels = self.panels(selection);
        let first = panels.first().copied();
        let own = self.bottom.get(&first).copied().unwrap_or(first).filter(|open| panels.contains(open));
        self.problems_open.then_some(PROBLEMS).or(own)
    }

    fn set_panel(&mut self, selection: &Path, panel: Option<&'static str>) {
        let closes_problems = std::mem::replace(&mut self.problems_open, panel == Some(PROBLEMS)) && panel.is_none();
        if !self.problems_open && !closes_problems {
            self.bottom.insert(self.panels(selection).first().copied(), panel);
        }
    }

    pub(super) fn bring_to_front(&mut self, selection: &Path, title: &'static str) {
        if title == PROBLEMS || self.panels(selection).contains(&title) {
            self.set_panel(selection, Some(title));
        } else {
            self.front.insert(section(selection), title);
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let front = self.in_front(cx.selection.in_view());
        ui.horizontal(|ui| {
            let kind = Kind::of(cx.selection.in_view());
            let title = kind.map_or("Project", |kind| kind.title);
            if let (Some(kind), Some(name)) =
                (kind.filter(|kind| !kind.single), crate::Place::key_at(cx.selection.in_view(), 1))
            {
                let back = ui.add(Button::new(RichText::new(title).weak()).frame(false));
                if back.accessible_name(format!("All {}", title.to_lowercase())).clicked() {
                    cx.select(kind.place());
                }
                ui.weak("›");
                ui.scope(|ui| {
                    ui.set_max_width(180.0);
                    ui.add(Label::new(name).truncate());
                });
            } else {
                ui.label(title);
            }
            ui.add_space(MARGIN);
            let tabs = self.tabs(cx.selection.in_view());
            for &(view, title) in tabs.iter().filter(|_| tabs.len() > 1) {
                if tab(ui, title.into(), front == Some((view, title))).clicked() {
                    cx.show_tab(title);
                }
            }
        });
    }

    fn show_status(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, notice: &str) {
        let (open, colours) = (self.open_panel(cx.selection.in_view()), Colours::of(ui));
        let errors = cx.problems.error_count();
        let (summary, icon, colour) = match (errors, cx.problems.len() - errors) {
            (0, 0) => ("No problems".to_owned(), Icon::CircleCheck, colours.good),
            (0, warnings) => (count(warnings, "warning"), Icon::TriangleAlert, colours.warning),
            (_, 0) => (count(errors, "error"), Icon::CircleX, colours.error),
            (_, warnings) => {
                (format!("{}, {}", count(errors, "error"), count(warnings, "warning")), Icon::CircleX, colours.error)
            }
        };
        let mut toggled = cx.command(Command::Problems).then_some(PROBLEMS);
        ui.horizontal(|ui| {
            for &panel in self.panels(cx.selection.in_view()) {
                if tab(ui, panel.into(), open == Some(panel)).clicked() {
                    toggled = Some(panel);
                }
            }
            let text = RichText::new(format!("{} {summary}", glyph(icon))).color(colour);
            let problems = tab(ui, text, open == Some(PROBLEMS)).accessible_name(PROBLEMS);
            if problems.on_hover_text(Command::Problems.title()).clicked() {
                toggled = Some(PROBLEMS);
            }
            match cx.problems.first().filter(|_| notice.is_empty() && open != Some(PROBLEMS)) {
                Some(first) => problems::show_brief(ui, cx, first),
                None => drop(ui.add(Label::new(RichText::new(notice).weak()).truncate())),
            }
        });
        if toggled.is_some() {
            self.set_panel(cx.selection.in_view(), toggled.filter(|_| toggled != open));
            ui.request_repaint();
        }
    }
}

impl Editor {
    /// The titles of the tabs that the selection has.
    pub fn tabs(&self) -> Vec<&'static str> {
        self.panes.tabs(self.document.selection.in_view()).into_iter().map(|(_, title)| title).collect()
    }

    pub(super) fn show_centre(&mut self, ui: &mut Ui) {
        let colours = Colours::of(ui);
        let bar = Frame::new().fill(colours.panel).inner_margin(vec2(MARGIN, 3.0));
        let notice = self.notice.clone();
        Panel::top("tabs").frame(bar).show(ui, |ui| self.with_panes(|panes, cx| panes.show_tabs(ui, cx)));
        Panel::bottom("status")
            .frame(bar)
            .show(ui, |ui| self.with_panes(|panes, cx| panes.show_status(ui, cx, &notice)));

        if let Some(open) = self.panes.open_panel(self.document.selection.in_view()) {
            let height = ui.available_height();
            let panel = Panel::bottom(("bottom", open)).resizable(true).default_size((height * 0.3).min(280.0));
            panel.size_range(80.0..=height * 0.75).frame(bar.inner_margin(vec2(MARGIN, GAP))).show(ui, |ui| {
                ui.take_available_space();
                self.with_panes(|panes, cx| match panes.in_front(cx.selection.in_view()) {
                    Some((view, _)) if open != PROBLEMS => panes.views[view].panel(ui, cx, open),
                    _ => problems::show(ui, cx),
                });
            });
        }

        CentralPanel::no_frame().frame(Frame::new().fill(colours.canvas)).show(ui, |ui| {
            self.with_panes(|panes, cx| match panes.in_front(cx.selection.in_view()) {
                Some((view, tab)) => drop(ui.push_id(tab, |ui| panes.views[view].show(ui, cx, tab))),
                None => show_about(ui, cx),
            });
        });
    }
}

fn section(selection: &Path) -> String {
    crate::Place::key_at(selection, 0).unwrap_or_default().to_owned()
}

fn tab(ui: &mut Ui, text: RichText, in_front: bool) -> Response {
    let response = ui.add(Button::new(text).frame_when_inactive(false));
    if in_front {
        ui.painter().hline(response.rect.x_range(), response.rect.bottom() + 1.5, (2.0, Colours::of(ui).accent));
    }
    response
}

/// Stands in where no view has a tab.
fn show_about(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(kind) = Kind::of(cx.selection.in_view()) else {
        return empty_state(ui, Icon::Settings, "Project settings", "They are in the inspector, on the right.", |_| {});
    };
    empty_state(ui, kind.icon, cx.item().filter(|_| !kind.single).unwrap_or(kind.title), kind.about, |_| {});
}
