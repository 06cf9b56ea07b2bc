//! Carries out what views ask for, and the commands that belong to no view.

use std::sync::Arc;

use locolib::problem::Path;

use super::Editor;
use super::dialogs::Dialog;
use super::files::Intent;
use crate::cx::{Request, Reveal};
use crate::document::Edit;
use crate::kinds::{KINDS, Kind};
use crate::{Command, Place};

/// Tells one drag, or one spell of typing in a field, from the next.
#[derive(Default)]
pub(super) struct Gesture {
    number: u64,
    under_way: bool,
    focus: Option<egui::Id>,
}

impl Gesture {
    pub fn begin(&mut self, ctx: &egui::Context) {
        let focus = ctx.memory(egui::Memory::focused).filter(|_| ctx.text_edit_focused());
        let (pressed, held) =
            ctx.input(|i| (i.pointer.any_pressed(), i.pointer.any_down() || i.pointer.any_released()));
        self.number += u64::from(pressed || !held && focus != self.focus);
        self.under_way = held || focus.is_some();
        self.focus = focus;
    }

    fn current(&self) -> Option<u64> {
        self.under_way.then_some(self.number)
    }
}

impl Editor {
    pub(super) fn carry_out(&mut self, requests: Vec<Request>) {
        if requests.is_empty() {
            return;
        }
        let revision = self.document.revision();
        // Edits go first, so that undo returns to what was selected before them.
        let (edits, others): (Vec<_>, _) =
            requests.into_iter().partition(|request| matches!(request, Request::Edit(_)));
        for request in edits.into_iter().chain(others) {
            match request {
                Request::Edit(edit) => self.apply(edit),
                Request::Select(place) => (self.document.selection, self.reveal) = (place, None),
                Request::Reveal(place) => self.lead_to(place),
                Request::ShowTab(title) => self.panes.bring_to_front(&self.document.selection, title),
                Request::Rename(thing, name) => self.rename(thing, name),
                Request::Duplicate(thing) => self.duplicate(&thing),
                Request::Delete(thing) => match self.document.project().users(&thing) {
                    users if users.is_empty() => self.delete(thing),
                    users => self.dialogs.push(Dialog::Delete { thing, users }),
                },
                Request::Notify(message) => self.notice = message,
                Request::Alert(title, text) => self.dialogs.push(Dialog::Alert { title, text }),
                Request::Pick(pick, then) => self.pick_file(pick, then),
                Request::Import(import) => self.dialogs.push(Dialog::Import(import)),
                Request::Export(export) => self.dialogs.push(Dialog::ExportFile(export)),
                Request::Write(path, contents) => self.export_to(path, contents),
                Request::Open(path) => self.intend(Intent::Open(path)),
                Request::SaveAs(path) => self.save_to(path),
            }
        }
        self.settle();
        if self.document.revision() != revision {
            self.document.selection_follows_edit();
        }
    }

    pub(super) fn apply(&mut self, edit: Edit) {
        self.notice.clear();
        self.document.apply(edit, self.gesture.current());
    }

    /// Brings everything in line with a project or a selection that has changed.
    pub(super) fn settle(&mut self) {
        let item = self.document.selection.prefix(2);
        let named = Kind::of(&item).is_some_and(|kind| !kind.single) && item.0.len() == 2;
        if named && !self.document.project().has(&item) {
            self.document.selection = item.prefix(1);
        }
        self.validate();
        self.ctx.request_repaint();
    }

    fn lead_to(&mut self, place: Path) {
        if let Some(tab) = self.panes.views.iter().find_map(|view| view.tab_for(&place)) {
            self.panes.bring_to_front(&place, tab);
        }
        self.document.selection = place.clone();
        self.reveal = Some(Reveal { place, age: 0 });
    }

    fn rename(&mut self, thing: Path, name: String) {
        let Ok(renamed) = self.document.project().check_rename(&thing, &name) else { return };
        let inside = self.document.selection.0.strip_prefix(&thing.0[..]).map(<[_]>::to_vec);
        self.panes.views.iter_mut().for_each(|view| view.follow_rename(&thing, &renamed));
        self.apply(Edit::new(format!("rename {}", name_of(&thing)), move |project| {
            drop(project.rename(&thing, &name));
        }));
        if let Some(inside) = inside {
            self.document.selection = Path([renamed.0, inside].concat());
        }
        self.reveal = None;
    }

    fn duplicate(&mut self, thing: &Path) {
        let mut changed = Arc::unwrap_or_clone(Arc::clone(self.document.project()));
        if let Some(copy) = changed.duplicate(thing) {
            self.apply(Edit::new(format!("duplicate {}", name_of(thing)), |project| *project = changed));
            self.document.selection = copy;
        }
    }

    pub(super) fn delete(&mut self, thing: Path) {
        let (label, removed) = (format!("delete {}", name_of(&thing)), thing.clone());
        self.apply(Edit::new(label, move |project| drop(project.remove(&removed))));
        self.notice = format!("Deleted {}. {} brings it back.", name_of(&thing), Command::Undo.keys(&self.ctx));
        if self.document.selection.is_within(&thing) {
            self.document.selection = thing.prefix(thing.0.len() - 1);
        }
        self.document.selection_follows_edit();
        self.settle();
    }

    /// Runs after the views have had their pick of the commands.
    pub(super) fn run_commands(&mut self) {
        self.run_file_commands();
        if let Some(label) = self.document.undo_label().map(|label| format!("Undid: {label}"))
            && self.offers(Command::Undo)
        {
            self.document.undo();
            (self.notice, self.reveal) = (label, None);
            self.settle();
        }
        if let Some(label) = self.document.redo_label().map(|label| format!("Redid: {label}"))
            && self.offers(Command::Redo)
        {
            self.document.redo();
            (self.notice, self.reveal) = (label, None);
            self.settle();
        }
        if self.offers(Command::Palette) {
            self.dialogs.push(Dialog::Palette(Default::default()));
        }
        for (command, theme) in [(Command::LightTheme, egui::Theme::Light), (Command::DarkTheme, egui::Theme::Dark)] {
            if self.ctx.theme() != theme && self.offers(command) {
                self.ctx.set_theme(theme);
                self.preferences.set_theme(theme);
            }
        }
        self.act(|cx| {
            crate::import::offer(cx);
            if cx.command(Command::Settings) {
                cx.select(Path::default());
            }
            for (kind, (command, add)) in KINDS.iter().filter_map(|kind| Some((kind, kind.add?))) {
                if cx.command(command) {
                    let name = cx.project.unused_name(&kind.place(), &kind.noun.replace(' ', "_"));
                    cx.reveal(kind.place().key(&name).field("name"));
                    add(cx, &name);
                }
            }
            crate::inspectors::mission::offer_lanes(cx);
            let item = cx.item_place();
            if cx.project.has(&item) {
                if cx.command(Command::Rename) {
                    cx.reveal(item.field("name"));
                }
                if cx.command(Command::Duplicate) {
                    cx.duplicate(item.clone());
                }
                // With a part of the item selected, Delete is for that part, and only a view knows how.
                let whole = cx.selection.0.len() == 2 || cx.selection.key_at(2) == Some("name");
                if whole && cx.command(Command::Delete) {
                    cx.delete(item);
                }
            }
        });
    }
}

pub(super) fn name_of(thing: &Path) -> &str {
    thing.key_at(thing.0.len().saturating_sub(1)).unwrap_or_default()
}
