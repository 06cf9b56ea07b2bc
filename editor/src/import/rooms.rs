//! The dialog that imports rooms from Tiled or LDtk.

use std::path::PathBuf;

use egui::{Frame, Label, Rect, RichText, TextEdit, Ui, Vec2, vec2};
use locolib::Project;
use locolib::import::{Change, ImportError, ImportedRoom, ImportedRooms, MapFile, RoomFile, RoomOptions};
use locolib::problem::Path;

use super::preview::Preview;
use super::{HEIGHT, WIDTH, confirmed, file_name, heading, pane, remarks};
use crate::Cx;
use crate::theme::{Colours, GAP, RADIUS};
use crate::views::room::paint;
use crate::widgets::{Icon, count, glyph, name_menu, number, truncated};

const OPTIONS_WIDTH: f32 = 240.0;
const CARD: Vec2 = vec2(122.0, 128.0);

type Maps = Result<Vec<RoomFile>, ImportError>;

struct Outcome {
    imported: ImportedRooms,
    /// The project with the rooms in it.
    project: Project,
    /// The level that was added to try them with.
    level: Option<String>,
}

pub(crate) struct RoomsDialog {
    paths: Vec<PathBuf>,
    options: RoomOptions,
    /// The names of the outline, the doors, the walls and the markers, as they are typed.
    typed: [String; 4],
    add_level: bool,
    preview: Preview<Maps, (RoomOptions, bool), Result<Outcome, ImportError>>,
}

impl RoomsDialog {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let options = RoomOptions::default();
        let typed = [&options.outline, &options.doors, &options.walls, &options.markers].map(|names| names.join(", "));
        Self { paths, options, typed, add_level: true, preview: Preview::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let source = if let [path] = &self.paths[..] { file_name(path) } else { count(self.paths.len(), "file") };
        if heading(ui, &format!("Import rooms from {source}")) {
            self.preview = Preview::default();
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(OPTIONS_WIDTH);
                self.show_names(ui);
                self.show_settings(ui);
            });
            ui.vertical(|ui| show_rooms(ui, self.preview.outcome().and_then(|outcome| outcome.as_ref().ok())));
        });

        let paths = self.paths.clone();
        let folder = cx.folder.map(PathBuf::from).unwrap_or_default();
        let open = move || paths.iter().map(|path| RoomFile::open(path, &folder)).collect();
        self.preview.update(cx, &(self.options.clone(), self.add_level), open, outcome);
        let read = self.preview.outcome().map(|outcome| outcome.as_ref().map(|outcome| &outcome.imported.notes[..]));
        if let Some(Err(ImportError { file: Some(file), .. })) = read.filter(|_| self.paths.len() > 1) {
            ui.label(format!("In {}:", file_name(file)));
        }
        remarks(ui, read);
        let ready = self.preview.current().and_then(|outcome| outcome.as_mut().ok());
        if confirmed(ui, ready.is_some())
            && let Some(Outcome { imported, project, level }) = ready
        {
            cx.notify(format!("Imported {}.", count(imported.rooms.len(), "room")));
            cx.select(match (level, &imported.rooms[..]) {
                (Some(level), _) => Path::section("levels").key(level),
                (None, [only]) => Path::section("rooms").key(&only.name),
                (None, _) => Path::section("rooms"),
            });
            let changed = std::mem::take(project);
            cx.edit("import rooms", |project| *project = changed);
        }
    }

    fn show_names(&mut self, ui: &mut Ui) {
        let files = self.preview.file().into_iter().flatten().flatten().filter_map(RoomFile::map);
        let RoomOptions { outline, doors, walls, markers, .. } = &mut self.options;
        let rows = [
            ("Outline", outline, "the whole map", "The class of a shape, or a layer of tiles"),
            ("Doors", doors, "none", "The classes or layers of objects on the outline"),
            ("Walls", walls, "none", "Layers whose gaps are the doors of a room that has no others"),
            ("Markers", markers, "all with a class", "The classes or layers of objects to keep as markers"),
        ];
        for ((title, names, hint, tip), typed) in rows.into_iter().zip(&mut self.typed) {
            ui.label(title).on_hover_text(tip);
            ui.horizontal(|ui| {
                let text = TextEdit::singleline(typed).hint_text(hint).desired_width(OPTIONS_WIDTH - 48.0);
                ui.add(text).accessible_name(title).on_hover_text(tip);
                let menu = ui.menu_button(glyph(Icon::ChevronDown), |ui| {
                    let layers =
                        files.clone().flat_map(MapFile::tile_layers).filter(|_| matches!(title, "Outline" | "Walls"));
                    let classes = files.clone().flat_map(MapFile::classes).filter(|_| title != "Walls");
                    let known: std::collections::BTreeSet<_> = layers.chain(classes).collect();
                    if let Some(name) = name_menu(ui, known, typed) {
                        *typed = name.into();
                    }
                });
                menu.response.accessible_name(format!("Choose the {}", title.to_lowercase()));
            });
            *names = typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Into::into).collect();
        }
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        ui.separator();
        let RoomOptions { room_type, prefix, pixels_per_unit, .. } = &mut self.options;
        for (title, text) in [("Type of new rooms", room_type), ("Prefix for names", prefix)] {
            ui.horizontal(|ui| {
                ui.add(TextEdit::singleline(text).desired_width(100.0)).accessible_name(title);
                ui.label(title);
            });
        }
        ui.horizontal(|ui| {
            let mut by_tile = pixels_per_unit.is_none();
            if ui.checkbox(&mut by_tile, "A tile is one unit").changed() {
                *pixels_per_unit = (!by_tile).then_some(16.0);
            }
            if let Some(pixels) = pixels_per_unit {
                ui.add(number(pixels, 0.001..=1e5).suffix(" px")).accessible_name("Pixels to a unit");
            }
        });
        ui.checkbox(&mut self.add_level, "Add a level to try a new type with");
    }
}

fn outcome(maps: &Maps, project: &Project, (options, add_level): &(RoomOptions, bool)) -> Result<Outcome, ImportError> {
    let imported = ImportedRooms::new(maps.as_ref().map_err(Clone::clone)?, project, options)?;
    let mut project = project.clone();
    imported.apply(&mut project);
    let level = add_level.then(|| imported.add_level(&mut project)).flatten();
    Ok(Outcome { imported, project, level })
}

fn show_rooms(ui: &mut Ui, outcome: Option<&Outcome>) {
    let rooms = outcome.map_or(&[][..], |outcome| &outcome.imported.rooms);
    let level = outcome.and_then(|outcome| outcome.level.as_ref()).map(|level| format!(", and the level {level}"));
    ui.add(Label::new(RichText::new(count(rooms.len(), "room") + &level.unwrap_or_default()).strong()).truncate());
    Frame::new().fill(Colours::of(ui).canvas).corner_radius(RADIUS).inner_margin(GAP).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let columns = ((WIDTH - OPTIONS_WIDTH - 3.0 * GAP) / (CARD.x + GAP)) as usize;
        pane("rooms", HEIGHT).show_rows(ui, CARD.y, rooms.len().div_ceil(columns), |ui, rows| {
            let Some(Outcome { project, .. }) = outcome else { return };
            for row in rooms.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for room in row {
                        let (_, rect) = ui.allocate_space(CARD);
                        show_room(ui, rect, project, room);
                    }
                });
            }
        });
    });
}

fn show_room(ui: &Ui, rect: Rect, project: &Project, ImportedRoom { name, room, change }: &ImportedRoom) {
    let colours = Colours::of(ui);
    ui.painter().rect_filled(rect, RADIUS, colours.panel);
    let (picture, text) = rect.shrink(GAP).split_top_bottom_at_y(rect.bottom() - 40.0);
    paint::thumbnail(ui, picture.shrink(4.0), project, room, None);
    let change = match change {
        Change::Added => "new",
        Change::Updated => "updated",
        Change::Unchanged => "unchanged",
    };
    let colour = if room.doors.is_empty() { colours.warning } else { colours.weak };
    let facts = RichText::new(format!("{change}, {}", count(room.doors.len(), "door"))).small().color(colour);
    truncated(ui, text.left_top() + vec2(0.0, 11.0), text.width(), name.into());
    truncated(ui, text.left_top() + vec2(0.0, 27.0), text.width(), facts);
}
