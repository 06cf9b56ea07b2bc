//! The charts under the lanes: threat from the table, and living enemies and train health from playing it.

use egui::{Align2, Color32, FontId, Painter, Rect, Response, Ui, pos2};
use locolib::analysis::Band;
use locolib::mission::Sample;
use locolib::waves::Timeline;

use super::axis::{Axis, tick};
use super::overlay::Overlay;
use super::{Source, clock};
use crate::theme::{Colours, GAP};
use crate::{Cx, widgets};

/// The width of the names on the left.
pub const GUTTER: f32 = 82.0;
/// The least width of a bar of threat, in points.
const BAR: f64 = 3.5;

/// One chart: a strip of the timeline, from 0 at its foot to `top`.
pub struct Strip<'a> {
    pub painter: Painter,
    pub rect: Rect,
    pub axis: &'a Axis,
    pub top: f64,
}

/// One value of a game, over time.
struct Series<'a> {
    title: &'a str,
    colour: Color32,
    /// The least that the chart's top stands for.
    top: f64,
    value: fn(&Sample) -> f64,
    bands: &'a [Band],
    text: fn(f64) -> String,
}

/// The train's three charts.
pub fn show(ui: &Ui, cx: &Cx<'_>, response: &Response, axis: &Axis, source: &Source<'_>, overlay: Overlay<'_>) {
    let (colours, whole) = (Colours::of(ui), response.rect);
    let height = whole.height() / 3.0;
    let strip = |index: usize| {
        let top = whole.top() + index as f32 * height;
        let rect = Rect::from_x_y_ranges(whole.x_range(), top..=top + height);
        Strip::new(ui, rect, axis)
    };
    let pointer = response.hover_pos().filter(|_| !response.is_pointer_button_down_on());
    let hovered = |strip: &Strip<'_>| pointer.filter(|&at| strip.rect.contains(at)).map(|at| axis.time(at.x).max(0.0));

    let mut threat = strip(0);
    let proposed = overlay.proposal.map(|waves| source.timeline_of(cx, waves));
    let (period, bars) = threat.bars(&source.summary.timeline, proposed.as_ref(), colours);
    threat.label(ui, "Threat", &format!("up to {:.0}", threat.top), colours);
    if let Some(time) = hovered(&threat) {
        let [left, right] = bars.get((time / period) as usize).copied().unwrap_or_default();
        let sides = if source.has_sides() { format!(": {left:.1} left, {right:.1} right") } else { String::new() };
        let text = format!(
            "Threat of the waves arriving in these {period} s, from the table alone\n{:.1}{sides}",
            left + right
        );
        response.clone().on_hover_text_at_pointer(text);
    }
    let Some(playhead) = overlay.playhead else { return };

    let (living, health) = overlay.spread.map_or((&[][..], &[][..]), |spread| (&spread.living, &spread.train_health));
    let all = [
        Series {
            title: "Alive",
            colour: colours.aggressive,
            top: 4.0,
            value: |sample| sample.living.into(),
            bands: living,
            text: |count| format!("{count:.0}"),
        },
        Series {
            title: "Train health",
            colour: colours.good,
            top: 1.0,
            value: |sample| sample.train_health,
            bands: health,
            text: |share| format!("{:.0}%", share * 100.0),
        },
    ];
    for (index, series) in all.iter().enumerate() {
        let mut strip = strip(index + 1);
        strip.plot(series, overlay);
        let (own, _) = series.at(playhead, overlay);
        strip.label(ui, series.title, &own.map(series.text).unwrap_or_default(), colours);
        if let Some(time) = hovered(&strip) {
            response.clone().on_hover_text_at_pointer(series.explain(time, overlay));
        }
    }
}

impl Series<'_> {
    /// Its value at a time in the game in view, and over seeds.
    fn at(&self, time: f64, overlay: Overlay<'_>) -> (Option<f64>, Option<&Band>) {
        fn nearest<T>(values: &[T], interval: f64, time: f64) -> Option<&T> {
            values.get((time / interval).round() as usize).or(values.last())
        }
        let own = overlay.course.and_then(|course| nearest(&course.samples, course.interval, time));
        (own.map(self.value), overlay.spread.and_then(|spread| nearest(self.bands, spread.interval, time)))
    }

    fn explain(&self, time: f64, overlay: Overlay<'_>) -> String {
        let (text, (own, band)) = (self.text, self.at(time, overlay));
        let own = own.map(|own| format!("\nLine, this game: {}", text(own)));
        let band = band.map(|band| format!("\nBand, 8 seeds in 10: {} to {}", text(band.low), text(band.high)));
        format!("{} at {}{}{}", self.title, clock(time, false), own.unwrap_or_default(), band.unwrap_or_default())
    }
}

impl<'a> Strip<'a> {
    pub fn new(ui: &Ui, rect: Rect, axis: &'a Axis) -> Self {
        Self { painter: ui.painter_at(rect), rect, axis, top: 1.0 }
    }

    pub fn y(&self, value: f64) -> f32 {
        self.rect.bottom() - 2.0 - (value / self.top) as f32 * (self.rect.height() - 6.0)
    }

    pub fn label(&self, ui: &Ui, title: &str, value: &str, colours: &Colours) {
        let (left, painter) = (self.rect.left() - GUTTER, ui.painter());
        painter.hline(left..=self.rect.right(), self.rect.top(), (1.0, colours.line));
        let (at, font) = (pos2(left + GAP, self.rect.center().y), FontId::proportional(11.5));
        if self.rect.height() < 26.0 {
            painter.text(at, Align2::LEFT_CENTER, title, font, colours.text);
        } else {
            painter.text(at, Align2::LEFT_BOTTOM, title, font.clone(), colours.text);
            painter.text(at, Align2::LEFT_TOP, value, font, colours.weak);
        }
    }

    /// Draws the table's threat, and a proposal's in outline. Gives the seconds of a bar, and every bar from time 0.
    fn bars(&mut self, timeline: &Timeline, proposed: Option<&Timeline>, colours: &Colours) -> (f64, Vec<[f64; 2]>) {
        const MOST_BARS: f64 = 20_000.0;
        let [from, to] = self.axis.visible();
        let period = tick((BAR * self.axis.scale()).max(1.0).max(to / MOST_BARS));
        let over_time = |timeline: &Timeline| timeline.threat_over_time(period, (to / period) as usize + 1);
        let (bars, proposed) = (over_time(timeline), proposed.map(over_time).unwrap_or_default());
        self.top = bars.iter().chain(&proposed).map(|[left, right]| left + right).fold(1.0, f64::max);
        for (bars, is_proposal) in [(&bars, false), (&proposed, true)] {
            for (index, [left, right]) in bars.iter().enumerate().skip((from / period) as usize) {
                let [start, end] = [index, index + 1].map(|edge| self.axis.x(edge as f64 * period));
                let bar = Rect::from_x_y_ranges(start..=end - 1.0, self.y(left + right)..=self.y(0.0));
                match (left + right > 0.0, is_proposal) {
                    (false, _) => continue,
                    (true, false) => self.painter.rect_filled(bar, 1.0, colours.weak.gamma_multiply(0.7)),
                    (true, true) => self.painter.rect_stroke(bar, 1.0, (1.5, colours.accent), egui::StrokeKind::Inside),
                };
            }
        }
        (period, bars)
    }

    fn plot(&mut self, series: &Series<'_>, overlay: Overlay<'_>) {
        let samples = overlay.course.map_or(&[][..], |course| &course.samples);
        let values = samples.iter().map(series.value).chain(series.bands.iter().map(|band| band.high));
        self.top = values.fold(series.top, f64::max);
        if let Some(spread) = overlay.spread {
            let ends = |(x, band): (f32, &Band)| [pos2(x, self.y(band.high) - 0.75), pos2(x, self.y(band.low) + 0.75)];
            let edges = self.in_view(series.bands, spread.interval).map(ends);
            widgets::band(&self.painter, edges, series.colour.gamma_multiply(0.28));
        }
        if let Some(course) = overlay.course {
            let line = self.in_view(samples, course.interval).map(|(x, own)| pos2(x, self.y((series.value)(own))));
            self.painter.line(line.collect(), (1.5, series.colour));
        }
    }

    /// The values in view and one more at each end, with where each is.
    fn in_view<'v, T>(&self, values: &'v [T], interval: f64) -> impl Iterator<Item = (f32, &'v T)> {
        let [first, last] = self.axis.visible().map(|time| (time / interval) as usize);
        let values = values.iter().enumerate().take(last + 2).skip(first.saturating_sub(1));
        values.map(move |(index, value)| (self.axis.x(index as f64 * interval), value))
    }
}
