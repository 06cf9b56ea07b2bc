//! Asks for a file.
//!
//! Windows and macOS have a dialog of their own. On Linux the system's needs a portal or zenity, and without them
//! looks exactly like Cancel, so there the editor draws one.

use std::path::{Path, PathBuf};

use egui::{AtomExt, Button, Key, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::Pick;
use crate::theme::{Colours, GAP, ROW};
use crate::widgets::{Icon, glyph, icon_button};

/// The editor's own dialog.
pub(crate) struct Picker {
    pick: Pick,
    folder: PathBuf,
    /// Folders first, then the files that fit; each with whether it is a folder.
    entries: Vec<(String, bool)>,
    typed: String,
    complaint: String,
    /// A file that the user has been told exists.
    replacing: Option<PathBuf>,
    wants_focus: bool,
}

impl Picker {
    pub fn new(pick: Pick, folder: &Path) -> Self {
        let typed = pick.name.clone().unwrap_or_default();
        let (entries, complaint, replacing) = Default::default();
        let mut picker = Self { pick, folder: folder.into(), entries, typed, complaint, replacing, wants_focus: true };
        picker.enter(folder);
        picker
    }

    /// Returns the file once one is chosen, and closes the `ui` on Cancel.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.set_width(560.0);
        ui.heading(&self.pick.title);
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::ArrowUp, "Parent folder").clicked() {
                self.enter(&self.folder.join(".."));
            }
            if icon_button(ui, Icon::House, "Home folder").clicked()
                && let Some(home) = std::env::home_dir()
            {
                self.enter(&home);
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
        let frame = egui::Frame::new().fill(Colours::of(ui).canvas).corner_radius(4).inner_margin(GAP);
        let mut confirmed = frame.show(ui, |ui| self.list(ui)).inner;

        let hint = format!("A file's name or whole path (.{})", self.pick.extensions.join(", ."));
        let mut name = TextEdit::singleline(&mut self.typed).hint_text(hint).desired_width(f32::INFINITY).show(ui);
        let response = egui::Response::clone(&name.response).accessible_name("File name");
        if std::mem::take(&mut self.wants_focus) || ui.is_sizing_pass() {
            self.wants_focus = ui.is_sizing_pass();
            response.request_focus();
            name.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all_str(&self.typed)));
            name.state.store(ui, response.id);
        }
        if response.changed() {
            (self.replacing, self.complaint) = Default::default();
        }
        confirmed |= response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.label(RichText::new(&self.complaint).color(Colours::of(ui).warning));

        let verb = match (&self.pick.name, &self.replacing) {
            (None, _) => "Open",
            (_, None) => "Save",
            _ => "Replace",
        };
        match crate::widgets::answers(ui, &[verb, "Cancel"]) {
            Some(0) => confirmed = true,
            Some(_) => ui.close(),
            None => {}
        }
        if confirmed { self.confirm() } else { None }
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        area.min_scrolled_height(280.0).max_height(280.0).show_rows(ui, ROW, self.entries.len(), |ui, rows| {
            for (name, is_folder) in &self.entries[rows] {
                let icon = RichText::new(glyph(if *is_folder { Icon::Folder } else { Icon::File })).weak();
                let row = Button::selectable(*name == self.typed, (icon, name.as_str().atom_shrink(true)))
                    .right_text("")
                    .truncate();
                let response = ui.add(row.min_size(vec2(ui.available_width(), ROW))).accessible_name(name);
                if response.clicked() {
                    clicked = Some((name.clone(), *is_folder, response.double_clicked()));
                }
            }
            if self.entries.is_empty() {
                ui.weak("No folders here, and no files of this kind.");
            }
        });
        match clicked {
            Some((name, true, _)) => self.enter(&self.folder.join(name)),
            Some((name, false, twice)) => {
                let again = twice && name == self.typed;
                self.typed = name;
                return again;
            }
            None => {}
        }
        false
    }

    fn confirm(&mut self) -> Option<PathBuf> {
        self.wants_focus = true;
        let mut path = match (self.typed.trim().strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(self.typed.trim()),
        };
        if path.is_dir() {
            self.enter(&path);
            self.typed = self.pick.name.clone().unwrap_or_default();
            return None;
        }
        let saving = self.pick.name.is_some();
        if let Some(extension) = self.pick.extensions.first().filter(|_| saving && !self.pick.accepts(&path)) {
            path.add_extension(extension);
        }
        self.complaint = if !saving && !path.is_file() {
            format!("There is no file {}.", path.display())
        } else if !path.parent().is_some_and(Path::is_dir) {
            "That folder does not exist.".to_owned()
        } else if saving && path.exists() && self.replacing.replace(path.clone()).as_ref() != Some(&path) {
            "That file exists. Replace it?".to_owned()
        } else {
            return Some(path);
        };
        None
    }

    fn enter(&mut self, folder: &Path) {
        let read = folder.canonicalize().and_then(|folder| Ok((folder.read_dir()?, folder)));
        match read {
            Ok((entries, folder)) => {
                let entries = entries.flatten().filter_map(|entry| {
                    let (name, is_folder) = (entry.file_name().into_string().ok()?, entry.path().is_dir());
                    (!name.starts_with('.') && (is_folder || self.pick.accepts(&entry.path())))
                        .then_some((name, is_folder))
                });
                self.entries = entries.collect();
                self.entries.sort_by_cached_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
                (self.folder, self.complaint, self.replacing) = (folder, String::new(), None);
            }
            Err(error) => self.complaint = format!("Cannot read {}: {error}", folder.display()),
        }
    }
}
