//! Waves as blocks in lanes: where each is, and how it looks.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rangef, Rect, Shape, StrokeKind, Ui, pos2, vec2};
use locolib::waves::Wave;

use super::axis::Axis;
use super::summary::Span;
use super::{Source, WaveEditor};
use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours};
use crate::{Cx, Place};

/// The most blocks that share a lane's height where they overlap.
const MOST_STACKED: usize = 3;
/// The width of a digit of a count.
const DIGIT: f32 = 7.0;
/// A block that is narrower than this is a plain bar, of which there may be thousands.
const NARROW: f32 = 10.0;

pub struct Lanes {
    pub rect: Rect,
    count: usize,
    /// The rows in view, each with its block: lane by lane, from left to right.
    pub blocks: Vec<(usize, Rect)>,
    /// Those of them that others do not hide.
    shown: Vec<(usize, Rect)>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self { rect: Rect::ZERO, count: 1, blocks: Vec::new(), shown: Vec::new() }
    }
}

impl Lanes {
    /// The top and the bottom of a lane.
    pub fn band(&self, lane: usize) -> Rangef {
        let height = self.rect.height() / self.count as f32;
        Rangef::new(self.rect.top() + lane as f32 * height, self.rect.top() + (lane + 1) as f32 * height)
    }

    pub fn lane_at(&self, y: f32) -> usize {
        (((y - self.rect.top()) / self.rect.height() * self.count as f32) as usize).min(self.count - 1)
    }

    pub fn row_at(&self, pointer: Pos2) -> Option<usize> {
        self.shown.iter().rfind(|(_, rect)| rect.expand(1.5).contains(pointer)).map(|&(row, _)| row)
    }

    /// Gives each wave in view a block. It is wide enough for its counts, unless the next wave is in the way.
    pub fn lay_out(&mut self, cx: &Cx<'_>, rect: Rect, axis: &Axis, source: &Source<'_>, proposal: Option<&[Wave]>) {
        (self.rect, self.count) = (rect, source.lanes.len());
        self.blocks.clear();
        self.shown.clear();
        let least = width_of("0");
        let mut waves = Vec::new();
        for (lane, spans) in source.summary.lanes.iter().enumerate().take(self.count) {
            let begun = &spans[..spans.partition_point(|span| axis.x(span.start) <= rect.right())];
            let ends = |it: &Span| {
                (it.row, axis.x(it.start), if it.end.is_finite() { axis.x(it.end) } else { rect.right() + 9.0 })
            };
            waves.clear();
            waves.extend(
                begun.iter().map(ends).filter(|&(row, _, right)| row < source.len() && right >= rect.left() - 200.0),
            );
            let mut next = 0;
            for index in 0..waves.len() {
                let (row, left, right) = waves[index];
                next += waves[next..].iter().take_while(|next| next.1 < left + 5.0).count();
                let room = waves.get(next).map_or(f32::INFINITY, |next| next.1 - left - 1.0);
                let wanted = || {
                    parts(cx, &source.waves[row], proposal, row, 0).iter().map(|(_, text)| width_of(text)).sum::<f32>()
                };
                waves[index].2 = right.max(left + if room <= least { room } else { wanted().clamp(least, room) });
            }
            self.stack(self.band(lane).shrink(2.0), &waves);
        }
    }

    /// Lets blocks that overlap share the lane's height. `waves` are in order of their left ends.
    fn stack(&mut self, band: Rangef, mut waves: &[(usize, f32, f32)]) {
        let mut levels = Vec::new();
        while !waves.is_empty() {
            let mut ends = [f32::MIN; MOST_STACKED];
            levels.clear();
            for &(_, left, right) in waves {
                if !levels.is_empty() && ends.iter().all(|&end| end <= left) {
                    break;
                }
                let level = ends.iter().position(|&end| end <= left).unwrap_or(levels.len() % MOST_STACKED);
                ends[level] = ends[level].max(right);
                levels.push(level);
            }
            let height = (band.span() + 1.0) / (levels.iter().max().unwrap_or(&0) + 1) as f32;
            let mut last_shown = [Rangef::point(f32::MIN); MOST_STACKED];
            for (&(row, left, right), &level) in waves.iter().zip(&levels) {
                let top = band.min + level as f32 * height;
                let block = (row, Rect::from_x_y_ranges(left..=right, top..=top + height - 1.0));
                self.blocks.push(block);
                if left > last_shown[level].min + 2.0 || right > last_shown[level].max + 2.0 {
                    last_shown[level] = Rangef::new(left, right);
                    self.shown.push(block);
                }
            }
            waves = &waves[levels.len()..];
        }
    }
}

/// Each enemy of one arrival of a wave, with what its part of the block says.
fn parts<'w>(
    cx: &Cx<'_>,
    wave: &'w Wave,
    proposal: Option<&[Wave]>,
    row: usize,
    arrival: u64,
) -> Vec<(&'w str, String)> {
    let counts = |wave: &Wave| -> Vec<(f64, String)> {
        let means = wave.mean_counts(arrival, &|enemy| cx.project.roster().threat(enemy)).map(|(_, mean)| mean);
        let text = |(index, mean): (usize, f64)| match wave.spawns.get(index) {
            Some(spawn) if spawn.most() == spawn.count => (mean, mean.to_string()),
            Some(spawn) if arrival == 0 => (mean, format!("{}-{}", spawn.count, spawn.most())),
            _ => (mean, format!("~{:.0}", mean.max(1.0))),
        };
        means.enumerate().map(text).collect()
    };
    let proposed = proposal.and_then(|waves| waves.get(row)).map(counts).unwrap_or_default();
    let repeats = if wave.repeats > 0 && !wave.endless && wave.growth == 0.0 {
        format!("×{}", wave.arrivals())
    } else {
        String::new()
    };
    let own = wave
        .enemies()
        .zip(counts(wave))
        .enumerate()
        .filter(|(index, (_, (mean, _)))| *mean > 0.0 || *index < wave.spawns.len());
    let part = |(index, (enemy, (_, text))): (usize, (&'w str, (f64, String)))| match proposed.get(index) {
        Some((_, new)) if *new != text => (enemy, format!("{text}→{new}{repeats}")),
        _ => (enemy, format!("{text}{repeats}")),
    };
    own.map(part).collect()
}

fn width_of(text: &str) -> f32 {
    text.chars().count() as f32 * DIGIT + 11.0
}

impl WaveEditor {
    pub(super) fn paint_blocks(&self, ui: &Ui, cx: &Cx<'_>, source: &Source<'_>, proposal: Option<&[Wave]>) {
        let (colours, painter, lanes) = (Colours::of(ui), ui.painter_at(self.lanes.rect), &self.lanes);
        if source.len() == 0 {
            let advice = "Double-click a lane to add a wave, or paste waves from a spreadsheet.";
            let at = pos2(lanes.rect.center().x, lanes.band(0).center());
            painter.text(at, Align2::CENTER_CENTER, advice, CANVAS_FONT, colours.weak);
        }
        let mut bars = Mesh::default();
        for &(row, rect) in &lanes.shown {
            let (wave, block) = (&source.waves[row], &source.summary.timeline.blocks[row]);
            let from = pos2(self.axis.x(block.start - wave.at).max(lanes.rect.left() - 9.0), rect.center().y);
            if block.waits && rect.width().max(rect.left() - from.x) >= NARROW {
                painter.add(Shape::dashed_line(&[from, rect.left_center()], (1.0, colours.weak), 3.0, 2.0));
                painter.circle_stroke(from.min(rect.left_center() - vec2(4.0, 0.0)), 2.5, (1.0, colours.weak));
            }
            match wave.spawns.iter().max_by_key(|spawn| spawn.count).map(|most| &*most.enemy).or(wave.enemies().next())
            {
                None => bars.add_colored_rect(rect, colours.control),
                Some(most) if rect.width() < NARROW => {
                    bars.add_colored_rect(rect, roster::enemy_colour(cx.project, most, colours));
                }
                Some(_) if wave.goes_on() || wave.growth > 0.0 && wave.repeats > 0 => {
                    self.paint_arrivals(&painter, cx, rect, wave, block.start, |n| parts(cx, wave, proposal, row, n));
                }
                Some(_) => paint_parts(&painter, cx, rect, parts(cx, wave, proposal, row, 0)),
            }
        }
        painter.add(bars);

        let mut faulty = vec![None; source.len()];
        for problem in cx.problems.within(&source.place) {
            if let Some(worst) = problem.path.index_at(3).and_then(|row| faulty.get_mut(row)) {
                *worst = Some(problem.severity.min(worst.unwrap_or(problem.severity)));
            }
        }
        self.ring(&painter, StrokeKind::Middle, |row| faulty[row].map(|severity| colours.severity(severity)));
        self.ring(&painter, StrokeKind::Outside, |row| self.selected.contains(&row).then_some(colours.text));
    }

    /// A wave that changes as it goes on: a mark for each arrival in view, and the enemies of as many as there is
    /// room for.
    fn paint_arrivals<'w>(
        &self,
        painter: &Painter,
        cx: &Cx<'_>,
        rect: Rect,
        wave: &Wave,
        start: f64,
        parts: impl Fn(u64) -> Vec<(&'w str, String)>,
    ) {
        let (colours, rhythm) = (Colours::of(painter.ctx()), wave.rhythm());
        painter.rect_filled(rect, 3.0, colours.control);
        let [mut arrival, end] = self.axis.visible().map(|time| rhythm.arrivals_before(time - start));
        let mut free = f32::MIN;
        while arrival < end {
            let x = self.axis.x(start + rhythm.offset(arrival));
            if x >= free {
                let parts = parts(arrival);
                let width: f32 = parts.iter().map(|(_, text)| width_of(text)).sum();
                paint_parts(painter, cx, Rect::from_x_y_ranges(x..=x + width, rect.y_range()), parts);
                free = x + width + 3.0;
            }
            painter.vline(x, rect.bottom() - 4.0..=rect.bottom(), (1.0, colours.text));
            // Marks closer than this would be one smear.
            arrival = rhythm.arrivals_before(self.axis.time(x + 3.0) - start).max(arrival + 1);
        }
    }

    /// Rings the blocks that have a colour, even hidden ones. Of a crowd of narrow ones it rings only some.
    fn ring(&self, painter: &Painter, kind: StrokeKind, colour: impl Fn(usize) -> Option<Color32>) {
        let mut last = Rect::NOTHING;
        for &(row, rect) in &self.lanes.blocks {
            let is_crowded = rect.width() < NARROW && (last.left()..last.left() + 3.0).contains(&rect.left());
            if !is_crowded && let Some(colour) = colour(row) {
                painter.rect_stroke(rect, if rect.width() < NARROW { 0.0 } else { 3.0 }, (2.0, colour), kind);
                last = rect;
            }
        }
    }
}

fn paint_parts(painter: &Painter, cx: &Cx<'_>, rect: Rect, parts: Vec<(&str, String)>) {
    if parts.is_empty() {
        painter.rect_filled(rect, 3.0, Colours::of(painter.ctx()).control);
        return;
    }
    let stretch = rect.width() / parts.iter().map(|(_, text)| width_of(text)).sum::<f32>();
    let (mut left, last, colours) = (rect.left(), parts.len() - 1, Colours::of(painter.ctx()));
    for (index, (enemy, text)) in parts.into_iter().enumerate() {
        let part = Rect::from_x_y_ranges(left..=left + width_of(&text) * stretch, rect.y_range());
        let [west, east] = [index == 0, index == last].map(|outer| if outer { 3 } else { 0 });
        let fill = roster::enemy_colour(cx.project, enemy, colours);
        painter.rect_filled(part, egui::CornerRadius { nw: west, sw: west, ne: east, se: east }, fill);
        if stretch > 0.6 && rect.height() > 8.0 {
            let named = part.width() > width_of(&text) + width_of(enemy) - 8.0;
            let text = if named { format!("{text} {enemy}") } else { text };
            let font = egui::FontId::proportional(CANVAS_FONT.size.min(rect.height().floor() + 1.0));
            painter.text(part.center(), Align2::CENTER_CENTER, text, font, roster::ink_on(fill));
        }
        left = part.right();
    }
}
