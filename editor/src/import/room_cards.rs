//! Each room of an import: its tiles, with what was found over them.

use std::path::Path;

use egui::{Color32, Frame, Rect, RichText, Stroke, Ui, Vec2, vec2};
use locolib::Project;
use locolib::geometry::{self, Point, Pose};
use locolib::import::{Change, ImportedRoom};

use crate::look;
use crate::theme::{Colours, GAP, RADIUS};
use crate::tiles::{TileArt, paint_sprites};
use crate::widgets::{Scene, count, truncated};

const CARD: Vec2 = vec2(158.0, 164.0);
const HEIGHT: f32 = 336.0;
/// Up to so many rooms get pictures that stay sharp on a dense screen.
const MOST_SHARP: usize = 64;

pub(super) struct Cards {
    art: TileArt,
    /// For each room, what was taken for its walls.
    walls: Vec<Vec<geometry::Rect>>,
}

impl Cards {
    /// `rooms` are in `project`.
    pub fn new(ctx: &egui::Context, project: &Project, folder: &Path, rooms: &[ImportedRoom]) -> Self {
        // Drawing the pictures is most of the wait for the dialog, so they are little larger than the cards.
        let art = TileArt::new(ctx, project, folder, if rooms.len() <= MOST_SHARP { 256 } else { 128 });
        let walls =
            |room: &ImportedRoom| art.kit.look(&room.name).ok().flatten().map(|look| look.walls()).unwrap_or_default();
        Self { walls: rooms.iter().map(walls).collect(), art }
    }

    pub fn show(&self, ui: &mut Ui, project: &Project, rooms: &[ImportedRoom]) {
        Frame::new().fill(Colours::of(ui).canvas).corner_radius(RADIUS).inner_margin(GAP).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            let columns = ((ui.available_width() / (CARD.x + GAP)) as usize).max(1);
            let pane = egui::ScrollArea::vertical().id_salt("rooms").auto_shrink(false).min_scrolled_height(HEIGHT);
            pane.max_height(HEIGHT).show_rows(ui, CARD.y, rooms.len().div_ceil(columns), |ui, rows| {
                for (row, walls) in
                    rooms.chunks(columns).zip(self.walls.chunks(columns)).skip(rows.start).take(rows.len())
                {
                    ui.horizontal(|ui| {
                        for (room, walls) in row.iter().zip(walls) {
                            let (_, rect) = ui.allocate_space(CARD);
                            self.show_card(ui, rect, project, room, walls);
                        }
                    });
                }
            });
        });
    }

    fn show_card(&self, ui: &Ui, rect: Rect, project: &Project, imported: &ImportedRoom, walls: &[geometry::Rect]) {
        let (ImportedRoom { name, room, change }, colours) = (imported, Colours::of(ui));
        ui.painter().rect_filled(rect, RADIUS, colours.panel);
        let (picture, text) = rect.shrink(GAP).split_top_bottom_at_y(rect.bottom() - 40.0);
        match self.art.room(name).zip(geometry::Rect::around(room.outline.iter().copied().map(Point::from))) {
            None => look::room::thumbnail(ui, picture.shrink(4.0), project, room, None, None),
            Some((sprite, bounds)) => {
                let scene = Scene::thumbnail(ui, picture.shrink(4.0), bounds);
                paint_sprites(&scene, [(sprite, Pose::default())]);
                let mut mesh = egui::Mesh::default();
                for wall in walls {
                    mesh.add_colored_rect(
                        Rect::from_two_pos(scene.to_screen(wall.min), scene.to_screen(wall.max)),
                        colours.special.gamma_multiply(0.35),
                    );
                }
                scene.painter.add(mesh);
                scene.polygon(&room.outline, Color32::TRANSPARENT, Stroke::new(1.2, colours.text));
                room.doors.iter().for_each(|door| scene.line(door.from, door.to, Stroke::new(4.0, colours.door)));
                room.markers
                    .iter()
                    .for_each(|it| _ = scene.painter.circle_filled(scene.to_screen(it.position), 2.5, colours.key));
            }
        }
        let change = match change {
            Change::Added => "new",
            Change::Updated => "updated",
            Change::Unchanged => "unchanged",
        };
        let colour = if room.doors.is_empty() || room.weight == 0.0 { colours.warning } else { colours.weak };
        let facts = RichText::new(format!("{change}, {}", count(room.doors.len(), "door"))).small().color(colour);
        truncated(ui, text.left_top() + vec2(0.0, 11.0), text.width(), name.into());
        truncated(ui, text.left_top() + vec2(0.0, 27.0), text.width(), facts);
    }
}
