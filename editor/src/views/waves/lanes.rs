//! Waves as blocks in lanes, and what the pointer does to them.

use egui::{Align2, CursorIcon, Id, PointerButton, Pos2, Rangef, Rect, Response, StrokeKind, Ui, pos2, vec2};
use locolib::waves::edit::{self, Rows};
use locolib::waves::{Block, Wave};

use super::axis::Axis;
use super::{Source, WaveEditor, clock};
use crate::theme::{CANVAS_FONT, Colours};
use crate::views::roster::art;
use crate::{Command, Cx, Place};

/// The most blocks that share a lane's height where they overlap.
const MOST_STACKED: usize = 3;
/// The width of a digit of a count.
const DIGIT: f32 = 7.0;

pub struct Lanes {
    rect: Rect,
    count: usize,
    /// The rows in view, each with its block.
    pub blocks: Vec<(usize, Rect)>,
    drag: Option<Drag>,
    /// Where the context menu was opened.
    menu: Pos2,
}

enum Drag {
    /// Every frame starts from the table as it was, so that rounding never builds up.
    Move {
        before: Vec<Wave>,
        start: f64,
        grabbed_at: f64,
        lane: usize,
    },
    Band {
        from: Pos2,
        kept: Rows,
    },
}

impl Default for Lanes {
    fn default() -> Self {
        Self { rect: Rect::ZERO, count: 1, blocks: Vec::new(), drag: None, menu: Pos2::ZERO }
    }
}

impl Lanes {
    /// The top and the bottom of a lane.
    pub fn band(&self, lane: usize) -> Rangef {
        let height = self.rect.height() / self.count as f32;
        Rangef::new(self.rect.top() + lane as f32 * height, self.rect.top() + (lane + 1) as f32 * height)
    }

    fn lane_at(&self, y: f32) -> usize {
        (((y - self.rect.top()) / self.rect.height() * self.count as f32) as usize).min(self.count - 1)
    }

    fn row_at(&self, pointer: Pos2) -> Option<usize> {
        self.blocks.iter().rfind(|(_, rect)| rect.expand(1.5).contains(pointer)).map(|&(row, _)| row)
    }

    /// Gives each wave in view a block. It is wide enough for its counts, unless the next wave is in the way.
    pub fn lay_out(&mut self, rect: Rect, axis: &Axis, source: &Source<'_>, proposal: Option<&[Wave]>) {
        (self.rect, self.count) = (rect, source.lanes.len());
        let mut lanes = vec![Vec::new(); self.count];
        for (row, (wave, block)) in source.waves.iter().zip(&source.timeline.blocks).enumerate() {
            let (left, right) = (axis.x(block.start), axis.x(block.end));
            if left <= rect.right() && right >= rect.left() - 200.0 {
                lanes[source.lane_of(wave)].push((row, left, right));
            }
        }
        self.blocks.clear();
        for (lane, mut waves) in lanes.into_iter().enumerate() {
            waves.sort_by(|a, b| a.1.total_cmp(&b.1));
            for index in 0..waves.len() {
                let (row, left, right) = waves[index];
                let wanted: f32 = parts(&source.waves[row], proposal, row).map(|(_, text)| width_of(&text)).sum();
                let next = waves.get(waves.partition_point(|next| next.1 < left + 5.0));
                let room = next.map_or(f32::INFINITY, |next| next.1 - left - 1.0);
                waves[index].2 = right.max(left + wanted.max(width_of("0")).min(room));
            }
            self.stack(self.band(lane).shrink(2.0), &waves);
        }
    }

    /// Lets blocks that overlap share the lane's height. `waves` are in order of their left ends.
    fn stack(&mut self, band: Rangef, mut waves: &[(usize, f32, f32)]) {
        while !waves.is_empty() {
            let (mut ends, mut levels) = (Vec::<f32>::new(), Vec::new());
            for &(_, left, right) in waves {
                if !ends.is_empty() && ends.iter().all(|&end| end <= left) {
                    break;
                }
                let level = ends.iter().position(|&end| end <= left).unwrap_or(ends.len());
                let level = if level < MOST_STACKED { level } else { levels.len() % MOST_STACKED };
                ends.resize(ends.len().max(level + 1), f32::MIN);
                ends[level] = ends[level].max(right);
                levels.push(level);
            }
            let height = (band.span() + 1.0) / ends.len() as f32;
            for (&(row, left, right), &level) in waves.iter().zip(&levels) {
                let top = band.min + level as f32 * height;
                self.blocks.push((row, Rect::from_x_y_ranges(left..=right, top..=top + height - 1.0)));
            }
            waves = &waves[levels.len()..];
        }
    }
}

/// Each enemy of a wave, with what its part of the block says.
fn parts<'w>(wave: &'w Wave, proposal: Option<&'w [Wave]>, row: usize) -> impl Iterator<Item = (&'w str, String)> {
    let proposed = proposal.and_then(|waves| waves.get(row));
    wave.spawns.iter().enumerate().map(move |(index, spawn)| {
        let new = proposed.and_then(|wave| wave.spawns.get(index)).filter(|new| new.count != spawn.count);
        let mut text = new.map_or_else(|| spawn.count.to_string(), |new| format!("{}→{}", spawn.count, new.count));
        if wave.repeats > 0 {
            text += &format!("×{}", wave.arrivals());
        }
        (spawn.enemy.as_str(), text)
    })
}

fn width_of(text: &str) -> f32 {
    text.chars().count() as f32 * DIGIT + 11.0
}

impl WaveEditor {
    pub(super) fn paint_blocks(&self, ui: &Ui, cx: &Cx<'_>, source: &Source<'_>, proposal: Option<&[Wave]>) {
        let (colours, painter) = (Colours::of(ui), ui.painter_at(self.lanes.rect));
        if source.len() == 0 {
            let advice = "Double-click a lane to add a wave, or paste waves from a spreadsheet.";
            painter.text(
                pos2(self.lanes.rect.center().x, self.lanes.band(0).center()),
                Align2::CENTER_CENTER,
                advice,
                CANVAS_FONT,
                colours.weak,
            );
        }
        let faulty =
            cx.problems.within(&source.place).filter_map(|problem| Some((problem.path.index_at(3)?, problem.severity)));
        let faulty: std::collections::HashMap<_, _> = faulty.collect::<Vec<_>>().into_iter().rev().collect();
        for &(row, rect) in &self.lanes.blocks {
            let (wave, block) = (&source.waves[row], &source.timeline.blocks[row]);
            if block.waits {
                let from = pos2(self.axis.x(block.start - wave.at).max(self.lanes.rect.left() - 9.0), rect.center().y);
                painter.add(egui::Shape::dashed_line(&[from, rect.left_center()], (1.0, colours.weak), 3.0, 2.0));
                painter.circle_stroke(from.min(rect.left_center() - vec2(4.0, 0.0)), 2.5, (1.0, colours.weak));
            }
            let parts: Vec<_> = parts(wave, proposal, row).collect();
            if parts.is_empty() {
                painter.rect_filled(rect, 3.0, colours.control);
            }
            let stretch = rect.width() / parts.iter().map(|(_, text)| width_of(text)).sum::<f32>();
            let (mut left, last) = (rect.left(), parts.len().saturating_sub(1));
            for (index, (enemy, text)) in parts.into_iter().enumerate() {
                let part = Rect::from_x_y_ranges(left..=left + width_of(&text) * stretch, rect.y_range());
                let [west, east] = [index == 0, index == last].map(|outer| if outer { 3 } else { 0 });
                let corners = egui::CornerRadius { nw: west, sw: west, ne: east, se: east };
                let fill = art::enemy_colour(cx.project, enemy, colours);
                painter.rect_filled(part, corners, fill);
                if stretch > 0.6 && rect.height() > 8.0 {
                    let named = part.width() > width_of(&text) + width_of(enemy) - 8.0;
                    let text = if named { format!("{text} {enemy}") } else { text };
                    let font = egui::FontId::proportional(CANVAS_FONT.size.min(rect.height().floor() + 1.0));
                    painter.text(part.center(), Align2::CENTER_CENTER, text, font, art::ink_on(fill));
                }
                left = part.right();
            }
            if let Some(&severity) = faulty.get(&row) {
                painter.rect_stroke(rect, 3.0, (2.0, colours.severity(severity)), StrokeKind::Middle);
            }
        }
        for (_, rect) in self.lanes.blocks.iter().filter(|(row, _)| self.selected.contains(row)) {
            painter.rect_stroke(*rect, 3.0, (2.0, colours.text), StrokeKind::Outside);
        }
    }

    pub(super) fn work_lanes(&mut self, cx: &mut Cx<'_>, response: &Response, source: &Source<'_>) {
        let ctx = &response.ctx;
        let (modifiers, pressed) = ctx.input(|input| (input.modifiers, input.pointer.primary_pressed()));
        let adding = modifiers.command || modifiers.shift;
        if let Some(pointer) = response.interact_pointer_pos() {
            let origin = ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            if pressed {
                self.press(cx, source, origin, adding);
            }
            let row = self.lanes.row_at(pointer);
            if response.double_clicked() && row.is_none() {
                let at = self.snapped(self.axis.time(pointer.x), modifiers.alt).max(0.0);
                self.add(cx, source, at, self.lanes.lane_at(pointer.y));
            } else if response.clicked() && !adding {
                self.select(cx, source, row.into_iter().collect(), None);
            } else if response.secondary_clicked() {
                self.lanes.menu = pointer;
                if row.is_some_and(|row| !self.selected.contains(&row)) {
                    self.select(cx, source, row.into_iter().collect(), None);
                }
            } else if response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary) {
                self.drag_to(cx, response, source, pointer, modifiers.alt || modifiers.command);
            }
        }
        if !response.is_pointer_button_down_on() {
            self.lanes.drag = None;
            self.explain(response, source);
        }
        response.context_menu(|ui| {
            if ui.button("Add a wave here").clicked() {
                let at = self.snapped(self.axis.time(self.lanes.menu.x), false).max(0.0);
                self.add(cx, source, at, self.lanes.lane_at(self.lanes.menu.y));
            }
            for command in [Command::DuplicateWaves, Command::DeleteWaves, Command::CopyWaves, Command::PasteWaves] {
                if ui.add_enabled(cx.commands.is_available(command), egui::Button::new(command.title())).clicked() {
                    cx.run(command);
                }
            }
        });
    }

    fn press(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, pointer: Pos2, adding: bool) {
        let Some(row) = self.lanes.row_at(pointer) else {
            let kept = if adding { self.selected.clone() } else { Rows::new() };
            self.lanes.drag = Some(Drag::Band { from: pointer, kept });
            return;
        };
        let rows = match (self.selected.contains(&row), adding) {
            (_, true) => &self.selected ^ &Rows::from([row]),
            (true, false) => self.selected.clone(),
            (false, false) => [row].into(),
        };
        self.select(cx, source, rows, Some(row));
        let (start, grabbed_at) = (source.timeline.blocks[row].start, self.axis.time(pointer.x));
        let drag = Drag::Move { before: source.waves.to_vec(), start, grabbed_at, lane: self.lanes.lane_at(pointer.y) };
        self.lanes.drag = self.selected.contains(&row).then_some(drag);
    }

    fn drag_to(&mut self, cx: &mut Cx<'_>, response: &Response, source: &Source<'_>, pointer: Pos2, free: bool) {
        match &self.lanes.drag {
            Some(Drag::Move { before, start, grabbed_at, lane }) => {
                let moved = self.axis.time(pointer.x) - grabbed_at;
                // A drag straight to another lane must not retime a wave that was off the step.
                let still = moved.abs() < 3.0 * self.axis.scale();
                let seconds = if still { 0.0 } else { self.snapped(start + moved, free) - start };
                let to = self.lanes.lane_at(pointer.y);
                source.change(cx, &format!("move {}", self.what()), |waves| {
                    waves.clone_from(before);
                    edit::shift(waves, &self.selected, seconds);
                    for &row in self.selected.range(..waves.len()).filter(|_| to != *lane) {
                        source.lanes[to].take(&mut waves[row]);
                    }
                });
                response.ctx.set_cursor_icon(CursorIcon::Grabbing);
                self.show_time_of_lead(response, source);
            }
            Some(Drag::Band { from, kept }) => {
                let band = Rect::from_two_pos(*from, pointer).intersect(self.lanes.rect);
                let touched = self.lanes.blocks.iter().filter(|(_, rect)| rect.intersects(band)).map(|&(row, _)| row);
                let rows = touched.chain(kept.iter().copied()).collect();
                let accent = Colours::of(&response.ctx).accent;
                let painter = response.ctx.layer_painter(response.layer_id);
                painter.rect(band, 0.0, accent.gamma_multiply(0.15), (1.0, accent), StrokeKind::Inside);
                self.select(cx, source, rows, None);
            }
            None => {}
        }
    }

    fn snapped(&self, seconds: f64, free: bool) -> f64 {
        let step = if free || self.snap == 0.0 { 0.01 } else { self.snap };
        ((seconds / step).round() * step * 100.0).round() / 100.0
    }

    /// Writes the dragged wave's time on the ruler.
    fn show_time_of_lead(&self, response: &Response, source: &Source<'_>) {
        let Some(block) = self.lead.and_then(|row| source.timeline.blocks.get(row)) else { return };
        let painter = response.ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("dragged wave")));
        let colours = Colours::of(&response.ctx);
        let galley = painter.layout_no_wrap(clock(block.start, true), CANVAS_FONT, colours.canvas);
        let foot = pos2(self.axis.range.clamp(self.axis.x(block.start)), self.lanes.rect.top() - 1.0);
        let plate = Align2::LEFT_BOTTOM.anchor_size(foot, galley.size() + vec2(8.0, 4.0));
        painter.rect_filled(plate, 3.0, colours.accent);
        painter.galley(plate.min + vec2(4.0, 2.0), galley, colours.canvas);
    }

    fn explain(&self, response: &Response, source: &Source<'_>) {
        let Some(pointer) = response.hover_pos().filter(|_| !response.context_menu_opened()) else { return };
        let text = match self.lanes.row_at(pointer) {
            Some(row) => {
                response.ctx.set_cursor_icon(CursorIcon::Grab);
                describe(row, &source.waves[row], &source.timeline.blocks[row])
            }
            None => "Double-click to add a wave. Drag to select several. The wheel zooms.".to_owned(),
        };
        response.clone().on_hover_text_at_pointer(text);
    }
}

fn describe(row: usize, wave: &Wave, block: &Block) -> String {
    let when = match block.waits {
        true => format!("{} s after wave {row} is cleared; drawn at its earliest", wave.at),
        false => format!("at {}", clock(block.start, true)),
    };
    let spawns: Vec<_> = wave.spawns.iter().map(|spawn| format!("{} {}", spawn.count, spawn.enemy)).collect();
    let (count, threat) = (block.total.count, block.total.threat);
    format!("Wave {}, {when}\n{}\n{count} in all, threat {threat:.0}", row + 1, spawns.join(", "))
}
