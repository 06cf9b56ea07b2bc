//! One game of the lab's model: enemies that go down their lanes until they die or get through.

use egui::{Align2, Id, Rect, RichText, Ui, pos2, vec2};
use locolib::analysis::{ModelGame, Passage};

use super::LaneEditor;
use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours, GAP, MARGIN, RADIUS};
use crate::views::refusal::show_refusal;
use crate::views::waves::{clock, frame_seconds, transport_buttons};
use crate::widgets::{Icon, command_button, empty_state, icon_button, seed_input, toolbar, truncated};
use crate::{Command, Cx};

/// The seconds of one step back or forward.
const STEP: f64 = 0.5;
/// For how long the place where an enemy ended is marked, in seconds.
const AFTERGLOW: f64 = 0.6;
/// The most enemies that are drawn. More would only cover each other.
const MOST_DRAWN: usize = 3000;
/// The width of the lanes' names.
const NAMES: f32 = 82.0;

pub struct Transport {
    pub playhead: f64,
    pub running: bool,
    speed: f64,
}

impl Default for Transport {
    fn default() -> Self {
        Self { playhead: 0.0, running: false, speed: 1.0 }
    }
}

impl Transport {
    /// `length` is that of the game in view, if one is.
    pub fn update(&mut self, ui: &Ui, cx: &mut Cx<'_>, length: Option<f64>) {
        let Some(length) = length else { return self.running = false };
        if cx.command(Command::PlayOrPause) {
            self.running = !self.running;
            self.playhead = if self.running && self.playhead >= length { 0.0 } else { self.playhead };
        }
        for (command, step) in [(Command::Rewind, f64::MIN), (Command::StepBack, -STEP), (Command::StepForward, STEP)] {
            if cx.command(command) {
                (self.playhead, self.running) = ((self.playhead + step).clamp(0.0, length), false);
            }
        }
        if self.running {
            self.playhead = (self.playhead + frame_seconds(ui) * self.speed).min(length);
            self.running = self.playhead < length;
            ui.request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        transport_buttons(ui, cx, self.running, &mut self.speed);
    }
}

impl LaneEditor {
    pub(super) fn show_playback(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        toolbar(ui, |ui| {
            ui.weak("Seed");
            seed_input(ui, Id::unique("lane seed"), &mut self.seed, 40.0).accessible_name("Seed");
            if icon_button(ui, Icon::Dices, "Next seed").clicked() {
                self.seed = self.seed.wrapping_add(1);
            }
            command_button(ui, cx, Command::ExportMission, Icon::Download, "Export", false);
            ui.weak("Played by the model. Its numbers are under Defence, in the inspector.");
            self.game.show_progress(ui, "Playing");
        });
        match self.game.get() {
            Some(Ok(game)) => paint(ui, cx, game, self.transport.playhead.min(game.verdict.seconds)),
            Some(Err(error)) => {
                empty_state(ui, Icon::CircleX, "This cannot be played yet", "", |ui| show_refusal(ui, cx, error));
            }
            None => {}
        }
    }
}

fn paint(ui: &mut Ui, cx: &Cx<'_>, game: &ModelGame, time: f64) {
    let (colours, whole) = (Colours::of(ui), ui.allocate_space(ui.available_size()).1.shrink(MARGIN));
    let (painter, (heading, field)) = (ui.painter_at(whole), whole.split_top_bottom_at_y(whole.top() + 28.0));
    let height = (field.height() / game.lanes.len() as f32).min(110.0);
    let road = |lane: usize| {
        let corner = pos2(field.left() + NAMES, field.top() + lane as f32 * height);
        Rect::from_min_max(corner, pos2(field.right() - GAP, corner.y + height - GAP.min(height / 4.0)))
    };
    for (lane, name) in game.lanes.iter().enumerate() {
        let road = road(lane);
        painter.rect_filled(road, RADIUS, colours.panel);
        painter.vline(road.right(), road.y_range(), (3.0, colours.good));
        truncated(ui, pos2(field.left(), road.center().y), NAMES - GAP, RichText::new(name.as_str()));
    }

    let so_far = &game.enemies[..game.enemies.partition_point(|enemy| enemy.appeared <= time)];
    let is_over = |enemy: &&Passage| enemy.ended.is_some_and(|ended| ended <= time);
    let in_view =
        so_far.iter().enumerate().filter(|(_, enemy)| enemy.ended.is_none_or(|ended| time < ended + AFTERGLOW));
    for (number, enemy) in in_view.take(MOST_DRAWN) {
        let (road, radius) = (road(enemy.lane), (height / 9.0).clamp(2.0, 8.0) * if enemy.boss { 2.2 } else { 1.0 });
        // The golden ratio spreads neighbours across the lane.
        let across = if enemy.boss { 0.5 } else { (number as f64 * 0.618_034).fract() as f32 };
        let at = road.shrink(radius + 2.0).lerp_inside(vec2(enemy.progress(time) as f32, across));
        match enemy.ended.filter(|_| is_over(&enemy)) {
            None => roster::enemy_mark(&painter, cx.project, &enemy.enemy, at, radius),
            Some(ended) => {
                let (age, colour) =
                    (((time - ended) / AFTERGLOW) as f32, if enemy.got_through { colours.error } else { colours.weak });
                painter.circle_stroke(at, radius * (1.0 + age), (1.5, colour.gamma_multiply(1.0 - age)));
            }
        }
    }

    let over = so_far.iter().filter(is_over);
    let (gone, through) = (over.clone().count(), over.filter(|enemy| enemy.got_through).count());
    let counts = format!("{} alive, {} killed, {through} got through", so_far.len() - gone, gone - through);
    painter.text(heading.left_center(), Align2::LEFT_CENTER, counts, CANVAS_FONT, colours.text);
    if time >= game.verdict.seconds {
        let (word, colour) = if game.verdict.won { ("Won", colours.good) } else { ("Lost", colours.error) };
        painter.text(
            heading.right_center(),
            Align2::RIGHT_CENTER,
            format!("{word} at {}", clock(time, false)),
            CANVAS_FONT,
            colour,
        );
    }
}
