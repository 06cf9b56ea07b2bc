//! What the pointer does to the waves in the lanes.

use egui::{Align2, CursorIcon, Id, PointerButton, Pos2, Rect, Response, pos2, vec2};
use locolib::waves::edit::{Rows, Shift};
use locolib::waves::{After, Block, Wave};

use super::cells::Column;
use super::{Source, WaveEditor, clock};
use crate::document::patch::{Entries, Patch};
use crate::look::lanes::Lane;
use crate::theme::{CANVAS_FONT, Colours};
use crate::widgets::paint_band;
use crate::{Command, Cx};

#[derive(Default)]
pub struct Pointer {
    drag: Option<Drag>,
    /// Where the context menu was opened.
    menu: Pos2,
}

enum Drag {
    Move { held: Box<Held>, start: f64, grabbed_at: f64, lane: usize },
    Band { from: Pos2, kept: Rows },
}

/// The waves of a drag. Every frame starts from them as they were, so that rounding never builds up.
struct Held {
    shift: Shift,
    /// Those whose times change, and all of them.
    timed: Entries<Wave>,
    all: Entries<Wave>,
    /// The lane that they have been put in, and the patches that put them back in their own.
    moved: Option<(usize, [Box<dyn Patch>; 3])>,
}

impl Held {
    fn new(source: &Source<'_>, rows: &Rows) -> Self {
        let shift = Shift::new(source.waves, rows);
        let timed = source.table.entries(shift.rows().iter().copied());
        Self { shift, timed, all: source.table.entries(rows.iter().copied()), moved: None }
    }

    /// The patches that put the waves in another lane, or back, unless they are there.
    fn change_lane(&mut self, source: &Source<'_>, rows: &Rows, to: Option<usize>) -> Vec<Box<dyn Patch>> {
        if self.moved.as_ref().map(|(lane, _)| *lane) == to {
            return Vec::new();
        }
        let back = self.moved.take().map(|(_, back)| back);
        let Some(to) = to else { return back.into_iter().flatten().collect() };
        let back = back.unwrap_or_else(|| {
            let origins =
                rows.iter().map(|&row| &source.waves[row]).map(|it| (it.side, it.marker.clone(), it.lanes.clone()));
            let (sides, markers, lanes) = origins.collect();
            [
                self.all.set(|it| &mut it.side, sides),
                self.all.set(|it| &mut it.marker, markers),
                self.all.set(|it| &mut it.lanes, lanes),
            ]
        });
        self.moved = Some((to, back));
        self.put_in(&source.lanes[to]).into()
    }

    fn put_in(&self, lane: &Lane) -> [Box<dyn Patch>; 3] {
        let mut model = Wave::default();
        lane.take(&mut model);
        [
            self.all.fill(|it| &mut it.side, model.side),
            self.all.fill(|it| &mut it.marker, model.marker),
            self.all.fill(|it| &mut it.lanes, model.lanes),
        ]
    }
}

impl WaveEditor {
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
                self.pointer.menu = pointer;
                if row.is_some_and(|row| !self.selected.contains(&row)) {
                    self.select(cx, source, row.into_iter().collect(), None);
                }
            } else if response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary) {
                self.drag_to(cx, response, source, pointer, modifiers.alt || modifiers.command);
            }
        }
        if !response.is_pointer_button_down_on() {
            self.pointer.drag = None;
            self.explain(response, source);
        }
        response.context_menu(|ui| {
            if ui.button("Add a wave here").clicked() {
                let at = self.snapped(self.axis.time(self.pointer.menu.x), false).max(0.0);
                self.add(cx, source, at, self.lanes.lane_at(self.pointer.menu.y));
            }
            for command in [Command::DuplicateWaves, Command::DeleteWaves, Command::CopyWaves, Command::Paste] {
                if ui.add_enabled(cx.commands.is_available(command), egui::Button::new(command.title())).clicked() {
                    cx.run(command);
                }
            }
        });
    }

    fn press(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, pointer: Pos2, adding: bool) {
        let Some(row) = self.lanes.row_at(pointer) else {
            let kept = if adding { Rows::clone(&self.selected) } else { Rows::new() };
            self.pointer.drag = Some(Drag::Band { from: pointer, kept });
            return;
        };
        let rows = match (self.selected.contains(&row), adding) {
            (_, true) => &*self.selected ^ &Rows::from([row]),
            (true, false) => Rows::clone(&self.selected),
            (false, false) => [row].into(),
        };
        self.select(cx, source, rows, Some(row));
        let (start, grabbed_at) = (source.block(row).map_or(0.0, |block| block.start), self.axis.time(pointer.x));
        let held = Box::new(Held::new(source, &self.selected));
        let drag = Drag::Move { held, start, grabbed_at, lane: self.lanes.lane_at(pointer.y) };
        self.pointer.drag = self.selected.contains(&row).then_some(drag);
    }

    fn drag_to(&mut self, cx: &mut Cx<'_>, response: &Response, source: &Source<'_>, pointer: Pos2, free: bool) {
        let mut drag = self.pointer.drag.take();
        match &mut drag {
            Some(Drag::Move { held, start, grabbed_at, lane }) => {
                let moved = self.axis.time(pointer.x) - *grabbed_at;
                // A drag straight to another lane must not retime a wave that was off the step.
                let still = moved.abs() < 3.0 * self.axis.scale();
                let seconds = if still { 0.0 } else { self.snapped(*start + moved, free) - *start };
                let to = Some(self.lanes.lane_at(pointer.y)).filter(|to| to != lane);
                let mut patches = held.change_lane(source, &self.selected, to);
                patches.push(held.timed.set(|wave| &mut wave.at, held.shift.times(seconds)));
                cx.patch(&format!("move {}", self.what()), patches);
                response.ctx.set_cursor_icon(CursorIcon::Grabbing);
                self.show_time_of_lead(response, source);
            }
            Some(Drag::Band { from, kept }) => {
                let band = Rect::from_two_pos(*from, pointer).intersect(self.lanes.rect);
                let touched = self.lanes.blocks.iter().filter(|(_, rect)| rect.intersects(band)).map(|&(row, _)| row);
                let rows = touched.chain(kept.iter().copied()).collect();
                paint_band(&response.ctx.layer_painter(response.layer_id), band);
                self.select(cx, source, rows, None);
            }
            None => {}
        }
        self.pointer.drag = drag;
    }

    fn snapped(&self, seconds: f64, free: bool) -> f64 {
        let step = if free || self.snap == 0.0 { 0.01 } else { self.snap };
        ((seconds / step).round() * step * 100.0).round() / 100.0
    }

    /// Writes the dragged wave's time on the ruler.
    fn show_time_of_lead(&self, response: &Response, source: &Source<'_>) {
        let Some(block) = self.lead.and_then(|row| source.block(row)) else { return };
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
        let text = match self.lanes.row_at(pointer).and_then(|row| Some((row, source.block(row)?))) {
            Some((row, block)) => {
                response.ctx.set_cursor_icon(CursorIcon::Grab);
                describe(row, &source.waves[row], block)
            }
            None => "Double-click to add a wave. Drag to select several. The wheel zooms.".to_owned(),
        };
        response.clone().on_hover_text_at_pointer(text);
    }
}

fn describe(row: usize, wave: &Wave, block: &Block) -> String {
    let before = (row > 0 && wave.after == After::PreviousCleared).then(|| format!("wave {row}"));
    let awaited: Vec<_> =
        before.iter().chain(&wave.wait_for).chain([&wave.event]).filter(|it| !it.is_empty()).cloned().collect();
    let when = match block.waits {
        true => format!("{} s after {}; drawn at its earliest", wave.at, awaited.join(" and ")),
        false => format!("at {}", clock(block.start, true)),
    };
    let spawns =
        wave.spawns.iter().map(|spawn| format!("{} {}", Column::Enemy(spawn.enemy.clone()).text(wave), spawn.enemy));
    let pool =
        wave.draw.iter().map(|draw| format!("{} threat of {}", draw.budget, Column::Pool(Vec::new()).text(wave)));
    let enemies = spawns.chain(pool).collect::<Vec<_>>().join(", ");
    let total = match (wave.endless, wave.varies()) {
        (true, _) => format!("Every {} s, for good", wave.every),
        (_, true) => format!("About {} in all, threat {:.0}", block.total.count, block.total.threat),
        (_, false) => format!("{} in all, threat {:.0}", block.total.count, block.total.threat),
    };
    format!("Wave {}, {when}\n{enemies}\n{total}", row + 1)
}
