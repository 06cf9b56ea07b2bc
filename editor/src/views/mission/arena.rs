//! The arena's canvas. It is turned so that the train heads up, and its left is on the left.

use egui::{CursorIcon, Pos2, Rect, Ui, vec2};
use locolib::geometry::{self, Point};
use locolib::mission::{LiveEnemy, Simulation};

use super::stage::{Stage, turned};
use super::{MissionView, fight, ground, hud};
use crate::Cx;
use crate::views::refusal::show_refusal;
use crate::widgets::{Camera, Canvas, Icon, empty_state, toolbar};

/// Room around the grids for their coordinates and titles, in points.
const AROUND: egui::Vec2 = vec2(48.0, 34.0);

pub struct ArenaCanvas {
    camera: Camera,
    /// Where it was last drawn.
    rect: Rect,
    pub shows_heat: bool,
}

impl Default for ArenaCanvas {
    fn default() -> Self {
        Self { camera: Camera::default(), rect: Rect::ZERO, shows_heat: false }
    }
}

impl ArenaCanvas {
    pub fn for_another_mission(&self) -> Self {
        Self { shows_heat: self.shows_heat, ..Self::default() }
    }

    pub fn frame(&mut self) {
        self.camera.follows = true;
    }

    pub fn to_screen(&self, point: Point) -> Pos2 {
        self.camera.to_screen(self.rect, turned(point))
    }

    /// Frames `bounds` between the two columns of the display, unless the user has moved the camera.
    fn canvas(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, bounds: geometry::Rect, locked: bool) -> Canvas {
        let mut camera = Camera { follows: false, ..self.camera };
        if self.camera.follows {
            let world = geometry::Rect { min: [-bounds.max[1], bounds.min[0]], max: [-bounds.min[1], bounds.max[0]] };
            let size = ui.available_size() - AROUND - vec2(2.0 * hud::width(ui.available_width()), 0.0);
            camera = Camera { follows: false, ..Camera::framing(world, size.max(AROUND)) };
        }
        let before = camera;
        let mut canvas = Canvas::show(ui, cx, "Arena canvas", &mut camera, || None);
        if locked {
            // The buttons and keys that pan belong to the game.
            (camera, canvas.scene.camera) = (before, before);
        } else if !canvas.panning {
            canvas.pan(&mut camera);
        }
        (self.camera, self.rect) = (Camera { follows: self.camera.follows && camera == before, ..camera }, canvas.rect);
        canvas
    }
}

impl MissionView {
    pub(super) fn show_arena(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        toolbar(ui, |ui| self.show_setup(ui, cx));
        self.screening.seek(ui);
        let Some(bounds) = self.game().map(|game| game.arena().bounds()) else { return self.show_no_game(ui, cx) };
        let canvas = self.arena.canvas(ui, cx, bounds, self.session.is_some());
        let (stage, response) = (Stage(&canvas.scene), &canvas.response);
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let goes_on = self.session.as_mut().is_none_or(|session| {
            let goes_on = session.advance(ui, response, pointer.map(|pointer| stage.point_at(pointer)));
            self.screening.playhead = session.game().time();
            goes_on
        });

        let Some(game) = self.game() else { return };
        let spread = self.screening.spread().filter(|_| self.arena.shows_heat);
        ground::paint(&stage, game, cx.project, spread.map(|spread| &spread.heat[..]));
        fight::paint(&stage, game, cx.project, self.waves.selected());
        let ringed = game.enemies().iter().any(|enemy| self.waves.selected().contains(&enemy.wave));
        hud::paint(&stage, game, cx.project, self.session.as_ref(), spread.is_some(), ringed);
        if let Some(pointer) = pointer {
            match self.session {
                Some(_) => ui.set_cursor_icon(CursorIcon::Crosshair),
                None => explain(&stage, cx, response, game, pointer, spread.map(|spread| &spread.heat[..])),
            }
        }
        if !goes_on {
            self.stop_playing(cx);
            ui.request_repaint();
        }
    }

    fn show_no_game(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let Some(error) = self.screening.refusal() else {
            return drop(ui.centered_and_justified(|ui| ui.weak("Playing…")));
        };
        if cx.project.carts.is_empty() {
            return empty_state(
                ui,
                Icon::TrainFront,
                "The train has no carts",
                "A mission is played with at least one.",
                |ui| {
                    if crate::widgets::button(ui, Icon::Plus, "Make a cart").clicked() {
                        cx.run(crate::Command::AddCart);
                    }
                },
            );
        }
        empty_state(ui, Icon::TriangleAlert, "This mission cannot be played yet", "", |ui| show_refusal(ui, cx, error));
    }
}

/// Says what is under the pointer. A click on an enemy selects its wave.
fn explain(
    stage: &Stage<'_>,
    cx: &mut Cx<'_>,
    response: &egui::Response,
    game: &Simulation,
    pointer: Pos2,
    heat: Option<&[f64]>,
) {
    let point = stage.point_at(pointer);
    let is_hit = |enemy: &&LiveEnemy| {
        stage.at(enemy.mover.position()).distance(pointer) <= stage.length(game.definition(enemy).radius) + 4.0
    };
    let points = |health: &locolib::health::Health| {
        let whole = health.durability();
        format!(
            "Health {:.0} of {:.0}, shield {:.0} of {:.0}",
            health.health().ceil(),
            whole.health,
            health.shield(),
            whole.shield
        )
    };
    let train = game.arena().roster().train;
    let on_cart =
        |at: Point| (at.x - point.x).abs() <= train.cart_length / 2.0 && point.y.abs() <= train.cart_width / 2.0;
    let text = if let Some(enemy) = game.enemies().iter().rfind(is_hit) {
        if response.clicked() {
            cx.select(cx.item_place().field("waves").index(enemy.wave));
        }
        format!("{}, of wave {}\n{}", enemy.name, enemy.wave + 1, points(&enemy.health))
    } else if let Some(cart) = game.carts().iter().find(|cart| on_cart(cart.position)) {
        format!("{}\n{}", cart.name, points(&cart.health))
    } else if let Some((side, cell)) = game.grid().cell_at(point) {
        let held = heat.and_then(|heat| heat.get(game.grid().index(side, cell)?));
        let held = held.map(|seconds| format!("\nHeld for {seconds:.1} s in a game, on average")).unwrap_or_default();
        format!("Cell ({}, {}) on the {side}{held}", cell.x, cell.y)
    } else {
        return;
    };
    response.clone().on_hover_text_at_pointer(text);
}
