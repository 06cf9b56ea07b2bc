//! The dialog that imports rooms from maps and models.

use std::path::PathBuf;

use egui::{Label, RichText, TextEdit, Ui};
use locolib::Project;
use locolib::file::{folder_of, relative_path};
use locolib::import::{ImportError, ImportedRooms, RoomFile, RoomOptions};
use locolib::problem::Path;
use locolib::tiles::{Meaning, Part};

use super::preview::Preview;
use super::room_cards::Cards;
use super::{HEIGHT, confirmed, file_name, heading, importable, pane, remarks};
use crate::Cx;
use crate::theme::Colours;
use crate::widgets::{count, number, sentence};

const OPTIONS_WIDTH: f32 = 250.0;

/// The files, and the project's folder.
type Opened = (Result<Vec<RoomFile>, ImportError>, PathBuf, egui::Context);

struct Outcome {
    /// They are there even if the import is refused, since another meaning may settle that.
    parts: Vec<Part>,
    result: Result<Success, ImportError>,
}

struct Success {
    imported: ImportedRooms,
    /// The project with the rooms in it.
    project: Project,
    /// The level that was added to try them with, or why they give none.
    level: Result<Option<String>, String>,
    advice: Option<RoomOptions>,
    cards: Cards,
}

pub(crate) struct RoomsDialog {
    paths: Vec<PathBuf>,
    /// The files of the same kind beside the only one that was chosen.
    neighbours: Vec<PathBuf>,
    options: RoomOptions,
    add_level: bool,
    preview: Preview<Opened, (RoomOptions, bool), Outcome>,
}

impl RoomsDialog {
    pub fn new(paths: Vec<PathBuf>, cx: &Cx<'_>) -> Self {
        // The preview says what is wrong with a world that cannot be read.
        let paths = RoomFile::listed(&paths).unwrap_or(paths);
        let stored = |path| cx.project.import_options(&relative_path(path, cx.folder.unwrap_or("".as_ref())));
        let options = paths.iter().find_map(stored).cloned().unwrap_or_default();
        let neighbours = if let [only] = &paths[..] { neighbours(only) } else { Vec::new() };
        Self { paths, neighbours, options, add_level: true, preview: Preview::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let source = if let [path] = &self.paths[..] { file_name(path) } else { count(self.paths.len(), "file") };
        if heading(ui, &format!("Import rooms from {source}")) {
            self.preview = Preview::default();
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(OPTIONS_WIDTH);
                pane("options", HEIGHT + 56.0).show(ui, |ui| {
                    self.offer_neighbours(ui);
                    self.show_parts(ui);
                    self.show_settings(ui);
                });
            });
            ui.vertical(|ui| self.show_result(ui));
        });

        let (paths, folder, ctx) =
            (self.paths.clone(), cx.folder.map(PathBuf::from).unwrap_or_default(), cx.ctx.clone());
        let open = move || {
            let open = |paths: Vec<_>| paths.iter().map(|path| RoomFile::open(path, &folder)).collect();
            (RoomFile::listed(&paths).and_then(open), folder, ctx)
        };
        self.preview.update(cx, &(self.options.clone(), self.add_level), open, outcome);
        let read = self.preview.outcome().map(|outcome| outcome.result.as_ref().map(|it| &it.imported.notes[..]));
        if let Some(Err(ImportError { file: Some(file), .. })) = read.filter(|_| self.paths.len() > 1) {
            ui.label(format!("In {}:", file_name(file)));
        }
        remarks(ui, read);
        let ready = self.preview.current().and_then(|outcome| outcome.result.as_mut().ok());
        if confirmed(ui, ready.is_some())
            && let Some(Success { imported, project, level, .. }) = ready
        {
            cx.notify(format!("Imported {}.", count(imported.rooms.len(), "room")));
            cx.select(match (level, &imported.rooms[..]) {
                (Ok(Some(level)), _) => Path::section("levels").key(level),
                (_, [only]) => Path::section("rooms").key(&only.name),
                _ => Path::section("rooms"),
            });
            let changed = std::mem::take(project);
            cx.edit("import rooms", |project| *project = changed);
        }
    }

    /// Most kits have a file for each room, and the file dialog picks one.
    fn offer_neighbours(&mut self, ui: &mut Ui) {
        let text = format!("Add {} from this folder", count(self.neighbours.len(), "more file"));
        if !self.neighbours.is_empty() && ui.button(text).clicked() {
            self.paths.append(&mut self.neighbours);
            self.paths.sort();
            self.preview = Preview::default();
        }
    }

    fn show_parts(&mut self, ui: &mut Ui) {
        let parts = self.preview.outcome().map_or(&[][..], |outcome| &outcome.parts);
        if parts.is_empty() {
            return;
        }
        ui.strong("Layers and classes");
        for part in parts {
            ui.horizontal(|ui| {
                let text = RichText::new(title(part.meaning)).color(colour(part.meaning, Colours::of(ui)));
                let (button, _) = egui::containers::menu::MenuButton::from_button(
                    egui::Button::new(text).min_size([76.0, 0.0].into()),
                )
                .ui(ui, |ui| {
                    for &meaning in part.kind.meanings() {
                        if ui
                            .selectable_label(meaning == part.meaning, title(meaning))
                            .on_hover_text(tip(meaning))
                            .clicked()
                        {
                            part.set_meaning(meaning, parts, &mut self.options);
                        }
                    }
                });
                button.accessible_name(format!("Meaning of {}", part.name)).on_hover_text(tip(part.meaning));
                ui.add(Label::new(&part.name).truncate());
            });
        }
        let gaps = Part::gaps(&self.options);
        let mut are_doors = gaps.meaning == Meaning::Door;
        let tip =
            "Without this, pits and the sky are no doors, nor are gaps in a room that has a door drawn on the edge.";
        if ui.checkbox(&mut are_doors, "All gaps in the walls are doors").on_hover_text(tip).changed() {
            gaps.set_meaning(if are_doors { Meaning::Door } else { Meaning::Scenery }, parts, &mut self.options);
        }
        ui.separator();
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        let RoomOptions {
            room_type,
            prefix,
            pixels_per_unit,
            sliding_doors,
            overlap,
            rotate,
            mirror,
            door_asset,
            wall_asset,
            ..
        } = &mut self.options;
        for (title, text, hint) in [("Type of new rooms", room_type, "imported"), ("Prefix for names", prefix, "")] {
            ui.horizontal(|ui| {
                ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(100.0)).accessible_name(title);
                ui.label(title);
            });
        }
        for (title, asset) in [("Door asset", door_asset), ("Wall asset", wall_asset)] {
            ui.horizontal(|ui| {
                ui.add(TextEdit::singleline(asset).desired_width(100.0)).accessible_name(title);
                ui.label(title).on_hover_text("For each door whose file names none, such as kit/wall.glb.");
            });
        }
        ui.checkbox(&mut self.add_level, "Add a level to try them with");
        if !self.preview.file().iter().flat_map(|opened| opened.0.iter().flatten()).any(|file| file.map().is_some()) {
            return;
        }
        ui.horizontal(|ui| {
            ui.checkbox(rotate, "May rotate");
            ui.checkbox(mirror, "May be mirrored");
        });
        ui.horizontal(|ui| {
            let mut slides = sliding_doors.is_some();
            let tip = "A room that has no doors gets sliding ones along its straight walls.";
            if ui.checkbox(&mut slides, "Sliding doors").on_hover_text(tip).changed() {
                *sliding_doors = slides.then_some(2);
            }
            if let Some(width) = sliding_doors {
                ui.add(number(width, 1..=64).suffix(" tiles")).accessible_name("Width of sliding doors");
            }
        });
        ui.horizontal(|ui| {
            ui.add(number(overlap, 0..=16).suffix(" tiles")).accessible_name("Overlap");
            ui.label("Overlap").on_hover_text("Joined rooms share a wall, by overlapping this deep.");
        });
        ui.horizontal(|ui| {
            let mut by_tile = pixels_per_unit.is_none();
            if ui.checkbox(&mut by_tile, "A tile is one unit").changed() {
                *pixels_per_unit = (!by_tile).then_some(16.0);
            }
            if let Some(pixels) = pixels_per_unit {
                ui.add(number(pixels, 0.001..=1e5).suffix(" px")).accessible_name("Pixels to a unit");
            }
        });
    }

    fn show_result(&mut self, ui: &mut Ui) {
        let Some(success) = self.preview.outcome().and_then(|outcome| outcome.result.as_ref().ok()) else { return };
        let (rooms, colours) = (count(success.imported.rooms.len(), "room"), Colours::of(ui));
        let (verdict, colour) = match &success.level {
            Ok(Some(level)) => (format!("{rooms}, and a level called “{level}” to try them with"), colours.text),
            Ok(None) => (format!("{rooms}, which can be joined"), colours.text),
            Err(reason) => (sentence(&format!("{rooms}, but no level: {reason}")), colours.warning),
        };
        ui.horizontal(|ui| {
            let tip = "The importer found other settings under which the rooms can be joined.";
            if let Some(advice) =
                success.advice.as_ref().filter(|_| ui.button("Use settings that work").on_hover_text(tip).clicked())
            {
                self.options = advice.clone();
            }
            ui.add(Label::new(RichText::new(verdict).strong().color(colour)).truncate());
        });
        success.cards.show(ui, &success.project, &success.imported.rooms);
    }
}

fn neighbours(path: &std::path::Path) -> Vec<PathBuf> {
    let files = importable(folder_of(path)).into_iter().map(|(file, _)| file);
    files.filter(|file| file.extension() == path.extension() && file.file_name() != path.file_name()).collect()
}

fn outcome((files, folder, ctx): &Opened, project: &Project, (options, add_level): &(RoomOptions, bool)) -> Outcome {
    let import = |files: &[RoomFile]| {
        let (imported, mut project) = (ImportedRooms::new(files, project, options)?, project.clone());
        imported.apply(&mut project);
        let level = match add_level {
            true => imported.try_level(&mut project),
            false => imported.try_level(&mut project.clone()).map(|_| None),
        };
        let (advice, cards) = (imported.advice(files, &project), Cards::new(ctx, &project, folder, &imported.rooms));
        Ok(Success { imported, project, level, advice, cards })
    };
    let parts = files.as_ref().map(|files| ImportedRooms::parts(files, options)).unwrap_or_default();
    Outcome { parts, result: files.as_deref().map_err(Clone::clone).and_then(import) }
}

fn title(meaning: Meaning) -> &'static str {
    ["Outline", "Doors", "Walls", "Markers", "If open", "If sealed", "Scenery"][meaning as usize]
}

fn tip(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Outline => "The room's shape. Without one, it follows the walls.",
        Meaning::Door => "Where other rooms join. Without any, each gap in the walls is a door.",
        Meaning::Wall => "It cannot be walked through.",
        Meaning::Marker => "A named point in the room.",
        Meaning::Open => "Drawn only at a doorway that is joined.",
        Meaning::Closed => "Drawn only at a doorway that is sealed.",
        Meaning::Scenery => "Drawn, and nothing more.",
    }
}

/// As the cards show it.
fn colour(meaning: Meaning, colours: &Colours) -> egui::Color32 {
    match meaning {
        Meaning::Door => colours.door,
        Meaning::Wall => colours.special,
        Meaning::Marker => colours.key,
        Meaning::Scenery => colours.weak,
        _ => colours.text,
    }
}
