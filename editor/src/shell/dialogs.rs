//! Questions that must be answered before work goes on.

use egui::{Align2, Id, Modal, ScrollArea, Ui};
use locolib::problem::Path;
use locolib::project::Sample;

use super::Editor;
use super::files::Intent;
use super::inspector::list_places;
use super::palette::Palette;
use super::recovery::Rescue;
use super::requests::name_of;
use crate::Pick;
use crate::cx::{Picked, Writer};
use crate::export::ProjectExport;
use crate::picker::Picker;
use crate::theme::{GAP, MARGIN};
use crate::widgets::{answers, count, sentence};

pub(super) enum Dialog {
    Alert {
        title: String,
        text: String,
    },
    Delete {
        things: Vec<Path>,
        users: Vec<Path>,
    },
    /// Going on with this would lose changes.
    Unsaved(Intent),
    /// Going on with this would lose the rework of these levels.
    Unfrozen(Intent, Vec<String>),
    /// The file and the project have both changed.
    Conflict,
    /// An export would replace a file that is not an earlier one.
    Overwrite {
        why: String,
        path: std::path::PathBuf,
        write: Writer,
    },
    Recover(Option<Box<Rescue>>),
    Picker(Box<Picker>, Option<Picked>),
    Palette(Palette),
    /// Which sample to open.
    Samples,
    /// One that a view or a command brings.
    Own(Box<dyn crate::cx::Dialog>),
    ExportProject(Box<ProjectExport>),
}

impl Editor {
    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let (ctx, depth) = (self.ctx.clone(), self.dialogs.len());
        let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let mut modal = Modal::new(id).frame(egui::Frame::popup(&ctx.global_style()).inner_margin(MARGIN + GAP));
        let is_palette = matches!(dialog, Dialog::Palette(_));
        if is_palette {
            modal = modal.area(Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 80.0]));
        }
        let had_menu_open = egui::Popup::is_any_open(&ctx);
        let shown = modal.show(&ctx, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = if is_palette { 2.0 } else { GAP };
            self.show_question(ui, &mut dialog);
        });
        // A stray click must not answer a question, and work is never thrown away by Escape.
        let dismissed = match dialog {
            Dialog::Palette(_) => shown.should_close(),
            Dialog::Recover(_) | Dialog::Conflict => false,
            _ => !had_menu_open && ctx.input(|input| input.key_pressed(egui::Key::Escape)),
        };
        if dismissed || shown.response.should_close() {
            ctx.request_repaint();
        } else {
            self.dialogs.insert(depth, dialog);
        }
    }

    fn show_question(&mut self, ui: &mut Ui, dialog: &mut Dialog) {
        match dialog {
            Dialog::Alert { title, text } => {
                ui.heading(title.as_str());
                let text = egui::Label::new(sentence(text)).selectable(true);
                ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.add(text));
                answer_or_enter(ui, &["OK"]);
            }
            Dialog::Delete { things, users } => {
                ui.heading(format!("Delete {}?", name_of(things)));
                let subject = if things.len() == 1 { "It is" } else { "They are" };
                ui.label(format!("{subject} used in {}:", count(users.len(), "place")));
                let user = ScrollArea::vertical()
                    .auto_shrink([false, true])
                    .max_height(220.0)
                    .show(ui, |ui| list_places(ui, users))
                    .inner;
                if let Some(user) = user {
                    self.act(|cx| cx.reveal(user.clone()));
                    ui.close();
                }
                ui.weak("Lists will lose the mention. A field that cannot do without one will show as a problem.");
                if answer_or_enter(ui, &["Delete anyway", "Cancel"]) == Some(0) {
                    self.delete(things);
                }
            }
            Dialog::Unsaved(intent) => {
                ui.heading(format!("Save the changes to {}?", self.files.name()));
                ui.label("They will be lost if you don't.");
                match answer_or_enter(ui, &["Save changes", "Don't save", "Cancel"]) {
                    Some(0) => self.save(Some(intent.clone())),
                    Some(1) => self.go_ahead(intent.clone()),
                    _ => {}
                }
            }
            Dialog::Unfrozen(intent, levels) => {
                ui.heading("Leave without freezing?");
                ui.label(format!(
                    "Your rework of {} is in no file. To keep it, go back and click Freeze.",
                    levels.join(", ")
                ));
                if answer_or_enter(ui, &["Go back", "Lose the rework"]) == Some(1) {
                    self.intend_despite_rework(intent.clone());
                }
            }
            Dialog::Conflict => {
                ui.heading(format!("{} has changed on disk", self.files.name()));
                let choices = match self.files.fault_in_theirs() {
                    Some(fault) => {
                        ui.label(format!("It cannot be read as it is now: {fault}"));
                        ["Replace it with mine", "Cancel"]
                    }
                    None => {
                        ui.label("You have changes too. If you keep yours, saving replaces the file's.");
                        ui.label("If you load the file, Undo brings yours back.");
                        ["Keep mine", "Load the file"]
                    }
                };
                match answer(ui, &choices) {
                    Some(0) => self.keep_mine(),
                    Some(_) => self.take_theirs(),
                    None => {}
                }
            }
            Dialog::Overwrite { why, path, write } => {
                ui.heading("That file is not an earlier export of this kind");
                ui.label(format!("{why}."));
                if answer_or_enter(ui, &["Keep the file", "Replace it anyway"]) == Some(1) {
                    self.export_to(path.clone(), write.clone(), true);
                }
            }
            Dialog::Recover(rescue) => {
                let name = rescue.as_ref().map_or("", |rescue| rescue.name());
                ui.heading("Recover unsaved work?");
                ui.label(format!("The editor stopped before the changes to {name} were saved."));
                match answer(ui, &["Recover", "Discard", "Ask next time"]) {
                    Some(0) => rescue.take().into_iter().for_each(|rescue| self.recover(rescue)),
                    Some(1) => rescue.take().into_iter().for_each(|rescue| rescue.discard()),
                    _ => {}
                }
            }
            Dialog::Picker(picker, then) => {
                if let Some((path, then)) = picker.show(ui).and_then(|path| Some((path, then.take()?))) {
                    ui.close();
                    self.act(|cx| then(path, cx));
                }
            }
            Dialog::Samples => {
                ui.heading("New from a sample");
                egui::Grid::new("samples").num_columns(2).spacing([GAP, GAP]).show(ui, |ui| {
                    for &sample in Sample::ALL {
                        if ui.add_sized([110.0, 24.0], egui::Button::new(sample.name())).clicked() {
                            ui.close();
                            self.intend(Intent::Sample(sample));
                        }
                        ui.add(egui::Label::new(sample.summary()).wrap());
                        ui.end_row();
                    }
                });
                answer(ui, &["Cancel"]);
            }
            Dialog::ExportProject(export) => self.act(|cx| export.show(ui, cx)),
            Dialog::Own(dialog) => self.act(|cx| dialog.show(ui, cx)),
            Dialog::Palette(palette) => self.act(|cx| palette.show(ui, cx)),
        }
    }

    pub(super) fn pick_file(&mut self, pick: Pick, then: Picked) {
        let beside = self.files.path().or(self.preferences.recent().first().map(AsRef::as_ref));
        let folder = beside.and_then(|path| path.parent()).filter(|folder| folder.is_dir());
        let folder = folder.map_or_else(|| std::env::current_dir().unwrap_or_default(), ToOwned::to_owned);
        if !self.options.system_dialogs {
            self.dialogs.push(Dialog::Picker(Box::new(Picker::new(pick, &folder)), Some(then)));
        } else if let Some(path) = pick.ask_the_system(&folder) {
            self.act(|cx| then(path, cx));
        }
    }
}

/// For a dialog that the user has just asked for. One that comes by itself must not take a key meant for a field.
fn answer_or_enter(ui: &mut Ui, texts: &[&str]) -> Option<usize> {
    let entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
    answers(ui, texts).or(entered.then_some(0)).inspect(|_| ui.close())
}

/// Buttons that each close the dialog.
fn answer(ui: &mut Ui, texts: &[&str]) -> Option<usize> {
    answers(ui, texts).inspect(|_| ui.close())
}
