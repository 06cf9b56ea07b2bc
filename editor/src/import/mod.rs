//! File > Import: dialogs that show what a file will give, and make it one edit.

mod preview;
mod project;
mod room_cards;
mod rooms;
mod waves;

use std::path::PathBuf;

use egui::{Label, RichText, ScrollArea, Ui};
use locolib::import::{FileKind, ImportError, RoomFile, Spreadsheet};

use self::rooms::RoomsDialog;
use self::waves::WavesDialog;
use crate::cx::Dialog;
use crate::theme::Colours;
use crate::widgets::{Icon, icon_button, sentence};
use crate::{Command, Cx, Pick};

const WIDTH: f32 = 780.0;
/// The height of a dialog's options, and of the preview beside them.
const HEIGHT: f32 = 320.0;
const REMARKS_HEIGHT: f32 = 84.0;

/// An open dialog.
pub(crate) enum Import {
    Waves(Box<WavesDialog>),
    Rooms(Box<RoomsDialog>),
}

impl Dialog for Import {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.set_width(WIDTH);
        match self {
            Self::Waves(dialog) => dialog.show(ui, cx),
            Self::Rooms(dialog) => dialog.show(ui, cx),
        }
    }
}

/// Offers the commands.
pub(crate) fn offer(cx: &mut Cx<'_>) {
    if cx.command(Command::ImportWaves) {
        cx.pick_file(Pick::open("Import waves from a table", Spreadsheet::EXTENSIONS), open_waves);
    }
    if cx.command(Command::ImportFromProject) {
        let pick = Pick::open("Import from another project", &["ron", "json"]);
        cx.pick_file(pick, |path, cx| cx.open(project::ProjectDialog::new(path)));
    }
    if cx.command(Command::ImportRooms) {
        let pick = Pick::open("Import rooms from Tiled, LDtk or glTF", RoomFile::EXTENSIONS);
        cx.pick_file(pick, |path, cx| open_rooms(vec![path], cx));
    }
}

/// Opens the dialogs for files that were dropped on the window. Tells whether any of them can be imported.
pub(crate) fn take_dropped(cx: &mut Cx<'_>, paths: &[PathBuf]) -> bool {
    let (mut maps, mut any) = (Vec::new(), false);
    for (path, kind) in paths.iter().flat_map(|path| importable(path)) {
        any = true;
        match kind {
            FileKind::Waves => open_waves(path, cx),
            FileKind::Rooms => maps.push(path),
        }
    }
    if !maps.is_empty() {
        open_rooms(maps, cx);
    }
    any
}

/// A file that can be imported, or the files of rooms in a folder, by name.
fn importable(path: &std::path::Path) -> Vec<(PathBuf, FileKind)> {
    let Ok(entries) = path.read_dir() else {
        return Vec::from_iter(FileKind::of(path).map(|kind| (path.into(), kind)));
    };
    let files: std::collections::BTreeSet<_> = entries.flatten().map(|entry| entry.path()).collect();
    files
        .into_iter()
        .filter(|file| FileKind::of(file) == Some(FileKind::Rooms))
        .map(|file| (file, FileKind::Rooms))
        .collect()
}

fn open_waves(path: PathBuf, cx: &mut Cx<'_>) {
    let dialog = Box::new(WavesDialog::new(path, cx));
    cx.open(Import::Waves(dialog));
}

pub(crate) fn open_rooms(paths: Vec<PathBuf>, cx: &mut Cx<'_>) {
    let dialog = Box::new(RoomsDialog::new(paths, cx));
    cx.open(Import::Rooms(dialog));
}

pub(crate) fn file_name(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A dialog's heading. Tells whether the user wants the file read again, having corrected it.
fn heading(ui: &mut Ui, title: &str) -> bool {
    let row = |ui: &mut Ui| {
        let again = icon_button(ui, Icon::RefreshCw, "Read the file again").clicked();
        ui.add(Label::new(RichText::new(title).heading()).truncate());
        again
    };
    ui.horizontal(row).inner
}

/// A pane of a fixed size that scrolls, so that a dialog keeps its shape whatever the file holds.
fn pane(salt: &str, height: f32) -> ScrollArea {
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).min_scrolled_height(height).max_height(height)
}

/// The faults that stop an import, or else its notes. `None` is a file that is still being read.
fn remarks(ui: &mut Ui, read: Option<Result<&[String], &ImportError>>) {
    ui.separator();
    let colours = Colours::of(ui);
    pane("remarks", REMARKS_HEIGHT).show(ui, |ui| {
        let (lines, colour) = match read {
            None => (vec!["Reading…".into()], colours.weak),
            Some(Ok([])) => (vec!["Nothing was left out or assumed.".into()], colours.weak),
            Some(Ok(notes)) => (notes.to_vec(), colours.warning),
            Some(Err(error)) => (error.faults.iter().map(ToString::to_string).collect(), colours.error),
        };
        for line in lines {
            ui.add(Label::new(RichText::new(sentence(&line)).color(colour)).wrap());
        }
    });
}

/// The two buttons. Tells whether to import. With nothing `ready` there is only a way out.
fn confirmed(ui: &mut Ui, ready: bool) -> bool {
    let answer = crate::widgets::answers(ui, if ready { &["Import", "Cancel"] } else { &["Cancel"] });
    answer.inspect(|_| ui.close()).is_some_and(|answer| ready && answer == 0)
}
