//! What a view may read, and how it asks for changes.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use locolib::Project;
use locolib::export::{self, ExportError};
use locolib::problem::Path;
use locolib::project::edit::Clip;

use crate::command::{Command, Commands};
use crate::document::fields::Places;
use crate::document::patch::{self, Data, Map, Patch};
use crate::document::{Document, Edit, Findings, Snapshot};
use crate::pick::Pick;
use crate::place::Place;
use crate::selection::Selection;
use crate::solid::Shelves;

/// A view's window on the editor. Requests take effect as soon as the panel that made them is drawn.
pub struct Cx<'a> {
    /// The project. A job takes a [`Cx::snapshot`] of it.
    pub(crate) project: &'a Project,
    pub(crate) document: &'a Document,
    /// Differs whenever the project does: after an edit, an undo or opening another file. Key caches by it.
    pub(crate) revision: u64,
    /// What validation found. In a very large project it may be a moment behind.
    pub(crate) problems: &'a Findings,
    /// What is selected: a section such as `rooms`, an item such as `rooms.hall`, something inside one, or several.
    pub(crate) selection: &'a Selection,
    /// The folder of the project's file, once it has one.
    pub(crate) folder: Option<&'a std::path::Path>,
    /// The project's models. They may be a moment behind.
    pub(crate) shelves: &'a Shelves,
    /// The project's tiles. They may be a moment behind.
    pub(crate) tiles: &'a Arc<crate::tiles::TileArt>,
    /// A field that the inspector should scroll to and mark.
    pub(crate) reveal: Option<&'a Reveal>,
    /// What was typed to find things by, in the outline or over a gallery.
    pub(crate) search: &'a mut String,
    /// What the last export of a file was set to.
    pub(crate) export_choices: &'a mut Option<(export::Format, export::Options)>,
    /// Set while a form stands for several things.
    pub(crate) several: Option<Several>,
    pub(crate) ctx: &'a egui::Context,
    pub(crate) commands: &'a mut Commands,
    pub(crate) requests: Vec<Request>,
}

/// A field that a problem's row or a command led to.
pub(crate) struct Reveal {
    pub place: Path,
    /// Frames since it was asked for. Layout takes a few to settle.
    pub age: u32,
    /// The age at which a field last scrolled to it. Of two fields for one place, the first does.
    pub scrolled: Cell<Option<u32>>,
}

/// What the fields of one form need to know of the several things that it stands for.
pub(crate) struct Several {
    /// The place of the thing whose values are shown. The other places start from it.
    pub lead: Path,
    /// Where the others differ from it.
    pub mixed: Arc<Places>,
    /// Where the user has set a value, which counts even if the lead had that one already.
    pub touched: Places,
}

/// What to do with a file that the user has picked.
pub(crate) type Picked = Box<dyn FnOnce(PathBuf, &mut Cx<'_>)>;

/// Writes an export to a path. It is told whether to replace a file that is no earlier export.
pub(crate) type Writer = Arc<dyn Fn(&std::path::Path, bool) -> Result<(), ExportError> + Send + Sync>;

/// Works out an edit of a project, and what is selected after it.
pub(crate) type SlowWork = Box<dyn FnOnce(&Project) -> (Vec<Box<dyn Patch>>, Selection) + Send>;

/// What is shown over the window until it calls `ui.close()`.
pub(crate) trait Dialog {
    fn show(&mut self, ui: &mut egui::Ui, cx: &mut Cx<'_>);
}

pub(crate) enum Request {
    Edit(Edit<'static>),
    /// One that joins the step before if that has the same label and the selection has stayed.
    EditMore(Edit<'static>),
    SlowEdit(String, SlowWork),
    Select(Selection),
    Reveal(Path),
    ShowTab(&'static str),
    Rename(Path, String),
    Duplicate(Vec<Path>),
    Delete(Vec<Path>),
    /// Adds what was copied or imported, and says so with this verb.
    Paste(Box<Clip>, &'static str),
    Notify(String),
    Alert(String, String),
    Pick(Pick, Picked),
    Open(PathBuf),
    Dialog(Box<dyn Dialog>),
    SaveAs(PathBuf),
    Write(PathBuf, Writer),
}

impl<'a> Cx<'a> {
    /// The selected item's name: `hall` for `rooms.hall.doors[2]`.
    pub(crate) fn item(&self) -> Option<&'a str> {
        self.selection.key_at(1)
    }

    /// The selected item's place: `rooms.hall` for `rooms.hall.doors[2]`.
    pub(crate) fn item_place(&self) -> Path {
        self.selection.prefix(2)
    }

    /// The project as it is now, for a job. It costs nothing until the job looks into it.
    pub(crate) fn snapshot(&self) -> Snapshot {
        self.document.snapshot()
    }

    /// Adds or replaces one item, as in `cx.set("move a door", |p| &mut p.rooms, name, room)`.
    ///
    /// `label` completes "Undo …". Edits with one label undo as one step if they are made together, during one drag,
    /// or in one spell of typing in a field.
    pub(crate) fn set<T: Data>(&mut self, label: &str, map: Map<T>, name: &str, item: T) {
        self.patch(label, [patch::item(map, name, item)]);
    }

    /// Replaces a field, as in `cx.put("change the train", |p| &mut p.train, train)`.
    pub(crate) fn put<T: Data>(
        &mut self,
        label: &str,
        field: impl Fn(&mut Project) -> &mut T + Send + Sync + 'static,
        value: T,
    ) {
        self.patch(label, [patch::value((), move |project| Some(field(project)), value)]);
    }

    /// Makes an edit of any patches.
    pub(crate) fn patch(&mut self, label: &str, patches: impl IntoIterator<Item = Box<dyn Patch>>) {
        self.requests.push(Request::Edit(Edit::of(label, patches)));
    }

    /// The same for a form. What it changes in one selection of several things, field after field, is one step.
    pub(crate) fn patch_from_form(&mut self, label: &str, patches: impl IntoIterator<Item = Box<dyn Patch>>) {
        let request = if self.selection.is_several() { Request::EditMore } else { Request::Edit };
        self.requests.push(request(Edit::of(label, patches)));
    }

    /// Makes an edit whose patches take longer than a frame to work out, which another thread does.
    pub(crate) fn patch_slowly(
        &mut self,
        label: &str,
        work: impl FnOnce(&Project) -> (Vec<Box<dyn Patch>>, Selection) + Send + 'static,
    ) {
        self.requests.push(Request::SlowEdit(label.to_owned(), Box::new(work)));
    }

    /// Makes an edit by a function that changes only these `sections`, at the cost of a copy of them.
    pub fn edit_in(
        &mut self,
        label: impl Into<String>,
        sections: &[&str],
        change: impl FnOnce(&mut Project) + 'static,
    ) {
        self.requests.push(Request::Edit(Edit::within(label, sections, change)));
    }

    /// Makes an edit that may change anything, such as an import, at the cost of a copy of the project.
    pub fn edit(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Project) + 'static) {
        self.requests.push(Request::Edit(Edit::anywhere(label, change)));
    }

    /// Selects a place, or several. The tab in front stays, if the place has it.
    pub fn select(&mut self, selection: impl Into<Selection>) {
        self.requests.push(Request::Select(selection.into()));
    }

    /// Opens a dialog.
    pub(crate) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.requests.push(Request::Dialog(Box::new(dialog)));
    }

    /// Selects a place, opens the tab that edits it, and scrolls the inspector to its field.
    pub fn reveal(&mut self, place: Path) {
        self.requests.push(Request::Reveal(place));
    }

    /// Brings a tab of the centre or of the bottom panel to the front.
    pub fn show_tab(&mut self, title: &'static str) {
        self.requests.push(Request::ShowTab(title));
    }

    /// Renames a thing and every mention of it.
    pub(crate) fn rename(&mut self, thing: Path, name: String) {
        self.requests.push(Request::Rename(thing, name));
    }

    /// Copies named things and selects the copies.
    pub(crate) fn duplicate(&mut self, things: Vec<Path>) {
        self.requests.push(Request::Duplicate(things));
    }

    /// Deletes named things. If anything uses them, the user sees what and confirms first.
    pub(crate) fn delete(&mut self, things: Vec<Path>) {
        self.requests.push(Request::Delete(things));
    }

    /// Says, every frame, that the caller can do `command` now. Returns whether the user asked for it.
    ///
    /// The first caller gets it, so a view may take over Delete or Duplicate for what is selected inside it.
    pub(crate) fn command(&mut self, command: Command) -> bool {
        self.commands.offer(command)
    }

    /// Asks for a command, as its menu item would.
    pub fn run(&mut self, command: Command) {
        self.commands.ask(self.ctx, command);
    }

    /// Says in the status bar that something went well.
    pub(crate) fn notify(&mut self, message: impl Into<String>) {
        self.requests.push(Request::Notify(message.into()));
    }

    /// Says in a dialog that something went wrong.
    pub(crate) fn alert(&mut self, title: impl Into<String>, error: impl ToString) {
        self.requests.push(Request::Alert(title.into(), error.to_string()));
    }

    /// Asks for a file, and calls `then` unless the user cancels.
    pub(crate) fn pick_file(&mut self, pick: Pick, then: impl FnOnce(PathBuf, &mut Cx<'_>) + 'static) {
        self.requests.push(Request::Pick(pick, Box::new(then)));
    }

    /// Asks for a file, then has a [`Writer`] write it off the UI thread, and says how that went.
    pub(crate) fn export(
        &mut self,
        pick: Pick,
        write: impl Fn(&std::path::Path, bool) -> Result<(), ExportError> + Send + Sync + 'static,
    ) {
        self.pick_file(pick, |path, cx| cx.requests.push(Request::Write(path, Arc::new(write))));
    }
}
