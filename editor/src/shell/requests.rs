//! Carries out what views ask for, and the commands that belong to no view.

use locolib::problem::Path;

use super::Editor;
use super::dialogs::Dialog;
use super::files::Intent;
use crate::cx::{Request, Reveal};
use crate::document::Edit;
use crate::kinds::{KINDS, Kind};
use crate::text::count;
use crate::{Command, Place, Selection};

/// Tells one drag, or one spell of typing in a field, from the next.
#[derive(Default)]
pub(super) struct Gesture {
    number: u64,
    under_way: bool,
    focus: Option<egui::Id>,
    /// Counts selections. Its complement is a gesture that no `number` reaches.
    selection: u64,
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

    /// Outside a drag or a spell of typing, each set of requests is a gesture of its own.
    pub fn next(&mut self) -> u64 {
        self.number += u64::from(!self.under_way);
        self.number
    }
}

impl Editor {
    pub(super) fn carry_out(&mut self, requests: Vec<Request>) {
        if requests.is_empty() {
            return;
        }
        let (revision, gesture) = (self.document.revision(), self.gesture.next());
        // Edits go first, so that undo returns to what was selected before them.
        let (edits, others): (Vec<_>, _) =
            requests.into_iter().partition(|request| matches!(request, Request::Edit(_) | Request::EditMore(_)));
        for request in edits.into_iter().chain(others) {
            match request {
                Request::Edit(edit) => self.apply_in(edit, gesture),
                Request::EditMore(edit) => self.apply_in(edit, !self.gesture.selection),
                Request::SlowEdit(label, work) => self.start_slow_edit(label, work),
                Request::Select(selection) => self.select(selection),
                Request::Reveal(place) => self.lead_to(place),
                Request::ShowTab(title) => self.panes.bring_to_front(self.document.selection.in_view(), title),
                Request::Rename(thing, name) => self.rename(thing, name),
                Request::Duplicate(things) => self.duplicate(&things),
                Request::Delete(things) => match self.document.project().users_of_all(&things) {
                    users if users.is_empty() => self.delete(&things),
                    users => self.dialogs.push(Dialog::Delete { things, users }),
                },
                Request::Paste(clip, verb) => self.paste(&clip, verb),
                Request::Notify(message) => self.notice = message,
                Request::Alert(title, text) => self.dialogs.push(Dialog::Alert { title, text }),
                Request::Pick(pick, then) => self.pick_file(pick, then),
                Request::Dialog(dialog) => self.dialogs.push(Dialog::Own(dialog)),
                Request::Write(path, write) => self.export_to(path, write, false),
                Request::Open(path) => self.intend(Intent::Open(path)),
                Request::SaveAs(path) => self.save_to(path),
            }
        }
        self.settle();
        if self.document.revision() != revision {
            self.document.selection_follows_edit();
        }
    }

    pub(super) fn apply(&mut self, edit: Edit<'_>) {
        let gesture = self.gesture.next();
        self.apply_in(edit, gesture);
    }

    pub(super) fn apply_in(&mut self, edit: Edit<'_>, gesture: u64) {
        self.notice.clear();
        self.document.apply(edit, gesture);
    }

    pub(super) fn select(&mut self, selection: impl Into<Selection>) {
        self.gesture.selection += 1;
        (self.document.selection, self.reveal) = (selection.into(), None);
    }

    /// Brings everything in line with a project or a selection that has changed.
    pub(super) fn settle(&mut self) {
        let item = self.document.selection.prefix(2);
        let named = Kind::of(&item).is_some_and(|kind| !kind.single) && item.0.len() == 2;
        if named && !self.document.project().has(&item) {
            self.document.selection = item.prefix(1).into();
        }
        self.validate();
        self.ctx.request_repaint();
    }

    fn lead_to(&mut self, place: Path) {
        if let Some(tab) = self.panes.views.iter().find_map(|view| view.tab_for(&place)) {
            self.panes.bring_to_front(&place, tab);
        }
        self.select(place.clone());
        self.reveal = Some(Reveal { place, age: 0, scrolled: None.into() });
    }

    fn rename(&mut self, thing: Path, name: String) {
        let Ok(renamed) = self.document.project().check_rename(&thing, &name) else { return };
        let inside = self.document.selection.0.strip_prefix(&thing.0[..]).map(<[_]>::to_vec);
        self.panes.views.iter_mut().for_each(|view| view.follow_rename(&thing, &renamed));
        let sections = self.document.project().sections_tied_to(&parent(&thing));
        let label = format!("rename {}", name_of(std::slice::from_ref(&thing)));
        self.apply(Edit::within(label, sections, |project| drop(project.rename(&thing, &name))));
        let (page, lead) = (self.document.selection.page().cloned(), inside.map(|it| Path([renamed.0, it].concat())));
        match (lead.map(Selection::from), page.filter(|page| !page.is_within(&thing))) {
            (Some(selection), Some(page)) => self.select(selection.on_page(page)),
            (Some(selection), None) => self.select(selection),
            (None, _) => self.reveal = None,
        }
    }

    fn duplicate(&mut self, things: &[Path]) {
        let (Some(first), mut copies) = (things.first(), Vec::new()) else { return };
        let label = format!("duplicate {}", name_of(things));
        self.apply(Edit::within(label, first.key_at(0), |project| copies = project.duplicate_all(things)));
        let copies = Selection::of(copies, parent(first));
        self.select(match self.document.selection.page() {
            Some(page) => copies.on_page(page.clone()),
            None => copies,
        });
    }

    /// The things are of one map.
    pub(super) fn delete(&mut self, things: &[Path]) {
        let (Some(map), what) = (things.first().map(parent), name_of(things)) else { return };
        let sections = self.document.project().sections_tied_to(&map);
        self.apply(Edit::within(format!("delete {what}"), sections, |project| project.remove_all(things)));
        let them = if things.len() == 1 { "it" } else { "them" };
        self.notice = format!("Deleted {what}. {} brings {them} back.", Command::Undo.keys(&self.ctx));
        if things.iter().any(|thing| self.document.selection.contains(thing)) {
            self.select(self.document.selection.page().cloned().unwrap_or(map));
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
                    // A search would hide it.
                    cx.search.clear();
                }
            }
            crate::inspectors::mission::offer_lanes(cx);
            let item = cx.item_place();
            if cx.project.has(&item) {
                if !cx.selection.is_several() && cx.command(Command::Rename) {
                    cx.reveal(item.field("name"));
                }
                if cx.command(Command::Duplicate) {
                    cx.duplicate(cx.selection.items());
                }
                // With a part of the item selected, Delete is for that part, and only a view knows how.
                let whole = cx.selection.0.len() == 2 || cx.selection.key_at(2) == Some("name");
                if whole && cx.command(Command::Delete) {
                    cx.delete(cx.selection.items());
                }
            }
            crate::views::offer_room_commands(cx);
        });
        self.run_clipboard_commands();
    }
}

fn parent(thing: &Path) -> Path {
    thing.prefix(thing.0.len().saturating_sub(1))
}

/// Such as "hall" or "20 rooms".
pub(super) fn name_of(things: &[Path]) -> String {
    match things {
        [thing] => thing.key_at(thing.0.len().saturating_sub(1)).unwrap_or_default().to_owned(),
        [first, ..] if first.0.len() == 2 => count(things.len(), Kind::of(first).map_or("thing", |kind| kind.noun)),
        _ => count(things.len(), "node"),
    }
}
