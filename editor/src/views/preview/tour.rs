//! Walking through a level, in first person or from above.

use std::sync::Arc;

use egui::{Align2, Key, Ui, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};
use locolib::level::{Level, Walk};
use locolib::models::Walker;

use super::solid::{Built, at};
use crate::solid::{Eye, Look, Orbit, Viewport};
use crate::theme::MARGIN;
use crate::widgets::{Icon, command_button, sentence};
use crate::{Command, Cx};

/// In statures a second, and in radians a second.
const PACE: f64 = 2.6;
const TURNING: f64 = 2.2;
/// The longest frame that counts in full, in seconds.
const LONGEST_FRAME: f32 = 0.1;

pub struct Tour {
    pub walker: Walker,
    pub built: Arc<Built>,
    yaw: f64,
    pitch: f64,
    from_above: bool,
    /// The elevation of the feet as it is shown, which follows them smoothly over steps.
    shown_elevation: f64,
    /// Why the last door stayed shut.
    barrier: Option<String>,
}

impl Tour {
    /// There is no one to fight, so encounters shut no doors.
    pub fn new(built: Arc<Built>) -> Option<Self> {
        let level = Level { encounters: Vec::new(), ..built.picture.level.clone() };
        let walker = Walker::new(Walk::new(level).ok()?, Arc::clone(&built.drawing.assembly), built.measures);
        let onward = built.picture.route.get(1).map_or(DVec3::X, |door| at(door.position, 0.0) - walker.position());
        let (yaw, shown_elevation) = (onward.xy().to_angle(), walker.position().z);
        Some(Self { walker, built, yaw, pitch: 0.0, from_above: false, shown_elevation, barrier: None })
    }

    pub fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        self.from_above ^= cx.command(Command::WalkFromAbove);
        command_button(ui, cx, Command::WalkFromAbove, Icon::Drone, "From above", self.from_above);
        for (command, icon, upward) in
            [(Command::ClimbUp, Icon::ArrowUp, true), (Command::ClimbDown, Icon::ArrowDown, false)]
        {
            if self.walker.hatch(upward).is_some() && cx.command(command) {
                self.barrier = self.walker.climb(upward).err().map(|barrier| barrier.to_string());
            }
            command_button(ui, cx, command, icon, "", false);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let viewport = Viewport::new(ui, "Walk");
        self.steer(ui, &viewport.response);
        let (stature, colours) = (self.walker.stature(), viewport.scene.colours);
        let feet = self.walker.position().with_z(self.shown_elevation);
        let look = if self.from_above {
            let orbit = Orbit { target: feet, distance: 11.0 * stature, yaw: self.yaw, pitch: -1.15, follows: false };
            Look { cut: feet.z + 1.3 * stature, ..Look::plain(orbit.eye()) }
        } else {
            Look::plain(Eye {
                position: feet + DVec3::Z * 0.92 * stature,
                yaw: self.yaw,
                pitch: self.pitch,
                near: 0.04 * stature,
            })
        };
        viewport.draw(cx.shelves, &self.built.drawing, look);

        let (walk, lifted) = (self.walker.walk(), |position, elevation| at(position, elevation + 0.6 * stature));
        let (level, picture) = (walk.level(), &self.built.picture);
        for key in walk.keys_here() {
            viewport.badge(&look, lifted(key.position, key.elevation), Icon::KeyRound, &key.name, colours.key);
        }
        let next = picture.main_path.iter().skip_while(|&&id| id != walk.room()).nth(1);
        for &index in walk.doors() {
            let (door, beyond) = (&level.doors[index], walk.beyond(index));
            let (icon, name, colour) = match beyond {
                Err(_) => (Icon::Lock, door.lock.as_str(), colours.key),
                Ok(room) if Some(&room) == next => (Icon::Flag, "", colours.text),
                Ok(_) => continue,
            };
            viewport.badge(&look, lifted(door.position, door.elevation), icon, name, colour);
        }
        if self.from_above {
            viewport.badge(&look, feet, Icon::Navigation2, "", colours.accent);
        }

        let floor = picture.floors.number(picture.floors.within(walk.room(), self.walker.position().z));
        let keys = Vec::from_iter(walk.keys()).join(", ");
        let keys = if keys.is_empty() { String::new() } else { format!(", with {keys}") };
        let status = format!("In room {}, {}, on floor {floor}{keys}", walk.room(), level.rooms[walk.room()].room);
        let (scene, rect) = (&viewport.scene, viewport.scene.rect);
        scene.label(rect.right_top() + vec2(-MARGIN, MARGIN), Align2::RIGHT_TOP, status, colours.text);
        let news = self.barrier.as_ref().map(|barrier| (sentence(barrier), colours.warning));
        if let Some((news, colour)) =
            news.or(walk.is_finished().then(|| ("You have reached the goal".into(), colours.good)))
        {
            scene.label(rect.center_top() + vec2(0.0, 48.0), Align2::CENTER_TOP, news, colour);
        }
        scene.hint(match [true, false].map(|upward| self.walker.hatch(upward).is_some()) {
            [false, false] => {
                "W A S D to walk, Shift to run. Drag or use the arrows to turn. The flag marks the way to the goal."
            }
            _ => "At this hatch, E climbs up and Q climbs down.",
        });
    }

    fn steer(&mut self, ui: &Ui, response: &egui::Response) {
        let has_keys = !ui.text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none());
        let (seconds, runs, [ahead, left, turn]) = ui.input(|input| {
            let held = |keys: &[Key]| {
                f64::from(has_keys && !input.modifiers.command && keys.iter().any(|&key| input.key_down(key)))
            };
            let axes: [[&[Key]; 2]; 3] = [
                [&[Key::W, Key::ArrowUp], &[Key::S, Key::ArrowDown]],
                [&[Key::A], &[Key::D]],
                [&[Key::ArrowLeft], &[Key::ArrowRight]],
            ];
            (
                f64::from(input.stable_dt.min(LONGEST_FRAME)),
                input.modifiers.shift,
                axes.map(|[more, less]| held(more) - held(less)),
            )
        });
        let drag = response.drag_delta();
        self.yaw += turn * TURNING * seconds - f64::from(drag.x) * Orbit::TURN;
        self.pitch = (self.pitch - f64::from(drag.y) * Orbit::TURN).clamp(-Orbit::STEEPEST, Orbit::STEEPEST);
        let way = DVec2::from_angle(self.yaw).rotate(DVec2::new(ahead, left).normalize_or_zero());
        if way != DVec2::ZERO {
            let pace = PACE * self.walker.stature() * if runs { 2.0 } else { 1.0 };
            self.barrier = self.walker.step(way * pace * seconds).err().map(|barrier| barrier.to_string());
        }
        let lag = self.walker.position().z - self.shown_elevation;
        self.shown_elevation += lag * (12.0 * seconds).min(1.0);
        if way != DVec2::ZERO || turn != 0.0 || lag.abs() > 1e-3 * self.walker.stature() {
            ui.request_repaint();
        }
    }
}
